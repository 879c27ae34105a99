//! Solves the last row and the last column together, by meeting in the middle.
//!
//! The 6×6 has 40 million permutations of those tiles. A table holds the ones near the goal, and an iterative-deepening
//! search from all nodes runs until it reaches one. It always does, because shifts of these two lines can reach
//! every solvable permutation.

use rustc_hash::FxHashMap;

use super::node::Node;
use super::shift::{Shift, SolvedBlock, TileCells};

/// The table holds every permutation within this many shifts of the goal: about 200,000 on the 6×6.
const TABLE_DEPTH: u8 = 7;

/// The spot of each of the two lines' tiles, at four bits each. Spots and tiles are counted along the lines' cells.
type Permutation = u64;

pub(super) struct LastLines {
    cells: Vec<usize>,
    /// Each shift, with a lookup table that applies it to one byte of a permutation, which holds two spots.
    shifts: Vec<(Shift, [u8; 256])>,
    distances: FxHashMap<Permutation, u8>,
}

impl LastLines {
    pub(super) fn new(side: usize) -> Self {
        let block = SolvedBlock { rows: side - 1, columns: side - 1 };
        let cells = (0..side * side).filter(|&cell| !block.contains(side, cell)).collect();
        let mut lines = Self { cells, shifts: Vec::new(), distances: FxHashMap::default() };
        let tabulate = |shift: Shift| {
            let permutation = lines.permutation_of(&shift.destinations(side));
            let moved = |spot: usize| (permutation >> (4 * spot) & 15) as u8;
            (shift, std::array::from_fn(|pair| moved(pair >> 4) << 4 | moved(pair & 15)))
        };
        lines.shifts = Shift::outside(side, block).into_iter().map(tabulate).collect();

        let goal = lines.permutation_of(&std::array::from_fn(|cell| cell as u8));
        let (mut distances, mut frontier) = (FxHashMap::from_iter([(goal, 0)]), vec![goal]);
        for distance in 1..=TABLE_DEPTH {
            let neighbours =
                frontier.iter().flat_map(|&permutation| lines.neighbours(permutation).map(|(_, next)| next));
            let is_new =
                |next: &Permutation| !distances.contains_key(next) && distances.insert(*next, distance).is_none();
            frontier = neighbours.filter(is_new).collect();
        }
        Self { distances, ..lines }
    }

    fn permutation_of(&self, places: &TileCells) -> Permutation {
        let spot = |&tile: &usize| self.cells.binary_search(&places[tile].into()).unwrap_or(0) as Permutation;
        self.cells.iter().rev().map(spot).fold(0, |permutation, spot| permutation << 4 | spot)
    }

    fn neighbours(&self, permutation: Permutation) -> impl Iterator<Item = (Shift, Permutation)> {
        let used_bits = (1 << (4 * self.cells.len())) - 1;
        let moved = move |pairs: &[u8; 256]| {
            Permutation::from_le_bytes(permutation.to_le_bytes().map(|pair| pairs[usize::from(pair)]))
        };
        self.shifts.iter().map(move |(shift, pairs)| (*shift, moved(pairs) & used_bits))
    }

    /// Finishes the node that needs the fewest shifts in total, and returns it with those shifts appended.
    pub(super) fn finish(&self, mut nodes: Vec<Node>) -> Node {
        let permutations: Vec<Permutation> = nodes.iter().map(|node| self.permutation_of(&node.places)).collect();
        let fewest = nodes.iter().map(|node| node.shifts.len()).min().unwrap_or(0);
        for total in fewest.. {
            for (index, &permutation) in permutations.iter().enumerate() {
                let Some(left) = total.checked_sub(nodes[index].shifts.len()) else { continue };
                if let Some(reversed_path) = self.path_within(permutation, left, None) {
                    let mut best = nodes.swap_remove(index);
                    best.shifts.extend(reversed_path.into_iter().rev());
                    return best;
                }
            }
        }
        unreachable!("the range has no end")
    }

    /// A path to the goal of at most `left` shifts, last shift first.
    fn path_within(&self, permutation: Permutation, left: usize, latest: Option<Shift>) -> Option<Vec<Shift>> {
        if left <= TABLE_DEPTH.into() {
            match self.distances.get(&permutation).map(|&distance| usize::from(distance)) {
                Some(0) => return Some(Vec::new()),
                Some(distance) if distance <= left => {}
                _ => return None,
            }
        }
        let mut onward =
            self.neighbours(permutation).filter(|(shift, _)| latest.is_none_or(|latest| shift.may_follow(latest)));
        onward.find_map(|(shift, next)| {
            let mut path = self.path_within(next, left - 1, Some(shift))?;
            path.push(shift);
            Some(path)
        })
    }
}
