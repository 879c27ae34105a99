//! TOML as players save it, with errors that name the line and the likely fix.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// How alike a mistyped word and a known one must be for the one to be offered for the other.
const LEAST_LIKENESS: f64 = 0.75;
/// One line of a terminal. The wrong file may be all one line.
const LONGEST_QUOTE: usize = 80;

/// What is wrong in a file. The caller adds the file's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TomlError {
    /// The line's number and text.
    pub(crate) line: Option<(usize, String)>,
    pub(crate) message: String,
}

/// A file's keys and values, each with its place in the text.
pub(super) fn table(text: &str) -> Result<Spanned<DeTable<'_>>, TomlError> {
    // Text in UTF-16 or UTF-32 has zeros too, but never so many in a row.
    if text.contains("\0\0\0\0\0\0\0\0") || !text.is_empty() && text.bytes().all(|byte| byte == 0) {
        let message = "its text has been overwritten with NUL bytes, as after a power cut; restore it from a copy, or \
                       delete it to start afresh";
        return Err(TomlError { line: None, message: message.to_owned() });
    }
    let table = DeTable::parse(text).map_err(|error| {
        let fault = explain(&error, text);
        let before = error.span().and_then(|span| text.get(..span.start)?.rsplit('\n').next());
        let is_in_value = before.is_some_and(|before| before.contains('='));
        match fault.line.as_ref().and_then(|(_, line)| syntax_advice(line, is_in_value)) {
            Some(message) => TomlError { message, ..fault },
            None => fault,
        }
    })?;
    let is_garbled =
        |line: &str| line.split('#').next().is_some_and(|value| value.contains(char::REPLACEMENT_CHARACTER));
    match text.lines().enumerate().find(|(_, line)| is_garbled(line)) {
        None => Ok(table),
        Some((index, line)) => Err(TomlError {
            line: Some((index + 1, line.chars().take(LONGEST_QUOTE).collect())),
            message: "this line is not in a known encoding; save the file as UTF-8".to_owned(),
        }),
    }
}

/// `text` is the one that the table was read from.
pub(super) fn deserialize<T: DeserializeOwned>(table: Spanned<DeTable<'_>>, text: &str) -> Result<T, TomlError> {
    T::deserialize(toml::Deserializer::from(table)).map_err(|error| explain(&error, text))
}

/// A value as it was written, but without its quotes.
pub(super) fn text_of<'a>(value: &'a Spanned<DeValue<'_>>, text: &'a str) -> &'a str {
    value.get_ref().as_str().unwrap_or(&text[value.span()])
}

fn explain(error: &toml::de::Error, text: &str) -> TomlError {
    let start = error.span().filter(|span| *span != (0..0)).map(|span| span.start.min(text.len()));
    let index = start.map(|start| text.as_bytes()[..start].iter().filter(|&&byte| byte == b'\n').count());
    let line = index.and_then(|index| text.lines().nth(index)).unwrap_or("");
    TomlError {
        line: index.map(|index| (index + 1, line.trim_ascii().chars().take(LONGEST_QUOTE).collect())),
        message: advice(error.message(), line),
    }
}

/// The likely fix for a line that is no TOML, since the parser's own words are for programmers.
fn syntax_advice(line: &str, is_in_value: bool) -> Option<String> {
    let is_odd_space =
        |character: char| !character.is_ascii() && character.is_whitespace() || "\u{200b}\u{feff}".contains(character);
    let code = line.split('#').next()?;
    // The parser blames whatever follows such a space, and the player cannot see it.
    if code.split(['"', '\'']).step_by(2).flat_map(str::chars).any(is_odd_space) {
        return Some(
            "this line has a no-break or invisible space, as text copied from a web page can; delete the line, and type it afresh"
                .to_owned(),
        );
    }
    if line.contains(['“', '”', '‘', '’']) {
        return Some("this value cannot be read; use straight quotes (\")".to_owned());
    }
    let (key, value) = code.split_once('=').map(|(key, value)| (key.trim(), value.trim()))?;
    let is_bare = is_in_value && !value.is_empty() && !value.contains(['"', '\'', '[', '{', '\\']);
    is_bare.then(|| format!("this value cannot be read; put it in quotes, as in `{key} = \"{value}\"`"))
}

/// The likely fix for an unknown key or a value of the wrong kind, where there is one.
fn advice(message: &str, line: &str) -> String {
    let in_own_words = message.replace(" field", " key");
    // Serde quotes the unknown word first, and then the known ones.
    let mut quoted = message.split('`').skip(1).step_by(2);
    if let (true, Some(unknown)) = (message.starts_with("unknown "), quoted.next()) {
        let lower = unknown.to_lowercase();
        let likeness = |known: &str| strsim::jaro_winkler(&lower, known);
        let is_near =
            |known: &&str| likeness(known) >= LEAST_LIKENESS || strsim::damerau_levenshtein(&lower, known) == 1;
        let nearest = quoted.filter(is_near).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let fault = in_own_words.split(", expected").next().unwrap_or_default();
        return nearest.map(|known| format!("{fault}; did you mean `{known}`?")).unwrap_or(in_own_words);
    }
    if message == "duplicate key" {
        return "this key is there twice; delete one of its lines".to_owned();
    }
    let fix = if line.contains('\\') {
        "put a Windows path in single quotes, as in 'C:\\Games'"
    } else if message.contains("expected a boolean") {
        "write true or false, and leave out the quotes"
    } else if message.starts_with("invalid type: string") {
        "leave out the quotes"
    } else if message.ends_with("expected a string") {
        "give a name in quotes"
    } else {
        return in_own_words;
    };
    format!("this value cannot be read; {fix}")
}
