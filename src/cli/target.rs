//! Asks the player which of several windows or adb devices a command works on.

use super::failure::Failure;
use super::terminal::{ask, has_player, numbered, picked};
use crate::app::{Target, TargetError};
use crate::english::capitalised;
use crate::messages::Explain;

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
