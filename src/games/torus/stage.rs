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
/// A table is finished bottom-up once a layer holds a seventh of all arrangements.
const BOTTOM_UP_FROM: usize = 7;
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
        stage.distances = stage.distance_table(free.len());
        stage
    }

    /// Builds the distance table, by breadth-first search from the solved position. Every shift has an inverse, so the
    /// distance is the same both ways.
    ///
    /// The large late layers are found bottom-up: each arrangement that is left looks for a neighbour in the layer
    /// before, and stops at the first. That takes about a third of the time.
    fn distance_table(&self, spot_count: usize) -> Vec<u8> {
        let home = self.spots_in(&std::array::from_fn(|cell| cell as u8));
        let mut distances = vec![UNREACHED; spot_count.pow(self.tiles.len() as u32)];
        distances[self.index(home)] = 0;
        let mut remaining = arrangements(self.tiles.len(), spot_count);
        let (mut frontier, mut distance) = (vec![home], 0);
        while !frontier.is_empty() && frontier.len() < remaining.len() / BOTTOM_UP_FROM {
            distance += 1;
            let mut next = Vec::new();
            frontier.into_iter().for_each(|spots| self.reach_neighbours(spots, distance, &mut distances, &mut next));
            frontier = next;
        }
        for distance in distance + 1.. {
            let before = remaining.len();
            remaining.retain(|&spots| !self.reach_from_neighbours(spots, distance, &mut distances));
            if remaining.len() == before {
                break;
            }
        }
        distances
    }

    /// Gives this distance to each unreached neighbour, and adds those to `reached`.
    // Not inlined, since a browser optimises WebAssembly only between the calls of a function.
    #[inline(never)]
    fn reach_neighbours(&self, spots: Spots, distance: u8, distances: &mut [u8], reached: &mut Vec<Spots>) {
        for moved in self.shifts.iter().map(|table| table.moved(spots)) {
            let entry = &mut distances[self.index(moved)];
            if *entry == UNREACHED {
                *entry = distance;
                reached.push(moved);
            }
        }
    }

    /// Gives this distance to an unreached arrangement, if a neighbour is nearer. Returns whether it has a distance.
    #[inline(never)]
    fn reach_from_neighbours(&self, spots: Spots, distance: u8, distances: &mut [u8]) -> bool {
        let own = self.index(spots);
        let is_nearer = |table: &ShiftTable| distances[self.index(table.moved(spots))] < distance;
        if distances[own] == UNREACHED && self.shifts.iter().any(is_nearer) {
            distances[own] = distance;
        }
        distances[own] != UNREACHED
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

/// Every way to put some tiles on different spots.
fn arrangements(tiles: usize, spot_count: usize) -> Vec<Spots> {
    (0..tiles).fold(vec![[0; MOST_TILES]], |shorter, nth| {
        let mut longer = Vec::with_capacity(shorter.len() * (spot_count - nth));
        for mut spots in shorter {
            let taken = spots[..nth].iter().fold(0_u64, |taken, spot| taken | 1 << spot);
            for spot in (0..spot_count as u8).filter(|spot| taken >> spot & 1 == 0) {
                spots[nth] = spot;
                longer.push(spots);
            }
        }
        longer
    })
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

#[test]
fn every_arrangement_is_one_shift_further_than_its_nearest_neighbour() {
    let stage = Stage::new(6, SolvedBlock { rows: 4, columns: 5 }, SolvedBlock { rows: 5, columns: 5 });
    let all = arrangements(5, 16);
    assert_eq!(all.len(), 16 * 15 * 14 * 13 * 12);
    let nearest = |spots: Spots| stage.shifts.iter().map(|table| stage.distance(table.moved(spots))).min().unwrap();
    let others: Vec<Spots> = all.into_iter().filter(|&spots| stage.distance(spots) != nearest(spots) + 1).collect();
    assert_eq!(others.iter().map(|&spots| stage.distance(spots)).collect::<Vec<_>>(), [0]);
}
