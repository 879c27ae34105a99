//! Reads each tile of a grid by its glyph, with its fill as a second cue.

use super::caption::Caption;
use super::fills::Fills;
use super::grid::Grid;
use super::layout::Layout;
use super::look::{Match, Matcher, Placement};
use super::numeric::{mean, median, ramp};
use super::occluded::{OccludedTile, Trial, most_inked};
use super::patch::{Patch, Polarity};
use super::rims::Disc;
use crate::imaging::{Frame, Pixel};

/// The confidence from which a tile counts as read.
const SURE: f32 = 0.5;
/// The confidence given to a good match that other evidence contradicts.
const DOUBTED: f32 = SURE / 2.0;
/// The correlations that give a confidence of 0 and of 1. A wrong glyph can reach the first, and a clear one the
/// second.
const WORTHLESS_SCORE: f32 = 0.7;
const PERFECT_SCORE: f32 = 0.96;
/// An arrow this many degrees from rest has a confidence of 0. From half of this, it counts as turning.
const WORST_DEGREES: f32 = 18.0;
/// An arrow counts as askew from this many degrees. One at rest always measures less.
const ASKEW_DEGREES: f32 = 4.0;
/// The confidence of an occluded tile that is read from one cue, its strokes or its fill, and from both. Either is
/// lower than that of a typical clear tile.
pub(super) const ONE_CUE_CONFIDENCE: f32 = 0.55;
const TWO_CUES_CONFIDENCE: f32 = 0.7;
/// Unsure tiles are retried as occluded only if there are at most two, or one in six if that is more. A pointer or a
/// scribble spoils no more, so with more the picture itself is bad.
const OCCLUDED_TILES: usize = 2;
const OCCLUDED_ONE_IN: usize = 6;
/// About how many tiles are sampled to choose a look: enough that a pointer cannot change their median.
const SAMPLED_TILES: usize = 7;
/// The least median correlation for a look to be the one on the board.
const LEAST_FIT: f32 = 0.8;
/// The fraction by which a glyph's size may differ from the typical one. All are drawn at one size, so a greater
/// difference means that other ink is mixed in.
const SIZE_SLACK: f32 = 0.2;
/// How far a glyph may be from its typical position. It is over a pixel because glyphs are snapped to whole pixels.
const SHIFT_SLACK_PIXELS: f32 = 1.3;
/// Further tolerance in pitches, for fixed and for rotating glyphs. An off-centre arrow's offset rotates with it, so it
/// needs more.
const FIXED_SHIFT_SLACK: f32 = 0.012;
const TURNING_SHIFT_SLACK: f32 = 0.04;
/// How much worse than the typical glyph one may fit. It is loose, as another typeface fits some glyphs worse than
/// others.
pub(super) const AMONG_ALL_TILES: MisfitLimit = MisfitLimit { times: 3.0, plus: 0.05 };
/// How much worse a glyph may fit than the best tile with the same value. It is tight, as those should hardly differ.
pub(super) const AMONG_LIKE_TILES: MisfitLimit = MisfitLimit { times: 6.0, plus: 0.015 };

/// A limit on a glyph's misfit (1 − score): `times` another glyph's misfit, plus `plus`.
pub(super) struct MisfitLimit {
    times: f32,
    plus: f32,
}

impl MisfitLimit {
    pub(super) fn is_exceeded(&self, score: f32, other_score: f32) -> bool {
        1.0 - score > self.times * (1.0 - other_score) + self.plus
    }
}

/// What one tile shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tile {
    /// The best guess, out of the states that the look can show on this board shape.
    pub(crate) value: u8,
    pub(crate) confidence: f32,
    /// It is turning or sliding.
    pub(crate) is_moving: bool,
    /// Its glyph is clear, but its fill contradicts the glyph.
    pub(crate) has_odd_fill: bool,
    /// It was read although something, such as a pointer, partly covers it.
    pub(crate) is_occluded: bool,
}

