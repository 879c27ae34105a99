//! An X server with a window manager, and the programs that run on it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, KeyButMask};

use crate::common::{PROGRAM, Ran, arrowbot, isolated};

const MISSING: &str = "Xvfb, openbox and xdotool are installed, as scripts/test sees to";

/// A child that is ended with the test, and whose output can be read while it runs.
pub struct Running {
    pub child: Child,
    logs: [PathBuf; 2],
}

pub struct Display {
    pub name: String,
    pub home: TempDir,
    servers: Vec<Child>,
    /// In place of the machine's adb server. It never answers.
    adb: TcpListener,
    _alone: MutexGuard<'static, ()>,
}

#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let happened = (0..3000).any(|_| is_so() || (std::thread::sleep(Duration::from_millis(20)), false).1);
    assert!(happened, "never: {what}");
}

/// Asks first, so that an X server clears its socket away.
pub fn end(child: &mut Child) {
    if child.try_wait().unwrap().is_none() {
        signal(child, "-TERM");
        if !(0..100).any(|_| (std::thread::sleep(Duration::from_millis(20)), child.try_wait().unwrap().is_some()).1) {
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }
}

pub fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill {name} {}", child.id())]).status().unwrap().success());
}

impl Running {
    pub fn log(&self, index: usize) -> String {
        fs::read_to_string(&self.logs[index]).unwrap()
    }

    pub fn boards(&self) -> usize {
        self.log(0).matches("\"type\":\"board\"").count()
    }

    pub fn wait_for_more_boards(&self) {
        let before = self.boards();
        wait_until("two more boards", || self.boards() >= before + 2);
    }

    #[track_caller]
    pub fn wait_for_note(&self, text: &str) {
        wait_until(text, || self.log(1).contains(text));
    }

    #[track_caller]
    pub fn wait_for_output(&self, text: &str) {
        wait_until(text, || self.log(0).contains(text));
    }

    pub fn type_in(&mut self, text: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    pub fn finish(mut self) -> Ran {
        wait_until("the end", || self.child.try_wait().unwrap().is_some());
        Ran { status: self.child.wait().unwrap().code(), out: self.log(0), err: self.log(1) }
    }

    pub fn interrupt(self) -> Ran {
        signal(&self.child, "-INT");
        self.finish()
    }

    /// Closes a practice game, checks that no click did harm, and returns its score.
    pub fn harmless_score(self) -> Value {
        let score = self.interrupt().expect(0, "").json();
        assert!(["gave_up", "answered", "stray", "wrong_menu_taps"].iter().all(|harm| score[harm] == 0), "{score}");
        score
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        end(&mut self.child);
        if std::thread::panicking() {
            eprintln!("One of the programs had said:\n{}", self.log(1) + &self.log(0));
        }
    }
}

impl Display {
    pub fn start() -> Self {
        Self::with_depth(24)
    }

    pub fn with_depth(bits: u8) -> Self {
        // One at a time, so that a small machine does not starve the window manager.
        static ALONE: Mutex<()> = Mutex::new(());
        let _alone = ALONE.lock().unwrap_or_else(PoisonError::into_inner);
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", &format!("1400x1000x{bits}"), "-nolisten", "tcp", "-noreset"]);
        let mut server = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect(MISSING);
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (home, adb) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
        let mut display = Self { name: format!(":{number}"), home, servers: vec![server], adb, _alone };
        let ready = display.home.path().join("ready");
        let mut openbox = Command::new("openbox");
        openbox.args(["--startup", "touch ready"]).current_dir(display.home.path()).env("HOME", display.home.path());
        display.servers.push(
            openbox.env("DISPLAY", &display.name).stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect(MISSING),
        );
        wait_until("openbox", || ready.exists());
        display
    }

    pub fn xdotool(&self, words: &str) -> String {
        Ran::from(Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.name).output().expect(MISSING))
            .out
            .trim()
            .to_owned()
    }

    pub fn start_logged(&self, command: &mut Command) -> Running {
        let logs = ["out", "err"].map(|kind| self.home.path().join(format!("{}.{kind}", fastrand::u64(..))));
        command
            .env("DISPLAY", &self.name)
            .env("ANDROID_ADB_SERVER_PORT", self.adb.local_addr().unwrap().port().to_string())
            .stdout(File::create(&logs[0]).unwrap())
            .stderr(File::create(&logs[1]).unwrap());
        Running { child: command.spawn().unwrap(), logs }
    }

    pub fn spawn(&self, words: &str) -> Running {
        self.start_logged(arrowbot(self.home.path()).args(words.split(' ')))
    }

    /// All that it prints counts as output.
    pub fn spawn_at_terminal(&self, words: &str) -> Running {
        let mut script = isolated("script", self.home.path());
        script.args(["--quiet", "--return", "--command", &format!("exec \"$ARROWBOT\" {words}"), "/dev/null"]);
        self.start_logged(script.env("ARROWBOT", PROGRAM).env("SHELL", "/bin/sh").stdin(Stdio::piped()))
    }

    pub fn run(&self, words: &str) -> Ran {
        self.spawn(words).finish()
    }

    pub fn is_button_down(&self) -> bool {
        let (connection, screen) = x11rb::connect(Some(&self.name)).unwrap();
        let pointer = connection.query_pointer(connection.setup().roots[screen].root).unwrap().reply().unwrap();
        pointer.mask.contains(KeyButMask::BUTTON1)
    }

    pub fn is_on_top(&self, id: &str) -> bool {
        let (connection, _) = x11rb::connect(Some(&self.name)).unwrap();
        let atom = |name: &str| connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let states = connection.get_property(false, id.parse().unwrap(), atom("_NET_WM_STATE"), AtomEnum::ATOM, 0, 32);
        states
            .unwrap()
            .reply()
            .unwrap()
            .value32()
            .into_iter()
            .flatten()
            .any(|state| state == atom("_NET_WM_STATE_ABOVE"))
    }

    /// Sends what the window's close button sends. Alt+F4 could go to the game, which each tap gives the keyboard.
    pub fn close(&self, id: &str) {
        let (connection, _) = x11rb::connect(Some(&self.name)).unwrap();
        let atom = |name: &str| connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let window = id.parse().unwrap();
        let event = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        connection.send_event(false, window, EventMask::NO_EVENT, event).unwrap().check().unwrap();
    }

    /// The bot neither moves the pointer nor resumes, for longer than any test gives it to resume.
    #[track_caller]
    pub fn assert_left_alone(&self, bot: &Running, meanwhile: impl Fn()) {
        let state = || (self.xdotool("getmouselocation"), bot.log(1).matches("Playing again").count());
        let before = state();
        let began = Instant::now();
        while began.elapsed() < Duration::from_secs(3) {
            meanwhile();
            std::thread::sleep(Duration::from_millis(100));
        }
        assert_eq!(state(), before);
    }

    /// Opens a practice game at a place, and returns it with its window's id.
    pub fn practice(&self, options: &str, place: &str) -> (Running, String) {
        let minigame = if options.contains("--game") { "" } else { "--game arrow " };
        let (game, mut id) = (self.spawn(&format!("practice --json {minigame}{options}")), String::new());
        wait_until("the practice window", || {
            id = self.xdotool(&format!("search --all --onlyvisible --pid {} --name Practice$", game.child.id()));
            !id.is_empty()
        });
        self.xdotool(&format!("windowmove {id} {place}"));
        std::thread::sleep(Duration::from_millis(400));
        (game, id)
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        self.servers.iter_mut().rev().for_each(end);
    }
}
