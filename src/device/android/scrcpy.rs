//! Fast gestures through the server of the player's own scrcpy.

use std::io::{self, ErrorKind, Write};
use std::net::{Shutdown, TcpStream};
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::adb::{self, Link, SHORT_OUTPUT};
use crate::device::printable;
use crate::imaging::{Gesture, Pixel};

const OPTIONS: &str = "tunnel_forward=true video=false audio=false control=true send_device_meta=false clipboard_autosync=false cleanup=false";
/// Touches without video were ignored before this version.
const OLDEST: [u32; 3] = [3, 0, 1];
/// The real file is under 1 MB. The limit keeps a wrong path from filling the device.
const LARGEST_JAR: u64 = 16 << 20;
/// How often the socket is tried while the server starts.
const RETRY: Duration = Duration::from_millis(50);
/// The server greets before it has built the part that takes touches, which can still fail in so long.
const PROBATION: Duration = Duration::from_millis(200);
/// An exception's first lines say what it is. The rest is its stack.
const MOST_LAST_WORDS: usize = 5;
const TOUCH: u8 = 2;
const DOWN: u8 = 0;
const UP: u8 = 1;
const MOVE: u8 = 2;
/// scrcpy's id for a finger. -1 would be a mouse.
const FINGER: i64 = -2;

/// A running server. It ends when its control socket closes, however this program does.
pub(super) struct Scrcpy {
    pub(super) version: String,
    control: TcpStream,
    shell: TcpStream,
    started_at: Instant,
}

impl Scrcpy {
    pub(super) fn start(link: &Link, jar: &Path) -> io::Result<Self> {
        if std::fs::metadata(jar)?.len() > LARGEST_JAR {
            return Err(io::Error::other("the file is too large to be it"));
        }
        let bytes = std::fs::read(jar)?;
        let remote = "/data/local/tmp/arrowbot-scrcpy.jar";
        let started = link.push(remote, &bytes).and_then(|()| Self::launch(link, remote));
        // A running server no longer needs its file, so nothing is left even if this program is killed.
        let _ = link.run(&format!("rm -f {remote}"), SHORT_OUTPUT);
        started
    }

    fn launch(link: &Link, remote: &str) -> io::Result<Self> {
        let id = format!("{:08x}", fastrand::u32(..1 << 31));
        let command = |version: &str| {
            format!("CLASSPATH={remote} app_process / com.genymobile.scrcpy.Server {version} scid={id} {OPTIONS}")
        };
        // The server refuses any version but its own, and names that one.
        let version = version_in(&link.run(&command("0"), SHORT_OUTPUT)?.text())?;
        let shell = link.spawn(&command(&version))?;
        let deadline = Instant::now() + link.timeout();
        loop {
            let connected = link.service(&format!("localabstract:scrcpy_{id}"));
            match connected.and_then(|mut control| adb::read_bytes::<1>(&mut control).map(|_| control)) {
                Ok(control) => {
                    // The server has nothing to say, so this returns early only if it ends.
                    control.set_read_timeout(Some(PROBATION))?;
                    let _ = control.peek(&mut [0]);
                    return Ok(Self { version, control, shell, started_at: Instant::now() });
                }
                Err(_) if Instant::now() < deadline => sleep(RETRY),
                Err(_) => {
                    return Err(io::Error::other(format!(
                        "it did not start, and said {}",
                        last_words(link, &shell).join("; ")
                    )));
                }
            }
        }
    }

    pub(super) fn is_running(&self) -> bool {
        let peeked = self.control.set_nonblocking(true).and_then(|()| self.control.peek(&mut [0]));
        let is_open = peeked.map_or_else(|error| error.kind() == ErrorKind::WouldBlock, |count| count > 0);
        is_open && self.control.set_nonblocking(false).is_ok()
    }

    pub(super) fn age(&self) -> Duration {
        self.started_at.elapsed()
    }

    /// What a server that has ended printed.
    pub(super) fn last_words(self, link: &Link) -> Vec<String> {
        last_words(link, &self.shell)
    }

    /// Hangs up after a failure, since half a message would garble all that follow.
    pub(super) fn perform(&mut self, gesture: Gesture, screen: (u32, u32), press: Duration) -> io::Result<()> {
        self.send(gesture, screen, press).inspect_err(|_| drop(self.control.shutdown(Shutdown::Both)))
    }

    fn send(&mut self, gesture: Gesture, screen: (u32, u32), press: Duration) -> io::Result<()> {
        let mut hold =
            |action: u8, at: Pixel| self.control.write_all(&touch(action, at, screen)).map(|()| sleep(press));
        let end = match gesture {
            Gesture::Tap(at) => hold(DOWN, at).map(|()| at)?,
            Gesture::Drag { from, to } => hold(DOWN, from).and_then(|()| hold(MOVE, to)).map(|()| to)?,
        };
        self.control.write_all(&touch(UP, end, screen))
    }
}

impl Drop for Scrcpy {
    fn drop(&mut self) {
        let _ = self.control.shutdown(Shutdown::Write);
    }
}

fn last_words(link: &Link, shell: &TcpStream) -> Vec<String> {
    let text = link.collect(shell, SHORT_OUTPUT).map(|output| output.text()).unwrap_or_default();
    let lines = text.lines().filter(|line| !line.contains("] INFO:")).take(MOST_LAST_WORDS);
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
    let numbers: Vec<u32> = version.split(['.', '-']).map_while(|number| number.parse().ok()).collect();
    if numbers[..] < OLDEST[..] {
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
