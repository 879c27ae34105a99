//! Reads a picture that a player hands in, a screenshot or a photo of a screen, and refuses a mirrored one.
//!
//! Live play never tries a frame as a photo, and checks for a mirror only when it has to search for the board again.

use super::reading::{Inspection, SureTiles};
use super::{Difficulty, Reader, Reading};
use crate::games::{Assumption, PartialReading, Refusal};
use crate::imaging::Frame;
use crate::vision::mirror::{self, FillOrder};
use crate::vision::{GearSide, Layout, Photo};

impl Reader {
    /// Reads the picture as a screenshot, and as a photo only if that fails, since a photo takes far longer.
    pub(super) fn read_picture(&self, picture: &Frame, known: Option<&Layout>) -> Result<Reading, Refusal> {
        let inspection = self.inspect(picture, known);
        let layout = inspection.as_ref().ok().map(|found| found.layout);
        let refusal = match inspection.and_then(|found| self.unless_mirrored(found, picture, picture)) {
            Ok(reading) => return self.confirmed(reading, picture),
            Err(refusal @ (Refusal::Blank | Refusal::SeveralBoards | Refusal::Mirrored | Refusal::MaybeMirrored)) => {
                return Err(refusal);
            }
            Err(refusal) => refusal,
        };
        // Don't retry a clean screenshot as a photo. That would discard the fills, which help to catch a misread tile.
        if refusal != Refusal::Sideways && layout.is_some_and(|layout| layout.is_free_of_grain(picture)) {
            return Err(refusal);
        }
        match self.find_photo(picture).map(|photo| self.read_photo(&photo?)) {
            // The screenshot search found a covered board, so this small one may be a thumbnail that lies over it.
            Some(Ok(reading))
                if refusal == Refusal::Covered && picture.is_mostly_flat() && is_small(&reading, picture) =>
            {
                Err(refusal)
            }
            Some(reading @ (Ok(_) | Err(Refusal::Mirrored | Refusal::MaybeMirrored))) => reading,
            Some(_) if layout.is_some() || refusal == Refusal::Crowded => Err(refusal),
            // In a screenshot, such as one of the game's menus, the photo search has only mistaken text for tiles.
            Some(Err(Refusal::Covered | Refusal::UnclearPhoto)) if picture.is_mostly_flat() => Err(refusal),
            // Glare hides tiles just as a dialog does, so report an unclear photo.
            Some(Err(Refusal::Covered)) if refusal != Refusal::Covered => Err(Refusal::UnclearPhoto),
            Some(refused) => refused,
            None => Err(refusal),
        }
    }

    /// Reads the clear tiles of a screenshot that was refused for the others. It gets the checks that a whole one gets.
    pub(crate) fn read_part(&self, picture: &Frame, layout: Layout) -> Option<PartialReading> {
        let inspection = self.inspect_at(picture, layout);
        let SureTiles { difficulty, mut values, shows_arrows } = self.sure_tiles(&inspection)?;
        if self.second_opinion(picture, &layout, difficulty, shows_arrows).is_some() {
            return None;
        }
        for tile in inspection.tiles?.occluded() {
            values[tile] = None;
        }
        let assumptions = Assumption::of_cropping(&layout, difficulty, shows_arrows);
        let perspective = layout.grid.perspective();
        Some(PartialReading { puzzles: vec![difficulty.into()], values, shows_arrows, assumptions, perspective })
    }

    fn confirmed(&self, reading: Reading, picture: &Frame) -> Result<Reading, Refusal> {
        match self.second_opinion(picture, &reading.layout, reading.board().difficulty(), reading.shows_arrows) {
            Some(photo) => self.read_photo(&photo?),
            None => Ok(reading),
        }
    }

    /// What the photo search finds, in the cases where a photo could pass for a screenshot of another board. `None` if
    /// the screenshot's layout stands.
    fn second_opinion(
        &self,
        picture: &Frame,
        layout: &Layout,
        difficulty: Difficulty,
        shows_arrows: bool,
    ) -> Option<Result<Photo, Refusal>> {
        // A slight tilt and grain can hide the rims of Medium's fourth row, so that it reads as Easy. Its glyphs still
        // show.
        let may_be_larger = difficulty == Difficulty::Easy && !layout.is_free_of_grain(picture);
        // A board of arrows that is rotated by a whole step looks upright. Only the text round it can tell.
        let may_be_turned = || shows_arrows && layout.lacks_orientation_cues(picture);
        if !may_be_larger && !may_be_turned() {
            return None;
        }
        match self.find_photo(picture)? {
            Ok(photo) if photo.is_surely_upright => Some(Ok(photo)),
            Ok(photo) if may_be_larger && photo.layout.grid.shape != layout.grid.shape => Some(Ok(photo)),
            Err(Refusal::Covered) if may_be_larger => Some(Err(Refusal::Covered)),
            _ => None,
        }
    }

