//! Seeded random mixes of faults, which must never draw a harmful click.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use fastrand::Rng;

use super::{ms, recurring};
use crate::bot::Ending;
use crate::games::arrow::Difficulty;
use crate::games::numbered::Variant;
use crate::games::{Effort, Puzzle};
use crate::practice::{Crashes, Faults, Glyphs, Menu, PracticeGame, Recurring, Stall, StallKind, Style, Theme};
use crate::testing::simulation::{Outcome, Simulation, small};
use crate::testing::timesheet::Timesheet;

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

#[derive(Clone, Copy, Debug, PartialEq)]
enum Severity {
    /// Long troubles, delays, and a few lost taps.
    Ordinary,
    /// Those, with short faults that come every minute or less, and many taps that go astray at any pace.
    Harsh,
}

/// Freezes, lag and absences of up to ten minutes come a few times in a mix.
fn random_game(seed: u64, severity: Severity, end: Option<Duration>, choices: &[Puzzle]) -> PracticeGame {
    let random = &mut Rng::with_seed(seed);
    // Each fault is in one mix of three, and one time in five at its limit.
    let mut up_to = |most: u64| if random.u8(..3) == 0 { random.u64(1..=most * 5 / 4).min(most) } else { 0 };
    let is_harsh = severity == Severity::Harsh;
    let lengths =
        [4000, 2900, 6000, 6000, 5000, 1500, 3500].map(&mut up_to).map(|length| if is_harsh { length } else { 0 });
    let [lost, misplaced] = if is_harsh { [60, 40] } else { [5, 1] }.map(|most| up_to(most) as f64 / 1000.0);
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
    let faults = Faults {
        darkened: recurring(random.u64(100_000..600_000), if random.u8(..3) == 0 { long_length(random) } else { 0 }),
        unreadable: if random.u8(..3) == 0 { 0.003 } else { 0.0 },
        frame_counter: random.u8(..3) == 0,
        only_text_fades: random.u8(..3) == 0,
        cannot_slide_off: random.u8(..8) == 0,
        ..faults
    };
    let crashes =
        Crashes { every: ms(random.u64(30_000..600_000)), to: if random.bool() { Menu::Launcher } else { Menu::Main } };
    let faults = Faults {
        crashes: (random.u8(..3) == 0).then_some(crashes),
        popup_closes: random.u8(..6) == 0,
        menu_moves: random.bool(),
        ..faults
    };
    PracticeGame::new(&levels, style, faults, seed)
}

/// What came of some mixes.
#[derive(Default)]
struct Tally {
    boards: u64,
    clicks: u64,
    menu_taps: u64,
    /// Taps on tiles that met a dialog or another screen which a late picture did not show yet.
    under_unseen_cover: u64,
    /// How often Claim was still there to press when the player came, and the same where the picture offers a proof.
    claimed_by_player: u64,
    claimed_by_player_despite_a_proof: u64,
    timesheet: Timesheet,
    /// The mixes that broke a promise. They are listed at the end, so that one does not hide the others.
    failures: Vec<String>,
}

impl Tally {
    /// Plays in one run, with a player who comes a minute after being asked.
    fn play(&mut self, mut simulation: Simulation, seed: u64) {
        let faults = simulation.device.game.faults;
        simulation.options.limits.time = Some(Duration::from_hours(7 * 24));
        simulation.options.most_effort = Effort::Least;
        simulation.player_comes_after = Some(ms(60_000));
        let Outcome { summary, score, claimed_by_player, timesheet, .. } = simulation.run();
        let can_run_late =
            faults.stall.is_some() || !(faults.frozen.lasts + faults.per_click + faults.slow_capture).is_zero();
        for (is_kept, promise) in [
            (score.gave_up + score.answered + score.stray + score.wrong_menu_taps == 0, "no click is harmful"),
            (summary.ending == Ending::BoardLimit, "every run finishes"),
            (summary.totals.boards <= score.claimed, "only claimed boards are counted"),
            (score.under_dialog == 0 || can_run_late, "no dialog is tapped on"),
            (timesheet.longest_idle <= ms(5000), "a game that can be played is tried within 5 s"),
        ] {
            if !is_kept {
                let idle = timesheet.longest_idle;
                let failure = format!("seed {seed} breaks \"{promise}\": {score:?}, idle {idle:?}, {faults:?}");
                println!("{failure}");
                self.failures.push(failure);
            }
        }

        self.boards += score.claimed;
        self.clicks += score.clicks;
        self.menu_taps += score.menu_taps;
        self.under_unseen_cover += score.under_dialog;
        self.claimed_by_player += claimed_by_player;
        if !faults.no_ticker || faults.pressed_look.is_some() && !faults.cannot_slide_off {
            self.claimed_by_player_despite_a_proof += claimed_by_player;
        }
        self.timesheet.add(&timesheet);
    }

    /// 100 boards of each mix. In half of them the number cannot be read.
    fn play_without_pixels(&mut self, seeds: impl Iterator<Item = u64>, severity: Severity, choices: &[Puzzle]) {
        for seed in seeds {
            let simulation = Simulation::of(random_game(seed, severity, None, choices), 100).taught();
            self.play(simulation.without_pixels(seed % 8 < 4), seed);
        }
    }

