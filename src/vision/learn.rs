//! Learns looks from tiles whose values are known.

use super::look::Glyph;
use super::numeric::median;
use super::patch::Patch;
use super::profile::{Art, Boards, Look, Profile, WIDEST_REACH};
use super::reader::{Layout, Reader, Reading};
use super::refusal::Refusal;
use super::tiles::Face;
use crate::games::arrow::{Board, Difficulty};
use crate::imaging::{Frame, Pitches};

const ART_WIDTH: usize = 32;
/// A look reaches so many times the spread of its ink, to leave room for a glyph that is larger or off centre.
const REACH_IN_RADII: f32 = 2.7;
const LEAST_REACH: f32 = 0.2;
/// Two tiles that show one glyph correlate better than this, even at different sizes.
const SAME_GLYPH: f32 = 0.9;
/// The same for two pictures of one tile.
const SAME_TILE: f32 = 0.97;
/// A solved board's glyphs have about this share of their usual strength.
const SOLVED_STRENGTH: f32 = 0.73;

/// A picture whose board is known.
pub(crate) struct Example {
    pub(crate) frame: Frame,
    pub(crate) layout: Layout,
    pub(crate) board: Board,
}

/// Why a look could not be learnt. The number says which example was at fault.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LearnError {
    #[error("no tile shows the value {} (with 1 as up), so its glyph cannot be learnt; add a screenshot that has one", .1 + 1)]
    MissingValue(usize, u8),
    #[error(
        "the tile at {1} does not look like the others with its label; check the labels, and that nothing covers it"
    )]
    Mislabelled(usize, String),
    #[error(
        "the glyphs cannot be told apart by these labels; check the labels and their order, or use a larger picture"
    )]
    Indistinct(usize),
}

impl LearnError {
    pub(crate) fn example(&self) -> usize {
        match *self {
            Self::MissingValue(example, _) | Self::Mislabelled(example, _) | Self::Indistinct(example) => example,
        }
    }
}

/// The ink of one tile, whatever glyph it shows.
#[derive(Clone)]
pub(crate) struct TileInk(Patch);

impl TileInk {
    pub(crate) fn of(frame: &Frame, layout: &Layout, tile: usize) -> Self {
        let patch = Face::cut(frame, &layout.grid, layout.grid.tiles()[tile], WIDEST_REACH).patch;
        let polarity = patch.polarity();
        Self(patch.signed(polarity))
    }

    fn likeness(&self, other: &Self) -> f32 {
        let glyph = |ink: &Self| Glyph::of(&ink.0.clone().cleaned());
        glyph(self).zip(glyph(other)).map_or(0.0, |(a, b)| a.likeness(&b))
    }

    /// Whether two pictures of one tile show the same glyph.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.likeness(other) >= SAME_TILE
    }

    /// The glyph in text, for a terminal.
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

/// Tiles that share a look, by value.
struct Group {
    difficulty: Difficulty,
    tiles: Vec<Vec<TileInk>>,
}

impl Group {
    fn of(example: &Example) -> Self {
        let difficulty = example.board.difficulty();
        let mut tiles = vec![Vec::new(); usize::from(difficulty.states())];
        for (tile, &value) in example.board.values().iter().enumerate() {
            tiles[usize::from(value)].push(TileInk::of(&example.frame, &example.layout, tile));
        }
        Self { difficulty, tiles }
    }

    fn agrees_with(&self, other: &Self) -> bool {
        let shared = self.tiles.iter().zip(&other.tiles).filter_map(|(a, b)| Some(a.first()?.likeness(b.first()?)));
        self.difficulty.states() == other.difficulty.states()
            && self.difficulty.shape().is_hexagon() == other.difficulty.shape().is_hexagon()
            && median(shared).is_some_and(|likeness| likeness >= SAME_GLYPH)
    }

    /// `None` when some value has no tile to learn from.
    fn look(&self) -> Option<Look> {
        let radii = self
            .tiles
            .iter()
            .filter_map(|tiles| median(tiles.iter().filter_map(|ink| Some(ink.0.clone().cleaned().extent()?.radius))));
        let reach = (REACH_IN_RADII * radii.reduce(f32::max)?).clamp(LEAST_REACH, WIDEST_REACH);
        let reach = (reach * 100.0).round() / 100.0;
        let averages: Vec<Option<Patch>> = self.tiles.iter().map(|tiles| average(tiles, reach)).collect();

        let step = 360.0 / f32::from(self.difficulty.states());
        let unturn =
            |(value, patch): (usize, &Option<Patch>)| Some(TileInk(patch.as_ref()?.rotated(-step * value as f32)));
        let upright: Vec<TileInk> = averages.iter().enumerate().filter_map(unturn).collect();
        let turns = upright.len() > 1 && upright.iter().all(|ink| ink.likeness(&upright[0]) >= SAME_GLYPH);
        let patches = if turns { vec![average(&upright, reach)] } else { averages };
        let glyphs =
            patches.into_iter().map(|patch| Art::from_ink(&patch?.into_cells()).ok()).collect::<Option<_>>()?;
        Some(Look { name: String::new(), boards: Boards::All, reach, strength: 0.0, turns, glyphs })
    }
}

