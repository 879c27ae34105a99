//! Saves the frames that led up to a long wait or a stop, and tells those of the game from any others.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chrono::{DateTime, Local};
use image::{GrayImage, Luma};

use super::{LiveFrame, Words};
use crate::bot::Obstacle;
use crate::games::Refusal;
use crate::imaging::{Area, Frame, Pixel};
use crate::store::StoreError;
pub(super) use crate::store::frames::Occasion;
use crate::store::frames::{self, FrameSet, KeptFrame};
use crate::store::settings::Settings;

/// In pitches from a tile's centre: just past a square's corner.
const NEAR_A_TILE: f32 = 0.75;
/// In pitches round the button. The reader needs to see a little beyond its outline.
const NEAR_THE_BUTTON: f32 = 0.25;

/// Returns the new folder, unless there is nothing to save or the settings say not to.
pub(super) fn save(
    settings: &Settings,
    state: &Path,
    occasion: Occasion,
    target: &str,
    reason: &str,
    frames: &[Arc<LiveFrame>],
    words: Words,
) -> Result<Option<PathBuf>, StoreError> {
    if settings.report_megabytes == 0 || frames.is_empty() {
        return Ok(None);
    }
    let set = FrameSet { occasion, target, reason, frames: frames.iter().map(|live| kept(live, words)).collect() };
    frames::save(&settings.reports_folder(state), settings.report_megabytes.saturating_mul(1_000_000), &set).map(Some)
}

pub(super) fn kept(live: &LiveFrame, words: Words) -> KeptFrame {
    let note =
        live.outcome.as_ref().map_or_else(|obstacle| words.of(obstacle).public().what, |board| format!("{board:?}"));
    let (game, (width, height)) = (only_the_game(live), (live.frame.width(), live.frame.height()));
    KeptFrame {
        is_game: game.is_some(),
        frame: game.unwrap_or_else(|| live.cut_to_game()),
        note: format!("at {}, of {width}×{height} pixels: {note}", DateTime::<Local>::from(live.date).format("%T%.3f")),
    }
}

/// The tiles and the button on bare ground. `None` unless the reader saw every tile, and so nothing lies over them.
///
/// All else is painted over, since a chat's bubble can lie beside the hexagon, and a toast over the button.
fn only_the_game(live: &LiveFrame) -> Option<Frame> {
    let is_uncovered = matches!(live.outcome, Ok(_) | Err(Obstacle::Refused(Refusal::Turning | Refusal::Sliding)));
    let (layout, area) = (live.layout.filter(|_| is_uncovered)?, live.game_area()?);
    let (tiles, pitch) = (layout.grid.tiles(), layout.grid.pitch());
    let is_button_clear = layout.caption(&live.frame).is_some_and(|caption| caption.cover.is_none());
    let button: Option<Area> =
        layout.button_area().filter(|_| is_button_clear).map(|area| area.grown(NEAR_THE_BUTTON * pitch));
    let is_game = |x: u32, y: u32| {
        let at = Pixel::new(x as f32 + area.left.max(0.0), y as f32 + area.top.max(0.0));
        button.is_some_and(|button| button.contains(at))
            || tiles.iter().any(|tile| tile.distance(at) < NEAR_A_TILE * pitch)
    };
    let mut image: GrayImage = live.frame.cut(area)?.into_image();
    let mut rest: Vec<&mut Luma<u8>> =
        image.enumerate_pixels_mut().filter(|&(x, y, _)| !is_game(x, y)).map(|(.., pixel)| pixel).collect();
    let mut greys: Vec<u8> = rest.iter().map(|pixel| pixel[0]).collect();
    greys.sort_unstable();
    rest.iter_mut().for_each(|pixel| pixel[0] = greys[greys.len() / 2]);
    Some(Frame::new(image))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::live_frame;
    use crate::games::{Minigames, Puzzle};
    use crate::messages::WORDS;
    use crate::practice::{Faults, Painter, PracticeGame, Style};
    use crate::testing::ms;

    fn screenshot(puzzle: Puzzle) -> LiveFrame {
        let (view, style) = PracticeGame::new(&[puzzle], Style::default(), Faults::default(), 1).view(ms(0));
        live_frame::read(&Minigames::default(), Painter::new(style).draw(&view), None, None)
    }

    #[test]
    fn a_frame_of_the_game_reads_the_same_with_all_else_taken_out() {
        for live in Puzzle::all().map(screenshot) {
            let KeptFrame { frame, is_game, .. } = kept(&live, WORDS);
            let reading = Minigames::default().read_picture(&frame).unwrap();
            assert!(is_game && reading.button().is_some() && frame.height() < live.frame.height());
            assert_eq!(Ok(reading.board()), live.outcome);
        }
    }

    #[test]
    fn a_bubble_beside_the_hexagon_is_taken_out_and_a_covered_board_is_not_the_game() {
        let clean = screenshot(crate::games::arrow::Difficulty::Hard.into());
        let bounds = clean.layout.unwrap().grid.bounds();
        let mut image = clean.frame.image().clone();
        imageproc::drawing::draw_filled_circle_mut(
            &mut image,
            (bounds.left as i32, bounds.top as i32),
            40,
            Luma([255]),
        );
        let with_bubble = LiveFrame { frame: Frame::new(image), ..clean.clone() };
        assert!(with_bubble.cut_to_game().image() != clean.cut_to_game().image());
        assert!(kept(&with_bubble, WORDS).frame.image() == kept(&clean, WORDS).frame.image());
        for refusal in [Refusal::Covered, Refusal::NoBoard, Refusal::UnknownLook] {
            assert!(!kept(&LiveFrame { outcome: Err(Obstacle::Refused(refusal)), ..clean.clone() }, WORDS).is_game);
        }
    }
}
