//! Feeds the loop what the practice game shows, with nothing drawn or read, for runs too long for pixels.
//!
//! It is a harsher reader than the real one: a pointer on a tile, or a tile in motion, always spoils the board.

use std::collections::HashMap;
use std::sync::Mutex;

use image::{GrayImage, Luma};
use imageproc::drawing::draw_filled_rect_mut;
use imageproc::rect::Rect;

use crate::games::arrow::Board;
use crate::games::{
    AnyBoard, AnyTiles, GlyphStrength, KnownTiles, Minigames, Puzzle, Refusal, Scene, SceneReader, TileState, numbered,
};
use crate::imaging::{Area, Frame, Pixel, Scale};
use crate::practice::{Painter, Style, View};
use crate::vision::taught::{Recognition, StepInView};
use crate::vision::{Caption, Cover, Layout};

/// The factor by which frames are smaller than the screen. They show only the ticking numbers, which the loop reads
/// itself.
pub(super) const SHRINK: f32 = 10.0;

/// The row of those frames at which the popup begins.
const POPUP_TOP: i32 = 6;

type Size = (u32, u32);

/// A `SceneReader` that reports the practice game's latest view instead of reading pixels.
pub(super) struct Readings {
    minigames: Minigames,
    can_read_numbers: bool,
    is_taught: bool,
    latest: Mutex<(Option<View>, Style)>,
    layouts: Mutex<HashMap<(Puzzle, Size), Layout>>,
}

impl Readings {
    pub(super) fn new(can_read_numbers: bool, is_taught: bool) -> Self {
        Self {
            minigames: Minigames::default(),
            can_read_numbers,
            is_taught,
            latest: Mutex::default(),
            layouts: Mutex::default(),
        }
    }

    /// Keeps a view for the next reading, and returns the frame that goes with it.
    pub(super) fn show(&self, view: Option<View>, style: Style) -> Frame {
        let mut image = GrayImage::new(style.size.0 / SHRINK as u32, style.size.1 / SHRINK as u32);
        let popup = Rect::at(0, POPUP_TOP).of_size(image.width(), image.height());
        draw_filled_rect_mut(&mut image, popup, Luma([51]));
        let mut draw_number = |left: i32, top: i32, value: u32| {
            // The two halves repeat after five and seven ticks, so one of them changes.
            for (x, period) in [(left, 5), (left + 1, 7)] {
                draw_filled_rect_mut(&mut image, Rect::at(x, top).of_size(1, 4), Luma([(value % period * 20) as u8]));
            }
        };
        if let Some(view) = &view {
            draw_number(13, 0, view.tick);
            if let Some(counter) = view.counter {
                draw_number(4, if counter.is_on_popup { POPUP_TOP } else { 0 }, counter.count);
            }
        }
        // The popup's white text.
        image.put_pixel(image.width() / 2, image.height() / 2, Luma([255]));
        *self.latest.lock().unwrap() = (view, style);
        Frame::new(image)
    }

    /// The layout that the real reader finds, scaled down by `SHRINK`.
    fn layout(&self, puzzle: Puzzle, size: (u32, u32)) -> Layout {
        *self.layouts.lock().unwrap().entry((puzzle, size)).or_insert_with(|| {
            let frame = Painter::new(Style { size, ..Style::default() })
                .draw(&View::of(&puzzle.scrambled(&mut fastrand::Rng::with_seed(1))));
            let mut layout = self.minigames.locate(&frame).unwrap();
            let grid = &mut layout.grid;
            grid.centre = Pixel::new(grid.centre.x / SHRINK, grid.centre.y / SHRINK);
            grid.scale = Scale { x: grid.scale.x / SHRINK, y: grid.scale.y / SHRINK };
            layout
        })
    }
}

