//! Finds the board in a photo of a screen, and makes a straight, evenly lit frame that can be read like a screenshot.
//!
//! In a photo, grain and moiré hide the thin rims, while glyphs and text stay clear. So the glyphs give the board's
//! shape and rough position, the text gives the orientation, and the rims are used only in averages over many samples.

mod circles;
mod light;
mod pattern;
mod pyramid;

use super::grid::{Grid, Outline, Turn};
use super::layout::Layout;
use super::orientation::OrientationCues;
use super::profile::Pins;
use super::search::NotFound;
use super::surroundings;
use crate::imaging::{Direction, Frame, Perspective, Pitches, Pixel, Scale, Shape};
use pattern::Detection;
use pyramid::Pyramid;

/// A board wider than this many pixels is read from a smaller copy, in which grain and the screen's pixel grid are
/// gone.
const WIDEST_BOARD: f32 = 900.0;
/// The most candidate boards whose rims are fitted, which is the slow step. A photo of the game never has more.
const MOST_FITS: usize = 12;
/// The most partial patterns that are tested for round tiles. They only decide which refusal is given.
const MOST_PATCHES: usize = 12;
/// How far lens distortion and moiré can move a glyph on its tile, in pitches.
const TILE_SLACK: f32 = 0.025;
/// In a picture with no text, the least rotated orientation is accepted if it is rotated by fewer degrees than this.
const MOST_DEGREES_WITHOUT_TEXT: f32 = 20.0;

/// The board in a photo.
pub(crate) struct Photo {
    /// The straightened, upright picture with only the ink left. The fills are removed too, because glare would make
    /// them suggest wrong values.
    pub(crate) ink: Frame,
    /// The same picture with its fills and lighting kept.
    pub(crate) shaded: Frame,
    /// The layout of the board in `ink` and `shaded`.
    pub(crate) layout: Layout,
    /// Maps board coordinates to the original photo's pixels.
    pub(crate) perspective: Perspective,
    /// Whether any text shows which way is up.
    pub(crate) is_surely_upright: bool,
}

/// A board in one level of the photo's pyramid.
#[derive(Clone, Copy)]
struct BoardView<'a> {
    picture: &'a Frame,
    /// The photo's width divided by that of `picture`.
    shrunk_by: f32,
    shape: Shape,
    perspective: Perspective,
}

impl Photo {
    /// Searches a picture for the one board that has any of `shapes`. `None` if it shows no round tiles.
    pub(crate) fn find(picture: &Frame, shapes: &[Shape], pins: Pins) -> Option<Result<Self, NotFound>> {
        let mut search = PhotoSearch {
            pyramid: &Pyramid::of(picture),
            fits_left: MOST_FITS,
            patches_left: MOST_PATCHES,
            saw_part_of_board: false,
        };
        let mut best: Option<(BoardView<'_>, usize)> = None;
        for (copy, shrunk_by) in search.pyramid.searched() {
            let detections = pattern::find(copy, shapes).into_iter().map(|detection| detection.enlarged(shrunk_by));
            let in_region = |detection: &Detection| pins.region_in(picture).contains(detection.middle());
            match search.boards_among(detections.filter(in_region))[..] {
                [] => {}
                [(board, marks)] if best.is_none_or(|(_, most)| marks > most) => best = Some((board, marks)),
                [_] => {}
                _ => return Some(Err(NotFound::SeveralBoards)),
            }
            // With marks missing the board may be placed a row off, so a sharper copy is tried too.
            if best.is_some_and(|(board, marks)| marks == board.shape.tile_count()) {
                break;
            }
        }
        best.map(|(board, _)| board.upright()).or(search.saw_part_of_board.then_some(Err(NotFound::Covered)))
    }
}

struct PhotoSearch<'a> {
    pyramid: &'a Pyramid<'a>,
    fits_left: usize,
    patches_left: usize,
    saw_part_of_board: bool,
}

