//! The large buttons, and what will end the run. They stay in one place under every page while the bot plays.

use eframe::egui::{self, Button, Color32, Event, Id, Label, ProgressBar, Response, RichText, Ui, UiBuilder, vec2};

use super::Play;
use super::progress::{Progress, what_ends_it};
use super::status::State;
use crate::device::{Hotkeys, Key};
use crate::gui::preferences::Preferences;
use crate::gui::room::WIDE;
use crate::gui::targets::Targets;
use crate::gui::theme::{self, HEADING, TIGHT};
use crate::gui::widgets;
use crate::store::settings::Settings;

const BUTTON_HEIGHT: f32 = 44.0;
const START_SHARE: f32 = 0.62;

impl Play {
    /// The Play page shows the state itself, and has the control for the limit here instead.
    pub(in crate::gui) fn show_bar(
        &mut self,
        ui: &mut Ui,
        is_on_play: bool,
        targets: &mut Targets,
        preferences: &Preferences,
    ) {
        let status = self.status(targets, preferences);
        let show_rest = |play: &mut Self, ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = TIGHT;
            if !is_on_play {
                status.show_heading(ui);
            }
            // The bar grows upwards, so the control below stays in place when this takes two lines.
            play.show_ending(ui, preferences);
            if is_on_play {
                ui.scope_builder(UiBuilder::new().scope_id(Id::unique("stop control")), |ui| {
                    ui.add_enabled_ui(!play.is_testing, |ui| play.stop_control().show(ui));
                });
            }
        };
        if ui.available_width() < WIDE {
            ui.vertical(|ui| show_rest(self, ui));
            self.show_buttons(ui, status.state, targets, preferences);
            return;
        }
        ui.spacing_mut().item_spacing.x = theme::MARGIN;
        ui.columns_const(|[left, right]| {
            self.show_buttons(left, status.state, targets, preferences);
            right.vertical(|ui| show_rest(self, ui));
        });
    }

    /// The line by Start.
    fn show_ending(&mut self, ui: &mut Ui, preferences: &Preferences) {
        let settings = self.settings(preferences);
        let fault = match self.run {
            Some(_) => self.stop_control().refusal.as_ref().map(|reason| format!("Not changed. {reason}")),
            // The state tells of broken settings.
            None if preferences.fault.is_some() => None,
            None => settings.as_ref().err().cloned(),
        };
        if let Some(fault) = fault {
            ui.add(Label::new(RichText::new(fault).small().color(ui.visuals().error_fg_color)).wrap());
        }
        let Some(run) = self.run.as_ref().map(|run| &run.state) else {
            if let Ok(settings) = settings {
                widgets::small(ui, what_ends_it(&settings));
            }
            return;
        };
        let now = run.now();
        match Progress::of(&run.limits, &run.totals, now.elapsed, run.played(now), now.local) {
            Some(Progress { share, text, .. }) => {
                widgets::beside(ui, |ui| {
                    widgets::small(ui, text);
                    ui.visuals_mut().extreme_bg_color = ui.visuals().widgets.noninteractive.bg_stroke.color;
                    ui.vertical(|ui| {
                        ui.add_space(TIGHT);
                        ui.add(
                            ProgressBar::new(share)
                                .desired_height(6.0)
                                .desired_width(ui.available_width())
                                .fill(theme::ACCENT),
                        );
                    });
                });
            }
            None => {
                let stall_after = preferences.settings.stall_after;
                widgets::small(ui, what_ends_it(&Settings { stall_after, ..Settings::default() }));
            }
        }
    }

    fn show_buttons(&mut self, ui: &mut Ui, state: State, targets: &mut Targets, preferences: &Preferences) {
        // A runner keeps the keys that it was started with.
        let (heard, settings) =
            (self.run.as_ref().map(|run| run.state.hotkeys).unwrap_or_default(), &preferences.settings);
        let keys = Hotkeys { pause: heard.pause.or(settings.pause_key), stop: heard.stop.or(settings.stop_key) };
        let pressed = self.hotkey_pressed(ui, keys, heard);
        let is_pressed = |key: Option<Key>| key.is_some() && key == pressed;
        let controls = self.run.as_ref().map(|run| run.controls.clone());
        let can_stop =
            controls.as_ref().is_some_and(|controls| !controls.is_stopped()) || self.fast_link.is_between_runs();
        let (label, is_enabled) = match &controls {
            None => ("Start", self.settings(preferences).is_ok()),
            Some(controls) if controls.is_paused_by_player() => ("Resume", can_stop),
            Some(_) => (if state == State::Paused { "Stay paused" } else { "Pause" }, can_stop),
        };
        ui.horizontal(|ui| {
            let first = large_button(ui, label, keys.pause, START_SHARE, is_enabled, true);
            // The second half of a double click on Start is not meant for Pause.
            if first.clicked() && !first.double_clicked() || is_enabled && is_pressed(keys.pause) {
                match &controls {
                    Some(controls) => controls.toggle_pause(),
                    None => self.start(ui.ctx(), targets.list.target(), targets, preferences),
                }
                ui.ctx().request_repaint();
            }
            if large_button(ui, "Stop", keys.stop, 1.0, can_stop, false).clicked() || is_pressed(keys.stop) {
                if let Some(controls) = &controls {
                    controls.stop();
                }
                self.fast_link.call_off();
                ui.ctx().request_repaint();
            }
        });
    }

    /// Hears the hotkeys that the runner does not. It acts when one comes up, or a new runner would hear it too.
    fn hotkey_pressed(&mut self, ui: &Ui, keys: Hotkeys, heard: Hotkeys) -> Option<Key> {
        let unheard = [keys.pause.filter(|_| heard.pause.is_none()), keys.stop.filter(|_| heard.stop.is_none())];
        // Home and End move a text's cursor.
        let is_typing = ui.ctx().text_edit_focused();
        let mut pressed = None;
        for event in ui.input(|input| input.events.clone()) {
            let Event::Key { key, pressed: is_down, repeat: false, .. } = event else { continue };
            let hotkey =
                unheard.into_iter().flatten().find(|hotkey| egui::Key::from_name(&hotkey.to_string()) == Some(key));
            if is_down {
                self.key_down = hotkey.filter(|hotkey| !is_typing || hotkey.to_string().starts_with('F'));
            } else {
                pressed = pressed.or(self.key_down.take_if(|down| Some(*down) == hotkey));
            }
        }
        pressed
    }
}

/// Takes a share of the width that is left.
fn large_button(ui: &mut Ui, label: &str, key: Option<Key>, share: f32, is_enabled: bool, is_main: bool) -> Response {
    let colour = if is_main { Color32::WHITE } else { ui.visuals().text_color() };
    let key =
        RichText::new(key.map(|key| format!(" {key}")).unwrap_or_default()).small().color(colour.gamma_multiply(0.85));
    let words = (egui::Atom::grow(), theme::bold(label, HEADING).color(colour), key, egui::Atom::grow());
    let button =
        Button::new(words).min_size(vec2(share * ui.available_width(), BUTTON_HEIGHT)).corner_radius(theme::CORNER);
    let response = ui.add_enabled(
        is_enabled,
        if is_main { button.fill(theme::ACCENT).stroke((1.0, theme::ACCENT)) } else { button },
    );
    widgets::mark_focus(ui, &response);
    response.accessible_name(label)
}
