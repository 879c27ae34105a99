//! Cuts a screen into landmarks: its lines of text, its icons, and the boxes round them.
//!
//! Lengths are shares of the screen's height, which a toolbar or bars beside the game leave alone.

use std::ops::Range;

use crate::imaging::{Area, Frame};
use crate::vision::marks::EdgeMap;

/// The contrasts at which outlines are traced, as shares of the screen's. No one suits every theme and wallpaper.
const THRESHOLDS: [f32; 3] = [0.45, 0.25, 0.13];
/// The same for a button's border, which can be very faint.
const BORDER_THRESHOLD: f32 = 0.05;
/// Below this many greys an edge may be a video's noise.
const FAINTEST_EDGE: f32 = 8.0;
/// From the smallest text to a launcher's icon.
const LOWEST: f32 = 0.006;
const TALLEST: f32 = 0.14;
const TALLEST_TEXT: f32 = 0.03;
/// The widest space between two words, and the same as a share of their height. Icons in a row are further apart.
const WIDEST_SPACE: f32 = 0.012;
const WIDEST_SPACE_IN_HEIGHTS: f32 = 0.7;
/// How far an outline can be traced outside its ink.
const MOST_TIGHTENING: f32 = 0.006;
/// A line is less than so many times as high as a word of it. A button is higher.
const SAME_LINE: f32 = 1.6;
/// A taller screen is traced in cells of twice the size, in pixels.
const TALLEST_FINE_SCREEN: u32 = 1500;
/// The share of the screen's middle that may be darker, and brighter, than the ends of its range of greys.
const STRAY_SHARE: f32 = 0.0002;
/// The grey that black has in a video of limited range.
const VIDEO_BLACK: u8 = 16;

pub(super) struct Landmarks {
    /// Each is tight round its ink.
    pub(super) areas: Vec<Area>,
    /// For each, whether it was traced alike at several thresholds, and so will be on another day.
    pub(super) is_steady: Vec<bool>,
    pub(super) greys: GreyRange,
}

/// The darkest and the brightest grey in the middle of a screen, where popups lie. A status bar or an emulator's toolbar
/// does not dim with the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GreyRange {
    pub(crate) darkest: u8,
    pub(crate) brightest: u8,
}

impl GreyRange {
    fn of(frame: &Frame) -> Self {
        let (width, height) = (frame.width() as usize, frame.height() as usize);
        let step = (height / 500).max(1);
        let mut counts = [0_u32; 256];
        for y in (height * 6 / 100..height * 96 / 100).step_by(step) {
            for &grey in frame.row(y)[width / 5..width * 4 / 5].iter().step_by(step) {
                counts[usize::from(grey)] += 1;
            }
        }
        let stray = (STRAY_SHARE * counts.iter().sum::<u32>() as f32) as u32;
        let first_past_strays = |greys: &mut dyn Iterator<Item = u8>| {
            let mut passed = 0;
            for grey in greys {
                passed += counts[usize::from(grey)];
                if passed > stray {
                    return grey;
                }
            }
            0
        };
        Self { darkest: first_past_strays(&mut (0..=255)), brightest: first_past_strays(&mut (0..=255).rev()) }
    }

    fn contrast(self) -> f32 {
        f32::from(self.brightest.saturating_sub(self.darkest))
    }

    /// How far a grey is from black to the brightest.
    pub(super) fn share_of(self, grey: f32) -> f32 {
        let black = f32::from(self.darkest.min(VIDEO_BLACK));
        (grey - black).max(1.0) / (f32::from(self.brightest).max(grey) - black).max(1.0)
    }
}

impl Landmarks {
    pub(super) fn of(frame: &Frame) -> Self {
        let edges = edges_of(frame);
        let mut landmarks = Self { areas: Vec::new(), is_steady: Vec::new(), greys: GreyRange::of(frame) };
        for share in THRESHOLDS {
            for line in lines(&edges, frame, share * landmarks.greys.contrast()) {
                landmarks.add(tightened(frame, line));
            }
        }
        landmarks.drop_pieces_of_lines(frame.height() as f32);
        landmarks
    }

    /// At a high threshold a line falls apart at its thin letters, and a piece of it could pass for a shorter caption.
    fn drop_pieces_of_lines(&mut self, screen_height: f32) {
        let is_piece_of = |piece: Area, line: Area| {
            piece.height() <= TALLEST_TEXT * screen_height
                && line.grown(1.0).holds(piece)
                && line.height() < SAME_LINE * piece.height()
                && line.width() > piece.width() + piece.height()
        };
        let is_whole = |area: &Area| !self.areas.iter().any(|&line| is_piece_of(*area, line));
        let whole = self.areas.iter().zip(&self.is_steady).filter(|(area, _)| is_whole(area));
        (self.areas, self.is_steady) = whole.map(|(&area, &is_steady)| (area, is_steady)).unzip();
    }

    fn add(&mut self, area: Area) {
        let slack = (0.1 * area.height()).max(1.0);
        let is_same = |other: &Area| other.grown(slack).holds(area) && area.grown(slack).holds(*other);
        if let Some(index) = self.areas.iter().position(is_same) {
            self.is_steady[index] = true;
        } else {
            self.areas.push(area);
            self.is_steady.push(false);
        }
    }

