//! What outlasts a board: all that the phases have learnt about the game and the device, and what they have earned.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::events::{ClaimedBoard, Event, Totals};
use super::latency::Latency;
use super::nudger::Nudger;
use super::options::Options;
use super::outcomes::{Outcome, Outcomes};
use super::pacer::{ByGesture, Pace, Pacer};
use super::proof::{Proof, Pulse};
use super::sight::Interpreter;
use super::signs::UnsolvedLook;
use super::timers::{RETRY_AT_LATEST, RETRY_SOON, RETRY_WHILE_FROZEN};
use crate::device::Backoff;
use crate::games::{AnyBoard, Estimator, Minigame};

pub(super) struct Context {
    pub(super) options: Options,
    pub(super) interpreter: Interpreter,
    pub(super) unsolved: UnsolvedLook,
    pub(super) nudger: Nudger,
    pub(super) proof: Proof,
    pub(super) latency: Latency,
    pub(super) pacers: ByGesture<Pacer>,
    /// What a move took in the latest batch, with its gap.
    pub(super) move_time: Duration,
    /// Whether a new board has followed Claim by itself, which shows that Restart on Claim is on.
    pub(super) has_restarted: bool,
    pub(super) has_given_restart_tip: bool,
    /// Whether Claim has had to be pressed a second time in this run, by the bot or by the player.
    pub(super) has_lost_a_claim: bool,
    pub(super) claim_outcomes: Outcomes,
    /// By the step's number.
    pub(super) step_outcomes: BTreeMap<u32, Outcomes>,
    /// The steps whose screens have taken the puzzle's place, and so can come with no tap.
    pub(super) first_steps: BTreeSet<u32>,
    /// When the player taught a step that has yet to be tapped.
    pub(super) taught_at: Option<Duration>,
    /// When a board was last claimed or came nearer to solved, or a pause ended.
    pub(super) progress_at: Duration,
    /// What the caller has yet to be told.
    pub(super) events: Vec<Event>,
    /// A run's first board, if a taught screen followed its Claim. Only the next Claim tells that from a crash.
    unconfirmed: Option<ClaimedBoard>,
    started_at: Duration,
    totals: Totals,
    estimator: Estimator,
}

impl Context {
    pub(super) fn new(options: Options, now: Duration) -> Self {
        Self {
            options,
            interpreter: Interpreter::default(),
            unsolved: UnsolvedLook::default(),
            nudger: Nudger::default(),
            proof: Proof::new(now),
            latency: Latency::default(),
            pacers: Pacer::for_each_gesture(options.pacing),
            move_time: Pace::safe().period(),
            has_restarted: false,
            has_given_restart_tip: false,
            has_lost_a_claim: false,
            claim_outcomes: Outcomes::default(),
            step_outcomes: BTreeMap::new(),
            first_steps: BTreeSet::new(),
            taught_at: None,
            progress_at: now,
            events: Vec::new(),
            unconfirmed: None,
            started_at: now,
            totals: Totals::default(),
            estimator: Estimator::default(),
        }
    }

    pub(super) fn pacer_for(&mut self, board: &AnyBoard) -> &mut Pacer {
        if board.level().minigame == Minigame::Torus { &mut self.pacers.drags } else { &mut self.pacers.taps }
    }

    /// How long after a move that has had no effect the next is tried. `tries` counts those made since.
    ///
    /// A move on a live picture is harmless, so it is tried often. On a frozen one it may land on a screen that does not
    /// show yet.
    pub(super) fn retry_delay(&self, tries: Backoff) -> Duration {
        match self.proof.pulse() {
            Pulse::Ticking => self.prompt_retry_delay(),
            Pulse::Unknown => RETRY_AT_LATEST,
            Pulse::Stopped => tries.delay(RETRY_AT_LATEST, RETRY_WHILE_FROZEN),
        }
    }

    /// The soonest that a move is tried again: once the picture would usually have shown it.
    pub(super) fn prompt_retry_delay(&self) -> Duration {
        self.latency.patience().clamp(RETRY_SOON, RETRY_AT_LATEST)
    }

    /// Takes what a Claim has led to.
    pub(super) fn on_claim_outcome(&mut self, outcome: Outcome, now: Duration) {
        self.claim_outcomes.add(outcome);
        if self.claim_outcomes.are_last_two_alike() {
            self.count_unconfirmed(now);
        }
        self.unconfirmed = None;
    }

    /// Keeps a board back until the next Claim, unless it reaches a limit and so none will follow.
    pub(super) fn on_claimed_or_crashed(&mut self, claimed: ClaimedBoard, now: Duration) {
        let mut totals = self.totals;
        totals.add(&claimed, &mut self.estimator.clone());
        if self.options.limits.reached_by(&totals).is_some() {
            self.on_claimed(claimed, now);
        } else {
            self.progress_at = now;
            self.unconfirmed = Some(claimed);
        }
    }

    pub(super) fn count_unconfirmed(&mut self, now: Duration) {
        if let Some(claimed) = self.unconfirmed.take() {
            self.on_claimed(claimed, now);
        }
    }

    pub(super) fn on_claimed(&mut self, claimed: ClaimedBoard, now: Duration) {
        self.totals.add(&claimed, &mut self.estimator);
        self.progress_at = now;
        self.pacer_for(&claimed.board).board_ends();
        self.events.push(Event::Claimed { claimed, totals: self.totals(now) });
    }

    pub(super) fn totals(&self, now: Duration) -> Totals {
        Totals { time: now - self.started_at, ..self.totals }
    }
}
