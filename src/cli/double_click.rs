//! What happens when the program is started from Windows' Explorer.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[cfg(windows)]
use super::console::has_console_to_itself;
use super::menu::{run_words, solve_words};
use super::terminal::{ask, report};

pub(super) enum DoubleClick {
    Alone,
    /// A picture was dropped on the program.
    With(PathBuf),
}

impl DoubleClick {
    /// `None` if the program was started in any other way.
    pub(super) fn detect() -> Option<Self> {
        let words: Vec<OsString> = std::env::args_os().skip(1).collect();
        match &words[..] {
            _ if !has_console_to_itself() => None,
            [] => Some(Self::Alone),
            [file] if Path::new(file).is_file() => Some(Self::With(file.into())),
            _ => None,
        }
    }

    /// Opens the window, or solves the picture.
    pub(super) fn run(self) -> ExitCode {
        let Self::With(picture) = self else { return report(run_words(vec!["gui".into()], None)) };
        let status = report(run_words(solve_words(&picture), None));
        ask("\nPress Enter to close.");
        status
    }
}

#[cfg(not(windows))]
fn has_console_to_itself() -> bool {
    false
}
