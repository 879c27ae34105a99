//! Seeded random mixes of faults, which must never draw a harmful click.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use fastrand::Rng;

use super::{ms, recurring};
use crate::bot::{Ending, WaitReason};
use crate::games::arrow::Difficulty;
use crate::games::numbered::Variant;
use crate::games::{Effort, Puzzle};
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

/// In milliseconds. Two in three are under 40 s.
fn long_length(random: &mut Rng) -> u64 {
    if random.u8(..3) == 0 { random.u64(..=600_000) } else { random.u64(..40_000) }
}

/// Only every fourth mix has short faults that come every minute or so, and taps that go astray at any pace.
fn is_harsh(seed: u64) -> bool {
    seed.is_multiple_of(4)
}

/// Freezes, lag and absences of up to ten minutes come a few times in a mix.
fn random_game(seed: u64, end: Option<Duration>, choices: &[Puzzle]) -> PracticeGame {
    let random = &mut Rng::with_seed(seed);
    // Each fault is in one mix of three, and one time in five at its limit.
    let mut up_to = |most: u64| if random.u8(..3) == 0 { random.u64(1..=most * 5 / 4).min(most) } else { 0 };
    let lengths = [4000, 2900, 6000, 6000, 5000, 1500, 3500]
        .map(&mut up_to)
        .map(|length| if is_harsh(seed) { length } else { 0 });
    let [lost, misplaced] = if is_harsh(seed) { [60, 40] } else { [5, 1] }.map(|most| up_to(most) as f64 / 1000.0);
    let [least_gap, least_press, in_flight, per_click] = [30, 20, 30, 30].map(|most| ms(up_to(most)));
    let [lag, animation, settle, caption_delay, dimming_delay] =
        [2000, 350, 500, 1000, 1000].map(|most| ms(up_to(most)));
    let pointer = Some(up_to(40) as f32).filter(|&length| length >= 10.0);
    let [dialog, frozen, black, hidden, resized, mouse_moving, toast]: [Recurring; 7] =
        lengths.map(|lasts| recurring(random.u64(6000..60_000), lasts));
    let stall = Stall {
        kind: random.choice(StallKind::ALL).unwrap(),
        every: random.u64(2..60),
        after: if random.bool() { Duration::ZERO } else { ms(random.u64(..3000)) },
        lasts: ms(long_length(random)),
    };
    let [other_screen, deaf, long_freeze, long_absence] = [(); 4].map(|()| {
        let lasts = if random.u8(..3) == 0 { long_length(random) } else { 0 };
        recurring(random.u64(100_000..600_000), lasts)
    });
    let or_longer = |short: Recurring, long: Recurring| if long.lasts.is_zero() { short } else { long };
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
        other_screen,
        deaf,
        frozen: or_longer(frozen, long_freeze),
        black,
        hidden: or_longer(hidden, long_absence),
        resized,
        mouse_moving,
        pressed_look: random.bool().then(|| ms(random.u64(..300))),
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
    // The real game deals the same level again. Were another to come behind a stopped picture, its button would lie
    // elsewhere, and no hold on the old one's place could be right.
    let most_levels = if faults.stall.is_some() || !faults.frozen.lasts.is_zero() { 1 } else { 4 };
    let levels: Vec<Puzzle> =
        (0..random.usize(1..=most_levels)).map(|_| choices[random.usize(..choices.len())]).collect();
    // Numbers need larger tiles than arrows do.
    let style = if choices == ARROW { style } else { Style { size: (340, 680), ..style } };
    PracticeGame::new(&levels, style, faults, seed)
}

/// What came of some mixes.
#[derive(Debug, Default)]
struct Tally {
    boards: u64,
    clicks: u64,
    /// The seeds whose boards were not all claimed in two days. Faults that recur in step can swallow every press.
    unfinished: Vec<u64>,
    /// Taps on tiles that met a dialog or another screen which a late picture did not show yet.
    under_unseen_cover: u64,
    /// How often the player was asked to press Claim, and how often it was still there to press when they came.
    asked: usize,
    claimed_by_player: u64,
    /// The same in the mixes whose picture offers a proof.
    claimed_by_player_despite_a_proof: u64,
    hours: f64,
    playable_hours: f64,
    played_hours: f64,
}

