//! The real binary, with no display.

mod common;

use std::fs::{self, File};
use std::path::PathBuf;

use common::{Ran, arrowbot};
use serde_json::json;
use tempfile::TempDir;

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
fn a_typed_board_gives_text_or_json() {
    let home = Home::new();
    let text = "Easy, typed with 1 as up.\n\n   Board           Taps\n   4   4   1       1   .   .\n   4   4   1       .   .   .\n   1   1   1       .   .   .\n\n1 tap, in any order.\n";
    assert_eq!(home.run(&["solve", "--board", "441 441 111"]).expect(0, "").out, text);
    let answer = home
        .run_with_input(&["solve", "--board", "-", "--json"], b"\xef\xbb\xbf330\r\n330\r\n000\r\n")
        .expect(0, "0 as up")
        .json();
    let expected = json!({
        "difficulty": "easy", "board": [3, 3, 0, 3, 3, 0, 0, 0, 0], "taps": [1, 0, 0, 0, 0, 0, 0, 0, 0], "total_taps": 1,
        "tiles": null, "button": null, "confidences": null, "reward": null, "game": "arrow",
    });
    assert_eq!(answer, expected);
    home.run(&["solve", "--board", EXPERT]).expect(0, "59 taps");
}

#[test]
fn typing_mistakes_are_explained() {
    let home = Home::new();
    home.run(&["solve", "--board", &EXPERT.replace("54033", "54133")])
        .expect(1, "tile 7 (column 2, tile 3 from the top) is 0, not 1");
    home.run(&["solve", "--board", "123 123 123"]).expect(2, "--up 1");
    home.run(&["solve", "--board", "0123"]).expect(2, "Easy has 9");
    home.run(&["solve", "123 412 341"]).expect(2, "put --board before it");
    home.run(&["solve", "--board", "3300 33000 000000 0000000 000000 00000 0000"]).expect(0, "it may be Hard");
    home.run(&["solve", "--board", &EXPERT.replace(' ', "\n")]).expect(0, "Taken as columns");
    home.run(&["solve", "--help"]).expect(0, "column by column");
}

#[test]
fn whatever_is_printed_as_a_board_can_be_typed_back_in() {
    let home = Home::new();
    let board_in = |text: &str| {
        let answer = home.run_with_input(&["solve", "--board", "-", "--json"], text.as_bytes()).expect(0, "").json();
        (answer["difficulty"].clone(), answer["board"].clone())
    };
    for name in ["expert-arrows-standard.png", "hard-numbers-light-cropped.png", "medium-numbers-standard-tinted.webp"]
    {
        let (text, json) = (home.run(&["solve", &fixture(name)]).out, home.run(&["solve", &fixture(name), "--json"]));
        let (first_line, drawing) = text.split_once('\n').unwrap();
        let typed = home.run(&["solve", "--board", first_line]).out;
        for printed in [&text, first_line, drawing, &typed, &json.out] {
            assert_eq!(
                board_in(printed),
                (json.json()["difficulty"].clone(), json.json()["board"].clone()),
                "{printed}"
            );
        }
    }
    home.run(&["solve", &fixture("expert-arrows-standard.png")])
        .expect(0, "Expert: 6115 26263 223635 2322534 224464 16545 6532 (1 is up)");
}

#[test]
fn a_board_that_the_shell_has_split_is_joined_up() {
    let home = Home::new();
    home.run(&["solve", "--board", "441", "441", "111", "--up", "1"]).expect(0, "1 tap,");
    home.run(&["solve", "--json", "--board=LLU", "LLU", "UUU"]).expect(0, "\"total_taps\":1,");
    let label = home.screenshot("seen.png", "--difficulty medium --seed 1");
    let words: Vec<&str> = ["calibrate", "--board"].into_iter().chain(label.split(' ')).collect();
    home.run(&[&words[..], &["seen.png", "--up", "0", "--out", "mine.toml"]].concat()).expect(0, "Wrote mine.toml");
}

#[test]
fn a_screenshot_is_solved_from_a_file_or_a_pipe_with_an_overlay() {
    let (home, picture) = (Home::new(), fs::read(fixture("expert-arrows-standard.png")).unwrap());
    fs::write(home.path("misnamed.jpg"), &picture).unwrap();
    let answer = home.run(&["solve", "misnamed.jpg", "--json", "--overlay", "taps.png"]).expect(0, "").json();
    assert_eq!((&answer["difficulty"], answer["tiles"].as_array().unwrap().len()), (&json!("expert"), 37));
    assert_eq!(home.run_with_input(&["solve", "-", "--json"], &picture).json(), answer);
    assert_eq!(
        image::image_dimensions(home.path("taps.png")).unwrap(),
        image::image_dimensions(fixture("expert-arrows-standard.png")).unwrap()
    );
    home.run(&["solve", "misnamed.jpg", "--overlay", "./misnamed.jpg"]).expect(2, "would replace your screenshot");
    home.run(&["solve", "misnamed.jpg", "--overlay", "no/folder.png"]).expect(2, "cannot write no/folder.png");
}

