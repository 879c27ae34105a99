//! The settings that the Settings page offers, by their keys in config.toml.

use crate::device::Key;
use crate::english::capitalised;
use crate::games::arrow::Difficulty;

pub(super) struct Field {
    pub(super) key: &'static str,
    pub(super) label: &'static str,
    pub(super) kind: Kind,
    /// Small print under it.
    pub(super) note: Option<&'static str>,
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
pub(super) const NOTIFICATIONS: &str = "Notifications";

/// In the page's order, each with its heading.
pub(super) const GROUPS: &[(&str, &[Field])] = &[
    ("Overnight", &[
        field("keep_awake", "Keep the computer awake while playing", Kind::Switch),
        field("stall_after", "Stop after waiting for", Kind::Text)
            .with_note("Such as 30m. With \"never\", it waits all night for the game to come back."),
        field("return_after", "Follow the taught way back after", Kind::Text)
            .with_note("A screen that you opened yourself is left alone for so long."),
        field("claim_again_after", "Press a lost Claim again after", Kind::Text).with_note(
            "With \"never\", it asks you when it is unsure. A time such as 30s goes on without you, but gives up a board if the \
             picture was only frozen.",
        ),
    ]),
    (NOTIFICATIONS, &[
        field("notify_after", "Notify me after waiting for", Kind::Text),
        field("notify_desktop", "Show notifications on this computer", Kind::Switch),
        field("notify_url", "Send them to my phone, at this ntfy address", Kind::Address("https://ntfy.sh/your-secret-topic"))
            .with_note("In the free app ntfy, subscribe to a topic that nobody could guess."),
    ]),
    ("While I use the computer", &[
        field("resume_after", "If I touch the mouse, pause for", Kind::Text),
        field("resume_after_other_window", "If I use another window, pause for", Kind::Text)
            .with_note("Both count from your last move or key."),
        field("pause_key", "Key to pause", Kind::Choice(keys)),
        field("stop_key", "Key to stop", Kind::Choice(keys)),
        field("stop_in_corner", "Stop when the mouse is in a corner of the screen", Kind::Switch),
    ]),
    ("The game", &[
        field("difficulty", "Play only this difficulty", Kind::Choice(difficulties)),
        field("tap_gap", "Milliseconds between taps", Kind::Text).with_note("With \"auto\", it finds the fastest pace that works."),
        field("window", "Title of the game's window", Kind::Text).with_note("A part is enough. With none, all windows are searched."),
        field("gear_on_left", "My game has its gear left of the button", Kind::Switch)
            .with_note("Some languages put it there. Otherwise it means a mirrored picture."),
        field("profile", "Tiles learnt under Calibrate", Kind::File("None. The built-in tiles are used.")),
        #[cfg(target_os = "linux")]
        field("allow_xwayland", "Use the mouse on a Wayland desktop too", Kind::Switch)
            .with_note("There arrowbot cannot see every window, and may click on one that covers the game."),
    ]),
    ("Phone or emulator, over adb", &[
        field("connect_when_opened", "Connect a phone or emulator when this opens", Kind::Switch),
        field("serial", "Address to connect to", Kind::Text).with_note("Needed only if it is not found by itself."),
        field("adb", "Prefer adb to playing with the mouse", Kind::Switch),
        field("adb_video", "Use video, which is faster than screenshots", Kind::Switch),
        field("adb_program", "The adb program", LOOKED_FOR),
        field("scrcpy_server", "scrcpy-server, for fast taps", LOOKED_FOR),
    ]),
    ("This window", &[field("theme", "Theme", Kind::Choice(themes)).with_note("Ctrl with + or - changes the size of the text.")]),
];

const fn field(key: &'static str, label: &'static str, kind: Kind) -> Field {
    Field { key, label, kind, note: None }
}

impl Field {
    const fn with_note(self, note: &'static str) -> Self {
        Self { note: Some(note), ..self }
    }
}

pub(super) fn find(key: &str) -> Option<&'static Field> {
    GROUPS.iter().flat_map(|(_, fields)| *fields).find(|field| field.key == key)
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
