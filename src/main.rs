//! The `arrowbot` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    arrowbot::run()
}
