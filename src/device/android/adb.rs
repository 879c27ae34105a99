//! The adb server's socket protocol. One connection serves one request, and every read has a timeout.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::device::Trouble;

/// The limit for the output of a command that prints only messages.
pub(super) const SHORT_OUTPUT: u64 = 1 << 16;
/// For `adb start-server`, which a virus scanner can hold up for many seconds.
const START_TIMEOUT: Duration = Duration::from_secs(20);
/// A command may take so many read timeouts in all, however steadily its output trickles.
const TIMEOUTS_PER_COMMAND: u32 = 6;
/// The most that one packet of a pushed file may hold.
const SYNC_PIECE: usize = 1 << 16;
const STDOUT: u8 = 1;
const STDERR: u8 = 2;
const EXIT: u8 = 3;

#[derive(Clone)]
pub(super) struct Server {
    address: SocketAddr,
    program: PathBuf,
    timeout: Duration,
}

/// One device of a server.
#[derive(Clone)]
pub(super) struct Link {
    pub(super) server: Server,
    pub(super) serial: String,
    pub(super) has_shell_v2: bool,
}

/// What a command printed. Without shell v2, all of it is in `stdout`.
#[derive(Default)]
pub(super) struct Output {
    pub(super) stdout: Vec<u8>,
    pub(super) stderr: Vec<u8>,
}

impl Output {
    pub(super) fn text(&self) -> String {
        String::from_utf8_lossy(&[&self.stdout[..], &self.stderr].concat()).trim().to_owned()
    }
}

pub(super) fn read_bytes<const COUNT: usize>(stream: &mut impl Read) -> io::Result<[u8; COUNT]> {
    let mut bytes = [0; COUNT];
    stream.read_exact(&mut bytes).map(|()| bytes)
}

/// Tells adb's failures apart. Its own refusals arrive as errors of the kind `Other`, and only their texts tell them apart.
pub(super) fn trouble(error: &io::Error) -> Trouble {
    if let Some(known) = error.get_ref().and_then(|inner| inner.downcast_ref::<Trouble>()) {
        return known.clone();
    }
    let cause = error.to_string();
    match error.kind() {
        ErrorKind::TimedOut | ErrorKind::WouldBlock => Trouble::NoAnswer,
        // The device is there, and has itself refused the service.
        ErrorKind::Other if cause == "closed" => Trouble::AdbSwitchedOff,
        ErrorKind::Other if cause.contains("unauthorized") => Trouble::Unauthorized,
        ErrorKind::Other if cause.contains("device offline") => Trouble::Offline,
        ErrorKind::Other if cause.starts_with("device ") && cause.ends_with("not found") => {
            Trouble::DeviceMissing { cause }
        }
        ErrorKind::Other => Trouble::Adb { cause },
        _ => Trouble::ConnectionDropped { cause },
    }
}

