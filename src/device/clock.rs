//! Time, real or simulated.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// A source of time that can be waited on. Moments are durations since the clock's start.
pub(crate) trait Clock {
    fn now(&self) -> Duration;
    fn sleep(&self, length: Duration);
}

#[derive(Clone, Copy)]
pub(crate) struct RealClock(Instant);

impl RealClock {
    pub(crate) fn start() -> Self {
        Self(Instant::now())
    }
}

impl Clock for RealClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn sleep(&self, length: Duration) {
        std::thread::sleep(length);
    }
}

/// Moves only when slept on. Its clones show the same time.
#[derive(Clone, Default)]
pub(crate) struct VirtualClock(Rc<Cell<Duration>>);

impl Clock for VirtualClock {
    fn now(&self) -> Duration {
        self.0.get()
    }

    fn sleep(&self, length: Duration) {
        self.0.set(self.0.get() + length);
    }
}
