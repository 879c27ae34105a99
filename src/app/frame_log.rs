//! The last few frames, kept for the preview and for a bug report.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::LiveFrame;

/// Enough for a board's whole course, and at most 50 MB of 4K frames.
const KEPT_FRAMES: usize = 6;

#[derive(Default)]
pub(super) struct FrameLog(VecDeque<Arc<LiveFrame>>);

impl FrameLog {
    /// A frame replaces the one before if it says the same, so that a long wait does not push out what led to it.
    /// The last frame that was read always stays, since a report may hold no other.
    pub(super) fn keep(&mut self, recorded: LiveFrame) {
        self.0.pop_back_if(|last| last.outcome == recorded.outcome);
        if self.0.len() == KEPT_FRAMES {
            let last_read = self.0.iter().rposition(|kept| kept.outcome.is_ok());
            self.0.remove(usize::from(last_read == Some(0)));
        }
        self.0.push_back(recorded.into());
    }

    fn latest(&self) -> Option<&Arc<LiveFrame>> {
        self.0.back()
    }

    fn latest_read(&self) -> Option<&Arc<LiveFrame>> {
        self.0.iter().rfind(|recorded| recorded.outcome.is_ok())
    }

    pub(super) fn frames(&self) -> Vec<Arc<LiveFrame>> {
        self.0.iter().cloned().collect()
    }
}

/// With the game's animation on, most frames have tiles in motion, and nothing on them can be marked. A frame that was
/// read stands in for such ones for this long, which is about what the slowest boards take.
const READ_FRAME_LASTS: Duration = Duration::from_secs(3);

/// Picks the frames that the front end is shown.
#[derive(Default)]
pub(super) struct Preview {
    next_at: Duration,
    /// When the latest one that was read and shown was captured.
    read_at: Option<Duration>,
}

impl Preview {
    /// The frame to show now, if any, which then counts as shown.
    pub(super) fn pick<'a>(&mut self, log: &'a FrameLog, interval: Duration) -> Option<&'a Arc<LiveFrame>> {
        let latest = log.latest().filter(|latest| latest.at >= self.next_at)?;
        // A new board is still for a moment only, which may fall between two previews.
        let unshown = log.latest_read().filter(|read| Some(read.at) > self.read_at);
        self.read_at = unshown.map(|read| read.at).or(self.read_at);
        let is_held = self.read_at.is_some_and(|at| latest.at < at + READ_FRAME_LASTS);
        let picked = if is_held { unshown? } else { latest };
        self.next_at = latest.at + interval;
        Some(picked)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::Obstacle;
    use crate::games::Refusal;
    use crate::games::arrow::{Board, Difficulty};
    use crate::imaging::Frame;

    fn frame(at: Duration, refusal: Option<Refusal>) -> LiveFrame {
        let outcome = refusal.map_or(Ok(Board::solved(Difficulty::Easy).into()), |why| Err(Obstacle::Refused(why)));
        LiveFrame {
            frame: Frame::from_greys(1, 1, vec![0]).unwrap(),
            at,
            date: std::time::UNIX_EPOCH,
            outcome,
            layout: None,
        }
    }

    #[test]
    fn troubles_that_take_turns_do_not_push_out_the_last_frame_that_was_read() {
        let mut log = FrameLog::default();
        for second in 0..20 {
            let refusal = if second % 2 == 0 { Refusal::Covered } else { Refusal::NoBoard };
            log.keep(frame(Duration::from_secs(second), (second != 3).then_some(refusal)));
        }
        assert_eq!(log.frames().iter().map(|kept| kept.at.as_secs()).collect::<Vec<_>>(), [3, 15, 16, 17, 18, 19]);
    }

    #[test]
    fn a_frame_that_was_read_outlasts_motion_but_not_a_lasting_refusal() {
        let (mut preview, mut log) = (Preview::default(), FrameLog::default());
        let shown = |tenths: u64| {
            let refusal = (![7, 8, 10].contains(&tenths)).then_some(Refusal::Turning);
            log.keep(frame(Duration::from_millis(100 * tenths), refusal));
            preview.pick(&log, Duration::from_millis(400)).map(|picked| (tenths, picked.at.as_millis() / 100))
        };
        assert_eq!(
            (0..45).filter_map(shown).collect::<Vec<_>>(),
            [(0, 0), (4, 4), (8, 8), (12, 10), (40, 40), (44, 44)]
        );
    }
}