/// Four hex digits of length, then text.
pub(super) fn read_text(stream: &mut impl Read) -> io::Result<String> {
    let length =
        str::from_utf8(&read_bytes::<4>(stream)?).ok().and_then(|digits| usize::from_str_radix(digits, 16).ok());
    let mut text = vec![0; length.ok_or(Trouble::NotAdb)?];
    stream.read_exact(&mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn request(stream: &mut TcpStream, text: &str) -> io::Result<()> {
    let length = u16::try_from(text.len()).map_err(|_| io::Error::other("the serial is too long"))?;
    stream.write_all(format!("{length:04x}{text}").as_bytes())?;
    match &read_bytes(stream)? {
        b"OKAY" => Ok(()),
        b"FAIL" => Err(io::Error::other(read_text(stream)?)),
        _ => Err(Trouble::NotAdb.into()),
    }
}

impl Server {
    pub(super) fn new(port: u16, program: PathBuf, timeout: Duration) -> Self {
        Self { address: SocketAddr::from((Ipv4Addr::LOCALHOST, port)), program, timeout }
    }

    fn connect(&self) -> io::Result<TcpStream> {
        let stream = TcpStream::connect_timeout(&self.address, self.timeout)?;
        stream.set_read_timeout(Some(self.timeout))?;
        stream.set_write_timeout(Some(self.timeout))?;
        stream.set_nodelay(true)?;
        Ok(stream)
    }

    /// Starts the player's adb only when nothing answers, since it would kill an emulator's server of another version.
    pub(super) fn ensure_running(&self) -> io::Result<()> {
        if self.connect().is_ok() {
            return Ok(());
        }
        let mut command = Command::new(&self.program);
        command.arg("start-server").env("ANDROID_ADB_SERVER_PORT", self.address.port().to_string());
        // Started from arrowbot's window, it would flash up a console of its own.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(
            &mut command,
            windows_sys::Win32::System::Threading::CREATE_NO_WINDOW,
        );
        let no_adb = |error: io::Error| Trouble::NoAdbServer {
            port: self.address.port(),
            program: self.program.clone(),
            cause: error.to_string(),
        };
        let mut child =
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map_err(no_adb)?;
        let deadline = Instant::now() + START_TIMEOUT;
        while child.try_wait()?.is_none() {
            if Instant::now() > deadline {
                child.kill()?;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        self.connect().map(drop).map_err(|error| no_adb(error).into())
    }

    /// A request that the server answers itself, with text.
    pub(super) fn ask(&self, text: &str) -> io::Result<String> {
        let mut stream = self.connect()?;
        request(&mut stream, text)?;
        read_text(&mut stream)
    }
}

impl Link {
    pub(super) fn open(server: Server, serial: String) -> io::Result<Self> {
        let features = match server.ask(&format!("host-serial:{serial}:features")) {
            // Some emulators bundle a server from before there were any.
            Err(error) if error.to_string() == "unknown host service" => String::new(),
            answer => answer?,
        };
        Ok(Self { server, serial, has_shell_v2: features.trim().split(',').any(|feature| feature == "shell_v2") })
    }

    /// Those of the adb server and of Android, for a bug report.
    pub(super) fn versions(&self) -> String {
        let server = self.server.ask("host:version").ok().and_then(|digits| u32::from_str_radix(&digits, 16).ok());
        let server = server.map_or("unknown".to_owned(), |version| version.to_string());
        let android = self.run("getprop ro.build.version.release", SHORT_OUTPUT).map(|output| output.text());
        format!("adb's server has version {server}, and the device Android {}", android.as_deref().unwrap_or("unknown"))
    }

    pub(super) fn timeout(&self) -> Duration {
        self.server.timeout
    }

    /// A two-way stream to a service on the device.
    pub(super) fn service(&self, name: &str) -> io::Result<TcpStream> {
        let mut stream = self.server.connect()?;
        request(&mut stream, &format!("host:transport:{}", self.serial))?;
        request(&mut stream, name)?;
        Ok(stream)
    }

    /// Starts a command, which is hung up on when the stream is dropped.
    pub(super) fn spawn(&self, command: &str) -> io::Result<TcpStream> {
        self.service(&format!("{}:{command}", if self.has_shell_v2 { "shell,v2,raw" } else { "exec" }))
    }

    pub(super) fn run(&self, command: &str, limit: u64) -> io::Result<Output> {
        self.collect(&self.spawn(command)?, limit)
    }

    /// Reads a command's output to its end, up to `limit` bytes in all.
    pub(super) fn collect(&self, stream: &TcpStream, limit: u64) -> io::Result<Output> {
        let deadline = Instant::now() + self.timeout() * TIMEOUTS_PER_COMMAND;
        let mut source = BufReader::new(Timed { stream, deadline }).take(limit);
        let mut output = Output::default();
        if !self.has_shell_v2 {
            source.read_to_end(&mut output.stdout)?;
            return Ok(output);
        }
        loop {
            let [kind, length @ ..] = read_bytes::<5>(&mut source)?;
            let mut packet = source.by_ref().take(u32::from_le_bytes(length).into());
            match kind {
                STDOUT => packet.read_to_end(&mut output.stdout)?,
                STDERR => packet.read_to_end(&mut output.stderr)?,
                EXIT => return read_bytes::<1>(&mut packet).map(|_status| output),
                _ => return Err(Trouble::NotAdb.into()),
            };
        }
    }

    /// Stores a file on the device.
    pub(super) fn push(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let mut stream = self.service("sync:")?;
        let header = |id: &[u8; 4], number: usize| [*id, (number as u32).to_le_bytes()].concat();
        let target = format!("{path},{}", 0o100_644);
        stream.write_all(&[&header(b"SEND", target.len()), target.as_bytes()].concat())?;
        for piece in bytes.chunks(SYNC_PIECE) {
            stream.write_all(&[&header(b"DATA", piece.len()), piece].concat())?;
        }
        stream.write_all(&header(b"DONE", 0))?;
        let (status, length) = (read_bytes::<4>(&mut stream)?, u32::from_le_bytes(read_bytes(&mut stream)?));
        if &status != b"OKAY" {
            let mut reason = String::new();
            stream.take(SHORT_OUTPUT.min(length.into())).read_to_string(&mut reason)?;
            return Err(io::Error::other(reason));
        }
        stream.write_all(&header(b"QUIT", 0))
    }
}

struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if Instant::now() > self.deadline { Err(io::ErrorKind::TimedOut.into()) } else { self.stream.read(buffer) }
    }
}
