//! `arrowbot calibrate`.

mod live;

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use image::RgbImage;

use super::common;
use super::failure::{Failure, Outcome};
use super::flags::{ReadingFlags, TargetFlags, implied};
use super::terminal::{ask, has_player, say};
use super::{show, solve};
use crate::app::calibration::{self, Rejection};
use crate::english::counted;
use crate::games::arrow::learn::Example;
use crate::games::arrow::{Reader, overlay, typed};
use crate::imaging::Frame;
use crate::messages::Explain;
use crate::problem::Problem;
use crate::store::settings::Settings;
use crate::store::{files, pictures, profiles, settings_file};
use crate::vision::Profile;
use crate::vision::profile::Share;

const EXAMPLES: &str = "\
Examples:
  arrowbot calibrate shot.png --out mine.toml
  arrowbot calibrate shot.png --board \"123 412 341\" --out mine.toml
  arrowbot calibrate --live --window BlueStacks --out mine.toml
  arrowbot play --profile mine.toml";

#[derive(Args)]
#[command(after_help = format!("{}\n\n{EXAMPLES}", typed::tile_order()))]
#[command(group(ArgGroup::new("input").required(true).args(["images", "live"])))]
pub(super) struct Arguments {
    /// Screenshots of the puzzle
    #[arg(value_name = "IMAGE", conflicts_with_all = ["window", "adb", "up_after"])]
    images: Vec<PathBuf>,
    /// What a screenshot's tiles show: 1 for up, counting clockwise. Give it once for each screenshot
    #[arg(long, value_name = "DIGITS", conflicts_with = "live")]
    board: Vec<String>,
    /// The digit that means up in --board: 1 as the game shows it, or 0
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1), requires = "board")]
    up: Option<u8>,
    /// Learn from the running game, by tapping one tile through its states
    #[arg(long)]
    live: bool,
    /// With --live: after how many taps the first tile is up
    #[arg(long, value_name = "TAPS")]
    up_after: Option<usize>,
    #[command(flatten)]
    target: TargetFlags,
    /// The profile to write. The check picture goes beside it
    #[arg(long, value_name = "PROFILE.toml")]
    out: PathBuf,
    /// Replace the profile if it exists
    #[arg(long)]
    force: bool,
    /// Make it your usual profile, without being asked
    #[arg(long)]
    usual: bool,
    /// Keep your labels although arrowbot is sure that the tiles show something else
    #[arg(long)]
    insist: bool,
    /// Pin the part to search, in pixels of the first picture
    #[arg(long, value_name = "LEFT,TOP,WIDTH,HEIGHT", value_parser = parse_numbers::<4>)]
    region: Option<[u32; 4]>,
    /// Pin the button's centre, in pixels of the first picture
    #[arg(long, value_name = "X,Y", value_parser = parse_numbers::<2>)]
    button: Option<[u32; 2]>,
    #[command(flatten)]
    reading: ReadingFlags,
}

/// A picture to learn from.
struct Source {
    name: String,
    frame: Frame,
    colours: RgbImage,
}

fn parse_numbers<const COUNT: usize>(text: &str) -> Result<[u32; COUNT], String> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| format!("give {COUNT} whole numbers with commas between them"))
}

pub(super) fn run(arguments: Arguments, config: Option<&Path>) -> Outcome {
    let out = &arguments.out;
    if arguments.images.iter().any(|image| files::are_same(image, out)) {
        return Err(Failure::usage("the profile would replace your screenshot", "Give it another name."));
    }
    if out.exists() && !arguments.force {
        return Err(Failure::usage(
            format!("{} exists", out.display()),
            "Choose another name, or add --force to replace it.",
        ));
    }
    // Only a profile named on the command line is built on: the one in the settings may be the very one that fails.
    let changes = [vec![implied("profile", "none")], arguments.target.changes()].concat();
    let settings = arguments.reading.settings(config, changes)?;
    let mut profile = common::profile(&settings)?;
    let (sources, examples) = if arguments.live {
        live::watch(&arguments, &settings, &mut profile)?
    } else {
        study(&arguments, &settings, &mut profile)?
    };

    let rejected = |Rejection { example, cause }| in_source(&sources[example.min(sources.len() - 1)], &cause);
    let profile = calibration::learn(profile, &examples, arguments.insist).map_err(rejected)?.profile;
    profiles::save(out, &profile)?;
    let mut reader = Reader::with(profile, None);
    for (index, (source, example)) in sources.iter().zip(&examples).enumerate() {
        reader.accept_only(example.board.difficulty());
        let check = write_check(&arguments, index, source, &reader)?;
        let (level, digits) = (example.board.difficulty(), example.board.as_shown());
        say(format!("{}: {level} {digits}. Look at {}", source.name, check.display()))?;
    }
    say(format!("Wrote {}.", out.display()))?;
    offer_as_usual(&arguments, config)
}

fn in_source(source: &Source, cause: &impl Explain) -> Failure {
    Failure::no_answer(cause.problem().after(format!("{}:", source.name)))
}

