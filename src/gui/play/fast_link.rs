//! The one button that takes a player to adb with scrcpy's server, from an emulator's window or from slow taps.
//!
//! A run that is going on ends at its next board, and another goes on from there. So two bots never have the same game.

use eframe::egui::{Context, Ui};

use crate::app::download::{ABOUT_SCRCPY, Download};
use crate::app::{self, LinkKind, RunState, Target};
use crate::bot::Limits;
use crate::device::Description;
use crate::gui::messages::Job;
use crate::gui::preferences::Preferences;
use crate::gui::run::Run;
use crate::gui::targets::Targets;
use crate::gui::theme::Tone;
use crate::gui::widgets::{self, Reply};
use crate::gui::{actions, words};

pub(super) struct FastLink {
    download: Download,
    /// Whether a server was found. `None` until that is needed, and after anything that may have changed it.
    has_server: Option<bool>,
    /// What is to be done once the run has handed over.
    asked: Option<Steps>,
    next_run: Option<NextRun>,
    /// It gives the device to go on with, if it has looked for one.
    job: Job<Result<Option<Target>, String>>,
    reply: Reply,
}

/// What the button does.
#[derive(Clone, Copy)]
struct Steps {
    downloads: bool,
    switches: bool,
}

/// How play goes on after a run has handed over.
pub(super) struct NextRun {
    pub(super) target: Target,
    pub(super) limits: Limits,
}

impl FastLink {
    pub(super) fn new(download: Download) -> Self {
        Self { download, has_server: None, asked: None, next_run: None, job: Job::default(), reply: Reply::default() }
    }

    fn steps(&mut self, link: Option<LinkKind>, preferences: &Preferences) -> Steps {
        let switches = link == Some(LinkKind::EmulatorWindow);
        Steps { downloads: !switches || !self.has_server(preferences), switches }
    }

    /// What the player has to know before they press the button.
    pub(super) fn about(&mut self, link: Option<LinkKind>, preferences: &Preferences) -> &'static str {
        if self.steps(link, preferences).downloads { ABOUT_SCRCPY } else { "" }
    }

    /// `run` is the one that is going on, and `target` the game that would be played without one.
    pub(super) fn begin(
        &mut self,
        context: &Context,
        link: Option<LinkKind>,
        run: Option<&Run>,
        target: Target,
        preferences: &Preferences,
    ) {
        if self.is_busy() {
            return;
        }
        let steps = self.steps(link, preferences);
        match run.filter(|run| run.state.device.is_some()) {
            Some(run) => {
                self.asked = Some(steps);
                self.reply = Reply::default();
                run.controls.hand_over_at_next_board();
            }
            None => self.prepare(context, steps, target, preferences),
        }
    }

    /// Takes a run that has just ended.
    pub(super) fn on_run_ended(&mut self, context: &Context, run: &Run, preferences: &Preferences) {
        self.reply = Reply::default();
        let Some(steps) = self.asked.take() else { return };
        let RunState { device, limits, totals, .. } = &run.state;
        let target = match device {
            _ if !run.controls.has_handed_over() => return,
            Some(Description::Window(window)) => Target::window_with_id(window.id),
            Some(Description::Android { serial, .. }) => Target::Adb(Some(serial.clone())),
            Some(Description::Practice) | None => return,
        };
        self.next_run =
            Some(NextRun { target: target.clone(), limits: limits.left_after(totals, run.state.now().elapsed) });
        self.prepare(context, steps, target, preferences);
    }

    /// Returns the run to start now, if any. After a failure, play goes on as it was.
    pub(super) fn catch_up(&mut self, targets: &mut Targets, preferences: &Preferences) -> Option<NextRun> {
        let prepared = self.job.take()?;
        self.has_server = None;
        self.reply = Reply::of(match prepared {
            Ok(Some(device)) => {
                targets.list.pick(device.clone());
                targets.scanner.hurry();
                if let Some(next) = &mut self.next_run {
                    next.target = device;
                }
                Ok("Switched to adb. Your mouse is free.".to_owned())
            }
            Ok(None) if app::scrcpy_server(&preferences.settings).as_ref() != Some(&self.download.path) => {
                Err("scrcpy's server is here, but unused while your settings name another.".to_owned())
            }
            Ok(None) => Ok("scrcpy's server is ready.".to_owned()),
            Err(reason) if self.is_between_runs() => Err(format!("{reason} Meanwhile it plays on as before.")),
            Err(reason) => Err(reason),
        });
        self.next_run.take()
    }

    /// Whether one run has handed over, and the next has yet to start.
    pub(super) fn is_between_runs(&self) -> bool {
        self.next_run.is_some()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.asked.is_some() || self.job.is_under_way()
    }

    /// The player has pressed Start or Stop, or chosen another game, so no run is to be started for them.
    pub(super) fn call_off(&mut self) {
        self.next_run = None;
        self.has_server = None;
        self.reply = Reply::default();
    }

    pub(super) fn look_again(&mut self) {
        self.has_server = None;
    }

    pub(super) fn has_server(&mut self, preferences: &Preferences) -> bool {
        let find = || app::scrcpy_server(&preferences.settings).is_some_and(|file| file.is_file());
        *self.has_server.get_or_insert_with(find)
    }

    fn prepare(&mut self, context: &Context, steps: Steps, target: Target, preferences: &Preferences) {
        let download = self.download.clone();
        let reader = preferences.game.clone();
        let settings = preferences.settings.clone();
        self.reply = Reply::default();
        self.job.start(context, move || {
            let mut device = None;
            if steps.switches {
                device = Some(
                    app::same_game_over_adb(target, &*reader, &settings).map_err(|error| words::sentence(&error))?,
                );
            }
            if steps.downloads {
                download.fetch().map_err(|error| words::sentence(&error))?;
            }
            Ok(device)
        });
    }

    pub(super) fn show_progress(&mut self, ui: &mut Ui) {
        if self.asked.is_some() {
            widgets::notice(ui, Tone::Info, "It changes over at the next board that it plays.", |_| {});
        } else if self.job.is_under_way() {
            widgets::notice(ui, Tone::Info, "Getting the fast link ready…", |_| {});
        }
        self.reply.show(ui);
    }

    /// For a player who has yet to connect a device.
    pub(super) fn show_download(&mut self, ui: &mut Ui, preferences: &Preferences) {
        if !self.has_server(preferences) && !self.is_busy() {
            ui.separator();
            widgets::small(ui, format!("Without scrcpy's server, adb is slower than the mouse. {ABOUT_SCRCPY}"));
            actions::GET_SCRCPY.show(ui);
        }
    }
}
