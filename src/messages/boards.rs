//! What is wrong with a board that a player has typed or entered.

use crate::english::counted;
use crate::games::arrow::Difficulty;
use crate::games::arrow::typed::{self as arrows, arrows_of, tile_order};
use crate::games::numbered::{Kind, Variant, typed as numbers};
use crate::games::{Minigame, Mistake, Wanted};
use crate::messages::Explain;
use crate::problem::{Fix, Problem};

const COMPARE: &str = "Check it against the game.";
const ANY_DIFFICULTY: Fix = Fix::Set("difficulty", "auto");

impl Explain for Mistake {
    fn problem(&self) -> Problem {
        match *self {
            Self::Unfilled(count) => {
                Problem::new(format!("{} to go", counted(count, "tile")), "Fill in those with a question mark.")
            }
            Self::Repeated => {
                Problem::new("a number shows twice", "Each has to show once.").with_fix("", Fix::CheckSuspects)
            }
            Self::UnsolvableNumbers => Problem::new(
                "no moves can solve this board",
                "Two tiles are probably swapped: check each row against the game.",
            ),
            Self::UnsolvableArrows { has_suspects: true } => {
                Problem::new("no taps can solve this board", "One tile is wrong, or perhaps two.")
                    .with_fix("", Fix::CheckSuspects)
            }
            Self::UnsolvableArrows { has_suspects: false } => Problem::new(
                "no taps can solve this board",
                "Two or more tiles may be wrong. Check each, their order, and the difficulty.",
            ),
            Self::OtherMinigame(minigame) => Problem::new(format!("this is a board of the {minigame}"), COMPARE)
                .with_fix("If it is right,", Fix::Set("game", minigame.code())),
            Self::NoSuchLevel(difficulty) => Problem::new(
                format!("only the Arrow Puzzle has {difficulty}"),
                "Choose easy, medium or hard as the difficulty.",
            )
            .with_fix("Or", ANY_DIFFICULTY),
        }
    }
}

impl Explain for arrows::TypedError {
    fn problem(&self) -> Problem {
        let with_order = |problem: Problem| problem.with_details([""]).with_details(tile_order().lines());
        match self {
            Self::Character(character) => Problem::new(
                format!("{character:?} is neither a digit, an arrow nor one of U R D L"),
                "Type one of those for each tile.",
            ),
            Self::Mixed(character) => Problem::new(
                format!("the board mixes digits with {character:?}, which stands for an arrow"),
                "Use digits or arrows alone.",
            ),
            &Self::Count(tiles) => {
                let what = format!("the board has {tiles} tiles, but Easy has 9, Medium 16, and Hard and Expert 37");
                // The hexagon's order is long, and of no use for what is nearer to a square.
                let may_be_hexagon = tiles > 2 * Difficulty::Easy.tile_count();
                if may_be_hexagon { with_order(Problem::new(what, COMPARE)) } else { Problem::new(what, COMPARE) }
            }
            Self::Slip { name, number, typed, wanted } => {
                Problem::new(format!("{name} {number} has {typed} tiles, but should have {wanted}"), COMPARE)
            }
            Self::Lengths(lengths) => {
                let lengths = listed(lengths);
                let what =
                    format!("lines or groups of {lengths} tiles are not those of any board, so their order is unclear");
                with_order(Problem::new(what, COMPARE))
            }
            Self::Padded(count) => with_order(Problem::new(
                format!(
                    "these {count} values look like a hexagon padded out to an array 7 wide, as some solvers store it"
                ),
                "Leave out the padding, and type only the 37 tiles.",
            )),
            Self::Transposed => Problem::new(
                "^T after several rows would swap rows and columns",
                "Type the board as it looks, with no ^T.",
            ),
            Self::Negative => {
                Problem::new("the board has a negative number", "Count clockwise from up, so that there is none.")
            }
            Self::TwoBoards => Problem::new(
                "the first line and the drawing under it show different boards",
                "Keep only the right one.",
            ),
            Self::OtherUp(up) => Problem::new(
                format!("the text says that {up} is up, but you named another digit"),
                "Correct one of the two.",
            ),
            Self::OtherDifficulty(tiles, asked) => {
                Problem::new(format!("the board has {tiles} tiles, but {asked} has {}", asked.tile_count()), COMPARE)
                    .with_fix("If it is right,", ANY_DIFFICULTY)
            }
            Self::OtherHeading(tiles, named) => Problem::new(
                format!("the board has {tiles} tiles, but the text calls it {named}, which has {}", named.tile_count()),
                "Correct one of the two.",
            ),
            Self::Range { least, most, difficulty } => Problem::new(
                format!("digits from {least} to {most} do not fit {difficulty}"),
                format!(
                    "It takes 0 to {} with 0 as up, or 1 to {} with 1 as up.",
                    difficulty.states() - 1,
                    difficulty.states()
                ),
            ),
            &Self::Direction(difficulty) => Problem::new(
                format!("the arrows of {difficulty} cannot point that way"),
                format!("Use {}.", arrows_of(difficulty)),
            ),
            Self::WhichUp => {
                Problem::new("these digits could count from 0 or from 1", "Say which is up.").with_fix("", Fix::NameUp)
            }
        }
    }
}

