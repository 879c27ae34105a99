//! The settings that the Settings page offers, by their keys in config.toml.

use crate::device::Key;
use crate::english::capitalised;
use crate::games::arrow::Difficulty;

pub(super) struct Field {
    pub(super) key: &'static str,
    pub(super) label: &'static str,
    pub(super) kind: Kind,
}

pub(super) enum Kind {
    Switch,
    Text,
    Choice(fn() -> Vec<String>),
    /// It holds the words for no file.
    File(&'static str),
    /// Text that needs a line of its own. It holds an example.
    Address(&'static str),
}

const LOOKED_FOR: Kind = Kind::File("Looked for in the usual places");

/// The group that "Send a test" follows.
pub(super) const NOTIFICATIONS: &[Field] = &[
    field("notify_after", "Notify me when it has waited", Kind::Text),
    field("notify_desktop", "Show notifications on this computer", Kind::Switch),
    field(
        "notify_url",
        "Send them to my phone, at this ntfy address",
        Kind::Address("https://ntfy.sh/your-secret-topic"),
    ),
];

/// In the page's order, with a line between the groups.
pub(super) const GROUPS: [&[Field]; 3] = [
    &[
        field("difficulty", "Play only this difficulty", Kind::Choice(difficulties)),
        field("tap_gap", "Milliseconds between taps", Kind::Text),
        field("resume_after", "Wait after I use the mouse", Kind::Text),
        field("pause_key", "Key to pause", Kind::Choice(keys)),
        field("stop_key", "Key to stop", Kind::Choice(keys)),
        field("window", "Only windows named", Kind::Text),
        field("stop_in_corner", "Stop when the mouse is in a corner of the screen", Kind::Switch),
        field("keep_awake", "Keep the computer awake while playing", Kind::Switch),
        #[cfg(target_os = "linux")]
        field("allow_xwayland", "On Wayland, click although a click may go astray", Kind::Switch),
        field("theme", "Theme", Kind::Choice(themes)),
        field("gear_on_left", "My game has its gear left of the button", Kind::Switch),
        field("profile", "Profile from Calibrate", Kind::File("None")),
    ],
    NOTIFICATIONS,
    &[
        field("connect_when_opened", "Connect a phone or emulator when this opens", Kind::Switch),
        field("serial", "Its address, if it needs one", Kind::Text),
        field("adb", "Prefer it to a window on this computer", Kind::Switch),
        field("adb_video", "Watch its video, which is faster than screenshots", Kind::Switch),
        field("adb_program", "The adb program", LOOKED_FOR),
        field("scrcpy_server", "scrcpy-server, for fast taps", LOOKED_FOR),
    ],
];

const fn field(key: &'static str, label: &'static str, kind: Kind) -> Field {
    Field { key, label, kind }
}

pub(super) fn find(key: &str) -> Option<&'static Field> {
    GROUPS.into_iter().flatten().find(|field| field.key == key)
}

/// A choice as the page shows it.
pub(super) fn shown(choice: &str) -> String {
    capitalised(if choice == "auto" { "any" } else { choice })
}

fn difficulties() -> Vec<String> {
    ["auto".to_owned()].into_iter().chain(Difficulty::ALL.map(|level| level.to_string().to_lowercase())).collect()
}

fn themes() -> Vec<String> {
    ["system", "light", "dark"].map(str::to_owned).into()
}

fn keys() -> Vec<String> {
    Key::all().map(|key| key.to_string()).chain(["none".to_owned()]).collect()
}
