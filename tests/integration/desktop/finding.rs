//! Finding the game among the windows, and keeping hold of it.

use std::fs;

use serde_json::Value;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, WindowClass};

use super::harness::{Display, wait_until};
use crate::common::arrowbot;

#[test]
fn it_finds_the_window_and_claims_every_difficulty() {
    let display = Display::start();
    display.run("play").expect(1, "tap the gift icon");
    let (game, _) = display.practice("--seed 1", "100 50");
    display.run("play --window BlueStacks").expect(1, "\"Arrow Practice\"");
    assert_eq!(display.run("play --boards 4 --json").expect(0, "").json()["base_stars"], 48);
    display.run("play --window practice --boards 1").expect(0, "1 star").expect(0, "cannot keep the computer awake");
    assert_eq!(game.harmless_score()["claimed"], 5);
    assert!(
        fs::read_to_string(display.home.path().join(".local/state/arrowbot/pace.toml")).unwrap().contains("window ")
    );
}

#[test]
fn a_screen_with_30_bit_colour_is_named_as_the_cause() {
    let display = Display::with_depth(30);
    // The practice game cannot draw at this depth, so a bare window stands in.
    let (connection, screen) = x11rb::connect(Some(&display.name)).unwrap();
    let root = connection.setup().roots[screen].root;
    let window = connection.generate_id().unwrap();
    let class = WindowClass::INPUT_OUTPUT;
    connection.create_window(0, window, root, 100, 50, 400, 800, 0, class, 0, &Default::default()).unwrap();
    connection.map_window(window).unwrap().check().unwrap();
    display.xdotool(&format!("set_window --name Emulator --class Emulator {window}"));
    display.xdotool("search --sync --onlyvisible --name Emulator");
    display.run("play --window Emulator --set stall_after=2s").expect(1, "30-bit colour");
    display.run("doctor --window Emulator").expect(1, "30-bit colour");
}

#[test]
fn stars_reach_the_ledger_as_play_goes_unless_they_are_the_practice_games() {
    let display = Display::start();
    let (game, id) = display.practice("--seed 1", "100 50");
    let total = || display.run("stats --json").expect(0, "").json()["total"].clone();
    display.xdotool(&format!("set_window --name Emulator {id}"));
    display.run("play --boards 1").expect(0, "1 star");
    assert_eq!(total()["boards"], 0);

    // It is the program that counts, and not the title.
    display.xdotool(&format!("set_window --name Practice --class Emulator {id}"));
    let summary = display.run("play --stars 40 --json").expect(0, "star_limit").json();
    assert_eq!([&summary["stars"], &summary["unread_rewards"], &summary["boards"]], [47, 0, 3]);
    assert!(["boards", "stars"].iter().all(|field| total()[field] == summary[field]), "{}", total());

    let bot = display.spawn("play --json");
    wait_until("stars in the ledger while it plays", || total()["boards"].as_u64() > Some(3));
    bot.interrupt().expect(0, "interrupted");
    game.harmless_score();
}

#[test]
fn the_doctor_and_a_dry_run_click_nothing_and_two_boards_are_listed() {
    let display = Display::start();
    let (game, id) = display.practice("--seed 1", "100 50");
    display.run("doctor").expect(0, "reached all 9 tiles");
    display.run("play --dry-run").expect(0, "in any order");
    let planned = display.run("play --dry-run --json").expect(0, "\"ending\":\"dry_run\"");
    let plan: Value = serde_json::from_str(planned.out.lines().next().unwrap()).unwrap();
    let taps = plan["taps"].as_array().unwrap().iter().map(|count| count.as_u64().unwrap());
    assert!(
        plan["type"] == "plan" && plan["difficulty"] == "easy" && plan["total_taps"] == taps.sum::<u64>(),
        "{plan}"
    );
    let _second = display.practice("--seed 2", "700 50");
    display
        .run("play")
        .expect(1, "several windows show a board")
        .expect(1, &format!("left: \"Arrow Practice\" (arrowbot, id:{id})"));
    let doctor = |words: &str| display.run(&format!("doctor --window id:{id}{words}"));
    doctor("").expect(0, "cannot keep the computer awake").expect(0, "mind the warning");
    let night = doctor(" --set keep_awake=false").expect(0, "All is well for now").expect(0, "Ready for tonight?");
    night.expect(0, "ok      tonight: it recovers from a lost Claim").expect(0, "to do   tonight: the way back is not");
    assert_eq!(game.harmless_score()["clicks"], 0);
}

