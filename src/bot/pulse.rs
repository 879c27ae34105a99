//! Tells a frozen capture from a still game, where the idle game's numbers show behind the popup.

use std::time::Duration;

use crate::imaging::{Frame, Pitches};
use crate::vision::Layout;

/// The part watched begins so many board widths above the board, clear of the puzzle's own clock.
const CLEARANCE: f32 = 0.42;
const SAMPLE_EVERY: Duration = Duration::from_millis(100);
/// A pulse is a change at least this often, kept up for `PROOF`. A fade or a clock of minutes is none.
const LONGEST_BEAT: Duration = Duration::from_secs(1);
const PROOF: Duration = Duration::from_secs(2);
/// Video noise moves fewer pixels than this, or by less.
const CHANGED_PIXELS: usize = 4;
const CHANGED_GREY: u8 = 20;
/// Ticking numbers change less than one pixel in so many. More is another scene, such as a new theme.
const SCENE_RATIO: usize = 4;

#[derive(Default)]
pub(super) struct Pulse {
    surroundings: Option<Frame>,
    sampled_at: Duration,
    first_beat: Duration,
    last_beat: Duration,
    /// The longest time between two beats of this pulse.
    longest_rest: Duration,
    looked_at: Duration,
    /// The board has changed since this moment, so the picture was alive then.
    alive_at: Duration,
}

impl Pulse {
    /// Takes a frame, and says whether a picture that had a pulse has lost it.
    pub(super) fn is_frozen(&mut self, frame: &Frame, layout: &Layout, board_changed: bool, now: Duration) -> bool {
        if now >= self.sampled_at + SAMPLE_EVERY {
            self.sample(frame, layout, now);
        }
        if board_changed {
            self.alive_at = self.looked_at;
        }
        self.looked_at = now;
        let is_still = self.sampled_at > self.last_beat + LONGEST_BEAT;
        if is_still && (board_changed || self.alive_at > self.last_beat + self.longest_rest + SAMPLE_EVERY) {
            // The picture lives, so it is only the numbers that have stopped.
            self.first_beat = self.last_beat;
        }
        is_still && self.last_beat >= self.first_beat + PROOF
    }

    fn sample(&mut self, frame: &Frame, layout: &Layout, now: Duration) {
        let (grid, far) = (&layout.grid, frame.width().max(frame.height()) as f32 / layout.grid.pitch());
        let above = grid.area(
            Pitches::new(-grid.width(), -far),
            Pitches::new(grid.width(), -grid.half_height() - CLEARANCE * grid.width()),
        );
        let surroundings = frame.cut(above);
        let changed =
            self.surroundings.as_ref().zip(surroundings.as_ref()).map(|(before, after)| differ(before, after));
        match changed {
            Some(Some(false)) => {}
            Some(Some(true)) if now <= self.last_beat + LONGEST_BEAT => {
                (self.longest_rest, self.last_beat) = (self.longest_rest.max(now - self.last_beat), now);
            }
            _ => (self.first_beat, self.last_beat, self.longest_rest) = (now, now, Duration::ZERO),
        }
        (self.surroundings, self.sampled_at) = (surroundings, now);
    }
}

/// `None` for frames of different sizes or scenes.
fn differ(before: &Frame, after: &Frame) -> Option<bool> {
    let pairs = before.image().iter().zip(after.image().iter());
    let changed = pairs.filter(|(before, after)| before.abs_diff(**after) >= CHANGED_GREY).count();
    let is_same_scene =
        before.image().dimensions() == after.image().dimensions() && changed * SCENE_RATIO < before.image().len();
    is_same_scene.then_some(changed >= CHANGED_PIXELS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::arrow::Reader;
    use crate::games::arrow::{Board, Difficulty};
    use crate::practice::{Painter, Style, Theme, View};

    /// The verdict after 5 s, where `moment` gives each tenth of a second its tick and theme.
    fn is_frozen(moment: impl Fn(u32) -> (u32, Theme), board_changes_until: u32) -> bool {
        let draw = |(tick, theme)| {
            let view = View { tick, ..View::of(&Board::solved(Difficulty::Easy)) };
            Painter::new(Style { theme, ..Style::default() }).draw(&view)
        };
        let (layout, mut pulse) = (Reader::new().locate(&draw(moment(0))).unwrap(), Pulse::default());
        (0..50).fold(false, |_, tenth| {
            pulse.is_frozen(&draw(moment(tenth)), &layout, tenth <= board_changes_until, SAMPLE_EVERY * tenth)
        })
    }

    #[test]
    fn a_picture_is_frozen_only_when_the_numbers_and_the_board_stop_together() {
        let stops_at_30 = |tenth: u32| (tenth.min(30), Theme::STANDARD);
        assert!(is_frozen(stops_at_30, 30));
        assert!(!is_frozen(stops_at_30, 36));
        assert!(!is_frozen(|tenth| (tenth, Theme::STANDARD), 30));
    }

    #[test]
    fn changes_of_theme_are_no_pulse() {
        assert!(!is_frozen(|tenth| (0, Theme::ALL[tenth.min(30) as usize % 3]), 30));
    }
}
