//! Tells the gap from a tile whose number is hidden. Confusing them would turn a Torus into a 15-Puzzle.
//!
//! A gap has the grey of the background round the board, except where a pointer is on it, and has no rim of its own.
//! Both tests are needed, because a tile's fill can equal the background.

use super::rimless::Cells;
use crate::imaging::{Direction, Frame, Pitches};
use crate::vision::grid::Grid;
use crate::vision::numeric::{evenly_spaced, median};
use crate::vision::tiles::{Tile, TileCrop};

/// Two greys are the same if within this many levels, which is how far compression can shift a flat grey.
const SAME_GREY: f32 = 4.0;
/// How far from its centre a cell is sampled, in pitches.
const INSIDE: f32 = 0.38;
/// The samples along each side of that square.
const SAMPLES: usize = 9;
/// The fraction of them that must match the background. A pointer or a touch dot may cover the rest.
const LEAST_BARE_SHARE: f32 = 0.7;
/// How far outside the rims the background is sampled, in board widths.
const OUTSIDE: f32 = 0.02;

/// Sets an unread cell to the gap, if exactly one looks like a gap.
pub(super) fn mark(frame: &Frame, grid: &Grid, crops: &[TileCrop], each: &mut [Tile]) {
    let tolerance = SAME_GREY + median(crops.iter().map(|crop| crop.unevenness)).unwrap_or_default();
    let is_gap = |&cell: &usize| {
        let is_gap_on = |ground: f32| {
            is_bare(frame, grid, cell, ground, tolerance) && Cells::of(frame, grid).is_rimless(cell, ground)
        };
        !each[cell].is_sure() && grounds(frame, grid).into_iter().flatten().any(is_gap_on)
    };
    if let [cell] = (0..each.len()).filter(is_gap).collect::<Vec<usize>>()[..] {
        each[cell] = Tile { value: 0, confidence: 1.0, ..Tile::UNREAD };
    }
}

/// Two estimates of the background's grey: round the board, and between the tiles' round corners, for a picture that is
/// cropped at the rims.
fn grounds(frame: &Frame, grid: &Grid) -> [Option<f32>; 2] {
    let grey = |place: Pitches| {
        Some(grid.pixel(place)).filter(|&at| frame.area().contains(at)).map(|at| frame.grey(at).into())
    };
    let (half, side) = (grid.half_height(), grid.width() as usize);
    let outside = Direction::ALONG_AXES.into_iter().flat_map(|outward| {
        let beyond = outward.pitches(half + OUTSIDE * grid.width());
        evenly_spaced(-half, half, side).map(move |along| beyond + Pitches::new(outward.y, outward.x) * along)
    });
    [median(outside.filter_map(grey)), median(square_of_places(half - 0.5, side - 1).filter_map(grey))]
}

fn square_of_places(reach: f32, count: usize) -> impl Iterator<Item = Pitches> {
    evenly_spaced(-reach, reach, count)
        .flat_map(move |x| evenly_spaced(-reach, reach, count).map(move |y| Pitches::new(x, y)))
}

fn is_bare(frame: &Frame, grid: &Grid, cell: usize, ground: f32, tolerance: f32) -> bool {
    let middle = grid.shape.centres()[cell];
    let is_ground = |&place: &Pitches| (f32::from(frame.grey(grid.pixel(middle + place))) - ground).abs() <= tolerance;
    square_of_places(INSIDE, SAMPLES).filter(is_ground).count() as f32 >= LEAST_BARE_SHARE * (SAMPLES * SAMPLES) as f32
}
