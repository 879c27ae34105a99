//! The stand-in's device: its screen, its touches, and the shell commands that it knows.

use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::ops::Range;
use std::time::{Duration, Instant};

use flate2::Compression;
use flate2::write::GzEncoder;
use image::imageops;

use super::scrcpy::Server;
#[cfg(feature = "video")]
use super::video;
use super::{SERIAL, System};
use crate::device::android::choose::BOOT_COMMAND;
use crate::imaging::{Frame, Pixel};
use crate::practice::{Painter, PracticeGame};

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
    pub(in crate::device::android) dialled: Vec<String>,
    /// An address of some other program, which is listed as offline once it has been dialled.
    pub(in crate::device::android) silent_address: Option<String>,
    pub(in crate::device::android) offline: Vec<String>,
    /// It refuses every service, like BlueStacks with adb switched off.
    pub(in crate::device::android) is_closed: bool,
    pub(in crate::device::android) has_shell_v2: bool,
    /// The server is of version 31, which knows no features.
    pub(in crate::device::android) has_old_server: bool,
    pub(in crate::device::android) has_gzip: bool,
    pub(in crate::device::android) header_size: usize,
    pub(in crate::device::android) is_noisy: bool,
    pub(in crate::device::android) frames_to_cut: u32,
    pub(crate) is_frozen: bool,
    pub(in crate::device::android) refuses_taps: bool,
    /// Whether `input` knows `motionevent`, as it does from Android 10.
    pub(in crate::device::android) has_motion_events: bool,
    /// An `input` command with this word in it has no effect and never ends, as when the app has hung.
    pub(crate) input_hangs_at: Option<&'static str>,
    pub(crate) hung_inputs: u32,
    /// Where the finger of `input motionevent` went down, and where it is.
    finger: Option<(Pixel, Pixel)>,
    pub(in crate::device::android) ignores_scrcpy: bool,
    /// Each of scrcpy's servers dies after so many touches, which may be none.
    pub(in crate::device::android) scrcpy_lasts: u32,
    /// The connection drops once, when the game has had so many clicks.
    pub(in crate::device::android) drops_at_click: Option<u64>,
    pub(in crate::device::android) files: HashSet<String>,
    pub(in crate::device::android) scrcpy_version: &'static str,
    /// The scrcpy servers that are running, by their sockets' names.
    pub(in crate::device::android) servers: HashMap<String, Server>,
    #[cfg(feature = "video")]
    pub(in crate::device::android) encoding: video::Encoding,
    /// The screen lies on its side once the game has had so many clicks.
    pub(in crate::device::android) turns_at_click: Option<u64>,
    /// How long a screenshot takes to arrive, and how many have been taken.
    pub(crate) screencap_time: Duration,
    pub(crate) screencaps: u32,
    /// For each tap by `input`, when its program began and when it ended.
    pub(in crate::device::android) inputs: Vec<Range<Instant>>,
    painter: Painter,
    pub(super) started: Instant,
}

fn place(x: &str, y: &str) -> Pixel {
    Pixel::new(x.parse().unwrap(), y.parse().unwrap())
}

impl Phone {
    pub(super) fn new(game: PracticeGame) -> Self {
        Self {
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
        }
    }

    fn is_turned(&self) -> bool {
        self.turns_at_click.is_some_and(|click| self.game.score.clicks >= click)
    }

    pub(super) fn screen_size(&self) -> (u32, u32) {
        let (width, height) = self.game.style.size;
        if self.is_turned() { (height, width) } else { (width, height) }
    }

    pub(super) fn screen(&mut self) -> Frame {
        let (view, style) = self.game.view(self.started.elapsed());
        self.painter.restyle(style);
        let frame = self.painter.draw(&view);
        if self.is_turned() { Frame::new(imageops::rotate90(frame.image())) } else { frame }
    }

    fn upright(&self, at: Pixel) -> Pixel {
        if self.is_turned() { Pixel::new(at.y, self.game.style.size.1 as f32 - at.x) } else { at }
    }

    pub(super) fn finger_down(&mut self, at: Pixel) {
        self.game.finger_down(self.upright(at), self.started.elapsed());
    }

    pub(super) fn touch(&mut self, down: Pixel, up: Pixel, held: Duration) {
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

    pub(super) fn connect(&mut self, address: String) -> String {
        self.dialled.push(address.clone());
        if self.serials.contains(&address) {
            let was_connected = std::mem::replace(&mut self.is_connected, true);
            return format!("{}connected to {address}", if was_connected { "already " } else { "" });
        }
        self.offline.extend(self.silent_address.clone().filter(|silent| *silent == address));
        format!("failed to connect to '{address}': Connection refused")
    }

    pub(super) fn listing(&self) -> String {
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
    pub(super) fn run(&mut self, command: &str) -> (Vec<u8>, String) {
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
