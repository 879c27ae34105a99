//! `arrowbot gui`, worked with the real mouse.

use std::collections::HashMap;
use std::fs;

use super::harness::{Display, Running, wait_until};
use crate::common::{PROGRAM, Ran, arrowbot, isolated};

/// Left, top, width and height.
fn place_of(display: &Display, id: &str) -> [i32; 4] {
    let text = display.xdotool(&format!("getwindowgeometry --shell {id}"));
    let fields: HashMap<&str, &str> = text.lines().filter_map(|line| line.split_once('=')).collect();
    ["X", "Y", "WIDTH", "HEIGHT"].map(|name| fields[name].parse().unwrap())
}

fn open(display: &Display, words: &str) -> (Running, String) {
    let (window, mut id) = (display.spawn(words), String::new());
    wait_until("the window", || {
        id = display.xdotool("search --onlyvisible --name ^arrowbot(:|$)");
        !id.is_empty()
    });
    (window, id)
}

fn press_start(display: &Display, id: &str) {
    let start = place_of(display, id)[3] - 30;
    display.xdotool(&format!("mousemove --window {id} 100 {start} sleep 0.5 click 1"));
}

/// The first request only brings a question.
fn close_in_mid_run(display: &Display, id: &str) {
    display.close(id);
    wait_for_title(display, id, "arrowbot: paused");
    display.close(id);
}

#[track_caller]
fn wait_for_title(display: &Display, id: &str, title: &str) {
    wait_until(title, || display.xdotool(&format!("getwindowname {id}")) == title);
}

#[test]
fn it_steps_aside_plays_on_one_click_and_stops_the_bot_when_it_is_closed() {
    let display = Display::start();
    let (game, game_id) = display.practice("--seed 1 --difficulty hard", "480 50");
    fs::write(display.home.path().join("slow.toml"), "tap_gap = 25").unwrap();
    let (window, id) = open(&display, "gui --config slow.toml");
    let [game_left, _, game_width, _] = place_of(&display, &game_id);
    let is_aside = || {
        let [left, _, width, _] = place_of(&display, &id);
        left >= game_left + game_width || left + width <= game_left
    };
    wait_until("a place beside the game", is_aside);
    display.xdotool(&format!("windowmove --sync {id} {game_left} 200 sleep 1"));
    press_start(&display, &id);
    let log = display.home.path().join(".local/state/arrowbot/arrowbot.log");
    wait_until("a claim", || fs::read_to_string(&log).is_ok_and(|log| log.contains("board 1 took")));
    assert!(is_aside());
    wait_for_title(&display, &id, "arrowbot: playing");
    wait_until("the top", || display.is_on_top(&id));
    display.xdotool("key F6");
    wait_for_title(&display, &id, "arrowbot: paused");
    wait_until("a place among the others", || !display.is_on_top(&id));
    display.xdotool("key F6");
    wait_for_title(&display, &id, "arrowbot: playing");

    close_in_mid_run(&display, &id);
    window.finish().expect(0, "");
    assert!(!display.is_button_down());
    assert!(game.harmless_score()["claimed"].as_u64().unwrap() > 0);
}

#[test]
fn of_two_games_the_picked_one_is_played_again_each_time_that_it_is_closed_and_opened() {
    let display = Display::start();
    let options = "--difficulty easy --size 300x600 --pressed-look";
    let [(other, _), (picked, _)] = ["10 50", "330 50"].map(|place| display.practice(options, place));
    let (window, id) = open(&display, "gui");
    // The second thumbnail.
    display.xdotool(&format!(
        "sleep 3 windowmove --sync {id} 950 100 sleep 1 mousemove --window {id} 330 170 sleep 0.5 click 1"
    ));
    press_start(&display, &id);
    wait_for_title(&display, &id, "arrowbot: playing");
    wait_until("a click", || display.is_button_down());
    picked.harmless_score();
    wait_for_title(&display, &id, "arrowbot: waiting");
    display.xdotool("key F7");
    wait_for_title(&display, &id, "arrowbot: stopped");
    press_start(&display, &id);
    wait_for_title(&display, &id, "arrowbot: waiting");

    // Another program comes first, and X11 may give its window the id of the old one.
    let (_between, _) = display.practice("--size 300x300 --difficulty expert", "10 690");
    let (again, _) = display.practice(options, "330 50");
    wait_for_title(&display, &id, "arrowbot: playing");
    wait_until("a click", || display.is_button_down());
    close_in_mid_run(&display, &id);
    window.finish().expect(0, "");
    assert!(again.harmless_score()["clicks"].as_u64() > Some(0));
    assert_eq!(other.harmless_score()["clicks"], 0);
}

#[test]
fn it_opens_where_and_as_large_as_it_was_left_or_else_on_the_screen() {
    let display = Display::start();
    let (window, id) = open(&display, "gui");
    display.xdotool(&format!("sleep 1 windowsize --sync {id} 500 600 windowmove --sync {id} 200 120 sleep 1"));
    let left = place_of(&display, &id);
    display.close(&id);
    window.finish().expect(0, "");
    let (window, id) = open(&display, "gui");
    wait_until("its place", || place_of(&display, &id) == left);
    window.interrupt();

    fs::write(display.home.path().join(".local/state/arrowbot/window.toml"), "place = [5000, -900]\nsize = [3000, 1]")
        .unwrap();
    let (_window, id) = open(&display, "gui");
    wait_until("a place on the screen", || {
        let [left, top, width, height] = place_of(&display, &id);
        left >= 0 && top >= 0 && left + width <= 1410 && height >= 460
    });
}

#[test]
fn with_no_display_it_says_why_and_a_terminal_gets_the_menu() {
    let display = Display::start();
    let ran = Ran::from(arrowbot(display.home.path()).arg("gui").output().unwrap());
    ran.expect(1, "the window cannot open: there is no display");
    let mut script = isolated("script", display.home.path());
    script.args(["--quiet", "--command", "exec \"$ARROWBOT\" gui", "/dev/null"]).env("ARROWBOT", PROGRAM);
    Ran::from(script.env("SHELL", "/bin/sh").output().unwrap()).expect(0, "Type a number");
}

#[test]
fn the_practice_game_neither_takes_the_real_games_limit_nor_changes_it() {
    let display = Display::start();
    let (game, _) = display.practice("--difficulty easy --pressed-look", "600 50");
    let state = display.home.path().join(".local/state/arrowbot");
    fs::create_dir_all(&state).unwrap();
    fs::write(state.join("window.toml"), "[limits.boards]\ntext = '1'").unwrap();
    let (window, id) = open(&display, "gui --start");
    wait_until("a third board", || {
        fs::read_to_string(state.join("arrowbot.log")).is_ok_and(|log| log.contains("board 3 took"))
    });
    wait_for_title(&display, &id, "arrowbot: playing");
    window.interrupt();
    assert!(fs::read_to_string(state.join("window.toml")).unwrap().replace('"', "'").contains("text = '1'"));
    game.harmless_score();
}
