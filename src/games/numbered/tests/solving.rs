use proptest::prelude::*;

use super::*;
use crate::games::numbered::steps;
use crate::games::{Effort, Move};
use crate::testing::seeded;

fn after(mut board: Board, moves: &[Move]) -> Board {
    moves.iter().for_each(|&next| board.apply(next));
    board
}

#[test]
fn a_tap_slides_the_whole_run_towards_the_gap_and_does_nothing_out_of_line() {
    let start = board("1 2 3 / 4 5 6 / 7 8 0");
    assert_eq!(after(start, &[Move::tap(6)]), board("1 2 3 / 4 5 6 / 0 7 8"));
    assert_eq!(after(start, &[Move::tap(2), Move::tap(1)]), board("1 0 2 / 4 5 3 / 7 8 6"));
    assert_eq!(after(start, &[Move::tap(4), Move::tap(8), Move { from: 6, to: 8 }]), start);
}

#[test]
fn a_drag_shifts_its_whole_line_round_and_does_nothing_on_the_slant() {
    let start = board("1 2 3 / 4 5 6 / 7 8 9");
    assert_eq!(after(start, &[Move { from: 4, to: 5 }]), board("1 2 3 / 6 4 5 / 7 8 9"));
    assert_eq!(after(start, &[Move { from: 7, to: 1 }]), board("1 8 3 / 4 2 6 / 7 5 9"));
    assert_eq!(after(start, &[Move { from: 0, to: 4 }, Move::tap(3)]), start);
}

#[test]
fn one_swap_makes_any_board_unsolvable_but_the_largest_torus() {
    for variant in Variant::ALL {
        let mut numbers = Board::solved(variant).numbers().to_vec();
        numbers.swap(0, 1);
        let swapped = Board::new(variant, &numbers).unwrap();
        let outcome = swapped.solve(Effort::Least).map(|moves| after(swapped, &moves).is_solved());
        assert_eq!(outcome, (variant.side == 6).then_some(true), "{variant}");
    }
}

/// Whether `moves` moves are enough, by brute force. It shares only the rules with the solver.
fn can_be_solved_in(board: Board, moves: usize) -> bool {
    board.is_solved()
        || moves > 0 && board.moves().into_iter().any(|next| can_be_solved_in(after(board, &[next]), moves - 1))
}

#[test]
fn a_3x3_gets_the_fewest_moves() {
    for (kind, walk) in [(Kind::Fifteen, 9), (Kind::Torus, 5)] {
        let random = &mut fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let start = Board::solved(Variant::of(kind, 3).unwrap());
            let board = (0..walk).fold(start, |board, _| after(board, &[random.choice(board.moves()).unwrap()]));
            let length = board.solve(Effort::Least).unwrap().len();
            assert!(length == 0 || !can_be_solved_in(board, length - 1), "{board:?}");
        }
    }
}

#[test]
fn plans_are_about_as_long_as_each_level_says_and_shorter_with_more_effort() {
    for variant in Variant::ALL {
        let boards = || (0..12).map(|seed| scrambled(variant.kind, variant.side, seed));
        let mean = |effort| boards().map(|board| board.solve(effort).unwrap().len()).sum::<usize>() as f64 / 12.0;
        let (least, most) = (mean(Effort::Least), mean(Effort::Most));
        assert!((most / variant.level().usual_moves - 1.0).abs() < 0.12, "{variant}: {most}");
        assert_eq!(most < least, variant.side > 3, "{variant}");
    }
}

#[test]
fn a_board_that_is_nearly_solved_gets_a_short_plan() {
    let random = &mut fastrand::Rng::with_seed(2);
    for (variant, walk) in Variant::ALL.into_iter().flat_map(|variant| (0..5).map(move |walk| (variant, walk))) {
        let board =
            (0..walk).fold(Board::solved(variant), |board, _| after(board, &[random.choice(board.moves()).unwrap()]));
        assert!(board.solve(Effort::Most).unwrap().len() <= walk, "{board:?}");
    }
}

#[test]
fn each_step_names_the_number_that_is_under_the_finger_by_then() {
    let words =
        |text: &str, moves: &[Move]| steps(board(text), moves).iter().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(words("1 0 2 / 4 5 3 / 7 8 6", &[Move::tap(2), Move::tap(8)]), ["tap 2", "tap 6"]);
    let drags = [Move { from: 0, to: 2 }, Move { from: 3, to: 0 }, Move { from: 1, to: 0 }];
    assert_eq!(words("1 2 3 / 4 5 6 / 7 8 9", &drags), ["drag 1 right by 2", "drag 4 up by 1", "drag 3 left by 1"]);
}

#[test]
#[ignore = "a measurement for docs/figures.md; run it alone"]
fn times_of_solves() {
    for variant in Variant::ALL {
        let time = |seed: u64| {
            let (board, began) = (scrambled(variant.kind, variant.side, seed), std::time::Instant::now());
            assert!(after(board, &board.solve(Effort::Most).unwrap()).is_solved());
            began.elapsed()
        };
        let (first, mut later) = (time(0), (1..=200).map(time).collect::<Vec<_>>());
        later.sort();
        println!(
            "{variant}: first, with any tables, {first:.0?}; then median {:.0?}, slowest {:.0?}",
            later[100], later[199]
        );
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_plan_solves_repeats_and_can_be_taken_back(variant in prop::sample::select(&Variant::ALL[..]), seed: u64) {
        let start = scrambled(variant.kind, variant.side, seed);
        let (moves, mut board) = (start.solve(Effort::Least).unwrap(), start);
        for &next in &moves {
            prop_assert_eq!(after(board, &[next, board.undoing(next).unwrap()]), board);
            board.apply(next);
            prop_assert!(board.is_solvable());
        }
        prop_assert!(board.is_solved());
        prop_assert_eq!(start.solve(Effort::Least), Some(moves));
    }
}
