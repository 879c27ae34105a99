//! The runner's facts as sentences for a player who has no terminal.

use std::fmt::Display;

use crate::app::wording::{stars, without_error_numbers};
use crate::app::{Target, TargetError};
use crate::bot::{Ending, Obstacle, Totals};
use crate::device::android::ChoiceError;
use crate::device::desktop::{Miss, OWN_TITLE, PassedOver, SearchError};
use crate::device::{DeviceError, Trouble, Warning};
use crate::english::{capitalised, counted};
use crate::games::Refusal;

pub(super) const NO_GAME: &str = "No puzzle is in view. Open one in the game, and keep its board and button uncovered.";

/// Where the usual wording names a command or a setting, and what does that job in the window.
const IN_THE_WINDOW: [(&str, &str); 15] = [
    ("it can learn them with `arrowbot calibrate`", "teach it under Calibrate"),
    ("use `arrowbot calibrate`", "go to Calibrate"),
    ("`arrowbot calibrate` writes one", "make one under Calibrate"),
    ("run `arrowbot doctor`", "go to Check"),
    ("`arrowbot stats` will lack", "Your totals will lack"),
    ("`arrowbot play --adb`", "Connect a phone or emulator, under Play"),
    ("leave out --difficulty", "choose any difficulty under Settings"),
    ("try a longer --tap-gap", "set a longer time between taps under Settings"),
    ("put `adb_video = false` in the settings", "switch video off under Settings"),
    ("put `allow_xwayland = true` in the settings", "allow it under Settings"),
    ("calibrate again, or take `region` out", "clear the profile under Settings"),
    ("in the setting adb_program", "under Settings"),
    ("set SCRCPY_SERVER_PATH to its file scrcpy-server", "choose its file scrcpy-server under Settings"),
    ("pause_key and stop_key", "the keys to pause and to stop"),
    ("`input tap`", "Android's own tapping"),
];

/// The usual wording, with the window's own next steps.
pub(super) fn phrase(usual: impl Display) -> String {
    let usual = without_error_numbers(&format!("{usual:#}"));
    IN_THE_WINDOW.iter().fold(usual, |text, (typed, clicked)| text.replace(typed, clicked))
}

/// The same with a capital and a full stop.
pub(super) fn sentence(usual: impl Display) -> String {
    let text = phrase(usual);
    let is_name = ["arrowbot", "adb", "scrcpy"].iter().any(|name| text.starts_with(name));
    let text = if is_name { text } else { capitalised(text) };
    if text.ends_with('.') || text.contains('\n') { text } else { text + "." }
}

/// The usual words are partly for a screenshot.
pub(super) fn obstacle(obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::Refused(Refusal::NoBoard) => NO_GAME.to_owned(),
        Obstacle::Refused(Refusal::Unsure { place } | Refusal::UnsureOfNumber { place }) => {
            format!("The tile at {place} is unclear. Move anything off it, or make the game larger.")
        }
        Obstacle::Refused(
            Refusal::UnclearNumbers | Refusal::Misnumbered | Refusal::OddOrder | Refusal::Unsolvable(_),
        ) => "The tiles cannot be read for sure. Close any dialog, or make the game larger.".to_owned(),
        Obstacle::Device(error) => out_of_reach(error),
        other => sentence(other),
    }
}

fn out_of_reach(error: &DeviceError) -> String {
    match error {
        DeviceError::Unavailable(Trouble::WindowCovered { by: Some(cover) }) if cover.title == OWN_TITLE => {
            "This window covers the game. Move it aside, or make either smaller.".to_owned()
        }
        other => sentence(other),
    }
}

pub(super) fn warning(warning: &Warning) -> String {
    match warning {
        Warning::MaySleep { .. } => "The computer may fall asleep. For a long run, switch off its sleep.".to_owned(),
        other => sentence(other),
    }
}

