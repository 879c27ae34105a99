//! `arrowbot doctor`.

use std::path::Path;

use clap::Args;

use super::common::MinigameArguments;
use super::failure::{Failure, Outcome};
use super::target::{self, TargetArguments};
use super::terminal::say;
use super::words::directions;
use crate::app::checkup::{self, Finding, Subject};
use crate::problem::Problem;
use crate::store::settings::Settings;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  arrowbot doctor\n  arrowbot doctor --window BlueStacks\n  arrowbot doctor --adb --game any"
)]
pub(super) struct Arguments {
    #[command(flatten)]
    target: TargetArguments,
    #[command(flatten)]
    minigame: MinigameArguments,
}

pub(super) fn run(arguments: Arguments, config: Option<&Path>) -> Outcome {
    say(checkup::heading())?;
    let subject = || {
        let settings = Settings::load(config)?;
        let (game, target) = (arguments.minigame.minigames(&settings)?, arguments.target.target(&settings));
        Ok(Subject { settings, game, target })
    };
    let subject = subject().map_err(|(Failure::NoAnswer(problem) | Failure::BadInput(problem))| problem);
    // If a line cannot be written, neither can the last, which is checked.
    let verdict = checkup::run(config, subject, &target::ask_which, &mut |finding| drop(show(&finding)));
    let fault = match verdict {
        Ok(verdict) => return say(verdict),
        Err(fault) => fault,
    };
    show(&Finding::from(&fault))?;
    let problem =
        Problem::new(format!("the {} check failed", fault.link), "Mend it as above, and run `arrowbot doctor` again.");
    Err(if fault.is_bad_setup { problem.into() } else { Failure::no_answer(problem) })
}

fn show(finding: &Finding) -> Outcome {
    say(finding.line(directions))?;
    finding.problem.details.iter().try_for_each(say)
}
