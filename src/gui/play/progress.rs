//! What will end a run, and how far it is towards the limit that it will reach first.

use std::time::Duration;

use indicatif::HumanCount;

use crate::app::history::boards;
use crate::app::run_state::Time;
use crate::bot::{Limits, Totals};
use crate::gui::words::{clock_time, minutes};
use crate::store::settings::Settings;

pub(super) struct Progress {
    /// From 0 to 1.
    pub(super) share: f32,
    pub(super) text: String,
    left: Option<Duration>,
}

impl Progress {
    /// `None` with no limit. `played` is `elapsed` without the waits and pauses.
    pub(super) fn of(limits: &Limits, totals: &Totals, elapsed: Duration, played: Duration, now: Time) -> Option<Self> {
        let unix_time = Duration::from_millis(now.timestamp_millis().max(0).cast_unsigned());
        let by_time = limits.time_left(elapsed, unix_time).map(|left| Self {
            share: elapsed.div_duration_f32((elapsed + left).max(Duration::from_millis(1))),
            // The half second keeps 07:00 from being rounded down to 06:59.
            text: format!("Ends at {}, in {}", clock_time(now + left + Duration::from_millis(500), now), minutes(left)),
            left: Some(left),
        });
        let by_count = |limit: Option<u64>, done: u64, noun: &str| {
            let (limit, rest) = (limit?, limit?.saturating_sub(done));
            let left = Duration::try_from_secs_f64(played.as_secs_f64() * rest as f64 / done as f64).ok();
            let estimate = left.map(|left| format!(", {} of play left", minutes(left))).unwrap_or_default();
            let text = format!("{} of {} {noun}{estimate}", HumanCount(done), HumanCount(limit));
            Some(Self { share: done as f32 / limit as f32, text, left })
        };
        let all = [
            by_time,
            by_count(limits.boards, totals.boards, "boards"),
            by_count(limits.stars, totals.stars.total(), "stars"),
        ];
        all.into_iter().flatten().min_by_key(|progress| progress.left.unwrap_or(Duration::MAX))
    }
}

/// A sentence on all that would end a run with these settings.
pub(super) fn what_ends_it(settings: &Settings) -> String {
    let after = |length: Duration| format!("after {}", humantime::format_duration(length));
    let endings = [
        settings.until.map(|time| format!("at {}", time.format("%R"))),
        settings.time_limit.map(after),
        settings.boards.map(|count| format!("after {}", boards(count))),
        settings.stars.map(|count| format!("after {} stars", HumanCount(count))),
        settings.stall_after.map(|length| format!("{} of waiting", after(length))),
    ];
    let endings: Vec<String> = endings.into_iter().flatten().collect();
    if endings.is_empty() {
        "It plays until you press Stop.".to_owned()
    } else {
        format!("It ends {}.", endings.join(", or "))
    }
}

#[test]
fn it_follows_the_limit_that_comes_first() {
    use chrono::{Local, TimeZone};

    let (now, hour) = (Local.with_ymd_and_hms(2027, 1, 5, 22, 0, 0).unwrap(), Duration::from_hours(1));
    let totals = Totals { boards: 1000, ..Totals::default() };
    let progress = |limits: Limits, played: Duration| {
        Progress::of(&limits, &totals, hour, played, now)
            .map(|progress| ((100.0 * progress.share).round() / 100.0, progress.text))
    };
    let is = |share: f32, text: &str| Some((share, text.to_owned()));
    let (boards, time) = (Some(4000), Some(2 * hour));
    assert_eq!(progress(Limits::default(), hour), None);
    assert_eq!(progress(Limits { boards, time, ..Limits::default() }, hour), is(0.5, "Ends at 23:00, in 1h 0m"));
    assert_eq!(
        progress(Limits { boards, time, ..Limits::default() }, hour / 6),
        is(0.25, "1,000 of 4,000 boards, 30m of play left")
    );
    assert_eq!(progress(Limits { stars: Some(5), ..Limits::default() }, hour), is(0.0, "0 of 5 stars"));
    let until = Some(Duration::from_secs(now.timestamp().cast_unsigned()) + 9 * hour);
    assert_eq!(progress(Limits { until, ..Limits::default() }, hour), is(0.1, "Ends at Wed 07:00, in 9h 0m"));
}
