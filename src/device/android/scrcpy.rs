//! Fast gestures and video, through the server of the player's own scrcpy.

use std::io::{self, ErrorKind, Write};
use std::net::{Shutdown, TcpStream};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::adb::{self, Link, SHORT_OUTPUT};
use super::video::{Frames, NoFrame, Video};
use crate::device::SLIDE_OFF_REST;
use crate::english::printable;
use crate::imaging::{Frame, Gesture, Pixel};

/// Without `power_on=false`, the server presses the power button of a phone whose screen is off.
const OPTIONS: &str = "tunnel_forward=true audio=false control=true send_device_meta=false clipboard_autosync=false \
                       cleanup=false power_on=false";
/// Touches without video were ignored before this version.
const OLDEST: [u32; 3] = [3, 0, 1];
/// The real file is under 1 MB. The limit keeps a wrong path from filling the device.
const LARGEST_JAR: u64 = 16 << 20;
/// How often the socket is tried while the server starts.
const RETRY: Duration = Duration::from_millis(50);
/// The server greets before it has built the part that takes touches, which can still fail in so long.
const PROBATION: Duration = Duration::from_millis(200);
/// An exception's first lines say what it is. The rest is its stack.
const MOST_EXIT_LINES: usize = 5;
/// Screens of 120 Hz would double the decoding, and gain only 4 ms a picture.
const MOST_FRAMES_A_SECOND: u32 = 60;
/// The wait for a frame before the encoder is reset, and the wait after that.
const BRIEF_SILENCE: Duration = Duration::from_millis(150);
const LONG_SILENCE: Duration = Duration::from_millis(1500);
const TOUCH: u8 = 2;
const RESET_VIDEO: u8 = 17;
const DOWN: u8 = 0;
const UP: u8 = 1;
const MOVE: u8 = 2;
/// scrcpy's id for a finger. -1 would be a mouse.
const FINGER: i64 = -2;

/// A running server. It ends when its control socket closes, however this program does.
pub(super) struct Scrcpy {
    pub(super) version: String,
    control: Control,
    video: Option<Video>,
    shell: TcpStream,
    started_at: Instant,
}

/// The control socket. The capture thread writes to it too, and must not do so in the middle of a touch's message.
#[derive(Clone)]
struct Control(Arc<Mutex<TcpStream>>);

