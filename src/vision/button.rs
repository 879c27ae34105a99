//! The wide button under the board: where it is, which way it makes up, and what its label looks like.

use super::grid::{Grid, Turn};
use super::numeric::{dot, median, spread, standardise};
use crate::frame::{Area, Frame, Pixel};

// Lengths are in board widths, since the game scales the button with its popup and not with the tiles.
const FARTHEST: f32 = 0.75;
const HEIGHTS: std::ops::Range<f32> = 0.06..0.32;
/// Every button spans this much. The gear takes room on the right.
const SURE_SPAN: (f32, f32) = (-0.36, 0.26);
const WIDEST_HALF: f32 = 3.0;
const BORDER: f32 = 0.012;
/// The least change of grey that makes an edge. The fill is 4 from the background, and shrinking fades the border.
const FAINTEST_EDGE: f32 = 2.5;
const FAINTEST_LABEL: f32 = 24.0;
const LABEL_BINS: usize = 48;
/// Two pictures of one label correlate better than this.
const SAME_LABEL: f32 = 0.8;

/// The button's box, in board coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Button {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
    /// Placed by a profile, so it need have no outline.
    pinned: bool,
}

/// The look of the button's text, in any language.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    /// The ink along the button, standardised.
    outline: [f32; LABEL_BINS],
    /// The text's grey: the game's full ink, as this picture shows it.
    pub(super) ink: f32,
    /// The text's distance in grey from the button's fill.
    pub(crate) contrast: f32,
}

impl Label {
    /// Compares shapes only, so a label that has merely dimmed is the same.
    pub(crate) fn differs_from(&self, other: &Self) -> bool {
        dot(&self.outline, &other.outline) < SAME_LABEL
    }
}

/// Looks on each side that the board allows, below first, and turns the grid so that the button is under it.
pub(super) fn find(frame: &Frame, grid: &Grid) -> Option<(Grid, Button)> {
    let mut found = turned(grid).filter_map(|grid| Some((grid, Strip { frame, grid: &grid }.button()?)));
    // Two candidates, neither of them below, do not say which way is up.
    found.next().filter(|(grid, _)| grid.turn == Turn::UPRIGHT || found.next().is_none())
}

/// The button that a profile puts at a place.
pub(super) fn pinned(grid: &Grid, at: Pixel) -> Option<(Grid, Button)> {
    let grid = turned(grid).find(|grid| grid.place(at).1 > grid.half_height())?;
    let ((x, y), width) = (grid.place(at), grid.width());
    let (across, down) = (0.3 * width, HEIGHTS.start * width);
    Some((grid, Button { left: x - across, top: y - down, right: x + across, bottom: y + down, pinned: true }))
}

fn turned(grid: &Grid) -> impl Iterator<Item = Grid> {
    let fits = |turn: &Turn| !grid.shape.is_hexagon() || turn.is_sideways() == grid.turn.is_sideways();
    [0, 1, 2, 3].map(Turn).into_iter().filter(fits).map(|turn| Grid { turn, ..*grid })
}

impl Button {
    pub(crate) fn area(&self, grid: &Grid) -> Area {
        grid.area((self.left, self.top), (self.right, self.bottom))
    }

    fn row(&self, share: f32) -> f32 {
        self.top + share * (self.bottom - self.top)
    }

    /// The label, if the button is still where it was found.
    pub(super) fn label(&self, frame: &Frame, grid: &Grid) -> Option<Label> {
        let strip = Strip { frame, grid };
        let has_edge = |y: f32| !strip.edges_down(y - 2.0 * strip.border(), y + 2.0 * strip.border()).is_empty();
        if !(self.pinned || has_edge(self.top) && has_edge(self.bottom)) {
            return None;
        }
        let margin = 0.04 * (self.right - self.left);
        let rows = spread(self.row(0.35), self.row(0.65), 8);
        let columns = spread(self.left + margin, self.right - margin, 5 * LABEL_BINS);
        let greys: Vec<f32> =
            columns.flat_map(|x| rows.clone().map(move |y| (x, y))).map(|at| strip.grey(at)).collect();
        let fill = median(greys.iter().copied().step_by(31))?;
        let mut outline = [0.0; LABEL_BINS];
        for (bin, greys) in outline.iter_mut().zip(greys.chunks(greys.len() / LABEL_BINS)) {
            *bin = greys.iter().map(|grey| (grey - fill).abs()).sum();
        }
        standardise(&mut outline);
        let ink =
            greys.into_iter().fold(fill, |ink, grey| if (grey - fill).abs() > (ink - fill).abs() { grey } else { ink });
        let contrast = (ink - fill).abs();
        (self.pinned || contrast >= FAINTEST_LABEL).then_some(Label { outline, ink, contrast })
    }
}

/// The frame below a board, in board coordinates.
struct Strip<'a> {
    frame: &'a Frame,
    grid: &'a Grid,
}

/// A line or a step in grey: where it is, and how strong.
#[derive(Clone, Copy)]
struct Edge {
    at: f32,
    strength: f32,
}

