//! `arrowbot solve`.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use super::common::{self, ReadingArguments};
use super::failure::{Failure, Outcome, note, print};
use super::show::{self, Answer};
use super::stars;
use crate::games::Stars;
use crate::games::arrow::typed::{self, Order, Typed};
use crate::games::arrow::{Board, Difficulty, Reader, Reading, overlay};
use crate::imaging::Frame;
use crate::store::settings::Settings;
use crate::store::{files, pictures};

const EXAMPLES: &str = "\
Examples:
  arrowbot solve screenshot.png
  arrowbot solve screenshot.png --overlay taps.png
  arrowbot solve --board \"123 412 341\"
  arrowbot solve --board \"1212 12222 222222 2221111 211121 21122 2212\"";

#[derive(Args)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", typed::tile_order()))]
#[command(group(ArgGroup::new("input").required(true).args(["image", "board"])))]
pub(super) struct Arguments {
    /// A screenshot or a photo of the screen (PNG, JPEG, WebP or BMP), or - for standard input
    image: Option<PathBuf>,
    /// A board typed as digits, arrows or U R D L, or - for standard input
    #[arg(long, value_name = "DIGITS")]
    board: Option<String>,
    /// The digit that means up: 1 as the game shows it, or 0
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1), conflicts_with = "image")]
    up: Option<u8>,
    /// Write the picture with the tap counts drawn on it
    #[arg(long, value_name = "OUT.png", conflicts_with = "board")]
    overlay: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadingArguments,
}

pub(super) fn run(arguments: Arguments, config: Option<&Path>) -> Outcome {
    let settings = Settings::load(config)?;
    match (&arguments.image, &arguments.board) {
        (Some(image), _) => solve_picture(&arguments, image, &arguments.reading.reader(&settings)?),
        (None, board) => {
            let text = common::board_text(board.as_deref().unwrap_or_default())?;
            solve_typed(&typed::parse(&text, arguments.up, arguments.reading.difficulty(&settings))?, arguments.json)
        }
    }
}

fn solve_picture(arguments: &Arguments, image: &Path, reader: &Reader) -> Outcome {
    if arguments.overlay.as_ref().is_some_and(|out| files::are_same(out, image)) {
        return Err(Failure::bad_input("the overlay would replace your screenshot; give it another name"));
    }
    if !image.exists() && image.to_str().is_some_and(|text| typed::parse(text, None, None).is_ok()) {
        return Err(Failure::bad_input("there is no picture of that name; if it is a board, put --board before it"));
    }
    let picture = common::open_picture(image)?;
    let frame = picture.frame();
    let reading = reader.read(&frame).map_err(Failure::no_answer)?;
    let board = reading.board();
    let solution = board.solve().map_err(Failure::no_answer)?;
    assumptions(&reading, &frame, reader).into_iter().for_each(note);
    if let Some(out) = &arguments.overlay {
        pictures::save(out, overlay::taps(picture.into_rgb(), &reading, &solution))?;
        note(format!("Wrote {}.", out.display()));
    }
    if arguments.json {
        return print(show::json(&Answer::new(&board, &solution, Some(&reading))));
    }
    // A solved hexagon does not show which difficulty it was.
    let is_either = board.is_solved() && reading.candidates.could_be_expert();
    let level = if is_either { "Hard or Expert".to_owned() } else { board.difficulty().to_string() };
    let plan = show::plan(&board, &solution, (!reading.shows_arrows).then_some(1));
    let offer = reading
        .reward()
        .map(|reward| format!(" The button offers {}.", stars::named(Stars { read: reward, ..Stars::default() })));
    print(format!("{level}: {}\n\n{plan}{}", board.as_shown(), offer.unwrap_or_default()))
}

/// What had to be taken on trust in reading a picture.
fn assumptions(reading: &Reading, frame: &Frame, reader: &Reader) -> Vec<&'static str> {
    let is_cropped = reading.button().is_none();
    let assumptions = [
        (
            is_cropped && reading.shows_arrows,
            "The button does not show, so the picture is taken as upright and not mirrored.",
        ),
        (
            is_cropped && reading.board().difficulty() == Difficulty::Easy,
            "Taken as Easy. If a row and a column are cropped away, show the whole board.",
        ),
        (
            reader.has_profile_looks()
                && Reader::new().read(frame).is_ok_and(|own| own.board().values() != reading.board().values()),
            "Without your profile, the tiles read differently. If the taps do not work, calibrate again.",
        ),
    ];
    assumptions.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect()
}

fn solve_typed(typed: &Typed, json: bool) -> Outcome {
    let board = &typed.board;
    let solution = board.solve().map_err(|_| Failure::no_answer(unsolvable(typed)))?;
    doubts(typed).into_iter().for_each(note);
    if json {
        note(format!("{typed}."));
        return print(show::json(&Answer::new(board, &solution, None)));
    }
    print(format!("{typed}.\n\n{}", show::plan(board, &solution, typed.up)))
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
            format!("Taken as Expert, but with only {up} and {} it may be Hard. If so, type {} for down.", up + 3, up + 1),
        ),
        (
            typed.order == Order::ColumnsOnLines && is_solvable,
            "Taken as columns: each line is one column, from the left, and runs from the top down. Check that the drawing \
             looks like your screen."
                .to_owned(),
        ),
    ];
    doubts.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect()
}

/// Names the tiles that one slip could explain.
pub(super) fn unsolvable(typed: &Typed) -> String {
    let Typed { board, up, .. } = *typed;
    let slip = |(tile, mended): (usize, Board)| {
        let (given, meant) = (show::value(&board, tile, up), show::value(&mended, tile, up));
        format!("\n  tile {} ({}) is {meant}, not {given}", tile + 1, board.difficulty().shape().describe(tile))
    };
    let slips: String = board.single_slips().into_iter().map(slip).collect();
    let cause = if slips.is_empty() {
        "No one slip explains it, so check the order.".to_owned()
    } else {
        format!("Any one of these would explain it:{slips}")
    };
    let doubts: String = doubts(typed).into_iter().map(|doubt| format!("\n{doubt}")).collect();
    format!("this board ({typed}) is unsolvable, so it was mistyped. {cause}{doubts}\n\n{}", typed::tile_order())
}
