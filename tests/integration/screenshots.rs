//! Folders of pictures with their labels: labels.tsv for the Arrow Puzzle, and squares.tsv for the other two minigames.
//!
//! The columns are file, difficulty and board, and `-` means no board. Such a picture has to be refused. If there is a
//! column named `refusal`, it says how: by the refusal's name, or in squares.tsv by some of its words.

use std::path::Path;

use arrowbot::{Frame, Reader};

use crate::common::{Ran, arrowbot};

struct Label {
    file: String,
    difficulty: String,
    board: String,
    refusal: Option<String>,
}

fn labels(path: &Path) -> Vec<Label> {
    let text = std::fs::read_to_string(path).unwrap();
    assert!(text.lines().count() > 1, "{} has no rows", path.display());
    let refusal_column = text.lines().next().unwrap().split('\t').position(|name| name == "refusal");
    let label = |row: &str| {
        let cells: Vec<String> = row.split('\t').map(str::to_owned).collect();
        let [file, difficulty, board] = cells.first_chunk().unwrap_or_else(|| panic!("a short row: {row}")).clone();
        Label { file, difficulty, board, refusal: refusal_column.map(|column| cells[column].clone()) }
    };
    text.lines().skip(1).map(label).collect()
}

fn check_arrows(folder: &Path) {
    let reader = Reader::new();
    for Label { file, difficulty, board: digits, refusal: expected } in labels(&folder.join("labels.tsv")) {
        let read = reader.read(&Frame::open(folder.join(&file)).unwrap()).map(|reading| reading.board());
        if difficulty == "-" {
            let refusal = format!("{:?}", read.expect_err(&file));
            if let Some(expected) = expected {
                assert_eq!(refusal.split(['(', ' ']).next().unwrap(), expected, "{file}");
            }
            continue;
        }
        let board = read.unwrap_or_else(|refusal| panic!("{file}: {refusal}"));
        assert_eq!(board.to_string(), digits, "{file}");
        assert!(board.is_solved() || Ok(board.difficulty()) == difficulty.parse(), "{file} gave {board:?}");
    }
}

fn check_squares(folder: &Path) {
    let (home, folder) = (tempfile::tempdir().unwrap(), folder.canonicalize().unwrap());
    for Label { file, difficulty, board, refusal } in labels(&folder.join("squares.tsv")) {
        let ran = Ran::from(arrowbot(home.path()).args(["solve", "--json"]).arg(folder.join(&file)).output().unwrap());
        if difficulty == "-" {
            assert!(ran.out.is_empty(), "{file} got an answer");
            ran.expect(1, refusal.as_deref().unwrap_or("arrowbot: "));
            continue;
        }
        let answer = ran.expect(0, "").json();
        let level = format!("{}-{}", answer["game"], answer["difficulty"]).replace('"', "");
        assert_eq!(
            (level, answer["board"].to_string()),
            (difficulty, format!("[{}]", board.replace(' ', ","))),
            "{file}"
        );
    }
}

fn check_folder(folder: &Path) {
    check_arrows(folder);
    if folder.join("squares.tsv").exists() {
        check_squares(folder);
    }
}

#[test]
fn fixtures_give_their_exact_boards_and_refusals() {
    check_folder(Path::new("tests/fixtures"));
}

#[test]
#[ignore = "needs real screenshots: set ARROWBOT_SCREENSHOTS to their folder, and add --ignored"]
fn real_screenshots_give_their_exact_boards() {
    check_folder(Path::new(&std::env::var_os("ARROWBOT_SCREENSHOTS").expect("ARROWBOT_SCREENSHOTS names a folder")));
}
