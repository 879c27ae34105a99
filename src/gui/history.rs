//! The History page, which is the morning's report: what pays, the latest runs, and the stars of each day.

mod pay;
mod report;

use std::path::PathBuf;
use std::time::Duration;

use chrono::Days;
use eframe::egui::Ui;
use lucide_icons::Icon;
use report::Pictures;

use super::ledger::Summary;
use super::messages::Watcher;
use super::room::Panes;
use super::{chart, widgets};
use crate::store::history::{self, History, Run};
use crate::store::ledger::today;
use crate::store::settings::Settings;

const RUNS_AT_A_TIME: usize = 10;
const DAYS_IN_CHART: u64 = 14;
/// A run with no boards that lasted so long is not folded away.
const LOST_NIGHT: Duration = Duration::from_hours(1);

pub(super) struct HistoryPage {
    /// The state folder.
    state: PathBuf,
    /// While the page is open. Other bots write to the history too.
    watcher: Option<Watcher<History>>,
    /// Oldest first. `None` until they have been read.
    runs: Option<Vec<Run>>,
    shown: usize,
    pictures: Pictures,
    /// The device whose table the player has chosen.
    device: Option<String>,
}

impl HistoryPage {
    pub(super) fn new(state: PathBuf) -> Self {
        Self { state, watcher: None, runs: None, shown: RUNS_AT_A_TIME, pictures: Pictures::default(), device: None }
    }

    pub(super) fn leave(&mut self) {
        self.watcher = None;
        self.pictures = Pictures::default();
    }

    pub(super) fn show(&mut self, ui: &mut Ui, ledger: &Summary, settings: &Settings) {
        let watcher = self.watcher.get_or_insert_with(|| {
            let stamped = self.state.clone();
            let read = self.state.clone();
            Watcher::start(ui.ctx(), move || history::stamp(&stamped), move || History::read(&read))
        });
        if let Some(history) = watcher.latest() {
            self.runs = Some(history.runs);
        }
        self.pictures.reports = settings.reports_folder(&self.state);
        Panes::show(ui, |panes| {
            pay::show(panes.left(), &ledger.pay, &mut self.device);
            self.show_runs(panes.right());
            if ledger.has_stars() {
                show_days(panes.left(), ledger);
            }
        });
    }

    fn show_runs(&mut self, ui: &mut Ui) {
        let Some(runs) = &self.runs else { return };
        let (real, folded): (Vec<&Run>, Vec<&Run>) = runs.iter().rev().partition(|run| is_worth_listing(run));
        if real.is_empty() {
            widgets::card(ui, |ui| {
                let heading = if folded.is_empty() { "No runs yet" } else { "No real stars yet" };
                widgets::placeholder(
                    ui,
                    Icon::Sunrise,
                    heading,
                    "Each run is reported here, with its stars, its waits and its end.",
                );
            });
        }
        let mut show = |ui: &mut Ui, runs: &[&Run]| {
            for run in runs.iter().take(self.shown) {
                ui.push_id((run.started, &run.target), |ui| report::show(ui, run, &mut self.pictures));
            }
            if runs.len() > self.shown && ui.button("Show earlier runs").clicked() {
                self.shown += RUNS_AT_A_TIME;
            }
        };
        show(ui, &real);
        if !folded.is_empty() && widgets::fold(ui, "Practice and empty runs", false) {
            show(ui, &folded);
        }
    }
}

/// A night that earned nothing since the game never came is news, and so is a run that has only begun.
fn is_worth_listing(run: &Run) -> bool {
    let is_lost_night = run.length() >= LOST_NIGHT;
    !run.practice && (run.boards > 0 || run.running || is_lost_night)
}

fn show_days(ui: &mut Ui, ledger: &Summary) {
    widgets::card(ui, |ui| {
        widgets::title(ui, Icon::CalendarDays, &format!("The last {DAYS_IN_CHART} days"), |_| {});
        let days = (0..DAYS_IN_CHART).rev().map(|ago| today() - Days::new(ago));
        chart::of_days(ui, &days.map(|day| (day, ledger.on(day))).collect::<Vec<_>>());
    });
}
