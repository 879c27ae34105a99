//! Works out what a picture shows, from the reader's scene and the pictures before it.

use std::time::Duration;

use super::events::Obstacle;
use super::signs::Signs;
use super::timers::{DIMMED_FOR, SCREEN_SETTLED, SETTLED, SETTLED_WITH_ANIMATION};
use crate::games::{AnyBoard, AnyTiles, Checksum, KnownTiles, Level, Minigame, Refusal, Scene, TileState};
use crate::imaging::{Frame, Pixel};
use crate::vision::taught::{Recognition, StepInView};
use crate::vision::{Caption, Layout};

/// A dialog's backdrop leaves less than this share of the caption's contrast. Solving a board dims only the tiles.
const DIMMED_BY_DIALOG: f32 = 0.6;
/// The boards for which animation counts as on after it was last seen. With it on, nearly every board shows it.
const ANIMATED_BOARDS: u32 = 4;
/// A landmark that has moved by less than this share of its height is at rest.
const SAME_PLACE: f32 = 0.25;

/// One capture, and what the reader made of it.
pub(crate) struct Picture<'a> {
    /// `None` if the capture failed.
    pub(crate) frame: Option<&'a Frame>,
    pub(crate) scene: Result<Scene, Obstacle>,
    /// What it shows of the taught steps. `None` if there are none to follow.
    pub(crate) steps: Option<Recognition>,
    pub(crate) began: Duration,
    /// The time to capture and read it.
    pub(crate) took: Duration,
}

pub(super) enum Sight {
    Board(VisibleBoard),
    Partial(PartialBoard),
    Blocked(Obstacle),
}

/// A board in plain view that cannot be read whole: it is between two positions, or a tile or two are hidden.
pub(super) struct PartialBoard {
    pub(super) known: KnownTiles,
    pub(super) refusal: Refusal,
    /// Whether the tiles look as they do in mid-move, with nothing over them.
    pub(super) is_changing: bool,
    pub(super) layout: Layout,
    pub(super) caption: Caption,
    /// When the capture began.
    pub(super) at: Duration,
    /// When just these tiles began to show without a break.
    pub(super) since: Duration,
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
}

/// A screen on which one taught step fits.
#[derive(Clone, Copy)]
pub(super) struct TaughtScreen {
    pub(super) step: StepInView,
    /// When the capture began.
    pub(super) at: Duration,
    /// When the step began to show in this place without a break.
    pub(super) since: Duration,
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
            Self::Partial(partial) => Err(partial.obstacle()),
            Self::Blocked(obstacle) => Err(obstacle.clone()),
        }
    }

    pub(super) fn layout(&self) -> Option<&Layout> {
        match self {
            Self::Board(VisibleBoard { layout, .. }) | Self::Partial(PartialBoard { layout, .. }) => Some(layout),
            Self::Blocked(_) => None,
        }
    }
}

impl PartialBoard {
    pub(super) fn obstacle(&self) -> Obstacle {
        Obstacle::Refused(self.refusal.clone())
    }
}

/// What a picture shows of the tiles, for telling whether the next shows the same.
#[derive(PartialEq)]
enum Shown {
    Whole(AnyBoard),
    Part(KnownTiles),
}

#[derive(Default)]
pub(super) struct Interpreter {
    frame_size: (u32, u32),
    /// Where the board was last seen in a frame of that size.
    pub(super) layout: Option<Layout>,
    /// The caption's contrast with no dialog open, and when the game was last seen so bright.
    usual_contrast: f32,
    bright_at: Duration,
    /// What the tiles have shown without a break since `changed_at`.
    still: Option<Shown>,
    /// When the tiles or a taught screen last came into view, changed or went out of view.
    pub(super) changed_at: Duration,
    /// The taught screen in the latest picture, settled or not.
    pub(super) taught: Option<TaughtScreen>,
    animated_boards_left: u32,
    /// The level that was last played. The next board is of the same, unless the player changes it.
    pub(super) expected_level: Option<Level>,
    pub(super) has_played_torus: bool,
}

impl Interpreter {
    pub(super) fn interpret(&mut self, Picture { frame, scene, began, .. }: Picture<'_>) -> Sight {
        if let Some(frame) = frame
            && self.frame_size != (frame.width(), frame.height())
        {
            self.frame_size = (frame.width(), frame.height());
            self.layout = None;
        }
        let sight = scene.and_then(|scene| self.interpret_scene(scene, began)).unwrap_or_else(Sight::Blocked);
        if matches!(sight, Sight::Blocked(_)) && self.still.take().is_some() {
            self.changed_at = began;
        }
        sight
    }

