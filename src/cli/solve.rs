//! `arrowbot solve`.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use super::common;
use super::failure::{Failure, Outcome};
use super::flags::MinigameFlags;
use super::show::{self, Answer};
use super::terminal::{note, print};
use crate::app::stars;
use crate::games::arrow::typed::{self, Order, Typed};
use crate::games::arrow::{Board, Reading, Solution};
use crate::games::{
    AnyBoard, AnyReading, Effort, Minigame, Minigames, Mistake, Move, PartialReading, Puzzle, Stars, Wanted, numbered,
};
use crate::imaging::Picture;
use crate::messages::Explain;
use crate::problem::Problem;
use crate::store::settings::Settings;
use crate::store::{files, pictures};

const EXAMPLES: &str = "\
Examples:
  arrowbot solve screenshot.png
  arrowbot solve screenshot.png --overlay taps.png
  arrowbot solve --board \"123 412 341\"
  arrowbot solve --board \"1212 12222 222222 2221111 211121 21122 2212\"
  arrowbot solve --board \"3 2 5 / 6 8 7 / 1 4 0\"
  arrowbot solve --board \"3 1 2 / 4 5 6 / 7 8 9\"";

#[derive(Args)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", typed::tile_order()))]
#[command(group(ArgGroup::new("input").required(true).args(["image", "board"])))]
pub(super) struct Arguments {
    /// A screenshot or a photo of the screen (PNG, JPEG, WebP or BMP), or a text file with a board; - is standard input
    #[arg(value_name = "FILE")]
    image: Option<PathBuf>,
    /// A board typed as digits, arrows, U R D L, or numbers with 0 for a gap; or - for standard input
    #[arg(long, value_name = "DIGITS")]
    board: Option<String>,
    /// For arrows, the digit that means up: 1 as the game shows it, or 0
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    up: Option<u8>,
    /// Write the picture with the taps or the steps drawn on it
    #[arg(long, value_name = "OUT.png", conflicts_with = "board")]
    overlay: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    minigame: MinigameFlags,
}

pub(super) fn run(arguments: Arguments, config: Option<&Path>) -> Outcome {
    let settings = arguments.minigame.settings(config, Vec::new())?;
    let Some(file) = &arguments.image else {
        let text = common::board_text(arguments.board.as_deref().unwrap_or_default())?;
        return solve_text(&arguments, &text, &settings);
    };
    let is_board =
        |text: &str| typed::parse(text, None, None).is_ok() || numbered::typed::parse(text, Wanted::Any, None).is_ok();
    if !file.exists() && file.to_str().is_some_and(is_board) {
        return Err(Failure::usage("there is no picture of that name", "If it is a board, put --board before it."));
    }
    let input = common::open_input(file)?;
    if let Some(text) = input.text() {
        if arguments.overlay.is_some() {
            note("That file is text, so no picture is drawn.");
        }
        return solve_text(&arguments, &text, &settings);
    }
    if arguments.up.is_some() {
        return Err(Failure::usage("--up is for a typed board", "Leave it out."));
    }
    if arguments.overlay.as_ref().is_some_and(|out| files::are_same(out, file)) {
        return Err(Failure::usage("the overlay would replace your screenshot", "Give it another name."));
    }
    solve_picture(&arguments, input.picture()?, &common::minigames(&settings)?)
}

fn solve_picture(arguments: &Arguments, picture: Picture, minigames: &Minigames) -> Outcome {
    let frame = picture.frame();
    let reading = minigames.read_picture(&frame).map_err(|refusal| {
        let correction = minigames.read_part(&frame, &refusal).map(|part| how_to_correct(&part));
        let problem = refusal.problem_with(&frame);
        Failure::NoAnswer(match correction {
            Some(details) => Problem { details, ..problem },
            None => problem,
        })
    })?;
    let board = reading.board();
    let moves = board.solve(Effort::Most).expect("only solvable boards are read");
    minigames.assumptions(&reading, &frame).into_iter().for_each(note);
    if let Some(out) = &arguments.overlay {
        pictures::save(out, reading.overlay(picture.into_rgb(), &moves))?;
        note(format!("Wrote {}.", out.display()));
    }
    if arguments.json {
        return print(show::json(&Answer::new(&board, &moves, Some(&reading))));
    }
    let plan = match &reading {
        AnyReading::Arrow(reading) => taps_in_words(reading, &moves),
        AnyReading::Numbered(reading) => steps_in_words(&reading.board, &moves),
    };
    let offer = reading
        .reward()
        .map(|reward| format!(" The button offers {}.", stars::named(Stars { read: reward, ..Stars::default() })));
    print(format!("{plan}{}", offer.unwrap_or_default()))
}

/// The command that solves a part-read picture's board, once the player has corrected it.
fn how_to_correct(part: &PartialReading) -> Vec<String> {
    let (key, options, first, between_tiles, between_lines) = match part.puzzles[0] {
        Puzzle::Arrow(_) => ("where 1 is up and the rest follow clockwise", " --up 1", 1, "", " "),
        Puzzle::Numbered(_) => ("with 0 for a gap", "", 0, " ", " / "),
    };
    let mut tiles = part.values.iter().map(|value| value.map_or("?".to_owned(), |value| (value + first).to_string()));
    let line = |length: usize| tiles.by_ref().take(length).collect::<Vec<String>>().join(between_tiles);
    let board = part.puzzles[0].shape().lines().into_iter().map(line).collect::<Vec<String>>().join(between_lines);
    let task = if part.values.contains(&None) { "fill in each ?" } else { "correct it" };
    let mut lines = vec![format!("Or {task} here, {key}:"), format!("  arrowbot solve{options} --board \"{board}\"")];
    lines.extend(part.assumptions.iter().map(ToString::to_string));
    lines
}

