//! The window for players: clicks in, pixels out. All its work is done by `app`, on other threads.
//!
//! egui draws only when something has changed. Other threads wake it through `messages`, and `event_loop` keeps the bot's
//! own clicks from waking it. Each page has a file or a folder.

mod app;
mod calibrate;
mod check;
mod event_loop;
mod fields;
mod files;
mod hints;
mod history;
mod marks;
mod memory;
mod messages;
mod picture;
mod placement;
mod play;
mod preferences;
mod room;
mod run;
mod screenshot;
mod settings;
mod steps;
mod targets;
#[cfg(test)]
mod tests;
mod theme;
mod title;
mod way_back;
pub(crate) mod words;

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use app::App;
use eframe::egui::{self, ViewportBuilder, ViewportCommand};
use memory::Memory;

use crate::app::Controls;
use crate::app::download::Download;
use crate::app::scanner::Source;
use crate::device::{OWN_NAME, RealClock};

/// In points. It fits a laptop's screen of 768 pixels.
const USUAL_SIZE: [f32; 2] = [430.0, 660.0];
const SMALLEST_SIZE: [f32; 2] = [390.0, 460.0];

/// What the window is opened with.
pub(crate) struct Launch {
    /// The settings file, if it is not the usual one.
    pub(crate) config: Option<PathBuf>,
    pub(crate) ledger: Option<PathBuf>,
    /// The state folder.
    pub(crate) state: PathBuf,
    pub(crate) scrcpy_server: Download,
    pub(crate) sources: &'static [Source],
    pub(crate) starts_at_once: bool,
}

/// Shows the window until it is closed, or `closing` is stopped. The error is why it could not be opened.
pub(crate) fn show(launch: Launch, closing: Controls, once_open: impl FnOnce()) -> Result<(), String> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).expect("the icon is a PNG");
    let viewport = ViewportBuilder::default().with_title(OWN_NAME).with_app_id(OWN_NAME).with_icon(icon);
    let memory = Memory::read(&launch.state);
    let viewport = memory.place(viewport);
    let mut has_opened = false;
    let create = |creation: &eframe::CreationContext<'_>| {
        has_opened = true;
        once_open();
        files::allow_dialogs(&creation.egui_ctx);
        theme::follow_system(&creation.egui_ctx);
        close_when_stopped(creation.egui_ctx.clone(), closing);
        Ok(Box::new(App::new(&creation.egui_ctx, launch, memory)) as Box<dyn eframe::App>)
    };
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    event_loop::run(options, Box::new(create))?;
    if has_opened { Ok(()) } else { Err("it needs a graphics driver with OpenGL 2 or later".to_owned()) }
}

fn close_when_stopped(context: egui::Context, closing: Controls) {
    thread::spawn(move || {
        closing.wait_until(&RealClock::start(), Duration::MAX, || closing.is_stopped());
        context.send_viewport_cmd(ViewportCommand::Close);
    });
}