impl Tile {
    pub(crate) const UNREAD: Self =
        Self { value: 0, confidence: 0.0, is_moving: false, has_odd_fill: false, is_occluded: false };

    pub(crate) fn is_sure(&self) -> bool {
        self.confidence >= SURE
    }

    pub(super) fn from_match(found: Match) -> Self {
        let (fit, rest) =
            (ramp(found.score, WORTHLESS_SCORE, PERFECT_SCORE), ramp(found.degrees_off, WORST_DEGREES, 0.0));
        Self {
            value: found.value,
            confidence: fit.min(found.lead).min(rest),
            is_moving: fit >= SURE && rest < SURE,
            ..Self::UNREAD
        }
    }
}

/// A tile as cut from the frame, before matching: its fill, how much the fill varies, and its ink.
pub(super) struct TileCrop {
    pub(super) fill: f32,
    pub(super) unevenness: f32,
    pub(super) patch: Patch,
}

impl TileCrop {
    pub(super) fn cut(frame: &Frame, grid: &Grid, centre: Pixel, reach: f32) -> Self {
        let disc = Disc::new(frame, centre, grid.scale);
        let patch = Patch::cut(frame, grid, centre, reach, disc.fill());
        Self { fill: f32::from(disc.fill()), unevenness: f32::from(disc.unevenness()), patch }
    }

    pub(super) fn ink(&self) -> Patch {
        self.patch.clone().signed(self.patch.polarity()).cleaned()
    }
}

/// Every tile of a board, read with one look.
#[derive(Clone, Debug)]
pub(crate) struct Tiles {
    pub(crate) each: Vec<Tile>,
    pub(super) inks: Vec<Ink>,
}

/// The greys of a clear tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ink {
    pub(super) contrast: f32,
    pub(super) fill: f32,
}

impl Tiles {
    /// `None` for each tile that is not sure.
    pub(crate) fn sure_values(&self) -> Vec<Option<u8>> {
        self.each.iter().map(|tile| tile.is_sure().then_some(tile.value)).collect()
    }

    /// The same, but `None` also for a tile that was read through something that lies on it.
    pub(crate) fn clear_values(&self) -> Vec<Option<u8>> {
        self.each.iter().map(|tile| (tile.is_sure() && !tile.is_occluded).then_some(tile.value)).collect()
    }

    /// The tiles that were read through something that lies on them.
    pub(crate) fn occluded(&self) -> Vec<usize> {
        (0..self.each.len()).filter(|&tile| self.each[tile].is_sure() && self.each[tile].is_occluded).collect()
    }

    /// The glyphs' contrast, as a share of what they would have in the caption's ink. It drops when a board is solved.
    pub(crate) fn strength(&self, caption: &Caption) -> Option<f32> {
        median(self.inks.iter().map(|ink| ink.contrast / (caption.ink - ink.fill).abs().max(1.0)))
    }
}

/// How well a look fits a few of a board's tiles, unless most of them do not fit at all.
pub(crate) fn fit(frame: &Frame, grid: &Grid, matcher: &Matcher, states: u8) -> Option<f32> {
    let centres = grid.tiles();
    let sample = centres.iter().step_by(centres.len() / SAMPLED_TILES);
    let best = |&centre: &Pixel| matcher.best(&TileCrop::cut(frame, grid, centre, matcher.look.reach).ink(), states);
    let mut scores: Vec<f32> = sample.map(|centre| best(centre).map_or(0.0, |found| found.score)).collect();
    scores.sort_by(f32::total_cmp);
    // Drop the worst score, so that a pointer on one tile cannot decide between two typefaces.
    mean(scores[1..].iter().copied()).filter(|_| scores[scores.len() / 2] >= LEAST_FIT)
}

