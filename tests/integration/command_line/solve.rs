//! `solve`, with pictures and typed boards.

use std::fs;

use serde_json::json;

use super::{EXPERT, Home, fixture};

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
    home.run(&["solve", &fixture("refused-dialog.png")]).expect(1, "Close any dialog");
    home.run(&["solve", &fixture("expert-arrows-standard.png"), "--difficulty", "easy"]).expect(1, "not Easy");
}

#[test]
fn the_other_minigames_are_solved_unless_another_is_asked_for() {
    let home = Home::new();
    for (game, level) in [("fifteen", "medium"), ("torus", "hard"), ("torus", "easy")] {
        let typed = home.screenshot("shot.png", &format!("--game {game} --difficulty {level} --seed 1"));
        home.run(&["solve", "--game", "arrow", "shot.png"]).expect(1, "--game any");
        home.run(&["solve", "--game", "arrow", "--board", &typed]).expect(2, &format!("--game {game}"));
        let answer = home.run(&["solve", "--json", "shot.png", "--overlay", "steps.png"]).expect(0, "Wrote").json();
        assert_eq!(
            (&answer["game"], &answer["difficulty"], &answer["is_fewest"]),
            (&json!(game), &json!(level), &json!(level == "easy"))
        );
        assert!(answer["total_moves"] == answer["moves"].as_array().unwrap().len() && answer.get("taps").is_none());

        let text = home.run(&["solve", "--game", game, "shot.png"]).expect(0, &typed).out;
        assert_eq!(text.contains("fewest"), level == "easy");
        let again = home.run_with_input(&["solve", "--json", "--board", "-"], text.as_bytes()).json();
        assert_eq!((&again["board"], &again["moves"]), (&answer["board"], &answer["moves"]));
    }
    home.run(&["solve", "--game", "fifteen", "--board", "123 456 708"]).expect(0, "1. tap 8");
    home.run(&["solve", "--game", "torus", "--board", "213 456 789"]).expect(1, "no moves can solve");
    home.run(&["solve", "--game", "torus", "--difficulty", "expert", "shot.png"]).expect(2, "only the Arrow Puzzle");
    home.run_with_input(&["menu"], b"3\n1 2 3 / 4 5 6 / 7 x 8\n").expect(0, "1. tap 8");
}

#[test]
fn a_slip_is_named_in_the_terms_of_the_minigame_that_was_meant() {
    let home = Home::new();
    home.run(&["solve", "--board", "123 417 341"]).expect(2, "do not fit Easy");
    home.run(&["solve", "--board", "1234 56123 456123 4561237 561234 56123 4561"]).expect(2, "do not fit");
    home.run(&["solve", "--board", "1 2 3 / 4 5 6 / 7 _ 7"]).expect(2, "8 is missing");
}

#[test]
fn a_text_file_is_a_typed_board() {
    let home = Home::new();
    fs::write(home.path("board.csv"), "\u{feff}1,2,3\r\n4,5,6\r\n7,,8\r\n").unwrap();
    home.run(&["solve", "board.csv"]).expect(0, "1. tap 8");
    fs::write(home.path("letters.txt"), "A B C\nD E F\nG H _").unwrap();
    home.run(&["solve", "letters.txt"]).expect(2, "as its number");
}

#[test]
fn a_hexagon_in_seven_lines_gets_its_taps_in_those_lines_too() {
    let home = Home::new();
    // One tap at the start of the first line, and the same board begun from its opposite corner.
    let lines = "2211\n22111\n111111\n1111111\n111111\n11111\n1111";
    let answer = home.run(&["solve", "--board", lines]).expect(0, "you typed:\n\n      1 . . .\n     . . . . .\n").out;
    home.run(&["solve", "--board", &lines.chars().rev().collect::<String>()]).expect(0, "\n      . . . 1\n");
    home.run_with_input(&["solve", "--board", "-"], answer.as_bytes()).expect(0, "1 tap");
}

#[test]
fn standard_input_may_be_a_typed_board_or_a_picture() {
    let home = Home::new();
    let utf_16: Vec<u8> = "\u{feff}441\r\n441\r\n111\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    home.run_with_input(&["solve", "-"], &utf_16).expect(0, "1 tap");
    home.run_with_input(&["solve", "-"], b"1 2 3\n4 5 6\n7 0 8\n").expect(0, "15-Puzzle");
    home.run_with_input(&["solve", "-"], &fs::read(fixture("expert-arrows-standard.png")).unwrap())
        .expect(0, "57 taps");
    home.run_with_input(&["solve", "-"], b"").expect(2, "standard input");
}

#[test]
fn a_covered_tile_is_named_and_the_rest_is_offered_as_a_command() {
    let home = Home::new();
    for (name, hidden) in [
        ("hard-arrows-monochrome-sideways.png", "column 2, tile 3"),
        ("fifteen-hard-dark-monochrome.png", "row 2, column 2"),
    ] {
        let whole = home.run(&["solve", &fixture(name), "--json"]).json();
        let [x, y] = [0, 1].map(|axis| whole["tiles"][6][axis].as_f64().unwrap() as i32);
        let mut image = image::open(fixture(name)).unwrap().into_luma8();
        imageproc::drawing::draw_filled_circle_mut(&mut image, (x, y), 16, image::Luma([140]));
        image.save(home.path("blotted.png")).unwrap();

        let refusal = home.run(&["solve", "blotted.png"]).expect(1, hidden).err;
        assert!(!refusal.contains("photo"), "{refusal}");
        let (command, board) = refusal.split_once('"').unwrap();
        let board = board.split('"').next().unwrap();
        let mut words: Vec<&str> = command.rsplit("arrowbot ").next().unwrap().split_whitespace().collect();
        let shown = whole["board"][6].as_u64().unwrap() + u64::from(words.contains(&"--up"));
        let filled = board.replace('?', &shown.to_string());
        home.run(&[&words[..], &[board]].concat()).expect(2, "?");
        words.extend([&filled, "--json"]);
        assert_eq!(home.run(&words).expect(0, "").json()["board"], whole["board"]);
    }
}
