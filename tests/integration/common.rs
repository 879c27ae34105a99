//! Runs the real binary in a home folder of its own.

use std::path::Path;
use std::process::{Command, Output, Stdio};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_arrowbot");

pub fn arrowbot(home: &Path) -> Command {
    isolated(PROGRAM, home)
}

/// Cut off from the settings, display, devices and power management of whoever runs the tests.
pub fn isolated(program: &str, home: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(home).env("HOME", home).env("TMPDIR", home).stdin(Stdio::null());
    for bus in ["DBUS_SYSTEM_BUS_ADDRESS", "DBUS_SESSION_BUS_ADDRESS"] {
        command.env(bus, format!("unix:path={}", home.join("no-bus").display()));
    }
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_DATA_HOME"]
    {
        command.env_remove(name);
    }
    command
}

/// A finished run: its exit status, standard output and standard error.
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn expect(self, status: i32, said: &str) -> Self {
        let all = format!("{}{}", self.out, self.err);
        assert!(
            self.status == Some(status) && all.contains(said),
            "wanted {status} and {said:?}, got {:?}:\n{all}",
            self.status
        );
        self
    }

    /// The last line of standard output.
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(self.out.lines().last().unwrap()).unwrap()
    }
}