fn taps_in_words(reading: &Reading, moves: &[Move]) -> String {
    let board = reading.board();
    // A solved hexagon does not show which difficulty it was.
    let is_either = board.is_solved() && reading.candidates.could_be_expert();
    let level = if is_either { "Hard or Expert".to_owned() } else { board.difficulty().to_string() };
    let plan = show::plan(&board, &Solution::of(&board, moves), (!reading.shows_arrows).then_some(1));
    format!("{level}: {}\n\n{plan}", board.as_shown())
}

fn steps_in_words(board: &numbered::Board, moves: &[Move]) -> String {
    format!("{}: {board}\n\n{}", board.variant(), show::steps(board, moves))
}

fn solve_text(arguments: &Arguments, text: &str, settings: &Settings) -> Outcome {
    let (wanted, difficulty) = (settings.game, settings.difficulty);
    let as_numbers = |wanted: Wanted| numbered::typed::parse(text, wanted, difficulty);
    if !wanted.includes(Minigame::Arrow) {
        return solve_typed_numbers(&as_numbers(wanted)?, arguments.json);
    }
    match typed::parse(text, arguments.up, difficulty) {
        Ok(typed) => solve_typed_arrows(&typed, arguments.json),
        Err(_) if wanted == Wanted::Any && numbered::typed::may_be_meant(text) => {
            solve_typed_numbers(&as_numbers(wanted)?, arguments.json)
        }
        Err(error) => Err(as_numbers(Wanted::Any)
            .map_or(error.into(), |board| Mistake::OtherMinigame(board.variant().kind.minigame()).into())),
    }
}

fn solve_typed_numbers(board: &numbered::Board, json: bool) -> Outcome {
    let unsolvable =
        || Mistake::UnsolvableNumbers.problem().with_details([format!("It was taken as {}.", board.variant())]);
    let moves = board.solve(Effort::Most).ok_or_else(|| Failure::no_answer(unsolvable()))?;
    print(if json { show::json(&Answer::new(&(*board).into(), &moves, None)) } else { steps_in_words(board, &moves) })
}

fn solve_typed_arrows(typed: &Typed, json: bool) -> Outcome {
    let board = AnyBoard::from(typed.board);
    let moves = board.solve(Effort::Most).ok_or_else(|| Failure::no_answer(unsolvable(typed)))?;
    doubts(typed).into_iter().for_each(note);
    if json {
        note(format!("{typed}."));
        return print(show::json(&Answer::new(&board, &moves, None)));
    }
    let solution = Solution::of(&typed.board, &moves);
    print(format!("{typed}.\n\n{}", show::plan(&typed.board, &solution, typed.up)))?;
    if typed.order == Order::ColumnsOnLines && !moves.is_empty() {
        print(format!("\n{}", show::taps_as_typed(&typed.board, &solution)))?;
    }
    Ok(())
}

/// The other ways in which a typed board could have been meant.
fn doubts(typed: &Typed) -> Vec<String> {
    let (up, is_solvable) = (typed.up.unwrap_or_default(), typed.board.is_solvable());
    let doubts = [
        (
            typed.is_solvable_by_rows(),
            "Taken as columns. If you typed it row by row as on the screen, put a space between the rows.".to_owned(),
        ),
        (
            typed.could_be_expert && !typed.board.is_solved(),
            "Taken as Hard. If it is a part-played Expert board, add --difficulty expert.".to_owned(),
        ),
        (
            typed.may_be_hard(),
            format!(
                "Taken as Expert, but with only {up} and {} it may be Hard. If so, type {} for down.",
                up + 3,
                up + 1
            ),
        ),
        (
            typed.order == Order::ColumnsOnLines && is_solvable,
            "Taken as columns: each line is one column, from the left, and runs from the top down. If you began from \
             another edge, go by the taps in the lines that you typed."
                .to_owned(),
        ),
    ];
    doubts.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect()
}

/// Names the tiles that one slip could explain.
pub(super) fn unsolvable(typed: &Typed) -> Problem {
    let Typed { board, up, .. } = *typed;
    let slip = |(tile, mended): (usize, Board)| {
        let (given, meant) = (show::value(&board, tile, up), show::value(&mended, tile, up));
        format!("  tile {} ({}) is {meant}, not {given}", tile + 1, board.difficulty().shape().describe(tile))
    };
    let slips: Vec<String> = board.single_slips().into_iter().map(slip).collect();
    Mistake::UnsolvableArrows { has_suspects: !slips.is_empty() }
        .problem()
        .with_details(slips)
        .with_details([format!("It was taken as {typed}.")])
        .with_details(doubts(typed))
        .with_details([""])
        .with_details(typed::tile_order().lines())
}
