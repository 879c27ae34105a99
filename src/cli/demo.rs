//! `arrowbot demo`: the real reader and loop, on a practice game in memory.

use std::time::Duration;

use clap::Args;

use super::failure::{Failure, Outcome};
use super::interrupts::Interrupts;
use super::practice::score_line;
use super::practice_options::{DELAYS_HEADING, GameArguments, parse_delay};
use super::progress::{self, Detail, Progress};
use super::terminal::say;
use crate::app::{self, Controls, Options};
use crate::store::settings::{Settings, parse_limit};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  arrowbot demo\n  arrowbot demo --game torus --boards 10\n  arrowbot demo --difficulty expert --tiles numbers --boards 10"
)]
pub(super) struct Arguments {
    /// How many boards to play
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = parse_boards)]
    boards: u64,
    /// Print JSON, as `play --json` does
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArguments,
    /// A picture takes this long to arrive, as a phone's screenshot does
    #[arg(long, value_name = "MS", value_parser = parse_delay, allow_negative_numbers = true, help_heading = DELAYS_HEADING)]
    capture: Option<Duration>,
}

fn parse_boards(text: &str) -> Result<u64, String> {
    parse_limit(text)?.ok_or_else(|| "give 1 or more".to_owned())
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let progress = Progress::new(arguments.json, if arguments.json { Detail::Totals } else { Detail::Plans });
    let options = Options::from(&Settings { boards: Some(arguments.boards), ..Settings::default() });
    let controls = Controls::default();
    let _interrupts = Interrupts::catch(&controls);
    let mut game = arguments.game.game()?;
    game.faults.slow_capture = arguments.capture.unwrap_or_default();
    let mut scores = None;
    let outcome = progress.follow(controls, |front_end| {
        let (runner, score) = app::demo(game, options, front_end);
        scores = Some(score);
        runner
    });
    let finished = outcome.map_err(Failure::no_answer)?;
    progress.finish(&finished.ending, &finished.totals, None)?;
    if let Some(score) = scores.and_then(|scores| scores.recv().ok())
        && !arguments.json
    {
        say(format!("{} The times are simulated.", score_line(&score)))?;
    }
    progress::outcome(&finished.ending)
}
