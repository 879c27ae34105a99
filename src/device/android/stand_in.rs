//! An adb server on a loopback port of its own, with one device that shows the practice game.

mod phone;
mod scrcpy;
mod system;
#[cfg(feature = "video")]
pub(super) mod video;

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

pub(crate) use phone::Phone;
pub(crate) use system::System;

use super::adb::{read_bytes, read_text};
use crate::practice::PracticeGame;

pub(crate) const SERIAL: &str = "192.0.2.1:5555";
/// `input` takes up to so long to start, and never the same time twice.
const INPUT_START_MS: u64 = 8;

#[derive(Clone)]
pub(crate) struct StandIn {
    pub(crate) port: u16,
    phone: Arc<Mutex<Phone>>,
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
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let stand_in =
            Self { port: listener.local_addr().unwrap().port(), phone: Arc::new(Mutex::new(Phone::new(game))) };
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
