//! The pipeline from a frame to a reading: find the board and button, read the tiles, check the result.

use super::candidates::{self, Candidates};
use super::reading::{Inspection, Reading, SureTiles};
use super::{Board, Difficulty};
use crate::games::{GlyphStrength, Refusal};
use crate::imaging::{Area, Frame, Pixel, Shape};
use crate::vision::tiles::{self, Tile, Tiles};
use crate::vision::{Grid, Layout, Look, Matcher, Pins, Profile, Sought};

/// Added to the correlation of a profile's look, so that it wins over a built-in one that fits only slightly better.
/// The player asked for it.
const PROFILE_BONUS: f32 = 0.02;

/// Finds and reads the board in any frame.
pub struct Reader {
    /// The profile's looks, then the built-in ones.
    matchers: Vec<Matcher>,
    profile_looks: usize,
    pub(crate) pins: Pins,
    only_difficulty: Option<Difficulty>,
    pub(super) allows_gear_on_left: bool,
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
    pub(crate) fn with(profile: Profile, only_difficulty: Option<Difficulty>) -> Self {
        let (profile_looks, pins) = (profile.looks.len(), profile.pins());
        let matchers = profile.looks.into_iter().chain(Profile::built_in_looks()).map(Matcher::new).collect();
        Self { matchers, profile_looks, pins, only_difficulty, allows_gear_on_left: false }
    }

    /// A reader that knows one look and no other.
    pub(super) fn with_only(look: Look) -> Self {
        Self { matchers: vec![Matcher::new(look)], profile_looks: 1, ..Self::new() }
    }

    pub(crate) fn has_profile_looks(&self) -> bool {
        self.profile_looks > 0
    }

    /// Restricts the reader to one difficulty. That is cheaper than a new reader, which would make its templates again.
    pub(crate) fn accept_only(&mut self, difficulty: Difficulty) {
        self.only_difficulty = Some(difficulty);
    }

    /// Says whether the game may have its gear on the left, as a right-to-left language could put it. Otherwise arrows
    /// with the gear there are refused as [`Refusal::MaybeMirrored`], unless the times or the fills show that the
    /// picture is not mirrored.
    pub fn allow_gear_on_left(&mut self, is_allowed: bool) {
        self.allows_gear_on_left = is_allowed;
    }

    /// Searches the whole frame for a board, and reads it. The frame may be a screenshot, or a photo of a screen.
    ///
    /// # Errors
    /// With the reason, when there is not exactly one board or any of its tiles is unsure.
    pub fn read(&self, frame: &Frame) -> Result<Reading, Refusal> {
        self.read_picture(frame, None)
    }

    /// Like [`Reader::read`], but far quicker while the board stays where it was in an earlier reading of a
    /// screenshot. A frame with no board takes as long as ever, since it is tried as a photo too.
    ///
    /// # Errors
    /// As for [`Reader::read`].
    pub fn read_again(&self, frame: &Frame, earlier: &Reading) -> Result<Reading, Refusal> {
        self.read_picture(frame, earlier.photo.is_none().then_some(&earlier.layout))
    }

    /// Reads the board at a place that another reader may have found.
    pub(super) fn read_at(&self, frame: &Frame, layout: &Layout) -> Result<Reading, Refusal> {
        let mut layout = *layout;
        layout.look = None;
        self.inspect_at(frame, layout).reading
    }

    /// Looks where the board was, and searches the whole frame only if it is not plainly there.
    pub(crate) fn inspect(&self, frame: &Frame, known: Option<&Layout>) -> Result<Inspection, Refusal> {
        if let Some(&known) = known.filter(|known| known.holds_in(frame)) {
            let quick = self.inspect_at(frame, known);
            if quick.caption.is_some() && (quick.reading.is_ok() || quick.is_changing()) {
                return Ok(quick);
            }
        }
        Ok(self.inspect_at(frame, self.locate(frame)?))
    }

    pub(crate) fn locate(&self, frame: &Frame) -> Result<Layout, Refusal> {
        let has_glyphs = &|grid: &Grid| self.best_look(frame, grid).is_some();
        Ok(Layout::find(
            frame,
            Sought { round_tiles: &Difficulty::SHAPES, square_tiles: false, has_glyphs },
            self.pins,
        )?)
    }

