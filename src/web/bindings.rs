//! The functions that JavaScript calls.

use std::cell::RefCell;

use serde::Serialize;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::catalogue;
use super::draft::Draft;
use super::picture::{self, Outcome};
use super::place::Place;
use crate::games::{Effort, Minigames, Puzzle};
use crate::imaging::Frame;

thread_local! {
    static MINIGAMES: RefCell<Minigames> = RefCell::default();
}

fn json(value: &impl Serialize) -> Result<String, JsError> {
    Ok(serde_json::to_string(value)?)
}

/// Makes a puzzle's tables, by solving one of its boards. It is counted as in `puzzles`.
#[wasm_bindgen]
pub fn prepare(index: usize) {
    if let Some(puzzle) = Puzzle::all().nth(index) {
        puzzle.scrambled(&mut fastrand::Rng::with_seed(1)).solve(Effort::Most);
    }
}

#[wasm_bindgen]
pub fn puzzles() -> Result<String, JsError> {
    json(&catalogue::all())
}

/// A draft's flaw, or null.
#[wasm_bindgen]
pub fn check(draft: &str) -> Result<String, JsError> {
    json(&serde_json::from_str::<Draft>(draft)?.check().err())
}

#[wasm_bindgen]
pub fn solve(draft: &str) -> Result<String, JsError> {
    json(&serde_json::from_str::<Draft>(draft)?.solve())
}

/// What to show for a stored place, or null if that is damaged.
#[wasm_bindgen]
pub fn view(place: &str) -> Result<String, JsError> {
    json(&serde_json::from_str::<Place>(place).ok().and_then(|place| place.view()))
}

/// A picture that is being handed in. It arrives in strips, so that a large one is never held in colour.
#[wasm_bindgen]
pub struct Picture {
    width: u32,
    height: u32,
    greys: Vec<u8>,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Reply {
    pub json: String,
    /// The board alone, upright, as rows of greys. It is empty if none was found.
    pub close_up: Vec<u8>,
    pub close_up_width: u32,
}

#[wasm_bindgen]
impl Picture {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, greys: Vec::with_capacity(width as usize * height as usize) }
    }

    pub fn add_rows(&mut self, rows: u32, rgba: &[u8]) -> Result<(), JsError> {
        let strip = Frame::from_rgba(self.width, rows, rgba).ok_or_else(|| JsError::new("the rows are not whole"))?;
        self.greys.extend_from_slice(strip.image());
        Ok(())
    }

    /// `gear_on_left` is the player's word that the game itself has it there.
    pub fn read(self, gear_on_left: bool) -> Result<Reply, JsError> {
        let frame = Frame::from_greys(self.width, self.height, self.greys);
        let frame = frame.ok_or_else(|| JsError::new("rows are missing"))?;
        let Outcome { answer, close_up } = MINIGAMES.with_borrow_mut(|minigames| {
            minigames.arrow.allow_gear_on_left(gear_on_left);
            picture::read(minigames, &frame)
        });
        Ok(Reply {
            json: json(&answer)?,
            close_up_width: close_up.as_ref().map_or(0, Frame::width),
            close_up: close_up.map(|frame| frame.into_image().into_raw()).unwrap_or_default(),
        })
    }
}
