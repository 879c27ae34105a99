//! What several commands share: the reader, pictures and typed boards.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use super::failure::Failure;
use crate::app;
use crate::games::arrow::{Difficulty, typed};
use crate::games::{Minigames, Mistake, Puzzle, Wanted};
use crate::imaging::Picture;
use crate::store::pictures::Input;
use crate::store::settings::Settings;
use crate::store::{files, profiles};
use crate::vision::Profile;

pub(super) fn profile(settings: &Settings) -> Result<Profile, Failure> {
    Ok(settings.profile.as_deref().map(profiles::load).transpose()?.unwrap_or_default())
}

pub(super) fn minigames(settings: &Settings) -> Result<Minigames, Failure> {
    Ok(app::reader(settings.game, profile(settings)?, settings))
}

/// The wanted minigames that have a difficulty, each at that one. There is one at least.
pub(super) fn puzzles_of(wanted: Wanted, difficulty: Difficulty) -> Result<Vec<Puzzle>, Failure> {
    let fits = |puzzle: &Puzzle| wanted.includes(puzzle.minigame()) && puzzle.difficulty() == difficulty;
    let puzzles: Vec<Puzzle> = Puzzle::all().filter(fits).collect();
    if puzzles.is_empty() {
        return Err(Mistake::NoSuchLevel(difficulty).into());
    }
    Ok(puzzles)
}

/// A dash stands for standard input.
pub(super) fn open_input(path: &Path) -> Result<Input, Failure> {
    Ok(if path == Path::new("-") { Input::standard()? } else { Input::open(path)? })
}

pub(super) fn open_picture(path: &Path) -> Result<Picture, Failure> {
    Ok(open_input(path)?.picture()?)
}

/// Joins up a board that the shell has split, as in `--board 123 412 341`.
///
/// clap could take several values, but would then also take the screenshot in `calibrate --board 123412341 shot.png`.
pub(super) fn with_boards_joined(words: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let (mut joined, mut is_in_board): (Vec<OsString>, bool) = (Vec::new(), false);
    for word in words {
        let is_part = word.to_str().is_some_and(typed::could_be_part) && !Path::new(&word).is_file();
        match joined.last_mut() {
            Some(board) if is_in_board && is_part => board.extend([" ".into(), word]),
            last => {
                let follows_flag = last.is_some_and(|last| last == "--board") && word != "-";
                is_in_board = follows_flag || word.as_encoded_bytes().starts_with(b"--board=");
                joined.push(word);
            }
        }
    }
    joined
}

/// The text of `--board`, which is on standard input if it is a dash.
pub(super) fn board_text(argument: &str) -> Result<String, Failure> {
    if argument != "-" {
        return Ok(argument.to_owned());
    }
    files::read_text(io::stdin().lock()).map_err(|error| {
        Failure::usage(format!("cannot read the board from standard input: {error}"), "Check what is sent there.")
    })
}
