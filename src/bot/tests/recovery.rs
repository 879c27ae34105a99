//! Whatever a fresh run would play, a waiting one plays within 5 s, and at its old pace. All times here are virtual.

use std::time::Duration;

use super::{ms, recurring};
use crate::bot::{Obstacle, WaitReason};
use crate::games::arrow::Difficulty;
use crate::games::{Minigame, Puzzle};
use crate::practice::{Faults, PracticeGame, Recurring, Stall, StallKind, Style};
use crate::testing::simulation::{Outcome, Simulation, small};

type Trouble = fn(&mut Faults, Recurring);

/// Plays Hard as an emulator takes it. The trouble begins at the first capture after so many clicks.
fn play(faults: Faults, boards: u64, at_click: u64, trouble: Trouble, lasts: Duration) -> Simulation {
    let faults = Faults { least_gap: ms(20), ..faults };
    let mut simulation = Simulation::of(PracticeGame::new(&[Difficulty::Hard], small(), faults, 1), boards);
    simulation.before_capture = Box::new(move |game, now| {
        if game.score.clicks >= at_click && game.faults.end.is_none() {
            trouble(&mut game.faults, Recurring { after: now, lasts });
            game.faults.end = Some(now + lasts);
        }
    });
    simulation
}

/// The seconds that a trouble costs over 70 boards, beyond its own length.
fn cost(faults: Faults, at_click: u64, trouble: Trouble, lasts: Duration) -> f64 {
    let seconds = |trouble: Trouble| {
        let mut simulation = play(faults, 70, at_click, trouble, lasts).without_pixels(true);
        simulation.run().assert_clean();
        simulation.seconds()
    };
    seconds(trouble) - seconds(|_, _| ()) - lasts.as_secs_f64()
}

#[test]
fn a_trouble_costs_at_most_three_seconds_beyond_its_own_length_wherever_in_a_board_it_begins() {
    let troubles: [Trouble; 4] = [
        |faults, when| faults.deaf = when,
        |faults, when| faults.frozen = when,
        |faults, when| faults.hidden = when,
        |faults, when| faults.other_screen = when,
    ];
    for (index, trouble) in troubles.into_iter().enumerate() {
        for (at_click, seconds) in (400..415).zip([2, 7, 60].into_iter().cycle()) {
            let cost = cost(Faults::default(), at_click, trouble, ms(1000 * seconds));
            assert!(cost < 3.0, "trouble {index} for {seconds} s from click {at_click} costs {cost:.1} s more");
        }
    }
}

#[test]
fn full_speed_is_back_with_the_first_board_after_a_lag() {
    let seconds = |stall| {
        let faults = Faults { stall, least_gap: ms(20), ..Faults::default() };
        let game = PracticeGame::new(&[Difficulty::Hard], small(), faults, 1);
        let mut simulation = Simulation::of(game, 95).without_pixels(true);
        simulation.run().assert_clean();
        simulation.seconds()
    };
    for after in [0, 150] {
        let stall = Stall { kind: StallKind::LagJump, every: 50, after: ms(after), lasts: ms(2000) };
        // It lasts for 92 s, in which some twenty boards are played as well.
        let cost = seconds(Some(stall)) - seconds(None);
        assert!(cost < 92.0, "{cost} s");
    }
}

#[test]
fn a_lasting_drop_in_brightness_is_played_on() {
    for at_click in [15, 20, 30] {
        let outcome = play(Faults::default(), 6, at_click, |faults, when| faults.darkened = when, ms(9_000_000)).run();
        outcome.assert_clean();
        assert!(outcome.timesheet.longest_idle < ms(5000), "{}", outcome.timesheet);
    }
}

#[test]
fn numbers_that_stop_for_good_are_no_freeze() {
    let outcome = play(Faults::default(), 20, 60, |faults, _| faults.no_ticker = true, ms(9_000_000)).run();
    outcome.assert_clean();
    assert_eq!(outcome.waits, []);
}

#[test]
fn a_frozen_picture_is_tapped_on_seldom_and_named() {
    let clicks_and_waits = |trouble| {
        let Outcome { score, waits, .. } = play(Faults::default(), 10, 60, trouble, ms(600_000)).run();
        (score.clicks, waits)
    };
    let (usual, _) = clicks_and_waits(|_, _| ());
    let (clicks, waits) = clicks_and_waits(|faults, when| faults.frozen = when);
    assert!(clicks < usual + 50, "{clicks} clicks against {usual}");
    let is_named = |reason| matches!(reason, WaitReason::Obstacle(Obstacle::Frozen) | WaitReason::ClaimNeedsPlayer);
    assert!(waits.into_iter().any(is_named));
}

#[test]
fn a_position_that_cannot_be_read_is_nudged_out_of() {
    let levels: Vec<Puzzle> = Puzzle::all().collect();
    let faults = Faults { unreadable: 0.25, ..Faults::default() };
    let outcome = Simulation::of(PracticeGame::new(&levels, Style::default(), faults, 1), 20).run();
    outcome.assert_clean();
    assert!(outcome.timesheet.longest_idle < ms(5000), "{}", outcome.timesheet);
}

#[test]
fn a_board_that_never_reads_gets_a_few_moves_and_none_under_a_toast() {
    for (toast, moves) in [(Recurring::default(), 4), (recurring(0, 9_000_000), 0)] {
        let faults = Faults { unreadable: 1.0, toast, ..Faults::default() };
        let outcome = Simulation::with(faults).without_pixels(true).run();
        outcome.assert_harmless();
        assert_eq!(outcome.score.clicks, moves);
    }
}

#[test]
fn a_first_torus_whose_highest_number_cannot_be_read_is_not_taken_for_a_15_puzzle_for_ever() {
    let torus = Puzzle::all().find(|puzzle| puzzle.minigame() == Minigame::Torus).unwrap();
    let faults = Faults { unreadable: 0.02, ..Faults::default() };
    let with_highest_hidden = |seed: u64| {
        let mut game = PracticeGame::new(&[torus], Style::default(), faults, seed);
        let hidden = game.view(Duration::ZERO).0.smudged_tile?;
        (game.board().values().iter().max() == Some(&game.board().values()[hidden])).then_some(game)
    };
    for game in (0..).filter_map(with_highest_hidden).take(10) {
        Simulation::of(game, 1).without_pixels(true).run().assert_clean();
    }
}
