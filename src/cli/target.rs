//! Which window or adb device a command works on, and what to say when it cannot be opened.

#[cfg(feature = "desktop")]
mod window;

use std::fmt::Display;
use std::time::Duration;

use clap::Args;

use super::failure::Failure;
use super::terminal::{ask, has_player, numbered, picked};
use crate::app::{Target, TargetError};
use crate::device::android::ChoiceError;
use crate::store::locks::Holder;
use crate::store::settings::Settings;

const NO_DEVICE: &str = "adb sees no device, and no emulator answers on the usual ports. Plug in the phone with USB \
                         debugging on, or switch on adb in the emulator's settings. If they show a port, give it, as \
                         in `--adb 127.0.0.1:5565`";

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
    let what = if matches!(choices[0].1, Target::Adb(_)) {
        "adb sees several devices"
    } else {
        "Several windows show a board"
    };
    let lines = numbered(choices);
    let mut question = format!("{what}:{lines}\nWhich one? Type its number and press Enter. Enter alone gives up.");
    loop {
        let answer = ask(&question)?;
        match picked(choices, &answer) {
            Some(target) => return Some(target.clone()),
            None => question = format!("Type a number from 1 to {}.", choices.len()),
        }
    }
}

/// What is seen while the game is waited for, less the windows that have nothing to do with it, and any advice.
pub(super) fn while_waiting(error: TargetError) -> (String, Option<&'static str>) {
    match error {
        #[cfg(feature = "desktop")]
        TargetError::NoWindow { error, .. } => window::while_waiting(error),
        other => (failure(other).message().to_owned(), None),
    }
}

pub(super) fn failure(error: TargetError) -> Failure {
    match error {
        TargetError::BadSetup(message) => Failure::BadInput(message),
        #[cfg(feature = "desktop")]
        TargetError::Unreachable(message) => Failure::NoAnswer(message),
        TargetError::InUse { serial, holder } => Failure::NoAnswer(explain_in_use(serial, holder)),
        TargetError::WaitedInVain(last) => {
            Failure::NoAnswer(format!("the time is up, and still {}", while_waiting(*last).0))
        }
        TargetError::Several(games) => Failure::NoAnswer(explain_several(&games)),
        TargetError::NoBoard(obstacle) => Failure::no_answer(obstacle),
        TargetError::NoDevice(error) => Failure::NoAnswer(explain_device(error)),
        #[cfg(feature = "desktop")]
        TargetError::NoWindow { error, caveat } => {
            let caveat = caveat.map_or_else(String::new, |caveat| format!("\n{caveat}"));
            Failure::NoAnswer(window::explain(error) + &caveat)
        }
        #[cfg(not(feature = "desktop"))]
        TargetError::BuiltWithoutDesktop => Failure::no_answer(
            "this arrowbot was built without its `desktop` feature; use --adb, or install the full one",
        ),
    }
}

fn explain_in_use(serial: Option<String>, Holder { process, held_for }: Holder) -> String {
    const SUSPENDED: &str = if cfg!(unix) { ". If you suspended it with Ctrl-Z, `fg` brings it back" } else { "" };
    let (what, way_round) = match serial {
        Some(serial) => (format!("the device {serial}"), "name another device with `--adb SERIAL`"),
        None => ("the mouse".to_owned(), "play another emulator with `--adb`"),
    };
    let process = process.map(|process| format!(": {process}"));
    let since =
        held_for.map(|time| format!(", for {}", humantime::format_duration(Duration::from_secs(time.as_secs()))));
    let who = process.into_iter().chain(since).collect::<String>();
    format!("another arrowbot is using {what}{who}. Stop that one first, or {way_round}{SUSPENDED}")
}

fn explain_several(games: &[(String, Target)]) -> String {
    let lines = list(games.iter().map(|(description, _)| description));
    match &games[0].1 {
        Target::Window(Some(id)) => {
            format!("several windows show a board; choose one by its title or its id, as in `--window {id}`:{lines}")
        }
        _ => format!("adb sees several devices; choose one with `--adb SERIAL`:{lines}"),
    }
}

fn explain_device(error: ChoiceError) -> String {
    match error {
        ChoiceError::NoServer(message) => message,
        ChoiceError::NoDevice => NO_DEVICE.to_owned(),
        ChoiceError::NoSuchSerial { serial, listed } => {
            format!("adb has no device {serial}; choose one of these with `--adb SERIAL`:{}", list(listed))
        }
        ChoiceError::NotReady(trouble) => trouble.to_string(),
    }
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let lines: String = items.into_iter().map(|item| format!("\n  {item}")).collect();
    if lines.is_empty() { "\n  (none)".to_owned() } else { lines }
}
