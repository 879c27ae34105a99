//! The real binary, with no display.

mod calibrate;
mod json;
#[cfg(target_os = "linux")]
mod report;
mod settings;
mod solve;
mod teach;

use std::fs::{self, File};
use std::path::PathBuf;

use serde_json::json;
use tempfile::TempDir;

use crate::common::{Ran, arrowbot};

const EXPERT: &str = "5055 54033 150430 0130504 514152 25445 1552";

struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, words: &[&str]) -> Ran {
        arrowbot(self.0.path()).args(words).output().unwrap().into()
    }

    fn run_with_input(&self, words: &[&str], input: &[u8]) -> Ran {
        fs::write(self.path("input"), input).unwrap();
        arrowbot(self.0.path()).args(words).stdin(File::open(self.path("input")).unwrap()).output().unwrap().into()
    }

    /// Draws a practice board, and returns its digits.
    fn screenshot(&self, name: &str, options: &str) -> String {
        let words: Vec<&str> = ["practice", "--screenshot", name].into_iter().chain(options.split(' ')).collect();
        self.run(&words).expect(0, "Wrote").out.trim().to_owned()
    }
}

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn the_demo_plays_every_difficulty_and_ends() {
    let home = Home::new();
    home.run(&["demo"]).expect(0, "4 boards claimed").expect(0, "0 give-ups and 0 stray clicks");
    let ran = home
        .run(&["demo", "--json", "--boards", "2", "--game", "arrow", "--difficulty", "hard"])
        .expect(0, "\"type\":\"board\"");
    let summary = ran.json();
    assert_eq!((ran.out.lines().count(), &summary["type"], &summary["base_stars"]), (3, &json!("summary"), &json!(28)));
}

#[test]
fn the_menu_runs_choices_until_its_input_ends() {
    let home = Home::new();
    home.screenshot("my shot.png", "--seed 1");
    home.run_with_input(&["menu"], b"99\n4\n3\n\"my shot.png\"\n")
        .expect(0, "no choice \"99\"")
        .expect(0, "4 boards claimed");
    assert!(home.path("my shot-taps.png").exists());
}

#[test]
#[cfg(all(target_os = "linux", feature = "desktop"))]
fn with_no_display_each_command_says_what_to_do() {
    let home = Home::new();
    home.run(&["doctor"]).expect(1, "FAILED  display: there is no display");
    home.run(&["play"]).expect(1, "--adb");
    home.run(&["practice"]).expect(1, "arrowbot demo");
    home.run_with_input(&["menu"], b"5\n").expect(0, "cannot show the practice window");
    Ran::from(arrowbot(home.0.path()).arg("play").env("XDG_SESSION_TYPE", "wayland").output().unwrap())
        .expect(1, "Wayland");
}

