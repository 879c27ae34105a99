//! `arrowbot practice`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::failure::{Failure, Outcome};
use super::practice_options::GameArguments;
use super::show;
use super::terminal::{note, print};
use crate::english::counted;
use crate::practice::{Menu, Painter, PracticeGame, Score};
use crate::problem::Problem;
use crate::store::pictures;

const EXAMPLES: &str = "\
Examples:
  arrowbot practice                  then, in a second terminal: arrowbot play
  arrowbot practice --game torus
  arrowbot practice --difficulty hard --theme dark --tiles numbers
  arrowbot practice --min-press 17 --min-gap 34 --lag 50 --animate 100
  arrowbot practice --start-at launcher --no-restart
  arrowbot practice --screenshot board.png";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Save a picture of the first board, and open no window
    #[arg(long, value_name = "OUT.png")]
    screenshot: Option<PathBuf>,
    /// Lay a second window over the game, as BlueStacks does
    #[arg(long, conflicts_with = "screenshot")]
    overlay: bool,
    /// Begin at a menu, to try `teach` on. The puzzle's cross leads to the main screen too
    #[arg(long, value_name = "SCREEN")]
    start_at: Option<Menu>,
    /// Have Claim lead to the menus, as it does while the game's Restart on Claim is off
    #[arg(long)]
    no_restart: bool,
    /// Close the window when standard input ends
    #[arg(long, hide = true)]
    close_with_input: bool,
    /// Print the score as JSON
    #[arg(long, conflicts_with = "screenshot")]
    json: bool,
    #[command(flatten)]
    game: GameArguments,
}

pub(super) fn score_line(score: &Score) -> String {
    let fewest = (score.boards_without_fewest == 0).then(|| format!(" (the fewest possible: {})", score.fewest));
    format!(
        "The practice game counted {} claimed in {}{}, {} and {}.",
        counted(score.claimed, "board"),
        counted(score.taps, "move"),
        fewest.unwrap_or_default(),
        counted(score.gave_up, "give-up"),
        counted(score.stray, "stray click"),
    )
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let mut game = arguments.game.game()?;
    game.faults.popup_closes = arguments.no_restart;
    if let Some(menu) = arguments.start_at {
        game.show_menu(menu, Duration::ZERO);
    }
    if let Some(path) = &arguments.screenshot {
        let (view, style) = game.view(Duration::ZERO);
        pictures::save(path, Painter::new(style).draw(&view).image().clone())?;
        note(format!("Wrote {}.", path.display()));
        return print(game.board());
    }
    let score = show_window(game, arguments)?;
    print(if arguments.json { show::json(&score) } else { score_line(&score) })
}

#[cfg(feature = "desktop")]
fn show_window(game: PracticeGame, arguments: &Arguments) -> Result<Score, Failure> {
    let controls = crate::app::Controls::default();
    let _interrupts = super::interrupts::Interrupts::catch(&controls);
    if arguments.close_with_input {
        let controls = controls.clone();
        std::thread::spawn(move || {
            std::io::stdin().lines().map_while(Result::ok).for_each(drop);
            controls.stop();
        });
    }
    note("Opening the practice game. Run `arrowbot play` in a second terminal, or play it yourself.");
    crate::practice::window::show(game, arguments.overlay, &|| controls.is_stopped()).map_err(|error| {
        Failure::no_answer(Problem::new(
            format!("cannot show the practice window: {error}"),
            "`arrowbot demo` needs no display.",
        ))
    })
}

#[cfg(not(feature = "desktop"))]
fn show_window(_game: PracticeGame, _arguments: &Arguments) -> Result<Score, Failure> {
    Err(Failure::no_answer(Problem::new(
        "this arrowbot was built without its `desktop` feature",
        "Try `arrowbot demo`.",
    )))
}
