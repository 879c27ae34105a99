//! A phone or an emulator, over Android's debug bridge.

mod adb;
mod choose;
mod installs;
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
pub(crate) use installs::Setup;
use scrcpy::Scrcpy;

use super::{Device, DeviceError, Pace};
use crate::imaging::{Frame, Pixel};

/// More `input` programs at once than this only slow each other down.
const MOST_INPUTS_AT_ONCE: usize = 8;
/// A lost device is asked for no more often than this.
const RECONNECT_REST: Duration = Duration::from_millis(500);
const TAPS_REFUSED: &str = "the phone refuses taps from adb; on Xiaomi phones, switch on \"USB debugging (Security settings)\" \
                            in Developer options, and restart the phone";

enum Taps {
    /// scrcpy's server, which is not running while the connection is lost.
    Fast { jar: PathBuf, running: Option<Scrcpy> },
    /// `input tap`, with the reason that the fast way is not in use.
    Slow { because: String },
}

pub(crate) struct Android {
    link: Link,
    taps: Taps,
    gzip: bool,
    frame_size: (u32, u32),
    /// What the last call of `input` took.
    input_time: Duration,
    lost_at: Option<Instant>,
}

impl Android {
    pub(crate) fn open(serial: Option<&str>, setup: Setup) -> Result<Self, DeviceError> {
        let server = Server::new(setup.port, setup.adb, setup.timeout);
        let serial = choose::device(&server, serial).map_err(DeviceError::Failed)?;
        let failed = |error: io::Error| DeviceError::Failed(choose::explain(&error));
        let link = Link::open(server, serial).map_err(failed)?;
        let gzip = screencap::is_faster_with_gzip(&link).map_err(failed)?;
        let taps = match setup.scrcpy {
            None => Taps::Slow {
                because: "install scrcpy 3.1 or later, or set SCRCPY_SERVER_PATH to its file scrcpy-server".to_owned(),
            },
            Some(jar) => Taps::start(&link, jar),
        };
        Ok(Self { link, taps, gzip, frame_size: (0, 0), input_time: Duration::from_millis(100), lost_at: None })
    }

    /// The device, and how it is captured and tapped.
    pub(crate) fn describe(&self) -> String {
        let taps = match &self.taps {
            Taps::Fast { running, .. } => {
                format!("scrcpy's server {}", running.as_ref().map_or("", |scrcpy| &scrcpy.version))
            }
            Taps::Slow { because } => format!("`input tap`, which is slow (for fast taps, {because})"),
        };
        format!("{}, with {} frames and taps by {taps}", self.link.serial, if self.gzip { "gzipped" } else { "raw" })
    }

    fn lose_connection(&mut self, error: &io::Error) -> String {
        self.lost_at = Some(Instant::now());
        if let Taps::Fast { running, .. } = &mut self.taps {
            *running = None;
        }
        choose::explain(error)
    }

    /// Done before a capture, so that no tap waits for it while its frame grows old.
    fn reconnect(&mut self, lost_at: Instant) -> io::Result<()> {
        std::thread::sleep(RECONNECT_REST.saturating_sub(lost_at.elapsed()));
        self.link.server.ensure_running()?;
        choose::connect_if_remote(&self.link.server, &self.link.serial)?;
        if let Taps::Fast { jar, running } = &mut self.taps {
            *running = Some(Scrcpy::start(&self.link, jar)?);
        }
        Ok(())
    }

    fn tap_with_input(&mut self, places: &[Pixel]) -> Result<(), DeviceError> {
        let commands: Vec<String> =
            places.iter().map(|at| format!("input tap {} {}", at.x as u32, at.y as u32)).collect();
        let script = if let [only] = &commands[..] { only.clone() } else { commands.join(" & ") + " & wait" };
        let began = Instant::now();
        let output = self
            .link
            .run(&script, adb::SHORT_OUTPUT)
            .map_err(|error| DeviceError::Unconfirmed(self.lose_connection(&error)))?;
        self.input_time = began.elapsed();
        let text = output.text();
        if text.contains("INJECT_EVENTS") || text.contains("SecurityException") {
            Err(DeviceError::Failed(TAPS_REFUSED.to_owned()))
        } else {
            Ok(())
        }
    }
}

impl Taps {
    fn start(link: &Link, jar: PathBuf) -> Self {
        match Scrcpy::start(link, &jar) {
            Ok(scrcpy) => Self::Fast { jar, running: Some(scrcpy) },
            Err(error) => Self::Slow { because: format!("mend scrcpy's server at {}: {error}", jar.display()) },
        }
    }
}

impl Device for Android {
    fn name(&self) -> String {
        format!("adb {} {}", self.link.serial, if matches!(self.taps, Taps::Fast { .. }) { "scrcpy" } else { "input" })
    }

    fn capture(&mut self) -> Result<Frame, DeviceError> {
        let reconnected = self.lost_at.take().map_or(Ok(()), |lost_at| self.reconnect(lost_at));
        let frame = reconnected.and_then(|()| screencap::capture(&self.link, self.gzip));
        let frame = frame.map_err(|error| DeviceError::Unavailable(self.lose_connection(&error)))?;
        self.frame_size = (frame.width(), frame.height());
        Ok(frame)
    }

    fn tap(&mut self, places: &[Pixel], press: Duration) -> Result<(), DeviceError> {
        match &mut self.taps {
            Taps::Slow { .. } => self.tap_with_input(places),
            Taps::Fast { running: None, .. } => {
                Err(DeviceError::Unavailable("the connection to the device was lost".to_owned()))
            }
            Taps::Fast { running: Some(scrcpy), .. } => {
                let sent = places.iter().try_for_each(|&at| scrcpy.tap(at, self.frame_size, press));
                sent.map_err(|error| DeviceError::Unconfirmed(self.lose_connection(&error)))
            }
        }
    }

    fn taps_at_once(&self, pace: Pace) -> usize {
        match self.taps {
            Taps::Fast { .. } => 1,
            Taps::Slow { .. } => {
                (self.input_time.div_duration_f32(pace.press + pace.gap).ceil() as usize).clamp(1, MOST_INPUTS_AT_ONCE)
            }
        }
    }

    fn fall_back(&mut self) -> Option<String> {
        let Taps::Fast { .. } = self.taps else { return None };
        self.taps = Taps::Slow { because: "try a newer scrcpy".to_owned() };
        Some("Taps through scrcpy's server had no effect, so `input tap` takes over.".to_owned())
    }
}
