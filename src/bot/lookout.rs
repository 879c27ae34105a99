//! Captures and reads pictures while gestures go on.
//!
//! A real device's are taken on threads. A simulated one's are read at once and held back, so a virtual clock stays exact.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::Scope;
use std::time::{Duration, Instant};

use super::freshness::{CaptureTimes, UnderWay};
use crate::device::{CaptureJob, Clock, DeviceError, SideCapture, Trouble};
use crate::games::{Refusal, Scene, SceneReader};
use crate::imaging::Frame;
use crate::vision::Layout;

/// Where the board was last found, in frames of one size.
#[derive(Clone, Copy, Default)]
pub(super) struct KnownPlace {
    pub(super) size: (u32, u32),
    pub(super) layout: Option<Layout>,
}

/// A frame, and what the game's reader has made of it.
pub(super) struct ReadFrame {
    pub(super) frame: Frame,
    pub(super) scene: Result<Scene, Refusal>,
}

impl KnownPlace {
    pub(super) fn read(&self, game: &dyn SceneReader, frame: Frame) -> ReadFrame {
        let known = self.layout.as_ref().filter(|_| self.size == (frame.width(), frame.height()));
        ReadFrame { scene: game.read(&frame, known), frame }
    }
}

/// What came of a capture, and how long that took.
type Report = (Result<ReadFrame, DeviceError>, Duration);

struct Errand {
    job: CaptureJob,
    known: KnownPlace,
    report_to: Sender<Report>,
}

struct Pending {
    /// It has not `ended` yet, but cannot do so any sooner.
    times: CaptureTimes,
    report: Receiver<Report>,
}

pub(super) struct Lookout<'a> {
    game: &'a dyn SceneReader,
    errands: Sender<Errand>,
    /// Oldest first.
    pending: VecDeque<Pending>,
}

impl<'a> Lookout<'a> {
    /// Its threads end once it has been dropped, and the captures under way have arrived.
    pub(super) fn start<'scope>(game: &'a dyn SceneReader, threads: &'scope Scope<'scope, 'a>) -> Self {
        let (errands, to_do) = mpsc::channel::<Errand>();
        threads.spawn(move || {
            for Errand { job, known, report_to } in to_do {
                threads.spawn(move || {
                    let began = Instant::now();
                    let read = job().map(|frame| known.read(game, frame));
                    // Nobody listens if the run of gestures is over.
                    let _ = report_to.send((read, began.elapsed()));
                });
            }
        });
        Self { game, errands, pending: VecDeque::new() }
    }

    pub(super) fn begin(&mut self, capture: SideCapture, known: KnownPlace, clock: &dyn Clock) {
        let (mut times, (report_to, report)) = (CaptureTimes::beginning(clock), mpsc::channel());
        match capture {
            SideCapture::Job(job) => drop(self.errands.send(Errand { job, known, report_to })),
            SideCapture::Simulated { captured, takes } => {
                times.ended += takes;
                drop(report_to.send((captured.map(|frame| known.read(self.game, frame)), takes)));
            }
        }
        times.had_company = !self.pending.is_empty();
        self.pending.iter_mut().for_each(|earlier| earlier.times.had_company = true);
        self.pending.push_back(Pending { times, report });
    }

    pub(super) fn under_way(&self) -> Option<UnderWay> {
        self.pending
            .back()
            .map(|latest| UnderWay { count: self.pending.len() as u32, latest_began: latest.times.began })
    }

    /// The oldest capture, if it has arrived. None overtakes another, so the picture never goes back in time.
    pub(super) fn take(&mut self, now: Duration) -> Option<(Result<ReadFrame, DeviceError>, CaptureTimes)> {
        let (read, took) = match self.pending.front().filter(|oldest| oldest.times.ended <= now)?.report.try_recv() {
            Ok(report) => report,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => (Err(DeviceError::Unavailable(Trouble::NotCaptured)), Duration::ZERO),
        };
        let times = self.pending.pop_front()?.times;
        Some((read, CaptureTimes { ended: (times.began + took).min(now), ..times }))
    }

    pub(super) fn abandon(&mut self) {
        self.pending.clear();
    }
}
