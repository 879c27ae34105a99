//! Finds out whether the hold test can be relied on, by trying it where even a click would be Claim.
//!
//! Nobody has seen the real button held. So the first solved board of a run is held once and then left alone for a moment.
//! The test is used later only if the hold showed, and the board stayed.

use std::time::Duration;

use super::hold::{ButtonLook, Hold};
use crate::bot::timers::{GAME_REACTS, UNKNOWN_LAG};

/// A rehearsal that settles nothing is made again, but not on every board of the night.
const MOST_TRIES: u32 = 5;

/// What holding the button and sliding off it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HoldVerdict {
    /// The hold shows, and the slide clicks nothing.
    Works,
    DoesNotShow,
    Clicks,
    /// The device has no safe way to try.
    Impossible,
}

/// The evidence that a run has for a lost Claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rehearsed {
    pub(crate) hold: HoldVerdict,
    pub(crate) numbers_tick: bool,
}

#[derive(Default)]
pub(super) struct Rehearsal {
    stage: Stage,
    /// A verdict that the caller has yet to be told.
    untold: Option<HoldVerdict>,
    /// The boards on which it has settled nothing.
    vain_tries: u32,
}

#[derive(Default)]
enum Stage {
    #[default]
    Due,
    /// `lag` is the most that the picture can be late. `is_spoilt` says whether the picture was interrupted, which may hide
    /// the pressed look or pass for it: a screenshot has other greys than the video before it.
    Watching {
        hold: Hold,
        lag: Duration,
        is_spoilt: bool,
    },
    /// The hold did not show. That is the verdict if the press that follows is answered promptly, since the game may
    /// otherwise have taken no touches at all.
    Unlit,
    /// It has settled nothing, and is due again at the next board.
    Postponed,
    Done(HoldVerdict),
}

impl Rehearsal {
    #[cfg(test)]
    pub(super) fn with_verdict(verdict: HoldVerdict) -> Self {
        Self { stage: Stage::Done(verdict), ..Self::default() }
    }

    pub(super) fn is_due(&self) -> bool {
        matches!(self.stage, Stage::Due)
    }

    pub(super) fn is_under_way(&self) -> bool {
        matches!(self.stage, Stage::Watching { .. })
    }

    pub(super) fn has_passed(&self) -> bool {
        matches!(self.stage, Stage::Done(HoldVerdict::Works))
    }

    pub(super) fn on_hold(&mut self, hold: Hold, lag: Duration) {
        self.stage = Stage::Watching { hold, lag, is_spoilt: false };
    }

    /// If it ends on a picture that has stopped, and so may hide a click, it returns when the finger lifted.
    pub(super) fn on_picture(
        &mut self,
        button: Option<ButtonLook>,
        is_solved: bool,
        is_frozen: bool,
        taken_at: Duration,
    ) -> Option<Duration> {
        let Stage::Watching { hold, lag, is_spoilt } = &mut self.stage else { return None };
        *is_spoilt |= !hold.has_shown() && (button.is_none() || is_frozen);
        hold.on_picture(button, taken_at);
        // A click would have brought a new board by then, unless the picture has visibly stopped.
        let is_stalled = hold.is_lit() && !*is_spoilt || is_frozen;
        let wait = if is_stalled { UNKNOWN_LAG } else { *lag + GAME_REACTS };
        if !is_solved || taken_at < hold.lifted + wait {
            return None;
        }
        if is_stalled {
            let lifted = hold.lifted;
            self.stage = Stage::Postponed;
            return Some(lifted);
        }
        if *is_spoilt || hold.is_out_of_step {
            self.stage = Stage::Postponed;
        } else if hold.has_shown() {
            self.conclude(HoldVerdict::Works);
        } else {
            self.stage = Stage::Unlit;
        }
        None
    }

    pub(super) fn on_interruption(&mut self) {
        if let Stage::Watching { is_spoilt, .. } = &mut self.stage {
            *is_spoilt = true;
        }
    }

    /// Something other than the slide may have pressed the button, so a new board would prove nothing.
    pub(super) fn call_off(&mut self) {
        if self.is_under_way() {
            self.stage = Stage::Postponed;
        }
    }

    pub(super) fn on_new_board(&mut self, was_answered: bool) {
        match self.stage {
            Stage::Watching { .. } => self.conclude(HoldVerdict::Clicks),
            Stage::Unlit if was_answered => self.conclude(HoldVerdict::DoesNotShow),
            Stage::Unlit | Stage::Postponed => {
                self.vain_tries += 1;
                if self.vain_tries < MOST_TRIES {
                    self.stage = Stage::Due;
                } else {
                    self.conclude(HoldVerdict::DoesNotShow);
                }
            }
            Stage::Due | Stage::Done(_) => {}
        }
    }

    pub(super) fn conclude(&mut self, verdict: HoldVerdict) {
        self.stage = Stage::Done(verdict);
        self.untold = Some(verdict);
    }

    pub(super) fn take_verdict(&mut self) -> Option<HoldVerdict> {
        self.untold.take()
    }
}