#[test]
fn it_survives_covering_moving_resizing_and_minimising_and_with_a_stall_time_stops_when_closed() {
    let display = Display::start();
    let (game, id) = display.practice("--seed 1 --difficulty medium,hard", "100 50");
    let bot = display.spawn(&format!("play --window id:{id} --json --tap-gap 10 --stall-after 15s"));
    bot.wait_for_more_boards();

    let (cover, cover_id) = display.practice("--size 300x300", "900 50");
    // A click that is on its way can raise the game over it again.
    wait_until("a cover", || {
        display.xdotool(&format!("windowmove {cover_id} 160 400 windowraise {cover_id}"));
        bot.log(1).contains("Waiting: another window covers the game (\"Arrow Practice\"")
    });
    // A click can be on its way when the cover arrives, but no second one.
    assert!(cover.interrupt().json()["clicks"].as_u64().unwrap() <= 1);
    bot.wait_for_more_boards();

    display.xdotool(&format!("windowminimize {id}"));
    bot.wait_for_note("Waiting: the game's window is minimised");
    display.xdotool(&format!("windowsize {id} 500 760 windowmove {id} 600 120 windowactivate {id}"));
    bot.wait_for_more_boards();

    game.harmless_score();
    let summary = bot.finish().expect(1, "window was closed").json();
    let frames = fs::read_dir(summary["report"].as_str().unwrap()).unwrap().map(|entry| entry.unwrap().path());
    assert!(frames.filter(|path| display.run(&format!("solve {}", path.display())).status == Some(0)).count() > 0);
}

#[test]
fn a_window_that_is_opened_again_is_played_and_another_game_never_is() {
    let display = Display::start();
    let (first, id) = display.practice("--seed 1 --difficulty easy", "20 50");
    let (other, _) = display.practice("--seed 2 --difficulty easy --size 300x600", "1050 50");
    let bot = display.spawn(&format!("play --window id:{id} --json --tap-gap 10"));
    bot.wait_for_more_boards();
    first.harmless_score();
    bot.wait_for_note("Waiting: the game's window was closed");

    let (again, new_id) = display.practice("--seed 3 --difficulty easy", "20 50");
    bot.wait_for_more_boards();
    // X11 may give the new window the id of the old one, and there is then no change to report.
    assert_eq!(bot.interrupt().expect(0, "").err.contains("Now playing on"), new_id != id);
    assert!(again.harmless_score()["claimed"].as_u64() > Some(0));
    assert_eq!(other.harmless_score()["clicks"], 0);
}

#[test]
fn with_wait_it_says_what_it_sees_until_the_game_is_opened() {
    let display = Display::start();
    for limit in ["--for", "--stall-after"] {
        display.run(&format!("play --wait {limit} 1s")).expect(1, "the time is up, and still no puzzle is in view");
    }
    let stopped = display.spawn("play --wait --json");
    stopped.wait_for_note("Waiting for the game");
    display.xdotool("key F6");
    stopped.wait_for_note("Paused. Press F6 again");
    display.xdotool("key F6");
    stopped.wait_for_note("Waiting for the game again");
    display.xdotool("key F7");
    stopped.finish().expect(0, "\"ending\":\"interrupted\"");

    let bot = display.spawn("play --wait --boards 2");
    bot.wait_for_note("tap the gift icon");
    let (game, id) = display.practice("--seed 1 --size 1000x300 --difficulty hard", "100 50");
    bot.wait_for_note("\"Arrow Practice\" (arrowbot, id:");
    display.xdotool(&format!("windowsize {id} 420 860"));
    let ran = bot.finish().expect(0, "2 boards");
    assert_eq!((ran.err.matches("gift icon").count(), game.harmless_score()["claimed"].as_u64()), (1, Some(2)));
}

#[test]
fn at_a_terminal_it_waits_and_asks_which_of_several_boards() {
    let display = Display::start();
    let mut waiting = display.spawn_at_terminal("play");
    waiting.wait_for_output("Waiting for the game");
    waiting.type_in("\x03");
    waiting.finish().expect(0, "(interrupted)");
    for words in ["play --no-wait", "play --dry-run"] {
        display.spawn_at_terminal(words).finish().expect(1, "no puzzle is in view");
    }

    let games = ["100 50", "700 50"].map(|place| display.practice("--seed 1", place).0);
    let mut bot = display.spawn_at_terminal("play --boards 1");
    bot.wait_for_output("2  right: \"Arrow Practice\"");
    bot.type_in("3\n2\n");
    bot.finish().expect(0, "from 1 to 2").expect(0, "1 board");
    assert_eq!(games.map(|game| game.harmless_score()["claimed"].as_u64()), [Some(0), Some(1)]);
}

#[test]
fn it_plays_through_an_overlay_like_that_of_bluestacks() {
    let display = Display::start();
    let (game, _) = display.practice("--seed 1 --overlay", "100 50");
    display.run("play --boards 2").expect(0, "Keymap Overlay");
    display.run("play --boards 1 --window practice").expect(0, "1 board");
    assert_eq!(game.harmless_score()["claimed"], 3);
}

