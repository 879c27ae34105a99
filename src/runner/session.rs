//! Play on a real device, with what is stored around it: the pace that the device takes, and a report of a forced stop.

use std::path::PathBuf;

use crate::bot::{self, Controls, Ending, Event, Options, Pacing, RecordedFrame, Summary, Totals};
use crate::device::{Description, Device, RealClock};
use crate::games::Game;
use crate::store::reports::{self, Report, ReportFrame};
use crate::store::settings::Settings;
use crate::store::{files, pace};

/// How a session ended.
pub(crate) struct Finished {
    pub(crate) ending: Ending,
    pub(crate) totals: Totals,
    /// The folder with the last frames, if the bot had to stop.
    pub(crate) report: Option<PathBuf>,
    /// What could not be stored. It is worth a mention, but does not make the session a failure.
    pub(crate) storage_errors: Vec<anyhow::Error>,
}

pub(super) fn play<G: Game>(
    game: &G,
    device: &mut dyn Device,
    controls: &Controls,
    settings: &Settings,
    mut options: Options,
    listener: &mut dyn FnMut(Event<G>),
) -> Finished {
    let pace_file = settings.remember_pace.then(files::pace_file);
    if let (Pacing::Adaptive { remembered }, Some(file)) = (&mut options.pacing, &pace_file) {
        *remembered = pace::recall(file, &device.describe().lasting_name());
    }
    let summary = bot::play(game, device, &RealClock::start(), controls, options, listener);

    // It is described again, since its way of tapping may have changed, and the pace belongs to the last one.
    let (description, mut storage_errors) = (device.describe(), Vec::new());
    let mut report = None;
    if summary.ending.is_forced() && settings.report_megabytes > 0 && !summary.last_frames.is_empty() {
        let parent = settings.report_folder.clone().unwrap_or_else(files::reports_folder);
        let most_bytes = settings.report_megabytes.saturating_mul(1_000_000);
        let saved = reports::save(&parent, most_bytes, &report_of(&summary, &description));
        report = saved.map_err(|error| storage_errors.push(error)).ok();
    }
    if let Some((file, period)) = pace_file.zip(summary.pace_found).filter(|_| summary.totals.boards > 0) {
        storage_errors.extend(pace::remember(&file, &description.lasting_name(), period).err());
    }
    Finished { ending: summary.ending, totals: summary.totals, report, storage_errors }
}

pub(super) fn report_of<B: std::fmt::Debug>(summary: &Summary<B>, target: &Description) -> Report {
    let frame = |recorded: &RecordedFrame<B>| ReportFrame {
        frame: recorded.cut_to_game(),
        at: recorded.at,
        note: recorded.outcome.as_ref().map_or_else(ToString::to_string, |board| format!("{board:?}")),
    };
    Report {
        target: target.to_string(),
        reason: summary.ending.to_string(),
        frames: summary.last_frames.iter().map(frame).collect(),
    }
}
