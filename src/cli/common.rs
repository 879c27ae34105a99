//! What several commands share: settings, the reader, typed boards and Ctrl-C.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, anyhow};
use clap::Args;

use crate::games::arrow::Difficulty;
use crate::imaging::Picture;
use crate::store::settings::Settings;
use crate::store::{files, pictures};
use crate::vision::{Profile, Reader};

#[derive(Args)]
pub(super) struct ReadingArguments {
    /// Accept only this difficulty: easy, medium, hard or expert
    #[arg(long, value_name = "LEVEL")]
    difficulty: Option<Difficulty>,
    /// Use a profile written by `arrowbot calibrate`
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
}

impl ReadingArguments {
    pub(super) fn difficulty(&self, settings: &Settings) -> Option<Difficulty> {
        self.difficulty.or(settings.difficulty)
    }

    pub(super) fn profile(&self, settings: &Settings) -> Result<Profile> {
        let Some(path) = self.profile.as_ref().or(settings.profile.as_ref()) else { return Ok(Profile::default()) };
        let text = files::read_text_file(path).map_err(|error| {
            anyhow!("cannot read the profile {}: {error}; `arrowbot calibrate` writes one", path.display())
        })?;
        Profile::parse(&text).with_context(|| format!("in the profile {}", path.display()))
    }

    pub(super) fn reader(&self, settings: &Settings) -> Result<Reader> {
        Ok(Reader::with(self.profile(settings)?, self.difficulty(settings)))
    }
}

/// The file named with `--config`, or else the player's usual one, which need not exist.
pub(super) fn load_settings(named: Option<&Path>) -> Result<Settings> {
    let Some(path) = named.map(Path::to_owned).or_else(files::settings_file) else { return Ok(Settings::default()) };
    match files::read_text_file(&path) {
        Ok(text) => Settings::parse(&text, path.parent().unwrap_or(Path::new("")))
            .with_context(|| format!("in the settings {}", path.display())),
        Err(error) if named.is_none() && matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(Settings::default())
        }
        Err(error) => {
            Err(anyhow!("cannot read the settings {}: {error}; check the name and the folder", path.display()))
        }
    }
}

pub(super) fn open_picture(path: &Path) -> Result<Picture> {
    Ok(if path == Path::new("-") { pictures::from_standard_input()? } else { pictures::open(path)? })
}

/// The text of `--board`, which is on standard input if it is a dash.
pub(super) fn board_text(argument: &str) -> Result<String> {
    if argument != "-" {
        return Ok(argument.to_owned());
    }
    files::read_text(io::stdin().lock()).context("cannot read the board from standard input")
}

/// From now on Ctrl-C sets a flag, so that a click is finished and a summary printed before the end.
pub(super) fn catch_interrupts() -> &'static AtomicBool {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    INTERRUPTED.store(false, Ordering::Relaxed);
    // It fails only when the menu has set it already.
    let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
    &INTERRUPTED
}
