//! Follows a player who taps for themselves, and says what is left to do. It has no code that could touch the game.

use std::time::Duration;

use super::live_frame::{self, LiveFrame};
use super::waiting::Wait;
use super::{Controls, Finished, Hint, Keys, Opener, Purpose, REST_SLICE, Request, TargetError, Update};
use crate::bot::{Ending, Obstacle};
use crate::device::{Clock, Connection, Detail, RealClock};
use crate::games::{Course, Minigames};

/// The rest after a picture is so many times what it took, within these bounds.
const REST_PER_PICTURE: u32 = 4;
const SHORTEST_REST: Duration = Duration::from_millis(60);
const LONGEST_REST: Duration = Duration::from_millis(300);
/// Tiles move and fingers hide them for less than this, and the hints stay as they are meanwhile.
const WORTH_TELLING: Duration = Duration::from_millis(800);

pub(super) fn run(
    game: &Minigames,
    Request { target, patience, settings, options, .. }: Request,
    controls: &Controls,
    tell: &mut dyn FnMut(Update),
) -> Result<Finished, TargetError> {
    let mut opener = Opener::new(target, &settings, Keys::default(), Purpose::Looking);
    let clock = RealClock::start();
    let opened = Wait { game, clock: &clock, controls, options, patience, tell }.open(&mut opener)?;
    let Some(mut device) = opened else { return Ok(Finished::idle(Ending::Interrupted, clock.now())) };
    tell(Update::Started(device.describe()));
    let mut hints = Hints::default();
    let ending = loop {
        let began = clock.now();
        if controls.is_stopped() {
            break Ending::Interrupted;
        } else if options.limits.is_time_up(began, clock.unix_time()) {
            break Ending::TimeLimit;
        }
        hints.look(game, device.as_mut(), began, tell);
        let end = clock.now() + ((clock.now() - began) * REST_PER_PICTURE).clamp(SHORTEST_REST, LONGEST_REST);
        while clock.now() < end && !controls.is_stopped() {
            clock.sleep(REST_SLICE);
        }
    };
    Ok(Finished::idle(ending, clock.now()))
}

#[derive(Default)]
struct Hints {
    previous: Option<LiveFrame>,
    /// Whether the front end has seen a frame like the previous one.
    has_shown: bool,
    course: Option<Course>,
    blocked_since: Option<Duration>,
    told_obstacle: Option<Obstacle>,
}

impl Hints {
    fn look(&mut self, game: &Minigames, device: &mut dyn Connection, now: Duration, tell: &mut dyn FnMut(Update)) {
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
                self.blocked_since = None;
                if self.told_obstacle.take().is_some() {
                    tell(Update::Hint(Hint::Unblocked));
                }
                if self.course.as_ref().is_none_or(|course| course.board != board) {
                    let course = self.course.as_ref().map_or_else(|| Course::of(board), |old| old.mended_at(board));
                    tell(Update::Hint(Hint::MovesLeft(self.course.insert(course).clone())));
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
        let matters = now >= *self.blocked_since.get_or_insert(now) + WORTH_TELLING;
        if matters && self.told_obstacle.as_ref() != Some(&obstacle) {
            tell(Update::Hint(Hint::Blocked(self.told_obstacle.insert(obstacle).clone())));
        }
        matters
    }
}
