//! Seeded random mixes of faults, which must never draw a harmful click.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Duration;

use fastrand::Rng;

use super::{ms, recurring};
use crate::bot::Ending;
use crate::device::Clock;
use crate::games::Puzzle;
use crate::games::arrow::Difficulty;
use crate::games::numbered::Variant;
use crate::practice::{Faults, Glyphs, PracticeGame, Recurring, Stall, StallKind, Style, Theme};
use crate::testing::simulation::{Simulation, small};

const ARROW: [Puzzle; 4] = [
    Puzzle::Arrow(Difficulty::Easy),
    Puzzle::Arrow(Difficulty::Medium),
    Puzzle::Arrow(Difficulty::Hard),
    Puzzle::Arrow(Difficulty::Expert),
];

fn numbered() -> Vec<Puzzle> {
    Variant::ALL.map(Puzzle::from).into()
}

/// Up to the limits of docs/safety.md: with lag and a stall together, the picture falls up to 25 s behind.
fn random_game(seed: u64, end: Option<Duration>, choices: &[Puzzle]) -> PracticeGame {
    let random = &mut Rng::with_seed(seed);
    // Each fault is in one mix of three, and one time in five at its limit.
    let mut up_to = |most: u64| if random.u8(..3) == 0 { random.u64(1..=most * 5 / 4).min(most) } else { 0 };
    let lengths = [4000, 2900, 6000, 6000, 5000, 1500, 3500].map(&mut up_to);
    let [lost, misplaced] = [60, 40].map(|most| up_to(most) as f64 / 1000.0);
    let [least_gap, least_press, in_flight, per_click] = [30, 20, 30, 30].map(|most| ms(up_to(most)));
    let [lag, animation, settle, caption_delay, dimming_delay] =
        [2000, 350, 500, 1000, 1000].map(|most| ms(up_to(most)));
    let pointer = Some(up_to(40) as f32).filter(|&length| length >= 10.0);
    let [dialog, frozen, black, hidden, resized, mouse_moving, toast]: [Recurring; 7] =
        lengths.map(|lasts| recurring(random.u64(6000..60_000), lasts));
    let stall = Stall {
        kind: random.choice(StallKind::ALL).unwrap(),
        every: random.u64(2..20),
        after: if random.bool() { Duration::ZERO } else { ms(random.u64(..3000)) },
        lasts: ms(random.u64(..30_000)).min(ms(25_000) - lag - frozen.lasts),
    };
    let faults = Faults {
        lost,
        misplaced,
        least_gap,
        least_press,
        in_flight,
        lag,
        animation,
        settle,
        caption_delay,
        dimming_delay,
        per_click,
        stall: random.bool().then_some(stall),
        pointer,
        toast,
        dialog,
        frozen,
        black,
        hidden,
        resized,
        mouse_moving,
        theme_changes: random.u8(..4) == 0,
        no_ticker: random.bool(),
        end,
        ..Faults::default()
    };
    let glyphs = if random.bool() { Glyphs::Arrows } else { Glyphs::NUMBERS };
    let [slow_capture, mouse_sampling] =
        [400, 33].map(|most| ms(if random.u8(..4) == 0 { random.u64(..=most) } else { 0 }));
    let faults = Faults { slow_capture, mouse_sampling, ..faults };
    let style = Style { theme: Theme::ALL[random.usize(..3)], monochrome: random.bool(), glyphs, ..small() };
    let levels: Vec<Puzzle> = (0..random.usize(1..=4)).map(|_| choices[random.usize(..choices.len())]).collect();
    // Numbers need larger tiles than arrows do.
    let style = if choices == ARROW { style } else { Style { size: (340, 680), ..style } };
    PracticeGame::new(&levels, style, faults, seed)
}

/// What came of some mixes, besides their boards.
#[derive(Debug, Default)]
struct Tally {
    boards: u64,
    clicks: u64,
    /// Under a passing dialog that a stalled picture did not show yet, or that opened while they waited in line.
    under_unseen_dialog: u64,
    /// The game was fit to play on, by ending.
    needless_stops: BTreeMap<&'static str, u64>,
    mixes_with_a_stop: u64,
    hours: f64,
}

