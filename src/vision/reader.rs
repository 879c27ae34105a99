//! The pipeline from a frame to a reading: find the board and button, read the tiles, check the result.

use super::button::{self, Button, Label};
use super::grid::Grid;
use super::look::Matcher;
use super::numeric::median;
use super::profile::{Look, Profile, Share};
use super::refusal::Refusal;
use super::tiles::{self, Tiles};
use super::{rims, search};
use crate::games::arrow::{Board, Difficulty};
use crate::imaging::{Area, Frame, Pitches, Pixel};

/// A profile's look wins over a built-in one that fits only so much better.
const PROFILE_BONUS: f32 = 0.02;

/// Finds and reads the board in any frame.
pub struct Reader {
    /// The profile's looks, then the built-in ones.
    matchers: Vec<Matcher>,
    profile_looks: usize,
    region: Option<[Share; 4]>,
    button: Option<[Share; 2]>,
    difficulty: Option<Difficulty>,
}

/// Where a board and its button are in frames of one size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout {
    pub(crate) grid: Grid,
    pub(super) button: Option<Button>,
    frame_size: (u32, u32),
    /// The look that last fitted, which is tried first.
    matcher: Option<usize>,
}

/// A board that is in plain view, whether or not its tiles can be read.
#[derive(Clone, Debug)]
pub(crate) struct Sighting {
    pub(crate) layout: Layout,
    pub(crate) label: Option<Label>,
    pub(crate) tiles: Option<Tiles>,
    pub(crate) reading: Result<Reading, Refusal>,
}

/// A board as read from a frame, with every tile sure.
#[derive(Clone, Debug)]
pub struct Reading {
    board: Board,
    layout: Layout,
    confidences: Vec<f32>,
    /// The same picture as a solvable Expert board, when it was taken for Hard.
    pub(crate) as_expert: Option<Board>,
    /// The glyphs' contrast as a share of the button text's, which drops when the board is solved.
    pub(crate) strength: Option<f32>,
    /// What the look says that share is on an unsolved board.
    pub(crate) usual_strength: f32,
    pub(crate) look: String,
    pub(crate) shows_arrows: bool,
}

impl Reading {
    /// The board, upright however the frame lay.
    pub fn board(&self) -> Board {
        self.board
    }

    /// Each tile's centre in the frame, in the board's tile order.
    pub fn tiles(&self) -> Vec<Pixel> {
        self.layout.grid.tiles()
    }

    /// The centre of the button under the board, unless it is cropped away.
    pub fn button(&self) -> Option<Pixel> {
        self.layout.button_area().map(Area::centre)
    }

    /// How sure the reader is of each tile, from 0.5 to 1.
    pub fn confidences(&self) -> &[f32] {
        &self.confidences
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }
}

impl Sighting {
    /// Whether it is unreadable only as a board between two positions would be, with nothing over it.
    pub(crate) fn is_changing(&self) -> bool {
        match self.reading {
            Err(Refusal::Turning | Refusal::Unsolvable(_)) => true,
            Err(Refusal::Unsure { .. }) => {
                self.tiles.iter().flat_map(|tiles| &tiles.each).all(|tile| tile.is_sure() || tile.has_odd_fill)
            }
            _ => false,
        }
    }
}

impl Layout {
    pub(crate) fn button_area(&self) -> Option<Area> {
        self.button.map(|button| button.area(&self.grid))
    }

    /// Whether a tap aimed with one layout would land as well in the other.
    pub(crate) fn matches(&self, other: &Self) -> bool {
        let (a, b) = (&self.grid, &other.grid);
        let is_near = |place: Pitches| a.pixel(place).distance(b.pixel(place)) < 0.1 * a.pitch();
        a.shape == b.shape && is_near(Pitches::ZERO) && is_near(a.corner())
    }
}

impl Default for Reader {
    fn default() -> Self {
        Self::new()
    }
}

impl Reader {
    /// A reader that knows the game's own looks.
    pub fn new() -> Self {
        Self::with(Profile::default(), None)
    }

    /// A reader that also knows a profile's looks and pins, and may accept only one difficulty.
    pub(crate) fn with(profile: Profile, difficulty: Option<Difficulty>) -> Self {
        let profile_looks = profile.looks.len();
        let matchers = profile.looks.into_iter().chain(Profile::built_in_looks()).map(Matcher::new).collect();
        Self { matchers, profile_looks, region: profile.region, button: profile.button, difficulty }
    }

    /// Reads the board at a known place with one look and no other.
    pub(super) fn read_with(
        look: Look,
        difficulty: Difficulty,
        frame: &Frame,
        layout: &Layout,
    ) -> Result<Reading, Refusal> {
        let reader = Self {
            matchers: vec![Matcher::new(look)],
            profile_looks: 1,
            region: None,
            button: None,
            difficulty: Some(difficulty),
        };
        reader.sight_at(frame, Layout { matcher: None, ..*layout }).reading
    }

    /// Searches the whole frame for a board, and reads it.
    ///
    /// # Errors
    /// With the reason, when there is not exactly one board or any of its tiles is unsure.
    pub fn read(&self, frame: &Frame) -> Result<Reading, Refusal> {
        self.sight(frame, None)?.reading
    }

    /// Like [`Reader::read`], but far quicker while the board stays where it was in an earlier reading.
    ///
    /// # Errors
    /// As for [`Reader::read`].
    pub fn read_again(&self, frame: &Frame, earlier: &Reading) -> Result<Reading, Refusal> {
        self.sight(frame, Some(&earlier.layout))?.reading
    }