    /// Takes what a picture shows of the steps, and returns its taught screen if that has settled.
    pub(super) fn interpret_steps(&mut self, recognition: Recognition, at: Duration) -> Option<TaughtScreen> {
        let earlier = self.taught.take();
        let Recognition::Step(step) = recognition else {
            if earlier.is_some() {
                self.changed_at = at;
            }
            return None;
        };
        let is_same = |earlier: &TaughtScreen| {
            earlier.step.number == step.number
                && earlier.step.tap.distance(step.tap) <= SAME_PLACE * step.landmark.height()
        };
        let since = earlier.filter(is_same).map_or(at, |earlier| earlier.since);
        self.changed_at = since;
        self.taught = Some(TaughtScreen { step, at, since });
        if at >= since + SCREEN_SETTLED { self.taught } else { None }
    }

    /// Where the pointer hides nothing that matters: beside the board, or else in the part that the game's graph takes up.
    pub(super) fn pointer_rest(&self) -> Pixel {
        let (width, height) = self.frame_size;
        self.layout.map_or(Pixel::new(0.1 * width as f32, 0.17 * height as f32), |layout| layout.pointer_rest())
    }

    fn interpret_scene(&mut self, scene: Scene, at: Duration) -> Result<Sight, Obstacle> {
        let layout = scene.layout;
        // It may be the pointer that hides the button, and the layout says where to move that.
        self.layout = Some(layout);
        let (caption, button) = scene.caption.zip(layout.button_area()).ok_or(Obstacle::NoButton)?;
        if self.is_behind_dialog(&caption, &scene.tiles, at) {
            return Err(Obstacle::DimmedByDialog);
        }

        let is_changing = matches!(scene.tiles, TileState::Changing(..));
        match scene.tiles {
            TileState::Read { reading: tiles, strength } => {
                let board = tiles.board();
                let since = self.showing_since(Shown::Whole(board), at);
                let signs = Signs { caption, strength };
                Ok(Sight::Board(VisibleBoard { tiles, board, layout, button: button.centre(), signs, at, since }))
            }
            TileState::Changing(refusal, known) | TileState::Occluded(refusal, known) => {
                if refusal.shows_motion() {
                    self.animated_boards_left = ANIMATED_BOARDS;
                }
                let since = self.showing_since(Shown::Part(known.clone()), at);
                Ok(Sight::Partial(PartialBoard { known, refusal, is_changing, layout, caption, at, since }))
            }
            TileState::Unreadable(refusal) => Err(Obstacle::Refused(refusal)),
        }
    }

    /// Whether the game has dimmed for a dialog. A drop in brightness that lasts, and leaves the tiles in view, becomes
    /// the usual look.
    fn is_behind_dialog(&mut self, caption: &Caption, tiles: &TileState, at: Duration) -> bool {
        if caption.contrast < DIMMED_BY_DIALOG * self.usual_contrast {
            if at < self.bright_at + DIMMED_FOR || matches!(tiles, TileState::Unreadable(_)) {
                return true;
            }
            log::info!("the picture has stayed darker, and the board is in view, so it is taken as it is");
            self.usual_contrast = caption.contrast;
        }
        self.bright_at = at;
        false
    }

    /// Takes what a picture shows of the tiles, and returns since when they have been so.
    fn showing_since(&mut self, shown: Shown, at: Duration) -> Duration {
        if self.still.as_ref() != Some(&shown) {
            self.still = Some(shown);
            self.changed_at = at;
        }
        self.changed_at
    }

    /// Forgets how long the picture has been still, because it may have been touched.
    pub(super) fn break_stillness(&mut self) {
        self.taught = None;
        self.still = None;
    }

    /// Takes a board that is about to be played as the game's normal look, with no dialog.
    pub(super) fn begin_board(&mut self, visible: &VisibleBoard) {
        self.expected_level = Some(visible.board.level());
        self.has_played_torus |= visible.board.level().minigame == Minigame::Torus;
        if !visible.signs.is_covered() {
            self.usual_contrast = visible.signs.caption.contrast;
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

#[cfg(test)]
mod tests;
