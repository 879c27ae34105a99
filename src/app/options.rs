//! What a run takes from the settings: its reader, and its options if it starts now.

use std::iter::successors;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use chrono::{DateTime, Local, NaiveDateTime, NaiveTime};

use crate::bot::{self, ByGesture, Limits, Pacing};
use crate::games::{Effort, Minigames, Wanted};
use crate::store::settings::Settings;
use crate::vision::Profile;

/// What the caller decides before a run starts. config.toml explains those that are settings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub(crate) limits: Limits,
    /// How long the game was waited for. That counts towards the time limit.
    pub(crate) waited: Duration,
    pub(crate) dry_run: bool,
    /// Whether it only tries the way back, and ends at the first board.
    pub(crate) only_returns: bool,
    pub(crate) pacing: Pacing,
    pub(crate) most_effort: Effort,
    pub(crate) resume_after: Duration,
    pub(crate) resume_after_other_window: Duration,
    pub(crate) stall_after: Option<Duration>,
    pub(crate) claim_again_after: Option<Duration>,
    pub(crate) return_after: Duration,
    pub(crate) stop_in_corner: bool,
    /// The least time between two pictures for the front end. `None` for no pictures.
    pub(crate) show_every: Option<Duration>,
}

impl Options {
    /// The part that the loop goes by. The rest is the driver's.
    pub(super) fn for_bot(&self) -> bot::Options {
        let &Self {
            limits,
            dry_run,
            only_returns,
            pacing,
            most_effort,
            stall_after,
            claim_again_after,
            return_after,
            ..
        } = self;
        bot::Options {
            limits,
            dry_run,
            only_returns,
            pacing,
            most_effort,
            stall_after,
            claim_again_after,
            return_after,
        }
    }
}

pub(crate) fn reader(wanted: Wanted, profile: Profile, settings: &Settings) -> Minigames {
    let mut minigames = Minigames::new(wanted, profile, settings.difficulty);
    minigames.arrow.allow_gear_on_left(settings.gear_on_left);
    minigames
}

impl From<&Settings> for Limits {
    fn from(&Settings { boards, stars, time_limit, until, .. }: &Settings) -> Self {
        let local_time = |moment: SystemTime| DateTime::<Local>::from(moment).naive_local();
        let end = until.and_then(|time| next_moment_at(time, SystemTime::now(), local_time));
        Self { boards, stars, time: time_limit, until: end.and_then(|end| end.duration_since(UNIX_EPOCH).ok()) }
    }
}

impl From<&Settings> for Options {
    fn from(settings: &Settings) -> Self {
        let &Settings { tap_gap, resume_after, stall_after, claim_again_after, .. } = settings;
        Self {
            limits: settings.into(),
            waited: Duration::ZERO,
            dry_run: false,
            only_returns: false,
            pacing: tap_gap.map_or(Pacing::Adaptive { remembered: ByGesture::default() }, |gap| Pacing::Fixed { gap }),
            most_effort: Effort::Most,
            resume_after,
            resume_after_other_window: settings.resume_after_other_window,
            stall_after,
            claim_again_after,
            return_after: settings.return_after,
            stop_in_corner: settings.stop_in_corner,
            show_every: None,
        }
    }
}

/// When the local clock next reaches or passes a time of day. It goes by minutes, since clocks are changed overnight.
fn next_moment_at(
    time: NaiveTime,
    now: SystemTime,
    local_time: impl Fn(SystemTime) -> NaiveDateTime,
) -> Option<SystemTime> {
    const MINUTE: Duration = Duration::from_mins(1);
    let into_minute = (local_time(now).time() - time).num_nanoseconds()?.rem_euclid(MINUTE.as_nanos() as i64);
    let first = now + MINUTE - Duration::from_nanos(into_minute.cast_unsigned());
    let has_just_passed = |moment: &SystemTime| {
        let (before, after) = (local_time(*moment - MINUTE), local_time(*moment));
        let goals = [before.date().and_time(time), after.date().and_time(time)];
        goals.into_iter().any(|goal| before < goal && goal <= after)
    };
    successors(Some(first), |&moment| Some(moment + MINUTE)).find(has_just_passed)
}

#[cfg(test)]
mod tests {
    use chrono::{TimeDelta, Utc};

    use super::*;

    /// The seconds from 22:00:10 until `time`, where the clocks are put forward by `shift` hours at 02:00.
    fn seconds_until(time: &str, shift: i64) -> u64 {
        seconds_from(22 * 3600 + 10, time, shift)
    }

    fn seconds_from(start: u64, time: &str, shift: i64) -> u64 {
        let now = UNIX_EPOCH + Duration::from_secs(start);
        let local_time = |moment: SystemTime| {
            let has_changed = moment >= UNIX_EPOCH + Duration::from_hours(26);
            DateTime::<Utc>::from(moment).naive_utc() + TimeDelta::hours(if has_changed { shift } else { 0 })
        };
        next_moment_at(time.parse().unwrap(), now, local_time).unwrap().duration_since(now).unwrap().as_secs()
    }

    #[test]
    fn a_time_of_day_is_the_next_one_even_if_the_clocks_change() {
        let hours = |hours: u64| hours * 3600 - 10;
        assert_eq!(["23:00:00", "07:00:00", "22:00:00"].map(|time| seconds_until(time, 0)), [1, 9, 24].map(hours));
        assert_eq!([seconds_until("07:00:00", 1), seconds_until("07:00:00", -1)], [8, 10].map(hours));
        assert_eq!(seconds_until("02:30:00", 1), hours(4), "a time that is skipped comes with the change");
    }

    #[test]
    fn a_time_in_the_hour_that_autumn_repeats_comes_a_second_time() {
        let at_first_0140 = 25 * 3600 + 40 * 60;
        assert_eq!(seconds_from(at_first_0140, "01:15:00", -1), 35 * 60);
        assert_eq!(seconds_from(at_first_0140, "01:50:00", -1), 10 * 60);
    }
}
