//! How the window tells of a problem, and of a time, and its way to each fix.

use std::time::Duration;

use chrono::{DateTime, Local};

use super::settings::fields::{self, Kind};
use crate::english::capitalised;
use crate::messages::Explain;
use crate::problem::{Fix, Problem};

pub(super) const NO_GAME: &str = "No puzzle is in view.";
pub(super) const IN_USE: &str =
    "Another arrowbot is playing there. Stop that one, or connect another phone or emulator.";

pub(crate) fn directions(fix: &Fix) -> Option<String> {
    let way = match fix {
        Fix::Set(key, value) => return Some(way_to_set(key, value)),
        Fix::NameFile(key) => return Some(format!("choose \"{}\" under Settings", fields::find(key)?.label)),
        Fix::Calibrate => "teach it your tiles under Settings, Calibrate",
        Fix::Insist => "tick the box below",
        Fix::Check => "open Check, under Settings",
        Fix::Teach => "press \"Show me where to tap\"",
        Fix::TeachWay | Fix::ListSteps => "open \"The way back\", under Settings",
        Fix::Forget(number) => return Some(format!("remove step {number} in \"The way back\", under Settings")),
        Fix::Report => "open \"Report a bug\", under Settings",
        Fix::TestClaim => "press \"Test it\" under Play",
        Fix::SetUpPhone => "give your phone's address under Settings",
        Fix::SendTest => "press \"Send a test\" under Settings",
        Fix::UseAdb => "choose \"Connect a phone or emulator\" under Play",
        Fix::GetScrcpy => "press \"Get scrcpy's server\" under Play",
        Fix::SwitchToAdb => "press \"Switch to adb\" under Play",
        Fix::GiveAddress => "type the address that they show",
        Fix::ChooseDevice => "click the device that you want under Play",
        Fix::ChooseWindow(_) => "click the one that you want under Play",
        // Play has a button for the practice game, and the others come only of typing.
        Fix::Practise | Fix::NameSettingsFile | Fix::NameUp | Fix::CheckSuspects => return None,
    };
    Some(way.to_owned())
}

fn way_to_set(key: &str, value: &str) -> String {
    let Some(field) = fields::find(key) else { return format!("set {key} to {value} in the file that Settings names") };
    let label = field.label;
    match (&field.kind, value) {
        (Kind::Switch, "true") => format!("switch on \"{label}\" under Settings"),
        (Kind::Switch, _) => format!("switch off \"{label}\" under Settings"),
        (Kind::Text | Kind::File(_), "" | "none") => format!("clear \"{label}\" under Settings"),
        _ => format!("set \"{label}\" to {} under Settings", fields::shown(value)),
    }
}

/// A problem in whole sentences, without its details.
pub(super) fn sentence(cause: &impl Explain) -> String {
    let text = capitalised(&cause.problem().told(directions));
    if text.ends_with(['.', '?']) { text } else { text + "." }
}

/// Play has a card on how to open a puzzle, while no game is found.
pub(super) fn without_how_to_open(problem: Problem) -> Problem {
    let bare = Problem::fact(&problem.what);
    if sentence(&bare) == NO_GAME { bare } else { problem }
}

/// Such as "07:00", or "Tue 23:10" on another day than today.
pub(super) fn clock_time(time: DateTime<Local>, now: DateTime<Local>) -> String {
    time.format(if time.date_naive() == now.date_naive() { "%R" } else { "%a %R" }).to_string()
}

/// A length in whole minutes, such as "35m" or "2h 3m".
pub(super) fn minutes(length: Duration) -> String {
    match length.as_secs() / 60 {
        0 => "under a minute".to_owned(),
        minutes @ ..60 => format!("{minutes}m"),
        minutes => format!("{}h {}m", minutes / 60, minutes % 60),
    }
}
