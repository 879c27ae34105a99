//! Play on a real device, from opening it to storing its stars, the pace that it takes and a report of a forced stop.

use std::path::PathBuf;
use std::time::Duration;

use super::bookkeeper::Bookkeeper;
use super::driver::{self, Summary};
use super::waiting::{Patience, Wait};
use super::wakefulness::Wakefulness;
use super::{Controls, Keys, LiveFrame, Opener, Purpose, Target, TargetError, Update};
use crate::bot::{ByGesture, Ending, Event, Options, Pace, Pacing, Totals};
use crate::device::{Awake, Clock, Connection, Description, RealClock};
use crate::games::SceneReader;
use crate::practice;
use crate::problem::Explain;
use crate::store::reports::{self, Report, ReportFrame};
use crate::store::settings::Settings;
use crate::store::{StoreError, files, pace};

pub(crate) struct Request {
    pub(crate) target: Target,
    pub(crate) patience: Patience,
    pub(crate) settings: Settings,
    pub(crate) options: Options,
    /// Where the stars are noted.
    pub(crate) ledger: Option<PathBuf>,
}

/// How a session ended.
pub(crate) struct Finished {
    pub(crate) ending: Ending,
    pub(crate) totals: Totals,
    /// The folder with the last frames, if the bot had to stop.
    pub(crate) report: Option<PathBuf>,
    /// What could not be stored. It is worth a mention, but does not make the session a failure.
    pub(crate) storage_errors: Vec<StoreError>,
}

impl Finished {
    /// For a session that has played nothing.
    pub(super) fn idle(ending: Ending, time: Duration) -> Self {
        Self { ending, totals: Totals { time, ..Totals::default() }, report: None, storage_errors: Vec::new() }
    }
}

pub(super) fn run(
    game: &dyn SceneReader,
    Request { target, patience, settings, mut options, ledger }: Request,
    controls: &Controls,
    tell: &mut dyn FnMut(Update),
) -> Result<Finished, TargetError> {
    let keys = Keys::listen(&target, &settings, controls);
    tell(Update::Listening(keys.hotkeys));
    let purpose = if options.dry_run { Purpose::Looking } else { Purpose::Tapping };
    let mut opener = Opener::new(target, &settings, keys, purpose);
    let clock = RealClock::start();
    let wait = Wait { game, clock: &clock, controls, options, tell };
    let Some(mut device) = wait.open(&mut opener, patience)? else {
        return Ok(Finished::idle(Ending::Interrupted, clock.now()));
    };
    options.time_limit = options.time_limit.map(|limit| limit.saturating_sub(clock.now()));
    for warning in opener.warnings() {
        tell(Update::Warning(warning.clone()));
    }
    let keep_awake = (settings.keep_awake && !options.dry_run).then_some(Awake::keep as _);
    let mut wakefulness = Wakefulness::new(keep_awake, options.has_time_limit());
    let mut bookkeeper = ledger.filter(|_| !is_practice(&device.describe())).map(Bookkeeper::start);
    let mut listener = |update| {
        if let (Update::Play(Event::Claimed { claimed, totals }), Some(bookkeeper)) = (&update, &mut bookkeeper)
            && let Some(error) = bookkeeper.note(claimed.level.minigame, *totals)
        {
            tell(Update::LedgerFailing(error));
        }
        let failure = wakefulness.follow(&update).err().map(Update::Warning);
        [update].into_iter().chain(failure).for_each(&mut *tell);
    };
    let mut finished = play(game, device.as_mut(), controls, &settings, options, &mut listener);
    finished.storage_errors.extend(bookkeeper.and_then(|bookkeeper| bookkeeper.finish(finished.totals).err()));
    Ok(finished)
}

/// Its stars are not real, so they stay out of the ledger.
pub(crate) fn is_practice(target: &Description) -> bool {
    matches!(target, Description::Window(name) if name.title.starts_with(practice::TITLE))
}

fn play(
    game: &dyn SceneReader,
    device: &mut dyn Connection,
    controls: &Controls,
    settings: &Settings,
    mut options: Options,
    tell: &mut dyn FnMut(Update),
) -> Finished {
    let pace_file = settings.remember_pace.then(files::pace_file);
    if let (Pacing::Adaptive { remembered }, Some(file)) = (&mut options.pacing, &pace_file) {
        let recall = |name: &str| pace::recall(file, name).map(|(press, gap)| Pace { press, gap });
        let names = pace_names(&device.describe());
        *remembered = ByGesture { taps: recall(&names.taps), drags: recall(&names.drags) };
    }
    let summary = driver::play(game, device, &RealClock::start(), controls, options, tell);

    // It is described again, since its way of tapping may have changed, and the pace belongs to the last one.
    let (description, mut storage_errors) = (device.describe(), Vec::new());
    let mut report = None;
    if summary.ending.is_forced() && settings.report_megabytes > 0 && !summary.last_frames.is_empty() {
        let parent = settings.report_folder.clone().unwrap_or_else(files::reports_folder);
        let most_bytes = settings.report_megabytes.saturating_mul(1_000_000);
        let saved = reports::save(&parent, most_bytes, &report_of(&summary, &description));
        report = saved.map_err(|error| storage_errors.push(error)).ok();
    }
    let (names, found) = (pace_names(&description), summary.paces_found);
    for (name, found) in [(names.taps, found.taps), (names.drags, found.drags)] {
        if let Some((file, Pace { press, gap })) = pace_file.as_ref().zip(found) {
            storage_errors.extend(pace::remember(file, &name, press, gap).err());
        }
    }
    Finished { ending: summary.ending, totals: summary.totals, report, storage_errors }
}

/// The keys of a target's paces in their file.
fn pace_names(target: &Description) -> ByGesture<String> {
    ByGesture { taps: target.lasting_name(), drags: format!("drags on {}", target.lasting_name()) }
}

pub(super) fn report_of(summary: &Summary, target: &Description) -> Report {
    let frame = |recorded: &LiveFrame| ReportFrame {
        frame: recorded.cut_to_game(),
        at: recorded.at,
        note: recorded.outcome.as_ref().map_or_else(|obstacle| obstacle.problem().what, |board| format!("{board:?}")),
    };
    Report {
        target: target.to_string(),
        reason: summary.ending.problem().what,
        frames: summary.last_frames.iter().map(frame).collect(),
    }
}
