//! A time in which play gets nowhere: when to tell the player, and how often to look.

use std::time::Duration;

use super::events::{Event, WaitReason, WayBack};
use super::timers::{IDLE_AFTER, JITTER, LONG_WAIT, LONGEST_REST, OVERDUE, REPORT_AFTER, SHORTEST_REST};

/// The rest between two looks is this part of the time since anything happened, so a change is noticed an eighth late.
const QUIET_PER_REST: u32 = 8;
/// The same while a gesture's outcome is due, since any delay in seeing that adds to every board.
const QUIET_PER_REST_WHEN_DUE: u32 = 32;
/// The longest rest, as a multiple of what a look takes. It keeps the looks of a long wait cheap.
const REST_PER_LOOK: u32 = 300;

#[derive(Default)]
pub(crate) struct Waiting {
    wait: Option<Wait>,
    /// Whether a wait has been reported since the last move that ended one. A pause in between does not change that.
    is_reported: bool,
}

struct Wait {
    since: Duration,
    reason: WaitReason,
    /// Since when there has been an obstacle without a break.
    blocked_since: Option<Duration>,
    /// The reason that was last reported.
    reported: Option<WaitReason>,
    is_long: bool,
}

impl Waiting {
    /// Begins or continues a wait, and returns what is new to report.
    pub(crate) fn on_reason(&mut self, reason: &WaitReason, now: Duration) -> Option<Event> {
        let new_wait =
            || Wait { since: now, reason: reason.clone(), blocked_since: None, reported: None, is_long: false };
        let wait = self.wait.get_or_insert_with(new_wait);
        let length = now - wait.since;
        wait.reason.clone_from(reason);
        let is_blocked = matches!(reason, WaitReason::Obstacle(_) | WaitReason::WayBack(WayBack::Unsure(_)));
        wait.blocked_since = is_blocked.then(|| wait.blocked_since.unwrap_or(now));
        let is_worth_reporting = match reason {
            _ if is_blocked => wait.blocked_since.is_some_and(|since| now >= since + REPORT_AFTER),
            WaitReason::WayBack(WayBack::OnTheWay) => length >= OVERDUE,
            WaitReason::ClaimNeedsPlayer | WaitReason::WayBack(_) => length >= REPORT_AFTER,
            // These are part of every board, and of every new try in a wait that has been reported.
            WaitReason::BoardUnsettled | WaitReason::MovesNotShown => length >= OVERDUE && wait.reported.is_none(),
            _ => length >= OVERDUE,
        };
        if is_worth_reporting && wait.reported.as_ref() != Some(reason) {
            self.is_reported = true;
            Some(Event::Waiting(wait.reported.insert(reason.clone()).clone()))
        } else if length >= LONG_WAIT && !wait.is_long {
            wait.is_long = true;
            Some(Event::LongWait)
        } else {
            None
        }
    }

    /// The player may have mended the trouble in the pause, so it is timed and reported afresh.
    pub(crate) fn on_resumed(&mut self) {
        self.wait = None;
    }

    /// Ends the wait, and returns the event for that if its beginning was reported.
    pub(crate) fn end(&mut self) -> Option<Event> {
        self.wait = None;
        std::mem::take(&mut self.is_reported).then_some(Event::Playing)
    }

    pub(crate) fn is_reported(&self) -> bool {
        self.is_reported
    }

    pub(super) fn reason(&self) -> Option<&WaitReason> {
        self.wait.as_ref().map(|wait| &wait.reason)
    }

    pub(super) fn is_idle(&self, now: Duration) -> bool {
        self.wait.as_ref().is_some_and(|wait| now >= wait.since + IDLE_AFTER)
    }

    /// The rest before the next look, given the time since anything happened and what a look takes.
    pub(super) fn rest(
        &self,
        quiet_for: Duration,
        is_outcome_due: bool,
        look_time: Duration,
        now: Duration,
    ) -> Duration {
        let longest = (look_time * REST_PER_LOOK).clamp(REPORT_AFTER, LONGEST_REST);
        if self.is_idle(now) {
            (quiet_for / 2).clamp(JITTER, longest)
        } else {
            let share = if is_outcome_due { QUIET_PER_REST_WHEN_DUE } else { QUIET_PER_REST };
            (quiet_for / share).clamp(SHORTEST_REST, longest)
        }
    }
}
