//! `arrowbot teach`.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};
use image::imageops::{self, FilterType};

use super::failure::{Failure, Outcome};
use super::flags::TargetFlags;
use super::interrupts::Interrupts;
use super::terminal::{note, print, say};
use super::words::told;
use super::{common, target};
use crate::app::teaching::live::OpenGame;
use crate::app::teaching::{Taught, TeachError, Way};
use crate::app::{self, Controls, Target};
use crate::english::{capitalised, counted};
use crate::games::Wanted;
use crate::imaging::Pixel;
use crate::messages::TEACH_NOTHING_COSTLY;
use crate::store::settings_file::SettingsFile;
use crate::vision::median;
use crate::vision::taught::StepRecord;

/// The most room that a step's picture takes, in dots. A character has two across and four down.
const SKETCH_SIZE: (f32, f32) = (148.0, 28.0);

const EXAMPLES: &str = "\
X and Y are pixels of the picture, from its top left corner: of the window without its title bar, or of the
device's screen. Teach each screen on the way once, in any order.

Examples:
  arrowbot teach --tap 225,937
  arrowbot teach --adb --tap 540,2250
  arrowbot teach rewards.png --tap 450,1348
  arrowbot teach --list
  arrowbot teach --forget 2";

#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("action").required(true))]
pub(super) struct Arguments {
    /// Learn from this screenshot, and tap nothing
    #[arg(conflicts_with_all = ["window", "adb", "list", "forget"])]
    picture: Option<PathBuf>,
    /// On the screen that shows now, tap here; and do so now
    #[arg(long, value_name = "X,Y", value_parser = parse_place, allow_hyphen_values = true, group = "action")]
    tap: Option<Pixel>,
    /// Show the steps that have been taught
    #[arg(long, group = "action")]
    list: bool,
    /// Remove one step, or all
    #[arg(long, value_name = "N|all", value_parser = parse_choice, group = "action")]
    forget: Option<Choice>,
    #[command(flatten)]
    target: TargetFlags,
}

#[derive(Clone, Copy)]
enum Choice {
    Step(u32),
    All,
}

fn parse_place(text: &str) -> Result<Pixel, String> {
    let coordinate = |text: &str| text.trim().parse::<f32>().ok().filter(|pixels| pixels.is_finite());
    let place = text.split_once(',').and_then(|(x, y)| Some(Pixel::new(coordinate(x)?, coordinate(y)?)));
    place.ok_or_else(|| "give the pixels across and down, with a comma between them, such as 225,937".to_owned())
}

fn parse_choice(text: &str) -> Result<Choice, String> {
    if text.trim().eq_ignore_ascii_case("all") {
        return Ok(Choice::All);
    }
    text.trim().parse().map(Choice::Step).map_err(|_| "give a step's number, as --list shows it, or all".to_owned())
}

pub(super) fn run(arguments: &Arguments, config: Option<&Path>) -> Outcome {
    let mut way = Way::open(config);
    match (arguments.tap, arguments.forget) {
        (Some(tap), _) => teach(&mut way, tap, arguments, config),
        (None, Some(choice)) => forget(&mut way, choice),
        (None, None) => list(&way),
    }
}

fn teach(way: &mut Way, tap: Pixel, arguments: &Arguments, config: Option<&Path>) -> Outcome {
    let settings = SettingsFile::open(config)?.settings(&arguments.target.changes())?;
    let game = app::reader(Wanted::Any, common::profile(&settings)?, &settings);
    if let Some(path) = &arguments.picture {
        let frame = common::open_picture(path)?.frame();
        return show_taught(&way.teach(&frame, tap, &game)?);
    }
    let controls = Controls::default();
    let mut open_game =
        target::try_or_ask(Target::usual(&settings), |target| OpenGame::open(target, &settings, &game, &controls))?;
    let _interrupts = Interrupts::catch(&controls);
    let frame = open_game.capture().map_err(Failure::no_answer)?;
    let taught = way.teach(&frame, tap, &game)?;
    let shown = show_taught(&taught);
    open_game.tap(&taught.step).map_err(Failure::no_answer)?;
    if open_game.await_next_screen(&taught.step) {
        note("Tapped it, and the game has gone on to another screen.");
    } else {
        note("Tapped it, but no other screen has come. If it was the wrong place, remove the step with --forget.");
    }
    shown
}

fn show_taught(taught: &Taught) -> Outcome {
    say(format!("{}.", capitalised(told(taught).trim_end_matches('.'))))?;
    print(sketch(&taught.step.record))?;
    note(TEACH_NOTHING_COSTLY);
    Ok(())
}

fn list(way: &Way) -> Outcome {
    let steps = way.steps.all();
    for step in steps.iter() {
        print(format!("Step {}\n{}\n", step.number, sketch(&step.record)))?;
    }
    match way.damaged.split_last() {
        Some(((_, last), others)) => {
            for (_, error) in others {
                note(format!("Warning: {}", told(error)));
            }
            Err(last.clone().into())
        }
        None if steps.is_empty() => say("No step has been taught. `arrowbot teach --help` says how."),
        None => Ok(()),
    }
}

fn forget(way: &mut Way, choice: Choice) -> Outcome {
    match choice {
        Choice::Step(number) => {
            way.forget(number)?;
            say(format!("Removed step {number}."))
        }
        Choice::All => {
            let numbers = way.numbers();
            numbers.iter().try_for_each(|&number| -> Result<(), TeachError> { way.forget(number) })?;
            say(format!("Removed {}.", counted(numbers.len(), "step")))
        }
    }
}

/// The step's picture in Braille characters, whose dots are small enough for a caption to be read.
fn sketch(record: &StepRecord) -> String {
    const DOTS: [(u32, u32); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
    let (width, height) = (record.picture.width() as f32, record.picture.height() as f32);
    let scale = (SKETCH_SIZE.0 / width).min(SKETCH_SIZE.1 / height);
    let [width, height] = [width, height].map(|side| ((side * scale) as u32).max(1));
    let small = imageops::resize(record.picture.image(), width, height, FilterType::Triangle);
    let ground = median(small.iter().copied().map(f32::from)).unwrap_or_default() as u8;
    let least_ink = small.iter().map(|grey| grey.abs_diff(ground)).max().unwrap_or_default() / 2;
    let is_ink =
        |x: u32, y: u32| small.get_pixel_checked(x, y).is_some_and(|grey| grey[0].abs_diff(ground) > least_ink);
    let character = |left: u32, top: u32| {
        let bits: u32 = (0..).zip(DOTS).map(|(bit, (x, y))| u32::from(is_ink(left + x, top + y)) << bit).sum();
        char::from_u32(0x2800 + bits).filter(|_| bits > 0).unwrap_or(' ')
    };
    let line = |top: u32| (0..width).step_by(2).map(|left| character(left, top)).collect::<String>();
    let lines = (0..height).step_by(4).map(line).filter(|line| !line.trim().is_empty());
    lines.map(|line| format!("  {}", line.trim_end())).collect::<Vec<String>>().join("\n")
}
