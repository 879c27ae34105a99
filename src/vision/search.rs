//! Finds the board in a frame: marks suggest a lattice, rims sharpen it, and its circles must form a board.

use super::grid::Grid;
use super::lattice::{Cell, Lattice, Packing};
use super::marks::{EdgeMap, Mark, MarkIndex};
use super::refusal::Refusal;
use super::rims::{self, Disc};
use crate::imaging::{Area, Frame, Pixel};

/// High ones part glyphs from noise. Low ones keep faint and thin glyphs whole.
const CONTRASTS: [u8; 4] = [72, 40, 20, 10];
const COARSER_MAPS: usize = 2;
const SMALLEST_PITCH: f32 = 24.0;
/// The pitch as a multiple of a glyph's size. A chevron gives 2, a small digit 5.
const PITCH_IN_MARKS: std::ops::Range<f32> = 1.4..8.0;
/// How far a mark's middle may be from its tile's, in pitches, fitting errors included.
const MARK_SLACK: f32 = 0.24;
/// More cells than any board has.
const MOST_CELLS: usize = 48;
const CIRCLE_HITS: usize = 8;
/// A neighbour that the frame's edge cuts in half still shows this many.
const HALF_CIRCLE_HITS: usize = 5;

/// What one lattice of marks turned out to be.
enum Finding {
    Board(Grid),
    PartOfBoard,
    SquareTiles,
    Nothing,
}

struct Search<'a> {
    frame: &'a Frame,
    region: Area,
    boards: Vec<Grid>,
    saw_part_of_board: bool,
    saw_square_tiles: bool,
}

/// Finds the one board whose tiles lie in `region`.
pub(super) fn find(frame: &Frame, region: Area) -> Result<Grid, Refusal> {
    let mut search = Search { frame, region, boards: Vec::new(), saw_part_of_board: false, saw_square_tiles: false };
    let mut edges = EdgeMap::of(frame);
    for _ in 0..=COARSER_MAPS {
        // Every contrast is tried even after a find, since a second board may be fainter than the first.
        CONTRASTS.into_iter().for_each(|contrast| search.try_marks(edges.marks(frame, contrast)));
        if !search.boards.is_empty() {
            break;
        }
        edges = edges.coarser();
    }
    match search.boards[..] {
        [grid] => Ok(grid),
        [_, _, ..] => Err(Refusal::SeveralBoards),
        [] if search.saw_part_of_board => Err(Refusal::Covered),
        [] if search.saw_square_tiles => Err(Refusal::OtherGame),
        [] if frame.is_blank() => Err(Refusal::Blank),
        [] => Err(Refusal::NoBoard),
    }
}

