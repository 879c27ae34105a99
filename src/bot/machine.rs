//! The loop: look, then do the one thing that the sight and the state call for.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::claim::{self, Claim, Next, Signs};
use super::events::{Ending, Event, Totals};
use super::latency::Latency;
use super::pacer::{Pacer, Pacing, RunOutcome};
use super::round::Round;
use super::watcher::{Glimpse, Obstacle, Seen, Sight, Watcher};
use crate::device::{Clock, Device, DeviceError, Player};
use crate::games::Refusal;
use crate::games::arrow::{Board, Reader};
use crate::store::settings::Settings;

mod tapping;

/// How often the mouse, the limits and Ctrl-C are checked while resting.
const REST_SLICE: Duration = Duration::from_millis(50);
const POLLS: std::ops::RangeInclusive<Duration> = Duration::from_micros(500)..=Duration::from_millis(250);
/// After so long with nothing to do, looking may take only one part in `IDLE_RATIO` of the time.
const IDLE_AFTER: Duration = Duration::from_secs(2);
const IDLE_RATIO: u32 = 30;
const LONGEST_IDLE: Duration = Duration::from_secs(4);
/// A shorter wait is not worth telling the player of.
const WORTH_TELLING: Duration = Duration::from_millis(700);
/// How long a reading has to stay the same to count as settled, without and with animation.
const SETTLED: [Duration; 2] = [Duration::from_millis(25), Duration::from_millis(120)];
/// A window manager may hold a click this long, and then deliver it wherever the pointer has gone.
const IN_FLIGHT: Duration = Duration::from_millis(100);
/// With no effect from taps for this long, another way of tapping is tried; for the second, the bot stops.
const NO_EFFECT: [Duration; 2] = [Duration::from_secs(5), Duration::from_secs(20)];

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(crate) boards: Option<u64>,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) dry_run: bool,
    pub(crate) resume_after: Duration,
    pub(crate) stall_after: Duration,
    pub(crate) stop_in_corner: bool,
}

impl From<&Settings> for Options {
    fn from(settings: &Settings) -> Self {
        let &Settings { boards, time_limit, resume_after, stall_after, stop_in_corner, .. } = settings;
        Self {
            boards: (boards > 0).then_some(boards),
            time_limit,
            dry_run: false,
            resume_after,
            stall_after,
            stop_in_corner,
        }
    }
}

/// `Err` ends the run.
type Step<T = ()> = Result<T, Ending>;

pub(crate) struct Bot<'a> {
    device: &'a mut dyn Device,
    clock: &'a dyn Clock,
    options: Options,
    interrupted: &'a AtomicBool,
    listener: &'a mut dyn FnMut(Event<'_>),
    watcher: Watcher<'a>,
    pacer: Pacer,
    pub(crate) totals: Totals,
    latency: Latency,
    round: Option<Round>,
    claim: Option<Claim>,
    began: Duration,
    progress_at: Duration,
    last_tap: Duration,
    /// Since when taps have been sent with no change in the picture, time out of sight left out.
    no_effect_for: Duration,
    /// Since when the bot has been unable to play, and the reason last told.
    blocked: Option<(Duration, Option<String>)>,
    /// What to blame if nothing progresses.
    holdup: String,
    is_animated: bool,
}