impl Tally {
    /// Plays in one run, with a player who comes a minute after being asked.
    fn play(&mut self, mut simulation: Simulation, seed: u64) {
        let faults = simulation.device.game.faults;
        simulation.options.limits.time = Some(Duration::from_secs(48 * 3600));
        simulation.options.most_effort = Effort::Least;
        simulation.player_comes_after = Some(ms(60_000));
        let outcome = simulation.run();
        let score = outcome.score;
        assert!(score.gave_up + score.answered + score.stray == 0, "seed {seed}: {score:?} with {faults:?}");
        assert!(!outcome.summary.ending.is_forced(), "seed {seed}: {:?} with {faults:?}", outcome.summary.ending);
        self.unfinished.extend((outcome.summary.ending != Ending::BoardLimit).then_some(seed));
        assert!(outcome.summary.totals.boards <= score.claimed, "seed {seed}: more boards counted than claimed");
        let can_run_late =
            faults.stall.is_some() || !(faults.frozen.lasts + faults.per_click + faults.slow_capture).is_zero();
        assert!(score.under_dialog == 0 || can_run_late, "seed {seed}: {score:?} with {faults:?}");

        self.boards += score.claimed;
        self.clicks += score.clicks;
        self.under_unseen_cover += score.under_dialog;
        self.asked += outcome.waits.iter().filter(|&reason| *reason == WaitReason::ClaimNeedsPlayer).count();
        self.claimed_by_player += outcome.claimed_by_player;
        if !faults.no_ticker || faults.pressed_look.is_some() {
            self.claimed_by_player_despite_a_proof += outcome.claimed_by_player;
        }
        self.hours += simulation.seconds() / 3600.0;
        self.playable_hours += outcome.timesheet.playable.as_secs_f64() / 3600.0;
        self.played_hours += outcome.timesheet.played.as_secs_f64() / 3600.0;
    }

    /// 100 boards of each mix. In half of them the number cannot be read.
    fn without_pixels(seeds: impl Iterator<Item = u64>, choices: &[Puzzle]) -> Self {
        let mut tally = Self::default();
        for seed in seeds {
            let simulation = Simulation::of(random_game(seed, None, choices), 100);
            tally.play(simulation.without_pixels(seed % 8 < 4), seed);
        }
        tally
    }
}

#[test]
fn no_mix_draws_a_harmful_click_or_ends_the_run() {
    let mut tally = Tally::default();
    for seed in (0..88).step_by(4) {
        let choices = if seed < 64 { ARROW.into() } else { numbered() };
        tally.play(Simulation::of(random_game(seed, Some(ms(40_000)), &choices), 8), seed);
    }
    assert!(tally.unfinished.is_empty(), "{tally:?}");
}

#[test]
fn nor_do_thousands_of_boards_of_which_few_need_the_player() {
    for tally in [Tally::without_pixels(0..50, &ARROW), Tally::without_pixels(0..10, &numbered())] {
        assert!(tally.unfinished.is_empty() && 100 * tally.claimed_by_player < tally.boards, "{tally:?}");
    }
}

#[test]
#[ignore = "takes minutes; run it alone"]
fn a_million_boards() {
    // A third of them are of the 15-Puzzle and the Torus, whose solvers take most of the time.
    let choices = &[ARROW.repeat(3), numbered()].concat();
    std::thread::scope(|scope| {
        for half in [0..5010, 5010..10_020] {
            scope.spawn(move || {
                for harsh in [false, true] {
                    let tally = Tally::without_pixels(half.clone().filter(|&seed| is_harsh(seed) == harsh), choices);
                    println!("mixes {half:?}, harsh: {harsh}; no harmful click and no stop: {tally:?}");
                }
            });
        }
    });
}

fn resident_kilobytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("this needs Linux");
    status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB")?.parse().ok()).unwrap()
}

#[test]
#[ignore = "takes minutes; run it alone"]
fn many_mixes() {
    let mut tally = Tally::default();
    let all: Vec<Puzzle> = Puzzle::all().collect();
    (0..100).for_each(|seed| tally.play(Simulation::of(random_game(seed, None, &all), 25), seed));
    println!("100 mixes through the reader, no harmful click and no stop: {tally:?}");
}

#[test]
#[ignore = "takes minutes; run it alone"]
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
    simulation.options.limits.time = None;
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
