//! Shows a notification on this computer's desktop, with a sound if the player is needed.

use super::{DeliveryError, Kind, Notification};

#[cfg(not(target_os = "macos"))]
pub(super) fn show(notification: &Notification) -> Result<(), DeliveryError> {
    for_desktop(notification).show().map(drop).map_err(|_| DeliveryError::NoDesktop)
}

#[cfg(not(target_os = "macos"))]
fn for_desktop(Notification { kind, message }: &Notification) -> notify_rust::Notification {
    // Linux's desktops read the text as markup.
    let body = if cfg!(windows) { message.clone() } else { message.replace('&', "&amp;").replace('<', "&lt;") };
    let mut shown = notify_rust::Notification::new();
    shown.appname("arrowbot").summary("arrowbot").body(&body);
    if *kind == Kind::NeedsPlayer {
        shown.sound_name(if cfg!(windows) { "Reminder" } else { "dialog-warning" });
    }
    shown
}

/// notify-rust would look up an application that does not exist, and macOS would ask the player where that is.
#[cfg(target_os = "macos")]
pub(super) fn show(notification: &Notification) -> Result<(), DeliveryError> {
    match apple_script(notification).output() {
        Ok(output) if output.status.success() => Ok(()),
        _ => Err(DeliveryError::NoDesktop),
    }
}

/// The message is an argument, and so never part of the script.
#[cfg(any(test, target_os = "macos"))]
fn apple_script(Notification { kind, message }: &Notification) -> std::process::Command {
    let sound = if *kind == Kind::NeedsPlayer { " sound name \"Glass\"" } else { "" };
    let display = format!("display notification (item 1 of argv) with title \"arrowbot\"{sound}");
    let mut command = std::process::Command::new("/usr/bin/osascript");
    command.args(["-e", "on run argv", "-e", &display, "-e", "end run", "--", message]);
    command
}

#[test]
fn only_a_call_for_the_player_has_a_sound_and_the_text_is_never_script() {
    for (kind, has_sound) in [(Kind::NeedsPlayer, true), (Kind::Waiting, false)] {
        let notification = Notification { kind, message: "-e \" & (do shell script \"x\")".to_owned() };
        let command = apple_script(&notification);
        let arguments: Vec<&str> = command.get_args().map(|argument| argument.to_str().unwrap()).collect();
        assert_eq!((&arguments[6..], arguments[3].contains("sound")), (&["--", &notification.message][..], has_sound));
        #[cfg(target_os = "linux")]
        assert_eq!(
            for_desktop(&notification).hints.iter().any(|hint| format!("{hint:?}").contains("Sound")),
            has_sound
        );
    }
}
