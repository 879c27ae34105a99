//! Each promise of the loop, with only the fault that tests it.

use super::{ms, recurring};
use crate::bot::Ending;
use crate::games::arrow::{Board, Difficulty};
use crate::practice::{Faults, Glyphs, PracticeGame, Style};
use crate::testing::simulation::{Simulation, small};

pub(super) fn starting_from(board: Board, style: Style, faults: Faults) -> Simulation {
    let mut game = PracticeGame::new(&[board.difficulty()], style, faults, 1);
    game.set_board(board);
    Simulation::of(game, 1)
}

#[test]
fn every_difficulty_and_look_takes_the_fewest_taps() {
    for (glyphs, monochrome) in
        [(Glyphs::Arrows, false), (Glyphs::Arrows, true), (Glyphs::NUMBERS, false), (Glyphs::NUMBERS, true)]
    {
        let faults = Faults { theme_changes: true, ..Faults::default() };
        let outcome =
            Simulation::of(PracticeGame::new(&Difficulty::ALL, Style { glyphs, monochrome, ..small() }, faults, 1), 12)
                .run();
        outcome.assert_clean();
        assert_eq!((outcome.score.taps, outcome.score.clicks), (outcome.score.fewest, outcome.score.fewest + 12));
        assert_eq!(
            (outcome.summary.totals.moves, outcome.summary.totals.repairs, outcome.summary.totals.base_stars),
            (outcome.score.taps, 0, 3 * 48)
        );
    }
}

#[test]
fn each_fault_is_survived() {
    for faults in [
        Faults { lost: 0.05, ..Faults::default() },
        Faults { misplaced: 0.05, ..Faults::default() },
        Faults { least_gap: ms(120), ..Faults::default() },
        Faults { least_press: ms(40), ..Faults::default() },
        Faults { mouse_sampling: ms(33), ..Faults::default() },
        Faults { slow_capture: ms(300), ..Faults::default() },
        Faults { in_flight: ms(30), ..Faults::default() },
        Faults { lag: ms(2000), animation: ms(300), ..Faults::default() },
        Faults { dialog: recurring(2000, 1200), ..Faults::default() },
        Faults { frozen: recurring(3000, 2900), no_ticker: true, ..Faults::default() },
        Faults { black: recurring(1500, 15_000), ..Faults::default() },
        Faults { hidden: recurring(1500, 15_000), ..Faults::default() },
        Faults { resized: recurring(700, 700), ..Faults::default() },
        Faults { per_click: ms(40), ..Faults::default() },
        Faults { settle: ms(200), toast: recurring(1000, 3000), ..Faults::default() },
        Faults { settle: ms(200), caption_delay: ms(900), ..Faults::default() },
        Faults { settle: ms(200), dimming_delay: ms(900), ..Faults::default() },
    ] {
        println!("{faults:?}");
        Simulation::with(faults).boards(12).run().assert_clean();
    }
}

/// Half of all presses then land under a dialog that does not show yet, and the numbers are seldom in view to give proof.
#[test]
fn a_dialog_that_keeps_coming_in_a_late_picture_is_survived_with_help_from_the_player() {
    for pressed_look in [Some(ms(0)), None] {
        let faults = Faults { dialog: recurring(2500, 2200), lag: ms(1000), pressed_look, ..Faults::default() };
        let mut simulation = Simulation::with(faults).boards(12).without_pixels(true);
        simulation.player_comes_after = Some(ms(60_000));
        simulation.options.limits.time = Some(ms(20_000_000));
        let outcome = simulation.run();
        outcome.assert_harmless();
        assert_eq!(outcome.summary.ending, Ending::BoardLimit);
    }
}

#[test]
fn a_late_picture_costs_no_extra_tap() {
    let outcome = Simulation::with(Faults { lag: ms(2000), animation: ms(300), ..Faults::default() }).run();
    assert_eq!(outcome.score.clicks, outcome.score.fewest + 5);
}

#[test]
fn an_expert_board_that_looks_like_hard_is_solved() {
    for (glyphs, taps) in [(Glyphs::Arrows, 3), (Glyphs::NUMBERS, 1)] {
        let mut board = Board::solved(Difficulty::Expert);
        (0..taps).for_each(|_| board.tap(18));
        let outcome = starting_from(board, Style { glyphs, ..small() }, Faults::default()).run();
        outcome.assert_clean();
        assert_eq!((outcome.summary.totals.repairs, outcome.summary.totals.base_stars), (0, 25));
    }
}

#[test]
fn a_dry_run_clicks_nothing() {
    let mut simulation = Simulation::with(Faults::default());
    simulation.options.dry_run = true;
    let outcome = simulation.run();
    assert_eq!((outcome.summary.ending, outcome.score.clicks), (Ending::DryRun, 0));
}

#[test]
fn with_a_stall_time_it_stops_with_a_reason() {
    for (faults, code, claimed) in [
        (Faults { window_closes_at: Some(ms(1000)), ..Faults::default() }, "device_failed", 0),
        (Faults { lost: 1.0, ..Faults::default() }, "no_effect", 0),
        (Faults { dialog: recurring(1000, 500_000), ..Faults::default() }, "stalled", 0),
        (Faults { popup_closes: true, ..Faults::default() }, "popup_closed", 1),
    ] {
        let mut simulation = Simulation::with(faults);
        simulation.options.stall_after = Some(ms(120_000));
        let outcome = simulation.run();
        outcome.assert_harmless();
        assert_eq!(
            (outcome.summary.ending.code(), outcome.summary.ending.is_forced(), outcome.summary.totals.boards),
            (code, true, claimed)
        );
    }
}

#[test]
fn the_mouse_pauses_it_until_a_quiet_spell_has_passed() {
    let faults = Faults { mouse_moving: recurring(1000, 200_000), end: Some(ms(200_000)), ..Faults::default() };
    let clicks_by = |time| {
        let mut simulation = Simulation::with(faults);
        simulation.options.limits.time = Some(ms(time));
        simulation.run().score.clicks
    };
    assert!(clicks_by(1100) > 0 && clicks_by(202_800) <= clicks_by(1100) + 1);
    let outcome = Simulation::with(faults).run();
    outcome.assert_clean();
    assert_eq!(outcome.pauses, 1);
}

#[test]
fn by_default_a_corner_ends_nothing() {
    let mut cornered = Simulation::with(Faults { mouse_in_corner_at: Some(ms(1000)), ..Faults::default() });
    cornered.options.limits.time = Some(ms(5000));
    assert_eq!(cornered.run().summary.ending, Ending::TimeLimit);
}

#[test]
fn a_corner_and_a_time_limit_end_it_at_once() {
    let mut cornered = Simulation::with(Faults { mouse_in_corner_at: Some(ms(1000)), ..Faults::default() });
    cornered.options.stop_in_corner = true;
    assert_eq!(cornered.run().summary.ending, Ending::Corner);
    let mut timed = Simulation::with(Faults::default());
    timed.options.limits.time = Some(ms(1000));
    assert_eq!(timed.run().summary.ending, Ending::TimeLimit);
    assert!(cornered.seconds() < 1.15 && timed.seconds() < 1.15);
}
