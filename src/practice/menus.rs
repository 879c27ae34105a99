//! The screens on the way to the practice game's puzzle. As in the game, Rewards also holds an advert and a purchase.

use image::{GrayImage, Luma};

use super::style::Style;
use crate::english::counted;
use crate::imaging::{Area, Brush, Pixel, Typeface};

// Heights and places are shares of the screen's height.

const BUTTON_HEIGHT: f32 = 0.055;
/// From one button to the next.
const ROW: f32 = 0.064;
const CAPTION_HEIGHT: f32 = 0.014;
const ICON_SIDE: f32 = 0.07;
const ICON_SPACING: f32 = 0.105;

const APPS: [&str; 4] = ["Mail", "Idle", "Clock", "Bank"];
const REWARDS: [&str; 4] = ["Watch", "No adverts ($1.99)", "Play Other Puzzle", "Play Your Puzzle"];
const DIFFICULTIES: [(&str, u64); 4] = [("Easy", 1), ("Medium", 8), ("Hard", 14), ("Expert", 25)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Menu {
    Launcher,
    Main,
    Rewards,
    Difficulty,
}

/// A menu as it shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MenuView {
    pub(crate) menu: Menu,
    /// Rewards lies two rows lower, which puts the purchase where the way on was.
    pub(crate) is_moved: bool,
    pub(crate) reward_factor: f64,
}

impl Menu {
    #[cfg(test)]
    pub(crate) const ALL: [Self; 4] = [Self::Launcher, Self::Main, Self::Rewards, Self::Difficulty];

    /// `None` for the puzzle.
    pub(super) fn next(self) -> Option<Self> {
        match self {
            Self::Launcher => Some(Self::Main),
            Self::Main => Some(Self::Rewards),
            Self::Rewards => Some(Self::Difficulty),
            Self::Difficulty => None,
        }
    }
}

/// Where things lie on a screen of some size.
#[derive(Clone, Copy)]
struct Screen {
    middle: f32,
    height: f32,
    /// That of a popup.
    half_width: f32,
}

impl Screen {
    fn of(style: &Style) -> Self {
        let (width, height) = (style.size.0 as f32, style.size.1 as f32);
        Self { middle: width / 2.0, height, half_width: (width / 2.0).min(0.25 * height) }
    }

    fn band(self, top: f32, bottom: f32) -> Area {
        let (left, right) = (self.middle - self.half_width, self.middle + self.half_width);
        Area { left, top: top * self.height, right, bottom: bottom * self.height }
    }

    /// A button of the popup whose top is at `top`.
    fn button(self, top: f32, row: usize) -> Area {
        let top = top + 0.08 + row as f32 * ROW;
        let band = self.band(top, top + BUTTON_HEIGHT);
        Area { left: band.left + 0.1 * self.half_width, right: band.right - 0.1 * self.half_width, ..band }
    }

    /// `column` is counted from the middle.
    fn icon(self, column: f32, y: f32) -> Area {
        let centre = Pixel::new(self.middle + column * ICON_SPACING * self.height, y * self.height);
        Area::between(centre, centre).grown(ICON_SIDE * self.height / 2.0)
    }

    fn app(self, index: usize) -> Area {
        self.icon(index as f32 - 1.5, 0.45)
    }

    fn gift(self) -> Area {
        self.icon(0.0, 0.95)
    }
}

impl MenuView {
    const DIFFICULTY_TOP: f32 = 0.2;

    fn rewards_top(self) -> f32 {
        if self.is_moved { 0.32 + 2.0 * ROW } else { 0.32 }
    }

    /// The one place that leads on.
    pub(crate) fn way_on(self, style: &Style) -> Area {
        let screen = Screen::of(style);
        match self.menu {
            Menu::Launcher => screen.app(1),
            Menu::Main => screen.gift(),
            Menu::Rewards => screen.button(self.rewards_top(), 3),
            Menu::Difficulty => screen.button(Self::DIFFICULTY_TOP, 2),
        }
    }

