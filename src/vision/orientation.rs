//! Tells which way is up from the text alone: two lines of times above the board, and one caption below it.
//!
//! It needs no outline of the button, which a photo seldom keeps.

use std::ops::Range;

use super::grid::Grid;
use super::text::{self, Band, Side, TextLine};
use crate::imaging::{Frame, Pitches, Shape};

// Lengths are in board widths.

/// The greatest height of a line of text. The times are about 0.045 high, and a row of icons twice that.
const TALLEST_LINE: f32 = 0.075;
/// The greatest distance between the two times, which are about 0.1 apart. Any line after the caption is at least 0.15
/// from it.
const LINE_SPACING: f32 = 0.135;
/// The greatest distance from the rims to the middle of the lower time. In the game it is 0.09 to 0.12.
const FARTHEST_TIME: f32 = 0.15;
/// The allowed distance from the rims to the middle of the caption. In the game it is 0.16 to 0.2.
const CAPTION: Range<f32> = 0.135..0.3;
/// How far a line may be off centre. The gear pushes the caption about 0.06 aside, and the times are aligned by their
/// digits.
const FARTHEST_ASIDE: f32 = 0.14;
/// The fewest ink edges along a row through a time: it has seven digits, with at least two edges each.
const EDGES_IN_A_TIME: usize = 14;

pub(super) struct OrientationCues {
    has_times_above: bool,
    /// The caption's middle, in board coordinates.
    pub(super) caption: Option<Pitches>,
}

impl OrientationCues {
    pub(super) const ALL: usize = 2;
    /// The margin round the board that is examined, in board widths.
    pub(super) const MARGIN: Pitches = Pitches::new(0.02, text::REACH);

    pub(super) fn of(frame: &Frame, grid: &Grid) -> Self {
        let lines = |side: Side| Band::of(frame, grid, side).map_or_else(Vec::new, |band| band.lines());
        let (above, below) = (lines(Side::Above), lines(Side::Below));
        let is_caption = |line: &&TextLine| is_plain(line) && CAPTION.contains(&line.distance);
        let place = |line: &TextLine| Pitches::new(line.rightward, line.distance) * grid.width();
        let caption = below.first().filter(is_caption).filter(|_| !begin_with_times(&below)).map(place);
        Self {
            has_times_above: begin_with_times(&above) && above[0].distance <= FARTHEST_TIME,
            caption: caption.map(|place| place + Pitches::new(0.0, grid.half_height())),
        }
    }

    /// How many of the two cues, the times and the caption, say that the grid is upright.
    pub(super) fn count(&self) -> usize {
        usize::from(self.has_times_above) + usize::from(self.caption.is_some())
    }

    /// Whether the picture extends far enough above or below the board to hold either cue. `shows` says whether a
    /// position is in the picture.
    pub(super) fn have_room(shape: Shape, shows: impl Fn(Pitches) -> bool) -> bool {
        let Pitches { x: width, y: height } = shape.size();
        let away = height / 2.0 + (FARTHEST_TIME + TALLEST_LINE) * width;
        shows(Pitches::new(0.0, -away)) || shows(Pitches::new(0.0, away))
    }
}

fn is_plain(line: &TextLine) -> bool {
    line.stands_alone && line.height <= TALLEST_LINE && line.rightward.abs() <= FARTHEST_ASIDE
}

fn begin_with_times(lines: &[TextLine]) -> bool {
    let is_time = |line: &TextLine| is_plain(line) && line.edges >= EDGES_IN_A_TIME;
    matches!(lines, [near, far, ..] if is_time(near) && is_time(far) && far.distance - near.distance <= LINE_SPACING)
}
