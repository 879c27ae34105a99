//! The fill as a second witness to a tile's value.
//!
//! No grey is assumed: what a fill means is learnt from the board's own clear tiles.

use super::numeric::median;

/// Fills nearer than this in grey say nothing, since compression alone moves them as far.
const LEAST_STEP: f32 = 4.0;
/// Nor do they unless the step between two is so many times the noise among the tiles of one value.
const LEAST_STEP_IN_NOISE: f32 = 4.0;
// The next three are in steps. Fills are not quite evenly spread, so none is the half that would part them exactly.
/// A fill this near to a value's is that value's.
const SAME_FILL: f32 = 0.3;
/// But it names that value only if no other is this near.
const RIVAL_FILL: f32 = 0.6;
/// A fill this far from a value's is not that value's.
const OTHER_FILL: f32 = 0.7;

/// The fill of each value on a board whose fills differ by value.
pub(super) struct Fills {
    known: Vec<KnownFill>,
    /// The least that two values' fills would differ by if they were evenly spread.
    step: f32,
}

struct KnownFill {
    value: u8,
    grey: f32,
    /// A value seen on only one tile may be the very misreading that is being looked for.
    is_repeated: bool,
}

impl Fills {
    /// Takes the (value, fill) of each clear tile. `None` under Monochrome, or where noise drowns the fills.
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

    /// Each value from which the fills shade off in order round the circle.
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

    /// Whether a tile read as `value` lacks the fill of its fellows or, having none, has another value's.
    pub(super) fn contradict(&self, value: u8, fill: f32) -> bool {
        let mut repeated = self.known.iter().filter(|known| known.is_repeated);
        match repeated.clone().find(|known| known.value == value) {
            Some(own) => self.steps_between(own, fill) > OTHER_FILL,
            None => repeated.any(|other| self.steps_between(other, fill) <= SAME_FILL),
        }
    }
}
