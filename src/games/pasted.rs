//! Parsing that all typed boards share: removing what people paste round a board, and finding how its tiles are
//! grouped.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

/// A board in JSON, such as `solve --json` prints.
#[derive(Deserialize)]
pub(super) struct JsonBoard {
    board: Value,
    pub(super) difficulty: Option<String>,
    /// Present only in arrowbot's own output.
    pub(super) total_taps: Option<IgnoredAny>,
}

impl JsonBoard {
    /// The object that begins at the text's first brace. What is round it, such as a code fence, is left out.
    pub(super) fn find(text: &str) -> Option<Self> {
        Deserializer::from_str(&text[text.find('{')?..]).into_iter().next()?.ok()
    }

    /// The tiles, as they could have been typed.
    pub(super) fn tiles(&self) -> String {
        self.board.as_str().map_or_else(|| self.board.to_string(), str::to_owned)
    }
}

/// A text's lines, without comments, code fences, the rules and the header of a table, and a first line with the size.
///
/// A Markdown table must have a header row, which may hold tiles. It is dropped as labels only if `is_whole` says that
/// the lines under it make a whole board.
pub(super) fn lines(text: &str, is_whole: impl Fn(&str) -> bool) -> Vec<&str> {
    let is_ruling = |character: char| "+-=|:".contains(character) || ('─'..='╿').contains(&character);
    let is_rule = |line: &str| line.trim().len() > 2 && line.chars().all(|one| is_ruling(one) || one.is_whitespace());
    let is_fence = |line: &str| {
        let language = ["```", "~~~"].iter().find_map(|fence| line.trim().strip_prefix(fence));
        language.is_some_and(|word| word.chars().all(char::is_alphabetic) && !is_whole(word))
    };
    let uncommented = text.lines().map(|line| line.split('#').next().unwrap_or_default());
    let mut lines: Vec<&str> = uncommented.filter(|line| !line.trim().is_empty() && !is_fence(line)).collect();
    if matches!(&lines[..], [_, rule, rest @ ..] if is_rule(rule) && rule.contains('|') && is_whole(&rest.join("\n"))) {
        lines.remove(0);
    }
    lines.retain(|line| !is_rule(line));
    if matches!(&lines[..], [first, rest @ ..] if is_size_of(first, rest)) {
        lines.remove(0);
    }
    lines
}

/// Whether a line such as "4", "4 4" or "4x4" gives the size of the square in the other lines.
fn is_size_of(line: &str, rest: &[&str]) -> bool {
    let words = |line: &str| -> Vec<String> {
        let words = line.split(|character: char| !character.is_alphanumeric() || "xX".contains(character));
        words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
    };
    // On a single line the gap may be left blank, so allow for one word fewer.
    let side = if let [flat] = rest { (words(flat).len() + 1).isqrt() } else { rest.len() };
    let lengths = words(line);
    side > 2 && matches!(lengths.len(), 1 | 2) && lengths.iter().all(|length| length.parse() == Ok(side))
}

/// Each way in which a text's punctuation groups its tiles, as the groups' lengths. The first is by lines.
pub(super) fn groupings(
    text: &str,
    is_separator: impl Fn(char) -> bool,
    count: impl Fn(&str) -> usize,
) -> Vec<Vec<usize>> {
    let lengths =
        |parts_at: &dyn Fn(char) -> bool| text.split(parts_at).map(&count).filter(|&tiles| tiles > 0).collect();
    let separators: BTreeSet<char> = text.chars().filter(|&character| is_separator(character)).collect();
    let kinds: [&dyn Fn(char) -> bool; 4] =
        [&|one| one == '\n', &is_separator, &char::is_whitespace, &|one| "\n/;]".contains(one)];
    // Double spaces are also used to align numbers, so they count as row breaks only if they give as many groups as a
    // square has rows.
    let by_wide_spaces: Vec<usize> = text.split("  ").map(&count).filter(|&tiles| tiles > 0).collect();
    let by_wide_spaces = Some(by_wide_spaces).filter(|rows| rows.len().pow(2) == count(text));
    kinds
        .map(lengths)
        .into_iter()
        .chain(separators.into_iter().map(|at| lengths(&|one| one == at)))
        .chain(by_wide_spaces)
        .collect()
}

/// The row lengths of a text whose tiles are grouped, but not as a square. That is an error, since a tile in the wrong
/// row would give another board.
pub(super) fn rows_unlike_a_square(mut groupings: Vec<Vec<usize>>) -> Option<Vec<usize>> {
    groupings.retain(|rows| rows.len() > 1 && rows.iter().any(|&length| length > 1));
    let has_square = groupings.iter().any(|rows| rows.iter().all(|&length| length == rows.len()));
    groupings.into_iter().next().filter(|_| !has_square)
}
