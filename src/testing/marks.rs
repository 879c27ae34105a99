//! What gets drawn over a tile: mouse pointers of several systems, Android's touch dot, and the stroke of a pen.

use fastrand::Rng;
use image::{GrayImage, Luma};
use imageproc::drawing::draw_polygon_mut;
use imageproc::point::Point;

use super::damage::{self, between};
use crate::imaging::{Brush, Pixel};
use crate::practice::{Places, draw_pointer};

/// Outlines from the pointer's hot spot, in units of its height.
#[rustfmt::skip]
const POINTERS: [(&str, &[(f32, f32)]); 4] = [
    ("arrow with a tail", &[(0.0, 0.0), (0.0, 0.85), (0.2, 0.67), (0.35, 1.0), (0.48, 0.94), (0.35, 0.62), (0.6, 0.62)]),
    ("dart", &[(0.0, 0.0), (0.03, 1.0), (0.33, 0.76), (0.75, 0.68)]),
    ("hand", &[(-0.07, 0.0), (-0.07, 0.55), (-0.25, 0.45), (-0.3, 0.55), (0.0, 1.0), (0.42, 1.0), (0.52, 0.7), (0.52, 0.38), (0.08, 0.26), (0.08, 0.0)]),
    ("cross", &[(-0.05, -0.45), (-0.05, -0.05), (-0.45, -0.05), (-0.45, 0.05), (-0.05, 0.05), (-0.05, 0.45), (0.05, 0.45), (0.05, 0.05), (0.45, 0.05), (0.45, -0.05), (0.05, -0.05), (0.05, -0.45)]),
];

/// What has been drawn on a board.
pub(crate) struct Occlusion {
    pub(crate) name: String,
    /// Whether it lies on any pixel of a number or an arrow.
    pub(crate) touches_glyph: bool,
}

/// Draws a random mark on a random tile. The picture is to be shrunk, and a pointer's size is for afterwards.
pub(crate) fn draw(image: &mut GrayImage, places: &Places, shrink: f32, random: &mut Rng) -> Occlusion {
    let (clean, tile) = (image.clone(), places.tiles[random.usize(..places.tiles.len())]);
    // A mark can have the same grey as what is under it, so find its pixels by drawing it on black and on white.
    let blanks = [0, 255].map(|grey| {
        let mut blank = GrayImage::from_pixel(image.width(), image.height(), Luma([grey]));
        draw_on(&mut blank, tile, places.pitch, shrink, &mut random.clone());
        blank
    });
    let name = draw_on(image, tile, places.pitch, shrink, random);
    let is_sign = |x: u32, y: u32| {
        let mut near =
            places.tiles.iter().filter(|tile| tile.distance(Pixel::new(x as f32, y as f32)) < 0.35 * places.pitch);
        near.any(|tile| clean[(x, y)] != clean[((tile.x + 0.39 * places.pitch) as u32, tile.y as u32)])
    };
    let is_marked = |x: u32, y: u32| blanks[0][(x, y)][0] > 0 || blanks[1][(x, y)][0] < 255;
    Occlusion { name, touches_glyph: clean.enumerate_pixels().any(|(x, y, _)| is_marked(x, y) && is_sign(x, y)) }
}

fn draw_on(image: &mut GrayImage, tile: Pixel, pitch: f32, shrink: f32, random: &mut Rng) -> String {
    let at = Pixel::new(tile.x + between(random, -0.4, 0.3) * pitch, tile.y + between(random, -0.4, 0.3) * pitch);
    let height = between(random, 16.0, 24.0) / shrink;
    match random.usize(..10) {
        0..3 => {
            damage::scribble(image, tile, pitch, random);
            "pen".to_owned()
        }
        3..5 => {
            touch_dot(image, at, between(random, 0.08, 0.22) * pitch);
            "touch dot".to_owned()
        }
        5 => {
            draw_pointer(image, at, height);
            "wedge".to_owned()
        }
        kind => {
            let ((name, outline), is_dark) = (POINTERS[kind - 6], random.bool());
            pointer(image, outline, at, height, is_dark);
            format!("{} {name}", if is_dark { "dark" } else { "light" })
        }
    }
}

/// Draws a pointer: black with a white edge, or the other way round.
fn pointer(image: &mut GrayImage, outline: &[(f32, f32)], at: Pixel, height: f32, is_dark: bool) {
    let corners: Vec<Pixel> = outline.iter().map(|(x, y)| Pixel::new(at.x + x * height, at.y + y * height)).collect();
    let points: Vec<Point<i32>> = corners.iter().map(|corner| Point::new(corner.x as i32, corner.y as i32)).collect();
    let [body, edge] = if is_dark { [0, 255] } else { [255, 0] };
    draw_polygon_mut(image, &points, Luma([body]));
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        Brush::new(image, Luma([edge])).stroke(from, to, 0.07 * height);
    }
}

/// As "Show taps" draws it: white and half transparent, with a thin dark edge.
pub(crate) fn touch_dot(image: &mut GrayImage, centre: Pixel, radius: f32) {
    let mut opaque = image.clone();
    Brush::new(&mut opaque, Luma([255])).disc(centre, radius);
    Brush::new(&mut opaque, Luma([60])).ring(centre, radius, 0.08 * radius);
    image.iter_mut().zip(opaque.iter()).for_each(|(grey, &over)| *grey = grey.midpoint(over));
}
