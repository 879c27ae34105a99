//! The rules for Claim within the whole loop: lost presses, stalls, the pointer and the stars.

use std::time::Duration;

use super::one_fault::starting_from;
use super::{ms, recurring};
use crate::bot::{Ending, Pace, Pacing, WaitReason};
use crate::device::Clock;
use crate::games::arrow::{Board, Difficulty};
use crate::games::{Effort, Puzzle, Stars};
use crate::imaging::Gesture;
use crate::messages::Explain;
use crate::practice::{Captions, Faults, Glyphs, PracticeGame, Stall, StallKind, Style};
use crate::testing::simulation::{Simulation, small};
use crate::testing::starting_at;

fn starting_solved(faults: Faults) -> Simulation {
    starting_from(Board::solved(Difficulty::Expert), small(), faults)
}

/// Four Medium boards, whose taps would answer the Give Up question.
pub(super) fn on_medium(faults: Faults) -> Simulation {
    Simulation::of(PracticeGame::new(&[Difficulty::Medium], small(), faults, 1), 4)
}

/// Neither proof, the ticking numbers, the glow, and both.
fn proofs() -> [Faults; 4] {
    [(true, None), (false, None), (true, Some(ms(100))), (false, Some(ms(0)))].map(|(no_ticker, pressed_look)| Faults {
        no_ticker,
        pressed_look,
        ..Faults::default()
    })
}

/// The first so many presses of Claim are lost.
pub(super) fn losing_claims(count: u64, faults: Faults) -> Simulation {
    let (mut simulation, mut clicks_when_solved) = (on_medium(faults), None);
    simulation.options.pacing = Pacing::Fixed { gap: ms(20) };
    simulation.before_capture = Box::new(move |game, now| {
        game.view(now);
        clicks_when_solved = clicks_when_solved.or(game.board().is_solved().then_some(game.score.clicks));
        game.faults.lost = f64::from(clicks_when_solved.is_some_and(|clicks| game.score.clicks < clicks + count));
    });
    simulation
}

#[test]
fn no_stall_at_claim_draws_a_second_press_however_long_it_is() {
    for (kind, proofs) in StallKind::ALL.into_iter().flat_map(|kind| proofs().map(|proofs| (kind, proofs))) {
        for seconds in [4, 12, 31, 45, 100, 600] {
            println!("{kind:?} for {seconds} s with {proofs:?}");
            let stall = Some(Stall { kind, every: 3, after: Duration::ZERO, lasts: ms(1000 * seconds) });
            let simulation = on_medium(Faults { stall, ..proofs });
            if seconds == 4 { simulation } else { simulation.without_pixels(true) }.run().assert_clean();
        }
    }
}

#[test]
fn either_proof_lets_a_lost_press_be_repeated() {
    for proofs in &proofs()[1..] {
        let outcome = losing_claims(2, *proofs).run();
        outcome.assert_clean();
        assert_eq!(outcome.score.clicks, outcome.score.taps + 4 + 2);
        assert!(
            outcome.times[0] < 20.0 && !outcome.waits.contains(&WaitReason::ClaimNeedsPlayer),
            "{:?}",
            outcome.times
        );
    }
}

#[test]
fn with_no_proof_it_asks_the_player_and_does_not_count_their_stars() {
    let outcome = losing_claims(1, proofs()[0]).without_pixels(true).run();
    outcome.assert_harmless();
    assert_eq!((outcome.summary.ending, outcome.score.claimed), (Ending::TimeLimit, 0));
    assert_eq!(outcome.waits.last(), Some(&WaitReason::ClaimNeedsPlayer));

    let mut helped = losing_claims(1, proofs()[0]).without_pixels(true);
    helped.player_comes_after = Some(ms(60_000));
    let outcome = helped.run();
    outcome.assert_clean();
    assert_eq!((outcome.claimed_by_player, outcome.score.claimed), (1, 5));
}

#[test]
fn with_a_stall_time_a_claim_that_is_ignored_ends_the_run() {
    for proofs in proofs() {
        let mut simulation = losing_claims(1000, proofs).without_pixels(true);
        simulation.options.stall_after = Some(ms(120_000));
        assert_eq!(simulation.run().summary.ending, Ending::ClaimIgnored);
    }
}

