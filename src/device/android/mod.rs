//! A phone or an emulator, over Android's debug bridge.
//!
//! It speaks the adb server's protocol itself. Taps and video go through scrcpy's server, and whenever that fails,
//! `input tap` and screenshots fill in until `cooldown` allows another try. Taps and video share one server, which then
//! drops taps that were meant for the screen before it turned. A stream is closed before any screenshot follows it, so
//! the picture never goes back in time.

mod adb;
mod choose;
mod cooldown;
mod devices;
mod emulators;
mod input;
mod installs;
mod listing;
mod scrcpy;
mod screencap;
mod server;
#[cfg(test)]
pub(crate) mod stand_in;
#[cfg(test)]
mod tests;
mod video;

use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use adb::{Link, trouble};
pub(crate) use choose::ChoiceError;
pub(crate) use devices::Adb;
use input::Route;
pub(crate) use installs::Setup;
pub(crate) use listing::ListedDevice;
use scrcpy::Scrcpy;
use screencap::Screenshots;
use server::Supervisor;
use video::{NoFrame, VideoPlan};

use super::description::{AndroidInput, AndroidPictures, WhyNotScrcpy};
use super::slot::Slot;
use super::{Capture, Description, Detail, DeviceError, Feedback, Input, Screen, Trouble, Warning};
use crate::imaging::{Frame, Gesture};

/// Prints what a device keeps over a restart. A serial will not do, since an emulator takes whichever is free.
const FINGERPRINT_COMMAND: &str = "getprop ro.serialno; getprop ro.product.model; getprop ro.boot.qemu.avd_name";
/// No emulator is closed and another started between two pictures that are closer than this.
const QUICKEST_SWAP: Duration = Duration::from_secs(15);

pub(crate) struct Android {
    link: Link,
    /// `None` if scrcpy is not installed.
    server: Option<Supervisor>,
    route: Route,
    screenshots: Screenshots,
    /// `None` if the settings or the build rule video out.
    video_plan: Option<VideoPlan>,
    /// For the oldest picture that is under way, and for each screenshot that was requested after it.
    slot: Slot<Captured>,
    later_slots: VecDeque<Slot<Captured>>,
    frame_size: (u32, u32),
    /// The longest side of the latest screenshot.
    screen_side: u32,
    /// The device's answer to `FINGERPRINT_COMMAND` when it was opened.
    fingerprint: String,
    /// For the player.
    name: String,
    is_lost: bool,
    requested_at: Instant,
    warnings: Vec<Warning>,
}

/// What the capture thread hands back.
enum Captured {
    Screenshot(io::Result<Frame>, Screenshots),
    Video(Result<Frame, NoFrame>),
}

impl Android {
    fn open(link: Link, name: String, setup: Setup) -> io::Result<Self> {
        let mut android = Self {
            screenshots: Screenshots::by_fastest_route(&link)?,
            name,
            fingerprint: link.run(FINGERPRINT_COMMAND, adb::SHORT_OUTPUT)?.text(),
            requested_at: Instant::now(),
            link,
            server: setup.scrcpy.map(Supervisor::new),
            route: Route::default(),
            video_plan: setup.may_use_video.then(VideoPlan::default),
            slot: Slot::new(),
            later_slots: VecDeque::new(),
            frame_size: (0, 0),
            screen_side: 0,
            is_lost: false,
            warnings: Vec::new(),
        };
        android.warnings.extend(android.screenshots.take_warning());
        android.reconnect().map(|()| android)
    }

    /// Restores the connection and scrcpy's server before a picture, so that no gesture waits for that while it grows old.
    fn reconnect(&mut self) -> io::Result<()> {
        let unwatched_for = std::mem::replace(&mut self.requested_at, Instant::now()).elapsed();
        if std::mem::take(&mut self.is_lost) || unwatched_for >= QUICKEST_SWAP {
            self.link.server.ensure_running()?;
            choose::connect_if_remote(&self.link.server, &self.link.serial)?;
            if self.link.run(FINGERPRINT_COMMAND, adb::SHORT_OUTPUT)?.text() != self.fingerprint {
                return Err(Trouble::OtherDevice.into());
            }
        }
        self.server.as_mut().map_or(Ok(()), |server| server.revive(&self.link, &mut self.warnings))
    }

    fn scrcpy(&self) -> Option<&Scrcpy> {
        self.server.as_ref()?.running.as_ref()
    }

    /// Lets go of a server that a lost connection may have left in any state.
    fn hang_up(&mut self) {
        if let Some(server) = &mut self.server {
            server.running = None;
        }
    }

    /// Hangs up, so that no late frame can follow the screenshots and take the picture back in time.
    fn stop_video(&mut self, reason: &NoFrame) {
        let cause = reason.cause();
        log::info!("screenshots take over from the video, as {cause}");
        self.hang_up();
        let Some(plan) = &mut self.video_plan else { return };
        let is_worth_telling = match reason {
            NoFrame::Silence | NoFrame::CutOff => plan.on_interruption(Instant::now()),
            NoFrame::Broken(_) => plan.on_failure(Instant::now()),
        };
        if is_worth_telling {
            self.warnings.push(Warning::NoVideo { cause });
        }
    }

    fn start_video_if_due(&mut self, scale: f32) -> bool {
        let needed = scale * self.frame_size.0.max(self.frame_size.1) as f32;
        let server = self.server.as_mut().filter(|server| server.running.is_some());
        let Some((plan, server)) = self.video_plan.as_mut().zip(server) else { return false };
        let Some(side) = plan.for_board(needed, self.screen_side, Instant::now()) else { return false };
        log::info!("asking for video of at most {side} pixels a side");
        if let Err(cause) = server.start_video(&self.link, side) {
            self.stop_video(&NoFrame::Broken(cause));
        }
        true
    }

