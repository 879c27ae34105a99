//! Feeds the loop what the practice game shows, with nothing drawn or read, for runs too long for pixels.
//!
//! It is a harsher reader than the real one: a pointer on a tile, or a tile in motion, always spoils the board.

use std::collections::HashMap;
use std::sync::Mutex;

use image::{GrayImage, Luma};

use crate::games::arrow::{Arrow, Board, Difficulty};
use crate::games::{Game, GlyphStrength, Level, Refusal, Scene, TileState};
use crate::imaging::{Frame, Gesture, Pixel, Scale};
use crate::practice::{Painter, Style, View};
use crate::vision::{Caption, Cover, Layout};

/// Frames are so many times smaller than the screen. They show only the ticking numbers, which the loop looks at itself.
pub(super) const SHRINK: f32 = 10.0;

type Size = (u32, u32);

/// The Arrow Puzzle, with the latest view in place of a reader.
pub(super) struct Readings {
    arrow: Arrow,
    can_read_numbers: bool,
    latest: Mutex<(Option<View>, Style)>,
    layouts: Mutex<HashMap<(Difficulty, Size), Layout>>,
}

impl Readings {
    pub(super) fn new(can_read_numbers: bool) -> Self {
        Self { arrow: Arrow::default(), can_read_numbers, latest: Mutex::default(), layouts: Mutex::default() }
    }

    /// Keeps a view for the next reading, and returns the frame that goes with it.
    pub(super) fn show(&self, view: Option<View>, style: Style) -> Frame {
        let mut image = GrayImage::new(style.size.0 / SHRINK as u32, style.size.1 / SHRINK as u32);
        let tick = view.as_ref().map_or(0, |view| view.tick);
        (2..6).for_each(|row| image.put_pixel(5 + tick % 17, row, Luma([70])));
        // The popup's white text.
        image.put_pixel(image.width() / 2, image.height() / 2, Luma([255]));
        *self.latest.lock().unwrap() = (view, style);
        Frame::new(image)
    }

    /// As the real reader finds it, shrunk.
    fn layout(&self, difficulty: Difficulty, size: (u32, u32)) -> Layout {
        *self.layouts.lock().unwrap().entry((difficulty, size)).or_insert_with(|| {
            let frame = Painter::new(Style { size, ..Style::default() }).draw(&View::of(&Board::solved(difficulty)));
            let mut layout = self.arrow.reader.locate(&frame).unwrap();
            let grid = &mut layout.grid;
            grid.centre = Pixel::new(grid.centre.x / SHRINK, grid.centre.y / SHRINK);
            grid.scale = Scale { x: grid.scale.x / SHRINK, y: grid.scale.y / SHRINK };
            layout
        })
    }
}

impl Game for Readings {
    type Board = Board;
    type Move = usize;
    type Reading = Board;

    fn read(&self, _: &Frame, _: Option<&Layout>) -> Result<Scene<Board>, Refusal> {
        let (view, style) = &*self.latest.lock().unwrap();
        let view = view.as_ref().ok_or(Refusal::Blank)?;
        if view.popup_closed || view.dialog.is_some() {
            return Err(if view.popup_closed { Refusal::NoBoard } else { Refusal::Covered });
        }
        let layout = self.layout(view.difficulty, style.size);
        let button = layout.button_area().unwrap();
        let pointer = view.pointer.map(|(tip, _)| Pixel::new(tip.x / SHRINK, tip.y / SHRINK));
        let mut caption = match view.reward {
            _ if view.has_toast => Caption::stand_in(0.7, Some(12)),
            None if pointer.is_some_and(|tip| button.contains(tip)) => Caption::stand_in(0.1, None),
            None => Caption::stand_in(0.2, None),
            reward => Caption::stand_in(0.45, reward.filter(|_| self.can_read_numbers)),
        };
        let left_end = Pixel::new(button.left + 0.08 * button.width(), button.centre().y);
        caption.cover = view.has_toast.then_some(Cover { clear_place: Some(left_end) });

        // As in the real reader, an arrow within an eighth of a step counts as at rest.
        let values: Vec<u8> = view.turns.iter().map(|turn| turn.round() as u8 % view.difficulty.states()).collect();
        let board = Board::new(view.difficulty, &values).unwrap();
        let tiles = if pointer.is_some_and(|tip| layout.grid.bounds().contains(tip)) {
            TileState::Marked(Refusal::Unsure { place: "the pointer".to_owned() })
        } else if view.turns.iter().any(|turn| (turn - turn.round()).abs() > 0.125) {
            TileState::Changing(Refusal::Turning)
        } else if !board.is_solvable() {
            TileState::Changing(Refusal::Unsolvable(board))
        } else {
            let measured = if view.is_dimmed { 0.73 } else { 1.0 };
            TileState::Read { reading: board, strength: Some(GlyphStrength { measured, usual: 1.0 }) }
        };
        Ok(Scene { layout, caption: Some(caption), tiles })
    }

    fn board(reading: &Board) -> Board {
        *reading
    }

    fn board_following(reading: &Board, in_play: &Board) -> Option<Board> {
        (reading.difficulty() == in_play.difficulty()).then_some(*reading)
    }

    fn is_solved(board: &Board) -> bool {
        Arrow::is_solved(board)
    }

    fn plan(&self, board: &Board) -> Vec<usize> {
        self.arrow.plan(board)
    }

    fn apply(board: &mut Board, next: &usize) {
        Arrow::apply(board, next);
    }

    fn moves_commute(board: &Board) -> bool {
        Arrow::moves_commute(board)
    }

    fn gesture(next: &usize, tiles: &[Pixel]) -> Gesture {
        Arrow::gesture(next, tiles)
    }

    fn level(board: &Board) -> Level {
        Arrow::level(board)
    }

    fn levels() -> Vec<Level> {
        Arrow::levels()
    }
}
