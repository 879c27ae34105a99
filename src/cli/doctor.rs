//! `arrowbot doctor`.

use std::path::Path;

use clap::Args;

use super::common::MinigameArguments;
use super::failure::{Failure, Outcome};
use super::target::{self, TargetArguments};
use super::terminal::say;
use crate::app::checkup::{self, Cause, Fault, Finding, Grade, Subject};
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
    let subject = Settings::load(config).and_then(|settings| {
        let (game, target) = (arguments.minigame.minigames(&settings)?, arguments.target.target(&settings));
        Ok(Subject { settings, game, target })
    });
    // If a line cannot be written, neither can the last, which is checked.
    let verdict = checkup::run(config, subject, &target::ask_which, &mut |finding| drop(say(finding)));
    let Fault { link, cause } = match verdict {
        Ok(verdict) => return say(verdict),
        Err(fault) => fault,
    };
    let failure = match cause {
        Cause::Settings(text) => Failure::BadInput(text),
        Cause::Target(error) => target::failure(error),
        Cause::Other(text) => Failure::NoAnswer(text),
    };
    say(Finding { grade: Grade::Failed, link, text: failure.message().to_owned() })?;
    Err(failure.reworded(format!("the {link} check failed; mend it as above, and run `arrowbot doctor` again")))
}
