//! The longest path between two racks, built to pass through every state.
//!
//! Take a position where start and goal differ. The states fall into blocks by the colour there, and each block is a
//! smaller rack. Walk all of the start's block, cross to the third colour's, walk that, and end by walking the goal's.
//! Small racks are searched exhaustively. They include RYB, the only one where parity can leave a state out, and
//! RRYB and its like, the only ones that have RYB as a block.

use super::{RackError, Swap, counts, ordered};

pub(crate) const MOST_STATES: usize = 1_000_000;
/// The most balls in a rack. Each adds a level of recursion, so this limits the stack.
pub(crate) const MOST_BALLS: usize = 500;
/// Racks with at most this many states are searched exhaustively. It is the number that RRYB has.
const SEARCHED_STATES: usize = 12;

pub(super) fn path(start: &[u8], goal: &[u8]) -> Result<Vec<Swap>, RackError> {
    if start == goal {
        return Ok(Vec::new());
    }
    let free: Vec<usize> = (0..start.len()).collect();
    let states = state_count(start, &free);
    if states > MOST_STATES || start.len() > MOST_BALLS {
        return Err(RackError::TooLarge);
    }
    let mut swaps = Vec::with_capacity(states);
    let walked = walk(start, goal, &free, &mut swaps);
    // The path is known to be the longest only if the search was exhaustive, or if it visits every state.
    walked
        .filter(|()| states <= SEARCHED_STATES || swaps.len() + 1 == states)
        .map(|()| swaps)
        .ok_or(RackError::Uncertain)
}

/// The number of arrangements of the balls at the free positions, capped at `MOST_STATES + 1`.
fn state_count(rack: &[u8], free: &[usize]) -> usize {
    let (mut states, mut placed) = (1_u64, 0);
    for copy in counts(free.iter().map(|&position| rack[position])).into_iter().flat_map(|count| 1..=count as u64) {
        placed += 1;
        states = states * placed / copy;
        if states > MOST_STATES as u64 {
            return MOST_STATES + 1;
        }
    }
    states as usize
}

fn swapped(rack: &[u8], (a, b): Swap) -> Vec<u8> {
    let mut rack = rack.to_vec();
    rack.swap(a, b);
    rack
}

fn swaps_within<'a>(rack: &'a [u8], free: &'a [usize]) -> impl Iterator<Item = Swap> + 'a {
    // If all the balls have one colour there are no swaps, so skip trying what may be hundreds of them in pairs.
    let count = if free.iter().all(|&position| rack[position] == rack[free[0]]) { 0 } else { free.len() };
    let pairs = (0..count).flat_map(move |index| free[index + 1..].iter().map(move |&later| (free[index], later)));
    pairs.filter(|&(a, b)| rack[a] != rack[b])
}

/// Appends the swaps from `start` to `goal` through every order of the free positions.
fn walk(start: &[u8], goal: &[u8], free: &[usize], swaps: &mut Vec<Swap>) -> Option<()> {
    if state_count(start, free) <= SEARCHED_STATES {
        swaps.extend(search(start, goal, free));
        return Some(());
    }
    let pivot = *free.iter().find(|&&position| start[position] != goal[position])?;
    let rest: Vec<usize> = free.iter().copied().filter(|&position| position != pivot).collect();
    let third = 3 - start[pivot] - goal[pivot];
    let has_third = rest.iter().any(|&position| start[position] == third);

    let mut entry = start.to_vec();
    for colour in has_third.then_some(third).into_iter().chain([goal[pivot]]) {
        // A block's exit must differ from its entry, unless it has only one state. The same goes for the last block,
        // whose exit is the goal.
        let exits = swaps_within(&entry, &rest)
            .map(|swap| swapped(&entry, swap))
            .chain((state_count(&entry, &rest) == 1).then(|| entry.clone()));
        let (exit, crossing) = exits.into_iter().find_map(|exit| {
            let mut crossings =
                rest.iter().filter(|&&position| exit[position] == colour).map(|&position| ordered(pivot, position));
            let crossing =
                crossings.find(|&crossing| swapped(&exit, crossing) != goal || state_count(goal, &rest) == 1)?;
            Some((exit, crossing))
        })?;
        walk(&entry, &exit, &rest, swaps)?;
        swaps.push(crossing);
        entry = swapped(&exit, crossing);
    }
    walk(&entry, goal, &rest, swaps)
}

/// The longest path in a small rack, by trying them all.
fn search(start: &[u8], goal: &[u8], free: &[usize]) -> Vec<Swap> {
    let (mut states, mut moves) = (vec![start.to_vec()], Vec::new());
    while let Some(state) = states.get(moves.len()).cloned() {
        let index_after = |swap: Swap| {
            let next = swapped(&state, swap);
            let index = states.iter().position(|known| *known == next).unwrap_or(states.len());
            states.extend((index == states.len()).then_some(next));
            (swap, index)
        };
        moves.push(swaps_within(&state, free).map(index_after).collect());
    }
    let goal = states.iter().position(|state| state == goal).unwrap_or(0);
    let mut search = ExhaustiveSearch { moves: &moves, goal, path: Vec::new(), longest: Vec::new() };
    search.extend(0, 1);
    search.longest
}

struct ExhaustiveSearch<'a> {
    /// For each state, every swap and the state that it gives.
    moves: &'a [Vec<(Swap, usize)>],
    goal: usize,
    path: Vec<Swap>,
    longest: Vec<Swap>,
}

impl ExhaustiveSearch<'_> {
    fn extend(&mut self, state: usize, visited: u32) {
        if state == self.goal {
            if self.path.len() > self.longest.len() {
                self.longest.clone_from(&self.path);
            }
            return;
        }
        for &(swap, next) in &self.moves[state] {
            if visited >> next & 1 == 0 && self.longest.len() + 1 < self.moves.len() {
                self.path.push(swap);
                self.extend(next, visited | 1 << next);
                self.path.pop();
            }
        }
    }
}
