//! How a command ends, and the exit status for it.

use crate::messages::Explain;
use crate::problem::Problem;

pub(super) type Outcome = Result<(), Failure>;

/// `?` turns any problem into `BadInput`.
#[derive(Debug)]
pub(super) enum Failure {
    /// Exit status 1: no board was found, it is unsolvable, or the bot had to stop.
    NoAnswer(Problem),
    /// Exit status 2: bad arguments, file or settings.
    BadInput(Problem),
}

impl Failure {
    pub(super) fn no_answer(cause: impl Explain) -> Self {
        Self::NoAnswer(cause.problem())
    }

    /// For a mistake that can only be made on the command line.
    pub(super) fn usage(what: impl std::fmt::Display, advice: &str) -> Self {
        Self::BadInput(Problem::new(what, advice))
    }
}

impl<E: Explain> From<E> for Failure {
    fn from(cause: E) -> Self {
        Self::BadInput(cause.problem())
    }
}
