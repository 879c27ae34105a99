//! From a board's tiles to a reading: the gap tells the minigame, and every number has to show once.

use super::{Board, Kind, Variant};
use crate::games::arrow::Difficulty;
use crate::games::fifteen::GAP;
use crate::games::{
    GlyphStrength, KnownTiles, PartialReading, Puzzle, Refusal, Scene, TileState, UNDER_A_POINTER, Wanted,
};
use crate::imaging::{Frame, Pixel};
use crate::vision::tiles::{Tile, Tiles};
use crate::vision::{Caption, Layout, mirror, numerals};

/// The numbers' contrast on an unsolved board, as a fraction of the caption's. Both are drawn in the same ink.
const USUAL_STRENGTH: f32 = 1.0;

pub(crate) struct Reader {
    pub(crate) wanted: Wanted,
    pub(crate) only_difficulty: Option<Difficulty>,
}

/// A board with every tile sure.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub(crate) board: Board,
    pub(crate) layout: Layout,
    pub(crate) confidences: Vec<f32>,
    caption: Option<Caption>,
}

impl Reading {
    pub(crate) fn button(&self) -> Option<Pixel> {
        self.layout.button_area().map(|area| area.centre())
    }

    pub(crate) fn reward(&self) -> Option<u64> {
        self.caption.as_ref().filter(|_| self.board.is_solved())?.number()
    }
}

/// The tiles that are sure, and each minigame that they fit.
pub(crate) fn read_part(picture: &Frame, layout: &Layout) -> Option<PartialReading> {
    let tiles = numerals::read(picture, &layout.grid);
    let values = tiles.sure_values();
    let variants = [Kind::Fifteen, Kind::Torus].into_iter().filter_map(|kind| Variant::of(kind, values.len().isqrt()));
    let fits =
        |&variant: &Variant| values.iter().flatten().all(|value| Board::solved(variant).numbers().contains(value));
    let puzzles: Vec<Puzzle> = variants.filter(fits).map(Puzzle::from).collect();
    let is_of_use = !puzzles.is_empty() && !tiles.each.iter().any(|tile| tile.is_moving);
    is_of_use.then_some(PartialReading { puzzles, values, shows_arrows: false, perspective: layout.grid.perspective() })
}

impl Reader {
    /// Reads the board at a known place in a capture.
    pub(crate) fn scene_at(&self, frame: &Frame, layout: Layout) -> Scene<Board> {
        let (caption, tiles) = (layout.caption(frame), numerals::read(frame, &layout.grid));
        let hidden = tiles.each.iter().filter(|tile| !tile.is_sure() && !tile.is_moving).count();
        let part = || KnownTiles(tiles.clear_values());
        let state = match self.board_of(&tiles, &layout) {
            Ok(board) => {
                let measured = caption.as_ref().and_then(|caption| tiles.strength(caption));
                let strength = measured.map(|measured| GlyphStrength { measured, usual: USUAL_STRENGTH });
                TileState::Read { reading: board, strength }
            }
            // A picture that is torn in mid-move has some numbers twice.
            Err(refusal @ (Refusal::Sliding | Refusal::Misnumbered | Refusal::OddOrder)) => {
                TileState::Changing(refusal, part())
            }
            Err(refusal) if (1..=UNDER_A_POINTER).contains(&hidden) => TileState::Occluded(refusal, part()),
            Err(refusal) => TileState::Unreadable(refusal),
        };
        Scene { layout, caption, tiles: state }
    }

    /// Reads a picture that a player hands in. If the numbers cannot be read as the layout has them, it tries the other
    /// rotations.
    pub(crate) fn read_picture(&self, picture: &Frame, layout: Layout) -> Result<Reading, Refusal> {
        let read = |frame: &Frame, layout: Layout| {
            let tiles = numerals::read(frame, &layout.grid);
            let confidences = tiles.each.iter().map(|tile| tile.confidence).collect();
            self.board_of(&tiles, &layout).map(|board| Reading {
                board,
                layout,
                confidences,
                caption: layout.caption(frame),
            })
        };
        read(picture, layout).or_else(|refusal| {
            let turned = layout.other_turns().find_map(|turned| read(picture, turned).ok());
            turned.ok_or_else(|| if self.is_mirrored(picture, &layout) { Refusal::Mirrored } else { refusal })
        })
    }

    pub(crate) fn is_mirrored(&self, frame: &Frame, layout: &Layout) -> bool {
        let reads =
            |(frame, layout): (Frame, Layout)| self.board_of(&numerals::read(&frame, &layout.grid), &layout).is_ok();
        mirror::image_of(frame, layout).is_some_and(reads)
    }

    fn board_of(&self, tiles: &Tiles, layout: &Layout) -> Result<Board, Refusal> {
        if 2 * tiles.each.iter().filter(|tile| tile.is_sure() || tile.is_moving).count() <= tiles.each.len() {
            return Err(Refusal::UnclearNumbers);
        }
        if let Some(hidden) = tiles.each.iter().position(|tile| !tile.is_sure() && !tile.is_moving) {
            let place = layout.grid.shape.describe(hidden);
            return Err(if lacks_an_outer_line(tiles) { Refusal::Covered } else { Refusal::UnsureOfNumber { place } });
        }
        if !tiles.each.iter().all(Tile::is_sure) {
            return Err(Refusal::Sliding);
        }
        let numbers: Vec<u8> = tiles.each.iter().map(|tile| tile.value).collect();
        let kind = if numbers.contains(&GAP) { Kind::Fifteen } else { Kind::Torus };
        let board = Variant::of(kind, numbers.len().isqrt()).and_then(|variant| Board::new(variant, &numbers));
        let board = board.ok_or(Refusal::Misnumbered)?;
        if !board.is_solvable() {
            Err(Refusal::OddOrder)
        } else if !self.wanted.includes(kind.minigame()) {
            Err(Refusal::unwanted(kind.minigame()))
        } else if let Some(only) = self.only_difficulty.filter(|&only| only != board.variant().difficulty) {
            Err(Refusal::OtherDifficulty(only))
        } else {
            Ok(board)
        }
    }
}

/// Whether a row or a column at the edge has no clear number. The board is then cut off, and the text beside it was
/// taken for that line. An occluded tile is not clear, since a digit of the game's clock can be read as one.
fn lacks_an_outer_line(tiles: &Tiles) -> bool {
    let side = tiles.each.len().isqrt();
    let is_unread = |tile: &Tile| !tile.is_moving && (!tile.is_sure() || tile.is_occluded || tile.value == GAP);
    [(0, 1), (side * (side - 1), 1), (0, side), (side - 1, side)]
        .into_iter()
        .any(|(first, stride)| tiles.each[first..].iter().step_by(stride).take(side).all(is_unread))
}
