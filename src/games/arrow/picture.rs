//! Reads a picture that a player hands in: a screenshot, a photo of a screen, or either of them mirrored.
//!
//! Live play needs none of this, and uses [`Reader::inspect`] alone.

use super::reading::Inspection;
use super::{Difficulty, Reader, Reading};
use crate::games::Refusal;
use crate::imaging::Frame;
use crate::vision::{Layout, Photo, mirror};

impl Reader {
    /// Takes the picture for a screenshot, and for a photo only if that fails, since a photo takes far longer.
    pub(super) fn read_picture(&self, picture: &Frame, known: Option<&Layout>) -> Result<Reading, Refusal> {
        let inspection = self.inspect(picture, known);
        let layout = inspection.as_ref().ok().map(|found| found.layout);
        let refusal = match inspection.and_then(|found| self.unless_mirrored(found, picture, picture)) {
            // Turned by a whole step, a board of arrows looks straight. Only the text round it can tell.
            Ok(reading) if reading.shows_arrows && reading.layout.lacks_bearings(picture) => {
                let photo = self.find_photo(picture).and_then(Result::ok).filter(|photo| photo.is_surely_upright);
                return photo.map_or(Ok(reading), |photo| self.read_photo(&photo));
            }
            // A screenshot's fills are witnesses, which reading it as a photo would silence.
            Err(refusal) if layout.is_some_and(|layout| layout.is_free_of_grain(picture)) => return Err(refusal),
            Err(refusal) if !matches!(refusal, Refusal::Blank | Refusal::SeveralBoards | Refusal::Mirrored) => refusal,
            settled => return settled,
        };
        match self.find_photo(picture).map(|photo| self.read_photo(&photo?)) {
            Some(reading @ (Ok(_) | Err(Refusal::Mirrored))) => reading,
            Some(refused) if layout.is_none() => refused,
            _ => Err(refusal),
        }
    }

    /// Reads a capture as play does, and notices a mirror besides.
    pub(crate) fn read_capture(&self, capture: &Frame) -> Result<Reading, Refusal> {
        self.unless_mirrored(self.inspect(capture, None)?, capture, capture)
    }

    /// Whether a picture that shows no straight board is a photo of one.
    pub(crate) fn finds_photo_in(&self, picture: &Frame) -> bool {
        matches!(self.find_photo(picture), Some(Ok(_)))
    }

    fn find_photo(&self, picture: &Frame) -> Option<Result<Photo, Refusal>> {
        Photo::find(picture, &Difficulty::SHAPES, self.pins).map(|found| found.map_err(Refusal::from))
    }

    fn read_photo(&self, photo: &Photo) -> Result<Reading, Refusal> {
        match self.unless_mirrored(self.inspect_at(&photo.ink, photo.layout), &photo.ink, &photo.shaded) {
            Ok(reading) => Ok(Reading { photo: Some(photo.perspective), ..reading }),
            // In a photo these come of blur or glare, which neither calibrating nor waiting would mend.
            Err(Refusal::UnknownLook | Refusal::Unsure { .. } | Refusal::Turning) => Err(Refusal::UnclearPhoto),
            Err(refusal) => Err(refusal),
        }
    }

    /// `shaded` is `frame` with its fills, if those have been taken out.
    fn unless_mirrored(&self, inspection: Inspection, frame: &Frame, shaded: &Frame) -> Result<Reading, Refusal> {
        let layout = &inspection.layout;
        let tiles_say_so = || match &inspection.reading {
            Ok(reading) => {
                let board = reading.board();
                reading.shows_arrows
                    && mirror::shows_in_fills(shaded, layout, board.values(), board.difficulty().states())
            }
            Err(_) => mirror::image_of(frame, layout)
                .and_then(|(mirrored, layout)| self.read_at(&mirrored, &layout).ok())
                .is_some_and(|reading| !reading.shows_arrows),
        };
        let times = || mirror::shows_in_times(frame, layout);
        // The times take longer to make out, so a screenshot that looks usual in every other way is spared them.
        let is_mirrored = if tiles_say_so() {
            times() != Some(false)
        } else {
            !layout.has_room_for_gear_on_right() && times() == Some(true)
        };
        if is_mirrored { Err(Refusal::Mirrored) } else { inspection.reading }
    }
}
