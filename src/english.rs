//! Bits of grammar that every front end needs.

/// A number with its noun, such as "1 tap" or "2 taps".
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window and the web page need it"))]
pub(crate) fn capitalised(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
