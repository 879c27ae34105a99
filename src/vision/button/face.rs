//! Reads a button at a known position: its caption, and whether something covers it.

use std::ops::Range;

use super::{Button, FAINTEST_EDGE, FAINTEST_TEXT, Strip};
use crate::imaging::{Frame, Pitches};
use crate::vision::caption::{Caption, Cover, SAMPLED_COLUMNS, SAMPLED_ROWS, count_edges};
use crate::vision::grid::Grid;
use crate::vision::numeric::{evenly_spaced, median};

// Positions on the button are fractions of its width and of its height.

/// The part of the width that is clear of the outline.
const INSIDE: Range<f32> = 0.04..0.96;
/// The band that any line of text crosses.
const THROUGH_TEXT: Range<f32> = 0.35..0.65;
/// The band that holds all of one line of text, even in a large font.
const AROUND_TEXT: Range<f32> = 0.14..0.86;
/// The two rows between the outline and the text, above and below.
const MARGIN_ROWS: [f32; 2] = [0.18, 0.82];
/// The parts that are compared to detect a toast. A toast is centred, so it hides the middle and leaves the ends.
const LEFT_END: Range<f32> = 0.04..0.12;
const MIDDLE: Range<f32> = 0.38..0.62;
const RIGHT_END: Range<f32> = 0.88..0.96;
/// Two shades differ if they are more than this many grey levels apart. Noise and JPEG ringing change a row's median by
/// less.
const OTHER_SHADE: f32 = 8.0;

impl Button {
    /// Converts fractions of the button to board coordinates, shifted so that the text is in the middle.
    fn place(&self, across: f32, down: f32) -> Pitches {
        Pitches::new(self.left + across * (self.right - self.left), self.row(down) + self.text_offset)
    }

    fn greys(&self, strip: &Strip<'_>, across: Range<f32>, down: f32, count: usize) -> Vec<f32> {
        evenly_spaced(across.start, across.end, count).map(|share| strip.grey(self.place(share, down))).collect()
    }

    /// How far the text is below the button's middle, in pitches. A pinned position is only roughly the centre.
    pub(super) fn find_text(&self, frame: &Frame, grid: &Grid) -> f32 {
        let (mut total, mut moment) = (0.0, 0.0);
        for down in evenly_spaced(0.0, 1.0, 32) {
            let row = self.greys(&Strip { frame, grid }, INSIDE, down, SAMPLED_COLUMNS);
            let ground = median(row.iter().copied()).unwrap_or_default();
            let edges = count_edges(row.iter().map(|grey| (grey - ground).abs() > FAINTEST_TEXT)) as f32;
            total += edges;
            moment += edges * (down - 0.5);
        }
        moment / total.max(1.0) * (self.bottom - self.top)
    }

    /// The caption, if the button is still where it was found and shows a line of text.
    pub(in crate::vision) fn caption(&self, frame: &Frame, grid: &Grid) -> Option<Caption> {
        let strip = Strip { frame, grid };
        let rows = evenly_spaced(THROUGH_TEXT.start, THROUGH_TEXT.end, SAMPLED_ROWS);
        let columns = evenly_spaced(INSIDE.start, INSIDE.end, SAMPLED_COLUMNS);
        let places = columns.flat_map(|across| rows.clone().map(move |down| self.place(across, down)));
        let greys: Vec<f32> = places.map(|place| strip.grey(place)).collect();

        let corners = (self.place(INSIDE.start, AROUND_TEXT.start), self.place(INSIDE.end, AROUND_TEXT.end));
        let upright = grid.cut_upright(frame, corners.0, corners.1)?;
        let caption = Caption::of(&greys, upright, self.cover(&strip))?;
        let is_framed =
            if self.is_pinned { self.has_clear_margins(&strip, caption.contrast) } else { self.has_outline(&strip) };
        (is_framed && caption.contrast >= FAINTEST_TEXT).then_some(caption)
    }

    fn has_outline(&self, strip: &Strip<'_>) -> bool {
        [self.top, self.bottom].into_iter().all(|y| {
            let across = strip.walk_down(y - 2.0 * strip.border(), y + 2.0 * strip.border());
            !strip.edges(&across, FAINTEST_EDGE).is_empty()
        })
    }

    /// Whether the rows above and below the text are free of ink. That rejects a row of icons or a paragraph.
    fn has_clear_margins(&self, strip: &Strip<'_>, contrast: f32) -> bool {
        MARGIN_ROWS.into_iter().all(|down| {
            let row = self.greys(strip, INSIDE, down, 64);
            let ground = median(row.iter().copied()).unwrap_or_default();
            row.iter().filter(|&grey| (grey - ground).abs() > contrast / 4.0).count() <= row.len() / 8
        })
    }

    fn cover(&self, strip: &Strip<'_>) -> Option<Cover> {
        let shade = |across: Range<f32>, down| median(self.greys(strip, across, down, 15)).unwrap_or_default();
        let ends = |down: f32| [shade(LEFT_END, down), shade(RIGHT_END, down)];
        let differs = |a: f32, b: f32| (a - b).abs() > OTHER_SHADE;
        let is_covered = |down: f32| ends(down).into_iter().all(|end| differs(shade(MIDDLE, down), end));
        MARGIN_ROWS.into_iter().any(is_covered).then(|| {
            let are_ends_clear = MARGIN_ROWS.map(ends).into_iter().all(|[left, right]| !differs(left, right));
            // Use the left end, away from the gear. For a pinned button use the centre, since only that is known.
            let across = if self.is_pinned { 0.5 } else { (LEFT_END.start + LEFT_END.end) / 2.0 };
            Cover { clear_place: are_ends_clear.then(|| strip.grid.pixel(self.place(across, 0.5))) }
        })
    }
}