/// Reads every tile of a grid as one of a look's first `states` values.
pub(crate) fn read(frame: &Frame, layout: &Layout, matcher: &Matcher, states: u8) -> Tiles {
    let grid = &layout.grid;
    let crops: Vec<TileCrop> =
        grid.tiles().into_iter().map(|centre| TileCrop::cut(frame, grid, centre, matcher.look.reach)).collect();
    let matches: Vec<Option<Match>> = crops.iter().map(|crop| matcher.best(&crop.ink(), states)).collect();
    let mut each: Vec<Tile> = matches.iter().map(|found| found.map_or(Tile::UNREAD, Tile::from_match)).collect();
    let clear_tiles = |each: &[Tile]| -> Vec<(Match, &TileCrop)> {
        let sure = (0..each.len()).filter(|&tile| each[tile].is_sure());
        sure.filter_map(|tile| Some((matches[tile]?, &crops[tile]))).collect()
    };

    // A glyph can match well and still be spoilt, so compare each with the board's typical glyph.
    let Some(typical) = TypicalTile::of(&clear_tiles(&each), matcher.look.turns) else {
        return Tiles { each, inks: Vec::new() };
    };
    let best_score_for = |value: u8| {
        matches.iter().flatten().filter(|other| other.value == value).map(|other| other.score).fold(0.0, f32::max)
    };
    for (tile, found) in each.iter_mut().zip(&matches) {
        if found.is_some_and(|found| typical.is_outlier(found, best_score_for(found.value), layout)) {
            tile.confidence = tile.confidence.min(DOUBTED);
        }
    }

    // A move turns several arrows. If only one looks askew, check whether something drawn over it is the cause.
    if let [tile] = (0..each.len()).filter(|&tile| each[tile].is_moving).collect::<Vec<usize>>()[..] {
        each[tile].is_moving = occluded_glyph(&crops[tile], matcher, &typical, states, layout).is_none();
    }

    // Learn the fills from the tiles that are still clear. They can identify an occluded tile, or contradict a clear
    // one.
    let clear = clear_tiles(&each);
    let fills = Fills::learn(&clear.iter().map(|(found, crop)| (found.value, crop.fill)).collect::<Vec<_>>(), states);
    let may_be_occluded = may_be_occluded(&each, (each.len() / OCCLUDED_ONE_IN).max(OCCLUDED_TILES));
    for (tile, crop) in each.iter_mut().zip(&crops) {
        if !tile.is_sure() && may_be_occluded {
            *tile = read_occluded(crop, matcher, &typical, fills.as_ref(), states, layout).unwrap_or(*tile);
        } else if tile.is_sure() && fills.as_ref().is_some_and(|fills| fills.contradict(tile.value, crop.fill)) {
            tile.confidence = DOUBTED;
            tile.has_odd_fill = true;
        }
    }
    tell_turns_from_marks(&mut each, &matches, |found| typical.is_outlier(found, 0.0, layout));
    let ink = |(found, crop): &(Match, &TileCrop)| Ink { contrast: found.placement.contrast, fill: crop.fill };
    Tiles { each, inks: clear.iter().map(ink).collect() }
}

/// Whether the unsure tiles could be due to occlusion: there are at most `most`, and no tile is moving.
pub(super) fn may_be_occluded(each: &[Tile], most: usize) -> bool {
    each.iter().filter(|tile| !tile.is_sure()).count() <= most && !each.iter().any(|tile| tile.is_moving)
}

/// Settles which unsure arrows are moving. A move leaves more tiles askew than a pointer could spoil, and then even
/// those that are barely askew are at the start or end of a turn. If only one or two are askew, a spoilt one has a mark.
fn tell_turns_from_marks(each: &mut [Tile], matches: &[Option<Match>], is_spoilt: impl Fn(Match) -> bool) {
    let is_askew = |found: &Match| {
        let tile = Tile::from_match(*found);
        tile.is_moving || (tile.is_sure() && found.degrees_off >= ASKEW_DEGREES)
    };
    let is_mid_move = matches.iter().flatten().filter(|found| is_askew(found)).count() > OCCLUDED_TILES;
    for (tile, found) in each.iter_mut().zip(matches) {
        let Some(found) = found else { continue };
        if is_mid_move {
            tile.is_moving |= !tile.is_sure() && is_askew(found);
        } else if is_spoilt(*found) {
            tile.is_moving = false;
        }
    }
}

