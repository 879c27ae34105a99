//! The real binary playing the practice window, on an X server and a window manager of each test's own.
#![cfg(all(target_os = "linux", feature = "desktop"))]

#[path = "../common/mod.rs"]
mod common;
mod finding;
mod harness;
#[cfg(feature = "notify")]
mod night;
mod sharing;
mod terminal;
#[cfg(feature = "notify")]
#[path = "../common/web_server.rs"]
mod web_server;
#[cfg(feature = "gui")]
mod window;
#[cfg(feature = "notify")]
#[path = "../common/zip_file.rs"]
mod zip_file;
