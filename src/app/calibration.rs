//! Teaches the reader a look of the Arrow Puzzle. A front end gets the labels in its own way, between `inspect` and `learn`.

pub(crate) mod live;

use crate::games::arrow::labels::{self, Contradiction};
use crate::games::arrow::learn::{self, Example, LearnError};
use crate::games::arrow::{Inspection, Reader};
use crate::games::{Mistake, Refusal};
use crate::imaging::Frame;
use crate::vision::Profile;

#[derive(Debug)]
pub(crate) enum CalibrationError {
    Photo,
    OtherMinigame,
    NoBoard(Refusal),
    /// The built-in looks are sure that the tiles show something else than the labels say.
    Contradicted(Box<Contradiction>),
    Mislabelled(Mistake),
    NotLearnt(LearnError),
}

/// Why nothing was learnt.
#[derive(Debug)]
pub(crate) struct Rejection {
    /// The index of the example that is at fault.
    pub(crate) example: usize,
    pub(crate) cause: CalibrationError,
}

/// A profile that reads every example as it is labelled.
pub(crate) struct Lesson {
    pub(crate) profile: Profile,
    /// How sure it is of the examples' least sure tile, from 0.5 to 1.
    #[cfg_attr(not(feature = "gui"), expect(dead_code, reason = "only the window shows it"))]
    pub(crate) least_confidence: f32,
}

/// Finds the board in a picture, and reads as much of it as is known already.
pub(crate) fn inspect(frame: &Frame, reader: &Reader) -> Result<Inspection, CalibrationError> {
    reader.inspect(frame, None).map_err(|refusal| match refusal {
        _ if refusal.is_other_minigame() => CalibrationError::OtherMinigame,
        _ if reader.finds_photo_in(frame) => CalibrationError::Photo,
        other => CalibrationError::NoBoard(other),
    })
}

/// Checks the labels, and adds their looks to `base`. A player who `insists` overrules the built-in looks.
pub(crate) fn learn(base: Profile, examples: &[Example], insists: bool) -> Result<Lesson, Rejection> {
    for (index, example) in examples.iter().enumerate() {
        check_labels(example, insists).map_err(|cause| Rejection { example: index, cause })?;
    }
    let profile = learn::learn(base, examples)
        .map_err(|error| Rejection { example: error.example(), cause: CalibrationError::NotLearnt(error) })?;
    let confidences = |example: &Example| {
        let reader = Reader::with(profile.clone(), Some(example.board.difficulty()));
        let reading = reader.inspect(&example.frame, None).and_then(|inspection| inspection.reading);
        reading.expect("a look is learnt only if it reads every example").confidences().to_vec()
    };
    let least_confidence = examples.iter().flat_map(confidences).fold(1.0, f32::min);
    Ok(Lesson { profile, least_confidence })
}

fn check_labels(Example { frame, layout, board }: &Example, insists: bool) -> Result<(), CalibrationError> {
    match labels::contradiction(frame, layout, *board) {
        Some(contradiction) if !insists => Err(CalibrationError::Contradicted(contradiction.into())),
        _ if board.is_solvable() => Ok(()),
        _ => Err(CalibrationError::Mislabelled(Mistake::UnsolvableArrows { has_suspects: false })),
    }
}
