//! Starts a run, and gives its front end the state, the changes and the outcome.
//!
//! A run has two threads. One opens the device and plays, since not every system lets a device move between threads. The
//! other keeps the `RunState` and records it. So no disk or server holds up a tap, and no device holds up Stop.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use chrono::Local;

use super::recorder::Recorder;
use super::{Change, Controls, Options, Patience, RunState, Target, TargetError, Update, Words, driver, session};
use crate::bot::{Ending, Totals};
use crate::device::android::serials;
use crate::device::{Clock, RealClock, VirtualClock, inbox};
use crate::games::{Minigames, SceneReader};
use crate::practice::{PracticeDevice, PracticeGame, Score};
use crate::store::settings::Settings;

/// A thread that plays on for so long after Stop is held up by its device, and the run ends without it.
const TIME_TO_STOP: Duration = Duration::from_millis(350);
/// How soon the end of a gesture is noticed after that.
const GESTURE_CHECK: Duration = Duration::from_millis(20);
/// How late a wait can be noticed to have lasted.
const TICK: Duration = Duration::from_millis(500);

pub(crate) struct Request {
    pub(crate) target: Target,
    pub(crate) patience: Patience,
    pub(crate) settings: Settings,
    pub(crate) options: Options,
    /// Where the stars are noted.
    pub(crate) ledger: Option<PathBuf>,
    /// The state folder, for the history, the pace and frames.
    pub(crate) state: PathBuf,
}

pub(crate) type Outcome = Result<Finished, TargetError>;

pub(crate) struct Finished {
    pub(crate) ending: Ending,
    pub(crate) totals: Totals,
    /// The folder with the last frames, if the bot had to stop.
    pub(crate) report: Option<PathBuf>,
}

/// What a front end brings to a run.
pub(crate) struct FrontEnd {
    pub(crate) controls: Controls,
    pub(crate) words: Words,
    /// It is called on the run's own thread, once `Runner::state` has the change. It is dropped at the end.
    pub(crate) on_change: Box<dyn FnMut(Change) + Send>,
}

/// A run that is going on. Dropping it stops the bot, and waits until the finger is up.
pub(crate) struct Runner {
    controls: Controls,
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "the terminal shows only the changes"))]
    state: Arc<Mutex<RunState>>,
    /// `None` once it is not to be waited for.
    outcome: Option<Receiver<Outcome>>,
}

enum Message {
    Update(Update),
    Ended(Outcome),
}

/// The thread that keeps the state.
struct Keeper {
    state: RunState,
    shared: Arc<Mutex<RunState>>,
    front_end: FrontEnd,
    /// `None` for a run that leaves no trace.
    recorder: Option<Recorder>,
}

impl Finished {
    /// For a run that has played nothing.
    pub(super) fn idle(ending: Ending, time: Duration) -> Self {
        Self { ending, totals: Totals { time, ..Totals::default() }, report: None }
    }
}

/// Opens a target and plays it.
pub(crate) fn play(game: impl SceneReader + Send + 'static, request: Request, front_end: FrontEnd) -> Runner {
    let (state, words) = (first_state(&request), front_end.words);
    let (settings, folder, ledger) = (request.settings.clone(), request.state.clone(), request.ledger.clone());
    let is_recorded = !request.options.dry_run && !request.options.only_returns;
    let recorder = move |state: &RunState| is_recorded.then(|| Recorder::new(state, settings, folder, ledger, words));
    start(state, front_end, recorder, move |controls, tell| {
        session::run(&game, request, controls, &mut |update| {
            update.log(words);
            tell(update);
        })
    })
}

/// Opens a target, and plans from each position that the player brings about.
pub(crate) fn hints(game: Minigames, request: Request, front_end: FrontEnd) -> Runner {
    start(
        first_state(&request),
        front_end,
        |_| None,
        move |controls, tell| super::hints::run(&game, request, controls, tell),
    )
}

/// Plays a practice game in memory, on a simulated clock, and stores nothing. Its score comes at the end.
pub(crate) fn demo(practice: PracticeGame, options: Options, front_end: FrontEnd) -> (Runner, Receiver<Score>) {
    let (sender, score) = mpsc::channel();
    let state = RunState::new(Target::Window(None), options.limits, Local::now());
    let job = move |controls: &Controls, tell: &mut dyn FnMut(Update)| {
        let clock = VirtualClock::default();
        let mut device = PracticeDevice::new(practice, clock.clone());
        let summary = driver::play(&Minigames::default(), &mut device, &clock, controls, options, tell);
        let _ = sender.send(device.game.score);
        Ok(Finished { ending: summary.ending, totals: summary.totals, report: None })
    };
    (start(state, front_end, |_| None, job), score)
}

fn first_state(request: &Request) -> RunState {
    if let Some(serial) = &request.settings.serial {
        serials::keep_private(serial, None);
    }
    RunState::new(request.target.clone(), request.options.limits, Local::now())
}

