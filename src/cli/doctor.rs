//! `arrowbot doctor`: checks each link in turn, and stops at the first that fails. It never clicks.

use std::env::consts::{ARCH, OS};
use std::fmt::Display;
use std::path::Path;
use std::time::Instant;

use clap::Args;

use super::common::MinigameArguments;
use super::failure::{Failure, Outcome, say};
use super::target::{self, TargetArguments};
use crate::bot::Obstacle;
use crate::device::{AndroidPictures, Description, Device};
use crate::games::arrow::labels;
use crate::games::{AnyReading, Minigames};
use crate::runner::{Keys, Opener, Purpose, Target};
use crate::store::files;
use crate::store::settings::Settings;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  arrowbot doctor\n  arrowbot doctor --window BlueStacks\n  arrowbot doctor --adb --game any"
)]
pub(super) struct Arguments {
    #[command(flatten)]
    target: TargetArguments,
    #[command(flatten)]
    minigame: MinigameArguments,
}

/// Prints one link's line, and passes on what the next link needs.
fn check<T>(link: &str, result: Result<(T, impl Display), Failure>) -> Result<T, Failure> {
    match result {
        Ok((value, found)) => say(format!("ok      {link}: {found}")).map(|()| value),
        Err(failure) => {
            say(format!("FAILED  {link}: {}", failure.message()))?;
            Err(failure.reworded(format!("the {link} check failed; mend it as above, and run `arrowbot doctor` again")))
        }
    }
}

pub(super) fn run(arguments: Arguments, config: Option<&Path>) -> Outcome {
    say(format!("arrowbot {} on {OS} {ARCH}", env!("CARGO_PKG_VERSION")))?;
    let file = config.map(Path::to_owned).or_else(files::settings_file).filter(|file| file.exists());
    let source = file.map_or_else(|| "the defaults".to_owned(), |file| file.display().to_string());
    let loaded = Settings::load(config).and_then(|settings| Ok((arguments.minigame.minigames(&settings)?, settings)));
    let (game, settings) = check("settings", loaded.map(|loaded| (loaded, source)).map_err(Failure::from))?;
    let target = arguments.target.target(&settings);
    let link = match target {
        Target::Adb(_) => "device",
        Target::Window(_) => check_desktop(&settings).map(|()| "window")?,
    };
    let opened = target::try_or_ask(target, |target| {
        let mut opener = Opener::new(target, &settings, Keys::default(), Purpose::Looking);
        let device = opener.open(&game)?;
        let description = device.describe();
        Ok(((device, opener.is_played_by_another()), description))
    });
    let (mut device, is_played_by_another) = check(link, opened)?;
    match device.rights() {
        Some(rights) if rights.surely_block_clicks() => {
            check("rights", Err::<((), &str), _>(Failure::no_answer(rights)))?
        }
        Some(rights) if !rights.may_block_clicks() => check("rights", Ok(((), rights)))?,
        // A doubt comes as a warning.
        _ => {}
    }
    let mut warned = print_warnings(device.as_mut())?;

    let began = Instant::now();
    let captured = device.capture().map_err(Failure::no_answer).and_then(|frame| {
        let found = format!("{}×{} pixels in {} ms", frame.width(), frame.height(), began.elapsed().as_millis());
        if frame.is_blank() {
            Err(Failure::no_answer(format!("{found}, but blank; uncover the game, or change the emulator's renderer")))
        } else {
            Ok((frame, found))
        }
    });
    let frame = check("capture", captured)?;
    let reading = check("board", game.read_capture(&frame).map_err(Failure::no_answer).and_then(describe))?;
    if let AnyReading::Arrow(reading) = &reading
        && let Some(contradiction) = labels::contradiction(&frame, &reading.layout, reading.board())
    {
        say(format!(
            "warning {contradiction} Unless you insisted on that, play without the profile, or calibrate again."
        ))?;
        warned = true;
    }
    if is_played_by_another {
        // Moving the pointer would send the other's clicks astray.
        say("skipped aim: another arrowbot is playing")?;
    } else {
        check("aim", aim(device.as_mut(), &reading).map(|found| ((), found)))?;
        check_video(device.as_mut(), &game, &reading)?;
    }
    warned |= print_warnings(device.as_mut())?;
    say(if warned { "It can play, but mind the warning above." } else { "All is well." })
}

/// Asks for smaller pictures as play would, until the device has settled on some. If video fails, it leaves a warning.
fn check_video(device: &mut dyn Device, game: &Minigames, reading: &AnyReading) -> Outcome {
    let mut scale = reading.layout().scale_needed();
    let mut found = None;
    while device.need_only(scale) {
        let read = device.capture().map_err(Failure::no_answer).and_then(|frame| {
            let reading = game.read_capture(&frame).map_err(Failure::no_answer)?;
            Ok((
                reading.layout().scale_needed(),
                format!("the board is read at {}×{} pixels", frame.width(), frame.height()),
            ))
        });
        match read {
            Ok((needed, text)) => (scale, found) = (needed, Some(text)),
            Err(failure) => {
                let advice =
                    format!("{}; if the game is in view, put `adb_video = false` in the settings", failure.message());
                return check("video", Err::<((), &str), _>(Failure::no_answer(advice)));
            }
        }
    }
    let is_video = matches!(device.describe(), Description::Android { pictures: AndroidPictures::Video, .. });
    found.filter(|_| is_video).map_or(Ok(()), |found| check("video", Ok(((), found))))
}

/// Says whether there were any.
fn print_warnings(device: &mut dyn Device) -> Result<bool, Failure> {
    let warnings = device.take_warnings();
    warnings.iter().try_for_each(|warning| say(format!("warning {warning}")))?;
    Ok(!warnings.is_empty())
}

/// Checks the display and the permissions.
#[cfg(feature = "desktop")]
fn check_desktop(settings: &Settings) -> Outcome {
    use crate::device::desktop::Desktop;

    let connected = Desktop::connect().and_then(|desktop| {
        desktop.check_clicks_are_safe(settings.allow_xwayland)?;
        let found = desktop.describe();
        Ok((desktop, found))
    });
    let desktop = check("display", connected.map_err(Failure::no_answer))?;
    let allowed = desktop.check_permissions().map(|()| ((), "may capture windows and move the mouse"));
    check("permissions", allowed.map_err(Failure::no_answer))
}

/// The window's check says that this build has no desktop.
#[cfg(not(feature = "desktop"))]
fn check_desktop(_: &Settings) -> Outcome {
    Ok(())
}

fn describe(reading: AnyReading) -> Result<(AnyReading, String), Failure> {
    reading.button().ok_or_else(|| Failure::no_answer(Obstacle::NoButton))?;
    let least = reading.confidences().iter().copied().fold(1.0, f32::min);
    let pitch = reading.layout().grid.pitch();
    let board = match &reading {
        AnyReading::Arrow(read) => format!("{} {}; {},", read.board().difficulty(), read.board().as_shown(), read.look),
        AnyReading::Numbered(read) => format!("{} {};", read.board.variant(), read.board),
    };
    let found = format!("{board} tiles {pitch:.0} pixels wide, least confidence {least:.2}");
    Ok((reading, found))
}

fn aim(device: &mut dyn Device, reading: &AnyReading) -> Result<String, Failure> {
    let tiles = reading.tiles();
    for &tile in &tiles {
        if !device
            .aim(tile)
            .map_err(|error| Failure::no_answer(format!("{error}; keep your hand off the mouse during this check")))?
        {
            return Ok("taps go straight to the screenshot's own pixels".to_owned());
        }
    }
    Ok(format!("the pointer reached all {} tiles, with no click", tiles.len()))
}