#[test]
fn a_player_can_choose_one_timed_press_whose_question_is_never_answered() {
    let timed = |mut simulation: Simulation| {
        simulation.options.claim_again_after = Some(ms(25_000));
        simulation.without_pixels(true).run()
    };
    timed(losing_claims(1, proofs()[0])).assert_clean();
    assert_eq!(timed(losing_claims(2, proofs()[0])).score.claimed, 0);
    for kind in [StallKind::Freeze, StallKind::Hang, StallKind::LagJump] {
        for seconds in [31, 45, 100] {
            let stall = Some(Stall { kind, every: 3, after: Duration::ZERO, lasts: ms(1000 * seconds) });
            let score = timed(on_medium(Faults { stall, ..proofs()[0] })).score;
            assert_eq!([score.gave_up, score.answered, score.under_dialog], [1, 0, 0], "{kind:?} for {seconds} s");
        }
    }
}

#[test]
fn a_board_that_was_claimed_before_the_start_is_not_pressed_in_a_late_picture_or_counted() {
    for (proofs, lag) in proofs().into_iter().flat_map(|proofs| [3, 12, 50].map(|lag| (proofs, lag))) {
        let mut simulation = starting_solved(Faults { lag: ms(1000 * lag), ..proofs }).without_pixels(true);
        simulation.clock.sleep(ms(100_000));
        let game = &mut simulation.device.game;
        game.click(game.style.places(Difficulty::Expert).button.centre(), ms(100), simulation.clock.now());
        let outcome = simulation.run();
        outcome.assert_harmless();
        assert_eq!((outcome.summary.totals.boards, outcome.score.claimed), (1, 2), "{lag} s with {proofs:?}");
    }
}

#[test]
fn a_board_that_is_still_unsolved_in_a_late_picture_may_have_been_claimed_before_the_start() {
    for puzzle in Puzzle::all() {
        for (lag, solved_before) in [(3, 1), (12, 2), (12, 8), (50, 20)] {
            let faults = Faults { lag: ms(1000 * lag), ..proofs()[0] };
            let mut simulation =
                Simulation::of(PracticeGame::new(&[puzzle], small(), faults, lag), 1).without_pixels(true);
            simulation.options.most_effort = Effort::Least;
            simulation.options.limits.time = Some(ms(20_000_000));
            simulation.clock.sleep(ms(300_000));
            let (game, now) = (&mut simulation.device.game, simulation.clock.now());
            let places = game.style.places(puzzle);
            for next in game.board().solve(Effort::Least).unwrap() {
                let (Gesture::Tap(from @ to) | Gesture::Drag { from, to }) = next.gesture(&places.tiles) else {
                    panic!()
                };
                game.touch(from, to, ms(100), now);
            }
            game.click(places.button.centre(), ms(100), now + ms(500));
            simulation.clock.sleep(ms(1000 * solved_before));
            let outcome = simulation.run();
            outcome.assert_harmless();
            assert_eq!((outcome.summary.totals.boards, outcome.score.claimed), (1, 2), "{puzzle:?}, {lag} s late");
        }
    }
}

#[test]
fn a_move_of_the_mouse_is_no_press() {
    let faults = Faults { mouse_moving: recurring(900, 300), lag: ms(500), ..proofs()[0] };
    let mut simulation = Simulation::with(faults).without_pixels(true);
    simulation.options.resume_after = ms(100);
    simulation.run().assert_clean();
}

#[test]
fn a_board_found_solved_may_be_in_a_picture_that_ticks_and_is_far_behind() {
    let mut simulation = starting_solved(Faults { lag: ms(24_000), ..Faults::default() }).without_pixels(true);
    simulation.clock.sleep(ms(60_000));
    simulation.run().assert_clean();
}

#[test]
fn lost_claims_are_soon_repeated_whatever_the_caption_does() {
    let lossy = Faults { lost: 0.25, ..Faults::default() };
    for faults in [Faults { caption_delay: ms(17), ..lossy }, Faults { toast: recurring(3000, 3000), ..lossy }] {
        let outcome = Simulation::of(PracticeGame::new(&[Difficulty::Easy], small(), faults, 1), 15).run();
        outcome.assert_clean();
        assert!(outcome.score.clicks > outcome.summary.totals.moves + 15, "no Claim was lost");
        assert!(outcome.times.iter().sum::<f64>() < 15.0 * 12.0, "{:?}", outcome.times);
    }
}

