//! The history as text, for the terminal, the window and the bug report.

use std::path::Path;
use std::time::Duration;

use indicatif::HumanCount;

use super::stars;
use crate::english::{counted, printable};
use crate::games::Stars;
use crate::store::frames;
use crate::store::history::{LevelRecord, LocalTime, Run};

/// An event, or a remark between two.
pub(crate) struct Line {
    pub(crate) at: Option<LocalTime>,
    pub(crate) text: String,
    /// Whether it tells of something that kept play from going on.
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window has colours"))]
    pub(crate) is_trouble: bool,
    /// For a wait, the name of the folder with its frames.
    pub(crate) frames: Option<String>,
}

/// Such as "45s" or "2h 3m".
pub(crate) fn length(time: Duration) -> String {
    match (time + Duration::from_millis(500)).as_secs() {
        seconds @ ..60 => format!("{seconds}s"),
        seconds @ ..3600 => format!("{}m {}s", seconds / 60, seconds % 60),
        seconds => format!("{}h {}m", seconds / 3600, seconds / 60 % 60),
    }
}

pub(crate) fn heading(run: &Run) -> String {
    format!("{}, on {}", run.started.format("%a %-d %b %Y"), printable(&run.target))
}

/// Such as "31,000 boards and 434,000 stars".
pub(crate) fn earnings(count: u64, earned: Stars) -> String {
    format!("{} and {}", boards(count), stars::named(earned))
}

pub(crate) fn boards(count: u64) -> String {
    format!("{} {}", HumanCount(count), if count == 1 { "board" } else { "boards" })
}

/// Such as "Arrow Puzzle, Hard: 31,000 boards", and with their stars and rates if the run has several.
pub(crate) fn levels(run: &Run) -> Vec<String> {
    let line = |level: &LevelRecord| {
        let line = format!("{}, {}: {}", level.game, level.difficulty, boards(level.boards));
        if run.levels.len() == 1 {
            return line;
        }
        let earned = Stars { read: level.stars, estimated: level.estimated_stars, ..run.stars() };
        format!("{line}, {}, {} an hour", stars::named(earned), stars::rounded_rate(level.stars_per_hour, earned))
    };
    run.levels.iter().map(line).collect()
}

/// Such as "12 short waits (42s)". They have no events of their own.
pub(crate) fn short_waits(run: &Run) -> Option<String> {
    (run.short_waits > 0)
        .then(|| format!("{} ({})", counted(run.short_waits, "short wait"), length(run.short_waits_length())))
}

fn figures(run: &Run) -> String {
    let mut text = earnings(run.boards, run.stars());
    if run.boards > 0 {
        text += &format!(", {} an hour", stars::rate(run.stars(), run.played()));
    }
    text += &format!(". Played for {}, and lost {}", length(run.played()), length(run.lost()));
    if let Some(short_waits) = short_waits(run) {
        text += &format!(", with {short_waits}");
    }
    text + "."
}

pub(crate) fn lines(run: &Run) -> Vec<Line> {
    let remark = |text: String| Line { at: None, text, is_trouble: false, frames: None };
    let mut day = run.started.date_naive();
    let mut add = |lines: &mut Vec<Line>, at: LocalTime, text: &str, is_trouble: bool, frames: Option<String>| {
        if at.date_naive() != day {
            day = at.date_naive();
            lines.push(remark(at.format("%a %-d %b").to_string()));
        }
        lines.push(Line { at: Some(at), text: printable(text), is_trouble, frames });
    };
    let mut lines = Vec::new();
    for (index, entry) in run.events.iter().enumerate() {
        if run.gap() == Some(index) {
            lines.push(remark(format!("({} left out)", counted(run.events_left_out, "event"))));
        }
        let is_trouble = entry.is_wait() || matches!(&*entry.event, "asleep" | "warning" | "stopped");
        add(&mut lines, entry.at, &entry.text, is_trouble, entry.frames.clone());
    }
    if run.ending.is_none() {
        let text =
            if run.running { "still running" } else { "last seen: arrowbot was killed, or the computer went off" };
        add(&mut lines, run.updated, text, !run.running, None);
    }
    lines
}

/// Each run as a paragraph. With the `reports` folder, it names each wait's picture there.
pub(crate) fn text(runs: &[Run], reports: Option<&Path>) -> String {
    let paragraph = |run: &Run| {
        let mut all = vec![heading(run)];
        for line in lines(run) {
            let time = line.at.map(|at| at.format("%T  ").to_string()).unwrap_or_default();
            all.push(format!("{time}{}", line.text));
            if let Some((reports, name)) = reports.zip(line.frames)
                && let Some(picture) = frames::latest_of(reports, &name)
            {
                all.push(format!("          picture: {}", printable(&picture.to_string_lossy())));
            }
        }
        all.extend(levels(run));
        all.push(figures(run));
        all.join("\n  ")
    };
    runs.iter().map(paragraph).collect::<Vec<String>>().join("\n\n")
}

#[test]
fn a_night_reads_as_a_list_and_a_kill_is_told() {
    let state = tempfile::tempdir().unwrap();
    let sample = include_bytes!("../../tests/fixtures/history-v1.json");
    crate::store::files::write_with_folder(&state.path().join("history/1.json"), sample).unwrap();
    let night = crate::store::history::History::read(state.path()).runs.remove(0);
    let expected = "\
Tue 29 Dec 2026, on emulator-5554
  23:10:00  started
  Wed 30 Dec
  02:14:00  waiting: the device is offline
  02:17:00  playing again, after 3m
  07:10:00  finished: the time is up
  31,000 boards and about 434,000 stars, about 54,700 an hour. Played for 7h 56m, and lost 3m 42s, with 12 short waits (42s).";
    assert_eq!(text(std::slice::from_ref(&night), None), expected);
    let mut killed = night;
    killed.ending = None;
    assert!(text(&[killed], None).contains("07:10:00  last seen: arrowbot was killed"));
}
