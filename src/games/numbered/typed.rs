//! Boards of numbers as people type them: row by row, with anything but a letter between the numbers.

use std::collections::BTreeSet;

use super::{Board, Kind, Variant};
use crate::games::arrow::Difficulty;
use crate::games::fifteen::GAP;
use crate::games::pasted::{self, JsonBoard};
use crate::games::{Minigame, Wanted};

/// Each stands for the gap, as 0 does, if it stands alone.
const GAP_WORDS: [&str; 8] = ["_", "__", ".", "-", "x", "*", "gap", "blank"];

/// What spreadsheets and tables put between their cells.
const CELL_BORDERS: [char; 7] = [',', ';', '\t', '|', '│', '┃', '║'];

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum TypedError {
    Word(String),
    Count(usize, Wanted),
    Row {
        row: usize,
        typed: usize,
        wanted: usize,
    },
    /// The lengths of rows that are nowhere near a square's.
    Rows(Vec<usize>),
    NoGap(usize),
    Gap(usize),
    Numbers(String),
    OtherDifficulty(Variant),
}

/// Whether a text is more likely a board of numbers than of arrows, even if it has a typing mistake.
///
/// A board of arrows has at most six different symbols. A mistake can add a seventh on Expert, which is recognised by
/// its 37 tiles.
pub(crate) fn may_be_meant(text: &str) -> bool {
    let text = pasted::lines(text, |_| false).join(" ");
    let letters = text.split(|character: char| !character.is_alphanumeric()).filter(|word| word.len() == 1);
    let digits: Vec<&str> = text.matches(|digit: char| digit.is_ascii_digit()).collect();
    let different = letters.chain(digits.iter().copied()).collect::<BTreeSet<&str>>().len();
    different > 7 || different == 7 && digits.len() < 30
}

/// Parses a board, without checking that it can be solved.
pub(crate) fn parse(text: &str, wanted: Wanted, difficulty: Option<Difficulty>) -> Result<Board, TypedError> {
    let numbers = numbers_of(&JsonBoard::find(text).map_or_else(|| tiles_in(text).to_owned(), |json| json.tiles()))?;
    let (side, has_gap) = (numbers.len().isqrt(), numbers.contains(&GAP.into()));
    let kinds = match wanted {
        Wanted::Only(Minigame::Fifteen) => vec![Kind::Fifteen],
        Wanted::Only(Minigame::Torus) => vec![Kind::Torus],
        _ if has_gap => vec![Kind::Fifteen, Kind::Torus],
        _ => vec![Kind::Torus, Kind::Fifteen],
    };
    let variant =
        kinds.into_iter().find_map(|kind| Variant::of(kind, side)).filter(|found| found.cell_count() == numbers.len());
    let variant = variant.ok_or(TypedError::Count(numbers.len(), wanted))?;
    match (variant.kind, has_gap) {
        (Kind::Fifteen, false) => return Err(TypedError::NoGap(side)),
        (Kind::Torus, true) => return Err(TypedError::Gap(side)),
        _ if difficulty.is_some_and(|only| only != variant.difficulty) => {
            return Err(TypedError::OtherDifficulty(variant));
        }
        _ => {}
    }
    let small: Vec<u8> = numbers.iter().map(|&number| u8::try_from(number).unwrap_or(u8::MAX)).collect();
    Board::new(variant, &small).ok_or_else(|| TypedError::Numbers(slips(variant, &numbers)))
}

/// The part of a text that holds the tiles. In arrowbot's own output that is the first line, after the heading.
fn tiles_in(text: &str) -> &str {
    let is_heading =
        |heading: &str| Variant::ALL.iter().any(|variant| heading.trim().eq_ignore_ascii_case(&variant.to_string()));
    let after_heading = || {
        let rest = text.split_once(':').filter(|(heading, _)| is_heading(heading))?.1;
        rest.lines().next().filter(|line| line.contains('/')).or(Some(rest))
    };
    after_heading().unwrap_or(text)
}

