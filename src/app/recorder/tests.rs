//! What is told of a night, on a virtual clock. `runs` has whole runs.

#[cfg(unix)]
mod runs;

use chrono::TimeDelta;

use super::*;
use crate::app::run_state::Time;
use crate::app::{PauseCause, Target, Update};
use crate::bot::{ClaimedBoard, Event, Limits, Obstacle, Totals, WaitReason};
use crate::device::{Activity, Description, DeviceError, Trouble, WindowName};
use crate::games::arrow::{Board, Difficulty};
use crate::games::{AnyBoard, Refusal, Stars};
use crate::messages::WORDS;

/// The state, the recorder's parts that follow it, and the second at which each notification went to the player and to the command.
struct Night {
    second: u64,
    state: RunState,
    timeline: Timeline,
    alerts: [Alerts; 2],
    sent: [Vec<(u64, Kind)>; 2],
}

fn board() -> AnyBoard {
    Board::solved(Difficulty::Hard).into()
}

fn frozen() -> Update {
    Update::Play(Event::Waiting(WaitReason::Obstacle(Obstacle::Frozen)))
}

fn window(title: &str) -> WindowName {
    WindowName { id: 1, title: title.to_owned(), program: "player".to_owned() }
}

impl Night {
    fn new(notify_after: Option<u64>) -> Self {
        let after = notify_after.map(Duration::from_secs);
        let state = RunState::new(Target::Window(None), Limits::default(), Time::default());
        let timeline = Timeline::new(&state, after, WORDS);
        let alerts = [Alerts::for_player(after), Alerts::for_command(after)];
        Self { second: 0, state, timeline, alerts, sent: Default::default() }
    }

    fn now(&self) -> Moment {
        let local = Time::default() + TimeDelta::seconds(self.second as i64);
        Moment { elapsed: Duration::from_secs(self.second), local }
    }

    /// Takes an update, and lets so many seconds pass.
    fn then(&mut self, update: Update, seconds: u64) -> &mut Self {
        for change in self.state.apply(update, WORDS, self.now()) {
            self.timeline.on_change(&change, self.now());
            if let Change::WaitEnded(_) = change {
                for (alerts, sent) in self.alerts.iter_mut().zip(&mut self.sent) {
                    sent.extend(alerts.end_wait().then_some((self.second, Kind::Resumed)));
                }
            }
        }
        for _ in 0..seconds {
            self.second += 1;
            let now = self.now();
            self.state.advance(now);
            self.timeline.advance(&self.state, now);
            for (alerts, sent) in self.alerts.iter_mut().zip(&mut self.sent) {
                let due = self.state.wait().and_then(|wait| alerts.due(wait, now.elapsed));
                sent.extend(due.map(|kind| (self.second, kind)));
            }
        }
        self
    }

    fn claim(&mut self, seconds: u64) -> &mut Self {
        let (level, time) = (board().level(), Duration::ZERO);
        let claimed = ClaimedBoard {
            board: board(),
            moves: 1,
            planned: 1,
            repairs: 0,
            level,
            reward: None,
            time,
            moving: time,
            is_typical: false,
        };
        self.then(Update::Play(Event::Claimed { claimed, totals: Totals::default() }), seconds)
    }

    fn plays(&mut self, seconds: u64) -> &mut Self {
        self.then(Update::Play(Event::Playing), 1).claim(seconds - 1)
    }

    /// All but the start.
    fn events(&self) -> Vec<String> {
        self.timeline.run.events[1..].iter().map(|entry| format!("{} {}", entry.at.timestamp(), entry.text)).collect()
    }
}

#[test]
fn a_long_wait_and_its_end_are_told_once_and_short_ones_are_summed() {
    let mut night = Night::new(Some(120));
    night.then(frozen(), 2).plays(8).then(frozen(), 3).plays(7).then(frozen(), 60).plays(20);
    let offline = WaitReason::Obstacle(Obstacle::Device(DeviceError::Unavailable(Trouble::Offline)));
    night.then(frozen(), 30).then(Update::Play(Event::Waiting(offline)), 120).then(frozen(), 30).plays(10);
    assert_eq!(night.sent, [[(220, Kind::Waiting), (281, Kind::Resumed)]; 2]);
    let expected = [
        "20 waiting: the picture is frozen",
        "80 playing again, after 1m 0s",
        "100 waiting: the picture is frozen",
        "130 waiting: the device is offline",
        "250 waiting: the picture is frozen",
        "280 playing again, after 3m 0s",
    ];
    assert_eq!(night.events(), expected);
    assert_eq!((night.timeline.run.short_waits, night.timeline.run.short_wait_seconds), (2, 5.0));
}

