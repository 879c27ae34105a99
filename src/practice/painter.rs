//! Draws the practice game.

mod squares;

use std::collections::HashMap;
use std::time::Duration;

use image::{GrayImage, Luma};
use squares::Squares;

use super::covers::{self, Dialog, FrameCounter};
use super::menus::{Menu, MenuView};
use super::style::{Glyphs, Places, Style};
use crate::games::arrow::Difficulty;
use crate::games::{Minigame, Puzzle, Slide};
use crate::imaging::{Area, Brush, Frame, Pixel, Typeface, mix};

/// The opacities of a solved board and of an arrow, as measured on the game.
const SOLVED_OPACITY: f32 = 0.7;
const ARROW_OPACITY: f32 = 0.7;
/// How far a pressed button's fill goes towards the ink: Android's usual highlight on a dark theme.
const HIGHLIGHT: f32 = 0.2;
/// The opacity of the text on an iPhone's button while it is held.
const FADED_OPACITY: f32 = 0.2;
/// The number of angles at which a turning tile is drawn, from one value to the next.
const TURN_STEPS: f32 = 12.0;

/// What is on screen at one moment.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct View {
    pub(crate) puzzle: Puzzle,
    /// Each tile's value, fractional while an arrow turns.
    pub(crate) values: Vec<f32>,
    /// A line whose tiles are not in those cells yet, and the share of their way that is left.
    pub(crate) sliding: Option<(Slide, f32)>,
    pub(crate) is_dimmed: bool,
    /// The number on the button, while that says Claim.
    pub(crate) reward: Option<u64>,
    pub(crate) is_button_lit: bool,
    pub(crate) is_caption_faded: bool,
    /// The whole picture has half its brightness.
    pub(crate) is_darkened: bool,
    pub(crate) smudged_tile: Option<usize>,
    pub(crate) counter: Option<FrameCounter>,
    pub(crate) dialog: Option<Dialog>,
    pub(crate) has_toast: bool,
    /// The pointer's tip, and its length in pixels.
    pub(crate) pointer: Option<(Pixel, f32)>,
    pub(crate) popup_closed: bool,
    /// What shows then, unless the screen is bare.
    pub(crate) menu: Option<MenuView>,
    /// The board's clock, which runs from the first tap.
    pub(crate) clock: Duration,
    /// Drives the idle game's numbers behind the popup.
    pub(crate) tick: u32,
}

#[cfg(test)]
impl View {
    /// A board at rest.
    pub(crate) fn of(&board: &(impl Into<crate::games::AnyBoard> + Copy)) -> Self {
        let board = board.into();
        Self {
            puzzle: board.puzzle(),
            values: board.values().iter().copied().map(f32::from).collect(),
            sliding: None,
            is_dimmed: board.is_solved(),
            reward: board.is_solved().then(|| board.puzzle().level().base_stars.into()),
            is_button_lit: false,
            is_caption_faded: false,
            is_darkened: false,
            smudged_tile: None,
            counter: None,
            dialog: None,
            has_toast: false,
            pointer: None,
            popup_closed: false,
            menu: None,
            clock: Duration::ZERO,
            tick: 0,
        }
    }
}

/// Draws frames. It caches their parts, since a frame is mostly the same as the one before.
pub(crate) struct Painter {
    style: Style,
    popups: HashMap<Puzzle, GrayImage>,
    menu: Option<(MenuView, GrayImage)>,
    squares: Squares,
    glyphs: HashMap<(Difficulty, u8, bool), GrayImage>,
}

impl Painter {
    pub(crate) fn new(style: Style) -> Self {
        Self { style, popups: HashMap::new(), menu: None, squares: Squares::default(), glyphs: HashMap::new() }
    }

    pub(crate) fn restyle(&mut self, style: Style) {
        if style != self.style {
            *self = Self::new(style);
        }
    }

