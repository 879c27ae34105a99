//! Takes a window's pictures on a thread of its own, and goes on with a new thread when a capture hangs.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::device::worker::{Pending, Worker};
use crate::device::{DeviceError, Trouble};

/// A thread that hangs cannot be ended. With this many, the next try waits until one has come back.
const MOST_HUNG: usize = 8;

/// `S` is a connection to the system, and `T` a picture.
pub(super) struct Capturer<S, T> {
    connect: fn() -> Result<S, Trouble>,
    /// A capture that takes longer has hung.
    timeout: Duration,
    worker: Worker,
    /// The worker's own. On a shared connection, every question of a tap would queue behind the pixels.
    system: Arc<Mutex<Option<S>>>,
    /// The capture that is under way, and when it was to begin.
    requested: Option<(Pending<Result<T, DeviceError>>, Instant)>,
    hung: Vec<Pending<Result<T, DeviceError>>>,
}

impl<S: Send + 'static, T: Send + 'static> Capturer<S, T> {
    pub(super) fn new(connect: fn() -> Result<S, Trouble>, timeout: Duration) -> Self {
        Self { connect, timeout, worker: Worker::start(), system: Arc::default(), requested: None, hung: Vec::new() }
    }

    pub(super) fn request(
        &mut self,
        delay: Duration,
        capture: impl FnOnce(&S) -> Result<T, DeviceError> + Send + 'static,
    ) {
        self.hung.retain(|pending| pending.take(Duration::ZERO).is_none());
        let (may_try, connect, system) = (self.hung.len() < MOST_HUNG, self.connect, self.system.clone());
        let job = move || {
            if !may_try {
                return Err(DeviceError::Unavailable(Trouble::CaptureHangs));
            }
            match &mut *system.lock().unwrap_or_else(PoisonError::into_inner) {
                Some(system) => capture(system),
                unconnected => capture(unconnected.insert(connect().map_err(DeviceError::Unavailable)?)),
            }
        };
        self.requested = Some((self.worker.run(delay, job), Instant::now() + delay));
    }

    /// The picture and the time that it took, if it comes within `patience`.
    pub(super) fn latest(&mut self, patience: Duration) -> Option<(Result<T, DeviceError>, Duration)> {
        let (pending, began) = self.requested.take()?;
        let time_left = (began + self.timeout).saturating_duration_since(Instant::now());
        if let Some(captured) = pending.take(patience.min(time_left)) {
            return Some(captured);
        }
        if began.elapsed() < self.timeout {
            self.requested = Some((pending, began));
            return None;
        }
        log::warn!("a capture has hung, so a new connection to the desktop takes over");
        self.hung.push(pending);
        self.worker = Worker::start();
        self.system = Arc::default();
        Some((Err(DeviceError::Unavailable(Trouble::CaptureHangs)), Duration::ZERO))
    }
}

#[test]
fn a_capture_that_hangs_is_left_behind_and_only_so_many_are() {
    let mut capturer = Capturer::<(), ()>::new(|| Ok(()), Duration::from_millis(200));
    let gate = Arc::new(std::sync::RwLock::new(()));
    let closed_gate = gate.write().unwrap();
    let mut is_captured = |hangs: bool| {
        let gate = gate.clone();
        capturer.request(Duration::ZERO, move |()| {
            drop(hangs.then(|| gate.read()));
            Ok(())
        });
        std::iter::repeat_with(|| capturer.latest(Duration::from_secs(60))).flatten().next().unwrap().0.is_ok()
    };
    assert_eq!([true, false].map(&mut is_captured), [false, true]);
    assert_eq!([true; MOST_HUNG - 1].map(&mut is_captured), [false; MOST_HUNG - 1]);
    assert!(!is_captured(false));
    drop(closed_gate);
    assert!((0..1_000_000).any(|_| is_captured(false)));
}
