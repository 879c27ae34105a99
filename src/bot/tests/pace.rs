//! The pace finds itself. All times here are virtual.

use super::{ms, recurring};
use crate::bot::{Pace, Pacing};
use crate::games::arrow::Difficulty;
use crate::practice::{Faults, PracticeGame};
use crate::testing::simulation::{Simulation, small};
use crate::testing::starting_at;

fn starting_from(period_ms: u64) -> Pacing {
    starting_at(Pace { press: ms(period_ms) / 2, gap: ms(period_ms) / 2 })
}

#[test]
fn it_settles_just_above_what_the_emulator_takes() {
    for least_gap in [3, 10, 30, 90] {
        let outcome = Simulation::with(Faults { least_gap: ms(least_gap), ..Faults::default() }).boards(120).run();
        outcome.assert_clean();
        let best = 58.3 * least_gap as f64 / 1000.0;
        assert!(
            outcome.settled_seconds() < 1.17 * best + 0.085,
            "{} s for a gap of {least_gap} ms",
            outcome.settled_seconds()
        );
        let later = &outcome.times[60..];
        assert!(later.iter().filter(|&&time| time > 1.6 * best + 0.085).count() <= 3, "it oscillates: {later:?}");
    }
}

#[test]
fn loss_that_slowing_does_not_mend_costs_no_speed() {
    for faults in [
        Faults::default(),
        Faults { lost: 0.03, ..Faults::default() },
        Faults { dialog: recurring(2000, 1200), ..Faults::default() },
        Faults { lost: 0.02, lag: ms(300), ..Faults::default() },
    ] {
        let outcome = Simulation::with(faults).boards(100).run();
        outcome.assert_clean();
        assert!(
            outcome.summary.paces_found.taps.unwrap().period() < ms(1),
            "{:?} with {faults:?}",
            outcome.summary.paces_found.taps
        );
    }
}

#[test]
fn a_remembered_pace_is_used_and_dropped_when_it_fails() {
    let mut quick = Simulation::with(Faults::default());
    quick.options.pacing = starting_from(0);
    assert!(quick.run().times[0] < 0.2);

    let mut slowed = Simulation::with(Faults { least_gap: ms(20), ..Faults::default() }).boards(40);
    slowed.options.pacing = starting_from(0);
    let outcome = slowed.run();
    outcome.assert_clean();
    assert!(
        (ms(19)..ms(30)).contains(&outcome.summary.paces_found.taps.unwrap().period()),
        "{:?}",
        outcome.summary.paces_found.taps
    );
}

#[test]
fn a_press_that_is_too_short_is_given_up_even_when_every_run_is_disturbed() {
    let faults = Faults { least_press: ms(20), black: recurring(1500, 2000), ..Faults::default() };
    let mut simulation = Simulation::with(faults).boards(1);
    simulation.options.pacing = starting_from(10);
    simulation.run().assert_clean();
}

#[test]
fn a_pace_is_given_up_when_every_faster_one_fails_alike() {
    // The fastest paces press too briefly, and the next ones move the pointer on before a held click has landed.
    let faults = Faults { least_press: ms(5), in_flight: ms(29), ..Faults::default() };
    for remembered in [10, 20] {
        let mut simulation = Simulation::of(PracticeGame::new(&[Difficulty::Hard], small(), faults, 1), 25);
        simulation.options.pacing = starting_from(remembered);
        simulation.run().assert_clean();
    }
}

#[test]
fn it_does_not_stride_past_a_failed_pace_again_and_again() {
    // One stride down from the safe pace, every press is too short, and each such board costs 5 s.
    let faults = Faults { least_press: ms(17), least_gap: ms(34), lag: ms(50), ..Faults::default() };
    let mut simulation = Simulation::of(PracticeGame::new(&[Difficulty::Easy], small(), faults, 1), 25);
    simulation.run().assert_clean();
    assert!(simulation.seconds() < 45.0, "{} s", simulation.seconds());
}

#[test]
fn from_a_cold_start_an_emulator_is_played_within_a_quarter_of_its_limit() {
    let delays = Faults { lag: ms(50), animation: ms(100), settle: ms(50), ..Faults::default() };
    for (faults, slack) in [
        (Faults { least_press: ms(17), least_gap: ms(34), ..delays }, 1.15),
        (Faults { mouse_sampling: ms(17), ..delays }, 1.25),
    ] {
        for (difficulty, boards) in [(Difficulty::Hard, 100), (Difficulty::Expert, 60)] {
            let mut simulation =
                Simulation::of(PracticeGame::new(&[difficulty], small(), faults, 1), boards).without_pixels(true);
            let outcome = simulation.run();
            outcome.assert_clean();
            let limit = 0.034 * outcome.score.fewest as f64 + 0.334 * boards as f64;
            assert!(
                simulation.seconds() < slack * limit,
                "{} s for {limit} on {difficulty}: {faults:?}",
                simulation.seconds()
            );
        }
    }
}

#[test]
fn a_fixed_gap_stays() {
    let mut simulation = Simulation::with(Faults::default()).boards(10);
    simulation.options.pacing = Pacing::Fixed { gap: ms(20) };
    let outcome = simulation.run();
    assert!(simulation.seconds() > 0.02 * outcome.score.clicks as f64 && outcome.summary.paces_found.taps.is_none());
}