impl SceneReader for Readings {
    fn read(&self, _: &Frame, _: Option<&Layout>) -> Result<Scene, Refusal> {
        let (view, style) = &*self.latest.lock().unwrap();
        let view = view.as_ref().ok_or(Refusal::Blank)?;
        if view.popup_closed || view.dialog.is_some() {
            return Err(if view.popup_closed { Refusal::NoBoard } else { Refusal::Covered });
        }
        let layout = self.layout(view.puzzle, style.size);
        let button = layout.button_area().unwrap();
        let pointer = view.pointer.map(|(tip, _)| Pixel::new(tip.x / SHRINK, tip.y / SHRINK));
        let mut caption = match view.reward {
            _ if view.has_toast => Caption::stand_in(0.7, Some(12)),
            None if pointer.is_some_and(|tip| button.contains(tip)) => Caption::stand_in(0.1, None),
            None => Caption::stand_in(0.2, None),
            reward => Caption::stand_in(0.45, reward.filter(|_| self.can_read_numbers)),
        };
        caption.fill += if view.is_button_lit { 30.0 } else { 0.0 };
        caption.contrast *= if view.is_caption_faded { 0.2 } else { 1.0 };
        if view.is_darkened {
            caption.fill /= 2.0;
            caption.contrast /= 2.0;
        }
        let left_end = Pixel::new(button.left + 0.08 * button.width(), button.centre().y);
        caption.cover = view.has_toast.then_some(Cover { clear_place: Some(left_end) });

        let centres = layout.grid.tiles();
        let nearest_tile = |tip: Pixel| {
            (0..centres.len()).min_by(|&a, &b| centres[a].distance(tip).total_cmp(&centres[b].distance(tip)))
        };
        let under_pointer = pointer.filter(|&tip| layout.grid.bounds().contains(tip)).and_then(nearest_tile);
        let tiles = match (under_pointer.or(view.smudged_tile), board_in(view)) {
            (Some(hidden), _) => {
                let mut known = known_tiles(view);
                known.0[hidden] = None;
                TileState::Occluded(Refusal::Unsure { place: "a tile".to_owned() }, known)
            }
            (None, Err((refusal, part))) => TileState::Changing(refusal, part),
            (None, Ok(board)) => {
                let glyphs = if view.is_dimmed { 0.73 } else { 1.0 };
                let measured = if view.is_caption_faded { glyphs / 0.35 } else { glyphs };
                TileState::Read {
                    reading: AnyTiles::of(board).unwrap(),
                    strength: Some(GlyphStrength { measured, usual: 1.0 }),
                }
            }
        };
        Ok(Scene { layout, caption: Some(caption), tiles })
    }

    fn has_steps(&self) -> bool {
        self.is_taught
    }

    fn find_step(&self, _: &Frame) -> Recognition {
        let (view, style) = &*self.latest.lock().unwrap();
        let Some(View { menu: Some(shown), dialog: None, pointer, .. }) = view else { return Recognition::Nothing };
        let way_on = shown.way_on(style);
        if !self.is_taught || pointer.is_some_and(|(tip, _)| way_on.contains(tip)) {
            return Recognition::Nothing;
        }
        let tap = Pixel::new(way_on.centre().x / SHRINK, way_on.centre().y / SHRINK);
        Recognition::Step(StepInView {
            number: shown.menu as u32 + 1,
            tap,
            landmark: Area::between(tap, tap).grown(1.0),
        })
    }
}

/// The tiles that are at rest.
fn known_tiles(view: &View) -> KnownTiles {
    let at_rest = |value: &f32| ((value - value.round()).abs() <= 0.125).then_some(value.round() as u8);
    let mut values: Vec<Option<u8>> = view.values.iter().map(at_rest).collect();
    if let (Puzzle::Numbered(variant), Some((slide, _))) = (view.puzzle, view.sliding) {
        slide.cells(variant.side).for_each(|cell| values[cell] = None);
    }
    KnownTiles(values)
}

/// The board, unless it is between two positions.
fn board_in(view: &View) -> Result<AnyBoard, (Refusal, KnownTiles)> {
    let values: Vec<u8> = view.values.iter().map(|value| value.round() as u8).collect();
    match (view.puzzle, view.sliding) {
        (Puzzle::Numbered(variant), None) => Ok(numbered::Board::new(variant, &values).unwrap().into()),
        (Puzzle::Numbered(_), Some(_)) => Err((Refusal::Sliding, known_tiles(view))),
        // As in the real reader, an arrow within an eighth of a step counts as at rest.
        _ if view.values.iter().any(|turn| (turn - turn.round()).abs() > 0.125) => {
            Err((Refusal::Turning, known_tiles(view)))
        }
        (Puzzle::Arrow(difficulty), _) => {
            let values: Vec<u8> = values.iter().map(|value| value % difficulty.states()).collect();
            let board = Board::new(difficulty, &values).unwrap();
            if board.is_solvable() { Ok(board.into()) } else { Err((Refusal::Unsolvable(board), known_tiles(view))) }
        }
    }
}