    fn frame_of(&mut self, captured: Captured) -> Result<Frame, Trouble> {
        match captured {
            Captured::Video(Ok(frame)) => Ok(frame),
            Captured::Video(Err(reason)) => {
                self.stop_video(&reason);
                Err(Trouble::VideoStopped)
            }
            Captured::Screenshot(Ok(frame), screenshots) => {
                (self.screen_side, self.screenshots) = (frame.width().max(frame.height()), screenshots);
                self.warnings.extend(self.screenshots.take_warning());
                Ok(frame)
            }
            Captured::Screenshot(Err(error), _) => {
                self.is_lost = true;
                if let Some(plan) = &mut self.video_plan {
                    plan.on_device_lost();
                }
                self.hang_up();
                Err(trouble(&error))
            }
        }
    }

    fn describe_input(&self) -> AndroidInput {
        let Some(server) = &self.server else { return AndroidInput::InputProgram(WhyNotScrcpy::NotInstalled) };
        match server.version.clone().filter(|_| !server.cooldown.is_resting(Instant::now())) {
            None => AndroidInput::InputProgram(WhyNotScrcpy::Failed),
            Some(_) if self.route.avoids_scrcpy() => AndroidInput::InputProgram(WhyNotScrcpy::HadNoEffect),
            Some(version) => AndroidInput::Scrcpy { version },
        }
    }
}

impl Screen for Android {
    fn describe(&self) -> Description {
        let input = self.describe_input();
        let has_server =
            !matches!(input, AndroidInput::InputProgram(WhyNotScrcpy::NotInstalled | WhyNotScrcpy::Failed));
        let pictures = if has_server && self.video_plan.as_ref().is_some_and(|plan| !plan.is_resting(Instant::now())) {
            AndroidPictures::Video
        } else if self.screenshots.is_gzipped {
            AndroidPictures::GzippedScreenshots
        } else {
            AndroidPictures::Screenshots
        };
        Description::Android { serial: self.link.serial.clone(), name: self.name.clone(), pictures, input }
    }

    fn request(&mut self, delay: Duration) {
        if !self.later_slots.is_empty() {
            // An earlier run has left pictures behind.
            self.later_slots.clear();
            self.slot = Slot::new();
        }
        if let Some(job) = self.scrcpy().and_then(Scrcpy::capture_job) {
            self.requested_at = Instant::now();
            return self.slot.fill(delay, || Captured::Video(job()));
        }
        let (connected, link, mut screenshots) = (self.reconnect(), self.link.clone(), self.screenshots.clone());
        self.slot.fill(delay, move || {
            Captured::Screenshot(connected.and_then(|()| screenshots.capture(&link)), screenshots)
        });
    }

    /// Video is quick, and each tap by `input` waits for a picture of its own.
    fn can_overlap(&self) -> bool {
        self.scrcpy().is_some_and(|scrcpy| scrcpy.frames().is_none()) && !self.route.avoids_scrcpy()
    }

    fn request_another(&mut self, delay: Duration) {
        let (slot, link, mut screenshots) = (Slot::new(), self.link.clone(), self.screenshots.clone());
        slot.fill(delay, move || Captured::Screenshot(screenshots.capture(&link), screenshots));
        self.later_slots.push_back(slot);
    }

    fn latest(&mut self, patience: Duration) -> Option<Capture> {
        let (captured, took) = self.slot.take(patience)?;
        if let Some(next) = self.later_slots.pop_front() {
            self.slot = next;
        }
        let frame = self.frame_of(captured).inspect(|frame| self.frame_size = (frame.width(), frame.height()));
        Some(Capture { frame: frame.map_err(DeviceError::Unavailable), took })
    }

    fn set_detail(&mut self, detail: Detail) -> bool {
        match detail {
            Detail::Scaled(scale) => self.start_video_if_due(scale),
            Detail::Full if self.scrcpy().and_then(Scrcpy::frames).is_none() => false,
            Detail::Full => {
                if let Some(plan) = &mut self.video_plan {
                    plan.on_unneeded();
                }
                self.stop_video(&NoFrame::Broken("no board could be read in it".to_owned()));
                true
            }
        }
    }

    fn video_breaks(&self) -> u32 {
        self.scrcpy().and_then(Scrcpy::frames).map_or(0, |frames| frames.breaks())
    }

    fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }
}

impl Input for Android {
    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        let video = self.scrcpy().and_then(Scrcpy::frames);
        if video.and_then(|frames| frames.size()).is_some_and(|size| size != self.frame_size) {
            return Err(DeviceError::Unavailable(Trouble::ScreenTurned));
        }
        if !matches!(self.describe_input(), AndroidInput::Scrcpy { .. }) {
            let scale = self.screen_side as f32 / self.frame_size.0.max(self.frame_size.1).max(1) as f32;
            return input::run_program(&self.link, gesture, press, scale);
        }
        // The first write to a server that has gone would still succeed, and pass for a tap.
        let scrcpy = self.scrcpy().filter(|scrcpy| scrcpy.is_running());
        let scrcpy = scrcpy.ok_or(DeviceError::Unavailable(Trouble::ScrcpyEnded))?;
        scrcpy.perform(gesture, self.frame_size, press).map_err(|error| DeviceError::Unconfirmed(trouble(&error)))
    }

    fn note(&mut self, feedback: Feedback) {
        self.route.note(feedback, Instant::now());
        if let (Feedback::BoardClaimed, Some(plan)) = (feedback, &mut self.video_plan) {
            plan.on_claim();
        }
    }
}
