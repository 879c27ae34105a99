//! `arrowbot demo`: the real reader and loop, on a practice game in memory.

use clap::Args;

use super::common;
use super::failure::{Failure, Outcome, print};
use super::practice::{GameArguments, score_line};
use super::progress::{Detail, Progress};
use crate::bot::{self, Options};
use crate::device::VirtualClock;
use crate::games::arrow::Arrow;
use crate::practice::Screen;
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
    let clock = VirtualClock::default();
    let mut screen = Screen::new(arguments.game.game(), clock.clone());
    let progress = Progress::new(arguments.json, if arguments.json { Detail::Totals } else { Detail::Plans });
    let options = Options { boards: Some(arguments.boards), ..Options::from(&Settings::default()) };
    let controls = common::catch_interrupts();
    let bot::Summary { ending, totals, .. } =
        bot::play(&Arrow::default(), &mut screen, &clock, &controls, options, &mut |event| progress.show(event));
    progress.finish(&ending, &totals, None)?;
    if !arguments.json {
        print(format!("{} The times are simulated.", score_line(&screen.game.score)))?;
    }
    if ending.is_forced() { Err(Failure::no_answer(format!("stopped: {ending}"))) } else { Ok(()) }
}
