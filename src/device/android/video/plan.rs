//! When to ask for video, and how large. Screenshots fill in whenever there is none.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::device::android::cooldown::Cooldown;

/// Starting a stream takes about a second, so one that is within these multiples of the size needed is kept.
const GOOD_ENOUGH: RangeInclusive<f32> = 0.9..=1.35;
/// Encoders take only sides that are multiples of this.
const SIDE_STEP: u32 = 8;
/// A stream that was readable for so long was sound, whatever ended it.
const LASTING: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(in crate::device::android) struct VideoPlan {
    running: Option<Stream>,
    cooldown: Cooldown,
    /// Whether a stream has stopped, and no board has been claimed since. The screen may be frozen, and a new stream
    /// would then fail through no fault of its own.
    awaits_play: bool,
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
                self.cooldown.on_success();
            }
            return None;
        }
        if self.awaits_play || self.cooldown.is_resting(now) {
            return None;
        }
        self.running = Some(Stream { longest_side, started_at: now, has_shown_a_board: false });
        Some(longest_side)
    }

    /// Takes the end of a stream that is not needed. It has failed only if no board was ever read in it.
    pub(in crate::device::android) fn on_unneeded(&mut self) {
        self.running.take_if(|stream| stream.has_shown_a_board);
    }

    /// The device was lost before the stream that was asked for could be started.
    pub(in crate::device::android) fn on_not_started(&mut self) {
        self.running = None;
    }

    /// Takes the end of a stream, or its failure to start. Says whether the player should be told.
    pub(in crate::device::android) fn on_failure(&mut self, now: Instant) -> bool {
        self.running.take().is_some() && self.cooldown.on_failure(now)
    }

    /// The same for a stream that fell silent or was cut off, as it also does when the cable is pulled.
    pub(in crate::device::android) fn on_interruption(&mut self, now: Instant) -> bool {
        if self.running.take_if(|stream| stream.has_shown_a_board).is_none() {
            return self.on_failure(now);
        }
        self.awaits_play = true;
        self.cooldown.on_doubtful_failure(now)
    }

    /// The device does not answer at all, so whatever has gone wrong was not the video's fault.
    pub(in crate::device::android) fn on_device_lost(&mut self) {
        if std::mem::take(&mut self.awaits_play) {
            self.cooldown.on_success();
        }
    }

    pub(in crate::device::android) fn on_claim(&mut self) {
        self.awaits_play = false;
    }

    pub(in crate::device::android) fn is_resting(&self, now: Instant) -> bool {
        self.cooldown.is_resting(now)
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
            Some(plan.on_failure(until))
        };
        assert_eq!(
            [stream(0, 0), stream(0, 1), stream(30, 30), stream(31, 31)],
            [Some(false), Some(true), None, Some(false)]
        );
        assert_eq!([stream(75, 75), stream(76, 86), stream(86, 86)], [None, Some(false), Some(true)]);
    }

    /// Starts a stream that shows a board and is then cut off. Says whether the player is told.
    fn interrupt(plan: &mut VideoPlan, now: Instant) -> bool {
        assert_eq!([plan.for_board(1000.0, 2340, now), plan.for_board(1000.0, 2340, now)], [Some(1000), None]);
        plan.on_interruption(now)
    }

    #[test]
    fn a_pulled_cable_is_never_held_against_the_video() {
        let (mut plan, now) = (VideoPlan::default(), Instant::now());
        for _ in 0..20 {
            assert!(!interrupt(&mut plan, now));
            plan.on_device_lost();
        }
    }

    #[test]
    fn a_stream_that_stops_is_started_again_once_play_goes_on_and_given_up_only_if_that_keeps_happening() {
        let (mut plan, mut now) = (VideoPlan::default(), Instant::now());
        let mut told = Vec::new();
        for rest in [0, 1, 2, 3, 4, 6, 8, 12, 18, 26, 39] {
            told.push(interrupt(&mut plan, now));
            now += Duration::from_secs(rest);
            assert_eq!(plan.for_board(1000.0, 2340, now), None, "the screen may be frozen");
            plan.on_claim();
        }
        assert_eq!(told.iter().position(|&is_told| is_told), Some(10));
    }

    #[test]
    fn a_stream_that_showed_a_board_is_not_blamed_when_the_board_goes_away() {
        let (mut plan, now) = (VideoPlan::default(), Instant::now());
        for _ in 0..5 {
            assert_eq!([plan.for_board(1000.0, 2340, now), plan.for_board(1000.0, 2340, now)], [Some(1000), None]);
            plan.on_unneeded();
            assert!(!plan.on_failure(now));
        }
    }
}
