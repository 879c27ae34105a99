//! Each puzzle as the page needs it to draw a board and to take one in.

use serde::Serialize;

use crate::games::arrow::Difficulty;
use crate::games::{Minigame, Puzzle, numbered};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entry {
    game: Minigame,
    difficulty: Difficulty,
    game_name: String,
    difficulty_name: &'static str,
    /// Its tiles are squares, each number shows once, and its moves have an order.
    is_numbered: bool,
    /// In tiles, as are the tiles' centres, which count from the top left corner.
    width: f32,
    height: f32,
    tiles: Vec<Tile>,
    /// All that a tile can show.
    faces: Vec<Face>,
}

#[derive(Serialize)]
struct Tile {
    x: f32,
    y: f32,
    place: String,
}

#[derive(Serialize)]
struct Face {
    value: u8,
    /// As the game shows it, which for the gap is not at all.
    digits: String,
    /// For a screen reader.
    name: String,
    /// An arrow's turn, clockwise from up.
    degrees: Option<u16>,
}

pub(super) fn all() -> Vec<Entry> {
    Puzzle::all().map(entry).collect()
}

fn entry(puzzle: Puzzle) -> Entry {
    let (shape, size) = (puzzle.shape(), puzzle.shape().size());
    let centres = shape.centres().into_iter().map(|centre| centre + size * 0.5);
    Entry {
        game: puzzle.minigame(),
        difficulty: puzzle.difficulty(),
        game_name: puzzle.minigame().to_string(),
        difficulty_name: puzzle.level().name,
        is_numbered: matches!(puzzle, Puzzle::Numbered(_)),
        width: size.x,
        height: size.y,
        tiles: centres.enumerate().map(|(tile, at)| Tile { x: at.x, y: at.y, place: shape.describe(tile) }).collect(),
        faces: match puzzle {
            Puzzle::Arrow(level) => (0..level.states()).map(|value| arrow(value, level.states())).collect(),
            Puzzle::Numbered(variant) => numbered::Board::solved(variant).numbers().iter().map(number).collect(),
        },
    }
}

fn arrow(value: u8, states: u8) -> Face {
    let degrees = u16::from(value) * 360 / u16::from(states);
    let name = match degrees {
        0 => "up",
        1..90 => "up and right",
        90 => "right",
        91..180 => "down and right",
        180 => "down",
        181..270 => "down and left",
        270 => "left",
        _ => "up and left",
    };
    Face { value, digits: (value + 1).to_string(), name: name.to_owned(), degrees: Some(degrees) }
}

fn number(&value: &u8) -> Face {
    let digits = Some(value).filter(|&number| number > 0).map(|number| number.to_string());
    let name = digits.clone().unwrap_or_else(|| "gap".to_owned());
    Face { value, digits: digits.unwrap_or_default(), name, degrees: None }
}
