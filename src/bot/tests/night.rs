//! Passing troubles are waited out, however long they last. All times here are virtual.

use std::cell::Cell;
use std::rc::Rc;

use super::{ms, recurring};
use crate::bot::{Ending, WaitReason};
use crate::practice::Faults;
use crate::testing::simulation::Simulation;

/// The trouble begins once the second board has been claimed.
fn after_two_boards(trouble: fn(&mut Faults, crate::practice::Recurring), lasts_ms: u64) -> Simulation {
    let (mut simulation, mut trouble) = (Simulation::with(Faults::default()).without_pixels(true), Some(trouble));
    simulation.before_capture = Box::new(move |game, now| {
        if let Some(trouble) = trouble.take_if(|_| game.score.claimed == 2) {
            trouble(&mut game.faults, recurring(now.as_millis() as u64, lasts_ms));
            game.faults.end = Some(now + ms(lasts_ms));
        }
    });
    simulation
}

#[test]
fn play_goes_on_soon_after_each_trouble_and_restart_on_claim_is_not_blamed() {
    let troubles: [fn(&mut Faults, _); 6] = [
        |faults, when| faults.other_screen = when,
        |faults, when| faults.dialog = when,
        |faults, when| faults.hidden = when,
        |faults, when| faults.black = when,
        |faults, when| faults.deaf = when,
        |faults, when| faults.frozen = when,
    ];
    for (index, trouble) in troubles.into_iter().enumerate() {
        for seconds in [15, 600] {
            let mut simulation = after_two_boards(trouble, 1000 * seconds);
            let outcome = simulation.run();
            outcome.assert_clean();
            assert!(!outcome.waits.contains(&WaitReason::PopupClosed), "{index}: {:?}", outcome.waits);
            assert!(simulation.seconds() < seconds as f64 + 50.0, "{index}: {} s", simulation.seconds());
        }
    }
}

#[test]
fn restart_on_claim_is_advised_where_no_board_has_restarted_and_the_board_still_counts() {
    let outcome = Simulation::with(Faults { popup_closes: true, ..Faults::default() }).without_pixels(true).run();
    assert_eq!((outcome.summary.ending, outcome.summary.totals.boards), (Ending::TimeLimit, 1));
    assert_eq!(outcome.waits.last(), Some(&WaitReason::PopupClosed));
}

#[test]
fn a_run_that_never_sees_a_board_ends_after_two_minutes() {
    let mut simulation = Simulation::with(Faults { black: recurring(0, 9_000_000), ..Faults::default() });
    assert_eq!(simulation.run().summary.ending.code(), "stalled");
    assert!((120.0..130.0).contains(&simulation.seconds()), "{} s", simulation.seconds());
}

#[test]
fn a_long_wait_takes_few_pictures() {
    let faults = Faults { other_screen: recurring(5000, 9_000_000), ..Faults::default() };
    let (mut simulation, pictures) =
        (Simulation::with(faults).boards(1000).without_pixels(true), Rc::new(Cell::new(0)));
    let counted = pictures.clone();
    simulation.before_capture = Box::new(move |_, now| counted.set(counted.get() + u32::from(now > ms(600_000))));
    assert_eq!(simulation.run().summary.ending, Ending::TimeLimit);
    // Each takes 8 ms of the last 3,000 s.
    assert!((100..1500).contains(&pictures.get()), "{}", pictures.get());
}

#[test]
fn a_claim_that_another_screen_follows_counts_if_the_run_ends_there() {
    let mut simulation = Simulation::with(Faults::default()).without_pixels(true);
    simulation.before_capture = Box::new(|game, _| game.faults.popup_closes = game.score.claimed >= 2);
    let outcome = simulation.run();
    assert_eq!((outcome.summary.ending, outcome.score.claimed), (Ending::TimeLimit, 3));
    assert_eq!((outcome.summary.totals.boards, outcome.times.len()), (3, 3));
}
