mod reading;
mod solving;
mod sweep;
mod typing;

use super::{Board, Kind, Variant, typed};
use crate::games::{Minigames, Refusal, Wanted};
use crate::imaging::Frame;

fn board(text: &str) -> Board {
    typed::parse(text, Wanted::Any, None).unwrap()
}

fn scrambled(kind: Kind, side: usize, seed: u64) -> Board {
    Board::scrambled(Variant::of(kind, side).unwrap(), &mut fastrand::Rng::with_seed(seed))
}

fn read(minigames: &Minigames, frame: &Frame) -> Result<Vec<u8>, Refusal> {
    minigames.read_picture(frame).map(|reading| reading.board().values().to_vec())
}
