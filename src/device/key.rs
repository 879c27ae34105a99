//! The keys that can pause and stop the bot from any window.

use std::fmt;
use std::str::FromStr;

/// A key that types nothing, with its code on each system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    name: &'static str,
    pub(super) x11_symbol: u32,
    pub(super) windows_code: u16,
    /// `None` for a key that Macs lack.
    pub(super) macos_code: Option<u16>,
}

const fn key(name: &'static str, x11_symbol: u32, windows_code: u16, macos_code: Option<u16>) -> Key {
    Key { name, x11_symbol, windows_code, macos_code }
}

const KEYS: [Key; 20] = [
    key("F1", 0xffbe, 0x70, Some(0x7a)),
    key("F2", 0xffbf, 0x71, Some(0x78)),
    key("F3", 0xffc0, 0x72, Some(0x63)),
    key("F4", 0xffc1, 0x73, Some(0x76)),
    key("F5", 0xffc2, 0x74, Some(0x60)),
    key("F6", 0xffc3, 0x75, Some(0x61)),
    key("F7", 0xffc4, 0x76, Some(0x62)),
    key("F8", 0xffc5, 0x77, Some(0x64)),
    key("F9", 0xffc6, 0x78, Some(0x65)),
    key("F10", 0xffc7, 0x79, Some(0x6d)),
    key("F11", 0xffc8, 0x7a, Some(0x67)),
    key("F12", 0xffc9, 0x7b, Some(0x6f)),
    key("Esc", 0xff1b, 0x1b, Some(0x35)),
    key("Home", 0xff50, 0x24, Some(0x73)),
    key("End", 0xff57, 0x23, Some(0x77)),
    key("PageUp", 0xff55, 0x21, Some(0x74)),
    key("PageDown", 0xff56, 0x22, Some(0x79)),
    key("Insert", 0xff63, 0x2d, None),
    key("Pause", 0xff13, 0x13, None),
    key("ScrollLock", 0xff14, 0x91, None),
];

/// The keys that are in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Hotkeys {
    /// Pauses until it is pressed again.
    pub(crate) pause: Option<Key>,
    pub(crate) stop: Option<Key>,
}

#[cfg(feature = "gui")]
impl Key {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        KEYS.into_iter()
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wanted = text.to_lowercase().replace([' ', '_', '-'], "").replace("escape", "esc");
        KEYS.into_iter().find(|key| key.name.eq_ignore_ascii_case(&wanted)).ok_or_else(|| {
            let others = KEYS.iter().map(|key| key.name).filter(|name| !name.starts_with('F'));
            format!("give one key: F1 to F12, {}", others.collect::<Vec<_>>().join(", "))
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}
