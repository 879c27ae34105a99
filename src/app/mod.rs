//! Runs, the search for the game, hints, the check, calibration and teaching. It knows no front end, and has no words
//! of its own.
//!
//! A front end starts a run in `runner`, works it with `Controls`, and shows its `RunState`.

mod adviser;
pub(crate) mod bug_report;
pub(crate) mod calibration;
pub(crate) mod checkup;
mod child;
mod controls;
mod discovery;
pub(crate) mod download;
pub(crate) mod driver;
mod evidence;
mod frame_log;
mod hints;
pub(crate) mod history;
mod keys;
mod link;
mod live_frame;
pub(crate) mod notify;
mod options;
mod pause;
pub(crate) mod pay;
mod practice_process;
pub(crate) mod readiness;
mod recorder;
pub(crate) mod run_state;
mod runner;
mod session;
pub(crate) mod stars;
mod target;
pub(crate) mod teaching;
#[cfg(test)]
mod tests;
mod update;
mod words;

pub(crate) use adviser::Advice;
pub(crate) use controls::Controls;
#[cfg(feature = "gui")]
pub(crate) use discovery::{FoundGame, connect_device, same_game_over_adb, scanner};
pub(crate) use discovery::{Opener, Patience, Purpose, scrcpy_server};
pub(crate) use keys::Keys;
pub(crate) use link::{Link, LinkKind};
pub(crate) use live_frame::LiveFrame;
pub(crate) use options::{Options, reader};
pub(crate) use practice_process::PracticeProcess;
pub(crate) use run_state::{Change, Notice, RunState, Status};
pub(crate) use runner::{Finished, FrontEnd, Outcome, Request, Runner, demo, hints, play};
pub(crate) use target::{Target, TargetError};
pub(crate) use update::{PauseCause, Tip, Update};
pub(crate) use words::{Phrase, Vocabulary, Words};