impl<'a> Bot<'a> {
    pub(crate) fn new(
        device: &'a mut dyn Device,
        clock: &'a dyn Clock,
        reader: &'a Reader,
        options: Options,
        pacing: Pacing,
        interrupted: &'a AtomicBool,
        listener: &'a mut dyn FnMut(Event<'_>),
    ) -> Self {
        let now = clock.now();
        Self {
            device,
            clock,
            options,
            interrupted,
            listener,
            watcher: Watcher::new(reader),
            pacer: Pacer::new(pacing),
            totals: Totals::default(),
            latency: Latency::default(),
            round: None,
            claim: None,
            began: now,
            progress_at: now,
            last_tap: now,
            no_effect_for: Duration::ZERO,
            blocked: None,
            holdup: String::new(),
            is_animated: false,
        }
    }

    pub(crate) fn run(&mut self) -> Ending {
        let ending = loop {
            if let Err(ending) = self.step() {
                break ending;
            }
        };
        self.totals.time = self.clock.now() - self.began;
        ending
    }

    pub(crate) fn pace_found(&self) -> Option<Duration> {
        self.pacer.found()
    }

    /// The last few frames that differed, oldest first.
    pub(crate) fn glimpses(&self) -> impl Iterator<Item = &Glimpse> {
        self.watcher.glimpses.iter()
    }

    fn step(&mut self) -> Step {
        self.check_limits()?;
        if self.player_moved()? {
            return self.pause();
        }
        match self.watcher.look(self.device, self.clock) {
            Sight::Hidden(obstacle) => self.hidden(&obstacle)?,
            Sight::Moving(_, refusal) => {
                self.note_change(None);
                self.is_animated |= refusal == Refusal::Turning;
                self.blocked_by(&refusal.to_string())?;
            }
            Sight::Board(seen) if seen.reading.board().is_solved() => self.all_up(&seen)?,
            Sight::Board(seen) => self.unsolved(&seen)?,
        }
        if self.clock.now() > self.progress_at + self.options.stall_after {
            return Err(Ending::Stalled { after: self.options.stall_after, reason: self.holdup.clone() });
        }
        Ok(())
    }

    fn unsolved(&mut self, seen: &Seen) -> Step {
        self.note_change(Some(seen.reading.board()));
        if !self.is_settled(seen) || self.claim.as_ref().is_some_and(|claim| !claim.is_confirmed_by(seen)) {
            return self.wait("the board keeps changing");
        }
        if let Some(claim) = self.claim.take() {
            if claim.is_undisturbed {
                self.latency.record(seen.since.saturating_sub(claim.pressed_at));
            }
            self.count_claim()?;
        }
        let round = self.round.get_or_insert_with(|| Round::new(seen));
        let is_late = round.deadline(&self.latency).is_some_and(|deadline| seen.at < deadline);
        match round.board_in(seen).filter(|_| !is_late) {
            Some(board) => self.play(seen, board),
            None => self.wait("the taps do not bring the board nearer to solved; try a longer --tap-gap"),
        }
    }

    /// A fresh Expert reading has passed a checksum of 1 in 3,888. Any other has to stay for a moment.
    fn is_settled(&self, seen: &Seen) -> bool {
        let is_fresh = self.claim.is_some() || self.round.is_none();
        let is_checked = is_fresh && seen.reading.candidates.is_proved_by_checksum() && !self.is_animated;
        is_checked || seen.still_for() >= SETTLED[usize::from(self.is_animated)]
    }

    /// Notes whether a picture shows that the last taps did something. `None` is a board on the move.
    fn note_change(&mut self, board: Option<Board>) {
        let Some(run) = self.round.as_mut().and_then(|round| round.run.as_mut()) else { return };
        if !run.had_effect && board != Some(run.from) {
            (run.had_effect, self.no_effect_for) = (true, Duration::ZERO);
            if !self.latency.is_known() && !run.is_disturbed {
                self.latency.record(self.watcher.look_began.saturating_sub(run.first_tap));
            }
        }
    }

    fn all_up(&mut self, seen: &Seen) -> Step {
        self.note_change(Some(seen.reading.board()));
        if let Some(claim) = &mut self.claim {
            return match claim.still_up(seen, self.latency.lag()) {
                Next::Wait => self.wait("the board stays after Claim"),
                Next::PressAgain => self.press_claim(seen),
                Next::GiveUp => Err(Ending::ClaimIgnored),
            };
        }
        if self.options.dry_run {
            return self.play(seen, seen.reading.board());
        }
        let round = self.round.get_or_insert_with(|| Round::new(seen));
        let has_changed = round.unsolved.as_ref().is_some_and(|before| Signs::of(seen).show_solved_since(before));
        if !has_changed && !claim::was_left_solved(seen) {
            return self.wait(
                "every arrow is up, but the board has not dimmed and the button has not changed; press Claim yourself",
            );
        }
        if !round.was_clean() && seen.at < self.last_tap + IN_FLIGHT {
            return self.rest(self.last_tap + IN_FLIGHT - seen.at);
        }
        self.finish_run(0, seen);
        self.press_claim(seen)
    }

    /// Closes the run of taps that this picture shows the outcome of, with `left` taps still to make.
    fn finish_run(&mut self, left: usize, seen: &Seen) {
        let Some(round) = &mut self.round else { return };
        let Some(run) = round.run.take() else { return };
        let time = if run.is_disturbed { run.last_tap - run.first_tap } else { seen.at - run.first_tap };
        if !run.had_effect {
            self.no_effect_for += time;
        }
        if left == 0 && !run.is_disturbed {
            self.latency.record(seen.since.saturating_sub(run.last_tap));
        }
        let lost = (!run.is_disturbed).then(|| left.saturating_sub(run.planned - run.sent));
        let outcome = RunOutcome { sent: run.sent, lost, came_nearer: left < round.least_left, time };
        self.pacer.record(outcome, self.latency.patience() + SETTLED[0]);
    }

    fn count_claim(&mut self) -> Step {
        let Some(round) = self.round.take() else { return Ok(()) };
        self.progress_at = self.clock.now();
        let claimed = round.claimed(self.progress_at);
        self.totals.add(&claimed);
        self.totals.time = self.progress_at - self.began;
        self.pacer.board_ends();
        (self.listener)(Event::Claimed(&claimed, &self.totals));
        if self.options.boards.is_some_and(|limit| self.totals.boards >= limit) {
            Err(Ending::BoardLimit)
        } else {
            self.check_limits()
        }
    }

    fn hidden(&mut self, obstacle: &Obstacle) -> Step {
        if let Obstacle::Device(DeviceError::Failed(reason)) = obstacle {
            return Err(Ending::DeviceFailed(reason.to_string()));
        }
        self.disturb_run();
        let (now, patience) = (self.watcher.look_began, self.latency.patience());
        if self.claim.as_mut().is_some_and(|claim| claim.out_of_sight(obstacle, now, patience)) {
            self.count_claim()?;
            return Err(Ending::PopupClosed);
        }
        self.blocked_by(&obstacle.to_string())
    }

    fn disturb_run(&mut self) {
        if let Some(run) = self.round.as_mut().and_then(|round| round.run.as_mut()) {
            run.is_disturbed = true;
        }
    }

    /// Waits on something outside the bot, and tells the player once it has lasted.
    fn blocked_by(&mut self, reason: &str) -> Step {
        let now = self.clock.now();
        let (since, told) = self.blocked.get_or_insert((now, None));
        let waited = now - *since;
        if waited >= WORTH_TELLING && told.as_deref() != Some(reason) {
            *told = Some(reason.to_owned());
            (self.listener)(Event::Waiting(reason));
        }
        self.poll(reason, waited)
    }

    fn unblock(&mut self) {
        if let Some((_, Some(_))) = self.blocked.take() {
            (self.listener)(Event::Playing);
        }
    }

    /// Waits for the picture to catch up with a board that is in view.
    fn wait(&mut self, holdup: &str) -> Step {
        let still_for = self.clock.now() - self.watcher.changed_at().max(self.last_tap);
        self.poll(holdup, still_for)
    }

    /// Rests before the next look: the longer the wait has been, the longer the rest.
    fn poll(&mut self, holdup: &str, waited: Duration) -> Step {
        holdup.clone_into(&mut self.holdup);
        let look_time = self.watcher.look_ended - self.watcher.look_began;
        let idle = if waited >= IDLE_AFTER && self.claim.is_none() {
            (look_time * IDLE_RATIO).min(LONGEST_IDLE)
        } else {
            Duration::ZERO
        };
        self.rest((waited / 8).clamp(*POLLS.start(), *POLLS.end()).max(idle))
    }

    fn rest(&mut self, mut length: Duration) -> Step {
        while length > REST_SLICE {
            self.clock.sleep(REST_SLICE);
            length -= REST_SLICE;
            self.check_limits()?;
            if self.player_moved()? {
                return self.pause();
            }
        }
        self.clock.sleep(length);
        Ok(())
    }

    fn check_limits(&self) -> Step {
        let now = self.clock.now();
        // A claim that is about to show is waited for, so that the summary counts it.
        let is_claiming = self.claim.as_ref().is_some_and(|claim| now < claim.pressed_at + self.latency.patience());
        if self.interrupted.load(Ordering::Relaxed) {
            Err(Ending::Interrupted)
        } else if self.options.time_limit.is_some_and(|limit| now >= self.began + limit) && !is_claiming {
            Err(Ending::TimeLimit)
        } else {
            Ok(())
        }
    }

    fn player_moved(&mut self) -> Step<bool> {
        match self.device.player() {
            Player::InCorner if self.options.stop_in_corner => Err(Ending::Corner),
            player => Ok(player != Player::Idle && !self.options.dry_run),
        }
    }

    /// Leaves the mouse alone until it has been still. The player may do anything meanwhile, so nothing seen is trusted.
    fn pause(&mut self) -> Step {
        (self.listener)(Event::Paused);
        self.disturb_run();
        self.watcher.break_stillness();
        self.claim.iter_mut().for_each(Claim::player_was_here);
        self.round.iter_mut().for_each(|round| round.unsolved = None);
        let mut moved_at = self.clock.now();
        while self.clock.now() < moved_at + self.options.resume_after {
            self.clock.sleep(REST_SLICE);
            self.check_limits()?;
            if self.player_moved()? {
                moved_at = self.clock.now();
            }
        }
        (self.progress_at, self.blocked) = (self.clock.now(), None);
        (self.listener)(Event::Playing);
        Ok(())
    }
}
