//! Smooth shapes and centred text, for the overlay and the practice game.
//!
//! imageproc draws the text. The shapes are drawn here because imageproc's have whole-pixel centres and hard edges,
//! whereas the game's are anti-aliased.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont};
use imageproc::definitions::Image;
use imageproc::drawing::{draw_text_mut, text_size};

use super::{Area, Pixel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Typeface {
    Serif,
    Bold,
}

impl Typeface {
    fn font(self) -> &'static FontRef<'static> {
        fn load(bytes: &'static [u8]) -> FontRef<'static> {
            FontRef::try_from_slice(bytes).expect("the bundled fonts are valid")
        }
        static SERIF: LazyLock<FontRef<'static>> = LazyLock::new(|| load(include_bytes!("../../assets/serif.ttf")));
        static BOLD: LazyLock<FontRef<'static>> = LazyLock::new(|| load(include_bytes!("../../assets/bold.ttf")));
        match self {
            Self::Serif => &SERIF,
            Self::Bold => &BOLD,
        }
    }
}

/// Paints on a picture in one colour.
pub(crate) struct Brush<'a, P: image::Pixel<Subpixel = u8>> {
    image: &'a mut Image<P>,
    colour: P,
}

impl<'a, P: image::Pixel<Subpixel = u8>> Brush<'a, P> {
    pub(crate) fn new(image: &'a mut Image<P>, colour: P) -> Self {
        Self { image, colour }
    }

    /// Fills a shape within `area`, with anti-aliasing. `outside` is the signed distance to the shape's edge, in
    /// pixels.
    fn shape(&mut self, area: Area, outside: impl Fn(Pixel) -> f32) {
        let span = |from: f32, to: f32, limit: u32| (from - 1.0) as u32..((to + 2.0) as u32).min(limit);
        for y in span(area.top, area.bottom, self.image.height()) {
            for x in span(area.left, area.right, self.image.width()) {
                let share = (0.5 - outside(Pixel::new(x as f32 + 0.5, y as f32 + 0.5))).clamp(0.0, 1.0);
                self.image.get_pixel_mut(x, y).apply2(&self.colour, |under, over| mix(under, over, share));
            }
        }
    }

    pub(crate) fn disc(&mut self, centre: Pixel, radius: f32) {
        self.shape(Area::between(centre, centre).grown(radius), |at| at.distance(centre) - radius);
    }

    /// A circle's outline, lying inside `radius`.
    pub(crate) fn ring(&mut self, centre: Pixel, radius: f32, width: f32) {
        let middle = radius - width / 2.0;
        self.shape(Area::between(centre, centre).grown(radius), |at| {
            (at.distance(centre) - middle).abs() - width / 2.0
        });
    }

    /// A line with round ends.
    pub(crate) fn stroke(&mut self, from: Pixel, to: Pixel, width: f32) {
        let (right, down) = (to.x - from.x, to.y - from.y);
        self.shape(Area::between(from, to).grown(width), |at| {
            let along =
                ((at.x - from.x) * right + (at.y - from.y) * down) / (right * right + down * down).max(f32::EPSILON);
            let along = along.clamp(0.0, 1.0);
            at.distance(Pixel::new(from.x + along * right, from.y + along * down)) - width / 2.0
        });
    }

    pub(crate) fn rectangle(&mut self, area: Area) {
        self.shape(area, |at| distance_outside(area, at));
    }

    /// A filled rectangle with round corners, clipped to `clip`.
    pub(crate) fn rounded_rectangle(&mut self, area: Area, radius: f32, clip: Area) {
        let core = area.grown(-radius);
        self.shape(area, |at| {
            let nearest = Pixel::new(at.x.max(core.left).min(core.right), at.y.max(core.top).min(core.bottom));
            (at.distance(nearest) - radius).max(distance_outside(clip, at))
        });
    }

    /// A rectangle's outline, lying inside it.
    pub(crate) fn outline(&mut self, area: Area, width: f32) {
        self.shape(area, |at| (distance_outside(area, at) + width / 2.0).abs() - width / 2.0);
    }

    /// Draws centred ASCII text whose digits are `height` pixels tall.
    pub(crate) fn text(&mut self, text: &str, typeface: Typeface, centre: Pixel, height: f32) {
        let font = typeface.font();
        let digit_height = font.outline(font.glyph_id('1')).map_or(1.0, |outline| outline.bounds.height().abs());
        let scale = height * font.height_unscaled() / digit_height;
        let width = text_size(scale, font, text).0.saturating_sub(1) as f32;
        let (left, top) = (centre.x - width / 2.0, centre.y + height / 2.0 - font.as_scaled(scale).ascent());
        draw_text_mut(self.image, self.colour, left.round() as i32, top.round() as i32, scale, font, text);
    }
}

fn distance_outside(area: Area, at: Pixel) -> f32 {
    (area.left - at.x).max(at.x - area.right).max(area.top - at.y).max(at.y - area.bottom)
}

/// One shade laid over another at an opacity from 0 to 1.
pub(crate) fn mix(under: u8, over: u8, opacity: f32) -> u8 {
    (f32::from(under) + (f32::from(over) - f32::from(under)) * opacity + 0.5) as u8
}
