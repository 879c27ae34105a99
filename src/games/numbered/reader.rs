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
    /// The cells that were read although something lies on them.
    pub(crate) marked: Vec<usize>,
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

/// Reads the tiles, and drops each number that was read through something and might not be there at all.
///
/// Such a number never decides the minigame, since a scribble on the gap could pass for a Torus's highest number. Nor
/// does it count if another tile has it too.
fn read_tiles(frame: &Frame, layout: &Layout) -> Tiles {
    let mut tiles = numerals::read(frame, &layout.grid);
    let values = tiles.sure_values();
    let may_have_gap = Variant::of(Kind::Fifteen, values.len().isqrt()).is_some();
    for cell in tiles.occluded() {
        let value = tiles.each[cell].value;
        let tells_the_minigame = may_have_gap && usize::from(value) == values.len();
        let is_repeated = values.iter().filter(|&&other| other == Some(value)).count() > 1;
        if tells_the_minigame || is_repeated {
            tiles.each[cell] = Tile::UNREAD;
        }
    }
    tiles
}

/// How many numbers are read with nothing on them. It is highest when the board is the right way round.
fn legibility(tiles: &Tiles) -> usize {
    tiles.clear_values().into_iter().flatten().count()
}

/// Reads a picture's tiles the way up in which most are legible. The button may be missing, or be something else.
fn read_upright(picture: &Frame, layout: Layout) -> (Layout, Tiles) {
    let mut best = (layout, read_tiles(picture, &layout));
    for turned in layout.other_turns() {
        if legibility(&best.1) == best.1.each.len() {
            break;
        }
        let tiles = read_tiles(picture, &turned);
        if legibility(&tiles) > legibility(&best.1) {
            best = (turned, tiles);
        }
    }
    best
}

/// Whether nearly all numbers are legible in a mirror, and more than without one.
pub(crate) fn is_mirrored(frame: &Frame, layout: &Layout) -> bool {
    let Some((mirrored, mirrored_layout)) = mirror::image_of(frame, layout) else { return false };
    let tiles = read_tiles(&mirrored, &mirrored_layout);
    let in_a_mirror = legibility(&tiles);
    in_a_mirror + UNDER_A_POINTER >= tiles.each.len() && in_a_mirror > legibility(&read_tiles(frame, layout)) + 1
}

/// The tiles that are clear, and each minigame that they fit.
pub(crate) fn read_part(picture: &Frame, layout: Layout) -> Option<PartialReading> {
    let (layout, tiles) = read_upright(picture, layout);
    let values = tiles.clear_values();
    let variants = [Kind::Fifteen, Kind::Torus].into_iter().filter_map(|kind| Variant::of(kind, values.len().isqrt()));
    let fits =
        |&variant: &Variant| values.iter().flatten().all(|value| Board::solved(variant).numbers().contains(value));
    let puzzles: Vec<Puzzle> = variants.filter(fits).map(Puzzle::from).collect();
    if puzzles.is_empty() || tiles.each.iter().any(|tile| tile.is_moving) {
        return None;
    }
    Some(PartialReading {
        puzzles,
        values,
        shows_arrows: false,
        assumptions: Vec::new(),
        perspective: layout.grid.perspective(),
    })
}

impl Reader {
    /// Reads the board at a known place in a capture.
    pub(crate) fn scene_at(&self, frame: &Frame, layout: Layout) -> Scene<Board> {
        let (caption, tiles) = (layout.caption(frame), read_tiles(frame, &layout));
        let hidden = tiles.each.iter().filter(|tile| !tile.is_sure() && !tile.is_moving).count();
        let part = || KnownTiles(tiles.clear_values());
        let state = match self.board_of(&tiles, frame, &layout) {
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

    /// Reads a picture that a player hands in, whichever way up it is.
    pub(crate) fn read_picture(&self, picture: &Frame, found: Layout) -> Result<Reading, Refusal> {
        let (layout, tiles) = read_upright(picture, found);
        match self.board_of(&tiles, picture, &layout) {
            Ok(board) => Ok(Reading {
                board,
                layout,
                confidences: tiles.each.iter().map(|tile| tile.confidence).collect(),
                marked: numerals::marked(picture, &layout.grid, &tiles),
                caption: layout.caption(picture),
            }),
            Err(_) if is_mirrored(picture, &found) => Err(Refusal::Mirrored),
            Err(refusal) => Err(refusal),
        }
    }

    fn board_of(&self, tiles: &Tiles, frame: &Frame, layout: &Layout) -> Result<Board, Refusal> {
        if 2 * tiles.each.iter().filter(|tile| tile.is_sure() || tile.is_moving).count() <= tiles.each.len() {
            return Err(Refusal::UnclearNumbers);
        }
        if has_number_of_a_larger_board(tiles) {
            return Err(Refusal::Covered);
        }
        if let Some(hidden) = tiles.each.iter().position(|tile| !tile.is_sure() && !tile.is_moving) {
            let place = layout.grid.shape.describe(hidden);
            return Err(if lacks_an_outer_line(tiles, frame, layout) {
                Refusal::Covered
            } else {
                Refusal::UnsureOfNumber { place }
            });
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
            let is_a_level = Variant::ALL.iter().any(|variant| (variant.kind, variant.difficulty) == (kind, only));
            if is_a_level {
                Err(Refusal::OtherDifficulty(only))
            } else {
                Err(Refusal::LacksDifficulty { name: kind.minigame().to_string(), asked: only })
            }
        } else {
            Ok(board)
        }
    }
}

/// Whether a clear number is higher than any board of this size has, as when a 5×5 is cut down to 4×4.
fn has_number_of_a_larger_board(tiles: &Tiles) -> bool {
    let of_this_size = Variant::ALL.into_iter().filter(|variant| variant.cell_count() == tiles.each.len());
    let highest = of_this_size.map(|variant| variant.highest_number()).max();
    tiles.clear_values().into_iter().max().flatten() > highest
}

/// Whether a row or a column at the edge has no clear number, and few outlines. The board is then cut off, and the text
/// beside it was taken for that line. An occluded tile is not clear, since a digit of the game's clock can be read as one.
fn lacks_an_outer_line(tiles: &Tiles, frame: &Frame, layout: &Layout) -> bool {
    let side = tiles.each.len().isqrt();
    let is_unread = |tile: &Tile| !tile.is_moving && (!tile.is_sure() || tile.is_occluded || tile.value == GAP);
    [(0, 1), (side * (side - 1), 1), (0, side), (side - 1, side)].into_iter().any(|(first, stride)| {
        let cells = || (0..side).map(|step| first + step * stride);
        let outlines = || cells().filter(|&cell| numerals::has_outline(frame, &layout.grid, cell)).count();
        cells().all(|cell| is_unread(&tiles.each[cell])) && 2 * outlines() <= side
    })
}
