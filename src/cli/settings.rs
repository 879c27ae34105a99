//! `arrowbot settings`.

use std::path::Path;

use clap::Args;

use super::failure::{Failure, Outcome};
use super::flags::any_setting;
use super::terminal::{note, print, say};
use super::words::told;
use crate::app;
use crate::app::download::{ABOUT_SCRCPY, Download};
use crate::app::notify::{self, Channel};
use crate::messages::Explain;
use crate::problem::Problem;
use crate::store::settings::{Change, Settings};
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
    /// Download scrcpy's server, which makes play over adb several times as fast
    #[arg(long, conflicts_with_all = ["create", "send_test"])]
    get_scrcpy: bool,
    /// Change a setting for that test, as in notify_desktop=false
    #[arg(long, value_name = "KEY=VALUE", value_parser = any_setting, requires = "send_test")]
    set: Vec<Change>,
}

pub(super) fn run(arguments: &Arguments, config: Option<&Path>) -> Outcome {
    if arguments.send_test {
        return send_test(&SettingsFile::open(config)?.settings(&arguments.set)?);
    }
    if arguments.get_scrcpy {
        return get_scrcpy(&SettingsFile::open(config)?.settings(&[])?);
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

fn get_scrcpy(settings: &Settings) -> Outcome {
    let download = Download::scrcpy_server();
    note(ABOUT_SCRCPY);
    download.fetch().map_err(|error| Failure::no_answer(error.problem()))?;
    match app::scrcpy_server(settings) {
        Some(named) if named != download.path => note(format!(
            "It is checked, but unused while `scrcpy_server` or SCRCPY_SERVER_PATH names {}. It is kept as:",
            named.display()
        )),
        _ => note("It is checked, and `arrowbot play --adb` uses it from now on. It is kept as:"),
    }
    print(download.path.display())
}

fn send_test(settings: &Settings) -> Outcome {
    let outcomes = notify::send_test(settings);
    for (channel, outcome) in &outcomes {
        say(outcome
            .as_ref()
            .map_or_else(|error| format!("FAILED  {}", told(error)), |()| format!("ok      {}", told(channel))))?;
    }
    // A computer with no desktop is no fault, if the test has arrived in another way.
    let has_failed = outcomes.iter().any(|(channel, outcome)| outcome.is_err() && *channel != Channel::Desktop);
    let problem = if has_failed {
        Problem::new("the test did not arrive everywhere", "Mend it as above, and send another.")
    } else if outcomes.iter().all(|(_, outcome)| outcome.is_err()) {
        Problem::new("the test was sent nowhere", "To reach your phone, set `notify_url` in your settings.")
    } else {
        return Ok(());
    };
    Err(Failure::no_answer(problem))
}
