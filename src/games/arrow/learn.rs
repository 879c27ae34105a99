//! Learns looks from pictures whose boards are known, and checks that they then read back.

use super::{Board, Difficulty, Reader, Reading};
use crate::games::Refusal;
use crate::imaging::Frame;
use crate::vision::profile::MOST_STRENGTH;
use crate::vision::{GlyphSamples, Layout, Look, Profile, TileInk, median};

/// A solved board's glyphs have about this share of their usual strength.
const SOLVED_STRENGTH: f32 = 0.73;

/// A picture whose board is known.
pub(crate) struct Example {
    pub(crate) frame: Frame,
    pub(crate) layout: Layout,
    pub(crate) board: Board,
}

/// Why a look could not be learnt. The number says which example was at fault.
#[derive(Debug)]
pub(crate) enum LearnError {
    MissingValue(usize, u8),
    Mislabelled(usize, String),
    Indistinct(usize),
}

impl LearnError {
    pub(crate) fn example(&self) -> usize {
        match *self {
            Self::MissingValue(example, _) | Self::Mislabelled(example, _) | Self::Indistinct(example) => example,
        }
    }
}

fn samples_in(Example { frame, layout, board }: &Example) -> GlyphSamples {
    let mut samples = GlyphSamples::new(layout, board.difficulty().states());
    for (tile, &value) in board.values().iter().enumerate() {
        samples.add(value, TileInk::of(frame, layout, tile));
    }
    samples
}

/// Adds the examples' looks to a profile, and checks that it then reads every one of them as labelled.
pub(crate) fn learn(mut profile: Profile, examples: &[Example]) -> Result<Profile, LearnError> {
    let mut groups: Vec<GlyphSamples> = Vec::new();
    for new in examples.iter().map(samples_in) {
        match groups.iter_mut().find(|group| group.agrees_with(&new)) {
            Some(group) => group.absorb(new),
            None => groups.push(new),
        }
    }
    for look in groups.iter().filter_map(GlyphSamples::look) {
        let name = format!("calibrated look {}", profile.looks.len() + 1);
        profile.looks.push(Look { name, strength: strength(&look, examples), ..look });
    }
    let mut reader = Reader::with(profile.clone(), None);
    // Skip the mirror check on the gear, since the labels already say what the tiles show.
    reader.allow_gear_on_left(true);
    for (index, example) in examples.iter().enumerate() {
        reader.accept_only(example.board.difficulty());
        match reader.read_capture(&example.frame) {
            Ok(reading) if reading.board() == example.board => {}
            other => return Err(explain(index, example, &other)),
        }
    }
    Ok(profile)
}

/// Measures a look's glyph contrast as a fraction of the caption's. 0 when no example has a button to measure against.
fn strength(look: &Look, examples: &[Example]) -> f32 {
    let mut reader = Reader::with_only(look.clone());
    let measure = |Example { frame, layout, board }: &Example| {
        reader.accept_only(board.difficulty());
        let reading = reader.read_at(frame, layout).ok()?;
        Some(reading.strength?.measured / if board.is_solved() { SOLVED_STRENGTH } else { 1.0 })
    };
    median(examples.iter().filter_map(measure))
        .map_or(0.0, |strength| (strength.min(MOST_STRENGTH) * 100.0).round() / 100.0)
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
    let mut samples = GlyphSamples::new(layout, difficulty.states());
    for (value, frame) in (0..difficulty.states()).zip(frames.iter().cycle().skip(up)) {
        samples.add(value, TileInk::of(frame, layout, tile));
    }
    let mut reader = Reader::with_only(samples.look().ok_or(Refusal::UnknownLook)?);
    reader.accept_only(difficulty);
    reader.read_at(&frames[0], layout).map(|reading| reading.board())
}