impl Search<'_> {
    fn is_open(&self, at: Pixel) -> bool {
        self.region.contains(at) && !self.boards.iter().any(|board| board.bounds().contains(at))
    }

    fn try_marks(&mut self, mut marks: Vec<Mark>) {
        marks.retain(|mark| self.is_open(mark.centre));
        let index = MarkIndex::new(self.frame, &marks);
        for (packing, next) in [(Packing::Columns, (0, 1)), (Packing::Square, (1, 0)), (Packing::Rows, (1, 0))] {
            let mut tried = vec![false; marks.len()];
            for seed in 0..marks.len() {
                if tried[seed] || !self.is_open(marks[seed].centre) {
                    continue;
                }
                let Some(second) = next_in_line(&index, marks[seed], packing.offset(next)) else { continue };
                let members = grow(&index, &marks, packing, vec![((0, 0), seed), (next, second)]);
                if members.len() < 3 {
                    continue;
                }
                members.iter().for_each(|&(_, mark)| tried[mark] = true);
                let cells: Vec<Cell> = members.iter().map(|&(cell, _)| cell).collect();
                match self.examine(fit_to_marks(packing, &marks, &members), &cells) {
                    Finding::Board(grid) if self.is_open(grid.centre) => self.boards.push(grid),
                    Finding::PartOfBoard => self.saw_part_of_board = true,
                    Finding::SquareTiles => self.saw_square_tiles = true,
                    Finding::Board(_) | Finding::Nothing => {}
                }
            }
        }
    }

    fn disc(&self, lattice: &Lattice, cell: Cell) -> Disc<'_> {
        Disc::new(self.frame, lattice.pixel(cell), lattice.scale)
    }

    fn examine(&self, rough: Lattice, marked: &[Cell]) -> Finding {
        let lattice = self.sharpen(rough, marked).and_then(|better| self.sharpen(better, marked));
        let circles = lattice.map_or_else(Vec::new, |lattice| self.circles(&lattice, marked));
        let Some(lattice) = lattice.filter(|_| circles.len() >= 3 && 2 * circles.len() > marked.len()) else {
            let boxed = || marked.iter().filter(|&&cell| self.disc(&rough, cell).has_four_sides()).count();
            let square_tiles = rough.packing == Packing::Square && marked.len() >= 8 && 4 * boxed() >= 3 * marked.len();
            return if square_tiles { Finding::SquareTiles } else { Finding::Nothing };
        };
        let lattice = self.sharpen(lattice, &circles).unwrap_or(lattice);
        let circles = self.circles(&lattice, &circles);
        let board = lattice.packing.boards().into_iter().find_map(|(shape, cells)| {
            let cells = centred_on(&cells, &circles);
            let grid = lattice.grid(shape, &cells);
            let is_all = circles.iter().all(|circle| cells.contains(circle)) && !self.continues(&lattice, &cells);
            (is_all && rims::are_whole(self.frame, &grid)).then_some(grid)
        });
        let round = || circles.iter().filter(|&&cell| self.disc(&lattice, cell).is_plainly_round()).count();
        board.map_or_else(|| if round() >= 3 { Finding::PartOfBoard } else { Finding::Nothing }, Finding::Board)
    }

    /// Fits the lattice to the circles around some of its cells.
    fn sharpen(&self, lattice: Lattice, cells: &[Cell]) -> Option<Lattice> {
        let centre = |&cell: &Cell| Some((cell, self.disc(&lattice, cell).true_centre(lattice.packing)?));
        let centres: Vec<(Cell, Pixel)> = cells.iter().filter_map(centre).collect();
        let sharp = (centres.len() >= 3).then(|| Lattice::fit(lattice.packing, &centres, 0.01))?;
        (sharp.scale.0.min(sharp.scale.1) >= SMALLEST_PITCH).then_some(sharp)
    }

    /// The cells that hold a circle and connect to `seeds`, whether or not their glyphs were found.
    fn circles(&self, lattice: &Lattice, seeds: &[Cell]) -> Vec<Cell> {
        let (mut queue, mut circles, mut next) = (seeds.to_vec(), Vec::new(), 0);
        while next < queue.len() && circles.len() < MOST_CELLS {
            let cell = queue[next];
            next += 1;
            let is_in_frame = self.frame.area().contains(lattice.pixel(cell));
            if is_in_frame && self.disc(lattice, cell).arc(lattice.packing, (0.0, 0.0)) >= CIRCLE_HITS {
                circles.push(cell);
                let unseen: Vec<Cell> = lattice.packing.touching(cell).filter(|other| !queue.contains(other)).collect();
                queue.extend(unseen);
            }
        }
        circles
    }

    /// Whether cut tiles lie along a side, as when a crop leaves nine whole tiles of sixteen.
    fn continues(&self, lattice: &Lattice, cells: &[Cell]) -> bool {
        let is_cut_tile = |cell: Cell, outside: Cell| {
            let toward = ((cell.0 - outside.0) as f32, (cell.1 - outside.1) as f32);
            !cells.contains(&outside) && self.disc(lattice, outside).arc(Packing::Square, toward) >= HALF_CIRCLE_HITS
        };
        let cut_beside =
            |&cell: &Cell| Packing::Square.touching(cell).filter(|&other| is_cut_tile(cell, other)).count();
        lattice.packing == Packing::Square && cells.iter().map(cut_beside).sum::<usize>() >= 3
    }
}

fn are_alike(a: &Mark, b: &Mark) -> bool {
    (0.5..=2.0).contains(&(a.size / b.size))
}

/// The nearest like mark straight along an axis, at a distance that could be a pitch.
fn next_in_line(index: &MarkIndex<'_>, from: Mark, (x, y): (f32, f32)) -> Option<usize> {
    index.nearest(from.centre, PITCH_IN_MARKS.end * from.size, |mark| {
        let (right, down) = (mark.centre.x - from.centre.x, mark.centre.y - from.centre.y);
        let (along, across) = (right * x + down * y, right * y + down * x);
        along >= SMALLEST_PITCH.max(PITCH_IN_MARKS.start * from.size)
            && across.abs() < 0.2 * along
            && are_alike(&from, mark)
    })
}

fn fit_to_marks(packing: Packing, marks: &[Mark], members: &[(Cell, usize)]) -> Lattice {
    let points: Vec<(Cell, Pixel)> = members.iter().map(|&(cell, mark)| (cell, marks[mark].centre)).collect();
    // A glyph is off its tile's centre, so a few of them say little about a stretch.
    Lattice::fit(packing, &points, 2.0)
}

/// Adds the marks that sit where the lattice predicts, refitting as it spreads.
fn grow(
    index: &MarkIndex<'_>,
    marks: &[Mark],
    packing: Packing,
    mut members: Vec<(Cell, usize)>,
) -> Vec<(Cell, usize)> {
    let mut next = 0;
    while next < members.len() && members.len() < MOST_CELLS {
        let lattice = fit_to_marks(packing, marks, &members);
        let (from, like) = (members[next].0, &marks[members[0].1]);
        for cell in packing.touching(from) {
            if members.iter().all(|member| member.0 != cell) {
                let found =
                    index.nearest(lattice.pixel(cell), MARK_SLACK * lattice.pitch(), |mark| are_alike(like, mark));
                members.extend(found.map(|mark| (cell, mark)));
            }
        }
        next += 1;
    }
    members
}

/// Shifts a board's cells so that their middle is nearest to that of the circles found.
fn centred_on(cells: &[Cell], circles: &[Cell]) -> Vec<Cell> {
    let shift = |pick: fn(&Cell) -> i32| {
        let mean = |cells: &[Cell]| cells.iter().map(pick).sum::<i32>() as f32 / cells.len() as f32;
        (mean(circles) - mean(cells)).round() as i32
    };
    let (a, b) = (shift(|cell| cell.0), shift(|cell| cell.1));
    cells.iter().map(|cell| (cell.0 + a, cell.1 + b)).collect()
}
