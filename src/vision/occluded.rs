//! Reads a glyph that is partly occluded by a pointer, a touch dot or the stroke of a pen.
//!
//! The board's clear tiles give the position and size of a glyph. Each possible glyph is tried in turn, after removing
//! all ink that is broader than a stroke or lies away from that glyph's strokes. What is left has to match the glyph as
//! well as a clear tile would. A fully hidden glyph leaves nothing to match, but a dense scribble is cut to the shape of
//! whichever glyph is tried. So an arrow has to be the only glyph that matches. A number may contain another, and has
//! to stand clear of other ink instead.

use super::grid::Grid;
use super::look::{Match, Placement};
use super::patch::{Patch, Polarity};
use crate::imaging::Pitches;

/// Ink broader than this many pitches is removed. No glyph's stroke is as broad, even on a small and blurred tile.
const BROADEST_STROKE: f32 = 0.12;
/// How far a stroke may lie from its template's, in pitches.
const STROKE_SLACK: f32 = 0.015;
/// How much farther blur may spread it.
const BLUR_PIXELS: f32 = 1.0;
/// The least contrast of an occluded glyph, as a fraction of the clear tiles' contrast. A touch dot leaves about half.
const LEAST_CONTRAST: f32 = 0.3;
/// The width of the band on each side of a glyph's strokes that has to be mostly bare, in pitches.
const CLEAR_BAND: f32 = 0.03;
/// The most ink in that band, as a fraction of the ink on the strokes. A scribble inks both alike.
const MOST_INK_IN_BAND: f32 = 0.5;

/// The ink of a tile that has something drawn on it.
pub(super) struct OccludedTile {
    ink: Patch,
    typical: Placement,
    margin: f32,
}

/// The result of trying one glyph on an occluded tile.
pub(super) struct Trial {
    pub(super) value: u8,
    pub(super) ink: f32,
    /// The match. `None` unless the ink along this glyph's strokes matches this glyph best, with enough contrast.
    pub(super) found: Option<Match>,
}

impl OccludedTile {
    pub(super) fn new(patch: &Patch, polarity: Polarity, typical: Placement, grid: &Grid) -> Self {
        let ink = patch.clone().signed(polarity).only_thin(BROADEST_STROKE);
        Self { ink, typical, margin: STROKE_SLACK + BLUR_PIXELS / grid.pitch() }
    }

    pub(super) fn try_glyph(
        &self,
        value: u8,
        strokes: impl Iterator<Item = Pitches>,
        best_match: impl Fn(&Patch) -> Option<Match>,
    ) -> Trial {
        let ink = self.ink_near(strokes, self.margin);
        let is_plain = |found: &Match| found.placement.contrast >= LEAST_CONTRAST * self.typical.contrast;
        let found = best_match(&ink).filter(|found| found.value == value && is_plain(found));
        Trial { value, ink: ink.extent().map_or(0.0, |extent| extent.mass), found }
    }

    /// Whether the ink on a glyph's strokes is set off by bare tile beside them.
    pub(super) fn stands_clear(&self, strokes: &[Pitches]) -> bool {
        let on_strokes = self.ink_near(strokes.iter().copied(), self.margin).total();
        let with_band = self.ink_near(strokes.iter().copied(), self.margin + CLEAR_BAND).total();
        with_band - on_strokes <= MOST_INK_IN_BAND * on_strokes
    }

    fn ink_near(&self, strokes: impl Iterator<Item = Pitches>, margin: f32) -> Patch {
        let placed = strokes.map(|point| point * self.typical.size + self.typical.shift);
        self.ink.only_near(placed, margin).cleaned()
    }
}

/// The value whose glyph accounts for the most ink. That tells an 8 from the 3 that it contains, and a 4 from a 1.
pub(super) fn most_inked<'a>(trials: impl IntoIterator<Item = &'a Trial>) -> Option<u8> {
    trials.into_iter().max_by(|a, b| a.ink.total_cmp(&b.ink)).map(|trial| trial.value)
}