#[test]
fn stats_shows_the_ledger_by_day_and_in_total() {
    let home = Home::new();
    home.run(&["stats"]).expect(0, "No stars yet");
    let nothing = json!({"boards": 0, "stars": 0, "seconds": 0.0, "unread_rewards": 0, "estimated_stars": 0});
    let games = json!({"arrow": nothing, "fifteen": nothing, "torus": nothing});
    assert_eq!(
        home.run(&["stats", "--json"]).json(),
        json!({"today": nothing, "total": nothing, "days": [], "games": games, "levels": [], "what_pays": []})
    );

    let ledger = home.path(".local/share/arrowbot/ledger.jsonl");
    fs::create_dir_all(ledger.parent().unwrap()).unwrap();
    fs::write(&ledger, fs::read_to_string(fixture("ledger-v1.jsonl")).unwrap().replace("2026-", "2020-") + "oops\n")
        .unwrap();
    let table = "\
Day          Boards             Stars      Time     Stars an hour
2020-12-24    1,200         1,410,000   1:00:00         1,410,000
2020-12-25       11      about 12,925   0:00:14   about 3,450,000
Total         1,211   about 1,422,925   1:00:14   about 1,420,000
";
    home.run(&["stats"]).expect(0, table).expect(0, "on 2 boards. 2,350 of").expect(0, "beginning with line 5");
    let stats = home.run(&["stats", "--json"]).json();
    assert_eq!(
        (&stats["today"], &stats["total"]["stars"], &stats["total"]["seconds"]),
        (&nothing, &json!(1_420_575), &json!(3613.5))
    );
    fs::write(&ledger, r#"{"day":"2020-12-25","game":"torus","boards":2,"stars":28}"#).unwrap();
    home.run(&["stats"]).expect(0, "\n  Torus           2      28");
    let line = r#"{"day":"2020-12-25","difficulty":"hard","device":"Pixel","boards":10,"stars":140,"milliseconds":9000,"playing_milliseconds":7200}"#;
    fs::write(&ledger, line).unwrap();
    home.run(&["stats"])
        .expect(0, "What pays on Pixel:")
        .expect(0, "Arrow Puzzle, Hard            70,000              7s");
    let hard = json!({"game": "arrow", "difficulty": "hard", "boards": 10, "stars": 140, "estimated_stars": 0, "playing_seconds": 7.2, "stars_per_hour": 70_000});
    assert_eq!(home.run(&["stats", "--json"]).json()["levels"], json!([hard]));
    fs::write(&ledger, "{\"arrowbot_ledger\":2}\n").unwrap();
    home.run(&["stats"]).expect(2, "Update arrowbot");
}

/// Between them, these lines use the documented flags, each with a value of its kind.
const COMMAND_LINES: &str = "\
play --window x --boards 1 --for 8h --tap-gap 2.5 --stall-after 3s --dry-run --json --difficulty easy --profile x
play --adb
play --adb x --config x
solve x --overlay x --json --difficulty medium --profile x
solve --board x --up 0 --difficulty hard
calibrate x y --board x --board y --up 1 --out x --force --region 1,2,3,4 --button 1,2 --difficulty expert --profile x
calibrate --live --up-after 1 --window x --out x
calibrate --live --adb --out x
demo --boards 1 --json --difficulty easy,hard --theme standard --tiles arrows --monochrome --size 420x860 --seed 1
practice --json --difficulty easy,hard --theme dark --tiles numbers --monochrome --size 420x860 --seed 1
practice --screenshot x --theme light --tiles letters
doctor --window x --difficulty easy --profile x
doctor --adb x
settings --create
menu
stats --all --json
play --stars 1
calibrate x --out x --insist --usual
extra mudcraft --from 1 --to 2 --json
extra rack RYY --target YRY --count --longest
completions bash
completions zsh
completions fish
completions elvish
completions powershell";

#[test]
fn every_command_and_flag_is_accepted() {
    let home = Home::new();
    let run = |line: &str| home.run(&line.split(' ').collect::<Vec<_>>());
    // Arguments are checked from the left, so the help shows only if all before it are known and valid.
    for line in COMMAND_LINES.lines() {
        run(&format!("{line} --help")).expect(0, "Usage:");
    }
    run("play --no-such-flag --help").expect(2, "--no-such-flag");
    run("play --boards many --help").expect(2, "many");
    for line in ["--version", "-V", "-h", "help play"] {
        run(line).expect(0, "arrowbot");
    }
}

#[test]
fn bad_flags_exit_2() {
    let home = Home::new();
    for words in [
        ["play", "--for", "8"],
        ["play", "--tap-gap", "nan"],
        ["play", "--boards", ""],
        ["play", "--stars", "50.000"],
        ["play", "--until", "7"],
        ["play", "--set", "bords=3"],
        ["practice", "--size", "1x1"],
    ] {
        home.run(&words).expect(2, words[1]);
    }
    home.run(&["completions", "bash"]).expect(0, "--tap-gap");
}

#[test]
fn the_extra_puzzles_print_their_answers() {
    let (home, tree) = (Home::new(), "2,5,6,9,10,11,13,14,15,16,18");
    assert_eq!(home.run(&["extra", "mudcraft", "--to", tree, "--json"]).json()["clicks"].as_array().unwrap().len(), 6);
    home.run(&["extra", "mudcraft", "--from", "", "--to", tree]).expect(0, "6 clicks");
    home.run(&["extra", "mudcraft", "--from", tree, "--to", ""]).expect(1, "always forest");
    assert_eq!(
        home.run(&["extra", "rack", "RYY", "--target", "YRY", "--longest"]).out,
        "amount:2\nswap:0,2\nswap:1,2\n"
    );
    assert_eq!(home.run(&["extra", "rack", "yyyyyyy b rrrrrrr", "--count"]).out, "amount:5\n");
    home.run(&["extra", "rack", "RYG"]).expect(2, "'G' is no ball");
    home.run(&["extra", "rack", "RYY"]).expect(2, "the goal has 7 R, 7 Y and 1 B");
}

#[test]
fn the_demo_plays_every_minigame_and_calls_no_long_plan_the_fewest() {
    let ran = Home::new()
        .run(&["demo", "--game", "any", "--difficulty", "hard", "--boards", "3", "--json"])
        .expect(0, "board_limit");
    let boards = ran.out.lines().take(3).map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let facts: Vec<_> =
        boards.map(|board| json!([board["game"], board["reward"], board["fewest"].is_null()])).collect();
    assert_eq!(json!(facts), json!([["arrow", 14, false], ["fifteen", 6, true], ["torus", 14, true]]));
}
