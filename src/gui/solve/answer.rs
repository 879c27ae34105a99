//! A screenshot that has been read and solved.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::{RgbImage, imageops};

use crate::games::{Course, Minigames};
use crate::gui::files::HandedIn;
use crate::gui::words;
use crate::imaging::{Area, Pixel};
use crate::store::files;

/// Round the tiles' centres, in tiles.
const MARGIN: f32 = 0.7;

pub(super) struct Answer {
    pub(super) source: Option<PathBuf>,
    pub(super) course: Course,
    pub(super) assumptions: Vec<String>,
    /// The whole picture with the moves drawn on it, for saving.
    pub(super) overlay: Arc<RgbImage>,
    /// The picture's board with nothing drawn on it, and the tiles' centres in that.
    pub(super) close_up: Arc<RgbImage>,
    pub(super) tiles: Vec<Pixel>,
}

impl Answer {
    pub(super) fn to(picture: &HandedIn, game: &Minigames) -> Result<Self, String> {
        let (frame, colours) = picture.decode()?;
        let reading = game.read_picture(&frame).map_err(|refusal| words::sentence(&refusal.problem_with(&frame)))?;
        let (course, tiles) = (Course::of(reading.board()), reading.tiles());
        let centres = tiles.iter().map(|&tile| Area::between(tile, tile)).reduce(Area::joined);
        let area = centres.expect("a board has tiles").grown(MARGIN * tiles[0].distance(tiles[1]));
        let [left, top, right, bottom] = [area.left, area.top, area.right, area.bottom].map(|edge| edge as u32);
        Ok(Self {
            source: picture.path().map(Path::to_owned),
            assumptions: game.assumptions(&reading, &frame),
            close_up: imageops::crop_imm(&colours, left, top, right - left, bottom - top).to_image().into(),
            tiles: tiles.iter().map(|tile| Pixel::new(tile.x - left as f32, tile.y - top as f32)).collect(),
            overlay: reading.overlay(colours, &course.moves).into(),
            course,
        })
    }

    pub(super) fn suggested_name(&self) -> PathBuf {
        let home = || directories::UserDirs::new().map(|user| user.picture_dir().unwrap_or(user.home_dir()).to_owned());
        let source = self.source.clone().unwrap_or_else(|| home().unwrap_or_default().join("screenshot"));
        files::name_for_overlay(&source)
    }
}
