//! Pictures as the reader sees them, and places in them.

use image::GrayImage;

/// A screenshot or a captured picture, reduced to greys: the game has no colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame(GrayImage);

/// A place in a frame, in pixels from its top left corner. The first pixel's middle is (0.5, 0.5).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pixel {
    /// Rightward.
    pub x: f32,
    /// Downward.
    pub y: f32,
}

/// An upright rectangle of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Area {
    pub(crate) left: f32,
    pub(crate) top: f32,
    pub(crate) right: f32,
    pub(crate) bottom: f32,
}

/// Red and blue weigh the same, so the order of the channels does not matter.
pub(crate) fn grey_of(red: u8, green: u8, blue: u8) -> u8 {
    ((u16::from(red) + 2 * u16::from(green) + u16::from(blue) + 2) >> 2) as u8
}

impl Frame {
    /// Makes a frame from four bytes a pixel, RGBA or BGRA, row by row. Alpha is ignored.
    ///
    /// Returns `None` when the bytes do not fill the size exactly, or the size is empty.
    pub fn from_rgba(width: u32, height: u32, bytes: &[u8]) -> Option<Self> {
        let (pixels, rest) = bytes.as_chunks::<4>();
        // Shifts on a whole word vectorise where loads of single bytes do not.
        let grey = |word: u32| (((word & 255) + (word >> 7 & 510) + (word >> 16 & 255) + 2) >> 2) as u8;
        let greys = pixels.iter().map(|&pixel| grey(u32::from_le_bytes(pixel))).collect();
        Self::from_greys(width, height, greys).filter(|_| rest.is_empty())
    }

    /// Three bytes a pixel, under the same conditions as [`Frame::from_rgba`].
    pub(crate) fn from_rgb(width: u32, height: u32, bytes: &[u8]) -> Option<Self> {
        Self::from_greys(
            width,
            height,
            bytes.as_chunks().0.iter().map(|&[red, green, blue]| grey_of(red, green, blue)).collect(),
        )
    }

    /// One byte a pixel, under the same conditions as [`Frame::from_rgba`].
    pub(crate) fn from_greys(width: u32, height: u32, greys: Vec<u8>) -> Option<Self> {
        let fits = !greys.is_empty() && greys.len() as u64 == u64::from(width) * u64::from(height);
        GrayImage::from_raw(width, height, greys).filter(|_| fits).map(Self)
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.0.width()
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.0.height()
    }

    pub(crate) fn image(&self) -> &GrayImage {
        &self.0
    }

    pub(crate) fn area(&self) -> Area {
        Area { left: 0.0, top: 0.0, right: self.width() as f32, bottom: self.height() as f32 }
    }

    pub(crate) fn row(&self, y: usize) -> &[u8] {
        let width = self.width() as usize;
        &self.0.as_raw()[y * width..][..width]
    }

    /// The grey of the pixel that holds a place. The frame's edge extends outward for ever.
    pub(crate) fn grey(&self, at: Pixel) -> u8 {
        let (x, y) = ((at.x as u32).min(self.width() - 1), (at.y as u32).min(self.height() - 1));
        self.0.as_raw()[y as usize * self.width() as usize + x as usize]
    }

    /// Fills `greys` from places a `step` apart. It walks in fixed point, as this is the search's hot loop.
    pub(crate) fn greys_along(&self, from: Pixel, step: (f32, f32), greys: &mut [u8]) {
        let fixed = |pixels: f32| (pixels * 65_536.0) as i64;
        let ((mut x, mut y), step) = ((fixed(from.x), fixed(from.y)), (fixed(step.0), fixed(step.1)));
        let (width, height, pixels) = (i64::from(self.width()), i64::from(self.height()), self.0.as_raw());
        for grey in greys {
            *grey = pixels[((y >> 16).min(height - 1).max(0) * width + (x >> 16).min(width - 1).max(0)) as usize];
            (x, y) = (x.wrapping_add(step.0), y.wrapping_add(step.1));
        }
    }

    /// The part of the frame inside an area, if there is any.
    pub(crate) fn cut(&self, area: Area) -> Option<Self> {
        let columns = area.left as usize..(area.right as usize).min(self.width() as usize);
        let rows = area.top as usize..(area.bottom as usize).min(self.height() as usize);
        let pieces: Vec<&[u8]> = rows.clone().map(|y| self.row(y).get(columns.clone())).collect::<Option<_>>()?;
        Self::from_greys(columns.len() as u32, rows.len() as u32, pieces.concat())
    }

    /// Whether the frame is all but one shade, as a failed capture is.
    pub(crate) fn is_blank(&self) -> bool {
        let span = |(least, most): (u8, u8), &grey: &u8| (least.min(grey), most.max(grey));
        let (least, most) = self.0.as_raw().iter().fold((u8::MAX, 0), span);
        most - least < 4
    }

    /// Wraps a picture that has at least one pixel.
    pub(crate) fn new(image: GrayImage) -> Self {
        assert!(!image.is_empty(), "a frame has pixels");
        Self(image)
    }
}

impl Pixel {
    pub(crate) const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub(crate) fn distance(self, other: Self) -> f32 {
        ((self.x - other.x).powi(2) + (self.y - other.y).powi(2)).sqrt()
    }
}

impl Area {
    /// The area with these opposite corners.
    pub(crate) fn between(a: Pixel, b: Pixel) -> Self {
        Self { left: a.x.min(b.x), top: a.y.min(b.y), right: a.x.max(b.x), bottom: a.y.max(b.y) }
    }

    /// The smallest area that holds both.
    pub(crate) fn joined(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    pub(crate) fn grown(self, margin: f32) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    pub(crate) fn width(self) -> f32 {
        self.right - self.left
    }

    pub(crate) fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub(crate) fn centre(self) -> Pixel {
        Pixel::new((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    pub(crate) fn contains(self, at: Pixel) -> bool {
        (self.left..self.right).contains(&at.x) && (self.top..self.bottom).contains(&at.y)
    }
}
