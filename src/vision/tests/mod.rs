mod damage;
mod learning;
mod profiles;
mod reading;
mod sweep;

use crate::frame::Frame;
use crate::practice::{Painter, Style, View};
use crate::puzzle::{Board, Difficulty};

fn scrambled(difficulty: Difficulty, seed: u64) -> Board {
    Board::scrambled(difficulty, &mut fastrand::Rng::with_seed(seed))
}

fn draw(style: Style, board: &Board) -> Frame {
    Painter::new(style).draw(&View::of(board))
}
