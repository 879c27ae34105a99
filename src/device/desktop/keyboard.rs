//! Listens for the hotkeys in whichever window has the focus, and notices that the player is at the keyboard.
//!
//! Of any other key, all that leaves the system's own call is that one is down: never which. No key is swallowed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::platform::SystemKeys;
use crate::device::{Hotkeys, Key};

/// Well under the time for which even a quick finger holds a key.
const POLL: Duration = Duration::from_millis(15);
/// The Enter that started the program is still down for a moment, and does not count for so many polls.
const POLLS_TO_LET_GO: u32 = 60;

/// What the keyboard did. One may be given again while it still holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum KeyNews {
    Down(Key),
    Up(Key),
    OtherKeyDown,
}

/// Listens until it is dropped.
pub(crate) struct Keyboard {
    /// Those that were asked for, less any that this keyboard lacks.
    pub(crate) hotkeys: Hotkeys,
    typing: Typing,
    _keeps_listening: Sender<()>,
}

/// Whether a key other than a hotkey has been down. The default never has.
#[derive(Clone, Default)]
pub(crate) struct Typing(Arc<AtomicBool>);

impl Typing {
    pub(super) fn has_happened(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Answers as `has_happened` does, and starts afresh.
    pub(super) fn take(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}

impl Keyboard {
    /// `on_press` is called on another thread. The error is the system's.
    pub(crate) fn listen(wanted: Hotkeys, on_press: impl Fn(Key) + Send + 'static) -> Result<Self, String> {
        let mut source = SystemKeys::connect(&[wanted.pause, wanted.stop].into_iter().flatten().collect::<Vec<_>>())?;
        let hotkeys = Hotkeys {
            pause: wanted.pause.filter(|&key| source.has(key)),
            stop: wanted.stop.filter(|&key| source.has(key)),
        };
        let (typing, (_keeps_listening, is_wanted)) = (Typing::default(), mpsc::channel());
        let mut listener = Listener::new(typing.clone());
        thread::spawn(move || {
            loop {
                listener.hear(&source.poll(), &on_press);
                if is_wanted.recv_timeout(POLL) != Err(RecvTimeoutError::Timeout) {
                    break;
                }
            }
        });
        Ok(Self { hotkeys, typing, _keeps_listening })
    }

    pub(crate) fn typing(&self) -> Typing {
        self.typing.clone()
    }
}

struct Listener {
    typing: Typing,
    hotkeys_down: Vec<Key>,
    /// For so many more polls, a key that has been down from the start is let off.
    grace: u32,
}

impl Listener {
    fn new(typing: Typing) -> Self {
        Self { typing, hotkeys_down: Vec::new(), grace: POLLS_TO_LET_GO }
    }

    fn hear(&mut self, poll: &[KeyNews], on_press: impl Fn(Key)) {
        self.grace = if poll.contains(&KeyNews::OtherKeyDown) { self.grace.saturating_sub(1) } else { 0 };
        for &news in poll {
            match news {
                KeyNews::Down(key) if !self.hotkeys_down.contains(&key) => {
                    self.hotkeys_down.push(key);
                    on_press(key);
                }
                KeyNews::Up(key) => self.hotkeys_down.retain(|&down| down != key),
                KeyNews::OtherKeyDown if self.grace == 0 => self.typing.0.store(true, Ordering::Relaxed),
                KeyNews::Down(_) | KeyNews::OtherKeyDown => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::KeyNews::{Down, OtherKeyDown, Up};
    use super::*;

    #[test]
    fn a_held_hotkey_counts_once_and_is_not_typing() {
        let (key, presses) = ("F6".parse().unwrap(), Cell::new(0));
        let mut listener = Listener::new(Typing::default());
        for poll in [&[Down(key)][..], &[Down(key)], &[Up(key)], &[Down(key), Up(key), Down(key), Up(key)]] {
            listener.hear(poll, |_| presses.set(presses.get() + 1));
        }
        assert_eq!((presses.get(), listener.typing.take()), (3, false));
    }

    #[test]
    fn the_key_that_started_the_program_is_not_typing_unless_it_stays_down() {
        let has_typed = |polls: &[&[KeyNews]]| {
            let mut listener = Listener::new(Typing::default());
            polls.iter().for_each(|poll| listener.hear(poll, drop));
            listener.typing.take()
        };
        assert!(!has_typed(&[&[OtherKeyDown], &[OtherKeyDown], &[]]));
        assert!(has_typed(&[&[OtherKeyDown], &[], &[OtherKeyDown], &[]]));
        assert!(has_typed(&[&[OtherKeyDown][..]; POLLS_TO_LET_GO as usize]));
    }
}
