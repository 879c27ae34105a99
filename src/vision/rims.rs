//! Measures a round tile's outline. A fill can equal the background, so the rim is the dependable edge.

use std::ops::Range;
use std::sync::LazyLock;

use super::grid::Grid;
use super::lattice::Packing;
use crate::imaging::{Direction, Frame, Pitches, Pixel, Scale};

/// Rays cast from each tile's centre. The second half are the opposites of the first.
const RAYS: usize = 12;
/// Where a rim is looked for around a tile whose place is known, in pitches. Its outer edge is at 0.5.
pub(super) const NEAR: Range<f32> = 0.41..0.53;
/// The same around a tile whose position is only roughly known. It starts just outside the widest glyph.
pub(super) const FAR: Range<f32> = 0.36..0.57;
/// The radii between the glyph and the rim, in pitches. A tile is bare there, so any variation is noise.
pub(super) const BARE: [f32; 2] = [0.35, 0.42];
/// The step along a ray. It is under a pixel, so that a ray cannot jump a thin rim on a diagonal.
const STEP_PIXELS: f32 = 0.7;
/// The smallest step in pitches, which applies on a huge tile, so that a ray's samples fit on the stack.
const FINEST_STEP: f32 = 0.002;
pub(super) const MOST_STEPS: usize = ((FAR.end - FAR.start) / FINEST_STEP) as usize + 1;
/// The accepted diameters of a tile, in pitches. It is one pitch less the rim, and the pitch is still only an estimate.
pub(super) const DIAMETERS: Range<f32> = 0.84..1.06;
/// Of the `RAYS / 2` pairs of opposite rays, this many have to span a circle. A pointer may spoil the other two.
const FEWEST_PAIRS: usize = 4;
/// How much one circle's radius may vary: in pitches for an error in its centre, and in pixels for rounding.
const ARC_SLACK: f32 = 0.025;
const ARC_SLACK_PIXELS: f32 = 1.5;
/// The least difference in grey that counts as an edge. Monochrome's fill is 4 from the background.
const FAINTEST: u8 = 4;
/// The radius at which the fill is sampled, in pitches: between the glyph and the rim.
const FILL_RADIUS: f32 = 0.39;
const FILL_SAMPLES: usize = 16;
/// The fewest rays that must hit each tile's rim. A pointer hides a few, so fewer hits mean a larger cover.
const FEWEST_HITS: usize = 5;
/// The fraction of all rays on a board that must hit a rim. A pattern that only resembles a board gets fewer.
const LEAST_SHARE_OF_HITS: f32 = 0.75;
/// The hits needed for `is_plainly_round`: all rays but one opposite pair.
const PLAINLY_ROUND_HITS: usize = RAYS - 2;

/// The rays' directions. They point into the gaps between tiles, where a circle differs from a rounded square and no
/// neighbour is hit.
fn directions(packing: Packing) -> &'static [Direction; RAYS] {
    static COLUMNS: LazyLock<[Direction; RAYS]> = LazyLock::new(|| fan(0.0, &[-8.0, 8.0]));
    static ROWS: LazyLock<[Direction; RAYS]> = LazyLock::new(|| fan(30.0, &[-8.0, 8.0]));
    static SQUARE: LazyLock<[Direction; RAYS]> = LazyLock::new(|| fan(45.0, &[-15.0, 0.0, 15.0]));
    match packing {
        Packing::Columns => &COLUMNS,
        Packing::Rows => &ROWS,
        Packing::Square => &SQUARE,
    }
}

/// Rays into evenly spaced gaps, at the same `offsets` from the middle of each. All angles are in degrees.
fn fan(first_gap: f32, offsets: &[f32]) -> [Direction; RAYS] {
    let gap_to_gap = 360.0 / (RAYS / offsets.len()) as f32;
    std::array::from_fn(|ray| {
        let (gap, offset) = (ray / offsets.len(), offsets[ray % offsets.len()]);
        Direction::at_degrees(first_gap + gap as f32 * gap_to_gap + offset)
    })
}

/// The step between a ray's samples, in pitches.
pub(super) fn step_on(scale: Scale) -> f32 {
    (STEP_PIXELS / scale.larger()).max(FINEST_STEP)
}

/// The index of the first sample that differs from the fill by over half of the greatest difference. `None` if there is
/// no edge, or the samples do not begin on the fill.
pub(super) fn first_edge(walk: &[u8], fill: u8) -> Option<usize> {
    let difference = |grey: &u8| grey.abs_diff(fill);
    let peak = Some(walk.iter().map(difference).fold(0, u8::max)).filter(|&peak| peak >= FAINTEST)?;
    walk.iter().position(|grey| difference(grey) > peak / 2).filter(|&index| index > 0)
}

