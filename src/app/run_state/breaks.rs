//! The times in a run in which nothing was played.

use std::cmp::Reverse;
use std::time::Duration;

use super::Moment;

/// More would be narrower than a pixel of the chart.
const MOST_KEPT: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BreakCause {
    Wait,
    Pause,
}

#[derive(Clone, Copy)]
pub(crate) struct Break {
    pub(crate) cause: BreakCause,
    pub(crate) from: Moment,
    pub(crate) to: Moment,
}

#[derive(Clone, Default)]
pub(crate) struct Breaks {
    /// The longest of those that have ended.
    ended: Vec<Break>,
    /// The length of all that have ended, and of the waits among them.
    ended_length: Duration,
    ended_waits: Duration,
    open: Option<(BreakCause, Moment)>,
}

impl Break {
    pub(crate) fn length(&self) -> Duration {
        self.to.elapsed.saturating_sub(self.from.elapsed)
    }
}

impl Breaks {
    /// Takes what keeps play from going on now, if anything.
    pub(super) fn set_cause(&mut self, cause: Option<BreakCause>, now: Moment) {
        let open = self.open(now);
        if open.map(|open| open.cause) == cause {
            return;
        }
        if let Some(ended) = open {
            self.ended_length += ended.length();
            if ended.cause == BreakCause::Wait {
                self.ended_waits += ended.length();
            }
            self.ended.push(ended);
        }
        if self.ended.len() > MOST_KEPT {
            self.ended.sort_by_key(|kept| Reverse(kept.length()));
            self.ended.pop();
        }
        self.open = cause.map(|cause| (cause, now));
    }

    /// The one that is going on, as far as it has come.
    pub(crate) fn open(&self, now: Moment) -> Option<Break> {
        self.open.map(|(cause, from)| Break { cause, from, to: now })
    }

    pub(crate) fn until(&self, now: Moment) -> impl Iterator<Item = Break> {
        self.ended.iter().copied().chain(self.open(now))
    }

    pub(crate) fn length(&self, now: Moment) -> Duration {
        self.ended_length + self.open(now).map_or(Duration::ZERO, |open| open.length())
    }

    /// The same without the pauses.
    pub(crate) fn waited(&self, now: Moment) -> Duration {
        let open = self.open(now).filter(|open| open.cause == BreakCause::Wait);
        self.ended_waits + open.map_or(Duration::ZERO, |open| open.length())
    }
}

#[test]
fn a_night_of_short_breaks_keeps_the_long_one_and_counts_them_all() {
    let mut breaks = Breaks::default();
    let at = |second: u64| Moment { elapsed: Duration::from_secs(second), ..Moment::default() };
    [0, 300].into_iter().for_each(|second| breaks.set_cause(Some(BreakCause::Wait), at(second)));
    for second in (600..).step_by(10).take(1000) {
        breaks.set_cause(None, at(second));
        breaks.set_cause(Some(BreakCause::Pause), at(second + 9));
    }
    let kept: Vec<Break> = breaks.until(at(10_600)).collect();
    assert_eq!((kept.len(), kept[0].cause, kept[0].to.elapsed.as_secs()), (MOST_KEPT + 1, BreakCause::Wait, 600));
    assert_eq!(breaks.length(at(10_600)), Duration::from_secs(1600));
    assert_eq!(breaks.waited(at(10_600)), Duration::from_secs(600));
}