    pub(crate) fn draw(&mut self, view: &View) -> Frame {
        let (style, places) = (self.style, self.style.places(view.puzzle));
        let (unit, middle) = (places.board.width(), places.board.centre().x);
        let mut image = match view.menu {
            Some(menu) => self.menu(menu),
            None if view.popup_closed => behind_popup(&style),
            None => self.popup_with_tiles(view, &places),
        };
        let ticker = format!("t = {:.1}", 1000.0 + f64::from(view.tick) * 13.7);
        let faint = Luma([mix(style.theme.background / 4, 255, 0.25)]);
        let ink = if view.menu.is_some_and(|shown| shown.menu == Menu::Main) { Luma([style.theme.ink]) } else { faint };
        if view.menu.is_none_or(|shown| shown.menu != Menu::Launcher) {
            Brush::new(&mut image, ink).text(&ticker, Typeface::Serif, Pixel::new(middle, 0.035 * unit), 0.032 * unit);
        }
        if !view.popup_closed {
            let clock = format!("Time: {:02}:{:06.3}", view.clock.as_secs() / 60, view.clock.as_secs_f64() % 60.0);
            let at = Pixel::new(middle, places.board.top - 0.2 * unit);
            Brush::new(&mut image, Luma([style.theme.ink])).text(&clock, Typeface::Serif, at, 0.04 * unit);
            if view.is_button_lit {
                let lit = Luma([mix(style.theme.plain, style.theme.ink, HIGHLIGHT)]);
                Brush::new(&mut image, lit).rectangle(places.button);
            }
            let caption = style.captions.text(view.reward);
            let opacity = if view.is_caption_faded { FADED_OPACITY } else { 1.0 };
            let mut ink = Brush::new(&mut image, Luma([mix(style.theme.plain, style.theme.ink, opacity)]));
            ink.text(&caption, Typeface::Bold, places.button.centre(), 0.028 * unit);
            if let Some(tile) = view.smudged_tile {
                covers::smudge(&mut image, &places, tile);
            }
        }
        if view.has_toast {
            covers::toast(&mut image, &places);
        }
        view.dialog.into_iter().for_each(|dialog| covers::dialog(&mut image, &style, unit, dialog));
        if view.is_darkened {
            image.iter_mut().for_each(|grey| *grey /= 2);
        }
        if let Some(counter) = view.counter {
            covers::frame_counter(&mut image, &places, counter);
        }
        view.pointer.into_iter().for_each(|(tip, length)| covers::pointer(&mut image, tip, length));
        Frame::new(image)
    }

    fn menu(&mut self, view: MenuView) -> GrayImage {
        self.menu.take_if(|(drawn, _)| *drawn != view);
        self.menu.get_or_insert_with(|| (view, view.draw(&self.style))).1.clone()
    }

    fn popup_with_tiles(&mut self, view: &View, places: &Places) -> GrayImage {
        let (style, &View { puzzle, is_dimmed, .. }) = (&self.style, view);
        let mut image = self.popups.entry(puzzle).or_insert_with(|| popup(style, places, puzzle.minigame())).clone();
        let difficulty = match puzzle {
            Puzzle::Arrow(difficulty) => difficulty,
            Puzzle::Numbered(variant) => {
                self.squares.draw(&mut image, style, places, variant, view);
                return image;
            }
        };
        for (&centre, turn) in places.tiles.iter().zip(&view.values) {
            let step = (turn * TURN_STEPS).round() as u8;
            let draw = || tile(style, places.pitch, difficulty, f32::from(step) / TURN_STEPS, is_dimmed);
            stamp(
                &mut image,
                self.glyphs.entry((difficulty, step, is_dimmed)).or_insert_with(draw),
                centre,
                places.pitch,
            );
        }
        image
    }
}

fn behind_popup(style: &Style) -> GrayImage {
    GrayImage::from_pixel(style.size.0, style.size.1, Luma([style.theme.background / 4]))
}

fn line_width(unit: f32) -> f32 {
    (0.003 * unit).max(1.0)
}