#[test]
fn what_a_cropped_picture_leaves_open_is_said() {
    let home = Home::new();
    home.screenshot("whole.png", "--difficulty easy --seed 1");
    image::open(home.path("whole.png")).unwrap().crop_imm(0, 310, 420, 390).save(home.path("crop.png")).unwrap();
    home.run(&["solve", "crop.png"]).expect(0, "taken as upright").expect(0, "Taken as Easy");
}

#[test]
fn no_board_exits_1_and_a_bad_file_2() {
    let home = Home::new();
    fs::write(home.path("empty.png"), "").unwrap();
    fs::write(home.path("cut.png"), &fs::read(fixture("expert-arrows-standard.png")).unwrap()[..4000]).unwrap();
    for name in ["empty.png", "cut.png", "missing.png", "."] {
        assert!(home.run(&["solve", name, "--json"]).expect(2, &format!("cannot read {name}: ")).out.is_empty());
    }
    home.run(&["solve", &fixture("refused-dialog.png")]).expect(1, "close any dialog");
}

#[test]
fn a_look_is_calibrated_from_one_labelled_picture() {
    let home = Home::new();
    let label = home.screenshot("seen.png", "--tiles letters --difficulty expert --size 600x1200 --seed 1");
    home.run(&["solve", "seen.png"]).expect(1, "arrowbot calibrate");
    home.run(&["calibrate", "seen.png", "--out", "mine.toml"]).expect(1, "--board");
    home.run(&["calibrate", "seen.png", "--board", "012 301 230", "--out", "mine.toml"]).expect(2, "shows 37 tiles");
    let calibrate = ["calibrate", "seen.png", "--board", &label, "--out", "mine.toml", "--force"];
    home.run(&calibrate[..6]).expect(0, "mine.check.png");
    home.run(&calibrate[..6]).expect(2, "--force");
    home.run(&calibrate).expect(0, "Wrote mine.toml").expect(0, "--usual");
    fs::write(home.path("settings.toml"), "boards = 3").unwrap();
    home.run(&[&calibrate[..], &["--usual", "--config", "settings.toml"]].concat()).expect(0, "usual profile now");
    home.run(&["solve", "seen.png", "--config", "settings.toml"]).expect(0, "Expert");
    for size in ["300x600", "1200x2400"] {
        let board =
            home.screenshot("other.png", &format!("--tiles letters --difficulty expert --size {size} --seed 2"));
        home.run(&["solve", "other.png", "--profile", "mine.toml"]).expect(0, "Expert");
        let read = home.run(&["solve", "other.png", "--profile", "mine.toml", "--json"]).json();
        assert_eq!(read["board"], home.run(&["solve", "--board", &board, "--json"]).json()["board"]);
    }
}

#[test]
fn calibrate_refuses_labels_that_contradict_the_picture_unless_told_to_keep_them() {
    let home = Home::new();
    let label = home.screenshot("seen.png", "--difficulty medium --seed 1");
    let anticlockwise = label.replace('1', "x").replace('3', "1").replace('x', "3");
    let calibrate = ["calibrate", "seen.png", "--board", &anticlockwise, "--up", "0", "--out", "mine.toml", "--insist"];
    home.run(&calibrate[..8]).expect(1, "counted anticlockwise").expect(1, "--insist");
    assert!(!home.path("mine.toml").exists());
    home.run(&calibrate).expect(0, "Wrote mine.toml");
}

#[test]
fn calibrate_pins_places_and_needs_no_labels_for_a_known_look() {
    let home = Home::new();
    home.screenshot("seen.png", "--tiles numbers --difficulty hard --seed 1");
    home.run(&["calibrate", "seen.png", "--button", "9000,5", "--out", "mine.toml"]).expect(2, "outside the picture");
    home.run(&["calibrate", "seen.png", "--region", "0,200,420,600", "--button", "180,785", "--out", "mine.toml"])
        .expect(0, "Hard");
    let button = &home.run(&["solve", "seen.png", "--profile", "mine.toml", "--json"]).json()["button"];
    assert!(button[0].as_u64().unwrap().abs_diff(180) <= 1 && button[1].as_u64().unwrap().abs_diff(785) <= 1);
}

/// What version 1 stored has to open in every later release.
#[test]
fn stored_files_of_version_1_open() {
    let home = Home::new();
    home.run(&["solve", &fixture("letters.png"), "--config", &fixture("settings-v1.toml")]).expect(0, "Expert");
}