/// The typical glyph of some tiles, with full ink as 1. Medians leave out a pointer or a wrong label.
fn average(tiles: &[TileInk], reach: f32) -> Option<Patch> {
    let extents: Vec<_> = tiles.iter().filter_map(|ink| Some((ink, ink.0.clone().cleaned().extent()?))).collect();
    let x = median(extents.iter().map(|(_, extent)| extent.centre.x))?;
    let y = median(extents.iter().map(|(_, extent)| extent.centre.y))?;
    // The game snaps glyphs to whole pixels, so they are lined up first.
    let lined_up = extents.iter().map(|(ink, extent)| {
        let patch =
            ink.0.resampled(extent.centre - Pitches::new(x, y), reach, ART_WIDTH, 1.5 * reach / ART_WIDTH as f32);
        patch.into_cells().into_iter().map(|ink| ink / extent.mass).collect()
    });
    let lined_up: Vec<Vec<f32>> = lined_up.collect();
    let typical = (0..ART_WIDTH * ART_WIDTH).map(|cell| median(lined_up.iter().map(|cells| cells[cell])));
    let typical: Vec<f32> = typical.collect::<Option<_>>()?;
    let peak = typical.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
    Some(Patch::square(ART_WIDTH, reach, typical.into_iter().map(|ink| ink / peak).collect()))
}

/// Adds the examples' looks to a profile, and checks that it then reads every one of them as labelled.
pub(crate) fn learn(mut profile: Profile, examples: &[Example]) -> Result<Profile, LearnError> {
    let mut groups: Vec<Group> = Vec::new();
    for new in examples.iter().map(Group::of) {
        match groups.iter_mut().find(|group| group.agrees_with(&new)) {
            Some(group) => group.tiles.iter_mut().zip(new.tiles).for_each(|(known, more)| known.extend(more)),
            None => groups.push(new),
        }
    }
    for look in groups.iter().filter_map(Group::look) {
        let name = format!("calibrated look {}", profile.looks.len() + 1);
        profile.looks.push(Look { name, strength: strength(&look, examples), ..look });
    }
    for (index, example) in examples.iter().enumerate() {
        match Reader::with(profile.clone(), Some(example.board.difficulty())).read(&example.frame) {
            Ok(reading) if reading.board() == example.board => {}
            other => return Err(explain(index, example, &other)),
        }
    }
    Ok(profile)
}

/// 0 when no example has a button to measure against.
fn strength(look: &Look, examples: &[Example]) -> f32 {
    let measure = |Example { frame, layout, board }: &Example| {
        let reading = Reader::read_with(look.clone(), board.difficulty(), frame, layout).ok()?;
        Some(reading.strength? / if board.is_solved() { SOLVED_STRENGTH } else { 1.0 })
    };
    median(examples.iter().filter_map(measure)).map_or(0.0, |strength| (strength.min(2.0) * 100.0).round() / 100.0)
}

/// The likeliest reason that an example does not read back.
fn explain(index: usize, example: &Example, read: &Result<Reading, Refusal>) -> LearnError {
    let (board, shape) = (example.board, example.board.difficulty().shape());
    let missing = (0..board.difficulty().states()).find(|value| !board.values().contains(value));
    let differing = |other: Board| {
        let tile = other.values().iter().zip(board.values()).position(|(read, label)| read != label);
        tile.map_or(LearnError::Indistinct(index), |tile| LearnError::Mislabelled(index, shape.describe(tile)))
    };
    match (read, missing) {
        (Ok(reading), _) => differing(reading.board()),
        (Err(Refusal::Unsolvable(other)), _) => differing(*other),
        (Err(_), Some(value)) => LearnError::MissingValue(index, value),
        (Err(Refusal::Unsure { place }), None) => LearnError::Mislabelled(index, place.clone()),
        (Err(_), None) => LearnError::Indistinct(index),
    }
}

/// Works out the first frame's board from frames in which `tile` shows each value in turn, `up` being the frame with 0.
pub(crate) fn label_by_one_tile(frames: &[Frame], layout: &Layout, tile: usize, up: usize) -> Result<Board, Refusal> {
    let difficulty = Difficulty::on(layout.grid.shape).find(|level| usize::from(level.states()) == frames.len());
    let difficulty = difficulty.ok_or(Refusal::UnknownLook)?;
    let tiles = (0..frames.len()).map(|value| vec![TileInk::of(&frames[(up + value) % frames.len()], layout, tile)]);
    let look = Group { difficulty, tiles: tiles.collect() }.look().ok_or(Refusal::UnknownLook)?;
    Reader::read_with(look, difficulty, &frames[0], layout).map(|reading| reading.board())
}
