//! Boards and their taps, as text and as JSON.

use serde::Serialize;

use crate::games::arrow::{Board, Difficulty, Reading, Solution};
use crate::imaging::Pixel;

/// What `solve --json` prints.
#[derive(Serialize)]
pub(super) struct Answer<'a> {
    difficulty: Difficulty,
    board: &'a [u8],
    taps: &'a [u8],
    total_taps: usize,
    tiles: Option<Vec<[u32; 2]>>,
    button: Option<[u32; 2]>,
    confidences: Option<Vec<f64>>,
    reward: Option<u64>,
}

impl<'a> Answer<'a> {
    pub(super) fn new(board: &'a Board, solution: &'a Solution, reading: Option<&Reading>) -> Self {
        let whole = |at: Pixel| [at.x as u32, at.y as u32];
        Self {
            difficulty: board.difficulty(),
            board: board.values(),
            taps: solution.taps(),
            total_taps: solution.total(),
            tiles: reading.map(|reading| reading.tiles().into_iter().map(whole).collect()),
            button: reading.and_then(Reading::button).map(whole),
            confidences: reading
                .map(|reading| reading.confidences().iter().map(|&sure| rounded(sure.into(), 2)).collect()),
            reward: reading.and_then(Reading::reward),
        }
    }
}

pub(super) fn rounded(value: f64, places: i32) -> f64 {
    (value * 10_f64.powi(places)).round() / 10_f64.powi(places)
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results have only text keys")
}

/// A number with its noun, such as "1 tap" or "2 taps".
pub(super) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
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
    let taps = |tile: usize| match solution.taps()[tile] {
        0 => ".".to_owned(),
        count => count.to_string(),
    };
    let pictures =
        side_by_side(&[("   Board".to_owned(), shape.lay_out(value)), ("   Taps".to_owned(), shape.lay_out(taps))]);
    match solution.total() {
        0 => format!("{pictures}\n\nThe board is solved already."),
        total => format!("{pictures}\n\n{}, in any order.", counted(total, "tap")),
    }
}
