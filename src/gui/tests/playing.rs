//! Play, and the hints on Solve.

use std::time::Duration;

use eframe::egui::{Key, Modifiers};

use super::player::{Player, SETTINGS, game};
use crate::english::capitalised;
use crate::games::arrow::Difficulty;
use crate::games::numbered::{self, Variant};
use crate::games::{AnyBoard, Course, Move, Puzzle};
use crate::gui::SMALLEST_SIZE;
use crate::store::ledger::Ledger;

fn claimed(player: &Player) -> u64 {
    player.stand_in.phone().game.score.claimed
}

fn clicks(player: &Player) -> u64 {
    player.stand_in.phone().game.score.clicks
}

fn boards_in_ledger(player: &Player) -> u64 {
    Ledger::read(&player.home.path().join("ledger.jsonl")).unwrap().total().boards
}

fn make(player: &Player, next: Move) {
    let game = &mut player.stand_in.phone().game;
    let mut board = game.board();
    board.apply(next);
    game.set_board(board);
}

#[test]
fn one_click_plays_up_to_a_limit_and_the_stars_add_up_over_runs() {
    let mut player = Player::with(game(Difficulty::Hard));
    player.wait_for("Found the Arrow Puzzle, Hard");
    assert_eq!(clicks(&player), 0);
    player.choose("When to stop", "Stop: at a time");
    player.click("Start");
    assert!(player.sees("To stop at a time, type that in the field") && player.sees("Press Start"));
    player.stop("after so many boards", "many");
    player.wait_for("To stop after so many boards, give a whole number");
    player.stop("after so long", "None");
    player.wait_for("It plays until you press Stop.");
    player.stop("after so many stars", "1,000");
    player.wait_for("It ends after 1,000 stars.");
    player.stop("after so many boards", "3");
    for runs in 1..=2 {
        player.click("Start");
        player.wait_for("Your limit is reached, after 3 boards and 42 stars");
        assert_eq!([claimed(&player), boards_in_ledger(&player)], [3 * runs; 2]);
    }
    let figures = |player: &Player| ["Stars this run", "Today", "In total"].map(|name| player.figure(name));
    player.wait_until("the sums", |player| figures(player) == ["42", "84", "84"]);
}

#[test]
fn the_page_stays_where_it_is_while_the_limit_is_typed() {
    let mut player = Player::with(game(Difficulty::Hard));
    player.window.set_size(SMALLEST_SIZE.into());
    player.wait_for("Found the");
    player.wait_a_while();
    let before = player.place_of("Found the");
    player.stop("after so long", "8h");
    player.wait_for("It ends after 8h.");
    assert_eq!(player.place_of("Found the"), before);
}

#[test]
fn it_is_paused_resumed_and_stopped_by_the_buttons_and_by_the_keys() {
    let mut player = Player::with(game(Difficulty::Medium));
    player.wait_for("Found the");
    let by_click = |player: &mut Player, label: &str| player.click(label);
    let by_key = |player: &mut Player, label: &str| player.press(if label == "Stop" { Key::F7 } else { Key::F6 });
    for work in [by_click, by_key] {
        work(&mut player, "Start");
        player.wait_for("Playing the Arrow Puzzle, Medium");
        work(&mut player, "Pause");
        player.wait_for("Paused");
        player.wait_a_while();
        let paused_at = (clicks(&player), claimed(&player));
        player.wait_a_while();
        assert_eq!(clicks(&player), paused_at.0);
        work(&mut player, "Resume");
        player.wait_until("more boards", |player| claimed(player) > paused_at.1 + 1);
        work(&mut player, "Stop");
        player.wait_for("You stopped it, after");
    }
}

#[test]
fn it_starts_at_once_on_any_minigame_and_closing_writes_the_ledger() {
    let mut player = Player::open(game(Variant::ALL[3]), SETTINGS, |_, launch| launch.starts_at_once = true);
    player.wait_for("Playing the Torus");
    player.wait_until("three boards", |player| claimed(player) >= 3);
    player.close();
    let at_close = clicks(&player);
    player.wait_a_while();
    assert_eq!(clicks(&player), at_close);
    assert!((claimed(&player) - 1..=claimed(&player)).contains(&boards_in_ledger(&player)));
}

