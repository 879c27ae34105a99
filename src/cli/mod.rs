//! The command line: arguments in, text or JSON out.

mod calibrate;
mod common;
#[cfg(windows)]
mod console;
mod demo;
mod doctor;
mod double_click;
mod extra;
mod failure;
mod flags;
mod gui;
mod history;
mod interrupts;
mod logging;
mod menu;
mod play;
mod practice;
mod practice_options;
mod progress;
mod report;
mod settings;
mod show;
mod solve;
mod stats;
mod target;
mod teach;
mod terminal;
pub(crate) mod words;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use double_click::DoubleClick;
use failure::{Failure, Outcome};

use crate::app::checkup;
use crate::store::files;

const EXAMPLES: &str = "\
Examples:
  arrowbot gui                      open the window, which needs no other command
  arrowbot demo                     watch it play, with no game needed
  arrowbot play                     find the game's window, and farm stars
  arrowbot play --until 07:00       the same, until the morning
  arrowbot play --adb --for 8h      play over adb, leaving the mouse free
  arrowbot stats                    show the stars earned so far
  arrowbot history                  show what happened in the night
  arrowbot solve screenshot.png     show the taps for one board

Exit status: 0 done; 1 no answer, or had to stop; 2 bad arguments, file or settings.";

#[derive(Parser)]
#[command(name = "arrowbot", version, about, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Read settings from this file, and not from your usual one
    #[arg(long, global = true, value_name = "FILE", display_order = 100)]
    config: Option<PathBuf>,
    /// Show the log as it is written: each decision, with its reason
    #[arg(long, short, global = true, display_order = 101)]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Open the window, as a double click on Windows does
    Gui(gui::Arguments),
    /// Solve and claim boards, one after another
    Play(Box<play::Arguments>),
    /// Show the moves for a screenshot or a typed board
    Solve(solve::Arguments),
    /// Show the stars earned, by day, by minigame and in total
    Stats(stats::Arguments),
    /// Show the latest runs: when each waited, why, and how it ended
    History(history::Arguments),
    /// Show it the way back into the puzzle, one tap at a time
    Teach(teach::Arguments),
    /// Learn a look that arrowbot cannot read yet
    Calibrate(calibrate::Arguments),
    /// Watch the bot play a practice game in the terminal
    Demo(demo::Arguments),
    /// Open a practice game in a window, to try `play` on
    Practice(practice::Arguments),
    /// Check each link from the display to the mouse, and say how to mend it
    Doctor(doctor::Arguments),
    /// Write one zip to send with a bug report
    Report(report::Arguments),
    /// Show where your settings file is, create it, or test its notifications
    Settings(settings::Arguments),
    /// Choose what to do from a list
    Menu,
    /// Solve two puzzles from outside the game
    #[command(subcommand)]
    Extra(extra::Extra),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  arrowbot completions bash > ~/.local/share/bash-completion/completions/arrowbot"
    )]
    Completions { shell: clap_complete::Shell },
}

impl Command {
    /// The name of a command that meets the game. Only those are logged to the file.
    fn name_in_log(&self) -> Option<&'static str> {
        match self {
            Self::Gui(_) => Some("gui"),
            Self::Play(_) => Some("play"),
            Self::Teach(_) => Some("teach"),
            Self::Calibrate(_) => Some("calibrate"),
            Self::Doctor(_) => Some("doctor"),
            _ => None,
        }
    }
}

impl Arguments {
    fn run(self) -> Outcome {
        // Only the command's name is logged, since its arguments may be private.
        let name = self.command.name_in_log();
        logging::keep(name.is_some());
        log::info!("{}: {}", checkup::heading(), name.unwrap_or("started"));
        let outcome = self.run_command();
        if let Err(Failure::NoAnswer(problem) | Failure::BadInput(problem)) = &outcome {
            log::warn!("the command failed: {}", problem.clone().public().what);
        }
        log::logger().flush();
        outcome
    }

    fn run_command(self) -> Outcome {
        let config = self.config.as_deref();
        match self.command {
            Command::Gui(arguments) => gui::run(&arguments, config),
            Command::Play(arguments) => play::run(&arguments, config),
            Command::Solve(arguments) => solve::run(arguments, config),
            Command::Stats(arguments) => stats::run(&arguments),
            Command::History(arguments) => history::run(&arguments, config),
            Command::Report(arguments) => report::run(&arguments, config),
            Command::Calibrate(arguments) => calibrate::run(arguments, config),
            Command::Teach(arguments) => teach::run(&arguments, config),
            Command::Demo(arguments) => demo::run(&arguments),
            Command::Practice(arguments) => practice::run(&arguments),
            Command::Doctor(arguments) => doctor::run(arguments, config),
            Command::Settings(arguments) => settings::run(&arguments, config),
            Command::Menu => menu::run(config),
            Command::Extra(puzzle) => extra::run(puzzle),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "arrowbot", &mut script);
                terminal::print(String::from_utf8_lossy(&script))
            }
        }
    }
}

/// Runs the `arrowbot` program on the process's arguments, and returns its exit status.
pub fn run() -> ExitCode {
    if let Some(double_click) = DoubleClick::detect() {
        logging::start(files::state_folder(), false);
        return double_click.run();
    }
    let arguments = Arguments::parse_from(common::with_boards_joined(std::env::args_os()));
    logging::start(files::state_folder(), arguments.verbose);
    terminal::report(arguments.run())
}