    /// The same screen's landmarks down to the faintest, among which are the buttons' borders.
    pub(super) fn with_borders(&self, frame: &Frame) -> Vec<Area> {
        let mut areas = lines(&edges_of(frame), frame, BORDER_THRESHOLD * self.greys.contrast());
        areas.extend(&self.areas);
        areas
    }
}

fn edges_of(frame: &Frame) -> EdgeMap {
    let edges = EdgeMap::of(frame);
    if frame.height() > TALLEST_FINE_SCREEN { edges.coarser() } else { edges }
}

/// Joins the outlines that stand side by side. One that lies inside another begins a line of its own.
fn lines(edges: &EdgeMap, frame: &Frame, threshold: f32) -> Vec<Area> {
    let height = frame.height() as f32;
    let mut outlines = edges.outlines(threshold.max(FAINTEST_EDGE) as u8);
    outlines.retain(|outline| outline.height() <= TALLEST * height);
    outlines.sort_by(|one, other| one.left.total_cmp(&other.left));

    let (mut open, mut closed): (Vec<Area>, Vec<Area>) = (Vec::new(), Vec::new());
    for outline in outlines {
        closed.extend(open.extract_if(.., |line| outline.left - line.right > WIDEST_SPACE * height));
        let shared_rows = |line: &Area| line.bottom.min(outline.bottom) - line.top.max(outline.top);
        let is_continued = |line: &&mut Area| {
            let is_near = outline.left - line.right <= WIDEST_SPACE_IN_HEIGHTS * line.height().max(outline.height());
            is_near && outline.right > line.right && shared_rows(line) > 0.0
        };
        let likeness = |line: &Area| shared_rows(line) / line.joined(outline).height();
        let best = open.iter_mut().filter(is_continued).max_by(|one, other| likeness(one).total_cmp(&likeness(other)));
        match best {
            Some(line) => *line = line.joined(outline),
            None => open.push(outline),
        }
    }
    closed.append(&mut open);
    closed.retain(|line| (LOWEST * height..=TALLEST * height).contains(&line.height()));
    closed.retain(|line| line.width() >= line.height() / 2.0);
    closed
}

/// Shrinks an area to its ink.
fn tightened(frame: &Frame, area: Area) -> Area {
    let ink = Ink::within(frame, area);
    let inked = |peaks: &[u8], start: f32| {
        let first = peaks.iter().position(|&peak| peak >= ink.least).unwrap_or(0);
        let last = peaks.iter().rposition(|&peak| peak >= ink.least).unwrap_or(0);
        (start.floor() + first as f32, start.floor() + (last + 1) as f32)
    };
    let (left, right) = inked(&ink.columns, area.left);
    let (top, bottom) = inked(&ink.rows, area.top);
    // A faint border round a bright caption has no ink by that measure.
    let core = area.grown(-MOST_TIGHTENING * frame.height() as f32);
    Area { left, top, right, bottom }.joined(core)
}

/// Takes the rough columns of a number in a line. Returns those from the end of the word before it to the start of the
/// word after it, or to the ends of the line.
pub(super) fn between_words(frame: &Frame, line: Area, number: Range<f32>) -> Range<f32> {
    let ink = Ink::within(frame, line);
    let peak = |x: i32| usize::try_from(x).ok().and_then(|x| ink.columns.get(x)).copied().unwrap_or(0);
    let reach = (line.height() / 3.0).round() as i32;
    let word_beyond = |edge: f32, outward: i32| {
        let edge = (edge - line.left) as i32;
        let ink_round = |x: &i32| (x - reach / 2..=x + reach / 2).map(|x| u32::from(peak(x))).sum::<u32>();
        let mut x = (edge - reach..=edge + reach).min_by_key(ink_round).unwrap_or(edge);
        while (0..ink.columns.len() as i32).contains(&x) && peak(x) < ink.least {
            x += outward;
        }
        (line.left + x as f32 + f32::from(outward < 0)).clamp(line.left, line.right)
    };
    word_beyond(number.start, -1)..word_beyond(number.end, 1)
}

/// How far each row and each column of an area stands out from the ground just above it.
struct Ink {
    columns: Vec<u8>,
    rows: Vec<u8>,
    /// The least that counts as ink.
    least: u8,
}

impl Ink {
    fn within(frame: &Frame, area: Area) -> Self {
        let span = area.left as usize..(area.right as usize + 1).min(frame.width() as usize);
        let row = |y: usize| &frame.row(y)[span.clone()];
        let mut above = row((area.top as usize).saturating_sub(2)).to_vec();
        let ground = *above.select_nth_unstable(span.len() / 2).1;

        let (mut columns, mut rows) = (vec![0; span.len()], Vec::new());
        for y in area.top as usize..(area.bottom as usize + 1).min(frame.height() as usize) {
            let mut row_peak = 0;
            for (column_peak, grey) in columns.iter_mut().zip(row(y)) {
                let ink = grey.abs_diff(ground);
                *column_peak = ink.max(*column_peak);
                row_peak = ink.max(row_peak);
            }
            rows.push(row_peak);
        }
        Self { least: rows.iter().max().map_or(0, |peak| peak / 3), columns, rows }
    }
}