    /// Looks where the board was, and searches the whole frame only if it is not plainly there.
    pub(crate) fn sight(&self, frame: &Frame, known: Option<&Layout>) -> Result<Sighting, Refusal> {
        let size = (frame.width(), frame.height());
        let known = known.filter(|known| known.frame_size == size && rims::are_whole(frame, &known.grid));
        let quick = known
            .map(|known| self.sight_at(frame, *known))
            .filter(|sighting| sighting.label.is_some() && (sighting.reading.is_ok() || sighting.is_changing()));
        quick.map_or_else(|| Ok(self.sight_at(frame, self.locate(frame)?)), Ok)
    }

    pub(crate) fn locate(&self, frame: &Frame) -> Result<Layout, Refusal> {
        let pixel = |x: f32, y: f32| Pixel::new(x * frame.width() as f32, y * frame.height() as f32);
        let region = self.region.map_or(frame.area(), |[left, top, width, height]| {
            Area::between(pixel(left.0, top.0), pixel(left.0 + width.0, top.0 + height.0))
        });
        let grid = search::find(frame, region, &Difficulty::SHAPES).map_err(|refusal| match refusal {
            Refusal::NoBoard if self.region.is_some() => Refusal::NoBoardInRegion,
            other => other,
        })?;
        let found = match self.button {
            Some([x, y]) => button::pinned(&grid, pixel(x.0, y.0)),
            None => button::find(frame, &grid),
        };
        if found.is_none() && (grid.turn.is_sideways() || button::has_captions_elsewhere(frame, &grid)) {
            return Err(Refusal::Sideways);
        }
        let (grid, button) = found.map_or((grid, None), |(grid, button)| (grid, Some(button)));
        Ok(Layout { grid, button, frame_size: (frame.width(), frame.height()), matcher: None })
    }

    fn sight_at(&self, frame: &Frame, mut layout: Layout) -> Sighting {
        let label = layout.button.and_then(|button| button.label(frame, &layout.grid));
        layout.matcher =
            layout.matcher.filter(|&known| known < self.matchers.len()).or_else(|| self.best_look(frame, &layout.grid));
        let look = layout.matcher.map(|index| &self.matchers[index]);
        let Some((matcher, hardest)) = look.and_then(|matcher| Some((matcher, matcher.hardest_on(layout.grid.shape)?)))
        else {
            return Sighting { layout, label, tiles: None, reading: Err(Refusal::UnknownLook) };
        };
        let tiles = tiles::read(frame, &layout.grid, matcher, hardest.states());
        let reading = self.boards(&tiles, matcher, hardest).map(|(board, as_expert)| Reading {
            board,
            layout,
            confidences: tiles.each.iter().map(|tile| tile.confidence).collect(),
            as_expert,
            strength: label.as_ref().and_then(|label| {
                median(tiles.inks.iter().map(|(contrast, fill)| contrast / (label.ink - fill).abs().max(1.0)))
            }),
            usual_strength: matcher.look.strength,
            look: matcher.look.name.clone(),
            shows_arrows: matcher.look.turns,
        });
        Sighting { layout, label, tiles: Some(tiles), reading }
    }

    fn best_look(&self, frame: &Frame, grid: &Grid) -> Option<usize> {
        let fit = |matcher: &Matcher| tiles::fit(frame, grid, matcher, matcher.hardest_on(grid.shape)?.states());
        let bonus = |index: usize| if index < self.profile_looks { PROFILE_BONUS } else { 0.0 };
        let fits =
            self.matchers.iter().enumerate().filter_map(|(index, matcher)| Some((index, fit(matcher)? + bonus(index))));
        fits.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// The easiest solvable board that the tiles could show, and the Expert one if that is another.
    fn boards(&self, tiles: &Tiles, matcher: &Matcher, hardest: Difficulty) -> Result<(Board, Option<Board>), Refusal> {
        if tiles.each.iter().any(|tile| tile.is_turning) {
            return Err(Refusal::Turning);
        }
        if let Some(unsure) = tiles.each.iter().position(|tile| !tile.is_sure()) {
            return Err(Refusal::Unsure { place: hardest.shape().describe(unsure) });
        }
        let as_board = |level: Difficulty| {
            // Hard's down arrow is three steps of Expert's, but its digit 2 is Expert's 2.
            let step = if matcher.look.turns { hardest.states() / level.states() } else { 1 };
            let values = tiles.each.iter().map(|tile| tile.value.is_multiple_of(step).then_some(tile.value / step));
            Board::new(level, &values.collect::<Option<Vec<u8>>>()?).ok()
        };
        let is_allowed = |level: &Difficulty| {
            level.states() <= hardest.states() && self.difficulty.is_none_or(|only| only == *level)
        };
        let boards: Vec<Board> = Difficulty::on(hardest.shape()).filter(is_allowed).filter_map(as_board).collect();
        let mut solvable = boards.iter().copied().filter(Board::is_solvable);
        match (solvable.next(), boards.first()) {
            (Some(board), _) => Ok((board, solvable.next())),
            (None, Some(&board)) => Err(Refusal::Unsolvable(board)),
            (None, None) => Err(Refusal::OtherDifficulty(self.difficulty.unwrap_or(hardest))),
        }
    }
}
