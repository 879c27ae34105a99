//! Finds the board in a frame: marks suggest a lattice, rims refine it, and its tiles must form a board.

use std::ops::RangeInclusive;

use super::block::{self, SquareBlock};
use super::grid::{Grid, Outline, Turn};
use super::lattice::{Cell, ISOTROPY_FOR_MARKS, ISOTROPY_FOR_RIMS, Lattice, MOST_CELLS, Packing};
use super::marks::{CONTRASTS, EdgeMap, Mark, MarkIndex, PITCH_IN_MARKS};
use super::rims::{self, Disc};
use super::sides::Square;
use super::surroundings;
use crate::imaging::{Area, Direction, Frame, Pitches, Pixel, PixelOffset, Scale, Shape};

/// How many coarser edge maps to try after the finest. A thin glyph on a large tile breaks into pieces, which merge on
/// a coarser map.
const COARSER_MAPS: usize = 2;
/// The smallest pitch searched for, in pixels. It is well under the supported 40, and no glyph can be read on a smaller
/// tile.
const SMALLEST_PITCH: f32 = 24.0;
/// How far a mark's middle may be from its tile's, in pitches, fitting errors included.
const MARK_SLACK: f32 = 0.24;
/// How far the next mark in a line may lie off the axis, as a fraction of its distance. Glyphs sit off their tiles'
/// centres.
const LINE_SLACK: f32 = 0.2;
/// The fewest cells that suggest a lattice. Any two points lie on some lattice.
const FEWEST_CELLS: usize = 3;
/// Limits on the work for a picture full of text or circles. A phone's screen of dense text uses a quarter of them.
const MOST_SEEDS: usize = 300_000;
const MOST_CELLS_EXAMINED: usize = 10_000;
/// The most pairs of boxed marks that are examined. This limits the work on a table or a keypad, whose cells look like
/// square tiles.
const MOST_BOXES: usize = 200;
/// How many of a tile's 12 rays must meet one circle. This many do even with a pointer on its rim.
const CIRCLE_HITS: usize = 8;
/// A board may be a thumbnail of another if it is under this fraction of the other's width. Real ones are about a
/// quarter.
const LARGEST_THUMBNAIL: f32 = 0.4;
/// It must also be on the same screen: within this many of the larger board's widths from that board's centre.
const SCREEN_REACH: f32 = 1.5;
/// How many marks a partly covered board can have. Fewer circles can line up by chance, and more are a wallpaper.
const MARKS_OF_COVERED_BOARD: RangeInclusive<usize> = 6..=37;

/// The boards to look for. Finding tiles of another kind only changes which refusal is given.
#[derive(Clone, Copy)]
pub(crate) struct Sought<'a> {
    pub(crate) round_tiles: &'a [Shape],
    pub(crate) square_tiles: bool,
    /// Whether a grid's tiles show readable glyphs in the grid's orientation.
    pub(crate) has_glyphs: &'a dyn Fn(&Grid) -> bool,
}

/// Why a frame gave no layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NotFound {
    Blank,
    NoBoard,
    NoBoardInRegion,
    SquareTiles,
    RoundTiles,
    Covered,
    SeveralBoards,
    Sideways,
    Crowded,
}

/// What one lattice of marks turned out to be.
enum Finding {
    Board(Grid),
    PartOfBoard,
    Unsought(NotFound),
    Nothing,
}

struct BoardSearch<'a> {
    frame: &'a Frame,
    region: Area,
    sought: Sought<'a>,
    boards: Vec<Grid>,
    /// The bounds and the number of marks of each lattice that is only part of a board.
    parts: Vec<(Area, usize)>,
    unsought: Option<NotFound>,
    seeds_left: usize,
    cells_left: usize,
    boxes_left: usize,
}

/// Finds the one board that is sought whose tiles lie in `region`.
pub(super) fn find(frame: &Frame, region: Area, sought: Sought<'_>) -> Result<Grid, NotFound> {
    let mut search = BoardSearch {
        frame,
        region,
        sought,
        boards: Vec::new(),
        parts: Vec::new(),
        unsought: None,
        seeds_left: MOST_SEEDS,
        cells_left: MOST_CELLS_EXAMINED,
        boxes_left: MOST_BOXES,
    };
    let mut edges = EdgeMap::of(frame);
    for _ in 0..=COARSER_MAPS {
        // Every contrast is tried even after a find, since a second board may be fainter than the first.
        for contrast in CONTRASTS {
            if !search.has_given_up() {
                search.try_marks(edges.marks(frame, contrast));
            }
        }
        if search.boards.iter().any(|board| board.outline == Outline::Round || search.is_legible(board))
            || search.has_given_up()
        {
            break;
        }
        edges = edges.coarser();
    }
    match search.real_boards()[..] {
        [grid] => Ok(grid),
        [_, _, ..] => Err(NotFound::SeveralBoards),
        [] if search.has_given_up() => Err(NotFound::Crowded),
        [] if !search.parts.is_empty() => Err(NotFound::Covered),
        [] if frame.is_blank() => Err(NotFound::Blank),
        [] => Err(search.unsought.unwrap_or(NotFound::NoBoard)),
    }
}

