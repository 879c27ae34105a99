//! Waits for the player to open the game, and says what it sees meanwhile.

use std::time::Duration;

use super::{Controls, LiveFrame, Opener, Options, PauseCause, REST_SLICE, TargetError, Update};
use crate::bot::Obstacle;
use crate::device::{Clock, Connection};
use crate::games::SceneReader;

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

pub(super) struct Wait<'a> {
    pub(super) game: &'a dyn SceneReader,
    pub(super) clock: &'a dyn Clock,
    pub(super) controls: &'a Controls,
    /// When their time is up, the wait has failed.
    pub(super) options: Options,
    pub(super) patience: Patience,
    pub(super) tell: &'a mut dyn FnMut(Update),
}

impl Wait<'_> {
    /// Returns `None` if the controls stop the wait.
    pub(super) fn open(mut self, opener: &mut Opener<'_>) -> Result<Option<Box<dyn Connection>>, TargetError> {
        let game = self.game;
        if let Patience::None = self.patience {
            return opener.open(game).map(Some);
        }
        opener.insist_on_a_board();
        self.for_board(|| opener.open(game))
    }

    fn for_board(
        &mut self,
        mut open: impl FnMut() -> Result<Box<dyn Connection>, TargetError>,
    ) -> Result<Option<Box<dyn Connection>>, TargetError> {
        let (mut kept, mut told) = (None, None);
        loop {
            let began = self.clock.now();
            let error = match kept.take().map_or_else(&mut open, Ok) {
                Ok(mut device) => match self.look_for_board(device.as_mut()) {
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
            self.rest(((self.clock.now() - began) * REST_PER_LOOK).clamp(SHORTEST_REST, LONGEST_REST));
            self.sit_out_pause();
            if self.controls.is_stopped() {
                return Ok(None);
            }
        }
    }

    fn look_for_board(&mut self, device: &mut dyn Connection) -> Result<(), Obstacle> {
        let captured = device.capture();
        // A warning may be the very reason that no board shows.
        for warning in device.report_health().warnings {
            (self.tell)(Update::Warning(warning));
        }
        let frame = captured.map_err(Obstacle::Device)?;
        let Err(obstacle) = self.game.read(&frame, None).map_err(Obstacle::Refused) else { return Ok(()) };
        let seen = LiveFrame { frame, at: self.clock.now(), outcome: Err(obstacle.clone()), layout: None };
        (self.tell)(Update::LastFrames(vec![seen.into()]));
        Err(obstacle)
    }

    fn sit_out_pause(&mut self) {
        if !self.controls.is_paused() {
            return;
        }
        (self.tell)(Update::Paused(PauseCause::Asked));
        while !self.controls.is_stopped() && !self.is_time_up() {
            if !self.controls.is_paused() {
                return (self.tell)(Update::SearchingAgain);
            }
            self.clock.sleep(REST_SLICE);
        }
    }

    fn is_time_up(&self) -> bool {
        let now = self.clock.now();
        matches!(self.patience, Patience::Wait { at_most: Some(most) } if now >= most)
            || self
                .controls
                .limits_or(self.options.limits)
                .is_time_up(self.options.waited + now, self.clock.unix_time())
    }

    fn rest(&self, length: Duration) {
        let end = self.clock.now() + length;
        let is_cut_short = || self.controls.is_stopped() || self.controls.is_paused() || self.is_time_up();
        while self.clock.now() < end && !is_cut_short() {
            self.clock.sleep(REST_SLICE);
        }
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
    use crate::store::settings::Settings;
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
        let mut wait = Wait {
            game: &Minigames::default(),
            clock: &clock,
            controls: &controls,
            options,
            patience,
            tell: &mut tell,
        };
        (wait.for_board(open).map(|device| device.is_some()), told, clock.now().as_secs())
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
