//! What a player can do when no game is found: open one, try the practice game, or connect a device.

use eframe::egui::{Button, Context, Key, Label, TextEdit, Ui};

use super::Targets;
use crate::app::{self, PracticeProcess, Target, TargetError};
use crate::gui::messages::Job;
use crate::gui::{theme, words};
use crate::store::settings::Settings;

const HOW_TO_OPEN: [&str; 3] = [
    "Start Exponential Idle in your emulator or mirror.",
    "Tap the gift icon, then a minigame and a difficulty. Hard usually pays best.",
    "Behind the gear by the puzzle's button, switch on Restart on Claim.",
];

#[derive(Default)]
pub(in crate::gui) struct WaysIn {
    practice: Option<PracticeProcess>,
    opening: Job<Result<PracticeProcess, String>>,
    practice_failure: Option<String>,
    address: String,
    connecting: Job<Result<Target, TargetError>>,
    connection: Option<Result<String, String>>,
}

impl WaysIn {
    pub(in crate::gui) fn catch_up(&mut self, targets: &mut Targets) {
        if let Some(opened) = self.opening.take() {
            self.practice_failure = opened.map(|game| self.practice = Some(game)).err();
            targets.scanner.hurry();
        }
        if let Some(connected) = self.connecting.take() {
            self.connection = Some(match connected {
                Ok(target) => {
                    targets.list.pick(target);
                    Ok("Connected.".to_owned())
                }
                Err(several @ TargetError::Several(_)) => Ok(words::sentence(&several)),
                Err(error) => Err(words::sentence(&error)),
            });
            targets.scanner.hurry();
        }
    }

    pub(in crate::gui) fn connect(&mut self, context: &Context, address: Option<String>, settings: &Settings) {
        let settings = settings.clone();
        self.connection = None;
        self.connecting.start(context, move || app::connect_device(address.as_deref(), &settings));
    }

    pub(in crate::gui) fn show_how_to_open(&mut self, ui: &mut Ui) {
        theme::card(ui, |ui| {
            ui.heading("Open a puzzle");
            for (number, step) in (1..).zip(HOW_TO_OPEN) {
                ui.horizontal_top(|ui| {
                    ui.label(format!("{number}."));
                    ui.add(Label::new(step).wrap());
                });
            }
            ui.add_space(4.0);
            let is_open = self.practice.as_mut().is_some_and(PracticeProcess::is_open);
            let label = if is_open { "The practice game is open" } else { "Try the practice game" };
            if ui.add_enabled(!is_open && !self.opening.is_under_way(), Button::new(label)).clicked() {
                self.opening.start(ui.ctx(), || PracticeProcess::open(crate::games::Wanted::Any));
            }
            match &self.practice_failure {
                Some(failure) => theme::outcome(ui, &Err(failure.clone())),
                None => theme::small(ui, "It needs no emulator, and its stars are not counted."),
            }
        });
    }

    pub(in crate::gui) fn show_connection(&mut self, ui: &mut Ui, settings: &Settings) {
        theme::section(ui, "Connect a phone or emulator", |ui| {
            theme::small(
                ui,
                "This uses adb, Android's link to a computer, and leaves your mouse free. Switch on USB debugging on a \
                 phone, or adb in the emulator. An address is needed only if Connect finds nothing.",
            );
            ui.horizontal(|ui| {
                let field =
                    TextEdit::singleline(&mut self.address).hint_text("such as 127.0.0.1:5555").desired_width(180.0);
                let field = ui.add(field).accessible_name("Address");
                let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                let is_busy = self.connecting.is_under_way();
                if ui.add_enabled(!is_busy, Button::new(if is_busy { "Connecting…" } else { "Connect" })).clicked()
                    || is_entered
                {
                    let address = Some(self.address.trim().to_owned()).filter(|address| !address.is_empty());
                    self.connect(ui.ctx(), address, settings);
                }
            });
            // Room is kept for the answer, so that it comes into view with the rest.
            ui.scope(|ui| {
                ui.set_min_height(54.0);
                self.connection.iter().for_each(|connection| theme::outcome(ui, connection));
            });
        });
    }
}
