//! All that can take long before a picture: finding the device again, and starting scrcpy's server or its video.
//!
//! It runs on the device's own thread, so that the run goes on answering meanwhile.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use super::adb::{Link, trouble};
use super::finder::Finder;
use super::scrcpy::Scrcpy;
use super::server::Supervisor;
use crate::device::{Trouble, Warning};

/// The parts that are handed to the thread, and come back mended.
pub(super) struct Repair {
    /// `None` where the device is known to be there.
    pub(super) finder: Option<Arc<Mutex<Finder>>>,
    /// The longest side of a video to start.
    pub(super) video_side: Option<u32>,
    pub(super) link: Link,
    pub(super) name: String,
    /// When the device last answered.
    pub(super) seen_at: SystemTime,
    pub(super) supervisor: Option<Supervisor>,
    pub(super) scrcpy: Option<Scrcpy>,
    pub(super) warnings: Vec<Warning>,
    /// Why the video did not start.
    pub(super) video_failure: Option<String>,
}

impl Repair {
    /// It fails only if the device cannot be reached.
    pub(super) fn run(&mut self) -> Result<(), Trouble> {
        if let Some(finder) = &self.finder {
            let (link, name) = finder.lock().unwrap_or_else(PoisonError::into_inner).find(&self.link, self.seen_at)?;
            self.link = link;
            if let Some(name) = name {
                self.name = name;
                self.scrcpy = None;
            }
            self.seen_at = SystemTime::now();
        }
        let Some(supervisor) = &mut self.supervisor else { return Ok(()) };
        if let Some(side) = self.video_side {
            self.scrcpy = None;
            match supervisor.start_video(&self.link, side) {
                Ok(scrcpy) => self.scrcpy = Some(scrcpy),
                Err(cause) => self.video_failure = Some(cause),
            }
        }
        supervisor.revive(&self.link, &mut self.scrcpy, &mut self.warnings).map_err(|error| trouble(&error))?;
        self.seen_at = SystemTime::now();
        Ok(())
    }
}
