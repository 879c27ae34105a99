//! Tells the frames that were held up on their way, by the time stamps that the device gave them.

use std::time::Duration;

/// A keyframe, or a busy moment on either side, delays a frame by less than this.
const LATEST: Duration = Duration::from_millis(200);
/// The two clocks may run apart by one part in so many.
const DRIFT: f64 = 100.0;

#[derive(Default)]
pub(super) struct Punctuality {
    /// The least seconds from a time stamp to an arrival, which includes the difference of the clocks, and when that was.
    quickest: Option<(f64, Duration)>,
}

impl Punctuality {
    /// Whether a frame has come about as quickly as any.
    pub(super) fn is_on_time(&mut self, taken_at: Duration, arrived_at: Duration) -> bool {
        let delay = arrived_at.as_secs_f64() - taken_at.as_secs_f64();
        let usual = self.quickest.map_or(delay, |(least, at)| least + (arrived_at - at).as_secs_f64() / DRIFT);
        if delay <= usual {
            self.quickest = Some((delay, arrived_at));
        }
        delay <= usual + LATEST.as_secs_f64()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::ms;

    #[test]
    fn a_backlog_is_late_until_it_has_been_worked_off() {
        let mut punctuality = Punctuality::default();
        let frames = [(70_000, 150), (70_100, 190), (70_200, 3000), (72_000, 3010), (72_800, 3020)];
        let on_time = frames.map(|(taken, arrived)| punctuality.is_on_time(ms(taken), ms(arrived)));
        assert_eq!(on_time, [true, true, false, false, true]);
    }

    #[test]
    fn a_slow_clock_on_the_device_makes_no_frame_late() {
        let mut punctuality = Punctuality::default();
        assert!((0..36_000).all(|tenth| punctuality.is_on_time(ms(995) * tenth / 10, ms(100) * tenth)));
    }
}
