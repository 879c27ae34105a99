mod captions;
mod learning;
mod photos;
mod profiles;
mod reading;
mod sweep;

use crate::games::arrow::{Board, Difficulty};
use crate::imaging::Frame;
use crate::practice::{Painter, Style, View};

fn scrambled(difficulty: Difficulty, seed: u64) -> Board {
    Board::scrambled(difficulty, &mut fastrand::Rng::with_seed(seed))
}

fn draw(style: Style, board: &Board) -> Frame {
    Painter::new(style).draw(&View::of(board))
}
