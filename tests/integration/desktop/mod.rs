//! The real binary playing the practice window, on an X server and a window manager of each test's own.

mod finding;
mod harness;
#[cfg(feature = "notify")]
mod night;
mod sharing;
mod terminal;
#[cfg(feature = "gui")]
mod window;
