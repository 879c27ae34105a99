use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::*;
use crate::bot::{Ending, Event};
use crate::device::Description;
use crate::games::arrow::Difficulty;
use crate::practice::Faults;
use crate::store::settings::Settings;
use crate::testing::ms;
use crate::testing::simulation::small;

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
        let options = Options { show_every, ..Options::from(&Settings { boards: Some(16), ..Settings::default() }) };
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
fn a_picture_from_before_a_pause_gets_no_reading_and_so_cannot_pass_for_the_game() {
    use crate::bot::{Bot, Observation, Obstacle, Picture};

    let mut bot = Bot::new(Options::from(&Settings::default()).for_bot(), false, ms(0));
    bot.observe(Observation::Resumed { player_clicked: false }, ms(5000));
    let readings = [10, 5010].map(|began| {
        let picture = Picture { frame: None, scene: Err(Obstacle::NoButton), began: ms(began), took: ms(1) };
        bot.observe(Observation::Picture(picture), ms(5020));
        bot.latest()
    });
    assert_eq!(readings, [None, Some(Err(Obstacle::NoButton))]);
}
