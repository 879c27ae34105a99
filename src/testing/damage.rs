//! What happens to a picture on its way from the game to the reader.

use fastrand::Rng;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{GrayImage, Luma};
use imageproc::drawing::{draw_filled_circle_mut, draw_hollow_circle_mut};
use imageproc::filter::gaussian_blur_f32;

use crate::imaging::{Area, Brush, Pixel};

pub(crate) fn between(random: &mut Rng, least: f32, most: f32) -> f32 {
    least + (most - least) * random.f32()
}

pub(crate) fn resized(image: &GrayImage, across: f32, down: f32) -> GrayImage {
    imageops::resize(
        image,
        (image.width() as f32 * across) as u32,
        (image.height() as f32 * down) as u32,
        FilterType::Triangle,
    )
}

pub(crate) fn blurred(image: &GrayImage, sigma: f32) -> GrayImage {
    gaussian_blur_f32(image, sigma)
}

pub(crate) fn jpeg(image: &GrayImage, quality: u8) -> GrayImage {
    let mut bytes = Vec::new();
    image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality)).unwrap();
    image::load_from_memory(&bytes).unwrap().into_luma8()
}

/// A night tint, dimming, HDR wash or video range, as greys.
pub(crate) fn tone(image: &mut GrayImage, random: &mut Rng) {
    let (gamma, gain, lift) =
        [(1.0, 0.8, 0.0), (1.0, between(random, 0.45, 0.8), 0.0), (0.6, 1.0, 0.0), (1.0, 0.859, 16.0)]
            [random.usize(..4)];
    let curve: [u8; 256] =
        std::array::from_fn(|grey| (lift + gain * 255.0 * (grey as f32 / 255.0).powf(gamma) + 0.5) as u8);
    image.iter_mut().for_each(|grey| *grey = curve[usize::from(*grey)]);
}

pub(crate) fn turned(image: &GrayImage, quarters: u8) -> GrayImage {
    (0..quarters).fold(image.clone(), |image, _| imageops::rotate90(&image))
}

/// Puts the picture on a desktop cluttered with random rectangles and circles.
pub(crate) fn on_desktop(image: &GrayImage, random: &mut Rng) -> GrayImage {
    let (width, height) = (image.width() + random.u32(40..700), image.height() + random.u32(40..300));
    let mut desktop = GrayImage::from_pixel(width, height, Luma([random.u8(..)]));
    for _ in 0..60 {
        let (x, y, size) = (random.i32(0..width as i32), random.i32(0..height as i32), random.i32(5..120));
        if random.bool() {
            draw_filled_circle_mut(&mut desktop, (x, y), size, Luma([random.u8(..)]));
            draw_hollow_circle_mut(&mut desktop, (x, y), size, Luma([255]));
        } else {
            let area =
                Area::between(Pixel::new(x as f32, y as f32), Pixel::new((x + 3 * size) as f32, (y + size) as f32));
            Brush::new(&mut desktop, Luma([random.u8(..)])).rectangle(area);
        }
    }
    imageops::replace(
        &mut desktop,
        image,
        random.u32(..width - image.width()).into(),
        random.u32(..height - image.height()).into(),
    );
    desktop
}

pub(crate) fn scribble(image: &mut GrayImage, tile: Pixel, pitch: f32, random: &mut Rng) {
    let (grey, width) = (random.u8(..), between(random, 0.02, 0.06) * pitch);
    let mut near =
        || Pixel::new(tile.x + between(random, -0.4, 0.4) * pitch, tile.y + between(random, -0.4, 0.4) * pitch);
    let corners = [near(), near(), near()];
    corners.windows(2).for_each(|line| Brush::new(image, Luma([grey])).stroke(line[0], line[1], width));
}

/// Crosses a tile out with a pen that goes to and fro, in any direction. Every glyph can be found in so much ink.
pub(crate) fn zigzag(image: &mut GrayImage, tile: Pixel, pitch: f32, random: &mut Rng) {
    let grey = random.choice([255, 255, 220, 150, 76, 0]).unwrap();
    let width = between(random, 0.02, 0.08) * pitch;
    let reach = between(random, 0.12, 0.32);
    let strokes = random.usize(4..14);
    let (sine, cosine) = between(random, 0.0, std::f32::consts::PI).sin_cos();
    let mut corner = |stroke: usize| {
        let across = if stroke.is_multiple_of(2) { -reach } else { reach } + between(random, -0.04, 0.04);
        let along = reach * (2.0 * stroke as f32 / strokes as f32 - 1.0) + between(random, -0.04, 0.04);
        Pixel::new(tile.x + pitch * (across * cosine - along * sine), tile.y + pitch * (across * sine + along * cosine))
    };
    let corners: Vec<Pixel> = (0..=strokes).map(&mut corner).collect();
    for line in corners.windows(2) {
        Brush::new(image, Luma([grey])).stroke(line[0], line[1], width);
    }
}
