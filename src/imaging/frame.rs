//! The greyscale picture that the reader works on.

use image::GrayImage;

use super::{Area, Pixel, PixelOffset};

/// A frame is blank if its greys span fewer levels than this, which allows for a video's dithering.
const BLANK_SPAN: u8 = 4;

/// A screenshot or a captured picture, reduced to greys: the game has no colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame(GrayImage);

/// Converts a colour to grey. Red and blue weigh the same, so RGB and BGR give the same result.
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

    pub(crate) fn into_image(self) -> GrayImage {
        self.0
    }

    pub(crate) fn area(&self) -> Area {
        Area { left: 0.0, top: 0.0, right: self.width() as f32, bottom: self.height() as f32 }
    }

    /// Whether over three quarters of the pixels equal the next one. That is true of a screenshot of the game, but
    /// never of a photo.
    pub(crate) fn is_mostly_flat(&self) -> bool {
        4 * self.0.array_windows().filter(|[one, next]| one == next).count() > 3 * self.0.len()
    }

    pub(crate) fn row(&self, y: usize) -> &[u8] {
        let width = self.width() as usize;
        &self.0.as_raw()[y * width..][..width]
    }

    /// The grey of the pixel at a position. A position outside the frame gives the nearest edge pixel.
    pub(crate) fn grey(&self, at: Pixel) -> u8 {
        let (x, y) = ((at.x as u32).min(self.width() - 1), (at.y as u32).min(self.height() - 1));
        self.0.as_raw()[y as usize * self.width() as usize + x as usize]
    }

    /// Fills `greys` with samples along a line, `step` apart. It uses fixed point, as this is the search's hot loop.
    pub(crate) fn greys_along(&self, from: Pixel, step: PixelOffset, greys: &mut [u8]) {
        let fixed = |pixels: f32| (pixels * 65_536.0) as i64;
        let (mut x, mut y) = (fixed(from.x), fixed(from.y));
        let (step_x, step_y) = (fixed(step.x), fixed(step.y));
        let (width, height, pixels) = (i64::from(self.width()), i64::from(self.height()), self.0.as_raw());
        for grey in greys {
            *grey = pixels[((y >> 16).min(height - 1).max(0) * width + (x >> 16).min(width - 1).max(0)) as usize];
            x = x.wrapping_add(step_x);
            y = y.wrapping_add(step_y);
        }
    }

    /// The part of the frame inside an area, if there is any.
    pub(crate) fn cut(&self, area: Area) -> Option<Self> {
        let columns = area.left as usize..(area.right as usize).min(self.width() as usize);
        let rows = area.top as usize..(area.bottom as usize).min(self.height() as usize);
        let pieces: Vec<&[u8]> = rows.clone().map(|y| self.row(y).get(columns.clone())).collect::<Option<_>>()?;
        Self::from_greys(columns.len() as u32, rows.len() as u32, pieces.concat())
    }

    /// Whether the frame is almost a single shade, as a failed capture is.
    pub(crate) fn is_blank(&self) -> bool {
        let span = |(least, most): (u8, u8), &grey: &u8| (least.min(grey), most.max(grey));
        let (least, most) = self.0.as_raw().iter().fold((u8::MAX, 0), span);
        most - least < BLANK_SPAN
    }

    /// Wraps a picture that has at least one pixel.
    pub(crate) fn new(image: GrayImage) -> Self {
        assert!(!image.is_empty(), "a frame has pixels");
        Self(image)
    }
}
