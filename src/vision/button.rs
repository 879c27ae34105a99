//! Finds the wide button under the board, which also tells which way is up. `face` reads what is on it.

mod face;

use std::ops::Range;

use super::caption::count_edges;
use super::grid::{Grid, Turn};
use super::numeric::evenly_spaced;
use crate::imaging::{Area, Frame, Pitches, Pixel};

// Lengths are in board widths, since the game scales the button with its popup and not with the tiles.

/// How far below the board to search. Real buttons end within half of this.
const FARTHEST: f32 = 0.75;
/// The allowed heights of a button. A phone's is 0.13 high, and other screens get about a factor of two each way.
const HEIGHTS: Range<f32> = 0.06..0.32;
/// The span that every button covers, from the board's middle. It is shorter on the right, where the gear is.
const SURE_LEFT: f32 = -0.36;
const SURE_RIGHT: f32 = 0.26;
/// Half the width assumed for a pinned button: enough for the longest caption, and still inside a phone's button.
const PINNED_HALF_WIDTH: f32 = 0.38;
/// How far from the board's middle to search for each end. On a wide screen the popup, and its button, can be several
/// times as wide as the board.
const WIDEST_HALF: f32 = 3.0;
/// The thickest that the button's outline gets, with the blur of a shrunk picture.
const BORDER: f32 = 0.012;
/// The two lines with the times lie within this of the board's top.
const TIMES_REACH: f32 = 0.36;

/// The least change, in grey levels, that counts as an edge. The fill is 4 from the background, and shrinking fades the
/// border.
const FAINTEST_EDGE: f32 = 2.5;
/// The least contrast of text, in grey levels. Small, dimmed text still reaches it, and noise does not.
const FAINTEST_TEXT: f32 = 24.0;
/// How far a caption's ink may lie from the button's middle line, as a root mean square in button heights. Ink spread
/// evenly over the button would give 0.22.
const TEXT_SPREAD: f32 = 0.17;
/// The fewest changes between ink and ground along a row of text. A ruled line or a box has fewer.
const FEWEST_TEXT_EDGES: usize = 10;

/// The button's box, in board coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Button {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
    /// Whether a profile gave its position, in which case it needs no visible outline.
    is_pinned: bool,
    /// How far its text lies below its middle, in pitches.
    text_offset: f32,
}

/// Looks on each side that the board allows, below first, and turns the grid so that the button is under it.
pub(super) fn find(frame: &Frame, grid: &Grid) -> Option<(Grid, Button)> {
    let mut found = turned(grid).filter_map(|grid| Some((grid, Strip { frame, grid: &grid }.button()?)));
    // Accept a button below the board, or a single one on another side. Two on other sides are ambiguous.
    found.next().filter(|(grid, _)| grid.turn == Turn::Upright || found.next().is_none())
}

/// Whether the two lines of times, which belong above the board, are on another side. Used when no button is found.
pub(super) fn has_times_elsewhere(frame: &Frame, grid: &Grid) -> bool {
    // A `Strip` is always below its grid, so the area above the board is the strip of the upside-down grid.
    let has_times = |grid: &Grid| Strip { frame, grid }.text_lines() >= 2;
    let (above, elsewhere): (Vec<Grid>, Vec<Grid>) = turned(grid).partition(|grid| grid.turn == Turn::UpsideDown);
    !above.iter().any(has_times) && elsewhere.iter().any(has_times)
}

/// The button centred on a position that a profile gives, and the grid turned so that the button is below it.
pub(super) fn pinned(frame: &Frame, grid: &Grid, at: Pixel) -> Option<(Grid, Button)> {
    let grid = turned(grid).find(|grid| grid.place(at).y > grid.half_height())?;
    let (Pitches { x, y }, width) = (grid.place(at), grid.width());
    let (across, down) = (PINNED_HALF_WIDTH * width, HEIGHTS.start * width);
    let button = Button {
        left: x - across,
        top: y - down,
        right: x + across,
        bottom: y + down,
        is_pinned: true,
        text_offset: 0.0,
    };
    Some((grid, Button { text_offset: button.find_text(frame, &grid), ..button }))
}

fn turned(grid: &Grid) -> impl Iterator<Item = Grid> {
    let fits = |turn: &Turn| !grid.shape.is_hexagon() || turn.is_sideways() == grid.turn.is_sideways();
    Turn::ALL.into_iter().filter(fits).map(|turn| Grid { turn, ..*grid })
}

impl Button {
    pub(crate) fn area(&self, grid: &Grid) -> Area {
        grid.area(Pitches::new(self.left, self.top), Pitches::new(self.right, self.bottom))
    }

