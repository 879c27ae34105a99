//! What a run has come to so far, for its figures, its chart and its progress.

use std::time::Duration;

use chrono::Local;

use crate::bot::{Ending, Limits, Totals};
use crate::device::{Clock, RealClock};
use crate::games::Stars;
use crate::gui::run::Run;
use crate::gui::run::breaks::{Breaks, Time, between};

/// About one for each two points of the chart's width.
const MOST_POINTS: usize = 200;
/// After so long a pause the hourly rate shows 0. Pointing at the window pauses for less, and must not hide it.
const LONG_PAUSE: Duration = Duration::from_secs(30);

pub(super) struct Record {
    pub(super) started: Time,
    pub(super) limits: Limits,
    pub(super) totals: Totals,
    pub(super) breaks: Breaks,
    /// The stars so far, from time to time. A long run is thinned out evenly.
    pub(super) points: Vec<(Time, u64)>,
    length: Length,
}

enum Length {
    /// The time limit goes by the same kind of clock, which stands still while the computer sleeps.
    Running(RealClock),
    Ended(Time, Duration),
}

impl Record {
    pub(super) fn start(limits: Limits) -> Self {
        let (totals, breaks, length) = (Totals::default(), Breaks::default(), Length::Running(RealClock::start()));
        Self { started: Local::now(), limits, totals, breaks, points: Vec::new(), length }
    }

    pub(super) fn follow(&mut self, run: &mut Run) {
        self.breaks.clone_from(&run.breaks);
        run.claims.drain(..).for_each(|(at, totals)| self.note_claim(at, totals));
    }

    fn note_claim(&mut self, at: Time, totals: Totals) {
        if self.points.len() >= MOST_POINTS {
            // Each slice is made of whole earlier ones, or the gaps between old points would keep widening.
            let millis = |time: Time| between(self.started, time).as_millis();
            let slice = (2 * millis(at) / MOST_POINTS as u128 + 1).next_power_of_two();
            self.points.dedup_by_key(|(time, _)| millis(*time) / slice);
        }
        self.points.push((at, totals.stars.total()));
        self.totals = totals;
    }

    /// A run that has failed gives no totals.
    pub(super) fn end(&mut self, totals: Option<Totals>) {
        self.totals = totals.unwrap_or(self.totals);
        self.length = Length::Ended(Local::now(), self.elapsed());
    }

    pub(super) fn elapsed(&self) -> Duration {
        match &self.length {
            Length::Running(clock) => clock.now(),
            Length::Ended(_, length) => *length,
        }
    }

    /// The time without the waits and pauses.
    pub(super) fn played(&self) -> Duration {
        between(self.started, self.latest()).saturating_sub(self.breaks.length(self.latest()))
    }

    /// The setting's key of a limit that the run has passed.
    pub(super) fn passed(&self, limits: &Limits) -> Option<&'static str> {
        let count =
            limits.reached_by(&self.totals).map(|ending| if ending == Ending::BoardLimit { "boards" } else { "stars" });
        count.or(limits.time.filter(|&limit| self.elapsed() >= limit).map(|_| "time_limit"))
    }

    /// The stars and the time that the hourly rate is made of.
    ///
    /// An average over a running night would look healthy for hours after the last star. So it is the pace of play, and
    /// nothing in a wait or a long pause. A run that has ended has its average, as in the history.
    pub(super) fn rate(&self, is_waiting: bool) -> (Stars, Duration) {
        let is_paused = self.breaks.open_since().is_some_and(|since| between(since, self.latest()) >= LONG_PAUSE);
        match self.length {
            Length::Ended(_, length) => (self.totals.stars, length),
            Length::Running(_) if is_waiting || is_paused => Default::default(),
            Length::Running(_) => (self.totals.stars, self.played()),
        }
    }

    /// Now, or else when the run ended.
    pub(super) fn latest(&self) -> Time {
        if let Length::Ended(at, _) = self.length { at } else { Local::now() }
    }
}

#[test]
fn a_night_keeps_few_points_from_all_over_it() {
    let mut record = Record::start(Limits::default());
    (1..=30_000).for_each(|second| record.note_claim(record.started + Duration::from_secs(second), Totals::default()));
    let is_close = |pair: &[(Time, u64)]| between(pair[0].0, pair[1].0).as_secs() < 30_000 / 25;
    assert!(record.points.len() <= MOST_POINTS && record.points.windows(2).all(is_close));
}
