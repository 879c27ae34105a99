//! Takes what the program logs, and any panic, to the log file and with `--verbose` to the terminal.
//!
//! A thread of its own does the writing, so that neither a slow disk nor a blocked terminal holds up a tap.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::time::Duration;
use std::{panic, process, thread};

use chrono::{DateTime, Local};
use log::{Level, LevelFilter, Log, Metadata, Record};

use super::terminal::note;
use crate::english::printable;
use crate::store::{log_file, privacy};

/// Lines beyond these are dropped, while the disk does not take them.
const MOST_QUEUED: usize = 10_000;
const LONGEST_FLUSH: Duration = Duration::from_secs(1);

static LOGGER: OnceLock<Logger> = OnceLock::new();

struct Logger {
    queue: SyncSender<Message>,
    is_verbose: bool,
    /// Whether lines go to the file. Errors always do.
    is_kept: AtomicBool,
}

enum Message {
    Line {
        at: DateTime<Local>,
        level: Level,
        text: String,
        is_kept: bool,
    },
    /// The writer drops this sender once all earlier lines are written, which wakes whoever waits.
    Flush(#[expect(dead_code, reason = "it is only ever dropped")] Sender<()>),
}

/// `folder` is the state folder.
pub(super) fn start(folder: PathBuf, is_verbose: bool) {
    let (queue, messages) = mpsc::sync_channel(MOST_QUEUED);
    thread::spawn(move || write(&messages, &folder, is_verbose));
    // A program that calls `arrowbot::run` may have a logger of its own.
    if log::set_logger(LOGGER.get_or_init(|| Logger { queue, is_verbose, is_kept: false.into() })).is_ok() {
        log::set_max_level(LevelFilter::Debug);
    }
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        log::error!("{} {panic}", crate::app::checkup::heading());
        log::logger().flush();
        usual_hook(panic);
        note("To report this, please send the file that `arrowbot report` writes.");
    }));
}

/// Says whether the command that begins now is logged to the file.
pub(super) fn keep(is_kept: bool) {
    LOGGER.get().into_iter().for_each(|logger| logger.is_kept.store(is_kept, Ordering::Relaxed));
}

pub(super) fn is_verbose() -> bool {
    LOGGER.get().is_some_and(|logger| logger.is_verbose)
}

impl Log for Logger {
    /// Other crates' lines are left out, since they may hold a window's title or an address.
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with("arrowbot")
    }

    fn log(&self, record: &Record<'_>) {
        let (level, is_kept) = (record.level(), self.is_kept.load(Ordering::Relaxed) || record.level() == Level::Error);
        if self.enabled(record.metadata()) && (is_kept || self.is_verbose) {
            let text = record.args().to_string();
            let _ = self.queue.try_send(Message::Line { at: Local::now(), level, text, is_kept });
        }
    }

    fn flush(&self) {
        let (signal, written) = mpsc::channel();
        let _ = self.queue.try_send(Message::Flush(signal));
        let _ = written.recv_timeout(LONGEST_FLUSH);
    }
}

fn write(messages: &Receiver<Message>, folder: &Path, is_verbose: bool) {
    while let Ok(first) = messages.recv() {
        let batch: Vec<Message> = [first].into_iter().chain(messages.try_iter().take(MOST_QUEUED)).collect();
        let mut kept = String::new();
        for message in &batch {
            let Message::Line { at, level, text, is_kept } = message else { continue };
            let text = privacy::public(&printable(text));
            if is_verbose {
                note(format!("{} {level:5} {text}", at.format("%T%.3f")));
            }
            if *is_kept {
                kept += &format!("{} [{}] {level:5} {text}\n", at.format("%F %T%.3f"), process::id());
            }
        }
        if !kept.is_empty() {
            // A log that cannot be written must not stop play.
            let _ = log_file::append(folder, &kept);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;
    use std::{env, fs};

    use super::*;

    /// The hook and the logger are the whole process's, so the test runs itself in another.
    #[test]
    fn a_panic_is_in_the_file_even_if_the_process_ends_at_once() {
        if let Some(folder) = env::var_os("ARROWBOT_PANICS_IN") {
            start(folder.into(), false);
            log::info!("not kept");
            keep(true);
            log::info!(target: "ureq", "not ours");
            log::info!("kept\nwhole");
            let _ = panic::catch_unwind(|| panic!("cannot open /home/ann/file"));
            process::exit(3);
        }
        let folder = tempfile::tempdir().unwrap();
        let mut itself = Command::new(env::current_exe().unwrap());
        itself.args(["--exact", thread::current().name().unwrap()]).env("ARROWBOT_PANICS_IN", folder.path());
        assert_eq!(itself.output().unwrap().status.code(), Some(3));
        let log = fs::read_to_string(&log_file::paths(folder.path())[1]).unwrap();
        let [first, second] = log.lines().collect::<Vec<_>>()[..] else { panic!("{log}") };
        assert!(first.ends_with("INFO  kept whole"), "{log}");
        assert!(second.contains(" panicked at src") && second.ends_with("cannot open /home/USER/file"), "{log}");
    }
}
