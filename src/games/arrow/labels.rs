//! Checks the labels that a player gives a picture against what the built-in looks read in it.
//!
//! Wrong labels can be consistent, as when the values are counted anticlockwise. A profile learnt from them would read
//! every tile with confidence, but its taps would not solve the board.

use super::{Board, Reader};
use crate::imaging::{Frame, Pitches, Shape};
use crate::vision::Layout;

/// Up to this many differing tiles are reported as typing mistakes.
const MOST_MISTYPED: usize = 3;

/// Labels that differ from a sure reading.
#[derive(Debug)]
pub(crate) struct Contradiction {
    pub(crate) read: Board,
    pub(crate) label: Board,
    pub(crate) slip: Slip,
}

/// The likeliest cause of a contradiction.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Slip {
    Anticlockwise,
    OtherStart,
    OtherOrder,
    Mistyped(Vec<String>),
    OtherBoard,
}

/// `None` when the built-in looks agree, or are not sure.
pub(crate) fn contradiction(frame: &Frame, layout: &Layout, label: Board) -> Option<Contradiction> {
    let mut reader = Reader::new();
    let likeliest = reader.read_at(frame, layout).ok()?.board();
    reader.accept_only(label.difficulty());
    let read = reader.read_at(frame, layout).map_or(likeliest, |reading| reading.board());
    (read != label).then(|| Contradiction { read, label, slip: Slip::between(&read, &label) })
}

impl Slip {
    fn between(read: &Board, label: &Board) -> Self {
        let (shape, states) = (read.difficulty().shape(), read.difficulty().states());
        let pairs = || read.values().iter().copied().zip(label.values().iter().copied());
        let is_constant = |combine: &dyn Fn((u8, u8)) -> u8| {
            let combined: Vec<u8> = pairs().map(|pair| combine(pair) % states).collect();
            read.difficulty() == label.difficulty() && combined.iter().all(|&one| one == combined[0])
        };
        let is_reordered =
            |order: &Vec<usize>| order.iter().map(|&tile| read.values()[tile]).eq(label.values().iter().copied());
        let differing: Vec<usize> =
            pairs().enumerate().filter(|(_, (read, label))| read != label).map(|(tile, _)| tile).collect();
        if is_constant(&|(read, label)| read + states - label) {
            Self::OtherStart
        } else if is_constant(&|(read, label)| read + label) {
            Self::Anticlockwise
        } else if (1..=MOST_MISTYPED).contains(&differing.len()) {
            Self::Mistyped(differing.into_iter().map(|tile| shape.describe(tile)).collect())
        } else if other_orders(shape).iter().any(is_reordered) {
            Self::OtherOrder
        } else {
            Self::OtherBoard
        }
    }
}

/// The tiles by rows and by columns, each begun at any corner.
fn other_orders(shape: Shape) -> Vec<Vec<usize>> {
    let centres = shape.centres();
    let order = |key: &dyn Fn(Pitches) -> [f32; 2]| {
        let mut tiles: Vec<usize> = (0..centres.len()).collect();
        tiles.sort_by_key(|&tile| key(centres[tile]).map(|pitches| (4.0 * pitches).round() as i32));
        tiles
    };
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
    corners
        .into_iter()
        .flat_map(|(x, y)| [order(&|at| [x * at.x, y * at.y]), order(&|at| [y * at.y, x * at.x])])
        .collect()
}
