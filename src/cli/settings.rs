//! `arrowbot settings`.

use std::path::Path;

use clap::Args;

use super::failure::Outcome;
use super::terminal::{note, print};
use crate::store::settings::{DEFAULTS, Settings};
use crate::store::settings_file;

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
        Settings::load(Some(&path))?;
        note("This file exists, and its settings are valid:");
    } else if arguments.create {
        settings_file::write(&path, DEFAULTS)?;
        note("Wrote the default settings to:");
    } else {
        note("The defaults are in use. `arrowbot settings --create` writes them to:");
    }
    print(path.display())
}
