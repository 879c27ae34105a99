//! Learns how long to wait after a gesture before looking. Where captures are slow, a look too early costs a whole one.

use std::time::Duration;

/// The steps up and down, as parts of a capture's time. With these, about one look in seventeen is too early.
const STEP_UP: u32 = 8;
const STEP_DOWN: u32 = 128;

#[derive(Default)]
pub(super) struct FirstLook {
    pub(super) delay: Duration,
}

impl FirstLook {
    /// Takes the number of looks that it took from such a gesture until the next could be made.
    ///
    /// More than two mean a trouble or a long lag, which no delay helps. Nor does a delay longer than a capture.
    pub(super) fn on_outcome(&mut self, looks: u32, capture_time: Duration) {
        let delay = match looks {
            1 => self.delay.saturating_sub(capture_time / STEP_DOWN),
            2 => self.delay + capture_time / STEP_UP,
            _ => self.delay,
        };
        self.delay = delay.min(capture_time);
    }
}
