//! A wait as a player would count it: from the first trouble until a board is claimed again.
//!
//! The bot ends a wait whenever it tries a move. A trouble that lets it try now and then, but never finish a board, would
//! so be many short waits, and nobody would be told.

use std::time::Duration;

use super::{Moment, Time};
use crate::bot::WaitReason;
use crate::problem::Problem;

/// What it takes for a wait to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Patience,
    Player,
    /// The game was gone, and is back without its puzzle. A macro of the emulator's may yet open that.
    PlayerUnlessItReopens,
}

#[derive(Clone)]
pub(crate) struct Wait {
    pub(crate) since: Time,
    /// Without pauses, and without the tries in between.
    pub(crate) length: Duration,
    /// When the latest try began, unless it has failed.
    pub(crate) back_at: Option<Time>,
    /// The latest cause, and since when it has held.
    pub(crate) problem: Problem,
    pub(crate) problem_since: Moment,
    pub(crate) need: Need,
    /// Whether the game cannot be seen at all, and whether that has been so at any time in this wait.
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window shows an old picture as such"))]
    pub(crate) is_game_gone: bool,
    was_game_gone: bool,
    /// Whether it has gone without a try for so long that the player has probably left.
    pub(crate) is_long: bool,
    /// How long the latest cause may last, if it is that the bot is following the taught steps.
    pub(crate) time_to_return: Option<Duration>,
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window offers to teach"))]
    pub(crate) is_at_taught_screen: bool,
    /// Whether those steps have led to a board.
    pub(crate) has_returned: bool,
}

impl Wait {
    pub(crate) fn is_returning(&self) -> bool {
        self.time_to_return.is_some()
    }
}

#[derive(Clone, Default)]
pub(super) struct Waits {
    open: Option<Wait>,
    /// The open wait as it was at its latest try, and when that try ran into trouble.
    before_try: Option<(Wait, Time)>,
    counted_until: Duration,
}

impl Waits {
    pub(super) fn open(&self) -> Option<&Wait> {
        self.open.as_ref()
    }

    /// `was_waiting` says whether the time since the last call was spent waiting.
    pub(super) fn advance(&mut self, was_waiting: bool, now: Moment) {
        let passed = now.elapsed.saturating_sub(self.counted_until);
        self.counted_until = now.elapsed;
        if let Some(wait) = &mut self.open
            && was_waiting
        {
            wait.length += passed;
        }
    }

    /// Begins or continues a wait. `reason` is `None` in the search for the game.
    pub(super) fn wait_for(&mut self, problem: Problem, reason: Option<&WaitReason>, now: Moment) -> Need {
        let is_game_gone = reason.is_some_and(WaitReason::is_game_gone);
        let mut wait = Wait {
            since: now.local,
            length: Duration::ZERO,
            back_at: None,
            problem,
            problem_since: now,
            need: Need::Patience,
            is_game_gone,
            was_game_gone: is_game_gone,
            is_long: false,
            time_to_return: reason.and_then(WaitReason::time_to_return),
            is_at_taught_screen: reason.is_some_and(WaitReason::is_at_taught_screen),
            has_returned: false,
        };
        if let Some(earlier) = self.open.take() {
            wait.since = earlier.since;
            wait.length = earlier.length;
            wait.was_game_gone |= earlier.was_game_gone;
            wait.is_long = earlier.is_long;
            if earlier.problem.clone().public() == wait.problem.clone().public() {
                wait.problem_since = earlier.problem_since;
            }
            if earlier.back_at.is_some() {
                self.before_try = Some((earlier, now.local));
            }
        }
        if reason.is_some_and(WaitReason::needs_player) {
            wait.need = Need::Player;
        } else if wait.was_game_gone && reason.is_some_and(WaitReason::is_other_screen) {
            wait.need = Need::PlayerUnlessItReopens;
        }
        self.open.insert(wait).need
    }

    pub(super) fn on_returned(&mut self) {
        if let Some(wait) = &mut self.open {
            wait.has_returned = true;
        }
    }

    pub(super) fn on_long_wait(&mut self) {
        if let Some(wait) = &mut self.open {
            wait.is_long = true;
        }
    }

    /// The end of a pause shows that the player is there.
    pub(super) fn on_resumed(&mut self) {
        if let Some(wait) = &mut self.open {
            wait.is_long = false;
        }
    }

    pub(super) fn on_try(&mut self, now: Moment) {
        if let Some(wait) = &mut self.open {
            wait.back_at.get_or_insert(now.local);
            wait.is_long = false;
        }
    }

    /// Returns the wait that a claim ends.
    pub(super) fn on_claim(&mut self, is_waiting: bool, now: Moment) -> Option<Wait> {
        let before_try = self.before_try.take();
        if !is_waiting {
            // There has been no try if the player has claimed the board in a pause.
            self.on_try(now);
            return self.open.take();
        }
        // A board whose popup closes is counted in mid-wait. So the try was good, and the trouble since is a new one.
        let (wait, (ended, since)) = self.open.as_mut().zip(before_try)?;
        wait.since = since;
        wait.length -= ended.length;
        Some(ended)
    }
}
