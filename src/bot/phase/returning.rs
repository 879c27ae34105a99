//! Between boards: follows the steps that the player has taught, until a board shows.
//!
//! A tap on a picture that is out of date lands on the next screen, where there may be a purchase. So each tap has to show
//! before the next is made. If its screen stays, only `Proof` tells a lost tap from a late picture, as with Claim.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Next, Phase, Situation};
use crate::bot::context::Context;
use crate::bot::events::{Event, Obstacle, WaitReason, WayBack};
use crate::bot::outcomes::Outcome;
use crate::bot::pacer::Pace;
use crate::bot::schedule::{Made, Purpose, Touch};
use crate::bot::sight::{Sight, TaughtScreen};
use crate::bot::timers::{GAME_REACTS, LEADS_WITHIN, SCREEN_LOADS};
use crate::imaging::Gesture;

/// How often the way may come to one step with no board in between.
const MOST_ROUNDS: u32 = 3;
/// How many taps in a row may be lost on one screen. Fewer would end a night by chance, where one tap in ten is lost.
const MOST_TRIES: u32 = 8;

/// It lasts from the first taught screen until the next board.
pub(in crate::bot) struct Returning {
    /// When the puzzle was last in view.
    since: Duration,
    /// Whether this is the way that follows each Claim while the game's Restart on Claim is off.
    is_routine: bool,
    /// The bot's latest tap or Claim, unless the player has clicked since.
    latest: Option<OwnTap>,
    stay: Option<Stay>,
    /// The step whose tap is about to be made.
    due: u32,
    rounds: BTreeMap<u32, u32>,
    tries: u32,
}

#[derive(Clone, Copy)]
struct OwnTap {
    at: Duration,
    /// The step, or `None` for Claim.
    step: Option<u32>,
    /// Whether the screen that it usually leads to has come. Any other may come of a crash, and then says nothing of how
    /// late the picture is.
    has_shown: bool,
}

/// How long one step's screen has been in view. A short break does not count, and does not start it again: a trouble that
/// comes every few seconds would then keep the bot from ever going back.
#[derive(Clone, Copy)]
struct Stay {
    step: u32,
    length: Duration,
    seen_at: Duration,
}

impl Stay {
    fn with(earlier: Option<Self>, screen: &TaughtScreen) -> Self {
        let step = screen.step.number;
        let length = match earlier {
            Some(stay) if stay.step == step && screen.since < stay.seen_at + SCREEN_LOADS => {
                stay.length + screen.at.saturating_sub(stay.seen_at.max(screen.since))
            }
            _ => screen.at - screen.since,
        };
        Self { step, length, seen_at: screen.at }
    }
}

/// A press of Claim that a taught screen has followed, with no click of the player's in between.
pub(super) struct LastClaim {
    pub(super) pressed_at: Duration,
    pub(super) led_here_as_usual: bool,
    pub(super) is_prompt: bool,
}

impl Returning {
    pub(super) fn begin(step: u32, claim: Option<LastClaim>, since: Duration, context: &mut Context) -> Self {
        let routine_claim = claim.as_ref().filter(|claim| claim.led_here_as_usual);
        context.proof.on_puzzle_gone(routine_claim.is_some_and(|claim| claim.is_prompt));
        context.first_steps.insert(step);
        context.interpreter.board_ends();
        Self {
            since,
            is_routine: routine_claim.is_some(),
            latest: claim.as_ref().map(|claim| OwnTap {
                at: claim.pressed_at,
                step: None,
                has_shown: claim.led_here_as_usual,
            }),
            stay: None,
            due: 0,
            rounds: BTreeMap::new(),
            tries: 0,
        }
    }

    pub(super) fn step(mut self, situation: &Situation, context: &mut Context) -> (Phase, Next) {
        let next = match (&situation.taught, &situation.sight) {
            (Some(screen), _) => self.on_screen(screen, context),
            (None, Sight::Blocked(obstacle)) => {
                let is_loading = self.latest.is_some_and(|tap| situation.now < tap.at + SCREEN_LOADS);
                let reason = WaitReason::Obstacle(obstacle.clone());
                if is_loading && !reason.is_game_gone() {
                    Next::Wait(WaitReason::WayBack(WayBack::OnTheWay))
                } else {
                    Next::Wait(reason)
                }
            }
            (None, Sight::Board(_) | Sight::Partial(_)) => {
                self.arrive(context, situation.now);
                return (Phase::Seeking, Next::HandOver);
            }
        };
        (Phase::Returning(self), next)
    }

    fn on_screen(&mut self, screen: &TaughtScreen, context: &mut Context) -> Next {
        let number = screen.step.number;
        self.follow_tap(screen, context);
        self.stay = Some(Stay::with(self.stay, screen));
        match self.why_wait(screen, context) {
            Some(reason) => Next::Wait(WaitReason::WayBack(reason)),
            None if context.proof.may_have_left(number) => Next::Wait(WaitReason::Obstacle(Obstacle::Frozen)),
            None => {
                self.due = number;
                Next::Make(vec![Touch::new(Purpose::Step, Gesture::Tap(screen.step.tap), Pace::sure())])
            }
        }
    }

