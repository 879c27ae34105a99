//! The library, as another program uses it.

use std::error::Error;
use std::path::Path;

use arrowbot::{Board, Difficulty, Frame, Pixel, Reader, Refusal, Unsolvable};

const EXPERT_PICTURE: &str = "tests/fixtures/expert-arrows-standard.png";

#[test]
fn each_difficulty_has_its_name_and_size() {
    let facts = Difficulty::ALL.map(|difficulty| {
        let name = difficulty.to_string().to_lowercase();
        assert_eq!(name.parse(), Ok(difficulty));
        assert_eq!(serde_json::to_value(difficulty).unwrap(), name);
        assert_eq!(serde_json::from_value::<Difficulty>(name.into()).unwrap(), difficulty);
        format!("{} {difficulty} {} {}", difficulty as u8, difficulty.tile_count(), difficulty.states())
    });
    assert_eq!(facts, ["0 Easy 9 4", "1 Medium 16 4", "2 Hard 37 2", "3 Expert 37 6"]);
}

#[test]
fn a_board_is_made_tapped_and_solved() {
    let mut board = Board::new(Difficulty::Easy, &[3, 3, 0, 3, 3, 0, 0, 0, 0]).unwrap();
    let solution = board.solve().unwrap();
    assert_eq!((solution.taps(), solution.total()), (&[1, 0, 0, 0, 0, 0, 0, 0, 0][..], 1));
    assert_eq!((board.to_string(), board.is_solved()), ("330 330 000".to_owned(), false));
    board.tap(0);
    assert_eq!((board.values(), board.difficulty(), board.is_solved()), (&[0; 9][..], Difficulty::Easy, true));

    assert!(Board::new(Difficulty::Easy, &[0; 8]).is_err());
    let mut one_tile_down = [0; 37];
    one_tile_down[0] = 1;
    assert!(matches!(Board::new(Difficulty::Hard, &one_tile_down).unwrap().solve(), Err(Unsolvable { .. })));
}

#[test]
fn a_picture_is_opened_and_read() {
    let (reader, frame) = (Reader::default(), Frame::open(Path::new(EXPERT_PICTURE)).unwrap());
    let rgba = image::open(EXPERT_PICTURE).unwrap().into_rgba8();
    assert_eq!(Frame::from_rgba(frame.width(), frame.height(), &rgba).as_ref(), Some(&frame));
    assert_eq!(Frame::from_rgba(2, 2, &[0; 15]), None);
    assert!(Frame::open("no-such.png").unwrap_err().to_string().contains("no-such.png"));

    let reading = reader.read(&frame).unwrap();
    assert_eq!(reading.board().to_string(), "5004 15152 112524 1211423 113353 05434 5421");
    assert_eq!(reader.read_again(&frame, &reading).unwrap().board(), reading.board());
    assert!(reading.confidences().len() == 37 && reading.confidences().iter().all(|sure| (0.5..=1.0).contains(sure)));
    let Pixel { x: _, y: button_y } = reading.button().unwrap();
    assert!(reading.tiles().len() == 37 && reading.tiles().iter().all(|tile| tile.y < button_y));
    assert_eq!(Pixel::default(), Pixel { x: 0.0_f32, y: 0.0_f32 });
}

#[test]
fn errors_can_be_matched_shown_and_passed_on() {
    let refusal_of = |name: &str| Reader::new().read(&Frame::open(format!("tests/fixtures/{name}")).unwrap());
    assert_eq!(refusal_of("fifteen-medium-light-cropped.png").unwrap_err(), Refusal::OtherGame);
    let mut one_tile_down = [0; 37];
    one_tile_down[0] = 1;
    let errors: [(Box<dyn Error + Send + Sync>, &str); 4] = [
        (refusal_of("refused-dialog.png").unwrap_err().into(), "part of the board is hidden"),
        (Frame::open("no-such.png").unwrap_err().into(), "cannot read no-such.png"),
        (Board::new(Difficulty::Easy, &[]).unwrap_err().into(), "Easy takes 9 values"),
        (Board::new(Difficulty::Hard, &one_tile_down).unwrap().solve().unwrap_err().into(), "no taps"),
    ];
    for (error, words) in errors {
        assert!(error.to_string().contains(words), "{error}");
    }
}
