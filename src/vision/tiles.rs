//! Reads each tile of a grid by its glyph, with its fill as a second witness.

use super::fills::Fills;
use super::grid::Grid;
use super::look::{Match, Matcher, Placement};
use super::numeric::{median, ramp};
use super::patch::{Patch, Polarity};
use super::rims::Disc;
use crate::imaging::{Frame, Pitches, Pixel};

/// The confidence from which a tile counts as read.
const SURE: f32 = 0.5;
/// The correlations that give a confidence of 0 and of 1.
const SCORES: (f32, f32) = (0.7, 0.96);
/// An arrow this far from rest has a confidence of 0.
const WORST_DEGREES: f32 = 18.0;
/// A tile with something over it is read by one witness or by two, and is never as sure as a clear one.
const ONE_WITNESS: f32 = 0.55;
const TWO_WITNESSES: f32 = 0.7;
/// The tiles tried when choosing a look.
const SAMPLED_TILES: usize = 7;
/// A look whose glyphs correlate worse than this is not the one on the board.
const LEAST_FIT: f32 = 0.8;

/// What one tile shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tile {
    /// The best guess, counted in the states that the look shows on this shape.
    pub(crate) value: u8,
    pub(crate) confidence: f32,
    pub(super) is_turning: bool,
    /// Its glyph is clear, but its fill says otherwise.
    pub(super) has_odd_fill: bool,
}

impl Tile {
    const UNREAD: Self = Self { value: 0, confidence: 0.0, is_turning: false, has_odd_fill: false };

    pub(crate) fn is_sure(&self) -> bool {
        self.confidence >= SURE
    }

    fn from_match(found: Match) -> Self {
        let (fit, rest) = (ramp(found.score, SCORES.0, SCORES.1), ramp(found.degrees_off, WORST_DEGREES, 0.0));
        Self {
            value: found.value,
            confidence: fit.min(found.lead).min(rest),
            is_turning: fit >= SURE && rest < SURE,
            ..Self::UNREAD
        }
    }
}

/// A tile's pixels, before they are judged.
pub(super) struct Face {
    pub(super) fill: f32,
    unevenness: f32,
    pub(super) patch: Patch,
}

impl Face {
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
    /// The (contrast, fill) of each clear tile.
    pub(super) inks: Vec<(f32, f32)>,
}

/// How well a look fits a few of a board's tiles, unless most of them do not fit at all.
pub(super) fn fit(frame: &Frame, grid: &Grid, matcher: &Matcher, states: u8) -> Option<f32> {
    let centres = grid.tiles();
    let sample = centres.iter().step_by(centres.len() / SAMPLED_TILES);
    let best = |&centre: &Pixel| matcher.best(&Face::cut(frame, grid, centre, matcher.look.reach).ink(), states);
    let scores: Vec<f32> = sample.map(|centre| best(centre).map_or(0.0, |found| found.score)).collect();
    (median(scores.iter().copied())? >= LEAST_FIT).then(|| scores.iter().sum::<f32>() / scores.len() as f32)
}

pub(super) fn read(frame: &Frame, grid: &Grid, matcher: &Matcher, states: u8) -> Tiles {
    let faces: Vec<Face> =
        grid.tiles().into_iter().map(|centre| Face::cut(frame, grid, centre, matcher.look.reach)).collect();
    let matches: Vec<Option<Match>> = faces.iter().map(|face| matcher.best(&face.ink(), states)).collect();
    let mut each: Vec<Tile> = matches.iter().map(|found| found.map_or(Tile::UNREAD, Tile::from_match)).collect();
    let clear = |each: &[Tile]| -> Vec<(Match, &Face)> {
        (0..each.len())
            .filter(|&tile| each[tile].is_sure())
            .filter_map(|tile| Some((matches[tile]?, &faces[tile])))
            .collect()
    };
    let Some(usual) = Usual::of(&clear(&each), matcher.look.turns) else { return Tiles { each, inks: Vec::new() } };
    let best_of = |value: u8| {
        matches.iter().flatten().filter(|other| other.value == value).map(|other| other.score).fold(0.0, f32::max)
    };
    for (tile, found) in each.iter_mut().zip(&matches) {
        if found.is_some_and(|found| usual.sets_apart(found, best_of(found.value), grid.pitch())) {
            tile.confidence = tile.confidence.min(SURE / 2.0);
        }
    }

    let clear = clear(&each);
    let fills = Fills::learn(&clear.iter().map(|(found, face)| (found.value, face.fill)).collect::<Vec<_>>(), states);
    let may_be_marked = each.len() - clear.len() <= (each.len() / 6).max(2) && !each.iter().any(|tile| tile.is_turning);
    for (tile, face) in each.iter_mut().zip(&faces) {
        if !tile.is_sure() && may_be_marked {
            *tile = read_marked(face, matcher, &usual, fills.as_ref(), states).unwrap_or(*tile);
        } else if tile.is_sure() && fills.as_ref().is_some_and(|fills| fills.contradict(tile.value, face.fill)) {
            (tile.confidence, tile.has_odd_fill) = (SURE / 2.0, true);
        }
    }
    Tiles { each, inks: clear.iter().map(|(found, face)| (found.placement.contrast, face.fill)).collect() }
}

