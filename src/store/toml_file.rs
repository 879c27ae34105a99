//! TOML as players save it, with errors that name the line and the likely fix.

use std::fmt::{self, Display};

use serde::de::DeserializeOwned;

/// How alike a mistyped word and a known one must be for the one to be offered for the other.
const LEAST_LIKENESS: f64 = 0.75;
/// One line of a terminal. The wrong file may be all one line.
const LONGEST_QUOTE: usize = 80;

/// What is wrong in a file. The caller adds the file's name.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) struct TomlError {
    /// The line's number and text.
    line: Option<(usize, String)>,
    message: String,
}

impl Display for TomlError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.line {
            Some((number, text)) => write!(formatter, "line {number}: {}\n    {text}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, TomlError> {
    let at = |offset: usize| {
        let number = text.as_bytes()[..offset.min(text.len())].iter().filter(|&&byte| byte == b'\n').count();
        (number + 1, text.lines().nth(number).unwrap_or("").trim().chars().take(LONGEST_QUOTE).collect::<String>())
    };
    let parsed = toml::from_str(text).map_err(|error| {
        let line = error.span().filter(|span| *span != (0..0)).map(|span| at(span.start));
        let fix = likely_fix(error.message(), line.as_ref().map_or("", |line| &line.1));
        TomlError { line, message: format!("{}{fix}", error.message().replace(" field", " key")) }
    })?;
    let is_garbled =
        |line: &str| line.split('#').next().is_some_and(|value| value.contains(char::REPLACEMENT_CHARACTER));
    match text.lines().enumerate().find(|(_, line)| is_garbled(line)) {
        None => Ok(parsed),
        Some((index, line)) => Err(TomlError {
            line: Some((index + 1, line.chars().take(LONGEST_QUOTE).collect())),
            message: "this line is not in a known encoding; save the file as UTF-8".to_owned(),
        }),
    }
}

fn likely_fix(message: &str, line: &str) -> String {
    // Serde quotes the unknown word first, and then the known ones.
    let mut quoted = message.split('`').skip(1).step_by(2);
    if let (true, Some(unknown)) = (message.starts_with("unknown "), quoted.next()) {
        let likeness = |known: &str| strsim::jaro_winkler(&unknown.to_lowercase(), known);
        let nearest =
            quoted.filter(|known| likeness(known) >= LEAST_LIKENESS).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        return nearest.map_or_else(String::new, |known| format!("; did you mean `{known}`?"));
    }
    let fix = if line.contains(['“', '”', '‘', '’']) {
        "; use straight quotes (\")"
    } else if line.contains('\\') {
        "; put a Windows path in single quotes, as in 'C:\\Games'"
    } else if message.contains("expected a boolean") {
        "; write true or false, and leave out the quotes"
    } else if message.starts_with("invalid type: string") {
        "; leave out the quotes"
    } else if message.contains("must be quoted") {
        "; put the text in quotes"
    } else if message.starts_with("invalid boolean") || message.starts_with("invalid float") {
        // A bare word that begins like true, false, inf or nan, as F8 and Insert do.
        "; if this is meant as text, put it in quotes"
    } else {
        ""
    };
    fix.to_owned()
}
