//! Whole runs on a stand-in phone, in which things beside play go wrong.

use std::fs;
use std::path::Path;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use crate::app::tests::front_end;
use crate::app::{self, Change, Controls, Notice, Options, Outcome, Patience, Request, Runner, Target, TargetError};
use crate::bot::Ending;
use crate::device::android::stand_in::StandIn;
use crate::games::arrow::{Difficulty, Reader};
use crate::games::{Minigames, Refusal, Scene, SceneReader};
use crate::imaging::Frame;
use crate::practice::{Faults, PracticeGame, Recurring};
use crate::store::frames;
use crate::store::history::History;
use crate::store::ledger::Ledger;
use crate::testing::settings;
use crate::testing::simulation::small;
use crate::vision::Layout;

fn phone(faults: Faults) -> StandIn {
    StandIn::start(PracticeGame::new(&[Difficulty::Hard], small(), faults, 1))
}

fn start(
    reader: impl SceneReader + Send + 'static,
    state: &Path,
    lines: &str,
    controls: &Controls,
) -> (Runner, Receiver<Change>) {
    let settings = settings(lines);
    let (target, options, ledger) = (Target::Adb(None), Options::from(&settings), Some(state.join("ledger.jsonl")));
    let request = Request { target, patience: Patience::None, settings, options, ledger, state: state.to_owned() };
    let (front_end, changes) = front_end(controls);
    (app::play(reader, request, front_end), changes)
}

/// Returns the outcome, and each failure that the front end was told of.
fn run(reader: impl SceneReader + Send + 'static, faults: Faults, state: &Path, lines: &str) -> (Outcome, Vec<String>) {
    let stand_in = phone(faults);
    let _alone = stand_in.serve_this_process();
    let (runner, changes) = start(reader, state, &format!("tap_gap = 2\nboards = 2\n{lines}"), &Controls::default());
    let failure =
        |change| if let Change::Notice(Notice::Warning(problem)) = change { Some(problem.what) } else { None };
    let failures = changes.iter().filter_map(failure).collect();
    (runner.finish(), failures)
}

fn noting_events_in(file: &Path) -> String {
    format!("notify_command = ['sh', '-c', 'echo $ARROWBOT_EVENT $ARROWBOT_MESSAGE >> $0', '{}']", file.display())
}

#[test]
fn a_panic_ends_the_run_in_the_history_and_the_player_is_told() {
    struct Panicking;
    impl SceneReader for Panicking {
        fn read(&self, _: &Frame, _: Option<&Layout>) -> Result<Scene, Refusal> {
            panic!("as this test intends")
        }
    }
    let state = tempfile::tempdir().unwrap();
    let events = state.path().join("events");
    let (outcome, _) = run(Panicking, Faults::default(), state.path(), &noting_events_in(&events));
    assert!(matches!(outcome, Err(TargetError::Crashed)));
    assert_eq!(History::read(state.path()).runs[0].ending.as_deref(), Some("crashed"));
    assert!(fs::read_to_string(events).unwrap().starts_with("stopped Stopped: arrowbot met a fault of its own."));
}

#[test]
fn a_disk_that_takes_nothing_and_a_failing_command_are_each_told_once_and_play_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (outcome, failures) =
        run(Minigames::default(), Faults::default(), &file.path().join("state"), "notify_command = ['false']");
    assert_eq!(outcome.map(|finished| (finished.ending, finished.totals.boards)), Ok((Ending::BoardLimit, 2)));
    let (stars, others): (Vec<&String>, Vec<&String>) = failures.iter().partition(|what| what.contains("the stars"));
    let ([history, command], [_] | [_, _]) = (&others[..], &stars[..]) else { panic!("{failures:?}") };
    assert!(history.starts_with("this run's history could not be kept") && command.contains("`notify_command` failed"));
}

