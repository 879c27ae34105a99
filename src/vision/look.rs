//! Template matching: makes templates from a look's glyphs, and scores a tile's ink against them.

use std::sync::OnceLock;

use super::numeric::{dot, median, ramp, standardise, sum};
use super::patch::{Extent, Patch};
use super::profile::{GlyphBitmap, Look};
use crate::imaging::Pitches;

/// The side, in cells, of the square that a glyph is resampled to for matching. The square is centred on the ink and
/// scaled by the ink's RMS radius.
const CELLS: usize = 16;
/// Half the width of that square, in RMS radii. It just takes in the tips of a chevron or a tall digit.
const REACH_IN_RADII: f32 = 2.1;
/// The blur radius when resampling. Over one cell, it lets a glyph match although its strokes are a little thicker or a
/// little shifted.
const SOFTNESS_IN_CELLS: f32 = 1.6;
/// Degrees between the templates of a rotating glyph. It divides the angle of every state of every board.
const ANGLE_STEP: f32 = 15.0;
const ANGLES: usize = 24;
/// A rotated template counts as a rival of the best one if it is at least this fraction of a step away. Nearer ones are
/// the same glyph.
const RIVAL_SHARE_OF_STEP: f32 = 0.75;
/// The blur radii, in pitches, of the templates for a glyph that does not rotate. A digit on a small tile is very
/// blurred.
const BLURS: [f32; 3] = [0.0, 0.035, 0.06];
/// A glyph's size may differ from its template's by this factor, since blur spreads a small digit.
const SIZE_SLACK: f32 = 1.45;
/// A glyph's position may differ from its template's by this many pitches, since fonts centre their digits differently.
const PLACE_SLACK: f32 = 0.09;
/// `Match::lead` reaches 1 when the runner-up's misfit (1 − correlation) is this many times the best match's.
const FULL_LEAD: f32 = 2.2;
/// The floor on the best match's misfit. Less is noise, and dividing by it would give any near-perfect match a full
/// lead.
const LEAST_MISFIT: f32 = 0.005;
/// A partly covered glyph is recognised if at least this fraction of its strokes is present.
const LEAST_SHARE_SHOWN: f32 = 0.8;
/// Every other glyph's fraction must also be lower by this much, because a 3 contains most of the strokes of a 5.
const SHARE_MARGIN: f32 = 0.2;

/// A glyph, normalised for position, size and brightness.
pub(super) struct Glyph {
    cells: Vec<f32>,
    pub(super) extent: Extent,
}

struct Template {
    glyph: Glyph,
    /// The glyph's cells as amounts of ink.
    ink: Vec<f32>,
    strokes: Vec<Pitches>,
}

/// The glyph that fits a tile best.
#[derive(Clone, Copy, Debug)]
pub(super) struct Match {
    /// The tile's value, out of the states that the look can show on this board shape.
    pub(super) value: u8,
    /// The correlation with the template.
    pub(super) score: f32,
    /// From 0 to 1: how far ahead of the next best glyph it is.
    pub(super) lead: f32,
    /// How many degrees a rotating glyph is from its resting angle for `value`.
    pub(super) degrees_off: f32,
    pub(super) placement: Placement,
}

/// How a tile's glyph is drawn, compared with its template.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub(super) shift: Pitches,
    pub(super) size: f32,
    /// The ink's distance in grey from the fill, worked out from its mass so that blur does not lessen it.
    pub(super) contrast: f32,
}

impl Placement {
    /// The median of each field, or `None` if there are no placements.
    pub(super) fn typical(all: impl Iterator<Item = Self> + Clone) -> Option<Self> {
        let middle = |pick: fn(Self) -> f32| median(all.clone().map(pick));
        Some(Self {
            shift: Pitches::new(middle(|one| one.shift.x)?, middle(|one| one.shift.y)?),
            size: middle(|one| one.size)?,
            contrast: middle(|one| one.contrast)?,
        })
    }
}

/// A look with its templates, which are made on first use.
pub(crate) struct Matcher {
    pub(crate) look: Look,
    templates: OnceLock<Vec<Template>>,
}

fn cells_at(patch: &Patch, centre: Pitches, radius: f32) -> Vec<f32> {
    let reach = REACH_IN_RADII * radius;
    patch.resampled(centre, reach, CELLS, SOFTNESS_IN_CELLS * 2.0 * reach / CELLS as f32).into_cells()
}

impl Glyph {
    pub(super) fn of(patch: &Patch) -> Option<Self> {
        let extent = patch.extent()?;
        let mut cells = cells_at(patch, extent.centre, extent.radius);
        standardise(&mut cells);
        Some(Self { cells, extent })
    }

    /// The normalised cross-correlation, from -1 to 1. imageproc's `match_template` is not used: it takes only integer
    /// greys, does not subtract their mean, and would use up most of the time budget for a reading.
    pub(super) fn correlation(&self, other: &Self) -> f32 {
        dot(&self.cells, &other.cells)
    }
}

impl Matcher {
    pub(crate) fn new(look: Look) -> Self {
        Self { look, templates: OnceLock::new() }
    }

