//! Checks each link from the settings to the mouse in turn, and stops at the first that fails. It never clicks.

use std::env::consts::{ARCH, OS};
use std::fmt::{self, Display};
use std::path::Path;
use std::time::{Duration, Instant};

use super::{Keys, Opener, Purpose, Target, TargetError};
use crate::bot::Obstacle;
use crate::device::{AndroidPictures, Connection, Description, Detail};
use crate::games::arrow::labels;
use crate::games::{AnyReading, Minigames};
use crate::imaging::Gesture;
use crate::store::files;
use crate::store::settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    Passed,
    Warning,
    Skipped,
    Failed,
}

/// A line of the report.
pub(crate) struct Finding {
    pub(crate) grade: Grade,
    /// Empty for a warning, which may bear on several.
    pub(crate) link: &'static str,
    pub(crate) text: String,
}

/// The link that failed.
pub(crate) struct Fault {
    pub(crate) link: &'static str,
    pub(crate) cause: Cause,
}

/// The texts name the next step.
pub(crate) enum Cause {
    Settings(String),
    Target(TargetError),
    Other(String),
}

/// What is checked.
pub(crate) struct Subject {
    pub(crate) settings: Settings,
    pub(crate) game: Minigames,
    pub(crate) target: Target,
}

struct Checkup<'a> {
    tell: &'a mut dyn FnMut(Finding),
    has_warned: bool,
}

/// The first line of a report.
pub(crate) fn heading() -> String {
    format!("arrowbot {} on {OS} {ARCH}", env!("CARGO_PKG_VERSION"))
}

/// Returns the verdict. `choose` may name another target to try, where the first turns out to be several.
pub(crate) fn run(
    config: Option<&Path>,
    subject: anyhow::Result<Subject>,
    choose: &dyn Fn(&TargetError) -> Option<Target>,
    tell: &mut dyn FnMut(Finding),
) -> Result<&'static str, Fault> {
    let mut checkup = Checkup { tell, has_warned: false };
    let Subject { settings, game, target } =
        subject.map_err(|error| Fault { link: "settings", cause: Cause::Settings(format!("{error:#}")) })?;
    let file = config.map(Path::to_owned).or_else(files::settings_file).filter(|file| file.exists());
    checkup.pass("settings", file.map_or_else(|| "the defaults".to_owned(), |file| file.display().to_string()));

    let link = match target {
        Target::Adb(_) => "device",
        Target::Window(_) => checkup.check_desktop(&settings).map(|()| "window")?,
    };
    let open = |target: Target| {
        let mut opener = Opener::new(target, &settings, Keys::default(), Purpose::Looking);
        Ok((opener.open(&game)?, opener.is_played_by_another()))
    };
    let opened = open(target).or_else(|error: TargetError| open(choose(&error).ok_or(error)?));
    let (mut device, is_played_by_another) = opened.map_err(|error| Fault { link, cause: Cause::Target(error) })?;
    checkup.pass(link, device.describe());
    checkup.check_rights(device.as_mut())?;

    let reading = checkup.check_board(device.as_mut(), &game)?;
    if is_played_by_another {
        // Moving the pointer would send the other's clicks astray.
        (checkup.tell)(Finding { grade: Grade::Skipped, link: "aim", text: "another arrowbot is playing".to_owned() });
    } else {
        checkup.pass("aim", aim(device.as_mut(), &reading).map_err(fault("aim"))?);
        checkup.check_video(device.as_mut(), &game, &reading)?;
    }
    device.take_warnings().into_iter().for_each(|warning| checkup.warn(warning));
    Ok(if checkup.has_warned { "It can play, but mind the warning above." } else { "All is well." })
}

fn fault<E: Display>(link: &'static str) -> impl Fn(E) -> Fault {
    move |cause| Fault { link, cause: Cause::Other(cause.to_string()) }
}

