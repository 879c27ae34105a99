//! Listens for the hotkeys in whichever window has the focus, and notices the player's keys, wheel and clicks.
//!
//! Of any other key, all that leaves the system's own call is that one is down: never which. No key is swallowed.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::platform::SystemInput;
use super::system::Poll;
use crate::device::{Activity, Hotkeys, Key};

/// Well under the time for which even a quick finger holds a key.
const POLL: Duration = Duration::from_millis(15);
/// The Enter that started the program is still down at first. It gets a second to come up.
const POLLS_TO_LET_GO: u32 = 66;
/// A remote desktop can lose a key's release. One that has been down for a minute is not held by anybody.
const POLLS_UNTIL_STUCK: u32 = 4000;

/// Listens until it is dropped.
pub(crate) struct Listener {
    /// Those that were asked for, less any that this keyboard lacks.
    pub(crate) hotkeys: Hotkeys,
    pub(crate) hearing: Hearing,
    _keeps_listening: Sender<()>,
}

/// What a listener has heard, apart from the hotkeys. The default has no listener, and never hears anything.
#[derive(Clone, Default)]
pub(crate) struct Hearing(Arc<Mutex<Heard>>);

#[derive(Default)]
pub(super) struct Heard {
    pub(super) activity: Option<Activity>,
    pub(super) clicks: u32,
    is_listening: bool,
}

impl Hearing {
    pub(super) fn heard(&self) -> MutexGuard<'_, Heard> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn is_listening(&self) -> bool {
        self.heard().is_listening
    }

    pub(super) fn forget(&self) {
        let mut heard = self.heard();
        (heard.activity, heard.clicks) = (None, 0);
    }
}

impl Listener {
    /// `on_press` is called on another thread. The error is the system's.
    pub(crate) fn start(wanted: Hotkeys, on_press: impl Fn(Key) + Send + 'static) -> Result<Self, String> {
        let (hearing, (_keeps_listening, is_wanted)) = (Hearing::default(), mpsc::channel());
        let (mut interpreter, (tell, started)) = (Interpreter::new(hearing.clone()), mpsc::channel());
        // Windows tells only the thread that asked, so all of it happens on this one.
        thread::spawn(move || {
            let mut source =
                match SystemInput::connect(&[wanted.pause, wanted.stop].into_iter().flatten().collect::<Vec<_>>()) {
                    Ok(source) => source,
                    Err(cause) => return drop(tell.send(Err(cause))),
                };
            for _ in 0..POLLS_TO_LET_GO {
                if source.poll().keys_held == 0 {
                    break;
                }
                thread::sleep(POLL);
            }
            let working = |key: Option<Key>| key.filter(|&key| source.has(key));
            let _ = tell.send(Ok(Hotkeys { pause: working(wanted.pause), stop: working(wanted.stop) }));
            while is_wanted.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                interpreter.hear(source.poll(), &on_press);
            }
        });
        let hotkeys = started.recv().map_err(|error| error.to_string())??;
        hearing.heard().is_listening = true;
        Ok(Self { hotkeys, hearing, _keeps_listening })
    }
}

/// Turns polls into presses of hotkeys and signs of the player.
struct Interpreter {
    hearing: Hearing,
    hotkeys_down: Vec<Key>,
    keys_held: usize,
    /// For how many polls that number has stood.
    unchanged_for: u32,
    keys_stuck: usize,
}

impl Interpreter {
    fn new(hearing: Hearing) -> Self {
        Self { hearing, hotkeys_down: Vec::new(), keys_held: 0, unchanged_for: 0, keys_stuck: 0 }
    }

    fn hear(&mut self, Poll { hotkeys, keys_held, passing, clicks }: Poll, on_press: impl Fn(Key)) {
        for (key, is_down) in hotkeys {
            if !is_down {
                self.hotkeys_down.retain(|&down| down != key);
            } else if !self.hotkeys_down.contains(&key) {
                self.hotkeys_down.push(key);
                on_press(key);
            }
        }
        self.unchanged_for = if keys_held == self.keys_held { self.unchanged_for.saturating_add(1) } else { 0 };
        self.keys_held = keys_held;
        if self.unchanged_for >= POLLS_UNTIL_STUCK || keys_held < self.keys_stuck {
            self.keys_stuck = keys_held;
        }
        let mut heard = self.hearing.heard();
        heard.activity = passing.or((keys_held > self.keys_stuck).then_some(Activity::Typing)).or(heard.activity);
        heard.clicks = heard.clicks.saturating_add(clicks);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_held_hotkey_counts_once_and_is_no_sign_of_the_player() {
        let (key, presses) = ("F6".parse().unwrap(), Cell::new(0));
        let mut interpreter = Interpreter::new(Hearing::default());
        for states in [&[true][..], &[true], &[false], &[true, false, true, false]] {
            let hotkeys = states.iter().map(|&is_down| (key, is_down)).collect();
            interpreter.hear(Poll { hotkeys, ..Poll::default() }, |_| presses.set(presses.get() + 1));
        }
        assert_eq!((presses.get(), interpreter.hearing.heard().activity), (3, None));
    }

    #[test]
    fn a_stuck_key_stops_counting_and_hides_no_other() {
        let mut interpreter = Interpreter::new(Hearing::default());
        let mut is_typing_after = |polls: u32, keys_held: usize| {
            let heard = (0..polls).map(|_| {
                interpreter.hear(Poll { keys_held, ..Poll::default() }, drop);
                interpreter.hearing.heard().activity.take()
            });
            heard.fold(false, |_, latest| latest == Some(Activity::Typing))
        };
        let steps = [(POLLS_UNTIL_STUCK - 1, 1), (2, 1), (1, 2), (1, 1), (1, 0), (1, 1)];
        assert_eq!(steps.map(|(polls, keys)| is_typing_after(polls, keys)), [true, false, true, false, false, true]);
    }
}
