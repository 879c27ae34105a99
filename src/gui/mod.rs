//! The window for players: clicks in, pixels out. All its work is done by `app`, on other threads.
//!
//! egui draws only when something has changed. Other threads wake it through `messages`, and `event_loop` keeps the bot's
//! own clicks from waking it. Each page has a file or a folder, and is made of `widgets`.

mod actions;
mod app;
mod calibrate;
mod chart;
mod check;
mod closing;
mod event_loop;
mod files;
mod history;
mod ledger;
mod marks;
mod memory;
mod messages;
mod pages;
mod picture;
mod placement;
mod play;
mod preferences;
mod room;
mod run;
mod settings;
mod solve;
mod targets;
#[cfg(test)]
mod tests;
mod theme;
mod title;
mod way_back;
mod widgets;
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
use crate::store::settings::Change;

/// In points. It fits a laptop's screen of 768 pixels.
const USUAL_SIZE: [f32; 2] = [440.0, 660.0];
const SMALLEST_SIZE: [f32; 2] = [390.0, 460.0];

/// What the window is opened with.
pub(crate) struct Launch {
    /// The settings file, if it is not the usual one.
    pub(crate) config: Option<PathBuf>,
    /// Settings that hold for as long as it is open, unless they are changed in it.
    pub(crate) overrides: Vec<Change>,
    pub(crate) ledger: Option<PathBuf>,
    /// The state folder.
    pub(crate) state: PathBuf,
    pub(crate) scrcpy_server: Download,
    pub(crate) sources: &'static [Source],
    pub(crate) starts_at_once: bool,
    pub(crate) is_on_wayland: bool,
    /// Stopping these closes it.
    pub(crate) closing: Controls,
}

/// Shows the window until it is closed. The error is why it could not be opened.
pub(crate) fn show(launch: Launch, once_open: impl FnOnce()) -> Result<(), String> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).expect("the icon is a PNG");
    let viewport = ViewportBuilder::default().with_title(OWN_NAME).with_app_id(OWN_NAME).with_icon(icon);
    let memory = Memory::read(&launch.state);
    let viewport = memory.place(viewport);
    let mut has_opened = false;
    let create = |creation: &eframe::CreationContext<'_>| {
        has_opened = true;
        once_open();
        files::allow_dialogs(&creation.egui_ctx);
        theme::apply(&creation.egui_ctx);
        theme::follow_system(&creation.egui_ctx);
        close_when_stopped(creation.egui_ctx.clone(), launch.closing.clone());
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
