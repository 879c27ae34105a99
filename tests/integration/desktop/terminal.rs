//! Signals, questions and the menu.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use super::harness::{Display, end, signal, wait_until};
use crate::common::arrowbot;

fn has_state(process: &Child, state: &str) -> bool {
    fs::read_to_string(format!("/proc/{}/stat", process.id())).unwrap().contains(state)
}

#[test]
fn no_signal_leaves_the_mouse_button_down() {
    let display = Display::start();
    let (game, _) = display.practice("--seed 1 --difficulty hard", "100 50");
    // The button is down for half of the time.
    let bot = display.spawn("play --json --tap-gap 25");
    bot.wait_for_more_boards();
    for _ in 0..8 {
        signal(&bot.child, "-TSTP");
        wait_until("a suspension", || has_state(&bot.child, ") T "));
        assert!(!display.is_button_down());
        signal(&bot.child, "-CONT");
        std::thread::sleep(Duration::from_millis(fastrand::u64(100..150)));
    }
    bot.interrupt().expect(0, "");
    for name in ["-QUIT", "-HUP", "-TERM"] {
        let bot = display.spawn("play --json --tap-gap 25");
        wait_until("a press", || display.is_button_down());
        signal(&bot.child, name);
        bot.finish().expect(0, "\"ending\":\"interrupted\"");
        assert!(!display.is_button_down());
    }
    game.harmless_score();
}

#[test]
fn ctrl_c_ends_the_program_at_each_question() {
    let display = Display::start();
    let (_game, _) = display.practice("--seed 1 --difficulty medium --tiles letters", "100 50");
    let mut calibration = display.spawn_at_terminal("calibrate --live --out mine.toml");
    calibration.wait_for_output("After how many taps");
    let mut menu = display.spawn_at_terminal("menu");
    menu.type_in("4\n");
    wait_until("the menu after the demo", || menu.log(0).matches("Type a number").count() == 2);
    calibration.type_in("\x03");
    menu.type_in("\x03");
    assert_eq!([calibration.finish().status, menu.finish().status], [Some(130); 2]);
}

#[test]
fn it_plays_on_while_nobody_takes_its_output_and_a_repeated_signal_ends_it() {
    let display = Display::start();
    let (game, _) = display.practice("--seed 1 --difficulty easy", "100 50");
    // A full pipe blocks the first print, as a selection in a Windows console does.
    let (_reader, writer) = std::io::pipe().unwrap();
    let mut filler = Command::new("yes").stdout(writer.try_clone().unwrap()).spawn().unwrap();
    wait_until("a full pipe", || has_state(&filler, "(yes) S"));
    end(&mut filler);
    let mut command = arrowbot(display.home.path());
    let mut bot = command
        .args(["play", "--boards", "3"])
        .env("DISPLAY", &display.name)
        .stdout(Stdio::null())
        .stderr(writer)
        .spawn()
        .unwrap();
    drop(command);
    wait_until("the pace of a finished run", || display.home.path().join(".local/state/arrowbot/pace.toml").exists());
    assert_eq!((bot.try_wait().unwrap(), game.harmless_score()["claimed"].as_u64()), (None, Some(3)));
    wait_until("the end", || bot.try_wait().unwrap().is_some() || (signal(&bot, "-TERM"), false).1);
    assert_eq!(bot.wait().unwrap().code(), None);
}

#[test]
fn the_menu_opens_the_practice_game_again_and_again_and_plays_it() {
    let display = Display::start();
    let mut menu = display.spawn_at_terminal("menu");
    let window = || display.xdotool("search --onlyvisible --name Practice");
    menu.type_in("5\n5\n");
    menu.wait_for_output("open already");
    wait_until("a window", || !window().is_empty());
    display.xdotool(&format!("windowclose {}", window()));
    // The first game may take a moment to end.
    wait_until("a second game", || {
        let answers = menu.log(0).matches("The practice game is open").count();
        menu.type_in("5\n");
        wait_until("an answer", || menu.log(0).matches("The practice game is open").count() > answers);
        menu.log(0).matches("The practice game is open. ").count() == 2
    });
    menu.type_in("1\n");
    menu.wait_for_output("Playing on \"Arrow Practice\"");
    menu.type_in("\x03");
    menu.wait_for_output("(interrupted)");
    assert!(!window().is_empty(), "Ctrl-C is for the bot alone");
    let prompts = || menu.log(0).rsplit("(interrupted)").next().unwrap().matches("Type a number").count();
    wait_until("the menu", || prompts() > 0);
    menu.type_in("\x03");
    assert_eq!(menu.finish().status, Some(130));
    wait_until("the game to close with the menu", || window().is_empty());
}

#[test]
fn time_spent_suspended_is_no_stall() {
    let display = Display::start();
    let (game, id) = display.practice("--seed 1 --difficulty easy", "100 50");
    let bot = display.spawn("play --json --tap-gap 10 --stall-after 5s");
    bot.wait_for_more_boards();
    // It is suspended while it waits, since that is when the time would count.
    display.xdotool(&format!("windowminimize {id}"));
    bot.wait_for_note("Waiting: the game's window is minimised");
    signal(&bot.child, "-STOP");
    std::thread::sleep(Duration::from_secs(6));
    signal(&bot.child, "-CONT");
    std::thread::sleep(Duration::from_millis(500));
    display.xdotool(&format!("windowactivate {id}"));
    bot.wait_for_more_boards();
    bot.interrupt().expect(0, "\"ending\":\"interrupted\"");
    game.harmless_score();
}

#[test]
fn hints_give_a_new_plan_after_the_players_click_and_make_none_of_their_own() {
    let display = Display::start();
    let (game, id) = display.practice("--seed 1 --difficulty easy --size 420x860", "100 50");
    let hints = display.spawn("play --hints --json");
    let plans = || hints.log(0).matches("\"type\":\"plan\"").count();
    wait_until("a plan", || plans() == 1);
    display.xdotool(&format!("mousemove --window {id} 210 500 click 1"));
    wait_until("another plan", || plans() == 2);
    hints.interrupt().expect(0, "\"ending\":\"interrupted\"");
    assert_eq!(game.harmless_score()["clicks"], 1);
}
