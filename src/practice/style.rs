//! The looks that a player can choose, and where things lie on screen.

use crate::games::Puzzle;
use crate::games::arrow::Difficulty;
use crate::imaging::{Area, Pitches, Pixel, Typeface};

/// A theme's greys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Theme {
    pub(crate) background: u8,
    /// Grayscale's fills for the first and last value. The others lie evenly between them.
    pub(crate) first_fill: u8,
    pub(crate) last_fill: u8,
    /// Monochrome's fill, and the button's.
    pub(crate) plain: u8,
    pub(crate) rim: u8,
    pub(crate) border: u8,
    pub(crate) ink: u8,
}

impl Theme {
    pub(crate) const STANDARD: Self =
        Self { background: 51, first_fill: 17, last_fill: 85, plain: 47, rim: 102, border: 68, ink: 255 };
    pub(crate) const DARK: Self =
        Self { background: 0, first_fill: 0, last_fill: 68, plain: 0, rim: 102, border: 68, ink: 255 };
    /// A guess: no picture of the game's Light theme is known.
    pub(crate) const LIGHT: Self =
        Self { background: 230, first_fill: 175, last_fill: 250, plain: 236, rim: 140, border: 190, ink: 20 };
    pub(crate) const ALL: [Self; 3] = [Self::STANDARD, Self::DARK, Self::LIGHT];
}

/// What shows the value of a tile of the Arrow Puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Glyphs {
    Arrows,
    /// A character for each value. `height` is in pitches.
    Text {
        characters: &'static str,
        typeface: Typeface,
        height: f32,
    },
}

impl Glyphs {
    pub(crate) const NUMBERS: Self = Self::Text { characters: "123456", typeface: Typeface::Serif, height: 0.22 };
    /// The game has no such look. It is there to try `calibrate` on.
    pub(crate) const LETTERS: Self = Self::Text { characters: "ABCDEF", typeface: Typeface::Bold, height: 0.3 };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub(crate) size: (u32, u32),
    pub(crate) theme: Theme,
    pub(crate) monochrome: bool,
    pub(crate) glyphs: Glyphs,
    /// The height of the numbers on square tiles, in pitches.
    pub(crate) number_height: f32,
    pub(crate) captions: Captions,
}

/// The button's text on an unsolved and on a solved board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Captions {
    pub(crate) give_up: &'static str,
    /// The reward takes the place of `{}`.
    pub(crate) claim: &'static str,
}

impl Captions {
    pub(super) fn text(self, reward: Option<u64>) -> String {
        reward.map_or_else(|| self.give_up.to_owned(), |stars| self.claim.replace("{}", &stars.to_string()))
    }
}

/// Where one board's parts lie.
pub(crate) struct Places {
    pub(crate) pitch: f32,
    pub(crate) tiles: Vec<Pixel>,
    pub(crate) board: Area,
    pub(crate) button: Area,
    /// It closes the puzzle.
    pub(crate) cross: Area,
}

impl Default for Style {
    fn default() -> Self {
        let captions = Captions { give_up: "I Give Up!", claim: "Great! Claim {} stars." };
        Self {
            size: (420, 860),
            theme: Theme::STANDARD,
            monochrome: false,
            glyphs: Glyphs::Arrows,
            number_height: 0.19,
            captions,
        }
    }
}

impl Style {
    /// The Yes and the No of the question after Give Up. They lie over tiles.
    pub(crate) fn answers(&self) -> [Area; 2] {
        let (button, middle) = (self.places(Difficulty::Easy).button, self.size.0 as f32 / 2.0);
        let (top, gap) = (self.size.1 as f32 / 2.0, 0.1 * button.height());
        let yes = Area { left: button.left, top, right: middle - gap, bottom: top + button.height() };
        [yes, Area { left: middle + gap, right: 2.0 * middle - button.left, ..yes }]
    }

    /// Lays out a puzzle's tiles and button, in the proportions of the game on a phone.
    pub(crate) fn places(&self, puzzle: impl Into<Puzzle>) -> Places {
        let shape = puzzle.into().shape();
        let (screen_width, screen_height) = (self.size.0 as f32, self.size.1 as f32);
        let width = (0.895 * screen_width).min(0.46 * screen_height);
        let size = shape.size();
        let (pitch, middle) = (width / size.x, Pixel::new(screen_width / 2.0, 0.585 * screen_height));
        let place = |way: Pitches| Pixel::new(middle.x + way.x * pitch, middle.y + way.y * pitch);
        let board = Area::between(place(-size * 0.5), place(size * 0.5));
        let top = board.bottom + 0.11 * width;
        let button = Area { left: board.left, top, right: board.left + 0.886 * width, bottom: top + 0.13 * width };
        let corner = Pixel::new(screen_width - 0.06 * width, board.top - 0.6 * width + 0.06 * width);
        let cross = Area::between(corner, corner).grown(0.05 * width);
        Places { pitch, tiles: shape.centres().into_iter().map(place).collect(), board, button, cross }
    }
}
