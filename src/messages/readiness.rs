//! The lines of "Ready for tonight?".

use super::Explain;
use crate::app::readiness::NightCheck;
use crate::english::counted;
use crate::problem::{Fix, Problem};

const NO_FAST_LINK: &str = "the fast link is not in use";
const ADB_IS_FASTER: &str = "Optional. Over adb, Android's link to a computer, play is several times as fast.";

impl Explain for NightCheck {
    fn problem(&self) -> Problem {
        match self {
            Self::ClaimProvable => Problem::new(
                "it recovers from a lost Claim here",
                "If the game misses that press, arrowbot can prove it, and safely press again.",
            ),
            Self::ClaimUntested => Problem::new(
                "recovery from a lost Claim is untested",
                "If the game misses a press of Claim, arrowbot may wait for you. One board of play tests that.",
            )
            .with_fix("", Fix::TestClaim),
            Self::ClaimUnprovable => Problem::new(
                "it cannot recover from a lost Claim here",
                "If the game misses a press of Claim, the night may end. Make its window taller, so that its numbers tick above \
                 the puzzle.",
            )
            .with_fix("", Fix::TestClaim),
            Self::WayTaught(steps) => {
                Problem::fact(format!("the way back is taught, in {}", counted(*steps, "step"))).with_fix("", Fix::ListSteps)
            }
            Self::WayUntaught => Problem::new("the way back is not taught", "A crash of the game would end the night.")
                .with_fix("", Fix::TeachWay),
            Self::StaysAwake => Problem::new("the computer stays awake", "Leave its lid open, and its screen unlocked."),
            Self::AwakeIsOff => Problem::new("the computer may go to sleep", "That would end the night.")
                .with_fix("", Fix::Set("keep_awake", "true")),
            Self::CannotStayAwake(warning) => warning.problem(),
            Self::PhoneIsSet => Problem::fact("notifications go to your phone").with_fix("", Fix::SendTest),
            Self::NoPhone => Problem::new("no notification can reach your phone", "Optional. With one, you hear if it gets stuck.")
                .with_fix("", Fix::SetUpPhone),
            Self::FastLink => Problem::new("the fast link is in use", "That is adb with scrcpy's server."),
            Self::SlowAdb => Problem::new(NO_FAST_LINK, "Optional. With scrcpy's server, play over adb is several times as fast.")
                .with_fix("", Fix::GetScrcpy),
            Self::EmulatorWindow => Problem::new(NO_FAST_LINK, format!("{ADB_IS_FASTER} Switch adb on in the emulator first."))
                .with_fix("", Fix::SwitchToAdb),
            Self::NoAdb => Problem::new(NO_FAST_LINK, ADB_IS_FASTER).with_fix("", Fix::UseAdb),
        }
    }
}