/// What the clear tiles of a board have in common.
struct TypicalTile {
    score: f32,
    placement: Placement,
    polarity: Polarity,
    unevenness: f32,
    turns: bool,
}

impl TypicalTile {
    fn of(clear: &[(Match, &TileCrop)], turns: bool) -> Option<Self> {
        Some(Self {
            score: median(clear.iter().map(|(found, _)| found.score))?,
            placement: Placement::typical(clear.iter().map(|(found, _)| found.placement))?,
            turns,
            polarity: clear[clear.len() / 2].1.patch.polarity(),
            unevenness: median(clear.iter().map(|(_, crop)| crop.unevenness))?,
        })
    }

    /// Whether a glyph fits much worse than the others, or differs from them in size or position. If so, something
    /// covers it.
    fn is_outlier(&self, found: Match, best_of_its_value: f32, layout: &Layout) -> bool {
        let (own, typical) = (found.placement, self.placement);
        let shift_slack = layout.tile_slack
            + SHIFT_SLACK_PIXELS / layout.grid.pitch()
            + if self.turns { TURNING_SHIFT_SLACK } else { FIXED_SHIFT_SLACK };
        AMONG_ALL_TILES.is_exceeded(found.score, self.score)
            || AMONG_LIKE_TILES.is_exceeded(found.score, best_of_its_value.min(self.score))
            || (own.size / typical.size - 1.0).abs() > SIZE_SLACK
            || (own.shift - typical.shift).longer_side() > shift_slack
    }
}

/// Reads a tile with a pointer or a scribble on it, from what shows of its strokes and its fill.
fn read_occluded(
    crop: &TileCrop,
    matcher: &Matcher,
    typical: &TypicalTile,
    fills: Option<&Fills>,
    states: u8,
    layout: &Layout,
) -> Option<Tile> {
    let ink = crop.patch.clone().signed(typical.polarity).cleaned();
    let under_mark = match matcher.only_glyph_within(&ink, typical.placement, states) {
        Some((_, degrees_off)) if degrees_off > WORST_DEGREES / 2.0 => return None,
        found => found.map(|(value, _)| value),
    };
    let by_strokes = under_mark.or_else(|| occluded_glyph(crop, matcher, typical, states, layout));
    // A tile with no ink at all is covered, and its grey is the cover's.
    let shows_fill = crop.unevenness <= 2.0 * typical.unevenness + 2.0 && ink.peak() > typical.placement.contrast / 4.0;
    let by_fill = fills.filter(|_| shows_fill).and_then(|fills| fills.value_of(crop.fill));
    let (value, confidence) = match (by_strokes, by_fill) {
        (Some(strokes), Some(fill)) => (strokes == fill).then_some((fill, TWO_CUES_CONFIDENCE))?,
        (strokes, fill) => (strokes.or(fill)?, ONE_CUE_CONFIDENCE),
    };
    Some(Tile { value, confidence, is_occluded: true, ..Tile::UNREAD })
}

/// Reads an occluded glyph from the thin ink along its strokes. Easy and Medium have no checksum, so it must be the
/// only glyph that matches, and also account for the most ink.
fn occluded_glyph(
    crop: &TileCrop,
    matcher: &Matcher,
    typical: &TypicalTile,
    states: u8,
    layout: &Layout,
) -> Option<u8> {
    let occluded = OccludedTile::new(&crop.patch, typical.polarity, typical.placement, &layout.grid);
    let try_value =
        |value: u8| occluded.try_glyph(value, matcher.strokes(value, states), |ink| matcher.best(ink, states));
    let trials: Vec<Trial> = (0..states).map(try_value).collect();
    let shown: Vec<Match> =
        trials.iter().filter_map(|trial| trial.found).filter(|&found| Tile::from_match(found).is_sure()).collect();
    let [only] = shown[..] else { return None };
    most_inked(&trials).filter(|&value| value == only.value && !typical.is_outlier(only, 0.0, layout))
}
