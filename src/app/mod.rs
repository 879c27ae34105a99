//! Runs a bot on a thread of its own: commands go in, and owned events come out. It knows no front end.
//!
//! The device is opened on that thread too, since not every system lets one move between threads.

mod adviser;
mod bookkeeper;
pub(crate) mod bug_report;
pub(crate) mod calibration;
pub(crate) mod checkup;
mod child;
mod controls;
mod discovery;
pub(crate) mod driver;
mod evidence;
mod frame_log;
mod hints;
pub(crate) mod history;
mod journal;
mod keys;
mod live_frame;
pub(crate) mod notify;
mod opener;
mod options;
mod pause;
mod practice_process;
#[cfg(feature = "gui")]
pub(crate) mod scanner;
mod session;
pub(crate) mod stars;
mod target;
#[cfg(test)]
mod tests;
mod update;
mod waiting;
mod wakefulness;

use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

pub(crate) use adviser::Advice;
pub(crate) use controls::{Controls, REST_SLICE};
#[cfg(feature = "gui")]
pub(crate) use discovery::{FoundGame, connect_device};
use driver::Summary;
pub(crate) use keys::Keys;
pub(crate) use live_frame::LiveFrame;
pub(crate) use opener::{Opener, Purpose};
pub(crate) use options::{Options, reader};
pub(crate) use practice_process::PracticeProcess;
pub(crate) use session::{Finished, Request};
pub(crate) use target::{Target, TargetError};
pub(crate) use update::{Hint, PauseCause, Tip, Update};
pub(crate) use waiting::Patience;

use crate::device::VirtualClock;
use crate::games::Minigames;
use crate::practice::{PracticeDevice, PracticeGame, Score};

/// A running bot, which obeys the `Controls` that it was started with, and ends with a `T`.
///
/// Dropping it stops the bot, and waits until the finger is up.
pub(crate) struct Runner<T> {
    controls: Controls,
    updates: Receiver<Update>,
    /// `None` only once it has been waited for.
    thread: Option<JoinHandle<T>>,
}

/// Opens a target and plays it.
pub(crate) fn play(game: Minigames, request: Request, controls: Controls) -> Runner<Result<Finished, TargetError>> {
    Runner::spawn(controls, move |controls, tell| session::run(&game, request, controls, tell))
}

/// Opens a target, and tells of each position that the player brings about, with the moves that are left.
pub(crate) fn hints(game: Minigames, request: Request, controls: Controls) -> Runner<Result<Finished, TargetError>> {
    Runner::spawn(controls, move |controls, tell| hints::run(&game, request, controls, tell))
}

/// Plays a practice game in memory, on a simulated clock, and stores nothing.
pub(crate) fn demo(practice: PracticeGame, options: Options, controls: Controls) -> Runner<(Summary, Score)> {
    Runner::spawn(controls, move |controls, tell| {
        let clock = VirtualClock::default();
        let mut device = PracticeDevice::new(practice, clock.clone());
        let summary = driver::play(&Minigames::default(), &mut device, &clock, controls, options, tell);
        (summary, device.game.score)
    })
}

impl<T: Send + 'static> Runner<T> {
    fn spawn(
        controls: Controls,
        job: impl FnOnce(&Controls, &mut (dyn FnMut(Update) + Send)) -> T + Send + 'static,
    ) -> Self {
        // The queue has no bound, so that a front end that is slow or blocked never holds up play.
        let (sender, updates) = mpsc::channel();
        let bot_controls = controls.clone();
        let thread = thread::spawn(move || job(&bot_controls, &mut |update| drop(sender.send(update))));
        Self { controls, updates, thread: Some(thread) }
    }
}

impl<T> Runner<T> {
    /// Waits for each update in turn, and ends when the bot has.
    pub(crate) fn updates(&self) -> impl Iterator<Item = Update> {
        self.updates.iter()
    }

    /// Waits for the bot to end.
    pub(crate) fn finish(mut self) -> T {
        let thread = self.thread.take().expect("a runner is finished only once");
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

impl<T> Drop for Runner<T> {
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            self.controls.stop();
            // A panic on that thread has been printed already.
            let _ = thread.join();
        }
    }
}
