//! Works out what a picture shows, from the reader's scene and the pictures before it.

use std::time::Duration;

use super::events::Obstacle;
use super::signs::Signs;
use super::ticker::FreezeDetector;
use super::timers::{SETTLED, SETTLED_WITH_ANIMATION};
use crate::games::{AnyBoard, AnyTiles, Checksum, KnownTiles, Level, Refusal, Scene, TileState};
use crate::imaging::{Frame, Pixel};
use crate::vision::Layout;

/// A dialog's backdrop leaves less than this share of the caption's contrast. Solving a board dims only the tiles.
const DIMMED_BY_DIALOG: f32 = 0.6;
/// A video's sides are rounded to multiples of 8 or 16, which changes them by up to this share.
const SIZE_ROUNDING: f32 = 0.03;
/// The boards for which animation counts as on after it was last seen. With it on, nearly every board shows it.
const ANIMATED_BOARDS: u32 = 4;

/// One capture, and what the reader made of it.
pub(crate) struct Picture<'a> {
    /// `None` if the capture failed.
    pub(crate) frame: Option<&'a Frame>,
    pub(crate) scene: Result<Scene, Obstacle>,
    pub(crate) began: Duration,
    /// The time to capture and read it.
    pub(crate) took: Duration,
}

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub(super) enum Sight {
    Board(VisibleBoard),
    /// The board is in plain view, but between two positions, or has the pointer on a tile.
    Changing {
        layout: Layout,
        refusal: Refusal,
        part: KnownTiles,
    },
    Blocked(Obstacle),
}

/// A board that is readable, uncovered and has its button.
pub(super) struct VisibleBoard {
    pub(super) tiles: AnyTiles,
    /// The board that the tiles most likely show, whatever is in play.
    pub(super) board: AnyBoard,
    pub(super) layout: Layout,
    pub(super) button: Pixel,
    pub(super) signs: Signs,
    /// When the capture began.
    pub(super) at: Duration,
    /// When this board began to show without a break.
    pub(super) since: Duration,
    /// Whether the board that was read before it was another.
    pub(super) has_changed: bool,
}

impl VisibleBoard {
    pub(super) fn still_for(&self) -> Duration {
        self.at - self.since
    }
}

impl Sight {
    pub(super) fn board(&self) -> Result<AnyBoard, Obstacle> {
        match self {
            Self::Board(visible) => Ok(visible.board),
            Self::Changing { refusal, .. } => Err(Obstacle::Refused(refusal.clone())),
            Self::Blocked(obstacle) => Err(obstacle.clone()),
        }
    }
}

#[derive(Default)]
pub(super) struct Interpreter {
    frame_size: (u32, u32),
    /// Where the board was last seen in a frame of that size.
    pub(super) layout: Option<Layout>,
    /// The caption's contrast with no dialog open.
    undimmed_contrast: f32,
    freeze_detector: FreezeDetector,
    /// Whether captures show the pointer. One or two unreadable tiles then do not cut a run of moves short.
    pub(super) shows_pointer: bool,
    last_board: Option<AnyBoard>,
    /// Since when that board has shown without a break, if it still does.
    still_since: Option<Duration>,
    /// When a board last came into view, changed or went out of view.
    pub(super) changed_at: Duration,
    animated_boards_left: u32,
    /// The level that was last played. The next board is of the same, unless the player changes it.
    expected_level: Option<Level>,
}

impl Interpreter {
    pub(super) fn interpret(&mut self, Picture { frame, scene, began, .. }: Picture<'_>) -> Sight {
        frame.into_iter().for_each(|frame| self.note_size((frame.width(), frame.height())));
        let sight = scene.and_then(|scene| self.interpret_scene(frame, scene, began)).unwrap_or_else(Sight::Blocked);
        if !matches!(sight, Sight::Board(_)) && self.still_since.take().is_some() {
            self.changed_at = began;
        }
        sight
    }