fn numbers_of(text: &str) -> Result<Vec<u32>, TypedError> {
    let is_square = |cells: usize| Variant::ALL.iter().any(|variant| variant.cell_count() == cells);
    let lacks_one = |text: &str| is_square(words_of(text).count() + 1);
    let mut text = pasted::lines(text, |rest| is_square(words_of(rest).count()) || lacks_one(rest)).join("\n");
    // `solve` prints a question mark for a hidden tile. It must not pass for a table's empty cell.
    let mut cells = text.split(|character| character != '?' && !is_in_word(character));
    if !is_square(words_of(&text).count()) && cells.any(|cell| cell == "?") {
        return Err(TypedError::Word("?".to_owned()));
    }
    if lacks_one(&text) {
        text = CELL_BORDERS.into_iter().find_map(|border| with_gap_filled_in(&text, border)).unwrap_or(text);
    }
    // A 3×3 has single digits, which need nothing between them.
    let is_compact = words_of(&text).flat_map(str::chars).count() == 9;
    let cells = |part: &str| -> Vec<String> {
        words_of(part).flat_map(|word| word.split_inclusive(|_| is_compact)).map(str::to_owned).collect()
    };
    let number = |word: &String| match word.parse() {
        _ if GAP_WORDS.iter().any(|gap| word.eq_ignore_ascii_case(gap)) => Ok(GAP.into()),
        parsed => parsed.map_err(|_| TypedError::Word(word.chars().take(20).collect())),
    };
    let numbers = cells(&text).iter().map(number).collect::<Result<Vec<u32>, _>>()?;
    let groupings = pasted::groupings(&text, |character| !is_in_word(character), |part| cells(part).len());
    let Some(rows) = pasted::rows_unlike_a_square(groupings) else { return Ok(numbers) };
    let wanted = rows.len();
    Err(match rows.iter().position(|&length| length != wanted).filter(|_| rows.contains(&wanted)) {
        Some(index) => TypedError::Row { row: index + 1, typed: rows[index], wanted },
        None => TypedError::Rows(rows),
    })
}

/// Puts a 0 in a table's one empty cell. A column that is empty all the way down is only the table's edge.
fn with_gap_filled_in(text: &str, border: char) -> Option<String> {
    let rows: Vec<Vec<&str>> =
        text.split(|end| end != border && "\n/;".contains(end)).map(|row| row.split(border).collect()).collect();
    let is_filled = |cell: &&str| words_of(cell).next().is_some();
    let last = rows.iter().filter_map(|row| row.iter().rposition(is_filled)).max()?;
    let first = rows.iter().filter_map(|row| row.iter().position(is_filled)).min()?;
    let filled_in = |row: &Vec<&str>| {
        let cells = row.iter().take(last + 1).skip(first).map(|cell| if is_filled(cell) { cell } else { "0" });
        cells.collect::<Vec<&str>>().join(" ")
    };
    let filled = rows.iter().map(filled_in).collect::<Vec<String>>().join("\n");
    (words_of(&filled).count() == words_of(text).count() + 1).then_some(filled)
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "_.-*".contains(character)
}

/// Splits a text into words, leaving out a table's ruled lines.
fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_in_word(character)).filter(|word| !word.is_empty() && !word.contains("--"))
}

/// Names the numbers that are there too often or are too high, with their places, and those that are missing.
fn slips(variant: Variant, numbers: &[u32]) -> String {
    const MOST_NAMED: usize = 4;
    let goal = Board::solved(variant);
    let goal = || goal.numbers().iter().map(|&number| u32::from(number));
    let place = |cell: usize| variant.shape().describe(cell);
    let wrong = numbers.iter().enumerate().filter_map(|(cell, &number)| {
        let earlier = numbers[..cell].iter().position(|&other| other == number);
        let twice = earlier.map(|earlier| format!("{number} is at {} and again at {}", place(earlier), place(cell)));
        let is_too_high = number > variant.highest_number().into();
        is_too_high.then(|| format!("{number} at {} is over {}", place(cell), variant.highest_number())).or(twice)
    });
    let missing = goal().filter(|number| !numbers.contains(number)).map(|number| format!("{number} is missing"));
    wrong.take(MOST_NAMED).chain(missing.take(MOST_NAMED)).collect::<Vec<String>>().join("; ")
}
