//! Following the taught steps.

use std::time::Duration;

use super::{ms, recurring};
use crate::bot::{Ending, WaitReason, WayBack};
use crate::games::arrow::Difficulty;
use crate::practice::{Crashes, Faults, Menu, PracticeGame, Recurring, Stall, StallKind, Style};
use crate::testing::simulation::Simulation;

const NO_RESTART: fn() -> Faults = || Faults { popup_closes: true, ..Faults::default() };

fn taught(faults: Faults, boards: u64) -> Simulation {
    Simulation::of(PracticeGame::new(&[Difficulty::Hard], Style::default(), faults, 1), boards).taught()
}

fn for_ten_minutes(mut simulation: Simulation) -> Simulation {
    simulation.options.limits.time = Some(Duration::from_mins(10));
    simulation.without_pixels(true)
}

#[test]
fn it_joins_the_way_anywhere_after_the_screen_has_stayed() {
    for (index, start) in Menu::ALL.into_iter().enumerate() {
        let mut simulation = taught(Faults::default(), 2);
        simulation.device.game.throw_to(start, Duration::ZERO);
        let outcome = simulation.run();
        outcome.assert_clean();
        assert_eq!((outcome.score.menu_taps, outcome.returns.len()), (4 - index as u64, 1));
        assert!((ms(10_000)..ms(15_000)).contains(&outcome.returns[0]), "{:?}", outcome.returns);
        assert!(outcome.waits.iter().all(|reason| reason.time_to_return().is_some()), "{:?}", outcome.waits);
    }
}

#[test]
fn troubles_that_come_every_few_seconds_do_not_keep_it_from_going_back() {
    let often = recurring(6000, 2000);
    for faults in [Faults { hidden: often, ..Faults::default() }, Faults { dialog: often, ..Faults::default() }] {
        let mut simulation = for_ten_minutes(taught(faults, 2));
        simulation.device.game.throw_to(Menu::Rewards, Duration::ZERO);
        simulation.run().assert_clean();
    }
}

#[test]
fn untaught_or_in_a_dry_run_it_taps_no_menu() {
    let mut dry_run = taught(Faults::default(), 2);
    dry_run.options.dry_run = true;
    for simulation in [Simulation::with(Faults::default()), dry_run] {
        let mut simulation = for_ten_minutes(simulation);
        simulation.device.game.throw_to(Menu::Main, Duration::ZERO);
        assert_eq!(simulation.run().score.clicks, 0);
    }
}

#[test]
fn without_restart_it_farms_through_moving_menus_counts_the_stars_and_gives_one_tip() {
    let mut simulation = taught(Faults { menu_moves: true, pointer: Some(20.0), ..NO_RESTART() }, 6);
    simulation.before_capture = Box::new(|game, _| game.reward_factor = 1.0 + 9.0 * game.score.claimed as f64);
    let outcome = simulation.run();
    outcome.assert_clean();
    assert_eq!((outcome.summary.totals.stars.read, outcome.score.menu_taps), (outcome.score.stars, 10));
    assert_eq!((outcome.restart_tips, outcome.returns.len(), outcome.waits.len()), (1, 0, 0));
    assert!(simulation.seconds() < 15.0, "no screen is waited at: {}", simulation.seconds());
}

#[test]
fn a_lost_tap_is_made_again_only_while_the_numbers_tick() {
    let faults = Faults { lost: 0.2, lag: ms(500), pressed_look: Some(ms(0)), ..NO_RESTART() };
    let outcome = taught(faults, 12).run();
    outcome.assert_clean();
    assert_eq!(outcome.score.menu_taps, 22);

    for frame_counter in [false, true] {
        let outcome = for_ten_minutes(taught(Faults { no_ticker: true, frame_counter, ..faults }, 100)).run();
        outcome.assert_harmless();
        assert!(
            matches!(outcome.waits.last(), Some(WaitReason::WayBack(WayBack::TapUnproved(_)))),
            "{:?}",
            outcome.waits
        );
    }
}

#[test]
fn a_picture_that_stalls_on_a_menu_draws_no_second_tap() {
    for kind in StallKind::ALL {
        for (after, frame_counter, no_ticker) in
            [(0, false, false), (0, true, false), (400, true, false), (400, true, true)]
        {
            let stall = Some(Stall { kind, every: 3, after: ms(after), lasts: ms(45_000) });
            let mut simulation =
                taught(Faults { stall, frame_counter, no_ticker, ..NO_RESTART() }, 12).without_pixels(true);
            simulation.player_comes_after = Some(ms(20_000));
            let outcome = simulation.run();
            outcome.assert_harmless();
            assert_eq!(outcome.summary.ending, Ending::BoardLimit, "{kind:?}");
        }
    }
}

