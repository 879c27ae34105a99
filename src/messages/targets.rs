//! Why no game was found or opened, and what the check finds besides.

use std::fmt::Display;
use std::time::Duration;

use crate::app::checkup::{Doubt, LONGEST_CHECK, Unfinished};
use crate::app::{Target, TargetError};
use crate::device::android::ChoiceError;
use crate::messages::Explain;
use crate::problem::{Fix, Problem};
use crate::store::locks::Holder;

impl Explain for TargetError {
    fn problem(&self) -> Problem {
        match self {
            Self::Unusable(trouble) => trouble.problem(),
            Self::NoDevice(error) => error.problem(),
            Self::Several(games) => {
                let problem = match games.first() {
                    Some((_, Target::Window(Some(name)))) => {
                        Problem::fact("several windows show a board").with_fix("", Fix::ChooseWindow(name.clone()))
                    }
                    _ => Problem::fact("adb sees several devices").with_fix("", Fix::ChooseDevice),
                };
                problem.with_details(listed(games.iter().map(|(description, _)| description)))
            }
            Self::InUse { serial, holder } => in_use(serial.as_deref(), holder),
            #[cfg(feature = "desktop")]
            Self::NoWindow { error, caveat } => {
                let problem = error.problem();
                caveat.as_ref().map_or(problem.clone(), |caveat| caveat.problem().with_details(problem.details))
            }
            #[cfg(feature = "desktop")]
            Self::NoLikelyWindow(windows) => {
                Problem::new("no window has the name of an emulator or a mirror", "Open the game.")
                    .with_fix("If it is open,", Fix::ChooseWindow("TITLE".to_owned()))
                    .with_details(windows)
            }
            #[cfg(feature = "desktop")]
            Self::EmulatorInUse(_) => Problem::new(
                "another arrowbot is playing an emulator, and it may be this one",
                "Stop that one first. To play several emulators, play each over adb.",
            ),
            #[cfg(feature = "gui")]
            Self::NotOverAdb => Problem::new(
                "adb reaches no emulator that shows this window's board",
                "Switch on adb in this emulator's settings, and keep the puzzle open.",
            ),
            Self::NoBoard(obstacle) => obstacle.problem(),
            Self::WaitedInVain(last) => last.problem().after("the time is up, and still"),
            Self::Crashed => Problem::new("arrowbot met a fault of its own", "Start again.")
                .with_fix("To have it mended,", Fix::Report),
            #[cfg(not(feature = "desktop"))]
            Self::BuiltWithoutDesktop => {
                Problem::new("this arrowbot was built without its `desktop` feature", "Install the full one.")
                    .with_fix("Or", Fix::UseAdb)
            }
        }
    }
}

fn listed(items: impl IntoIterator<Item = impl Display>) -> impl Iterator<Item = String> {
    items.into_iter().map(|item| format!("  {item}"))
}

fn in_use(serial: Option<&str>, Holder { process, held_for }: &Holder) -> Problem {
    let (what, way_round) = serial
        .map_or(("the mouse".to_owned(), Fix::UseAdb), |serial| (format!("the device {serial}"), Fix::ChooseDevice));
    let since = held_for.map(|time| Duration::from_secs(time.as_secs())).map(humantime::format_duration);
    let since = since.map(|time| format!(", and has had it for {time}")).unwrap_or_default();
    Problem::new(format!("another arrowbot is using {what}"), "Stop that one first.")
        .with_fix("To play another emulator,", way_round)
        .with_details(process.iter().map(|process| format!("It is process {process}{since}.")))
        .with_details(cfg!(unix).then_some("If you suspended it with Ctrl-Z, `fg` brings it back."))
}

impl Explain for ChoiceError {
    fn problem(&self) -> Problem {
        match self {
            Self::NoServer(trouble) | Self::NotReady(trouble) => trouble.problem(),
            Self::NoDevice => Problem::new(
                "adb sees no device, and no emulator answers on the usual ports",
                "Plug in the phone with USB debugging on, or switch on adb in the emulator's settings.",
            )
            .with_fix("If those show a port,", Fix::GiveAddress),
            Self::NoSuchSerial { serial, listed: others } => {
                Problem::new(format!("adb has no device {serial}"), "Check its cable or its address.")
                    .with_fix("Or", Fix::ChooseDevice)
                    .with_details(listed(others))
            }
        }
    }
}

