//! Whether a square block of tiles is a whole board, or the part of a larger one that a crop or a cover has left.
//!
//! Square boards of arrows have no checksum, so no later step would notice that nine tiles are part of sixteen.

use super::numeric::{evenly_spaced, mean, median};
use super::rims::BARE;
use crate::imaging::{Direction, Pitches, Shape};

/// The side of the largest square board of round tiles. A block of this size cannot be part of a larger one.
const LARGEST_SIDE: usize = 4;

// Lengths are in pitches.

/// How far beyond the rims to look. The game's times begin at 0.1, and so may the screen's edge.
const DEEPEST: f32 = 0.085;
/// How far a rim's blur reaches outside its circle.
const BLUR: f32 = 0.03;
/// The least such reach, in pixels.
const BLUR_PIXELS: f32 = 2.5;
/// The radii at which a rim is looked for, with room for an error in the grid.
const RIM: [f32; 2] = [0.45, 0.52];
/// The part of a circle that is sampled, in degrees from where it touches its neighbour.
const ARC: [f32; 2] = [12.0, 36.0];
const ARC_SAMPLES: usize = 12;
/// A difference counts only if it exceeds all three of these: a fraction of the rims' contrast, a multiple of the
/// noise, and a number of grey levels.
const SHARE_OF_RIM: f32 = 0.2;
const TIMES_NOISE: f32 = 1.5;
const FAINTEST: f32 = 2.0;

/// What lies just beyond one side of the block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Beyond {
    /// Bare ground, or the picture's edge.
    Nothing,
    Tiles,
    /// Something else, under which there could be tiles.
    Hidden,
}

/// Whether a block of tiles is a whole board. `grey` samples the picture at a position from the block's middle, and is
/// `None` outside the picture. `pitch` is in pixels.
pub(super) fn show_whole_board(grey: &dyn Fn(Pitches) -> Option<f32>, shape: Shape, pitch: f32) -> bool {
    let Shape::Square(tiles_a_side @ ..LARGEST_SIDE) = shape else { return true };
    let sides = Direction::ALONG_AXES.map(|outward| BlockSide { grey, tiles_a_side, pitch, outward });
    let noise = sides.iter().map(BlockSide::noise).fold(0.0, f32::max);
    let sides = sides.map(|side| side.beyond(noise));
    // A larger square would go on along both axes, so it is enough that the block plainly ends along one.
    let ends_along = |axis: usize| sides[axis] == Beyond::Nothing && sides[axis + 2] == Beyond::Nothing;
    !sides.contains(&Beyond::Tiles) && (ends_along(0) || ends_along(1))
}

struct BlockSide<'a> {
    grey: &'a dyn Fn(Pitches) -> Option<f32>,
    tiles_a_side: usize,
    pitch: f32,
    outward: Direction,
}

/// A position relative to the point where a tile touches the block's side.
#[derive(Clone, Copy)]
struct Spot {
    aside: f32,
    /// Outward from the side.
    depth: f32,
}

/// A spot in the gap between two edge tiles, which is background on every board.
const GAP: Spot = Spot { aside: 0.5, depth: -0.08 };

impl Spot {
    fn on_own_circle(radius: f32, way: Direction) -> Self {
        Self { aside: radius * way.y, depth: radius * way.x - 0.5 }
    }

    fn on_next_circle(radius: f32, way: Direction) -> Self {
        Self { aside: radius * way.y, depth: 0.5 - radius * way.x }
    }
}

impl BlockSide<'_> {
    /// The largest difference in grey between two arcs, at any of some radii. `spots` pairs a spot on one with one on
    /// the other. Each half of each tile has such arcs, and taking their median leaves out a pointer and some noise.
    fn contrast(&self, [least, most]: [f32; 2], spots: impl Fn(f32, Direction) -> Option<[Spot; 2]>) -> f32 {
        let (half, along) = (self.tiles_a_side as f32 / 2.0, Direction { x: -self.outward.y, y: self.outward.x });
        let ways: Vec<Direction> = evenly_spaced(ARC[0], ARC[1], ARC_SAMPLES).map(Direction::at_degrees).collect();
        let on_arc = |radius: f32, middle: f32, sign: f32| {
            let grey = |Spot { aside, depth }: Spot| {
                (self.grey)(self.outward.pitches(half + depth) + along.pitches(middle + sign * aside))
            };
            mean(
                ways.iter()
                    .filter_map(|&way| spots(radius, way))
                    .filter_map(|[spot, other]| Some(grey(spot)? - grey(other)?)),
            )
        };
        let on_all_arcs = |radius: f32| {
            let halves =
                evenly_spaced(-half, half, self.tiles_a_side).flat_map(|middle| [(middle, -1.0), (middle, 1.0)]);
            let differences: Vec<f32> = halves.filter_map(|(middle, sign)| on_arc(radius, middle, sign)).collect();
            // Of an even count there are two medians, and this is their mean.
            Some((median(differences.iter().copied())? - median(differences.iter().map(|one| -one))?).abs() / 2.0)
        };
        evenly_spaced(least, most, ((most - least) * self.pitch) as usize + 2)
            .filter_map(on_all_arcs)
            .fold(0.0, f32::max)
    }

    fn noise(&self) -> f32 {
        let elsewhere = Spot::on_own_circle(BARE[0], Direction::DOWN);
        self.contrast(BARE, |radius, way| Some([Spot::on_own_circle(radius, way), elsewhere]))
    }

    fn beyond(&self, noise: f32) -> Beyond {
        let rim = self.contrast(RIM, |radius, way| Some([Spot::on_own_circle(radius, way), GAP]));
        let faintest = (SHARE_OF_RIM * rim).max(TIMES_NOISE * noise).max(FAINTEST);

        let clearance = BLUR.max(BLUR_PIXELS / self.pitch);
        let is_clear = |spot: &Spot| spot.depth <= DEEPEST && spot.aside.hypot(0.5 + spot.depth) >= 0.5 + clearance;
        let next_against = |ground: fn(Spot) -> Spot| {
            self.contrast(RIM, |radius, way| {
                let spot = Some(Spot::on_next_circle(radius, way)).filter(is_clear)?;
                Some([spot, ground(spot)])
            })
        };
        // A straight edge, such as a window's, is the same all along the side, where a tile differs from a gap.
        if next_against(|spot| Spot { depth: spot.depth, ..GAP }) > faintest {
            Beyond::Tiles
        } else if next_against(|_| GAP) > faintest || rim < faintest {
            Beyond::Hidden
        } else {
            Beyond::Nothing
        }
    }
}
