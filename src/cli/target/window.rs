//! The words for a search of the windows that did not end with one.

use super::list;
use crate::device::desktop::{Miss, PassedOver, SearchError};
use crate::games::Refusal;

const HOW_TO_OPEN: &str = "In Exponential Idle, tap the gift icon, then the minigame, and choose a difficulty. \
                           Keep the board and its button in view. To try arrowbot without the game, run \
                           `arrowbot practice`.";
const HOW_TO_SHOW: &str = "Bring the game's window into view, with the puzzle open in it.";

pub(super) fn explain(error: SearchError<Refusal>) -> String {
    match error {
        SearchError::CannotList(message) => message,
        SearchError::NoSuchName { text, windows } => {
            format!("no window's title or program has {text:?} in it; use part of one of these:{}", list(windows))
        }
        SearchError::NoBoard(misses) => {
            let looked_at = list(misses.iter().map(passed_over));
            format!("no window shows a board to play. Looked at:{looked_at}\n{}", advice(&misses))
        }
    }
}

pub(super) fn while_waiting(error: SearchError<Refusal>) -> (String, Option<&'static str>) {
    let SearchError::NoBoard(misses) = error else { return (explain(error), None) };
    let likely: Vec<String> = misses.iter().filter(|miss| miss.may_be_the_game).map(passed_over).collect();
    let seen = if likely.is_empty() { ".".to_owned() } else { format!(":{}", list(likely)) };
    (format!("no window shows a board to play{seen}"), Some(advice(&misses)))
}

fn advice(misses: &[PassedOver<Refusal>]) -> &'static str {
    if misses.iter().any(|miss| miss.obstruction.is_some()) { HOW_TO_SHOW } else { HOW_TO_OPEN }
}

/// Most windows have nothing to do with the game, so those get no advice.
fn passed_over(PassedOver { window, miss, obstruction, .. }: &PassedOver<Refusal>) -> String {
    let finding = match miss {
        Miss::NotCaptured(error) | Miss::Unreachable(error) => return format!("{window}: {error}"),
        Miss::NoBoard(Refusal::NoBoardInRegion) => "no board in the profile's region".to_owned(),
        Miss::NoBoard(_) => "no board".to_owned(),
        Miss::Traces(Refusal::Covered) if obstruction.is_some() => "part of a board".to_owned(),
        Miss::Traces(refusal) => return format!("{window}: {refusal}"),
    };
    match obstruction {
        Some(obstruction) => format!("{window}: {finding}, and {obstruction}"),
        None => format!("{window}: {finding}"),
    }
}

#[test]
fn windows_with_no_board_get_a_short_line_each() {
    let misses = [Refusal::NoBoard, Refusal::NoBoardInRegion].map(|refusal| PassedOver {
        window: crate::device::WindowName { id: 7, title: "Mail".to_owned(), program: "mail".to_owned() },
        miss: Miss::NoBoard(refusal),
        may_be_the_game: false,
        obstruction: None,
    });
    let lines = "\n  \"Mail\" (mail, id:7): no board\n  \"Mail\" (mail, id:7): no board in the profile's region\n";
    assert!(explain(SearchError::NoBoard(misses.into())).contains(lines));
}
