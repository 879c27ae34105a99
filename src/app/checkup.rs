//! Checks each link from the settings to the mouse in turn, and stops at the first that fails. It never clicks.

mod guard;

use std::env::consts::{ARCH, OS};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

pub(crate) use guard::{LONGEST_CHECK, Unfinished};

use super::readiness::{self, Facts, NightCheck};
use super::teaching::Way;
use super::{Controls, Keys, Link, LiveFrame, Opener, Purpose, Target, TargetError, Words, live_frame};
use crate::bot::{NumberWatch, Obstacle};
use crate::device::{AndroidPictures, Connection, Description, Detail, DeviceError};
use crate::games::arrow::labels::{self, Contradiction};
use crate::games::{AnyReading, Minigames, Refusal};
use crate::imaging::Gesture;
use crate::problem::{Directions, Problem};
use crate::store::settings::Settings;
use crate::store::{files, rehearsals};

const VIDEO_TRIAL: Duration = Duration::from_secs(1);
/// The longest that the game's numbers are watched for, and the rest between two pictures of them.
const NUMBERS_TRIAL: Duration = Duration::from_millis(1500);
const NUMBERS_REST: Duration = Duration::from_millis(30);

/// The link of the findings that say whether a night is safe. They come last.
pub(crate) const TONIGHT: &str = "tonight";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grade {
    Passed,
    Warning,
    Skipped,
    Failed,
    /// Play works, but a night needs more.
    ToDo,
    /// A night would go better with it.
    Tip,
}

/// A line of the report.
pub(crate) struct Finding {
    pub(crate) grade: Grade,
    /// Empty for most warnings, which may bear on several.
    pub(crate) link: &'static str,
    /// For a link that has passed, what was found.
    pub(crate) problem: Problem,
    /// The captured frame. Only the link "capture" has one.
    pub(super) frame: Option<Box<LiveFrame>>,
}

/// The link that failed.
pub(crate) struct Fault {
    pub(crate) link: &'static str,
    pub(crate) problem: Problem,
    /// Whether a setting or an environment variable is wrong.
    pub(crate) is_bad_setup: bool,
}

/// What only the check can notice.
#[derive(Debug)]
pub(crate) enum Doubt {
    /// The board was read in a screenshot, but not in the video.
    VideoUnreadable(Obstacle),
    /// The video began well, and then could not be decoded or stopped.
    VideoBreaks,
    /// The built-in looks read the board in another way than the profile does.
    ProfileDisagrees(Contradiction),
}

/// What is checked.
pub(crate) struct Subject {
    pub(crate) settings: Settings,
    pub(crate) game: Minigames,
    pub(crate) target: Target,
    /// The state folder.
    pub(crate) state: PathBuf,
}

struct Checkup<'a> {
    words: Words,
    tell: &'a mut dyn FnMut(Finding),
    /// Stopping these cancels the check. It then leaves the mouse and the video alone, since a bot may be playing.
    controls: &'a Controls,
    has_warned: bool,
}

/// The first line of a report.
pub(crate) fn heading() -> String {
    format!("arrowbot {} on {OS} {ARCH}", env!("CARGO_PKG_VERSION"))
}

/// Tells of each link, also of the one that fails, and returns the verdict.
///
/// `choose` may name another target to try, where the first turns out to be several.
pub(crate) fn run(
    config: Option<&Path>,
    subject: Result<Subject, Problem>,
    words: Words,
    choose: &dyn Fn(&TargetError) -> Option<Target>,
    tell: &mut dyn FnMut(Finding),
) -> Result<&'static str, Fault> {
    Checkup { words, tell, controls: &Controls::default(), has_warned: false }.run(config, subject, choose)
}

/// Runs the check with a time limit, for the window and the bug report. Stopping `controls` ends it at once.
pub(crate) fn run_guarded(
    config: Option<PathBuf>,
    subject: Result<Subject, Problem>,
    words: Words,
    controls: &Controls,
    tell: &mut dyn FnMut(Finding),
) -> Result<Result<&'static str, Fault>, Unfinished> {
    let own_controls = controls.clone();
    let check = move |tell: &mut dyn FnMut(Finding)| {
        Checkup { words, tell, controls: &own_controls, has_warned: false }.run(config.as_deref(), subject, &|_| None)
    };
    guard::run(LONGEST_CHECK, controls, check, tell)
}

