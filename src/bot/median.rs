//! The usual one of a few measured times.

use std::time::Duration;

/// Of an even number, the longer middle one. There has to be one at least.
pub(super) fn median(times: impl Iterator<Item = Duration>) -> Duration {
    let mut times: Vec<Duration> = times.collect();
    times.sort_unstable();
    times[times.len() / 2]
}
