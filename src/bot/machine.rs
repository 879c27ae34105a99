//! The loop: observe, do the one thing that the phase and the observation call for, and rest.
//!
//! `playing` and `claiming` decide what to do, `turns` when a gesture may be made, `gestures` touches the game, and
//! `resting` lets time pass.

mod claiming;
mod gestures;
mod playing;
mod resting;
mod turns;

use std::convert::Infallible;
use std::thread;
use std::time::Duration;

use resting::Blockage;

use super::adviser::Adviser;
use super::claim_gate::MovesSinceClaim;
use super::controls::{Controls, Options};
use super::events::{Ending, Event, Obstacle, PauseCause, Summary, Totals, WaitReason};
use super::latency::Latency;
use super::pacer::{Pace, Pacers};
use super::phase::Phase;
use super::settling::Settling;
use super::showing::Showing;
use super::signs::UnsolvedLook;
use super::watchdog::Watchdog;
use super::watcher::{Observation, Watcher};
use crate::device::{Clock, Device, DeviceError};
use crate::games::{AnyBoard, Estimator, SceneReader};

/// `Err` stops the bot.
type OrEnding<T> = Result<T, Ending>;

/// What comes of an observation: the next phase, and what to do before the next observation.
struct Step(Phase, Then);

enum Then {
    /// Observe again after so long, which may be no time.
    Rest(Duration),
    /// Observe again and again, ever more slowly, until something changes or the watchdog ends the wait.
    Wait(WaitReason),
    Pause(PauseCause),
}

/// All that the caller provides.
struct World<'a> {
    game: &'a dyn SceneReader,
    device: &'a mut dyn Device,
    clock: &'a dyn Clock,
    controls: &'a Controls,
    options: Options,
    listener: &'a mut dyn FnMut(Event),
    started_at: Duration,
}

/// What the bot keeps from board to board. What belongs to one board is in its `Phase`.
struct Bot<'a> {
    world: World<'a>,
    watcher: Watcher<'a>,
    settling: Settling,
    unsolved: UnsolvedLook,
    moves: MovesSinceClaim,
    latency: Latency,
    pacers: Pacers,
    /// What a move took in the latest run, with its gap.
    move_time: Duration,
    watchdog: Watchdog,
    totals: Totals,
    estimator: Estimator,
    adviser: Adviser,
    last_gesture_at: Duration,
    is_pointer_at_rest: bool,
    blockage: Option<Blockage>,
    showing: Showing,
}

/// Plays board after board, until a limit, the controls or a failure ends it.
pub(crate) fn play(
    game: &dyn SceneReader,
    device: &mut dyn Device,
    clock: &dyn Clock,
    controls: &Controls,
    options: Options,
    listener: &mut dyn FnMut(Event),
) -> Summary<AnyBoard> {
    listener(Event::Started(device.describe()));
    let started_at = clock.now();
    thread::scope(|threads| {
        let mut bot = Bot {
            world: World { game, device, clock, controls, options, listener, started_at },
            watcher: Watcher::new(game, threads),
            settling: Settling::default(),
            unsolved: UnsolvedLook::default(),
            moves: MovesSinceClaim::dealt_after(started_at),
            latency: Latency::default(),
            pacers: Pacers::new(options.pacing),
            move_time: Pace::safe().period(),
            watchdog: Watchdog::new(options.stall_after),
            totals: Totals::default(),
            estimator: Estimator::default(),
            adviser: Adviser::default(),
            last_gesture_at: started_at,
            is_pointer_at_rest: false,
            blockage: None,
            showing: Showing::default(),
        };
        let Err(ending) = bot.run();
        Summary {
            ending,
            totals: Totals { time: clock.now() - started_at, ..bot.totals },
            paces_found: bot.pacers.found(),
            last_frames: bot.watcher.log.into_frames(),
        }
    })
}

impl Bot<'_> {
    fn run(&mut self) -> OrEnding<Infallible> {
        let mut phase = self.follow(Step(Phase::Seeking, Then::Rest(Duration::ZERO)))?;
        loop {
            phase = match phase {
                Phase::Seeking => self.step(|bot, observation| bot.seek(observation))?,
                Phase::Playing(round) => self.step(|bot, observation| bot.continue_round(round, observation))?,
                Phase::Claiming(round, gate) => self.step(|bot, observation| bot.claim(round, gate, observation))?,
                Phase::HoldingOff { until } => self.step(|bot, observation| bot.hold_off(until, observation))?,
                Phase::Paused(pause) => self.stay_paused(pause)?,
            };
        }
    }

    fn step(&mut self, decide: impl FnOnce(&mut Self, Observation) -> OrEnding<Step>) -> OrEnding<Phase> {
        let observation = self.observe();
        if let Observation::Blocked(Obstacle::Device(DeviceError::Failed(trouble))) = observation {
            return Err(Ending::DeviceFailed(trouble));
        }
        let step = decide(self, observation)?;
        self.follow(step)
    }

    fn observe(&mut self) -> Observation {
        let observation = self.watcher.observe(self.world.device, self.world.clock);
        self.learn_from(&observation);
        observation
    }

    fn learn_from(&mut self, observation: &Observation) {
        for warning in self.world.device.take_warnings() {
            self.tell(Event::Warning(warning));
        }
        if matches!(observation, Observation::Changing { refusal, .. } if refusal.shows_motion()) {
            self.settling.saw_tiles_in_motion();
        }
        if let Some(interval) = self.world.options.show_every
            && let Some(frame) = self.showing.pick(&self.watcher.log, interval)
        {
            self.tell(Event::Saw(Box::new(frame.clone())));
        }
    }

    fn now(&self) -> Duration {
        self.world.clock.now()
    }

    fn tell(&mut self, event: Event) {
        (self.world.listener)(event);
    }
}

impl Then {
    fn wait_for(obstacle: Obstacle) -> Self {
        Self::Wait(WaitReason::Obstacle(obstacle))
    }
}