    pub(crate) fn inspect_at(&self, frame: &Frame, mut layout: Layout) -> Inspection {
        let caption = layout.caption(frame);
        // The earlier reading may have been another reader's, with more looks.
        let known_look = layout.look.filter(|&index| index < self.matchers.len());
        layout.look = known_look.or_else(|| self.best_look(frame, &layout.grid));
        let matcher = layout.look.map(|index| &self.matchers[index]);
        let hardest = matcher.and_then(|matcher| hardest_shown(&matcher.look, layout.grid.shape));
        let Some((matcher, hardest)) = matcher.zip(hardest) else {
            return Inspection { layout, caption, tiles: None, reading: Err(Refusal::UnknownLook) };
        };

        let (tiles, look) = (tiles::read(frame, &layout, matcher, hardest.states()), &matcher.look);
        let measured = caption.as_ref().and_then(|caption| tiles.strength(caption));
        let is_cut_off = |(tile, centre): (&Tile, Pixel)| {
            let glyph = Area::between(centre, centre).grown(look.reach * layout.grid.pitch());
            !tile.is_sure() && frame.area().joined(glyph) != frame.area()
        };
        // An arrow cut off by the picture's edge looks askew, so report it as covered rather than turning.
        let candidates = if tiles.each.iter().zip(layout.grid.tiles()).any(is_cut_off) {
            Err(Refusal::Covered)
        } else {
            self.candidates(&tiles, look, hardest)
        };
        let reading = candidates.map(|candidates| Reading {
            candidates,
            layout,
            photo: None,
            confidences: tiles.each.iter().map(|tile| tile.confidence).collect(),
            occluded: tiles.occluded(),
            strength: measured.map(|measured| GlyphStrength { measured, usual: look.strength }),
            caption: caption.clone(),
            look: look.name.clone(),
            shows_arrows: look.turns,
        });
        Inspection { layout, caption, tiles: Some(tiles), reading }
    }

    pub(super) fn sure_tiles(&self, inspection: &Inspection) -> Option<SureTiles> {
        let tiles = inspection.tiles.as_ref()?.sure_values();
        let look = &self.matchers[inspection.layout.look?].look;
        let shape = inspection.layout.grid.shape;
        let hardest = hardest_shown(look, shape)?;
        let values: Vec<u8> = tiles.iter().map(|value| value.unwrap_or(0)).collect();
        let board = match &inspection.reading {
            Ok(reading) => reading.board(),
            Err(_) => {
                Difficulty::on(shape).find_map(|level| candidates::recounted(&values, hardest, look.turns, level))?
            }
        };
        Some(SureTiles {
            difficulty: board.difficulty(),
            values: tiles.iter().zip(board.values()).map(|(sure, &value)| sure.and(Some(value))).collect(),
            shows_arrows: look.turns,
        })
    }

    pub(crate) fn best_look(&self, frame: &Frame, grid: &Grid) -> Option<usize> {
        let fit = |(index, matcher): (usize, &Matcher)| {
            let fit = tiles::fit(frame, grid, matcher, hardest_shown(&matcher.look, grid.shape)?.states())?;
            Some((index, if index < self.profile_looks { fit + PROFILE_BONUS } else { fit }))
        };
        self.matchers.iter().enumerate().filter_map(fit).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// The solvable boards that the tiles could show, whose values are counted in the states of `hardest`.
    fn candidates(&self, tiles: &Tiles, look: &Look, hardest: Difficulty) -> Result<Candidates, Refusal> {
        if tiles.each.iter().any(|tile| tile.is_moving) {
            return Err(Refusal::Turning);
        }
        if let Some(unsure) = tiles.each.iter().position(|tile| !tile.is_sure()) {
            return Err(Refusal::Unsure { place: hardest.shape().describe(unsure) });
        }
        let values: Vec<u8> = tiles.each.iter().map(|tile| tile.value).collect();
        let boards: Vec<Board> = Difficulty::on(hardest.shape())
            .filter(|level| level.states() <= hardest.states())
            .filter(|&level| self.only_difficulty.is_none_or(|only| only == level))
            .filter_map(|level| candidates::recounted(&values, hardest, look.turns, level))
            .collect();
        Candidates::among(boards.iter().copied()).ok_or_else(|| match boards.first() {
            Some(&board) => Refusal::Unsolvable(board),
            None => Refusal::OtherDifficulty(self.only_difficulty.unwrap_or(hardest)),
        })
    }
}

/// The hardest difficulty on a shape that a look has all the glyphs for.
fn hardest_shown(look: &Look, shape: Shape) -> Option<Difficulty> {
    Difficulty::on(shape).filter(|level| look.can_show(shape, level.states())).last()
}
