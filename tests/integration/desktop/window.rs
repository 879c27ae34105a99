//! `arrowbot gui`, worked with the real mouse.

use std::collections::HashMap;
use std::fs;

use super::harness::{Display, wait_until};
use crate::common::{PROGRAM, Ran, arrowbot, isolated};

/// Left, top, width and height.
fn place_of(display: &Display, id: &str) -> [i32; 4] {
    let text = display.xdotool(&format!("getwindowgeometry --shell {id}"));
    let fields: HashMap<&str, &str> = text.lines().filter_map(|line| line.split_once('=')).collect();
    ["X", "Y", "WIDTH", "HEIGHT"].map(|name| fields[name].parse().unwrap())
}

#[test]
fn it_steps_aside_plays_on_one_click_and_stops_the_bot_when_it_is_closed() {
    let display = Display::start();
    let (game, game_id) = display.practice("--seed 1 --difficulty hard", "480 50");
    fs::write(display.home.path().join("slow.toml"), "tap_gap = 25").unwrap();
    let (window, mut id) = (display.spawn("gui --config slow.toml"), String::new());
    wait_until("the window", || {
        id = display.xdotool("search --onlyvisible --name ^arrowbot$");
        !id.is_empty()
    });
    let [game_left, _, game_width, _] = place_of(&display, &game_id);
    let is_aside = || {
        let [left, _, width, _] = place_of(&display, &id);
        left >= game_left + game_width || left + width <= game_left
    };
    wait_until("a place beside the game", is_aside);
    display.xdotool(&format!("windowmove --sync {id} {game_left} 200 sleep 1"));
    let start = place_of(&display, &id)[3] - 30;
    display.xdotool(&format!("mousemove --window {id} 100 {start} sleep 0.5 click 1"));
    let mut presses = 0;
    wait_until("play", || {
        presses += usize::from(display.is_button_down());
        presses > 60
    });
    assert!(is_aside());
    wait_until("its state in the title", || display.xdotool(&format!("getwindowname {id}")) == "arrowbot: playing");

    display.close(&id);
    window.finish().expect(0, "");
    assert!(!display.is_button_down());
    assert!(game.harmless_score()["claimed"].as_u64().unwrap() > 0);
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
