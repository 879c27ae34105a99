//! How long a pause lasts, and what the front end is told of it.
//!
//! A player who nudges the mouse is gone in a moment. One who has clicked or typed in another window may only be
//! thinking, and the next tap would take the keyboard from that window. So they get much longer.

use std::time::Duration;

use super::{Options, PauseCause, Update};
use crate::device::Activity;

/// How long before the end of a long pause the player is warned, in seconds.
const LAST_SECONDS: u64 = 10;

/// What is known at one moment of a pause.
#[derive(Clone, Copy, Default)]
pub(super) struct Situation {
    pub(super) is_asked_for: bool,
    /// What the player has done since the last moment.
    pub(super) activity: Option<Activity>,
    /// Whether they have clicked or typed, and the keyboard is with neither the game nor the front end.
    pub(super) is_elsewhere: bool,
}

#[derive(Default)]
pub(super) struct Pause {
    last_active: Option<(Activity, Duration)>,
    told_cause: Option<PauseCause>,
    told_seconds: Option<u64>,
}

impl Pause {
    /// Tells of what has changed, and says whether the pause goes on.
    pub(super) fn follow(
        &mut self,
        situation: Situation,
        options: &Options,
        now: Duration,
        tell: &mut dyn FnMut(Update),
    ) -> bool {
        self.last_active = situation.activity.map(|activity| (activity, now)).or(self.last_active);
        let &Options { resume_after, resume_after_other_window, .. } = options;
        let length = if situation.is_elsewhere { resume_after.max(resume_after_other_window) } else { resume_after };
        let left = self.last_active.map_or(Duration::ZERO, |(_, at)| (at + length).saturating_sub(now));
        let cause = match (self.last_active, self.told_cause) {
            _ if situation.is_asked_for => PauseCause::Asked,
            (Some(_), _) if left.is_zero() => return false,
            (Some(_), _) if situation.is_elsewhere => PauseCause::OtherWindow(length),
            // Already paused for the player, so a change from the mouse to the keyboard is not reported.
            (Some(_), Some(told @ PauseCause::PlayerActive(_))) => told,
            (Some((activity, _)), _) => PauseCause::PlayerActive(activity),
            (None, _) => return false,
        };
        if self.told_cause.replace(cause) != Some(cause) {
            self.told_seconds = None;
            tell(Update::Paused(cause));
        }
        let seconds = left.as_secs_f64().ceil() as u64;
        let earlier = self.told_seconds.replace(seconds);
        if cause != PauseCause::Asked && earlier != Some(seconds) {
            tell(Update::ResumesIn(Duration::from_secs(seconds)));
            if situation.is_elsewhere && seconds <= LAST_SECONDS && earlier > Some(LAST_SECONDS) {
                tell(Update::AboutToResume(Duration::from_secs(seconds)));
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::settings::Settings;
    use crate::testing::ms;

    /// The player types at the start. Returns the second at which the pause ends, the countdown, and when they were warned.
    fn pause(is_elsewhere_at: fn(u64) -> bool) -> (u64, Vec<u64>, Vec<u64>) {
        let (mut pause, options) = (Pause::default(), Options::from(&Settings::default()));
        let (mut countdown, mut warnings) = (Vec::new(), Vec::new());
        let end = (0..).step_by(250).find(|&now| {
            let activity = (now == 0).then_some(Activity::Typing);
            let situation = Situation { activity, is_elsewhere: is_elsewhere_at(now / 1000), ..Situation::default() };
            !pause.follow(situation, &options, ms(now), &mut |update| match update {
                Update::ResumesIn(left) => countdown.push(left.as_secs()),
                Update::AboutToResume(_) => warnings.push(now / 1000),
                _ => {}
            })
        });
        (end.unwrap() / 1000, countdown, warnings)
    }

    #[test]
    fn a_player_in_another_window_gets_two_minutes_with_a_countdown_and_one_warning() {
        assert_eq!(pause(|_| false), (3, vec![3, 2, 1], vec![]));
        assert_eq!(pause(|_| true), (120, (1..=120).rev().collect(), vec![110]));
    }

    #[test]
    fn the_long_pause_ends_when_they_go_back_to_the_game() {
        assert_eq!(pause(|second| second < 20).0, 20);
    }
}
