//! The fields of the JSON output and their types, as docs/reference.md lists them.

use serde_json::Value;

use crate::common::{Ran, arrowbot};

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
fn solve_has_its_fields() {
    let typed = run("solve --board 441441111 --json").expect(0, "").json();
    assert_fields(&typed, &format!("{SOLVE_FIELDS} tiles:null button:null confidences:null"));
    let read = run("solve FIXTURES/expert-arrows-standard.png --json").expect(0, "").json();
    assert_fields(&read, &format!("{SOLVE_FIELDS} tiles:array button:array confidences:array"));
    assert!(read["tiles"][36][1].is_u64() && read["button"][1].is_u64() && read["confidences"][36].is_f64());
}

#[test]
fn play_and_the_extras_have_their_fields() {
    let ran = run("demo --json --boards 1 --seed 1").expect(0, "");
    let (board, summary) = (serde_json::from_str(ran.out.lines().next().unwrap()).unwrap(), ran.json());
    assert_fields(&board, BOARD_FIELDS);
    assert_fields(&summary, SUMMARY_FIELDS);
    assert_eq!([&board["type"], &summary["type"], &summary["ending"]], ["board", "summary", "board_limit"]);
    assert_fields(&run("extra mudcraft --to 2,5,6,9,10,11,13,14,15,16,18 --json").json(), "clicks:array");
}

#[test]
fn stars_have_their_fields() {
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
