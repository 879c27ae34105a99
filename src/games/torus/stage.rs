//! One stage in growing the solved block: a few more tiles are brought home, guided by a table of exact distances.

use rustc_hash::FxHashSet;

use super::node::Node;
use super::shift::{Shift, SolvedBlock, TileCells};

/// The most tiles that one stage brings home.
const MOST_TILES: usize = 5;
/// The search tries paths up to this many shifts longer than the shortest, if it has not yet found enough positions.
const MOST_DETOUR: usize = 3;
/// The search also stops after this many complete paths for each position wanted, which limits its work.
const PATHS_PER_POSITION: usize = 3;
const UNREACHED: u8 = u8::MAX;

/// The spot of each of the stage's tiles. A spot is an index into the cells outside the old block. Spare entries are 0.
type Spots = [u8; MOST_TILES];

pub(super) struct Stage {
    tiles: Vec<usize>,
    /// For each cell outside the old block, its index among those.
    spot_of: TileCells,
    /// The multiplier of each tile's spot in the index into `distances`.
    weights: [u32; MOST_TILES],
    shifts: Vec<ShiftTable>,
    /// For each arrangement of the stage's tiles, the fewest shifts that bring them home.
    distances: Vec<u8>,
}

/// A shift, and where it takes each cell and each spot.
struct ShiftTable {
    shift: Shift,
    cells: TileCells,
    spots: TileCells,
}

impl Stage {
    pub(super) fn new(side: usize, old: SolvedBlock, new: SolvedBlock) -> Self {
        let free: Vec<usize> = (0..side * side).filter(|&cell| !old.contains(side, cell)).collect();
        let tiles: Vec<usize> = free.iter().copied().filter(|&cell| new.contains(side, cell)).collect();
        let spot_of: TileCells = std::array::from_fn(|cell| free.binary_search(&cell).unwrap_or(0) as u8);
        let tabulate = |shift: Shift| {
            let cells = shift.destinations(side);
            let spots = std::array::from_fn(|spot| free.get(spot).map_or(0, |&cell| spot_of[usize::from(cells[cell])]));
            ShiftTable { shift, cells, spots }
        };
        let shifts = Shift::outside(side, old).into_iter().map(tabulate).collect();
        let weights =
            std::array::from_fn(|nth| if nth < tiles.len() { (free.len() as u32).pow(nth as u32) } else { 0 });
        let mut stage = Self { tiles, spot_of, weights, shifts, distances: Vec::new() };
        stage.distances = stage.distance_table(free.len().pow(stage.tiles.len() as u32));
        stage
    }

    /// Builds the distance table, by breadth-first search from the solved position. Every shift has an inverse, so the
    /// distance is the same both ways.
    fn distance_table(&self, size: usize) -> Vec<u8> {
        let home = self.spots_in(&std::array::from_fn(|cell| cell as u8));
        let (mut distances, mut frontier) = (vec![UNREACHED; size], vec![home]);
        distances[self.index(home)] = 0;
        for distance in 1.. {
            let mut next = Vec::new();
            for spots in frontier {
                for moved in self.shifts.iter().map(|table| table.moved(spots)) {
                    let entry = &mut distances[self.index(moved)];
                    if *entry == UNREACHED {
                        *entry = distance;
                        next.push(moved);
                    }
                }
            }
            if next.is_empty() {
                break;
            }
            frontier = next;
        }
        distances
    }

    fn spots_in(&self, places: &TileCells) -> Spots {
        std::array::from_fn(|nth| self.tiles.get(nth).map_or(0, |&tile| self.spot_of[usize::from(places[tile])]))
    }

    fn index(&self, spots: Spots) -> usize {
        spots.iter().zip(self.weights).map(|(&spot, weight)| u32::from(spot) * weight).sum::<u32>() as usize
    }

    fn distance(&self, spots: Spots) -> usize {
        self.distances[self.index(spots)].into()
    }

    /// About `wanted` different positions with the new block solved, those that take the fewest shifts in all.
    pub(super) fn advance(&self, nodes: &[Node], wanted: usize) -> Vec<Node> {
        let least = |node: &Node| node.shifts.len() + self.distance(self.spots_in(&node.places));
        let fewest = nodes.iter().map(least).min().unwrap_or(0);
        let paths_left = PATHS_PER_POSITION * wanted;
        let mut search = PathSearch { stage: self, wanted, paths_left, found: Vec::new(), seen: FxHashSet::default() };
        for total in fewest..=fewest + MOST_DETOUR {
            for node in nodes.iter().filter(|node| least(node) <= total) {
                let spots = self.spots_in(&node.places);
                search.explore(node, spots, &mut Vec::new(), total - node.shifts.len());
            }
        }
        search.found
    }
}

impl ShiftTable {
    fn moved(&self, spots: Spots) -> Spots {
        spots.map(|spot| self.spots[usize::from(spot)])
    }
}

struct PathSearch<'a> {
    stage: &'a Stage,
    wanted: usize,
    paths_left: usize,
    found: Vec<Node>,
    seen: FxHashSet<TileCells>,
}

impl<'a> PathSearch<'a> {
    /// Depth-first search for every path that brings the tiles home in exactly `left` more shifts.
    fn explore(&mut self, start: &Node, spots: Spots, path: &mut Vec<&'a ShiftTable>, left: usize) {
        if self.found.len() >= self.wanted || self.paths_left == 0 {
            return;
        } else if left == 0 {
            return self.arrive(start, path);
        }
        for table in &self.stage.shifts {
            let moved = table.moved(spots);
            if self.stage.distance(moved) < left && path.last().is_none_or(|last| table.shift.may_follow(last.shift)) {
                path.push(table);
                self.explore(start, moved, path, left - 1);
                path.pop();
            }
        }
    }

    fn arrive(&mut self, start: &Node, path: &[&ShiftTable]) {
        self.paths_left -= 1;
        let places = path.iter().fold(start.places, |places, table| places.map(|cell| table.cells[usize::from(cell)]));
        if self.seen.insert(places) {
            let shifts = start.shifts.iter().copied().chain(path.iter().map(|table| table.shift)).collect();
            self.found.push(Node { places, shifts, symmetry: start.symmetry });
        }
    }
}
