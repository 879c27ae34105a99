//! The last few frames, kept so that a forced stop can be reported with what led to it.

use std::collections::VecDeque;
use std::time::Duration;

use super::events::Obstacle;
use crate::imaging::{Area, Frame};
use crate::vision::Layout;

/// Enough for a board's whole course, and at most 50 MB of 4K frames.
const KEPT_FRAMES: usize = 6;
/// In board widths. The reader needs to see a little beyond the button's outline.
const MARGIN: f32 = 0.05;

/// A frame, and what was made of it.
#[derive(Clone)]
pub(crate) struct RecordedFrame<B> {
    pub(crate) frame: Frame,
    pub(crate) at: Duration,
    pub(crate) outcome: Result<B, Obstacle>,
    /// Where the board was last found in a frame of this size.
    pub(crate) layout: Option<Layout>,
}

impl<B> RecordedFrame<B> {
    /// The frame without whatever else is around the game's popup, which may be private.
    pub(crate) fn cut_to_game(&self) -> Frame {
        self.game_area().and_then(|area| self.frame.cut(area)).unwrap_or_else(|| self.frame.clone())
    }

    /// The board and its button, with a margin.
    pub(crate) fn game_area(&self) -> Option<Area> {
        let layout = self.layout?;
        let (board, button) = (layout.grid.bounds(), layout.button_area()?);
        Some(board.joined(button).grown(MARGIN * layout.grid.width() * layout.grid.pitch()))
    }
}

pub(super) struct FrameLog<B>(VecDeque<RecordedFrame<B>>);

impl<B: PartialEq> FrameLog<B> {
    pub(super) fn new() -> Self {
        Self(VecDeque::new())
    }

    /// A frame replaces the one before if it says the same, so that a long wait does not push out what led to it.
    pub(super) fn keep(&mut self, recorded: RecordedFrame<B>) {
        self.0.pop_back_if(|last| last.outcome == recorded.outcome);
        if self.0.len() == KEPT_FRAMES {
            self.0.pop_front();
        }
        self.0.push_back(recorded);
    }

    pub(super) fn latest(&self) -> Option<&RecordedFrame<B>> {
        self.0.back()
    }

    pub(super) fn latest_read(&self) -> Option<&RecordedFrame<B>> {
        self.0.iter().rfind(|recorded| recorded.outcome.is_ok())
    }

    pub(super) fn into_frames(self) -> Vec<RecordedFrame<B>> {
        self.0.into()
    }
}
