//! How gestures are sent: through scrcpy's server while that works, and otherwise by Android's slow `input` program.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::adb::{Link, SHORT_OUTPUT};
use super::failures::trouble;
use super::scrcpy::Scrcpy;
use super::video::NoFrame;
use crate::device::description::{AndroidInput, WhyNotScrcpy};
use crate::device::{DeviceError, Trouble, Warning};
use crate::imaging::Gesture;

/// A server that has failed so often in a row is given up.
const MOST_FAILURES: u32 = 3;
/// One that ran for so long was sound, and Android may only have wanted its memory.
const LASTING: Duration = Duration::from_secs(30);

pub(super) enum Input {
    Scrcpy(KeptServer),
    Program(WhyNotScrcpy),
}

/// scrcpy's server, and what it takes to start it again.
pub(super) struct KeptServer {
    jar: PathBuf,
    version: String,
    running: Option<Scrcpy>,
    failures: u32,
}

enum Revival {
    Running,
    GivenUp { last_words: Vec<String> },
}

impl KeptServer {
    /// Starts a server without video, if none runs.
    fn revive(&mut self, link: &Link) -> io::Result<Revival> {
        while !self.running.as_ref().is_some_and(Scrcpy::is_running) {
            let last_words = match self.running.take() {
                Some(ended) => {
                    if ended.age() > LASTING {
                        self.failures = 0;
                    }
                    ended.last_words(link)
                }
                None => match Scrcpy::start(link, &self.jar, Some(&self.version), None) {
                    Ok(started) => {
                        self.running = Some(started);
                        continue;
                    }
                    Err(error) => vec![error.to_string()],
                },
            };
            // A pulled cable ends the server too, and is not held against it.
            link.run("echo", SHORT_OUTPUT)?;
            self.failures += 1;
            if self.failures >= MOST_FAILURES {
                return Ok(Revival::GivenUp { last_words });
            }
        }
        Ok(Revival::Running)
    }
}

impl Input {
    pub(super) fn start(link: &Link, jar: Option<PathBuf>, warnings: &mut Vec<Warning>) -> Self {
        let Some(jar) = jar else { return Self::Program(WhyNotScrcpy::NotInstalled) };
        match Scrcpy::start(link, &jar, None, None) {
            Ok(scrcpy) => {
                Self::Scrcpy(KeptServer { jar, version: scrcpy.version.clone(), running: Some(scrcpy), failures: 0 })
            }
            Err(error) => {
                warnings.push(Warning::ScrcpyDidNotStart { jar, cause: error.to_string() });
                Self::Program(WhyNotScrcpy::Failed)
            }
        }
    }

    /// Sees to it that gestures can be sent, one way or the other. It fails only when the device does not answer.
    pub(super) fn make_ready(&mut self, link: &Link, warnings: &mut Vec<Warning>) -> io::Result<()> {
        if let Self::Scrcpy(server) = self
            && let Revival::GivenUp { last_words } = server.revive(link)?
        {
            warnings.push(Warning::ScrcpyKeepsDying { output: last_words });
            *self = Self::Program(WhyNotScrcpy::Failed);
        }
        Ok(())
    }

    /// The running server, if it was started with video.
    pub(super) fn with_video(&self) -> Option<&Scrcpy> {
        let Self::Scrcpy(server) = self else { return None };
        server.running.as_ref().filter(|scrcpy| scrcpy.frames().is_some())
    }

    /// Replaces the server by one that sends video too. Its touches are then in the video's pixels, and it ignores any
    /// that were meant for the screen before it turned. The error is the reason that no frame came.
    pub(super) fn start_video(&mut self, link: &Link, longest_side: u32) -> Result<(), String> {
        let Self::Scrcpy(server) = self else { return Err("scrcpy's server does not run".to_owned()) };
        server.running = None;
        let started = Scrcpy::start(link, &server.jar, Some(&server.version), Some(longest_side));
        let scrcpy = started.map_err(|error| error.to_string())?;
        match scrcpy.frames().and_then(|frames| frames.current(link.timeout()).err()) {
            None => server.running = Some(scrcpy),
            Some(NoFrame::Silence) => return Err("no picture came that could be decoded".to_owned()),
            Some(NoFrame::Ended(cause)) => {
                return Err(format!("{cause}, and scrcpy's server said {}", scrcpy.last_words(link).join("; ")));
            }
        }
        Ok(())
    }

    /// Lets go of a server that a lost connection may have left in any state.
    pub(super) fn hang_up(&mut self) {
        if let Self::Scrcpy(server) = self {
            server.running = None;
        }
    }

    pub(super) fn describe(&self) -> AndroidInput {
        match self {
            Self::Scrcpy(server) => AndroidInput::Scrcpy { version: server.version.clone() },
            Self::Program(reason) => AndroidInput::InputProgram(reason.clone()),
        }
    }

    pub(super) fn perform(
        &mut self,
        link: &Link,
        gesture: Gesture,
        screen: (u32, u32),
        press: Duration,
    ) -> Result<(), DeviceError> {
        let Self::Scrcpy(server) = self else { return run_input_program(link, gesture, press) };
        // The first write to a server that has gone would still succeed, and pass for a tap.
        let scrcpy = server.running.as_mut().filter(|scrcpy| scrcpy.is_running());
        let scrcpy = scrcpy.ok_or(DeviceError::Unavailable(Trouble::ScrcpyEnded))?;
        if scrcpy.frames().and_then(|frames| frames.size()).is_some_and(|size| size != screen) {
            return Err(DeviceError::Unavailable(Trouble::ScreenTurned));
        }
        scrcpy.perform(gesture, screen, press).map_err(unconfirmed)
    }
}

fn unconfirmed(error: io::Error) -> DeviceError {
    DeviceError::Unconfirmed(trouble(&error))
}

/// Waits for the program to end. Several at once would be quicker, but each takes its own time to start, so their
/// touches would keep no gap, and Android drops one that overlaps another.
fn run_input_program(link: &Link, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
    let text = link.run(&input_command(gesture, press), SHORT_OUTPUT).map_err(unconfirmed)?.text();
    if text.contains("INJECT_EVENTS") || text.contains("SecurityException") {
        Err(DeviceError::Failed(Trouble::TapsRefused))
    } else {
        Ok(())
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
