//! Windows and macOS say which keys are down at the moment, with no hook that would slow the player's typing.

use super::system_input::{MouseEvents, code_of, is_down, typing_codes};
use crate::device::desktop::system::Poll;
use crate::device::{Activity, Key};

pub(crate) struct SystemInput {
    hotkeys: Vec<(u16, Key)>,
    mouse: MouseEvents,
}

impl SystemInput {
    pub(crate) fn connect(wanted: &[Key]) -> Result<Self, String> {
        Ok(Self {
            hotkeys: wanted.iter().filter_map(|&key| Some((code_of(key)?, key))).collect(),
            mouse: MouseEvents::watch(),
        })
    }

    pub(crate) fn has(&self, key: Key) -> bool {
        code_of(key).is_some()
    }

    pub(crate) fn poll(&mut self) -> Poll {
        let others = typing_codes().filter(|&code| self.hotkeys.iter().all(|hotkey| hotkey.0 != code));
        let (has_scrolled, clicks) = self.mouse.take();
        Poll {
            hotkeys: self.hotkeys.iter().map(|&(code, key)| (key, is_down(code))).collect(),
            keys_held: others.filter(|&code| is_down(code)).count(),
            passing: has_scrolled.then_some(Activity::Scrolling),
            clicks,
        }
    }
}
