//! The Arrow Puzzle as the bot sees it.

use super::candidates::Candidates;
use super::{Board, Difficulty, Reader};
use crate::games::{Game, Level, Refusal, Scene, TileState};
use crate::imaging::{Frame, Gesture, Pixel};
use crate::vision::Layout;

#[derive(Default)]
pub(crate) struct Arrow {
    pub(crate) reader: Reader,
}

impl Game for Arrow {
    type Board = Board;
    /// The tile to tap.
    type Move = usize;
    type Reading = Candidates;

    fn read(&self, frame: &Frame, known: Option<&Layout>) -> Result<Scene<Candidates>, Refusal> {
        let inspection = self.reader.inspect(frame, known)?;
        let (is_changing, is_marked) = (inspection.is_changing(), inspection.is_marked());
        let tiles = match inspection.reading {
            Ok(reading) => TileState::Read { reading: reading.candidates, strength: reading.strength },
            Err(refusal) if is_changing => TileState::Changing(refusal),
            Err(refusal) if is_marked => TileState::Marked(refusal),
            Err(refusal) => TileState::Unreadable(refusal),
        };
        Ok(Scene { layout: inspection.layout, caption: inspection.caption, tiles })
    }

    fn board(reading: &Candidates) -> Board {
        reading.likeliest()
    }

    fn board_following(reading: &Candidates, in_play: &Board) -> Option<Board> {
        reading.following(in_play)
    }

    fn is_solved(board: &Board) -> bool {
        board.is_solved()
    }

    fn plan(&self, board: &Board) -> Vec<usize> {
        board.solve().expect("only solvable boards are read").sequence()
    }

    fn apply(board: &mut Board, &tile: &usize) {
        board.tap(tile);
    }

    fn moves_commute(_: &Board) -> bool {
        true
    }

    fn gesture(&tile: &usize, tiles: &[Pixel]) -> Gesture {
        Gesture::Tap(tiles[tile])
    }

    fn level(board: &Board) -> Level {
        board.difficulty().level()
    }

    fn levels() -> Vec<Level> {
        Difficulty::ALL.map(Difficulty::level).into()
    }
}
