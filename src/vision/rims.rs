//! Measures a tile's outline. A fill can equal the background, so the rim is the dependable edge.

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::LazyLock;

use super::grid::Grid;
use super::lattice::Packing;
use crate::imaging::{Frame, Pixel};

/// Rays cast from each tile's centre. The second half are the opposites of the first.
const RAYS: usize = 12;
/// Where a rim is looked for, in pitches: around a tile whose place is known, and one whose place is rough.
const NEAR: Range<f32> = 0.41..0.53;
const FAR: Range<f32> = 0.36..0.57;
/// A ray is sampled at every pixel, but on a large tile only this finely, in pitches.
const FINEST_STEP: f32 = 0.002;
const MOST_STEPS: usize = ((FAR.end - FAR.start) / FINEST_STEP) as usize + 1;
/// Of the `RAYS / 2` pairs of opposite rays, this many have to span a circle.
const FEWEST_PAIRS: usize = 4;
/// How much one circle's radius may vary, besides a pixel or so.
const ARC_SLACK: f32 = 0.025;
/// The least difference in grey that counts as an edge.
const FAINTEST: u8 = 4;
/// The fill is sampled between the glyph and the rim.
const FILL_RADIUS: f32 = 0.39;
const FILL_SAMPLES: usize = 16;
/// Fewer rays than this on a tile, and something lies over it.
const FEWEST_HITS: usize = 5;
const LEAST_SHARE_OF_HITS: f32 = 0.75;

type Direction = (f32, f32);

/// Rays point into the gaps between tiles. There a circle differs from a rounded square, and no neighbour is hit.
fn directions(packing: Packing) -> &'static [Direction; RAYS] {
    static DIRECTIONS: LazyLock<[[Direction; RAYS]; 3]> = LazyLock::new(|| {
        let fan = |first_gap: f32, offsets: &[f32]| {
            std::array::from_fn(|ray| {
                let gap = (ray / offsets.len() * offsets.len()) as f32 * 360.0 / RAYS as f32;
                let (y, x) = (first_gap + gap + offsets[ray % offsets.len()]).to_radians().sin_cos();
                (x, y)
            })
        };
        [fan(0.0, &[-8.0, 8.0]), fan(30.0, &[-8.0, 8.0]), fan(45.0, &[-15.0, 0.0, 15.0])]
    });
    &DIRECTIONS[packing as usize]
}

/// A place in a frame where a tile may be.
pub(super) struct Disc<'a> {
    frame: &'a Frame,
    centre: Pixel,
    scale: (f32, f32),
    /// The greys around the glyph, sorted.
    ring: [u8; FILL_SAMPLES],
}

impl<'a> Disc<'a> {
    pub(super) fn new(frame: &'a Frame, centre: Pixel, scale: (f32, f32)) -> Self {
        static RING: LazyLock<[Direction; FILL_SAMPLES]> =
            LazyLock::new(|| std::array::from_fn(|step| (step as f32 * TAU / FILL_SAMPLES as f32).sin_cos()));
        let mut disc = Self { frame, centre, scale, ring: [0; FILL_SAMPLES] };
        disc.ring = RING.map(|direction| frame.grey(disc.place(direction, FILL_RADIUS)));
        disc.ring.sort_unstable();
        disc
    }

    fn offset(&self, (x, y): Direction, radius: f32) -> (f32, f32) {
        (x * radius * self.scale.0, y * radius * self.scale.1)
    }

    fn place(&self, direction: Direction, radius: f32) -> Pixel {
        let (x, y) = self.offset(direction, radius);
        Pixel::new(self.centre.x + x, self.centre.y + y)
    }

    pub(super) fn fill(&self) -> u8 {
        self.ring[FILL_SAMPLES / 2]
    }

    /// How much the fill varies, leaving out the part that a pointer might cover.
    pub(super) fn unevenness(&self) -> u8 {
        let kept = FILL_SAMPLES * 3 / 4;
        self.ring.windows(kept).map(|run| run[kept - 1] - run[0]).min().unwrap_or(0)
    }

