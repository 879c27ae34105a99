//! When to ask for video, and how large. Screenshots fill in whenever there is none.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::device::android::backoff::Backoff;

/// Starting a stream takes about a second, so one that is within these multiples of the size needed is kept.
const GOOD_ENOUGH: RangeInclusive<f32> = 0.9..=1.35;
/// Encoders take only sides that are multiples of this.
const SIDE_STEP: u32 = 8;
/// A stream that was readable for so long was sound, whatever ended it.
const LASTING: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(in crate::device::android) struct VideoPlan {
    running: Option<Stream>,
    backoff: Backoff,
}

struct Stream {
    longest_side: u32,
    started_at: Instant,
    has_shown_a_board: bool,
}

impl VideoPlan {
    /// Takes the longest side that a board in view needs, and the screen's own. Returns that of a stream to start, if any.
    pub(in crate::device::android) fn for_board(&mut self, needed: f32, screen: u32, now: Instant) -> Option<u32> {
        let longest_side = (needed.ceil() as u32).clamp(1, screen.max(1)).next_multiple_of(SIDE_STEP);
        let fits = |stream: &&mut Stream| GOOD_ENOUGH.contains(&(stream.longest_side as f32 / longest_side as f32));
        if let Some(stream) = self.running.as_mut().filter(fits) {
            stream.has_shown_a_board = true;
            if now >= stream.started_at + LASTING {
                self.backoff.note_success();
            }
            return None;
        }
        if self.backoff.is_resting(now) {
            return None;
        }
        self.running = Some(Stream { longest_side, started_at: now, has_shown_a_board: false });
        Some(longest_side)
    }

    /// Takes the end of a stream that is not needed. It has failed only if no board was ever read in it.
    pub(in crate::device::android) fn note_unneeded(&mut self) {
        self.running.take_if(|stream| stream.has_shown_a_board);
    }

    /// Takes the end of a stream, or its failure to start. Says whether the player should be told.
    pub(in crate::device::android) fn note_failure(&mut self, now: Instant) -> bool {
        self.running.take().is_some() && self.backoff.note_failure(now)
    }

    pub(in crate::device::android) fn is_resting(&self, now: Instant) -> bool {
        self.backoff.is_resting(now)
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
    fn failures_in_a_row_are_told_once_and_rested_from_until_a_stream_has_lasted() {
        let (mut plan, start) = (VideoPlan::default(), Instant::now());
        let mut stream = |from: u64, until: u64| {
            let [from, until] = [from, until].map(|seconds| start + Duration::from_secs(seconds));
            plan.for_board(1000.0, 2340, from)?;
            assert_eq!(plan.for_board(1000.0, 2340, until), None);
            Some(plan.note_failure(until))
        };
        assert_eq!(
            [stream(0, 0), stream(0, 1), stream(30, 30), stream(31, 31)],
            [Some(false), Some(true), None, Some(false)]
        );
        assert_eq!([stream(90, 90), stream(91, 101), stream(101, 101)], [None, Some(false), Some(true)]);
    }

    #[test]
    fn a_stream_that_showed_a_board_is_not_blamed_when_the_board_goes_away() {
        let (mut plan, now) = (VideoPlan::default(), Instant::now());
        for _ in 0..5 {
            assert_eq!([plan.for_board(1000.0, 2340, now), plan.for_board(1000.0, 2340, now)], [Some(1000), None]);
            plan.note_unneeded();
            assert!(!plan.note_failure(now));
        }
    }
}
