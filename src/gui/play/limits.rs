//! The limits of a run, as they are typed. They begin as the settings have them, and hold until the window closes.

use eframe::egui::{RichText, TextEdit, Ui};

use crate::store::settings::Change;
use crate::store::settings_file::{Choices, default_text};

/// Each one's setting, its label, and an example.
const LIMITS: [(&str, &str, &str); 4] = [
    ("time_limit", "Time limit", "e.g. 8h"),
    ("until", "Stop at", "e.g. 7am"),
    ("boards", "Board limit", "e.g. 500"),
    ("stars", "Star limit", "e.g. 50k"),
];

/// An empty text is no limit.
#[derive(Default)]
pub(super) struct Limits {
    /// The settings' own, when they were last taken over.
    saved: [String; LIMITS.len()],
    typed: [String; LIMITS.len()],
}

impl Limits {
    /// Takes over those of the settings, if they have changed.
    pub(super) fn follow(&mut self, choices: &Choices) {
        let saved = LIMITS
            .map(|(key, ..)| choices.get(key).filter(|text| *text != default_text(key)).cloned().unwrap_or_default());
        if saved != self.saved {
            *self = Self { typed: saved.clone(), saved };
        }
    }

    /// The error is a sentence.
    pub(super) fn changes(&self) -> Result<Vec<Change>, String> {
        let change = |((key, label, _), text): ((&str, &str, &str), &String)| {
            Change::new(key, text.trim()).map_err(|fix| format!("{label}: {fix}."))
        };
        LIMITS.into_iter().zip(&self.typed).map(change).collect()
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        ui.columns(LIMITS.len(), |columns| {
            for ((ui, (_, label, hint)), text) in columns.iter_mut().zip(LIMITS).zip(&mut self.typed) {
                ui.spacing_mut().item_spacing.y = 2.0;
                let label = ui.label(RichText::new(label).small().weak());
                if ui.add(TextEdit::singleline(text).hint_text(hint).char_limit(24)).labelled_by(label.id).changed() {
                    // The sentence on a bad limit has been drawn already.
                    ui.ctx().request_repaint();
                }
            }
        });
    }
}
