//! Bits of grammar and text that every front end needs.

/// Names that have no capital, even at the start of a sentence.
const SMALL_NAMES: [&str; 3] = ["arrowbot", "adb", "scrcpy"];

/// A number with its noun, such as "1 tap" or "2 taps".
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The text as the start of a sentence.
pub(crate) fn capitalised(text: &str) -> String {
    let is_name = SMALL_NAMES.iter().any(|name| text.starts_with(name));
    let mut text = text.to_owned();
    if let Some(first) = text.get_mut(..1).filter(|_| !is_name) {
        first.make_ascii_uppercase();
    }
    text
}

/// Another program's text, such as a window's title or a device's output, made unable to steer the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
