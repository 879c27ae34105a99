//! Refines a rough perspective by fitting it to the tiles' circles.
//!
//! Seen from a circle's true centre, its edge is at one radius all round. So the mean grey at each radius changes most
//! sharply from there, whatever the rim's and the fill's greys are, while grain and moiré average away.

use super::BoardView;
use crate::imaging::{Direction, Perspective, Pitches, Pixel};
use crate::vision::numeric::{evenly_spaced, median};
use crate::vision::rims::BARE;

// Lengths are in pitches.

/// The search radius for a circle's centre, in each round of fitting. A glyph's box is up to 0.05 off its tile's
/// centre.
const REACHES: [f32; 2] = [0.09, 0.035];
/// The range of radii that contains a rim. It is as wide as `BARE`, so that the two can be compared.
const RIM: [f32; 2] = [0.465, 0.535];
/// The step along a ray, in pixels.
const STEP_PIXELS: f32 = 0.7;
/// The most steps per pitch. On a large tile the step grows to keep to this.
const MOST_STEPS: f32 = 250.0;
/// Greys are compared this many steps apart, as a blurred edge changes little from one step to the next.
const STEPS_APART: usize = 3;
const RAYS: usize = 60;
/// A centre is an outlier if its distance from the fit is over this many times the median. A pointer or glare causes
/// that.
const OUTLIER: f32 = 2.5;
/// Tiles are round if, in every gap between them, the sharpness at the rim is over this many times that of the bare
/// tile.
const ROUND: f32 = 2.5;

/// The view fitted to the circles, unless the tiles are not round.
pub(super) fn fit(mut view: BoardView<'_>) -> Option<BoardView<'_>> {
    for reach in REACHES {
        let rays = Rays::of(view);
        let centre = |place: Pitches| (place, view.perspective.pixel(place + rays.shift_of_circle(place, reach)));
        let mut points: Vec<(Pitches, Pixel)> = view.shape.centres().into_iter().map(centre).collect();
        let first = Perspective::fit(&points)?;
        let miss = |&(place, at): &(Pitches, Pixel)| first.pixel(place).distance(at);
        let farthest = OUTLIER * median(points.iter().map(miss))?;
        points.retain(|point| miss(point) <= farthest);
        let fitted = Perspective::fit(&points)?;
        // Reject a fit that changes the size much. If the tiles are not circles, the centres found are random.
        let growth = fitted.pitch() / view.perspective.pitch();
        view.perspective = ((growth - 1.0).abs() < 2.0 * reach).then_some(fitted)?;
    }
    are_round(&view).then_some(view)
}

/// Whether the tiles have an edge at half a pitch in every gap, where a square tile has none.
pub(super) fn are_round(view: &BoardView<'_>) -> bool {
    let (rays, centres) = (Rays::of(*view), view.shape.centres());
    let sharpness_over = |tiles: &[Pitches], ways: &[Direction], radii: [f32; 2]| {
        let mut totals = vec![0.0; rays.steps_over(radii)];
        for (&centre, &way) in tiles.iter().flat_map(|centre| ways.iter().map(move |way| (centre, way))) {
            add(&mut totals, &rays.greys(centre, way, radii));
        }
        sharpness(&totals)
    };
    // The outer rays of each gap come near a square's sides, so they are left out.
    let gaps = || rays.ways.chunks(RAYS / view.shape.sides()).map(|ways| &ways[ways.len() / 5..ways.len() * 4 / 5]);
    let noise = median(gaps().map(|ways| sharpness_over(&centres, ways, BARE))).unwrap_or_default();
    // Also require an edge on most tiles. In a picture with no noise, a stray line on one tile would pass the test of
    // the totals.
    let most_have_one = |ways: &[Direction]| {
        let has_one = |tile: &&[Pitches]| sharpness_over(tile, ways, RIM) > sharpness_over(tile, ways, BARE);
        2 * centres.chunks(1).filter(has_one).count() > centres.len()
    };
    gaps().all(|ways| sharpness_over(&centres, ways, RIM) > ROUND * noise && most_have_one(ways))
}

fn add(totals: &mut [f32], greys: &[f32]) {
    totals.iter_mut().zip(greys).for_each(|(total, grey)| *total += grey);
}

fn sharpness(greys: &[f32]) -> f32 {
    greys.iter().zip(greys.iter().skip(STEPS_APART)).map(|(inner, outer)| (outer - inner).powi(2)).sum()
}

/// Casts rays from the tiles of a board.
struct Rays<'a> {
    view: BoardView<'a>,
    step: f32,
    /// The rays' directions: into the middle half of each gap between tiles, where no neighbour's rim is near.
    ways: Vec<Direction>,
}

impl<'a> Rays<'a> {
    fn of(view: BoardView<'a>) -> Self {
        let gaps = view.shape.sides();
        let gap_to_gap = 360.0 / gaps as f32;
        // Tiles touch straight below on every board.
        let into_gap = |gap: usize| {
            evenly_spaced(0.25, 0.75, RAYS / gaps).map(move |share| 90.0 + (gap as f32 + share) * gap_to_gap)
        };
        let ways = (0..gaps).flat_map(into_gap).map(Direction::at_degrees).collect();
        Self { view, step: (STEP_PIXELS / view.perspective.pitch()).max(1.0 / MOST_STEPS), ways }
    }

    fn steps_over(&self, [least, most]: [f32; 2]) -> usize {
        ((most - least) / self.step) as usize + 1
    }

    fn greys(&self, centre: Pitches, way: Direction, radii: [f32; 2]) -> Vec<f32> {
        let mut greys = vec![0; self.steps_over(radii)];
        let pixel = |radius: f32| self.view.perspective.pixel(centre + way.pitches(radius));
        // Over such a short distance, perspective hardly changes the step, so a constant one is used.
        let (from, middle) = (pixel(radii[0]), (radii[0] + radii[1]) / 2.0);
        self.view.picture.greys_along(from, pixel(middle + self.step).offset_from(pixel(middle)), &mut greys);
        greys.into_iter().map(f32::from).collect()
    }

    /// The offset of a circle's true centre from `centre`, up to `reach`. A small shift of the centre only slides each
    /// ray's samples along, so the rays are cast once for all shifts.
    fn shift_of_circle(&self, centre: Pitches, reach: f32) -> Pitches {
        let most = (reach / self.step).ceil();
        let radii = [RIM[0] - most * self.step, RIM[1] + most * self.step];
        let rays: Vec<Vec<f32>> = self.ways.iter().map(|&way| self.greys(centre, way, radii)).collect();
        let mut totals = vec![0.0; self.steps_over(RIM)];
        let with_sharpness = |shift: Pitches| {
            totals.fill(0.0);
            for (greys, way) in rays.iter().zip(&self.ways) {
                add(&mut totals, &greys[(most + shift.x * way.x + shift.y * way.y + 0.5) as usize..]);
            }
            (shift, sharpness(&totals))
        };
        let steps = || (-most as i32..=most as i32).map(|step| step as f32);
        let shifts = steps().flat_map(|x| steps().map(move |y| Pitches::new(x, y)));
        let best = shifts.filter(|shift| shift.length() <= most).map(with_sharpness).max_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(Pitches::ZERO, |(shift, _)| shift * self.step)
    }
}
