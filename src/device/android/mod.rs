//! A phone or an emulator, over Android's debug bridge.

mod adb;
mod choose;
mod emulators;
mod failures;
mod input;
mod installs;
mod listing;
#[cfg(feature = "gui")]
mod onlooker;
mod scrcpy;
mod screencap;
#[cfg(test)]
pub(crate) mod stand_in;
#[cfg(test)]
mod tests;
mod video;

use std::io;
use std::time::{Duration, Instant};

use adb::{Link, Server};
pub(crate) use choose::ChoiceError;
use failures::trouble;
use input::Input;
pub(crate) use installs::Setup;
#[cfg(feature = "gui")]
pub(crate) use onlooker::Onlooker;
use scrcpy::{BRIEF_SILENCE, Scrcpy};
use screencap::Screenshots;
use video::{NoFrame, VideoPlan};

use super::description::{AndroidPictures, WhyNotScrcpy};
use super::{Description, Device, DeviceError, SideCapture, SpareInput, Trouble, Warning};
use crate::imaging::{Frame, Gesture};

/// A lost device is asked for no more often than this, so that waiting for it costs little.
const RECONNECT_REST: Duration = Duration::from_millis(500);

pub(crate) struct Android {
    link: Link,
    input: Input,
    screenshots: Screenshots,
    /// `None` if the settings or the build rule video out.
    video_plan: Option<VideoPlan>,
    frame_size: (u32, u32),
    /// The longest side of the latest screenshot.
    screen_side: u32,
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
            let video_plan = self.setup.may_use_video.then(VideoPlan::default);
            Ok(Android {
                link,
                input,
                screenshots,
                video_plan,
                frame_size: (0, 0),
                screen_side: 0,
                lost_at: None,
                warnings,
            })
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

    fn take_screenshot(&mut self) -> Result<Frame, DeviceError> {
        let frame = self.mend_and_capture().map_err(|error| {
            self.lost_at = Some(Instant::now());
            self.input.hang_up();
            DeviceError::Unavailable(trouble(&error))
        })?;
        self.screen_side = frame.width().max(frame.height());
        Ok(frame)
    }

    /// Hangs up, so that no late frame can follow the screenshots and take the picture back in time.
    fn give_up_video(&mut self, cause: String) {
        self.input.hang_up();
        if self.video_plan.as_mut().is_some_and(|plan| plan.note_failure(Instant::now())) {
            self.warnings.push(Warning::NoVideo { cause });
        }
    }

    fn can_have_video(&self) -> bool {
        self.video_plan.is_some() && matches!(self.input, Input::Scrcpy(_))
    }
}

impl Device for Android {
    fn describe(&self) -> Description {
        let pictures = if self.can_have_video() && !self.video_plan.as_ref().is_some_and(VideoPlan::is_failing) {
            AndroidPictures::Video
        } else if self.screenshots.is_gzipped {
            AndroidPictures::GzippedScreenshots
        } else {
            AndroidPictures::Screenshots
        };
        Description::Android { serial: self.link.serial.clone(), pictures, input: self.input.describe() }
    }

    fn capture(&mut self) -> Result<Frame, DeviceError> {
        let frame = match self.input.with_video().and_then(Scrcpy::capture) {
            None => self.take_screenshot()?,
            Some(Ok(frame)) => frame,
            Some(Err(reason)) => {
                self.give_up_video(match reason {
                    NoFrame::Silence => "its pictures stopped, came late or could not be decoded".to_owned(),
                    NoFrame::Ended(cause) => cause,
                });
                return Err(DeviceError::Unavailable(Trouble::VideoStopped));
            }
        };
        self.frame_size = (frame.width(), frame.height());
        Ok(frame)
    }

    /// A failure ends the run of gestures, and the `capture` that follows sees to it.
    fn capture_aside(&mut self) -> SideCapture {
        if let Some(frames) = self.input.with_video().and_then(Scrcpy::frames).cloned() {
            let job =
                move || frames.current(BRIEF_SILENCE).map_err(|_| DeviceError::Unavailable(Trouble::VideoStopped));
            return SideCapture::Job(Box::new(job));
        }
        let (link, mut screenshots) = (self.link.clone(), self.screenshots.clone());
        let job = move || screenshots.capture(&link).map_err(|error| DeviceError::Unavailable(trouble(&error)));
        SideCapture::Job(Box::new(job))
    }

    fn need_only(&mut self, scale: f32) -> bool {
        let (needed, can_have_video) = (scale * self.frame_size.0.max(self.frame_size.1) as f32, self.can_have_video());
        let plan = self.video_plan.as_mut().filter(|_| can_have_video);
        let Some(side) = plan.and_then(|plan| plan.for_board(needed, self.screen_side, Instant::now())) else {
            return false;
        };
        if let Err(cause) = self.input.start_video(&self.link, side) {
            self.give_up_video(cause);
        }
        true
    }

    fn need_full_detail(&mut self) {
        if self.input.with_video().is_some() {
            self.give_up_video("no board could be read in it".to_owned());
        }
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
