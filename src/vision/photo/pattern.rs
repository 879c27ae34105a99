//! Finds marks that are arranged like a board's glyphs, under any perspective.

use std::cmp::Reverse;
use std::ops::Range;

use crate::imaging::{Direction, Frame, Perspective, Pitches, Pixel, Shape};
use crate::vision::lattice::{Cell, MOST_CELLS, Packing};
use crate::vision::marks::{CONTRASTS, EdgeMap, Mark, MarkIndex, PITCH_IN_MARKS};
use crate::vision::numeric::median;

/// The smallest pitch searched for, in pixels. Smaller tiles are found in a larger copy of the picture, or cannot be
/// read.
const SMALLEST_PITCH: f32 = 20.0;
/// A seed's second neighbour may be at most this many times as far away as its first. A square's diagonal, at 1.41, is
/// excluded.
const MOST_FORESHORTENING: f32 = 1.36;
/// The cosines of the angle between those two neighbours that mean a hexagonal lattice. Seen head-on, the cosine is 0.5
/// on a hexagon and 0 on a square.
const STAGGERED: Range<f32> = 0.26..0.7;
/// How far a mark may be from where its neighbours put it, in pitches.
const MARK_SLACK: f32 = 0.27;
/// The greatest median distance of a board's marks from the final fit, in pitches. Letters that line up by chance
/// exceed it.
const USUAL_MISS: f32 = 0.06;
/// The most seeds tried at each contrast, from the largest marks down. This limits the work on a page of text.
const MOST_SEEDS: usize = 200;
/// The fraction of a board's glyphs that may be missing, since glare or a pointer can hide them.
const MOST_MISSING_SHARE: f32 = 0.25;
/// The most marks allowed on the lattice outside the board. Letters, or the gear, may lie there by chance.
const MOST_STRAYS: usize = 3;
/// A lattice with fewer marks than this is ignored.
const FEWEST_CELLS: usize = 7;

pub(super) struct Detection {
    pub(super) shape: Shape,
    /// Has its origin in the shape's middle. Which side is up is not known yet.
    pub(super) perspective: Perspective,
    /// How many tiles have a mark. `None` if the marks make no board, and the shape is only a small patch of them.
    pub(super) marks_of_whole_board: Option<usize>,
}

impl Detection {
    pub(super) fn middle(&self) -> Pixel {
        self.perspective.pixel(Pitches::ZERO)
    }

    pub(super) fn enlarged(self, factor: f32) -> Self {
        Self { perspective: self.perspective.enlarged(factor), ..self }
    }
}

/// Marks that lie on one lattice.
struct MarkLattice {
    packing: Packing,
    members: Vec<(Cell, usize)>,
    perspective: Perspective,
}

/// The boards and partial boards found at every contrast, those with the most marks first. One board is often found
/// several times.
pub(super) fn find(frame: &Frame, shapes: &[Shape]) -> Vec<Detection> {
    let (edges, mut detections) = (EdgeMap::of(frame), Vec::new());
    for contrast in CONTRASTS {
        let mut marks = edges.marks(frame, contrast);
        marks.sort_by(|a, b| b.size.total_cmp(&a.size));
        let index = MarkIndex::new(frame, &marks);
        let (mut is_taken, mut seeds_left) = (vec![false; marks.len()], MOST_SEEDS);
        for seed in 0..marks.len() {
            if is_taken[seed] || seeds_left == 0 {
                continue;
            }
            seeds_left -= 1;
            let grown = MarkLattice::from_seed(&index, &marks, seed).map(|lattice| lattice.grown(&index, &marks));
            let Some(lattice) = grown.filter(|lattice| lattice.members.len() >= FEWEST_CELLS) else { continue };
            let detection = lattice.board(&marks, shapes);
            // A pattern that is not a board may have begun with a wrong neighbour, so half of its marks stay available
            // as seeds.
            let taken = if detection.is_some() || lattice.members.len() >= MOST_CELLS { 1 } else { 2 };
            lattice.members.iter().step_by(taken).for_each(|&(_, mark)| is_taken[mark] = true);
            detections.extend(detection.or_else(|| lattice.part()));
        }
    }
    detections.sort_by_key(|detection| Reverse(detection.marks_of_whole_board));
    detections
}

fn fit(packing: Packing, marks: &[Mark], members: &[(Cell, usize)]) -> Option<Perspective> {
    let point = |&(cell, mark): &(Cell, usize)| (packing.offset(cell), marks[mark].centre);
    Perspective::fit(&members.iter().map(point).collect::<Vec<(Pitches, Pixel)>>())
}