    /// The templates, ordered by angle for a rotating glyph, and otherwise by glyph and then blur.
    fn templates(&self) -> &[Template] {
        self.templates.get_or_init(|| {
            let (reach, glyphs) = (self.look.reach, &self.look.glyphs);
            let patches: Vec<Patch> = if self.look.turns {
                let upright = glyphs[0].patch(reach);
                (0..ANGLES).map(|step| upright.rotated(step as f32 * ANGLE_STEP)).collect()
            } else {
                let blurred = |bitmap: &GlyphBitmap, blur: f32| {
                    bitmap.patch(reach).resampled(Pitches::ZERO, reach, bitmap.width(), blur)
                };
                glyphs.iter().flat_map(|bitmap| BLURS.map(|blur| blurred(bitmap, blur))).collect()
            };
            let template = |patch: Patch| {
                let patch = patch.cleaned();
                let glyph = Glyph::of(&patch).expect("a profile's glyphs have ink inside their reach");
                Template {
                    ink: cells_at(&patch, glyph.extent.centre, glyph.extent.radius),
                    glyph,
                    strokes: patch.strokes(),
                }
            };
            patches.into_iter().map(template).collect()
        })
    }

    /// The value for a template index, which may be fractional, and how many degrees it is from that value's angle.
    fn value_of(&self, template: f32, states: u8) -> (u8, f32) {
        if !self.look.turns {
            return ((template as usize / BLURS.len()) as u8, 0.0);
        }
        let step = 360.0 / f32::from(states);
        let steps = (template * ANGLE_STEP + 360.0) / step;
        let nearest = (steps + 0.5) as u8;
        (nearest % states, (steps - f32::from(nearest)).abs() * step)
    }

    fn templates_for(&self, states: u8) -> &[Template] {
        let templates = self.templates();
        if self.look.turns { templates } else { &templates[..usize::from(states) * BLURS.len()] }
    }

    /// The places that a value's glyph covers.
    pub(super) fn strokes(&self, value: u8, states: u8) -> impl Iterator<Item = Pitches> {
        let templates_per_value = if self.look.turns { ANGLES / usize::from(states) } else { BLURS.len() };
        self.templates()[usize::from(value) * templates_per_value].strokes.iter().copied()
    }

    /// The best match for a tile's ink. `None` when there is no ink, or its size or position does not fit the template.
    pub(super) fn best(&self, patch: &Patch, states: u8) -> Option<Match> {
        let (glyph, templates) = (Glyph::of(patch)?, self.templates_for(states));
        let scores: Vec<f32> = templates.iter().map(|template| glyph.correlation(&template.glyph)).collect();
        let best = highest(&scores);
        let (seen, known) = (glyph.extent, templates[best].glyph.extent);
        let size = seen.radius / known.radius;
        let shift = seen.centre - known.centre * size;
        if size.max(1.0 / size) > SIZE_SLACK || shift.longer_side() > PLACE_SLACK {
            return None;
        }
        let (between, score) = if self.look.turns { peak_around(&scores, best) } else { (0.0, scores[best]) };
        let (value, degrees_off) = self.value_of(best as f32 + between, states);
        let rival = self.best_rival(&scores, best, states);
        let lead = ramp((1.0 - rival) / (1.0 - score).max(LEAST_MISFIT), 1.0, FULL_LEAD);
        let placement = Placement { shift, size, contrast: seen.mass / (known.mass * size * size) };
        Some(Match { value, score, lead, degrees_off, placement })
    }

    /// The best score among the templates that stand for another value than the template `best`.
    fn best_rival(&self, scores: &[f32], best: usize, states: u8) -> f32 {
        let is_rival = |other: usize| {
            if self.look.turns {
                let apart = best.abs_diff(other).min(ANGLES - best.abs_diff(other));
                apart as f32 * ANGLE_STEP >= RIVAL_SHARE_OF_STEP * 360.0 / f32::from(states)
            } else {
                other / BLURS.len() != best / BLURS.len()
            }
        };
        (0..scores.len()).filter(|&other| is_rival(other)).map(|other| scores[other]).fold(0.0, f32::max)
    }

    /// Recognises a partly covered glyph: the only one whose strokes are nearly all present. Returns its value and its
    /// degrees from rest.
    pub(super) fn only_glyph_within(&self, patch: &Patch, typical: Placement, states: u8) -> Option<(u8, f32)> {
        let shown = |template: &Template| {
            let Extent { centre, radius, .. } = template.glyph.extent;
            let cells = cells_at(patch, centre * typical.size + typical.shift, radius * typical.size);
            let present = cells.iter().zip(&template.ink).map(|(seen, &ink)| ink.min(seen / typical.contrast));
            present.sum::<f32>() / sum(&template.ink)
        };
        let shares: Vec<f32> = self.templates_for(states).iter().map(shown).collect();
        let best = highest(&shares);
        let is_plain =
            shares[best] >= LEAST_SHARE_SHOWN && self.best_rival(&shares, best, states) <= shares[best] - SHARE_MARGIN;
        is_plain.then(|| self.value_of(best as f32, states))
    }
}

fn highest(scores: &[f32]) -> usize {
    (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0)
}

/// Interpolates the peak between angles: the offset and height of the top of a parabola through the best score and its
/// two neighbours.
fn peak_around(scores: &[f32], best: usize) -> (f32, f32) {
    let (before, after) = (scores[(best + ANGLES - 1) % ANGLES], scores[(best + 1) % ANGLES]);
    let offset = (after - before) / (2.0 * (2.0 * scores[best] - before - after)).max(f32::EPSILON);
    (offset, (scores[best] + offset * (after - before) / 4.0).min(1.0))
}
