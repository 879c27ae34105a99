//! The hold test is relied on only once it has been seen to work, and ticking only where it does not.

use std::time::Duration;

use super::claims::{losing_claims, on_medium};
use super::{ms, recurring};
use crate::bot::{Ending, HoldVerdict, Rehearsed, WaitReason};
use crate::device::Clock;
use crate::games::arrow::{Board, Difficulty};
use crate::practice::{Faults, Recurring, Stall, StallKind};

fn lit() -> Faults {
    Faults { pressed_look: Some(Duration::ZERO), ..Faults::default() }
}

fn at_third_claim(kind: StallKind, seconds: u64) -> Option<Stall> {
    Some(Stall { kind, every: 3, after: Duration::ZERO, lasts: ms(1000 * seconds) })
}

#[test]
fn one_hold_on_the_first_board_gives_the_verdict_and_costs_no_stars() {
    for (faults, hold, slides) in [
        (lit(), HoldVerdict::Works, 1),
        (Faults { only_text_fades: true, ..lit() }, HoldVerdict::Works, 1),
        (Faults { lag: ms(1500), slow_capture: ms(300), no_ticker: true, ..lit() }, HoldVerdict::Works, 1),
        (Faults::default(), HoldVerdict::DoesNotShow, 1),
        (Faults { no_ticker: true, ..Faults::default() }, HoldVerdict::DoesNotShow, 1),
        (Faults { slide_clicks: true, ..lit() }, HoldVerdict::Clicks, 0),
        (Faults { cannot_slide_off: true, ..lit() }, HoldVerdict::Impossible, 0),
    ] {
        let outcome = on_medium(faults).run();
        outcome.assert_clean();
        assert_eq!(outcome.rehearsed, [Rehearsed { hold, numbers_tick: !faults.no_ticker }], "{faults:?}");
        assert_eq!((outcome.score.slid_off, outcome.summary.totals.stars.read), (slides, 4 * 8), "{faults:?}");
        assert!(outcome.waits.is_empty() || !faults.lag.is_zero(), "{:?} with {faults:?}", outcome.waits);
    }
}

#[test]
fn a_hold_that_the_game_may_have_missed_is_made_again_on_the_next_board() {
    let mut simulation = on_medium(lit());
    simulation.before_capture = Box::new(|game, now| {
        if game.board().is_solved() && game.faults.end.is_none() {
            game.faults.deaf = recurring(0, 60_000);
            game.faults.end = Some(now + ms(8000));
        }
    });
    let outcome = simulation.run();
    outcome.assert_clean();
    assert_eq!(outcome.rehearsed, [Rehearsed { hold: HoldVerdict::Works, numbers_tick: true }]);
}

#[test]
fn a_toast_that_comes_during_the_hold_is_no_pressed_look() {
    let mut simulation = on_medium(Faults::default());
    simulation.before_capture = Box::new(|game, now| {
        if game.board().is_solved() && game.faults.end.is_none() {
            game.faults.toast = Recurring { after: now + ms(300), lasts: ms(2000) };
            game.faults.end = Some(now + ms(2300));
        }
    });
    assert_eq!(simulation.run().rehearsed, [Rehearsed { hold: HoldVerdict::DoesNotShow, numbers_tick: true }]);
}

#[test]
fn a_hold_that_clicks_or_does_not_show_is_never_made_again() {
    for faults in [Faults { slide_clicks: true, ..lit() }, Faults::default()] {
        for (kind, no_ticker) in StallKind::ALL.into_iter().flat_map(|kind| [(kind, false), (kind, true)]) {
            let outcome =
                on_medium(Faults { stall: at_third_claim(kind, 25), no_ticker, ..faults }).without_pixels(true).run();
            outcome.assert_clean();
            assert!(outcome.score.slid_off <= 1, "{kind:?}: {:?}", outcome.score);
        }
    }
}

#[test]
fn a_slide_that_clicks_behind_a_picture_that_is_seen_to_freeze_draws_no_press() {
    let mut simulation = on_medium(Faults { slide_clicks: true, ..Faults::default() });
    simulation.before_capture = Box::new(|game, now| {
        if game.board().is_solved() && game.faults.end.is_none() {
            game.faults.frozen = Recurring { after: now + ms(300), lasts: ms(200_000) };
            game.faults.end = Some(now + ms(200_300));
        }
    });
    simulation.run().assert_clean();
}

#[test]
fn a_caption_that_only_fades_proves_a_lost_claim_and_is_no_dialog() {
    let outcome = losing_claims(2, Faults { only_text_fades: true, no_ticker: true, ..lit() }).run();
    outcome.assert_clean();
    assert!(outcome.waits.iter().all(|reason| *reason == WaitReason::ProvingClaim), "{:?}", outcome.waits);
}

#[test]
fn a_frame_counter_over_a_frozen_picture_is_no_proof() {
    for faults in [lit(), Faults::default()] {
        for no_ticker in [false, true] {
            let stall = at_third_claim(StallKind::Freeze, 25);
            on_medium(Faults { stall, frame_counter: true, no_ticker, ..faults }).run().assert_clean();
        }
    }
    losing_claims(1, Faults { frame_counter: true, ..Faults::default() }).run().assert_clean();
}

#[test]
fn a_board_found_solved_is_not_held_while_a_late_picture_may_hide_that_it_is_gone() {
    let mut simulation = on_medium(Faults { lag: ms(50_000), slide_clicks: true, no_ticker: true, ..lit() })
        .boards(1)
        .without_pixels(true);
    simulation.device.game.set_board(Board::solved(Difficulty::Medium));
    simulation.clock.sleep(ms(100_000));
    let game = &mut simulation.device.game;
    game.click(game.style.places(Difficulty::Medium).button.centre(), ms(100), simulation.clock.now());
    let outcome = simulation.run();
    outcome.assert_harmless();
    assert_eq!(outcome.summary.ending, Ending::BoardLimit);
}
