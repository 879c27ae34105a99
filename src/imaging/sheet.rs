//! A transparent layer that is drawn on with the board upright, and then warped onto a picture to match its
//! perspective.

use image::imageops::interpolate_bilinear;
use image::{Rgb, RgbImage, Rgba, RgbaImage};

use super::{Area, Brush, Perspective, Pitches, Pixel, mix};

/// The width of a transparent border, so that what is drawn right up to the sheet's edge is still anti-aliased.
const MARGIN_PIXELS: f32 = 4.0;

pub(crate) struct Sheet {
    /// Has premultiplied alpha, because a brush blends every channel with the transparent black under it.
    image: RgbaImage,
    perspective: Perspective,
}

impl Sheet {
    /// An empty sheet of `size`, centred on the middle of the board.
    pub(crate) fn new(size: Pitches, perspective: Perspective) -> Self {
        let [width, height] =
            [size.x, size.y].map(|length| (length * perspective.pitch() + 2.0 * MARGIN_PIXELS) as u32);
        Self { image: RgbaImage::new(width, height), perspective }
    }

    pub(crate) fn pitch(&self) -> f32 {
        self.perspective.pitch()
    }

    pub(crate) fn pixel(&self, place: Pitches) -> Pixel {
        let (middle, pitch) = (self.middle(), self.pitch());
        Pixel::new(middle.x + place.x * pitch, middle.y + place.y * pitch)
    }

    fn middle(&self) -> Pixel {
        Pixel::new(self.image.width() as f32 / 2.0, self.image.height() as f32 / 2.0)
    }

    pub(crate) fn brush(&mut self, Rgb([red, green, blue]): Rgb<u8>) -> Brush<'_, Rgba<u8>> {
        Brush::new(&mut self.image, Rgba([red, green, blue, u8::MAX]))
    }

    pub(crate) fn laid_on(self, mut picture: RgbImage) -> RgbImage {
        let (middle, pitch, place_of) = (self.middle(), self.pitch(), self.perspective.inverse());
        let corner = |x: f32, y: f32| self.perspective.pixel(Pitches::new(x * middle.x, y * middle.y) * (1.0 / pitch));
        let area = Area::between(corner(-1.0, -1.0), corner(1.0, 1.0))
            .joined(Area::between(corner(1.0, -1.0), corner(-1.0, 1.0)));
        for y in area.top as u32..(area.bottom as u32).min(picture.height()) {
            for x in area.left as u32..(area.right as u32).min(picture.width()) {
                let way = place_of(Pixel::new(x as f32 + 0.5, y as f32 + 0.5)) * pitch;
                let drawn = interpolate_bilinear(&self.image, middle.x + way.x - 0.5, middle.y + way.y - 0.5);
                let Some(Rgba([red, green, blue, opacity])) = drawn else { continue };
                for (under, over) in picture.get_pixel_mut(x, y).0.iter_mut().zip([red, green, blue]) {
                    *under = mix(*under, 0, f32::from(opacity) / 255.0).saturating_add(over);
                }
            }
        }
        picture
    }
}
