//! Each decision about Claim, with its reason, for the log.

use super::{Claim, Decision};
use crate::bot::events::WaitReason;
use crate::bot::proof::Proof;
use crate::bot::sight::VisibleBoard;
use crate::bot::timers::PROMPT_ANSWER;

impl Claim {
    /// Logs a decision about this picture, unless it is the wait that was logged last.
    pub(in crate::bot) fn log(&mut self, decision: &Decision, visible: &VisibleBoard, proof: &Proof) {
        // Every press takes a moment to show.
        let is_press_fresh = self.pressed_at().is_some_and(|pressed_at| visible.at < pressed_at + PROMPT_ANSWER);
        if is_press_fresh && matches!(decision, Decision::Wait(_)) {
            return;
        }
        let is_repeated = self.logged.replace(decision.clone()).as_ref() == Some(decision);
        let signs = || visible.signs.compared_with(self.unsolved.as_ref());
        let which = if self.presses.is_some() { " again" } else { "" };
        match decision {
            // Every new board is unsettled for a moment.
            Decision::Wait(reason) if is_repeated || *reason == WaitReason::BoardUnsettled => {}
            Decision::Wait(reason) => {
                log::debug!("Claim: wait, {reason:?}: {}; {proof}", signs())
            }
            Decision::Press(_) if proof.is_current() => log::debug!("Claim: press{which}: {}; {proof}", signs()),
            Decision::Press(_) => log::info!("Claim: press{which}, as claim_again_after asks: {}; {proof}", signs()),
            Decision::Hold(_) => log::debug!("Claim: hold the button, to see if it lights up: {proof}"),
            Decision::NewBoard { lag: Some(lag) } => log::debug!("Claim: taken, as a new board came after {lag:.0?}"),
            Decision::NewBoard { lag: None } => {
                let whose = if self.has_earned { "the bot's" } else { "somebody else's or an unproven" };
                log::debug!("Claim: over, as a new board came, which is put down to {whose} press");
            }
            Decision::NotSolvedAfterAll => log::debug!("Claim: not due, as the tiles were in order only in passing"),
        }
    }
}
