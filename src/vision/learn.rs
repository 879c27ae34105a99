//! Learns looks from tiles whose values are known.

use super::layout::Layout;
use super::look::Glyph;
use super::numeric::median;
use super::patch::Patch;
use super::profile::{Boards, GlyphBitmap, Look, WIDEST_REACH};
use super::tiles::TileCrop;
use crate::imaging::{Frame, Pitches};

/// The width of a learnt glyph bitmap, in cells: that of the built-in ones, and twice the width used for matching.
const BITMAP_WIDTH: usize = 32;
/// A learnt look's reach, as a multiple of its ink's RMS radius. It leaves room for a larger or off-centre glyph.
const REACH_IN_RADII: f32 = 2.7;
/// The least reach of a learnt look, in pitches, which is that of the game's digits. Less would cut off a glyph that
/// another version draws larger.
const LEAST_REACH: f32 = 0.2;
/// The least correlation between two tiles that show the same glyph, even at different sizes.
const SAME_GLYPH: f32 = 0.9;
/// The least correlation between two pictures of the same, unchanged tile.
const SAME_TILE: f32 = 0.97;

/// The ink of one tile, whatever glyph it shows.
#[derive(Clone)]
pub(crate) struct TileInk(Patch);

impl TileInk {
    pub(crate) fn of(frame: &Frame, layout: &Layout, tile: usize) -> Self {
        let patch = TileCrop::cut(frame, &layout.grid, layout.grid.tiles()[tile], WIDEST_REACH).patch;
        let polarity = patch.polarity();
        Self(patch.signed(polarity))
    }

    fn correlation(&self, other: &Self) -> f32 {
        let glyph = |ink: &Self| Glyph::of(&ink.0.clone().cleaned());
        glyph(self).zip(glyph(other)).map_or(0.0, |(a, b)| a.correlation(&b))
    }

    /// Whether two pictures of one tile show the same glyph.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.correlation(other) >= SAME_TILE
    }

    /// The glyph as ASCII art, for a terminal.
    pub(crate) fn sketch(&self) -> Vec<String> {
        const WIDTH: usize = 12;
        let ink = self.0.clone().cleaned();
        let (centre, reach) =
            ink.extent().map_or((Pitches::ZERO, WIDEST_REACH), |extent| (extent.centre, 2.0 * extent.radius));
        let small = ink.resampled(centre, reach, WIDTH, reach / WIDTH as f32);
        let least = small.peak() / 3.0;
        let line = |row: &[f32]| row.iter().map(|&ink| if ink > least { "##" } else { "  " }).collect();
        small.into_cells().chunks(WIDTH).map(line).collect()
    }
}

/// Pictures of tiles that share a look, grouped by value.
pub(crate) struct GlyphSamples {
    /// Arrows have another shape on hexagons than on squares.
    on_hexagons: bool,
    tiles: Vec<Vec<TileInk>>,
}

impl GlyphSamples {
    pub(crate) fn new(layout: &Layout, states: u8) -> Self {
        Self { on_hexagons: layout.grid.shape.is_hexagon(), tiles: vec![Vec::new(); usize::from(states)] }
    }

    pub(crate) fn add(&mut self, value: u8, ink: TileInk) {
        self.tiles[usize::from(value)].push(ink);
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        self.tiles.iter_mut().zip(other.tiles).for_each(|(known, more)| known.extend(more));
    }

    /// Whether both sets of samples seem to come from the same look.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        let shared = self.tiles.iter().zip(&other.tiles).filter_map(|(a, b)| Some(a.first()?.correlation(b.first()?)));
        self.tiles.len() == other.tiles.len()
            && self.on_hexagons == other.on_hexagons
            && median(shared).is_some_and(|correlation| correlation >= SAME_GLYPH)
    }

    /// Builds the look, with its name and strength left unset. `None` when some value has no tile to learn from.
    pub(crate) fn look(&self) -> Option<Look> {
        let radii = self
            .tiles
            .iter()
            .filter_map(|tiles| median(tiles.iter().filter_map(|ink| Some(ink.0.clone().cleaned().extent()?.radius))));
        let reach = (REACH_IN_RADII * radii.reduce(f32::max)?).clamp(LEAST_REACH, WIDEST_REACH);
        let reach = (reach * 100.0).round() / 100.0;
        let averages: Vec<Option<Patch>> = self.tiles.iter().map(|tiles| average(tiles, reach)).collect();

        let step = 360.0 / self.tiles.len() as f32;
        let unturn =
            |(value, patch): (usize, &Option<Patch>)| Some(TileInk(patch.as_ref()?.rotated(-step * value as f32)));
        let upright: Vec<TileInk> = averages.iter().enumerate().filter_map(unturn).collect();
        let turns = upright.len() > 1 && upright.iter().all(|ink| ink.correlation(&upright[0]) >= SAME_GLYPH);
        let patches = if turns { vec![average(&upright, reach)] } else { averages };
        let glyphs =
            patches.into_iter().map(|patch| GlyphBitmap::from_ink(&patch?.into_cells()).ok()).collect::<Option<_>>()?;
        Some(Look { name: String::new(), boards: Boards::All, reach, strength: 0.0, turns, glyphs })
    }
}

/// The per-cell median of some tiles' glyphs, scaled so that full ink is 1. The median ignores a pointer or a wrongly
/// labelled tile.
fn average(tiles: &[TileInk], reach: f32) -> Option<Patch> {
    let extents: Vec<_> = tiles.iter().filter_map(|ink| Some((ink, ink.0.clone().cleaned().extent()?))).collect();
    let x = median(extents.iter().map(|(_, extent)| extent.centre.x))?;
    let y = median(extents.iter().map(|(_, extent)| extent.centre.y))?;
    // The game snaps glyphs to whole pixels, so they are lined up first.
    let lined_up = extents.iter().map(|(ink, extent)| {
        let patch =
            ink.0.resampled(extent.centre - Pitches::new(x, y), reach, BITMAP_WIDTH, 1.5 * reach / BITMAP_WIDTH as f32);
        patch.into_cells().into_iter().map(|ink| ink / extent.mass).collect()
    });
    let lined_up: Vec<Vec<f32>> = lined_up.collect();
    let typical = (0..BITMAP_WIDTH * BITMAP_WIDTH).map(|cell| median(lined_up.iter().map(|cells| cells[cell])));
    let typical: Vec<f32> = typical.collect::<Option<_>>()?;
    let peak = typical.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    Some(Patch::square(BITMAP_WIDTH, reach, typical.into_iter().map(|ink| ink / peak).collect()))
}
