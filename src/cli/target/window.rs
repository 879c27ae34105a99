//! Finds the game's window: by name where that is enough, and otherwise by looking for a board.

use super::Opened;
use crate::cli::failure::Failure;
use crate::device::desktop::{self, Desktop, Listed};
use crate::games::Refusal;
use crate::games::arrow::Reader;

const HOW_TO_OPEN: &str = "In Exponential Idle, tap the gift icon, then the Arrow Puzzle, and choose a difficulty. Keep all of \
                           the game's window in view. To try arrowbot without the game, run `arrowbot practice` first.";

pub(in crate::cli) fn open(desktop: Desktop, text: Option<&str>, reader: &Reader) -> Result<Opened, Failure> {
    let caveat = desktop.caveat().map_or_else(String::new, |caveat| format!("\n{caveat}"));
    let chosen = choose(&desktop, text, reader).map_err(|problem| Failure::no_answer(problem + &caveat))?;
    let description = chosen.name.to_string();
    Ok((Box::new(desktop.open(chosen).map_err(Failure::no_answer)?), description))
}

fn list<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    let lines: String = items.into_iter().map(|item| format!("\n  {item}")).collect();
    if lines.is_empty() { "\n  (none)".to_owned() } else { lines }
}

fn choose(desktop: &Desktop, text: Option<&str>, reader: &Reader) -> Result<Listed, String> {
    let all = desktop.windows().map_err(|error| error.to_string())?;
    let candidates = text.map_or_else(|| all.clone(), |text| desktop::matching(&all, text));
    match (text, &candidates[..]) {
        (Some(text), []) => {
            return Err(format!(
                "no window's title or program has {text:?} in it; use part of one of these:{}",
                list(all.iter().map(|window| &window.name))
            ));
        }
        // A named window may show its board later.
        (Some(_), [only]) => return Ok(only.clone()),
        _ => {}
    }
    let looked: Vec<(&Listed, Result<(), String>)> =
        candidates.iter().map(|window| (window, find_board(desktop, window, reader))).collect();
    let with_boards: Vec<&Listed> =
        looked.iter().filter(|(_, found)| found.is_ok()).map(|(window, _)| *window).collect();
    match with_boards[..] {
        [only] => Ok(only.clone()),
        [] => {
            let reasons =
                looked.iter().filter_map(|(window, found)| Some(format!("{}: {}", window.name, found.as_ref().err()?)));
            Err(format!("no window shows an Arrow Puzzle board. Looked at:{}\n{HOW_TO_OPEN}", list(reasons)))
        }
        _ => Err(format!(
            "several windows show a board; choose one by its title or its id, as in `--window id:{}`:{}",
            with_boards[0].name.id,
            list(with_boards.iter().map(|window| &window.name))
        )),
    }
}

fn find_board(desktop: &Desktop, window: &Listed, reader: &Reader) -> Result<(), String> {
    let (frame, shot) = desktop.capture(window).map_err(|error| error.to_string())?;
    let layout = reader.locate(&frame).map_err(|refusal| match refusal {
        Refusal::NoBoard | Refusal::Blank => "no board".to_owned(),
        other => other.to_string(),
    })?;
    // Where pixels come from the monitor, a window behind the game seems to show the game's board.
    desktop.reach(window, shot, layout.grid.centre).map(drop).map_err(|error| error.to_string())
}
