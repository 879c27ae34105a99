//! `arrowbot play`.

use std::path::Path;
use std::time::Duration;

use clap::Args;

use super::common::MinigameArguments;
use super::failure::Outcome;
use super::interrupts::Interrupts;
use super::progress::{self, Detail, Progress};
use super::target::{self, TargetArguments};
use super::terminal::{has_player, note};
use super::words;
use crate::app::{self, Controls, Finished, Patience, Request};
use crate::bot::{Options, Pacing};
use crate::games::Minigames;
use crate::store::files;
use crate::store::settings::{self, Settings};

/// A dry run is watched, so it does not wait long for a board.
const DRY_RUN_WAIT: Duration = Duration::from_secs(5);

const EXAMPLES: &str = "\
While it plays a window, F6 pauses until you press it again, and F7 stops. Using the mouse or the
keyboard pauses it too, and the mouse in a corner of the screen stops it. Over adb, press Ctrl-C.

Examples:
  arrowbot play
  arrowbot play --game any
  arrowbot play --window BlueStacks --boards 100
  arrowbot play --adb 127.0.0.1:5555 --for 8h
  arrowbot play --stars 1e6
  arrowbot play --dry-run
  arrowbot play --hints";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    target: TargetArguments,
    /// Wait for the game to be opened [default at a terminal]
    #[arg(long, overrides_with = "no_wait")]
    wait: bool,
    /// Exit with status 1 if the game is not there, even at a terminal
    #[arg(long)]
    no_wait: bool,
    /// Stop after so many boards
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    boards: Option<u64>,
    /// Stop once so many stars have been earned, such as 50000 or 2.5e6
    #[arg(long, value_name = "N", value_parser = parse_goal)]
    stars: Option<u64>,
    /// Stop after so long, such as 90m or 8h
    #[arg(long = "for", value_name = "TIME", value_parser = settings::parse_time)]
    time_limit: Option<Duration>,
    /// Milliseconds between taps or drags [default: find the fastest pace that works]
    #[arg(long, value_name = "MS", value_parser = settings::parse_tap_gap)]
    tap_gap: Option<Duration>,
    /// Stop when nothing has progressed for so long [default: never]
    #[arg(long, value_name = "TIME", value_parser = settings::parse_time)]
    stall_after: Option<Duration>,
    /// Show the plan for the board on screen, and tap nothing
    #[arg(long)]
    dry_run: bool,
    /// Tap nothing, and show what is left to do each time that you have tapped
    #[arg(long, conflicts_with_all = ["dry_run", "boards", "stars", "tap_gap"])]
    hints: bool,
    /// Print a JSON object for each board, and one for the summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    minigame: MinigameArguments,
}

fn parse_goal(text: &str) -> Result<u64, String> {
    let stars = settings::parse_stars(text)?;
    if stars == 0 { Err("give a goal above 0, or leave --stars out".to_owned()) } else { Ok(stars) }
}

impl Arguments {
    fn patience(&self) -> Patience {
        let is_usual = has_player() && !self.no_wait && !self.dry_run;
        if self.wait || is_usual { Patience::Wait { at_most: self.stall_after } } else { Patience::None }
    }

    fn detail(&self) -> Detail {
        match (self.hints, self.dry_run) {
            (true, _) => Detail::Hints,
            (_, true) => Detail::Plans,
            _ => Detail::Totals,
        }
    }

    fn options(&self, settings: &Settings) -> Options {
        let usual = Options::from(settings);
        let usual_stall = usual.stall_after.into_iter().chain(self.dry_run.then_some(DRY_RUN_WAIT)).min();
        Options {
            boards: self.boards.or(usual.boards),
            stars: self.stars.or(usual.stars),
            time_limit: self.time_limit.or(usual.time_limit),
            stall_after: self.stall_after.or(usual_stall),
            dry_run: self.dry_run,
            pacing: self.tap_gap.map_or(usual.pacing, |gap| Pacing::Fixed { gap }),
            ..usual
        }
    }
}

pub(super) fn run(arguments: Arguments, config: Option<&Path>) -> Outcome {
    let settings = Settings::load(config)?;
    let (profile, difficulty) =
        (arguments.minigame.reading.profile(&settings)?, arguments.minigame.reading.difficulty(&settings));
    let (wanted, options) = (arguments.minigame.wanted(&settings)?, arguments.options(&settings));
    let (progress, finished, _interrupts) = target::try_or_ask(arguments.target.target(&settings), |target| {
        let progress = Progress::new(arguments.json, arguments.detail());
        let game = Minigames::new(wanted, profile.clone(), difficulty);
        let controls = Controls::default();
        let interrupts = Interrupts::catch(&controls);
        let (patience, ledger) = (arguments.patience(), files::ledger_file());
        let request = Request { target, patience, settings: settings.clone(), options, ledger };
        let start = if arguments.hints { app::hints } else { app::play };
        let finished = progress.follow(start(game, request, controls))?;
        Ok((progress, finished, interrupts))
    })?;
    let Finished { ending, totals, report, storage_errors } = finished;

    let printed = progress.finish(&ending, &totals, report.as_deref());
    report.iter().for_each(|folder| note(format!("The last frames are in {}", folder.display())));
    storage_errors.iter().for_each(|error| note(format!("Warning: {}", words::in_full(error))));
    progress::outcome(&ending).and(printed)
}
