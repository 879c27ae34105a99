use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::*;
use crate::bot::{Ending, Event};
use crate::device::Description;
use crate::games::arrow::{Difficulty, Reader};
use crate::imaging::Frame;
use crate::practice::Faults;
use crate::store::reports;
use crate::store::settings::Settings;
use crate::testing::ms;
use crate::testing::simulation::{Simulation, small};

#[test]
fn a_bot_on_its_thread_is_paused_resumed_and_stopped() {
    let practice = PracticeGame::new(&Difficulty::ALL, small(), Faults::default(), 1);
    let controls = Controls::default();
    let runner = demo(practice, Options::from(&Settings::default()), controls.clone());
    let (mut updates, is_claim) = (runner.updates(), |update| matches!(update, Update::Play(Event::Claimed { .. })));
    assert!(matches!(updates.next(), Some(Update::Started(Description::Practice))));
    assert!(updates.any(is_claim));
    controls.toggle_pause();
    assert!(updates.any(|update| matches!(update, Update::Paused(PauseCause::Asked))));
    controls.toggle_pause();
    assert!(matches!(updates.next(), Some(Update::Resumed)));
    assert!(updates.any(is_claim));
    controls.stop();
    drop(updates);

    let (summary, score) = runner.finish();
    assert_eq!((summary.ending, score.gave_up, score.stray), (Ending::Interrupted, 0, 0));
    assert!(summary.totals.boards >= 2);
}

#[test]
fn pictures_come_only_if_they_are_asked_for_and_no_more_often() {
    let times_of_pictures = |show_every| {
        let practice = PracticeGame::new(&Difficulty::ALL, small(), Faults::default(), 1);
        let options = Options { boards: Some(16), show_every, ..Options::from(&Settings::default()) };
        let runner = demo(practice, options, Controls::default());
        let time = |update| if let Update::Saw(seen) = update { Some(seen.at) } else { None };
        runner.updates().filter_map(time).collect::<Vec<_>>()
    };
    assert_eq!(times_of_pictures(None), []);
    let times = times_of_pictures(Some(ms(400)));
    // These are the times of capture, and a picture may have waited for its turn.
    assert!(times.len() > 2 && times.windows(3).all(|three| three[2] >= three[0] + ms(400)), "{times:?}");
}

#[test]
fn dropping_a_runner_stops_its_bot_and_waits_for_it() {
    let has_ended = Arc::new(AtomicBool::new(false));
    let flag = has_ended.clone();
    drop(Runner::<()>::spawn(Controls::default(), move |controls, _| {
        while !controls.is_stopped() {
            thread::yield_now();
        }
        flag.store(true, Ordering::Relaxed);
    }));
    assert!(has_ended.load(Ordering::Relaxed));
}

#[test]
fn the_frames_of_a_report_can_be_solved() {
    let parent = tempfile::tempdir().unwrap();
    let mut simulation = Simulation::with(Faults { lost: 1.0, ..Faults::default() });
    simulation.options.stall_after = Some(ms(30_000));
    let summary = simulation.run().summary;
    let folder = reports::save(parent.path(), u64::MAX, &session::report_of(&summary, &Description::Practice)).unwrap();

    let (frame, recorded) = (Frame::open(folder.join("frame-1.png")).unwrap(), &summary.last_frames[0]);
    let reading = Reader::new().read(&frame).unwrap();
    assert_eq!(Ok(reading.board().into()), recorded.outcome);
    assert!(reading.button().is_some() && frame.height() < recorded.frame.height());
    let notes = fs::read_to_string(folder.join("report.txt")).unwrap();
    assert!(notes.contains(&reading.board().to_string()) && notes.contains("Ending: taps have no effect"));
}
