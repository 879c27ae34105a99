//! Keeps scrcpy's server running on the device, and starts it again when it has ended.

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::adb::{Link, SHORT_OUTPUT};
use super::cooldown::Cooldown;
use super::scrcpy::Scrcpy;
use super::video::NoFrame;
use crate::device::Warning;

/// A server that ran for so long was sound, and Android may only have wanted its memory.
const LASTING: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub(super) struct Supervisor {
    jar: PathBuf,
    /// `None` until it has been started once.
    pub(super) version: Option<String>,
    pub(super) cooldown: Cooldown,
}

impl Supervisor {
    pub(super) fn new(jar: PathBuf) -> Self {
        Self { jar, version: None, cooldown: Cooldown::default() }
    }

    /// Whether a server is to be started now, given the one that was last.
    pub(super) fn is_due(&self, running: Option<&Scrcpy>) -> bool {
        !running.is_some_and(Scrcpy::is_running) && !self.cooldown.is_resting(Instant::now())
    }

    /// Starts a server without video, unless one runs or has failed lately. It fails only when the device does not answer.
    pub(super) fn revive(
        &mut self,
        link: &Link,
        running: &mut Option<Scrcpy>,
        warnings: &mut Vec<Warning>,
    ) -> io::Result<()> {
        while self.is_due(running.as_ref()) {
            let warning = match running.take() {
                Some(ended) => {
                    if ended.age() > LASTING {
                        self.cooldown.on_success();
                    }
                    Warning::ScrcpyKeepsDying { output: ended.exit_output(link) }
                }
                None => match Scrcpy::start(link, &self.jar, self.version.as_deref(), None) {
                    Ok(started) => {
                        log::info!("started scrcpy's server {}", started.version);
                        self.version = Some(started.version.clone());
                        *running = Some(started);
                        continue;
                    }
                    Err(error) => Warning::ScrcpyDidNotStart { jar: self.jar.clone(), cause: error.to_string() },
                },
            };
            // A pulled cable ends the server too, and is not held against it.
            link.run("echo", SHORT_OUTPUT)?;
            log::info!("scrcpy's server has failed: {warning:?}");
            if self.cooldown.on_failure(Instant::now()) {
                warnings.push(warning);
            }
        }
        Ok(())
    }

    /// Starts a server that sends video too. Its touches are then in the video's pixels, and it ignores any
    /// that were meant for the screen before it turned. The error is the reason that no frame came.
    pub(super) fn start_video(&self, link: &Link, longest_side: u32) -> Result<Scrcpy, String> {
        let started = Scrcpy::start(link, &self.jar, self.version.as_deref(), Some(longest_side));
        let scrcpy = started.map_err(|error| error.to_string())?;
        match scrcpy.frames().and_then(|frames| frames.current(link.timeout()).err()) {
            None => Ok(scrcpy),
            Some(NoFrame::Silence) => Err("no picture came that could be decoded".to_owned()),
            Some(end) => {
                Err(format!("{}, and scrcpy's server said {}", end.cause(), scrcpy.exit_output(link).join("; ")))
            }
        }
    }
}
