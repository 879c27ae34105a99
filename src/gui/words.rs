//! How the window tells of a problem, and its way to each fix.

use super::fields::{self, Kind};
use crate::app::stars;
use crate::bot::{Ending, Obstacle, Totals};
use crate::english::{capitalised, counted};
use crate::games::Refusal;
use crate::problem::{Explain, Fix};

pub(crate) fn directions(fix: &Fix) -> Option<String> {
    let way = match fix {
        Fix::Set(key, value) => return Some(way_to_set(key, value)),
        Fix::NameFile(key) => return Some(format!("choose \"{}\" under Settings", fields::find(key)?.label)),
        Fix::Calibrate => "teach it under Calibrate",
        Fix::Insist => "tick the box below",
        Fix::Check => "go to Check",
        Fix::Report => "press \"Make a bug report\" under Check",
        Fix::UseAdb => "choose \"Connect a phone or emulator\" under Play",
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

pub(super) fn no_game() -> String {
    sentence(&Obstacle::Refused(Refusal::NoBoard))
}

pub(super) fn ending(ending: &Ending, totals: &Totals) -> String {
    let earned = format!("{} and {}", counted(totals.boards, "board"), stars::named(totals.stars));
    match ending {
        Ending::Interrupted if totals.boards == 0 => "Stopped. Press Start to play.".to_owned(),
        Ending::Interrupted => format!("Stopped after {earned}. Press Start to play again."),
        Ending::BoardLimit | Ending::StarLimit | Ending::TimeLimit => format!("Your limit is reached, after {earned}."),
        other => sentence(&other.problem().after("stopped because")),
    }
}