pub(super) fn start(
    state: RunState,
    front_end: FrontEnd,
    recorder: impl FnOnce(&RunState) -> Option<Recorder> + Send + 'static,
    job: impl FnOnce(&Controls, &mut dyn FnMut(Update)) -> Outcome + Send + 'static,
) -> Runner {
    let (sender, outcome) = mpsc::channel();
    let shared = Arc::new(Mutex::new(state.clone()));
    let runner = Runner { controls: front_end.controls.clone(), state: shared.clone(), outcome: Some(outcome) };
    thread::spawn(move || {
        let mut keeper = Keeper { recorder: recorder(&state), state, shared, front_end };
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| keeper.run(job))).unwrap_or_else(|_| {
            // Nobody would hear of the bot any more.
            keeper.front_end.controls.stop();
            Err(TargetError::Crashed)
        });
        keeper.recorder = None;
        let _ = sender.send(outcome);
        (keeper.front_end.on_change)(Change::Other);
    });
    runner
}

impl Keeper {
    fn run(&mut self, job: impl FnOnce(&Controls, &mut dyn FnMut(Update)) -> Outcome + Send + 'static) -> Outcome {
        let (sender, messages) = inbox::channel();
        let controls = self.front_end.controls.clone();
        thread::spawn(move || {
            let play = || job(&controls, &mut |update| sender.send(Message::Update(update)));
            // After a panic the player still has to be told that the run is over. The log has the panic itself.
            let outcome = panic::catch_unwind(AssertUnwindSafe(play)).unwrap_or(Err(TargetError::Crashed));
            sender.send(Message::Ended(outcome));
        });
        let mut outcome = self.follow(&messages);
        let changes = self.state.end(outcome.as_ref().ok().map(|finished| finished.totals), self.state.now());
        self.publish(changes);
        if let Some(recorder) = &mut self.recorder {
            let changes = recorder.finish(&mut self.state, &mut outcome, &self.front_end.controls);
            self.show(changes);
        }
        outcome
    }

    /// Returns when play has ended, or has failed to after Stop.
    fn follow(&mut self, messages: &Receiver<Message>) -> Outcome {
        let (controls, clock) = (self.front_end.controls.clone(), RealClock::start());
        controls.wake_on_change();
        let mut stop_by: Option<Instant> = None;
        loop {
            for message in messages.try_iter() {
                match message {
                    Message::Update(update) => {
                        let changes = self.state.apply(update, self.front_end.words, self.state.now());
                        self.publish(changes);
                    }
                    Message::Ended(outcome) => return outcome,
                }
            }
            self.keep_up();
            if !controls.is_stopped() {
                clock.wait(TICK);
                continue;
            }
            let now = Instant::now();
            let stop_by = *stop_by.get_or_insert(now + TIME_TO_STOP);
            if now < stop_by {
                clock.wait(stop_by - now);
            } else if controls.gesture_end().is_some_and(|end| now < end) {
                clock.wait(GESTURE_CHECK);
            } else {
                return Ok(self.without_the_device());
            }
        }
    }

    /// The thread that plays ends by itself once its device answers, and makes no further gesture.
    fn without_the_device(&self) -> Finished {
        log::info!("the device does not answer, so the run ends without waiting for it");
        let found_after = self.state.found_at.map_or(Duration::ZERO, |found_at| found_at.elapsed);
        let time = self.state.now().elapsed - found_after;
        let totals = Totals { time: time.max(self.state.totals.time), ..self.state.totals };
        Finished { ending: Ending::Interrupted, totals, report: None }
    }

    /// Does what the controls and the passing of time call for.
    fn keep_up(&mut self) {
        let (now, limits) = (self.state.now(), self.front_end.controls.limits_or(self.state.limits));
        self.state.advance(now);
        if limits != self.state.limits {
            self.state.limits = limits;
            self.show(vec![Change::Other]);
        }
        if let Some(recorder) = &mut self.recorder {
            let changes = recorder.keep_up(&mut self.state, now);
            self.show(changes);
        }
    }

    fn publish(&mut self, mut changes: Vec<Change>) {
        if let Some(recorder) = &mut self.recorder {
            let more = recorder.follow(&mut self.state, &changes);
            changes.extend(more);
        }
        self.show(changes);
    }

    fn show(&mut self, changes: Vec<Change>) {
        if !changes.is_empty() {
            self.shared.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&self.state);
            changes.into_iter().for_each(&mut self.front_end.on_change);
        }
    }
}

impl Runner {
    /// Waits for the run to end.
    pub(crate) fn finish(mut self) -> Outcome {
        self.outcome.take().and_then(|outcome| outcome.recv().ok()).unwrap_or(Err(TargetError::Crashed))
    }
}

#[cfg(feature = "gui")]
impl Runner {
    pub(crate) fn state(&self) -> RunState {
        self.state.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// `None` while the run goes on.
    pub(crate) fn take_outcome(&mut self) -> Option<Outcome> {
        match self.outcome.as_ref()?.try_recv() {
            Err(mpsc::TryRecvError::Empty) => None,
            received => {
                self.outcome = None;
                Some(received.unwrap_or(Err(TargetError::Crashed)))
            }
        }
    }

    /// Stops the run without waiting for it. It is for one that makes no gestures.
    pub(crate) fn abandon(mut self) {
        self.controls.stop();
        self.outcome = None;
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        if let Some(outcome) = self.outcome.take() {
            self.controls.stop();
            let _ = outcome.recv();
        }
    }
}