    fn note_size(&mut self, size: (u32, u32)) {
        if size == self.frame_size {
            return;
        }
        // More detail of the same screen does not end a dialog or a freeze.
        if is_enlargement(self.frame_size, size) {
            self.freeze_detector.expect_other_size();
        } else {
            self.undimmed_contrast = 0.0;
        }
        self.frame_size = size;
        self.layout = None;
    }

    fn interpret_scene(&mut self, frame: Option<&Frame>, scene: Scene, at: Duration) -> Result<Sight, Obstacle> {
        let layout = scene.layout;
        let (caption, button) = scene.caption.zip(layout.button_area()).ok_or(Obstacle::NoButton)?;
        if caption.contrast < DIMMED_BY_DIALOG * self.undimmed_contrast {
            return Err(Obstacle::DimmedByDialog);
        }
        self.layout = Some(layout);

        let new_board = match &scene.tiles {
            TileState::Read { reading, .. } => Some(reading.board()).filter(|&board| self.last_board != Some(board)),
            _ => None,
        };
        let has_changed = new_board.is_some();
        self.last_board = new_board.or(self.last_board);
        if frame.is_some_and(|frame| self.freeze_detector.is_frozen(frame, &layout, has_changed, at)) {
            return Err(Obstacle::Frozen);
        }
        match scene.tiles {
            TileState::Read { reading: tiles, strength } => {
                let since = self.still_since.filter(|_| !has_changed).unwrap_or(at);
                (self.still_since, self.changed_at) = (Some(since), since);
                let (board, button, signs) = (tiles.board(), button.centre(), Signs { caption, strength });
                Ok(Sight::Board(VisibleBoard { tiles, board, layout, button, signs, at, since, has_changed }))
            }
            TileState::Changing(refusal, part) => {
                if refusal.shows_motion() {
                    self.animated_boards_left = ANIMATED_BOARDS;
                }
                Ok(Sight::Changing { layout, refusal, part })
            }
            TileState::Occluded(refusal, part) if self.shows_pointer => Ok(Sight::Changing { layout, refusal, part }),
            TileState::Occluded(refusal, _) | TileState::Unreadable(refusal) => Err(Obstacle::Refused(refusal)),
        }
    }

    /// Forgets how long the board has been still, because it may have been touched.
    pub(super) fn break_stillness(&mut self) {
        self.still_since = None;
    }

    /// Takes a board that is about to be played as the game's normal look, with no dialog.
    pub(super) fn begin_board(&mut self, visible: &VisibleBoard) {
        self.expected_level = Some(visible.board.level());
        if !visible.signs.is_covered() {
            self.undimmed_contrast = visible.signs.caption.contrast;
        }
    }

    pub(super) fn board_ends(&mut self) {
        self.animated_boards_left = self.animated_boards_left.saturating_sub(1);
    }

    /// Whether a reading has stayed the same for long enough to be believed.
    pub(super) fn has_settled(&self, visible: &VisibleBoard) -> bool {
        visible.still_for() >= self.time_to_settle(visible.board.level())
    }

    fn time_to_settle(&self, level: Level) -> Duration {
        match level.checksum {
            // Tiles in mid-turn can pass the checksum of another level with the same shape, but not their own.
            Checksum::Weak | Checksum::Strong if self.expected_level == Some(level) => Duration::ZERO,
            _ if self.animated_boards_left > 0 => SETTLED_WITH_ANIMATION,
            Checksum::None | Checksum::Weak => SETTLED,
            Checksum::Strong => Duration::ZERO,
        }
    }
}

fn is_enlargement(before: (u32, u32), after: (u32, u32)) -> bool {
    let (across, down) = (after.0 as f32 / before.0 as f32, after.1 as f32 / before.1 as f32);
    across.min(down) >= 1.0 - SIZE_ROUNDING && (across / down - 1.0).abs() <= SIZE_ROUNDING
}

#[cfg(test)]
mod tests;
