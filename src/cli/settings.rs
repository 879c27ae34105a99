//! `arrowbot settings`.

use std::path::Path;

use clap::Args;

use super::failure::{Failure, Outcome};
use super::terminal::{note, print, say};
use super::words::told;
use crate::app::notify::{self, Channel};
use crate::problem::Problem;
use crate::store::settings_file::{self, SettingsFile};

#[derive(Args)]
#[command(after_help = "Example:\n  arrowbot settings --create      then open the file that it names in Notepad")]
pub(super) struct Arguments {
    /// Write the file with every setting explained, unless it exists
    #[arg(long)]
    create: bool,
    /// Send a test notification: to the desktop, to notify_url and to notify_command
    #[arg(long, conflicts_with = "create")]
    send_test: bool,
}

pub(super) fn run(arguments: &Arguments, config: Option<&Path>) -> Outcome {
    if arguments.send_test {
        return send_test(config);
    }
    let path = settings_file::path(config)?;
    if path.exists() {
        SettingsFile::open(Some(&path))?.settings(&[])?;
        note("This file exists, and its settings are valid:");
    } else if arguments.create {
        settings_file::create(&path)?;
        note("Wrote this file, which explains every setting and changes none yet:");
    } else {
        note("The defaults are in use. `arrowbot settings --create` explains them in:");
    }
    print(path.display())
}

/// It fails if the player's address or command does. A computer with no desktop is no fault.
fn send_test(config: Option<&Path>) -> Outcome {
    let settings = SettingsFile::open(config)?.settings(&[])?;
    if settings.notify_url.is_none() {
        note("To reach your phone, set `notify_url` in your settings.");
    }
    let mut has_failed = false;
    for (channel, outcome) in notify::send_test(&settings) {
        has_failed |= outcome.is_err() && channel != Channel::Desktop;
        say(outcome
            .map_or_else(|error| format!("FAILED  {}", told(&error)), |()| format!("ok      {}", told(&channel))))?;
    }
    let problem = Problem::new("the test was not delivered", "Mend it as above, and send another.");
    if has_failed { Err(Failure::no_answer(problem)) } else { Ok(()) }
}
