//! A player who takes a hand in the game.

use std::time::Duration;

use super::{ms, recurring};
use crate::bot::Pacing;
use crate::games::arrow::{Board, Difficulty};
use crate::practice::{Faults, PracticeGame};
use crate::testing::simulation::{Simulation, small};

/// The mouse moves from 1 s to 2 s, which is in the middle of the first Expert board.
fn one_nudge() -> Faults {
    Faults { mouse_moving: recurring(1000, 1000), end: Some(ms(2000)), ..Faults::default() }
}

fn finish_and_claim(game: &mut PracticeGame, now: Duration) {
    let difficulty = game.board().puzzle().difficulty();
    game.set_board(Board::solved(difficulty));
    game.click(game.style.places(difficulty).button.centre(), ms(100), now);
    game.faults.no_sign_of_solving = false;
    game.score = Default::default();
}

/// The bot claims one board, and its figures are those that the game has for that board.
#[track_caller]
fn assert_one_board_played_afresh(simulation: Simulation, within_seconds: f64) {
    let outcome = simulation.boards(1).run();
    outcome.assert_clean();
    let totals = outcome.summary.totals;
    assert_eq!((totals.moves, totals.repairs), (outcome.score.fewest, 0));
    assert!(outcome.times[0] < within_seconds, "{} s", outcome.times[0]);
}

#[test]
fn a_board_that_the_player_claims_takes_its_round_with_it() {
    let left_to_the_player = Faults { no_sign_of_solving: true, ..Faults::default() };
    assert_one_board_played_afresh(Simulation::with(left_to_the_player).once_at(ms(20_000), finish_and_claim), 5.0);
}

#[test]
fn so_does_one_that_the_player_finishes_during_a_pause() {
    assert_one_board_played_afresh(Simulation::with(one_nudge()).once_at(ms(2000), finish_and_claim), 5.0);
}

#[test]
fn so_does_one_that_gives_way_to_another_difficulty_on_a_phone() {
    let game = PracticeGame::new(&[Difficulty::Expert, Difficulty::Easy], small(), Faults::default(), 1);
    let mut simulation = Simulation::of(game, 1).once_at(ms(1000), finish_and_claim);
    // Nothing but the picture tells of the player here. At this pace it arrives before a tap can touch the new board.
    simulation.options.pacing = Pacing::Fixed { gap: ms(190) };
    assert_one_board_played_afresh(simulation, 5.5);
}

#[test]
fn a_pause_that_leaves_the_board_alone_keeps_its_figures() {
    for lost in [0.0, 0.2, 0.6] {
        let outcome = Simulation::with(Faults { lost, ..one_nudge() }).boards(1).run();
        assert_eq!(outcome.score.clicks > outcome.score.fewest + 1, lost > 0.0);
        assert_eq!((outcome.pauses, outcome.summary.totals.moves), (1, outcome.score.clicks - 1));
    }
}

#[test]
fn animation_is_waited_for_only_while_it_lasts() {
    let last_board_seconds = |switched_off_at: u64| {
        let animated = Simulation::with(Faults { animation: ms(100), ..Faults::default() });
        let mut simulation = animated.boards(30).once_at(ms(switched_off_at), |game, _| game.faults.animation = ms(0));
        simulation.options.pacing = Pacing::Fixed { gap: ms(0) };
        let outcome = simulation.run();
        outcome.assert_clean();
        assert_eq!(outcome.score.taps, outcome.score.fewest);
        outcome.times[29]
    };
    let (never_animated, briefly_animated) = (last_board_seconds(0), last_board_seconds(200));
    assert!(briefly_animated < never_animated + 0.03, "{briefly_animated} s against {never_animated} s");
    assert!(last_board_seconds(u64::MAX) > never_animated + 0.2);
}
