//! Finds the line of text in a picture of a button, and scales it to the height that the network expects.

use std::ops::Range;

use image::imageops::{self, FilterType};
use image::{GrayImage, Luma};

use super::network::{REACH, ROWS};
use crate::imaging::Frame;
use crate::vision::numeric::median;

/// How many of the network's input rows the text's height is scaled to.
const INKED_ROWS: f32 = 13.0;
/// The fraction of the ink, at the top and again at the bottom, that is ignored when measuring that height.
const STRAY_SHARE: f32 = 0.02;
/// Ink fainter than this, out of 255, is noise or the blur around a stroke.
const FAINT_INK: u8 = 64;
/// The least height of text that is read, in pixels. In smaller text not even a person can tell a 6 from an 8.
const FEWEST_PIXELS: f32 = 6.5;
/// The widest gap between two digits, as a fraction of the line's height.
const WIDEST_DIGIT_GAP: f32 = 0.6;
/// A solid square of ink this many times the text's height is something on top of it, such as the dot of Android's Show
/// taps. Smaller ones are allowed, since blur can make a letter solid.
const WIDEST_BLOT: f32 = 1.15;
const SOLID_INK: u8 = 96;
/// The greatest length of a caption, as a multiple of its height.
const LONGEST: f32 = 80.0;
/// The blank input columns at each end of a line.
const ROOM: usize = REACH + 8;
/// From a digit's middle to just past its side, as a fraction of the line's height.
const HALF_A_DIGIT: f32 = 0.5;

pub(super) struct CaptionLine {
    /// From 0 for the button's fill to 255 for the text, cut to the text's length.
    ink: GrayImage,
    /// The picture's column at which that begins.
    left: f32,
    /// The rows between which nearly all the ink lies.
    top: f32,
    bottom: f32,
}

impl CaptionLine {
    /// `None` for text that is too small or on two lines, or where a blot or the picture's edge might hide a digit.
    pub(super) fn find(picture: &Frame) -> Option<Self> {
        let ink = ink_of(picture.image())?;
        let (mut rows, mut columns) = (vec![0.0; ink.height() as usize], vec![0.0; ink.width() as usize]);
        for (row, total) in ink.chunks_exact(columns.len()).zip(&mut rows) {
            for (&ink, column) in row.iter().zip(&mut columns) {
                let clear_ink = f32::from(ink.saturating_sub(FAINT_INK));
                *total += clear_ink;
                *column += clear_ink;
            }
        }
        let ((first, last), _) = inked_span(&columns).zip(inked_span(&rows))?;
        let [top, upper, lower, bottom] =
            [STRAY_SHARE, 0.2, 0.8, 1.0 - STRAY_SHARE].map(|share| place_of(share, &rows));
        let is_one_line = rows[upper as usize..lower as usize].iter().all(|&ink| ink > 0.0);
        let (height, length) = (bottom - top, (last - first + 3) as u32);
        // Require a margin at both ends, or the picture's edge could have cut the number between two digits.
        let has_room = first.min(columns.len() - last) as f32 > WIDEST_DIGIT_GAP * height;
        let ink = imageops::crop_imm(&ink, first as u32 - 1, 0, length, ink.height()).to_image();
        let is_clear = (widest_blot(&ink) as f32) < WIDEST_BLOT * usual_height(&ink)?;
        (is_one_line && has_room && is_clear && height >= FEWEST_PIXELS && length as f32 <= LONGEST * height)
            .then_some(Self { ink, left: first as f32 - 1.0, top, bottom })
    }

    /// The ink from 0 to 1, a column at a time from the left, with room at both ends.
    pub(super) fn scaled(&self, zoom: f32) -> Vec<f32> {
        let height = (ROWS as f32 / INKED_ROWS * (self.bottom - self.top) / zoom).round();
        let mut band = GrayImage::new(self.ink.width(), height as u32);
        imageops::replace(&mut band, &self.ink, 0, ((height - self.top - self.bottom) / 2.0).round() as i64);
        let width = (band.width() as f32 * ROWS as f32 / height).round().max(1.0) as u32;
        let by_columns = imageops::rotate90(&imageops::resize(&band, width, ROWS as u32, FilterType::Triangle));
        let columns = by_columns.rows().flat_map(|column| column.rev().map(|&Luma([ink])| f32::from(ink) / 255.0));
        let room = std::iter::repeat_n(0.0, ROOM * ROWS);
        room.clone().chain(columns).chain(room).collect()
    }

    /// The picture's columns that some digits take up, given the network's outputs for the first and the last, unzoomed.
    pub(super) fn columns_of_digits(&self, first: usize, last: usize) -> Range<f32> {
        let height = self.bottom - self.top;
        let pixels_in_a_column = (ROWS as f32 / INKED_ROWS * height).round() / ROWS as f32;
        let middle = |output: usize| self.left + ((2 * output + REACH) as f32 + 0.5 - ROOM as f32) * pixels_in_a_column;
        middle(first) - HALF_A_DIGIT * height..middle(last) + HALF_A_DIGIT * height
    }
}

/// Converts greys to ink, from 0 at the fill to 255 at the grey farthest from it, so that the theme does not matter.
fn ink_of(greys: &GrayImage) -> Option<GrayImage> {
    let fill = median(greys.iter().step_by(31).copied().map(f32::from))?;
    let [lightest, darkest] = [greys.iter().max()?, greys.iter().min()?].map(|&grey| f32::from(grey) - fill);
    let contrast = if lightest > -darkest { lightest } else { darkest };
    let inks: [u8; 256] = std::array::from_fn(|grey| ((grey as f32 - fill) / contrast * 255.0) as u8);
    GrayImage::from_raw(greys.width(), greys.height(), greys.iter().map(|&grey| inks[usize::from(grey)]).collect())
}

/// The median height of the ink, in pixels, over the columns that have any.
fn usual_height(ink: &GrayImage) -> Option<f32> {
    let height = |x: u32| {
        let mut inked = (0..ink.height()).filter(|&y| ink[(x, y)][0] >= SOLID_INK);
        let top = inked.next()?;
        Some((inked.next_back().unwrap_or(top) - top + 1) as f32)
    };
    median((0..ink.width()).filter_map(height))
}

/// The side of the largest square that is solid with ink.
fn widest_blot(ink: &GrayImage) -> usize {
    // `above` has the side of the largest square that ends at each pixel of the previous row, after one entry of
    // padding for the left edge.
    let (mut above, mut widest) = (vec![0; ink.width() as usize + 1], 0);
    for row in ink.chunks_exact(ink.width() as usize) {
        let mut sides = vec![0; above.len()];
        for (x, _) in row.iter().enumerate().filter(|&(_, &ink)| ink >= SOLID_INK) {
            sides[x + 1] = 1 + sides[x].min(above[x]).min(above[x + 1]);
            widest = widest.max(sides[x + 1]);
        }
        above = sides;
    }
    widest
}

/// The first and last of some rows or columns that have ink, unless that reaches an edge.
fn inked_span(inks: &[f32]) -> Option<(usize, usize)> {
    let (first, last) = (inks.iter().position(|&ink| ink > 0.0)?, inks.iter().rposition(|&ink| ink > 0.0)?);
    (first > 0 && last + 1 < inks.len()).then_some((first, last))
}

/// The fractional row above which `share` of the ink lies.
fn place_of(share: f32, rows: &[f32]) -> f32 {
    let mut left = share * rows.iter().sum::<f32>();
    for (index, &ink) in rows.iter().enumerate() {
        if left < ink {
            return index as f32 + left / ink;
        }
        left -= ink;
    }
    rows.len() as f32
}
