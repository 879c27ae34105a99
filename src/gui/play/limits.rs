//! The one control that says when a run stops. It begins as the settings have it.

use std::time::{Duration, Instant};

use eframe::egui::{Context, Ui};

use crate::gui::widgets;
use crate::store::settings::Change;
use crate::store::settings_file::{Choices, default_text};
use crate::store::window::{TypedLimit, TypedLimits};

/// One way for a run to end.
#[derive(PartialEq)]
struct Rule {
    /// Its setting.
    key: &'static str,
    words: &'static str,
    example: &'static str,
}

const RULES: [Rule; 4] = [
    Rule { key: "until", words: "at a time", example: "such as 7am" },
    Rule { key: "time_limit", words: "after so long", example: "such as 8h" },
    Rule { key: "boards", words: "after so many boards", example: "such as 500" },
    Rule { key: "stars", words: "after so many stars", example: "such as 50k" },
];
/// A field counts once it is left, or this long after the last key, so that the 5 of a half-typed 500 does not.
const TYPING_ENDS_AFTER: Duration = Duration::from_secs(5);
const LIST_WIDTH: f32 = 230.0;

#[derive(Default)]
pub(super) struct StopControl {
    /// The settings may bring several. They all count, until the player changes the control.
    pub(super) texts: TypedLimits,
    /// The rule that was chosen, for while nothing is typed for it.
    chosen: Option<&'static Rule>,
    wants_focus: bool,
    /// Why the run has not taken the limit as it is typed.
    pub(super) refusal: Option<String>,
    /// When the latest change will count for a run that is going on.
    counts_at: Option<Instant>,
}

impl StopControl {
    pub(super) fn new(texts: TypedLimits) -> Self {
        Self { texts, ..Self::default() }
    }

    /// Takes over each limit that has changed in the settings.
    pub(super) fn follow(&mut self, choices: &Choices) {
        for Rule { key, .. } in RULES {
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
        if let Some(at) = self.counts_at {
            context.request_repaint_after(at.saturating_duration_since(Instant::now()));
        }
        is_due
    }

    fn text_of(&self, rule: &Rule) -> &str {
        self.texts.get(rule.key).map_or("", |limit| &limit.text)
    }

    /// The error is a sentence.
    pub(super) fn changes(&self) -> Result<Vec<Change>, String> {
        let change = |rule: &Rule| {
            Change::new(rule.key, self.text_of(rule).trim()).map_err(|fix| format!("To stop {}, {fix}.", rule.words))
        };
        if let Some(rule) = self.rule().filter(|rule| self.text_of(rule).trim().is_empty()) {
            return Err(format!("To stop {}, type that in the field, {}.", rule.words, rule.example));
        }
        RULES.iter().map(change).collect()
    }

    fn rule(&self) -> Option<&'static Rule> {
        RULES.iter().find(|rule| !self.text_of(rule).is_empty()).or(self.chosen)
    }

    /// Makes this the only limit, or leaves none.
    fn set(&mut self, rule: Option<&'static Rule>, text: &str, counts_after: Duration) {
        for (key, limit) in &mut self.texts {
            limit.text = if rule.is_some_and(|rule| rule.key == key) { text.to_owned() } else { String::new() };
        }
        self.chosen = rule;
        self.counts_at = Some(Instant::now() + counts_after);
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            // The click that chooses a rule would take the keyboard from the field again.
            let wants_focus = self.wants_focus;
            self.wants_focus = self.show_list(ui);
            let Some(rule) = self.rule() else { return };
            let mut text = self.text_of(rule).to_owned();
            let is_bad = self.refusal.is_some() || self.changes().is_err();
            let field = widgets::field(&mut text, rule.example, f32::INFINITY).char_limit(24);
            let field =
                ui.add(field.text_color_opt(is_bad.then_some(ui.visuals().error_fg_color))).accessible_name("Limit");
            if wants_focus {
                field.request_focus();
            }
            if field.changed() || field.lost_focus() && self.counts_at.is_some() {
                self.set(Some(rule), &text, if field.lost_focus() { Duration::ZERO } else { TYPING_ENDS_AFTER });
                ui.ctx().request_repaint();
            }
        });
    }

    /// Says whether a rule has been chosen.
    fn show_list(&mut self, ui: &mut Ui) -> bool {
        let label = |rule: Option<&Rule>| format!("Stop: {}", rule.map_or("never", |rule| rule.words));
        let current = self.rule();
        let rules: Vec<Option<&'static Rule>> = [None].into_iter().chain(RULES.iter().map(Some)).collect();
        let labels: Vec<String> = rules.iter().map(|&rule| label(rule)).collect();
        let Some(index) = widgets::list(ui, "When to stop", &label(current), LIST_WIDTH, &labels) else { return false };
        if rules[index] != current {
            self.set(rules[index], "", Duration::ZERO);
            if rules[index].is_some() {
                // A run keeps its limit until it has taken the new one.
                self.counts_at = None;
            }
        }
        true
    }
}
