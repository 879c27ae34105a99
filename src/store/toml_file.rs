//! TOML as players save it, with errors that name the line and the likely fix.

use serde::de::DeserializeOwned;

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

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, TomlError> {
    parse_like(text, &toml::Table::new())
}

/// `sample` has values of the right kinds, which a line that is no TOML at all cannot show.
pub(crate) fn parse_like<T: DeserializeOwned>(text: &str, sample: &toml::Table) -> Result<T, TomlError> {
    let parsed = toml::from_str(text).map_err(|error| {
        let start = error.span().filter(|span| *span != (0..0)).map(|span| span.start.min(text.len()));
        let index = start.map(|start| text.as_bytes()[..start].iter().filter(|&&byte| byte == b'\n').count());
        let line = index.and_then(|index| text.lines().nth(index)).unwrap_or("");
        let usual = || advice(error.message(), line);
        TomlError {
            line: index.map(|index| (index + 1, line.trim().chars().take(LONGEST_QUOTE).collect())),
            message: odd_space(line).or_else(|| no_switch(line, sample)).unwrap_or_else(usual),
        }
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

/// The parser blames whatever follows such a space, and the player cannot see it.
fn odd_space(line: &str) -> Option<String> {
    let is_odd =
        |character: char| !character.is_ascii() && character.is_whitespace() || "\u{200b}\u{feff}".contains(character);
    let outside_quotes = line.split('#').next()?.split(['"', '\'']).step_by(2);
    outside_quotes.flat_map(str::chars).any(is_odd).then(|| {
        "this line has a no-break or invisible space, as text copied from a web page can; delete the line, and type it afresh"
            .to_owned()
    })
}

/// For a key that takes true or false, and has been given anything else.
fn no_switch(line: &str, sample: &toml::Table) -> Option<String> {
    let (key, value) = line.split('#').next()?.split_once('=')?;
    let (key, value) = (key.trim(), value.trim());
    (sample.get(key)?.is_bool() && value.parse::<bool>().is_err())
        .then(|| format!("write `{key} = true` or `{key} = false`, in small letters and with no quotes"))
}

/// The likely fix where there is one, since the parser's own words are for programmers.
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
    let fix = if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes (\")"
    } else if line.contains('\\') {
        "put a Windows path in single quotes, as in 'C:\\Games'"
    } else if message.contains("expected a boolean") {
        "write true or false, and leave out the quotes"
    } else if message.starts_with("invalid type: string") {
        "leave out the quotes"
    } else if message.contains("must be quoted") {
        "put the text in quotes"
    } else if message.starts_with("invalid boolean") || message.starts_with("invalid float") {
        // A bare word that begins like true, false, inf or nan, as F8 and Insert do.
        "if this is meant as text, put it in quotes"
    } else {
        return in_own_words;
    };
    format!("this value cannot be read; {fix}")
}