    fn row(&self, share: f32) -> f32 {
        self.top + share * (self.bottom - self.top)
    }
}

/// The frame below a board, in board coordinates.
struct Strip<'a> {
    frame: &'a Frame,
    grid: &'a Grid,
}

/// The typical grey of some samples: the mean of their middle third, which averages out noise.
#[derive(Clone, Copy)]
struct Shade {
    grey: f32,
    /// Whether nearly all the samples are close to that grey.
    is_plain: bool,
}

/// One sample of a scan along a line: its position in pitches, and its grey.
#[derive(Clone, Copy)]
struct Sample {
    at: f32,
    grey: f32,
}

/// A line or a step in grey: where it is, and how strong.
#[derive(Clone, Copy)]
struct Edge {
    at: f32,
    strength: f32,
}

impl Strip<'_> {
    fn grey(&self, place: Pitches) -> f32 {
        f32::from(self.frame.grey(self.grid.pixel(place)))
    }

    fn pixel_length(&self) -> f32 {
        1.0 / self.grid.pitch()
    }

    fn border(&self) -> f32 {
        (BORDER * self.grid.width()).max(3.0 * self.pixel_length())
    }

    fn start(&self) -> f32 {
        self.grid.half_height() + self.border()
    }

    fn sure_columns(&self, count: usize) -> impl Iterator<Item = f32> + Clone {
        evenly_spaced(SURE_LEFT * self.grid.width(), SURE_RIGHT * self.grid.width(), count)
    }

    fn shade<const COUNT: usize>(&self, places: impl Iterator<Item = Pitches>) -> Shade {
        let mut greys = [0_u8; COUNT];
        greys.iter_mut().zip(places).for_each(|(grey, place)| *grey = self.frame.grey(self.grid.pixel(place)));
        greys.sort_unstable();
        let middle = &greys[COUNT / 3..COUNT - COUNT / 3];
        let is_plain = f32::from(greys[COUNT - 1 - COUNT / 5] - greys[COUNT / 5]) < FAINTEST_TEXT / 2.0;
        Shade { grey: middle.iter().copied().map(f32::from).sum::<f32>() / middle.len() as f32, is_plain }
    }

    fn row(&self, y: f32) -> Shade {
        self.shade::<15>(self.sure_columns(15).map(|x| Pitches::new(x, y)))
    }

    fn row_grey(&self, y: f32) -> f32 {
        self.row(y).grey
    }

    /// Scans from `from` to `to`, a pixel at a time. Positions whose shade is not uniform, as in text, are skipped.
    fn walk(&self, from: f32, to: f32, shade_at: impl Fn(f32) -> Shade) -> Vec<Sample> {
        // Rounded up, since a longer step could jump a thin outline.
        let count = ((to - from).abs() * self.grid.scale.larger()).ceil() as usize;
        let sample =
            |at: f32| Some(shade_at(at)).filter(|shade| shade.is_plain).map(|shade| Sample { at, grey: shade.grey });
        evenly_spaced(from, to, count).filter_map(sample).collect()
    }

    fn walk_down(&self, from: f32, to: f32) -> Vec<Sample> {
        self.walk(from, to, |y| self.row(y))
    }

    /// The edges in a scan. The two sides of a thin line count as one edge.
    fn edges(&self, walk: &[Sample], faintest: f32) -> Vec<Edge> {
        let mut edges: Vec<Edge> = Vec::new();
        let mut last_change = f32::INFINITY;
        // Greys are compared a border's width apart, since a blurred edge changes little from pixel to pixel.
        let apart = (self.border() / self.pixel_length()) as usize;
        for (before, &Sample { at, grey }) in walk.iter().zip(walk.iter().skip(apart)) {
            let strength = (grey - before.grey).abs();
            if strength < faintest {
                continue;
            }
            match edges.last_mut() {
                Some(edge) if (at - last_change).abs() <= self.border() => edge.strength = edge.strength.max(strength),
                _ => edges.push(Edge { at, strength }),
            }
            last_change = at;
        }
        edges
    }

    /// Finds the button: the first long line below the board, a second one, text midway between them, and two ends.
    fn button(&self) -> Option<Button> {
        let (width, start) = (self.grid.width(), self.start());
        let walk = self.walk_down(start, start + FARTHEST * width);
        // Raise the threshold to a third of the nearest edges' strength, to ignore JPEG ringing around a strong line.
        let all = self.edges(&walk, FAINTEST_EDGE);
        let nearest = all.iter().take_while(|edge| edge.at - all[0].at < HEIGHTS.start * width);
        let edges = self.edges(&walk, nearest.map(|edge| edge.strength / 3.0).fold(FAINTEST_EDGE, f32::max));
        let (top, others) = edges.split_first()?;
        let mut bottoms = others.iter().filter(|bottom| HEIGHTS.contains(&((bottom.at - top.at) / width)));
        bottoms.find_map(|bottom| {
            let mut button =
                Button { left: 0.0, top: top.at, right: 0.0, bottom: bottom.at, is_pinned: false, text_offset: 0.0 };
            let contrast = self.centred_text(&button).filter(|&contrast| self.has_plain_margins(&button, contrast))?;
            // Unless it is below the board, the button's fill must be close to the popup's background. Otherwise it
            // could be part of another window beside the board.
            let blends_in = (self.row_grey(button.row(0.2)) - self.row_grey(start)).abs() < contrast / 3.0;
            let faintest = FAINTEST_EDGE.max(top.strength.min(bottom.strength) / 2.0);
            button.left = self.end(&button, SURE_LEFT * width, faintest)?;
            button.right = self.end(&button, SURE_RIGHT * width, faintest)?;
            (blends_in || self.grid.turn == Turn::Upright).then_some(button)
        })
    }

    /// The contrast of the text between a button's top and bottom, if there is some and it keeps to the middle.
    fn centred_text(&self, button: &Button) -> Option<f32> {
        let fill = self.row_grey(button.row(0.2));
        let (mut peak, mut mass, mut spread_out) = (0.0_f32, 0.0, 0.0);
        for share in evenly_spaced(0.12, 0.88, 24) {
            for x in self.sure_columns(120) {
                let ink = (self.grey(Pitches::new(x, button.row(share))) - fill).abs();
                let clear_ink = (ink - FAINTEST_TEXT / 2.0).max(0.0);
                (peak, mass) = (peak.max(ink), mass + clear_ink * clear_ink);
                spread_out += (clear_ink * (share - 0.5)).powi(2);
            }
        }
        (peak >= FAINTEST_TEXT && (spread_out / mass).sqrt() < TEXT_SPREAD).then_some(peak)
    }

    /// Whether each row from the board to a button's text, and along its bottom, is a uniform shade. This rejects the
    /// times above a board, which make edges too.
    fn has_plain_margins(&self, button: &Button, contrast: f32) -> bool {
        const COLUMNS: usize = 60;
        let is_plain = |y: f32| {
            let usual = self.row_grey(y);
            let inked =
                self.sure_columns(COLUMNS).filter(|&x| (self.grey(Pitches::new(x, y)) - usual).abs() > contrast / 4.0);
            inked.count() <= COLUMNS / 8
        };
        let margins = evenly_spaced(-0.1, 0.2, 12).chain(evenly_spaced(0.8, 1.1, 12)).map(|share| button.row(share));
        margins.chain(evenly_spaced(self.start(), button.top, 32)).all(is_plain)
    }

    /// The number of lines of text near the board.
    fn text_lines(&self) -> usize {
        let (start, width) = (self.start(), self.grid.width());
        let ground = self.row_grey(start);
        let is_text = |y: f32| {
            let usual = self.row_grey(y);
            let inked: Vec<bool> = self
                .sure_columns(120)
                .map(|x| (self.grey(Pitches::new(x, y)) - usual).abs() > FAINTEST_TEXT / 2.0)
                .collect();
            (usual - ground).abs() < FAINTEST_TEXT && count_edges(inked.iter().copied()) >= FEWEST_TEXT_EDGES
        };
        let rows: Vec<bool> = evenly_spaced(start, start + TIMES_REACH * width, 48).map(is_text).collect();
        // A line begins where text follows three plain rows, so that a gap inside a line does not count.
        rows.windows(4).filter(|rows| **rows == [false, false, false, true]).count()
    }

    /// Finds one end of the button, by scanning outward from `from` above and below its text. In a cropped picture that
    /// may be the frame's edge.
    fn end(&self, button: &Button, from: f32, faintest: f32) -> Option<f32> {
        let rows = evenly_spaced(0.14, 0.28, 4).chain(evenly_spaced(0.72, 0.86, 5)).map(|share| button.row(share));
        let limit = from.signum() * WIDEST_HALF * self.grid.width();
        let walk = self.walk(from, limit, |x| self.shade::<9>(rows.clone().map(|y| Pitches::new(x, y))));
        let is_outside = |x: &f32| !self.frame.area().contains(self.grid.pixel(Pitches::new(*x, button.row(0.5))));
        self.edges(&walk, faintest)
            .first()
            .map(|edge| edge.at)
            .or_else(|| evenly_spaced(from, limit, 200).find(is_outside))
    }
}
