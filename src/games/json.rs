//! A board in pasted JSON, such as `solve --json` prints.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

#[derive(Deserialize)]
pub(super) struct JsonBoard {
    board: Value,
    pub(super) difficulty: Option<String>,
    /// Only arrowbot's own answers have it.
    pub(super) total_taps: Option<IgnoredAny>,
}

impl JsonBoard {
    /// The object that begins at the text's first brace. What is round it, such as a code fence, is left out.
    pub(super) fn find(text: &str) -> Option<Self> {
        Deserializer::from_str(&text[text.find('{')?..]).into_iter().next()?.ok()
    }

    /// The tiles, as they could have been typed.
    pub(super) fn tiles(&self) -> String {
        self.board.as_str().map_or_else(|| self.board.to_string(), str::to_owned)
    }
}
