//! A program written against release c8e69df, which uses every public item that it had.
//!
//! It has to compile and pass with every later release. Add to it, and never change what is here.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use arrowbot::{
    Board, Difficulty, Frame, InvalidBoard, PictureError, Pixel, Reader, Reading, Refusal, Solution, Unsolvable,
};

const EXPERT_PICTURE: &str = "tests/fixtures/expert-arrows-standard.png";

/// Fails to compile unless a type has all of some traits.
macro_rules! has_traits {
    ($type:ty: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+ + Send + Sync + Unpin + 'static>() {}
        check::<$type>();
    }};
}

/// Only compiled: what callers rely on without calling it.
const _: fn() = || {
    has_traits!(Board: Copy + Debug + Display + Eq + Hash + UnwindSafe + RefUnwindSafe);
    has_traits!(Difficulty: Copy + Debug + Display + Eq + Hash + serde::Serialize + serde::de::DeserializeOwned);
    has_traits!(Frame: Clone + Debug + Eq + UnwindSafe + RefUnwindSafe);
    has_traits!(InvalidBoard: Clone + Eq + Error);
    has_traits!(PictureError: Error);
    has_traits!(Pixel: Copy + Debug + Default + PartialEq);
    has_traits!(Reader: Default + UnwindSafe + RefUnwindSafe);
    has_traits!(Reading: Clone + Debug + UnwindSafe + RefUnwindSafe);
    has_traits!(Refusal: Clone + Eq + Error + UnwindSafe + RefUnwindSafe);
    has_traits!(Solution: Clone + Debug + Eq + UnwindSafe + RefUnwindSafe);
    has_traits!(Unsolvable: Copy + Eq + Error);

    let _: fn() -> ExitCode = arrowbot::run;
    let _: fn(Difficulty, &[u8]) -> Result<Board, InvalidBoard> = Board::new;
    let _: fn(&Board) -> Difficulty = Board::difficulty;
    let _: fn(&Board) -> &[u8] = Board::values;
    let _: fn(&Board) -> bool = Board::is_solved;
    let _: fn(&mut Board, usize) = Board::tap;
    let _: fn(&Board) -> Result<Solution, Unsolvable> = Board::solve;
    let _: [Difficulty; 4] = Difficulty::ALL;
    let _: fn(Difficulty) -> u8 = Difficulty::states;
    let _: fn(Difficulty) -> usize = Difficulty::tile_count;
    let _: fn(&str) -> Result<Difficulty, String> = str::parse;
    let _: fn(u32, u32, &[u8]) -> Option<Frame> = Frame::from_rgba;
    let _: fn(PathBuf) -> Result<Frame, PictureError> = Frame::open;
    let _: [fn(&Frame) -> u32; 2] = [Frame::width, Frame::height];
    let _: fn() -> Reader = Reader::new;
    let _: fn(&Reader, &Frame) -> Result<Reading, Refusal> = Reader::read;
    let _: fn(&Reader, &Frame, &Reading) -> Result<Reading, Refusal> = Reader::read_again;
    let _: fn(&Reading) -> Board = Reading::board;
    let _: fn(&Reading) -> Vec<Pixel> = Reading::tiles;
    let _: fn(&Reading) -> Option<Pixel> = Reading::button;
    let _: fn(&Reading) -> &[f32] = Reading::confidences;
    let _: fn(&Reading) -> Option<u64> = Reading::reward;
    let _: fn(&Solution) -> &[u8] = Solution::taps;
    let _: fn(&Solution) -> usize = Solution::total;
};

#[test]
fn difficulties_are_the_same_four() {
    let facts = Difficulty::ALL.map(|difficulty| {
        // With no `_` arm, since the enum was released as exhaustive.
        let name = match difficulty {
            Difficulty::Easy => "easy",
            Difficulty::Medium => "medium",
            Difficulty::Hard => "hard",
            Difficulty::Expert => "expert",
        };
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
fn every_refusal_can_be_matched() {
    let detail = |refusal: Refusal| match refusal {
        Refusal::Blank => Some("blank".to_owned()),
        Refusal::NoBoard
        | Refusal::NoBoardInRegion
        | Refusal::OtherGame
        | Refusal::Covered
        | Refusal::SeveralBoards
        | Refusal::Sideways
        | Refusal::UnknownLook
        | Refusal::Turning => None,
        Refusal::Unsure { place, .. } => Some(place),
        Refusal::Unsolvable(board) => Some(Board::to_string(&board)),
        Refusal::OtherDifficulty(difficulty) => Some(Difficulty::to_string(&difficulty)),
        _ => None,
    };
    let black = Frame::from_rgba(8, 8, &[0; 256]).unwrap();
    assert_eq!(detail(Reader::new().read(&black).unwrap_err()).as_deref(), Some("blank"));
    assert_eq!(detail(Refusal::OtherDifficulty(Difficulty::Hard)).as_deref(), Some("Hard"));
}