/// A place in a frame where a tile may be.
pub(super) struct Disc<'a> {
    frame: &'a Frame,
    centre: Pixel,
    scale: Scale,
    /// The greys around the glyph, sorted.
    ring: [u8; FILL_SAMPLES],
}

impl<'a> Disc<'a> {
    pub(super) fn new(frame: &'a Frame, centre: Pixel, scale: Scale) -> Self {
        static RING: LazyLock<[Direction; FILL_SAMPLES]> = LazyLock::new(Direction::all_round);
        let mut disc = Self { frame, centre, scale, ring: [0; FILL_SAMPLES] };
        disc.ring = RING.map(|direction| frame.grey(disc.place(direction, FILL_RADIUS)));
        disc.ring.sort_unstable();
        disc
    }

    fn place(&self, direction: Direction, radius: f32) -> Pixel {
        self.centre.moved(self.scale.to_pixels(direction.pitches(radius)))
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
        let step = step_on(self.scale);
        let mut walk = [0; MOST_STEPS];
        let walk = &mut walk[..((span.end - span.start) / step) as usize + 1];
        self.frame.greys_along(self.place(direction, span.start), self.scale.to_pixels(direction.pitches(step)), walk);
        first_edge(walk, self.fill()).map(|index| span.start + index as f32 * step)
    }

    /// How many rays meet a rim where a circle's would be.
    pub(super) fn hits(&self, packing: Packing) -> usize {
        directions(packing).iter().filter(|&&direction| self.edge(direction, NEAR).is_some()).count()
    }

    /// How many rays meet an edge at one and the same radius.
    /// The button's and the popup's straight lines give hits too, but each at another radius.
    pub(super) fn arc(&self, packing: Packing) -> usize {
        let radii: Vec<f32> = directions(packing).iter().filter_map(|&direction| self.edge(direction, NEAR)).collect();
        let slack = ARC_SLACK + ARC_SLACK_PIXELS / self.scale.x;
        let agreeing = |&least: &f32| radii.iter().filter(|radius| (least..=least + slack).contains(radius)).count();
        radii.iter().map(agreeing).max().unwrap_or(0)
    }

    /// Whether nearly all rays hit a rim, in every packing. This stricter test is for tiles that are not part of a
    /// whole board.
    pub(super) fn is_plainly_round(&self) -> bool {
        Packing::ALL.into_iter().all(|packing| self.hits(packing) >= PLAINLY_ROUND_HITS)
    }

    /// The circle's true centre. Opposite rays are paired, so the rim's width and the fill cancel out.
    pub(super) fn true_centre(&self, packing: Packing) -> Option<Pixel> {
        let mut fit = CentreFit::default();
        let mut misses = 0;
        for &direction in &directions(packing)[..RAYS / 2] {
            match self.shift_along(direction) {
                Some(shift) => fit.add(direction, shift),
                None if misses == RAYS / 2 - FEWEST_PAIRS => return None,
                None => misses += 1,
            }
        }
        Some(self.centre.moved(self.scale.to_pixels(fit.shift())))
    }

    /// How far the circle's centre lies from the assumed one in a direction, if both sides of a circle are there.
    fn shift_along(&self, direction: Direction) -> Option<f32> {
        let (ahead, behind) = (self.edge(direction, FAR)?, self.edge(direction.opposite(), FAR)?);
        DIAMETERS.contains(&(ahead + behind)).then_some((ahead - behind) / 2.0)
    }
}

/// The least-squares shift of a centre, from measurements of it along several directions.
#[derive(Default)]
struct CentreFit {
    xx: f32,
    xy: f32,
    yy: f32,
    x_shift: f32,
    y_shift: f32,
}

impl CentreFit {
    fn add(&mut self, Direction { x, y }: Direction, shift: f32) {
        self.xx += x * x;
        self.xy += x * y;
        self.yy += y * y;
        self.x_shift += x * shift;
        self.y_shift += y * shift;
    }

    fn shift(&self) -> Pitches {
        let Self { xx, xy, yy, x_shift, y_shift } = *self;
        let determinant = xx * yy - xy * xy;
        Pitches::new((yy * x_shift - xy * y_shift) / determinant, (xx * y_shift - xy * x_shift) / determinant)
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