impl Tally {
    /// Plays `boards`, and starts the bot again after each stop. A mix that keeps stopping it is left unfinished.
    fn play(&mut self, mut simulation: Simulation, boards: u64, seed: u64) {
        let (faults, mut stops) = (simulation.screen.game.faults, 0);
        // The mouse can hold a blind press back for as long as it keeps moving.
        simulation.options.time_limit = Some(ms(3_600_000));
        while let (left @ 1.., ..10) = (boards.saturating_sub(simulation.screen.game.score.claimed), stops) {
            simulation.options.boards = Some(left);
            let outcome = simulation.run();
            let (score, ending) = (outcome.score, outcome.summary.ending);
            assert!(score.gave_up + score.answered + score.stray == 0, "seed {seed}: {score:?} with {faults:?}");
            let can_run_late =
                faults.stall.is_some() || !(faults.frozen.lasts + faults.per_click + faults.slow_capture).is_zero();
            assert!(score.under_dialog == 0 || can_run_late, "seed {seed}: {score:?} with {faults:?}");
            if ending.is_forced() {
                *self.needless_stops.entry(ending.code()).or_default() += 1;
            }
            // A bot cannot know what another has just sent, so docs/safety.md leaves that out of its promise.
            simulation.clock.sleep(ms(25_000));
            stops += u32::from(ending != Ending::BoardLimit);
        }
        let score = simulation.screen.game.score;
        self.boards += score.claimed;
        self.clicks += score.clicks;
        self.under_unseen_dialog += score.under_dialog;
        self.mixes_with_a_stop += u64::from(stops > 0);
        self.hours += simulation.seconds() / 3600.0;
    }

    /// 100 boards of each mix. In half of them the number cannot be read.
    fn without_pixels(seeds: impl Iterator<Item = u64>, choices: &[Puzzle]) -> Self {
        let mut tally = Self::default();
        for seed in seeds {
            tally.play(
                Simulation::of(random_game(seed, None, choices), 1).without_pixels(seed.is_multiple_of(2)),
                100,
                seed,
            );
        }
        tally
    }
}

#[test]
fn no_mix_draws_a_harmful_click_and_play_goes_on_once_it_ends() {
    for seed in 0..22 {
        let choices = if seed < 16 { ARROW.into() } else { numbered() };
        let (end, mut tally) = (ms(40_000), Tally::default());
        let mut simulation = Simulation::of(random_game(seed, Some(end), &choices), 30);
        simulation.options.time_limit = Some(end);
        simulation.run().assert_harmless();
        // A bot cannot know that an earlier one has just pressed Claim.
        simulation.clock.sleep(ms(30_000));
        let boards = simulation.screen.game.score.claimed + 4;
        tally.play(simulation, boards, seed);
        assert_eq!((tally.boards, tally.mixes_with_a_stop), (boards, 0), "seed {seed}: {tally:?}");
    }
}

#[test]
fn nor_do_thousands_of_boards_of_which_few_stop_it() {
    for (tally, boards_per_stop) in
        [(Tally::without_pixels(0..50, &ARROW), 100), (Tally::without_pixels(0..10, &numbered()), 50)]
    {
        assert!(boards_per_stop * tally.needless_stops.values().sum::<u64>() < tally.boards, "{tally:?}");
    }
}

#[test]
#[ignore = "takes minutes; run it alone, in release"]
fn a_million_boards() {
    std::thread::scope(|scope| {
        for seeds in [0..5025, 5025..10_050] {
            scope.spawn(move || {
                println!("mixes {seeds:?}, no harmful click: {:?}", Tally::without_pixels(seeds.clone(), &ARROW))
            });
        }
    });
}

#[test]
#[ignore = "takes minutes; run it alone, in release"]
fn many_numbered_boards() {
    println!("500 mixes, no harmful click: {:?}", Tally::without_pixels(0..500, &numbered()));
    let (mut tally, all): (Tally, Vec<Puzzle>) = (Tally::default(), Puzzle::all().collect());
    (0..30).for_each(|seed| tally.play(Simulation::of(random_game(seed, None, &all), 1), 10, seed));
    println!("30 mixes of all minigames through the reader, no harmful click: {tally:?}");
}

fn resident_kilobytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("this needs Linux");
    status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB")?.parse().ok()).unwrap()
}

#[test]
#[ignore = "takes minutes; run it alone, in release"]
fn many_mixes() {
    let mut tally = Tally::default();
    (0..100).for_each(|seed| tally.play(Simulation::of(random_game(seed, None, &ARROW), 1), 25, seed));
    println!("100 mixes, no harmful click: {tally:?}");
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
