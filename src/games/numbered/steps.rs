//! A plan as instructions for a player: each step names the number that is on the tile to touch at that point.

use std::fmt;

use super::Board;
use crate::games::Move;

pub(crate) struct Step {
    pub(super) number: u8,
    /// `None` for a tap.
    pub(super) drag: Option<Drag>,
}

#[derive(Clone, Copy)]
pub(super) struct Drag {
    pub(super) right: isize,
    pub(super) down: isize,
    pub(super) cells: usize,
}

pub(crate) fn steps(mut board: Board, moves: &[Move]) -> Vec<Step> {
    let step = |&next: &Move| {
        let slide = board.slide(next).filter(|_| !next.is_tap());
        let drag = slide.map(|slide| Drag { right: slide.right, down: slide.down, cells: slide.steps });
        let step = Step { number: board.numbers()[next.from], drag };
        board.apply(next);
        step
    };
    moves.iter().map(step).collect()
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Drag { right, down, cells }) = self.drag else { return write!(formatter, "tap {}", self.number) };
        let way = match (right, down) {
            (1, _) => "right",
            (-1, _) => "left",
            (_, 1) => "down",
            _ => "up",
        };
        write!(formatter, "drag {} {way} by {cells}", self.number)
    }
}
