//! Writes to the player's terminal, and asks them questions.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use terminal_size::{Width, terminal_size_of};
use textwrap::{Options, WordSplitter};

use super::failure::{Failure, Outcome};
use super::words;

/// In anything narrower, wrapping makes a message no easier to read.
const NARROWEST: usize = 30;

/// Writes a line of results to standard output. A reader that has gone, as `head` does, is no error.
pub(super) fn print(text: impl Display) -> Outcome {
    match writeln!(io::stdout().lock(), "{}", harmless(&text.to_string())) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::usage(format!("cannot write to standard output: {error}"), "Check where it leads."))
        }
        _ => Ok(()),
    }
}

/// The same for sentences, which unlike JSON or a drawing may be wrapped.
pub(super) fn say(sentences: impl Display) -> Outcome {
    print(fitted(&sentences.to_string(), terminal_size_of(io::stdout())))
}

/// Writes a line of progress to standard error, if anyone is there to take it.
pub(super) fn note(text: impl Display) {
    let text = fitted(&text.to_string(), terminal_size_of(io::stderr()));
    let _ = writeln!(io::stderr().lock(), "{}", harmless(&text));
}

/// Replaces the control characters that a file's name or a device's serial could steer the terminal with.
fn harmless(text: &str) -> String {
    text.replace(|character: char| character.is_control() && !"\n\t".contains(character), " ")
}

/// Says why a command failed, and returns its exit status.
pub(super) fn report(outcome: Outcome) -> ExitCode {
    let (status, problem) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::NoAnswer(problem)) => (1, problem),
        Err(Failure::BadInput(problem)) => (2, problem),
    };
    note(format!("arrowbot: {}", words::in_full(&problem)));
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

/// Wraps a message, which the terminal would break in the middle of a word.
///
/// Takes the size of the terminal that a message goes to. For a file or a program there is none, and lines stay whole.
fn fitted<H>(message: &str, size: Option<(Width, H)>) -> String {
    // The last column is left free, since some terminals start a new line once it is filled.
    let columns = size.map(|(Width(columns), _)| usize::from(columns).saturating_sub(1));
    let Some(columns) = columns.filter(|&columns| columns >= NARROWEST) else { return message.to_owned() };
    // Paths and flags stay in one piece, so that they can be copied.
    let options = Options::new(columns).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    let wrapped = |line: &str| {
        let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
        textwrap::fill(line, options.clone().subsequent_indent(indent))
    };
    message.split('\n').map(wrapped).collect::<Vec<String>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_only_on_a_terminal() {
        let message = "cannot read C:\\a-very-long-folder-name\\and-another\\shot.png; add --no-wait\n\n    1   2\n  an indented line that is too long to fit";
        let expected = "cannot read\nC:\\a-very-long-folder-name\\and-another\\shot.png;\nadd --no-wait\n\n    1   2\n  an indented line that is too\n  long to fit";
        assert_eq!(fitted(message, Some((Width(32), ()))), expected);
        assert_eq!(fitted::<()>(message, None), message);
    }
}
