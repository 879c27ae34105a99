//! What the window shows of the ledger. It follows the file, since every bot on this computer adds to it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use chrono::NaiveDate;
use eframe::egui::Context;

use super::messages::Watcher;
use super::words;
use crate::app::pay::{self, PayTable};
use crate::games::Stars;
use crate::store::ledger::{self, Ledger};

pub(super) struct LedgerView {
    /// `None` with no ledger.
    watcher: Option<Watcher<Summary>>,
    pub(super) summary: Summary,
}

#[derive(Default)]
pub(super) struct Summary {
    days: BTreeMap<NaiveDate, Stars>,
    pub(super) pay: Vec<PayTable>,
    /// Why it cannot be read, as a sentence.
    pub(super) failure: Option<String>,
}

impl LedgerView {
    pub(super) fn new(context: &Context, path: Option<PathBuf>) -> Self {
        let watcher = path.map(|path| {
            let stamped = path.clone();
            // At midnight Today changes with no change to the file.
            let stamp =
                move || (fs::metadata(&stamped).ok().map(|file| (file.len(), file.modified().ok())), ledger::today());
            Watcher::start(context, stamp, move || Summary::read(&path))
        });
        Self { watcher, summary: Summary::default() }
    }

    pub(super) fn catch_up(&mut self) {
        if let Some(summary) = self.watcher.as_ref().and_then(Watcher::latest) {
            self.summary = summary;
        }
    }

    /// For the end of a run, which has just written its last stars.
    pub(super) fn read_again(&self) {
        if let Some(watcher) = &self.watcher {
            watcher.hurry();
        }
    }
}

impl Summary {
    fn read(path: &Path) -> Self {
        match Ledger::read(path) {
            Ok(ledger) => {
                let days = ledger.by(|account| account.day).into_iter().map(|(day, sum)| (day, sum.stars)).collect();
                Self { days, pay: pay::tables(&ledger), failure: None }
            }
            Err(error) => Self { failure: Some(words::sentence(&error)), ..Self::default() },
        }
    }

    pub(super) fn has_stars(&self) -> bool {
        !self.days.is_empty()
    }

    pub(super) fn on(&self, day: NaiveDate) -> Stars {
        self.days.get(&day).copied().unwrap_or_default()
    }

    pub(super) fn total(&self) -> Stars {
        self.days.values().fold(Stars::default(), |sum, &day| sum + day)
    }
}
