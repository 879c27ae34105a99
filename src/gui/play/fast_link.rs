//! The one button that takes a player to adb with scrcpy's server, from an emulator's window or from slow taps.
//!
//! A run that is going on is stopped first and started again afterwards, so two bots never have the same game.

use eframe::egui::{Button, Context, Ui};

use crate::app::download::{ABOUT_SCRCPY, Download};
use crate::app::{self, Target};
use crate::device::{Description, WhyNotScrcpy};
use crate::gui::messages::Job;
use crate::gui::preferences::Preferences;
use crate::gui::run::Run;
use crate::gui::{theme, words};
use crate::messages::Explain;

pub(super) struct FastLink {
    download: Download,
    /// Whether a server was found when the settings were last read. `None` until that is needed.
    has_server: Option<bool>,
    /// The game of the run that was stopped for this.
    played: Option<Target>,
    /// What is to be done once no run is going on.
    asked: Option<Offer>,
    /// It gives the game to go on with, if that is another.
    job: Job<Result<Option<Target>, String>>,
    outcome: Option<Result<String, String>>,
}

/// What the button does.
#[derive(Clone, Copy, PartialEq)]
enum Offer {
    Download,
    Switch,
    DownloadAndSwitch,
}

impl FastLink {
    pub(super) fn new(download: Download) -> Self {
        Self { download, has_server: None, played: None, asked: None, job: Job::default(), outcome: None }
    }

    /// Returns a game to start playing now.
    pub(super) fn catch_up(
        &mut self,
        context: &Context,
        run: Option<&Run>,
        preferences: &Preferences,
    ) -> Option<Target> {
        if run.is_none()
            && let Some(offer) = self.asked.take()
        {
            self.prepare(context, offer, preferences);
        }
        let prepared = self.job.take()?;
        self.has_server = None;
        let (outcome, same_game) = match prepared {
            Ok(Some(device)) => (Ok("Switched to adb. Your mouse is free.".to_owned()), Some(device)),
            Ok(None) if app::scrcpy_server(&preferences.settings).as_ref() != Some(&self.download.path) => {
                (Err("scrcpy's server is here, but unused while your settings name another.".to_owned()), None)
            }
            Ok(None) => (Ok("scrcpy's server is ready.".to_owned()), None),
            Err(reason) => (Err(reason), None),
        };
        self.outcome = Some(outcome);
        // After a failure, play goes on as it was.
        let played = self.played.take()?;
        Some(same_game.unwrap_or(played))
    }

    /// A run has started, so none is to be started for the player any more.
    pub(super) fn forget_run(&mut self) {
        self.played = None;
        self.asked = None;
        self.has_server = None;
    }

    fn has_server(&mut self, preferences: &Preferences) -> bool {
        *self.has_server.get_or_insert_with(|| app::scrcpy_server(&preferences.settings).is_some())
    }

    fn prepare(&mut self, context: &Context, offer: Offer, preferences: &Preferences) {
        let download = (offer != Offer::Switch).then(|| self.download.clone());
        let window = if offer == Offer::Download { None } else { self.played.clone() };
        let (reader, settings) = (preferences.game.clone(), preferences.settings.clone());
        self.job.start(context, move || {
            let device = window.map(|window| app::same_game_over_adb(window, &*reader, &settings));
            let device = device.transpose().map_err(|error| words::sentence(&error))?;
            if let Some(download) = download {
                download.fetch().map_err(|error| words::sentence(&error))?;
            }
            Ok(device)
        });
    }

    /// Says what would make this run faster, and offers it.
    pub(super) fn show_for_run(&mut self, ui: &mut Ui, run: Option<&Run>, preferences: &Preferences) {
        if self.played.is_some() {
            return theme::small(ui, "Getting the fast link ready. Play goes on in a moment.");
        }
        let Some((run, device)) = run.and_then(|run| Some((run, run.state.device.as_ref()?))) else { return };
        if let Some(outcome) = &self.outcome {
            theme::outcome(ui, outcome);
        }
        let advice = device.problem().next_step(words::directions);
        if !advice.is_empty() {
            theme::small(ui, advice);
        }
        if let Some((offer, played)) = self.offer_for(device, preferences)
            && self.show_button(ui, offer)
        {
            run.controls.stop();
            self.played = Some(played);
        }
    }

    fn offer_for(&mut self, device: &Description, preferences: &Preferences) -> Option<(Offer, Target)> {
        match (device, device.why_not_scrcpy()) {
            (Description::Window(window), _) if window.is_emulator() => {
                let offer = if self.has_server(preferences) { Offer::Switch } else { Offer::DownloadAndSwitch };
                Some((offer, Target::window_with_id(window.id)))
            }
            (Description::Android { serial, .. }, Some(WhyNotScrcpy::NotInstalled | WhyNotScrcpy::Failed))
                if !self.download.path.is_file() =>
            {
                Some((Offer::Download, Target::Adb(Some(serial.clone()))))
            }
            _ => None,
        }
    }

    /// Offers the download while nothing is being played.
    pub(super) fn show_at_rest(&mut self, ui: &mut Ui, preferences: &Preferences) {
        if self.played.is_some() {
            return;
        }
        if !self.has_server(preferences) {
            theme::small(ui, "Over adb, play is several times as fast with scrcpy's server.");
            self.show_button(ui, Offer::Download);
        }
        if let Some(outcome) = &self.outcome {
            theme::outcome(ui, outcome);
        }
    }

    /// Says whether it was clicked.
    fn show_button(&mut self, ui: &mut Ui, offer: Offer) -> bool {
        let is_busy = self.job.is_under_way();
        let label = match offer {
            _ if is_busy => "Downloading…",
            Offer::Download => "Get scrcpy's server",
            Offer::Switch => "Switch to adb",
            Offer::DownloadAndSwitch => "Switch to adb, and get scrcpy's server",
        };
        let is_clicked = ui.add_enabled(!is_busy, Button::new(label)).clicked();
        if offer != Offer::Switch {
            theme::small(ui, ABOUT_SCRCPY);
        }
        if is_clicked {
            self.asked = Some(offer);
            self.outcome = None;
            ui.ctx().request_repaint();
        }
        is_clicked
    }
}