impl BoardSearch<'_> {
    fn has_given_up(&self) -> bool {
        self.seeds_left == 0 || self.cells_left == 0
    }

    fn is_legible(&self, grid: &Grid) -> bool {
        Turn::ALL.into_iter().any(|turn| (self.sought.has_glyphs)(&Grid { turn, ..*grid }))
    }

    /// The boards found, without false ones. If some are legible, the others are dropped, such as a table of text. So
    /// is a phone's thumbnail of its last screenshot, which may cover part of the real board.
    fn real_boards(&self) -> Vec<Grid> {
        let mut boards = self.boards.clone();
        if boards.len() > 1 && boards.iter().any(|board| self.is_legible(board)) {
            boards.retain(|board| self.is_legible(board));
        }
        let parts = self.parts.iter().filter(|(_, marks)| MARKS_OF_COVERED_BOARD.contains(marks));
        let others: Vec<Area> = boards.iter().map(Grid::bounds).chain(parts.map(|&(area, _)| area)).collect();
        boards.retain(|board| !others.iter().any(|&other| is_thumbnail_beside(board.bounds(), other)));
        boards
    }

    fn is_open(&self, at: Pixel) -> bool {
        self.region.contains(at) && !self.boards.iter().any(|board| board.bounds().contains(at))
    }

    fn try_marks(&mut self, mut marks: Vec<Mark>) {
        marks.retain(|mark| self.is_open(mark.centre));
        let index = MarkIndex::new(self.frame, &marks);
        for packing in Packing::ALL {
            let (line, next) = packing.straight_line();
            let mut tried = vec![false; marks.len()];
            for seed in 0..marks.len() {
                if tried[seed] || !self.is_open(marks[seed].centre) {
                    continue;
                }
                if self.has_given_up() {
                    return;
                }
                self.seeds_left -= 1;
                let Some(second) = next_in_line(&index, marks[seed], line) else { continue };
                if !self.are_on_tiles([marks[seed], marks[second]], packing) {
                    continue;
                }
                let members = grow(&index, &marks, packing, vec![(Cell::ORIGIN, seed), (next, second)]);
                if members.len() < FEWEST_CELLS {
                    continue;
                }
                members.iter().for_each(|&(_, mark)| tried[mark] = true);
                // Once a partial board is known, skip oversized lattices such as a wallpaper of circles. That saves the
                // budget for a board that lies on the wallpaper.
                if members.len() >= MOST_CELLS && !self.parts.is_empty() {
                    self.seeds_left = self.seeds_left.saturating_sub(members.len());
                    continue;
                }
                self.cells_left = self.cells_left.saturating_sub(members.len());
                let cells: Vec<Cell> = members.iter().map(|&(cell, _)| cell).collect();
                let rough = fit_to_marks(packing, &marks, &members);
                match self.examine(rough, &cells) {
                    Finding::Board(grid) if self.is_open(grid.centre) => self.boards.push(grid),
                    Finding::PartOfBoard => {
                        let places =
                            members.iter().map(|&(_, mark)| Area::between(marks[mark].centre, marks[mark].centre));
                        self.parts.extend(
                            places
                                .reduce(Area::joined)
                                .map(|area| (area.grown(rough.scale.mean() / 2.0), members.len())),
                        );
                    }
                    Finding::Unsought(tiles) => self.unsought = Some(tiles),
                    Finding::Board(_) | Finding::Nothing => {}
                }
            }
        }
    }

    /// Whether two neighbouring marks each have a tile's outline, which few letters of a text do. It is a quick filter
    /// before `examine`.
    fn are_on_tiles(&mut self, marks: [Mark; 2], packing: Packing) -> bool {
        let (frame, pitch) = (self.frame, marks[0].centre.distance(marks[1].centre));
        let disc = |centre: Pixel| Disc::new(frame, centre, Scale { x: pitch, y: pitch });
        let bare_tile = |mark: &Mark| Some(disc(mark.centre)).filter(|disc| disc.unevenness() < mark.contrast / 4);
        let is_round =
            |rough: Disc<'_>| rough.true_centre(packing).is_some_and(|at| disc(at).arc(packing) >= CIRCLE_HITS);
        if marks.iter().all(|mark| bare_tile(mark).is_some_and(is_round)) {
            return true;
        }
        let is_boxed =
            |mark: &Mark| Square::new(frame, mark.centre, Scale { x: pitch, y: pitch }).true_centre().is_some();
        let wants_boxes = packing == Packing::Square && self.wants_squares() && self.boxes_left > 0;
        let are_boxed = wants_boxes && marks.iter().all(|mark| bare_tile(mark).is_some() && is_boxed(mark));
        self.boxes_left -= usize::from(are_boxed);
        are_boxed
    }

    fn disc(&self, lattice: &Lattice, cell: Cell) -> Disc<'_> {
        Disc::new(self.frame, lattice.pixel(cell), lattice.scale)
    }

    fn examine(&self, rough: Lattice, marked: &[Cell]) -> Finding {
        let lattice = self.refine(rough, marked).and_then(|better| self.refine(better, marked));
        let circles = lattice.map_or_else(Vec::new, |lattice| self.circles(&lattice, marked));
        let Some(lattice) = lattice.filter(|_| circles.len() >= FEWEST_CELLS && 2 * circles.len() > marked.len())
        else {
            return self.examine_as_squares(rough, marked);
        };
        let lattice = self.refine(lattice, &circles).unwrap_or(lattice);
        let circles = self.circles(&lattice, &circles);
        let board = self.sought.round_tiles.iter().find_map(|&shape| {
            let cells = centred_on(&lattice.packing.cells_of(shape)?, &circles);
            let grid = lattice.grid(shape, Outline::Round, &cells);
            let is_all = circles.iter().all(|circle| cells.contains(circle));
            let grey = |place: Pitches| {
                Some(grid.pixel(place))
                    .filter(|&at| self.frame.area().contains(at))
                    .map(|at| self.frame.grey(at).into())
            };
            let is_whole =
                || rims::are_whole(self.frame, &grid) && surroundings::show_whole_board(&grey, shape, grid.pitch());
            (is_all && is_whole()).then_some(grid)
        });
        let round = || circles.iter().filter(|&&cell| self.disc(&lattice, cell).is_plainly_round()).count();
        match board {
            Some(grid) => Finding::Board(grid),
            None if round() < FEWEST_CELLS => Finding::Nothing,
            None if self.sought.round_tiles.is_empty() => Finding::Unsought(NotFound::RoundTiles),
            None => Finding::PartOfBoard,
        }
    }

    fn examine_as_squares(&self, rough: Lattice, marked: &[Cell]) -> Finding {
        let may_be_squares = rough.packing == Packing::Square && self.wants_squares();
        match may_be_squares.then(|| block::find(self.frame, rough, marked)).flatten() {
            None => Finding::Nothing,
            Some(_) if !self.sought.square_tiles => Finding::Unsought(NotFound::SquareTiles),
            Some(SquareBlock::Whole(grid)) => Finding::Board(grid),
            Some(SquareBlock::Part) => Finding::PartOfBoard,
        }
    }

    fn wants_squares(&self) -> bool {
        self.sought.square_tiles || self.unsought.is_none()
    }

    /// Fits the lattice to the circles around some of its cells.
    fn refine(&self, lattice: Lattice, cells: &[Cell]) -> Option<Lattice> {
        let centre = |&cell: &Cell| Some((cell, self.disc(&lattice, cell).true_centre(lattice.packing)?));
        let centres: Vec<(Cell, Pixel)> = cells.iter().filter_map(centre).collect();
        let sharp =
            (centres.len() >= FEWEST_CELLS).then(|| Lattice::fit(lattice.packing, &centres, ISOTROPY_FOR_RIMS))?;
        (sharp.scale.smaller() >= SMALLEST_PITCH).then_some(sharp)
    }

    /// The cells that hold a circle and connect to `seeds`, whether or not their glyphs were found.
    fn circles(&self, lattice: &Lattice, seeds: &[Cell]) -> Vec<Cell> {
        let (mut queue, mut circles, mut next) = (seeds.to_vec(), Vec::new(), 0);
        while next < queue.len() && circles.len() < MOST_CELLS {
            let cell = queue[next];
            next += 1;
            let is_in_frame = self.frame.area().contains(lattice.pixel(cell));
            if is_in_frame && self.disc(lattice, cell).arc(lattice.packing) >= CIRCLE_HITS {
                circles.push(cell);
                let unseen: Vec<Cell> = lattice.packing.touching(cell).filter(|other| !queue.contains(other)).collect();
                queue.extend(unseen);
            }
        }
        circles
    }
}

