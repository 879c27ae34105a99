//! How a command ends, and the exit status for it.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use terminal_size::terminal_size_of;

use super::wrapping::fitted;
use crate::runner::wording::without_error_numbers;

pub(super) type Outcome = Result<(), Failure>;

/// A message for the player. `?` turns any other error into `BadInput`.
#[derive(Debug)]
pub(super) enum Failure {
    /// Exit status 1: no board was found, it is unsolvable, or the bot had to stop.
    NoAnswer(String),
    /// Exit status 2: bad arguments, file or settings.
    BadInput(String),
}

impl Failure {
    pub(super) fn no_answer(reason: impl Display) -> Self {
        Self::NoAnswer(reason.to_string())
    }

    pub(super) fn bad_input(reason: impl Display) -> Self {
        Self::BadInput(reason.to_string())
    }

    pub(super) fn message(&self) -> &str {
        let (Self::NoAnswer(message) | Self::BadInput(message)) = self;
        message
    }

    /// Another message with the same exit status.
    pub(super) fn reworded(self, message: String) -> Self {
        match self {
            Self::NoAnswer(_) => Self::NoAnswer(message),
            Self::BadInput(_) => Self::BadInput(message),
        }
    }
}

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::BadInput(format!("{:#}", error.into()))
    }
}

/// Writes a line of results to standard output. A reader that has gone, as `head` does, is no error.
pub(super) fn print(text: impl Display) -> Outcome {
    match writeln!(io::stdout().lock(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::bad_input(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// The same for sentences, which unlike JSON or a drawing may be wrapped.
pub(super) fn say(words: impl Display) -> Outcome {
    print(fitted(&without_error_numbers(&words.to_string()), terminal_size_of(io::stdout())))
}

/// Writes a line of progress to standard error, if anyone is there to take it.
pub(super) fn note(text: impl Display) {
    let text = fitted(&without_error_numbers(&text.to_string()), terminal_size_of(io::stderr()));
    let _ = writeln!(io::stderr().lock(), "{text}");
}

pub(super) fn report(outcome: Outcome) -> ExitCode {
    let (status, message) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::NoAnswer(message)) => (1, message),
        Err(Failure::BadInput(message)) => (2, message),
    };
    note(format!("arrowbot: {message}"));
    ExitCode::from(status)
}

/// Whether a person is at a terminal. A program that runs arrowbot takes over at least one of the three streams.
pub(super) fn has_player() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal() && io::stderr().is_terminal()
}

/// The lines of a list to choose from, each after a line break.
pub(super) fn numbered<T>(choices: &[(impl Display, T)]) -> String {
    (1..).zip(choices).map(|(number, (words, _))| format!("\n  {number}  {words}")).collect()
}

/// What an answer picks from a list that was shown by `numbered`.
pub(super) fn picked<'a, W, T>(choices: &'a [(W, T)], answer: &str) -> Option<&'a T> {
    choices.get(answer.parse::<usize>().ok()?.checked_sub(1)?).map(|(_, choice)| choice)
}

/// Puts a question to the player. `None` for an empty answer, or when there is nobody to give one.
pub(super) fn ask(question: &str) -> Option<String> {
    note(question);
    let answer = io::stdin().lines().next()?.ok()?;
    Some(answer.trim().to_owned()).filter(|answer| !answer.is_empty())
}
