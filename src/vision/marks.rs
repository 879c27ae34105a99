//! Finds marks: small blobs that stand alone on a flat background, as a glyph does on its tile.
//!
//! The search starts from glyphs because they have the most contrast. A rim can be a fraction of a pixel wide.

use std::ops::Range;
use std::sync::LazyLock;

use crate::imaging::{Area, Direction, Frame, Pixel};

/// The contrast thresholds at which marks are looked for, in grey levels. High ones separate glyphs from noise. Low
/// ones keep faint and thin glyphs whole.
pub(super) const CONTRASTS: [u8; 4] = [72, 40, 20, 10];
/// The allowed pitch, as a multiple of a mark's size. A chevron gives 2, a small digit 5.
pub(super) const PITCH_IN_MARKS: Range<f32> = 1.4..8.0;
/// The glyphs of one board differ in size by less than this factor, a narrow 1 and a turned chevron included.
const SIZE_RATIO: f32 = 2.0;
/// Pixels along the side of a cell of the finest edge map.
const FINEST_CELL: usize = 2;
/// The smallest mark, in pixels. A digit on the smallest supported tile is 8 high, and specks of noise are smaller.
const SMALLEST_MARK: f32 = 6.0;
const RING_SAMPLES: usize = 16;
/// How many samples of the ring round a mark must have about the same grey. A pointer or a scribble may cross the rest.
const FLAT_SAMPLES: usize = 13;

#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) centre: Pixel,
    /// The longer side of its bounding box, in pixels.
    pub(super) size: f32,
    pub(super) contrast: u8,
}

impl Mark {
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (1.0 / SIZE_RATIO..=SIZE_RATIO).contains(&(self.size / other.size))
    }
}

/// The contrast inside each small cell of a frame.
pub(super) struct EdgeMap {
    cell: usize,
    width: usize,
    contrasts: Vec<u8>,
}

/// Connected cells: a node of a union-find forest, with the box and peak contrast of all below it.
#[derive(Clone, Copy)]
struct Blob {
    parent: u32,
    left: u32,
    top: u32,
    right: u32,
    bottom: u32,
    contrast: u8,
}

impl EdgeMap {
    /// Builds the finest map. Neighbouring cells share a row or column of pixels, so no edge falls between them.
    pub(super) fn of(frame: &Frame) -> Self {
        let (width, height) = ((frame.width() as usize - 1) / 2, (frame.height() as usize - 1) / 2);
        let mut contrasts = vec![0; width * height];
        let (mut lows, mut highs, mut spans) = (vec![0; 2 * width + 1], vec![0; 2 * width + 1], vec![0; 2 * width]);
        for (y, cells) in contrasts.chunks_exact_mut(width.max(1)).enumerate() {
            let columns = frame.row(2 * y).iter().zip(frame.row(2 * y + 1)).zip(frame.row(2 * y + 2));
            for ((low, high), ((&a, &b), &c)) in lows.iter_mut().zip(&mut highs).zip(columns) {
                (*low, *high) = (a.min(b).min(c), a.max(b).max(c));
            }
            for (span, (low, high)) in spans.iter_mut().zip(lows.array_windows::<3>().zip(highs.array_windows::<3>())) {
                *span = high[0].max(high[1]).max(high[2]) - low[0].min(low[1]).min(low[2]);
            }
            for (cell, &pair) in cells.iter_mut().zip(spans.as_chunks::<2>().0) {
                *cell = u16::from_le_bytes(pair) as u8;
            }
        }
        Self { cell: FINEST_CELL, width, contrasts }
    }

    /// The same with cells twice as wide, in which the parts of a broken glyph run together.
    pub(super) fn coarser(&self) -> Self {
        let mut contrasts = Vec::with_capacity(self.contrasts.len() / 4);
        for rows in self.contrasts.chunks_exact(2 * self.width.max(1)) {
            let (upper, lower) = rows.split_at(self.width);
            let squares = upper.as_chunks::<2>().0.iter().zip(lower.as_chunks::<2>().0);
            contrasts.extend(squares.map(|(a, b)| a[0].max(a[1]).max(b[0]).max(b[1])));
        }
        Self { cell: 2 * self.cell, width: self.width / 2, contrasts }
    }

    /// The lone marks whose outlines have at least this contrast.
    pub(super) fn marks(&self, frame: &Frame, threshold: u8) -> Vec<Mark> {
        // No board has fewer than three tiles a side.
        let largest = frame.width().min(frame.height()) as f32 / 3.0;
        let mark = |(area, contrast): (Area, u8)| {
            let size = area.width().max(area.height());
            let fits = (SMALLEST_MARK..=largest).contains(&size) && stands_alone(frame, area, contrast);
            fits.then_some(Mark { centre: area.centre(), size, contrast })
        };
        self.shapes(threshold).filter_map(mark).collect()
    }

    /// The box round each connected outline that has at least this contrast.
    pub(super) fn outlines(&self, threshold: u8) -> Vec<Area> {
        self.shapes(threshold).map(|(area, _)| area).collect()
    }

    /// The same, each with its peak contrast.
    fn shapes(&self, threshold: u8) -> impl Iterator<Item = (Area, u8)> {
        let corner =
            |x: u32, y: u32| Pixel::new((x as usize * self.cell) as f32 + 0.5, (y as usize * self.cell) as f32 + 0.5);
        let roots =
            self.blobs(threshold).into_iter().enumerate().filter(|(index, blob)| blob.parent as usize == *index);
        roots.map(move |(_, blob)| {
            (Area::between(corner(blob.left, blob.top), corner(blob.right, blob.bottom)), blob.contrast)
        })
    }

