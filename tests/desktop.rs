//! The real binary playing the practice window, on an X server and a window manager of each test's own.
#![cfg(all(target_os = "linux", feature = "desktop"))]

mod common;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use common::{PROGRAM, Ran, arrowbot, isolated};
use serde_json::Value;
use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, KeyButMask};

const MISSING: &str = "Xvfb, openbox and xdotool are installed, as scripts/test sees to";

/// A child that is ended with the test, and whose output can be read while it runs.
struct Running {
    child: Child,
    logs: [PathBuf; 2],
}

struct Display {
    name: String,
    home: TempDir,
    servers: Vec<Child>,
    _alone: MutexGuard<'static, ()>,
}

#[track_caller]
fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let happened = (0..3000).any(|_| is_so() || (std::thread::sleep(Duration::from_millis(20)), false).1);
    assert!(happened, "never: {what}");
}

/// Asks first, so that an X server clears its socket away.
fn end(child: &mut Child) {
    if child.try_wait().unwrap().is_none() {
        signal(child, "-TERM");
        if !(0..100).any(|_| (std::thread::sleep(Duration::from_millis(20)), child.try_wait().unwrap().is_some()).1) {
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }
}

fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill {name} {}", child.id())]).status().unwrap().success());
}

impl Running {
    fn log(&self, index: usize) -> String {
        fs::read_to_string(&self.logs[index]).unwrap()
    }

    fn boards(&self) -> usize {
        self.log(0).matches("\"type\":\"board\"").count()
    }

    fn wait_for_more_boards(&self) {
        let before = self.boards();
        wait_until("two more boards", || self.boards() >= before + 2);
    }

    #[track_caller]
    fn wait_for_note(&self, text: &str) {
        wait_until(text, || self.log(1).contains(text));
    }

    #[track_caller]
    fn wait_for_output(&self, text: &str) {
        wait_until(text, || self.log(0).contains(text));
    }

    fn type_in(&mut self, text: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    fn finish(mut self) -> Ran {
        wait_until("the end", || self.child.try_wait().unwrap().is_some());
        Ran { status: self.child.wait().unwrap().code(), out: self.log(0), err: self.log(1) }
    }

    fn interrupt(self) -> Ran {
        signal(&self.child, "-INT");
        self.finish()
    }

    /// Closes a practice game, checks that no click did harm, and returns its score.
    fn harmless_score(self) -> Value {
        let score = self.interrupt().expect(0, "").json();
        assert!(score["gave_up"] == 0 && score["stray"] == 0, "{score}");
        score
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        end(&mut self.child);
        if std::thread::panicking() {
            eprintln!("One of the programs had said:\n{}", self.log(1) + &self.log(0));
        }
    }
}

impl Display {
    fn start() -> Self {
        // One at a time, so that a small machine does not starve the window manager.
        static ALONE: Mutex<()> = Mutex::new(());
        let _alone = ALONE.lock().unwrap_or_else(PoisonError::into_inner);
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp", "-noreset"]);
        let mut server = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect(MISSING);
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let mut display =
            Self { name: format!(":{number}"), home: tempfile::tempdir().unwrap(), servers: vec![server], _alone };
        let ready = display.home.path().join("ready");
        let mut openbox = Command::new("openbox");
        openbox.args(["--startup", "touch ready"]).current_dir(display.home.path()).env("HOME", display.home.path());
        display.servers.push(
            openbox.env("DISPLAY", &display.name).stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect(MISSING),
        );
        wait_until("openbox", || ready.exists());
        display
    }

    fn xdotool(&self, words: &str) -> String {
        Ran::from(Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.name).output().expect(MISSING))
            .out
            .trim()
            .to_owned()
    }

    fn start_logged(&self, command: &mut Command) -> Running {
        let logs = ["out", "err"].map(|kind| self.home.path().join(format!("{}.{kind}", fastrand::u64(..))));
        command
            .env("DISPLAY", &self.name)
            .stdout(File::create(&logs[0]).unwrap())
            .stderr(File::create(&logs[1]).unwrap());
        Running { child: command.spawn().unwrap(), logs }
    }

    fn spawn(&self, words: &str) -> Running {
        self.start_logged(arrowbot(self.home.path()).args(words.split(' ')))
    }

    /// All that it prints counts as output.
    fn spawn_at_terminal(&self, words: &str) -> Running {
        let mut script = isolated("script", self.home.path());
        script.args(["--quiet", "--return", "--command", &format!("exec \"$ARROWBOT\" {words}"), "/dev/null"]);
        self.start_logged(script.env("ARROWBOT", PROGRAM).env("SHELL", "/bin/sh").stdin(Stdio::piped()))
    }