fn popup(style: &Style, places: &Places, minigame: Minigame) -> GrayImage {
    let (theme, board, button) = (style.theme, places.board, places.button);
    let (unit, middle, width) = (board.width(), board.centre().x, style.size.0 as f32);
    let mut image = behind_popup(style);
    let frame = Area { left: 0.0, top: board.top - 0.6 * unit, right: width, bottom: button.bottom + 0.05 * unit };
    for (area, fill) in [(frame, theme.background), (button, theme.plain)] {
        Brush::new(&mut image, Luma([fill])).rectangle(area);
        Brush::new(&mut image, Luma([theme.border])).outline(area, line_width(unit));
    }

    let mut ink = Brush::new(&mut image, Luma([theme.ink]));
    let task = match minigame {
        Minigame::Arrow => "Tap until every arrow is up.",
        Minigame::Fifteen => "Tap until the numbers are in order.",
        Minigame::Torus => "Drag until the numbers are in order.",
    };
    let lines = [(super::title(minigame), 0.5, 0.05), (task, 0.35, 0.034), ("A stand-in, not the game", 0.1, 0.034)];
    for (text, above, height) in lines {
        ink.text(text, Typeface::Serif, Pixel::new(middle, board.top - above * unit), height * unit);
    }

    let mut icons = Brush::new(&mut image, Luma([140]));
    let (cross, arm) = (places.cross.centre(), 0.025 * unit);
    for lean in [arm, -arm] {
        icons.stroke(
            Pixel::new(cross.x - arm, cross.y - lean),
            Pixel::new(cross.x + arm, cross.y + lean),
            0.014 * unit,
        );
    }
    for radius in [0.045, 0.02] {
        icons.ring(Pixel::new(board.right - 0.048 * unit, button.centre().y), radius * unit, 0.006 * unit);
    }
    image
}

/// One tile on a square of background.
fn tile(style: &Style, pitch: f32, difficulty: Difficulty, turn: f32, is_dimmed: bool) -> GrayImage {
    let (theme, states) = (style.theme, difficulty.states());
    let side = pitch.ceil() as u32 + 2;
    let centre = Pixel::new(side as f32 / 2.0, side as f32 / 2.0);
    let fill_of = |value: u8| mix(theme.first_fill, theme.last_fill, f32::from(value % states) / f32::from(states - 1));
    let fill =
        if style.monochrome { theme.plain } else { mix(fill_of(turn as u8), fill_of(turn as u8 + 1), turn.fract()) };

    let mut image = GrayImage::from_pixel(side, side, Luma([theme.background]));
    Brush::new(&mut image, Luma([theme.rim])).disc(centre, pitch / 2.0);
    Brush::new(&mut image, Luma([fill])).disc(centre, pitch / 2.0 - line_width(pitch * difficulty.shape().size().x));
    match style.glyphs {
        Glyphs::Arrows => {
            let stroke = 0.069 * pitch;
            let half_width = (0.5 * pitch - stroke) / 2.0;
            let half_opening: f32 = if difficulty.shape().is_hexagon() { 60.0 } else { 45.0 };
            let half_height = half_width / half_opening.to_radians().tan() / 2.0;
            let (sin, cos) = (turn * 360.0 / f32::from(states)).to_radians().sin_cos();
            let corner = |x: f32, y: f32| Pixel::new(centre.x + x * cos - y * sin, centre.y + x * sin + y * cos);
            let mut brush = Brush::new(&mut image, Luma([mix(fill, theme.ink, ARROW_OPACITY)]));
            for end in [-half_width, half_width] {
                brush.stroke(corner(0.0, -half_height), corner(end, half_height), stroke);
            }
        }
        Glyphs::Text { characters, typeface, height } => {
            let value = usize::from(turn.round() as u8 % states);
            Brush::new(&mut image, Luma([theme.ink])).text(
                &characters[value..=value],
                typeface,
                centre,
                height * pitch,
            );
        }
    }
    if is_dimmed {
        image.iter_mut().for_each(|grey| *grey = mix(theme.background, *grey, SOLVED_OPACITY));
    }
    image
}

/// Copies a tile's disc, and not the corners of its square, which its neighbours reach into.
fn stamp(image: &mut GrayImage, tile: &GrayImage, centre: Pixel, pitch: f32) {
    let (side, image_width) = (tile.width() as usize, image.width() as usize);
    let half = side as f32 / 2.0;
    let (left, top) = ((centre.x - half).round() as usize, (centre.y - half).round() as usize);
    let rows = image.chunks_exact_mut(image_width).skip(top).zip(tile.chunks_exact(side));
    for (y, (target, source)) in rows.enumerate() {
        let half_chord = ((pitch / 2.0 + 0.3).powi(2) - (y as f32 + 0.5 - half).powi(2)).max(0.0).sqrt();
        let (first, end) = ((half - half_chord + 0.5) as usize, (half + half_chord + 0.5) as usize);
        target.iter_mut().skip(left + first).zip(&source[first..end.min(side)]).for_each(|(grey, new)| *grey = *new);
    }
}
