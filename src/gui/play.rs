//! Starts, pauses and stops the bot, and says what it is doing.

mod bar;
mod chart;
mod earnings;
mod hand;
mod ledger;
mod limits;
mod page;
mod progress;
mod record;
mod sign;
pub(super) mod status;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use chrono::Local;
use earnings::Earnings;
use eframe::egui::Context;
use hand::Hand;
use limits::{LimitFields, Refusal};
use record::Record;
use status::{Ended, Status};

use super::Launch;
use super::files::FolderButton;
use super::picture::PictureView;
use super::preferences::Preferences;
use super::run::{BETWEEN_PICTURES, Outcome, Run};
use super::targets::Targets;
use super::title::Title;
use crate::app::{self, Options, Patience, Request, Target};
use crate::bot::Limits;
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
    pub(super) limits: LimitFields,
    /// A start that is due as soon as the game's place is known, or else at this time.
    start_by: Option<Instant>,
    /// What to play once the run has ended, which has been stopped for that.
    next_target: Option<Target>,
    ledger: Option<PathBuf>,
    state: PathBuf,
    title: Title,
    earnings: Earnings,
    hand: Hand,
    /// The hotkey that went down while this window had to listen for it.
    key_down: Option<Key>,
    /// These are of the latest run, and stay until the next.
    record: Option<Record>,
    ended: Option<Ended>,
    tip: Option<String>,
    warnings: Vec<String>,
    frames_folder: FolderButton,
    view: PictureView,
}

impl Play {
    pub(super) fn new(context: &Context, launch: &Launch, limits: TypedLimits) -> Self {
        Self {
            run: None,
            has_started: false,
            limits: LimitFields::new(limits),
            start_by: launch.starts_at_once.then(|| Instant::now() + TIME_TO_LOOK),
            next_target: None,
            ledger: launch.ledger.clone(),
            state: launch.state.clone(),
            title: Title::default(),
            earnings: Earnings::new(context, launch.ledger.clone()),
            hand: Hand::default(),
            key_down: None,
            record: None,
            ended: None,
            tip: None,
            warnings: Vec::new(),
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
        let Ok(settings) = self.settings(preferences) else { return };
        targets.list.pick_played(&target);
        let record = Record::start(Limits::from(&settings));
        self.run = Some(self.run_on(context, target, &record, preferences));
        (self.record, self.ended) = (Some(record), None);
        (self.has_started, self.hand) = (true, Hand::default());
    }

    /// The time that the record has counted so far goes towards the limit.
    fn run_on(&self, context: &Context, target: Target, record: &Record, preferences: &Preferences) -> Run {
        let (settings, limits, waited) = (preferences.settings.clone(), record.limits, record.elapsed());
        let options = Options { limits, waited, show_every: Some(BETWEEN_PICTURES), ..Options::from(&settings) };
        let patience = Patience::Wait { at_most: None };
        let request =
            Request { target, patience, settings, options, ledger: self.ledger.clone(), state: self.state.clone() };
        let mut run = Run::start(context, app::play, preferences.new_game(), request, BETWEEN_PICTURES);
        run.breaks.clone_from(&record.breaks);
        run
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
        self.earnings.catch_up();
        let status = self.status(targets, preferences);
        self.title.show(context, &status, self.device_name(targets), wants_attention);
    }

    /// Gives the run the typed limits. One that it has passed is refused: it may be half typed, or mean "an hour more".
    fn pass_on_limits(&mut self, preferences: &Preferences) {
        let typed = self.settings(preferences).map(|settings| Limits::from(&settings));
        let (Some(run), Some(record)) = (&self.run, &mut self.record) else { return };
        self.limits.refusal = match typed.map(|limits| (limits, record.passed(&limits))) {
            Ok((limits, None)) => {
                record.limits = limits;
                run.controls.set_limits(limits);
                None
            }
            Ok((_, Some(key))) => Some(Refusal::passed(key)),
            Err(reason) => Some(Refusal { key: None, reason }),
        };
    }

    /// Says whether the player has been notified of something that they should look at.
    fn follow_run(&mut self, context: &Context, targets: &mut Targets, preferences: &Preferences) -> bool {
        let (Some(run), Some(record)) = (&mut self.run, &mut self.record) else { return false };
        let outcome = run.catch_up();
        record.follow(run);
        self.tip.clone_from(&run.tip);
        self.warnings.clone_from(&run.warnings);
        let is_idle = run.window_id().is_none() || run.course.is_none() || run.controls.is_paused_by_player();
        run.controls.hold(self.hand.is_on_window(context, is_idle));
        run.controls.set_focus(context.input(|input| input.viewport().focused == Some(true)));
        context.request_repaint_after(CLOCK_TICK);

        let wants_attention = std::mem::take(&mut run.wants_attention);
        let is_searching = run.device.is_none() && !run.controls.is_paused() && !run.controls.is_stopped();
        if outcome.is_none() && is_searching {
            self.next_target = targets.list.in_place_of(&run.target);
            // The next runner has to wait until this one has let go of the mouse.
            self.next_target.iter().for_each(|_| run.controls.stop());
        }
        outcome.into_iter().for_each(|outcome| self.conclude(context, outcome, targets, preferences));
        wants_attention
    }

    fn conclude(&mut self, context: &Context, outcome: Outcome, targets: &mut Targets, preferences: &Preferences) {
        let (Some(run), Some(mut record)) = (self.run.take(), self.record.take()) else { return };
        if let Some(target) = self.next_target.take() {
            self.run = Some(self.run_on(context, target, &record, preferences));
        } else {
            record.end(outcome.as_ref().ok().map(|finished| finished.totals));
            self.ended = Some(Ended::new(outcome, &record.totals, Local::now()));
            run.window_id().into_iter().for_each(|id| targets.list.move_pick_to(id));
            self.limits.refusal = None;
            targets.scanner.hurry();
            self.earnings.read_again();
        }
        self.record = Some(record);
    }

    fn status(&self, targets: &Targets, preferences: &Preferences) -> Status {
        match &self.run {
            Some(run) => Status::of_run(run, self.hand.time_left(), Local::now()),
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
        match (&run.device, &run.target) {
            (Some(Description::Android { name, .. }), _) => Some(name.clone()),
            (None, Target::Adb(serial)) => serial.clone(),
            _ => None,
        }
    }

    /// The bar follows the player to every page during a run, and until they have seen on Play how that ended.
    pub(super) fn needs_bar(&self) -> bool {
        self.run.is_some() || self.ended.as_ref().is_some_and(|ended| ended.is_unseen)
    }
}