impl<'a> PhotoSearch<'a> {
    /// The distinct boards among some detections, each with the number of its tiles that have a mark.
    fn boards_among(&mut self, detections: impl Iterator<Item = Detection>) -> Vec<(BoardView<'a>, usize)> {
        let mut boards: Vec<(BoardView<'a>, usize)> = Vec::new();
        for detection in detections {
            if self.fits_left == 0 || boards.iter().any(|(board, _)| board.holds(detection.middle())) {
                continue;
            }
            let Detection { shape, perspective, marks_of_whole_board } = detection;
            let (picture, shrunk_by) =
                self.pyramid.shrunk_at_least(perspective.pitch() * shape.size().x / WIDEST_BOARD);
            let rough = BoardView { picture, shrunk_by, shape, perspective: perspective.enlarged(1.0 / shrunk_by) };
            let Some(marks) = marks_of_whole_board else {
                if !self.saw_part_of_board && self.patches_left > 0 {
                    self.patches_left -= 1;
                    self.saw_part_of_board = circles::are_round(&rough);
                }
                continue;
            };
            self.fits_left -= 1;
            match circles::fit(rough) {
                Some(board) if board.is_whole() => boards.push((board, marks)),
                Some(_) => self.saw_part_of_board = true,
                None => {}
            }
        }
        boards
    }
}

impl BoardView<'_> {
    /// Whether a pixel of the photo is on the board.
    fn holds(&self, at: Pixel) -> bool {
        self.perspective.enlarged(self.shrunk_by).inverse()(at).length() < self.shape.size().x / 2.0
    }

    fn shows(&self, place: Pitches) -> bool {
        self.picture.area().contains(self.perspective.pixel(place))
    }

    /// The board with a margin in pitches, as seen from straight ahead.
    fn straight(&self, margin: Pitches) -> (Frame, Grid) {
        let pitch = self.perspective.pitch();
        let frame = self.perspective.straighten(self.picture, self.shape.size() + margin * 2.0, pitch);
        let (centre, scale) = (frame.area().centre(), Scale { x: pitch, y: pitch });
        (frame, Grid { shape: self.shape, outline: Outline::Round, centre, scale, turn: Turn::Upright })
    }

    fn is_whole(&self) -> bool {
        let grey = |place: Pitches| self.shows(place).then(|| self.picture.grey(self.perspective.pixel(place)).into());
        self.shape.centres().into_iter().all(|centre| self.shows(centre))
            && surroundings::show_whole_board(&grey, self.shape, self.perspective.pitch())
    }

    /// Finds which way is up, by trying each rotation that maps the board's shape onto itself, the smallest first.
    fn upright(self) -> Result<Photo, NotFound> {
        let ways = self.shape.sides();
        let turned = |way: usize| {
            let rightward = Direction::at_degrees(way as f32 * 360.0 / ways as f32);
            Self { perspective: self.perspective.with_origin(Pitches::ZERO, rightward), ..self }
        };
        let mut views: Vec<Self> = (0..ways).map(turned).collect();
        views.sort_by(|a, b| a.perspective.degrees_turned().total_cmp(&b.perspective.degrees_turned()));

        let (likeliest, cues) = views[0].photo();
        if cues.count() == OrientationCues::ALL {
            return Ok(likeliest);
        }
        let (sure, unsure): (Vec<_>, Vec<_>) =
            views[1..].iter().map(Self::photo).partition(|(_, cues)| cues.count() == OrientationCues::ALL);
        // Another orientation is accepted only with both cues, since anything beside the screen could look like one.
        if !sure.is_empty() {
            return <[_; 1]>::try_from(sure).map(|[(only, _)]| only).map_err(|_| NotFound::Sideways);
        }
        let most_elsewhere = unsure.iter().map(|(_, cues)| cues.count()).max().unwrap_or(0);
        let is_cropped = || {
            let has_room = OrientationCues::have_room(self.shape, |place| views[0].shows(place));
            !has_room && most_elsewhere == 0 && views[0].perspective.degrees_turned() < MOST_DEGREES_WITHOUT_TEXT
        };
        if cues.count() > most_elsewhere || is_cropped() { Ok(likeliest) } else { Err(NotFound::Sideways) }
    }

    fn photo(&self) -> (Photo, OrientationCues) {
        let (shaded, grid) = self.straight(OrientationCues::MARGIN * self.shape.size().x);
        let ink = light::ink_alone(&shaded, &grid);
        let cues = OrientationCues::of(&ink, &grid);
        let mut layout = Layout::with_button_at(&ink, grid, cues.caption.map(|place| grid.pixel(place)));
        layout.tile_slack = TILE_SLACK;
        let perspective = self.perspective.enlarged(self.shrunk_by);
        (Photo { ink, shaded, layout, perspective, is_surely_upright: cues.count() > 0 }, cues)
    }
}
