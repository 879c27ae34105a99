//! The loop that plays, as a state machine over a device and a clock. It prints nothing.

mod claim;
mod events;
mod latency;
mod machine;
mod pacer;
pub(crate) mod probe;
mod pulse;
mod round;
#[cfg(test)]
mod tests;
mod watcher;

pub(crate) use events::{Ending, Event, Totals};
pub(crate) use machine::{Bot, Options};
pub(crate) use pacer::Pacing;
pub(crate) use watcher::Glimpse;
