//! Time, real or simulated.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

/// The real clock is read at least this often for as long as the process runs.
const HEARTBEAT: Duration = Duration::from_millis(100);
/// So a longer time between two readings was spent suspended, and counts as only this much.
const LONGEST_STEP: Duration = Duration::from_millis(500);

/// A source of time that can be waited on. Moments are durations since the clock's start.
pub(crate) trait Clock {
    fn now(&self) -> Duration;
    fn sleep(&self, length: Duration);

    /// The one wait. It ends early when something wakes this thread: a control, a picture or a message, as `inbox` tells.
    ///
    /// It may also end for an earlier wake, so the caller checks what it was waiting for.
    fn wait(&self, at_most: Duration) {
        self.sleep(at_most);
    }

    /// How long the process has been suspended in all. The game went on meanwhile, though the clock did not.
    fn suspended(&self) -> Duration {
        Duration::ZERO
    }

    /// The time since 1970 began, which goes on through a suspension.
    fn unix_time(&self) -> Duration {
        self.now() + self.suspended()
    }
}

/// Counts only the time in which the process runs. Ctrl-Z or a sleeping computer would otherwise use up every timeout
/// at once: the bot would call it a stall, or press Claim again.
///
/// The process has one such clock. This is a view of it that counts from its own start.
#[derive(Clone, Copy)]
pub(crate) struct RealClock {
    start: AwakeTime,
}

#[derive(Clone, Copy)]
struct AwakeTime {
    total: Duration,
    read_at: Instant,
    date_read: SystemTime,
    suspended: Duration,
}

impl AwakeTime {
    fn since(start: Instant, date: SystemTime) -> Self {
        Self { total: Duration::ZERO, read_at: start, date_read: date, suspended: Duration::ZERO }
    }

    fn at(&mut self, now: Instant, date: SystemTime) -> Self {
        let step = now - self.read_at;
        self.total += step.min(LONGEST_STEP);
        // On Linux and macOS an `Instant` stands still while the computer sleeps, and only the date shows the gap.
        let date_step = date.duration_since(self.date_read).unwrap_or_default();
        self.suspended += step.max(date_step).saturating_sub(LONGEST_STEP);
        self.date_read = date;
        self.read_at = now;
        *self
    }
}

fn read_awake_time() -> AwakeTime {
    static TIME: LazyLock<Mutex<AwakeTime>> = LazyLock::new(|| {
        // The clock's users may all be held up by a slow device for many seconds, which do count. A thread of its own
        // tells those from a suspension, which stops every thread.
        thread::spawn(|| {
            loop {
                thread::sleep(HEARTBEAT);
                read_awake_time();
            }
        });
        Mutex::new(AwakeTime::since(Instant::now(), SystemTime::now()))
    });
    TIME.lock().unwrap_or_else(PoisonError::into_inner).at(Instant::now(), SystemTime::now())
}

impl RealClock {
    pub(crate) fn start() -> Self {
        Self { start: read_awake_time() }
    }
}

impl Clock for RealClock {
    fn now(&self) -> Duration {
        read_awake_time().total - self.start.total
    }

    fn suspended(&self) -> Duration {
        read_awake_time().suspended - self.start.suspended
    }

    fn wait(&self, at_most: Duration) {
        thread::park_timeout(at_most);
    }

    fn unix_time(&self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    fn sleep(&self, length: Duration) {
        thread::sleep(length);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::ms;

    #[test]
    fn an_hour_suspended_counts_as_half_a_second() {
        let (start, date) = (Instant::now(), SystemTime::now());
        let mut time = AwakeTime::since(start, date);
        let readings =
            [100, 200, 3_600_200, 3_600_300].map(|elapsed| time.at(start + ms(elapsed), date + ms(elapsed)).total);
        assert_eq!((readings, time.suspended), ([100, 200, 700, 800].map(ms), ms(3_599_500)));
    }

    #[test]
    fn a_sleep_that_only_the_date_shows_is_a_suspension() {
        let (start, date) = (Instant::now(), SystemTime::now());
        let time = AwakeTime::since(start, date).at(start + ms(100), date + ms(3_600_100));
        assert_eq!((time.total, time.suspended), (ms(100), ms(3_599_600)));
    }
}