fn check_links(
    checkup: &mut Checkup<'_>,
    config: Option<&Path>,
    subject: Result<Subject, Problem>,
    choose: &dyn Fn(&TargetError) -> Option<Target>,
) -> Result<&'static str, Fault> {
    let words = checkup.words;
    let Subject { settings, game, target, state } =
        subject.map_err(|problem| Fault { link: "settings", problem, is_bad_setup: true })?;
    let file = config.map(Path::to_owned).or_else(files::settings_file).filter(|file| file.exists());
    checkup.pass("settings", file.map_or_else(|| "the defaults".to_owned(), |file| file.display().to_string()));

    let link = match target {
        Target::Adb(_) => "device",
        Target::Window(_) => checkup.check_desktop(&settings).map(|()| "window")?,
    };
    let open = |target: Target| {
        let mut opener = Opener::new(target, &settings, Keys::default(), Purpose::Looking);
        Ok((opener.open(&game)?, opener.played_by()))
    };
    let opened = open(target).or_else(|error: TargetError| open(choose(&error).ok_or(error)?));
    let (mut device, played_by) =
        opened.map_err(|error| Fault { link, problem: words.of(&error), is_bad_setup: error.is_bad_setup() })?;
    checkup.note(Grade::Passed, link, words.of(&device.describe()));
    checkup.check_rights(device.as_mut())?;

    let reading = checkup.check_board(device.as_mut(), &game)?;
    if let Some(holder) = played_by {
        // Moving the pointer would send its clicks astray.
        let who =
            if holder.is_this_process() { "this window's run is going on" } else { "another arrowbot is playing" };
        checkup.note(Grade::Skipped, "aim", Problem::fact(who));
    } else {
        let aimed = aim(device.as_mut(), &reading, checkup.controls);
        checkup.pass("aim", aimed.map_err(|error| fault("aim", words.of(&error)))?);
        checkup.check_video(device.as_mut(), &game, &reading)?;
    }
    device.report_health().warnings.into_iter().for_each(|warning| checkup.warn(words.of(&warning)));

    let link = Link::of(&device.describe());
    let mut rehearsal = rehearsals::recall(&state, &link.to_string());
    if let Some(numbers_tick) = do_numbers_tick(device.as_mut(), &game, checkup.controls) {
        rehearsal.numbers_tick = numbers_tick;
        // It is kept for the window's list. If it cannot be, that only asks for a test.
        let _ = rehearsals::remember(&state, &link.to_string(), rehearsal);
    }
    let can_prove_claim = rehearsal.has_proof();
    let steps = Way::open(config).steps.all().len();
    let facts = Facts {
        can_prove_claim,
        steps,
        sleep: readiness::try_staying_awake(&settings, link.kind),
        link: Some(link.kind),
    };
    let is_ready = checkup.check_night(readiness::checks(facts, &settings));
    Ok(match (checkup.has_warned, is_ready) {
        (true, _) => "It can play, but mind the warning.",
        (false, true) => "All is well.",
        (false, false) => "All is well for now, but it is not ready for a night.",
    })
}

/// `None` if they could not be watched.
fn do_numbers_tick(device: &mut dyn Connection, game: &Minigames, controls: &Controls) -> Option<bool> {
    let began = Instant::now();
    let mut watch = NumberWatch::default();
    while began.elapsed() < NUMBERS_TRIAL {
        if controls.is_stopped() {
            return None;
        }
        let frame = device.capture().ok()?;
        if game.read_capture(&frame).is_ok_and(|reading| watch.on_picture(&frame, reading.layout(), began.elapsed())) {
            return Some(true);
        }
        thread::sleep(NUMBERS_REST);
    }
    Some(false)
}

fn fault(link: &'static str, problem: Problem) -> Fault {
    Fault { link, problem, is_bad_setup: false }
}

