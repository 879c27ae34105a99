//! The last few frames, kept so that a forced stop can be reported with what led to it.

use std::collections::VecDeque;

use super::LiveFrame;

/// Enough for a board's whole course, and at most 50 MB of 4K frames.
const KEPT_FRAMES: usize = 6;

#[derive(Default)]
pub(super) struct FrameLog(VecDeque<LiveFrame>);

impl FrameLog {
    /// A frame replaces the one before if it says the same, so that a long wait does not push out what led to it.
    pub(super) fn keep(&mut self, recorded: LiveFrame) {
        self.0.pop_back_if(|last| last.outcome == recorded.outcome);
        if self.0.len() == KEPT_FRAMES {
            self.0.pop_front();
        }
        self.0.push_back(recorded);
    }

    pub(super) fn latest(&self) -> Option<&LiveFrame> {
        self.0.back()
    }

    pub(super) fn latest_read(&self) -> Option<&LiveFrame> {
        self.0.iter().rfind(|recorded| recorded.outcome.is_ok())
    }

    pub(super) fn into_frames(self) -> Vec<LiveFrame> {
        self.0.into()
    }
}
