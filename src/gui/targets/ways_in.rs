//! What a player can do when no game is found: open one, try the practice game, or connect a device.

use eframe::egui::{Button, Context, Key, Label, TextEdit, Ui};

use super::Targets;
use crate::app::{self, PracticeProcess, Target, TargetError};
use crate::games::{Minigame, Wanted};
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
    practice: Option<(Minigame, PracticeProcess)>,
    opening: Job<Result<(Minigame, PracticeProcess), String>>,
    practice_failure: Option<String>,
    address: String,
    connecting: Job<Result<Target, TargetError>>,
    connection: Option<Result<String, String>>,
    /// Until it has been scrolled to.
    is_answer_new: bool,
}

impl WaysIn {
    pub(in crate::gui) fn catch_up(&mut self, targets: &mut Targets) {
        if let Some(opened) = self.opening.take() {
            self.practice_failure = opened.map(|game| self.practice = Some(game)).err();
            targets.scanner.hurry();
        }
        if let Some(connected) = self.connecting.take() {
            self.is_answer_new = true;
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
            ui.label("Or try the practice game, whose stars are not kept:");
            ui.horizontal_wrapped(|ui| self.show_minigames(ui));
            self.practice_failure.iter().for_each(|failure| theme::outcome(ui, &Err(failure.clone())));
        });
    }

    /// While the practice game is open, it can be changed for another minigame. Says whether it is.
    pub(in crate::gui) fn show_practice_choice(&mut self, ui: &mut Ui) -> bool {
        let is_open = self.open_minigame().is_some();
        if is_open {
            ui.horizontal(|ui| {
                ui.weak("Practice");
                self.show_minigames(ui);
            });
        }
        is_open
    }

    fn open_minigame(&mut self) -> Option<Minigame> {
        self.practice.as_mut().and_then(|(minigame, game)| game.is_open().then_some(*minigame))
    }

    fn show_minigames(&mut self, ui: &mut Ui) {
        let open = self.open_minigame();
        for minigame in Minigame::ALL {
            let button = Button::new(minigame.to_string()).selected(open == Some(minigame));
            if ui.add_enabled(!self.opening.is_under_way(), button).clicked() && open != Some(minigame) {
                self.practice = None;
                self.opening.start(ui.ctx(), move || Ok((minigame, PracticeProcess::open(Wanted::Only(minigame))?)));
            }
        }
    }

    /// `show_more` adds to the end of its section.
    pub(in crate::gui) fn show_connection(
        &mut self,
        ui: &mut Ui,
        settings: &Settings,
        show_more: impl FnOnce(&mut Ui),
    ) {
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
            if let Some(connection) = &self.connection {
                theme::outcome(ui, connection);
                if std::mem::take(&mut self.is_answer_new) {
                    ui.scroll_to_cursor(None);
                }
            }
            show_more(ui);
        });
    }
}
