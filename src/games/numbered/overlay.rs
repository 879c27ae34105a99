//! Draws a plan on the player's own picture, as numbered cards over the board.
//!
//! The tiles change places with every move, so a mark on a tile would be of use for the first move only. Each card
//! names the number to touch, which can be found on the screen at any point.

use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};

use super::Reading;
use super::steps::{Drag, Step, steps};
use crate::games::Move;
use crate::games::legend::{self, INK, WHITE};
use crate::imaging::{Area, Pitches, Pixel, Scale, Sheet, Typeface};
use crate::vision::Grid;

/// The colours of alternate rows of cards, so that a row is easy to follow.
const ROWS: [Rgb<u8>; 2] = [Rgb([253, 224, 71]), Rgb([125, 211, 252])];
/// The least width of a card, in pixels. A picture whose cards would be narrower is enlarged.
const NARROWEST_CARD: f32 = 44.0;

pub(crate) fn cards(picture: RgbImage, reading: &Reading, moves: &[Move]) -> RgbImage {
    let (steps, grid) = (steps(reading.board, moves), reading.layout.grid);
    let columns = ((steps.len() as f32).sqrt().ceil() as usize).max(3);
    let card = (1.0 - legend::THIN_HEIGHT) * grid.width() / columns as f32;
    let (picture, grid) = enlarged(picture, grid, (NARROWEST_CARD / (card * grid.pitch())).ceil());

    let mut sheet = legend::sheet(&picture, grid.shape, grid.perspective());
    let (corner, side) = (Pitches::new(-grid.half_height(), -grid.half_height()), card * sheet.pitch());
    if !steps.is_empty() {
        let board = Area::between(sheet.pixel(corner), sheet.pixel(-corner));
        sheet.brush(INK).rectangle(board);
    }
    for (index, step) in steps.iter().enumerate() {
        let (row, column) = (index / columns, index % columns);
        let centre = sheet.pixel(
            corner + Pitches::new((column as f32 + 0.5) * grid.width() / columns as f32, (row as f32 + 0.5) * card),
        );
        Card { sheet: &mut sheet, centre, side }.draw(index + 1, step, ROWS[row % 2]);
    }
    legend::laid_on(sheet, picture, grid.shape, grid.perspective(), words(&steps))
}

fn enlarged(picture: RgbImage, grid: Grid, times: f32) -> (RgbImage, Grid) {
    // Never enlarge beyond this. On a large picture, such as a desktop's, the player zooms in anyway.
    const MOST_PIXELS: f32 = 16e6;
    if times <= 1.0 || (picture.width() * picture.height()) as f32 * times * times > MOST_PIXELS {
        return (picture, grid);
    }
    let [width, height] = [picture.width(), picture.height()].map(|length| length * times as u32);
    let centre = Pixel::new(grid.centre.x * times, grid.centre.y * times);
    let scale = Scale { x: grid.scale.x * times, y: grid.scale.y * times };
    (imageops::resize(&picture, width, height, FilterType::Triangle), Grid { centre, scale, ..grid })
}

fn words(steps: &[Step]) -> &'static str {
    match steps.first() {
        None => "Solved already: nothing to move.",
        Some(Step { drag: None, .. }) => "In turn, tap the tile that each card names.",
        Some(_) => "In turn, drag each card's tile: 1 cell per arrow.",
    }
}

struct Card<'a> {
    sheet: &'a mut Sheet,
    centre: Pixel,
    /// The card's side, in pixels. Other lengths are fractions of it.
    side: f32,
}

impl Card<'_> {
    fn at(&self, right: f32, down: f32) -> Pixel {
        Pixel::new(self.centre.x + right * self.side, self.centre.y + down * self.side)
    }

    fn draw(&mut self, count: usize, step: &Step, colour: Rgb<u8>) {
        let (face, top, middle) =
            (Area::between(self.at(-0.47, -0.19), self.at(0.47, 0.47)), self.at(0.0, -0.33), self.at(0.0, 0.14));
        self.sheet.brush(colour).rounded_rectangle(face, 0.08 * self.side, face);
        self.sheet.brush(WHITE).text(
            &format!("{count}. {}", if step.drag.is_some() { "drag" } else { "tap" }),
            Typeface::Bold,
            top,
            0.17 * self.side,
        );
        let (centre, height) = if step.drag.is_some() { (self.at(0.0, 0.02), 0.28) } else { (middle, 0.38) };
        self.sheet.brush(INK).text(&step.number.to_string(), Typeface::Bold, centre, height * self.side);
        step.drag.into_iter().for_each(|drag| self.arrows(drag));
    }

    /// Draws one arrow for each cell of the drag, side by side.
    fn arrows(&mut self, Drag { right, down, cells }: Drag) {
        let (right, down) = (right as f32, down as f32);
        for nth in 0..cells {
            let aside = 0.29 * (nth as f32 - (cells - 1) as f32 / 2.0);
            let place = |along: f32, across: f32| {
                self.at(aside + along * right + across * down, 0.32 + along * down + across * right)
            };
            let tip = place(0.095, 0.0);
            for end in [place(-0.095, 0.0), place(0.015, -0.08), place(0.015, 0.08)] {
                self.sheet.brush(INK).stroke(tip, end, 0.04 * self.side);
            }
        }
    }
}
