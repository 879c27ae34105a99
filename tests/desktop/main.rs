//! The real binary playing the practice window, on an X server and a window manager of each test's own.
#![cfg(all(target_os = "linux", feature = "desktop"))]

#[path = "../common/mod.rs"]
mod common;
mod finding;
mod harness;
mod sharing;
mod terminal;
#[cfg(feature = "gui")]
mod window;
