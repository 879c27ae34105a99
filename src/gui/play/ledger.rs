//! Follows the ledger from a thread of its own, since every bot on this computer adds to it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use chrono::NaiveDate;
use eframe::egui::Context;

use crate::games::Stars;
use crate::gui::run::BETWEEN_PICTURES;
use crate::gui::{messages, words};
use crate::store::ledger::{self, Ledger};

/// How often the file is looked at. It is read only if it has changed.
const LOOK_EVERY: Duration = Duration::from_secs(2);

/// The stars of each day. The error is a sentence.
pub(super) type Days = Result<BTreeMap<NaiveDate, Stars>, String>;

/// Watches until it is dropped.
pub(super) struct LedgerWatcher {
    readings: Receiver<Days>,
    hurry: Sender<()>,
}

impl LedgerWatcher {
    pub(super) fn start(context: &Context, path: Option<PathBuf>) -> Self {
        let ((messenger, readings), (hurry, hurried)) = (messages::channel(context), mpsc::channel());
        thread::spawn(move || {
            let mut last_seen = None;
            while let Some(path) = &path {
                // At midnight Today changes with no change to the file.
                let seen = (fs::metadata(path).ok().map(|file| (file.len(), file.modified().ok())), ledger::today());
                if last_seen.replace(seen) != Some(seen) {
                    messenger.send_within(BETWEEN_PICTURES, read(path));
                }
                if hurried.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Disconnected) {
                    return;
                }
            }
        });
        Self { readings, hurry }
    }

    pub(super) fn hurry(&self) {
        // With no ledger there is no thread.
        let _ = self.hurry.send(());
    }

    /// `None` if it has not changed since the last call.
    pub(super) fn latest(&self) -> Option<Days> {
        self.readings.try_iter().last()
    }
}

fn read(path: &Path) -> Days {
    let by_day = Ledger::read(path).map_err(|error| words::sentence(&error))?.by(|account| account.day);
    Ok(by_day.into_iter().map(|(day, sum)| (day, sum.stars)).collect())
}
