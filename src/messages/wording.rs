//! These words, in the form in which a front end hands them to `app`.

use super::Explain;
use crate::app::{Phrase, Vocabulary, Words};
use crate::problem::Problem;

pub(crate) const WORDS: Words = &English;

struct English;

impl<T: Explain> Phrase<T> for English {
    fn of(&self, cause: &T) -> Problem {
        cause.problem()
    }
}

impl Vocabulary for English {}