#[test]
fn steps_that_go_round_are_given_up_and_the_player_is_told() {
    let mut simulation = for_ten_minutes(taught(Faults::default(), 2));
    simulation.device.game.throw_to(Menu::Main, Duration::ZERO);
    simulation.before_capture = Box::new(|game, now| {
        if game.menu() == Some(Menu::Difficulty) {
            game.show_menu(Menu::Main, now);
        }
    });
    simulation.options.stall_after = Some(Duration::from_hours(1));
    let outcome = simulation.run();
    assert_eq!((outcome.score.clicks, outcome.waits.last()), (6, Some(&WaitReason::WayBack(WayBack::GoesRound))));
}

#[test]
fn a_screen_that_shows_in_passing_between_two_steps_is_not_tapped() {
    let mut simulation = for_ten_minutes(taught(NO_RESTART(), 4));
    let mut passing_since = None;
    simulation.before_capture = Box::new(move |game, now| match (game.menu(), passing_since) {
        (Some(Menu::Difficulty), None) if game.score.claimed == 2 => {
            passing_since = Some(now);
            game.show_menu(Menu::Main, now);
        }
        (Some(Menu::Main), Some(since)) if now >= since + ms(1000) => game.show_menu(Menu::Difficulty, now),
        _ => {}
    });
    let outcome = simulation.run();
    outcome.assert_clean();
    assert_eq!(outcome.score.menu_taps, 6);
}

#[test]
fn a_run_that_starts_on_the_way_outlasts_a_long_return_after() {
    let mut simulation = for_ten_minutes(taught(Faults::default(), 2));
    simulation.options.return_after = Duration::from_mins(5);
    simulation.device.game.throw_to(Menu::Launcher, Duration::ZERO);
    simulation.run().assert_clean();
}

#[test]
fn a_crash_near_claim_is_never_counted_as_one() {
    for every in (0..40).map(|step| ms(20_000 + 37 * step)) {
        let faults = Faults { crashes: Some(Crashes { every, to: Menu::Main }), lag: ms(300), ..Faults::default() };
        let outcome = taught(faults, 40).without_pixels(true).run();
        outcome.assert_harmless();
        assert!(outcome.summary.ending == Ending::BoardLimit && outcome.score.claimed >= 40, "{:?}", outcome.score);
    }
}

#[test]
fn a_trial_ends_at_the_first_board_without_touching_it() {
    let mut simulation = taught(Faults::default(), 2);
    simulation.options.only_returns = true;
    simulation.device.game.throw_to(Menu::Launcher, Duration::ZERO);
    let outcome = simulation.run();
    assert_eq!((outcome.summary.ending, outcome.score.clicks, outcome.returns.len()), (Ending::DryRun, 4, 1));
}

#[test]
fn a_crash_just_before_the_first_claim_of_a_run_is_not_counted_either() {
    for crash_at in (0..100).map(|step| ms(100 * step)) {
        let simulation = taught(Faults { lag: ms(300), ..Faults::default() }, 3).without_pixels(true);
        let outcome = simulation.once_at(crash_at, |game, now| game.throw_to(Menu::Main, now)).run();
        outcome.assert_harmless();
        assert!(outcome.summary.ending == Ending::BoardLimit && outcome.score.claimed >= 3, "{crash_at:?}");
    }
}

#[test]
fn a_frozen_screen_that_the_player_has_clicked_past_is_not_tapped() {
    let mut simulation = for_ten_minutes(taught(Faults::default(), 8));
    let mut has_crashed = false;
    simulation.before_capture = Box::new(move |game, now| {
        // Before the press, so that the bot does not take the screen for its own doing.
        if game.score.claimed == 4 && game.board().is_solved() && !has_crashed {
            has_crashed = true;
            game.throw_to(Menu::Main, now);
            game.faults.frozen = Recurring { after: now + ms(4000), lasts: ms(100_000) };
            game.faults.end = Some(now + ms(104_000));
        }
    });
    simulation.player_comes_after = Some(ms(5000));
    simulation.player_needs_no_asking = true;
    let outcome = simulation.run();
    outcome.assert_harmless();
    assert_eq!((outcome.summary.ending, outcome.score.menu_taps), (Ending::BoardLimit, 0));
}
