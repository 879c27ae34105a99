//! A phone or an emulator, over Android's debug bridge.

mod adb;
mod choose;
mod emulators;
mod failures;
mod input;
mod installs;
mod listing;
mod scrcpy;
mod screencap;
#[cfg(test)]
mod stand_in;
#[cfg(test)]
mod tests;

use std::io;
use std::time::{Duration, Instant};

use adb::{Link, Server};
pub(crate) use choose::ChoiceError;
use failures::trouble;
use input::Input;
pub(crate) use installs::Setup;
use screencap::Screenshots;

use super::description::WhyNotScrcpy;
use super::{Description, Device, DeviceError, SideCapture, SpareInput, Trouble, Warning};
use crate::imaging::{Frame, Gesture};

/// A lost device is asked for no more often than this, so that waiting for it costs little.
const RECONNECT_REST: Duration = Duration::from_millis(500);

pub(crate) struct Android {
    link: Link,
    input: Input,
    screenshots: Screenshots,
    frame_size: (u32, u32),
    lost_at: Option<Instant>,
    warnings: Vec<Warning>,
}

/// A device that has been chosen, and not yet touched.
pub(crate) struct Found {
    server: Server,
    choice: choose::Choice,
    setup: Setup,
}

/// Finds the device with this serial, or else the only one.
pub(crate) fn find(serial: Option<&str>, setup: Setup) -> Result<Found, ChoiceError> {
    let server = Server::new(setup.port, setup.adb.clone(), setup.timeout);
    let choice = choose::device(&server, serial, &setup.emulator_ports)?;
    Ok(Found { server, choice, setup })
}

impl Found {
    pub(crate) fn serial(&self) -> &str {
        &self.choice.serial
    }

    /// Any other process that uses this device through the same server comes to at least one of these names.
    pub(crate) fn names(&self) -> Vec<String> {
        self.choice.all_serials.iter().map(|serial| format!("adb {} {serial}", self.setup.port)).collect()
    }

    pub(crate) fn open(self) -> Result<Android, Trouble> {
        let opened = || -> io::Result<Android> {
            let (link, mut warnings) = (Link::open(self.server, self.choice.serial)?, Vec::new());
            let screenshots = Screenshots::by_fastest_route(&link)?;
            let mut input = Input::start(&link, self.setup.scrcpy, &mut warnings);
            input.make_ready(&link, &mut warnings)?;
            Ok(Android { link, input, screenshots, frame_size: (0, 0), lost_at: None, warnings })
        };
        opened().map_err(|error| trouble(&error))
    }
}

impl Android {
    /// Mends the connection and the input first, so that no gesture waits for that while its frame grows old.
    fn mend_and_capture(&mut self) -> io::Result<Frame> {
        if let Some(lost_at) = self.lost_at.take() {
            std::thread::sleep(RECONNECT_REST.saturating_sub(lost_at.elapsed()));
            self.link.server.ensure_running()?;
            choose::connect_if_remote(&self.link.server, &self.link.serial)?;
        }
        self.input.make_ready(&self.link, &mut self.warnings)?;
        self.screenshots.capture(&self.link)
    }
}

impl Device for Android {
    fn describe(&self) -> Description {
        let (serial, input) = (self.link.serial.clone(), self.input.describe());
        Description::Android { serial, has_gzipped_frames: self.screenshots.is_gzipped, input }
    }

    fn capture(&mut self) -> Result<Frame, DeviceError> {
        let frame = self.mend_and_capture().map_err(|error| {
            self.lost_at = Some(Instant::now());
            self.input.hang_up();
            DeviceError::Unavailable(trouble(&error))
        })?;
        self.frame_size = (frame.width(), frame.height());
        Ok(frame)
    }

    fn capture_aside(&mut self) -> SideCapture {
        // A failure ends the run of gestures, and the `capture` that follows sees to it.
        let (link, mut screenshots) = (self.link.clone(), self.screenshots.clone());
        SideCapture::Job(Box::new(move || {
            screenshots.capture(&link).map_err(|error| DeviceError::Unavailable(trouble(&error)))
        }))
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        self.input.perform(&self.link, gesture, self.frame_size, press)
    }

    fn spare_input(&self) -> Option<SpareInput> {
        matches!(self.input, Input::Scrcpy(_)).then_some(SpareInput::AndroidInput)
    }

    fn switch_to(&mut self, SpareInput::AndroidInput: SpareInput) {
        self.input = Input::Program(WhyNotScrcpy::HadNoEffect);
    }

    fn take_warnings(&mut self) -> Vec<Warning> {
        self.screenshots.take_warning().into_iter().chain(self.warnings.drain(..)).collect()
    }
}
