//! Draws on the player's own picture: the taps to make, or what the reader saw.

use image::{Rgb, RgbImage};

use super::reading::Inspection;
use super::{Reading, Solution};
use crate::games::legend::{self, INK, WHITE};
use crate::imaging::{Area, Pitches, Pixel, Sheet, Typeface};

const SURE: Rgb<u8> = Rgb([64, 220, 130]);
const UNSURE: Rgb<u8> = Rgb([255, 90, 90]);
const BUTTON: Rgb<u8> = Rgb([90, 180, 255]);
/// A colour for each number of taps, from cool to warm, so that counts can be told apart at a glance.
pub(crate) const COUNTS: [Rgb<u8>; 5] =
    [Rgb([125, 211, 252]), Rgb([134, 239, 172]), Rgb([253, 224, 71]), Rgb([253, 164, 96]), Rgb([249, 140, 176])];

/// Puts a large count on each tile to press, and blanks the others, whose own digits would look like counts.
pub(crate) fn taps(picture: RgbImage, reading: &Reading, solution: &Solution) -> RgbImage {
    let (shape, perspective) = (reading.layout.grid.shape, reading.perspective());
    let mut sheet = legend::sheet(&picture, shape, perspective);
    let pitch = sheet.pitch();
    for (place, &count) in shape.centres().into_iter().zip(solution.taps()) {
        let centre = sheet.pixel(place);
        sheet.brush(INK).disc(centre, 0.44 * pitch);
        if count > 0 {
            sheet.brush(COUNTS[usize::from(count - 1)]).disc(centre, 0.41 * pitch);
            sheet.brush(INK).text(&count.to_string(), Typeface::Bold, centre, 0.42 * pitch);
        }
    }
    legend::laid_on(sheet, picture, shape, perspective, &words(solution.total()))
}

fn words(total: usize) -> String {
    match total {
        0 => "Solved already: nothing to tap.".to_owned(),
        1 => "1 tap in all: on the numbered tile.".to_owned(),
        _ => format!("{total} taps in all. A number says how often to tap."),
    }
}

/// Rings each tile, with the number that it was read as above its glyph and the confidence below, and boxes the button.
pub(crate) fn check(picture: RgbImage, inspection: &Inspection) -> RgbImage {
    let (grid, button) = (&inspection.layout.grid, inspection.layout.button_area());
    let button = button
        .map(|area| [Pixel::new(area.left, area.top), Pixel::new(area.right, area.bottom)].map(|at| grid.place(at)));
    let size = button.iter().flatten().fold(grid.shape.size(), |size, corner| {
        Pitches::new(size.x.max(2.0 * corner.x.abs()), size.y.max(2.0 * corner.y.abs()))
    });
    let mut sheet = Sheet::new(size, grid.perspective());
    let (pitch, line) = (sheet.pitch(), (0.025 * sheet.pitch()).max(1.5));
    for (index, place) in grid.shape.centres().into_iter().enumerate() {
        let [centre, above, left, below, right] = [(0.0, 0.0), (0.0, -0.34), (-0.14, 0.34), (0.0, 0.34), (0.14, 0.34)]
            .map(|(x, y)| sheet.pixel(place + Pitches::new(x, y)));
        let tile = inspection.tiles.as_ref().map(|tiles| tiles.each[index]);
        let colour = if tile.is_some_and(|tile| tile.is_sure()) { SURE } else { UNSURE };
        sheet.brush(colour).ring(centre, 0.48 * pitch, line);
        let Some(tile) = tile else { continue };
        let value = inspection.reading.as_ref().map_or(tile.value, |reading| reading.board().values()[index]);
        sheet.brush(colour).disc(above, 0.14 * pitch);
        sheet.brush(INK).text(&(value + 1).to_string(), Typeface::Bold, above, 0.16 * pitch);
        sheet.brush(INK).stroke(left, right, 0.19 * pitch);
        sheet.brush(WHITE).text(&format!("{:.0}%", 100.0 * tile.confidence), Typeface::Bold, below, 0.11 * pitch);
    }
    if let Some(area) = button.map(|[corner, opposite]| Area::between(sheet.pixel(corner), sheet.pixel(opposite))) {
        sheet.brush(BUTTON).outline(area, 2.0 * line);
        sheet.brush(BUTTON).ring(area.centre(), 0.15 * area.height(), line);
    }
    sheet.laid_on(picture)
}
