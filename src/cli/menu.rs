//! A list to choose from, for players who have no terminal of their own and cannot have the window.

use std::ffi::OsString;
use std::path::Path;

use clap::Parser;

use super::Arguments;
use super::failure::Outcome;
use super::terminal::{ask, note, numbered, picked, report};
use crate::app::PracticeProcess;
use crate::games::Wanted;
use crate::games::arrow::typed::could_be_part;
use crate::problem::Problem;
use crate::store::files;

#[derive(Clone, Copy)]
enum Choice {
    Run(&'static [&'static str]),
    SolveScreenshot,
    OpenPractice,
}

/// The menu takes no flags, so it must not be held to a minigame that the settings name.
const ANY_GAME: &str = "--game=any";

const ENTRIES: [(&str, Choice); 9] = [
    ("Play the minigame that is open in your emulator", Choice::Run(&["play", ANY_GAME])),
    ("Play over adb, leaving the mouse free", Choice::Run(&["play", "--adb", ANY_GAME])),
    ("Solve a screenshot or a typed board", Choice::SolveScreenshot),
    ("Watch a demo", Choice::Run(&["demo"])),
    ("Open the practice game", Choice::OpenPractice),
    ("Find out why it does not play", Choice::Run(&["doctor", ANY_GAME])),
    ("Show the stars earned", Choice::Run(&["stats"])),
    ("Show what happened in the latest runs", Choice::Run(&["history"])),
    ("Make a bug report", Choice::Run(&["report", ANY_GAME])),
];

pub(super) fn run(config: Option<&Path>) -> Outcome {
    let list = numbered(&ENTRIES);
    let mut practice = None;
    loop {
        let prompt = format!(
            "\narrowbot {}\n{list}\n\nType a number and press Enter. Enter alone closes this.",
            env!("CARGO_PKG_VERSION")
        );
        let Some(answer) = ask(&prompt) else { return Ok(()) };
        let words = match picked(&ENTRIES, &answer) {
            None => {
                note(format!("There is no choice {answer:?}."));
                continue;
            }
            Some(Choice::SolveScreenshot) => {
                match ask("Drag the screenshot into this window, or type the board. Then press Enter.") {
                    Some(board) if is_typed_board(&board) => {
                        ["solve", ANY_GAME, "--board", &board].map(OsString::from).into()
                    }
                    Some(path) => solve_words(&files::pasted_path(&path)),
                    None => continue,
                }
            }
            Some(Choice::OpenPractice) => {
                note(open_practice(&mut practice));
                continue;
            }
            Some(Choice::Run(words)) => words.iter().map(OsString::from).collect(),
        };
        report(run_words(words, config));
    }
}

/// Returns what to tell the player.
fn open_practice(practice: &mut Option<PracticeProcess>) -> String {
    if practice.as_mut().is_some_and(PracticeProcess::is_open) {
        return "The practice game is open already. Choose 1 to have it played.".to_owned();
    }
    match PracticeProcess::open(Wanted::Any) {
        Ok(game) => {
            *practice = Some(game);
            "The practice game is open. Tap it yourself, or choose 1 to have it played.".to_owned()
        }
        Err(failure) => failure,
    }
}

/// It may be mistyped, so its words are not all checked.
fn is_typed_board(answer: &str) -> bool {
    let (words, parts) =
        (answer.split_whitespace().count(), answer.split_whitespace().filter(|word| could_be_part(word)).count());
    2 * parts > words && !Path::new(answer).exists()
}

pub(super) fn run_words(words: Vec<OsString>, config: Option<&Path>) -> Outcome {
    let arguments =
        Arguments::try_parse_from([OsString::from("arrowbot")].into_iter().chain(words)).map_err(Problem::fact)?;
    Arguments { config: config.map(Path::to_owned), ..arguments }.run()
}

/// Solves a screenshot, with the overlay beside it under a name that is free.
pub(super) fn solve_words(screenshot: &Path) -> Vec<OsString> {
    let mut overlay = OsString::from("--overlay=");
    overlay.push(files::name_for_overlay(screenshot));
    vec!["solve".into(), ANY_GAME.into(), overlay, "--".into(), screenshot.into()]
}
