//! `arrowbot demo`: the real reader and loop, on a practice game in memory.

use clap::Args;

use super::failure::{Outcome, say};
use super::interrupts::Interrupts;
use super::practice::{GameArguments, score_line};
use super::progress::{self, Detail, Progress};
use crate::bot::{Controls, Options};
use crate::runner;
use crate::store::settings::Settings;

#[derive(Args)]
#[command(after_help = "Examples:\n  arrowbot demo\n  arrowbot demo --difficulty expert --tiles numbers --boards 10")]
pub(super) struct Arguments {
    /// How many boards to play
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u64).range(1..))]
    boards: u64,
    /// Print JSON, as `play --json` does
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArguments,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let progress = Progress::new(arguments.json, if arguments.json { Detail::Totals } else { Detail::Plans });
    let options = Options { boards: Some(arguments.boards), ..Options::from(&Settings::default()) };
    let controls = Controls::default();
    let _interrupts = Interrupts::catch(&controls);
    let (summary, score) = progress.follow(runner::demo(arguments.game.game(), options, controls));
    progress.finish(&summary.ending, &summary.totals, None)?;
    if !arguments.json {
        say(format!("{} The times are simulated.", score_line(&score)))?;
    }
    progress::outcome(&summary.ending)
}
