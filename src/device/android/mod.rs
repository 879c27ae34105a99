//! A phone or an emulator, over Android's debug bridge.
//!
//! It speaks the adb server's protocol itself. Taps and video go through scrcpy's server, and whenever that fails,
//! `input tap` and screenshots fill in until `cooldown` allows another try. Taps and video share one server, which then
//! drops taps that were meant for the screen before it turned. A stream is closed before any screenshot follows it, so
//! the picture never goes back in time. Whatever takes long is a `repair`, for which the next picture waits.

mod adb;
mod choose;
mod cooldown;
mod devices;
mod emulators;
mod finder;
mod input;
mod installs;
mod listing;
mod recovery;
mod repair;
mod scrcpy;
mod screencap;
pub(crate) mod serials;
mod server;
#[cfg(test)]
pub(crate) mod stand_in;
#[cfg(test)]
mod tests;
mod video;

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use adb::{Link, trouble};
pub(crate) use choose::ChoiceError;
pub(crate) use devices::Adb;
#[cfg(all(test, feature = "gui"))]
pub(crate) use devices::lock_name;
#[cfg(feature = "desktop")]
pub(crate) use emulators::is_on_this_computer;
use finder::Finder;
pub(crate) use finder::Reserve;
use input::Route;
pub(crate) use installs::Setup;
pub(crate) use listing::ListedDevice;
use recovery::Outage;
use repair::Repair;
use scrcpy::Scrcpy;
use screencap::Screenshots;
use server::Supervisor;
use video::{NoFrame, VideoPlan};

use super::description::{AndroidInput, AndroidPictures, WhyNotScrcpy};
use super::worker::{Pending, Worker};
use super::{Capture, Description, Detail, DeviceError, Feedback, Health, Input, Presence, Screen, Trouble, Warning};
use crate::imaging::{Frame, Gesture};

pub(crate) struct Android {
    link: Link,
    /// For the player.
    name: String,
    finder: Arc<Mutex<Finder>>,
    /// One that was opened while it started is asked again who it is, once a board shows. That is then due.
    was_starting: bool,
    is_check_due: bool,
    /// `None` if scrcpy is not installed.
    supervisor: Option<Supervisor>,
    scrcpy: Option<Scrcpy>,
    route: Route,
    screenshots: Screenshots,
    /// `None` if the settings or the build rule video out.
    video_plan: Option<VideoPlan>,
    /// The longest side of a video that the next repair is to start.
    video_wanted: Option<u32>,
    worker: Worker,
    /// The pictures that are under way, oldest first.
    pictures: VecDeque<Requested>,
    repair: Option<Pending<(Repair, Result<(), Trouble>)>>,
    /// When the picture that waits for that repair was to be taken.
    deferred: Option<Instant>,
    /// `None` while the connection is sound.
    outage: Option<Outage>,
    /// When the device last answered.
    seen_at: SystemTime,
    frame_size: (u32, u32),
    /// The longest side of the latest screenshot.
    screen_side: u32,
    warnings: Vec<Warning>,
}

struct Requested {
    pending: Pending<Captured>,
    at: SystemTime,
    late_by: Duration,
}

/// What the worker hands back.
enum Captured {
    Screenshot(io::Result<Frame>, Screenshots),
    Video(Result<Frame, NoFrame>),
}

impl Android {
    fn open(adb: Adb, link: Link, name: String, reserve: Reserve) -> io::Result<Self> {
        let setup = adb.setup.clone();
        let finder = Finder::new(adb, &link, reserve)?;
        let mut android = Self {
            screenshots: Screenshots::by_fastest_route(&link)?,
            was_starting: finder.knows_too_little(),
            is_check_due: false,
            finder: Arc::new(Mutex::new(finder)),
            link,
            name,
            supervisor: setup.scrcpy.map(Supervisor::new),
            scrcpy: None,
            route: Route::default(),
            video_plan: setup.may_use_video.then(VideoPlan::default),
            video_wanted: None,
            worker: Worker::start(),
            pictures: VecDeque::new(),
            repair: None,
            deferred: None,
            outage: None,
            seen_at: SystemTime::now(),
            frame_size: (0, 0),
            screen_side: 0,
            warnings: Vec::new(),
        };
        log::info!("{}", android.link.versions());
        android.warnings.extend(android.screenshots.take_warning());
        if let Some(supervisor) = &mut android.supervisor {
            supervisor.revive(&android.link, &mut android.scrcpy, &mut android.warnings)?;
        }
        Ok(android)
    }

