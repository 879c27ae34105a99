//! `arrowbot play`.

use std::path::Path;
use std::time::Duration;

use clap::Args;

use super::common::{self, ReadingArguments};
use super::failure::{Failure, Outcome, note};
use super::progress::{Detail, Progress};
use super::report;
use super::target::TargetArguments;
use crate::bot::{self, Options, Pacing};
use crate::device::RealClock;
use crate::games::arrow::Arrow;
use crate::store::settings::{self, Settings};
use crate::store::{files, pace};

/// A dry run is watched, so it does not wait long for a board.
const DRY_RUN_WAIT: Duration = Duration::from_secs(5);

const EXAMPLES: &str = "\
Move the mouse to pause. Put it in a corner of the screen, or press Ctrl-C, to stop.

Examples:
  arrowbot play
  arrowbot play --window BlueStacks --boards 100
  arrowbot play --adb 127.0.0.1:5555 --for 8h
  arrowbot play --dry-run";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    target: TargetArguments,
    /// Stop after so many boards
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    boards: Option<u64>,
    /// Stop after so long, such as 90m or 8h
    #[arg(long = "for", value_name = "TIME", value_parser = settings::parse_time)]
    time_limit: Option<Duration>,
    /// Milliseconds between taps [default: find the fastest pace that works]
    #[arg(long, value_name = "MS", value_parser = settings::parse_tap_gap)]
    tap_gap: Option<Duration>,
    /// Stop when nothing has progressed for so long [default: 2m]
    #[arg(long, value_name = "TIME", value_parser = settings::parse_time)]
    stall_after: Option<Duration>,
    /// Show the plan for the board on screen, and tap nothing
    #[arg(long)]
    dry_run: bool,
    /// Print a JSON object for each board, and one for the summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadingArguments,
}

impl Arguments {
    fn options(&self, settings: &Settings) -> Options {
        let usual = Options::from(settings);
        let usual_stall = if self.dry_run { DRY_RUN_WAIT.min(usual.stall_after) } else { usual.stall_after };
        Options {
            boards: self.boards.or(usual.boards),
            time_limit: self.time_limit.or(usual.time_limit),
            stall_after: self.stall_after.unwrap_or(usual_stall),
            dry_run: self.dry_run,
            ..usual
        }
    }
}

pub(super) fn run(arguments: Arguments, config: Option<&Path>) -> Outcome {
    let settings = Settings::load(config)?;
    let reader = arguments.reading.reader(&settings)?;
    let controls = common::catch_interrupts();
    let (mut device, description) = arguments.target.open(&settings, &reader)?;

    let pace_file = files::state_folder().join("pace.toml");
    let remembered =
        settings.remember_pace.then(|| pace::recall(&pace_file, &device.describe().lasting_name())).flatten();
    let pacing =
        arguments.tap_gap.or(settings.tap_gap).map_or(Pacing::Adaptive { remembered }, |gap| Pacing::Fixed { gap });
    let progress = Progress::new(arguments.json, if arguments.dry_run { Detail::Plans } else { Detail::Totals });
    let options = Options { pacing, ..arguments.options(&settings) };
    let bot::Summary { ending, totals, pace_found: found, last_frames } =
        bot::play(&Arrow { reader }, device.as_mut(), &RealClock::start(), &controls, options, &mut |event| {
            progress.show(event)
        });

    let reports = settings.report_folder.clone().unwrap_or_else(|| files::state_folder().join("reports"));
    let is_reported = ending.is_forced() && settings.report_megabytes > 0 && !last_frames.is_empty();
    let limit = settings.report_megabytes.saturating_mul(1_000_000);
    let saved = is_reported.then(|| report::save(&reports, limit, &description, &ending, last_frames.iter()));
    let printed = progress.finish(&ending, &totals, saved.as_ref().and_then(|saved| saved.as_deref().ok()));
    match saved {
        Some(Ok(folder)) => note(format!("The last frames are in {}", folder.display())),
        Some(Err(error)) => note(format!("The last frames could not be saved in {}: {error:#}", reports.display())),
        None => {}
    }
    if let Some(period) = found.filter(|_| settings.remember_pace && totals.boards > 0)
        && let Err(error) = pace::remember(&pace_file, &device.describe().lasting_name(), period)
    {
        note(format!("The pace could not be noted in {}: {error}", pace_file.display()));
    }
    if ending.is_forced() { Err(Failure::no_answer(format!("stopped: {ending}"))) } else { printed }
}