impl Checkup<'_> {
    fn pass(&mut self, link: &'static str, found: impl Display) {
        (self.tell)(Finding { grade: Grade::Passed, link, text: found.to_string() });
    }

    fn warn(&mut self, warning: impl Display) {
        self.has_warned = true;
        (self.tell)(Finding { grade: Grade::Warning, link: "", text: warning.to_string() });
    }

    #[cfg(feature = "desktop")]
    fn check_desktop(&mut self, settings: &Settings) -> Result<(), Fault> {
        let desktop = crate::device::desktop::Desktop::connect().map_err(fault("display"))?;
        desktop.check_clicks_are_safe(settings.allow_xwayland).map_err(fault("display"))?;
        self.pass("display", desktop.describe());
        desktop.check_permissions().map_err(fault("permissions"))?;
        self.pass("permissions", "may capture windows and move the mouse");
        Ok(())
    }

    /// The window's check says that this build has no desktop.
    #[cfg(not(feature = "desktop"))]
    fn check_desktop(&mut self, _: &Settings) -> Result<(), Fault> {
        Ok(())
    }

    fn check_rights(&mut self, device: &mut dyn Connection) -> Result<(), Fault> {
        match device.abilities().rights {
            Some(rights) if rights.surely_block_clicks() => return Err(fault("rights")(rights)),
            Some(rights) if !rights.may_block_clicks() => self.pass("rights", rights),
            // A doubt comes as a warning.
            _ => {}
        }
        device.take_warnings().into_iter().for_each(|warning| self.warn(warning));
        Ok(())
    }

    fn check_board(&mut self, device: &mut dyn Connection, game: &Minigames) -> Result<AnyReading, Fault> {
        let began = Instant::now();
        let frame = device.capture().map_err(fault("capture"))?;
        let found = format!("{}×{} pixels in {} ms", frame.width(), frame.height(), began.elapsed().as_millis());
        if frame.is_blank() {
            let cause = format!("{found}, but blank; uncover the game, or change the emulator's renderer");
            return Err(fault("capture")(cause));
        }
        self.pass("capture", found);

        let reading = game.read_capture(&frame).map_err(fault("board"))?;
        self.pass("board", describe(&reading).map_err(fault("board"))?);
        if let AnyReading::Arrow(reading) = &reading
            && let Some(contradiction) = labels::contradiction(&frame, &reading.layout, reading.board())
        {
            self.warn(format!(
                "{contradiction} Unless you insisted on that, play without the profile, or calibrate again."
            ));
        }
        Ok(reading)
    }

    /// Asks for smaller pictures as play would, until the device has settled on some. If video fails, it leaves a warning.
    fn check_video(
        &mut self,
        device: &mut dyn Connection,
        game: &Minigames,
        reading: &AnyReading,
    ) -> Result<(), Fault> {
        let failed = |cause: &dyn Display| {
            fault("video")(format!("{cause}; if the game is in view, put `adb_video = false` in the settings"))
        };
        let (mut scale, mut found) = (reading.layout().scale_needed(), None);
        while device.set_detail(Detail::Scaled(scale)) {
            let frame = device.capture().map_err(|error| failed(&error))?;
            scale = game.read_capture(&frame).map_err(|refusal| failed(&refusal))?.layout().scale_needed();
            found = Some(format!("the board is read at {}×{} pixels", frame.width(), frame.height()));
        }
        let is_video = matches!(device.describe(), Description::Android { pictures: AndroidPictures::Video, .. });
        found.filter(|_| is_video).into_iter().for_each(|found| self.pass("video", found));
        Ok(())
    }
}

fn describe(reading: &AnyReading) -> Result<String, Obstacle> {
    reading.button().ok_or(Obstacle::NoButton)?;
    let least = reading.confidences().iter().copied().fold(1.0, f32::min);
    let pitch = reading.layout().grid.pitch();
    let board = match reading {
        AnyReading::Arrow(read) => format!("{} {}; {},", read.board().difficulty(), read.board().as_shown(), read.look),
        AnyReading::Numbered(read) => format!("{} {};", read.board.variant(), read.board),
    };
    Ok(format!("{board} tiles {pitch:.0} pixels wide, least confidence {least:.2}"))
}

fn aim(device: &mut dyn Connection, reading: &AnyReading) -> Result<String, String> {
    if !device.abilities().has_pointer {
        return Ok("taps go straight to the screenshot's own pixels".to_owned());
    }
    let tiles = reading.tiles();
    for &tile in &tiles {
        let pointed = device.perform(Gesture::Point(tile), Duration::ZERO);
        pointed.map_err(|error| format!("{error}; keep your hand off the mouse during this check"))?;
    }
    Ok(format!("the pointer reached all {} tiles, with no click", tiles.len()))
}

impl Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { grade, link, text } = self;
        match grade {
            Grade::Passed => write!(formatter, "ok      {link}: {text}"),
            Grade::Warning => write!(formatter, "warning {text}"),
            Grade::Skipped => write!(formatter, "skipped {link}: {text}"),
            Grade::Failed => write!(formatter, "FAILED  {link}: {text}"),
        }
    }
}
