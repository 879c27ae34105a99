//! Brings the results of other threads to the window, which never waits for them.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

use eframe::egui::Context;

use super::run::BETWEEN_PICTURES;

/// With no delay at all, egui would draw twice.
pub(super) const AT_ONCE: Duration = Duration::from_millis(20);
/// How often a `Watcher` looks for a change.
const LOOK_EVERY: Duration = Duration::from_secs(2);

/// Sends, and wakes the window.
pub(super) struct Messenger<T> {
    sender: Sender<T>,
    context: Context,
}

pub(super) fn channel<T>(context: &Context) -> (Messenger<T>, Receiver<T>) {
    let (sender, receiver) = mpsc::channel();
    (Messenger { sender, context: context.clone() }, receiver)
}

impl<T> Messenger<T> {
    pub(super) fn send(&self, message: T) {
        self.send_within(AT_ONCE, message);
    }

    /// Messages that can wait are drawn together.
    pub(super) fn send_within(&self, delay: Duration, message: T) {
        if self.sender.send(message).is_ok() {
            self.context.request_repaint_after(delay);
        }
    }
}

impl<T> Clone for Messenger<T> {
    fn clone(&self) -> Self {
        Self { sender: self.sender.clone(), context: self.context.clone() }
    }
}

/// Work with one result. Starting it again forgets the work that is under way.
pub(super) struct Job<T>(Option<Receiver<T>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    pub(super) fn start(&mut self, context: &Context, work: impl FnOnce() -> T + Send + 'static) {
        let (messenger, result) = channel(context);
        self.0 = Some(result);
        thread::spawn(move || messenger.send(work()));
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn take(&mut self) -> Option<T> {
        let received = self.0.as_ref()?.try_recv();
        self.0.take_if(|_| !matches!(received, Err(TryRecvError::Empty)));
        received.ok()
    }
}

/// Reads something again whenever it has changed, until this is dropped.
pub(super) struct Watcher<T> {
    readings: Receiver<T>,
    hurry: Sender<()>,
}

impl<T: Send + 'static> Watcher<T> {
    /// `stamp` is quick, and gives another value after any change.
    pub(super) fn start<S: PartialEq>(
        context: &Context,
        stamp: impl Fn() -> S + Send + 'static,
        read: impl Fn() -> T + Send + 'static,
    ) -> Self {
        let (messenger, readings) = channel(context);
        let (hurry, hurried) = mpsc::channel();
        thread::spawn(move || {
            let mut read_at = stamp();
            messenger.send(read());
            while hurried.recv_timeout(LOOK_EVERY) != Err(RecvTimeoutError::Disconnected) {
                let now = stamp();
                if now != read_at {
                    read_at = now;
                    messenger.send_within(BETWEEN_PICTURES, read());
                }
            }
        });
        Self { readings, hurry }
    }

    pub(super) fn hurry(&self) {
        // The thread listens for as long as this lives.
        let _ = self.hurry.send(());
    }

    /// `None` if it has not changed since the last call.
    pub(super) fn latest(&self) -> Option<T> {
        self.readings.try_iter().last()
    }
}
