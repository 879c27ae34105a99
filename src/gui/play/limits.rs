//! The limits of a run, as they are typed. They begin as the settings have them.

use std::time::{Duration, Instant};

use eframe::egui::{Context, RichText, TextEdit, Ui};

use crate::store::settings::Change;
use crate::store::settings_file::{Choices, default_text};
use crate::store::window::{TypedLimit, TypedLimits};

/// Each one's setting, its label, and an example.
const LIMITS: [(&str, &str, &str); 4] = [
    ("time_limit", "Time limit", "e.g. 8h"),
    ("until", "Stop at", "e.g. 7am"),
    ("boards", "Board limit", "e.g. 500"),
    ("stars", "Star limit", "e.g. 50k"),
];
/// A field counts once it is left, or this long after the last key, so that the 5 of a half-typed 500 does not.
const TYPING_ENDS_AFTER: Duration = Duration::from_secs(5);

pub(in crate::gui) struct LimitFields {
    pub(in crate::gui) texts: TypedLimits,
    pub(super) refusal: Option<Refusal>,
    /// When the latest change will count for a run that is going on.
    counts_at: Option<Instant>,
}

/// Why the run has not taken the limits as they are typed.
pub(super) struct Refusal {
    /// The key of the limit that the run has passed, if that is the reason.
    pub(super) key: Option<&'static str>,
    pub(super) reason: String,
}

impl Refusal {
    pub(super) fn passed(key: &'static str) -> Self {
        let label = LIMITS.into_iter().find(|(other, ..)| *other == key).map_or("", |(_, label, _)| label);
        Self { key: Some(key), reason: format!("{label}: the run is past that already. To end it, press Stop.") }
    }
}

impl LimitFields {
    pub(super) fn new(texts: TypedLimits) -> Self {
        Self { texts, refusal: None, counts_at: None }
    }

    /// Takes over each one that has changed in the settings.
    pub(super) fn follow(&mut self, choices: &Choices) {
        for (key, ..) in LIMITS {
            let saved = choices.get(key).filter(|text| *text != default_text(key)).cloned().unwrap_or_default();
            let limit = self.texts.entry(key.to_owned()).or_default();
            if saved != limit.in_settings {
                *limit = TypedLimit { text: saved.clone(), in_settings: saved };
                self.counts_at = Some(Instant::now());
            }
        }
    }

    /// Returns true once for each change, when the player has finished typing it.
    pub(super) fn take_change(&mut self, context: &Context) -> bool {
        let is_due = self.counts_at.take_if(|at| *at <= Instant::now()).is_some();
        self.counts_at
            .iter()
            .for_each(|at| context.request_repaint_after(at.saturating_duration_since(Instant::now())));
        is_due
    }

    fn each_change(&self) -> impl Iterator<Item = Result<Change, String>> {
        LIMITS.into_iter().map(|(key, label, _)| {
            let text = self.texts.get(key).map_or("", |limit| limit.text.trim());
            Change::new(key, text).map_err(|fix| format!("{label}: {fix}."))
        })
    }

    /// The error has a sentence for each bad one.
    pub(super) fn changes(&self) -> Result<Vec<Change>, String> {
        let mut faults: Vec<String> = Vec::new();
        let changes = self.each_change().filter_map(|change| change.map_err(|fault| faults.push(fault)).ok()).collect();
        if faults.is_empty() { Ok(changes) } else { Err(faults.join(" ")) }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let are_bad: Vec<bool> = self.each_change().map(|change| change.is_err()).collect();
        ui.columns(LIMITS.len(), |columns| {
            for (index, ui) in columns.iter_mut().enumerate() {
                let (key, label, hint) = LIMITS[index];
                let text = &mut self.texts.entry(key.to_owned()).or_default().text;
                ui.spacing_mut().item_spacing.y = 2.0;
                let label = ui.label(RichText::new(label).small().weak());
                let field = TextEdit::singleline(text).hint_text(hint).char_limit(24);
                let is_bad = are_bad[index] || self.refusal.as_ref().is_some_and(|refusal| refusal.key == Some(key));
                let field = field.text_color_opt(is_bad.then_some(ui.visuals().error_fg_color));
                let field = ui.add(field).labelled_by(label.id);
                if field.changed() || field.lost_focus() && self.counts_at.is_some() {
                    self.counts_at =
                        Some(Instant::now() + if field.lost_focus() { Duration::ZERO } else { TYPING_ENDS_AFTER });
                    // The sentence on a bad limit has been drawn already.
                    ui.ctx().request_repaint();
                }
            }
        });
    }
}
