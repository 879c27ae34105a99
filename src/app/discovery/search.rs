//! Waits for the player to open the game, and says what it sees meanwhile.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::{Opener, Purpose};
use crate::app::{Controls, Keys, LiveFrame, Options, PauseCause, Target, TargetError, Update};
use crate::bot::Obstacle;
use crate::device::{Clock, Connection, Screen};
use crate::games::SceneReader;
use crate::store::settings::Settings;

/// Looking takes one part in so many of the time, within these bounds, so that a long wait keeps no core busy.
const REST_PER_LOOK: u32 = 10;
const SHORTEST_REST: Duration = Duration::from_millis(500);
const LONGEST_REST: Duration = Duration::from_secs(3);

/// Whether to wait for the game to be opened. The wait counts towards the time limit.
#[derive(Clone, Copy)]
pub(crate) enum Patience {
    None,
    Wait { at_most: Option<Duration> },
}

pub(in crate::app) struct Search<'a> {
    pub(in crate::app) game: &'a dyn SceneReader,
    pub(in crate::app) clock: &'a dyn Clock,
    pub(in crate::app) controls: &'a Controls,
    /// When their time is up, the search has failed.
    pub(in crate::app) options: Options,
    pub(in crate::app) patience: Patience,
    pub(in crate::app) tell: &'a mut dyn FnMut(Update),
}

/// An open game. Its opener holds the keys and the locks, and so is dropped last.
pub(in crate::app) struct Found<'a> {
    pub(in crate::app) device: Box<dyn Connection>,
    pub(in crate::app) opener: Opener<'a>,
}

