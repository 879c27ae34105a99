//! Play on a real device, from opening it to storing its stars and the pace that it takes.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::bookkeeper::Bookkeeper;
use super::driver;
use super::journal::Journal;
use super::waiting::{Patience, Wait};
use super::wakefulness::Wakefulness;
use super::{Controls, Keys, Opener, Options, Purpose, Target, TargetError, Update};
use crate::bot::{ByGesture, Ending, Event, Pace, Pacing, Totals};
use crate::device::{Awake, Clock, Connection, Description, RealClock};
use crate::games::SceneReader;
use crate::problem::Explain;
use crate::store::pace;
use crate::store::settings::Settings;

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

/// How a session ended.
pub(crate) struct Finished {
    pub(crate) ending: Ending,
    pub(crate) totals: Totals,
    /// The folder with the last frames, if the bot had to stop.
    pub(crate) report: Option<PathBuf>,
}

impl Finished {
    /// For a session that has played nothing.
    pub(super) fn idle(ending: Ending, time: Duration) -> Self {
        Self { ending, totals: Totals { time, ..Totals::default() }, report: None }
    }
}

/// Plays on this thread, while the journal follows on another.
pub(super) fn run(
    game: &dyn SceneReader,
    request: Request,
    controls: &Controls,
    tell: &mut (dyn FnMut(Update) + Send),
) -> Result<Finished, TargetError> {
    log::info!("a run begins, with {:?}", request.settings);
    let play = |request: Request, tell: &mut dyn FnMut(Update)| {
        let mut tell = |update: Update| {
            update.log();
            tell(update);
        };
        // After a panic the player still has to be told that the run is over. The log has the panic itself.
        panic::catch_unwind(AssertUnwindSafe(|| open_and_play(game, request, controls, &mut tell)))
            .unwrap_or(Err(TargetError::Crashed))
    };
    if request.options.dry_run {
        return play(request, tell);
    }
    let (journal, (sender, updates)) =
        (Journal::new(&request.target, &request.settings, &request.state, tell), mpsc::channel());
    thread::scope(|scope| {
        let following = scope.spawn(move || journal.follow(&updates));
        // If the journal has panicked, nobody would hear of this run any more.
        let mut outcome = play(request, &mut |update| sender.send(update).unwrap_or_else(|_| controls.stop()));
        drop(sender);
        following.join().map_err(|_| TargetError::Crashed)?.finish(&mut outcome, controls);
        outcome
    })
}

fn open_and_play(
    game: &dyn SceneReader,
    Request { target, patience, settings, mut options, ledger, state }: Request,
    controls: &Controls,
    tell: &mut dyn FnMut(Update),
) -> Result<Finished, TargetError> {
    let keys = Keys::listen(&target, &settings, controls);
    tell(Update::Listening(keys.hotkeys));
    let purpose = if options.dry_run { Purpose::Looking } else { Purpose::Tapping };
    let mut opener = Opener::new(target, &settings, keys, purpose);
    let clock = RealClock::start();
    let wait = Wait { game, clock: &clock, controls, options, patience, tell };
    let Some(mut device) = wait.open(&mut opener)? else {
        return Ok(Finished::idle(Ending::Interrupted, clock.now()));
    };
    options.waited += clock.now();
    for warning in opener.warnings() {
        tell(Update::Warning(warning));
    }
    let keep_awake = (settings.keep_awake && !options.dry_run).then_some(Awake::keep as _);
    let mut wakefulness = Wakefulness::new(keep_awake);
    let mut bookkeeper = ledger.filter(|_| !device.describe().is_practice()).map(Bookkeeper::start);
    let mut listener = |update| {
        if let (Update::Play(Event::Claimed { claimed, totals }), Some(bookkeeper)) = (&update, &mut bookkeeper)
            && let Some(error) = bookkeeper.note(claimed.level.minigame, *totals)
        {
            tell(Update::Failing(error.problem()));
        }
        let limits = controls.limits_or(options.limits);
        let failure = wakefulness.follow(&update, limits.time.or(limits.until).is_some()).err().map(Update::Warning);
        [update].into_iter().chain(failure).for_each(&mut *tell);
    };
    let pace_file = settings.remember_pace.then(|| pace::path(&state));
    let finished = play(game, device.as_mut(), controls, pace_file, options, &mut listener);
    if let Some(Err(error)) = bookkeeper.map(|bookkeeper| bookkeeper.finish(finished.totals)) {
        tell(Update::Failing(error.problem()));
    }
    Ok(finished)
}

fn play(
    game: &dyn SceneReader,
    device: &mut dyn Connection,
    controls: &Controls,
    pace_file: Option<PathBuf>,
    mut options: Options,
    tell: &mut dyn FnMut(Update),
) -> Finished {
    if let (Pacing::Adaptive { remembered }, Some(file)) = (&mut options.pacing, &pace_file) {
        let recall = |name: &str| pace::recall(file, name).map(|(press, gap)| Pace { press, gap });
        let names = pace_names(&device.describe());
        *remembered = ByGesture { taps: recall(&names.taps), drags: recall(&names.drags) };
    }
    log::info!("pace: {:?}", options.pacing);
    let summary = driver::play(game, device, &RealClock::start(), controls, options, tell);

    // It is described again, since its way of tapping may have changed, and the pace belongs to the last one.
    let (names, found) = (pace_names(&device.describe()), summary.paces_found);
    for (name, found) in [(names.taps, found.taps), (names.drags, found.drags)] {
        if let Some((file, Pace { press, gap })) = pace_file.as_ref().zip(found)
            && let Err(error) = pace::remember(file, &name, press, gap)
        {
            tell(Update::Failing(error.problem()));
        }
    }
    Finished { ending: summary.ending, totals: summary.totals, report: None }
}

/// The keys of a target's paces in their file.
fn pace_names(target: &Description) -> ByGesture<String> {
    ByGesture { taps: target.lasting_name(), drags: format!("drags on {}", target.lasting_name()) }
}
