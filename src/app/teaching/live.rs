//! Teaching on the running game, outside a run: opens it at whatever screen it shows, and makes a new step's tap.

use std::time::Duration;

use super::TeachError;
use crate::app::{Controls, Keys, Opener, Purpose, Target, TargetError};
use crate::bot::Pace;
use crate::device::{Clock, Connection, DeviceError, RealClock};
use crate::games::SceneReader;
use crate::imaging::{Frame, Gesture};
use crate::store::settings::Settings;
use crate::vision::taught::{Recognition, TaughtStep, recognise};

/// How long the player gets to let go of the mouse, and the game to show its next screen.
const PATIENCE: Duration = Duration::from_secs(10);
const BETWEEN_LOOKS: Duration = Duration::from_millis(150);

/// The opener holds the keys and the locks, and so is dropped last.
pub(crate) struct OpenGame<'a> {
    device: Box<dyn Connection>,
    controls: Controls,
    _opener: Opener<'a>,
}

impl<'a> OpenGame<'a> {
    pub(crate) fn open(
        target: Target,
        settings: &'a Settings,
        game: &dyn SceneReader,
        controls: &Controls,
    ) -> Result<Self, TargetError> {
        let keys = Keys::listen(&target, settings, controls);
        let mut opener = Opener::new(target, settings, keys, Purpose::Tapping);
        opener.accept_any_screen();
        Ok(Self { device: opener.open(game)?, controls: controls.clone(), _opener: opener })
    }

    pub(crate) fn capture(&mut self) -> Result<Frame, DeviceError> {
        self.device.capture()
    }

    /// The same, with what the reader makes of it.
    #[cfg(feature = "gui")]
    pub(crate) fn look(&mut self, game: &crate::games::Minigames) -> Result<crate::app::LiveFrame, DeviceError> {
        Ok(crate::app::live_frame::read(game, self.capture()?, None, None))
    }

    /// Taps where a new picture shows the step, since the player may have looked at the last for a long time.
    pub(crate) fn tap(&mut self, step: &TaughtStep) -> Result<(), TeachError> {
        let failure = |error: DeviceError| TeachError::NotTapped(Some(error));
        let clock = RealClock::start();
        loop {
            // This forgets what the player has done so far, which was to point at the step.
            self.device.player();
            let frame = self.capture().map_err(failure)?;
            let Recognition::Step(found) = recognise(&frame, std::slice::from_ref(step)) else {
                return Err(TeachError::NotTapped(None));
            };
            match self.device.perform(Gesture::Tap(found.tap), Pace::sure().press) {
                Err(DeviceError::PlayerActive(_)) if self.may_look_again(&clock) => {}
                outcome => return outcome.map_err(failure),
            }
        }
    }

    /// Waits until another screen has taken the place of the step's, and says whether one has.
    pub(crate) fn await_next_screen(&mut self, step: &TaughtStep) -> bool {
        let clock = RealClock::start();
        let is_next = |frame: Frame| {
            !frame.is_blank() && !matches!(recognise(&frame, std::slice::from_ref(step)), Recognition::Step(_))
        };
        while self.may_look_again(&clock) {
            if self.capture().is_ok_and(is_next) {
                return true;
            }
        }
        false
    }

    fn may_look_again(&self, clock: &RealClock) -> bool {
        let is_stopped = self.controls.wait_until(clock, BETWEEN_LOOKS, || self.controls.is_stopped());
        !is_stopped && clock.now() < PATIENCE
    }
}