    fn has_video(&self) -> bool {
        self.scrcpy.as_ref().and_then(Scrcpy::frames).is_some()
    }

    fn request_at(&mut self, due_at: Instant) {
        self.repair_if_needed();
        if self.repair.is_some() {
            self.deferred = Some(due_at);
            return;
        }
        let was_deferred = self.deferred.take().is_some();
        let late_by = if was_deferred { due_at.elapsed() } else { Duration::ZERO };
        let delay = due_at.saturating_duration_since(Instant::now());
        let pending = match self.scrcpy.as_ref().and_then(Scrcpy::capture_job) {
            Some(job) => self.worker.run(delay, || Captured::Video(job())),
            None => self.worker.run(delay, self.screenshot_job()),
        };
        self.pictures.push_back(Requested { pending, at: SystemTime::now(), late_by });
    }

    fn screenshot_job(&self) -> impl FnOnce() -> Captured + Send + use<> {
        let (link, mut screenshots) = (self.link.clone(), self.screenshots.clone());
        move || Captured::Screenshot(screenshots.capture(&link), screenshots)
    }

    fn on_video_ended(&mut self, reason: &NoFrame) {
        let cause = reason.cause();
        log::info!("screenshots take over from the video, as {cause}");
        let Some(plan) = &mut self.video_plan else { return };
        let is_worth_telling = match reason {
            NoFrame::Silence | NoFrame::CutOff(_) => plan.on_interruption(Instant::now()),
            NoFrame::Broken(_) => plan.on_failure(Instant::now()),
        };
        if is_worth_telling {
            self.warnings.push(Warning::NoVideo { cause });
        }
    }

    fn want_video_if_due(&mut self, scale: f32) -> bool {
        let needed = scale * self.frame_size.0.max(self.frame_size.1) as f32;
        let (Some(plan), Some(_)) = (&mut self.video_plan, &self.scrcpy) else { return false };
        let Some(side) = plan.for_board(needed, self.screen_side, Instant::now()) else { return false };
        log::info!("asking for video of at most {side} pixels a side");
        self.video_wanted = Some(side);
        self.scrcpy = None;
        true
    }

    fn frame_of(&mut self, captured: Captured) -> Result<Frame, Trouble> {
        match captured {
            Captured::Video(Ok(frame)) => Ok(frame),
            Captured::Video(Err(reason)) => {
                // Hang up, so that no late frame can follow the screenshots and take the picture back in time.
                self.scrcpy = None;
                self.on_video_ended(&reason);
                self.outage = Some(Outage::new(Trouble::VideoStopped));
                Err(Trouble::VideoStopped)
            }
            Captured::Screenshot(Ok(frame), screenshots) => {
                self.screen_side = frame.width().max(frame.height());
                self.screenshots = screenshots;
                self.warnings.extend(self.screenshots.take_warning());
                Ok(frame)
            }
            Captured::Screenshot(Err(error), _) => {
                self.on_device_lost(trouble(&error));
                Err(trouble(&error))
            }
        }
    }

