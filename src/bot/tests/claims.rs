//! The claim gate within the whole loop: lost presses, stalls, the pointer and the stars.

use std::time::Duration;

use super::one_fault::starting_from;
use super::{ms, recurring};
use crate::bot::{Ending, Pace, WaitReason};
use crate::device::Clock;
use crate::games::Effort;
use crate::games::Stars;
use crate::games::arrow::{Board, Difficulty};
use crate::practice::{Captions, Faults, Glyphs, PracticeGame, Stall, StallKind, Style};
use crate::testing::simulation::{Outcome, Simulation, small};
use crate::testing::starting_at;

fn starting_solved(faults: Faults) -> Simulation {
    starting_from(Board::solved(Difficulty::Expert), small(), faults)
}

fn stalling(kind: StallKind, seconds: u64, no_ticker: bool) -> Faults {
    let stall = Some(Stall { kind, every: 3, after: Duration::ZERO, lasts: ms(1000 * seconds) });
    Faults { stall, no_ticker, ..Faults::default() }
}

/// Four Medium boards, whose taps would answer the Give Up question.
fn on_medium(faults: Faults) -> Simulation {
    Simulation::of(PracticeGame::new(&[Difficulty::Medium], small(), faults, 1), 4)
}

#[test]
fn a_stall_at_claim_never_draws_a_second_press() {
    for (kind, no_ticker) in StallKind::ALL.into_iter().flat_map(|kind| [(kind, false), (kind, true)]) {
        for (seconds, has_pixels) in [(4, true), (10, false), (25, false)] {
            println!("{kind:?} for {seconds} s, no ticker: {no_ticker}");
            let simulation = on_medium(stalling(kind, seconds, no_ticker));
            if has_pixels { simulation } else { simulation.without_pixels(true) }.run().assert_clean();
        }
    }
}

#[test]
fn beyond_the_limit_one_press_can_be_give_up_and_its_question_is_never_answered() {
    for (kind, seconds) in [StallKind::Freeze, StallKind::Hang, StallKind::LagJump]
        .into_iter()
        .flat_map(|kind| [31, 45, 58, 100].map(|seconds| (kind, seconds)))
    {
        let outcome = on_medium(stalling(kind, seconds, true)).without_pixels(true).run();
        let score = outcome.score;
        assert!(outcome.summary.ending.is_forced(), "{kind:?} for {seconds} s");
        assert_eq!([score.answered, score.under_dialog, score.stray], [0; 3], "{kind:?} for {seconds} s");
        assert!(score.gave_up <= 1, "{kind:?} for {seconds} s");
    }
}

#[test]
fn a_capture_known_to_be_frozen_gets_no_second_press_however_long() {
    // The press comes at 3 s, and the picture freezes before it can show.
    let outcome = starting_solved(Faults { frozen: recurring(3500, 90_000), lag: ms(1000), ..Faults::default() }).run();
    outcome.assert_clean();
    assert_eq!(outcome.score.clicks, 1);
}

#[test]
fn presses_that_are_all_lost_end_it_after_eight_or_after_two_on_a_still_picture() {
    for (no_ticker, clicks) in [(false, 8), (true, 2)] {
        let mut simulation = on_medium(Faults { no_ticker, ..Faults::default() });
        simulation.before_capture = Box::new(|game, _| game.faults.lost = f64::from(game.board().is_solved()));
        let Outcome { summary, score, .. } = simulation.run();
        let taps = PracticeGame::new(&[Difficulty::Medium], small(), Faults::default(), 1)
            .board()
            .solve(Effort::Most)
            .unwrap()
            .len();
        assert_eq!((summary.ending, score.clicks), (Ending::ClaimIgnored, taps as u64 + clicks));
    }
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
        assert!(outcome.times.iter().all(|&seconds| seconds < 30.0), "{:?}", outcome.times);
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
        starting_from(Board::solved(Difficulty::Medium), style, Faults::default()).run().assert_clean();
    }
}

#[test]
fn tiles_in_order_are_no_reason_to_press_or_to_tell_the_player_to() {
    let mut simulation = Simulation::with(Faults { no_sign_of_solving: true, ..Faults::default() });
    let ending = simulation.run().summary.ending;
    assert!(matches!(ending, Ending::Stalled { waiting_for: WaitReason::NoSignOfClaim, .. }), "{ending}");
    assert!(simulation.screen.game.board().is_solved() && simulation.screen.game.score.claimed == 0);
    assert!(![ending, Ending::ClaimIgnored].iter().any(|ending| ending.to_string().to_lowercase().contains("press")));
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
    simulation.options.stars = Some(2300);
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