impl Checkup<'_> {
    fn run(
        mut self,
        config: Option<&Path>,
        subject: Result<Subject, Problem>,
        choose: &dyn Fn(&TargetError) -> Option<Target>,
    ) -> Result<&'static str, Fault> {
        check_links(&mut self, config, subject, choose)
            .inspect_err(|fault| self.note(Grade::Failed, fault.link, fault.problem.clone()))
    }

    fn note(&mut self, grade: Grade, link: &'static str, problem: Problem) {
        self.report(Finding { grade, link, problem, frame: None });
    }

    fn report(&mut self, finding: Finding) {
        let level = if finding.grade == Grade::Failed { log::Level::Warn } else { log::Level::Info };
        log::log!(level, "check: {}", finding.public_line());
        (self.tell)(finding);
    }

    fn pass(&mut self, link: &'static str, found: impl Display) {
        self.note(Grade::Passed, link, Problem::fact(found));
    }

    fn warn(&mut self, warning: Problem) {
        self.has_warned = true;
        self.note(Grade::Warning, "", warning);
    }

    #[cfg(feature = "desktop")]
    fn check_desktop(&mut self, settings: &Settings) -> Result<(), Fault> {
        let desktop =
            crate::device::desktop::Desktop::connect().map_err(|cause| fault("display", self.words.of(&cause)))?;
        desktop
            .check_clicks_are_safe(settings.allow_xwayland)
            .map_err(|cause| fault("display", self.words.of(&cause)))?;
        self.pass("display", desktop.describe());
        desktop.check_permissions().map_err(|cause| fault("permissions", self.words.of(&cause)))?;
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
            Some(rights) if rights.surely_block_clicks() => return Err(fault("rights", self.words.of(&rights))),
            Some(rights) if !rights.may_block_clicks() => self.note(Grade::Passed, "rights", self.words.of(&rights)),
            // A doubt comes as a warning.
            _ => {}
        }
        device.report_health().warnings.into_iter().for_each(|warning| self.warn(self.words.of(&warning)));
        Ok(())
    }

    /// Says whether all is there that a night needs.
    fn check_night(&mut self, checks: [NightCheck; 5]) -> bool {
        for check in &checks {
            let grade = match check {
                NightCheck::CannotStayAwake(_) => Grade::Warning,
                _ if check.is_met() => Grade::Passed,
                _ if check.is_risk() => Grade::ToDo,
                _ => Grade::Tip,
            };
            self.has_warned |= grade == Grade::Warning;
            self.note(grade, TONIGHT, self.words.of(check));
        }
        readiness::is_ready(&checks)
    }

    fn check_board(&mut self, device: &mut dyn Connection, game: &Minigames) -> Result<AnyReading, Fault> {
        let began = Instant::now();
        let frame = device.capture().map_err(|cause| fault("capture", self.words.of(&cause)))?;
        let found = format!("{}×{} pixels in {} ms", frame.width(), frame.height(), began.elapsed().as_millis());
        if frame.is_blank() {
            return Err(fault(
                "capture",
                self.words.of(&Obstacle::Refused(Refusal::Blank)).after(format!("{found}, but")),
            ));
        }
        let live = Some(live_frame::read(game, frame.clone(), None, None).into());
        self.report(Finding { grade: Grade::Passed, link: "capture", problem: Problem::fact(found), frame: live });

        let reading =
            game.read_capture(&frame).map_err(|refusal| fault("board", self.words.of(&Obstacle::Refused(refusal))))?;
        self.pass("board", describe(&reading).map_err(|cause| fault("board", self.words.of(&cause)))?);
        if let AnyReading::Arrow(reading) = &reading
            && game.arrow.has_profile_looks()
            && let Some(contradiction) = labels::contradiction(&frame, &reading.layout, reading.board())
        {
            self.warn(self.words.of(&Doubt::ProfileDisagrees(contradiction)));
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
        let words = self.words;
        let failed = |obstacle: Obstacle| fault("video", words.of(&Doubt::VideoUnreadable(obstacle)));
        let (mut scale, mut found) = (reading.layout().scale_needed(), None);
        while !self.controls.is_stopped() && device.set_detail(Detail::Scaled(scale)) {
            let frame = device.capture().map_err(|error| failed(Obstacle::Device(error)))?;
            scale = game
                .read_capture(&frame)
                .map_err(|refusal| failed(Obstacle::Refused(refusal)))?
                .layout()
                .scale_needed();
            found = Some(format!("the board is read at {}×{} pixels", frame.width(), frame.height()));
        }
        let is_video = matches!(device.describe(), Description::Android { pictures: AndroidPictures::Video, .. });
        let Some(found) = found.filter(|_| is_video) else { return Ok(()) };
        // Some streams break only after their first few frames.
        let began = Instant::now();
        while began.elapsed() < VIDEO_TRIAL {
            let has_failed = device.capture().is_err();
            let health = device.report_health();
            health.warnings.into_iter().for_each(|warning| self.warn(self.words.of(&warning)));
            if has_failed || health.video_breaks > 0 {
                self.warn(self.words.of(&Doubt::VideoBreaks));
                return Ok(());
            }
        }
        self.pass("video", format!("{found}, and a second of it is decoded"));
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

fn aim(device: &mut dyn Connection, reading: &AnyReading, controls: &Controls) -> Result<String, DeviceError> {
    if !device.abilities().has_pointer {
        return Ok("taps go straight to the screenshot's own pixels".to_owned());
    }
    let tiles = reading.tiles();
    for &tile in tiles.iter().take_while(|_| !controls.is_stopped()) {
        device.perform(Gesture::Point(tile), Duration::ZERO)?;
    }
    Ok(format!("the pointer reached all {} tiles, with no click", tiles.len()))
}

impl Finding {
    /// Its line with nothing private in it, for the log and a bug report.
    pub(crate) fn public_line(&self) -> String {
        Self { problem: self.problem.clone().public(), frame: None, ..*self }.line(|_| None)
    }

    /// Its line in a report.
    pub(crate) fn line(&self, directions: Directions) -> String {
        let (link, text) = (self.link, self.problem.told(directions));
        match self.grade {
            Grade::Passed => format!("ok      {link}: {text}"),
            Grade::Warning => format!("warning {text}"),
            Grade::Skipped => format!("skipped {link}: {text}"),
            Grade::Failed => format!("FAILED  {link}: {text}"),
            Grade::ToDo => format!("to do   {link}: {text}"),
            Grade::Tip => format!("tip     {link}: {text}"),
        }
    }
}
