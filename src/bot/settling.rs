//! When a reading has stayed the same for long enough to be played.

use std::time::Duration;

/// Over one frame of a display, so that two different frames have agreed.
pub(super) const WITHOUT_ANIMATION: Duration = Duration::from_millis(25);
/// A turning tile looks at rest each time that it passes through a value, but not for as long as this.
const WITH_ANIMATION: Duration = Duration::from_millis(120);

#[derive(Default)]
pub(super) struct Settling {
    is_animated: bool,
}

impl Settling {
    pub(super) fn saw_tiles_in_motion(&mut self) {
        self.is_animated = true;
    }

    /// How long a reading has to stay the same. With no animation, one that is proved right needs no second picture.
    pub(super) fn time_needed(&self, is_proved: bool) -> Duration {
        match (self.is_animated, is_proved) {
            (true, _) => WITH_ANIMATION,
            (false, false) => WITHOUT_ANIMATION,
            (false, true) => Duration::ZERO,
        }
    }
}
