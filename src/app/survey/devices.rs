//! Looks at the screens of the devices that adb has.

use std::sync::Arc;
use std::time::Duration;

use super::rota::Rota;
use super::{Candidate, Findings, Scout};
use crate::app::target::adb_setup;
use crate::app::{Target, TargetError, live_frame};
use crate::device::android::{ChoiceError, DeviceMonitor};
use crate::device::printable;
use crate::games::Minigames;
use crate::store::settings::Settings;

/// Most of a screenshot's time is the device's, and costs this computer nothing.
const LONGEST_REST: Duration = Duration::from_secs(12);

pub(super) struct DeviceScout {
    onlooker: DeviceMonitor,
    rota: Rota,
    earlier: Vec<Candidate>,
}

impl DeviceScout {
    pub(super) fn new(settings: &Settings) -> Result<Self, TargetError> {
        Ok(Self {
            onlooker: DeviceMonitor::new(&adb_setup(settings)?),
            rota: Rota::new(LONGEST_REST),
            earlier: Vec::new(),
        })
    }

    fn candidate(&self, serials: &[String], game: &Minigames) -> Candidate {
        let named = |serial: &String| Target::Adb(Some(serial.clone()));
        let (serial, target, aliases) = (&serials[0], named(&serials[0]), serials[1..].iter().map(named).collect());
        let earlier =
            self.earlier.iter().find(|earlier| earlier.target == target).and_then(|earlier| earlier.live.as_deref());
        let live =
            self.onlooker.capture(serial).ok().map(|frame| Arc::new(live_frame::read(game, frame, earlier, None)));
        Candidate { target, aliases, name: printable(serial), live }
    }
}

impl Scout for DeviceScout {
    fn hurry(&mut self) {
        self.rota.hurry();
    }

    fn look(&mut self, game: &Minigames) -> Option<Findings> {
        let began = self.rota.begin()?;
        let serials = self.onlooker.serials();
        self.earlier = serials.iter().flatten().map(|serials| self.candidate(serials, game)).collect();
        self.rota.end(began);
        let trouble = serials.err().map(|trouble| TargetError::NoDevice(ChoiceError::NotReady(trouble)));
        Some(Findings { candidates: self.earlier.clone(), trouble })
    }
}
