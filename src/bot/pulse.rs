//! Tells a frozen capture from a still game, where the idle game's numbers show behind the popup.

use std::time::Duration;

use crate::frame::Frame;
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

#[derive(Default)]
pub(super) struct Pulse {
    surroundings: Option<Frame>,
    sampled_at: Duration,
    first_beat: Duration,
    last_beat: Duration,
}

impl Pulse {
    /// Takes a frame, and says whether a picture that had a pulse has lost it.
    pub(super) fn is_frozen(&mut self, frame: &Frame, layout: &Layout, board_changed: bool, now: Duration) -> bool {
        if now >= self.sampled_at + SAMPLE_EVERY {
            self.sample(frame, layout, now);
        }
        let is_still = self.sampled_at > self.last_beat + LONGEST_BEAT;
        if is_still && board_changed {
            // The picture lives, so it is only the numbers that have stopped.
            self.first_beat = self.last_beat;
        }
        is_still && self.last_beat >= self.first_beat + PROOF
    }

    fn sample(&mut self, frame: &Frame, layout: &Layout, now: Duration) {
        let (grid, far) = (&layout.grid, frame.width().max(frame.height()) as f32 / layout.grid.pitch());
        let above = grid.area((-grid.width(), -far), (grid.width(), -grid.half_height() - CLEARANCE * grid.width()));
        let surroundings = frame.cut(above);
        let changed =
            self.surroundings.as_ref().zip(surroundings.as_ref()).map(|(before, after)| differ(before, after));
        match changed {
            Some(Some(false)) => {}
            Some(Some(true)) if now <= self.last_beat + LONGEST_BEAT => self.last_beat = now,
            _ => (self.first_beat, self.last_beat) = (now, now),
        }
        (self.surroundings, self.sampled_at) = (surroundings, now);
    }
}

/// `None` for frames of different sizes.
fn differ(before: &Frame, after: &Frame) -> Option<bool> {
    let pairs = before.image().iter().zip(after.image().iter());
    let changed = pairs.filter(|(before, after)| before.abs_diff(**after) >= CHANGED_GREY).count();
    (before.image().dimensions() == after.image().dimensions()).then_some(changed >= CHANGED_PIXELS)
}
