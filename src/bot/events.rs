//! What the bot tells its caller. All of it is owned data, so that it can cross threads and be worded by any front end.

use std::time::Duration;

use super::proof::Rehearsed;
use super::timers::LONGEST_PROOF;
use crate::device::{DeviceError, Trouble};
use crate::games::{AnyBoard, Estimator, Level, Move, Refusal, Stars};
use crate::vision::taught::StepDoubt;

pub(crate) enum Event {
    /// A new board is about to be played.
    Planned {
        board: AnyBoard,
        moves: Vec<Move>,
    },
    Claimed {
        claimed: ClaimedBoard,
        totals: Totals,
    },
    /// Something has kept the bot from playing for long enough to matter.
    Waiting(WaitReason),
    /// The wait has lasted so long that the player has probably left.
    LongWait,
    /// The wait is over.
    Playing,
    /// Moves have had no effect for a while, and are about to be tried again.
    MovesIgnored,
    /// It is now known how a lost Claim can be proved in this run. It comes once, at one of the first boards.
    Rehearsed(Rehearsed),
    /// The taught steps have led back to a board, so long after the last one was in view.
    Returned {
        after: Duration,
    },
    /// Claim keeps leading to the menus. It comes once.
    RestartIsOff,
}

/// Why the board cannot be seen or touched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Device(DeviceError),
    Refused(Refusal),
    NoButton,
    /// Something lies over the button, and leaves no part of it that is sure to be free.
    ButtonCovered,
    /// The whole game has just become darker, as it does behind a dialog.
    DimmedByDialog,
    Frozen,
}

/// What the bot is waiting for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WaitReason {
    Obstacle(Obstacle),
    /// The board has not stayed the same for long enough to be believed.
    BoardUnsettled,
    /// The picture does not show the outcome that the moves should have had.
    MovesNotShown,
    /// The picture has not changed at all since moves were made.
    NoEffect,
    /// The tiles are in order, but nothing else says that the button means Claim.
    NoSignOfClaim,
    /// The picture says Claim, and the bot is gathering proof that nobody has pressed it since.
    ProvingClaim,
    /// The same, but no proof can be had.
    ClaimNeedsPlayer,
    /// A new board has come, but the picture may be too late to show that a repeated press gave it up.
    AfterRepeatedPress,
    /// The puzzle went away after Claim, and no board has restarted by itself in this run.
    PopupClosed,
    WayBack(WayBack),
}

/// How it stands with the taught steps. A number is a step's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WayBack {
    /// The bot has not led to this screen, so the player may be using it.
    Staying {
        step: u32,
        return_after: Duration,
    },
    /// It awaits the next screen, or proof that its tap was lost.
    OnTheWay,
    /// A tap has not shown, and nothing proves that the picture is current.
    TapUnproved(u32),
    GoesRound,
    Unsure(StepDoubt),
}

impl WayBack {
    pub(super) fn needs_player(self) -> bool {
        matches!(self, Self::TapUnproved(_) | Self::GoesRound)
    }
}

impl WaitReason {
    /// How long this may last while the bot is getting back to the puzzle by itself. `None` if it is not.
    pub(crate) fn time_to_return(&self) -> Option<Duration> {
        match self {
            Self::WayBack(WayBack::Staying { return_after, .. }) => Some(return_after.saturating_add(LONGEST_PROOF)),
            Self::WayBack(WayBack::OnTheWay) => Some(LONGEST_PROOF),
            _ => None,
        }
    }

    /// Whether a step fits the screen, so that there is nothing to teach on it.
    pub(crate) fn is_at_taught_screen(&self) -> bool {
        matches!(self, Self::WayBack(way_back) if !matches!(way_back, WayBack::Unsure(StepDoubt::Dimmed(_) | StepDoubt::Unlike(_))))
    }

    /// Whether the game cannot be seen at all, as when its emulator has closed or hung.
    pub(crate) fn is_game_gone(&self) -> bool {
        matches!(self, Self::Obstacle(Obstacle::Device(_) | Obstacle::Frozen))
    }

    /// Whether some other screen is in plain view.
    pub(crate) fn is_other_screen(&self) -> bool {
        matches!(
            self,
            Self::Obstacle(Obstacle::Refused(Refusal::NoBoard | Refusal::NoBoardInRegion))
                | Self::WayBack(WayBack::Unsure(_))
        )
    }

