use image::Luma;
use serde_json::json;

use super::catalogue;
use super::draft::Draft;
use super::picture::{self, Answer};
use super::place::{Place, board_of};
use crate::games::arrow::Difficulty;
use crate::games::{AnyBoard, Course, Minigame, Minigames, Puzzle};
use crate::imaging::Frame;

fn draft_of(board: &AnyBoard) -> Draft {
    let puzzle = board.puzzle();
    Draft {
        game: puzzle.minigame(),
        difficulty: puzzle.difficulty(),
        board: board.values().iter().copied().map(Some).collect(),
    }
}

fn scrambled(minigame: Minigame, difficulty: Difficulty) -> AnyBoard {
    let puzzle = Puzzle::all().find(|puzzle| (puzzle.minigame(), puzzle.difficulty()) == (minigame, difficulty));
    puzzle.unwrap().scrambled(&mut fastrand::Rng::with_seed(3))
}

fn problem(draft: &Draft) -> (String, Vec<usize>) {
    assert!(draft.solve().is_none());
    let flaw = draft.check().unwrap_err();
    (flaw.text, flaw.suspects)
}

#[test]
fn every_puzzle_is_followed_from_its_board_to_the_solved_one() {
    for puzzle in Puzzle::all() {
        let board = scrambled(puzzle.minigame(), puzzle.difficulty());
        let mut place = draft_of(&board).solve().unwrap().place;
        let start = place.view().unwrap();
        assert_eq!((&start.board[..], start.made), (board.values(), 0));
        assert_eq!(
            start.steps.len() + start.taps.iter().map(|&count| usize::from(count)).sum::<usize>(),
            place.moves.len()
        );

        place.ticked = (0..board.values().len()).collect();
        place.step = place.moves.len();
        let end = place.view().unwrap();
        assert!(board_of(puzzle.minigame(), puzzle.difficulty(), &end.board).unwrap().is_solved());
        assert_eq!((end.made, end.progress.as_str(), end.total), (place.moves.len(), "Done", start.total));
    }
}

#[test]
fn a_place_whose_parts_do_not_fit_has_no_view() {
    let whole = json!({
        "game": "fifteen", "difficulty": "easy", "board": [1, 2, 3, 4, 5, 6, 7, 0, 8],
        "moves": [{"from": 8, "to": 8}], "ticked": [], "step": 0,
    });
    let view = |place| serde_json::from_value::<Place>(place).unwrap().view();
    let sound = view(whole.clone()).unwrap();
    assert_eq!((sound.total.as_str(), sound.is_fewest, sound.steps), ("1 tap", true, vec!["Tap 8".to_owned()]));
    for (field, damaged) in [
        ("difficulty", json!("expert")),
        ("board", json!([1, 2, 3])),
        ("moves", json!([])),
        ("moves", json!([{"from": 99, "to": 99}])),
        ("step", json!(2)),
    ] {
        let mut place = whole.clone();
        place[field] = damaged;
        assert!(view(place).is_none(), "{field}");
    }
}

#[test]
fn a_draft_that_cannot_be_solved_points_at_its_tiles() {
    let mut arrows = draft_of(&scrambled(Minigame::Arrow, Difficulty::Expert));
    arrows.board[5] = arrows.board[5].map(|value| (value + 1) % 6);
    assert!(problem(&arrows).1.contains(&5));
    arrows.board[7] = None;
    assert_eq!(problem(&arrows), ("1 tile to go. Fill in those with a question mark.".to_owned(), vec![]));

    let mut numbers = draft_of(&scrambled(Minigame::Torus, Difficulty::Medium));
    numbers.board.swap(0, 1);
    assert!(problem(&numbers).0.contains("swapped"));
    numbers.board[4] = numbers.board[9];
    numbers.board[20] = None;
    assert_eq!(problem(&numbers).1, [4, 9]);
}

#[test]
fn a_slip_in_a_hexagons_centre_is_not_caught_and_its_plan_says_so() {
    let mut arrows = draft_of(&scrambled(Minigame::Arrow, Difficulty::Expert));
    arrows.board[18] = arrows.board[18].map(|value| (value + 1) % 6);
    assert!(arrows.solve().unwrap().caution.contains("centre cannot be detected"));
}

#[test]
fn a_picture_with_one_tile_blotted_keeps_all_the_others() {
    let minigames = Minigames::default();
    // Where fills differ, a blotted tile would still be read by its fill.
    for name in [
        "expert-numbers-dark-monochrome-small.jpg",
        "hard-arrows-monochrome-sideways.png",
        "fifteen-hard-dark-monochrome.png",
    ] {
        let frame = Frame::open(format!("tests/fixtures/{name}")).unwrap();
        let reading = minigames.read_picture(&frame).unwrap();
        let (at, radius) = (reading.tiles()[6], 0.25 * reading.layout().grid.pitch());
        let mut image = frame.into_image();
        imageproc::drawing::draw_filled_circle_mut(&mut image, (at.x as i32, at.y as i32), radius as i32, Luma([140]));

        let outcome = picture::read(&minigames, &Frame::new(image));
        let Answer::Refused { refusal, drafts, .. } = outcome.answer else { panic!("{name} was read") };
        let mut expected = draft_of(&reading.board());
        expected.board[6] = None;
        assert_eq!(drafts, [expected], "{name}: {}", refusal.reason);
        assert!(refusal.next_step.contains("by hand") && outcome.close_up.is_some());
    }
}

#[test]
fn a_picture_in_mid_move_or_under_a_dialog_gives_nothing_to_correct() {
    for name in ["refused-sliding.png", "refused-dialog.png"] {
        let outcome = picture::read(&Minigames::default(), &Frame::open(format!("tests/fixtures/{name}")).unwrap());
        let Answer::Refused { drafts, refusal, .. } = outcome.answer else { panic!("{name} was read") };
        assert!(drafts.is_empty() && !refusal.next_step.contains("photo"), "{name}: {}", refusal.next_step);
    }
}

#[test]
fn a_picture_gets_the_plan_of_the_other_front_ends() {
    let (minigames, frame) =
        (Minigames::default(), Frame::open("tests/fixtures/torus-hard-small-sideways.jpg").unwrap());
    let Answer::Read { place, .. } = picture::read(&minigames, &frame).answer else { panic!("it was refused") };
    assert_eq!(place.moves, Course::of(minigames.read_picture(&frame).unwrap().board()).moves);
}

#[test]
fn the_catalogue_names_each_face_and_keeps_each_tile_on_its_board() {
    let entries = json!(catalogue::all());
    let names = |entry: usize| entries[entry]["faces"].as_array().unwrap().iter().map(|face| face["name"].clone());
    assert!(names(0).eq(["up", "right", "down", "left"]) && names(2).eq(["up", "down"]));
    assert!(names(4).eq(["1", "2", "3", "4", "5", "6", "7", "8", "gap"]));
    for entry in entries.as_array().unwrap() {
        for (axis, extent) in [("x", "width"), ("y", "height")] {
            let room = 0.49..entry[extent].as_f64().unwrap() - 0.49;
            assert!(entry["tiles"].as_array().unwrap().iter().all(|tile| room.contains(&tile[axis].as_f64().unwrap())));
        }
    }
}
