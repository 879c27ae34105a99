//! An adb server on a loopback port of its own, with one device that shows the practice game.

mod scrcpy;
mod system;
#[cfg(feature = "video")]
pub(super) mod video;

use std::collections::{HashMap, HashSet};
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use flate2::Compression;
use flate2::write::GzEncoder;
use image::imageops;
use scrcpy::Server;
pub(crate) use system::System;

use super::adb::{read_bytes, read_text};
use super::choose::BOOT_COMMAND;
use crate::imaging::{Frame, Pixel};
use crate::practice::{Painter, PracticeGame};

pub(crate) const SERIAL: &str = "192.0.2.1:5555";
/// `input` takes up to so long to start, and never the same time twice.
const INPUT_START_MS: u64 = 8;

/// The device, which a test may change at any time.
pub(crate) struct Phone {
    pub(crate) game: PracticeGame,
    /// The device is listed under each of these, and is connected to by any. Nothing is dialled: they are only names.
    pub(crate) serials: Vec<String>,
    pub(crate) is_connected: bool,
    pub(crate) system: System,
    /// Other devices, by their serials. They only say who they are, and any other command to one is counted.
    pub(crate) others: Vec<(String, System)>,
    pub(crate) commands_to_others: u32,
    /// It does not say who it is, so each of its names passes for a device of its own.
    pub(crate) is_anonymous: bool,
    /// The addresses that the server has been asked to connect to.
    pub(super) dialled: Vec<String>,
    /// An address of some other program, which is listed as offline once it has been dialled.
    pub(super) silent_address: Option<String>,
    pub(super) offline: Vec<String>,
    /// It refuses every service, like BlueStacks with adb switched off.
    pub(super) is_closed: bool,
    pub(super) has_shell_v2: bool,
    /// The server is of version 31, which knows no features.
    pub(super) has_old_server: bool,
    pub(super) has_gzip: bool,
    pub(super) header_size: usize,
    pub(super) is_noisy: bool,
    pub(super) frames_to_cut: u32,
    pub(crate) is_frozen: bool,
    pub(super) refuses_taps: bool,
    /// Whether `input` knows `motionevent`, as it does from Android 10.
    pub(super) has_motion_events: bool,
    /// An `input` command with this word in it has no effect and never ends, as when the app has hung.
    pub(crate) input_hangs_at: Option<&'static str>,
    pub(crate) hung_inputs: u32,
    /// Where the finger of `input motionevent` went down, and where it is.
    finger: Option<(Pixel, Pixel)>,
    pub(super) ignores_scrcpy: bool,
    /// Each of scrcpy's servers dies after so many touches, which may be none.
    pub(super) scrcpy_lasts: u32,
    /// The connection drops once, when the game has had so many clicks.
    pub(super) drops_at_click: Option<u64>,
    pub(super) files: HashSet<String>,
    pub(super) scrcpy_version: &'static str,
    /// The scrcpy servers that are running, by their sockets' names.
    pub(super) servers: HashMap<String, Server>,
    #[cfg(feature = "video")]
    pub(super) encoding: video::Encoding,
    /// The screen lies on its side once the game has had so many clicks.
    pub(super) turns_at_click: Option<u64>,
    /// How long a screenshot takes to arrive, and how many have been taken.
    pub(crate) screencap_time: Duration,
    pub(crate) screencaps: u32,
    /// For each tap by `input`, when its program began and when it ended.
    pub(super) inputs: Vec<Range<Instant>>,
    painter: Painter,
    started: Instant,
}

#[derive(Clone)]
pub(crate) struct StandIn {
    pub(crate) port: u16,
    phone: Arc<Mutex<Phone>>,
}

fn place(x: &str, y: &str) -> Pixel {
    Pixel::new(x.parse().unwrap(), y.parse().unwrap())
}

impl Phone {
    fn is_turned(&self) -> bool {
        self.turns_at_click.is_some_and(|click| self.game.score.clicks >= click)
    }

    fn screen_size(&self) -> (u32, u32) {
        let (width, height) = self.game.style.size;
        if self.is_turned() { (height, width) } else { (width, height) }
    }

    fn screen(&mut self) -> Frame {
        let (view, style) = self.game.view(self.started.elapsed());
        self.painter.restyle(style);
        let frame = self.painter.draw(&view);
        if self.is_turned() { Frame::new(imageops::rotate90(frame.image())) } else { frame }
    }

    fn upright(&self, at: Pixel) -> Pixel {
        if self.is_turned() { Pixel::new(at.y, self.game.style.size.1 as f32 - at.x) } else { at }
    }

    fn finger_down(&mut self, at: Pixel) {
        self.game.finger_down(self.upright(at), self.started.elapsed());
    }

