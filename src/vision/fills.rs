//! Uses a tile's fill, its background grey, as a second cue to its value besides the glyph.
//!
//! No grey is assumed: what a fill means is learnt from the board's own clear tiles.

use super::numeric::median;

/// The least step between two values' fills, in grey levels, for fills to be used. Compression alone can shift a fill
/// this far.
const LEAST_STEP: f32 = 4.0;
/// The step must also be at least this many times the noise among the tiles of one value.
const LEAST_STEP_IN_NOISE: f32 = 4.0;
// The next three are distances in steps. None is exactly a half, because fills are not quite evenly spread.
/// A fill matches a value if it is within this distance of that value's fill.
const SAME_FILL: f32 = 0.3;
/// A match is ambiguous if another value's fill is within this distance.
const RIVAL_FILL: f32 = 0.6;
/// A fill contradicts a value if it is farther than this from that value's fill.
const OTHER_FILL: f32 = 0.7;

/// The fill of each value on a board whose fills differ by value.
pub(super) struct Fills {
    known: Vec<KnownFill>,
    /// The difference between consecutive values' fills, in grey levels, if the observed range is divided evenly.
    step: f32,
}

struct KnownFill {
    value: u8,
    grey: f32,
    /// Whether several tiles show this value. If only one does, that tile could itself be the misread one.
    is_repeated: bool,
}

impl Fills {
    /// Learns the fills from the (value, fill) of each clear tile. `None` under Monochrome, or if they are too noisy.
    pub(super) fn learn(tiles: &[(u8, f32)], states: u8) -> Option<Self> {
        let fills_of = |value: u8| tiles.iter().filter(move |&&(shown, _)| shown == value).map(|&(_, fill)| fill);
        let summary = |value: u8| {
            Some(KnownFill { value, grey: median(fills_of(value))?, is_repeated: fills_of(value).count() > 1 })
        };
        let known: Vec<KnownFill> = (0..states).filter_map(summary).collect();
        let repeated = || known.iter().filter(|known| known.is_repeated);
        let greys = || repeated().map(|known| known.grey);
        let step = (greys().reduce(f32::max)? - greys().reduce(f32::min)?) / f32::from(states - 1);
        let noise = median(repeated().flat_map(|known| fills_of(known.value).map(|fill| (fill - known.grey).abs())))?;
        (step >= LEAST_STEP && step >= LEAST_STEP_IN_NOISE * noise).then_some(Self { known, step })
    }

    /// Each value from which the fills get steadily lighter or steadily darker, going once through all the values.
    pub(super) fn starts(&self, states: u8) -> Vec<u8> {
        let are_in_order_from = |start: &u8| {
            let mut known: Vec<&KnownFill> = self.known.iter().filter(|known| known.is_repeated).collect();
            known.sort_by_key(|known| (known.value + states - start) % states);
            let steps = || known.windows(2).map(|pair| (pair[1].grey - pair[0].grey) / self.step);
            steps().all(|step| step > RIVAL_FILL) || steps().all(|step| step < -RIVAL_FILL)
        };
        (0..states).filter(are_in_order_from).collect()
    }

    fn steps_between(&self, known: &KnownFill, fill: f32) -> f32 {
        (known.grey - fill).abs() / self.step
    }

    /// The one value that has this fill.
    pub(super) fn value_of(&self, fill: f32) -> Option<u8> {
        let mut near = self.known.iter().filter(|known| self.steps_between(known, fill) < RIVAL_FILL);
        let only = near.next().filter(|known| self.steps_between(known, fill) <= SAME_FILL)?;
        near.next().is_none().then_some(only.value)
    }

    /// Whether a tile's fill contradicts its being read as `value`: it differs from the fill of the other tiles with
    /// that value or, if there are none, it matches another value's fill.
    pub(super) fn contradict(&self, value: u8, fill: f32) -> bool {
        let mut repeated = self.known.iter().filter(|known| known.is_repeated);
        match repeated.clone().find(|known| known.value == value) {
            Some(own) => self.steps_between(own, fill) > OTHER_FILL,
            None => repeated.any(|other| self.steps_between(other, fill) <= SAME_FILL),
        }
    }
}
