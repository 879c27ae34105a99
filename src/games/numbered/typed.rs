//! Boards of numbers as people type them: row by row, with anything but a letter between the numbers.

use super::{Board, Kind, Variant};
use crate::games::arrow::Difficulty;
use crate::games::fifteen::GAP;
use crate::games::json::JsonBoard;
use crate::games::{Minigame, Wanted};

/// Each stands for the gap, as 0 does, if it stands alone.
const GAP_WORDS: [&str; 8] = ["_", "__", ".", "-", "x", "*", "gap", "blank"];

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum TypedError {
    Word(String),
    Count(usize, Wanted),
    Row { row: usize, typed: usize, wanted: usize },
    NoGap(usize),
    Gap(usize),
    Numbers(String),
    OtherDifficulty(Variant),
}

/// Whether a text is likelier a board of numbers than of arrows, with a slip or without.
///
/// Arrows have six different digits at most. A slip can add one on Expert, which is known by its 37 tiles.
pub(crate) fn may_be_meant(text: &str) -> bool {
    let different = ('0'..='9').filter(|&digit| text.contains(digit)).count();
    different > 7 || different == 7 && text.matches(|digit: char| digit.is_ascii_digit()).count() < 30
}

/// The board may be unsolvable.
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

/// What arrowbot prints has the whole board in its first line.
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
    let is_fence = |line: &&str| line.trim().starts_with("```");
    let is_rule = |line: &&str| line.contains("--") && !line.contains(char::is_alphanumeric);
    let lines =
        text.lines().filter(|line| !is_fence(line) && !is_rule(line)).flat_map(|line| line.split(['/', ';', ']']));
    let mut rows: Vec<Vec<&str>> = lines.map(words_of).filter(|words| !words.is_empty()).collect();
    // A 3×3 has single digits, which need nothing between them.
    let is_compact = rows.iter().flatten().map(|word| word.chars().count()).sum::<usize>() == 9;
    if is_compact {
        rows =
            rows.iter().map(|words| words.iter().flat_map(|word| word.split_inclusive(|_| true)).collect()).collect();
    }
    let is_whole = |row: &&Vec<&str>| row.len() == rows.len();
    if rows.len() >= 3
        && 2 * rows.iter().filter(is_whole).count() > rows.len()
        && let Some(index) = rows.iter().position(|row| !is_whole(&row))
    {
        return Err(TypedError::Row { row: index + 1, typed: rows[index].len(), wanted: rows.len() });
    }
    let number = |&word: &&str| match word.parse() {
        _ if GAP_WORDS.iter().any(|gap| word.eq_ignore_ascii_case(gap)) => Ok(GAP.into()),
        parsed => parsed.map_err(|_| TypedError::Word(word.chars().take(20).collect())),
    };
    rows.iter().flatten().map(number).collect()
}

fn words_of(line: &str) -> Vec<&str> {
    let is_in_word = |character: char| character.is_alphanumeric() || "_.-*".contains(character);
    line.split(|character| !is_in_word(character)).filter(|word| !word.is_empty()).collect()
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
