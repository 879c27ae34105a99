//! The stars of this run, of today and of all time, as figures and as a chart.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use chrono::{Days, NaiveDate};
use eframe::egui::{Align, Button, Context, Label, Layout, RichText, Ui};

use super::chart;
use super::ledger::{self, LedgerWatcher};
use crate::app::stars::{self, Figure};
use crate::app::{RunState, Status};
use crate::english::counted;
use crate::games::Stars;
use crate::gui::theme;
use crate::store::ledger::today;

const DAYS_IN_CHART: u64 = 14;
/// After so long a pause the hourly rate shows 0. Pointing at the window pauses for less, and must not hide it.
const LONG_PAUSE: Duration = Duration::from_secs(30);

pub(super) struct Earnings {
    watcher: LedgerWatcher,
    /// Only the ledger counts here, so that all windows show the same.
    days: ledger::Days,
    /// `None` until the player chooses.
    shows_days: Option<bool>,
}

impl Earnings {
    pub(super) fn new(context: &Context, ledger: Option<PathBuf>) -> Self {
        Self { watcher: LedgerWatcher::start(context, ledger), days: Ok(BTreeMap::new()), shows_days: None }
    }

    pub(super) fn catch_up(&mut self) {
        self.watcher.latest().into_iter().for_each(|days| self.days = days);
    }

    /// For the end of a run, which has just written its last stars.
    pub(super) fn read_again(&self) {
        self.watcher.hurry();
    }

    /// Whether no stars have ever been kept.
    pub(super) fn are_none(&self) -> bool {
        self.days.as_ref().is_ok_and(BTreeMap::is_empty)
    }

    fn on(&self, day: NaiveDate) -> Stars {
        self.days.as_ref().ok().and_then(|days| days.get(&day).copied()).unwrap_or_default()
    }

    pub(super) fn figures(&self, run: Option<&RunState>) -> [(&'static str, Figure); 4] {
        let earned = run.map(|run| run.totals.stars).unwrap_or_default();
        let (rated, time) = run.map(rate).unwrap_or_default();
        let all = self.days.iter().flat_map(BTreeMap::values).fold(Stars::default(), |sum, &day| sum + day);
        [
            ("Stars this run", stars::total(earned)),
            ("Stars an hour", stars::rate(rated, time)),
            ("Today", stars::total(self.on(today()))),
            ("In total", stars::total(all)),
        ]
    }

    pub(super) fn show_chart(&mut self, ui: &mut Ui, run: Option<&RunState>) {
        let charted = run.filter(|_| self.shows_days != Some(true));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (name, is_days) in [("This run".to_owned(), false), (format!("{DAYS_IN_CHART} days"), true)] {
                let button = Button::selectable(charted.is_none() == is_days, RichText::new(name).small());
                if ui.add_enabled(is_days || run.is_some(), button).clicked() {
                    self.shows_days = Some(is_days);
                    ui.ctx().request_repaint();
                }
            }
            if let Some(run) = charted {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    theme::small(ui, counted(run.totals.boards, "board"));
                    chart::legend(ui, run);
                });
            }
        });
        match charted {
            Some(run) => chart::of_run(ui, run),
            None => {
                let days = (0..DAYS_IN_CHART).rev().map(|ago| today() - Days::new(ago));
                chart::of_days(ui, &days.map(|day| (day, self.on(day))).collect::<Vec<_>>());
            }
        }
        let caveat = run.and_then(|run| stars::caveat(run.totals.stars));
        caveat.into_iter().chain(self.days.as_ref().err().cloned()).for_each(|note| theme::small(ui, note));
    }
}

/// The stars and the time that the hourly rate is made of.
///
/// An average over a running night would look healthy for hours after the last star. So it is the pace of play, and nothing
/// in a wait or a long pause. A run that has ended has its average, as in the history.
fn rate(run: &RunState) -> (Stars, Duration) {
    let now = run.now();
    if run.status == Status::Ended {
        (run.totals.stars, now.elapsed)
    } else if run.trouble().is_some() || run.breaks.open(now).is_some_and(|open| open.length() >= LONG_PAUSE) {
        Default::default()
    } else {
        (run.totals.stars, run.played(now))
    }
}

/// A long figure is set smaller, and a word such as "about" becomes a sign.
pub(super) fn show_figure(ui: &mut Ui, name: &str, figure: &Figure) {
    const DIGIT_WIDTH: f32 = 0.56;
    ui.spacing_mut().item_spacing.y = 0.0;
    let text = format!("{figure:#}");
    let size = (ui.available_width() / (DIGIT_WIDTH * text.chars().count() as f32)).clamp(10.0, 20.0).floor();
    theme::small(ui, name);
    let label = ui.horizontal(|ui| ui.add(Label::new(RichText::new(&text).size(size)).truncate())).inner;
    if figure.to_string() != text {
        label.on_hover_text(figure.to_string());
    }
}