fn offer_as_usual(arguments: &Arguments, config: Option<&Path>) -> Outcome {
    let agrees = || {
        ask("Use it from now on? Type y for yes, or press Enter.").is_some_and(|answer| answer.starts_with(['y', 'Y']))
    };
    if !(arguments.usual || has_player() && agrees()) {
        let name = arguments.out.display();
        return say(format!("Use it with --profile {name}, or calibrate with --usual to make it your usual profile."));
    }
    let path = settings_file::path(config)?;
    settings_file::set_path(&path, "profile", &arguments.out)?;
    say(format!("It is your usual profile now. To undo that, delete its line in {}", path.display()))
}

/// Draws what a reader makes of a picture, in a file beside the profile.
fn write_check(arguments: &Arguments, index: usize, source: &Source, reader: &Reader) -> Result<PathBuf, Failure> {
    let path = arguments.out.with_extension(if index == 0 {
        "check.png".to_owned()
    } else {
        format!("check-{}.png", index + 1)
    });
    if arguments.images.iter().any(|image| files::are_same(image, &path)) {
        return Err(Failure::usage(
            format!("the check picture would replace {}", path.display()),
            "Give the profile another name.",
        ));
    }
    let inspection = reader.inspect(&source.frame, None).map_err(Failure::no_answer)?;
    pictures::save(&path, overlay::check(source.colours.clone(), &inspection))?;
    Ok(path)
}

fn pin(arguments: &Arguments, profile: &mut Profile, frame: &Frame) -> Outcome {
    fn shares<const COUNT: usize>(pixels: [u32; COUNT], frame: &Frame) -> Result<[Share; COUNT], Failure> {
        let size = [frame.width(), frame.height()];
        let ends = |axis: usize| pixels.iter().skip(axis).step_by(2).map(|&pixels| u64::from(pixels)).sum::<u64>();
        if (0..2).any(|axis| ends(axis) > u64::from(size[axis])) {
            return Err(Failure::usage(
                format!("{pixels:?} lies outside the picture"),
                &format!("That is {}×{} pixels.", size[0], size[1]),
            ));
        }
        Ok(std::array::from_fn(|index| {
            Share(show::rounded(f64::from(pixels[index]) / f64::from(size[index % 2]), 4) as f32)
        }))
    }
    profile.region =
        arguments.region.map(|region| shares(region, frame)).transpose()?.map(Into::into).or(profile.region);
    profile.button =
        arguments.button.map(|button| shares(button, frame)).transpose()?.map(Into::into).or(profile.button);
    Ok(())
}

/// Labels screenshots from `--board`, or else by reading them.
fn study(
    arguments: &Arguments,
    settings: &Settings,
    profile: &mut Profile,
) -> Result<(Vec<Source>, Vec<Example>), Failure> {
    let (images, boards) = (&arguments.images, &arguments.board);
    if !boards.is_empty() && boards.len() != images.len() {
        let (images, boards) = (counted(images.len(), "screenshot"), counted(boards.len(), "board"));
        return Err(Failure::usage(
            format!("{images} but {boards}"),
            "Give one --board for each screenshot, in the same order.",
        ));
    }
    let open = |path: &PathBuf| {
        common::open_picture(path).map(|picture| Source {
            name: path.display().to_string(),
            frame: picture.frame(),
            colours: picture.into_rgb(),
        })
    };
    let sources: Vec<Source> = images.iter().map(open).collect::<Result<_, _>>()?;
    pin(arguments, profile, &sources[0].frame)?;
    let difficulty = settings.difficulty;
    let reader = Reader::with(profile.clone(), difficulty);

    let mut examples = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        let inspection = calibration::inspect(&source.frame, &reader).map_err(|cause| in_source(source, &cause))?;
        let board = match (boards.get(index), inspection.reading) {
            (Some(text), reading) => {
                let typed = typed::parse(&common::board_text(text)?, arguments.up, difficulty)?;
                // Where the tiles can be read, calibration names the slip from the picture.
                if reading.is_err() && !typed.board.is_solvable() {
                    return Err(in_source(source, &solve::unsolvable(&typed)));
                }
                typed.board
            }
            (None, Ok(reading)) => reading.board(),
            (None, Err(refusal)) => {
                let check = write_check(arguments, index, source, &reader)?;
                return Err(in_source(source, &needs_labels(&refusal.problem().what, &check)));
            }
        };
        let (found, typed) = (inspection.layout.grid.shape.tile_count(), board.values().len());
        if found != typed {
            return Err(Failure::usage(
                format!("{} shows {found} tiles, but its --board has {typed}", source.name),
                "Count them again.",
            ));
        }
        examples.push(Example { frame: source.frame.clone(), layout: inspection.layout, board });
    }
    Ok((sources, examples))
}

fn needs_labels(what: &str, check: &Path) -> Problem {
    let advice = format!(
        "Add --board with what its tiles show: 1 for a tile that is up, as on a solved board, 2 for one tap later, and so \
         on clockwise. {} shows what was found.",
        check.display()
    );
    Problem::new(what, advice).with_details([""]).with_details(typed::tile_order().lines())
}
