//! Where a board and its button are in a frame.

use super::bearings::Bearings;
use super::button::{self, Button};
use super::caption::Caption;
use super::grid::{Grid, Outline, Turn};
use super::numeric::median;
use super::profile::Pins;
use super::rims::{self, Disc};
use super::search::{self, NotFound, Sought};
use crate::imaging::{Area, Frame, Pitches, Pixel};

/// A board that has moved by less than this many pitches still takes taps aimed at its old place, well inside a tile.
const SAME_PLACE: f32 = 0.1;

/// In board widths above the board: room for a large pointer, and well below the popup's close cross.
const POINTER_REST: f32 = 0.25;

/// In board widths: half of what the gear pushes the button aside by.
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
    /// How many pitches a glyph may be from where the grid puts it, besides what a screenshot allows.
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
        // Numbers show for themselves which way is up.
        let needs_bearings = found.is_none() && grid.outline == Outline::Round;
        if needs_bearings && (grid.turn.is_sideways() || button::has_times_elsewhere(frame, &grid)) {
            return Err(NotFound::Sideways);
        }
        let (grid, button) = found.map_or((grid, None), |(grid, button)| (grid, Some(button)));
        Ok(Self::new(frame, grid, button))
    }

    fn new(frame: &Frame, grid: Grid, button: Option<Button>) -> Self {
        Self { grid, button, frame_size: (frame.width(), frame.height()), look: None, tile_slack: 0.0 }
    }

    /// For a board whose place is known already, and perhaps its button's middle.
    pub(super) fn with_button_at(frame: &Frame, grid: Grid, middle: Option<Pixel>) -> Self {
        let button = middle.and_then(|middle| button::pinned(frame, &grid, middle)).map(|(_, button)| button);
        Self::new(frame, grid, button)
    }

    /// Whether the frame has room for the button or the times, and shows neither where they belong.
    pub(crate) fn lacks_bearings(&self, frame: &Frame) -> bool {
        let shows = |place: Pitches| frame.area().contains(self.grid.pixel(place));
        self.button.is_none()
            && Bearings::have_room(self.grid.shape, shows)
            && Bearings::of(frame, &self.grid).signs() == 0
    }

    /// Whether the tiles' fills are as flat as no camera leaves them.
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

    /// The other ways up that a square could lie, if it has no button or something else was taken for that.
    pub(crate) fn other_turns(self) -> impl Iterator<Item = Self> {
        let others = Turn::ALL.into_iter().filter(move |&turn| turn != self.grid.turn);
        others.map(move |turn| Self { grid: Grid { turn, ..self.grid }, button: None, ..self })
    }

    /// The multiple of its frame's size at which the tiles and the caption's number are just large enough to read well.
    pub(crate) fn scale_needed(&self) -> f32 {
        // The digits are then 12 pixels high, and no tile is under 64 wide.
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

    /// Where the pointer hides neither a tile nor the caption, and a click would do nothing: beside the times.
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
