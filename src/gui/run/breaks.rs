//! The times in a run in which nothing was played.

use std::time::Duration;

use chrono::{DateTime, Local};

pub(in crate::gui) type Time = DateTime<Local>;

/// More would be narrower than a pixel of the chart.
const MOST_KEPT: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::gui) enum Cause {
    Wait,
    Pause,
}

#[derive(Clone, Copy)]
pub(in crate::gui) struct Break {
    pub(in crate::gui) cause: Cause,
    pub(in crate::gui) from: Time,
    pub(in crate::gui) to: Time,
}

#[derive(Clone, Default)]
pub(in crate::gui) struct Breaks {
    /// The longest of those that have ended.
    ended: Vec<Break>,
    ended_length: Duration,
    open: Option<(Cause, Time)>,
}

pub(in crate::gui) fn between(from: Time, to: Time) -> Duration {
    (to - from).to_std().unwrap_or_default()
}

impl Breaks {
    /// Takes what keeps play from going on now, if anything.
    pub(super) fn note(&mut self, cause: Option<Cause>, now: Time) {
        if let Some((cause, from)) = self.open.take_if(|(open, _)| Some(*open) != cause) {
            self.ended_length += between(from, now);
            self.ended.push(Break { cause, from, to: now });
            if self.ended.len() > MOST_KEPT {
                self.ended.sort_by_key(|kept| kept.from - kept.to);
                self.ended.pop();
            }
        }
        self.open = self.open.or(cause.map(|cause| (cause, now)));
    }

    pub(in crate::gui) fn open_since(&self) -> Option<Time> {
        self.open.map(|(_, since)| since)
    }

    pub(in crate::gui) fn until(&self, now: Time) -> impl Iterator<Item = Break> {
        self.ended.iter().copied().chain(self.open.map(|(cause, from)| Break { cause, from, to: now }))
    }

    pub(in crate::gui) fn length(&self, now: Time) -> Duration {
        self.ended_length + self.open_since().map_or(Duration::ZERO, |since| between(since, now))
    }
}

#[test]
fn a_night_of_short_breaks_keeps_the_long_one_and_counts_them_all() {
    let (mut breaks, start) = (Breaks::default(), Local::now());
    let at = |second: u64| start + Duration::from_secs(second);
    [0, 300].into_iter().for_each(|second| breaks.note(Some(Cause::Wait), at(second)));
    for second in (600..).step_by(10).take(1000) {
        breaks.note(None, at(second));
        breaks.note(Some(Cause::Pause), at(second + 9));
    }
    let kept: Vec<Break> = breaks.until(at(10_600)).collect();
    assert_eq!((kept.len(), kept[0].cause, kept[0].to), (MOST_KEPT + 1, Cause::Wait, at(600)));
    assert_eq!(breaks.length(at(10_600)), Duration::from_secs(1600));
}
