//! After a press of Claim: whether it was taken, and when it may be repeated.
//!
//! A lost press, a frozen picture and a hung game look alike: the solved board stays. What tells them apart is the
//! moment of the game that the picture shows. That moves on only while the game is seen running, and once it is well past
//! the press, the press was lost. A repeat without that proof is blind.

use std::time::Duration;

use super::claim_look::ClaimLook;
use super::{Decision, Finish, Picture, wait_for};
use crate::bot::events::{Obstacle, WaitReason};
use crate::bot::latency::Latency;
use crate::bot::signs::{Agreement, Signs};
use crate::games::Refusal;

/// Time for the game to act on a press, and for errors in telling how long it has been running.
const MARGIN: Duration = Duration::from_secs(2);
/// Added to that with each press, so that presses do not keep step with a dialog that swallows them.
const STAGGER: Duration = Duration::from_millis(400);
/// So many presses that were all seen to be lost are no chance.
const MOST_PRESSES: u32 = 8;
/// The wait before the one blind press, well beyond the longest stall that is reckoned with.
const BLIND_WAIT: Duration = Duration::from_secs(30);
/// A new board answers a repeated press only if it comes within the usual lag, and this at the most. An earlier press would
/// have to be late by just the time between the two.
const PROMPT_ANSWER: Duration = Duration::from_millis(500);
/// A new board's second sign gets so long to change back, so that the next Claim can be told by both.
const SECOND_SIGN: Duration = Duration::from_millis(600);
/// With no trace of a board for so long after a press, the popup has closed. A passing screen is gone sooner.
const POPUP_GONE: Duration = Duration::from_secs(10);

/// The presses on one board, none of which the picture has confirmed yet.
pub(super) struct Presses {
    claim: ClaimLook,
    count: u32,
    pub(super) first_at: Duration,
    pub(super) latest_at: Duration,
    /// The picture shows this moment of the game, or a later one, but for the doubt.
    shown: Duration,
    doubt: Duration,
    alive_for: Duration,
    /// The game has acted on every press by this moment. `None` after the player, who may have pressed at any time.
    acted_by: Option<Duration>,
    /// The time since the latest press in which the picture was seen to be solved. Time out of sight does not count.
    solved_for: Duration,
    last_seen_solved: Option<Duration>,
    has_been_blind: bool,
    /// Between two presses in a row.
    longest_gap: Duration,
    no_trace_since: Option<Duration>,
    /// Whether the time until the next board says anything about the picture's lag.
    is_undisturbed: bool,
}

impl Presses {
    /// `claim` and `alive_for` are those of the picture that the press was made on.
    pub(super) fn first(claim: ClaimLook, alive_for: Duration, finish: Finish, now: Duration) -> Self {
        Self {
            claim,
            count: 1,
            first_at: now,
            latest_at: now,
            shown: finish.earliest,
            doubt: finish.doubt,
            alive_for,
            acted_by: Some(now + finish.backlog + MARGIN),
            solved_for: Duration::ZERO,
            last_seen_solved: None,
            has_been_blind: false,
            longest_gap: Duration::ZERO,
            no_trace_since: None,
            is_undisturbed: true,
        }
    }

    pub(super) fn reward(&self) -> Option<u64> {
        self.claim.reward
    }

    fn were_all_seen_lost(&self) -> bool {
        self.acted_by.is_some_and(|acted_by| self.shown >= acted_by + self.doubt)
    }

    pub(super) fn note_another(&mut self, now: Duration) {
        self.has_been_blind |= !self.were_all_seen_lost();
        self.longest_gap = self.longest_gap.max((now - self.latest_at).min(2 * BLIND_WAIT));
        self.acted_by = Some(now + MARGIN + STAGGER * self.count);
        self.count += 1;
        self.latest_at = now;
        self.solved_for = Duration::ZERO;
        self.last_seen_solved = None;
        self.is_undisturbed = false;
    }

    pub(super) fn note_player(&mut self) {
        self.acted_by = None;
        self.solved_for = Duration::ZERO;
        self.is_undisturbed = false;
    }

    /// What to do in place of pressing again, now that the tiles are still in order.
    pub(super) fn objection_to_another(
        &mut self,
        Picture { signs, since, alive_for }: Picture<'_>,
        unsolved: Option<&Signs>,
        now: Duration,
        latency: &Latency,
    ) -> Option<Decision> {
        self.no_trace_since = None;
        self.acted_by.get_or_insert(now + MARGIN);
        self.shown = (self.shown + alive_for - self.alive_for).min(now);
        self.alive_for = alive_for;
        let still_says_claim = match signs.agreement(unsolved) {
            Agreement::Both => true,
            Agreement::One => !self.claim.has_a_sign_changed_back(signs),
            Agreement::Neither => false,
        };
        if !still_says_claim {
            // This may be a new board whose tiles have not begun to move yet.
            self.last_seen_solved = None;
            return Some(Decision::Wait(WaitReason::ClaimUnconfirmed));
        }
        self.claim.note(signs, unsolved);
        if let Some(last) = self.last_seen_solved.replace(now).filter(|&last| last >= since) {
            self.solved_for += now - last;
        }

        let is_seen_lost = self.were_all_seen_lost();
        let may_press = is_seen_lost || !self.has_been_blind;
        if !is_seen_lost && self.solved_for < BLIND_WAIT + latency.patience().min(MARGIN) {
            Some(Decision::Wait(WaitReason::ClaimUnconfirmed))
        } else {
            (!may_press || self.count >= MOST_PRESSES).then_some(Decision::PressesIgnored)
        }
    }

    pub(super) fn see_scrambled(
        &self,
        Picture { signs, since, .. }: Picture<'_>,
        unsolved: Option<&Signs>,
        now: Duration,
        latency: &Latency,
    ) -> Decision {
        let time_needed = if !self.claim.has_a_sign_changed_back(signs) {
            // It could be the solved board misread. Taking that for a new one would lead to another first press.
            BLIND_WAIT
        } else if self.claim.have_both_changed_back(signs, unsolved) {
            Duration::ZERO
        } else {
            SECOND_SIGN
        };
        if now < since + time_needed {
            return Decision::Wait(WaitReason::BoardUnsettled);
        }
        let delay = since.saturating_sub(self.latest_at);
        let is_prompt = latency.is_known() && delay <= latency.patience().min(PROMPT_ANSWER);
        // If this board came of an earlier press, the next one will show as long after it as it was made. That holds
        // for a press that seemed to be lost too: the numbers can mislead.
        let hold_off_until = (self.count > 1 && !is_prompt).then(|| since + self.longest_gap + MARGIN);
        Decision::Claimed { delay: self.is_undisturbed.then_some(delay), hold_off_until }
    }

    pub(super) fn see_blocked(&mut self, obstacle: &Obstacle, now: Duration) -> Decision {
        self.is_undisturbed = false;
        let has_no_trace =
            matches!(obstacle, Obstacle::Refused(Refusal::NoBoard | Refusal::NoBoardInRegion | Refusal::OtherGame));
        self.no_trace_since = has_no_trace.then(|| self.no_trace_since.unwrap_or(now));
        match self.no_trace_since {
            Some(since) if now >= since + POPUP_GONE => Decision::ClaimedAndClosed,
            _ => wait_for(obstacle),
        }
    }
}
