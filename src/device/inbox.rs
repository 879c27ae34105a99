//! A channel whose messages end the `Clock::wait` of the thread that made it.
//!
//! The controls wake a thread in the same way. So one wait serves for a picture, a message and Stop, and none polls.

use std::sync::mpsc::{self, Receiver};
use std::thread::{self, Thread};

pub(crate) struct Sender<T> {
    sender: mpsc::Sender<T>,
    /// It is dropped after `sender`, so that the thread wakes to find the channel closed.
    receiving_thread: WakeOnDrop,
}

#[derive(Clone)]
struct WakeOnDrop(Thread);

pub(crate) fn channel<T>() -> (Sender<T>, Receiver<T>) {
    let (sender, receiver) = mpsc::channel();
    (Sender { sender, receiving_thread: WakeOnDrop(thread::current()) }, receiver)
}

impl<T> Sender<T> {
    /// A message that nobody waits for any more is dropped.
    pub(crate) fn send(&self, message: T) {
        if self.sender.send(message).is_ok() {
            self.receiving_thread.0.unpark();
        }
    }
}

impl Drop for WakeOnDrop {
    fn drop(&mut self) {
        self.0.unpark();
    }
}
