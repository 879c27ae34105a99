//! Boards and their moves, as text and as JSON.

use serde::Serialize;

use crate::english::counted;
use crate::games::arrow::typed::TAPS_AS_TYPED;
use crate::games::arrow::{Board, Difficulty, Solution};
use crate::games::{AnyBoard, AnyReading, Minigame, Move, Puzzle, numbered};
use crate::imaging::Pixel;

/// The steps of a long plan stand in columns of so many.
const STEPS_IN_A_COLUMN: usize = 25;

/// What `solve --json` prints.
#[derive(Serialize)]
pub(super) struct Answer<'a> {
    game: Minigame,
    difficulty: Difficulty,
    board: &'a [u8],
    #[serde(flatten)]
    plan: Plan<'a>,
    tiles: Option<Vec<[u32; 2]>>,
    button: Option<[u32; 2]>,
    confidences: Option<Vec<f64>>,
    reward: Option<u64>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Plan<'a> {
    Taps { taps: Vec<u8>, total_taps: usize },
    Moves { moves: &'a [Move], total_moves: usize, is_fewest: bool },
}

impl<'a> Answer<'a> {
    pub(super) fn new(board: &'a AnyBoard, moves: &'a [Move], reading: Option<&AnyReading>) -> Self {
        let whole = |at: Pixel| [at.x as u32, at.y as u32];
        let plan = match board {
            AnyBoard::Arrow(board) => {
                Plan::Taps { taps: Solution::of(board, moves).taps().to_vec(), total_taps: moves.len() }
            }
            AnyBoard::Numbered(_) => {
                Plan::Moves { moves, total_moves: moves.len(), is_fewest: board.puzzle().is_fewest(moves.len()) }
            }
        };
        Self {
            game: board.puzzle().minigame(),
            difficulty: board.puzzle().difficulty(),
            board: board.values(),
            plan,
            tiles: reading.map(|reading| reading.tiles().into_iter().map(whole).collect()),
            button: reading.and_then(AnyReading::button).map(whole),
            confidences: reading
                .map(|reading| reading.confidences().iter().map(|&sure| rounded(sure.into(), 2)).collect()),
            reward: reading.and_then(AnyReading::reward),
        }
    }
}

pub(super) fn rounded(value: f64, places: i32) -> f64 {
    (value * 10_f64.powi(places)).round() / 10_f64.powi(places)
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results have only text keys")
}

/// Blocks of text next to each other, each under its heading.
pub(super) fn side_by_side(blocks: &[(String, Vec<String>)]) -> String {
    let width = |(heading, lines): &(String, Vec<String>)| {
        lines.iter().chain([heading]).map(|line| line.chars().count()).max().unwrap_or(0)
    };
    let height = blocks.iter().map(|(_, lines)| lines.len()).max().unwrap_or(0);
    let line = |row: usize| {
        let cell = |block: &(String, Vec<String>)| {
            let text = std::iter::once(&block.0).chain(&block.1).nth(row).map_or("", String::as_str);
            format!("{text:<0$}    ", width(block))
        };
        blocks.iter().map(cell).collect::<String>().trim_end().to_owned()
    };
    (0..=height).map(line).collect::<Vec<_>>().join("\n")
}

/// One tile as the player knows it. `up` is the digit for up, or `None` for arrows.
pub(super) fn value(board: &Board, tile: usize, up: Option<u8>) -> String {
    up.map_or_else(|| board.arrow(tile).to_string(), |up| (board.values()[tile] + up).to_string())
}

/// The board and the taps, each in the board's own shape.
pub(super) fn plan(board: &Board, solution: &Solution, up: Option<u8>) -> String {
    let shape = board.difficulty().shape();
    let value = |tile: usize| value(board, tile, up);
    let taps = |tile: usize| taps_on(solution, tile);
    let pictures =
        side_by_side(&[("   Board".to_owned(), shape.lay_out(value)), ("   Taps".to_owned(), shape.lay_out(taps))]);
    match solution.total() {
        0 => format!("{pictures}\n\nThe board is solved already."),
        total => format!("{pictures}\n\n{}, in any order.", counted(total, "tap")),
    }
}

/// A hexagon's taps, a column to a line. Its taps turn with it, so they fit whichever edge the lines began from.
pub(super) fn taps_as_typed(board: &Board, solution: &Solution) -> String {
    let (lengths, mut tiles) = (board.difficulty().shape().lines(), 0..board.values().len());
    let longest = lengths.iter().copied().max().unwrap_or_default();
    let line = |length: usize| {
        let counts: Vec<String> = tiles.by_ref().take(length).map(|tile| taps_on(solution, tile)).collect();
        format!("   {}{}", " ".repeat(longest - length), counts.join(" "))
    };
    format!("{TAPS_AS_TYPED}:\n\n{}", lengths.into_iter().map(line).collect::<Vec<String>>().join("\n"))
}

fn taps_on(solution: &Solution, tile: usize) -> String {
    Some(solution.taps()[tile]).filter(|&count| count > 0).map_or(".".to_owned(), |count| count.to_string())
}

/// The board, and its moves as numbered steps.
pub(super) fn steps(board: &numbered::Board, moves: &[Move]) -> String {
    let label = |cell: usize| {
        Some(board.numbers()[cell]).filter(|&number| number > 0).map_or("_".to_owned(), |number| number.to_string())
    };
    let drawing = board.variant().shape().lay_out(label).join("\n");
    let Some(first) = moves.first() else { return format!("{drawing}\n\nThe board is solved already.") };

    let lines: Vec<String> =
        (1..).zip(numbered::steps(*board, moves)).map(|(count, step)| format!("{count:>3}. {step}")).collect();
    let height = lines.len().div_ceil(lines.len().div_ceil(STEPS_IN_A_COLUMN));
    let columns: Vec<(String, Vec<String>)> =
        lines.chunks(height).map(|column| (String::new(), column.to_vec())).collect();
    let how = if first.is_tap() {
        "A tap slides all the tiles between it and the gap."
    } else {
        "Drag the tile with that number by so many cells, and its whole line goes with it."
    };
    let puzzle = Puzzle::from(board.variant());
    let total = counted(moves.len(), puzzle.word_for_move());
    let claim =
        if puzzle.is_fewest(moves.len()) { "the fewest possible" } else { "short, but perhaps not the shortest" };
    format!("{drawing}\n{}\n\n{total}, in this order ({claim}).\n{how}", side_by_side(&columns))
}
