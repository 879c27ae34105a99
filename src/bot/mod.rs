//! The loop that plays, as a state machine: observations go in, and actions and events come out.
//!
//! It has no thread, clock or device, and prints nothing; `app::driver` does all that. Start reading at `machine`.
//! Moments are durations since the start of the caller's clock.
//!
//! It goes round three phases: `Seeking` a settled board, `Solving` it, and `Claiming` its stars. `timers` has every
//! length of time with its reason, and docs/safety.md states the rules for players.

mod claim;
mod events;
mod freshness;
mod latency;
mod limits;
mod machine;
mod options;
mod pacer;
mod probe;
mod proof;
mod retrace;
mod round;
mod sight;
mod signs;
#[cfg(test)]
mod tests;
mod ticker;
mod timers;
mod waiting;

use std::time::Duration;

pub(crate) use events::{ClaimedBoard, Ending, Event, Obstacle, Timing, Totals, WaitReason};
pub(crate) use limits::Limits;
pub(crate) use machine::{Action, Bot, Observation};
pub(crate) use options::Options;
pub(crate) use pacer::{ByGesture, Pace, Pacing};
pub(crate) use sight::Picture;

/// The middle one, or the longer of the two in the middle. Zero if there are none.
pub(crate) fn median(times: impl Iterator<Item = Duration>) -> Duration {
    let mut times: Vec<Duration> = times.collect();
    times.sort_unstable();
    times.get(times.len() / 2).copied().unwrap_or_default()
}