    /// The radius at which the fill ends in a direction, if it does within `span`.
    fn edge(&self, direction: Direction, span: Range<f32>) -> Option<f32> {
        let step = (0.7 / self.scale.0.max(self.scale.1)).max(FINEST_STEP);
        let mut walk = [0; MOST_STEPS];
        let walk = &mut walk[..((span.end - span.start) / step) as usize + 1];
        self.frame.greys_along(self.place(direction, span.start), self.offset(direction, step), walk);
        let difference = |grey: &u8| grey.abs_diff(self.fill());
        let peak = Some(walk.iter().map(difference).fold(0, u8::max)).filter(|&peak| peak >= FAINTEST)?;
        let index = walk.iter().position(|grey| difference(grey) > peak / 2).filter(|&index| index > 0)?;
        Some(span.start + index as f32 * step)
    }

    /// How many rays meet a rim where a circle's would be.
    fn hits(&self, packing: Packing) -> usize {
        directions(packing).iter().filter(|&&direction| self.edge(direction, NEAR).is_some()).count()
    }

    /// How many rays that lean `toward` a side, or all for (0, 0), meet an edge at one and the same radius.
    /// The button's and the popup's straight lines give hits too, but each at another radius.
    pub(super) fn arc(&self, packing: Packing, toward: Direction) -> usize {
        let rays = directions(packing).iter().filter(|(x, y)| x * toward.0 + y * toward.1 >= 0.0);
        let radii: Vec<f32> = rays.filter_map(|&direction| self.edge(direction, NEAR)).collect();
        let slack = ARC_SLACK + 1.5 / self.scale.0;
        let agreeing = |&least: &f32| radii.iter().filter(|radius| (least..=least + slack).contains(radius)).count();
        radii.iter().map(agreeing).max().unwrap_or(0)
    }

    /// A stricter test than `hits`, for tiles that no whole board vouches for.
    pub(super) fn is_plainly_round(&self) -> bool {
        [Packing::Columns, Packing::Rows, Packing::Square].into_iter().all(|packing| self.hits(packing) >= RAYS - 2)
    }

    /// Whether the fill ends at half a pitch on all four sides, as a square tile's does too.
    pub(super) fn has_four_sides(&self) -> bool {
        [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)].into_iter().all(|side| self.edge(side, FAR).is_some())
    }

    /// The circle's true centre. Opposite rays are paired, so the rim's width and the fill cancel out.
    pub(super) fn true_centre(&self, packing: Packing) -> Option<Pixel> {
        let (mut xx, mut xy, mut yy, mut x_shift, mut y_shift, mut pairs) = (0.0, 0.0, 0.0, 0.0, 0.0, 0);
        for (tried, &(x, y)) in directions(packing)[..RAYS / 2].iter().enumerate() {
            if pairs + RAYS / 2 - tried < FEWEST_PAIRS {
                return None;
            }
            let Some(ahead) = self.edge((x, y), FAR) else { continue };
            let Some(behind) = self.edge((-x, -y), FAR) else { continue };
            if (0.84..1.06).contains(&(ahead + behind)) {
                let shift = (ahead - behind) / 2.0;
                (xx, xy, yy) = (xx + x * x, xy + x * y, yy + y * y);
                (x_shift, y_shift, pairs) = (x_shift + x * shift, y_shift + y * shift, pairs + 1);
            }
        }
        let determinant: f32 = xx * yy - xy * xy;
        let (x, y) = ((yy * x_shift - xy * y_shift) / determinant, (xx * y_shift - xy * x_shift) / determinant);
        (pairs >= FEWEST_PAIRS).then(|| Pixel::new(self.centre.x + x * self.scale.0, self.centre.y + y * self.scale.1))
    }
}

/// Whether every tile of a grid shows its rim, so that the board is there and uncovered.
pub(super) fn are_whole(frame: &Frame, grid: &Grid) -> bool {
    let (tiles, mut total) = (grid.tiles(), 0);
    for &centre in &tiles {
        let hits = Disc::new(frame, centre, grid.scale).hits(Packing::of(grid));
        if hits < FEWEST_HITS || !frame.area().contains(centre) {
            return false;
        }
        total += hits;
    }
    total as f32 >= LEAST_SHARE_OF_HITS * (tiles.len() * RAYS) as f32
}