    fn run(&self, words: &str) -> Ran {
        self.spawn(words).finish()
    }

    fn is_button_down(&self) -> bool {
        let (connection, screen) = x11rb::connect(Some(&self.name)).unwrap();
        let pointer = connection.query_pointer(connection.setup().roots[screen].root).unwrap().reply().unwrap();
        pointer.mask.contains(KeyButMask::BUTTON1)
    }

    /// The bot neither moves the pointer nor resumes, in twice the time that any test gives it to resume.
    #[track_caller]
    fn assert_left_alone(&self, bot: &Running, meanwhile: impl Fn()) {
        let state = || (self.xdotool("getmouselocation"), bot.log(1).matches("Playing again").count());
        let before = state();
        for _ in 0..20 {
            meanwhile();
            std::thread::sleep(Duration::from_millis(100));
        }
        assert_eq!(state(), before);
    }

    /// Opens a practice game at a place, and returns it with its window's id.
    fn practice(&self, options: &str, place: &str) -> (Running, String) {
        let (game, mut id) = (self.spawn(&format!("practice --json {options}")), String::new());
        wait_until("the practice window", || {
            id = self.xdotool(&format!("search --all --onlyvisible --pid {} --name Practice$", game.child.id()));
            !id.is_empty()
        });
        self.xdotool(&format!("windowmove {id} {place}"));
        std::thread::sleep(Duration::from_millis(400));
        (game, id)
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        self.servers.iter_mut().rev().for_each(end);
    }
}

#[test]
fn it_finds_the_window_and_claims_every_difficulty() {
    let display = Display::start();
    display.run("play").expect(1, "tap the gift icon");
    let (game, _) = display.practice("--seed 1", "100 50");
    display.run("play --window BlueStacks").expect(1, "\"Arrow Practice\"");
    assert_eq!(display.run("play --boards 4 --json").expect(0, "").json()["base_stars"], 48);
    display
        .run("play --window practice --boards 1")
        .expect(0, "1 base star")
        .expect(0, "cannot keep the computer awake");
    assert_eq!(game.harmless_score()["claimed"], 5);
    assert!(
        fs::read_to_string(display.home.path().join(".local/state/arrowbot/pace.toml")).unwrap().contains("window ")
    );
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
    display.run(&format!("doctor --window id:{id}")).expect(0, "All is well");
    assert_eq!(game.harmless_score()["clicks"], 0);
}

#[test]
fn it_survives_covering_moving_resizing_and_minimising_and_stops_when_closed() {
    let display = Display::start();
    let (game, id) = display.practice("--seed 1 --difficulty medium,hard", "100 50");
    let bot = display.spawn(&format!("play --window id:{id} --json --tap-gap 10"));
    bot.wait_for_more_boards();

    let (cover, cover_id) = display.practice("--size 300x300", "900 50");
    // A click that is on its way can raise the game over it again.
    wait_until("a cover", || {
        display.xdotool(&format!("windowmove {cover_id} 160 400 windowraise {cover_id}"));
        bot.log(1).contains("Waiting: another window covers the game: \"Arrow Practice\"")
    });
    // A click can be on its way when the cover arrives, but no second one.
    assert!(cover.interrupt().json()["clicks"].as_u64().unwrap() <= 1);
    bot.wait_for_more_boards();

    display.xdotool(&format!("windowminimize {id}"));
    bot.wait_for_note("Waiting: the window is minimised");
    display.xdotool(&format!("windowsize {id} 500 760 windowmove {id} 600 120 windowactivate {id}"));
    bot.wait_for_more_boards();

    game.harmless_score();
    let summary = bot.finish().expect(1, "window was closed").json();
    let frames = fs::read_dir(summary["report"].as_str().unwrap()).unwrap().map(|entry| entry.unwrap().path());
    assert!(frames.filter(|path| display.run(&format!("solve {}", path.display())).status == Some(0)).count() > 0);
}

