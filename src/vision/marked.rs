//! Reads a sign through a pointer, a touch dot or the stroke of a pen.
//!
//! The board's clear tiles show where a sign stands and how large it is. So each sign is tried in turn, with all ink
//! left out that is broader than a stroke or lies away from that sign's strokes. What is left has to match it as a clear
//! tile would. A sign that is hidden leaves nothing to match.

use super::grid::Grid;
use super::look::{Match, Placement};
use super::patch::{Patch, Polarity};
use crate::imaging::Pitches;

/// In pitches. No stroke is so broad, even on a small and blurred tile.
const BROADEST_STROKE: f32 = 0.12;
/// A stroke lies within so many pitches of its template's, and blur spreads it by so many pixels.
const STROKE_SLACK: f32 = 0.015;
const BLUR_PIXELS: f32 = 1.0;
/// As a share of the clear tiles' contrast. A touch dot leaves about half.
const LEAST_CONTRAST: f32 = 0.3;

/// The ink of a tile that has something drawn on it.
pub(super) struct MarkedTile {
    ink: Patch,
    typical: Placement,
    margin: f32,
}

/// What a marked tile has along one sign's strokes.
pub(super) struct Trial {
    pub(super) value: u8,
    pub(super) ink: f32,
    /// `None` unless that ink is most like this very sign.
    pub(super) found: Option<Match>,
}

impl MarkedTile {
    pub(super) fn new(patch: &Patch, polarity: Polarity, typical: Placement, grid: &Grid) -> Self {
        let ink = patch.clone().signed(polarity).only_thin(BROADEST_STROKE);
        Self { ink, typical, margin: STROKE_SLACK + BLUR_PIXELS / grid.pitch() }
    }

    pub(super) fn try_sign(
        &self,
        value: u8,
        strokes: impl Iterator<Item = Pitches>,
        best_match: impl Fn(&Patch) -> Option<Match>,
    ) -> Trial {
        let placed = strokes.map(|point| point * self.typical.size + self.typical.shift);
        let ink = self.ink.only_near(placed, self.margin).cleaned();
        let is_plain = |found: &Match| found.placement.contrast >= LEAST_CONTRAST * self.typical.contrast;
        let found = best_match(&ink).filter(|found| found.value == value && is_plain(found));
        Trial { value, ink: ink.extent().map_or(0.0, |extent| extent.mass), found }
    }
}

/// The sign that accounts for most ink. An 8 shows a 3 too, and a 4 a 1.
pub(super) fn most_inked<'a>(trials: impl IntoIterator<Item = &'a Trial>) -> Option<u8> {
    trials.into_iter().max_by(|a, b| a.ink.total_cmp(&b.ink)).map(|trial| trial.value)
}
