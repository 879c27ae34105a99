//! Starts, pauses and stops the bot, and says what it is doing.

mod bar;
mod chart;
mod earnings;
mod fast_link;
mod hand;
mod ledger;
mod limits;
mod page;
mod progress;
mod sign;
pub(super) mod status;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use chrono::Local;
use earnings::Earnings;
use eframe::egui::Context;
use fast_link::{FastLink, NextRun};
use hand::Hand;
use limits::{LimitFields, Refusal};
use status::{Ended, Status};

use super::Launch;
use super::files::FolderButton;
use super::picture::PictureView;
use super::preferences::Preferences;
use super::run::{BETWEEN_PICTURES, Run};
use super::targets::Targets;
use super::title::Title;
use crate::app::{self, Options, Outcome, Patience, Request, RunState, Target};
use crate::bot::{Ending, Limits};
use crate::device::{Description, Key};
use crate::store::settings::Settings;
use crate::store::window::TypedLimits;

/// A start at launch waits at most this long to learn where the game is.
const TIME_TO_LOOK: Duration = Duration::from_secs(3);
/// How often the times and the chart are drawn in a run that sends nothing.
const CLOCK_TICK: Duration = Duration::from_secs(5);

pub(super) struct Play {
    pub(super) run: Option<Run>,
    /// Set when a run starts, until it is taken from here.
    pub(super) has_started: bool,
    /// Set when the player asks for the way back, until it is taken from here.
    pub(super) wants_way_back: bool,
    pub(super) limits: LimitFields,
    /// A start that is due as soon as the game's place is known, or else at this time.
    start_by: Option<Instant>,
    ledger: Option<PathBuf>,
    state: PathBuf,
    title: Title,
    earnings: Earnings,
    fast_link: FastLink,
    hand: Hand,
    /// The hotkey that went down while this window had to listen for it.
    key_down: Option<Key>,
    /// The run's calls for the player that the title has shown.
    calls_shown: u32,
    /// It stays until the next run.
    ended: Option<Ended>,
    frames_folder: FolderButton,
    view: PictureView,
}

impl Play {
    pub(super) fn new(context: &Context, launch: &Launch, limits: TypedLimits) -> Self {
        Self {
            run: None,
            has_started: false,
            wants_way_back: false,
            limits: LimitFields::new(limits),
            start_by: launch.starts_at_once.then(|| Instant::now() + TIME_TO_LOOK),
            ledger: launch.ledger.clone(),
            state: launch.state.clone(),
            title: Title::default(),
            earnings: Earnings::new(context, launch.ledger.clone()),
            fast_link: FastLink::new(launch.scrcpy_server.clone()),
            hand: Hand::default(),
            key_down: None,
            calls_shown: 0,
            ended: None,
            frames_folder: FolderButton::default(),
            view: PictureView::default(),
        }
    }

    /// The settings with the typed limits laid over them. The error is what keeps a run from starting, as sentences.
    fn settings(&self, preferences: &Preferences) -> Result<Settings, String> {
        let settings = preferences.saved.settings(&self.limits.changes()?).ok().filter(|_| preferences.fault.is_none());
        settings.ok_or_else(|| "Your settings cannot be used. Go to Settings to mend them.".to_owned())
    }

    fn start(&mut self, context: &Context, target: Target, targets: &mut Targets, preferences: &Preferences) {
        self.start_by = None;
        self.fast_link.call_off();
        let Ok(settings) = self.settings(preferences) else { return };
        self.start_run(context, NextRun { target, limits: Limits::from(&settings) }, targets, preferences);
    }

    fn start_run(&mut self, context: &Context, next: NextRun, targets: &mut Targets, preferences: &Preferences) {
        let NextRun { target, limits } = next;
        targets.list.pick_played(&target);
        let settings = preferences.settings.clone();
        let options = Options { limits, show_every: Some(BETWEEN_PICTURES), ..Options::from(&settings) };
        let patience = Patience::Wait { at_most: None };
        let request =
            Request { target, patience, settings, options, ledger: self.ledger.clone(), state: self.state.clone() };
        let game = preferences.new_game();
        self.run = Some(Run::start(context, BETWEEN_PICTURES, |front_end| app::play(game, request, front_end)));
        self.ended = None;
        self.calls_shown = 0;
        self.has_started = true;
        self.hand = Hand::default();
    }

    /// The pointer is still on the window from a click that the bot has to act on, and must not hold that up.
    pub(super) fn overlook_hand(&mut self) {
        self.hand = Hand::default();
    }

    /// The state of the run that is going on, or else of the last.
    fn latest(&self) -> Option<&RunState> {
        self.run.as_ref().map(|run| &run.state).or(self.ended.as_ref().map(|ended| &ended.run))
    }

