//! Reads all three minigames, so that a run can go from one to another.

mod board;
mod known;
mod partial;

pub(crate) use board::{AnyBoard, Puzzle};
pub(crate) use known::KnownTiles;
pub(crate) use partial::PartialReading;

use image::RgbImage;

use super::arrow::{self, Difficulty, Solution};
use super::numbered;
use super::{AnyTiles, Assumption, Minigame, Move, Refusal, Scene, SceneReader, TileState, Wanted};
use crate::imaging::{Frame, Perspective, Pixel};
use crate::vision::taught::{self, Recognition, TaughtSteps};
use crate::vision::{Grid, Layout, Outline, Profile, Sought, numerals};

/// Reads and plays the minigames that are wanted, and refuses the others.
pub(crate) struct Minigames {
    pub(crate) arrow: arrow::Reader,
    numbered: numbered::Reader,
    pub(crate) wanted: Wanted,
    steps: TaughtSteps,
}

/// The result of reading a picture of any minigame, with every tile sure.
pub(crate) enum AnyReading {
    Arrow(arrow::Reading),
    Numbered(numbered::Reading),
}

impl Default for Minigames {
    fn default() -> Self {
        Self::new(Wanted::Any, Profile::default(), None)
    }
}

impl Minigames {
    /// A profile's pinned positions apply to every minigame, and its looks only to the Arrow Puzzle.
    pub(crate) fn new(wanted: Wanted, profile: Profile, only_difficulty: Option<Difficulty>) -> Self {
        let numbered = numbered::Reader { wanted, only_difficulty };
        Self { arrow: arrow::Reader::with(profile, only_difficulty), numbered, wanted, steps: TaughtSteps::default() }
    }

    pub(crate) fn with_steps(self, steps: TaughtSteps) -> Self {
        Self { steps, ..self }
    }

    pub(crate) fn locate(&self, frame: &Frame) -> Result<Layout, Refusal> {
        let round_tiles = if self.wanted.includes(Minigame::Arrow) { &Difficulty::SHAPES[..] } else { &[] };
        let has_glyphs = &|grid: &Grid| match grid.outline {
            Outline::Round => self.arrow.best_look(frame, grid).is_some(),
            Outline::Square => numerals::are_on(frame, grid),
        };
        let sought = Sought { round_tiles, square_tiles: self.wanted != Wanted::ARROW, has_glyphs };
        Ok(Layout::find(frame, sought, self.arrow.pins)?)
    }

    /// Reads a picture that a player hands in. One of the Arrow Puzzle may be a photo.
    pub(crate) fn read_picture(&self, picture: &Frame) -> Result<AnyReading, Refusal> {
        self.read_whole(picture, arrow::Reader::read)
    }

    /// Reads a capture as live play does, which never treats it as a photo.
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
            Err(refusal) => as_arrows().map_err(|other| if other.is_other_minigame() { refusal } else { other }),
            Ok(_) => as_arrows(),
        }
    }

    /// Notes for the player on what had to be assumed in reading a picture.
    pub(crate) fn assumptions(&self, reading: &AnyReading, frame: &Frame) -> Vec<String> {
        let assumptions = match reading {
            AnyReading::Arrow(reading) => self.assumptions_of_arrows(reading, frame),
            AnyReading::Numbered(reading) => Assumption::of_marks(&reading.layout, &reading.marked),
        };
        assumptions.iter().map(Assumption::to_string).collect()
    }

    fn assumptions_of_arrows(&self, reading: &arrow::Reading, frame: &Frame) -> Vec<Assumption> {
        let board = reading.board();
        let mut assumptions = Assumption::of_cropping(&reading.layout, board.difficulty(), reading.shows_arrows);
        assumptions.extend(Assumption::of_marks(&reading.layout, &reading.occluded));
        if self.arrow.has_profile_looks()
            && arrow::Reader::new().read(frame).is_ok_and(|own| own.board().values() != board.values())
        {
            assumptions.push(Assumption::ProfileIsRight);
        }
        assumptions
    }

    /// Searches the whole frame, and makes sure that it is not mirrored.
    fn fresh_scene(&self, frame: &Frame) -> Result<Scene, Refusal> {
        let layout = self.locate(frame)?;
        if layout.grid.outline == Outline::Round {
            let inspection = self.arrow.inspect_at(frame, layout);
            self.arrow.check_for_mirror(&inspection, frame, frame)?;
            return Ok(inspection.into_scene().map(AnyTiles::Arrow));
        }
        let scene = self.scene_at(frame, layout);
        let is_mirrored = matches!(scene.tiles, TileState::Unreadable(_)) && numbered::is_mirrored(frame, &layout);
        if is_mirrored { Err(Refusal::Mirrored) } else { Ok(scene) }
    }

    fn scene_at(&self, frame: &Frame, layout: Layout) -> Scene {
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

    /// Maps board coordinates to the pixels of the original picture, even if that is a photo.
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

impl SceneReader for Minigames {
    fn read(&self, frame: &Frame, known: Option<&Layout>) -> Result<Scene, Refusal> {
        let quick = known.filter(|known| known.holds_in(frame)).map(|&known| self.scene_at(frame, known));
        let scene = match quick.filter(Scene::is_plain) {
            Some(scene) => scene,
            None => self.fresh_scene(frame)?,
        };
        match scene.tiles {
            TileState::Unreadable(refusal) if refusal.is_other_minigame() => Err(refusal),
            _ => Ok(scene),
        }
    }

    fn has_steps(&self) -> bool {
        !self.steps.all().is_empty()
    }

    fn find_step(&self, frame: &Frame) -> Recognition {
        taught::recognise(frame, &self.steps.all())
    }
}