    /// Reads a capture as live play does: it checks for a mirror, but never treats the capture as a photo.
    pub(crate) fn read_capture(&self, capture: &Frame) -> Result<Reading, Refusal> {
        self.unless_mirrored(self.inspect(capture, None)?, capture, capture)
    }

    /// Whether the photo search finds a board in a picture.
    pub(crate) fn finds_photo_in(&self, picture: &Frame) -> bool {
        matches!(self.find_photo(picture), Some(Ok(_)))
    }

    fn find_photo(&self, picture: &Frame) -> Option<Result<Photo, Refusal>> {
        Photo::find(picture, &Difficulty::SHAPES, self.pins).map(|found| found.map_err(Refusal::from))
    }

    fn read_photo(&self, photo: &Photo) -> Result<Reading, Refusal> {
        match self.unless_mirrored(self.inspect_at(&photo.ink, photo.layout), &photo.ink, &photo.shaded) {
            Ok(reading) => Ok(Reading { photo: Some(photo.perspective), ..reading }),
            // In a photo these are caused by blur or glare, which neither calibrating nor waiting would fix.
            Err(Refusal::UnknownLook | Refusal::Unsure { .. } | Refusal::Turning) => Err(Refusal::UnclearPhoto),
            Err(refusal) => Err(refusal),
        }
    }

    fn unless_mirrored(&self, inspection: Inspection, frame: &Frame, shaded: &Frame) -> Result<Reading, Refusal> {
        self.check_for_mirror(&inspection, frame, shaded).and(inspection.reading)
    }

    /// Refuses a picture that is, or may be, mirrored or rotated. For a photo, `frame` has the ink alone and `shaded`
    /// has the fills too. For a screenshot they are the same.
    pub(crate) fn check_for_mirror(
        &self,
        inspection: &Inspection,
        frame: &Frame,
        shaded: &Frame,
    ) -> Result<(), Refusal> {
        let layout = &inspection.layout;
        let doubts_gear =
            layout.gear_side() == Some(GearSide::Left) && !self.allows_gear_on_left && self.pins.button.is_none();
        let of_sure_tiles = || suspicion_of_arrows(&self.sure_tiles(inspection)?, shaded, layout, doubts_gear);
        let suspicion = match &inspection.reading {
            Ok(_) => of_sure_tiles(),
            Err(_) if self.reads_as_digits_in_a_mirror(frame, layout) => Some(Refusal::Mirrored),
            // The player may correct the other tiles by hand, and play keeps this layout for when they are uncovered.
            Err(Refusal::Unsure { .. } | Refusal::Unsolvable(_)) => of_sure_tiles(),
            // Refuse for now, so that play does not keep this layout until the arrows are at rest and can be checked.
            Err(refusal) => (doubts_gear && *refusal == Refusal::Turning).then_some(Refusal::Turning),
        };
        // Reading the times is slow, so skip it if nothing is suspicious and the gear is on its usual side.
        if suspicion.is_none() && layout.gear_side() == Some(GearSide::Right) {
            return Ok(());
        }
        match (mirror::shows_in_times(frame, layout), suspicion) {
            (Some(true), _) => Err(Refusal::Mirrored),
            (None, Some(refusal)) => Err(refusal),
            _ => Ok(()),
        }
    }

    fn reads_as_digits_in_a_mirror(&self, frame: &Frame, layout: &Layout) -> bool {
        let reading =
            mirror::image_of(frame, layout).and_then(|(mirrored, layout)| self.read_at(&mirrored, &layout).ok());
        reading.is_some_and(|reading| !reading.shows_arrows)
    }
}

/// The refusal to give if the fills, the values or the gear suggest that a board of arrows is mirrored or rotated. The
/// checksum cannot tell, because such a board is still solvable.
fn suspicion_of_arrows(tiles: &SureTiles, shaded: &Frame, layout: &Layout, doubts_gear: bool) -> Option<Refusal> {
    if !tiles.shows_arrows {
        return None;
    }
    let states = tiles.difficulty.states();
    let fills = mirror::fill_order(shaded, layout, &tiles.values, states);
    if layout.button.is_some() {
        return match fills {
            FillOrder::MirroredOrTurned => Some(Refusal::Mirrored),
            FillOrder::Usual => None,
            FillOrder::Turned | FillOrder::Unknown => doubts_gear.then_some(Refusal::MaybeMirrored),
        };
    }
    // Hard's arrows point up and down. Turned by a step, they make an Expert board of two opposite values.
    let are_all_aside_by = |steps: u8| tiles.values.iter().flatten().all(|value| value % (states / 2) == steps);
    let is_hard_turned = tiles.difficulty == Difficulty::Expert && (1..states / 2).any(are_all_aside_by);
    (matches!(fills, FillOrder::MirroredOrTurned | FillOrder::Turned) || is_hard_turned).then_some(Refusal::Sideways)
}

/// Whether a board takes up under a third of its picture's shorter side.
fn is_small(reading: &Reading, picture: &Frame) -> bool {
    let width = reading.perspective().pitch() * reading.layout.grid.width();
    3.0 * width < picture.width().min(picture.height()) as f32
}
