//! Boards as people type them.

mod order;
mod signs;
mod text;

use std::fmt;

use super::candidates::Candidates;
use super::{Board, Difficulty};
use crate::imaging::Shape;
pub(crate) use order::Order;
use signs::Sign;
pub(super) use signs::arrow_at;
use text::Pasted;

/// The heading of the last part of arrowbot's answer. When an answer is pasted back, everything from here is ignored.
pub(crate) const TAPS_AS_TYPED: &str = "The same taps, in the lines that you typed";

/// A parsed board, and how its text was interpreted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Typed {
    pub(crate) board: Board,
    /// The digit for up, or `None` for arrows.
    pub(crate) up: Option<u8>,
    pub(crate) order: Order,
    /// Whether it was taken for Hard, but would be solvable as Expert too.
    pub(crate) could_be_expert: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum TypedError {
    Character(char),
    Mixed(char),
    Count(usize),
    Slip { name: &'static str, number: usize, typed: usize, wanted: usize },
    Lengths(Vec<usize>),
    Padded(usize),
    Transposed,
    Negative,
    TwoBoards,
    OtherUp(u8),
    OtherDifficulty(usize, Difficulty),
    OtherHeading(usize, Difficulty),
    Range { least: u8, most: u8, difficulty: Difficulty },
    Direction(Difficulty),
    WhichUp,
}

/// Says how the text was interpreted.
impl fmt::Display for Typed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let difficulty = self.board.difficulty();
        let signs = self.up.map_or("as arrows".to_owned(), |up| format!("with {up} as up"));
        let order = match self.order {
            _ if !difficulty.shape().is_hexagon() => "",
            Order::Usual | Order::Unmarked | Order::ColumnsOnLines => ", column by column",
            Order::AsOnScreen => ", row by row as on the screen",
        };
        write!(formatter, "{difficulty}, typed {signs}{order}")
    }
}

impl Typed {
    /// Whether it was taken for Expert, but has only the digits of up and down, which is all that Hard has.
    pub(crate) fn may_be_hard(&self) -> bool {
        let is_up_or_down = |value: &u8| value.is_multiple_of(Difficulty::Expert.states() / 2);
        self.up.is_some()
            && self.board.difficulty() == Difficulty::Expert
            && !self.board.is_solved()
            && self.board.values().iter().all(is_up_or_down)
    }

    /// Whether a hexagon whose text does not show its order would be another solvable board, if it was typed by rows.
    pub(crate) fn is_solvable_by_rows(&self) -> bool {
        let by_rows = || Board::new(self.board.difficulty(), &Order::AsOnScreen.sorted(self.board.values()));
        self.order == Order::Unmarked
            && self.board.difficulty().shape().is_hexagon()
            && by_rows().is_ok_and(|other| other != self.board && other.is_solvable())
    }
}

/// Whether a word could be a part of a board that a shell has split.
pub(crate) fn could_be_part(word: &str) -> bool {
    signs::tiles(&signs::abbreviated(word)).is_ok() && !word.starts_with('-')
}

pub(crate) fn arrows_of(difficulty: Difficulty) -> String {
    let states = u16::from(difficulty.states());
    (0..states).map(|value| arrow_at(value * 360 / states)).collect()
}

/// The order of the tiles, for help texts and errors.
pub(crate) fn tile_order() -> String {
    let picture = Difficulty::Expert.shape().lay_out(|tile| (tile + 1).to_string()).join("\n");
    format!(
        "Type a square row by row. Type a hexagon as it looks, in 13 lines, or else column by column from the left, each \
         from the top:\n\n{picture}"
    )
}

/// Reads a board, working out whatever `up` and `difficulty` leave open.
///
/// When no interpretation is solvable, the likeliest is returned, so that the caller can look for the typing mistake.
pub(crate) fn parse(text: &str, up: Option<u8>, difficulty: Option<Difficulty>) -> Result<Typed, TypedError> {
    let pasted = Pasted::of(text)?;
    if let Some(stated) = pasted.up.filter(|&stated| up.is_some_and(|asked| asked != stated)) {
        return Err(TypedError::OtherUp(stated));
    }
    let parse =
        |lines: &Vec<String>| parse_tiles(&lines.join("\n"), up.or(pasted.up), difficulty.or(pasted.difficulty));
    let copies: Vec<Typed> =
        pasted.copies.iter().map(parse).collect::<Result<_, _>>().map_err(|error| match error {
            TypedError::OtherDifficulty(tiles, named) if difficulty.is_none() => TypedError::OtherHeading(tiles, named),
            other => other,
        })?;
    if copies.iter().all(|copy| copy.board == copies[0].board) { Ok(copies[0]) } else { Err(TypedError::TwoBoards) }
}

fn parse_tiles(text: &str, up: Option<u8>, difficulty: Option<Difficulty>) -> Result<Typed, TypedError> {
    let tiles = signs::tiles(text)?;
    let order = Order::of(text)?;
    let (shape, tiles) = (shape_of(tiles.len(), difficulty)?, order.sorted(&tiles));
    let digits = || tiles.iter().filter_map(|sign| if let &Sign::Digit(digit) = sign { Some(digit) } else { None });
    let range = digits().min().zip(digits().max());
    let difficulties: Vec<Difficulty> = difficulty.map_or_else(|| Difficulty::on(shape).collect(), |only| vec![only]);
    let ups: Vec<Option<u8>> = match (range, up) {
        (None, _) => vec![None],
        (Some(_), Some(up)) => vec![Some(up)],
        (Some(_), None) => vec![Some(0), Some(1)],
    };
    let readings: Vec<Typed> = difficulties
        .iter()
        .flat_map(|&difficulty| ups.iter().map(move |&up| (difficulty, up)))
        .filter_map(|(difficulty, up)| {
            Some(Typed { board: board_of(&tiles, difficulty, up)?, up, order, could_be_expert: false })
        })
        .collect();

    let Some(&likeliest) = readings.first() else {
        let difficulty = difficulties[difficulties.len() - 1];
        return Err(range.map_or(TypedError::Direction(difficulty), |(least, most)| TypedError::Range {
            least,
            most,
            difficulty,
        }));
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

fn shape_of(tiles: usize, difficulty: Option<Difficulty>) -> Result<Shape, TypedError> {
    let shape = Difficulty::shape_with(tiles).ok_or(TypedError::Count(tiles))?;
    match difficulty {
        Some(asked) if asked.shape() != shape => Err(TypedError::OtherDifficulty(tiles, asked)),
        _ => Ok(shape),
    }
}

fn board_of(tiles: &[Sign], difficulty: Difficulty, up: Option<u8>) -> Option<Board> {
    let step = 360 / u16::from(difficulty.states());
    let value = |sign: &Sign| match *sign {
        Sign::Arrow(degrees) => degrees.is_multiple_of(step).then_some((degrees / step) as u8),
        Sign::Digit(digit) => digit.checked_sub(up?),
        Sign::Separator => None,
    };
    Board::new(difficulty, &tiles.iter().map(value).collect::<Option<Vec<u8>>>()?).ok()
}

#[cfg(test)]
mod tests;
