//! The game while the player walks through the way back: its pictures come in, and taps go out.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;

use eframe::egui::Context;

use crate::app::teaching::live::OpenGame;
use crate::app::{Controls, LiveFrame, Target};
use crate::games::Minigames;
use crate::gui::messages::{self, Messenger};
use crate::gui::preferences::Preferences;
use crate::gui::run::BETWEEN_PICTURES;
use crate::gui::words;
use crate::store::settings::Settings;
use crate::vision::taught::{Recognition, TaughtStep};

const NO_OTHER_SCREEN: &str =
    "It was tapped, but no other screen has come. Look at the game itself before you click again.";

/// Dropping it lets go of the game.
pub(super) struct Walk {
    pub(super) target: Target,
    taps: Sender<TaughtStep>,
    messages: Receiver<Message>,
    controls: Controls,
    /// The latest picture and what it shows of the steps, or why there is none.
    pub(super) seen: Result<(Arc<LiveFrame>, Recognition), String>,
    pub(super) is_tapping: bool,
    pub(super) has_tapped: bool,
}

enum Message {
    Seen(Result<(Arc<LiveFrame>, Recognition), String>),
    Tapped(Result<(), String>),
}

impl Walk {
    pub(super) fn start(context: &Context, target: Target, preferences: &Preferences) -> Self {
        let ((messenger, messages), (taps, wanted_taps)) = (messages::channel(context), mpsc::channel());
        let controls = Controls::default();
        let watcher = Watcher {
            target: target.clone(),
            settings: preferences.settings.clone(),
            game: preferences.new_game(),
            controls: controls.clone(),
            messenger,
            wanted_taps,
        };
        thread::spawn(move || watcher.run());
        Self {
            target,
            taps,
            messages,
            controls,
            seen: Err("Looking for the game…".to_owned()),
            is_tapping: false,
            has_tapped: false,
        }
    }

    pub(super) fn tap(&mut self, step: TaughtStep) {
        self.is_tapping = self.taps.send(step).is_ok();
    }

    /// Returns why a tap was not made, if one was not.
    pub(super) fn catch_up(&mut self) -> Option<String> {
        let mut failure = None;
        for message in self.messages.try_iter() {
            match message {
                Message::Seen(seen) => self.seen = seen,
                Message::Tapped(outcome) => {
                    self.is_tapping = false;
                    self.has_tapped |= outcome.is_ok();
                    failure = outcome.err();
                }
            }
        }
        failure
    }
}

impl Drop for Walk {
    fn drop(&mut self) {
        self.controls.stop();
    }
}

/// The thread that holds the game.
struct Watcher {
    target: Target,
    settings: Settings,
    game: Minigames,
    controls: Controls,
    messenger: Messenger<Message>,
    wanted_taps: Receiver<TaughtStep>,
}

impl Watcher {
    fn run(self) {
        let mut open_game: Option<OpenGame<'_>> = None;
        loop {
            let seen = self.look(&mut open_game);
            self.messenger.send(Message::Seen(seen));
            match (self.wanted_taps.recv_timeout(BETWEEN_PICTURES), &mut open_game) {
                (Ok(step), Some(open_game)) => {
                    let outcome = match open_game.tap(&step) {
                        // Until then the picture would invite a second tap, which lands on the next screen.
                        Ok(()) if open_game.await_next_screen(&step) => Ok(()),
                        Ok(()) => Err(NO_OTHER_SCREEN.to_owned()),
                        Err(error) => Err(words::sentence(&error)),
                    };
                    self.messenger.send(Message::Seen(Self::read(open_game, &self.game)));
                    self.messenger.send(Message::Tapped(outcome));
                }
                (Err(RecvTimeoutError::Disconnected), _) => return,
                (Ok(_), None) | (Err(RecvTimeoutError::Timeout), _) => {}
            }
        }
    }

    /// Opens the game first, if that has not been done yet.
    fn look<'a>(&'a self, open_game: &mut Option<OpenGame<'a>>) -> Result<(Arc<LiveFrame>, Recognition), String> {
        let open_game = match open_game {
            Some(open_game) => open_game,
            None => {
                let opened = OpenGame::open(self.target.clone(), &self.settings, &self.game, &self.controls);
                open_game.insert(opened.map_err(|error| words::sentence(&error))?)
            }
        };
        Self::read(open_game, &self.game)
    }

    fn read(open_game: &mut OpenGame<'_>, game: &Minigames) -> Result<(Arc<LiveFrame>, Recognition), String> {
        let live = open_game.look(game).map_err(|error| words::sentence(&error))?;
        let steps = live.steps(game);
        Ok((Arc::new(live), steps))
    }
}
