//! The limits of a run, as they are typed. They begin as the settings have them, and hold until the window closes.

use std::time::Duration;

use eframe::egui::{RichText, TextEdit, Ui};

use crate::bot::Options;
use crate::store::settings::{self, Settings};

#[derive(Default)]
pub(super) struct Limits {
    /// The settings' own, when they were last taken over.
    usual: (Option<Duration>, u64, u64),
    time: String,
    boards: String,
    stars: String,
}

/// `None` for an empty field.
fn parsed<T>(name: &str, text: &str, parse: fn(&str) -> Result<T, String>) -> Result<Option<T>, String> {
    let text = Some(text.trim()).filter(|text| !matches!(&*text.to_lowercase(), "" | "0" | "none"));
    text.map(parse).transpose().map_err(|fix| format!("For the limit of {name}, {fix}."))
}

impl Limits {
    /// Takes over those of the settings, if they have changed.
    pub(super) fn follow(&mut self, settings: &Settings) {
        let usual = (settings.time_limit, settings.boards, settings.stars);
        if usual == self.usual {
            return;
        }
        let count = |count: u64| if count > 0 { count.to_string() } else { String::new() };
        let time = settings.time_limit.map(|limit| humantime::format_duration(limit).to_string());
        *self = Self {
            usual,
            time: time.unwrap_or_default(),
            boards: count(settings.boards),
            stars: count(settings.stars),
        };
    }

    pub(super) fn applied_to(&self, options: Options) -> Result<Options, String> {
        let count = |text: &str| settings::parse_stars(text).map_err(|_| "give a whole number, such as 500".to_owned());
        Ok(Options {
            time_limit: parsed("time", &self.time, settings::parse_time)?,
            boards: parsed("boards", &self.boards, count)?.filter(|&boards| boards > 0),
            stars: parsed("stars", &self.stars, settings::parse_stars)?.filter(|&stars| stars > 0),
            ..options
        })
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let fields = [
            ("Time limit", "none, or 8h", &mut self.time),
            ("Board limit", "none, or 500", &mut self.boards),
            ("Star limit", "none, or 50k", &mut self.stars),
        ];
        ui.columns(fields.len(), |columns| {
            for (ui, (name, hint, text)) in columns.iter_mut().zip(fields) {
                ui.spacing_mut().item_spacing.y = 2.0;
                let label = ui.label(RichText::new(name).small().weak());
                if ui.add(TextEdit::singleline(text).hint_text(hint).char_limit(24)).labelled_by(label.id).changed() {
                    // The sentence on a bad limit has been drawn already.
                    ui.ctx().request_repaint();
                }
            }
        });
    }
}
