//! Measures the straight sides of a square tile, as `rims` does the outline of a round one.

use std::ops::Range;

use super::rims::{DIAMETERS, Disc, FAR, MOST_STEPS, NEAR, first_edge, step_on};
use crate::imaging::{Direction, Frame, Pitches, Pixel, Scale};

/// Where five rays cross a side, in pitches from its middle, short of the round corners. A line of text or a pointer
/// meets two of them at most, so their median shows only what runs along the whole side.
const CROSSINGS: [f32; 5] = [-0.32, -0.2, 0.0, 0.2, 0.32];
/// Half the width of a seam, in pitches: both rims lie within this of the line where two cells meet.
const SEAM: f32 = 0.04;
/// The least such half-width, in pixels.
const SEAM_PIXELS: f32 = 3.5;

/// A place in a frame where a square tile may be.
pub(super) struct Square<'a> {
    frame: &'a Frame,
    centre: Pixel,
    scale: Scale,
    pub(super) fill: u8,
}

impl<'a> Square<'a> {
    pub(super) fn new(frame: &'a Frame, centre: Pixel, scale: Scale) -> Self {
        Self { frame, centre, scale, fill: Disc::new(frame, centre, scale).fill() }
    }

    /// Fills `greys` with samples outward through a side, from `start` pitches on. Each is the median of five rays.
    fn walk(&self, side: Direction, start: f32, step: f32, greys: &mut [u8]) {
        let mut rays = [[0; MOST_STEPS]; CROSSINGS.len()];
        for (ray, aside) in rays.iter_mut().zip(CROSSINGS) {
            let from = side.pitches(start) + Pitches::new(side.y, side.x) * aside;
            let step = self.scale.to_pixels(side.pitches(step));
            self.frame.greys_along(self.centre.moved(self.scale.to_pixels(from)), step, &mut ray[..greys.len()]);
        }
        for (index, grey) in greys.iter_mut().enumerate() {
            let [a, b, c, d, e] = std::array::from_fn(|ray| rays[ray][index]);
            // The median of five, with no branch.
            let (low, high) = (a.min(b).max(c.min(d)), a.max(b).min(c.max(d)));
            *grey = low.min(high).max(low.max(high).min(e));
        }
    }

    /// The distance at which the fill ends on a side, if it does within `span`.
    fn edge(&self, side: Direction, span: Range<f32>) -> Option<f32> {
        let index = first_edge(self.greys_over(side, &span, &mut [0; MOST_STEPS]), self.fill)?;
        Some(span.start + index as f32 * step_on(self.scale))
    }

    fn greys_over<'b>(&self, side: Direction, span: &Range<f32>, room: &'b mut [u8; MOST_STEPS]) -> &'b [u8] {
        let step = step_on(self.scale);
        let greys = &mut room[..((span.end - span.start) / step) as usize + 1];
        self.walk(side, span.start, step, greys);
        greys
    }

    /// How far the greys along one side differ from the fill.
    pub(super) fn contrast(&self, side: Direction) -> f32 {
        self.greys_over(side, &NEAR, &mut [0; MOST_STEPS])
            .iter()
            .map(|grey| grey.abs_diff(self.fill))
            .fold(0, u8::max)
            .into()
    }

    /// Whether a side has an edge where it is expected. The cell's position must be known accurately.
    pub(super) fn shows(&self, side: Direction) -> bool {
        self.edge(side, NEAR).is_some()
    }

    pub(super) fn sides_shown(&self) -> usize {
        Direction::ALONG_AXES.into_iter().filter(|&side| self.shows(side)).count()
    }

    /// How far the tile's centre lies from the assumed one along an axis, if both ends of a tile are there.
    pub(super) fn shift_along(&self, axis: Direction) -> Option<f32> {
        let (ahead, behind) = (self.edge(axis, FAR)?, self.edge(axis.opposite(), FAR)?);
        DIAMETERS.contains(&(ahead + behind)).then_some((ahead - behind) / 2.0)
    }

    /// The tile's centre, measured from its sides. `None` unless all four show.
    pub(super) fn true_centre(&self) -> Option<Pixel> {
        let shift = Pitches::new(self.shift_along(Direction::RIGHT)?, self.shift_along(Direction::DOWN)?);
        Some(self.centre.moved(self.scale.to_pixels(shift)))
    }

    /// Measures the seam between this cell and its neighbour on one side.
    pub(super) fn seam(&self, side: Direction, other_fill: u8) -> Seam {
        let pitch = self.scale.to_pixels(side.pitches(1.0));
        let pitch = (pitch.x + pitch.y).abs();
        let half = ((SEAM * pitch).max(SEAM_PIXELS) as usize + 1).min(MOST_STEPS / 2);
        let mut greys = [0; MOST_STEPS];
        self.walk(side, 0.5 - (half as f32 - 0.5) / pitch, 1.0 / pitch, &mut greys[..2 * half]);
        let above = |fill: u8| move |&grey: &u8| (f32::from(grey) - f32::from(fill)) / pitch;
        let own = greys[..half].iter().map(above(self.fill));
        Seam {
            own_lighter: own.clone().map(|excess| excess.max(0.0)).sum(),
            own_darker: own.map(|excess| excess.min(0.0)).sum(),
            other: greys[half..2 * half].iter().map(above(other_fill)).sum(),
        }
    }
}

/// The difference between grey and fill on each side of a seam, integrated across it, in grey levels times pitches.
/// Blur does not change the total.
pub(super) struct Seam {
    pub(super) own_lighter: f32,
    pub(super) own_darker: f32,
    pub(super) other: f32,
}
