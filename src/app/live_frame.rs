//! A captured frame with its reading, for a front end to show or a report to keep.

use std::time::{Duration, SystemTime};

use crate::bot::Obstacle;
use crate::games::{AnyBoard, Minigames, SceneReader, TileState};
use crate::imaging::{Area, Frame};
use crate::vision::Layout;

/// In board widths. The reader needs to see a little beyond the button's outline.
const MARGIN: f32 = 0.05;

/// A frame, and what was made of it.
#[derive(Clone)]
pub(crate) struct LiveFrame {
    pub(crate) frame: Frame,
    /// By the run's clock, and by the player's.
    pub(crate) at: Duration,
    pub(crate) date: SystemTime,
    pub(crate) outcome: Result<AnyBoard, Obstacle>,
    /// Where the board was last found in a frame of this size.
    pub(crate) layout: Option<Layout>,
}

impl LiveFrame {
    /// The frame without whatever else is around the game's popup, which may be private.
    pub(crate) fn cut_to_game(&self) -> Frame {
        self.game_area().and_then(|area| self.frame.cut(area)).unwrap_or_else(|| self.frame.clone())
    }

    /// Whether it shows something else than a board, or something over one.
    #[cfg(feature = "gui")]
    pub(crate) fn is_other_screen(&self) -> bool {
        match &self.outcome {
            Err(Obstacle::Refused(refusal)) => refusal.may_show_step() && !refusal.shows_motion(),
            Err(Obstacle::NoButton | Obstacle::DimmedByDialog) => true,
            _ => false,
        }
    }

    /// What it shows of the taught steps.
    #[cfg(feature = "gui")]
    pub(crate) fn steps(&self, game: &Minigames) -> crate::vision::taught::Recognition {
        if self.is_other_screen() { game.find_step(&self.frame) } else { Default::default() }
    }

    /// The board and its button, with a margin.
    pub(crate) fn game_area(&self) -> Option<Area> {
        let layout = self.layout?;
        let (board, button) = (layout.grid.bounds(), layout.button_area()?);
        Some(board.joined(button).grown(MARGIN * layout.grid.width() * layout.grid.pitch()))
    }
}

/// Reads a frame outside of play.
///
/// `in_play` is a board that this frame may show a later position of.
pub(super) fn read(
    game: &Minigames,
    frame: Frame,
    earlier: Option<&LiveFrame>,
    in_play: Option<AnyBoard>,
) -> LiveFrame {
    let same_size = earlier.filter(|earlier| earlier.frame.area() == frame.area());
    let scene = game.read(&frame, same_size.and_then(|earlier| earlier.layout.as_ref()));
    let layout = scene.as_ref().ok().map(|scene| scene.layout);
    let board = scene.and_then(|scene| match scene.tiles {
        TileState::Read { reading, .. } => {
            let following = in_play.and_then(|in_play| reading.following(&in_play));
            Ok(following.unwrap_or_else(|| reading.board()))
        }
        TileState::Changing(refusal, _) | TileState::Occluded(refusal, _) | TileState::Unreadable(refusal) => {
            Err(refusal)
        }
    });
    LiveFrame { frame, at: Duration::ZERO, date: SystemTime::now(), outcome: board.map_err(Obstacle::Refused), layout }
}

/// Whether the same marks would be drawn on both.
pub(super) fn are_alike(one: &LiveFrame, other: &LiveFrame) -> bool {
    let is_in_place = match (&one.layout, &other.layout) {
        (Some(one), Some(other)) => one.matches(other),
        (one, other) => one.is_none() && other.is_none(),
    };
    one.outcome == other.outcome && is_in_place
}
