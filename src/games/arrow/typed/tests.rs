use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

const HARD: &str = "0101 01111 111111 1110000 100010 10011 1101";

fn read(text: &str) -> String {
    parse(text, None, None).map_or_else(
        |error| error.to_string(),
        |typed| typed.to_string().replacen(',', &format!(" {},", typed.board), 1),
    )
}

#[test]
fn any_punctuation_gives_the_same_board() {
    for text in [
        "012301230",
        "0,1,2/3,0,1/2,3,0",
        "[[0, 1, 2], [3, 0, 1], [2, 3, 0]]",
        "\u{feff}012\r\n301\r\n230\r\n",
        "０１２　３０１，２３０",
        "'012 301 230'",
    ] {
        assert_eq!(read(text), "Easy 012 301 230, typed with 0 as up", "{text:?}");
    }
}

#[test]
fn base_and_difficulty_come_from_the_digits() {
    assert_eq!(read("123 412 341"), "Easy 012 301 230, typed with 1 as up");
    assert_eq!(read(HARD), format!("Hard {HARD}, typed with 0 as up"));
    assert_eq!(read(&HARD.replace('1', "2").replace('0', "1")), format!("Hard {HARD}, typed with 1 as up"));
    assert_eq!(
        read("1351 22616 342254 5164533 236362 14216 2266"),
        "Expert 0240 11505 231143 4053422 125251 03105 1155, typed with 1 as up"
    );
}

#[test]
fn arrows_need_no_base() {
    assert_eq!(read("↑→↓ ←^> v<⬆\u{fe0f}"), "Easy 012 301 230, typed as arrows");
    assert_eq!(read(&HARD.replace('1', "↓").replace('0', "↑")), format!("Hard {HARD}, typed as arrows"));
}

#[test]
fn only_real_ambiguity_is_asked_about() {
    assert_eq!(parse("123 123 123", None, None), Err(TypedError::WhichUp));
    assert_eq!(parse("123 123 123", Some(1), None).unwrap().board.to_string(), "012 012 012");
    let one_tap = "1100 11000 000000 0000000 000000 00000 0000";
    let typed = parse(one_tap, None, None).unwrap();
    assert_eq!((typed.board.difficulty(), typed.could_be_expert), (Difficulty::Hard, true));
    assert_eq!(parse(one_tap, None, Some(Difficulty::Expert)).unwrap().board.solve().unwrap().total(), 5);
    assert!(parse(&"0".repeat(37), None, None).unwrap().board.is_solved());
}

#[test]
fn errors_name_the_cause() {
    assert!(read("012 3x1 230").starts_with("'x' is neither"));
    assert!(read("0123").contains("column by column"));
    assert!(read("012 341 230").starts_with("digits from 0 to 4 do not fit Easy"));
    assert!(read("↑↑↑ ↑↗↑ ↑↑↑").ends_with("use ↑→↓←"));
    assert_eq!(parse("0↑", None, None), Err(TypedError::Mixed));
    assert_eq!(parse("012301230", None, Some(Difficulty::Hard)), Err(TypedError::OtherDifficulty(9, Difficulty::Hard)));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_text_gives_a_board_or_a_reason(text in ".{0,60}|[0-7 ]{9,45}|[↑↗→↓↙]{9}", up in prop::option::of(0..2_u8)) {
        match parse(&text, up, None) {
            Ok(typed) => prop_assert!(typed.board.values().len() <= text.chars().count()),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }

    #[test]
    fn a_printed_board_reads_back(level in 0..4_usize, seed: u64) {
        let board = Board::scrambled(Difficulty::ALL[level], &mut fastrand::Rng::with_seed(seed));
        prop_assert_eq!(parse(&board.to_string(), Some(0), Some(board.difficulty())).unwrap().board, board);
    }
}
