//! The options that `practice` and `demo` share: what the practice game deals, its look, and an emulator's delays.

use std::time::Duration;

use clap::{Args, ValueEnum};

use super::common;
use super::failure::Failure;
use crate::games::arrow::Difficulty;
use crate::games::{Puzzle, Wanted};
use crate::practice::{Faults, Glyphs, PracticeGame, Style, Theme};
use crate::store::quantities;

/// From the smallest screen whose tiles can be read, to one as large as any monitor.
const SIDES: std::ops::RangeInclusive<u32> = 300..=4000;

/// As in the game, a finished board still means Give Up for a moment.
const SETTLE: Duration = Duration::from_millis(60);

pub(super) const DELAYS_HEADING: &str = "An emulator's delays, in milliseconds";
const LONGEST_DELAY_MS: u32 = 5000;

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
    #[arg(long, value_name = "NAME", default_value = "any")]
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

fn parse_size(text: &str) -> Result<(u32, u32), String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| SIDES.contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or_else(|| format!("give a width and a height from {} to {}, such as 420x860", SIDES.start(), SIDES.end()))
}

impl GameArguments {
    pub(super) fn game(&self) -> Result<PracticeGame, Failure> {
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

    fn levels(&self) -> Result<Vec<Puzzle>, Failure> {
        if self.difficulty.is_empty() {
            // The minigames take turns, so that the first few boards show them all.
            let mut all: Vec<Puzzle> = Puzzle::all().filter(|puzzle| self.game.includes(puzzle.minigame())).collect();
            all.sort_by_key(|puzzle| puzzle.difficulty() as u8);
            return Ok(all);
        }
        let each = self.difficulty.iter().map(|&difficulty| common::puzzles_of(self.game, difficulty));
        Ok(each.collect::<Result<Vec<Vec<Puzzle>>, Failure>>()?.concat())
    }
}

#[derive(Args)]
#[command(next_help_heading = DELAYS_HEADING)]
struct DelayArguments {
    /// A tap that is held for less is lost, and a drag needs twice this; arrowbot holds a tap for 60 at most
    #[arg(long, value_name = "MS", value_parser = parse_delay, allow_negative_numbers = true)]
    min_press: Option<Duration>,
    /// A tap that comes sooner after the last one is lost
    #[arg(long, value_name = "MS", value_parser = parse_delay, allow_negative_numbers = true)]
    min_gap: Option<Duration>,
    /// The mouse is looked at only this often
    #[arg(long, value_name = "MS", value_parser = parse_delay, allow_negative_numbers = true)]
    mouse_every: Option<Duration>,
    /// The picture runs this far behind the game
    #[arg(long, value_name = "MS", value_parser = parse_delay, allow_negative_numbers = true)]
    lag: Option<Duration>,
    /// A tile takes this long to turn or to slide
    #[arg(long, value_name = "MS", value_parser = parse_delay, allow_negative_numbers = true)]
    animate: Option<Duration>,
}

pub(super) fn parse_delay(text: &str) -> Result<Duration, String> {
    quantities::milliseconds(text, LONGEST_DELAY_MS)
}

impl DelayArguments {
    fn faults(&self) -> Faults {
        Faults {
            least_press: self.min_press.unwrap_or_default(),
            least_gap: self.min_gap.unwrap_or_default(),
            mouse_sampling: self.mouse_every.unwrap_or_default(),
            lag: self.lag.unwrap_or_default(),
            animation: self.animate.unwrap_or_default(),
            settle: SETTLE,
            ..Faults::default()
        }
    }
}