#[test]
fn a_long_wait_and_a_forced_stop_each_leave_frames_that_can_be_solved() {
    let (state, faults) = (tempfile::tempdir().unwrap(), Faults { lost: 1.0, ..Faults::default() });
    let events = state.path().join("events");
    let lines = format!("notify_after = '100ms'\nstall_after = '12s'\n{}", noting_events_in(&events));
    let stop = run(Minigames::default(), faults, state.path(), &lines).0.unwrap().report.unwrap();
    let folders: Vec<_> =
        fs::read_dir(state.path().join("reports")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(folders.len() == 2 && folders.contains(&stop));
    for folder in folders {
        let reading = Reader::new().read(&Frame::open(folder.join("frame-1-game.png")).unwrap()).unwrap();
        let notes = fs::read_to_string(folder.join("report.txt")).unwrap();
        assert!(reading.button().is_some() && notes.contains(&reading.board().to_string()), "{notes}");
        assert!(notes.contains("Reason: taps have no effect"), "{notes}");
    }
    let events = fs::read_to_string(events).unwrap();
    assert_eq!(events.lines().map(|line| &line[..7]).collect::<Vec<_>>(), ["waiting", "stopped"]);
}

#[test]
fn stop_does_not_wait_for_a_device_that_hangs_and_the_ending_the_stars_and_the_pace_are_kept() {
    let (stand_in, state, controls) = (phone(Faults::default()), tempfile::tempdir().unwrap(), Controls::default());
    let _alone = stand_in.serve_this_process();
    let (runner, changes) = start(Minigames::default(), state.path(), "", &controls);
    changes.iter().filter(|change| matches!(change, Change::Claimed { .. })).nth(7);
    stand_in.phone().input_hangs_at = Some("input");
    while stand_in.phone().hung_inputs == 0 {
        std::thread::sleep(Duration::from_millis(5));
    }
    controls.stop();
    let finished = runner.finish().unwrap();
    assert!(controls.gesture_end().is_some(), "the tap has yet to time out");
    let boards = finished.totals.boards;
    assert!(finished.ending == Ending::Interrupted && boards >= 8);
    assert_eq!(History::read(state.path()).runs[0].ending.as_deref(), Some("interrupted"));
    assert_eq!(Ledger::read(&state.path().join("ledger.jsonl")).unwrap().total().boards, boards);
    assert!(fs::read_to_string(state.path().join("pace.toml")).unwrap().contains("press"));
}

#[test]
fn each_cause_of_a_wait_leaves_its_frames_and_no_notification_names_the_phones_serial() {
    let (stand_in, state, controls) = (phone(Faults::default()), tempfile::tempdir().unwrap(), Controls::default());
    let _alone = stand_in.serve_this_process();
    let (serial, events) = (stand_in.phone().serials[0].clone(), state.path().join("events"));
    let lines = format!("notify_after = '1s'\n{}", noting_events_in(&events));
    let (runner, changes) = start(Minigames::default(), state.path(), &lines, &controls);
    changes.iter().find(|change| matches!(change, Change::Claimed { .. }));
    let await_event = |event: &str| {
        while !fs::read_to_string(&events).unwrap_or_default().contains(event) {
            std::thread::sleep(Duration::from_millis(20));
        }
    };
    stand_in.phone().is_connected = false;
    await_event("waiting");
    stand_in.phone().game.faults.other_screen = Recurring { after: Duration::ZERO, lasts: Duration::from_hours(1) };
    stand_in.phone().is_connected = true;
    await_event("needs_player Needs you since");
    controls.stop();
    runner.finish().unwrap();

    let latest = frames::saved(&state.path().join("reports")).next().unwrap();
    let notes = fs::read_to_string(latest.notes).unwrap();
    let line = regex_lite::Regex::new(r"-other.png at \d\d:\d\d:\d\d.\d+, .*no puzzle is in view\n$").unwrap();
    assert!(notes.contains("Reason: no puzzle is in view") && line.is_match(&notes), "{notes}");
    assert_eq!(frames::saved(&state.path().join("reports")).count(), 2);
    let told = fs::read_to_string(events).unwrap();
    assert!(told.contains("on Practice.") && !told.contains(&serial), "{told}");
}
