//! Which frames the listener is shown.

use std::time::Duration;

use super::frame_log::RecordedFrame;

/// With the game's animation on, most frames have tiles in motion, and nothing on them can be marked. A frame that was
/// read stands in for such ones for this long, which is about what an Expert board takes.
const READ_FRAME_LASTS: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Showing {
    next_at: Duration,
    unread_held_until: Duration,
}

impl Showing {
    /// If so, it counts as shown.
    pub(super) fn is_due<B>(&mut self, frame: &RecordedFrame<B>, interval: Duration) -> bool {
        if frame.at < self.next_at || (frame.outcome.is_err() && frame.at < self.unread_held_until) {
            return false;
        }
        self.next_at = frame.at + interval;
        if frame.outcome.is_ok() {
            self.unread_held_until = frame.at + READ_FRAME_LASTS;
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::Obstacle;
    use crate::games::Refusal;
    use crate::imaging::Frame;

    #[test]
    fn a_frame_that_was_read_outlasts_motion_but_not_a_lasting_refusal() {
        let mut showing = Showing::default();
        let is_shown = |&tenths: &u64| {
            let outcome = if [7, 8, 16].contains(&tenths) { Ok(()) } else { Err(Obstacle::Refused(Refusal::Turning)) };
            let frame = Frame::from_greys(1, 1, vec![0]).unwrap();
            let recorded = RecordedFrame { frame, at: Duration::from_millis(100 * tenths), outcome, layout: None };
            showing.is_due(&recorded, Duration::from_millis(400))
        };
        assert_eq!((0..55).filter(is_shown).collect::<Vec<_>>(), [0, 4, 8, 16, 46, 50, 54]);
    }
}
