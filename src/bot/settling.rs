//! When a reading has stayed the same for long enough to be played.

use std::time::Duration;

/// Over one frame of a display, so that two different frames have agreed.
pub(super) const WITHOUT_ANIMATION: Duration = Duration::from_millis(25);
/// A turning tile looks at rest each time that it passes through a value, but not for as long as this.
const WITH_ANIMATION: Duration = Duration::from_millis(120);
/// Animation is taken to be on for so many boards after it was last seen. A game that has it shows it on nearly every
/// board, so a few without it mean that it is off, or that a spoilt frame was taken for it.
const BOARDS_REMEMBERED: u32 = 4;

#[derive(Default)]
pub(super) struct Settling {
    animated_boards_left: u32,
}

impl Settling {
    pub(super) fn saw_tiles_in_motion(&mut self) {
        self.animated_boards_left = BOARDS_REMEMBERED;
    }

    pub(super) fn board_ends(&mut self) {
        self.animated_boards_left = self.animated_boards_left.saturating_sub(1);
    }

    /// How long a reading has to stay the same. With no animation, one that is proved right needs no second picture.
    pub(super) fn time_needed(&self, is_proved: bool) -> Duration {
        match (self.animated_boards_left > 0, is_proved) {
            (true, _) => WITH_ANIMATION,
            (false, false) => WITHOUT_ANIMATION,
            (false, true) => Duration::ZERO,
        }
    }
}
