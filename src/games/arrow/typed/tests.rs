use proptest::prelude::*;

use super::*;
use crate::messages::Explain;
use crate::testing::seeded;

const HARD: &str = "0101 01111 111111 1110000 100010 10011 1101";

fn read(text: &str) -> String {
    parse(text, None, None).map_or_else(
        |error| error.problem().to_string(),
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
    assert_eq!(read(HARD), format!("Hard {HARD}, typed with 0 as up, column by column"));
    assert_eq!(
        read(&HARD.replace('1', "2").replace('0', "1")),
        format!("Hard {HARD}, typed with 1 as up, column by column")
    );
    assert_eq!(
        read("1351 22616 342254 5164533 236362 14216 2266"),
        "Expert 0240 11505 231143 4053422 125251 03105 1155, typed with 1 as up, column by column"
    );
}

#[test]
fn arrows_need_no_base() {
    assert_eq!(read("↑→↓ ←^> v<⬆\u{fe0f}"), "Easy 012 301 230, typed as arrows");
    assert_eq!(
        read(&HARD.replace('1', "↓").replace('0', "↑")),
        format!("Hard {HARD}, typed as arrows, column by column")
    );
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
    assert!(parse(&"0".repeat(36), None, None).unwrap_err().problem().details.concat().contains("column by column"));
    assert!(read("012 341 230").starts_with("digits from 0 to 4 do not fit Easy"));
    assert!(read("↑↑↑ ↑↗↑ ↑↑↑").contains("↑→↓←"));
    assert_eq!(parse("0↑", None, None), Err(TypedError::Mixed('↑')));
    assert_eq!(parse("012301230", None, Some(Difficulty::Hard)), Err(TypedError::OtherDifficulty(9, Difficulty::Hard)));
}

fn board_in(text: &str) -> String {
    parse(text, None, None).map_or_else(|error| error.problem().to_string(), |typed| format!("{:?}", typed.board))
}

#[test]
fn what_is_pasted_round_a_board_is_left_out() {
    for text in [
        "U R D\nL U R\nD L U",
        "urd lur dlu",
        "Up, right, down, left, up, right, down, left, up",
        "123 -412 -341",
        "# My easy board\n3\n123 # top\n412\n341",
        "1 2 3 .\n4 1 2 .\n3 4 1 .",
        r#"{"board": [[1, 2, 3], [4, 1, 2], [3, 4, 1]], "seed": 7}"#,
        "```\n123\n412\n341\n```",
        "```text\r\n123\r\n412\r\n341\r\n```\r\n",
        "`123 412 341`",
        "+-+-+-+\n|1|2|3|\n+-+-+-+\n|4|1|2|\n+=+=+=+\n|3|4|1|\n+-+-+-+",
        "┌─┬─┬─┐\n│↑│→│↓│\n│←│↑│→│\n│↓│←│↑│\n└─┴─┴─┘",
        "| 1 | 2 | 3 |\n|---|---|---|\n| 4 | 1 | 2 |\n| 3 | 4 | 1 |",
        "| 1 | 2 | 3 |\n|:-:|:-:|:-:|\n| 1 | 2 | 3 |\n| 4 | 1 | 2 |\n| 3 | 4 | 1 |",
        "| A | B | C |\n| --- | --- | --- |\n| 1 | 2 | 3 |\n| 4 | 1 | 2 |\n| 3 | 4 | 1 |",
        "[0 1 2 3 0 1 2 3 0]^T",
        "B = (0, 1, 2, 3, 0, 1, 2, 3, 0)ᵀ",
        "Easy: 012301230 (0 is up)",
        "Easy:\u{a0}123\u{a0}412\u{a0}341\u{a0}(1\u{a0}is\u{a0}up)",
        "easy:\n123\n412\n341",
        "Easy: 123\n412\n341",
        "hard-easy.png: Easy 123 412 341 (1 is up). Look at mine.check.png",
        r#"{"difficulty":"easy","board":[0,1,2,3,0,1,2,3,0],"taps":[1,1,1,1,1,1,1,1,1]}"#,
    ] {
        assert_eq!(board_in(text), "Easy 012 301 230", "{text}");
    }
    assert_eq!(board_in("Easy: 123 123 123 (1 is up)"), "Easy 012 012 012");
    assert_eq!(parse("Easy: 123 123 123 (1 is up)", Some(0), None), Err(TypedError::OtherUp(1)));
    assert_eq!(parse("Easy: 123 412 341 (1 is up)\n\n1 2 3\n4 1 2\n3 4 4", None, None), Err(TypedError::TwoBoards));
    assert_eq!(parse("[0 1 2; 3 0 1; 2 3 0]^T", None, None), Err(TypedError::Transposed));
    assert_eq!(parse("((0,1,2),(3,0,1),(2,3,0))^T", None, None), Err(TypedError::Transposed));
    assert_eq!(parse("[0 1 2, 3 0 1, 2 3 0]^T", None, None), Err(TypedError::Transposed));
    for text in ["[0, -1, 2, 3, 0, 1, 2, 3, 0]", "-1 2 3\n1 0 2\n3 0 1", "|1|1|3|\n|1|0|2|\n|3|0|-1|"] {
        assert_eq!(parse(text, None, None), Err(TypedError::Negative), "{text}");
    }
    assert_eq!(parse(r#"{"board": [1,2,3,1,2,3,1,2,3]}"#, None, None), Err(TypedError::WhichUp));
    assert_eq!(parse("Easy: 1234 1234 1234 1234", None, None), Err(TypedError::OtherHeading(16, Difficulty::Easy)));
}

#[test]
fn lengths_that_fit_no_board_are_not_guessed_at() {
    assert!(read("0101 01111 11111 1110000 100010 10011 1101").starts_with("column 3 has 5 tiles, but should have 6"));
    assert!(read("0101 01111 11111 11110000 100010 10011 1101").starts_with("column 3 has 5 tiles"));
    assert!(read("1234 123 41234 1234").starts_with("row 2 has 3 tiles, but should have 4"));
    assert!(read("1 11 111 1111 111 111 111 1111 111 1111 111 11 1").starts_with("row 6 has 3 tiles"));
    assert_eq!(parse("1\n23412\n341", None, None), Err(TypedError::Lengths(vec![1, 5, 3])));
    assert_eq!(parse("12341 2341", None, None), Err(TypedError::Lengths(vec![5, 4])));
    let top_aligned = "0011111\n1111001\n0111000\n1110011\n11011\n100\n0";
    assert_eq!(parse(top_aligned, None, None), Err(TypedError::Lengths(vec![7, 7, 7, 7, 5, 3, 1])));
    assert!(read(&"0 1 0 1 0 0 0\n".repeat(7)).contains("padded out to an array"));

    let digits: Vec<char> = HARD.replace(' ', "").chars().collect();
    for width in 1..=37 {
        let wrapped: Vec<String> = digits.chunks(width).map(String::from_iter).collect();
        assert_eq!(board_in(&wrapped.join("\n")), format!("Hard {HARD}"), "lines of {width}");
    }
}

#[test]
fn other_ways_to_mean_a_hexagon_are_noticed() {
    let typed = |text: &str| parse(text, None, None).unwrap();
    assert_eq!(typed(&HARD.replace(' ', "\n")).order, Order::ColumnsOnLines);
    assert!(typed(&HARD.replace('1', "3")).may_be_hard() && !typed(HARD).may_be_hard());
    let values = typed(HARD).board.values().to_vec();
    let by_rows: String =
        Difficulty::Hard.shape().rows().concat().into_iter().map(|tile| values[tile].to_string()).collect();
    assert!(typed(&by_rows).is_solvable_by_rows() && !typed(HARD).is_solvable_by_rows());
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_text_gives_a_board_or_a_reason(text in ".{0,60}|[0-7 \n]{9,45}|[↑↗→↓↙]{9}|(easy|Hard|é|İ|\\^T|```|\\|--|[=.:\n ]|[01]{1,9}|\\(1 is up\\)){0,12}", up in prop::option::of(0..2_u8)) {
        match parse(&text, up, None) {
            Ok(typed) => prop_assert!(typed.board.values().len() <= text.chars().count()),
            Err(error) => prop_assert!(!error.problem().to_string().is_empty()),
        }
    }

    #[test]
    fn a_hexagon_drawn_as_on_the_screen_reads_back(is_hard: bool, seed: u64) {
        let difficulty = if is_hard { Difficulty::Hard } else { Difficulty::Expert };
        let board = Board::scrambled(difficulty, &mut fastrand::Rng::with_seed(seed));
        let digits = difficulty.shape().lay_out(|tile| (board.values()[tile] + 1).to_string());
        let rows: Vec<String> = digits.iter().map(|line| line.replace(' ', "")).collect();
        let arrows = difficulty.shape().lay_out(|tile| format!("{}\u{fe0f}", board.arrow(tile)));
        for text in [digits.join("\n"), digits.join("\r\n\r\n"), digits.join("/"), rows.join("\n"), rows.join(" "), arrows.join("\n")] {
            prop_assert_eq!(parse(&text, Some(1), None).map(|typed| typed.board), Ok(board), "{}", text);
        }
    }

    #[test]
    fn a_printed_board_reads_back(level in 0..4_usize, seed: u64) {
        let board = Board::scrambled(Difficulty::ALL[level], &mut fastrand::Rng::with_seed(seed));
        prop_assert_eq!(parse(&board.to_string(), Some(0), Some(board.difficulty())).unwrap().board, board);
    }
}
