//! A beam search: after each tap, only the positions whose tiles are nearest to home are taken further.

use rustc_hash::FxHashSet;

use super::{GAP, MOST_CELLS, gap_in};

/// The search gives up at a depth of this many taps per cell, which is twice what a plan usually takes.
const MOST_TAPS_PER_CELL: usize = 5;

#[derive(Clone, Copy)]
struct Position {
    numbers: [u8; MOST_CELLS],
    gap: u8,
    /// The index step along the line of the latest tap: 1 for a row, or the side for a column. The next tap is never in
    /// the same line, since one tap could do the work of both.
    latest_stride: u8,
    disorder: u32,
}

impl Position {
    /// A hash of the position. A collision only drops one position from the beam. A library's hash is not used because
    /// it would differ on a 32-bit system, such as a browser, and so would the plan.
    fn fingerprint(&self) -> u64 {
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        // The last cell follows from the others.
        let words = self.numbers.as_chunks::<8>().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
        words.fold(0, |hash, word| {
            let mixed = (hash ^ word).wrapping_mul(MIXER);
            mixed ^ mixed >> 32
        })
    }
}

/// A tap on one of the beam's positions, packed into one integer so that the least disorder sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BeamStep(u64);

impl BeamStep {
    fn new(disorder: u32, parent: usize, tap: usize) -> Self {
        Self(u64::from(disorder) << 32 | (parent as u64) << 8 | tap as u64)
    }

    fn disorder(self) -> u32 {
        (self.0 >> 32) as u32
    }

    fn parent(self) -> usize {
        (self.0 as u32 >> 8) as usize
    }

    fn tap(self) -> usize {
        usize::from(self.0 as u8)
    }
}

struct Scorer {
    side: usize,
    /// What each number adds, in each cell, to a position's disorder, which is the heuristic that the search minimises.
    costs: [[u32; MOST_CELLS]; MOST_CELLS],
}

impl Scorer {
    /// A tile costs its squared distance from home, so that none is left far behind.
    fn new(side: usize) -> Self {
        let cost = |home: usize, cell: usize| {
            ((home / side).abs_diff(cell / side).pow(2) + (home % side).abs_diff(cell % side).pow(2)) as u32
        };
        let costs_of =
            |number: usize| std::array::from_fn(|cell| number.checked_sub(1).map_or(0, |home| cost(home, cell)));
        Self { side, costs: std::array::from_fn(costs_of) }
    }

    /// Adds the taps that are worth trying on a position.
    fn add_steps(&self, position: &Position, parent: usize, steps: &mut Vec<BeamStep>) {
        let (side, gap) = (self.side, usize::from(position.gap));
        for (stride, place) in [(1, gap % side), (side, gap / side)] {
            if stride == usize::from(position.latest_stride) {
                continue;
            }
            for (stride, room) in [(-(stride as isize), place), (stride as isize, side - 1 - place)] {
                let (mut free, mut disorder) = (gap, position.disorder);
                for _ in 0..room {
                    let tap = free.wrapping_add_signed(stride);
                    let costs = &self.costs[usize::from(position.numbers[tap])];
                    disorder = disorder + costs[free] - costs[tap];
                    steps.push(BeamStep::new(disorder, parent, tap));
                    free = tap;
                }
            }
        }
    }

    fn after(&self, mut position: Position, step: BeamStep) -> Position {
        let (mut free, tap) = (usize::from(position.gap), step.tap());
        let stride = if free.abs_diff(tap) < self.side { 1 } else { self.side };
        while free != tap {
            let next = if tap > free { free + stride } else { free - stride };
            position.numbers[free] = position.numbers[next];
            free = next;
        }
        position.numbers[tap] = GAP;
        Position { gap: tap as u8, latest_stride: stride as u8, disorder: step.disorder(), ..position }
    }
}

/// Searches with a beam of `width` positions. Returns the cells to tap to reach the best position found, and that
/// position, which is usually the solved one.
pub(super) fn search(side: usize, numbers: &[u8], width: usize) -> (Vec<usize>, Vec<u8>) {
    let scorer = Scorer::new(side);
    let disorder = numbers.iter().enumerate().map(|(cell, &number)| scorer.costs[usize::from(number)][cell]).sum();
    let mut best = Position { numbers: [GAP; MOST_CELLS], gap: gap_in(numbers) as u8, latest_stride: 0, disorder };
    best.numbers[..numbers.len()].copy_from_slice(numbers);

    let mut seen = FxHashSet::from_iter([best.fingerprint()]);
    let (mut beam, mut layers, mut best_place) = (vec![best], Vec::<Vec<BeamStep>>::new(), (0, 0));
    while best.disorder > 0 && layers.len() < MOST_TAPS_PER_CELL * numbers.len() {
        let mut steps = Vec::with_capacity(side * beam.len());
        beam.iter().enumerate().for_each(|(parent, position)| scorer.add_steps(position, parent, &mut steps));
        if steps.len() > width {
            steps.select_nth_unstable(width);
            steps.truncate(width);
        }
        // Sort, so that ties are broken the same way everywhere. The order after selecting may differ between
        // compilers.
        steps.sort_unstable();
        let mut next = Vec::with_capacity(steps.len());
        steps.retain(|&step| {
            let position = scorer.after(beam[step.parent()], step);
            let is_new = seen.insert(position.fingerprint());
            next.extend(is_new.then_some(position));
            is_new
        });
        steps.shrink_to_fit();
        layers.push(steps);
        beam = next;
        for (index, position) in beam.iter().enumerate() {
            if position.disorder < best.disorder {
                (best, best_place) = (*position, (layers.len(), index));
            }
        }
    }
    (taps_to(&layers[..best_place.0], best_place.1), best.numbers[..numbers.len()].to_vec())
}

/// The taps that lead to a position of the last layer.
fn taps_to(layers: &[Vec<BeamStep>], mut index: usize) -> Vec<usize> {
    let mut taps = vec![0; layers.len()];
    for (tap, layer) in taps.iter_mut().zip(layers).rev() {
        *tap = layer[index].tap();
        index = layer[index].parent();
    }
    taps
}
