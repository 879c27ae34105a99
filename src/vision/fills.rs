//! The fill as a second witness to a tile's value.
//!
//! Nothing is assumed about greys or their order: what a fill means is learnt from the board's own clear tiles.

use super::numeric::median;

/// Fills nearer than this say nothing.
const LEAST_STEP: f32 = 4.0;

/// The fill of each value on a board whose fills differ by value.
pub(super) struct Fills {
    /// For each value seen: the value, its fill, and how many tiles show it.
    known: Vec<(u8, f32, usize)>,
    /// The least that two values' fills would differ by if they were evenly spread.
    step: f32,
}

impl Fills {
    /// Takes the (value, fill) of each clear tile. `None` under Monochrome, or where noise drowns the fills.
    pub(super) fn learn(tiles: &[(u8, f32)], states: u8) -> Option<Self> {
        let fills_of = |value: u8| tiles.iter().filter(move |tile| tile.0 == value).map(|tile| tile.1);
        let summary = |value: u8| Some((value, median(fills_of(value))?, fills_of(value).count()));
        let known: Vec<(u8, f32, usize)> = (0..states).filter_map(summary).collect();
        // A value seen once may be the very misreading that is being looked for.
        let repeated = || known.iter().filter(|entry| entry.2 > 1);
        let range =
            repeated().map(|entry| entry.1).reduce(f32::max)? - repeated().map(|entry| entry.1).reduce(f32::min)?;
        let noise =
            median(repeated().flat_map(|&(value, usual, _)| fills_of(value).map(move |fill| (fill - usual).abs())))?;
        let step = range / f32::from(states - 1);
        (step >= LEAST_STEP && step >= 4.0 * noise).then_some(Self { known, step })
    }

    /// The one value that has this fill.
    pub(super) fn value_of(&self, fill: f32) -> Option<u8> {
        let mut near = self.known.iter().filter(|entry| (entry.1 - fill).abs() < 0.6 * self.step);
        let only = near.next().filter(|entry| (entry.1 - fill).abs() <= 0.3 * self.step)?;
        near.next().is_none().then_some(only.0)
    }

    /// Whether a tile read as `value` lacks the fill of its fellows or, having none, has another value's.
    pub(super) fn contradict(&self, value: u8, fill: f32) -> bool {
        let mut repeated = self.known.iter().filter(|entry| entry.2 > 1);
        match repeated.clone().find(|entry| entry.0 == value) {
            Some(own) => (own.1 - fill).abs() > 0.7 * self.step,
            None => repeated.any(|other| (other.1 - fill).abs() <= 0.3 * self.step),
        }
    }
}
