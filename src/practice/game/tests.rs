use super::*;
use crate::games::arrow::Difficulty;
use crate::games::numbered::{Kind, Variant};
use crate::testing::{board, ms};

const NOW: Duration = Duration::from_secs(10);

fn one_tap_from_solved(faults: Faults) -> PracticeGame {
    let mut game = PracticeGame::new(&[Difficulty::Easy], Style::default(), faults, 1);
    game.set_board(board(Difficulty::Easy, "330 330 000"));
    game
}

/// The tap comes at `NOW`.
fn just_solved(faults: Faults) -> PracticeGame {
    let mut game = one_tap_from_solved(faults);
    game.click(game.style.places(Difficulty::Easy).tiles[0], Duration::ZERO, NOW);
    game
}

fn press_button(game: &mut PracticeGame, after_ms: u64) {
    game.click(game.style.places(Difficulty::Easy).button.centre(), Duration::ZERO, NOW + ms(after_ms));
}

#[test]
fn clicks_count_by_where_they_land() {
    let mut game = one_tap_from_solved(Faults::default());
    let (places, [_, no]) = (game.style.places(Difficulty::Easy), game.style.answers());
    let (nowhere, button) = (Pixel::new(3.0, 3.0), places.button.centre());
    for (count, at) in (1..).zip([nowhere, places.tiles[0], places.tiles[4], button, button, button, no.centre()]) {
        game.click(at, Duration::ZERO, NOW * count);
    }
    let harm = Score { gave_up: 1, answered: 1, stray: 1, under_dialog: 1, ..Score::default() };
    assert_eq!(game.score, Score { claimed: 1, stars: 1, taps: 1, fewest: 1, clicks: 7, ..harm });
}

#[test]
fn the_question_after_give_up_stays_and_yes_deals_a_new_board() {
    let mut game = one_tap_from_solved(Faults::default());
    let given_up = game.board();
    press_button(&mut game, 0);
    assert_eq!(game.view(NOW * 100).0.dialog, Some(Dialog::GiveUp));
    game.click(game.style.answers()[0].centre(), Duration::ZERO, NOW * 100);
    assert!(game.view(NOW * 100).0.dialog.is_none() && game.board() != given_up);
}

#[test]
fn the_picture_runs_behind_and_its_arrows_turn() {
    let mut game = just_solved(Faults { lag: ms(1000), animation: ms(200), ..Faults::default() });
    assert_eq!([500, 1100, 1200].map(|after| game.view(NOW + ms(after)).0.values[0]), [3.0, 3.5, 0.0]);
}

#[test]
fn a_finished_board_still_means_give_up_and_its_signs_come_one_by_one() {
    let mut game = just_solved(Faults { settle: ms(60), caption_delay: ms(17), ..Faults::default() });
    let signs = [59, 60, 77].map(|after| game.view(NOW + ms(after)).0).map(|view| (view.is_dimmed, view.reward));
    assert_eq!(signs, [(false, None), (true, None), (true, Some(1))]);
    let mut hurried = just_solved(Faults { settle: ms(60), ..Faults::default() });
    press_button(&mut hurried, 59);
    assert_eq!(hurried.score.gave_up, 1);
}

#[test]
fn every_stall_looks_like_a_lost_claim_and_a_second_press_gives_up() {
    for kind in [StallKind::Freeze, StallKind::Hang, StallKind::LagJump] {
        let stall = Some(Stall { kind, every: 1, after: Duration::ZERO, lasts: ms(25_000) });
        let mut game = just_solved(Faults { stall, ..Faults::default() });
        press_button(&mut game, 1000);
        let stalled = game.view(NOW + ms(1000)).0;
        press_button(&mut game, 5000);
        assert!(stalled.reward.is_some() && game.view(NOW + ms(25_999)).0 == stalled, "{kind:?}");
        assert_eq!(game.score.claimed == 0, kind == StallKind::Hang);
        let thawed = game.view(NOW + ms(26_001)).0;
        assert_eq!((thawed.reward, thawed.dialog.is_none()), (None, kind == StallKind::LagJump));
        assert_eq!((game.score.claimed, game.score.gave_up), (1, 1));
    }
}

#[test]
fn a_drag_needs_twice_the_press_and_has_to_stay_on_a_torus() {
    let faults = Faults { least_press: ms(17), ..Faults::default() };
    let outcome = |kind: Kind, end: usize, held: u64| {
        let mut game = PracticeGame::new(&[Variant::of(kind, 3).unwrap()], Style::default(), faults, 1);
        let (before, places) = (game.board(), game.style.places(game.board().puzzle()));
        game.touch(places.tiles[0], places.tiles.get(end).copied().unwrap_or_default(), ms(held), NOW);
        let moved = (0..3)
            .map(|cell| before.values().iter().position(|&number| number == game.board().values()[cell]).unwrap());
        (moved.collect::<Vec<usize>>(), game.score.stray)
    };
    assert_eq!(outcome(Kind::Torus, 1, 34), (vec![2, 0, 1], 0));
    assert_eq!(outcome(Kind::Torus, 5, 34), (vec![1, 2, 0], 0));
    assert_eq!(outcome(Kind::Torus, 1, 33), (vec![0, 1, 2], 0));
    assert_eq!(outcome(Kind::Torus, 9, 34), (vec![0, 1, 2], 1));
    assert_eq!(outcome(Kind::Fifteen, 1, 34), (vec![0, 1, 2], 1));
}

#[test]
fn a_finger_that_slides_far_off_the_button_clicks_nothing_and_lights_it_only_with_a_pressed_look() {
    for pressed_look in [None, Some(ms(100))] {
        let mut game = one_tap_from_solved(Faults { pressed_look, ..Faults::default() });
        let places = game.style.places(Difficulty::Easy);
        game.finger_down(places.button.centre(), NOW);
        assert_eq!(game.view(NOW + ms(400)).0.is_button_lit, pressed_look.is_some());
        game.touch(places.button.centre(), places.tiles[1], ms(500), NOW + ms(500));
        let lit = [599, 600].map(|after| game.view(NOW + ms(after)).0.is_button_lit);
        assert_eq!((lit, game.score), ([pressed_look.is_some(), false], Score { slid_off: 1, ..Score::default() }));

        let just_above = Pixel::new(places.button.centre().x, places.button.top - places.button.height());
        game.touch(places.button.centre(), just_above, ms(500), NOW * 2);
        assert_eq!(game.score.gave_up, 1);
    }
}
