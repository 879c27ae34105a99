//! Takes a board of arrows out of arrowbot's own output, and out of the notation for a vector.

use super::signs::{self, Sign};
use super::{TAPS_AS_TYPED, TypedError};
use crate::games::arrow::Difficulty;
use crate::games::pasted::{self, JsonBoard};

/// Phrases that identify the lines that arrowbot prints beside a board. Such lines are skipped.
const OWN_SENTENCES: [&str; 5] = ["in any order", "solved already", "taken as", "wrote ", "claimed "];
/// Ways to write the transpose sign after a vector, in lower case.
const TRANSPOSES: [&str; 5] = ["^t", "^{t}", "^\\top", "^⊤", "ᵀ"];

/// A pasted text, split into its lines of tiles and what it says about the difficulty and the digit for up.
#[derive(Default)]
pub(super) struct Pasted {
    pub(super) difficulty: Option<Difficulty>,
    pub(super) up: Option<u8>,
    /// The lines of each copy of the board. arrowbot prints two: one in its first line, and one drawn.
    pub(super) copies: Vec<Vec<String>>,
}

impl Pasted {
    pub(super) fn of(text: &str) -> Result<Self, TypedError> {
        if let Some(pasted) = Self::of_json(text) {
            return Ok(pasted);
        }
        let (mut pasted, mut lines, mut has_taps_beside) = (Self::default(), Vec::new(), false);
        let text = text.split(TAPS_AS_TYPED).next().unwrap_or_default();
        for line in pasted::lines(text, is_whole_board).into_iter().map(|line| line.trim_matches(signs::is_blank)) {
            // A chat or a web page may have turned spaces into no-break ones.
            let lower = line.to_ascii_lowercase().replace(char::is_whitespace, " ");
            if lower.split_whitespace().eq(["board", "taps"]) {
                has_taps_beside = true;
            } else if line.is_empty() || OWN_SENTENCES.iter().any(|words| lower.contains(words)) {
            } else if let Some(tiles) = pasted.take_heading(&lower) {
                pasted.copies.extend(has_tiles(&tiles).then_some(vec![tiles]));
            } else {
                lines.push(signs::abbreviated(line));
            }
        }
        let lines = without_transpose(without_name(without_taps(lines, has_taps_beside)))?;
        match &mut pasted.copies[..] {
            // The heading shares its line with only the start of the board.
            [start] if !is_whole_board(&start.concat()) => start.extend(lines),
            [_, ..] if !lines.iter().any(|line| has_tiles(line)) => {}
            _ => pasted.copies.push(lines),
        }
        Ok(pasted)
    }

    /// A JSON object with a `board`. If it is that of `solve --json`, 0 is up.
    fn of_json(text: &str) -> Option<Self> {
        let json = JsonBoard::find(text)?;
        let difficulty = json.difficulty.as_ref().and_then(|name| name.parse().ok());
        Some(Self { difficulty, up: json.total_taps.map(|_| 0), copies: vec![vec![json.tiles()]] })
    }

    /// Notes what a line such as "Hard: 1212 12222 … (1 is up)" says, and returns its tiles. `None` for any other line.
    fn take_heading(&mut self, line: &str) -> Option<String> {
        let name = |level: Difficulty| level.to_string().to_ascii_lowercase();
        let is_word_end = |rest: &str| rest.is_empty() || rest.starts_with([' ', ':', ',']);
        let found = Difficulty::ALL.into_iter().filter_map(|level| {
            let name = name(level);
            let mut ends = line.rmatch_indices(&name).map(|(start, word)| start + word.len());
            Some((ends.find(|&end| is_word_end(&line[end..]))?, level))
        });
        let (end, level) = found.max_by_key(|&(end, _)| end)?;
        self.difficulty = Some(level).filter(|_| !line.contains("hard or expert"));
        let says = |up: &u8| [" is up", " as up"].iter().any(|words| line.contains(&format!("{up}{words}")));
        self.up = [0, 1].into_iter().find(says).or(self.up);
        let remarks = ["(0 is", "(1 is", "typed "].map(|remark| line[end..].find(remark));
        Some(line[end..][..remarks.into_iter().flatten().min().unwrap_or(line.len() - end)].to_owned())
    }
}

fn has_tiles(line: &str) -> bool {
    line.chars().any(|character| Sign::of(character) != Some(Sign::Separator))
}

fn is_whole_board(text: &str) -> bool {
    Difficulty::shape_with(signs::count(&signs::abbreviated(text))).is_some()
}

/// Removes the grid of taps that arrowbot prints beside the board, which has a dot for no taps.
fn without_taps(lines: Vec<String>, is_headed: bool) -> Vec<String> {
    let words: Vec<Vec<&str>> = lines.iter().map(|line| line.split_whitespace().collect()).collect();
    let halves: Vec<(&[&str], &[&str])> = words.iter().map(|words| words.split_at(words.len() / 2)).collect();
    let are_halves = halves.iter().all(|(board, taps)| board.len() == taps.len() && !board.contains(&"."));
    let has_dots = halves.len() > 2 && halves.iter().any(|(_, taps)| taps.contains(&"."));
    let boards: Vec<String> = halves.iter().map(|(board, _)| board.join(" ")).collect();
    if are_halves && (is_headed || has_dots && is_whole_board(&boards.concat())) { boards } else { lines }
}

/// Drops the start of "B = [0 1 2 …]".
fn without_name(mut lines: Vec<String>) -> Vec<String> {
    if let Some(first) = lines.first_mut()
        && let Some((name, rest)) = first.split_once('=')
        && name.trim().chars().all(char::is_alphabetic)
    {
        *first = rest.to_owned();
    }
    lines
}

fn without_transpose(mut lines: Vec<String>) -> Result<Vec<String>, TypedError> {
    let Some(last) = lines.last().map(|line| line.to_ascii_lowercase()) else { return Ok(lines) };
    let Some(kept) = TRANSPOSES.iter().find_map(|mark| last.strip_suffix(mark)) else { return Ok(lines) };
    lines.pop();
    lines.push(kept.to_owned());
    let rows_between = |marks: &str| {
        let text = lines.join("\n");
        text.split(|character| marks.contains(character)).filter(|group| signs::count(group) > 1).count()
    };
    let rows = rows_between("\n;])}").max(rows_between(","));
    // Only a square could be meant as a matrix.
    let is_hexagon = signs::count(&lines.concat()) == Difficulty::Hard.tile_count();
    if rows > 1 && !is_hexagon { Err(TypedError::Transposed) } else { Ok(lines) }
}
