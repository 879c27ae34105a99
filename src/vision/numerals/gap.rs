//! Tells the gap from a tile whose number is hidden. Taking one for the other would turn a Torus into a 15-Puzzle.
//!
//! A gap has no ink, is as grey as the ground round the board, and has no rim of its own: where it meets a tile, the seam
//! is half of that between two tiles. A fill can equal the ground, so all three are needed.

use std::ops::Range;

use crate::imaging::{Direction, Frame, Pitches};
use crate::vision::grid::Grid;
use crate::vision::numeric::{mean, median, spread};
use crate::vision::sides::{Seam, Square};
use crate::vision::tiles::{Face, Tile};

/// Noise has less than this share of a number's contrast.
const FAINTEST_INK: f32 = 0.12;
/// Compression shifts a flat grey by up to so much.
const SAME_GREY: f32 = 4.0;
/// The cell is sampled this many pitches each way, at so many places a side. A pointer may lie on a few.
const INSIDE: f32 = 0.38;
const SAMPLES: usize = 9;
const LEAST_BARE_SHARE: f32 = 0.8;
/// In board widths: a rim's width, and how far beyond the rims the ground is sampled.
const RIM_WIDTH: f32 = 0.003;
const OUTSIDE: f32 = 0.02;
/// The gap's seams, as a share of those between tiles. With none at all, a cover hides its neighbours' rims too.
const ONE_RIM_OF_TWO: Range<f32> = 0.22..0.8;
/// A tile may lie this far from its cell, which adds to a seam the step from its fill to the ground.
const SNAP_PIXELS: f32 = 1.0;
/// At the board's edge a gap has no line at all. What a video leaves of one has less than this share of the other sides' contrast.
const FAINTEST_RIM: f32 = 0.3;

/// Marks as the gap any unread cell that is one.
pub(super) fn mark(frame: &Frame, grid: &Grid, faces: &[Face], contrast: f32, each: &mut [Tile]) {
    let has_no_ink = |cell: &usize| !each[*cell].is_sure() && faces[*cell].ink().peak() < FAINTEST_INK * contrast;
    let blank: Vec<usize> = (0..each.len()).filter(has_no_ink).collect();
    let [cell] = blank[..] else { return };
    let tolerance = SAME_GREY + median(faces.iter().map(|face| face.unevenness)).unwrap_or_default();
    let mut grounds = grounds(frame, grid).into_iter().flatten();
    if grounds.any(|ground| is_bare(frame, grid, cell, ground, tolerance) && has_no_rim(frame, grid, cell, ground)) {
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

/// Holds a cell's seams against those of the other cells.
fn has_no_rim(frame: &Frame, grid: &Grid, cell: usize, ground: f32) -> bool {
    let centres = grid.tiles();
    let squares: Vec<Square<'_>> = centres.iter().map(|&centre| Square::new(frame, centre, grid.scale)).collect();
    let neighbour = |one: usize, side: Direction| {
        let beside = centres[one].moved(grid.scale.to_pixels(side.pitches(1.0)));
        centres.iter().position(|centre| centre.distance(beside) < grid.pitch() / 2.0)
    };
    // A rim stands out less from a light fill, so it is measured as if both fills were the ground.
    let seam = |one: usize, side: Direction, other: usize, own_part: fn(&Seam) -> f32| {
        let fills = f32::from(squares[one].fill) + f32::from(squares[other].fill) - 2.0 * ground;
        let seam = squares[one].seam(side, squares[other].fill);
        own_part(&seam) + seam.other + RIM_WIDTH * grid.width() * fills
    };
    let pairs = (0..centres.len())
        .flat_map(|one| [Direction::RIGHT, Direction::DOWN].map(|side| (one, side, neighbour(one, side))));
    let between_tiles = pairs.filter_map(|(one, side, other)| {
        other
            .filter(|&other| one != cell && other != cell)
            .map(|other| seam(one, side, other, |seam| seam.own_lighter + seam.own_darker))
    });
    let Some(usual) = median(between_tiles) else { return false };

    // A strip of fill that a cover has left must not cancel the rim beside it.
    let like_a_rim: fn(&Seam) -> f32 = if usual > 0.0 { |seam| seam.own_lighter } else { |seam| seam.own_darker };
    let strongest = Direction::ALONG_AXES.map(|side| squares[cell].contrast(side)).into_iter().fold(0.0, f32::max);
    let (mut shares, mut errors) = (Vec::new(), Vec::new());
    for side in Direction::ALONG_AXES {
        match neighbour(cell, side) {
            Some(other) if squares[cell].shows(side) => {
                shares.push(seam(cell, side, other, like_a_rim) / usual);
                errors.push((SNAP_PIXELS / grid.pitch() * (f32::from(squares[other].fill) - ground) / usual).abs());
            }
            None if squares[cell].contrast(side) < FAINTEST_RIM * strongest => {}
            _ => return false,
        }
    }
    let measured = mean(shares.into_iter()).zip(mean(errors.into_iter()));
    measured.is_some_and(|(share, error)| share + error >= ONE_RIM_OF_TWO.start && share < ONE_RIM_OF_TWO.end)
}