impl MarkLattice {
    /// Starts a lattice from three marks: the seed, its nearest neighbour of similar size, and the nearest that is
    /// clockwise of that one.
    fn from_seed(index: &MarkIndex<'_>, marks: &[Mark], seed: usize) -> Option<Self> {
        let from = marks[seed];
        let shortest = SMALLEST_PITCH.max(PITCH_IN_MARKS.start * from.size);
        let is_neighbour = |mark: &Mark| mark.is_like(&from) && mark.centre.distance(from.centre) >= shortest;
        let first = index.nearest(from.centre, PITCH_IN_MARKS.end * from.size, is_neighbour)?;
        let (pitch, way) = (marks[first].centre.distance(from.centre), marks[first].centre.offset_from(from.centre));
        let angle_to = |mark: &Mark| {
            let (other, lengths) = (mark.centre.offset_from(from.centre), pitch * mark.centre.distance(from.centre));
            Direction {
                x: (way.x * other.x + way.y * other.y) / lengths,
                y: (way.x * other.y - way.y * other.x) / lengths,
            }
        };
        let second = index.nearest(from.centre, MOST_FORESHORTENING * pitch, |mark| {
            is_neighbour(mark) && angle_to(mark).y > 0.0 && angle_to(mark).x.abs() < STAGGERED.end
        })?;
        let (packing, cell) = match angle_to(&marks[second]).x {
            cosine if STAGGERED.contains(&cosine) => (Packing::Columns, Cell::ORIGIN.moved(0, 1)),
            cosine if STAGGERED.contains(&-cosine) => (Packing::Columns, Cell::ORIGIN.moved(-1, 1)),
            _ => (Packing::Square, Cell::ORIGIN.moved(0, 1)),
        };
        let members = vec![(Cell::ORIGIN, seed), (Cell::ORIGIN.moved(1, 0), first), (cell, second)];
        Some(Self { packing, perspective: fit(packing, marks, &members)?, members })
    }

    /// Adds the marks that sit where the perspective predicts, refitting as it spreads.
    fn grown(mut self, index: &MarkIndex<'_>, marks: &[Mark]) -> Self {
        let (like, mut next) = (marks[self.members[0].1], 0);
        while next < self.members.len() && self.members.len() < MOST_CELLS {
            let ((from, from_mark), known) = (self.members[next], self.members.len());
            for cell in self.packing.touching(from) {
                if self.members.iter().any(|member| member.0 == cell) {
                    continue;
                }
                let expected = self.perspective.pixel(self.packing.offset(cell));
                let pitch = expected.distance(marks[from_mark].centre).min(PITCH_IN_MARKS.end * like.size);
                let found = index.nearest(expected, MARK_SLACK * pitch, |mark| mark.is_like(&like));
                if let Some(mark) = found.filter(|&mark| self.members.iter().all(|member| member.1 != mark)) {
                    self.members.push((cell, mark));
                }
            }
            if self.members.len() > known {
                self.perspective = fit(self.packing, marks, &self.members).unwrap_or(self.perspective);
            }
            next += 1;
        }
        self
    }

    /// Places a shape on the lattice where it covers the most marks, and returns those marks and the shape's middle.
    /// `None` if two placements tie.
    fn cover(&self, shape: Shape) -> Option<(Vec<(Cell, usize)>, Pitches)> {
        let cells = self.packing.cells_of(shape)?;
        let covered = |anchor: &Cell| -> Vec<(Cell, usize)> {
            let is_covered = |member: &(Cell, usize)| cells.contains(&member.0.moved(anchor.across, anchor.down));
            self.members.iter().copied().filter(is_covered).collect()
        };
        // The seed is the lattice's origin, so try it on each of the shape's cells.
        let mut places: Vec<_> = cells.iter().map(|anchor| (covered(anchor), *anchor)).collect();
        places.sort_by_key(|(covered, _)| covered.len());
        let ((best, anchor), (second, _)) = (places.pop()?, places.pop()?);
        let total = cells.iter().fold(Pitches::ZERO, |total, &cell| total + self.packing.offset(cell));
        let middle = total * (1.0 / cells.len() as f32) - self.packing.offset(anchor);
        (best.len() > second.len()).then_some((best, middle))
    }

    fn board(&self, marks: &[Mark], shapes: &[Shape]) -> Option<Detection> {
        // Try the largest shape first, since nine of sixteen tiles also make a board.
        let mut shapes = shapes.to_vec();
        shapes.sort_by_key(|shape| shape.tile_count());
        shapes.into_iter().rev().find_map(|shape| {
            let least = ((1.0 - MOST_MISSING_SHARE) * shape.tile_count() as f32).ceil() as usize;
            let could_fit = (least..=shape.tile_count() + MOST_STRAYS).contains(&self.members.len());
            let (covered, middle) = could_fit.then(|| self.cover(shape))??;
            let fitted = fit(self.packing, marks, &covered)?;
            let perspective = fitted.with_origin(middle, Direction::RIGHT);
            let miss =
                |&(cell, mark): &(Cell, usize)| fitted.pixel(self.packing.offset(cell)).distance(marks[mark].centre);
            let fits = covered.len() >= least.max(self.members.len().saturating_sub(MOST_STRAYS))
                && median(covered.iter().map(miss))? <= USUAL_MISS * perspective.pitch();
            fits.then_some(Detection { shape, perspective, marks_of_whole_board: Some(covered.len()) })
        })
    }

    /// A partial board: a square of 4 cells or a hexagon of 7 that all have marks.
    fn part(&self) -> Option<Detection> {
        let (shape, middle) = match self.packing {
            Packing::Square => (Shape::Square(2), Pitches::new(0.5, 0.5)),
            Packing::Columns | Packing::Rows => (Shape::Hexagon(2), self.packing.offset(Cell::ORIGIN.moved(1, 1))),
        };
        let cells = self.packing.cells_of(shape)?;
        let has = |cell: Cell| self.members.iter().any(|member| member.0 == cell);
        let mut corners = self.members.iter().map(|member| member.0.moved(-cells[0].across, -cells[0].down));
        let corner = corners.find(|corner| cells.iter().all(|cell| has(cell.moved(corner.across, corner.down))))?;
        let perspective = self.perspective.with_origin(self.packing.offset(corner) + middle, Direction::RIGHT);
        (self.members.len() < MOST_CELLS).then_some(Detection { shape, perspective, marks_of_whole_board: None })
    }
}
