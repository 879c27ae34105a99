//! Tests from outside the library. They are one program, since each program takes its own time to link.

mod architecture;
mod command_line;
mod common;
#[cfg(all(target_os = "linux", feature = "desktop"))]
mod desktop;
mod library;
mod screenshots;
#[cfg(all(target_os = "linux", feature = "desktop", feature = "notify"))]
mod web_server;
#[cfg(target_os = "linux")]
mod zip_file;
