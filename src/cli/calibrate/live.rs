//! `arrowbot calibrate --live`.

use std::io::{self, IsTerminal};

use image::DynamicImage;

use super::{Arguments, Source, pin};
use crate::app::calibration::live::{self, Cycle};
use crate::app::{Controls, Keys, Opener, Purpose, Target};
use crate::cli::failure::Failure;
use crate::cli::interrupts::Interrupts;
use crate::cli::terminal::{ask, note};
use crate::cli::{show, target};
use crate::device::RealClock;
use crate::english::counted;
use crate::games::arrow::Reader;
use crate::games::arrow::learn::Example;
use crate::games::{Minigames, Wanted};
use crate::imaging::Frame;
use crate::problem::Problem;
use crate::store::settings::Settings;
use crate::vision::{Profile, TileInk};

/// Labels frames of the running game by what one tile does when tapped.
pub(super) fn watch(
    arguments: &Arguments,
    settings: &Settings,
    profile: &mut Profile,
) -> Result<(Vec<Source>, Vec<Example>), Failure> {
    let controls = Controls::default();
    let unpinned = Minigames::new(Wanted::ARROW, profile.clone(), None);
    let (mut device, opener) = target::try_or_ask(Target::usual(settings), |target| {
        let keys = Keys::listen(&target, settings, &controls);
        let mut opener = Opener::new(target, settings, keys, Purpose::Tapping);
        Ok((opener.open(&unpinned)?, opener))
    })?;
    let description = device.describe().to_string();
    pin(arguments, profile, &device.capture().map_err(Failure::no_answer)?)?;
    note(format!(
        "Tapping the first tile through its states on {description}. Keep your hands off the mouse and the keys."
    ));
    let reader = Reader::with(profile.clone(), None);
    let interrupts = Interrupts::catch(&controls);
    let cycle = live::cycle(device.as_mut(), &RealClock::start(), &reader, &controls).map_err(Failure::no_answer)?;
    // A question may follow, and Ctrl-C has to end it.
    drop((interrupts, device, opener));
    let up = which_is_up(&cycle, &reader, arguments.up_after)?;
    let examples = cycle.into_examples(up).map_err(Failure::no_answer)?;
    let frame = examples[0].frame.clone();
    let colours = DynamicImage::from(frame.image().clone()).into_rgb8();
    Ok((vec![Source { name: description, frame, colours }], examples))
}

/// The checksum cannot tell, since a board with every tile one step on is solvable too.
fn which_is_up(cycle: &Cycle, reader: &Reader, given: Option<usize>) -> Result<usize, Failure> {
    let states = cycle.frames.len();
    let reads_as_up =
        |frame: &Frame| reader.read_capture(frame).is_ok_and(|reading| reading.board().values()[cycle.tile] == 0);
    let up = given.or_else(|| cycle.frames.iter().position(reads_as_up)).or_else(|| {
        let sketch = |(taps, frame): (usize, &Frame)| {
            (format!("After {}:", counted(taps, "tap")), TileInk::of(frame, &cycle.layout, cycle.tile).sketch())
        };
        let sketches: Vec<(String, Vec<String>)> = cycle.frames.iter().enumerate().map(sketch).collect();
        sketches.chunks(3).for_each(|row| note(show::side_by_side(row)));
        io::stdin()
            .is_terminal()
            .then(|| ask("After how many taps is the tile up, as on a solved board?")?.parse().ok())?
    });
    match up {
        Some(up) if up < states => Ok(up),
        Some(up) => Err(Failure::usage(
            format!("the tile has {states} states, so it is not up after {up} taps"),
            &format!("Give a number from 0 to {}.", states - 1),
        )),
        None => Err(Failure::no_answer(Problem::new(
            "cannot tell which state is up",
            "Find it above, and run this again with --up-after TAPS.",
        ))),
    }
}
