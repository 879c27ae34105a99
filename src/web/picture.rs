//! A picture's answer: a plan, or a refusal with whatever could be read.

use serde::Serialize;

use super::draft::Draft;
use super::place::Place;
use super::words::{self, Explanation};
use crate::games::{AnyReading, Course, Minigames, PartialReading, Puzzle};
use crate::imaging::{Frame, Perspective};

/// In pixels: sharp enough to compare tiles by, and small enough for the browser to store.
const CLOSE_UP_WIDTH: f32 = 600.0;

pub(super) struct Outcome {
    pub(super) answer: Answer,
    /// The board alone, upright and seen from straight ahead.
    pub(super) close_up: Option<Frame>,
}

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub(super) enum Answer {
    Read { place: Place, shows_arrows: bool, assumptions: Vec<&'static str> },
    Refused { refusal: Explanation, draft: Option<Draft>, shows_arrows: bool },
}

pub(super) fn read(minigames: &Minigames, picture: &Frame) -> Outcome {
    let straightened = |perspective: Perspective, puzzle: Puzzle| {
        let size = puzzle.shape().size();
        perspective.straighten(picture, size, CLOSE_UP_WIDTH / size.x)
    };
    match minigames.read_picture(picture) {
        Ok(reading) => {
            let Course { board, moves } = Course::of(reading.board());
            let answer = Answer::Read {
                place: Place::at_start(&board, moves),
                shows_arrows: matches!(&reading, AnyReading::Arrow(reading) if reading.shows_arrows),
                assumptions: minigames.assumptions(&reading, picture),
            };
            Outcome { answer, close_up: Some(straightened(reading.perspective(), board.puzzle())) }
        }
        Err(refusal) => {
            let part = minigames.read_part(picture, &refusal);
            let close_up = part.as_ref().map(|part| straightened(part.perspective, part.puzzle));
            let shows_arrows = part.as_ref().is_some_and(|part| part.shows_arrows);
            let answer = Answer::Refused {
                refusal: words::explain(&refusal, part.is_some()),
                draft: part.map(draft),
                shows_arrows,
            };
            Outcome { answer, close_up }
        }
    }
}

fn draft(PartialReading { puzzle, values, .. }: PartialReading) -> Draft {
    Draft { game: puzzle.minigame(), difficulty: puzzle.difficulty(), board: values }
}