#[test]
fn tries_that_never_finish_a_board_are_one_wait() {
    let mut night = Night::new(Some(120));
    for _ in 0..500 {
        night.then(frozen(), 4).then(Update::Play(Event::Playing), 1);
    }
    assert_eq!((&night.sent[0][..], night.events().len()), (&[(149, Kind::Waiting)][..], 1));
}

#[test]
fn a_trouble_that_comes_and_goes_spares_the_phone_but_not_the_command_and_one_that_stays_is_told() {
    let mut night = Night::new(Some(120));
    for _ in 0..80 {
        night.then(frozen(), 300).plays(60);
    }
    assert_eq!(night.sent.each_ref().map(Vec::len), [4, 160]);
    let began = night.second;
    night.then(frozen(), 7200).plays(3601);
    assert_eq!(night.sent[0][4], (began + 480, Kind::Waiting));
    let began = night.second;
    night.then(frozen(), 200);
    assert_eq!(night.sent[0][6..], [(began + 120, Kind::Waiting)], "a calm hour undoes the doubling");
}

#[test]
fn the_player_is_called_soon_and_once_even_if_waits_are_never_told() {
    let needed = || Update::Play(Event::Waiting(WaitReason::ClaimNeedsPlayer));
    for (after, for_command) in [(Some(120), 3), (None, 2)] {
        let mut night = Night::new(after);
        night.then(needed(), 5).plays(5).then(needed(), 500).plays(5);
        assert_eq!(night.sent[0], [(20, Kind::NeedsPlayer), (511, Kind::Resumed)]);
        assert_eq!(night.sent[1].len(), for_command);
    }
}

#[test]
fn a_board_that_is_counted_as_its_popup_closes_does_not_end_the_wait() {
    let mut night = Night::new(Some(5));
    night.then(frozen(), 10).claim(0).then(Update::Play(Event::Waiting(WaitReason::PopupClosed)), 60);
    assert_eq!(night.sent[0], [(5, Kind::Waiting), (15, Kind::NeedsPlayer)]);
    night.then(Update::Play(Event::Playing), 2).then(frozen(), 3).claim(1);
    assert_eq!(night.sent[0][2..], [(75, Kind::Resumed)], "but the next board does, though its popup closes too");
    assert_eq!(night.state.wait().map(|wait| (wait.since.timestamp(), wait.length.as_secs())), Some((72, 4)));
}

#[test]
fn pauses_and_sleep_are_listed_and_notify_nobody() {
    let mut night = Night::new(Some(120));
    night.then(Update::Device(Description::Practice), 0);
    let by_mouse = || Update::Paused(PauseCause::PlayerActive(Activity::MovingMouse));
    night
        .then(by_mouse(), 4)
        .then(Update::Resumed, 6)
        .then(frozen(), 2)
        .then(by_mouse(), 3600)
        .then(Update::Resumed, 1);
    night.claim(1000);
    night.timeline.on_sleep(Duration::from_secs(900), night.now());
    let expected = [
        "12 paused, as you moved the mouse",
        "3612 going on, after a pause of 1h 0m",
        "3713 the computer slept, or arrowbot was suspended, for 15m 0s",
    ];
    assert_eq!((night.events(), &night.sent), (expected.map(str::to_owned).into(), &Default::default()));
}

#[test]
fn the_end_of_a_pause_does_not_end_a_wait() {
    let mut night = Night::new(Some(120));
    night.then(Update::Device(Description::Practice), 0).then(frozen(), 30);
    night.then(Update::Paused(PauseCause::Asked), 15).then(Update::Resumed, 1).then(frozen(), 19);
    // A Claim that another screen has followed is counted as the run ends.
    night.claim(0);
    night.state.end(None, night.now());
    night.timeline.end(&night.state, "interrupted", None, "", false);
    let expected = [
        "0 waiting: the picture is frozen",
        "30 paused by you",
        "45 going on, after a pause of 15s",
        "65 stopped by you",
    ];
    assert_eq!(night.events(), expected);
    assert_eq!(night.timeline.run.short_waits, 0);
}

#[test]
fn a_board_that_the_player_claims_in_a_pause_ends_the_wait() {
    let mut night = Night::new(Some(120));
    night.then(Update::Device(Description::Practice), 0).then(frozen(), 30);
    night.then(Update::Paused(PauseCause::Asked), 5).then(Update::Resumed, 1).claim(0);
    assert_eq!(night.events(), ["0 waiting: the picture is frozen", "36 playing again, after 30s"]);
}

