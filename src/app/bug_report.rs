//! Gathers one zip for a bug report. It gets posted in public, so nothing private goes in.

use std::fs;
use std::path::{Path, PathBuf};

use super::checkup::{self, Finding, Subject};
use super::{Controls, LiveFrame, Words, evidence, history};
use crate::device::android::serials;
use crate::english::capitalised;
use crate::problem::Problem;
use crate::store::archive::Archive;
use crate::store::history::{History, Run};
use crate::store::settings::Settings;
use crate::store::taught::StepFolder;
use crate::store::{StoreError, files, frames, log_file, pace};

const MOST_FRAME_SETS: usize = 5;

const CONTENTS: &str = "\
check.txt     each link from the settings to the mouse, as it is now
history.txt   the runs, with their waits and endings; the latest is last
arrowbot.log  each decision and each attempt to reconnect, and adb's and Android's versions; the latest is last
settings.txt  the settings, without the address and the command for notifications
profile.toml  the profile, if the settings name one
steps/        the taught steps, if they were asked for
pace.toml     the pace that each window or device took last time
frames/       what was in view before long waits and stops, and at the check, with what was read in each
";

const HOW_TO_INCLUDE: &str = "
They are the files ending in -other.png, in the reports folder. If they show nothing private, make the report again
with `arrowbot report --all-frames`, or with \"Add pictures that may show more than the game\" ticked under Check.";

pub(crate) struct Request {
    /// The settings file, if it is not the usual one.
    pub(crate) config: Option<PathBuf>,
    pub(crate) subject: Result<Subject, Problem>,
    /// The state folder.
    pub(crate) state: PathBuf,
    /// Whether the player wants the frames too that may show something else than the game.
    pub(crate) with_all_frames: bool,
    /// Whether they want their taught steps too, each of which holds a piece of their screen.
    pub(crate) with_steps: bool,
    /// Stopping these cancels the check. The report is then written without the rest of it.
    pub(crate) controls: Controls,
    pub(crate) words: Words,
}

/// A free name in a folder.
pub(crate) fn usual_path(folder: &Path) -> PathBuf {
    files::free_name(folder, &chrono::Local::now().format("arrowbot-report-%F-%H%M").to_string(), "zip")
}

/// Runs the check, whose findings go to `tell`, and writes the report. Returns how many frames were left out.
pub(crate) fn write(path: &Path, request: Request, tell: &mut dyn FnMut(Finding)) -> Result<usize, StoreError> {
    let Request { config, subject, state, with_all_frames, with_steps, controls, words } = request;
    let mut zip = Zip { archive: Archive::to_replace(path)?, words, with_all_frames, frames_left_out: 0 };
    let settings: Option<Settings> = subject.as_ref().ok().map(|subject| subject.settings.clone());
    let runs = History::read(&state).runs;
    keep_serials_private(&runs, &state, settings.as_ref());
    if with_steps && let Ok(folder) = StepFolder::beside(config.as_deref()) {
        zip.add_steps(&folder);
    }
    zip.add_check(config, subject, &controls, tell);

    let settings_text =
        settings.as_ref().map_or("They cannot be used: see check.txt.".to_owned(), |all| format!("{all:#?}"));
    zip.archive.add_text("settings.txt", &settings_text);
    zip.archive.add_text("history.txt", &history::text(&runs, None));
    if let Some(profile) = settings.as_ref().and_then(|settings| settings.profile.as_ref()) {
        // Only one that could be loaded comes this far, so it is no other file of the player's.
        zip.archive.add_text("profile.toml", &files::read_text_file(profile).unwrap_or_default());
    }
    zip.archive.add_text("pace.toml", &text_of(&pace::path(&state)));
    log::logger().flush();
    zip.archive.add_text("arrowbot.log", &log_file::paths(&state).map(|path| text_of(&path)).concat());
    frames::saved(&settings.unwrap_or_default().reports_folder(&state))
        .take(MOST_FRAME_SETS)
        .for_each(|set| zip.add_frames(&set));

    let mut left_out =
        format!("Frames left out, since they may show something else than the game: {}", zip.frames_left_out);
    if zip.frames_left_out > 0 {
        left_out += HOW_TO_INCLUDE;
    }
    let (heading, system, made) = (checkup::heading(), os_info::get(), chrono::Local::now().format("%F %T %:z"));
    zip.archive
        .add_text("README.txt", &format!("{heading}\nSystem: {system}\nMade {made}\n\n{CONTENTS}\n{left_out}\n"));
    zip.archive.save().map(|()| zip.frames_left_out)
}

/// The files of earlier runs may name phones that are not connected now.
fn keep_serials_private(runs: &[Run], state: &Path, settings: Option<&Settings>) {
    for run in runs {
        if let Some(serial) = &run.serial {
            serials::keep_private(serial, run.target.strip_suffix(&format!(" ({serial})")));
        }
    }
    let named = settings.and_then(|settings| settings.serial.clone());
    for serial in pace::serials(&pace::path(state)).into_iter().chain(named) {
        serials::keep_private(&serial, None);
    }
}

/// Nothing, unless it is a plain file that can be read.
fn text_of(path: &Path) -> String {
    let bytes = path.is_file().then(|| fs::read(path).ok()).flatten();
    String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
}

struct Zip {
    archive: Archive,
    words: Words,
    with_all_frames: bool,
    frames_left_out: usize,
}

impl Zip {
    fn add_check(
        &mut self,
        config: Option<PathBuf>,
        subject: Result<Subject, Problem>,
        controls: &Controls,
        tell: &mut dyn FnMut(Finding),
    ) {
        let mut lines = vec![checkup::heading()];
        let verdict = checkup::run_guarded(config, subject, self.words, controls, &mut |finding| {
            lines.push(finding.public_line());
            finding.frame.iter().for_each(|live| self.add_frame_of_check(live));
            tell(finding);
        });
        let last_line = match verdict {
            Ok(verdict) => verdict.unwrap_or("The check ends at the first link that fails.").to_owned(),
            Err(unfinished) => format!("{}.", capitalised(&self.words.of(&unfinished).what)),
        };
        self.archive.add_text("check.txt", &format!("{}\n{last_line}\n", lines.join("\n")));
    }

    fn add_steps(&mut self, folder: &StepFolder) {
        for number in folder.numbers().unwrap_or_default() {
            self.archive.add(&format!("steps/step-{number}.toml"), text_of(&folder.path_of(number)).into_bytes());
        }
    }

    fn add_frame_of_check(&mut self, live: &LiveFrame) {
        let kept = evidence::kept(live, self.words);
        if kept.is_game || self.with_all_frames {
            self.archive.add_frame("frames/check.png", &kept.frame);
        } else {
            self.frames_left_out += 1;
        }
    }

    fn add_frames(&mut self, set: &frames::SavedSet) {
        let name = |path: &Path| {
            let [folder, file] = [path.parent().unwrap_or(path), path]
                .map(|path| path.file_name().unwrap_or_default().to_string_lossy().into_owned());
            format!("frames/{folder}/{file}")
        };
        self.archive.add_text(&name(&set.notes), &text_of(&set.notes));
        let others: &[PathBuf] = if self.with_all_frames { &set.others } else { &[] };
        self.frames_left_out += set.others.len() - others.len();
        for path in set.of_game.iter().chain(others) {
            // A bot that is playing may have deleted it meanwhile.
            fs::read(path).into_iter().for_each(|bytes| self.archive.add(&name(path), bytes));
        }
    }
}