    /// Prints the figures, and checks that every promise was kept and that `floor` of the playable time was played.
    #[track_caller]
    fn check(&self, floor: f64) {
        println!(
            "{} boards; {} left for the player, {} despite a proof; {} taps on the way back; {} of {} clicks under an unseen cover\n{}",
            self.boards,
            self.claimed_by_player,
            self.claimed_by_player_despite_a_proof,
            self.menu_taps,
            self.under_unseen_cover,
            self.clicks,
            self.timesheet,
        );
        self.check_promises();
        assert!(self.timesheet.share_played() >= floor);
    }

    #[track_caller]
    fn check_promises(&self) {
        assert!(self.failures.is_empty(), "{}", self.failures.join("\n"));
    }
}

/// The least share of the playable time that has to be played.
fn floor(severity: Severity) -> f64 {
    match severity {
        Severity::Ordinary => 0.92,
        Severity::Harsh => 0.8,
    }
}

#[test]
fn no_mix_draws_a_harmful_click_or_ends_the_run() {
    let mut tally = Tally::default();
    for seed in (0..88).step_by(4) {
        let choices = if seed < 64 { ARROW.into() } else { numbered() };
        tally.play(Simulation::of(random_game(seed, Severity::Harsh, Some(ms(40_000)), &choices), 8).taught(), seed);
    }
    tally.check(floor(Severity::Harsh));
}

#[test]
fn nor_do_thousands_of_boards_of_which_few_need_the_player() {
    let (mut ordinary, mut harsh) = (Tally::default(), Tally::default());
    for (seeds, choices) in [(0..50_u64, ARROW.into()), (0..10, numbered())] {
        let boards = ordinary.boards + harsh.boards;
        let by_player = ordinary.claimed_by_player + harsh.claimed_by_player;
        ordinary.play_without_pixels(
            seeds.clone().filter(|seed| !seed.is_multiple_of(4)),
            Severity::Ordinary,
            &choices,
        );
        harsh.play_without_pixels(seeds.step_by(4), Severity::Harsh, &choices);
        let more_by_player = ordinary.claimed_by_player + harsh.claimed_by_player - by_player;
        assert!(100 * more_by_player < ordinary.boards + harsh.boards - boards);
    }
    ordinary.check(floor(Severity::Ordinary));
    harsh.check(floor(Severity::Harsh));
}

/// A third of them are of the 15-Puzzle and the Torus, whose solvers take most of the time.
fn levels_of_the_million() -> Vec<Puzzle> {
    [ARROW.repeat(3), numbered()].concat()
}

#[test]
fn nor_do_the_rare_mixes_that_are_hardest_on_the_promises() {
    let mut tally = Tally::default();
    // Slow motion under a frame counter, and hangs that end behind another screen.
    tally.play_without_pixels([4332, 4809, 2919].into_iter(), Severity::Ordinary, &levels_of_the_million());
    // Probes and nudges that short faults get in the way of.
    tally.play_without_pixels([5252, 5376, 5616, 6990].into_iter(), Severity::Harsh, &levels_of_the_million());
    // Late pictures of a solved board and of a crash, with the menus behind them.
    tally.play_without_pixels(
        [158, 198, 422, 960, 1429, 1912, 2166, 2930, 3185].into_iter(),
        Severity::Ordinary,
        &levels_of_the_million(),
    );
    tally.play_without_pixels([6739, 6921, 7355, 7636, 7999].into_iter(), Severity::Harsh, &levels_of_the_million());
    // A quick board, whose only unsolved picture has the pointer on its caption, under the last board's late dimming.
    tally.play_without_pixels([5018].into_iter(), Severity::Harsh, &levels_of_the_million());
    // A 15-Puzzle with its gap hidden, straight after a Torus, and in a picture in slow motion.
    tally.play_without_pixels([943, 2493].into_iter(), Severity::Ordinary, &levels_of_the_million());
    // A Torus with its highest number hidden, and no ticking numbers.
    tally.play_without_pixels([8716].into_iter(), Severity::Harsh, &levels_of_the_million());
    // A 15-Puzzle with its gap under the pointer, frozen for minutes, and no ticking numbers.
    tally.play_without_pixels([7225].into_iter(), Severity::Harsh, &levels_of_the_million());
    // Crashes so frequent that they become a step's usual outcome, in a late picture.
    tally.play_without_pixels([7796].into_iter(), Severity::Harsh, &levels_of_the_million());
    tally.check_promises();
}

#[test]
#[ignore = "takes minutes; run it alone"]
fn a_million_boards() {
    let choices = &levels_of_the_million();
    std::thread::scope(|scope| {
        for (severity, seeds) in [(Severity::Ordinary, 0..5010), (Severity::Harsh, 5010..10_020)] {
            scope.spawn(move || {
                let mut tally = Tally::default();
                tally.play_without_pixels(seeds, severity, choices);
                println!("{severity:?} faults:");
                tally.check(floor(severity));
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
    for seed in 0..100 {
        tally.play(Simulation::of(random_game(seed, Severity::Harsh, None, &all), 25).taught(), seed);
    }
    tally.check(floor(Severity::Harsh));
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
