//! `arrowbot history`.

use std::path::Path;

use clap::Args;
use serde_json::json;

use super::failure::Outcome;
use super::terminal::{note, print, say};
use crate::app::history;
use crate::english::counted;
use crate::store::files;
use crate::store::history::History;
use crate::store::settings_file::SettingsFile;

const LATEST_RUNS: usize = 5;

#[derive(Args)]
#[command(after_help = "Examples:\n  arrowbot history\n  arrowbot history --all")]
pub(super) struct Arguments {
    /// List every run that is kept, and not only the latest 5
    #[arg(long)]
    all: bool,
    /// Print one JSON object, with every run
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments, config: Option<&Path>) -> Outcome {
    let state = files::state_folder();
    let History { runs, unreadable } = History::read(&state);
    for path in unreadable {
        note(format!("Left out {}, which is damaged or from a later arrowbot. It is safe to delete.", path.display()));
    }
    if arguments.json {
        return print(json!({ "runs": runs }));
    } else if runs.is_empty() {
        return say(
            "No runs yet. Each run of `arrowbot play` or of the window is listed here, with its waits and its end.",
        );
    }
    let left_out = if arguments.all { 0 } else { runs.len().saturating_sub(LATEST_RUNS) };
    if left_out > 0 {
        say(format!("Add --all for {}.\n", counted(left_out, "earlier run")))?;
    }
    // Broken settings must not keep the player from the history.
    let settings = SettingsFile::open(config).and_then(|file| file.settings(&[])).unwrap_or_default();
    say(history::text(&runs[left_out..], Some(&settings.reports_folder(&state))))
}
