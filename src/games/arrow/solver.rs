//! The fewest taps that solve a board: one solution of A X + B ≡ 0, then a scan of all the others.

use std::cmp::Reverse;
use std::sync::OnceLock;

use super::board::turned_by;
use super::{Board, Difficulty, MOST_TILES, modular};
use crate::games::Move;

/// How many solutions are scanned in parallel, so that their totals stay in vector registers.
const LANES: usize = 64;
/// `MOST_TILES`, rounded up to whole vectors.
const PADDED_TILES: usize = 40;

/// How often to tap each tile. The order of the taps does not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    taps: Vec<u8>,
}

/// No taps solve the board, so it was misread or mistyped. Only hexagons can be unsolvable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no taps can solve this board")]
#[non_exhaustive]
pub struct Unsolvable;

struct Tables {
    /// For each tile, the taps that undo one step of it, as part of a solvable board.
    undo: Vec<[u16; PADDED_TILES]>,
    /// The kernel of A: all tap patterns that leave the board unchanged.
    kernel: Vec<PatternBatch>,
}

/// `LANES` tap patterns, laid out for vector instructions. Spare lanes hold the pattern with no taps.
#[derive(Clone)]
#[repr(align(64))]
struct PatternBatch {
    /// The taps on each tile. They are signed, since baseline x86-64 compares only signed bytes.
    by_tile: [[i8; LANES]; MOST_TILES],
    /// The total taps of each pattern. 37 tiles of at most 5 taps fit a byte.
    totals: [u8; LANES],
}

impl Tables {
    fn of(difficulty: Difficulty) -> &'static Self {
        static TABLES: [OnceLock<Tables>; 4] = [const { OnceLock::new() }; 4];
        TABLES[difficulty as usize].get_or_init(|| Self::build(difficulty))
    }

    fn build(difficulty: Difficulty) -> Self {
        let (tiles, states) = (difficulty.tile_count(), difficulty.states());
        let matrix_row =
            |tile: usize| (0..tiles).map(|other| u8::from(turned_by(difficulty, tile).contains(&other))).collect();
        let inverse = modular::invert(&(0..tiles).map(matrix_row).collect(), states);

        let mut undo = vec![[0; PADDED_TILES]; tiles];
        for (tapped, row) in inverse.particular.iter().enumerate() {
            for (tile, &entry) in row.iter().enumerate() {
                undo[tile][tapped] = u16::from((states - entry) % states);
            }
        }
        let empty = PatternBatch { by_tile: [[0; LANES]; MOST_TILES], totals: [0; LANES] };
        let mut kernel = vec![empty; inverse.kernel.len().div_ceil(LANES)];
        for (index, pattern) in inverse.kernel.iter().enumerate() {
            let (batch, lane) = (&mut kernel[index / LANES], index % LANES);
            batch.totals[lane] = pattern.iter().sum();
            batch.by_tile.iter_mut().zip(pattern).for_each(|(counts, count)| counts[lane] = count.cast_signed());
        }
        Self { undo, kernel }
    }

    /// Adds to `taps` the kernel pattern that gives the smallest total.
    fn minimise(&self, taps: &mut [u8], states: u8) {
        // The total of two patterns added together is the sum of their totals, less `states` for each tile that wraps
        // round. So only the wraps need counting.
        let own_total: u8 = taps.iter().sum();
        let rooms: Vec<i8> = taps.iter().map(|count| (states - 1 - count).cast_signed()).collect();
        let (mut fewest, mut best_batch, mut best_totals) = (u8::MAX, &self.kernel[0], [0; LANES]);
        for batch in &self.kernel {
            let mut wraps = [0_u8; LANES];
            for (counts, &room) in batch.by_tile.iter().zip(&rooms) {
                wraps.iter_mut().zip(counts).for_each(|(wraps, &count)| *wraps += u8::from(count > room));
            }
            let totals: [u8; LANES] = std::array::from_fn(|lane| {
                own_total.wrapping_add(batch.totals[lane]).wrapping_sub(states * wraps[lane])
            });
            let least = totals.iter().fold(u8::MAX, |least, &total| least.min(total));
            if least < fewest {
                (fewest, best_batch, best_totals) = (least, batch, totals);
            }
        }
        let lane = best_totals.iter().position(|&total| total == fewest).unwrap_or(0);
        for (count, counts) in taps.iter_mut().zip(&best_batch.by_tile) {
            *count = (*count + counts[lane].cast_unsigned()) % states;
        }
    }
}