    fn describe_input(&self) -> AndroidInput {
        let Some(supervisor) = &self.supervisor else { return AndroidInput::InputProgram(WhyNotScrcpy::NotInstalled) };
        match &supervisor.version {
            Some(version) if !supervisor.cooldown.is_resting(Instant::now()) => {
                if self.route.avoids_scrcpy() {
                    AndroidInput::InputProgram(WhyNotScrcpy::HadNoEffect)
                } else {
                    AndroidInput::Scrcpy { version: version.clone() }
                }
            }
            _ => AndroidInput::InputProgram(WhyNotScrcpy::Failed),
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
        // An earlier run may have left pictures behind.
        self.pictures.clear();
        self.request_at(Instant::now() + delay);
    }

    /// Video is quick, and each tap by `input` waits for a picture of its own.
    fn can_overlap(&self) -> bool {
        self.scrcpy.is_some() && !self.has_video() && !self.route.avoids_scrcpy()
    }

    fn request_another(&mut self, delay: Duration) {
        let pending = Worker::start().run(delay, self.screenshot_job());
        self.pictures.push_back(Requested { pending, at: SystemTime::now(), late_by: Duration::ZERO });
    }

    fn latest(&mut self, patience: Duration) -> Option<Capture> {
        if let Some(due_at) = self.deferred {
            let trouble = self.await_repair(due_at, patience).err()?;
            self.deferred = None;
            let frame = Err(DeviceError::Unavailable(trouble));
            return Some(Capture { frame, took: Duration::ZERO, late_by: due_at.elapsed() });
        }
        let (captured, took) = self.pictures.front()?.pending.take(patience)?;
        let Requested { at, late_by, .. } = self.pictures.pop_front()?;
        let frame = self.frame_of(captured);
        if let Ok(frame) = &frame {
            self.frame_size = (frame.width(), frame.height());
            self.seen_at = at;
        }
        Some(Capture { frame: frame.map_err(DeviceError::Unavailable), took, late_by })
    }

    fn set_detail(&mut self, detail: Detail) -> bool {
        match detail {
            Detail::Scaled(_) if self.was_starting => {
                self.was_starting = false;
                self.is_check_due = true;
                true
            }
            Detail::Scaled(scale) => self.want_video_if_due(scale),
            Detail::Full if !self.has_video() => false,
            Detail::Full => {
                self.scrcpy = None;
                if let Some(plan) = &mut self.video_plan {
                    plan.on_unneeded();
                }
                self.on_video_ended(&NoFrame::Broken("no board could be read in it".to_owned()));
                true
            }
        }
    }

    fn report_health(&mut self) -> Health {
        let video_breaks = self.scrcpy.as_ref().and_then(Scrcpy::frames).map_or(0, |frames| frames.breaks());
        Health { warnings: std::mem::take(&mut self.warnings), video_breaks }
    }
}

impl Input for Android {
    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        // Until a repair has found the device, its serial may be another's.
        if let Some(outage) = &self.outage {
            return Err(DeviceError::Unavailable(outage.trouble.clone()));
        }
        let video = self.scrcpy.as_ref().and_then(Scrcpy::frames);
        if video.and_then(|frames| frames.size()).is_some_and(|size| size != self.frame_size) {
            return Err(DeviceError::Unavailable(Trouble::ScreenTurned));
        }
        if !matches!(self.describe_input(), AndroidInput::Scrcpy { .. }) {
            let scale = self.screen_side as f32 / self.frame_size.0.max(self.frame_size.1).max(1) as f32;
            return input::run_program(&self.link, gesture, press, scale);
        }
        // The first write to a server that has gone would still succeed, and pass for a tap.
        let scrcpy = self.scrcpy.as_ref().filter(|scrcpy| scrcpy.is_running());
        let scrcpy = scrcpy.ok_or(DeviceError::Unavailable(Trouble::ScrcpyEnded))?;
        scrcpy.perform(gesture, self.frame_size, press).map_err(|error| DeviceError::Unconfirmed(trouble(&error)))
    }

    fn on_feedback(&mut self, feedback: Feedback) {
        self.route.note(feedback, Instant::now());
        if let (Feedback::BoardClaimed, Some(plan)) = (feedback, &mut self.video_plan) {
            plan.on_claim();
        }
    }
}

/// Touches on a phone cannot be seen.
impl Presence for Android {}
