//! Windows and macOS say which keys are down at the moment, with no hook and no window of our own.

use super::system_keys::{code_of, is_down, typing_codes};
use crate::device::Key;
use crate::device::desktop::keyboard::KeyNews;

pub(crate) struct SystemKeys {
    hotkeys: Vec<(u16, Key)>,
}

impl SystemKeys {
    pub(crate) fn connect(wanted: &[Key]) -> Result<Self, String> {
        Ok(Self { hotkeys: wanted.iter().filter_map(|&key| Some((code_of(key)?, key))).collect() })
    }

    pub(crate) fn has(&self, key: Key) -> bool {
        code_of(key).is_some()
    }

    pub(crate) fn poll(&mut self) -> Vec<KeyNews> {
        let state = |&(code, key): &(u16, Key)| if is_down(code) { KeyNews::Down(key) } else { KeyNews::Up(key) };
        let mut others = typing_codes().filter(|&code| self.hotkeys.iter().all(|hotkey| hotkey.0 != code));
        self.hotkeys.iter().map(state).chain(others.any(is_down).then_some(KeyNews::OtherKeyDown)).collect()
    }
}
