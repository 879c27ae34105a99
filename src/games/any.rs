//! All three minigames as one `Game`, so that a run can go from one to another.

mod board;
mod partial;

pub(crate) use board::{AnyBoard, Puzzle};
pub(crate) use partial::PartialReading;

use image::RgbImage;

use super::arrow::{self, Candidates, Difficulty, Solution};
use super::numbered;
use super::{Effort, Game, Level, Minigame, Move, Part, Refusal, Scene, TileState, Wanted};
use crate::imaging::{Frame, Gesture, Perspective, Pixel};
use crate::vision::{Layout, Outline, Profile, Sought};

/// Reads and plays the minigames that are wanted, and refuses the others.
pub(crate) struct Minigames {
    pub(crate) arrow: arrow::Reader,
    numbered: numbered::Reader,
    pub(crate) wanted: Wanted,
}

/// A picture with every tile sure.
pub(crate) enum AnyReading {
    Arrow(arrow::Reading),
    Numbered(numbered::Reading),
}

/// What the loop is told of a picture's tiles.
pub(crate) enum AnyTiles {
    Arrow(Candidates),
    Numbered(numbered::Board),
}

impl Default for Minigames {
    fn default() -> Self {
        Self::new(Wanted::Any, Profile::default(), None)
    }
}

impl Minigames {
    /// A profile's pins hold for every minigame, and its looks for the Arrow Puzzle.
    pub(crate) fn new(wanted: Wanted, profile: Profile, only_difficulty: Option<Difficulty>) -> Self {
        let numbered = numbered::Reader { wanted, only_difficulty };
        Self { arrow: arrow::Reader::with(profile, only_difficulty), numbered, wanted }
    }

    pub(crate) fn locate(&self, frame: &Frame) -> Result<Layout, Refusal> {
        let round_tiles = if self.wanted.includes(Minigame::Arrow) { &Difficulty::SHAPES[..] } else { &[] };
        Ok(Layout::find(frame, Sought { round_tiles, square_tiles: self.wanted != Wanted::ARROW }, self.arrow.pins)?)
    }

    /// Reads a picture that a player hands in. One of the Arrow Puzzle may be a photo.
    pub(crate) fn read_picture(&self, picture: &Frame) -> Result<AnyReading, Refusal> {
        self.read_whole(picture, arrow::Reader::read)
    }

    /// Reads a capture as play does, and notices a mirror besides.
    pub(crate) fn read_capture(&self, capture: &Frame) -> Result<AnyReading, Refusal> {
        self.read_whole(capture, arrow::Reader::read_capture)
    }

    fn read_whole(
        &self,
        frame: &Frame,
        read_arrows: fn(&arrow::Reader, &Frame) -> Result<arrow::Reading, Refusal>,
    ) -> Result<AnyReading, Refusal> {
        let as_arrows = || read_arrows(&self.arrow, frame).map(AnyReading::Arrow);
        if self.wanted == Wanted::ARROW {
            return as_arrows();
        }
        match self.locate(frame) {
            Ok(layout) if layout.grid.outline == Outline::Square => {
                self.numbered.read_picture(frame, layout).map(AnyReading::Numbered)
            }
            Err(refusal) if self.wanted != Wanted::Any || refusal == Refusal::SeveralBoards => Err(refusal),
            Err(refusal) => as_arrows().map_err(|other| if other == Refusal::OtherGame { refusal } else { other }),
            Ok(_) => as_arrows(),
        }
    }

    /// What had to be taken on trust in reading a picture.
    pub(crate) fn assumptions(&self, reading: &AnyReading, frame: &Frame) -> Vec<&'static str> {
        let AnyReading::Arrow(reading) = reading else { return Vec::new() };
        let is_cropped = reading.button().is_none();
        let assumptions = [
            (
                is_cropped && reading.shows_arrows,
                "The button does not show, so the picture is taken as upright and not mirrored.",
            ),
            (
                is_cropped && reading.board().difficulty() == Difficulty::Easy,
                "Taken as Easy. If a row and a column are cropped away, show the whole board.",
            ),
            (
                self.arrow.has_profile_looks()
                    && arrow::Reader::new()
                        .read(frame)
                        .is_ok_and(|own| own.board().values() != reading.board().values()),
                "Without your profile, the tiles read differently. If the taps do not work, calibrate again.",
            ),
        ];
        assumptions.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect()
    }

    fn scene_at(&self, frame: &Frame, layout: Layout) -> Scene<AnyTiles> {
        match layout.grid.outline {
            Outline::Round => self.arrow.inspect_at(frame, layout).into_scene().map(AnyTiles::Arrow),
            Outline::Square => self.numbered.scene_at(frame, layout).map(AnyTiles::Numbered),
        }
    }
}

