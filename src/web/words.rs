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
        Fix::CheckSuspects => "check the marked ones first",
        _ => return None,
    };
    Some(way.to_owned())
}

/// `can_be_corrected` says whether the page has a part of the board to offer, which is better than any fix.
pub(super) fn explain(refusal: &Refusal, can_be_corrected: bool) -> Explanation {
    let problem = refusal.problem();
    let next_step = if can_be_corrected {
        format!("{} Or correct it by hand.", problem.advice)
    } else {
        problem.next_step(directions)
    };
    Explanation { reason: capitalised(&problem.what), next_step }
}