    pub(super) fn draw(self, style: &Style) -> GrayImage {
        if self.menu == Menu::Launcher {
            return launcher(style);
        }
        let mut image = main_screen(style);
        if self.menu != Menu::Main {
            popup(&mut image, style, self.rewards_top(), "Rewards", REWARDS.map(str::to_owned));
        }
        if self.menu == Menu::Difficulty {
            let caption = |(name, base): (&str, u64)| {
                format!("{name} - {}", counted((base as f64 * self.reward_factor) as u64, "star"))
            };
            popup(&mut image, style, Self::DIFFICULTY_TOP, "Select Difficulty", DIFFICULTIES.map(caption));
        }
        image
    }
}

fn launcher(style: &Style) -> GrayImage {
    let screen = Screen::of(style);
    let mut image = GrayImage::from_fn(style.size.0, style.size.1, |_, y| Luma([(70 + 60 * y / style.size.1) as u8]));
    for (index, name) in APPS.into_iter().enumerate() {
        let icon = screen.app(index);
        let (fill, ink, sign) = if index == 1 { (25, 255, "f(t)") } else { (215, 30, &name[..1]) };
        Brush::new(&mut image, Luma([fill])).rounded_rectangle(icon, 0.2 * icon.width(), icon);
        Brush::new(&mut image, Luma([ink])).text(sign, Typeface::Serif, icon.centre(), 0.28 * icon.width());
        let under = Pixel::new(icon.centre().x, icon.bottom + 0.02 * screen.height);
        Brush::new(&mut image, Luma([255])).text(name, Typeface::Bold, under, CAPTION_HEIGHT * screen.height);
    }
    image
}

fn main_screen(style: &Style) -> GrayImage {
    let (screen, theme) = (Screen::of(style), style.theme);
    let mut image = GrayImage::from_pixel(style.size.0, style.size.1, Luma([theme.background]));
    let mut ink = Brush::new(&mut image, Luma([theme.ink]));
    for (text, y) in [("A stand-in, not the game", 0.25), ("f(t + dt) = f(t) * g", 0.3), ("Tap the gift", 0.86)] {
        ink.text(text, Typeface::Serif, Pixel::new(screen.middle, y * screen.height), 0.018 * screen.height);
    }
    let stroke = 0.004 * screen.height;
    let gift = screen.gift().grown(-0.012 * screen.height);
    let (centre, lid) = (gift.centre(), gift.top + 0.3 * gift.height());
    ink.outline(Area { top: lid, ..gift }, stroke);
    ink.stroke(Pixel::new(centre.x, lid), Pixel::new(centre.x, gift.bottom - stroke), stroke);
    for lean in [-0.3, 0.3] {
        ink.stroke(Pixel::new(centre.x, lid), Pixel::new(centre.x + lean * gift.width(), gift.top), stroke);
    }
    ink.ring(screen.icon(-1.0, 0.95).centre(), gift.width() / 2.0, stroke);
    ink.outline(screen.icon(1.0, 0.95).grown(-0.012 * screen.height), stroke);
    image
}

/// Dims all that is there, and lays a popup over it.
fn popup(image: &mut GrayImage, style: &Style, top: f32, title: &str, captions: [String; 4]) {
    let (screen, theme) = (Screen::of(style), style.theme);
    for grey in image.iter_mut() {
        *grey /= 2;
    }
    let mut fill = |area: Area, grey: u8| {
        Brush::new(image, Luma([grey])).rectangle(area);
        Brush::new(image, Luma([theme.border])).outline(area, 1.0);
    };
    fill(screen.band(top, top + 0.09 + captions.len() as f32 * ROW), theme.background);
    for row in 0..captions.len() {
        fill(screen.button(top, row), theme.plain);
    }
    let mut ink = Brush::new(image, Luma([theme.ink]));
    ink.text(title, Typeface::Serif, screen.band(top, top + 0.08).centre(), 0.022 * screen.height);
    for (row, caption) in captions.iter().enumerate() {
        ink.text(caption, Typeface::Bold, screen.button(top, row).centre(), CAPTION_HEIGHT * screen.height);
    }
}