impl Board {
    /// Finds the true minimum of taps over all solutions.
    ///
    /// # Errors
    /// When no taps solve the board.
    pub fn solve(&self) -> Result<Solution, Unsolvable> {
        let mut taps = self.any_solution().ok_or(Unsolvable)?;
        Tables::of(self.difficulty()).minimise(&mut taps, self.difficulty().states());
        Ok(Solution { taps })
    }

    pub(crate) fn is_solvable(&self) -> bool {
        self.any_solution().is_some()
    }

    fn any_solution(&self) -> Option<Vec<u8>> {
        let (difficulty, values) = (self.difficulty(), self.values());
        let states = difficulty.states();
        let mut sums = [0_u16; PADDED_TILES];
        for (undo, &value) in Tables::of(difficulty).undo.iter().zip(values) {
            sums.iter_mut().zip(undo).for_each(|(sum, count)| *sum += count * u16::from(value));
        }
        let taps: Vec<u8> = sums[..values.len()].iter().map(|sum| (sum % u16::from(states)) as u8).collect();
        // A is symmetric: the tiles that a tile turns are those that turn it.
        let turns = |tile: usize| turned_by(difficulty, tile).iter().map(|&other| taps[other]).sum::<u8>();
        let solves = values.iter().enumerate().all(|(tile, value)| (value + turns(tile)).is_multiple_of(states));
        solves.then_some(taps)
    }

    /// Each solvable board that differs from this one in a single tile, with that tile.
    pub(crate) fn single_slips(&self) -> Vec<(usize, Board)> {
        let states = self.difficulty().states();
        let changes = (0..self.values().len()).flat_map(|tile| (0..states).map(move |value| (tile, value)));
        let mend = |(tile, value): (usize, u8)| {
            let mut values = self.values().to_vec();
            values[tile] = value;
            Some((tile, Board::new(self.difficulty(), &values).ok().filter(Board::is_solvable)?))
        };
        changes.filter_map(mend).collect()
    }
}

impl Solution {
    /// Counts a plan's taps.
    pub(crate) fn of(board: &Board, moves: &[Move]) -> Self {
        let mut taps = vec![0; board.values().len()];
        moves.iter().for_each(|tap| taps[tap.from] += 1);
        Self { taps }
    }

    /// The number of taps on each tile, in the board's tile order.
    pub fn taps(&self) -> &[u8] {
        &self.taps
    }

    /// The number of taps in all.
    pub fn total(&self) -> usize {
        self.taps.iter().copied().map(usize::from).sum()
    }

    /// The tiles to tap one after another, with a tile's repeats spread out: some emulators drop a quick second tap.
    pub(crate) fn sequence(&self) -> Vec<usize> {
        let mut tiles: Vec<usize> = (0..self.taps.len()).collect();
        tiles.sort_by_key(|&tile| Reverse(self.taps[tile]));
        let most = usize::from(self.taps[tiles[0]]);
        // The tiles with the most taps start every round. The other tiles' taps are spread over the rounds in turn.
        let mut rounds: Vec<Vec<usize>> = vec![Vec::new(); most];
        let mut dealer = (0..most.saturating_sub(1)).cycle();
        for tile in tiles {
            let count = usize::from(self.taps[tile]);
            if count == most {
                rounds.iter_mut().for_each(|round| round.push(tile));
            } else {
                dealer.by_ref().take(count).for_each(|round| rounds[round].push(tile));
            }
        }
        rounds.concat()
    }
}

#[cfg(test)]
mod tests;