impl Search<'_> {
    /// Follows the controls to any other target. Returns `None` if they stop the search.
    pub(in crate::app) fn find<'s>(
        mut self,
        mut target: Target,
        settings: &'s Settings,
        purpose: Purpose,
        listen: impl Fn(&Target) -> Keys,
    ) -> Result<Option<Found<'s>>, TargetError> {
        let game = self.game;
        while !self.controls.is_stopped() {
            let keys = listen(&target);
            (self.tell)(Update::Seeking(target.clone(), keys.hotkeys));
            let mut opener = Opener::new(target.clone(), settings, keys, purpose);
            let opened = match self.patience {
                Patience::None => Some(opener.open(game)?),
                Patience::Wait { .. } => {
                    opener.insist_on_a_board();
                    self.wait_for_board(&target, || opener.open(game))?
                }
            };
            if let Some(device) = opened {
                return Ok(Some(Found { device, opener }));
            }
            target = self.controls.target().unwrap_or(target);
        }
        Ok(None)
    }

    fn is_called_off(&self, target: &Target) -> bool {
        self.controls.is_stopped() || self.controls.target().is_some_and(|wanted| wanted != *target)
    }

    /// Returns `None` if the controls call off the wait for this target.
    fn wait_for_board(
        &mut self,
        target: &Target,
        mut open: impl FnMut() -> Result<Box<dyn Connection>, TargetError>,
    ) -> Result<Option<Box<dyn Connection>>, TargetError> {
        let (mut kept, mut told) = (None, None);
        loop {
            let began = self.clock.now();
            let error = match kept.take().map_or_else(&mut open, Ok) {
                Ok(mut device) => match self.look_for_board(device.as_mut()) {
                    // Opening can take seconds, in which the player may have chosen another game.
                    Ok(()) if self.is_called_off(target) => return Ok(None),
                    Ok(()) => return Ok(Some(device)),
                    Err(obstacle) => {
                        // One that has gone may come back as another, such as an emulator on a new port.
                        kept = Some(device).filter(|_| matches!(obstacle, Obstacle::Refused(_)));
                        TargetError::NoBoard(obstacle)
                    }
                },
                Err(error) => error.without_other_windows(),
            };
            if !error.may_pass() {
                return Err(error);
            } else if self.is_time_up() {
                return Err(TargetError::WaitedInVain(error.into()));
            }
            if told.as_ref() != Some(&error) {
                (self.tell)(Update::Searching(told.insert(error).clone()));
            }
            let rest = ((self.clock.now() - began) * REST_PER_LOOK).clamp(SHORTEST_REST, LONGEST_REST);
            let is_cut_short = || self.is_called_off(target) || self.controls.is_paused() || self.is_time_up();
            self.controls.wait_until(self.clock, rest, is_cut_short);
            self.sit_out_pause();
            if self.is_called_off(target) {
                return Ok(None);
            }
        }
    }

    fn look_for_board(&mut self, device: &mut dyn Screen) -> Result<(), Obstacle> {
        let captured = device.capture();
        // A warning may be the very reason that no board shows.
        for warning in device.report_health().warnings {
            (self.tell)(Update::Warning(warning));
        }
        let frame = captured.map_err(Obstacle::Device)?;
        let Err(obstacle) = self.game.read(&frame, None).map_err(Obstacle::Refused) else { return Ok(()) };
        if !self.options.dry_run && self.game.find_step(&frame).has_a_fit() {
            return Ok(());
        }
        let seen = Arc::new(LiveFrame {
            frame,
            at: self.clock.now(),
            date: SystemTime::now(),
            outcome: Err(obstacle.clone()),
            layout: None,
        });
        if self.options.show_every.is_some() {
            (self.tell)(Update::Saw(seen.clone()));
        }
        (self.tell)(Update::LastFrames(vec![seen]));
        Err(obstacle)
    }

    fn sit_out_pause(&mut self) {
        if !self.controls.is_paused() {
            return;
        }
        (self.tell)(Update::Paused(PauseCause::Asked));
        let is_over = || !self.controls.is_paused() || self.controls.is_stopped() || self.is_time_up();
        self.controls.wait_until(self.clock, Duration::MAX, is_over);
        if !self.controls.is_paused() {
            (self.tell)(Update::Resumed);
        }
    }

    fn is_time_up(&self) -> bool {
        let now = self.clock.now();
        matches!(self.patience, Patience::Wait { at_most: Some(most) } if now >= most)
            || self.controls.limits_or(self.options.limits).is_time_up(now, self.clock.unix_time())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::android::ChoiceError;
    use crate::device::{Trouble, VirtualClock};
    use crate::games::Minigames;
    use crate::games::Refusal;
    use crate::games::arrow::Difficulty;
    use crate::practice::{Faults, PracticeDevice, PracticeGame, Recurring};
    use crate::testing::ms;
    use crate::testing::simulation::small;

    const NO_DEVICE: TargetError = TargetError::NoDevice(ChoiceError::NoDevice);

    /// Until 10 minutes the device gives `failure`, and until 20 its screen is black. Returns whether it was opened,
    /// what was told, and the seconds that passed.
    fn wait(
        failure: TargetError,
        time_limit: Option<Duration>,
        stop_at: u64,
    ) -> (Result<bool, TargetError>, Vec<TargetError>, u64) {
        let (clock, controls, mut told) = (VirtualClock::default(), Controls::default(), Vec::new());
        let open = || -> Result<Box<dyn Connection>, TargetError> {
            if clock.now().as_secs() >= stop_at {
                controls.stop();
            }
            let black = Recurring { after: ms(0), lasts: ms(1_200_000) };
            let faults = Faults { black, end: Some(black.lasts), ..Faults::default() };
            let screen = PracticeDevice::new(PracticeGame::new(&Difficulty::ALL, small(), faults, 1), clock.clone());
            if clock.now() < ms(600_000) { Err(failure.clone()) } else { Ok(Box::new(screen)) }
        };
        let mut tell = |update| told.extend(if let Update::Searching(error) = update { Some(error) } else { None });
        let (options, patience) =
            (Options::from(&Settings { time_limit, ..Settings::default() }), Patience::Wait { at_most: None });
        let mut search = Search {
            game: &Minigames::default(),
            clock: &clock,
            controls: &controls,
            options,
            patience,
            tell: &mut tell,
        };
        (search.wait_for_board(&Target::Adb(None), open).map(|device| device.is_some()), told, clock.now().as_secs())
    }

    #[test]
    fn it_waits_for_the_device_and_then_for_the_board_and_tells_of_each_once() {
        let told = vec![NO_DEVICE, TargetError::NoBoard(Obstacle::Refused(Refusal::Blank))];
        assert_eq!(wait(NO_DEVICE, None, u64::MAX), (Ok(true), told, 1200));
    }

    #[test]
    fn a_stop_the_time_limit_and_what_waiting_cannot_mend_each_end_the_wait() {
        assert_eq!(wait(NO_DEVICE, None, 7), (Ok(false), vec![NO_DEVICE], 7));
        assert_eq!(
            wait(NO_DEVICE, Some(ms(90_000)), u64::MAX),
            (Err(TargetError::WaitedInVain(NO_DEVICE.into())), vec![NO_DEVICE], 90)
        );
        for lasting in [TargetError::Several(Vec::new()), TargetError::NoDevice(ChoiceError::NoServer(Trouble::NotAdb))]
        {
            assert_eq!(wait(lasting.clone(), None, u64::MAX), (Err(lasting), vec![], 0));
        }
    }
}
