//! What happens when the program is started from Windows' Explorer.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

#[cfg(windows)]
use super::console::has_console_to_itself;
use super::gui;
use super::menu::{run_words, solve_words};
use super::terminal::{ask, report};

/// Opens the window, or solves a picture that was dropped on the program. `None` if it was started in any other way.
pub(super) fn run() -> Option<ExitCode> {
    let words: Vec<OsString> = std::env::args_os().skip(1).collect();
    match &words[..] {
        _ if !has_console_to_itself() => None,
        [] => Some(report(gui::run(&gui::Arguments::default(), None))),
        [file] if Path::new(file).is_file() => {
            let status = report(run_words(solve_words(Path::new(file)), None));
            ask("\nPress Enter to close.");
            Some(status)
        }
        _ => None,
    }
}

#[cfg(not(windows))]
fn has_console_to_itself() -> bool {
    false
}