    /// Notes it if a screen is the outcome of the latest step.
    fn follow_tap(&mut self, screen: &TaughtScreen, context: &mut Context) {
        let Some(OwnTap { at, step: Some(tapped), has_shown }) = &mut self.latest else { return };
        if *has_shown {
            return;
        }
        let (number, earlier) = (screen.step.number, context.step_outcomes.get(tapped));
        *has_shown = match earlier {
            Some(outcomes) => outcomes.is_usual(Outcome::Step(number)),
            // The first time, any screen will do that the way has not passed already.
            None => !self.rounds.contains_key(&number),
        };
        let is_prompt = context.latency.is_prompt(screen.since.saturating_sub(*at));
        // A late picture of a crash would pass for the tap's outcome, however usual that is.
        let may_come_of_a_crash = context.first_steps.contains(&number) || self.rounds.contains_key(&number);
        if *has_shown && (earlier.is_some() || is_prompt) && !may_come_of_a_crash {
            context.proof.on_gesture_shown(*at);
        }
    }

    /// `None` if the step is to be tapped now.
    fn why_wait(&self, screen: &TaughtScreen, context: &Context) -> Option<WayBack> {
        let number = screen.step.number;
        let is_second_tap = self.is_second_tap(number);
        if is_second_tap && !context.proof.is_current() || context.proof.is_overtaken() {
            let is_coming = context.proof.is_coming_on_menu(screen.at);
            return Some(if is_coming { WayBack::OnTheWay } else { WayBack::TapUnproved(number) });
        }
        if is_second_tap {
            return (self.tries >= MOST_TRIES).then_some(WayBack::GoesRound);
        }
        if self.rounds.get(&number).is_some_and(|&rounds| rounds >= MOST_ROUNDS) {
            return Some(WayBack::GoesRound);
        }
        let return_after = context.options.return_after;
        if self.stay.is_some_and(|stay| stay.length >= self.stay_needed(screen, context)) {
            return None;
        }
        let is_own_doing = self.stay_needed(screen, context) < return_after;
        Some(if is_own_doing { WayBack::OnTheWay } else { WayBack::Staying { step: number, return_after } })
    }

    fn is_second_tap(&self, number: u32) -> bool {
        self.latest.is_some_and(|tap| tap.step == Some(number) && !tap.has_shown)
    }

    fn stay_needed(&self, screen: &TaughtScreen, context: &Context) -> Duration {
        let is_recent = |moment: Duration| screen.since < moment + LEADS_WITHIN;
        match self.latest.filter(|tap| is_recent(tap.at)) {
            _ if context.taught_at.is_some_and(is_recent) => Duration::ZERO,
            Some(tap) if tap.has_shown => Duration::ZERO,
            // It may be what lies behind two popups, as a slow game goes from one to the next.
            Some(_) => GAME_REACTS.min(context.options.return_after),
            None => context.options.return_after,
        }
    }

    /// When the screen in view will have stayed for long enough, if it has yet to.
    pub(in crate::bot) fn stay_ends_at(&self, screen: &TaughtScreen, context: &Context) -> Option<Duration> {
        let left = self.stay_needed(screen, context).saturating_sub(self.stay?.length);
        (!left.is_zero()).then(|| screen.at.saturating_add(left))
    }

    fn arrive(&self, context: &mut Context, now: Duration) {
        let Some(OwnTap { at, step: Some(last_step), .. }) = self.latest else { return };
        context.proof.on_gesture_shown(at);
        context.step_outcomes.entry(last_step).or_default().add(Outcome::NewBoard);
        if !self.is_routine {
            context.events.push(Event::Returned { after: now - self.since });
        } else if context.claim_outcomes.are_last_two_alike() && !context.has_given_restart_tip {
            context.has_given_restart_tip = true;
            context.events.push(Event::RestartIsOff);
        }
    }

    pub(super) fn on_gesture(&mut self, made: &Made, context: &mut Context) {
        if made.purpose != Purpose::Step || !made.may_have_landed() {
            return;
        }
        log::info!("tapped taught step {}", self.due);
        if !self.is_second_tap(self.due) {
            if let Some(OwnTap { step: Some(earlier), .. }) = self.latest {
                context.step_outcomes.entry(earlier).or_default().add(Outcome::Step(self.due));
            }
            context.progress_at = made.ended;
            *self.rounds.entry(self.due).or_default() += 1;
            self.tries = 0;
        }
        self.tries += 1;
        self.latest = Some(OwnTap { at: made.ended, step: Some(self.due), has_shown: false });
        context.taught_at = None;
        context.proof.on_step(made.ended);
    }

    /// The way is another now, and gets as many tries again.
    pub(in crate::bot) fn on_step_taught(&mut self) {
        self.rounds.clear();
    }

    /// The player may have mended whatever made the steps go round, so they get as many tries again.
    pub(super) fn on_players_click(&mut self) {
        self.latest = None;
        self.stay = None;
        self.is_routine = false;
        self.rounds.clear();
    }
}