#[test]
fn a_scaled_desktop_is_played_also_with_a_margin_off_the_screen() {
    use x11rb::connection::Connection;
    use x11rb::protocol::xproto::{AtomEnum, PropMode};
    use x11rb::wrapper::ConnectionExt;

    let display = Display::start();
    let (game, id) = display.practice("--seed 1 --difficulty easy", "900 50");
    let (connection, screen) = x11rb::connect(Some(&display.name)).unwrap();
    let (root, name) = (connection.setup().roots[screen].root, AtomEnum::RESOURCE_MANAGER);
    let set = connection.change_property8(PropMode::REPLACE, root, name, AtomEnum::STRING, b"Xft.dpi:\t192\n");
    set.unwrap().check().unwrap();
    for place in ["900 50", "900 150"] {
        display.xdotool(&format!("windowmove --sync {id} {place} sleep 0.4"));
        display.run("play --boards 2").expect(0, "2 boards");
    }
    assert_eq!(game.harmless_score()["claimed"], 4);
}

#[test]
fn a_covered_game_is_raised_and_a_margin_may_hang_off_the_screen() {
    let display = Display::start();
    let (game, id) = display.practice("--seed 1 --difficulty medium", "500 50");
    display.xdotool(&format!("windowmove {id} 500 170"));
    // It is too wide to show a board.
    let (cover, cover_id) = display.practice("--seed 1 --size 1000x300 --difficulty expert", "300 400");
    display.xdotool(&format!("windowactivate --sync {cover_id}"));
    display.run("play --dry-run").expect(0, "nothing was tapped");
    assert_eq!(display.xdotool("getactivewindow"), cover_id, "raising leaves the focus where it is");
    display.xdotool(&format!("windowraise {cover_id}"));
    display.run("play --boards 2").expect(0, "2 boards");
    assert_eq!(cover.interrupt().json()["clicks"], 0);
    display.xdotool(&format!("windowmove {id} 1200 50"));
    display.run("play").expect(1, "partly off the screen").expect(1, "Drag it back");
    assert_eq!(game.harmless_score()["claimed"], 2);
}

#[test]
fn it_follows_a_window_that_is_moved_between_taps() {
    let display = Display::start();
    let (game, id) = display.practice("--seed 1 --difficulty easy", "100 50");
    let bot = display.spawn("play --json --tap-gap 10");
    for place in ["700 100", "300 30"] {
        bot.wait_for_more_boards();
        display.xdotool(&format!("windowmove {id} {place}"));
    }
    bot.wait_for_more_boards();
    bot.interrupt().expect(0, "\"ending\":\"interrupted\"");
    game.harmless_score();
}

#[test]
fn under_wayland_a_window_is_played_only_if_the_settings_allow_it() {
    let display = Display::start();
    fs::write(display.home.path().join("bold.toml"), "allow_xwayland = true").unwrap();
    let (game, _) = display.practice("--seed 1 --difficulty easy", "100 50");
    let run = |words: &str| {
        display
            .start_logged(arrowbot(display.home.path()).args(words.split(' ')).env("XDG_SESSION_TYPE", "wayland"))
            .finish()
    };
    for words in ["play", "play --wait", "doctor", "calibrate --live --out mine.toml"] {
        run(words).expect(1, "--adb").expect(1, "allow_xwayland=true");
    }
    run("play --dry-run").expect(0, "nothing was tapped");
    run("play --boards 1 --config bold.toml").expect(0, "1 board");
    assert_eq!(game.harmless_score()["claimed"], 1);
}

#[test]
fn a_strange_look_is_calibrated_live_and_then_played() {
    let display = Display::start();
    let options = "--seed 1 --difficulty medium --tiles letters";
    let first_value = display.run(&format!("practice {options} --screenshot first.png")).out.as_bytes()[0] - b'0';
    let (game, _) = display.practice(options, "100 50");
    display.run("calibrate --live --out mine.toml").expect(1, "--up-after");
    display.run(&format!("calibrate --live --up-after {} --out mine.toml", (4 - first_value) % 4)).expect(0, "Wrote");
    display.run("play --profile mine.toml --boards 2").expect(0, "2 boards");
    assert_eq!(game.harmless_score()["claimed"], 2);
}

#[test]
fn the_practice_window_is_named_after_the_minigame_that_it_shows() {
    let display = Display::start();
    let (game, id) = display.practice("--seed 1 --game any --difficulty easy", "100 50");
    for title in ["Arrow Practice", "15-Puzzle Practice", "Torus Practice"] {
        wait_until(title, || display.xdotool(&format!("getwindowname {id}")) == title);
        display.run("play --boards 1").expect(0, "1 board");
    }
    game.harmless_score();
}
