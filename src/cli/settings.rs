//! `arrowbot settings`.

use std::fs;
use std::path::Path;

use anyhow::Context;
use clap::Args;

use super::failure::{Failure, Outcome, note, print};
use crate::store::files;
use crate::store::settings::{DEFAULTS, Settings};

#[derive(Args)]
#[command(after_help = "Example:\n  arrowbot settings --create      then open the file that it names in Notepad")]
pub(super) struct Arguments {
    /// Write the file with every setting explained, unless it exists
    #[arg(long)]
    create: bool,
}

pub(super) fn run(arguments: &Arguments, config: Option<&Path>) -> Outcome {
    let path = config.map(Path::to_owned).or_else(files::settings_file);
    let path = path.ok_or_else(|| Failure::bad_input("you have no home folder; name a settings file with --config"))?;
    if path.exists() {
        Settings::load(Some(&path))?;
        note("This file exists, and its settings are valid:");
    } else if arguments.create {
        let written = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| files::write_atomically(&path, DEFAULTS.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
        note("Wrote the default settings to:");
    } else {
        note("The defaults are in use. `arrowbot settings --create` writes them to:");
    }
    print(path.display())
}