/// What the clear tiles of a board have in common.
struct Usual {
    score: f32,
    placement: Placement,
    polarity: Polarity,
    unevenness: f32,
    turns: bool,
}

impl Usual {
    fn of(clear: &[(Match, &Face)], turns: bool) -> Option<Self> {
        let middle = |pick: fn(&Match) -> f32| median(clear.iter().map(|(found, _)| pick(found)));
        let placement = Placement {
            shift: Pitches::new(middle(|found| found.placement.shift.x)?, middle(|found| found.placement.shift.y)?),
            size: middle(|found| found.placement.size)?,
            contrast: middle(|found| found.placement.contrast)?,
        };
        Some(Self {
            score: middle(|found| found.score)?,
            placement,
            turns,
            polarity: clear[clear.len() / 2].1.patch.polarity(),
            unevenness: median(clear.iter().map(|(_, face)| face.unevenness))?,
        })
    }

    /// A glyph that fits much worse than its fellows, or differs from them in size or place, has something over it.
    fn sets_apart(&self, found: Match, best_of_its_value: f32, pitch: f32) -> bool {
        let (own, usual) = (found.placement, self.placement);
        let shift = (own.shift - usual.shift).longer_side();
        // Glyphs are snapped to whole pixels, and an arrow that is off centre takes its offset round with it.
        let slack = 1.3 / pitch + if self.turns { 0.04 } else { 0.012 };
        let misfit = |usual_score: f32, times: f32, plus: f32| 1.0 - found.score > times * (1.0 - usual_score) + plus;
        // Another typeface fits some glyphs worse than others, but two tiles of one value hardly differ.
        misfit(self.score, 3.0, 0.05)
            || misfit(best_of_its_value.min(self.score), 6.0, 0.015)
            || (own.size / usual.size - 1.0).abs() > 0.2
            || shift > slack
    }
}

/// Reads a tile with a pointer or a scribble on it, from what shows of its strokes and its fill.
fn read_marked(face: &Face, matcher: &Matcher, usual: &Usual, fills: Option<&Fills>, states: u8) -> Option<Tile> {
    let ink = face.patch.clone().signed(usual.polarity).cleaned();
    let by_strokes = match matcher.only_glyph_within(&ink, usual.placement, states) {
        Some((_, degrees_off)) if degrees_off > WORST_DEGREES / 2.0 => return None,
        found => found.map(|(value, _)| value),
    };
    // A tile with no ink at all is covered, and its grey is the cover's.
    let shows_fill = face.unevenness <= 2.0 * usual.unevenness + 2.0 && ink.peak() > usual.placement.contrast / 4.0;
    let by_fill = fills.filter(|_| shows_fill).and_then(|fills| fills.value_of(face.fill));
    let (value, confidence) = match (by_strokes, by_fill) {
        (Some(strokes), Some(fill)) => (strokes == fill).then_some((fill, TWO_WITNESSES))?,
        (strokes, fill) => (strokes.or(fill)?, ONE_WITNESS),
    };
    Some(Tile { value, confidence, ..Tile::UNREAD })
}
