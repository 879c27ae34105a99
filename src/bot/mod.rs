//! The loop that plays, as a state machine over a game, a device and a clock.
//!
//! It knows no one game or device, and prints nothing: it tells a listener what happens, as data.

mod adviser;
mod backdrop;
mod claim_gate;
mod controls;
mod events;
mod frame_log;
mod freshness;
mod latency;
mod lookout;
mod machine;
mod median;
mod pacer;
mod phase;
mod round;
mod settling;
mod showing;
mod signs;
#[cfg(test)]
mod tests;
mod watchdog;
mod watcher;

pub(crate) use adviser::Advice;
pub(crate) use controls::{Controls, Options, REST_SLICE};
pub(crate) use events::{ClaimedBoard, Ending, Event, Obstacle, PauseCause, Summary, Totals, WaitReason};
pub(crate) use frame_log::RecordedFrame;
pub(crate) use machine::play;
pub(crate) use pacer::{ByGesture, Pace, Pacing};
