//! The commands, flags, JSON fields and exit statuses of release c8e69df, which scripts may rely on.
//!
//! Later releases may have more of each. Add to these lists, and never take from them.

mod common;

use common::{Ran, arrowbot};
use serde_json::Value;

/// Between them, these lines use every flag with a value of its kind, and every named value.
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

const SOLVE_FIELDS: &str = "difficulty:string board:array taps:array total_taps:integer";
const BOARD_FIELDS: &str = "type:string number:integer difficulty:string taps:integer fewest:integer repairs:integer base_stars:integer \
     seconds:float";
const SUMMARY_FIELDS: &str = "type:string boards:integer taps:integer repairs:integer base_stars:integer seconds:float \
     boards_per_minute:float taps_per_board:float ending:string reason:string report:null";

fn run(line: &str) -> Ran {
    let home = tempfile::tempdir().unwrap();
    let fixtures = format!("{}/tests/fixtures", env!("CARGO_MANIFEST_DIR"));
    let words = line.split(' ').map(|word| word.replace("FIXTURES", &fixtures));
    arrowbot(home.path()).args(words).output().unwrap().into()
}

#[track_caller]
fn assert_fields(object: &Value, fields: &str) {
    for (name, kind) in fields.split(' ').map(|field| field.split_once(':').unwrap()) {
        let found = match object.get(name) {
            None => "missing",
            Some(Value::Null) => "null",
            Some(Value::String(_)) => "string",
            Some(Value::Array(_)) => "array",
            Some(number) if number.is_u64() => "integer",
            Some(number) if number.is_f64() => "float",
            Some(_) => "something else",
        };
        assert_eq!(found, kind, "{name} in {object}");
    }
}

#[test]
fn every_command_and_flag_is_accepted() {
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
fn solve_keeps_its_fields() {
    let typed = run("solve --board 441441111 --json").expect(0, "").json();
    assert_fields(&typed, &format!("{SOLVE_FIELDS} tiles:null button:null confidences:null"));
    let read = run("solve FIXTURES/expert-arrows-standard.png --json").expect(0, "").json();
    assert_fields(&read, &format!("{SOLVE_FIELDS} tiles:array button:array confidences:array"));
    assert!(read["tiles"][36][1].is_u64() && read["button"][1].is_u64() && read["confidences"][36].is_f64());
}

#[test]
fn play_and_the_extras_keep_their_fields() {
    let ran = run("demo --json --boards 1 --seed 1").expect(0, "");
    let (board, summary) = (serde_json::from_str(ran.out.lines().next().unwrap()).unwrap(), ran.json());
    assert_fields(&board, BOARD_FIELDS);
    assert_fields(&summary, SUMMARY_FIELDS);
    assert_eq!([&board["type"], &summary["type"], &summary["ending"]], ["board", "summary", "board_limit"]);
    assert_fields(&run("extra mudcraft --to 2,5,6,9,10,11,13,14,15,16,18 --json").json(), "clicks:array");
}

#[test]
fn stars_keep_their_fields() {
    assert_fields(&run("solve FIXTURES/expert-arrows-standard.png --json").json(), "reward:null");
    let ran = run("demo --json --boards 1 --seed 1").expect(0, "");
    assert_eq!(serde_json::from_str::<serde_json::Value>(ran.out.lines().next().unwrap()).unwrap()["reward"], 1);
    assert_fields(&ran.json(), "stars:integer unread_rewards:integer estimated_stars:integer stars_per_hour:integer");
    let stats = run("stats --json").expect(0, "").json();
    for span in ["today", "total"] {
        assert_fields(
            &stats[span],
            "boards:integer stars:integer seconds:float unread_rewards:integer estimated_stars:integer",
        );
    }
}

#[test]
fn exit_statuses_keep_their_meanings() {
    run("solve FIXTURES/expert-arrows-standard.png").expect(0, "");
    run("solve FIXTURES/refused-dialog.png").expect(1, "");
    run("solve FIXTURES/expert-arrows-standard.png --difficulty easy").expect(1, "");
    run("solve missing.png").expect(2, "");
    run("solve --board 12").expect(2, "");
    run("play --config missing.toml").expect(2, "");
}
