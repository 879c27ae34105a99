//! Starts, pauses and stops the bot, and says what it is doing.

mod bar;
mod fast_link;
mod hand;
mod limits;
mod page;
mod progress;
pub(super) mod status;
mod tonight;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use chrono::Local;
use eframe::egui::Context;
use fast_link::{FastLink, NextRun};
use hand::Hand;
use limits::StopControl;
use status::{Ended, Status};
use tonight::Tonight;

use super::Launch;
use super::files::FolderButton;
use super::picture::PictureView;
use super::preferences::Preferences;
use super::run::{BETWEEN_PICTURES, Run};
use super::targets::Targets;
use super::title::Title;
use crate::app::{self, Link, LinkKind, Options, Outcome, Patience, Request, RunState, Target};
use crate::bot::Limits;
use crate::device::{Description, Key, WhyNotScrcpy};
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
    /// The practice game has a limit of its own, which must not end a real night.
    real_stop: StopControl,
    practice_stop: StopControl,
    is_practice: bool,
    /// Whether the run is only the test of a lost Claim.
    is_testing: bool,
    /// A start that is due as soon as the game's place is known, or else at this time.
    start_by: Option<Instant>,
    ledger: Option<PathBuf>,
    state: PathBuf,
    title: Title,
    tonight: Tonight,
    fast_link: FastLink,
    hand: Hand,
    /// Whether the bot leaves the mouse alone, so that the player can answer a question.
    awaits_answer: bool,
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
    pub(super) fn new(launch: &Launch, limits: TypedLimits) -> Self {
        Self {
            run: None,
            has_started: false,
            real_stop: StopControl::new(limits),
            practice_stop: StopControl::default(),
            is_practice: false,
            is_testing: false,
            start_by: launch.starts_at_once.then(|| Instant::now() + TIME_TO_LOOK),
            ledger: launch.ledger.clone(),
            state: launch.state.clone(),
            title: Title::default(),
            tonight: Tonight::new(launch.state.clone()),
            fast_link: FastLink::new(launch.scrcpy_server.clone()),
            hand: Hand::default(),
            awaits_answer: false,
            key_down: None,
            calls_shown: 0,
            ended: None,
            frames_folder: FolderButton::default(),
            view: PictureView::default(),
        }
    }

    pub(super) fn real_limits(&self) -> &TypedLimits {
        &self.real_stop.texts
    }

    fn stop_control(&mut self) -> &mut StopControl {
        if self.is_practice { &mut self.practice_stop } else { &mut self.real_stop }
    }

    /// The settings with the typed limit laid over them. The error is what keeps a run from starting, as a sentence.
    fn settings(&mut self, preferences: &Preferences) -> Result<Settings, String> {
        let limits = self.stop_control().changes()?;
        preferences.settings_with(&limits).ok_or_else(|| "Your settings cannot be used.".to_owned())
    }

    /// Whether a run is going on, or is about to.
    pub(super) fn is_busy(&self) -> bool {
        self.run.is_some() || self.fast_link.is_between_runs()
    }

    /// That of the game which is played, or else would be.
    fn link(&mut self, targets: &Targets, preferences: &Preferences) -> Option<Link> {
        let played = self.run.as_ref().and_then(|run| run.state.device.clone());
        if let Some(device) = played.or_else(|| targets.window()) {
            return Some(Link::of(&device));
        }
        let name = &targets.list.current()?.name;
        let last_device = self.ended.as_ref().and_then(|ended| ended.run.device.as_ref());
        let why_not = last_device.and_then(Description::why_not_scrcpy);
        let has_failed = matches!(why_not, Some(WhyNotScrcpy::Failed | WhyNotScrcpy::HadNoEffect));
        Some(Link::over_adb(name, self.fast_link.has_server(preferences) && !has_failed))
    }

    fn start(&mut self, context: &Context, target: Target, targets: &mut Targets, preferences: &Preferences) {
        self.start_by = None;
        self.fast_link.call_off();
        let Ok(settings) = self.settings(preferences) else { return };
        let next = NextRun { target, limits: Limits::from(&settings) };
        self.start_run(context, next, settings, targets, preferences);
    }

    /// Plays one board, on which the hold is rehearsed.
    pub(super) fn test_claim(&mut self, context: &Context, targets: &mut Targets, preferences: &Preferences) {
        if self.is_busy() {
            return;
        }
        let Some(settings) = preferences.settings_with(&[]) else { return };
        // The player's command may put the computer to sleep at a limit.
        let settings = Settings { notify_desktop: false, notify_url: None, notify_command: None, ..settings };
        let next = NextRun { target: targets.list.target(), limits: Limits { boards: Some(1), ..Limits::default() } };
        self.start_run(context, next, settings, targets, preferences);
        self.is_testing = true;
    }

    pub(super) fn speed_up(&mut self, context: &Context, targets: &Targets, preferences: &Preferences) {
        let link = self.link(targets, preferences).map(|link| link.kind);
        self.fast_link.begin(context, link, self.run.as_ref(), targets.list.target(), preferences);
        self.overlook_hand();
    }

    /// For when the settings, a run or a check may have changed what a night would be like.
    pub(super) fn look_again(&mut self) {
        self.tonight.look_again();
        self.fast_link.look_again();
    }

    /// How the last run ended says nothing of another game.
    pub(super) fn forget_last_game(&mut self) {
        if !self.is_busy() {
            self.ended = None;
            self.fast_link.call_off();
        }
    }

    fn start_run(
        &mut self,
        context: &Context,
        next: NextRun,
        settings: Settings,
        targets: &mut Targets,
        preferences: &Preferences,
    ) {
        let NextRun { target, limits } = next;
        targets.list.pick_played(&target);
        let options = Options { limits, show_every: Some(BETWEEN_PICTURES), ..Options::from(&settings) };
        let patience = Patience::Wait { at_most: None };
        let request =
            Request { target, patience, settings, options, ledger: self.ledger.clone(), state: self.state.clone() };
        let game = preferences.new_game();
        self.run = Some(Run::start(context, BETWEEN_PICTURES, |front_end| app::play(game, request, front_end)));
        self.ended = None;
        self.is_testing = false;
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

    /// `is_asking` says that the window has a question for the player, which the bot waits for.
    pub(super) fn catch_up(
        &mut self,
        context: &Context,
        targets: &mut Targets,
        preferences: &Preferences,
        is_asking: bool,
    ) {
        self.real_stop.follow(&preferences.choices);
        self.practice_stop.follow(&preferences.choices);
        let link = self.link(targets, preferences);
        let is_practice = link.as_ref().is_some_and(|link| link.kind == LinkKind::Practice);
        let has_changed_game = self.is_practice != is_practice;
        self.is_practice = is_practice;
        if self.stop_control().take_change(context) || has_changed_game {
            self.pass_on_limits(preferences);
        }
        let last_device = self.ended.as_ref().and_then(|ended| ended.run.device.as_ref());
        if link.is_some() && last_device.is_some_and(|last| last.is_practice() != is_practice) {
            self.forget_last_game();
        }
        if let Some(deadline) = self.start_by {
            context.request_repaint_after(deadline.saturating_duration_since(Instant::now()));
            if targets.list.has_looked_everywhere() || Instant::now() >= deadline {
                self.start(context, targets.list.sure_target(), targets, preferences);
            }
        }
        let wants_attention = self.follow_run(context, targets, preferences, is_asking);
        if let Some(next) = self.fast_link.catch_up(targets, preferences) {
            targets.list.pick(next.target.clone());
            self.start_run(context, next, preferences.settings.clone(), targets, preferences);
        }
        let status = self.status(targets, preferences);
        self.title.show(context, &status, self.device_name(targets), wants_attention);
    }

    /// Gives the run the typed limits. One that it has passed is refused: it may be half typed, or mean "an hour more".
    fn pass_on_limits(&mut self, preferences: &Preferences) {
        let typed = self.settings(preferences).map(|settings| Limits::from(&settings));
        let Some(run) = &self.run else { return };
        if self.is_testing {
            return;
        }
        let refusal = match typed {
            Ok(limits) if has_passed(&run.state, &limits) => {
                Some("The run is past that already. To end it, press Stop.".to_owned())
            }
            Ok(limits) => {
                run.controls.set_limits(limits);
                None
            }
            Err(reason) => Some(reason),
        };
        self.stop_control().refusal = refusal;
    }

    /// Says whether the player has been notified of something that they should look at.
    fn follow_run(
        &mut self,
        context: &Context,
        targets: &mut Targets,
        preferences: &Preferences,
        is_asking: bool,
    ) -> bool {
        let Some(run) = &mut self.run else { return false };
        let outcome = run.catch_up();
        let is_idle = run.window_id().is_none() || run.state.course.is_none() || run.controls.is_paused_by_player();
        self.awaits_answer = is_asking && !is_idle;
        run.controls.hold(self.hand.is_on_window(context, is_idle) || self.awaits_answer);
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
        self.ended = Some(Ended::new(outcome, state, self.is_testing));
        self.is_testing = false;
        self.stop_control().refusal = None;
        self.look_again();
        targets.scanner.hurry();
    }

    fn status(&self, targets: &Targets, preferences: &Preferences) -> Status {
        match &self.run {
            Some(_) if self.awaits_answer => Status::awaiting_answer(),
            Some(run) => Status::of_run(run, self.hand.time_left()),
            None if self.fast_link.is_between_runs() => Status::changing_over(),
            None => Status::at_rest(self.ended.as_ref(), preferences.fault.is_some(), targets, Local::now()),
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
        self.is_busy() || self.ended.as_ref().is_some_and(|ended| ended.is_unseen)
    }
}

fn has_passed(run: &RunState, limits: &Limits) -> bool {
    limits.reached_by(&run.totals).is_some() || limits.time.is_some_and(|limit| run.now().elapsed >= limit)
}
