//! How the page tells of a problem, and its way to each fix.

use serde::Serialize;

use crate::english::capitalised;
use crate::games::Refusal;
use crate::imaging::Frame;
use crate::problem::Fix;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Explanation {
    pub(super) reason: String,
    pub(super) next_step: String,
}

/// The page has no settings and no devices, so most fixes never come up.
pub(crate) fn directions(fix: &Fix) -> Option<String> {
    let way = match fix {
        Fix::Calibrate => "enter the board by hand",
        Fix::Set("gear_on_left", _) => "press the button below",
        Fix::CheckSuspects => "compare the marked ones with the game",
        _ => return None,
    };
    Some(way.to_owned())
}

/// Words a refusal. `drafts` counts the ways to correct the board that the page offers, which are better than any fix.
pub(super) fn explain(refusal: &Refusal, picture: &Frame, drafts: usize) -> Explanation {
    let problem = refusal.problem_with(picture);
    let next_step = match drafts {
        0 => problem.next_step(directions),
        1 => format!("{} Or correct it by hand.", problem.advice),
        _ => format!("{} Or correct it by hand. Is it the 15-Puzzle, which has a gap, or the Torus?", problem.advice),
    };
    Explanation { reason: capitalised(&problem.what), next_step }
}
