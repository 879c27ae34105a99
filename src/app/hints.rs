//! Follows a player who taps for themselves, and says what is left to do. It has only a `Screen`, and so cannot touch the game.

use std::time::Duration;

use super::discovery::Search;
use super::live_frame::{self, LiveFrame};
use super::{Controls, Finished, Keys, Outcome, Purpose, Request, Update};
use crate::bot::{Ending, Event, Obstacle, WaitReason, Waiting};
use crate::device::{Clock, Detail, RealClock, Screen};
use crate::games::{Course, Minigames};

/// The rest after a picture is so many times what it took, within these bounds.
const REST_PER_PICTURE: u32 = 4;
const SHORTEST_REST: Duration = Duration::from_millis(60);
const LONGEST_REST: Duration = Duration::from_millis(300);

pub(super) fn run(
    game: &Minigames,
    Request { target, patience, settings, options, .. }: Request,
    controls: &Controls,
    tell: &mut dyn FnMut(Update),
) -> Outcome {
    let clock = RealClock::start();
    let search = Search { game, clock: &clock, controls, options, patience, tell };
    let Some(mut found) = search.find(target, &settings, Purpose::Looking, |_| Keys::default())? else {
        return Ok(Finished::idle(Ending::Interrupted, clock.now()));
    };
    tell(Update::Device(found.device.describe()));
    let mut hints = Hints::default();
    let ending = loop {
        let began = clock.now();
        if controls.is_stopped() {
            break Ending::Interrupted;
        } else if options.limits.is_time_up(began, clock.unix_time()) {
            break Ending::TimeLimit;
        }
        hints.look(game, found.device.as_mut(), began, tell);
        let rest = ((clock.now() - began) * REST_PER_PICTURE).clamp(SHORTEST_REST, LONGEST_REST);
        controls.wait_until(&clock, rest, || controls.is_stopped());
    };
    Ok(Finished::idle(ending, clock.now()))
}

#[derive(Default)]
struct Hints {
    previous: Option<LiveFrame>,
    /// Whether the front end has seen a frame like the previous one.
    has_shown: bool,
    course: Option<Course>,
    /// Tiles move and fingers hide them for less time than it takes to report a wait. The hints stay meanwhile.
    waiting: Waiting,
}

impl Hints {
    fn look(&mut self, game: &Minigames, device: &mut dyn Screen, now: Duration, tell: &mut dyn FnMut(Update)) {
        let frame = match device.capture() {
            Ok(frame) => frame,
            Err(error) => {
                self.note_obstacle(Obstacle::Device(error), now, tell);
                return;
            }
        };
        device.report_health().warnings.into_iter().for_each(|warning| tell(Update::Warning(warning)));
        let in_play = self.course.as_ref().map(|course| course.board).filter(|board| !board.is_solved());
        let live = live_frame::read(game, frame, self.previous.as_ref(), in_play);
        // A torn or moving picture can pass for a board, but not twice in a row.
        let is_steady = self.previous.as_ref().is_some_and(|previous| live_frame::are_alike(previous, &live));
        self.has_shown &= is_steady;
        match (&live.outcome, live.layout) {
            (&Ok(board), Some(layout)) if is_steady => {
                if let Some(event) = self.waiting.end() {
                    tell(Update::Play(event));
                }
                if self.course.as_ref().is_none_or(|course| course.board != board) {
                    let course = self.course.as_ref().map_or_else(|| Course::of(board), |old| old.mended_at(board));
                    tell(Update::Play(Event::Planned { board: course.board, moves: course.moves.clone() }));
                    self.course = Some(course);
                }
                self.show(&live, tell);
                device.set_detail(Detail::Scaled(layout.scale_needed()));
            }
            (Ok(_), _) => {}
            (Err(obstacle), layout) => {
                let cover = device.check_in_view(&[live.frame.area().centre()]).err().map(Obstacle::Device);
                if self.note_obstacle(cover.unwrap_or_else(|| obstacle.clone()), now, tell) {
                    self.show(&live, tell);
                    device.set_detail(Detail::Full);
                    // The player may be choosing another difficulty, and Hard must not then pass for Expert.
                    self.course.take_if(|_| layout.is_none());
                }
            }
        }
        self.previous = Some(live);
    }

    fn show(&mut self, live: &LiveFrame, tell: &mut dyn FnMut(Update)) {
        if !std::mem::replace(&mut self.has_shown, true) {
            tell(Update::Saw(live.clone().into()));
        }
    }

    /// Says whether the way has been blocked for long enough to matter.
    fn note_obstacle(&mut self, obstacle: Obstacle, now: Duration, tell: &mut dyn FnMut(Update)) -> bool {
        if let Some(event) = self.waiting.on_reason(&WaitReason::Obstacle(obstacle), now) {
            tell(Update::Play(event));
        }
        self.waiting.is_reported()
    }
}