impl Explain for numbers::TypedError {
    fn problem(&self) -> Problem {
        let or_as = |problem: Problem, kind: Kind, side: usize| match Variant::of(kind, side) {
            Some(_) => problem.with_fix("If it is of the other minigame,", Fix::Set("game", kind.minigame().code())),
            None => problem,
        };
        match *self {
            Self::Word(ref word) => Problem::new(
                format!("{word:?} is not a number"),
                "Type each tile as its number, with no letters: row by row, with spaces between them, and 0 for a gap.",
            ),
            Self::Count(cells, wanted) => {
                let sizes = match wanted {
                    Wanted::Only(Minigame::Fifteen) => "a 15-Puzzle has 9, 16 or 25",
                    Wanted::Only(Minigame::Torus) => "a Torus has 9, 25 or 36",
                    _ => "a 15-Puzzle has 9, 16 or 25, and a Torus 9, 25 or 36",
                };
                Problem::new(
                    format!("the board has {cells} cells, but {sizes}"),
                    "Put a space between the numbers, and type 0 for a gap.",
                )
            }
            Self::Row { row, typed, wanted } => Problem::new(
                format!("row {row} has {typed} cells, but should have {wanted}"),
                "Check it against the game, and type 0 for a gap.",
            ),
            Self::Rows(ref lengths) => Problem::new(
                format!("rows of {} cells make no square", listed(lengths)),
                "Type each row as it is in the game, or all the numbers on one line with only spaces between them.",
            ),
            Self::NoGap(side) => or_as(
                Problem::new("the board has no gap, but a 15-Puzzle needs one", "Type 0 for it."),
                Kind::Torus,
                side,
            ),
            Self::Gap(side) => {
                let problem =
                    Problem::new("the board has a gap, but a Torus has none", "Type its number, counted from 1.");
                or_as(problem, Kind::Fifteen, side)
            }
            Self::Numbers(ref slips) => Problem::new(slips, "Check those cells against the game."),
            Self::OtherDifficulty(variant) => {
                Problem::new(format!("the board is {variant}, which is not the difficulty that you asked for"), COMPARE)
                    .with_fix("If it is right,", ANY_DIFFICULTY)
            }
        }
    }
}

/// The first few lengths, since a wrong file may have any number of lines.
fn listed(lengths: &[usize]) -> String {
    const MOST: usize = 13;
    let first: Vec<String> = lengths.iter().take(MOST).map(usize::to_string).collect();
    first.join(", ") + if lengths.len() > MOST { ", …" } else { "" }
}
