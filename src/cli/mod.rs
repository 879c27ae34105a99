//! The command line: arguments in, text or JSON out.

mod failure;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::Outcome;

#[derive(Parser)]
#[command(name = "arrowbot", version, about)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {}

/// Runs the `arrowbot` program on the process's arguments, and returns its exit status.
pub fn run() -> ExitCode {
    let outcome: Outcome = match Arguments::parse().command {};
    failure::report(outcome)
}
