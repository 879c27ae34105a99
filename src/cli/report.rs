//! `arrowbot report`.

use std::path::{self, Path, PathBuf};

use clap::Args;

use super::doctor;
use super::failure::Outcome;
use super::flags::{MinigameFlags, TargetFlags, implied};
use super::terminal::{note, print};
use crate::app::Controls;
use crate::app::bug_report::{self, Request};
use crate::english::counted;
use crate::messages::WORDS;
use crate::store::files;
use crate::store::history::History;
use crate::store::settings::Change;

const ABOUT: &str = "\
The zip has the check's results, the settings, the profile, the pace, the history, the log and the last frames.
It leaves out your address and command for notifications, other windows' titles, phones' serials and
your user name.

Examples:
  arrowbot report
  arrowbot report --out bug.zip --all-frames";

#[derive(Args)]
#[command(after_help = ABOUT)]
pub(super) struct Arguments {
    /// Where to write it [default: a new name in this folder]
    #[arg(long, value_name = "FILE.zip", value_hint = clap::ValueHint::FilePath)]
    out: Option<PathBuf>,
    /// Add the frames in which no board was read, which may show anything that was on the screen
    #[arg(long)]
    all_frames: bool,
    /// Add the taught steps, each of which holds a small piece of your screen
    #[arg(long)]
    steps: bool,
    #[command(flatten)]
    target: TargetFlags,
    #[command(flatten)]
    minigame: MinigameFlags,
}

pub(super) fn run(arguments: &Arguments, config: Option<&Path>) -> Outcome {
    let (state, out) = (files::state_folder(), arguments.out.as_deref().unwrap_or(Path::new(".")));
    let path = match out.extension() {
        _ if out.is_dir() => bug_report::usual_path(out),
        // GitHub refuses an attachment with no extension.
        None if !out.exists() => out.with_extension("zip"),
        _ => out.to_owned(),
    };
    let changes = like_last_run(&state).into_iter().chain(arguments.target.changes()).collect();
    let subject = doctor::subject(&arguments.minigame, changes, config);
    let (config, with_all_frames) = (config.map(Path::to_owned), arguments.all_frames);
    let request = Request {
        config,
        subject,
        state,
        with_all_frames,
        with_steps: arguments.steps,
        controls: Controls::default(),
        words: WORDS,
    };
    note("Checking, which may move the mouse and clicks nothing.");
    let left_out = bug_report::write(&path, request, &mut |finding| note(finding.line(super::words::directions)))?;
    if left_out > 0 {
        let frames = counted(left_out, "frame");
        note(format!("Left out {frames} that may show something else than the game. --all-frames adds such ones."));
    }
    note("Nothing has been sent. Open a bug report on arrowbot's GitHub page, under Issues, and attach this file:");
    print(path::absolute(&path).unwrap_or(path).display())
}

/// The report is about that run, so its target is checked, unless a flag names another.
fn like_last_run(state: &Path) -> Vec<Change> {
    let Some(run) = History::read(state).runs.pop() else { return Vec::new() };
    let serial = run.serial.and_then(|serial| Change::new("serial", &serial).ok());
    [implied("adb", &run.over_adb.to_string())].into_iter().chain(serial).collect()
}
