//! Looks at the screens of the devices that adb has.

use std::sync::Arc;
use std::time::Duration;

use super::throttle::Throttle;
use super::{Findings, SourceScanner, is_in_use, shows_step};
use crate::app::{FoundGame, TargetError, discovery, live_frame};
use crate::device::Trouble;
use crate::device::android::{Adb, ChoiceError};
use crate::games::Minigames;
use crate::store::settings::Settings;

/// Most of a screenshot's time is the device's, and costs this computer nothing.
const LONGEST_REST: Duration = Duration::from_secs(12);

pub(super) struct DeviceScanner {
    adb: Adb,
    throttle: Throttle,
    earlier: Vec<FoundGame>,
}

impl DeviceScanner {
    pub(super) fn new(settings: &Settings) -> Result<Self, TargetError> {
        Ok(Self { adb: discovery::adb(settings)?, throttle: Throttle::new(LONGEST_REST), earlier: Vec::new() })
    }

    fn with_picture(&self, found: FoundGame, game: &Minigames) -> FoundGame {
        let earlier = self
            .earlier
            .iter()
            .find(|earlier| earlier.target == found.target)
            .and_then(|earlier| earlier.live.as_deref());
        let frame = found.serials().next().and_then(|serial| self.adb.capture(serial).ok());
        let live = frame.map(|frame| Arc::new(live_frame::read(game, frame, earlier, None)));
        let shows_step = shows_step(live.as_deref(), game);
        FoundGame { live, shows_step, is_in_use: is_in_use(&self.adb.lock_names(found.serials())), ..found }
    }
}

impl SourceScanner for DeviceScanner {
    fn hurry(&mut self) {
        self.throttle.hurry();
    }

    fn idle_for(&self, is_resting: bool) -> Duration {
        if is_resting { LONGEST_REST } else { self.throttle.time_left() }
    }

    fn look(&mut self, game: &Minigames) -> Option<Findings> {
        let began = self.throttle.begin()?;
        let found = discovery::devices(&mut self.adb, None);
        self.earlier = found.iter().flatten().map(|found| self.with_picture(found.clone(), game)).collect();
        self.throttle.end(began);
        Some(Findings {
            games: self.earlier.clone(),
            trouble: found.err().filter(is_worth_showing),
            ..Findings::default()
        })
    }
}

/// Whether the error is about a device that is listed but cannot be used. Most players have no adb server and no device,
/// and need not hear of that.
fn is_worth_showing(error: &TargetError) -> bool {
    let TargetError::NoDevice(ChoiceError::NotReady(trouble)) = error else { return false };
    !matches!(trouble, Trouble::ConnectionDropped { .. } | Trouble::NoAnswer)
}
