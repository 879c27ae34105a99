//! Why play waits or has ended.

use std::fmt::{self, Display, Formatter};

use crate::app::{Advice, Tip};
use crate::bot::{Ending, HoldVerdict, Obstacle, Rehearsed, WaitReason};
use crate::games::Refusal;
use crate::messages::Explain;
use crate::problem::{Fix, Problem};

impl Explain for Obstacle {
    fn problem(&self) -> Problem {
        match self {
            Self::Device(error) => error.problem(),
            Self::Refused(refusal) => live(refusal),
            Self::NoButton => Problem::new(
                "the button under the board does not show",
                "Move anything off it, and make the whole puzzle visible.",
            ),
            Self::ButtonCovered => Problem::new("something lies over the button", "Move it away."),
            Self::DimmedByDialog => {
                Problem::new("the game has dimmed, as it does behind a dialog", "Close the dialog.")
            }
            Self::Frozen => Problem::new("the picture is frozen", "Check the emulator or the mirror."),
        }
    }
}

/// A refusal of the game's live picture, which the player cannot crop or take again.
fn live(refusal: &Refusal) -> Problem {
    let advice = match refusal {
        Refusal::NoBoard => {
            return Problem::new(
                "no puzzle is in view",
                "Open one in the game, and keep its board and button uncovered.",
            );
        }
        Refusal::Blank => "Unlock the screen, and bring the game into view. If it is, change the emulator's renderer.",
        Refusal::Turning => "Switch the game's animation off.",
        Refusal::Sliding => "Let go of the board, or switch the game's animation off.",
        Refusal::Unsure { .. } | Refusal::UnsureOfNumber { .. } => "Move anything off it, or make the game larger.",
        Refusal::UnclearNumbers | Refusal::Misnumbered | Refusal::OddOrder | Refusal::Unsolvable(_) => {
            "Close any dialog, or make the game larger."
        }
        Refusal::SeveralBoards | Refusal::Crowded => "Show only the game in that window.",
        Refusal::Sideways => "Make the button under the board visible.",
        Refusal::Mirrored | Refusal::MaybeMirrored => "Switch off flipping in your mirror program.",
        _ => return refusal.problem(),
    };
    Problem { advice: advice.to_owned(), ..refusal.problem() }
}

impl Explain for WaitReason {
    fn problem(&self) -> Problem {
        match self {
            Self::Obstacle(obstacle) => obstacle.problem(),
            Self::BoardUnsettled => Problem::new("the board keeps changing", "Leave it alone for a moment."),
            Self::MovesNotShown => {
                Problem::new("the taps do not bring the board nearer to solved", "The game may be losing some.")
                    .with_fix("To tap more slowly,", Fix::Set("tap_gap", "250"))
            }
            Self::NoSignOfClaim => Problem::new(
                "the tiles read as solved, but the button shows no sign of Claim",
                "Move the pointer, or anything else, off the button.",
            )
            .with_fix("If the board is not solved,", Fix::Check),
            Self::NoEffect => Problem::new(
                "taps have no effect, or the picture is frozen",
                "See whether the game reacts when you tap it. If the emulator runs as administrator, arrowbot has to as well.",
            )
            .with_fix("To find the cause,", Fix::Check),
            Self::ProvingClaim => Problem::new(
                "arrowbot is making sure that the picture is current, before it presses Claim",
                "This can take a minute, so please leave the button alone.",
            ),
            Self::ClaimNeedsPlayer => Problem::new(
                "the picture says Claim, but it may be frozen or late, and then the button means \"I Give Up!\"",
                "Look at the game itself, and press Claim if it is still there.",
            ),
            Self::AfterRepeatedPress => {
                Problem::new("the picture may be late, after a second press of Claim", "If this keeps happening, restart the mirror.")
            }
            Self::PopupClosed => Problem::new(
                "the puzzle went away after Claim",
                "Open it again, and switch on Restart on Claim, behind the gear next to the button.",
            )
            .with_fix("Or, to show it the way through the menus,", Fix::Teach),
            Self::WayBack(way_back) => way_back.problem(),
        }
    }
}

impl Explain for Rehearsed {
    fn problem(&self) -> Problem {
        const IF_MISSED: &str = "if the game misses a press of Claim, arrowbot";
        let why_no_hold = match self.hold {
            HoldVerdict::Works => {
                return Problem::new(
                    format!("{IF_MISSED} can safely press again"),
                    "It holds the button to make sure.",
                );
            }
            HoldVerdict::DoesNotShow => "The button does not change when it is held",
            HoldVerdict::Clicks => "Sliding off the button clicks it",
            HoldVerdict::Impossible => "This device cannot hold the button safely",
        };
        if self.numbers_tick {
            let how = format!("{why_no_hold}, so it watches the game's numbers above the puzzle to make sure.");
            return Problem::new(format!("{IF_MISSED} can safely press again"), how);
        }
        Problem::new(
            format!("{IF_MISSED} may wait for you to press it"),
            format!("{why_no_hold}, and no numbers tick above the puzzle. A taller window may show them."),
        )
    }
}

impl Explain for Tip {
    fn problem(&self) -> Problem {
        match self {
            Self::AdbLeavesMouseFree => Problem::fact("over adb, arrowbot leaves your mouse and keyboard free")
                .with_fix("To try that, stop, and", Fix::UseAdb),
            Self::RestartIsFaster => Problem::new(
                "it is faster with the game's Restart on Claim, which skips the menus",
                "Switch that on behind the gear next to the button.",
            ),
        }
    }
}

/// It can follow "stopped because".
impl Explain for Ending {
    fn problem(&self) -> Problem {
        match self {
            Self::BoardLimit => Problem::fact("claimed all the boards asked for"),
            Self::StarLimit => Problem::fact("earned all the stars asked for"),
            Self::TimeLimit => Problem::fact("the time is up"),
            Self::DryRun => Problem::fact("this was a dry run, so nothing was tapped"),
            Self::Interrupted => Problem::fact("interrupted"),
            Self::Corner => Problem::fact("the mouse is in a corner of the screen"),
            Self::DeviceFailed(trouble) => trouble.problem(),
            Self::NoEffect => WaitReason::NoEffect.problem(),
            Self::PopupClosed => WaitReason::PopupClosed.problem(),
            Self::ClaimIgnored => Problem::new(
                "Claim has no effect, or the picture is frozen",
                "Check that the game and its mirror respond, and start again.",
            ),
            Self::Stalled { after, waiting_for } => {
                let cause = waiting_for.problem();
                Problem { what: format!("{} (it waited {})", cause.what, humantime::format_duration(*after)), ..cause }
            }
        }
    }
}

impl Display for Advice {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let (better, playing) = (self.better.name, self.playing.name);
        // It rests on a few boards, so it is given only roughly.
        let (tenths, times) = ((10.0 * (self.factor - 1.0)).round(), (2.0 * self.factor).round() / 2.0);
        write!(formatter, "at this pace, {better} would earn about ")?;
        if tenths < 10.0 {
            write!(formatter, "{}% more stars an hour than {playing}", 10.0 * tenths)
        } else {
            write!(formatter, "{times} times as many stars an hour as {playing}")
        }
    }
}
