//! The lines of text above and below a board, in any language.

use std::ops::Range;

use super::caption::count_edges;
use super::grid::Grid;
use super::numeric::median;
use crate::imaging::{Frame, Pitches};

// Lengths are in board widths, since the game scales its text with the popup.

/// How far the text is searched to each side of the board's middle. It stops short of the gear.
const HALF_WIDTH: f32 = 0.36;
/// How far it is searched outward from the board's rims.
pub(super) const REACH: f32 = 0.36;
/// The margin skipped next to the board, so that the rims are not taken for text.
const CLEARANCE: f32 = 0.015;
/// The widest gap between inked rows of one line. A line can have rows where all its letters are too thin to count.
const WIDEST_GAP: f32 = 0.008;
/// The distance above and below a line at which bare ground is expected. No letter of it or of the next line reaches
/// there.
const BARE_GAP: f32 = 0.022;
/// The least height of a line. The caption's lower-case letters are 0.02 high, and specks less.
const LOWEST_LINE: f32 = 0.012;
/// The fewest changes between ink and ground in a row of text. Even a short word has this many, and a box or a ruled
/// line at most four.
const FEWEST_EDGES: usize = 6;
/// A pixel is ink if its contrast is over this fraction of the strongest. A button's outline has less.
const INK_SHARE: f32 = 0.3;
/// Its contrast must also be over this many grey levels.
const FAINTEST_INK: f32 = 12.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Above,
    Below,
}

/// The part of a frame on one side of the board, upright.
pub(super) struct Band {
    picture: Frame,
    /// The usual grey of each row.
    grounds: Vec<f32>,
    /// The strongest ink's distance from its row's usual grey.
    contrast: f32,
    side: Side,
    pixels_in_a_width: f32,
}

pub(super) struct TextLine {
    pub(super) rows: Range<usize>,
    /// From the board's rims to the line's middle.
    pub(super) distance: f32,
    pub(super) height: f32,
    /// How far the middle of its ink is to the right of the board's.
    pub(super) rightward: f32,
    /// How often its busiest row changes between ink and ground.
    pub(super) edges: usize,
    /// Whether it has bare ground above and below. A slice through slanting text does not.
    pub(super) stands_alone: bool,
}

impl Band {
    /// `None` if the frame ends at the board.
    pub(super) fn of(frame: &Frame, grid: &Grid, side: Side) -> Option<Self> {
        let (width, sign) = (grid.width(), if side == Side::Above { -1.0 } else { 1.0 });
        let corner = |x: f32, away: f32| Pitches::new(x * width, sign * (grid.half_height() + away * width));
        let picture = grid.cut_upright(frame, corner(-HALF_WIDTH, CLEARANCE), corner(HALF_WIDTH, REACH))?;
        let rows = || (0..picture.height() as usize).map(|y| picture.row(y));
        let usual = |row: &[u8]| median(row.iter().step_by(row.len() / 64 + 1).map(|&grey| grey.into()));
        let grounds: Vec<f32> = rows().filter_map(usual).collect();
        let contrast_of = |(row, ground): (&[u8], &f32)| {
            f32::from(row.iter().map(|grey| grey.abs_diff(*ground as u8)).fold(0, u8::max))
        };
        let contrast = rows().zip(&grounds).map(contrast_of).fold(0.0, f32::max);
        Some(Self { picture, grounds, contrast, side, pixels_in_a_width: width * grid.pitch() })
    }

    /// For each pixel of a row, whether its contrast is over `share` of the strongest.
    pub(super) fn inked(&self, y: usize, share: f32) -> impl Iterator<Item = bool> + Clone {
        let (ground, least) = (self.grounds[y] as u8, (share * self.contrast).max(FAINTEST_INK) as u8);
        self.picture.row(y).iter().map(move |grey| grey.abs_diff(ground) > least)
    }

    fn edges(&self, y: usize) -> usize {
        count_edges(self.inked(y, INK_SHARE))
    }

    /// The lines of text, from the board outward.
    pub(super) fn lines(&self) -> Vec<TextLine> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for y in (0..self.grounds.len()).filter(|&y| self.edges(y) >= FEWEST_EDGES) {
            match runs.last_mut() {
                Some(run) if (y - run.end) as f32 <= WIDEST_GAP * self.pixels_in_a_width => run.end = y + 1,
                _ => runs.push(y..y + 1),
            }
        }
        if self.side == Side::Above {
            runs.reverse();
        }
        runs.into_iter().map(|rows| self.line(rows)).filter(|line| line.height >= LOWEST_LINE).collect()
    }

    fn line(&self, rows: Range<usize>) -> TextLine {
        let middle = (rows.start + rows.end) as f32 / 2.0;
        let from_board = if self.side == Side::Above { self.grounds.len() as f32 - middle } else { middle };
        let inked = rows.clone().flat_map(|y| self.inked(y, INK_SHARE).enumerate().filter(|&(_, is_ink)| is_ink));
        let (left, right) = inked.fold((usize::MAX, 0), |(left, right), (x, _)| (left.min(x), right.max(x + 1)));
        let gap = (BARE_GAP * self.pixels_in_a_width) as usize;
        let beside = [rows.start.saturating_sub(gap), (rows.end + gap).min(self.grounds.len() - 1)];
        TextLine {
            edges: rows.clone().map(|y| self.edges(y)).max().unwrap_or(0),
            // Allow two edges, which a pointer could cause.
            stands_alone: beside.into_iter().map(|y| self.edges(y)).sum::<usize>() <= 2,
            distance: CLEARANCE + from_board / self.pixels_in_a_width,
            height: rows.len() as f32 / self.pixels_in_a_width,
            rightward: ((left + right) as f32 - self.picture.width() as f32) / 2.0 / self.pixels_in_a_width,
            rows,
        }
    }
}
