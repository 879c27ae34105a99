//! Draws on the player's own picture: the taps to make, or what the reader saw.

use image::{Rgb, RgbImage};

use super::reading::Inspection;
use crate::imaging::{Brush, Pixel, Scale, Typeface};
use crate::vision::{Grid, Layout, Turn};

const INK: Rgb<u8> = Rgb([24, 22, 28]);
const WHITE: Rgb<u8> = Rgb([255, 255, 255]);
const SURE: Rgb<u8> = Rgb([64, 220, 130]);
const UNSURE: Rgb<u8> = Rgb([255, 90, 90]);
const BUTTON: Rgb<u8> = Rgb([90, 180, 255]);
/// A colour for each number of taps, from cool to warm, so that counts can be told apart at a glance.
const COUNTS: [Rgb<u8>; 5] =
    [Rgb([125, 211, 252]), Rgb([134, 239, 172]), Rgb([253, 224, 71]), Rgb([253, 164, 96]), Rgb([249, 140, 176])];

/// Puts a large count on each tile to press, and leaves the others as they are.
pub(crate) fn taps(picture: RgbImage, layout: &Layout, taps: &[u8]) -> RgbImage {
    draw_upright(picture, &layout.grid, |picture, grid| {
        let pitch = grid.pitch();
        for (centre, &count) in grid.tiles().into_iter().zip(taps).filter(|(_, count)| **count > 0) {
            Brush::new(picture, INK).disc(centre, 0.44 * pitch);
            Brush::new(picture, COUNTS[usize::from(count - 1)]).disc(centre, 0.41 * pitch);
            Brush::new(picture, INK).text(&count.to_string(), Typeface::Bold, centre, 0.42 * pitch);
        }
    })
}

/// Rings each tile, with the number that it was read as above its glyph and the confidence below, and boxes the button.
pub(crate) fn check(picture: RgbImage, inspection: &Inspection) -> RgbImage {
    draw_upright(picture, &inspection.layout.grid, |picture, grid| {
        let (pitch, line) = (grid.pitch(), (0.025 * grid.pitch()).max(1.5));
        for (index, centre) in grid.tiles().into_iter().enumerate() {
            let tile = inspection.tiles.as_ref().map(|tiles| tiles.each[index]);
            let colour = if tile.is_some_and(|tile| tile.is_sure()) { SURE } else { UNSURE };
            Brush::new(picture, colour).ring(centre, 0.48 * pitch, line);
            let Some(tile) = tile else { continue };
            let value = inspection.reading.as_ref().map_or(tile.value, |reading| reading.board().values()[index]);
            let (above, below) =
                (Pixel::new(centre.x, centre.y - 0.34 * pitch), Pixel::new(centre.x, centre.y + 0.34 * pitch));
            Brush::new(picture, colour).disc(above, 0.14 * pitch);
            Brush::new(picture, INK).text(&(value + 1).to_string(), Typeface::Bold, above, 0.16 * pitch);
            let side = |sign: f32| Pixel::new(below.x + sign * 0.14 * pitch, below.y);
            Brush::new(picture, INK).stroke(side(-1.0), side(1.0), 0.19 * pitch);
            Brush::new(picture, WHITE).text(
                &format!("{:.0}%", 100.0 * tile.confidence),
                Typeface::Bold,
                below,
                0.11 * pitch,
            );
        }
        if let Some(area) = inspection.layout.button.map(|button| button.area(grid)) {
            Brush::new(picture, BUTTON).outline(area, 2.0 * line);
            Brush::new(picture, BUTTON).ring(area.centre(), 0.15 * area.height(), line);
        }
    })
}

/// Turns the picture upright for drawing and back afterwards, so that text lies as the game's own does.
fn draw_upright(picture: RgbImage, grid: &Grid, draw: impl FnOnce(&mut RgbImage, &Grid)) -> RgbImage {
    let middle = |picture: &RgbImage| Pixel::new(picture.width() as f32 / 2.0, picture.height() as f32 / 2.0);
    let picture_middle = grid.place(middle(&picture));
    let mut upright = grid.turn.inverse().apply_to_image(picture);
    let scale = if grid.turn.is_sideways() { Scale { x: grid.scale.y, y: grid.scale.x } } else { grid.scale };
    let centre = middle(&upright).moved(scale.to_pixels(-picture_middle));
    draw(&mut upright, &Grid { centre, scale, turn: Turn::Upright, shape: grid.shape });
    grid.turn.apply_to_image(upright)
}
