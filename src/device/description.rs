//! Which device is in use, as facts that can outlive it and cross threads.

use std::{env, fmt};

use crate::english::printable;

/// The program's name, and the title of its own window, where a colon and its state may follow.
pub(crate) const OWN_NAME: &str = "arrowbot";

/// How words begin in the titles and program names of emulators that have adb, in lower case.
pub(super) const EMULATORS: [&str; 9] =
    ["bluestacks", "hd-player", "ldplayer", "dnplayer", "mumu", "nox", "memu", "qemu", "emulator"];
/// Parts of the names of browsers, chats, terminals and file managers, whose titles tell only what they are showing.
const NEVER_THE_GAME: [&str; 13] = [
    "chrom", "firefox", "edge", "safari", "opera", "brave", "vivaldi", "discord", "term", "konsole", "conhost",
    "explorer", "finder",
];

/// Whether one of these names, which are in lower case, begins a word of the text.
pub(super) fn begins_word(text: &str, names: &[&str]) -> bool {
    let text = text.to_lowercase();
    let is_at_start = |(at, _): (usize, &str)| !text[..at].ends_with(|before: char| before.is_ascii_alphabetic());
    names.iter().any(|name| text.match_indices(name).any(is_at_start))
}

/// Whether it is that window, in this process or another. Its preview must never pass for the game.
pub(crate) fn is_own_title(title: &str) -> bool {
    title.strip_prefix(OWN_NAME).is_some_and(|rest| rest.is_empty() || rest.starts_with(": "))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Description {
    #[cfg_attr(not(any(test, feature = "desktop")), expect(dead_code, reason = "only the desktop has windows"))]
    Window(WindowName),
    Android {
        serial: String,
        /// Its model and its serial.
        name: String,
        pictures: AndroidPictures,
        input: AndroidInput,
    },
    Practice,
}

#[derive(Clone, Debug, Eq)]
pub(crate) struct WindowName {
    pub(crate) id: u32,
    pub(crate) title: String,
    pub(crate) program: String,
}

impl WindowName {
    /// Its title, or its program if it has none.
    pub(crate) fn for_player(&self) -> String {
        printable(if self.title.is_empty() { &self.program } else { &self.title })
    }

    /// Whether it is an emulator that arrowbot could also reach over adb.
    pub(crate) fn is_emulator(&self) -> bool {
        (begins_word(&self.title, &EMULATORS) || begins_word(&self.program, &EMULATORS)) && !self.is_never_the_game()
    }

    pub(super) fn is_never_the_game(&self) -> bool {
        let program = self.program.to_lowercase();
        NEVER_THE_GAME.iter().any(|name| program.contains(name))
    }

    pub(super) fn mentions(&self, lower_case: &str) -> bool {
        self.title.to_lowercase().contains(lower_case) || self.program.to_lowercase().contains(lower_case)
    }
}

/// A window stays the same when its title changes, as a browser's or a clock's does all the time.
impl PartialEq for WindowName {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// How pictures come from an Android device while a board is in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AndroidPictures {
    Video,
    Screenshots,
    GzippedScreenshots,
}

/// How gestures reach an Android device.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AndroidInput {
    Scrcpy { version: String },
    InputProgram(WhyNotScrcpy),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WhyNotScrcpy {
    NotInstalled,
    /// A warning has said how.
    Failed,
    HadNoEffect,
}

impl Description {
    /// Whether it is the practice game, whose stars are not real.
    ///
    /// It goes by the window's program and not its title, which anything can copy. The only window of arrowbot's that is
    /// ever played is the practice game.
    pub(crate) fn is_practice(&self) -> bool {
        let Self::Window(WindowName { program, .. }) = self else { return *self == Self::Practice };
        // Windows gives the file's name and its description, and macOS only the file's name.
        let own_file = env::current_exe().unwrap_or_default();
        program.split(", ").any(|name| name == OWN_NAME || own_file.file_stem().is_some_and(|own| own == name))
    }

    /// `None` unless it is an Android device with slow taps.
    pub(crate) fn why_not_scrcpy(&self) -> Option<&WhyNotScrcpy> {
        if let Self::Android { input: AndroidInput::InputProgram(why), .. } = self { Some(why) } else { None }
    }

    /// A name for the device and its way of tapping that stays the same from run to run. The pace file is keyed by it.
    pub(crate) fn lasting_name(&self) -> String {
        match self {
            // Titles change with the game and the instance, so they are only the last resort.
            Self::Window(WindowName { title, program, .. }) => {
                format!("window {}", if program.is_empty() { title } else { program })
            }
            Self::Android { serial, input: AndroidInput::Scrcpy { .. }, .. } => format!("adb {serial} scrcpy"),
            Self::Android { serial, .. } => format!("adb {serial} input"),
            Self::Practice => "practice".to_owned(),
        }
    }
}

impl fmt::Display for Description {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Window(name) => name.fmt(formatter),
            Self::Android { name, pictures, input, .. } => {
                let pictures = match pictures {
                    AndroidPictures::Video => "video",
                    AndroidPictures::Screenshots => "screenshots",
                    AndroidPictures::GzippedScreenshots => "compressed screenshots",
                };
                write!(formatter, "{name}, with {pictures} and ")?;
                match input {
                    AndroidInput::Scrcpy { version } => write!(formatter, "taps by scrcpy's server {version}"),
                    AndroidInput::InputProgram(_) => formatter.write_str("Android's own slow taps"),
                }
            }
            Self::Practice => formatter.write_str("the practice game"),
        }
    }
}

impl fmt::Display for WindowName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\"{}\" ({}, id:{})", printable(&self.title), printable(&self.program), self.id)
    }
}
