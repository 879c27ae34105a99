//! When to ask for video, and how large. Screenshots fill in whenever there is none.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

/// Starting a stream takes about a second, so one that is within these multiples of the size needed is kept.
const GOOD_ENOUGH: RangeInclusive<f32> = 0.9..=1.35;
/// Encoders take only sides that are multiples of this.
const SIDE_STEP: u32 = 8;
/// One failure is tried again at once. So many in a row are told of, and followed by a rest, which doubles each time.
const FAILURES_TO_TELL: u32 = 2;
const FIRST_REST: Duration = Duration::from_secs(30);
const LONGEST_REST: Duration = Duration::from_secs(1800);

#[derive(Default)]
pub(in crate::device::android) struct VideoPlan {
    /// The longest side that was asked for, while a stream runs.
    running: Option<u32>,
    /// Whether a board has been taken up on that stream.
    has_shown_a_board: bool,
    /// The streams in a row that ended before they had seen a board through.
    failures: u32,
    rests_until: Option<Instant>,
}

impl VideoPlan {
    /// Takes the longest side that a new board needs, and the screen's own. Returns that of a stream to start, if any.
    pub(in crate::device::android) fn for_board(&mut self, needed: f32, screen: u32, now: Instant) -> Option<u32> {
        let side = (needed.ceil() as u32).clamp(1, screen.max(1)).next_multiple_of(SIDE_STEP);
        if self.running.is_some_and(|running| GOOD_ENOUGH.contains(&(running as f32 / side as f32))) {
            if std::mem::replace(&mut self.has_shown_a_board, true) {
                self.failures = 0;
            }
            return None;
        }
        if self.rests_until.is_some_and(|until| now < until) {
            return None;
        }
        self.has_shown_a_board = false;
        self.running = Some(side);
        self.running
    }

    /// Takes the end of a stream, or its failure to start. Says whether the player should be told.
    pub(in crate::device::android) fn note_failure(&mut self, now: Instant) -> bool {
        if self.running.take().is_none() {
            return false;
        }
        self.failures += 1;
        self.rests_until = self
            .failures
            .checked_sub(FAILURES_TO_TELL)
            .map(|rests| now + FIRST_REST.saturating_mul(2_u32.saturating_pow(rests)).min(LONGEST_REST));
        self.failures == FAILURES_TO_TELL
    }

    pub(in crate::device::android) fn is_failing(&self) -> bool {
        self.failures >= FAILURES_TO_TELL && self.running.is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_is_started_again_only_for_a_clearly_other_size() {
        let (mut plan, now) = (VideoPlan::default(), Instant::now());
        let started = [1001.0, 1100.0, 800.0, 700.0, 9000.0, 5000.0].map(|needed| plan.for_board(needed, 2340, now));
        assert_eq!(started, [Some(1008), None, None, Some(704), Some(2344), None]);
    }

    #[test]
    fn failures_in_a_row_are_told_once_and_rested_from_until_a_board_has_been_seen_through() {
        let (mut plan, start) = (VideoPlan::default(), Instant::now());
        let mut fail_at = |seconds: u64, boards: u32| {
            let now = start + Duration::from_secs(seconds);
            plan.for_board(1000.0, 2340, now)?;
            (0..boards).for_each(|_| assert_eq!(plan.for_board(1000.0, 2340, now), None));
            Some(plan.note_failure(now))
        };
        assert_eq!(
            [fail_at(0, 0), fail_at(0, 1), fail_at(29, 0), fail_at(30, 0)],
            [Some(false), Some(true), None, Some(false)]
        );
        assert_eq!([fail_at(89, 0), fail_at(90, 2), fail_at(90, 0)], [None, Some(false), Some(true)]);
    }
}
