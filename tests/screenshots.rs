//! Folders of pictures with a labels.tsv: the columns are file, difficulty and board, and `-` means no board.
//!
//! A column named `refusal` says which refusal such a picture has to get. Any will do in a folder without one.

use std::path::Path;

use arrowbot::{Frame, Reader};

fn check_folder(folder: &Path) {
    let (labels, reader) = (std::fs::read_to_string(folder.join("labels.tsv")).unwrap(), Reader::new());
    assert!(labels.lines().count() > 1, "labels.tsv has no rows");
    let refusal_column = labels.lines().next().unwrap().split('\t').position(|name| name == "refusal");
    for row in labels.lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let [file, difficulty, digits, ..] = cells[..] else { panic!("a short row: {row}") };
        let read = reader.read(&Frame::open(folder.join(file)).unwrap()).map(|reading| reading.board());
        if difficulty == "-" {
            let refusal = format!("{:?}", read.expect_err(file));
            let kind = refusal.split(['(', ' ']).next().unwrap();
            assert_eq!(kind, refusal_column.map_or(kind, |column| cells[column]), "{file}");
            continue;
        }
        let board = read.unwrap_or_else(|refusal| panic!("{file}: {refusal}"));
        assert_eq!(board.to_string(), digits, "{file}");
        assert!(board.is_solved() || Ok(board.difficulty()) == difficulty.parse(), "{file} gave {board:?}");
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
