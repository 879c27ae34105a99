//! The History page: the latest runs, each with its events.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use eframe::egui::{RichText, Ui};

use super::messages::Job;
use super::theme;
use crate::app::history::{self, Line};
use crate::store::history::{History, Run};

/// While the page is open. Other bots write to the history too.
const READ_EVERY: Duration = Duration::from_secs(2);
const RUNS_AT_A_TIME: usize = 10;

pub(super) struct HistoryPage {
    /// The state folder.
    state: PathBuf,
    reading: Job<History>,
    read_at: Option<Instant>,
    runs: Option<Vec<Run>>,
    shown: usize,
}

impl HistoryPage {
    pub(super) fn new(state: PathBuf) -> Self {
        Self { state, reading: Job::default(), read_at: None, runs: None, shown: RUNS_AT_A_TIME }
    }

    /// For when the page is opened.
    pub(super) fn refresh(&mut self) {
        self.read_at = None;
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        self.runs = self.reading.take().map(|history| history.runs).or(self.runs.take());
        if self.read_at.is_none_or(|at| at.elapsed() >= READ_EVERY) && !self.reading.is_under_way() {
            let state = self.state.clone();
            self.reading.start(ui.ctx(), move || History::read(&state));
            self.read_at = Some(Instant::now());
        }
        ui.ctx().request_repaint_after(READ_EVERY);
        let Some(runs) = &self.runs else { return };
        if runs.is_empty() {
            ui.label("No runs yet. Each run is listed here, with its waits and how it ended.");
        }
        runs.iter().rev().take(self.shown).for_each(|run| theme::card(ui, |ui| show_run(ui, run)));
        if runs.len() > self.shown && ui.button("Show earlier runs").clicked() {
            self.shown += RUNS_AT_A_TIME;
        }
    }
}

fn show_run(ui: &mut Ui, run: &Run) {
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.spacing_mut().interact_size.y = 0.0;
    ui.label(RichText::new(history::heading(run)).size(16.0));
    theme::small(ui, history::figures(run));
    ui.add_space(4.0);
    for Line { at, text, is_trouble, .. } in history::lines(run) {
        let Some(at) = at else {
            theme::small(ui, text);
            continue;
        };
        ui.horizontal_top(|ui| {
            ui.weak(at.format("%R").to_string());
            let colour = if is_trouble { ui.visuals().warn_fg_color } else { ui.visuals().text_color() };
            ui.vertical(|ui| ui.colored_label(colour, crate::english::capitalised(&text)));
        });
    }
}
