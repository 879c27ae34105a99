//! When a run is to end.

use std::time::Duration;

use super::{Ending, Totals};

/// The first that is reached ends the run. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) boards: Option<u64>,
    pub(crate) stars: Option<u64>,
    pub(crate) time: Option<Duration>,
    /// In Unix time.
    pub(crate) until: Option<Duration>,
}

impl Limits {
    /// The ending, if these totals reach the limit of boards or of stars.
    pub(crate) fn reached_by(&self, totals: &Totals) -> Option<Ending> {
        if self.boards.is_some_and(|limit| totals.boards >= limit) {
            Some(Ending::BoardLimit)
        } else {
            self.stars.filter(|&limit| totals.stars.total() >= limit).map(|_| Ending::StarLimit)
        }
    }

    /// The limits for a run that goes on from one with these totals.
    #[cfg(feature = "gui")]
    pub(crate) fn left_after(&self, totals: &Totals, elapsed: Duration) -> Self {
        Self {
            boards: self.boards.map(|limit| limit.saturating_sub(totals.boards)),
            stars: self.stars.map(|limit| limit.saturating_sub(totals.stars.total())),
            time: self.time.map(|limit| limit.saturating_sub(elapsed)),
            until: self.until,
        }
    }

    /// `None` with no limit of time. `elapsed` leaves out the time in which the process was suspended.
    pub(crate) fn time_left(&self, elapsed: Duration, unix_time: Duration) -> Option<Duration> {
        let of_length = self.time.map(|limit| limit.saturating_sub(elapsed));
        of_length.into_iter().chain(self.until.map(|until| until.saturating_sub(unix_time))).min()
    }

    pub(crate) fn is_time_up(&self, elapsed: Duration, unix_time: Duration) -> bool {
        self.time_left(elapsed, unix_time) == Some(Duration::ZERO)
    }
}
