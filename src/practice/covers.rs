//! Draws what can lie over the practice game.

use image::{GrayImage, Luma};
use imageproc::drawing::draw_polygon_mut;
use imageproc::point::Point;

use super::style::{Places, Style};
use crate::imaging::{Area, Brush, Pixel, Typeface};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialog {
    /// One that goes away by itself.
    Passing,
    GiveUp,
}

/// A mirror's count of frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FrameCounter {
    pub(crate) count: u32,
    /// It lies on the popup where that leaves no room for the game's numbers, and otherwise beside them.
    pub(crate) is_on_popup: bool,
}

pub(super) fn frame_counter(image: &mut GrayImage, Places { board, .. }: &Places, counter: FrameCounter) {
    let unit = board.width();
    let y = if counter.is_on_popup { board.top - 0.45 * unit } else { 0.035 * unit };
    let (text, at) = (format!("FPS {}", 10 + counter.count * 17 % 51), Pixel::new(board.left + 0.1 * unit, y));
    Brush::new(image, Luma([110])).text(&text, Typeface::Bold, at, 0.032 * unit);
}

/// Hides the glyph of a tile.
pub(super) fn smudge(image: &mut GrayImage, places: &Places, tile: usize) {
    let centre = places.tiles[tile];
    Brush::new(image, Luma([150])).rectangle(Area::between(centre, centre).grown(0.27 * places.pitch));
}

pub(super) fn dialog(image: &mut GrayImage, style: &Style, unit: f32, dialog: Dialog) {
    image.iter_mut().for_each(|grey| *grey = (u16::from(*grey) * 2 / 5) as u8);
    let (theme, width, middle) = (style.theme, style.size.0 as f32, style.size.1 as f32 / 2.0);
    let area = Area { left: 0.0, top: middle - 0.22 * unit, right: width, bottom: middle + 0.22 * unit };
    Brush::new(image, Luma([theme.background])).rectangle(area);
    let (text, raised) = match dialog {
        Dialog::Passing => ("Are you sure?", 0.0),
        Dialog::GiveUp => ("Give up this board?", 0.1),
    };
    let at = Pixel::new(width / 2.0, middle - raised * unit);
    Brush::new(image, Luma([theme.ink])).text(text, Typeface::Serif, at, 0.04 * unit);
    if dialog == Dialog::GiveUp {
        for (answer, area) in ["Yes", "No"].into_iter().zip(style.answers()) {
            Brush::new(image, Luma([theme.rim])).outline(area, 1.0);
            Brush::new(image, Luma([theme.ink])).text(answer, Typeface::Bold, area.centre(), 0.028 * unit);
        }
    }
}

/// Draws a toast over the button. Its text has a number, so that it could be mistaken for Claim.
pub(super) fn toast(image: &mut GrayImage, Places { board, button, .. }: &Places) {
    let (middle, unit, inset) = (board.centre().x, board.width(), 0.08 * button.height());
    let (top, bottom) = (button.top + inset, button.bottom - inset);
    let area = Area { left: middle - 0.3 * unit, top, right: middle + 0.3 * unit, bottom };
    Brush::new(image, Luma([80])).rectangle(area);
    Brush::new(image, Luma([235])).text("You have 12 new messages", Typeface::Bold, area.centre(), 0.028 * unit);
}

/// A white mouse pointer with a black edge.
pub(crate) fn pointer(image: &mut GrayImage, tip: Pixel, length: f32) {
    for (inset, grey) in [(0.0, 0), (0.08, 255)] {
        let corners = [(inset, 2.0 * inset), (inset, 1.0 - 2.0 * inset), (0.7 - 2.0 * inset, 0.7 - inset)];
        draw_polygon_mut(
            image,
            &corners.map(|(x, y)| Point::new((tip.x + x * length) as i32, (tip.y + y * length) as i32)),
            Luma([grey]),
        );
    }
}