#[test]
fn with_wait_it_says_what_it_sees_until_the_game_is_opened() {
    let display = Display::start();
    display.run("play --wait --for 1s").expect(1, "arrowbot: no window shows");
    let stopped = display.spawn("play --wait --json");
    stopped.wait_for_note("Waiting for the game");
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
    display.spawn_at_terminal("play --no-wait").finish().expect(1, "no window shows");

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
fn a_covered_game_is_raised_and_a_margin_may_hang_off_the_screen() {
    let display = Display::start();
    let (game, id) = display.practice("--seed 1 --difficulty medium", "500 50");
    display.xdotool(&format!("windowmove {id} 500 170"));
    // It is too wide to show a board.
    let (cover, _) = display.practice("--size 1000x300 --difficulty expert", "300 400");
    display.run("play --boards 2").expect(0, "2 boards");
    assert_eq!(cover.interrupt().json()["clicks"], 0);
    display.xdotool(&format!("windowmove {id} 1200 50"));
    display.run("play").expect(1, "partly off the screen");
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
fn the_mouse_pauses_it_and_a_corner_stops_it() {
    let display = Display::start();
    fs::write(display.home.path().join("quick.toml"), "resume_after = '1s'").unwrap();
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
fn it_plays_with_the_mouse_buttons_swapped() {
    let display = Display::start();
    let (connection, _) = x11rb::connect(Some(&display.name)).unwrap();
    let mut buttons = connection.get_pointer_mapping().unwrap().reply().unwrap().map;
    buttons.swap(0, 2);
    connection.set_pointer_mapping(&buttons).unwrap().reply().unwrap();
    let (game, _) = display.practice("--seed 1 --difficulty easy", "100 50");
    display.run("play --boards 2").expect(0, "2 boards");
    assert_eq!(game.harmless_score()["claimed"], 2);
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
        run(words).expect(1, "--adb").expect(1, "allow_xwayland = true");
    }
    run("play --dry-run").expect(0, "nothing was tapped");
    run("play --boards 1 --config bold.toml").expect(0, "1 board");
    assert_eq!(game.harmless_score()["claimed"], 1);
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
fn it_stays_paused_while_the_player_types_or_holds_a_key_or_a_button() {
    let display = Display::start();
    fs::write(display.home.path().join("quick.toml"), "resume_after = '1s'").unwrap();
    let (game, _) = display.practice("--seed 1 --difficulty easy", "100 50");
    let bot = display.spawn("play --json --config quick.toml");
    bot.wait_for_more_boards();
    display.xdotool("key a");
    bot.wait_for_note("Paused, because you pressed a key");
    display.assert_left_alone(&bot, || drop(display.xdotool("key --delay 0 a")));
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
    let named = format!("another arrowbot is using the mouse: process {}, `arrowbot play --json`", first.child.id());
    for words in ["play", "play --wait", "calibrate --live --out mine.toml"] {
        display.run(words).expect(1, &named);
    }
    display.xdotool("key F6");
    first.wait_for_note("Paused. Press F6");
    display.run("play --dry-run").expect(0, "nothing was tapped");
    first.child.kill().unwrap();
    first.finish();
    display.run("play --boards 1").expect(0, "1 board");
    game.harmless_score();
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
        wait_until("a suspension", || {
            fs::read_to_string(format!("/proc/{}/stat", bot.child.id())).unwrap().contains(") T ")
        });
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
fn it_plays_on_while_nobody_takes_its_output() {
    let display = Display::start();
    let (game, _) = display.practice("--seed 1 --difficulty easy", "100 50");
    // A full pipe blocks the first print, as a selection in a Windows console does.
    let (mut reader, writer) = std::io::pipe().unwrap();
    let mut filler = Command::new("yes").stdout(writer.try_clone().unwrap()).spawn().unwrap();
    std::thread::sleep(Duration::from_millis(200));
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
    std::io::copy(&mut reader, &mut std::io::sink()).unwrap();
    assert!(bot.wait().unwrap().success());
}

#[test]
fn the_menu_opens_the_practice_game_again_and_again_and_plays_it() {
    let display = Display::start();
    let mut menu = display.spawn_at_terminal("menu");
    let window = || display.xdotool("search --onlyvisible --name Practice");
    for opened in 1..=2 {
        menu.type_in("5\n5\n");
        wait_until("two answers", || menu.log(0).matches("open already").count() == opened);
        wait_until("a window", || !window().is_empty());
        if opened == 1 {
            display.xdotool(&format!("windowclose {}", window()));
            wait_until("no window", || window().is_empty());
            std::thread::sleep(Duration::from_millis(500));
        }
    }
    menu.type_in("1\n");
    menu.wait_for_output("Playing on \"Arrow Practice\"");
    menu.type_in("\x03");
    menu.wait_for_output("(interrupted)");
    assert!(!window().is_empty(), "Ctrl-C is for the bot alone");
    menu.type_in("\n");
    assert_eq!(menu.finish().out.matches("The practice game is open. ").count(), 2);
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
    bot.wait_for_note("Waiting: the window is minimised");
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
