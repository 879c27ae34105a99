//! The settings that the Settings page offers, by their keys in config.toml.

use lucide_icons::Icon;

use crate::device::Key;
use crate::english::capitalised;
use crate::games::arrow::Difficulty;

pub(in crate::gui) struct Field {
    pub(in crate::gui) key: &'static str,
    pub(in crate::gui) label: &'static str,
    pub(in crate::gui) kind: Kind,
    /// Small print under it.
    pub(in crate::gui) note: Option<&'static str>,
}

pub(in crate::gui) enum Kind {
    Switch,
    Text,
    Choice(fn() -> Vec<String>),
    /// It holds the words for no file.
    File(&'static str),
    /// Text that needs a line of its own. It holds an example.
    Address(&'static str),
}

const LOOKED_FOR: Kind = Kind::File("Looked for in the usual places");

pub(in crate::gui) struct Group {
    pub(super) icon: Icon,
    pub(super) heading: &'static str,
    pub(in crate::gui) fields: &'static [Field],
}

#[rustfmt::skip]
pub(in crate::gui) const COMMON: &[Group] = &[
    Group { icon: Icon::Bell, heading: "Notifications", fields: &[
        field("notify_url", "Send them to my phone, at this ntfy address", Kind::Address("https://ntfy.sh/your-secret-topic"))
            .with_note("In the free app ntfy, subscribe to a topic that nobody could guess."),
        field("notify_desktop", "Show them on this computer", Kind::Switch),
        field("notify_after", "Notify me after waiting for", Kind::Text),
    ] },
    Group { icon: Icon::Moon, heading: "Overnight", fields: &[
        field("keep_awake", "Keep the computer awake while playing", Kind::Switch),
        field("stall_after", "Stop after waiting for", Kind::Text)
            .with_note("Such as 30m. With \"never\", it waits all night for the game to come back."),
    ] },
    Group { icon: Icon::Mouse, heading: "While I use the computer", fields: &[
        field("resume_after", "If I touch the mouse, pause for", Kind::Text),
        field("resume_after_other_window", "If I use another window, pause for", Kind::Text),
        field("pause_key", "Key to pause", Kind::Choice(keys)),
        field("stop_key", "Key to stop", Kind::Choice(keys)),
    ] },
    Group { icon: Icon::AppWindow, heading: "This window", fields: &[
        field("theme", "Theme", Kind::Choice(themes)).with_note("Ctrl with + or - changes the size of the text."),
        field("connect_when_opened", "Connect a phone or emulator when it opens", Kind::Switch),
    ] },
];

/// They are folded away.
#[rustfmt::skip]
pub(in crate::gui) const RARE: &[Group] = &[
    Group { icon: Icon::Timer, heading: "Playing", fields: &[
        field("return_after", "Follow the taught way back after", Kind::Text)
            .with_note("A screen that you opened yourself is left alone for so long."),
        field("claim_again_after", "Press a lost Claim again after", Kind::Text).with_note(
            "Such as 30s. Presses again without asking you. If the picture was only frozen, that press is \"I Give Up!\".",
        ),
        field("tap_gap", "Milliseconds between taps", Kind::Text).with_note("With \"auto\", it finds the fastest pace that works."),
        field("stop_in_corner", "Stop when the mouse is in a corner of the screen", Kind::Switch),
    ] },
    Group { icon: Icon::Puzzle, heading: "Finding the game", fields: &[
        field("difficulty", "Difficulty that it accepts", Kind::Choice(difficulties))
            .with_note("You choose the difficulty in the game. At any other than this, arrowbot waits."),
        field("window", "Title of the game's window", Kind::Text).with_note("A part is enough. With none, all windows are searched."),
        field("gear_on_left", "My game has its gear left of the button", Kind::Switch)
            .with_note("Switch this on only if the game itself looks so, and arrowbot calls its picture mirrored."),
        field("profile", "Tiles taught with Calibrate", Kind::File("None. The built-in tiles are used.")),
        field("allow_xwayland", "Use the mouse on this Wayland desktop", Kind::Switch)
            .with_note("Here arrowbot cannot see every window, and may click on one that covers the game."),
    ] },
    Group { icon: Icon::Smartphone, heading: "Phone or emulator, over adb", fields: &[
        field("serial", "Address to connect to", Kind::Text).with_note("Needed only if it is not found by itself."),
        field("adb", "Prefer adb to playing with the mouse", Kind::Switch),
        field("adb_video", "Use video, which is faster than screenshots", Kind::Switch),
        field("adb_program", "The adb program", LOOKED_FOR),
        field("scrcpy_server", "scrcpy-server, for fast taps", LOOKED_FOR),
    ] },
];

const fn field(key: &'static str, label: &'static str, kind: Kind) -> Field {
    Field { key, label, kind, note: None }
}

impl Field {
    const fn with_note(self, note: &'static str) -> Self {
        Self { note: Some(note), ..self }
    }

    /// Whether it has any effect on this system.
    pub(in crate::gui) fn applies(&self, is_on_wayland: bool) -> bool {
        match self.key {
            "allow_xwayland" => is_on_wayland,
            "adb_video" => cfg!(feature = "video"),
            "notify_url" | "notify_desktop" => cfg!(feature = "notify"),
            _ => true,
        }
    }
}

pub(in crate::gui) fn find(key: &str) -> Option<&'static Field> {
    COMMON.iter().chain(RARE).flat_map(|group| group.fields).find(|field| field.key == key)
}

/// A choice as the page shows it.
pub(in crate::gui) fn shown(choice: &str) -> String {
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