#[test]
fn only_a_window_that_showed_a_board_at_once_is_named_by_its_title() {
    let planned = || Update::Play(Event::Planned { board: board(), moves: Vec::new() });
    let started = || Update::Device(Description::Window(window("Inbox")));
    let covered = Trouble::WindowCovered { by: Some(window("Diary")) };
    let covered =
        Update::Play(Event::Waiting(WaitReason::Obstacle(Obstacle::Device(DeviceError::Unavailable(covered)))));
    let mut night = Night::new(None);
    night.then(started(), 0).then(covered, 20).then(planned(), 0);
    assert_eq!(
        (&*night.timeline.run.target, &*night.events()[0]),
        ("a window of player", "0 waiting: another window covers the game")
    );
    assert_eq!(Night::new(None).then(started(), 0).then(planned(), 0).timeline.run.target, "Inbox");
}

#[test]
fn a_game_that_comes_back_without_its_puzzle_calls_the_player_once_a_macro_has_had_its_time() {
    let waiting = |obstacle| Update::Play(Event::Waiting(WaitReason::Obstacle(obstacle)));
    let menu = || waiting(Obstacle::Refused(Refusal::NoBoard));
    let mut night = Night::new(Some(120));
    night.then(waiting(Obstacle::Device(DeviceError::Unavailable(Trouble::WindowClosed))), 200).then(menu(), 100);
    assert_eq!(night.sent, [[(120, Kind::Waiting), (260, Kind::NeedsPlayer)]; 2]);
    assert_eq!(night.events(), ["0 waiting: the game's window was closed", "200 needs you: no puzzle is in view"]);
    assert!(matches!(night.state.status, crate::app::Status::NeedsPlayer(_)));
    assert!(matches!(Night::new(None).then(menu(), 100).state.status, crate::app::Status::Waiting(_)));
}

#[test]
fn each_level_has_its_own_play_without_the_search_the_rehearsal_the_waits_and_the_pauses() {
    let mut night = Night::new(None);
    let claim = |difficulty: Difficulty, boards: u64, stars: u64, seconds: u64| {
        let (board, time) = (AnyBoard::from(Board::solved(difficulty)), Duration::from_secs(seconds));
        let (level, moving) = (board.level(), Duration::ZERO);
        let claimed = ClaimedBoard {
            board,
            moves: 1,
            planned: 1,
            repairs: 0,
            level,
            reward: None,
            time: Duration::from_secs(7),
            moving,
            is_typical: true,
        };
        let totals = Totals { boards, stars: Stars { read: stars, ..Stars::default() }, time, ..Totals::default() };
        Update::Play(Event::Claimed { claimed, totals })
    };
    night.then(Update::Searching(TargetError::Crashed), 100).then(Update::Device(Description::Practice), 10);
    night.then(claim(Difficulty::Hard, 1, 14, 10), 0).then(frozen(), 3).then(Update::Play(Event::Playing), 2);
    night
        .then(Update::Paused(PauseCause::Asked), 50)
        .then(Update::Resumed, 4)
        .then(claim(Difficulty::Easy, 2, 15, 69), 10);
    night.then(claim(Difficulty::Hard, 3, 29, 79), 0);
    night.timeline.take_figures(&night.state, night.now());
    let run = &night.timeline.run;
    let levels: Vec<_> =
        run.levels.iter().map(|level| (level.boards, level.playing_seconds, level.stars_per_hour)).collect();
    assert_eq!(levels, [(2, 17.0, 5929), (1, 6.0, 600)]);
    assert_eq!((run.waited_seconds, run.paused_seconds, run.practice), (Some(103.0), 50.0, true));
    assert_eq!(
        (&run.chart.waits[..], &run.chart.pauses[..]),
        (&[(0.0, 100.0), (110.0, 113.0)][..], &[(115.0, 165.0)][..])
    );
}

#[test]
fn a_message_says_what_was_played_and_the_time_played_and_lost() {
    let mut night = Night::new(None);
    night.then(Update::Device(Description::Practice), 0).claim(100).then(frozen(), 30).plays(20);
    night.state.end(None, night.now());
    assert_eq!(
        wording::message("Done.", &night.state, &night.timeline.run),
        "Done.\nPlayed for 2m 0s, and lost 30s to waits and pauses. \
         0 boards and 0 stars from the Arrow Puzzle, Hard, on the desktop."
    );
}
