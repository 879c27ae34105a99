//! Reads a captured frame for a front end to show, outside of play.

use std::time::Duration;

use crate::bot::{Obstacle, RecordedFrame};
use crate::games::{AnyBoard, Minigames, SceneReader, TileState};
use crate::imaging::Frame;

pub(crate) type LiveFrame = RecordedFrame<AnyBoard>;

/// `in_play` is a board that this frame may show a later position of.
pub(super) fn read(
    game: &Minigames,
    frame: Frame,
    earlier: Option<&LiveFrame>,
    in_play: Option<AnyBoard>,
) -> LiveFrame {
    let same_size = earlier.filter(|earlier| earlier.frame.area() == frame.area());
    let scene = game.read(&frame, same_size.and_then(|earlier| earlier.layout.as_ref()));
    let layout = scene.as_ref().ok().map(|scene| scene.layout);
    let board = scene.and_then(|scene| match scene.tiles {
        TileState::Read { reading, .. } => {
            let following = in_play.and_then(|in_play| reading.following(&in_play));
            Ok(following.unwrap_or_else(|| reading.board()))
        }
        TileState::Changing(refusal, _) | TileState::Marked(refusal, _) | TileState::Unreadable(refusal) => {
            Err(refusal)
        }
    });
    LiveFrame { frame, at: Duration::ZERO, outcome: board.map_err(Obstacle::Refused), layout }
}

/// Whether the same marks would be drawn on both.
pub(super) fn are_alike(one: &LiveFrame, other: &LiveFrame) -> bool {
    let is_in_place = match (&one.layout, &other.layout) {
        (Some(one), Some(other)) => one.matches(other),
        (one, other) => one.is_none() && other.is_none(),
    };
    one.outcome == other.outcome && is_in_place
}
