//! Tells the player, or a program, how a run is going and how it ended.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::failure::{Failure, Outcome};
use super::show::{self, Answer, rounded};
use super::terminal::{note, print, say};
use super::words::{self, told};
use crate::app::history::length;
use crate::app::{self, Change, Controls, FrontEnd, Notice, PauseCause, Runner, Status, stars};
use crate::bot::{ClaimedBoard, Ending, Totals};
use crate::device::{Description, Hotkeys};
use crate::english::counted;
use crate::games::arrow::Solution;
use crate::games::{AnyBoard, Minigame, Move};
use crate::messages::{Explain, WORDS};

/// With no terminal for a live line, the totals are logged this often.
const LOG_EVERY: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Totals,
    /// Every board and its moves.
    Plans,
    /// The same while the player makes the moves.
    Hints,
}

pub(super) struct Progress {
    json: bool,
    detail: Detail,
    live_line: ProgressBar,
    next_log: Cell<Duration>,
    hotkeys: Cell<Hotkeys>,
    has_dragged: Cell<bool>,
    /// The time that the boards took, without waits and pauses.
    playing: Cell<Duration>,
    /// The first failure to write results. It does not stop the play.
    written: RefCell<Outcome>,
}

/// Names the keys, with a space before each sentence.
fn keys_line(Hotkeys { pause, stop }: Hotkeys) -> String {
    let pausing = pause.map(|key| format!(" {key} pauses.")).unwrap_or_default();
    format!("{pausing} {} stops.", stop.map_or("Ctrl-C".to_owned(), |key| key.to_string()))
}

/// The end of a sentence that names a device, and any advice on it.
fn described(device: &Description) -> String {
    format!("{}.", told(device).trim_end_matches('.'))
}

/// A bot that had to stop is a failure.
pub(super) fn outcome(ending: &Ending) -> Outcome {
    if ending.is_forced() { Err(Failure::no_answer(ending.problem().after("stopped because"))) } else { Ok(()) }
}

impl Progress {
    pub(super) fn new(json: bool, detail: Detail) -> Self {
        // The log's lines would break into it.
        let has_live_line = detail == Detail::Totals && !super::logging::is_verbose();
        let live_line = if has_live_line { ProgressBar::no_length() } else { ProgressBar::hidden() };
        live_line.set_style(ProgressStyle::with_template("{prefix}{wide_msg}").expect("the template is valid"));
        Self {
            json,
            detail,
            live_line,
            next_log: Cell::default(),
            hotkeys: Cell::default(),
            has_dragged: Cell::default(),
            playing: Cell::default(),
            written: RefCell::new(Ok(())),
        }
    }

    fn result(&self, text: &str) {
        if let Err(failure) = self.live_line.suspend(|| if self.json { print(text) } else { say(text) }) {
            *self.written.borrow_mut() = Err(failure);
        }
    }

    /// An event, after the time of day.
    fn note(&self, text: &str) {
        self.live_line.suspend(|| note(format!("{} {text}", chrono::Local::now().format("%T"))));
    }

    /// Starts a run, and shows its changes until it ends.
    pub(super) fn follow(&self, controls: Controls, start: impl FnOnce(FrontEnd) -> Runner) -> app::Outcome {
        #[cfg(windows)]
        let _console = super::console::IgnoringClicks::begin();
        // The queue has no bound, so that a terminal that is slow or blocked never holds up the run.
        let (sender, changes) = mpsc::channel();
        let runner =
            start(FrontEnd { controls, words: WORDS, on_change: Box::new(move |change| drop(sender.send(change))) });
        for change in changes {
            match change {
                Change::Hotkeys(hotkeys) => self.hotkeys.set(hotkeys),
                Change::Status { from, to } => self.show_status(&from, &to),
                Change::Device { device, is_first: true } => self.show_start(&device),
                Change::Device { device, .. } => self.note(&format!("Now playing on {}", described(&device))),
                Change::Planned(course) => self.show_plan(&course.board, &course.moves),
                Change::Claimed { claimed, totals, added } => {
                    self.playing.set(self.playing.get() + added.playing);
                    self.show_claim(&claimed, totals.boards);
                    self.show_totals(&totals);
                }
                Change::Returned(after) => self.note(&format!("Found the way back, after {}.", length(after))),
                Change::Notice(notice) => self.show_notice(&notice),
                Change::ResumesIn(left) => self.live_line.set_prefix(format!("Playing again in {}. ", length(left))),
                Change::WaitEnded(_) | Change::AboutToResume(_) | Change::Picture | Change::Other => {}
            }
        }
        self.live_line.finish_and_clear();
        runner.finish()
    }

    fn show_status(&self, from: &Status, to: &Status) {
        self.live_line.set_prefix("");
        match (from, to) {
            (Status::Paused(_), Status::Searching(_)) => self.note("Waiting for the game again."),
            (Status::Searching(last), Status::Searching(seen)) if last.what == seen.what => {
                seen.details.iter().for_each(|line| self.note(line));
            }
            (Status::Searching(_), Status::Searching(seen)) => self.note(&format!("Now {}", words::in_full(seen))),
            (_, Status::Searching(seen)) => {
                let keys = keys_line(self.hotkeys.get());
                self.note(&format!("Waiting for the game.{keys}\nSo far, {}", words::in_full(seen)));
            }
            (_, Status::Waiting(problem) | Status::NeedsPlayer(problem)) => {
                self.note(&format!("Waiting: {}", told(problem)));
            }
            (_, Status::Paused(cause)) => self.show_pause(*cause),
            (Status::Starting | Status::Searching(_), Status::Playing) | (_, Status::Starting | Status::Ended) => {}
            (_, Status::Playing) if self.detail == Detail::Hints => {}
            (_, Status::Playing) => self.note("Playing again."),
        }
    }

