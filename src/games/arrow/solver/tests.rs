use std::collections::{HashMap, HashSet};

use proptest::prelude::*;

use super::*;
use crate::testing::{board, seeded};

fn after(mut board: Board, solution: &Solution) -> Board {
    solution.sequence().into_iter().for_each(|tile| board.tap(tile));
    board
}

#[test]
fn real_boards_take_their_known_fewest_taps() {
    for (difficulty, digits, fewest) in [
        (Difficulty::Expert, "5055 54033 150430 0130504 514152 25445 1552", 59),
        (Difficulty::Expert, "0240 11505 231143 4053422 125251 03105 1155", 60),
        (Difficulty::Expert, "0320 54214 304253 1540111 515001 03245 0035", 58),
        (Difficulty::Hard, "0101 01111 111111 1110000 100010 10011 1101", 12),
        (Difficulty::Hard, "0000 01110 110101 0011111 101110 00110 1100", 14),
    ] {
        let board = board(difficulty, digits);
        let solution = board.solve().unwrap();
        assert_eq!(solution.total(), fewest, "{board}");
        assert!(after(board, &solution).is_solved());
    }
}

#[test]
fn every_easy_board_matches_brute_force() {
    let mut boards = HashSet::new();
    for code in 0..4_usize.pow(9) {
        let taps: Vec<u8> = (0..9).map(|tile| (code >> (2 * tile) & 3) as u8).collect();
        let mut board = Board::solved(Difficulty::Easy);
        for (tile, count) in taps.iter().enumerate() {
            (0..(4 - count) % 4).for_each(|_| board.tap(tile));
        }
        assert_eq!(board.solve().unwrap().taps(), taps);
        boards.insert(board);
    }
    assert_eq!(boards.len(), 4_usize.pow(9), "each board has one solution");
}

/// Tries all 2³⁷ tap patterns by meeting in the middle.
#[test]
fn hard_boards_match_brute_force() {
    let mask = |tile| turned_by(Difficulty::Hard, tile).iter().map(|other| 1_u64 << other).sum::<u64>();
    let effects = |tiles: std::ops::Range<usize>| {
        tiles.fold(vec![(0_u64, 0_usize)], |known, tile| {
            let mask = mask(tile);
            known.iter().flat_map(|&(effect, taps)| [(effect, taps), (effect ^ mask, taps + 1)]).collect()
        })
    };
    let mut left = HashMap::new();
    for (effect, taps) in effects(0..19) {
        left.entry(effect).and_modify(|least: &mut usize| *least = taps.min(*least)).or_insert(taps);
    }
    let right = effects(19..37);
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..24 {
        let mut values = Board::scrambled(Difficulty::Hard, &mut random).values().to_vec();
        values[round] ^= u8::from(round % 3 == 0);
        let goal: u64 = values.iter().enumerate().map(|(tile, &value)| u64::from(value) << tile).sum();
        let fewest = right.iter().filter_map(|(effect, taps)| Some(taps + left.get(&(effect ^ goal))?)).min();
        assert_eq!(Board::new(Difficulty::Hard, &values).unwrap().solve().ok().map(|found| found.total()), fewest);
    }
}

#[test]
fn the_scan_covers_the_whole_kernel() {
    for (difficulty, count) in Difficulty::ALL.into_iter().zip([1, 1, 16, 3888]) {
        let lanes = Tables::of(difficulty)
            .kernel
            .iter()
            .flat_map(|batch| (0..LANES).map(|lane| batch.by_tile.map(|tile| tile[lane] as u8)));
        let patterns: HashSet<_> = lanes.collect();
        assert_eq!(patterns.len(), count);
        for pattern in patterns {
            assert!(after(Board::solved(difficulty), &Solution { taps: pattern.to_vec() }).is_solved());
        }
    }
}

#[test]
fn the_checksum_catches_any_one_tile_but_the_centre() {
    for tile in 0..37 {
        for value in 1..6 {
            let mut values = [0; 37];
            values[tile] = value;
            let slipped = Board::new(Difficulty::Expert, &values).unwrap();
            if tile != 18 {
                assert_eq!(slipped.solve(), Err(Unsolvable));
                assert!(slipped.single_slips().contains(&(tile, Board::solved(Difficulty::Expert))));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_solution_solves_and_is_no_longer_than_a_known_one(level in 0..4_usize, counts in prop::collection::vec(0..6_u8, 37)) {
        let difficulty = Difficulty::ALL[level];
        let states = difficulty.states();
        let known: Vec<u8> = counts[..difficulty.tile_count()].iter().map(|count| count % states).collect();
        let scramble = Solution { taps: known.iter().map(|count| (states - count) % states).collect() };
        let board = after(Board::solved(difficulty), &scramble);
        let solution = board.solve().unwrap();
        prop_assert!(after(board, &solution).is_solved());
        let known = Solution { taps: known };
        prop_assert!(solution.total() <= known.total());
    }

    #[test]
    fn a_tile_repeats_only_when_it_must(taps in prop::collection::vec(0..6_u8, 1..8)) {
        let solution = Solution { taps };
        let sequence = solution.sequence();
        let most = usize::from(*solution.taps.iter().max().unwrap());
        let repeats = sequence.windows(2).filter(|pair| pair[0] == pair[1]).count();
        prop_assert_eq!(sequence.len(), solution.total());
        prop_assert_eq!(repeats, (2 * most).saturating_sub(solution.total() + 1));
    }
}
