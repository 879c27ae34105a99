//! The one button that takes a player to adb with scrcpy's server, from an emulator's window or from slow taps.
//!
//! A run that is going on ends at its next board, and another goes on from there. So two bots never have the same game.

use eframe::egui::{Button, Context, Ui};

use crate::app::download::{ABOUT_SCRCPY, Download};
use crate::app::{self, RunState, Target};
use crate::bot::Limits;
use crate::device::{Description, WhyNotScrcpy};
use crate::gui::messages::Job;
use crate::gui::preferences::Preferences;
use crate::gui::run::Run;
use crate::gui::{theme, words};
use crate::messages::Explain;
use crate::problem::Fix;

pub(super) struct FastLink {
    download: Download,
    /// Whether a server was found. `None` until that is needed, and after anything that may have changed it.
    has_server: Option<bool>,
    /// What is to be done once the run has handed over.
    asked: Option<Offer>,
    next_run: Option<NextRun>,
    /// It gives the device to go on with, if it has looked for one.
    job: Job<Result<Option<Target>, String>>,
    outcome: Option<Result<String, String>>,
    /// Until it has been scrolled to.
    is_outcome_new: bool,
}

/// What the button does.
#[derive(Clone, Copy, PartialEq)]
enum Offer {
    Download,
    Switch,
    DownloadAndSwitch,
}

/// How play goes on after a run has handed over.
pub(super) struct NextRun {
    pub(super) target: Target,
    pub(super) limits: Limits,
}

impl FastLink {
    pub(super) fn new(download: Download) -> Self {
        Self {
            download,
            has_server: None,
            asked: None,
            next_run: None,
            job: Job::default(),
            outcome: None,
            is_outcome_new: false,
        }
    }

    /// Takes a run that has just ended.
    pub(super) fn on_run_ended(&mut self, context: &Context, run: &Run, preferences: &Preferences) {
        self.outcome = None;
        let Some(offer) = self.asked.take() else { return };
        let RunState { device, limits, totals, .. } = &run.state;
        let target = match device {
            _ if !run.controls.has_handed_over() => return,
            Some(Description::Window(window)) => Target::window_with_id(window.id),
            Some(Description::Android { serial, .. }) => Target::Adb(Some(serial.clone())),
            Some(Description::Practice) | None => return,
        };
        self.next_run = Some(NextRun { target, limits: limits.left_after(totals, run.state.now().elapsed) });
        self.prepare(context, offer, preferences);
    }

    /// Returns the run to start now, if any. After a failure, play goes on as it was.
    pub(super) fn catch_up(&mut self, preferences: &Preferences) -> Option<NextRun> {
        let prepared = self.job.take()?;
        self.has_server = None;
        self.outcome = Some(match prepared {
            Ok(Some(device)) => {
                self.next_run.as_mut()?.target = device;
                Ok("Switched to adb. Your mouse is free.".to_owned())
            }
            Ok(None) if app::scrcpy_server(&preferences.settings).as_ref() != Some(&self.download.path) => {
                Err("scrcpy's server is here, but unused while your settings name another.".to_owned())
            }
            Ok(None) => Ok("scrcpy's server is ready.".to_owned()),
            Err(reason) if self.is_between_runs() => Err(format!("{reason} Meanwhile it plays on as before.")),
            Err(reason) => Err(reason),
        });
        self.is_outcome_new = true;
        self.next_run.take()
    }

    /// Whether one run has handed over, and the next has yet to start.
    pub(super) fn is_between_runs(&self) -> bool {
        self.next_run.is_some()
    }

    /// The player has pressed Start or Stop, so no run is to be started for them.
    pub(super) fn call_off(&mut self) {
        self.next_run = None;
        self.has_server = None;
        self.outcome = None;
    }

    fn has_server(&mut self, preferences: &Preferences) -> bool {
        let find = || app::scrcpy_server(&preferences.settings).is_some_and(|file| file.is_file());
        *self.has_server.get_or_insert_with(find)
    }

    fn prepare(&mut self, context: &Context, offer: Offer, preferences: &Preferences) {
        let download = (offer != Offer::Switch).then(|| self.download.clone());
        let window = match &self.next_run {
            Some(next) if offer != Offer::Download => Some(next.target.clone()),
            _ => None,
        };
        let (reader, settings) = (preferences.game.clone(), preferences.settings.clone());
        self.outcome = None;
        self.job.start(context, move || {
            let device = window.map(|window| app::same_game_over_adb(window, &*reader, &settings));
            let device = device.transpose().map_err(|error| words::sentence(&error))?;
            if let Some(download) = download {
                download.fetch().map_err(|error| words::sentence(&error))?;
            }
            Ok(device)
        });
    }

    /// Says what would make this run faster, and offers it. Says whether the player has just taken the offer.
    pub(super) fn show_for_run(&mut self, ui: &mut Ui, run: &Run, preferences: &Preferences) -> bool {
        let Some(device) = &run.state.device else { return false };
        if self.asked.is_some() {
            ui.label("It changes over at the next board that it plays.");
            return false;
        }
        self.show_outcome(ui);
        // The button stands for the fixes that it makes.
        let advice = device.problem().next_step(|fix| match fix {
            Fix::GetScrcpy | Fix::SwitchToAdb => None,
            other => words::directions(other),
        });
        if !advice.is_empty() {
            theme::small(ui, advice);
        }
        let offer = match (device, device.why_not_scrcpy()) {
            (Description::Window(window), _) if !window.is_emulator() => return false,
            (Description::Window(_), _) if self.has_server(preferences) => Offer::Switch,
            (Description::Window(_), _) => Offer::DownloadAndSwitch,
            (_, Some(WhyNotScrcpy::NotInstalled | WhyNotScrcpy::Failed)) => Offer::Download,
            _ => return false,
        };
        if self.show_button(ui, offer) {
            self.asked = Some(offer);
            run.controls.hand_over_at_next_board();
        }
        self.asked.is_some()
    }

    /// Offers the download while nothing is being played.
    pub(super) fn show_at_rest(&mut self, ui: &mut Ui, preferences: &Preferences) {
        if !self.has_server(preferences) {
            theme::small(ui, "Over adb, play is several times as fast with scrcpy's server.");
            if self.show_button(ui, Offer::Download) {
                self.prepare(ui.ctx(), Offer::Download, preferences);
            }
        }
        self.show_outcome(ui);
    }

    fn show_outcome(&mut self, ui: &mut Ui) {
        let Some(outcome) = &self.outcome else { return };
        theme::outcome(ui, outcome);
        if std::mem::take(&mut self.is_outcome_new) {
            ui.scroll_to_cursor(None);
        }
    }

    /// Says whether it was clicked.
    fn show_button(&self, ui: &mut Ui, offer: Offer) -> bool {
        let is_busy = self.job.is_under_way();
        let label = match offer {
            _ if is_busy => "Getting it ready…",
            Offer::Download => "Get scrcpy's server",
            Offer::Switch => "Switch to adb",
            Offer::DownloadAndSwitch => "Switch to adb, and get scrcpy's server",
        };
        let is_clicked = ui.add_enabled(!is_busy, Button::new(label)).clicked();
        if offer != Offer::Switch {
            theme::small(ui, ABOUT_SCRCPY);
        }
        is_clicked
    }
}
