//! The practice game as a process of its own, so that a front end stays free to play it, and because winit opens its
//! event loop only once in a process.

use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, thread};

use super::child::detached;
use crate::games::Wanted;

/// A game that cannot open its window has said so by then.
const TIME_TO_OPEN: Duration = Duration::from_secs(1);

/// The game closes with this process, however that ends, because the pipe to its input does.
pub(crate) struct PracticeProcess(Child);

impl PracticeProcess {
    /// Waits until its window is open. The error is a sentence for the player.
    pub(crate) fn open(wanted: Wanted) -> Result<Self, String> {
        let started =
            start(wanted).map_err(|error| format!("Cannot start the practice game ({error}); start arrowbot again."));
        let mut game = Self(started?);
        thread::sleep(TIME_TO_OPEN);
        if game.is_open() {
            return Ok(game);
        }
        let mut said = String::new();
        let _ = game.0.stderr.take().map(|mut output| output.read_to_string(&mut said));
        let failure = said.lines().find(|line| line.starts_with("arrowbot: "));
        Err(failure.unwrap_or("The practice game has closed.").to_owned())
    }

    pub(crate) fn is_open(&mut self) -> bool {
        matches!(self.0.try_wait(), Ok(None))
    }
}

fn start(wanted: Wanted) -> io::Result<Child> {
    let game = if let Wanted::Only(minigame) = wanted { minigame.code() } else { "any" };
    detached(&mut Command::new(env::current_exe()?))
        .args(["practice", "--close-with-input", "--game", game])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
}
