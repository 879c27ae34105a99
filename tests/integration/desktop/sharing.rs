//! Sharing the mouse and the keyboard with the player, and with other bots.

use std::fs;
use std::time::Duration;

use x11rb::protocol::xproto::{ConnectionExt, MappingStatus};

use super::harness::{Display, wait_until};

#[test]
fn the_mouse_pauses_it_and_a_corner_stops_it() {
    let display = Display::start();
    fs::write(display.home.path().join("quick.toml"), "resume_after = '1s'\nstop_in_corner = true").unwrap();
    let (game, _) = display.practice("--seed 1 --difficulty easy", "100 50");
    let bot = display.spawn("play --json --config quick.toml --tap-gap 30");
    bot.wait_for_more_boards();
    // A hand keeps moving, where one jump could fall between the bot's check and its own move.
    let nudge = |x: usize| display.xdotool(&format!("mousemove {} 500", 900 + x % 2 * 50));
    let mut moves = 0..;
    wait_until("a pause", || (nudge(moves.next().unwrap()), bot.log(1).contains("Paused")).1);
    std::thread::sleep(Duration::from_millis(300));
    assert!(display.xdotool("getmouselocation").contains("y:500"), "the pointer is left where the player put it");
    bot.wait_for_more_boards();
    wait_until("a stop", || (display.xdotool("mousemove 1399 0"), bot.log(0).contains("summary")).1);
    assert_eq!(bot.finish().expect(0, "").json()["ending"], "corner");
    game.harmless_score();
}

#[test]
fn it_plays_with_the_mouse_buttons_swapped_and_swapped_back() {
    let display = Display::start();
    let (connection, _) = x11rb::connect(Some(&display.name)).unwrap();
    let mut buttons = connection.get_pointer_mapping().unwrap().reply().unwrap().map;
    buttons.swap(0, 2);
    connection.set_pointer_mapping(&buttons).unwrap().reply().unwrap();
    let (game, _) = display.practice("--seed 1 --difficulty easy", "100 50");
    let bot = display.spawn("play --json");
    bot.wait_for_more_boards();
    buttons.swap(0, 2);
    // The server refuses while a button is down.
    wait_until("the swap back", || {
        connection.set_pointer_mapping(&buttons).unwrap().reply().unwrap().status == MappingStatus::SUCCESS
    });
    bot.wait_for_more_boards();
    bot.interrupt().expect(0, "");
    game.harmless_score();
}

#[test]
fn f6_pauses_until_it_is_pressed_again_and_f7_stops() {
    let display = Display::start();
    fs::write(display.home.path().join("quick.toml"), "resume_after = '100ms'").unwrap();
    let (game, _) = display.practice("--seed 1 --difficulty easy", "100 50");
    let bot = display.spawn("play --json --config quick.toml");
    bot.wait_for_note("F6 pauses. F7 stops.");
    bot.wait_for_more_boards();
    display.xdotool("key --delay 0 F6");
    bot.wait_for_note("Paused. Press F6 again");
    display.assert_left_alone(&bot, || ());
    display.xdotool("key F6");
    bot.wait_for_more_boards();
    display.xdotool("key F7");
    let ran = bot.finish().expect(0, "\"ending\":\"interrupted\"");
    assert!(!ran.err.contains("pressed a key"), "{}", ran.err);
    game.harmless_score();
}

#[test]
fn the_keys_are_settings() {
    let display = Display::start();
    fs::write(display.home.path().join("keys.toml"), "pause_key = 'none'\nstop_key = 'Esc'\nkeep_awake = false")
        .unwrap();
    let (game, _) = display.practice("--seed 1 --difficulty easy", "100 50");
    let bot = display.spawn("play --json --config keys.toml");
    bot.wait_for_note("). Esc stops.\n");
    bot.wait_for_more_boards();
    display.xdotool("key F7");
    bot.wait_for_note("Paused, because you pressed a key");
    display.xdotool("key Escape");
    assert!(!bot.finish().expect(0, "\"ending\":\"interrupted\"").err.contains("awake"));
    game.harmless_score();
}

#[test]
fn it_stays_paused_while_the_player_types_scrolls_or_holds_a_key_or_a_button() {
    let display = Display::start();
    fs::write(display.home.path().join("quick.toml"), "resume_after = '2s'").unwrap();
    let (game, _) = display.practice("--seed 1 --difficulty easy", "100 50");
    let bot = display.spawn("play --json --config quick.toml");
    bot.wait_for_more_boards();
    display.xdotool("key a");
    bot.wait_for_note("Paused, because you pressed a key");
    display.assert_left_alone(&bot, || drop(display.xdotool("key --delay 0 a")));
    display.assert_left_alone(&bot, || drop(display.xdotool("click 5")));
    for (hold, let_go) in [("keydown shift", "keyup shift"), ("mousemove 900 500 mousedown 1", "mouseup 1")] {
        display.xdotool(hold);
        display.assert_left_alone(&bot, || ());
        display.xdotool(let_go);
    }
    bot.wait_for_more_boards();
    bot.interrupt().expect(0, "");
    game.harmless_score();
}

