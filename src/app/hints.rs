//! Follows a player who taps for themselves, and says what is left to do. It has no code that could touch the game.

use std::time::Duration;

use super::live_frame::{self, LiveFrame};
use super::waiting::Wait;
use super::{Finished, Keys, Opener, Purpose, Request, TargetError, Update};
use crate::bot::{Controls, Ending, Event, Obstacle, REST_SLICE, WaitReason};
use crate::device::{Clock, Device, DeviceError, RealClock};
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
    let (clock, deadline) = (RealClock::start(), options.time_limit);
    let opened = Wait { game, clock: &clock, controls, deadline, tell }.open(&mut opener, patience)?;
    let Some(mut device) = opened else { return Ok(Finished::idle(Ending::Interrupted, clock.now())) };
    let mut listener = |event| tell(Update::Play(event));
    listener(Event::Started(device.describe()));
    let mut follower = Follower::default();
    let ending = loop {
        let began = clock.now();
        if controls.is_stopped() {
            break Ending::Interrupted;
        } else if deadline.is_some_and(|deadline| began >= deadline) {
            break Ending::TimeLimit;
        } else if let Err(ending) = follower.look(game, device.as_mut(), began, &mut listener) {
            break ending;
        }
        let end = clock.now() + ((clock.now() - began) * REST_PER_PICTURE).clamp(SHORTEST_REST, LONGEST_REST);
        while clock.now() < end && !controls.is_stopped() {
            clock.sleep(REST_SLICE);
        }
    };
    Ok(Finished::idle(ending, clock.now()))
}

#[derive(Default)]
struct Follower {
    previous: Option<LiveFrame>,
    /// Whether the listener has seen a frame like the previous one.
    has_shown: bool,
    course: Option<Course>,
    blocked_since: Option<Duration>,
    told_obstacle: Option<Obstacle>,
}

impl Follower {
    fn look(
        &mut self,
        game: &Minigames,
        device: &mut dyn Device,
        now: Duration,
        listener: &mut dyn FnMut(Event),
    ) -> Result<(), Ending> {
        let frame = match device.capture() {
            Ok(frame) => frame,
            Err(DeviceError::Failed(trouble)) => return Err(Ending::DeviceFailed(trouble)),
            Err(error) => {
                self.note_obstacle(Obstacle::Device(error), now, listener);
                return Ok(());
            }
        };
        device.take_warnings().into_iter().for_each(|warning| listener(Event::Warning(warning)));
        let in_play = self.course.as_ref().map(|course| course.board).filter(|board| !board.is_solved());
        let live = live_frame::read(game, frame, self.previous.as_ref(), in_play);
        // A torn or moving picture can pass for a board, but not twice in a row.
        let is_steady = self.previous.as_ref().is_some_and(|previous| live_frame::are_alike(previous, &live));
        self.has_shown &= is_steady;
        match (&live.outcome, live.layout) {
            (&Ok(board), Some(layout)) if is_steady => {
                self.blocked_since = None;
                if self.told_obstacle.take().is_some() {
                    listener(Event::Playing);
                }
                if self.course.as_ref().is_none_or(|course| course.board != board) {
                    let course = self.course.as_ref().map_or_else(|| Course::of(board), |old| old.mended_at(board));
                    listener(Event::Planned { board, moves: self.course.insert(course).moves.clone() });
                }
                self.show(&live, listener);
                device.need_only(layout.scale_needed());
            }
            (Ok(_), _) => {}
            (Err(obstacle), layout) => {
                let cover = device.check_reach(&[live.frame.area().centre()]).err().map(Obstacle::Device);
                if self.note_obstacle(cover.unwrap_or_else(|| obstacle.clone()), now, listener) {
                    self.show(&live, listener);
                    device.need_full_detail();
                    // The player may be choosing another difficulty, and Hard must not then pass for Expert.
                    self.course.take_if(|_| layout.is_none());
                }
            }
        }
        self.previous = Some(live);
        Ok(())
    }

    fn show(&mut self, live: &LiveFrame, listener: &mut dyn FnMut(Event)) {
        if !std::mem::replace(&mut self.has_shown, true) {
            listener(Event::Saw(Box::new(live.clone())));
        }
    }

    /// Says whether the way has been blocked for long enough to matter.
    fn note_obstacle(&mut self, obstacle: Obstacle, now: Duration, listener: &mut dyn FnMut(Event)) -> bool {
        let matters = now >= *self.blocked_since.get_or_insert(now) + WORTH_TELLING;
        if matters && self.told_obstacle.as_ref() != Some(&obstacle) {
            listener(Event::Waiting(WaitReason::Obstacle(self.told_obstacle.insert(obstacle).clone())));
        }
        matters
    }
}
