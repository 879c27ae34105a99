//! Solves the way that a person does, a tile or two at a time. It takes many taps, but always ends.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{GAP, gap_in};
use crate::games::Slide;

/// The cells to tap on a solvable board.
pub(super) fn solve(side: usize, numbers: &[u8]) -> Vec<usize> {
    let (mut numbers, mut is_locked, mut taps) = (numbers.to_vec(), vec![false; numbers.len()], Vec::new());
    for homes in groups(side) {
        for tap in bring_home(side, &numbers, &homes, &is_locked) {
            let slide = Slide::between(side, tap, gap_in(&numbers)).expect("the search makes only real taps");
            slide.apply(side, &mut numbers);
            taps.push(tap);
        }
        homes.into_iter().for_each(|home| is_locked[home] = true);
    }
    taps
}

/// The groups of cells to solve, in order. The last two cells of a line go together, because no tile can enter the last
/// cell once the others are locked.
fn groups(side: usize) -> Vec<Vec<usize>> {
    let mut groups = Vec::new();
    for row_start in (0..side - 2).map(|row| row * side) {
        groups.extend((0..side - 2).map(|column| vec![row_start + column]));
        groups.push(vec![row_start + side - 2, row_start + side - 1]);
    }
    let (upper, lower) = ((side - 2) * side, (side - 1) * side);
    groups.extend((0..side - 2).map(|column| vec![upper + column, lower + column]));
    groups.push(vec![upper + side - 2, upper + side - 1, lower + side - 2]);
    groups
}

/// The fewest taps that fill some cells with their own tiles, and move no locked one.
fn bring_home(side: usize, numbers: &[u8], homes: &[usize], is_locked: &[bool]) -> Vec<usize> {
    // All other tiles are made alike, which leaves a few thousand positions at most.
    const OTHER: u8 = u8::MAX;
    let matters = |number: u8| number == GAP || homes.contains(&usize::from(number - 1));
    let start: Vec<u8> = numbers.iter().map(|&number| if matters(number) { number } else { OTHER }).collect();

    let mut came_from: FxHashMap<Vec<u8>, Option<Vec<u8>>> = FxHashMap::from_iter([(start.clone(), None)]);
    let mut queue = VecDeque::from([start]);
    loop {
        let position = queue.pop_front().expect("the board is solvable");
        if homes.iter().all(|&home| usize::from(position[home]) == home + 1) {
            // A tap leaves the gap where the finger was.
            let way_back = std::iter::successors(Some(&position), |later| came_from[*later].as_ref());
            let mut taps: Vec<usize> = way_back.map(|position| gap_in(position)).collect();
            taps.pop();
            taps.reverse();
            return taps;
        }
        let slides = (0..numbers.len()).filter_map(|tap| Slide::between(side, tap, gap_in(&position)));
        for slide in slides.filter(|slide| slide.cells(side).all(|cell| !is_locked[cell])) {
            let mut next = position.clone();
            slide.apply(side, &mut next);
            if let Entry::Vacant(entry) = came_from.entry(next) {
                queue.push_back(entry.key().clone());
                entry.insert(Some(position.clone()));
            }
        }
    }
}