#[test]
fn a_second_bot_names_the_first_and_one_that_was_killed_blocks_nobody() {
    let display = Display::start();
    let (game, _) = display.practice("--seed 1 --difficulty easy", "100 50");
    let mut first = display.spawn("play --json");
    first.wait_for_more_boards();
    let named = format!("It is process {}, and has had it for", first.child.id());
    for words in ["play", "play --wait", "calibrate --live --out mine.toml"] {
        display.run(words).expect(1, &named);
    }
    display.xdotool("key F6");
    first.wait_for_note("Paused. Press F6");
    display.run("play --dry-run").expect(0, "nothing was tapped");
    display.assert_left_alone(&first, || drop(display.run("doctor").expect(0, "skipped aim")));
    // It dies as if in mid-click, since xdotool's button is the same as its own.
    display.xdotool("mousedown 1");
    first.child.kill().unwrap();
    first.finish();
    // It may have left a solved board, which the next bot would watch for a minute.
    game.harmless_score();
    let (game, _) = display.practice("--seed 1 --difficulty easy", "100 50");
    display.run("play --boards 1").expect(0, "1 board");
    game.harmless_score();
}

#[test]
fn a_pause_or_a_stop_in_mid_drag_leaves_the_button_up() {
    let display = Display::start();
    let (game, _) = display.practice("--seed 1 --game torus --difficulty easy", "100 50");
    let bot = display.spawn("play --json --game torus --tap-gap 30");
    bot.wait_for_more_boards();
    wait_until("a drag", || display.is_button_down());
    display.xdotool("key F6");
    bot.wait_for_note("Paused.");
    assert!(!display.is_button_down());
    display.xdotool("key F6");
    bot.wait_for_more_boards();
    wait_until("a drag", || display.is_button_down());
    assert_eq!(bot.interrupt().expect(0, "").json()["ending"], "interrupted");
    assert!(!display.is_button_down());
    game.harmless_score();
}

#[test]
fn a_player_who_has_clicked_into_another_window_keeps_the_mouse_and_sees_a_countdown() {
    let display = Display::start();
    fs::write(display.home.path().join("quick.toml"), "resume_after = '500ms'").unwrap();
    let (game, id) = display.practice("--seed 1 --difficulty easy", "100 50");
    // It is too wide to show a board.
    let (_editor, editor_id) = display.practice("--size 800x300 --difficulty expert", "560 600");
    let mut bot = display.spawn_at_terminal(&format!("play --window id:{id} --config quick.toml --tap-gap 30"));
    bot.wait_for_output("2 boards");
    let times = |text: &str| bot.log(0).matches(text).count();
    for round in 1..=3 {
        wait_until("a pause", || (display.xdotool("key a"), times("you pressed a key") >= round).1);
        display.xdotool("mousemove 600 700 sleep 0.1 click 1");
        wait_until("a long pause", || times("you are in another window") == round);
        if round == 1 {
            bot.wait_for_output("Playing again in 1m 57s");
            assert_eq!(display.xdotool("getactivewindow"), editor_id);
            assert!(display.xdotool("getmouselocation").starts_with("x:600 y:700"));
        }
        assert_eq!(times("leaves your mouse and keyboard free"), round / 3);
        // Going back to the game ends it, and so does Resume.
        display.xdotool(&if round == 2 {
            "key F6 sleep 0.3 key F6".to_owned()
        } else {
            format!("windowactivate {id}")
        });
        wait_until("play", || times("Playing again.") >= round && display.xdotool("getactivewindow") == id);
    }
    bot.type_in("\x03");
    bot.finish().expect(0, "(interrupted)");
    game.harmless_score();
}

#[test]
fn a_game_that_appears_while_the_player_works_in_another_window_is_not_played_at_once() {
    let display = Display::start();
    let (game, id) = display.practice("--seed 1 --size 1000x300 --difficulty hard", "100 50");
    let (_editor, _) = display.practice("--size 800x300 --difficulty expert", "560 600");
    let bot = display.spawn("play --wait");
    bot.wait_for_note("Waiting for the game");
    display.xdotool(&format!("key a windowsize {id} 420 860"));
    bot.wait_for_note("you are in another window");
    bot.interrupt().expect(0, "");
    assert_eq!(game.harmless_score()["clicks"], 0);
}
