//! The state, the progress and the large buttons, which stay in one place under every page while the bot plays.

use eframe::egui::{self, Button, Color32, Event, Label, ProgressBar, Response, RichText, Sense, Ui, Vec2, vec2};

use super::progress::Progress;
use super::status::{State, Status};
use super::{Play, sign};
use crate::app::{Controls, RunState};
use crate::device::{Hotkeys, Key};
use crate::gui::preferences::Preferences;
use crate::gui::targets::Targets;
use crate::gui::theme;

const BUTTON_HEIGHT: f32 = 46.0;
const START_SHARE: f32 = 0.62;
const SIGN_SIZE: f32 = 24.0;
/// A heading and two lines, so that the page above does not jump with every sentence.
const STATUS_HEIGHT: f32 = 60.0;

impl Play {
    pub(in crate::gui) fn show_bar(&mut self, ui: &mut Ui, targets: &mut Targets, preferences: &Preferences) {
        let status = self.status(targets, preferences);
        show_status(ui, &status);
        if let Some(run) = &self.run {
            let refusal = self.limits.refusal.iter().map(|refusal| Err(format!("Not changed. {}", refusal.reason)));
            refusal.for_each(|refusal| theme::outcome(ui, &refusal));
            show_progress(ui, &run.state);
        }
        self.show_buttons(ui, status.state, targets, preferences);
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
                controls.iter().for_each(Controls::stop);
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

fn show_status(ui: &mut Ui, Status { state, heading, sentences, .. }: &Status) {
    ui.scope(|ui| {
        ui.set_min_height(STATUS_HEIGHT);
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(SIGN_SIZE), Sense::hover());
            sign::draw(ui, rect, *state);
            ui.add(Label::new(RichText::new(heading).heading()).truncate());
        });
        for sentence in sentences {
            match sentence {
                Ok(plain) => drop(ui.label(plain)),
                failure => theme::outcome(ui, failure),
            }
        }
    });
}

fn show_progress(ui: &mut Ui, run: &RunState) {
    let now = run.now();
    let Some(Progress { share, text, .. }) =
        Progress::of(&run.limits, &run.totals, now.elapsed, run.played(now), now.local)
    else {
        return;
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.visuals_mut().extreme_bg_color = ui.visuals().weak_text_color().gamma_multiply(0.3);
        ui.add(ProgressBar::new(share).desired_height(6.0).fill(theme::ACCENT));
        theme::small(ui, text);
    });
}

/// Takes a share of the width that is left.
fn large_button(ui: &mut Ui, label: &str, key: Option<Key>, share: f32, is_enabled: bool, is_main: bool) -> Response {
    let colour = if is_main { Color32::WHITE } else { ui.visuals().text_color() };
    let key =
        RichText::new(key.map(|key| format!(" {key}")).unwrap_or_default()).small().color(colour.gamma_multiply(0.85));
    let button =
        Button::new((egui::Atom::grow(), RichText::new(label).size(20.0).color(colour), key, egui::Atom::grow()));
    let button = button.min_size(vec2(share * ui.available_width(), BUTTON_HEIGHT)).corner_radius(theme::CORNER);
    let response = ui.add_enabled(is_enabled, if is_main { button.fill(theme::ACCENT) } else { button });
    if response.has_focus() {
        ui.painter().rect_stroke(
            response.rect,
            theme::CORNER,
            (2.0, ui.visuals().text_color()),
            egui::StrokeKind::Outside,
        );
    }
    response.accessible_name(label)
}