impl Explain for Unfinished {
    fn problem(&self) -> Problem {
        match self {
            Self::Hung => Problem::new(
                format!("the check hung at the next link, and was given up after {} s", LONGEST_CHECK.as_secs()),
                "Restart the emulator, or plug the phone in again.",
            ),
            Self::Crashed => {
                Problem::new("the check crashed", "Try again.").with_fix("To have it mended,", Fix::Report)
            }
            Self::Cancelled => Problem::new("the check was cancelled", "You can start it again."),
        }
    }
}

impl Explain for Doubt {
    fn problem(&self) -> Problem {
        match self {
            Self::VideoUnreadable(obstacle) => obstacle
                .problem()
                .after("in the device's video,")
                .with_fix("If the game is in plain view,", Fix::Set("adb_video", "false")),
            Self::VideoBreaks => Problem::new(
                "the device's video broke within a second",
                "If it keeps doing so, slower screenshots take over. Try a newer scrcpy.",
            )
            .with_fix("To do without video,", Fix::Set("adb_video", "false")),
            Self::ProfileDisagrees(contradiction) => contradiction
                .problem()
                .after("your profile may be wrong:")
                .with_fix("Unless you insisted on that, calibrate again, or", Fix::Set("profile", "none")),
        }
    }
}

#[cfg(feature = "desktop")]
mod windows {
    use super::listed;
    use crate::bot::Obstacle;
    use crate::device::desktop::{Miss, PassedOver, SearchError};
    use crate::games::Refusal;
    use crate::messages::Explain;
    use crate::problem::{Fix, Problem};

    impl Explain for SearchError<Refusal> {
        fn problem(&self) -> Problem {
            match self {
                Self::CannotList(trouble) => trouble.problem(),
                Self::NoSuchName { text, windows } if text.starts_with("id:") => {
                    Problem::new("the game's window has closed", "Open it again.")
                        .with_fix("If it is open,", Fix::ChooseWindow("TITLE".to_owned()))
                        .with_details(listed(windows))
                }
                Self::NoSuchName { text, windows } => Problem::new(
                    format!("no window has {text:?} in its title or its program's name"),
                    "Open that window.",
                )
                .with_fix("To look through all windows,", Fix::Set("window", ""))
                .with_details(listed(windows)),
                Self::NoBoard(misses) => {
                    let none = || {
                        let advice = "In Exponential Idle, tap the gift icon, then a minigame and a difficulty. Keep the \
                                      board and its button uncovered.";
                        Problem::new("no puzzle is in view", advice)
                            .with_fix("To try it without the game,", Fix::Practise)
                    };
                    let likeliest = misses.iter().filter(|miss| miss.may_be_the_game).find_map(obstacle);
                    likeliest
                        .map_or_else(none, |obstacle| obstacle.problem())
                        .with_details((!misses.is_empty()).then_some("Looked at:"))
                        .with_details(listed(misses.iter().map(line)))
                }
            }
        }
    }

    /// `None` for a window that is in plain view, and shows nothing of a minigame.
    fn obstacle(passed: &PassedOver<Refusal>) -> Option<Obstacle> {
        match (&passed.miss, &passed.obstruction) {
            (Miss::NotCaptured(error) | Miss::Unreachable(error), _) | (_, Some(error)) => {
                Some(Obstacle::Device(error.clone()))
            }
            (Miss::Traces(refusal) | Miss::NoBoard(refusal @ Refusal::NoBoardInRegion), None) => {
                Some(Obstacle::Refused(refusal.clone()))
            }
            (Miss::NoBoard(_), None) => None,
        }
    }

    fn line(passed: &PassedOver<Refusal>) -> String {
        let found = obstacle(passed).map_or("no board".to_owned(), |obstacle| obstacle.problem().what);
        format!("{}: {found}", passed.window)
    }
}
