//! `arrowbot practice`, and the options that it shares with `demo`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use super::common;
use super::delays::DelayArguments;
use super::failure::Outcome;
use super::show;
use super::terminal::{note, print};
use crate::english::counted;
use crate::games::arrow::Difficulty;
use crate::games::{Puzzle, Wanted};
use crate::practice::{Faults, Glyphs, Painter, PracticeGame, Score, Style, Theme};
use crate::store::pictures;

/// From the smallest screen whose tiles can be read, to one as large as any monitor.
const SIDES: std::ops::RangeInclusive<u32> = 300..=4000;

const EXAMPLES: &str = "\
Examples:
  arrowbot practice                  then, in a second terminal: arrowbot play
  arrowbot practice --game torus     then: arrowbot play --game torus
  arrowbot practice --difficulty hard --theme dark --tiles numbers
  arrowbot practice --min-press 17 --min-gap 34 --lag 50 --animate 100
  arrowbot practice --screenshot board.png";

#[derive(Clone, Copy, ValueEnum)]
enum ThemeName {
    Standard,
    Dark,
    Light,
}

#[derive(Clone, Copy, ValueEnum)]
enum TileName {
    Arrows,
    Numbers,
    /// A look that the game lacks, to try `calibrate` on
    Letters,
}

#[derive(Args)]
pub(super) struct GameArguments {
    /// The minigame to deal: arrow, fifteen (the 15-Puzzle), torus, or any for each in turn
    #[arg(long, value_name = "NAME", default_value = "arrow")]
    game: Wanted,
    /// The difficulties to deal in turn, such as easy,expert [default: all]
    #[arg(long, value_name = "LEVELS", value_delimiter = ',')]
    difficulty: Vec<Difficulty>,
    /// The theme's greys
    #[arg(long, default_value = "standard")]
    theme: ThemeName,
    /// What the Arrow Puzzle's tiles show
    #[arg(long, default_value = "arrows")]
    tiles: TileName,
    /// One fill for all tiles
    #[arg(long)]
    monochrome: bool,
    /// Light the button while it is held, as the real one may be
    #[arg(long)]
    pressed_look: bool,
    /// The screen's size in pixels [default: 420x860]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<(u32, u32)>,
    /// Deal the same boards every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    delays: DelayArguments,
}

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Save a picture of the first board, and open no window
    #[arg(long, value_name = "OUT.png")]
    screenshot: Option<PathBuf>,
    /// Lay a second window over the game, as BlueStacks does
    #[arg(long, conflicts_with = "screenshot")]
    overlay: bool,
    /// Close the window when standard input ends
    #[arg(long, hide = true)]
    close_with_input: bool,
    /// Print the score as JSON
    #[arg(long, conflicts_with = "screenshot")]
    json: bool,
    #[command(flatten)]
    game: GameArguments,
}

fn parse_size(text: &str) -> Result<(u32, u32), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| SIDES.contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or_else(|| format!("give a width and a height from {} to {}, such as 420x860", SIDES.start(), SIDES.end()))
}

impl GameArguments {
    pub(super) fn game(&self) -> anyhow::Result<PracticeGame> {
        let glyphs = match self.tiles {
            TileName::Arrows => Glyphs::Arrows,
            TileName::Numbers => Glyphs::NUMBERS,
            TileName::Letters => Glyphs::LETTERS,
        };
        let theme = match self.theme {
            ThemeName::Standard => Theme::STANDARD,
            ThemeName::Dark => Theme::DARK,
            ThemeName::Light => Theme::LIGHT,
        };
        let usual = Style::default();
        let style =
            Style { size: self.size.unwrap_or(usual.size), theme, monochrome: self.monochrome, glyphs, ..usual };
        let faults = Faults { pressed_look: self.pressed_look.then_some(Duration::ZERO), ..self.delays.faults() };
        Ok(PracticeGame::new(&self.levels()?, style, faults, self.seed.unwrap_or_else(|| fastrand::u64(..))))
    }

    fn levels(&self) -> anyhow::Result<Vec<Puzzle>> {
        if self.difficulty.is_empty() {
            // The minigames take turns, so that the first few boards show them all.
            let mut all: Vec<Puzzle> = Puzzle::all().filter(|puzzle| self.game.includes(puzzle.minigame())).collect();
            all.sort_by_key(|puzzle| puzzle.difficulty() as u8);
            return Ok(all);
        }
        let each = self.difficulty.iter().map(|&difficulty| common::puzzles_of(self.game, difficulty));
        Ok(each.collect::<anyhow::Result<Vec<Vec<Puzzle>>>>()?.concat())
    }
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
fn show_window(game: PracticeGame, arguments: &Arguments) -> Result<Score, super::failure::Failure> {
    use super::failure::Failure;

    let controls = crate::app::Controls::default();
    let _interrupts = super::interrupts::Interrupts::catch(&controls);
    if arguments.close_with_input {
        let controls = controls.clone();
        std::thread::spawn(move || {
            std::io::stdin().lines().map_while(Result::ok).for_each(drop);
            controls.stop();
        });
    }
    let flag = if arguments.game.game == Wanted::ARROW { "" } else { " --game any" };
    note(format!("Opening the practice game. Run `arrowbot play{flag}` in a second terminal, or play it yourself."));
    crate::practice::window::show(game, arguments.overlay, &|| controls.is_stopped()).map_err(|error| {
        Failure::no_answer(format!("cannot show the practice window: {error}. `arrowbot demo` needs no display."))
    })
}

#[cfg(not(feature = "desktop"))]
fn show_window(_game: PracticeGame, _arguments: &Arguments) -> Result<Score, super::failure::Failure> {
    Err(super::failure::Failure::no_answer(
        "this arrowbot was built without its `desktop` feature; try `arrowbot demo`",
    ))
}