#[test]
fn with_no_game_it_says_how_to_open_one_and_an_address_can_be_typed() {
    let address = format!("192.0.2.1:{}", 1024 + std::process::id() % 60_000);
    let mut player = Player::open(game(Difficulty::Easy), SETTINGS, |phone, _| {
        (phone.is_connected, phone.serials) = (false, vec![address.clone()]);
    });
    player.wait_for("No puzzle is in view");
    assert!(player.sees("Restart on Claim") && player.sees("try the practice game") && player.sees("Torus"));
    player.click("Connect a phone or emulator");
    player.enter("Address", &address);
    player.wait_for("Found the Arrow Puzzle, Easy");
}

#[test]
fn the_whole_answer_of_connect_comes_into_view_in_the_smallest_window() {
    let mut player = Player::open(game(Difficulty::Easy), SETTINGS, |phone, _| phone.is_connected = false);
    player.wait_for("No puzzle is in view");
    player.click("Connect a phone or emulator");
    player.window.set_size(SMALLEST_SIZE.into());
    player.enter("Address", "");
    player.wait_for("type the address that they show");
    player.wait_a_while();
    let answer = player.place_of("type the address that they show");
    assert!(
        answer.top() > player.place_of("History").bottom() && answer.bottom() < player.place_of("When to stop").top()
    );
}

#[test]
fn of_several_targets_the_one_that_is_clicked_is_played() {
    let names = ["first", "second"].map(|name| format!("{name}-{}", std::process::id()));
    let mut player = Player::open(game(Difficulty::Easy), SETTINGS, |phone, _| {
        (phone.is_anonymous, phone.serials) = (true, names.to_vec());
    });
    player.wait_for(&names[1]);
    assert!(player.sees(&names[0]));
    player.click(&format!("Practice ({})", names[1]));
    player.click("Start");
    player.wait_for("Playing the");
    assert!(player.sees(&names[1]) && !player.sees(&names[0]));
}

#[test]
fn it_answers_while_a_capture_hangs() {
    let mut player = Player::with(game(Difficulty::Easy));
    player.wait_for("Found the");
    player.click("Start");
    player.wait_until("two boards", |player| claimed(player) >= 2);
    player.stand_in.phone().screencap_time = Duration::from_secs(3600);
    player.wait_a_while();
    player.window.key_press_modifiers(Modifiers::COMMAND, Key::Num4);
    player.wait_for("from the next Start on");
    player.click("Stop");
    player.click("Play");
    player.wait_for("You stopped it, after");
    player.close();
    assert!(boards_in_ledger(&player) > 0);
}

#[test]
fn hints_follow_the_players_taps_and_slips_and_click_nothing() {
    let mut player = Player::with(game(Difficulty::Medium));
    let course = Course::of(player.stand_in.phone().game.board());
    let left = |count: usize| format!("{count} taps left");
    player.click("Solve");
    player.wait_for(&left(course.moves.len()));
    make(&player, course.moves[0]);
    player.wait_for(&left(course.moves.len() - 1));
    // Three more taps take a needless one back.
    let needless = (0..16).find(|&tile| course.moves[1..].iter().all(|next| next.from != tile)).unwrap();
    let slip = Move { from: needless, to: needless };
    make(&player, slip);
    player.wait_for(&left(course.moves.len() + 2));
    course.moves[1..].iter().chain(&[slip; 3]).for_each(|&next| make(&player, next));
    player.wait_for("once it says Claim");

    let board = Puzzle::from(Variant::ALL[0]).scrambled(&mut fastrand::Rng::with_seed(1));
    player.stand_in.phone().game.set_board(board);
    player.wait_for(&left(Course::of(board).moves.len()));
    assert_eq!(clicks(&player), 0);
}

#[test]
fn hints_name_the_next_three_moves_and_fit_the_smallest_window() {
    for variant in [Variant::ALL[0], Variant::ALL[3]] {
        let mut player = Player::with(game(variant));
        let Course { board: AnyBoard::Numbered(board), moves } = Course::of(player.stand_in.phone().game.board())
        else {
            panic!()
        };
        let next: Vec<String> =
            numbered::steps(board, &moves[..3]).iter().map(|step| capitalised(&step.to_string())).collect();
        player.click("Solve");
        player.window.set_size(SMALLEST_SIZE.into());
        player.wait_until("three moves", |player| player.texts().windows(3).any(|three| three == next));
        assert!(player.place_of("Play in the game, not here").bottom() <= SMALLEST_SIZE[1]);
    }
}
