//! The history as text, for the terminal, the window and the bug report.

use std::time::Duration;

use indicatif::HumanCount;

use super::stars;
use crate::english::{counted, printable};
use crate::store::history::{LocalTime, Run};

/// An event, or a remark between two.
pub(crate) struct Line {
    pub(crate) at: Option<LocalTime>,
    pub(crate) text: String,
    /// Whether it tells of something that kept play from going on.
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window has colours"))]
    pub(crate) is_trouble: bool,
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
pub(crate) fn earnings(run: &Run) -> String {
    let boards = if run.boards == 1 { "board" } else { "boards" };
    format!("{} {boards} and {}", HumanCount(run.boards), stars::named(run.stars()))
}

pub(crate) fn figures(run: &Run) -> String {
    let mut text = format!("{} in {}", earnings(run), length(run.length()));
    if run.boards > 0 {
        text += &format!(", {} an hour", stars::rate(run.stars(), run.length()));
    }
    if run.short_waits > 0 {
        let time = Duration::try_from_secs_f64(run.short_wait_seconds).unwrap_or_default().min(run.length());
        text += &format!(". Short waits and pauses: {}, of {} in all", run.short_waits, length(time));
    }
    text + "."
}

pub(crate) fn lines(run: &Run) -> Vec<Line> {
    let remark = |text: String| Line { at: None, text, is_trouble: false };
    let (mut lines, mut day) = (Vec::new(), run.started.date_naive());
    let mut add = |lines: &mut Vec<Line>, at: LocalTime, text: &str, is_trouble: bool| {
        if std::mem::replace(&mut day, at.date_naive()) != at.date_naive() {
            lines.push(remark(at.format("%a %-d %b").to_string()));
        }
        lines.push(Line { at: Some(at), text: printable(text), is_trouble });
    };
    for (index, entry) in run.events.iter().enumerate() {
        if run.gap() == Some(index) {
            lines.push(remark(format!("({} left out)", counted(run.events_left_out, "event"))));
        }
        let is_trouble = matches!(&*entry.event, "waiting" | "needs_player" | "asleep" | "warning" | "stopped");
        add(&mut lines, entry.at, &entry.text, is_trouble);
    }
    match (&run.ending, run.running) {
        (Some(_), _) => {}
        (None, true) => add(&mut lines, run.updated, "still running", false),
        (None, false) => add(&mut lines, run.updated, "last seen: arrowbot was killed, or the computer went off", true),
    }
    lines
}

/// Each run as a paragraph.
pub(crate) fn text(runs: &[Run]) -> String {
    let line = |Line { at, text, .. }: Line| {
        format!("\n  {}{text}", at.map(|at| at.format("%T  ").to_string()).unwrap_or_default())
    };
    let paragraph = |run: &Run| {
        format!("{}{}\n  {}", heading(run), lines(run).into_iter().map(line).collect::<String>(), figures(run))
    };
    runs.iter().map(paragraph).collect::<Vec<String>>().join("\n\n")
}

#[test]
fn a_night_reads_as_a_list_and_a_kill_is_told() {
    let night: Run = serde_json::from_str(include_str!("../../tests/fixtures/history-v1.json")).unwrap();
    let expected = "\
Tue 29 Dec 2026, on emulator-5554
  23:10:00  started
  Wed 30 Dec
  02:14:00  waiting: the device is offline
  02:17:00  playing again, after 3m
  07:10:00  finished: the time is up
  31,000 boards and about 434,000 stars in 8h 0m, about 54,300 an hour. Short waits and pauses: 12, of 42s in all.";
    assert_eq!(text(std::slice::from_ref(&night)), expected);
    let mut killed = night;
    killed.ending = None;
    assert!(text(&[killed]).contains("07:10:00  last seen: arrowbot was killed"));
}
