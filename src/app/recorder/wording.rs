//! The text of a run's notifications.

use std::time::Duration;

use crate::app::RunState;
use crate::app::history::{earnings, length};
use crate::app::notify::Kind;
use crate::app::run_state::Wait;
use crate::device::android::serials::without_serials;
use crate::english::capitalised;
use crate::problem::Problem;
use crate::store::history::Run;

/// Some sentences, and then what the run has come to.
pub(super) fn message(sentences: &str, state: &RunState, run: &Run) -> String {
    let now = state.now();
    let (played, lost) = (length(state.played(now)), length(state.breaks.length(now)));
    let puzzles: Vec<String> = state.levels.iter().map(|(puzzle, _)| format!("the {puzzle},")).collect();
    let source = if puzzles.is_empty() { String::new() } else { format!(" from {}", puzzles.join(" and ")) };
    let earnings = earnings(state.totals.boards, state.totals.stars);
    let target = &run.target;
    without_serials(&format!(
        "{sentences}\nPlayed for {played}, and lost {lost} to waits and pauses. {earnings}{source} on {target}."
    ))
}

pub(super) fn wait(kind: Kind, wait: &Wait) -> String {
    let lead = if kind == Kind::NeedsPlayer { "Needs you" } else { "Waiting" };
    format!("{lead} since {}: {}", wait.since.format("%R"), sentences(&wait.problem.clone().public()))
}

pub(super) fn resumed(wait: &Wait) -> String {
    format!("Playing again, after {}.", length(wait.length))
}

pub(super) fn about_to_resume(left: Duration) -> String {
    format!("Taking the mouse again in {}. Move it to go on with your own work.", length(left))
}

pub(super) fn ending(kind: Kind, problem: &Problem) -> String {
    format!("{}: {}", capitalised(kind.code()), sentences(problem))
}

/// With the advice that holds anywhere, since a phone has none of the front ends' fixes.
fn sentences(problem: &Problem) -> String {
    format!("{}.", problem.to_string().trim_end_matches('.'))
}
