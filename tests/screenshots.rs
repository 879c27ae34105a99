//! Folders of pictures with a labels.tsv: the columns are file, difficulty and board, and `-` means no board.

use std::path::Path;

use arrowbot::{Frame, Reader};

fn check_folder(folder: &Path) {
    let (labels, reader) = (std::fs::read_to_string(folder.join("labels.tsv")).unwrap(), Reader::new());
    assert!(labels.lines().count() > 1, "labels.tsv has no rows");
    for row in labels.lines().skip(1) {
        let [file, difficulty, digits, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("a short row: {row}")
        };
        let read = reader.read(&Frame::open(folder.join(file)).unwrap()).map(|reading| reading.board());
        if difficulty == "-" {
            assert!(read.is_err(), "{file} gave {read:?}");
            continue;
        }
        let board = read.unwrap_or_else(|refusal| panic!("{file}: {refusal}"));
        assert_eq!(board.to_string(), digits, "{file}");
        assert!(board.is_solved() || Ok(board.difficulty()) == difficulty.parse(), "{file} gave {board:?}");
    }
}

#[test]
fn fixtures_give_their_exact_boards() {
    check_folder(Path::new("tests/fixtures"));
}

#[test]
#[ignore = "needs real screenshots: set ARROWBOT_SCREENSHOTS to their folder, and add --ignored"]
fn real_screenshots_give_their_exact_boards() {
    check_folder(Path::new(&std::env::var_os("ARROWBOT_SCREENSHOTS").expect("ARROWBOT_SCREENSHOTS names a folder")));
}