    /// Whether it is likely to last until the player does something.
    pub(crate) fn needs_player(&self) -> bool {
        match self {
            Self::Obstacle(Obstacle::Device(DeviceError::Unavailable(trouble))) => {
                matches!(trouble, Trouble::WindowUnclear | Trouble::DeviceUnclear | Trouble::Unauthorized)
            }
            Self::WayBack(way_back) => way_back.needs_player(),
            _ => matches!(self, Self::ClaimNeedsPlayer | Self::PopupClosed),
        }
    }
}

/// One board, from first sight to the confirmed claim.
#[derive(Clone, Debug)]
pub(crate) struct ClaimedBoard {
    /// The last position that moves were planned from.
    pub(crate) board: AnyBoard,
    pub(crate) moves: u64,
    /// The length of the first plan.
    pub(crate) planned: u64,
    /// How often the board had to be solved again.
    pub(crate) repairs: u64,
    pub(crate) level: Level,
    /// The number on the button, if it was read for sure.
    pub(crate) reward: Option<u64>,
    pub(crate) time: Duration,
    /// The part of that time in which moves were made.
    pub(crate) moving: Duration,
    /// False if it was disturbed or tried another pace, and so says nothing of later boards.
    pub(crate) is_typical: bool,
}

/// Sums over the claimed boards.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub(crate) boards: u64,
    pub(crate) moves: u64,
    pub(crate) repairs: u64,
    pub(crate) base_stars: u64,
    pub(crate) stars: Stars,
    /// Since the bot started.
    pub(crate) time: Duration,
    pub(crate) moving: Duration,
}

impl Totals {
    pub(super) fn add(&mut self, board: &ClaimedBoard, estimator: &mut Estimator) {
        self.boards += 1;
        self.moves += board.moves;
        self.repairs += board.repairs;
        self.moving += board.moving;
        self.base_stars += u64::from(board.level.base_stars);
        self.stars = self.stars + estimator.price(board.level.base_stars, board.reward);
    }

    pub(crate) fn boards_per_minute(&self) -> f64 {
        if self.boards == 0 { 0.0 } else { 60.0 * self.boards as f64 / self.time.as_secs_f64() }
    }

    pub(crate) fn moves_per_board(&self) -> f64 {
        self.moves as f64 / self.boards.max(1) as f64
    }
}

/// Why the bot stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    BoardLimit,
    StarLimit,
    TimeLimit,
    /// A run that was not to play has come to its first board.
    DryRun,
    /// The controls asked for it.
    Interrupted,
    /// The player put the mouse in a corner of the screen.
    Corner,
    // The rest are waits that outlasted `stall_after`.
    DeviceFailed(Trouble),
    NoEffect,
    ClaimIgnored,
    PopupClosed,
    Stalled {
        after: Duration,
        waiting_for: WaitReason,
    },
}

impl Ending {
    /// The ending for a wait that has gone on for `after`, which is too long.
    pub(super) fn of_wait(waiting_for: WaitReason, after: Duration) -> Self {
        match waiting_for {
            WaitReason::Obstacle(Obstacle::Device(DeviceError::Unavailable(
                trouble @ (Trouble::WindowClosed | Trouble::WindowUnclear | Trouble::TapsRefused),
            ))) => Self::DeviceFailed(trouble),
            WaitReason::NoEffect => Self::NoEffect,
            WaitReason::ProvingClaim | WaitReason::ClaimNeedsPlayer => Self::ClaimIgnored,
            WaitReason::PopupClosed => Self::PopupClosed,
            waiting_for => Self::Stalled { after, waiting_for },
        }
    }

    pub(crate) fn is_limit(&self) -> bool {
        matches!(self, Self::BoardLimit | Self::StarLimit | Self::TimeLimit)
    }

    /// Whether the bot had to stop, and was not asked to.
    pub(crate) fn is_forced(&self) -> bool {
        !self.is_limit() && !matches!(self, Self::DryRun | Self::Interrupted | Self::Corner)
    }

    /// A name for programs, which stays the same from release to release.
    pub(crate) fn code(&self) -> &'static str {
        match self {
            Self::BoardLimit => "board_limit",
            Self::StarLimit => "star_limit",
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