    fn show_notice(&self, notice: &Notice) {
        self.note(&match notice {
            Notice::Warning(warning) => format!("Warning: {}", words::in_full(warning)),
            Notice::Tip(tip) => format!("Tip: {}", told(tip)),
            Notice::Advice(advice) => {
                let better = advice.better.name;
                format!("Tip: {advice}. To switch, stop arrowbot, choose {better} in the game, and start again.")
            }
            Notice::Rehearsed(rehearsed) => format!("Checked: {}", told(rehearsed)),
        });
    }

    fn show_start(&self, device: &Description) {
        if *device != Description::Practice {
            let doing = match self.detail {
                Detail::Hints => format!("Watching {device}."),
                _ => format!("Playing on {}", described(device)),
            };
            self.note(&format!("{doing}{}", keys_line(self.hotkeys.get())));
        }
        self.live_line.set_message(self.totals_line(&Totals::default()));
    }

    fn show_pause(&self, cause: PauseCause) {
        match cause {
            PauseCause::OtherWindow(time) => self.note(&format!(
                "Paused, because you are in another window. It plays again once you have left the mouse and the keyboard \
                 alone for {}, or when you go back to the game.{}",
                humantime::format_duration(time),
                keys_line(self.hotkeys.get())
            )),
            PauseCause::PlayerActive(activity) => self.note(&format!(
                "Paused, because {}{}",
                told(&activity),
                keys_line(Hotkeys { pause: None, ..self.hotkeys.get() })
            )),
            PauseCause::Asked => {
                let how = self.hotkeys.get().pause.map(|key| format!(" Press {key} again to go on."));
                self.note(&format!("Paused.{}", how.unwrap_or_default()));
            }
        }
    }

    fn show_plan(&self, board: &AnyBoard, moves: &[Move]) {
        match (self.detail, board) {
            (Detail::Totals, _) => {}
            _ if self.json => {
                let mut plan = json!(Answer::new(board, moves, None));
                plan["type"] = json!("plan");
                self.result(&plan.to_string());
            }
            (_, AnyBoard::Arrow(board)) => {
                self.result(&format!(
                    "{}\n{}\n",
                    board.difficulty(),
                    show::plan(board, &Solution::of(board, moves), None)
                ));
            }
            (_, AnyBoard::Numbered(board)) => {
                self.result(&format!("{}\n{}\n", board.variant(), show::steps(board, moves)))
            }
        }
    }

    fn show_claim(&self, claimed: &ClaimedBoard, number: u64) {
        let level = claimed.level;
        self.has_dragged.set(self.has_dragged.get() || level.minigame == Minigame::Torus);
        if self.json {
            let line = json!({
                "type": "board", "number": number, "game": level.minigame, "difficulty": claimed.board.puzzle().difficulty(),
                "taps": claimed.moves, "planned": claimed.planned, "fewest": level.plans_are_fewest.then_some(claimed.planned),
                "repairs": claimed.repairs, "base_stars": level.base_stars, "reward": claimed.reward,
                "seconds": rounded(claimed.time.as_secs_f64(), 3),
            });
            self.result(&line.to_string());
        } else if self.detail == Detail::Plans {
            let stars =
                claimed.reward.map_or_else(|| counted(level.base_stars, "base star"), |read| counted(read, "star"));
            self.result(&format!("Claimed {stars}.\n"));
        }
    }

    fn totals_line(&self, totals: &Totals) -> String {
        format!(
            "{}; {}, {:.1} a minute, {:.1} {} a board, {}",
            stars::total_and_rate(totals.stars, self.playing.get()),
            counted(totals.boards, "board"),
            totals.boards_per_minute(),
            totals.moves_per_board(),
            if self.has_dragged.get() { "moves" } else { "taps" },
            counted(totals.repairs, "repair"),
        )
    }

    fn show_totals(&self, totals: &Totals) {
        self.live_line.set_message(self.totals_line(totals));
        if self.live_line.is_hidden() && self.detail == Detail::Totals && totals.time >= self.next_log.get() {
            self.next_log.set(totals.time + LOG_EVERY);
            self.note(&self.totals_line(totals));
        }
    }

    pub(super) fn finish(&self, ending: &Ending, totals: &Totals, report: Option<&Path>) -> Outcome {
        let summary = if self.json {
            let line = json!({
                "type": "summary", "boards": totals.boards, "taps": totals.moves, "repairs": totals.repairs,
                "base_stars": totals.base_stars, "seconds": rounded(totals.time.as_secs_f64(), 3),
                "boards_per_minute": rounded(totals.boards_per_minute(), 1), "taps_per_board": rounded(totals.moves_per_board(), 1),
                "stars": totals.stars.read, "unread_rewards": totals.stars.unread_boards,
                "estimated_stars": totals.stars.estimated, "stars_per_hour": stars::per_hour(totals.stars, self.playing.get()),
                "ending": ending.code(), "reason": told(ending), "report": report.map(Path::to_string_lossy),
            });
            line.to_string()
        } else if *ending == Ending::DryRun || self.detail == Detail::Hints {
            format!("Done: {}.", told(ending))
        } else {
            let time = humantime::format_duration(Duration::from_secs(totals.time.as_secs_f64().round() as u64));
            let reason = if ending.is_forced() { String::new() } else { format!(" ({})", told(ending)) };
            let caveat = stars::caveat(totals.stars).map(|caveat| format!("\n{caveat}")).unwrap_or_default();
            format!("Ended after {time}{reason}: {}.{caveat}", self.totals_line(totals))
        };
        self.result(&summary);
        self.written.replace(Ok(()))
    }
}
