//! scrcpy's video, decoded on a thread of its own. Only the newest frame is kept.
//!
//! Some hardware encoders mark their frames as if they might be out of order (`pic_order_cnt_type` 0). Each of those is
//! seen only when the next has come, up to 0.1 s later.

#[cfg_attr(not(feature = "video"), path = "no_decoder.rs")]
mod decoder;
mod packets;
mod plan;
mod punctuality;

use std::io::{self, BufReader, ErrorKind};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use decoder::{Damaged, Decoder};
use packets::Packets;
pub(super) use plan::VideoPlan;
use punctuality::Punctuality;

use crate::imaging::Frame;

/// A frame that has been taken already is given again only after this wait for the next, which spares the reader.
const FRAME_TIME: Duration = Duration::from_millis(17);
/// A frame comes whenever the screen changes, and a repeat after 0.1 s. So until that is overdue, the latest is current.
const CURRENT_FOR: Duration = Duration::from_millis(120);

/// A stream that breaks so often in so short a time is given up. Each reset to mend it costs more than a screenshot.
const TOO_MANY_BREAKS: usize = 3;
const BREAKS_WITHIN: Duration = Duration::from_secs(10);

/// A running stream, which is hung up on when this is dropped.
pub(super) struct Video {
    socket: TcpStream,
    pub(super) frames: Frames,
}

/// Gives a stream's frames to any thread.
#[derive(Clone, Default)]
pub(super) struct Frames(Arc<(Mutex<Latest>, Condvar)>);

#[derive(Default)]
struct Latest {
    /// With its arrival. `None` before the first, after damage, and while they come late.
    frame: Option<(Frame, Instant)>,
    is_unseen: bool,
    /// How often its pictures have stopped being decodable.
    breaks: u32,
    /// Why the stream has ended.
    end: Option<NoFrame>,
}

/// Why there is no current frame.
#[derive(Clone, Debug)]
pub(super) enum NoFrame {
    /// The screen is still and its repeats have run out, or the stream is damaged, late or stalled.
    Silence,
    /// The connection has closed, as the system says here.
    CutOff(String),
    /// The stream is of no use, for this reason.
    Broken(String),
}

impl NoFrame {
    pub(super) fn cause(&self) -> String {
        match self {
            Self::Silence => "its pictures stopped, came late or could not be decoded".to_owned(),
            Self::CutOff(cause) => format!("it broke off: {cause}"),
            Self::Broken(cause) => cause.clone(),
        }
    }
}

impl Video {
    pub(super) fn start(socket: TcpStream, major_version: u32) -> io::Result<Self> {
        // A still screen can be silent for any time.
        socket.set_read_timeout(None)?;
        let (source, frames) = (socket.try_clone()?, Frames::default());
        let sink = frames.clone();
        thread::spawn(move || {
            let Err(error) = sink.fill_from(source, major_version);
            let end = if error.kind() == ErrorKind::Other {
                NoFrame::Broken(error.to_string())
            } else {
                NoFrame::CutOff(error.to_string())
            };
            sink.change(|latest| latest.end = Some(end));
        });
        Ok(Self { socket, frames })
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

impl Frames {
    fn latest(&self) -> MutexGuard<'_, Latest> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut Latest)) {
        change(&mut self.latest());
        self.0.1.notify_all();
    }

    fn fill_from(&self, source: TcpStream, major_version: u32) -> io::Result<std::convert::Infallible> {
        let (mut packets, mut decoder) = (Packets::open(BufReader::new(source), major_version)?, Decoder::default());
        let (mut punctuality, started) = (Punctuality::default(), Instant::now());
        let (mut latest_breaks, mut was_damaged): (Vec<Instant>, bool) = (Vec::new(), false);
        loop {
            let packet = packets.next()?;
            let taken_at = packet.taken_at;
            let decoded = decoder.decode(packet);
            if !std::mem::replace(&mut was_damaged, decoded.is_err()) && decoded.is_err() {
                self.latest().breaks += 1;
                latest_breaks.retain(|at| at.elapsed() < BREAKS_WITHIN);
                latest_breaks.push(Instant::now());
                if latest_breaks.len() >= TOO_MANY_BREAKS {
                    return Err(io::Error::other("its pictures keep breaking"));
                }
            }
            match decoded {
                Ok(None) => {}
                Ok(Some(frame)) if punctuality.is_on_time(taken_at, started.elapsed()) => self.change(|latest| {
                    latest.frame = Some((frame, Instant::now()));
                    latest.is_unseen = true;
                }),
                Ok(Some(_)) | Err(Damaged) => self.change(|latest| latest.frame = None),
            }
        }
    }

    /// The screen as it is now, but for the stream's lag. It waits so long at most for a stream that is silent.
    pub(super) fn current(&self, patience: Duration) -> Result<Frame, NoFrame> {
        drop(self.wait_until(FRAME_TIME, |latest| latest.is_unseen));
        let mut latest = self.wait_until(patience, |latest| latest.current().is_some());
        latest.is_unseen = false;
        match &latest.end {
            Some(end) => Err(end.clone()),
            None => latest.current().cloned().ok_or(NoFrame::Silence),
        }
    }

    fn wait_until(&self, patience: Duration, is_ready: impl Fn(&Latest) -> bool) -> MutexGuard<'_, Latest> {
        let waited =
            self.0.1.wait_timeout_while(self.latest(), patience, |latest| latest.end.is_none() && !is_ready(latest));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    pub(super) fn breaks(&self) -> u32 {
        self.latest().breaks
    }

    /// The size of the newest frame.
    pub(super) fn size(&self) -> Option<(u32, u32)> {
        self.latest().frame.as_ref().map(|(frame, _)| (frame.width(), frame.height()))
    }
}

impl Latest {
    fn current(&self) -> Option<&Frame> {
        self.frame.as_ref().filter(|(_, arrived)| arrived.elapsed() <= CURRENT_FOR).map(|(frame, _)| frame)
    }
}
