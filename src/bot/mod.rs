//! The loop that plays, as a state machine: observations go in, and actions and events come out.
//!
//! It has no thread, clock or device, and prints nothing; `app::driver` does all that. Moments are durations since the
//! start of the caller's clock. docs/safety.md states its rules for players.
//!
//! | question | owner |
//! |---|---|
//! | What does this picture show? | `sight` |
//! | What does it call for? | the `phase`: seeking a board, solving it, claiming its stars, or returning by the taught steps |
//! | May the button be pressed? | `signs` says that it shows Claim, and `proof` that the picture is current |
//! | How late are pictures usually? | `latency`, which is only for speed |
//! | How fast may it tap? | `pacer` |
//! | When is each gesture and capture due? | `schedule` |
//!
//! Start reading at `machine`, which connects them. `timers` has every length of time, with its reason.

mod claim;
mod context;
mod events;
mod latency;
mod limits;
mod machine;
mod nudger;
mod options;
mod outcomes;
mod pacer;
mod phase;
mod proof;
mod schedule;
mod sight;
mod signs;
#[cfg(test)]
mod tests;
mod timers;
mod waiting;

use std::time::Duration;

pub(crate) use events::{ClaimedBoard, Ending, Event, Obstacle, Totals, WaitReason, WayBack};
pub(crate) use limits::Limits;
pub(crate) use machine::{Bot, Observation};
pub(crate) use options::Options;
pub(crate) use pacer::{ByGesture, Pace, Pacing};
pub(crate) use proof::{HoldVerdict, NumberWatch, Rehearsed};
pub(crate) use schedule::Action;
pub(crate) use sight::Picture;

pub(crate) use crate::vision::taught::StepDoubt;

/// The middle one, or the longer of the two in the middle. Zero if there are none.
pub(crate) fn median(times: impl Iterator<Item = Duration>) -> Duration {
    let mut times: Vec<Duration> = times.collect();
    times.sort_unstable();
    times.get(times.len() / 2).copied().unwrap_or_default()
}
pub(crate) use waiting::Waiting;
