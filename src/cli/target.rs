//! Which window or adb device a command works on, and what to say when it cannot be opened.

use std::fmt::Display;

use clap::Args;

use super::failure::Failure;
use crate::device::android::ChoiceError;
use crate::runner::{Target, TargetError};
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
            (None, None) if settings.adb => Target::Adb(settings.serial.clone()),
            (None, None) => Target::Window(settings.window.clone()),
        }
    }
}

pub(super) fn failure(error: TargetError) -> Failure {
    match error {
        TargetError::BadSetup(message) => Failure::BadInput(message),
        #[cfg(feature = "desktop")]
        TargetError::Unreachable(message) => Failure::NoAnswer(message),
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

fn explain_device(error: ChoiceError) -> String {
    match error {
        ChoiceError::NoDevice => {
            "adb sees no device, and no emulator answers on the usual ports. Plug in the phone with \
                                  USB debugging on, or switch on adb in the emulator's settings. If they show a port, \
                                  give it, as in `--adb 127.0.0.1:5565`"
                .to_owned()
        }
        ChoiceError::NoSuchSerial { serial, listed } => {
            format!("adb has no device {serial}; choose one of these with `--adb SERIAL`:{}", list(listed))
        }
        ChoiceError::Several(devices) => {
            format!("adb sees several devices; choose one with `--adb SERIAL`:{}", list(devices))
        }
        ChoiceError::NotReady(trouble) => trouble.to_string(),
    }
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let lines: String = items.into_iter().map(|item| format!("\n  {item}")).collect();
    if lines.is_empty() { "\n  (none)".to_owned() } else { lines }
}

#[cfg(feature = "desktop")]
mod window {
    use super::list;
    use crate::device::desktop::{Miss, PassedOver, SearchError};
    use crate::games::Refusal;

    const HOW_TO_OPEN: &str = "In Exponential Idle, tap the gift icon, then the Arrow Puzzle, and choose a difficulty. \
                               Keep all of the game's window in view. To try arrowbot without the game, run \
                               `arrowbot practice` first.";

    pub(super) fn explain(error: SearchError<Refusal>) -> String {
        match error {
            SearchError::CannotList(message) => message,
            SearchError::NoSuchName { text, windows } => {
                format!("no window's title or program has {text:?} in it; use part of one of these:{}", list(windows))
            }
            SearchError::NoBoard(misses) => {
                format!(
                    "no window shows an Arrow Puzzle board. Looked at:{}\n{HOW_TO_OPEN}",
                    list(misses.iter().map(passed_over))
                )
            }
            SearchError::SeveralBoards(windows) => format!(
                "several windows show a board; choose one by its title or its id, as in `--window id:{}`:{}",
                windows[0].0.id,
                list(windows.iter().map(|(window, whereabouts)| format!("{whereabouts}: {window}")))
            ),
        }
    }

    /// Most windows have nothing to do with the game, so those get no advice.
    fn passed_over(PassedOver { window, miss, obstruction, .. }: &PassedOver<Refusal>) -> String {
        let finding = match miss {
            Miss::NotCaptured(error) | Miss::Unreachable(error) => return format!("{window}: {error}"),
            Miss::NoBoard(Refusal::NoBoardInRegion) => "no board in the profile's region".to_owned(),
            Miss::NoBoard(_) => "no board".to_owned(),
            Miss::Traces(Refusal::Covered) if obstruction.is_some() => "part of a board".to_owned(),
            Miss::Traces(refusal) => return format!("{window}: {refusal}"),
        };
        match obstruction {
            Some(obstruction) => format!("{window}: {finding}, and {obstruction}"),
            None => format!("{window}: {finding}"),
        }
    }

    #[test]
    fn windows_with_no_board_get_a_short_line_each() {
        let misses = [Refusal::NoBoard, Refusal::NoBoardInRegion].map(|refusal| PassedOver {
            window: crate::device::WindowName { id: 7, title: "Mail".to_owned(), program: "mail".to_owned() },
            miss: Miss::NoBoard(refusal),
            may_be_the_game: false,
            obstruction: None,
        });
        let lines = "\n  \"Mail\" (mail, id:7): no board\n  \"Mail\" (mail, id:7): no board in the profile's region\n";
        assert!(explain(SearchError::NoBoard(misses.into())).contains(lines));
    }
}