    /// Connected-component labelling. It works on runs of cells, because a frame is mostly flat and this is the
    /// search's hot loop. imageproc's `connected_components` visits every cell, which alone exceeds the search's time
    /// budget.
    ///
    /// Each run in a row joins the blobs of the runs that it touches in the row above, or else starts a blob.
    fn blobs(&self, threshold: u8) -> Vec<Blob> {
        let mut blobs: Vec<Blob> = Vec::new();
        let (mut above, mut current): (Vec<Blob>, Vec<Blob>) = (Vec::new(), Vec::new());
        for (y, row) in (0..).zip(self.contrasts.chunks_exact(self.width.max(1))) {
            let (mut x, mut first_touching) = (0, 0);
            while let Some(start) = next_edge(row, x, threshold) {
                x = row[start..].iter().position(|&cell| cell < threshold).map_or(row.len(), |length| start + length);
                let contrast = row[start..x].iter().copied().max().unwrap_or(0);
                let mut run = Blob {
                    parent: blobs.len() as u32,
                    left: start as u32,
                    top: y,
                    right: x as u32,
                    bottom: y + 1,
                    contrast,
                };
                first_touching += above[first_touching..].iter().take_while(|other| other.right < run.left).count();
                let right = run.right;
                let mut touching = above[first_touching..].iter().take_while(|other| other.left <= right);
                match touching.next() {
                    None => blobs.push(run),
                    Some(first) => {
                        run.parent = root(&mut blobs, first.parent);
                        blobs[run.parent as usize].absorb(run);
                    }
                }
                for other in touching {
                    let other = root(&mut blobs, other.parent) as usize;
                    blobs[other].parent = run.parent;
                    let other = blobs[other];
                    blobs[run.parent as usize].absorb(other);
                }
                current.push(run);
            }
            std::mem::swap(&mut above, &mut current);
            current.clear();
        }
        blobs
    }
}

impl Blob {
    fn absorb(&mut self, other: Self) {
        (self.left, self.top) = (self.left.min(other.left), self.top.min(other.top));
        (self.right, self.bottom) = (self.right.max(other.right), self.bottom.max(other.bottom));
        self.contrast = self.contrast.max(other.contrast);
    }
}

fn root(blobs: &mut [Blob], mut index: u32) -> u32 {
    while blobs[index as usize].parent != index {
        let grandparent = blobs[blobs[index as usize].parent as usize].parent;
        (blobs[index as usize].parent, index) = (grandparent, grandparent);
    }
    index
}

fn next_edge(row: &[u8], from: usize, threshold: u8) -> Option<usize> {
    let is_flat = |cells: &&[u8; 16]| cells.iter().fold(0, |most, &cell| cell.max(most)) < threshold;
    let from = from + 16 * row[from..].as_chunks().0.iter().take_while(is_flat).count();
    row[from..].iter().position(|&cell| cell >= threshold).map(|offset| from + offset)
}

/// Whether a ring just outside the box is flat, which rules out letters in a line of text.
fn stands_alone(frame: &Frame, area: Area, contrast: u8) -> bool {
    static RING: LazyLock<[Direction; RING_SAMPLES]> = LazyLock::new(Direction::all_round);
    let (centre, radius) = (area.centre(), area.width().hypot(area.height()) / 2.0 + 1.0);
    let mut greys = RING.map(|direction| frame.grey(centre.moved(direction.pixels(radius))));
    greys.sort_unstable();
    greys.windows(FLAT_SAMPLES).any(|run| run[FLAT_SAMPLES - 1] - run[0] <= contrast / 3)
}

/// A spatial index that buckets marks into squares, so that a lookup costs the same in any size of frame.
pub(super) struct MarkIndex<'a> {
    marks: &'a [Mark],
    columns: usize,
    squares: Vec<Vec<usize>>,
}

impl<'a> MarkIndex<'a> {
    const SQUARE: usize = 64;

    pub(super) fn new(frame: &Frame, marks: &'a [Mark]) -> Self {
        let (columns, rows) = (frame.width() as usize / Self::SQUARE + 1, frame.height() as usize / Self::SQUARE + 1);
        let mut squares = vec![Vec::new(); columns * rows];
        for (index, mark) in marks.iter().enumerate() {
            squares[mark.centre.y as usize / Self::SQUARE * columns + mark.centre.x as usize / Self::SQUARE]
                .push(index);
        }
        Self { marks, columns, squares }
    }

    /// The mark nearest to a place, among those within `radius` that pass a test.
    pub(super) fn nearest(&self, to: Pixel, radius: f32, accept: impl Fn(&Mark) -> bool) -> Option<usize> {
        let span = |middle: f32, count: usize| {
            (middle - radius) as usize / Self::SQUARE..=((middle + radius) as usize / Self::SQUARE).min(count - 1)
        };
        span(to.y, self.squares.len() / self.columns)
            .flat_map(|row| span(to.x, self.columns).flat_map(move |column| &self.squares[row * self.columns + column]))
            .map(|&index| (index, self.marks[index].centre.distance(to)))
            .filter(|&(index, distance)| distance <= radius && accept(&self.marks[index]))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(index, _)| index)
    }
}
