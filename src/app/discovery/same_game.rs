//! Finds the adb device that an emulator's window shows. Only the board tells, since any other may be another account.

use super::{Opener, Purpose};
use crate::app::{Keys, Target, TargetError};
use crate::bot::Obstacle;
use crate::device::android::{Adb, is_on_this_computer};
use crate::games::{AnyBoard, SceneReader, TileState};
use crate::imaging::Frame;
use crate::store::settings::Settings;

/// The window has to show an unsolved board, which nothing is playing.
pub(crate) fn same_game_over_adb(
    window: Target,
    reader: &dyn SceneReader,
    settings: &Settings,
) -> Result<Target, TargetError> {
    let mut adb = super::adb(settings)?;
    adb.connect(None).map_err(TargetError::NoDevice)?;
    // A phone that is plugged in keeps `connect` from trying them.
    adb.connect_to_emulators();
    let mut window = Opener::new(window, settings, Keys::default(), Purpose::Looking).open(reader)?;
    let frame = window.capture().map_err(|error| TargetError::NoBoard(Obstacle::Device(error)))?;
    let board = board_in(&frame, reader).ok_or(TargetError::NotOverAdb)?;
    emulator_that_shows(board, &mut adb, reader)?.ok_or(TargetError::NotOverAdb)
}

/// `None` unless there is exactly one.
fn emulator_that_shows(
    board: AnyBoard,
    adb: &mut Adb,
    reader: &dyn SceneReader,
) -> Result<Option<Target>, TargetError> {
    let mut games = super::devices(adb, None)?;
    let shows_board = |serial: &str| adb.capture(serial).is_ok_and(|frame| board_in(&frame, reader) == Some(board));
    games.retain(|game| game.serials().find(|serial| is_on_this_computer(serial)).is_some_and(shows_board));
    Ok(if let [only] = &games[..] { Some(only.target.clone()) } else { None })
}

/// `None` for a solved one too, since those are all alike.
fn board_in(frame: &Frame, reader: &dyn SceneReader) -> Option<AnyBoard> {
    let TileState::Read { reading, .. } = reader.read(frame, None).ok()?.tiles else { return None };
    Some(reading.board()).filter(|board| !board.is_solved())
}

#[test]
fn only_the_emulator_with_the_same_board_is_the_same_game() {
    use crate::device::android::stand_in::StandIn;
    use crate::games::arrow::Difficulty;
    use crate::games::{Minigames, Move};
    use crate::practice::{Faults, PracticeGame, Style};

    let game = PracticeGame::new(&[Difficulty::Hard], Style::default(), Faults::default(), 1);
    let (board, stand_in) = (game.board(), StandIn::start(game));
    let _alone = stand_in.serve_this_process();
    stand_in.phone().serials = vec!["emulator-5554".to_owned()];
    let mut adb = super::adb(&Settings::default()).unwrap();
    let mut find = |board| emulator_that_shows(board, &mut adb, &Minigames::default()).unwrap();
    assert_eq!(find(board), Some(Target::Adb(Some("emulator-5554".to_owned()))));
    assert_eq!(find(board.after(&[Move::tap(0)])), None);
    stand_in.phone().serials = vec!["ZY22ABCD".to_owned()];
    assert_eq!(find(board), None);
}
