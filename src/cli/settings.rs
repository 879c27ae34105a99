//! `arrowbot settings`.

use std::path::Path;

use clap::Args;

use super::failure::Outcome;
use super::terminal::{note, print};
use crate::store::settings_file::{self, SettingsFile};

#[derive(Args)]
#[command(after_help = "Example:\n  arrowbot settings --create      then open the file that it names in Notepad")]
pub(super) struct Arguments {
    /// Write the file with every setting explained, unless it exists
    #[arg(long)]
    create: bool,
}

pub(super) fn run(arguments: &Arguments, config: Option<&Path>) -> Outcome {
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
