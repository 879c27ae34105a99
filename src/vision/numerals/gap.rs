//! Tells the gap from a tile whose number is hidden. Taking one for the other would turn a Torus into a 15-Puzzle.
//!
//! A gap is as grey as the ground round the board, but for a pointer on it, and has no rim of its own. A fill can equal
//! the ground, so both are needed.

use super::rimless::Cells;
use crate::imaging::{Direction, Frame, Pitches};
use crate::vision::grid::Grid;
use crate::vision::numeric::{median, spread};
use crate::vision::tiles::{Face, Tile};

/// Compression shifts a flat grey by up to so much.
const SAME_GREY: f32 = 4.0;
/// The cell is sampled this many pitches each way, at so many places a side. A pointer or a touch dot may lie on some.
const INSIDE: f32 = 0.38;
const SAMPLES: usize = 9;
const LEAST_BARE_SHARE: f32 = 0.7;
/// The ground is sampled so many board widths beyond the rims.
const OUTSIDE: f32 = 0.02;

/// Marks as the gap the one unread cell that is one.
pub(super) fn mark(frame: &Frame, grid: &Grid, faces: &[Face], each: &mut [Tile]) {
    let tolerance = SAME_GREY + median(faces.iter().map(|face| face.unevenness)).unwrap_or_default();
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

/// The grey round the board, and for a picture that ends at the rims, that between the tiles' round corners.
fn grounds(frame: &Frame, grid: &Grid) -> [Option<f32>; 2] {
    let grey = |place: Pitches| {
        Some(grid.pixel(place)).filter(|&at| frame.area().contains(at)).map(|at| frame.grey(at).into())
    };
    let (half, side) = (grid.half_height(), grid.width() as usize);
    let outside = Direction::ALONG_AXES.into_iter().flat_map(|outward| {
        let beyond = outward.pitches(half + OUTSIDE * grid.width());
        spread(-half, half, side).map(move |along| beyond + Pitches::new(outward.y, outward.x) * along)
    });
    [median(outside.filter_map(grey)), median(square_of_places(half - 0.5, side - 1).filter_map(grey))]
}

fn square_of_places(reach: f32, count: usize) -> impl Iterator<Item = Pitches> {
    spread(-reach, reach, count).flat_map(move |x| spread(-reach, reach, count).map(move |y| Pitches::new(x, y)))
}

fn is_bare(frame: &Frame, grid: &Grid, cell: usize, ground: f32, tolerance: f32) -> bool {
    let middle = grid.shape.centres()[cell];
    let is_ground = |&place: &Pitches| (f32::from(frame.grey(grid.pixel(middle + place))) - ground).abs() <= tolerance;
    square_of_places(INSIDE, SAMPLES).filter(is_ground).count() as f32 >= LEAST_BARE_SHARE * (SAMPLES * SAMPLES) as f32
}
