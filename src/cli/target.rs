//! Which window or adb device a command works on.

use clap::Args;

use super::failure::Failure;
use super::terminal::{ask, has_player, numbered, picked};
use crate::app::{Target, TargetError};
use crate::english::capitalised;
use crate::problem::Explain;
use crate::store::settings::Settings;

#[derive(Args)]
pub(super) struct TargetArguments {
    /// Part of the window's title or program name [default: look through all windows]
    #[arg(long, value_name = "TEXT", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    window: Option<String>,
    /// Use Android's debug bridge, with a serial or HOST:PORT if one is needed
    #[arg(long, value_name = "SERIAL", conflicts_with = "window")]
    adb: Option<Option<String>>,
}

impl TargetArguments {
    pub(super) fn target(&self, settings: &Settings) -> Target {
        match (&self.window, &self.adb) {
            (Some(text), _) => Target::Window(Some(text.clone())),
            (None, Some(serial)) => Target::Adb(serial.clone().or(settings.serial.clone())),
            (None, None) => Target::usual(settings),
        }
    }
}

/// Tries a target. Where there turn out to be several and a player is there, it asks which, and tries that one.
pub(super) fn try_or_ask<T>(
    target: Target,
    mut attempt: impl FnMut(Target) -> Result<T, TargetError>,
) -> Result<T, Failure> {
    let error = match attempt(target) {
        Ok(done) => return Ok(done),
        Err(error) => error,
    };
    attempt(ask_which(&error).ok_or_else(|| failure(error))?).map_err(failure)
}

/// `None` unless the error is that there are several, and a player is there who picks one.
pub(super) fn ask_which(error: &TargetError) -> Option<Target> {
    let TargetError::Several(choices) = Some(error).filter(|_| has_player())? else { return None };
    let (what, lines) = (capitalised(&error.problem().what), numbered(choices));
    let mut question = format!("{what}:{lines}\nWhich one? Type its number and press Enter. Enter alone gives up.");
    loop {
        let answer = ask(&question)?;
        match picked(choices, &answer) {
            Some(target) => return Some(target.clone()),
            None => question = format!("Type a number from 1 to {}.", choices.len()),
        }
    }
}

fn failure(error: TargetError) -> Failure {
    if error.is_bad_setup() { error.into() } else { Failure::no_answer(error) }
}
