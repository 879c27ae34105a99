//! What the bot tells its caller.

use std::time::Duration;

use crate::games::arrow::{Board, Difficulty, Solution};

pub(crate) enum Event<'a> {
    /// A new board is about to be tapped.
    Planned(&'a Board, &'a Solution),
    Claimed(&'a Claimed, &'a Totals),
    /// The board cannot be seen or tapped, for this reason.
    Waiting(&'a str),
    Paused,
    /// The wait or the pause is over.
    Playing,
    Notice(&'a str),
}

/// One board, from first sight to the confirmed claim.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claimed {
    pub(crate) difficulty: Difficulty,
    pub(crate) taps: u64,
    pub(crate) fewest: u64,
    /// How often the board had to be solved again.
    pub(crate) repairs: u64,
    pub(crate) time: Duration,
}

/// Sums over the claimed boards.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub(crate) boards: u64,
    pub(crate) taps: u64,
    pub(crate) repairs: u64,
    pub(crate) base_stars: u64,
    pub(crate) time: Duration,
}

impl Totals {
    pub(super) fn add(&mut self, board: &Claimed) {
        self.boards += 1;
        self.taps += board.taps;
        self.repairs += board.repairs;
        self.base_stars += u64::from(board.difficulty.base_stars());
    }

    pub(crate) fn boards_per_minute(&self) -> f64 {
        if self.boards == 0 { 0.0 } else { 60.0 * self.boards as f64 / self.time.as_secs_f64() }
    }

    pub(crate) fn taps_per_board(&self) -> f64 {
        self.taps as f64 / self.boards.max(1) as f64
    }
}

/// Why a run ended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Ending {
    #[error("claimed all the boards asked for")]
    BoardLimit,
    #[error("the time is up")]
    TimeLimit,
    #[error("this was a dry run, so nothing was tapped")]
    DryRun,
    #[error("interrupted")]
    Interrupted,
    #[error("the mouse is in a corner of the screen")]
    Corner,
    #[error("{0}")]
    DeviceFailed(String),
    #[error(
        "taps have no effect, or the picture is frozen; check that the game reacts when you tap it, and run \
         `arrowbot doctor`. If the emulator runs as administrator, arrowbot has to as well"
    )]
    NoEffect,
    #[error("Claim was pressed three times with no effect; press it yourself, and start again")]
    ClaimIgnored,
    #[error(
        "the puzzle went away after Claim; switch on Restart on Claim, behind the gear next to the button, and start again"
    )]
    PopupClosed,
    #[error("nothing has progressed for {}: {reason}", humantime::format_duration(*.after))]
    Stalled { after: Duration, reason: String },
}

impl Ending {
    /// Whether the bot had to stop, and was not asked to.
    pub(crate) fn is_forced(&self) -> bool {
        !matches!(self, Self::BoardLimit | Self::TimeLimit | Self::DryRun | Self::Interrupted | Self::Corner)
    }

    /// A name for programs, which stays the same from release to release.
    pub(crate) fn code(&self) -> &'static str {
        match self {
            Self::BoardLimit => "board_limit",
            Self::TimeLimit => "time_limit",
            Self::DryRun => "dry_run",
            Self::Interrupted => "interrupted",
            Self::Corner => "corner",
            Self::DeviceFailed(_) => "device_failed",
            Self::NoEffect => "no_effect",
            Self::ClaimIgnored => "claim_ignored",
            Self::PopupClosed => "popup_closed",
            Self::Stalled { .. } => "stalled",
        }
    }
}
