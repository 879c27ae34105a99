//! The usual English for the data in events. Reports use it, and so may any front end that has no words of its own.

pub(crate) mod stars;

use std::fmt::{self, Display, Formatter};

use crate::bot::{Advice, Ending, Obstacle, WaitReason};
use crate::games::Refusal;

const NO_EFFECT: &str = "taps have no effect, or the picture is frozen; check that the game reacts when you tap it, and \
                         run `arrowbot doctor`. If the emulator runs as administrator, arrowbot has to as well";

/// Drops the number that Rust adds to the system's own words, as in "No such file or directory (os error 2)".
pub(crate) fn without_error_numbers(message: &str) -> String {
    let mut pieces = message.split(" (os error ");
    let first = pieces.next().unwrap_or_default();
    [first].into_iter().chain(pieces.map(|piece| piece.split_once(')').map_or(piece, |(_, rest)| rest))).collect()
}

impl Display for Obstacle {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Device(error) => return error.fmt(formatter),
            Self::Refused(Refusal::Turning) => "the arrows keep turning; switch the game's animation off",
            Self::Refused(Refusal::Sliding) => "the tiles keep sliding; let go of the board, or switch the game's animation off",
            Self::Refused(refusal) => return refusal.fmt(formatter),
            Self::NoButton => {
                "the button under the board does not show; make the whole puzzle visible, and check any `button` in your profile"
            }
            Self::ButtonCovered => "something lies over the button; move it away",
            Self::DimmedByDialog => "the game has dimmed as it does behind a dialog; close the dialog",
            Self::Frozen => "the picture is frozen; check the emulator or the mirror",
        })
    }
}

impl Display for WaitReason {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Obstacle(obstacle) => return obstacle.fmt(formatter),
            Self::BoardUnsettled => "the board keeps changing",
            Self::MovesNotShown => "the taps do not bring the board nearer to solved; try a longer --tap-gap",
            Self::NoSignOfClaim => {
                "the tiles read as solved, but the button shows no sign of Claim; if the board is not solved, play without \
                 your profile or calibrate again"
            }
            Self::NoEffect => NO_EFFECT,
            Self::ProvingClaim => "making sure that the picture is current, before Claim is pressed; this can take a minute, so please leave the button alone",
            Self::ClaimNeedsPlayer => {
                "the picture says Claim, but it may be frozen or late, and then the button means \"I Give Up!\". Look at \
                 the game itself, and press Claim if it is still there"
            }
            Self::AfterRepeatedPress => "Claim was pressed again, and the picture may be late; play goes on by itself",
            Self::PopupClosed => {
                "the puzzle went away after Claim; open it again, and switch on Restart on Claim, behind the gear next to \
                 the button"
            }
        })
    }
}

impl Display for Ending {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::BoardLimit => "claimed all the boards asked for",
            Self::StarLimit => "earned all the stars asked for",
            Self::TimeLimit => "the time is up",
            Self::DryRun => "this was a dry run, so nothing was tapped",
            Self::Interrupted => "interrupted",
            Self::Corner => "the mouse is in a corner of the screen",
            Self::DeviceFailed(trouble) => return trouble.fmt(formatter),
            Self::NoEffect => NO_EFFECT,
            Self::ClaimIgnored => {
                "Claim has no effect, or the picture is frozen; check that the game and its mirror respond, and start again"
            }
            Self::PopupClosed => {
                "the puzzle went away after Claim; switch on Restart on Claim, behind the gear next to the button, and \
                 start again"
            }
            Self::Stalled { after, waiting_for } => {
                let after = humantime::format_duration(*after);
                return write!(formatter, "nothing has progressed for {after}: {waiting_for}");
            }
        })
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

#[test]
fn error_numbers_are_dropped() {
    assert_eq!(without_error_numbers("a (Denied (os error 13)); b (os error 2)"), "a (Denied); b");
}
