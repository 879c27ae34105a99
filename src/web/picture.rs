//! A picture's answer: a plan, or a refusal with whatever could be read.

use image::{GrayImage, Luma};
use serde::Serialize;

use super::draft::Draft;
use super::place::Place;
use super::words::{self, Explanation};
use crate::games::{AnyReading, Course, Minigames, PartialReading, Puzzle, Refusal};
use crate::imaging::{Frame, Perspective, Pitches};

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
    Read {
        place: Place,
        shows_arrows: bool,
        assumptions: Vec<String>,
    },
    /// It has a draft for each minigame that the part which was read could be of. `may_insist` says that the picture
    /// would be read if the player vouched that it is not mirrored.
    Refused {
        refusal: Explanation,
        drafts: Vec<Draft>,
        shows_arrows: bool,
        assumptions: Vec<String>,
        may_insist: bool,
    },
}

pub(super) fn read(minigames: &Minigames, picture: &Frame) -> Outcome {
    let straightened = |perspective: Perspective, puzzle: Puzzle| close_up(picture, perspective, puzzle.shape().size());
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
            let close_up = part.as_ref().map(|part| straightened(part.perspective, part.puzzles[0]));
            let shows_arrows = part.as_ref().is_some_and(|part| part.shows_arrows);
            let assumptions = part.iter().flat_map(|part| &part.assumptions).map(ToString::to_string).collect();
            let drafts = part.map(drafts).unwrap_or_default();
            let may_insist = refusal == Refusal::MaybeMirrored;
            let answer = Answer::Refused {
                refusal: words::explain(&refusal, picture, drafts.len()),
                drafts,
                shows_arrows,
                assumptions,
                may_insist,
            };
            Outcome { answer, close_up }
        }
    }
}

/// It takes the nearest pixel, since `Perspective::straighten` would add a fifth to the time of a first answer.
fn close_up(picture: &Frame, perspective: Perspective, size: Pitches) -> Frame {
    let pitch = (CLOSE_UP_WIDTH / size.x).min(perspective.pitch());
    let grey = |x: u32, y: u32| {
        let place = Pitches::new(x as f32 + 0.5, y as f32 + 0.5) * (1.0 / pitch) - size * 0.5;
        Luma([picture.grey(perspective.pixel(place))])
    };
    Frame::new(GrayImage::from_fn((size.x * pitch).ceil() as u32, (size.y * pitch).ceil() as u32, grey))
}

fn drafts(PartialReading { puzzles, values, .. }: PartialReading) -> Vec<Draft> {
    let draft =
        |puzzle: Puzzle| Draft { game: puzzle.minigame(), difficulty: puzzle.difficulty(), board: values.clone() };
    puzzles.into_iter().map(draft).collect()
}
