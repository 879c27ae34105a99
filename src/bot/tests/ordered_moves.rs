//! The 15-Puzzle and the Torus, where one lost move spoils all that follow. All times here are virtual.

use super::{ms, recurring};
use crate::bot::phase::retrace;
use crate::bot::{Pace, Pacing};
use crate::games::arrow::Difficulty;
use crate::games::numbered::{Kind, Variant};
use crate::games::{Effort, Puzzle};
use crate::practice::{Faults, PracticeGame, Style};
use crate::testing::simulation::{Simulation, small};
use crate::testing::starting_at;

fn hardest(kind: Kind) -> Puzzle {
    Variant::of(kind, if kind == Kind::Torus { 6 } else { 5 }).unwrap().into()
}

fn without_pixels(levels: &[Puzzle], faults: Faults, boards: u64) -> Simulation {
    Simulation::of(PracticeGame::new(levels, small(), faults, 1), boards).without_pixels(true)
}

#[test]
fn one_run_plays_every_level_of_every_minigame_with_no_repair() {
    let levels: Vec<Puzzle> = Puzzle::all().collect();
    for monochrome in [false, true] {
        let faults = Faults { theme_changes: true, animation: ms(100), settle: ms(60), ..Faults::default() };
        let outcome =
            Simulation::of(PracticeGame::new(&levels, Style { monochrome, ..Style::default() }, faults, 1), 10).run();
        outcome.assert_clean();
        let totals = outcome.summary.totals;
        assert_eq!((totals.moves, totals.repairs, totals.stars.read), (outcome.score.taps, 0, 48 + 33));
    }
}

#[test]
fn each_fault_is_survived() {
    for faults in [
        Faults { lost: 0.05, animation: ms(100), ..Faults::default() },
        Faults { lost: 0.04, lag: ms(1500), ..Faults::default() },
        Faults { misplaced: 0.03, ..Faults::default() },
        Faults { least_gap: ms(120), ..Faults::default() },
        Faults { least_press: ms(40), ..Faults::default() },
        Faults { mouse_sampling: ms(33), ..Faults::default() },
        Faults { slow_capture: ms(300), ..Faults::default() },
        Faults { in_flight: ms(30), ..Faults::default() },
        Faults { dialog: recurring(2000, 1200), ..Faults::default() },
        Faults { resized: recurring(1500, 1500), ..Faults::default() },
        Faults { per_click: ms(40), ..Faults::default() },
        Faults { pointer: Some(20.0), ..Faults::default() },
    ] {
        println!("{faults:?}");
        let game = PracticeGame::new(&Variant::ALL, Style::default(), faults, 1);
        Simulation::of(game, 6).run().assert_clean();
    }
}

#[test]
fn a_lost_move_costs_a_few_more_even_if_tiles_are_sliding_in_every_picture() {
    for (kind, animation) in [Kind::Fifteen, Kind::Torus].into_iter().flat_map(|kind| [(kind, 0), (kind, 100)]) {
        let clicks = |lost: f64| {
            let mut simulation =
                without_pixels(&[hardest(kind)], Faults { lost, animation: ms(animation), ..Faults::default() }, 30);
            simulation.options.pacing = Pacing::Fixed { gap: ms(25) };
            simulation.run().score.clicks as f64
        };
        let (clean, lossy) = (clicks(0.0), clicks(0.02));
        assert!((lossy - clean) / (0.02 * lossy) < 12.0, "{kind:?}, {animation} ms: {clean} and {lossy}");
    }
}

#[test]
fn up_to_two_lost_moves_are_counted_and_the_way_back_solves_the_board() {
    for kind in [Kind::Fifteen, Kind::Torus] {
        let start = hardest(kind).scrambled(&mut fastrand::Rng::with_seed(1));
        let plan = start.solve(Effort::Least).unwrap();
        for lost in [&[][..], &[19], &[0], &[14], &[11, 17]] {
            let mut board = start;
            (0..20).filter(|index| !lost.contains(index)).for_each(|index| board.apply(plan[index]));
            let retraced = retrace(&start, &plan, 20, &board).unwrap();
            retraced.plan.iter().for_each(|&next| board.apply(next));
            assert!(board.is_solved() && retraced.lost == lost.len(), "{kind:?} {lost:?}");
            assert!(retraced.plan.len() <= plan.len() - 20 + 2 * (20 - lost.first().unwrap_or(&20)));
        }
    }
}

#[test]
fn the_pace_comes_near_what_the_emulator_takes_and_random_loss_does_not_slow_it() {
    let emulator =
        Faults { least_press: ms(17), least_gap: ms(51), lag: ms(50), animation: ms(100), ..Faults::default() };
    for kind in [Kind::Fifteen, Kind::Torus] {
        for (faults, most_ms) in [(emulator, 60), (Faults { lost: 0.02, ..Faults::default() }, 10)] {
            let outcome = without_pixels(&[hardest(kind)], faults, 60).run();
            outcome.assert_clean();
            let found = outcome.summary.paces_found;
            let Pace { press, gap } = if kind == Kind::Torus { found.drags } else { found.taps }.unwrap();
            let period = gap + press * if kind == Kind::Torus { 2 } else { 1 };
            assert!(period < ms(most_ms), "{kind:?} {press:?} {gap:?} {faults:?}");
        }
    }
}

#[test]
fn the_slowest_drags_fit_in_after_a_slow_picture() {
    let faults = Faults { slow_capture: ms(300), least_press: ms(58), ..Faults::default() };
    let mut simulation = without_pixels(&[hardest(Kind::Torus)], faults, 2);
    simulation.options.pacing = starting_at(Pace { press: ms(60), gap: ms(60) });
    simulation.run().assert_clean();
}

#[test]
fn drags_are_paced_apart_from_taps() {
    let mut simulation = without_pixels(&[Difficulty::Expert.into(), hardest(Kind::Torus)], Faults::default(), 40);
    simulation.options.pacing = starting_at(Pace::default());
    simulation.before_capture = Box::new(|game, _| {
        game.faults.least_press =
            ms(if game.board().puzzle() == hardest(Kind::Torus) && !game.board().is_solved() { 17 } else { 0 });
    });
    let outcome = simulation.run();
    outcome.assert_clean();
    let found = outcome.summary.paces_found;
    assert!(found.taps.unwrap().period() < ms(1) && found.drags.unwrap().press >= ms(17), "{found:?}");
}

#[test]
fn it_searches_less_where_moves_are_cheap() {
    let moves = |gap: u64| {
        let mut simulation =
            Simulation::of(PracticeGame::new(&[hardest(Kind::Torus)], Style::default(), Faults::default(), 1), 6);
        simulation.options.pacing = Pacing::Fixed { gap: ms(gap) };
        simulation.run().score.taps
    };
    assert!(moves(20) < moves(2) && moves(2) < moves(0));
}
