//! Where a board and its button are in a frame.

use super::button::{self, Button};
use super::caption::Caption;
use super::grid::{Grid, Outline, Turn};
use super::numeric::median;
use super::orientation::OrientationCues;
use super::profile::Pins;
use super::rims::{self, Disc};
use super::search::{self, NotFound, Sought};
use crate::imaging::{Area, Frame, Pitches, Pixel};

/// Two layouts match if the board has moved by less than this many pitches. Taps aimed at the old position then still
/// land well inside their tiles.
const SAME_PLACE: f32 = 0.1;

/// How far above the board to park the pointer, in board widths. That leaves room for a large pointer, and is well
/// below the popup's close cross.
const POINTER_REST: f32 = 0.25;

/// How far off centre the button must be to show the gear's side, in board widths: half of the usual offset.
const BUTTON_ASIDE: f32 = 0.03;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GearSide {
    Left,
    /// As in a left-to-right language.
    Right,
}

/// Where a board and its button are in frames of one size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout {
    pub(crate) grid: Grid,
    pub(crate) button: Option<Button>,
    frame_size: (u32, u32),
    /// The index of the look that last fitted the tiles, which a reader tries first.
    pub(crate) look: Option<usize>,
    /// Extra tolerance for a glyph's position, in pitches. It is 0 for a screenshot, and more for a photo.
    pub(super) tile_slack: f32,
}

impl Layout {
    /// Searches a frame for the one board that is sought, and for its button.
    pub(crate) fn find(frame: &Frame, sought: Sought<'_>, pins: Pins) -> Result<Self, NotFound> {
        let region = pins.region_in(frame);
        let grid = search::find(frame, region, sought).map_err(|not_found| match not_found {
            NotFound::NoBoard if pins.region.is_some() => NotFound::NoBoardInRegion,
            other => other,
        })?;
        let found = match pins.button {
            Some(point) => button::pinned(frame, &grid, point.in_frame(frame)),
            None => button::find(frame, &grid),
        };
        // Without a button, only round tiles need this check: on square tiles the numbers show which way is up.
        let needs_orientation = found.is_none() && grid.outline == Outline::Round;
        if needs_orientation && (grid.turn.is_sideways() || button::has_times_elsewhere(frame, &grid)) {
            return Err(NotFound::Sideways);
        }
        let (grid, button) = found.map_or((grid, None), |(grid, button)| (grid, Some(button)));
        Ok(Self::new(frame, grid, button))
    }

    fn new(frame: &Frame, grid: Grid, button: Option<Button>) -> Self {
        Self { grid, button, frame_size: (frame.width(), frame.height()), look: None, tile_slack: 0.0 }
    }

    /// The layout of a board whose grid is already known, with the button centred on `middle` if that is given.
    pub(super) fn with_button_at(frame: &Frame, grid: Grid, middle: Option<Pixel>) -> Self {
        let button = middle.and_then(|middle| button::pinned(frame, &grid, middle)).map(|(_, button)| button);
        Self::new(frame, grid, button)
    }

    /// Whether the frame has room for the button or the times, and shows neither where they belong.
    pub(crate) fn lacks_orientation_cues(&self, frame: &Frame) -> bool {
        let shows = |place: Pitches| frame.area().contains(self.grid.pixel(place));
        self.button.is_none()
            && OrientationCues::have_room(self.grid.shape, shows)
            && OrientationCues::of(frame, &self.grid).count() == 0
    }

    /// Whether the typical tile's fill is perfectly uniform, which is never so in a photo.
    pub(crate) fn is_free_of_grain(&self, frame: &Frame) -> bool {
        let unevenness = |centre: Pixel| f32::from(Disc::new(frame, centre, self.grid.scale).unevenness());
        median(self.grid.tiles().into_iter().map(unevenness)) == Some(0.0)
    }

    /// The side on which the button leaves room for the gear. `None` if it lies in the middle, or does not show.
    pub(crate) fn gear_side(&self) -> Option<GearSide> {
        let rightward = self.grid.place(self.button_area()?.centre()).x / self.grid.width();
        (rightward.abs() > BUTTON_ASIDE).then_some(if rightward < 0.0 { GearSide::Right } else { GearSide::Left })
    }

    /// Whether another frame has the whole board in this place, uncovered. It is far quicker than a search.
    ///
    /// Square tiles slide out of their places, so for those only reading them can tell.
    pub(crate) fn holds_in(&self, frame: &Frame) -> bool {
        self.frame_size == (frame.width(), frame.height())
            && (self.grid.outline == Outline::Square || rims::are_whole(frame, &self.grid))
    }

    /// The same layout in each of the other three rotations, with no button. A square board may need them if its button
    /// is missing, or if something else was taken for it.
    pub(crate) fn other_turns(self) -> impl Iterator<Item = Self> {
        let others = Turn::ALL.into_iter().filter(move |&turn| turn != self.grid.turn);
        others.map(move |turn| Self { grid: Grid { turn, ..self.grid }, button: None, ..self })
    }

    /// The factor by which the frame could be scaled to make the tiles and the caption's number just large enough to
    /// read well.
    pub(crate) fn scale_needed(&self) -> f32 {
        // In pixels. The caption's digits are then 12 pixels high, and no tile is under 64 wide.
        const BOARD_WIDTH: f32 = 400.0;
        BOARD_WIDTH / (self.grid.width() * self.grid.pitch())
    }

    pub(crate) fn button_area(&self) -> Option<Area> {
        self.button.map(|button| button.area(&self.grid))
    }

    /// The button's text, if the button is still where it was found.
    pub(crate) fn caption(&self, frame: &Frame) -> Option<Caption> {
        self.button?.caption(frame, &self.grid)
    }

    /// Where to park the pointer: beside the times, where it hides no tile or caption and a click would do nothing.
    pub(crate) fn pointer_rest(&self) -> Pixel {
        let (grid, (width, height)) = (&self.grid, self.frame_size);
        let place = grid.pixel(-grid.corner() - Pitches::new(0.0, POINTER_REST * grid.width()));
        Pixel::new(place.x.min(width as f32 - 1.0).max(0.0), place.y.min(height as f32 - 1.0).max(0.0))
    }

    /// Whether a tap aimed with one layout would land as well in the other.
    pub(crate) fn matches(&self, other: &Self) -> bool {
        let (a, b) = (&self.grid, &other.grid);
        let is_near = |place: Pitches| a.pixel(place).distance(b.pixel(place)) < SAME_PLACE * a.pitch();
        (a.shape, a.outline) == (b.shape, b.outline) && is_near(Pitches::ZERO) && is_near(a.corner())
    }
}
