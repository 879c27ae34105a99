//! Boards as people type them.

use std::fmt;

use super::candidates::Candidates;
use super::{Board, Difficulty};
use crate::imaging::Shape;

/// Characters that stand for an arrow, by its clockwise angle from up. The first of each is the one printed.
const ARROWS: [(u16, &str); 8] = [
    (0, "↑^⬆⇧▲∧＾"),
    (60, "↗⬈"),
    (90, "→>➡⮕⇨▶►＞"),
    (120, "↘⬊"),
    (180, "↓vV⬇⇩▼∨"),
    (240, "↙⬋"),
    (270, "←<⬅⇦◀◄＜"),
    (300, "↖⬉"),
];
/// Besides white space: punctuation in both widths, and the invisible marks that come with pasted text.
const SEPARATORS: &str =
    ",;:./\\|-_()[]{}'\"“”‘’，、；：。／（）［］【】·\u{feff}\u{200b}\u{200e}\u{200f}\u{fe0e}\u{fe0f}";

/// A board, and the reading of the text that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Typed {
    pub(crate) board: Board,
    /// The digit for up, or `None` for arrows.
    pub(crate) up: Option<u8>,
    /// Whether it was taken for Hard, but would be solvable as Expert too.
    pub(crate) could_be_expert: bool,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TypedError {
    #[error("{0:?} is neither a digit nor an arrow; type one of those for each tile")]
    Character(char),
    #[error("the board mixes digits and arrows; use one or the other")]
    Mixed,
    #[error("the board has {0} tiles, but Easy has 9, Medium 16, and Hard and Expert 37\n\n{order}", order = tile_order())]
    Count(usize),
    #[error("the board has {0} tiles, but {1} has {tiles}; check it, or leave out --difficulty", tiles = .1.tile_count())]
    OtherDifficulty(usize, Difficulty),
    #[error("digits from {least} to {most} do not fit {difficulty}, which takes 0 to {top} with --up 0, or 1 to {states} with --up 1",
        states = .difficulty.states(), top = .difficulty.states() - 1)]
    Range { least: u16, most: u16, difficulty: Difficulty },
    #[error("the arrows of {0} cannot point that way; use {arrows}", arrows = arrows_of(*.0))]
    Direction(Difficulty),
    #[error(
        "these digits could count from 0 or from 1; add --up 1 if they are the numbers that the game shows, or --up 0 if 0 is up"
    )]
    WhichUp,
}

/// Says which reading was taken.
impl fmt::Display for Typed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.up {
            None => write!(formatter, "{}, typed as arrows", self.board.difficulty()),
            Some(up) => write!(formatter, "{}, typed with {up} as up", self.board.difficulty()),
        }
    }
}

/// The arrow character for an angle that the game uses.
pub(super) fn arrow_at(degrees: u16) -> char {
    ARROWS.iter().find(|(angle, _)| *angle == degrees).and_then(|(_, forms)| forms.chars().next()).unwrap_or('?')
}

fn arrows_of(difficulty: Difficulty) -> String {
    let states = u16::from(difficulty.states());
    (0..states).map(|value| arrow_at(value * 360 / states)).collect()
}

/// The order of the tiles, for help texts and errors.
pub(crate) fn tile_order() -> String {
    let picture = Difficulty::Expert.shape().lay_out(|tile| (tile + 1).to_string()).join("\n");
    format!("Type a square row by row. Type a hexagon column by column from the left, each from the top:\n\n{picture}")
}

/// Reads a board, working out whatever `up` and `difficulty` leave open.
///
/// When no reading can be solved, the likeliest is returned, so that the caller can look for the slip.
pub(crate) fn parse(text: &str, up: Option<u8>, difficulty: Option<Difficulty>) -> Result<Typed, TypedError> {
    let (symbols, arrows) = symbols(text)?;
    let shape = shape_of(symbols.len(), difficulty)?;
    let difficulties: Vec<Difficulty> = difficulty.map_or_else(|| Difficulty::on(shape).collect(), |only| vec![only]);
    let ups: Vec<Option<u8>> = match (arrows, up) {
        (true, _) => vec![None],
        (false, Some(up)) => vec![Some(up)],
        (false, None) => vec![Some(0), Some(1)],
    };
    let readings: Vec<Typed> = difficulties
        .iter()
        .flat_map(|&difficulty| ups.iter().map(move |&up| (difficulty, up)))
        .filter_map(|(difficulty, up)| interpret(&symbols, difficulty, up))
        .collect();

    let Some(&likeliest) = readings.first() else {
        let difficulty = difficulties[difficulties.len() - 1];
        let (least, most) = symbols.iter().fold((u16::MAX, 0), |(least, most), &one| (least.min(one), most.max(one)));
        return Err(if arrows {
            TypedError::Direction(difficulty)
        } else {
            TypedError::Range { least, most, difficulty }
        });
    };
    let Some(candidates) = Candidates::among(readings.iter().map(|reading| reading.board)) else {
        return Ok(likeliest);
    };
    let is_chosen = |reading: &Typed| {
        reading.board.difficulty() == candidates.likeliest().difficulty() && reading.board.is_solvable()
    };
    match readings.into_iter().filter(is_chosen).collect::<Vec<Typed>>()[..] {
        [only] => Ok(Typed { could_be_expert: candidates.could_be_expert(), ..only }),
        _ => Err(TypedError::WhichUp),
    }
}

/// The digits of the text, or else the angles of its arrows and `true`.
fn symbols(text: &str) -> Result<(Vec<u16>, bool), TypedError> {
    let (mut digits, mut angles) = (Vec::new(), Vec::new());
    for character in text.chars().filter(|&character| !character.is_whitespace() && !SEPARATORS.contains(character)) {
        match character {
            '0'..='9' => digits.push(character as u16 - '0' as u16),
            '０'..='９' => digits.push(character as u16 - '０' as u16),
            _ => {
                let arrow = ARROWS.iter().find(|(_, forms)| forms.contains(character));
                angles.push(arrow.ok_or(TypedError::Character(character))?.0);
            }
        }
    }
    match (digits.is_empty(), angles.is_empty()) {
        (false, false) => Err(TypedError::Mixed),
        (true, false) => Ok((angles, true)),
        (_, true) => Ok((digits, false)),
    }
}

fn shape_of(tiles: usize, difficulty: Option<Difficulty>) -> Result<Shape, TypedError> {
    let fitting =
        Difficulty::ALL.into_iter().find(|level| level.tile_count() == tiles).ok_or(TypedError::Count(tiles))?;
    match difficulty {
        Some(asked) if asked.shape() != fitting.shape() => Err(TypedError::OtherDifficulty(tiles, asked)),
        _ => Ok(fitting.shape()),
    }
}

fn interpret(symbols: &[u16], difficulty: Difficulty, up: Option<u8>) -> Option<Typed> {
    let step = 360 / u16::from(difficulty.states());
    let value = |&symbol: &u16| match up {
        None => symbol.is_multiple_of(step).then_some((symbol / step) as u8),
        Some(up) => (symbol as u8).checked_sub(up),
    };
    let values: Vec<u8> = symbols.iter().map(value).collect::<Option<_>>()?;
    Some(Typed { board: Board::new(difficulty, &values).ok()?, up, could_be_expert: false })
}

#[cfg(test)]
mod tests;