#[test]
fn flags_beat_the_settings_file_and_its_faults_name_it() {
    let home = Home::new();
    fs::write(home.path("mine.toml"), "difficulty = 'easy'").unwrap();
    home.run(&["solve", "--board", EXPERT, "--config", "mine.toml"]).expect(2, "but Easy has 9");
    home.run(&["solve", "--board", EXPERT, "--config", "mine.toml", "--difficulty", "expert"]).expect(0, "59 taps");
    fs::write(home.path("mine.toml"), "\r\nbords = 3\r\n").unwrap();
    home.run(&["play", "--config", "mine.toml"]).expect(2, "mine.toml: line 2: unknown key `bords`");
    home.run(&["play", "--config", "missing.toml"]).expect(2, "missing.toml");
}

#[test]
#[cfg(unix)]
fn the_usual_settings_file_is_created_once_and_then_used() {
    let home = Home::new();
    let file = PathBuf::from(home.run(&["settings", "--create"]).expect(0, "Wrote").out.trim());
    assert_eq!(fs::read_to_string(&file).unwrap(), include_str!("../config.toml"));
    fs::write(&file, "difficulty = 'easy'").unwrap();
    home.run(&["settings", "--create"]).expect(0, "exists");
    home.run(&["solve", "--board", EXPERT]).expect(2, "but Easy has 9");
}

#[test]
fn the_demo_plays_every_difficulty_and_ends() {
    let home = Home::new();
    home.run(&["demo"]).expect(0, "4 boards claimed").expect(0, "0 give-ups and 0 stray clicks");
    let ran = home.run(&["demo", "--json", "--boards", "2", "--difficulty", "hard"]).expect(0, "\"type\":\"board\"");
    let summary = ran.json();
    assert_eq!((ran.out.lines().count(), &summary["type"], &summary["base_stars"]), (3, &json!("summary"), &json!(28)));
}

#[test]
fn the_menu_runs_choices_until_its_input_ends() {
    let home = Home::new();
    home.screenshot("my shot.png", "--seed 1");
    home.run_with_input(&["menu"], b"9\n4\n3\n\"my shot.png\"\n")
        .expect(0, "no choice \"9\"")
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
        json!({"today": nothing, "total": nothing, "days": [], "games": games})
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
    fs::write(&ledger, "{\"arrowbot_ledger\":2}\n").unwrap();
    home.run(&["stats"]).expect(2, "update it");
}

#[test]
fn bad_flags_exit_2() {
    let home = Home::new();
    for words in [
        ["play", "--for", "8"],
        ["play", "--tap-gap", "nan"],
        ["play", "--boards", "0"],
        ["play", "--stars", "0"],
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
fn the_other_minigames_are_solved_only_when_asked_for() {
    let home = Home::new();
    for (game, level) in [("fifteen", "medium"), ("torus", "hard"), ("torus", "easy")] {
        let typed = home.screenshot("shot.png", &format!("--game {game} --difficulty {level} --seed 1"));
        home.run(&["solve", "shot.png"]).expect(1, "--game any");
        home.run(&["solve", "--board", &typed]).expect(2, &format!("--game {game}"));
        let answer = home
            .run(&["solve", "--game", "any", "--json", "shot.png", "--overlay", "steps.png"])
            .expect(0, "Wrote")
            .json();
        assert_eq!(
            (&answer["game"], &answer["difficulty"], &answer["is_fewest"]),
            (&json!(game), &json!(level), &json!(level == "easy"))
        );
        assert!(answer["total_moves"] == answer["moves"].as_array().unwrap().len() && answer.get("taps").is_none());

        let text = home.run(&["solve", "--game", game, "shot.png"]).expect(0, &typed).out;
        assert_eq!(text.contains("fewest"), level == "easy");
        let again = home.run_with_input(&["solve", "--game", "any", "--json", "--board", "-"], text.as_bytes()).json();
        assert_eq!((&again["board"], &again["moves"]), (&answer["board"], &answer["moves"]));
    }
    home.run(&["solve", "--game", "fifteen", "--board", "123 456 708"]).expect(0, "1. tap 8");
    home.run(&["solve", "--game", "torus", "--board", "213 456 789"]).expect(1, "unsolvable");
    home.run(&["solve", "--game", "torus", "--difficulty", "expert", "shot.png"]).expect(2, "only the Arrow Puzzle");
    home.run_with_input(&["menu"], b"3\n1 2 3 / 4 5 6 / 7 x 8\n").expect(0, "1. tap 8");
    fs::write(home.path("any.toml"), "game = 'any'").unwrap();
    home.run(&["solve", "--config", "any.toml", "shot.png"]).expect(0, "Torus, Easy");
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
