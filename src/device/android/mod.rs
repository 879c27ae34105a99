//! A phone or an emulator, over Android's debug bridge.

mod adb;
mod choose;
mod emulators;
mod failures;
mod installs;
mod listing;
mod scrcpy;
mod screencap;
#[cfg(test)]
mod stand_in;
#[cfg(test)]
mod tests;

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use adb::{Link, Server};
pub(crate) use choose::ChoiceError;
use failures::trouble;
pub(crate) use installs::Setup;
use scrcpy::Scrcpy;

use super::description::{AndroidInput, WhyNotScrcpy};
use super::{Description, Device, DeviceError, SpareInput, Trouble};
use crate::imaging::{Frame, Gesture};

/// A lost device is asked for no more often than this, so that waiting for it costs little.
const RECONNECT_REST: Duration = Duration::from_millis(500);

/// How gestures are sent.
enum Input {
    /// scrcpy's server, which is not running while the connection is lost.
    Scrcpy { jar: PathBuf, version: String, running: Option<Scrcpy> },
    /// Android's own `input` program, which is slow.
    Program(WhyNotScrcpy),
}

pub(crate) struct Android {
    link: Link,
    input: Input,
    gzip: bool,
    frame_size: (u32, u32),
    lost_at: Option<Instant>,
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
    pub(crate) fn open(self) -> Result<Android, Trouble> {
        let link = Link::open(self.server, self.choice.serial).map_err(|error| trouble(&error))?;
        let gzip = screencap::is_faster_with_gzip(&link).map_err(|error| trouble(&error))?;
        let input =
            self.setup.scrcpy.map_or(Input::Program(WhyNotScrcpy::NotInstalled), |jar| Input::start(&link, jar));
        Ok(Android { link, input, gzip, frame_size: (0, 0), lost_at: None })
    }
}

impl Android {
    fn lose_connection(&mut self, error: &io::Error) -> Trouble {
        self.lost_at = Some(Instant::now());
        if let Input::Scrcpy { running, .. } = &mut self.input {
            *running = None;
        }
        trouble(error)
    }

    /// Done before a capture, so that no gesture waits for it while its frame grows old.
    fn reconnect(&mut self, lost_at: Instant) -> io::Result<()> {
        std::thread::sleep(RECONNECT_REST.saturating_sub(lost_at.elapsed()));
        self.link.server.ensure_running()?;
        choose::connect_if_remote(&self.link.server, &self.link.serial)?;
        if let Input::Scrcpy { jar, running, .. } = &mut self.input {
            *running = Some(Scrcpy::start(&self.link, jar)?);
        }
        Ok(())
    }

    /// Waits for the program to end. Several at once would be quicker, but each takes its own time to start, so their
    /// touches would keep no gap, and Android drops one that overlaps another.
    fn run_input_program(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        let output = self.link.run(&input_command(gesture, press), adb::SHORT_OUTPUT);
        let output = output.map_err(|error| DeviceError::Unconfirmed(self.lose_connection(&error)))?;
        let text = output.text();
        if text.contains("INJECT_EVENTS") || text.contains("SecurityException") {
            Err(DeviceError::Failed(Trouble::TapsRefused))
        } else {
            Ok(())
        }
    }
}

fn input_command(gesture: Gesture, press: Duration) -> String {
    match gesture {
        Gesture::Tap(at) => format!("input tap {} {}", at.x as u32, at.y as u32),
        Gesture::Drag { from, to } => {
            // `input` sends moves only while its time runs, so a swipe of 0 ms would have none.
            let milliseconds = (2 * press).as_millis().max(1);
            format!("input swipe {} {} {} {} {milliseconds}", from.x as u32, from.y as u32, to.x as u32, to.y as u32)
        }
    }
}

impl Input {
    fn start(link: &Link, jar: PathBuf) -> Self {
        match Scrcpy::start(link, &jar) {
            Ok(scrcpy) => Self::Scrcpy { jar, version: scrcpy.version.clone(), running: Some(scrcpy) },
            Err(error) => Self::Program(WhyNotScrcpy::DidNotStart { jar, cause: error.to_string() }),
        }
    }
}

impl Device for Android {
    fn describe(&self) -> Description {
        let input = match &self.input {
            Input::Scrcpy { version, .. } => AndroidInput::Scrcpy { version: version.clone() },
            Input::Program(reason) => AndroidInput::InputProgram(reason.clone()),
        };
        Description::Android { serial: self.link.serial.clone(), has_gzipped_frames: self.gzip, input }
    }

    fn capture(&mut self) -> Result<Frame, DeviceError> {
        let reconnected = self.lost_at.take().map_or(Ok(()), |lost_at| self.reconnect(lost_at));
        let frame = reconnected.and_then(|()| screencap::capture(&self.link, self.gzip));
        let frame = frame.map_err(|error| DeviceError::Unavailable(self.lose_connection(&error)))?;
        self.frame_size = (frame.width(), frame.height());
        Ok(frame)
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        match &mut self.input {
            Input::Program(_) => self.run_input_program(gesture, press),
            Input::Scrcpy { running: None, .. } => {
                let cause = "scrcpy's server has ended".to_owned();
                Err(DeviceError::Unavailable(Trouble::ConnectionDropped { cause }))
            }
            Input::Scrcpy { running: Some(scrcpy), .. } => {
                let sent = scrcpy.perform(gesture, self.frame_size, press);
                sent.map_err(|error| DeviceError::Unconfirmed(self.lose_connection(&error)))
            }
        }
    }

    fn spare_input(&self) -> Option<SpareInput> {
        matches!(self.input, Input::Scrcpy { .. }).then_some(SpareInput::AndroidInput)
    }

    fn switch_to(&mut self, SpareInput::AndroidInput: SpareInput) {
        self.input = Input::Program(WhyNotScrcpy::HadNoEffect);
    }
}
