//! The line of text that goes with a plan drawn on a picture.

use image::{Rgb, RgbImage};

use crate::imaging::{Area, Perspective, Pitches, Pixel, Shape, Sheet, Typeface};

pub(super) const INK: Rgb<u8> = Rgb([24, 22, 28]);
pub(super) const WHITE: Rgb<u8> = Rgb([255, 255, 255]);

// Lengths are in board widths.

/// The height of the legend's band. With its gap it ends before the button, which begins 0.11 below the board.
const HEIGHT: f32 = 0.07;
/// The gap between the board and the band.
const GAP: f32 = 0.015;
/// The band's height in a picture that is cropped at the rims. It then lies on the last tiles, and is thin enough not
/// to hide what is drawn on them.
pub(super) const THIN_HEIGHT: f32 = 0.045;
const TEXT_HEIGHT: f32 = 0.031;

/// A sheet for a board in a picture, with room for the legend.
pub(super) fn sheet(picture: &RgbImage, shape: Shape, perspective: Perspective) -> Sheet {
    let (middle, height) = place(picture, shape, perspective);
    Sheet::new(Pitches::new(shape.size().x, shape.size().y.max(2.0 * middle.abs() + height)), perspective)
}

/// Writes the legend on such a sheet, and lays that on the picture.
pub(super) fn laid_on(
    mut sheet: Sheet,
    picture: RgbImage,
    shape: Shape,
    perspective: Perspective,
    words: &str,
) -> RgbImage {
    let (middle, height) = place(&picture, shape, perspective);
    let corner = |sign: f32| sheet.pixel(Pitches::new(sign * shape.size().x / 2.0, middle + sign * height / 2.0));
    let band = Area::between(corner(-1.0), corner(1.0));
    sheet.brush(WHITE).rectangle(band);
    sheet.brush(INK).text(words, Typeface::Bold, band.centre(), TEXT_HEIGHT * band.width());
    sheet.laid_on(picture)
}

/// The y of the legend's middle and its height, in pitches. It goes below the board if there is room, or else above it,
/// or else on its last tiles.
fn place(picture: &RgbImage, shape: Shape, perspective: Perspective) -> (f32, f32) {
    let frame = Area::between(Pixel::default(), Pixel::new(picture.width() as f32, picture.height() as f32));
    let is_in_picture = |place: Pitches| frame.contains(perspective.pixel(place));
    let (width, rim) = (shape.size().x, shape.size().y / 2.0);
    let (height, thin) = (HEIGHT * width, THIN_HEIGHT * width);
    let outside = rim + GAP * width + height / 2.0;
    let fits = |sign: &f32| {
        [-0.5, 0.5]
            .into_iter()
            .all(|end| is_in_picture(Pitches::new(end * 0.9 * width, sign * (outside + height / 2.0))))
    };
    [1.0, -1.0].into_iter().find(fits).map_or((rim - thin / 2.0, thin), |sign| (sign * outside, height))
}