impl Strip<'_> {
    fn grey(&self, place: (f32, f32)) -> f32 {
        f32::from(self.frame.grey(self.grid.pixel(place)))
    }

    fn pixel_length(&self) -> f32 {
        1.0 / self.grid.pitch()
    }

    fn border(&self) -> f32 {
        (BORDER * self.grid.width()).max(3.0 * self.pixel_length())
    }

    fn sure_columns(&self, count: usize) -> impl Iterator<Item = f32> + Clone {
        spread(SURE_SPAN.0 * self.grid.width(), SURE_SPAN.1 * self.grid.width(), count)
    }

    /// The grey that most of some places share, with the noise averaged out and any text left out.
    fn common_grey<const COUNT: usize>(&self, places: impl Iterator<Item = (f32, f32)>) -> f32 {
        let mut greys = [0_u8; COUNT];
        greys.iter_mut().zip(places).for_each(|(grey, place)| *grey = self.frame.grey(self.grid.pixel(place)));
        greys.sort_unstable();
        let middle = &greys[COUNT / 3..COUNT - COUNT / 3];
        middle.iter().copied().map(f32::from).sum::<f32>() / middle.len() as f32
    }

    fn row_grey(&self, y: f32) -> f32 {
        self.common_grey::<15>(self.sure_columns(15).map(|x| (x, y)))
    }

    /// The edges met on a walk, a pixel at a time. Both sides of a thin line make one edge.
    fn edges(&self, from: f32, to: f32, faintest: f32, grey: impl Fn(f32) -> f32) -> Vec<Edge> {
        let count = ((to - from).abs() / self.pixel_length()) as usize;
        let walk: Vec<(f32, f32)> = spread(from, to, count).map(|at| (at, grey(at))).collect();
        let mut edges: Vec<Edge> = Vec::new();
        let mut last_change = f32::INFINITY;
        for steps in walk.windows((self.border() / self.pixel_length()) as usize + 1) {
            let ((_, before), (at, after)) = (steps[0], steps[steps.len() - 1]);
            let strength = (after - before).abs();
            if strength >= faintest {
                match edges.last_mut() {
                    Some(edge) if (at - last_change).abs() <= self.border() => {
                        edge.strength = edge.strength.max(strength)
                    }
                    _ => edges.push(Edge { at, strength }),
                }
                last_change = at;
            }
        }
        edges
    }

    fn edges_down(&self, from: f32, to: f32) -> Vec<Edge> {
        self.edges(from, to, FAINTEST_EDGE, |y| self.row_grey(y))
    }

    /// A button is the first long line below the board, a second one, text midway between them, and two ends.
    fn button(&self) -> Option<Button> {
        let (width, start) = (self.grid.width(), self.grid.half_height() + self.border());
        let edges = self.edges_down(start, start + FARTHEST * width);
        let (top, others) = edges.split_first()?;
        let mut bottoms = others.iter().filter(|bottom| HEIGHTS.contains(&((bottom.at - top.at) / width)));
        bottoms.find_map(|bottom| {
            let mut button = Button { left: 0.0, top: top.at, right: 0.0, bottom: bottom.at, pinned: false };
            let contrast = self.centred_text(&button).filter(|&contrast| self.has_plain_margins(&button, contrast))?;
            // Beside the board there may be other windows, whose fills have nothing to do with the popup's.
            let blends_in = (self.row_grey(button.row(0.2)) - self.row_grey(start)).abs() < contrast / 3.0;
            let faintest = FAINTEST_EDGE.max(top.strength.min(bottom.strength) / 2.0);
            button.left = self.end(&button, SURE_SPAN.0 * width, faintest)?;
            button.right = self.end(&button, SURE_SPAN.1 * width, faintest)?;
            (blends_in || self.grid.turn == Turn::UPRIGHT).then_some(button)
        })
    }

    /// The contrast of the text between a button's top and bottom, if there is some and it lies midway.
    fn centred_text(&self, button: &Button) -> Option<f32> {
        let fill = self.row_grey(button.row(0.2));
        let (mut peak, mut mass, mut moment) = (0.0_f32, 0.0, 0.0);
        for share in spread(0.12, 0.88, 24) {
            for x in self.sure_columns(120) {
                let ink = (self.grey((x, button.row(share))) - fill).abs();
                let clear_ink = (ink - FAINTEST_LABEL / 2.0).max(0.0);
                (peak, mass, moment) = (peak.max(ink), mass + clear_ink, moment + clear_ink * share);
            }
        }
        (peak >= FAINTEST_LABEL && (moment / mass - 0.5).abs() < 0.15).then_some(peak)
    }

    /// Whether the rows along a button's top and bottom are each one shade. Lines of text make edges too, but not these.
    fn has_plain_margins(&self, button: &Button, contrast: f32) -> bool {
        const COLUMNS: usize = 60;
        let is_plain = |y: f32| {
            let usual = self.row_grey(y);
            let inked = self.sure_columns(COLUMNS).filter(|&x| (self.grey((x, y)) - usual).abs() > contrast / 4.0);
            inked.count() <= COLUMNS / 8
        };
        spread(-0.1, 0.2, 12).chain(spread(0.8, 1.1, 12)).all(|share| is_plain(button.row(share)))
    }

    /// Where the button ends, walking outward from `from` above and below its text. A crop may end it.
    fn end(&self, button: &Button, from: f32, faintest: f32) -> Option<f32> {
        let rows = spread(0.14, 0.28, 4).chain(spread(0.72, 0.86, 5)).map(|share| button.row(share));
        let limit = from.signum() * WIDEST_HALF * self.grid.width();
        let edges = self.edges(from, limit, faintest, |x| self.common_grey::<9>(rows.clone().map(|y| (x, y))));
        let is_outside = |x: &f32| !self.frame.area().contains(self.grid.pixel((*x, button.row(0.5))));
        edges.first().map(|edge| edge.at).or_else(|| spread(from, limit, 200).find(is_outside))
    }
}
