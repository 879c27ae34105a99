//! What a player can do when no game is found: open one, try the practice game, or connect a device.

use eframe::egui::{Button, Context, Key, Label, Ui};
use lucide_icons::Icon;

use crate::app::{self, PracticeProcess, Target, TargetError};
use crate::games::{Minigame, Wanted};
use crate::gui::messages::Job;
use crate::gui::theme::{self, BODY, GAP};
use crate::gui::widgets::{self, Reply};
use crate::gui::words;
use crate::store::settings::Settings;

const HOW_TO_OPEN: [&str; 3] = [
    "Start Exponential Idle in your emulator or mirror.",
    "Tap the gift icon, then a minigame and a difficulty. Hard usually pays best.",
    "Behind the gear by the puzzle's button, switch on Restart on Claim.",
];

#[derive(Default)]
pub(in crate::gui) struct WaysIn {
    /// Set when the player asks for adb, until its fields have been scrolled to.
    pub(in crate::gui) is_connection_wanted: bool,
    practice: Option<(Minigame, PracticeProcess)>,
    opening: Job<Result<(Minigame, PracticeProcess), String>>,
    practice_failure: Option<String>,
    address: String,
    connecting: Job<Result<Target, TargetError>>,
    connection: Reply,
}

impl WaysIn {
    /// Says so once for each time that it has.
    pub(super) fn has_opened_practice(&mut self) -> bool {
        let Some(opened) = self.opening.take() else { return false };
        self.practice_failure = opened.as_ref().err().cloned();
        self.practice = opened.ok();
        self.practice.is_some()
    }

    /// The device that has just been connected.
    pub(super) fn take_connected(&mut self) -> Option<Target> {
        let connected = self.connecting.take()?;
        self.connection = Reply::of(match &connected {
            Ok(_) => Ok("Connected.".to_owned()),
            Err(several @ TargetError::Several(_)) => Ok(words::sentence(several)),
            Err(error) => Err(words::sentence(error)),
        });
        connected.ok()
    }

    pub(in crate::gui) fn connect(&mut self, context: &Context, address: Option<String>, settings: &Settings) {
        let settings = settings.clone();
        self.connection = Reply::default();
        self.connecting.start(context, move || app::connect_device(address.as_deref(), &settings));
    }

    pub(in crate::gui) fn show_how_to_open(&mut self, ui: &mut Ui) {
        widgets::card(ui, |ui| {
            widgets::title(ui, Icon::Puzzle, "Open a puzzle", |_| {});
            for (number, step) in (1..).zip(HOW_TO_OPEN) {
                widgets::beside(ui, |ui| {
                    ui.add_sized([theme::HEADING, 0.0], Label::new(theme::bold(number.to_string(), BODY).weak()));
                    ui.add(Label::new(step).wrap());
                });
            }
            ui.separator();
            widgets::small(ui, "Or try the practice game, whose stars are not kept:");
            ui.horizontal_wrapped(|ui| self.show_minigames(ui));
            if let Some(failure) = &self.practice_failure {
                widgets::failure(ui, failure);
            }
        });
    }

    /// While the practice game is open, it can be changed for another minigame. Says whether it is.
    pub(super) fn show_practice_choice(&mut self, ui: &mut Ui) -> bool {
        let is_open = self.open_minigame().is_some();
        if is_open {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().button_padding.x = GAP;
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

    /// `show_more` adds to the end of its card.
    pub(in crate::gui) fn show_connection(
        &mut self,
        ui: &mut Ui,
        settings: &Settings,
        show_more: impl FnOnce(&mut Ui),
    ) {
        let is_wanted = std::mem::take(&mut self.is_connection_wanted);
        if !widgets::fold(ui, "Connect a phone or emulator", is_wanted) {
            return;
        }
        widgets::card(ui, |ui| {
            ui.label("Switch on USB debugging on a phone, or adb in the emulator. Your mouse then stays free.");
            self.show_address(ui, settings);
            widgets::small(ui, "An address is needed only if Connect finds nothing.");
            self.connection.show(ui);
            show_more(ui);
        });
    }

    fn show_address(&mut self, ui: &mut Ui, settings: &Settings) {
        ui.horizontal(|ui| {
            let field = widgets::field(&mut self.address, "such as 127.0.0.1:5555", 190.0);
            let field = ui.add(field).accessible_name("Address");
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let is_busy = self.connecting.is_under_way();
            let button = widgets::main_button(if is_busy { "Connecting…" } else { "Connect" });
            if ui.add_enabled(!is_busy, button).clicked() || is_entered {
                let address = Some(self.address.trim().to_owned()).filter(|address| !address.is_empty());
                self.connect(ui.ctx(), address, settings);
            }
        });
    }
}
