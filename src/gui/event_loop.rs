//! Runs the window, and keeps from it the events that the bot's own clicks cause.
//!
//! A window that has the keyboard hears of every move and press of the mouse, wherever that is. eframe draws a frame for
//! each, which would take a whole core while the bot plays.

use std::panic::{self, AssertUnwindSafe};
use std::thread;
use std::time::Duration;

use eframe::{AppCreator, EframeWinitApplication, NativeOptions, UserEvent};
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, DeviceEvents, EventLoop};
use winit::keyboard::ModifiersState;
use winit::window::WindowId;

use crate::device::OWN_NAME;

/// X11 wakes every window for each press of a mouse button, hundreds of times a second in fast play. A rest after a wake
/// that brought nothing makes those come in batches.
const REST_AFTER_EMPTY_WAKE: Duration = Duration::from_millis(30);

struct Filter<'a> {
    window: EframeWinitApplication<'a>,
    modifiers: Option<ModifiersState>,
    /// Whether the loop was woken early, and has passed on no event since.
    is_wake_empty: bool,
}

/// Returns when the window has closed, or eframe could not open it. The error is for the player.
pub(super) fn run(options: NativeOptions, create: AppCreator<'_>) -> Result<(), String> {
    let run = || {
        // Winit's own text for this names its source file.
        let events =
            EventLoop::with_user_event().build().map_err(|_| "there is no display, or X11's libraries are missing")?;
        events.listen_device_events(DeviceEvents::Never);
        let window = eframe::create_native(OWN_NAME, options, create, &events);
        events.run_app(&mut Filter { window, modifiers: None, is_wake_empty: false }).map_err(|error| error.to_string())
    };
    // Winit panics where one of its libraries is missing.
    let ran = panic::catch_unwind(AssertUnwindSafe(run));
    ran.unwrap_or_else(|_| Err("it failed as said above; on Linux it needs libxkbcommon-x11".to_owned()))
}

/// It has no `device_event`, since macOS cannot be told to send none.
impl ApplicationHandler<UserEvent> for Filter<'_> {
    fn window_event(&mut self, events: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        match event {
            // X11 counts the mouse's buttons among them.
            WindowEvent::ModifiersChanged(new) if self.modifiers.replace(new.state()) == Some(new.state()) => return,
            WindowEvent::Focused(_) => self.modifiers = None,
            _ => {}
        }
        self.is_wake_empty = false;
        self.window.window_event(events, id, event);
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        self.is_wake_empty = matches!(cause, StartCause::WaitCancelled { .. });
        self.window.new_events(events, cause);
    }

    fn user_event(&mut self, events: &ActiveEventLoop, event: UserEvent) {
        self.is_wake_empty = false;
        self.window.user_event(events, event);
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        self.window.about_to_wait(events);
        if self.is_wake_empty && cfg!(target_os = "linux") {
            thread::sleep(REST_AFTER_EMPTY_WAKE);
        }
    }

    fn resumed(&mut self, events: &ActiveEventLoop) {
        self.window.resumed(events);
    }

    fn suspended(&mut self, events: &ActiveEventLoop) {
        self.window.suspended(events);
    }

    fn exiting(&mut self, events: &ActiveEventLoop) {
        self.window.exiting(events);
    }
}
