//! How the page tells of a problem, and its way to each fix.

use serde::Serialize;

use crate::english::capitalised;
use crate::games::Refusal;
use crate::problem::{Explain, Fix};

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

/// `drafts` counts the ways to correct the board that the page has to offer, which are better than any fix.
pub(super) fn explain(refusal: &Refusal, drafts: usize) -> Explanation {
    let problem = refusal.problem();
    let next_step = match drafts {
        0 => problem.next_step(directions),
        1 => format!("{} Or correct it by hand.", problem.advice),
        _ => format!(
            "{} Or correct it by hand. The picture leaves open which minigame it is, so choose that.",
            problem.advice
        ),
    };
    Explanation { reason: capitalised(&problem.what), next_step }
}
