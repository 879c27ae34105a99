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
use crate::app::checkup::{self, Finding, Subject, TONIGHT};
use crate::messages::WORDS;
use crate::problem::Problem;
use crate::store::files;
use crate::store::settings::Change;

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
    let subject = subject(&arguments.minigame, arguments.target.changes(), config);
    // If a line cannot be written, neither can the last, which is checked.
    let mut last_written = Ok(());
    let mut last_link = "";
    let verdict = checkup::run(config, subject, WORDS, &target::ask_which, &mut |finding| {
        last_written = show(&finding, last_link);
        last_link = finding.link;
    });
    let fault = match verdict {
        Ok(verdict) => return say(verdict),
        Err(fault) => fault,
    };
    last_written?;
    let problem =
        Problem::new(format!("the {} check failed", fault.link), "Mend it as above, and run `arrowbot doctor` again.");
    Err(if fault.is_bad_setup { problem.into() } else { Failure::no_answer(problem) })
}

/// What is checked, or why the settings cannot be used.
pub(super) fn subject(flags: &MinigameFlags, changes: Vec<Change>, config: Option<&Path>) -> Result<Subject, Problem> {
    let subject = flags.settings(config, changes).and_then(|settings| {
        let game = common::minigames(&settings)?;
        Ok(Subject { game, target: Target::usual(&settings), settings, state: files::state_folder() })
    });
    subject.map_err(|(Failure::NoAnswer(problem) | Failure::BadInput(problem))| problem)
}

fn show(finding: &Finding, last_link: &str) -> Outcome {
    if finding.link == TONIGHT && last_link != TONIGHT {
        say("\nReady for tonight?")?;
    }
    say(finding.line(directions))?;
    finding.problem.details.iter().try_for_each(say)
}
