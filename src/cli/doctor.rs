//! `arrowbot doctor`.

use std::path::Path;

use clap::Args;

use super::common;
use super::failure::{Failure, Outcome};
use super::flags::{MinigameFlags, TargetFlags};
use super::target;
use super::terminal::say;
use super::words::directions;
use crate::app::Target;
use crate::app::checkup::{self, Finding, Subject};
use crate::problem::Problem;

#[derive(Args)]
#[command(after_help = "Examples:\n  arrowbot doctor\n  arrowbot doctor --window BlueStacks\n  arrowbot doctor --adb")]
pub(super) struct Arguments {
    #[command(flatten)]
    target: TargetFlags,
    #[command(flatten)]
    minigame: MinigameFlags,
}

pub(super) fn run(arguments: Arguments, config: Option<&Path>) -> Outcome {
    say(checkup::heading())?;
    let subject = || {
        let settings = arguments.minigame.settings(config, arguments.target.changes())?;
        let (game, target) = (common::minigames(&settings)?, Target::usual(&settings));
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
