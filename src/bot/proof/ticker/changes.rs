//! Finds the places above the popup that differ between two pictures.
//!
//! The game's numbers lie behind the popup's backdrop, so they are dim and above the popup's top edge. A video's noise, a
//! status bar and an emulator's adverts all go on while the game hangs, and none may pass for them.

use crate::imaging::{Area, Frame, Pitches};
use crate::vision::Layout;

/// The numbers are looked for from so many board widths above the board, clear of the puzzle's own clock.
const CLEARANCE: f32 = 0.42;
/// With no board to go by, they are looked for in this share of the screen.
const TOP_OF_SCREEN: f32 = 0.15;
/// Places are cells of a grid, with so many across a board's width and so many down the same length. One holds two or
/// three digits.
pub(super) const COLUMNS: usize = 12;
const ROWS_PER_WIDTH: usize = 24;
/// A tick changes at least one pixel in so many of a cell's, by at least this much.
const ONE_PIXEL_IN: usize = 150;
const FAINTEST_TICK: u8 = 20;
/// A tick's least strength, as a multiple of the worst flicker where nothing moves.
const OVER_NOISE: f32 = 1.25;
/// The popup's backdrop dims the game's numbers to a third of white. Rows with anything brighter than this are not theirs.
const BEHIND_POPUP: f32 = 0.55;
/// The popup's edge changes the grey by at least this much, along this share of the board's width.
const FAINTEST_EDGE: u8 = 6;
const EDGE_SHARE: f32 = 0.8;

/// For each cell, row by row from the top, whether it has changed.
#[derive(Default)]
pub(super) struct Changes {
    /// In enough pixels to be learnt from. The fringe of a line of text may not change at another size of picture.
    pub(super) plain: Vec<bool>,
    /// By as much as a tick changes it, and by more than the picture's noise as well.
    pub(super) seen: Vec<bool>,
    pub(super) sure: Vec<bool>,
}

pub(super) struct Sample {
    /// From the top of the frame down to the clearance, as wide as the board, and upright.
    above: Frame,
    /// The board and its times. While the board is solved, every change there is noise.
    popup: Frame,
    /// Whether only what is dim, and above the popup's edge, can be the numbers.
    is_behind_popup: bool,
}

impl Sample {
    pub(super) fn of(frame: &Frame, layout: &Layout) -> Option<Self> {
        let grid = &layout.grid;
        let (half_width, clearance) = (grid.width() / 2.0, -grid.half_height() - CLEARANCE * grid.width());
        let beyond_frame = frame.width().max(frame.height()) as f32 / grid.pitch();
        let above =
            grid.cut_upright(frame, Pitches::new(-half_width, -beyond_frame), Pitches::new(half_width, clearance))?;
        let popup = grid.area(Pitches::new(-half_width, clearance), Pitches::new(half_width, grid.half_height()));
        Some(Self { above, popup: frame.cut(popup)?, is_behind_popup: true })
    }

    /// For screens with no board. The numbers are dimmed by none, one or two popups there, so their grey says nothing.
    /// `still` is a part in which nothing moves, where time is to be counted.
    pub(super) fn of_top(frame: &Frame, still: Option<Area>) -> Option<Self> {
        let top = Area { bottom: TOP_OF_SCREEN * frame.height() as f32, ..frame.area() };
        Some(Self {
            above: frame.cut(top)?,
            popup: frame.cut(still.unwrap_or(Area { right: 0.0, bottom: 0.0, ..top }).grown(1.0))?,
            is_behind_popup: false,
        })
    }

    /// `None` if the samples cannot be compared.
    pub(super) fn changes_since(&self, earlier: &Self, is_board_still: bool) -> Option<Changes> {
        if self.above.area() != earlier.above.area() {
            return None;
        }
        let noise = if is_board_still { differences(earlier.popup.image(), self.popup.image()).max() } else { None };
        let over_noise = FAINTEST_TICK.max((OVER_NOISE * f32::from(noise.unwrap_or(0))) as u8);
        let dim = if self.is_behind_popup { BEHIND_POPUP * brightest(self.popup.image()) } else { f32::MAX };
        let is_dim = |y: usize| brightest(earlier.above.row(y)).max(brightest(self.above.row(y))) <= dim;
        let (width, height) = (self.above.width() as usize, self.above.height() as usize);
        let popup_top = if self.is_behind_popup { self.popup_top() } else { height };
        let dim_rows: Vec<bool> = (0..height.min(popup_top + 2)).map(is_dim).collect();

        let cell_row = |y: usize| y * ROWS_PER_WIDTH / width;
        let mut seen = vec![0; (cell_row(height) + 1) * COLUMNS];
        let mut sure = seen.clone();
        // The blurred edge of a bright thing is dim too, so rows beside its own do not count either.
        for y in (2..popup_top).filter(|&y| dim_rows[y - 2..].iter().take(5).all(|&is_dim| is_dim)) {
            let row = differences(earlier.above.row(y), self.above.row(y));
            for (x, difference) in row.enumerate().filter(|&(_, difference)| difference >= FAINTEST_TICK) {
                let cell = cell_row(y) * COLUMNS + x * COLUMNS / width;
                seen[cell] += 1;
                sure[cell] += usize::from(difference >= over_noise);
            }
        }
        let changed = |pixels: &[usize], one_in: usize| {
            let fewest = (width * width / (COLUMNS * ROWS_PER_WIDTH * one_in)).max(1);
            pixels.iter().map(|&count| count >= fewest).collect()
        };
        Some(Changes {
            plain: changed(&seen, ONE_PIXEL_IN / 2),
            seen: changed(&seen, ONE_PIXEL_IN),
            sure: changed(&sure, ONE_PIXEL_IN),
        })
    }

    /// The row of the lowest edge that runs across the board's width. It is 0 where the popup reaches the top.
    fn popup_top(&self) -> usize {
        let is_edge = |&y: &usize| {
            let steps = differences(self.above.row(y), self.above.row(y + 2)).filter(|&step| step >= FAINTEST_EDGE);
            steps.count() as f32 >= EDGE_SHARE * self.above.width() as f32
        };
        (0..(self.above.height() as usize).saturating_sub(2)).rfind(is_edge).unwrap_or(0)
    }
}

fn differences<'a>(before: &'a [u8], after: &'a [u8]) -> impl Iterator<Item = u8> {
    before.iter().zip(after).map(|(old, new)| old.abs_diff(*new))
}

fn brightest(greys: &[u8]) -> f32 {
    f32::from(greys.iter().copied().max().unwrap_or(0))
}