#[test]
fn claim_is_pressed_firmly_where_quick_taps_are_lost() {
    let mut simulation = starting_solved(Faults { least_press: ms(50), ..Faults::default() });
    simulation.options.pacing = starting_at(Pace::default());
    assert_eq!(simulation.run().score.clicks, 1);
}

#[test]
fn a_pointer_in_the_picture_is_moved_out_of_the_way() {
    for glyphs in [Glyphs::Arrows, Glyphs::NUMBERS] {
        let faults = Faults { pointer: Some(40.0), in_flight: ms(20), settle: ms(60), ..Faults::default() };
        let style = Style { glyphs, monochrome: true, ..small() };
        let outcome = Simulation::of(PracticeGame::new(&Difficulty::ALL, style, faults, 1), 8).run();
        outcome.assert_clean();
    }
}

#[test]
fn a_board_found_solved_is_claimed_in_any_look() {
    for glyphs in [Glyphs::Arrows, Glyphs::NUMBERS] {
        let style = Style { glyphs, ..small() };
        starting_from(Board::solved(Difficulty::Medium), style, proofs()[2]).run().assert_clean();
    }
}

#[test]
fn tiles_in_order_are_no_reason_to_press_or_to_tell_the_player_to() {
    let mut simulation = Simulation::with(Faults { no_sign_of_solving: true, ..Faults::default() });
    simulation.options.stall_after = Some(ms(120_000));
    let ending = simulation.run().summary.ending;
    assert!(matches!(ending, Ending::Stalled { waiting_for: WaitReason::NoSignOfClaim, .. }), "{ending:?}");
    assert!(simulation.device.game.board().is_solved() && simulation.device.game.score.claimed == 0);
    assert!(
        ![ending, Ending::ClaimIgnored].iter().any(|ending| ending
            .problem()
            .to_string()
            .to_lowercase()
            .contains("press"))
    );
}

#[test]
fn dimming_alone_will_do() {
    let style = Style { captions: Captions { give_up: "The same", claim: "The same" }, ..small() };
    Simulation::of(PracticeGame::new(&Difficulty::ALL, style, Faults::default(), 1), 4).run().assert_clean();
}

#[test]
fn the_stars_counted_are_those_on_the_buttons_and_a_goal_ends_play() {
    let mut game = PracticeGame::new(&Difficulty::ALL, Style::default(), Faults::default(), 1);
    game.reward_factor = 47.3;
    let mut simulation = Simulation::of(game, 100);
    simulation.options.limits.stars = Some(2300);
    let outcome = simulation.run();
    // 47 + 378 + 662 + 1182, and 47 more.
    assert_eq!((outcome.summary.ending, outcome.score.stars), (Ending::StarLimit, 2316));
    assert_eq!(outcome.summary.totals.stars, Stars { read: 2316, ..Stars::default() });
}

#[test]
fn play_does_not_depend_on_the_number() {
    let outcome = Simulation::with(Faults::default()).without_pixels(false).run();
    outcome.assert_clean();
    assert_eq!(outcome.summary.totals.stars, Stars { read: 0, unread_boards: 5, estimated: 125, unpriced_boards: 5 });
    assert!(outcome.times[4] < 1.0, "{:?}", outcome.times);
}

#[test]
fn claim_is_pressed_lightly_only_where_its_loss_could_be_proved() {
    let seconds_a_board = |no_ticker: bool| {
        let faults = Faults { no_ticker, ..Faults::default() };
        let mut simulation = Simulation::with(faults).boards(12).without_pixels(true);
        simulation.options.pacing = Pacing::Fixed { gap: ms(27) };
        let outcome = simulation.run();
        outcome.assert_clean();
        outcome.settled_seconds()
    };
    let saved = seconds_a_board(true) - seconds_a_board(false);
    assert!((0.04..0.06).contains(&saved), "{saved}");
}
