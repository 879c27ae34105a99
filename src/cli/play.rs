//! `arrowbot play`.

use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use clap::Args;

use super::failure::{Failure, Outcome};
use super::flags::{MinigameFlags, TargetFlags, setting};
use super::interrupts::Interrupts;
use super::progress::{self, Detail, Progress};
use super::terminal::{has_player, note};
use super::words::told;
use super::{common, target};
use crate::app::teaching::Way;
use crate::app::{self, Controls, Finished, Options, Patience, Request, Target};
use crate::store::files;
use crate::store::settings::{Change, Settings};

/// A dry run is watched, so it does not wait long for a board.
const DRY_RUN_WAIT: Duration = Duration::from_secs(5);

const EXAMPLES: &str = "\
While it plays a window, F6 pauses until you press it again, and F7 stops. Using the mouse or the
keyboard pauses it too. Over adb, press Ctrl-C.

Examples:
  arrowbot play
  arrowbot play --until 07:00
  arrowbot play --window BlueStacks --boards 100
  arrowbot play --adb 127.0.0.1:5555 --for 8h
  arrowbot play --game arrow --stars 50k
  arrowbot play --dry-run
  arrowbot play --hints";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    target: TargetFlags,
    /// Wait for the game to be opened [default at a terminal]
    #[arg(long, overrides_with = "no_wait")]
    wait: bool,
    /// Exit with status 1 if the game is not there, even at a terminal
    #[arg(long)]
    no_wait: bool,
    /// Stop after so many boards; 0 for no limit
    #[arg(long, value_name = "N", value_parser = setting("boards"))]
    boards: Option<Change>,
    /// Stop once so many stars have been earned, such as 50k or 2.5e6; 0 for no limit
    #[arg(long, value_name = "N", value_parser = setting("stars"))]
    stars: Option<Change>,
    /// Stop after so long, such as 90m or 8h; or never
    #[arg(long = "for", value_name = "TIME", value_parser = setting("time_limit"))]
    time_limit: Option<Change>,
    /// Stop at this time of day, such as 07:00; or never
    #[arg(long, value_name = "HH:MM", value_parser = setting("until"))]
    until: Option<Change>,
    /// Milliseconds between taps or drags; or auto for the fastest pace that works [default: auto]
    #[arg(long, value_name = "MS", value_parser = setting("tap_gap"))]
    tap_gap: Option<Change>,
    /// Stop when nothing has progressed for so long [default: never]
    #[arg(long, value_name = "TIME", value_parser = setting("stall_after"))]
    stall_after: Option<Change>,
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
    minigame: MinigameFlags,
}

impl Arguments {
    fn settings(&self, config: Option<&Path>) -> Result<Settings, Failure> {
        let flags = [&self.boards, &self.stars, &self.time_limit, &self.until, &self.tap_gap, &self.stall_after];
        self.minigame.settings(config, flags.into_iter().flatten().cloned().chain(self.target.changes()).collect())
    }

    /// A saved `stall_after` is about play, so only the flag also bounds the wait for the game.
    fn patience(&self, settings: &Settings) -> Patience {
        let is_usual = has_player() && !self.no_wait && !self.dry_run;
        let at_most = settings.stall_after.filter(|_| self.stall_after.is_some());
        if self.wait || is_usual { Patience::Wait { at_most } } else { Patience::None }
    }

    fn detail(&self) -> Detail {
        match (self.hints, self.dry_run) {
            (true, _) => Detail::Hints,
            (_, true) => Detail::Plans,
            _ => Detail::Totals,
        }
    }

    fn options(&self, settings: &Settings) -> Options {
        let dry_run_wait = (self.dry_run && self.stall_after.is_none()).then_some(DRY_RUN_WAIT);
        let stall_after = settings.stall_after.into_iter().chain(dry_run_wait).min();
        Options { stall_after, dry_run: self.dry_run, ..Options::from(settings) }
    }
}

pub(super) fn run(arguments: &Arguments, config: Option<&Path>) -> Outcome {
    let settings = arguments.settings(config)?;
    let (profile, options) = (common::profile(&settings)?, arguments.options(&settings));
    if let Some((time, end)) = settings.until.zip(options.limits.until) {
        let left = end.saturating_sub(UNIX_EPOCH.elapsed().unwrap_or_default());
        let left = humantime::format_duration(Duration::from_mins(left.as_secs() / 60 + 1));
        note(format!("It will stop at {} at the latest, in {left}.", time.format("%H:%M")));
    }
    let way = Way::open(config);
    let _watch = way.watch();
    for (_, error) in &way.damaged {
        note(format!("Warning: {}", told(error)));
    }
    let (progress, finished, _interrupts) = target::try_or_ask(Target::usual(&settings), |target| {
        let progress = Progress::new(arguments.json, arguments.detail());
        let game = app::reader(settings.game, profile.clone(), &settings);
        let game = if arguments.hints || arguments.dry_run { game } else { game.with_steps(way.steps.clone()) };
        let controls = Controls::default();
        let interrupts = Interrupts::catch(&controls);
        let (patience, ledger) = (arguments.patience(&settings), files::ledger_file());
        let request =
            Request { target, patience, settings: settings.clone(), options, ledger, state: files::state_folder() };
        let finished = progress.follow(controls, |front_end| {
            if arguments.hints { app::hints(game, request, front_end) } else { app::play(game, request, front_end) }
        })?;
        Ok((progress, finished, interrupts))
    })?;
    let Finished { ending, totals, report } = finished;

    let printed = progress.finish(&ending, &totals, report.as_deref());
    report.iter().for_each(|folder| {
        note(format!(
            "The last frames are in {}\nFor a bug report, send the file that `arrowbot report` writes.",
            folder.display()
        ))
    });
    progress::outcome(&ending).and(printed)
}