impl AnyReading {
    /// The picture that was read, with the moves drawn on it.
    pub(crate) fn overlay(&self, picture: RgbImage, moves: &[Move]) -> RgbImage {
        match self {
            Self::Arrow(reading) => arrow::overlay::taps(picture, reading, &Solution::of(&reading.board(), moves)),
            Self::Numbered(reading) => numbered::overlay::cards(picture, reading, moves),
        }
    }

    pub(crate) fn board(&self) -> AnyBoard {
        match self {
            Self::Arrow(reading) => reading.board().into(),
            Self::Numbered(reading) => reading.board.into(),
        }
    }

    pub(crate) fn layout(&self) -> &Layout {
        match self {
            Self::Arrow(reading) => &reading.layout,
            Self::Numbered(reading) => &reading.layout,
        }
    }

    /// Where the board lies in the picture, be that a photo.
    #[cfg_attr(not(test), allow(dead_code, reason = "only the web page needs it"))]
    pub(crate) fn perspective(&self) -> Perspective {
        match self {
            Self::Arrow(reading) => reading.perspective(),
            Self::Numbered(reading) => reading.layout.grid.perspective(),
        }
    }

    pub(crate) fn tiles(&self) -> Vec<Pixel> {
        match self {
            Self::Arrow(reading) => reading.tiles(),
            Self::Numbered(reading) => reading.layout.grid.tiles(),
        }
    }

    pub(crate) fn button(&self) -> Option<Pixel> {
        match self {
            Self::Arrow(reading) => reading.button(),
            Self::Numbered(reading) => reading.button(),
        }
    }

    pub(crate) fn confidences(&self) -> &[f32] {
        match self {
            Self::Arrow(reading) => reading.confidences(),
            Self::Numbered(reading) => &reading.confidences,
        }
    }

    pub(crate) fn reward(&self) -> Option<u64> {
        match self {
            Self::Arrow(reading) => reading.reward(),
            Self::Numbered(reading) => reading.reward(),
        }
    }
}

impl Game for Minigames {
    type Board = AnyBoard;
    type Move = Move;
    type Reading = AnyTiles;

    fn read(&self, frame: &Frame, known: Option<&Layout>) -> Result<Scene<AnyTiles>, Refusal> {
        let quick = known.filter(|known| known.holds_in(frame)).map(|&known| self.scene_at(frame, known));
        let scene = match quick.filter(Scene::is_plain) {
            Some(scene) => scene,
            None => self.scene_at(frame, self.locate(frame)?),
        };
        match scene.tiles {
            TileState::Unreadable(refusal @ Refusal::Unwanted { .. }) => Err(refusal),
            _ => Ok(scene),
        }
    }

    fn board(reading: &AnyTiles) -> AnyBoard {
        match reading {
            AnyTiles::Arrow(candidates) => candidates.likeliest().into(),
            AnyTiles::Numbered(board) => (*board).into(),
        }
    }

    fn board_following(reading: &AnyTiles, in_play: &AnyBoard) -> Option<AnyBoard> {
        match (reading, in_play) {
            (AnyTiles::Arrow(candidates), AnyBoard::Arrow(in_play)) => candidates.following(in_play).map(Into::into),
            (AnyTiles::Arrow(_), AnyBoard::Numbered(_)) => None,
            (AnyTiles::Numbered(_), _) => Some(Self::board(reading)).filter(|shown| shown.puzzle() == in_play.puzzle()),
        }
    }

    fn could_show(shown: &AnyBoard, position: &AnyBoard) -> bool {
        match (shown, position) {
            // A line that slides by several cells looks at rest as it passes each.
            (AnyBoard::Numbered(shown), AnyBoard::Numbered(position)) => shown.differs_in_one_line_at_most(position),
            _ => shown == position,
        }
    }

    fn has_part(position: &AnyBoard, Part(shown): &Part) -> bool {
        shown.iter().zip(position.values()).all(|(shown, value)| shown.is_none_or(|shown| shown == *value))
    }

    fn is_solved(board: &AnyBoard) -> bool {
        board.is_solved()
    }

    fn plan(&self, board: &AnyBoard, effort: Effort) -> Vec<Move> {
        board.solve(effort).expect("only solvable boards are read")
    }

    fn apply(board: &mut AnyBoard, &next: &Move) {
        board.apply(next);
    }

    fn undoing(board: &AnyBoard, &next: &Move) -> Option<Move> {
        if let AnyBoard::Numbered(board) = board { board.undoing(next) } else { None }
    }

    fn moves_commute(board: &AnyBoard) -> bool {
        matches!(board, AnyBoard::Arrow(_))
    }

    fn gesture(&next: &Move, tiles: &[Pixel]) -> Gesture {
        if next.is_tap() {
            Gesture::Tap(tiles[next.from])
        } else {
            Gesture::Drag { from: tiles[next.from], to: tiles[next.to] }
        }
    }

    fn level(board: &AnyBoard) -> Level {
        board.puzzle().level()
    }

    fn levels() -> Vec<Level> {
        Puzzle::all().map(Puzzle::level).collect()
    }
}
