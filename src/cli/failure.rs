//! How a command ends, and the exit status for it.

use std::fmt::Display;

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