    pub(super) fn catch_up(&mut self, context: &Context, targets: &mut Targets, preferences: &Preferences) {
        self.limits.follow(&preferences.choices);
        if self.limits.take_change(context) {
            self.pass_on_limits(preferences);
        }
        if let Some(deadline) = self.start_by {
            context.request_repaint_after(deadline.saturating_duration_since(Instant::now()));
            if targets.list.has_looked_everywhere() || Instant::now() >= deadline {
                self.start(context, targets.list.sure_target(), targets, preferences);
            }
        }
        let wants_attention = self.follow_run(context, targets, preferences);
        if let Some(next) = self.fast_link.catch_up(preferences) {
            targets.list.pick(next.target.clone());
            self.start_run(context, next, targets, preferences);
        }
        self.earnings.catch_up();
        let status = self.status(targets, preferences);
        self.title.show(context, &status, self.device_name(targets), wants_attention);
    }

    /// Gives the run the typed limits. One that it has passed is refused: it may be half typed, or mean "an hour more".
    fn pass_on_limits(&mut self, preferences: &Preferences) {
        let typed = self.settings(preferences).map(|settings| Limits::from(&settings));
        let Some(run) = &self.run else { return };
        self.limits.refusal = match typed.map(|limits| (limits, passed(&run.state, &limits))) {
            Ok((limits, None)) => {
                run.controls.set_limits(limits);
                None
            }
            Ok((_, Some(key))) => Some(Refusal::passed(key)),
            Err(reason) => Some(Refusal { key: None, reason }),
        };
    }

    /// Says whether the player has been notified of something that they should look at.
    fn follow_run(&mut self, context: &Context, targets: &mut Targets, preferences: &Preferences) -> bool {
        let Some(run) = &mut self.run else { return false };
        let outcome = run.catch_up();
        let is_idle = run.window_id().is_none() || run.state.course.is_none() || run.controls.is_paused_by_player();
        run.controls.hold(self.hand.is_on_window(context, is_idle));
        run.controls.set_focus(context.input(|input| input.viewport().focused == Some(true)));
        context.request_repaint_after(CLOCK_TICK);

        let wants_attention = run.state.calls > self.calls_shown;
        self.calls_shown = run.state.calls;
        if run.state.device.is_none()
            && let Some(target) = targets.list.in_place_of(&run.state.target)
        {
            run.controls.set_target(target);
        }
        if let Some(outcome) = outcome {
            self.fast_link.on_run_ended(context, run, preferences);
            self.conclude(outcome, targets);
        }
        wants_attention
    }

    fn conclude(&mut self, outcome: Outcome, targets: &mut Targets) {
        let Some(Run { state, .. }) = self.run.take() else { return };
        if let Some(device) = &state.device {
            targets.list.move_pick_to(device);
        }
        self.ended = Some(Ended::new(outcome, state));
        self.limits.refusal = None;
        targets.scanner.hurry();
        self.earnings.read_again();
    }

    fn status(&self, targets: &Targets, preferences: &Preferences) -> Status {
        match &self.run {
            Some(run) => Status::of_run(run, self.hand.time_left()),
            None if self.fast_link.is_between_runs() => Status::changing_over(),
            None => Status::at_rest(self.ended.as_ref(), self.settings(preferences).err(), targets, Local::now()),
        }
    }

    /// Tells this window from that of another bot. Only one can play with the mouse, so a window needs no name.
    fn device_name(&self, targets: &Targets) -> Option<String> {
        let Some(run) = &self.run else {
            return targets
                .list
                .current()
                .filter(|found| matches!(found.target, Target::Adb(_)))
                .map(|found| found.name.clone());
        };
        match (&run.state.device, &run.state.target) {
            (Some(Description::Android { name, .. }), _) => Some(name.clone()),
            (None, Target::Adb(serial)) => serial.clone(),
            _ => None,
        }
    }

    /// The bar follows the player to every page during a run, and until they have seen on Play how that ended.
    pub(super) fn needs_bar(&self) -> bool {
        self.run.is_some()
            || self.fast_link.is_between_runs()
            || self.ended.as_ref().is_some_and(|ended| ended.is_unseen)
    }
}

/// The setting's key of a limit that the run has passed.
fn passed(run: &RunState, limits: &Limits) -> Option<&'static str> {
    match limits.reached_by(&run.totals) {
        Some(Ending::BoardLimit) => Some("boards"),
        Some(_) => Some("stars"),
        None if limits.time.is_some_and(|limit| run.now().elapsed >= limit) => Some("time_limit"),
        None => None,
    }
}
