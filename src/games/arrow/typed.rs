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

/// A board, and the reading of the text that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Typed {
    pub(crate) board: Board,
    /// The digit for up, or `None` for arrows.
    pub(crate) up: Option<u8>,
    pub(crate) order: Order,
    /// Whether it was taken for Hard, but would be solvable as Expert too.
    pub(crate) could_be_expert: bool,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TypedError {
    #[error("{0:?} is neither a digit, an arrow nor one of U R D L; type one of those for each tile")]
    Character(char),
    #[error("the board mixes digits with {0:?}, which stands for an arrow; use digits or arrows alone")]
    Mixed(char),
    #[error("the board has {0} tiles, but Easy has 9, Medium 16, and Hard and Expert 37{order}", order = order_for(*.0))]
    Count(usize),
    #[error("{name} {number} has {typed} tiles, but should have {wanted}; check it against the game")]
    Slip { name: &'static str, number: usize, typed: usize, wanted: usize },
    #[error("lines or groups of {lengths} tiles are not those of any board, so their order is unclear\n\n{order}", lengths = listed(.0), order = tile_order())]
    Lengths(Vec<usize>),
    #[error(
        "these {0} values look like a hexagon padded out to an array 7 wide, as some solvers store it; leave out the padding, \
         and type only the 37 tiles\n\n{order}", order = tile_order()
    )]
    Padded(usize),
    #[error("^T after several rows would swap rows and columns; type the board as it looks, with no ^T")]
    Transposed,
    #[error("the board has a negative number; count clockwise from up, so that there is none")]
    Negative,
    #[error("the first line and the drawing under it show different boards; keep only the right one")]
    TwoBoards,
    #[error("the text says that {0} is up, but --up says otherwise; leave out --up")]
    OtherUp(u8),
    #[error("the board has {0} tiles, but {1} has {tiles}; check it, or leave out --difficulty", tiles = .1.tile_count())]
    OtherDifficulty(usize, Difficulty),
    #[error("the board has {0} tiles, but the text calls it {1}, which has {tiles}; correct one of the two", tiles = .1.tile_count())]
    OtherHeading(usize, Difficulty),
    #[error("digits from {least} to {most} do not fit {difficulty}, which takes 0 to {top} with --up 0, or 1 to {states} with --up 1",
        states = .difficulty.states(), top = .difficulty.states() - 1)]
    Range { least: u8, most: u8, difficulty: Difficulty },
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

fn listed(numbers: &[usize]) -> String {
    numbers.iter().map(usize::to_string).collect::<Vec<String>>().join(", ")
}

/// The hexagon's order is long, and of no use for what is nearer to a square.
fn order_for(tiles: usize) -> String {
    if tiles > 2 * Difficulty::Easy.tile_count() {
        format!("\n\n{}", tile_order())
    } else {
        "; check it against the game".to_owned()
    }
}

fn arrows_of(difficulty: Difficulty) -> String {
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
/// When no reading can be solved, the likeliest is returned, so that the caller can look for the slip.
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
