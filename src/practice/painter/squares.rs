//! Draws the tiles of the 15-Puzzle and the Torus.

use std::collections::HashMap;

use image::{GrayImage, Luma, imageops};

use super::{SOLVED_OPACITY, View, line_width};
use crate::games::numbered::{Kind, Variant};
use crate::imaging::{Area, Brush, Pixel, Typeface, mix};
use crate::practice::style::{Places, Style};

/// The radius of a tile's corners, in board widths, as measured on the game.
const CORNER_RADIUS: f32 = 0.023;

/// A cache of tiles drawn at rest. Each cell has its own entries, since cells do not lie on whole pixels.
#[derive(Default)]
pub(super) struct Squares(HashMap<(Variant, usize, u8, bool), GrayImage>);

impl Squares {
    pub(super) fn draw(
        &mut self,
        image: &mut GrayImage,
        style: &Style,
        places: &Places,
        variant: Variant,
        view: &View,
    ) {
        let board = Drawing { style, places, variant, is_dimmed: view.is_dimmed };
        let sliding: Vec<usize> = view.sliding.iter().flat_map(|(slide, _)| slide.cells(variant.side)).collect();
        for (cell, &value) in view.values.iter().enumerate().filter(|(cell, _)| !sliding.contains(cell)) {
            let centre = places.tiles[cell];
            let [left, top, right, bottom] = [(centre.x, -0.5), (centre.y, -0.5), (centre.x, 0.5), (centre.y, 0.5)]
                .map(|(middle, way)| (middle + way * places.pitch).round() as u32);
            let draw = || {
                let mut tile = GrayImage::from_pixel(right - left, bottom - top, Luma([style.theme.background]));
                board.tile(&mut tile, Pixel::new(left as f32, top as f32), centre, value as u8);
                tile
            };
            let tile = self.0.entry((variant, cell, value as u8, view.is_dimmed)).or_insert_with(draw);
            imageops::replace(image, tile, left.into(), top.into());
        }
        let Some((slide, share_left)) = view.sliding else { return };
        for cell in sliding {
            // What has gone off one end of a Torus shows at the other.
            let laps = if variant.kind == Kind::Torus { 2 } else { 1 };
            for lap in 0..laps {
                let ahead = ((lap * variant.side) as f32 - share_left * slide.steps as f32) * places.pitch;
                let Pixel { x, y } = places.tiles[cell];
                let centre = Pixel::new(x + ahead * slide.right as f32, y + ahead * slide.down as f32);
                board.tile(image, Pixel::default(), centre, view.values[cell] as u8);
            }
        }
    }
}

struct Drawing<'a> {
    style: &'a Style,
    places: &'a Places,
    variant: Variant,
    is_dimmed: bool,
}

impl Drawing<'_> {
    /// Draws on a part of the screen whose top left corner is at `origin`. A gap leaves the ground bare.
    fn tile(&self, image: &mut GrayImage, origin: Pixel, centre: Pixel, number: u8) {
        let (Style { theme, monochrome, number_height, .. }, &Places { pitch, board, .. }) = (*self.style, self.places);
        let Some(rank) = number.checked_sub(1) else { return };
        let (rim, radius) = (line_width(board.width()), CORNER_RADIUS * board.width());
        let from_origin = |x: f32, y: f32| Pixel::new(x - origin.x, y - origin.y);
        // The game clips some of the Torus's last rims.
        let clipped = if self.variant.kind == Kind::Torus { rim / 2.0 } else { 0.0 };
        let clip = Area::between(
            from_origin(board.left, board.top),
            from_origin(board.right - clipped, board.bottom - clipped),
        );
        let centre = from_origin(centre.x, centre.y);

        let shade = f32::from(rank) / f32::from(self.variant.highest_number() - 1);
        let fill = if monochrome { theme.plain } else { mix(theme.first_fill, theme.last_fill, shade) };
        let colour = |grey: u8| Luma([if self.is_dimmed { mix(theme.background, grey, SOLVED_OPACITY) } else { grey }]);
        let area = Area::between(centre, centre).grown(pitch / 2.0);
        Brush::new(image, colour(theme.rim)).rounded_rectangle(area, radius, clip);
        Brush::new(image, colour(fill)).rounded_rectangle(area.grown(-rim), radius - rim, clip);
        if clip.grown(-number_height * pitch).contains(centre) {
            Brush::new(image, colour(theme.ink)).text(
                &number.to_string(),
                Typeface::Serif,
                centre,
                number_height * pitch,
            );
        }
    }
}