    fn touch(&mut self, down: Pixel, up: Pixel, held: Duration) {
        self.game.touch(self.upright(down), self.upright(up), held, self.started.elapsed());
        if self.drops_at_click.take_if(|click| self.game.score.clicks >= *click).is_some() {
            self.is_connected = false;
        }
    }

    fn motion_event(&mut self, action: &str, at: Pixel) {
        match (action, self.finger.take()) {
            ("DOWN", _) => {
                self.finger_down(at);
                self.finger = Some((at, at));
            }
            ("MOVE", Some((down, _))) => self.finger = Some((down, at)),
            ("UP", Some((down, moved_to))) => self.touch(down, moved_to, Duration::ZERO),
            _ => panic!("{action} with no finger down"),
        }
    }

    fn connect(&mut self, address: String) -> String {
        self.dialled.push(address.clone());
        if self.serials.contains(&address) {
            let was_connected = std::mem::replace(&mut self.is_connected, true);
            return format!("{}connected to {address}", if was_connected { "already " } else { "" });
        }
        self.offline.extend(self.silent_address.clone().filter(|silent| *silent == address));
        format!("failed to connect to '{address}': Connection refused")
    }

    fn listing(&self) -> String {
        let ready = self.serials.iter().filter(|_| self.is_connected).map(|serial| (serial, "device model:Practice"));
        let offline = self.offline.iter().map(|serial| (serial, "offline"));
        let others = self.others.iter().map(|(serial, _)| (serial, "device model:Other"));
        offline
            .chain(ready)
            .chain(others)
            .map(|(serial, state)| format!("{serial:22} {state} transport_id:1\n"))
            .collect()
    }

    fn screencap(&mut self) -> Vec<u8> {
        let frame = self.screen();
        self.screencaps += 1;
        let mut bytes =
            [frame.width(), frame.height(), 1, 1].map(u32::to_le_bytes).as_flattened()[..self.header_size].to_vec();
        bytes.extend(frame.image().iter().flat_map(|&grey| [grey, grey, grey, 255]));
        if self.frames_to_cut > 0 {
            self.frames_to_cut -= 1;
            bytes.truncate(bytes.len() / 2);
        }
        bytes
    }

    /// The standard output and error of a command that ends by itself.
    fn run(&mut self, command: &str) -> (Vec<u8>, String) {
        match command.replace('\'', "").replace(" 2>/dev/null", "").split_whitespace().collect::<Vec<_>>()[..] {
            ["screencap"] => {
                let is_heard = self.is_noisy && !command.contains("2>/dev/null");
                (self.screencap(), if is_heard { "[Warning] Multiple displays were found\n" } else { "" }.to_owned())
            }
            ["screencap", "|", "gzip", "-1"] if self.has_gzip => {
                let (bytes, warning) = self.run(command.trim_end_matches(" | gzip -1"));
                let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
                encoder.write_all(&bytes).unwrap();
                (encoder.finish().unwrap(), warning)
            }
            ["input", ..] if self.refuses_taps => {
                (Vec::new(), "java.lang.SecurityException: requires INJECT_EVENTS permission".to_owned())
            }
            ["input", "tap", x, y] => {
                self.touch(place(x, y), place(x, y), Duration::ZERO);
                Default::default()
            }
            ["input", "swipe", x, y, end_x, end_y, milliseconds] => {
                // A hung app gets no move, and a button does not look at where the finger lifts.
                let end = if self.game.is_hung(self.started.elapsed()) { place(x, y) } else { place(end_x, end_y) };
                self.touch(place(x, y), end, Duration::from_millis(milliseconds.parse().unwrap()));
                Default::default()
            }
            ["input", "motionevent", action, x, y] if self.has_motion_events => {
                self.motion_event(action, place(x, y));
                Default::default()
            }
            ["input", unknown, ..] => (Vec::new(), format!("Error: Unknown command: {unknown}")),
            _ if command == BOOT_COMMAND && self.is_anonymous => (Vec::new(), "Permission denied".to_owned()),
            _ if let Some(answer) = self.system.answer(command) => (answer.into_bytes(), String::new()),
            ["echo"] => (b"\n".to_vec(), String::new()),
            ["rm", "-f", path] => {
                self.files.remove(path);
                Default::default()
            }
            [jar, "app_process", ..] if !self.files.contains(jar.trim_start_matches("CLASSPATH=")) => {
                (Vec::new(), "Aborted".to_owned())
            }
            [_, "app_process", "/", "com.genymobile.scrcpy.Server", version, id, ..]
                if version == self.scrcpy_version =>
            {
                assert!(command.contains(" power_on=false"), "it would press the power button");
                let side = command.split(' ').find_map(|option| option.strip_prefix("max_size=")?.parse().ok());
                let video_side = side.filter(|_| command.contains("video=true"));
                self.servers.insert(id.replace("scid=", "scrcpy_"), Server { video_side, ..Server::default() });
                Default::default()
            }
            [_, "app_process", _, _, version, ..] => (
                Vec::new(),
                format!(
                    "[server] ERROR: The server version ({}) does not match the client ({version})",
                    self.scrcpy_version
                ),
            ),
            _ => (Vec::new(), format!("sh: {command}: not found")),
        }
    }
}