impl Control {
    fn with<T>(&self, action: impl FnOnce(&TcpStream) -> T) -> T {
        action(&self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Hangs up after a failure, since half a message would garble all that follow.
    fn send(&self, message: &[u8]) -> io::Result<()> {
        self.with(|mut socket| socket.write_all(message)).inspect_err(|_| self.shut_down(Shutdown::Both))
    }

    fn shut_down(&self, how: Shutdown) {
        let _ = self.with(|socket| socket.shutdown(how));
    }
}

impl Scrcpy {
    /// `version` saves asking the server for it. With `video_side`, it sends video with no longer a side.
    pub(super) fn start(link: &Link, jar: &Path, version: Option<&str>, video_side: Option<u32>) -> io::Result<Self> {
        if std::fs::metadata(jar)?.len() > LARGEST_JAR {
            return Err(io::Error::other("the file is too large to be it"));
        }
        let bytes = std::fs::read(jar)?;
        // The id is in the file's name too, or a second arrowbot could delete it in mid-start.
        let id = format!("{:08x}", fastrand::u32(..1 << 31));
        let remote = format!("/data/local/tmp/arrowbot-{id}.jar");
        let started = link.push(&remote, &bytes).and_then(|()| Self::launch(link, &id, &remote, version, video_side));
        // A running server no longer needs its file, so nothing is left even if this program is killed.
        let _ = link.run(&format!("rm -f {remote}"), SHORT_OUTPUT);
        started
    }

    fn launch(link: &Link, id: &str, remote: &str, version: Option<&str>, video_side: Option<u32>) -> io::Result<Self> {
        let video = video_side.map_or("video=false".to_owned(), |side| {
            format!("video=true max_size={side} max_fps={MOST_FRAMES_A_SECOND}")
        });
        let command = |version: &str| {
            format!(
                "CLASSPATH={remote} app_process / com.genymobile.scrcpy.Server {version} scid={id} {video} {OPTIONS}"
            )
        };
        let version = match version {
            Some(known) => known.to_owned(),
            // The server refuses any version but its own, and names that one.
            None => version_in(&link.run(&command("0"), SHORT_OUTPUT)?.text())?,
        };
        let (shell, socket_name) = (link.spawn(&command(&version))?, format!("localabstract:scrcpy_{id}"));
        let first = connect_first(link, &socket_name, &shell)?;
        let (control, video) = if video_side.is_some() {
            let major_version = numbers_of(&version).first().copied().unwrap_or_default();
            (link.service(&socket_name)?, Some(Video::start(first, major_version)?))
        } else {
            // Give the server time to fail. A read with a timeout would leave the socket undefined on Windows.
            sleep(PROBATION);
            (first, None)
        };
        Ok(Self { version, control: Control(Arc::new(Mutex::new(control))), video, shell, started_at: Instant::now() })
    }

    pub(super) fn frames(&self) -> Option<&Frames> {
        self.video.as_ref().map(|video| &video.frames)
    }

    /// A job that gets the video's current frame, on any thread. `None` if there is no video.
    pub(super) fn capture_job(&self) -> Option<impl FnOnce() -> Result<Frame, NoFrame> + Send + use<>> {
        let (frames, control) = (self.frames()?.clone(), self.control.clone());
        Some(move || {
            let current = frames.current(BRIEF_SILENCE);
            if !matches!(current, Err(NoFrame::Silence)) {
                return current;
            }
            // Android repeats a still screen only ten times. A reset brings a keyframe, which mends damage too.
            let _ = control.send(&[RESET_VIDEO]);
            frames.current(LONG_SILENCE)
        })
    }

    pub(super) fn is_running(&self) -> bool {
        self.control.with(|socket| {
            let peeked = socket.set_nonblocking(true).and_then(|()| socket.peek(&mut [0]));
            let is_open = peeked.map_or_else(|error| error.kind() == ErrorKind::WouldBlock, |count| count > 0);
            is_open && socket.set_nonblocking(false).is_ok()
        })
    }

    pub(super) fn age(&self) -> Duration {
        self.started_at.elapsed()
    }

    /// Ends the server, if it has not ended, and returns what it printed.
    pub(super) fn exit_output(mut self, link: &Link) -> Vec<String> {
        self.video = None;
        self.control.shut_down(Shutdown::Write);
        exit_output(link, &self.shell)
    }

    pub(super) fn perform(&self, gesture: Gesture, screen: (u32, u32), press: Duration) -> io::Result<()> {
        let steps: &[(u8, Pixel, Duration)] = match gesture {
            Gesture::Tap(at) => &[(DOWN, at, press), (UP, at, Duration::ZERO)],
            Gesture::Drag { from, to } => &[(DOWN, from, press), (MOVE, to, press), (UP, to, Duration::ZERO)],
            Gesture::SlideOff { from, to } => {
                &[(DOWN, from, press), (MOVE, to, SLIDE_OFF_REST), (UP, to, Duration::ZERO)]
            }
            Gesture::Point(_) => &[],
        };
        for &(action, at, rest) in steps {
            self.control.send(&touch(action, at, screen))?;
            sleep(rest);
        }
        Ok(())
    }
}

impl Drop for Scrcpy {
    fn drop(&mut self) {
        self.control.shut_down(Shutdown::Write);
    }
}

/// The socket can be opened only once the server listens, and it greets the first with a zero byte.
fn connect_first(link: &Link, socket_name: &str, shell: &TcpStream) -> io::Result<TcpStream> {
    let deadline = Instant::now() + link.timeout();
    loop {
        match link.service(socket_name).and_then(|mut socket| adb::read_bytes::<1>(&mut socket).map(|_| socket)) {
            Ok(socket) => return Ok(socket),
            Err(_) if Instant::now() < deadline => sleep(RETRY),
            Err(_) => {
                return Err(io::Error::other(format!(
                    "it did not start, and said {}",
                    exit_output(link, shell).join("; ")
                )));
            }
        }
    }
}

fn numbers_of(version: &str) -> Vec<u32> {
    version.split(['.', '-']).map_while(|number| number.parse().ok()).collect()
}

fn exit_output(link: &Link, shell: &TcpStream) -> Vec<String> {
    let text = link.collect(shell, SHORT_OUTPUT).map(|output| output.text()).unwrap_or_default();
    let lines = text.lines().filter(|line| !line.contains("] INFO:")).take(MOST_EXIT_LINES);
    let lines: Vec<String> = lines.map(|line| printable(line.trim())).collect();
    if lines.is_empty() { vec!["nothing".to_owned()] } else { lines }
}

/// The version goes into a shell command, so it may hold nothing but a version's characters.
pub(super) fn version_in(refusal: &str) -> io::Result<String> {
    let named =
        refusal.split_once("server version (").and_then(|(_, rest)| rest.split_once(')')).map(|(version, _)| version);
    let version = named.filter(|version| {
        version.chars().all(|character| character.is_ascii_alphanumeric() || ".-".contains(character))
    });
    let version = version.ok_or_else(|| {
        io::Error::other(format!("it named no version ({})", refusal.lines().next().unwrap_or("it said nothing")))
    })?;
    if numbers_of(version)[..] < OLDEST[..] {
        return Err(io::Error::other(format!("its version, {version}, is older than 3.0.1")));
    }
    Ok(version.to_owned())
}

fn touch(action: u8, at: Pixel, (width, height): (u32, u32)) -> Vec<u8> {
    let pressure = if action == UP { 0 } else { u16::MAX };
    let place = [at.x as i32, at.y as i32].map(i32::to_be_bytes);
    let rest = [width as u16, height as u16, pressure].map(u16::to_be_bytes);
    let no_buttons = [0; 8];
    [&[TOUCH, action][..], &FINGER.to_be_bytes(), place.as_flattened(), rest.as_flattened(), &no_buttons].concat()
}
