//! What several commands share: the reader, pictures and typed boards.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use crate::games::arrow::{Difficulty, Reader};
use crate::imaging::Picture;
use crate::store::settings::Settings;
use crate::store::{files, pictures, profiles};
use crate::vision::Profile;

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
        self.profile.as_deref().or(settings.profile.as_deref()).map_or_else(|| Ok(Profile::default()), profiles::load)
    }

    pub(super) fn reader(&self, settings: &Settings) -> Result<Reader> {
        Ok(Reader::with(self.profile(settings)?, self.difficulty(settings)))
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