fn answer(stream: &mut TcpStream, status: &str, text: &str) -> io::Result<()> {
    write!(stream, "{status}{:04x}{text}", text.len())
}

impl StandIn {
    /// Makes it the server that this process's runs find, while the guard lives.
    ///
    /// A device's lock is the whole machine's, so its name is this process's. The tests take turns at it and at the port.
    pub(crate) fn serve_this_process(&self) -> MutexGuard<'static, ()> {
        static ALONE: Mutex<()> = Mutex::new(());
        let alone = ALONE.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        self.phone().serials = vec![format!("phone-{}", std::process::id())];
        // SAFETY: the library's tests read the environment only through `std`, which locks it.
        unsafe { std::env::set_var("ANDROID_ADB_SERVER_PORT", self.port.to_string()) };
        alone
    }

    pub(crate) fn start(game: PracticeGame) -> Self {
        let phone = Phone {
            painter: Painter::new(game.style),
            game,
            serials: vec![SERIAL.to_owned()],
            is_connected: true,
            is_anonymous: false,
            system: System::start("Pixel 8", Duration::from_hours(1)),
            others: Vec::new(),
            commands_to_others: 0,
            dialled: Vec::new(),
            silent_address: None,
            offline: Vec::new(),
            is_closed: false,
            has_shell_v2: true,
            has_old_server: false,
            has_gzip: true,
            header_size: 16,
            is_noisy: false,
            frames_to_cut: 0,
            is_frozen: false,
            refuses_taps: false,
            has_motion_events: true,
            input_hangs_at: None,
            hung_inputs: 0,
            finger: None,
            ignores_scrcpy: false,
            scrcpy_lasts: u32::MAX,
            drops_at_click: None,
            files: HashSet::new(),
            scrcpy_version: "3.2",
            servers: HashMap::new(),
            #[cfg(feature = "video")]
            encoding: video::Encoding::default(),
            turns_at_click: None,
            screencap_time: Duration::ZERO,
            screencaps: 0,
            inputs: Vec::new(),
            started: Instant::now(),
        };
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let stand_in = Self { port: listener.local_addr().unwrap().port(), phone: Arc::new(Mutex::new(phone)) };
        let server = stand_in.clone();
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let server = server.clone();
                thread::spawn(move || stream.set_nodelay(true).and_then(|()| server.host(&mut stream)));
            }
        });
        stand_in
    }

    pub(crate) fn phone(&self) -> MutexGuard<'_, Phone> {
        self.phone.lock().unwrap()
    }

    fn host(&self, stream: &mut TcpStream) -> io::Result<()> {
        let request = read_text(stream)?;
        let is_connected = self.phone().is_connected;
        match request.split(':').collect::<Vec<_>>()[..] {
            ["host", "version"] => answer(stream, "OKAY", "0029"),
            ["host", "connect", host, port] => answer(stream, "OKAY", &self.phone().connect(format!("{host}:{port}"))),
            ["host", "disconnect", ..] => {
                self.phone().offline.retain(|serial| !request.ends_with(serial));
                answer(stream, "OKAY", "disconnected")
            }
            ["host", "devices" | "devices-l"] => answer(stream, "OKAY", &self.phone().listing()),
            ["host-serial", .., "features"] if self.other_in(&request).is_some() => answer(stream, "OKAY", ""),
            ["host", "transport", ..] if let Some(index) = self.other_in(&request) => self.serve_other(stream, index),
            _ if !is_connected => answer(stream, "FAIL", &format!("device '{SERIAL}' not found")),
            [.., "features"] if self.phone().has_old_server => answer(stream, "FAIL", "unknown host service"),
            [.., "features"] => answer(stream, "OKAY", if self.phone().has_shell_v2 { "cmd,shell_v2" } else { "" }),
            ["host", "transport", ..] if !self.phone().serials.iter().any(|serial| request.ends_with(serial)) => {
                answer(stream, "FAIL", "device not found")
            }
            ["host", "transport", ..] => stream.write_all(b"OKAY").and_then(|()| self.service(stream)),
            ["host", "tport", ..] => stream.write_all(b"OKAY\x01\0\0\0\0\0\0\0").and_then(|()| self.service(stream)),
            _ => answer(stream, "FAIL", "unknown host service"),
        }
    }

    fn other_in(&self, request: &str) -> Option<usize> {
        self.phone().others.iter().position(|(serial, _)| request.contains(serial))
    }

    /// It answers with or without shell v2, since a link may have been made to the device that had its serial before.
    fn serve_other(&self, stream: &mut TcpStream, index: usize) -> io::Result<()> {
        stream.write_all(b"OKAY")?;
        let request = read_text(stream)?;
        let (service, command) = request.split_once(':').unwrap_or_default();
        let mut phone = self.phone();
        let Some(text) = phone.others.get(index).and_then(|(_, system)| system.answer(command)) else {
            phone.commands_to_others += 1;
            return answer(stream, "FAIL", "closed");
        };
        stream.write_all(b"OKAY")?;
        if service == "exec" {
            return stream.write_all(text.as_bytes());
        }
        stream.write_all(&[&[1], &(text.len() as u32).to_le_bytes()[..], text.as_bytes(), &[3, 1, 0, 0, 0, 0]].concat())
    }

    fn service(&self, stream: &mut TcpStream) -> io::Result<()> {
        let request = read_text(stream)?;
        let (name, argument) = request.split_once(':').unwrap_or_default();
        if self.phone().is_closed {
            return answer(stream, "FAIL", "closed");
        }
        if self.phone().is_frozen {
            return hold(stream);
        }
        match name {
            "sync" => self.sync(stream),
            "localabstract" if self.phone().servers.contains_key(argument) => {
                let served = self.scrcpy_socket(stream, argument);
                self.phone().servers.remove(argument);
                served
            }
            "exec" => self.shell(stream, argument, false),
            _ if name.starts_with("shell,v2,") && !self.phone().has_old_server => self.shell(stream, argument, true),
            _ => answer(stream, "FAIL", "closed"),
        }
    }

    fn shell(&self, stream: &mut TcpStream, command: &str, is_v2: bool) -> io::Result<()> {
        stream.write_all(b"OKAY")?;
        let (began, is_tap) = (Instant::now(), command.starts_with("input "));
        if is_tap && self.phone().input_hangs_at.is_some_and(|word| command.contains(word)) {
            self.phone().hung_inputs += 1;
            return hold(stream);
        }
        if is_tap {
            thread::sleep(Duration::from_millis(fastrand::u64(..INPUT_START_MS)));
            if !command.contains("motionevent") {
                self.phone().inputs.push(began..Instant::now());
            }
        }
        let (stdout, mut stderr) = self.phone().run(command);
        if command.starts_with("screencap") {
            let time = self.phone().screencap_time;
            thread::sleep(time);
        }
        if command.contains("app_process") && stderr.is_empty() {
            while self.phone().servers.keys().any(|name| command.contains(&name.replace("scrcpy_", "scid="))) {
                thread::sleep(Duration::from_millis(5));
            }
            stderr = "[server] INFO: Device: Practice\n[server] ERROR: java.lang.AssertionError\n".to_owned();
        }
        let outputs = [(2, stderr.as_bytes()), (1, &stdout)].into_iter();
        for (kind, piece) in outputs.flat_map(|(kind, bytes)| bytes.chunks(100_000).map(move |piece| (kind, piece))) {
            let header = [&[kind][..], &(piece.len() as u32).to_le_bytes()].concat();
            stream.write_all(&[if is_v2 { &header } else { &[][..] }, piece].concat())?;
        }
        stream.write_all(if is_v2 { &[3, 1, 0, 0, 0, 0] } else { &[] })?;
        stream.shutdown(Shutdown::Write)?;
        hold(stream)
    }

    fn sync(&self, stream: &mut TcpStream) -> io::Result<()> {
        stream.write_all(b"OKAY")?;
        loop {
            let (id, length) = (read_bytes::<4>(stream)?, u32::from_le_bytes(read_bytes(stream)?));
            let mut body = Vec::new();
            Read::by_ref(stream).take(if &id == b"DONE" { 0 } else { length.into() }).read_to_end(&mut body)?;
            match &id {
                b"STAT" => stream.write_all(&[&b"STAT"[..], &[0; 12]].concat())?,
                b"SEND" => {
                    let path = String::from_utf8(body).unwrap().rsplit_once(',').unwrap().0.to_owned();
                    assert!(self.phone().files.insert(path), "another bot's file would be replaced");
                }
                b"DATA" => assert!(length <= 1 << 16),
                b"DONE" => stream.write_all(b"OKAY\0\0\0\0")?,
                _ => return Ok(()),
            }
        }
    }
}

/// Says nothing until the client hangs up.
fn hold(stream: &mut TcpStream) -> io::Result<()> {
    io::copy(stream, &mut io::sink()).map(drop)
}
