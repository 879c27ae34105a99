//! Whole runs on a stand-in phone, in which things beside play go wrong.

use std::fs;
use std::path::Path;

use crate::app::{Controls, Finished, Options, Patience, Request, Target, TargetError, Update, session};
use crate::bot::Ending;
use crate::device::android::stand_in::StandIn;
use crate::games::arrow::{Difficulty, Reader};
use crate::games::{Minigames, Refusal, Scene, SceneReader};
use crate::imaging::Frame;
use crate::practice::{Faults, PracticeGame};
use crate::store::history::History;
use crate::testing::settings;
use crate::testing::simulation::small;
use crate::vision::Layout;

/// Returns the outcome, and each failure that the front end was told of.
fn run(
    reader: &dyn SceneReader,
    faults: Faults,
    state: &Path,
    lines: &str,
) -> (Result<Finished, TargetError>, Vec<String>) {
    let stand_in = StandIn::start(PracticeGame::new(&[Difficulty::Hard], small(), faults, 1));
    let _alone = stand_in.serve_this_process();
    let (settings, mut failures) = (settings(&format!("tap_gap = 2\nboards = 2\n{lines}")), Vec::new());
    let (target, options, state) = (Target::Adb(None), Options::from(&settings), state.to_owned());
    let request = Request { target, patience: Patience::None, settings, options, ledger: None, state };
    let mut tell =
        |update| failures.extend(if let Update::Failing(problem) = update { Some(problem.what) } else { None });
    (session::run(reader, request, &Controls::default(), &mut tell), failures)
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
    let (outcome, _) = run(&Panicking, Faults::default(), state.path(), &noting_events_in(&events));
    assert!(matches!(outcome, Err(TargetError::Crashed)));
    assert_eq!(History::read(state.path()).runs[0].ending.as_deref(), Some("crashed"));
    assert!(fs::read_to_string(events).unwrap().starts_with("stopped Stopped: arrowbot met a fault of its own."));
}

#[test]
fn a_disk_that_takes_nothing_and_a_failing_command_are_each_told_once_and_play_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (outcome, failures) =
        run(&Minigames::default(), Faults::default(), &file.path().join("state"), "notify_command = ['false']");
    assert_eq!(outcome.map(|finished| (finished.ending, finished.totals.boards)), Ok((Ending::BoardLimit, 2)));
    let [history, command] = &failures[..] else { panic!("{failures:?}") };
    assert!(history.starts_with("this run's history could not be kept") && command.contains("`notify_command` failed"));
}

#[test]
fn a_long_wait_and_a_forced_stop_each_leave_frames_that_can_be_solved() {
    let (state, faults) = (tempfile::tempdir().unwrap(), Faults { lost: 1.0, ..Faults::default() });
    let events = state.path().join("events");
    let lines = format!("notify_after = '100ms'\nstall_after = '12s'\n{}", noting_events_in(&events));
    let stop = run(&Minigames::default(), faults, state.path(), &lines).0.unwrap().report.unwrap();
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
