//! When a wait is worth a notification.
//!
//! A trouble that comes and goes must not flood a phone. So after each wait that the player was told of, the next has to
//! last twice as long. One that stays is thus always told in the end.

use std::time::Duration;

use crate::app::notify::Kind;
use crate::app::run_state::{Need, Wait};

/// A picture that is frozen for less than this is no reason to call the player.
const NEEDS_PLAYER_AFTER: Duration = Duration::from_secs(10);
/// The time that an emulator gets to start, and its macro to open the puzzle.
const TIME_TO_REOPEN: Duration = Duration::from_mins(1);
/// The doubling ends at this length, and so much time with no long wait undoes it.
const AN_HOUR: Duration = Duration::from_hours(1);

pub(super) struct Alerts {
    notify_after: Option<Duration>,
    is_for_player: bool,
    /// How many times as long as usual a wait has to last.
    factor: u32,
    long_wait_at: Duration,
    /// What has been said of the open wait.
    told: Vec<Kind>,
}

impl Alerts {
    pub(super) fn for_player(notify_after: Option<Duration>) -> Self {
        Self { is_for_player: true, ..Self::for_command(notify_after) }
    }

    /// The command gets every long wait, since it may have to restart the emulator each time.
    pub(super) fn for_command(notify_after: Option<Duration>) -> Self {
        Self { notify_after, is_for_player: false, factor: 1, long_wait_at: Duration::ZERO, told: Vec::new() }
    }

    /// What to say now of the wait that is going on, which then counts as said.
    pub(super) fn due(&mut self, wait: &Wait, now: Duration) -> Option<Kind> {
        // A return that works wakes nobody.
        if wait.time_to_return.is_some_and(|allowed| now - wait.problem_since.elapsed < allowed) {
            return None;
        }
        let calling_after = match wait.need {
            Need::Patience => None,
            Need::Player => Some(NEEDS_PLAYER_AFTER),
            Need::PlayerUnlessItReopens => Some(TIME_TO_REOPEN),
        };
        let calling_after = calling_after.map(|usual| usual.min(self.notify_after.unwrap_or(usual)));
        let reason_for = wait.length.min(now - wait.problem_since.elapsed);
        let calling = (Kind::NeedsPlayer, reason_for, calling_after);
        for (kind, length, usual) in [calling, (Kind::Waiting, wait.length, self.notify_after)] {
            let Some(usual) = usual.filter(|&usual| length >= usual) else { continue };
            if now >= std::mem::replace(&mut self.long_wait_at, now) + AN_HOUR {
                self.factor = 1;
            }
            let is_told = self.told.contains(&kind) || self.is_for_player && self.told.contains(&Kind::NeedsPlayer);
            if !is_told && length >= usual.saturating_mul(self.factor).min(AN_HOUR) {
                self.told.push(kind);
                return Some(kind);
            }
        }
        None
    }

    pub(super) fn has_told(&self) -> bool {
        !self.told.is_empty()
    }

    /// Says whether to tell that play goes on, which is so if the wait was told.
    pub(super) fn end_wait(&mut self) -> bool {
        let was_told = !std::mem::take(&mut self.told).is_empty();
        if was_told && self.is_for_player {
            self.factor = self.factor.saturating_mul(2);
        }
        was_told
    }
}
