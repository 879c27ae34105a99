//! Accounts for all of a simulated run's time in which no fault prevented play.
//!
//! That time is played while the game has changed too lately for any bot to have seen it and acted. The rest is lost, and
//! is put down to what the bot was waiting for.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use super::ms;
use crate::bot::{Bot, Obstacle, WaitReason};
use crate::games::AnyBoard;
use crate::practice::{Faults, PracticeGame};

const PLAYER_IS_ASKED: &str = "the player is asked to claim";
const PLAYER_HAS_MOUSE: &str = "the player has used the mouse";

#[derive(Default)]
pub(crate) struct Timesheet {
    played: Duration,
    lost: BTreeMap<&'static str, Duration>,
    /// The longest time in which a game that could be played got no touch, apart from pauses, and from waits for
    /// the signs and the proof that Claim needs.
    pub(crate) longest_idle: Duration,
    recorded_until: Duration,
    doing: &'static str,
    is_excused: bool,
    board: Option<AnyBoard>,
    touches: u64,
    /// When the board last changed or a fault was last in the way, and the same for a touch.
    changed_at: Duration,
    touched_at: Duration,
}

/// How long after a change to the game a bot with no checks could make its next move.
fn reaction_time(faults: &Faults) -> Duration {
    let drawing = faults.animation.max(faults.settle + faults.caption_delay.max(faults.dimming_delay));
    let tapping = faults.least_gap.max(faults.least_press).max(2 * faults.mouse_sampling) + faults.in_flight;
    // A capture may have begun just too early, so it takes two. The last term is two frames and a desktop's captures.
    faults.per_click + drawing + faults.lag + 2 * faults.slow_capture + tapping + ms(50)
}

impl Timesheet {
    pub(super) fn starting_at(now: Duration) -> Self {
        Self { recorded_until: now, changed_at: now, touched_at: now, doing: "starting", ..Self::default() }
    }

    pub(super) fn on_action(&mut self, bot: &Bot) {
        let (reason, is_proving) = bot.state();
        self.is_excused = match reason {
            Some(
                WaitReason::NoSignOfClaim
                | WaitReason::ProvingClaim
                | WaitReason::ClaimNeedsPlayer
                | WaitReason::AfterRepeatedPress,
            ) => true,
            // These moves are a probe.
            Some(WaitReason::MovesNotShown) => is_proving,
            _ => false,
        };
        self.doing = match reason {
            None => "moves are slow or lost",
            Some(WaitReason::BoardUnsettled) => "the board is settling",
            Some(WaitReason::MovesNotShown) => "moves may yet show",
            Some(WaitReason::NoEffect) => "moves have had no effect",
            Some(WaitReason::NoSignOfClaim) => "no sign of Claim",
            Some(WaitReason::ProvingClaim | WaitReason::AfterRepeatedPress) => "proof for Claim",
            Some(WaitReason::WayBack(_)) => "the way back has yet to show its end",
            Some(WaitReason::ClaimNeedsPlayer) => PLAYER_IS_ASKED,
            Some(WaitReason::Obstacle(Obstacle::Frozen)) => "a freeze is over",
            Some(WaitReason::Obstacle(Obstacle::Device(_))) => "the window is back",
            Some(WaitReason::Obstacle(_) | WaitReason::PopupClosed) => "the board is not read",
        };
    }

    pub(super) fn on_pause(&mut self) {
        self.doing = PLAYER_HAS_MOUSE;
        self.is_excused = true;
    }

    /// Accounts for the time since the last call.
    pub(super) fn record(&mut self, game: &PracticeGame, now: Duration) {
        let from = std::mem::replace(&mut self.recorded_until, now);
        if !game.is_playable(now) {
            self.changed_at = now;
            self.touched_at = now;
            return;
        }
        let reaction_time = reaction_time(&game.faults);
        let played_until = (self.changed_at + reaction_time).clamp(from, now);
        self.played += played_until - from;
        if now > played_until {
            *self.lost.entry(self.doing).or_default() += now - played_until;
        }
        if self.board.replace(game.board()) != Some(game.board()) {
            self.changed_at = now;
        }
        let touches = game.score.clicks + game.score.slid_off;
        if std::mem::replace(&mut self.touches, touches) != touches || self.is_excused {
            self.touched_at = now;
        }
        let idle = now.saturating_sub(self.touched_at.max(self.changed_at) + reaction_time);
        self.longest_idle = self.longest_idle.max(idle);
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.played += other.played;
        for (reason, time) in &other.lost {
            *self.lost.entry(reason).or_default() += *time;
        }
        self.longest_idle = self.longest_idle.max(other.longest_idle);
    }

    fn is_for_player(reason: &str) -> bool {
        [PLAYER_IS_ASKED, PLAYER_HAS_MOUSE].contains(&reason)
    }

    /// The playable time, less the waits for the player.
    fn own_time(&self) -> Duration {
        let lost = self.lost.iter().filter(|(reason, _)| !Self::is_for_player(reason)).map(|(_, time)| time);
        self.played + lost.sum::<Duration>()
    }

    pub(crate) fn share_played(&self) -> f64 {
        self.played.div_duration_f64(self.own_time())
    }
}

impl Display for Timesheet {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let hours = self.own_time().as_secs_f64() / 3600.0;
        writeln!(formatter, "{:6.2}% of {hours:.1} playable hours were played", 100.0 * self.share_played())?;
        for (reason, time) in &self.lost {
            let apart = if Self::is_for_player(reason) { " (counted apart)" } else { "" };
            writeln!(formatter, "{:6.2}% {reason}{apart}", 100.0 * time.div_duration_f64(self.own_time()))?;
        }
        write!(formatter, "longest idle: {:.1?}", self.longest_idle)
    }
}