fn is_thumbnail_beside(small: Area, large: Area) -> bool {
    small.width() < LARGEST_THUMBNAIL * large.width()
        && small.centre().distance(large.centre()) < SCREEN_REACH * large.width()
}

/// The nearest mark of similar size straight along an axis, at a distance that could be a pitch.
fn next_in_line(index: &MarkIndex<'_>, from: Mark, line: Direction) -> Option<usize> {
    index.nearest(from.centre, PITCH_IN_MARKS.end * from.size, |mark| {
        let PixelOffset { x, y } = mark.centre.offset_from(from.centre);
        let (along, across) = (x * line.x + y * line.y, x * line.y - y * line.x);
        along >= SMALLEST_PITCH.max(PITCH_IN_MARKS.start * from.size)
            && across.abs() < LINE_SLACK * along
            && mark.is_like(&from)
    })
}

fn fit_to_marks(packing: Packing, marks: &[Mark], members: &[(Cell, usize)]) -> Lattice {
    let points: Vec<(Cell, Pixel)> = members.iter().map(|&(cell, mark)| (cell, marks[mark].centre)).collect();
    Lattice::fit(packing, &points, ISOTROPY_FOR_MARKS)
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
                    index.nearest(lattice.pixel(cell), MARK_SLACK * lattice.scale.mean(), |mark| mark.is_like(like));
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
    let (across, down) = (shift(|cell| cell.across), shift(|cell| cell.down));
    cells.iter().map(|cell| cell.moved(across, down)).collect()
}
