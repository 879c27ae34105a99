//! Seeded random mixes of faults, which must never draw a harmful click.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use fastrand::Rng;

use super::{ms, recurring};
use crate::bot::Ending;
use crate::games::arrow::Difficulty;
use crate::practice::{Faults, Glyphs, PracticeGame, Recurring, Style, Theme};
use crate::testing::simulation::{Simulation, small};

fn random_game(seed: u64, end: Duration) -> PracticeGame {
    let random = &mut Rng::with_seed(seed);
    let mut up_to = |most: u64| if random.u8(..3) == 0 { random.u64(1..=most) } else { 0 };
    let mut episodes = [4000, 2900, 6000, 6000, 5000, 1500].map(|longest| (up_to(longest), 0));
    let (lost, misplaced) = (up_to(60) as f64 / 1000.0, up_to(40) as f64 / 1000.0);
    let [least_gap, least_press, in_flight, lag, animation] = [30, 20, 30, 2000, 350].map(|most| ms(up_to(most)));
    episodes.iter_mut().for_each(|(_, after)| *after = random.u64(6000..30_000));
    let [dialog, frozen, black, hidden, resized, mouse_moving]: [Recurring; 6] =
        episodes.map(|(lasts, after)| recurring(after, lasts));
    let faults = Faults {
        lost,
        misplaced,
        least_gap,
        least_press,
        in_flight,
        lag,
        animation,
        dialog,
        frozen,
        black,
        hidden,
        resized,
        mouse_moving,
        theme_changes: random.u8(..4) == 0,
        no_ticker: random.bool(),
        end: Some(end),
        ..Faults::default()
    };
    let glyphs = if random.bool() { Glyphs::Arrows } else { Glyphs::NUMBERS };
    let style = Style { theme: Theme::ALL[random.usize(..3)], monochrome: random.bool(), glyphs, ..small() };
    let levels: Vec<Difficulty> = (0..random.usize(1..=4)).map(|_| Difficulty::ALL[random.usize(..4)]).collect();
    PracticeGame::new(&levels, style, faults, seed)
}

/// Plays `boards` in all. Three lost Claims in a row stop the bot by design, and then it is started again.
fn play(simulation: &mut Simulation, boards: u64) -> usize {
    let mut restarts = 0;
    while let left @ 1.. = boards.saturating_sub(simulation.screen.game.score.claimed) {
        simulation.options.boards = Some(left);
        let (outcome, faults) = (simulation.run(), simulation.screen.game.faults);
        let (score, ending) = (outcome.score, &outcome.summary.ending);
        assert!(score.gave_up + score.stray == 0, "{score:?} with {faults:?}");
        assert!(matches!(ending, Ending::BoardLimit | Ending::ClaimIgnored), "{ending} with {faults:?}");
        // Behind a frozen picture, a dialog cannot be known of.
        assert!(score.under_dialog == 0 || !faults.frozen.lasts.is_zero(), "{score:?} with {faults:?}");
        restarts += usize::from(ending.is_forced());
    }
    restarts
}

#[test]
fn no_mix_draws_a_harmful_click_and_play_goes_on_once_it_ends() {
    for seed in 0..24 {
        let end = ms(40_000);
        let mut simulation = Simulation::of(random_game(seed, end), 1);
        simulation.options.time_limit = Some(end);
        simulation.options.boards = Some(30);
        simulation.run().assert_harmless();
        simulation.options.time_limit = None;
        let claimed = simulation.screen.game.score.claimed;
        assert_eq!(play(&mut simulation, claimed + 4), 0, "seed {seed}");
    }
}

fn resident_kilobytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("this needs Linux");
    status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB")?.parse().ok()).unwrap()
}

#[test]
#[ignore = "takes minutes; run it alone, in release"]
fn many_mixes() {
    let mut restarts = 0;
    for seed in 0..100 {
        // The faults have to end: a mouse that moves every few seconds holds a second Claim back for as long as it does.
        let mut simulation = Simulation::of(random_game(seed, ms(300_000)), 1);
        restarts += play(&mut simulation, 25);
        println!("seed {seed}: {:?} in {:.0} virtual seconds", simulation.screen.game.score, simulation.seconds());
    }
    println!("100 mixes of 25 boards: no harmful click, {restarts} stops after three lost Claims");
}

#[test]
#[ignore = "takes minutes; run it alone, in release"]
fn a_whole_night() {
    let faults = Faults {
        lost: 0.01,
        misplaced: 0.005,
        least_gap: ms(2),
        in_flight: ms(3),
        lag: ms(150),
        animation: ms(100),
        dialog: recurring(41_000, 1500),
        frozen: recurring(67_000, 2500),
        black: recurring(83_000, 2000),
        hidden: recurring(101_000, 4000),
        resized: recurring(301_000, 20_000),
        mouse_moving: recurring(211_000, 1000),
        ..Faults::default()
    };
    let mut simulation = Simulation::of(PracticeGame::new(&Difficulty::ALL, small(), faults, 1), 20_000);
    // The painter's cache fills and empties with each resize, so memory is averaged over the last 500 boards.
    let sums = Rc::new(RefCell::new([0; 10]));
    let readings = sums.clone();
    simulation.after_board = Box::new(move |boards| {
        if (boards - 1) % 2000 >= 1500 {
            readings.borrow_mut()[(boards as usize - 1) / 2000] += resident_kilobytes();
        }
    });
    let outcome = simulation.run();
    let (memory, hours) = (sums.borrow().map(|sum| sum / 500), simulation.seconds() / 3600.0);
    println!("{:?} in {hours:.1} virtual hours; kB after each 2,000 boards: {memory:?}", outcome.score);
    outcome.assert_harmless();
    assert_eq!(outcome.summary.ending, Ending::BoardLimit);
    assert!(memory[9] * 10 <= memory[0] * 11);
}
