//! The stars of this run, of today and of all time.

use std::collections::BTreeMap;
use std::path::Path;

use chrono::{Days, NaiveDate};
use eframe::egui::{Button, Label, RichText, Ui};

use super::chart::{self, Curve};
use crate::app::stars;
use crate::bot::Totals;
use crate::english::counted;
use crate::games::Stars;
use crate::gui::{theme, words};
use crate::store::ledger::{self, Ledger};

const DAYS_IN_CHART: u64 = 14;

#[derive(Default)]
pub(super) struct Earnings {
    /// The ledger as it was when the run began, and what the run has added.
    by_day: BTreeMap<NaiveDate, Stars>,
    ledger_failure: Option<String>,
    run: Totals,
    is_practice: bool,
    curve: Curve,
    /// `None` until the player chooses.
    shows_days: Option<bool>,
}

impl Earnings {
    pub(super) fn read(ledger: Option<&Path>) -> Self {
        match ledger.map(Ledger::read).transpose() {
            Ok(ledger) => {
                let by_day = ledger.unwrap_or_default().by(|(day, _)| day);
                Self { by_day: by_day.into_iter().map(|(day, sum)| (day, sum.stars)).collect(), ..Self::default() }
            }
            Err(error) => Self { ledger_failure: Some(words::sentence(&error)), ..Self::default() },
        }
    }

    /// Takes the run's totals so far.
    pub(super) fn note(&mut self, totals: Totals, is_practice: bool) {
        if !is_practice {
            let today = self.by_day.entry(ledger::today()).or_default();
            *today = *today + totals.stars.since(self.run.stars);
        }
        self.curve.add(totals.time, totals.stars.total());
        self.run = totals;
        self.is_practice = is_practice;
    }

    fn on(&self, day: NaiveDate) -> Stars {
        self.by_day.get(&day).copied().unwrap_or_default()
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let all = self.by_day.values().fold(Stars::default(), |sum, &day| sum + day);
        let figures = [
            ("Stars this run", stars::total(self.run.stars)),
            ("An hour", stars::rate(self.run.stars, self.run.time)),
            ("Today", stars::total(self.on(ledger::today()))),
            ("In total", stars::total(all)),
        ];
        ui.columns(figures.len(), |columns| {
            columns.iter_mut().zip(figures).for_each(|(ui, (name, figure))| show_figure(ui, name, &figure));
        });

        let shows_days = self.shows_days.unwrap_or(self.run.boards == 0);
        if shows_days {
            let days = (0..DAYS_IN_CHART).rev().map(|ago| ledger::today() - Days::new(ago));
            chart::bars(ui, &days.map(|day| (day, self.on(day))).collect::<Vec<_>>());
        } else {
            self.curve.show(ui);
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.y = 2.0;
            for (name, is_days) in [("This run".to_owned(), false), (format!("{DAYS_IN_CHART} days"), true)] {
                if ui.add(Button::selectable(shows_days == is_days, RichText::new(name).small()).small()).clicked() {
                    self.shows_days = Some(is_days);
                }
            }
            if self.run.boards > 0 {
                let aside = if self.is_practice { ". Practice is not counted." } else { "" };
                theme::small(ui, format!("{}{aside}", counted(self.run.boards, "board")));
            }
        });
        stars::caveat(self.run.stars)
            .into_iter()
            .chain(self.ledger_failure.clone())
            .for_each(|note| theme::small(ui, note));
    }
}

/// A long figure is set smaller, and a word such as "about" becomes a sign.
fn show_figure(ui: &mut Ui, name: &str, figure: &stars::Figure) {
    const DIGIT_WIDTH: f32 = 0.56;
    ui.spacing_mut().item_spacing.y = 0.0;
    let text = format!("{figure:#}");
    let size = (ui.available_width() / (DIGIT_WIDTH * text.chars().count() as f32)).clamp(10.0, 20.0).floor();
    theme::small(ui, name);
    ui.horizontal(|ui| ui.add(Label::new(RichText::new(text).size(size)).truncate()).on_hover_text(figure.to_string()));
}
