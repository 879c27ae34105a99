//! Brings the results of other threads to the window, which never waits for them.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::Duration;

use eframe::egui::Context;

/// With no delay at all, egui would draw twice.
pub(super) const AT_ONCE: Duration = Duration::from_millis(20);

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
