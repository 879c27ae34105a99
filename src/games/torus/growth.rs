//! One stage in growing the solved block: a few more tiles are brought home, guided by a table of exact distances.

use rustc_hash::FxHashSet;

use super::candidate::Candidate;
use super::shift::{Block, Places, Shift};

/// The most tiles that one stage brings home.
const MOST_TILES: usize = 5;
/// The search tries paths up to this many shifts longer than the shortest, if it has not yet found enough positions.
const MOST_DETOUR: usize = 3;
/// The search also stops after this many complete paths for each position wanted, which limits its work.
const WAYS_PER_POSITION: usize = 3;
const UNREACHED: u8 = u8::MAX;

/// The spot of each of the stage's tiles. A spot is an index into the cells outside the old block. Spare entries are 0.
type Spots = [u8; MOST_TILES];

pub(super) struct Growth {
    tiles: Vec<usize>,
    /// For each cell outside the old block, its index among those.
    spot_of: Places,
    /// The multiplier of each tile's spot in the index into `distances`.
    weights: [u32; MOST_TILES],
    shifts: Vec<Known>,
    /// For each arrangement of the stage's tiles, the fewest shifts that bring them home.
    distances: Vec<u8>,
}

/// A shift, and where it takes each cell and each spot.
struct Known {
    shift: Shift,
    cells: Places,
    spots: Places,
}

impl Growth {
    pub(super) fn new(side: usize, old: Block, new: Block) -> Self {
        let free: Vec<usize> = (0..side * side).filter(|&cell| !old.contains(side, cell)).collect();
        let tiles: Vec<usize> = free.iter().copied().filter(|&cell| new.contains(side, cell)).collect();
        let spot_of: Places = std::array::from_fn(|cell| free.binary_search(&cell).unwrap_or(0) as u8);
        let know = |shift: Shift| {
            let cells = shift.destinations(side);
            let spots = std::array::from_fn(|spot| free.get(spot).map_or(0, |&cell| spot_of[usize::from(cells[cell])]));
            Known { shift, cells, spots }
        };
        let shifts = Shift::outside(side, old).into_iter().map(know).collect();
        let weights =
            std::array::from_fn(|nth| if nth < tiles.len() { (free.len() as u32).pow(nth as u32) } else { 0 });
        let mut growth = Self { tiles, spot_of, weights, shifts, distances: Vec::new() };
        growth.distances = growth.measure(free.len().pow(growth.tiles.len() as u32));
        growth
    }

    /// Builds the distance table, by breadth-first search from the solved position. Every shift has an inverse, so the
    /// distance is the same both ways.
    fn measure(&self, size: usize) -> Vec<u8> {
        let home = self.spots_in(&std::array::from_fn(|cell| cell as u8));
        let (mut distances, mut frontier) = (vec![UNREACHED; size], vec![home]);
        distances[self.index(home)] = 0;
        for distance in 1.. {
            let mut next = Vec::new();
            for spots in frontier {
                for moved in self.shifts.iter().map(|known| known.moved(spots)) {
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

    fn spots_in(&self, places: &Places) -> Spots {
        std::array::from_fn(|nth| self.tiles.get(nth).map_or(0, |&tile| self.spot_of[usize::from(places[tile])]))
    }

    fn index(&self, spots: Spots) -> usize {
        spots.iter().zip(self.weights).map(|(&spot, weight)| u32::from(spot) * weight).sum::<u32>() as usize
    }

    fn distance(&self, spots: Spots) -> usize {
        self.distances[self.index(spots)].into()
    }

    /// About `wanted` different positions with the new block solved, those that take the fewest shifts in all.
    pub(super) fn advance(&self, candidates: &[Candidate], wanted: usize) -> Vec<Candidate> {
        let least = |candidate: &Candidate| candidate.shifts.len() + self.distance(self.spots_in(&candidate.places));
        let fewest = candidates.iter().map(least).min().unwrap_or(0);
        let ways_left = WAYS_PER_POSITION * wanted;
        let mut search = Search { growth: self, wanted, ways_left, found: Vec::new(), seen: FxHashSet::default() };
        for total in fewest..=fewest + MOST_DETOUR {
            for candidate in candidates.iter().filter(|candidate| least(candidate) <= total) {
                let spots = self.spots_in(&candidate.places);
                search.explore(candidate, spots, &mut Vec::new(), total - candidate.shifts.len());
            }
        }
        search.found
    }
}

impl Known {
    fn moved(&self, spots: Spots) -> Spots {
        spots.map(|spot| self.spots[usize::from(spot)])
    }
}

struct Search<'a> {
    growth: &'a Growth,
    wanted: usize,
    ways_left: usize,
    found: Vec<Candidate>,
    seen: FxHashSet<Places>,
}

impl<'a> Search<'a> {
    /// Depth-first search for every path that brings the tiles home in exactly `left` more shifts.
    fn explore(&mut self, start: &Candidate, spots: Spots, way: &mut Vec<&'a Known>, left: usize) {
        if self.found.len() >= self.wanted || self.ways_left == 0 {
            return;
        } else if left == 0 {
            return self.arrive(start, way);
        }
        for known in &self.growth.shifts {
            let moved = known.moved(spots);
            if self.growth.distance(moved) < left && way.last().is_none_or(|last| known.shift.may_follow(last.shift)) {
                way.push(known);
                self.explore(start, moved, way, left - 1);
                way.pop();
            }
        }
    }

    fn arrive(&mut self, start: &Candidate, way: &[&Known]) {
        self.ways_left -= 1;
        let places = way.iter().fold(start.places, |places, known| places.map(|cell| known.cells[usize::from(cell)]));
        if self.seen.insert(places) {
            let shifts = start.shifts.iter().copied().chain(way.iter().map(|known| known.shift)).collect();
            self.found.push(Candidate { places, shifts, outlook: start.outlook });
        }
    }
}