pub(super) fn target_error(error: &TargetError) -> String {
    match error {
        TargetError::BadSetup(text) | TargetError::Unreachable(text) => sentence(text),
        TargetError::InUse { serial, .. } => {
            format!("Another arrowbot is using {}. Stop that one first.", serial.as_deref().unwrap_or("the mouse"))
        }
        TargetError::Several(games) if matches!(games[..], [(_, Target::Adb(_)), ..]) => {
            "Several devices are connected. Click the one that you want, under Play.".to_owned()
        }
        TargetError::Several(_) => "Several games are open. Click the one that you want, and press Start.".to_owned(),
        TargetError::NoBoard(cause) => obstacle(cause),
        TargetError::WaitedInVain(_) => "The time ran out before a puzzle was opened.".to_owned(),
        TargetError::NoDevice(error) => device_error(error),
        TargetError::NoWindow { error, caveat } => caveat.map_or_else(|| window_error(error), sentence),
    }
}

fn device_error(error: &ChoiceError) -> String {
    match error {
        ChoiceError::NoServer(text) => sentence(text),
        ChoiceError::NoDevice => {
            "No phone or emulator answers. Plug in the phone with USB debugging on, or switch on adb in the emulator's \
             settings and type the address that they show."
                .to_owned()
        }
        ChoiceError::NoSuchSerial { serial, .. } => {
            format!("{serial} is not connected. Check its cable or its address.")
        }
        ChoiceError::NotReady(trouble) => sentence(trouble),
    }
}

fn window_error(error: &SearchError<Refusal>) -> String {
    match error {
        SearchError::CannotList(text) => sentence(text),
        SearchError::NoSuchName { text, .. } if text.starts_with("id:") => {
            "The game's window has closed. Press Stop, and open it again.".to_owned()
        }
        SearchError::NoSuchName { text, .. } => {
            format!("No window has \"{text}\" in its name. Open it, or change that name under Settings.")
        }
        SearchError::NoBoard(misses) => misses.iter().find_map(what_is_amiss).unwrap_or_else(|| NO_GAME.to_owned()),
    }
}

fn what_is_amiss(passed: &PassedOver<Refusal>) -> Option<String> {
    match (&passed.miss, &passed.obstruction) {
        _ if !passed.may_be_the_game => None,
        (Miss::NotCaptured(error) | Miss::Unreachable(error), _) | (_, Some(error)) => Some(out_of_reach(error)),
        (Miss::Traces(refusal), None) => Some(obstacle(&Obstacle::Refused(refusal.clone()))),
        (Miss::NoBoard(_), None) => None,
    }
}

pub(super) fn ending(ending: &Ending, totals: &Totals) -> String {
    let earned = format!("{} and {}", counted(totals.boards, "board"), stars::named(totals.stars));
    match ending {
        Ending::Interrupted if totals.boards == 0 => "Stopped. Press Start to play.".to_owned(),
        Ending::Interrupted => format!("Stopped after {earned}. Press Start to play again."),
        Ending::BoardLimit | Ending::StarLimit | Ending::TimeLimit => format!("Your limit is reached, after {earned}."),
        other => sentence(format!("stopped: {other}")),
    }
}

#[test]
fn no_sentence_sends_the_player_to_a_terminal() {
    use crate::bot::WaitReason;
    use crate::games::arrow::Difficulty;

    let usual: [&dyn Display; 9] = [
        &Refusal::UnknownLook,
        &Refusal::Unsure { place: String::new() },
        &Refusal::OtherDifficulty(Difficulty::Hard),
        &WaitReason::MovesNotShown,
        &Ending::NoEffect,
        &Trouble::PointerStuck,
        &Warning::NoVideo { cause: String::new() },
        &Refusal::NoBoardInRegion,
        &Warning::ScrcpyKeepsDying { output: Vec::new() },
    ];
    for text in usual.map(sentence) {
        assert!(!text.contains('`') && !text.contains("--"), "{text}");
    }
}
