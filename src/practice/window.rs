//! The practice game in a real window.

use std::error::Error;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};

use softbuffer::{Context, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{ElementState, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowAttributes, WindowId};

use super::game::touch::SLOP;
use super::game::{PracticeGame, Score};
use super::painter::{Painter, View};
use super::style::Style;
use crate::games::Minigame;
use crate::imaging::Pixel;

const OVERLAY_TITLE: &str = "Practice Keymap Overlay";
const FRAME_TIME: Duration = Duration::from_millis(16);
/// The window's least size, which leaves room for the popup.
const SMALLEST: PhysicalSize<u32> = PhysicalSize::new(200, 300);

type Canvas = Surface<Rc<Window>, Rc<Window>>;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct App<'a> {
    game: PracticeGame,
    painter: Painter,
    started: Instant,
    has_overlay: bool,
    title: &'static str,
    /// The game's window, and then its overlay's. Both show the same pixels, and clicks on either reach the game.
    canvases: Vec<Canvas>,
    shown: Option<(View, Style)>,
    next_frame: Instant,
    pointer: Pixel,
    pressed: Option<(Pixel, Instant)>,
    is_interrupted: &'a dyn Fn() -> bool,
    error: Option<Box<dyn Error>>,
}

/// Shows the game until the window is closed or `is_interrupted` says so. An overlay is a second window over the first.
pub(crate) fn show(game: PracticeGame, has_overlay: bool, is_interrupted: &dyn Fn() -> bool) -> Result<Score> {
    let (painter, started) = (Painter::new(game.style), Instant::now());
    let mut app = App {
        title: title_of(&game),
        game,
        painter,
        started,
        has_overlay,
        canvases: Vec::new(),
        shown: None,
        next_frame: started,
        pointer: Pixel::default(),
        pressed: None,
        is_interrupted,
        error: None,
    };
    // Replace winit's own error message, which names its source file.
    EventLoop::new().map_err(|_| "there is no display, or X11's libraries are missing")?.run_app(&mut app)?;
    app.error.map_or(Ok(app.game.score), Err)
}

fn title_of(game: &PracticeGame) -> &'static str {
    super::title(game.board().puzzle().minigame())
}

fn canvas(events: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Canvas> {
    // X11 takes a window's program from its class, which would otherwise be the name of the program's file.
    #[cfg(target_os = "linux")]
    let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(
        attributes,
        crate::device::OWN_NAME,
        crate::device::OWN_NAME,
    );
    let window = Rc::new(events.create_window(attributes)?);
    Ok(Surface::new(&Context::new(window.clone())?, window)?)
}

/// Like BlueStacks' keymap overlay: a titled window without a frame, which stays just over the game.
fn open_overlay(events: &ActiveEventLoop, game: &Window) -> Result<Canvas> {
    let attributes = Window::default_attributes().with_title(OVERLAY_TITLE).with_decorations(false).with_active(false);
    #[cfg(windows)]
    let attributes = {
        use winit::platform::windows::WindowAttributesExtWindows;
        attributes.with_owner_window(u64::from(game.id()) as isize).with_skip_taskbar(true)
    };
    #[cfg(not(windows))]
    let attributes = attributes.with_window_level(winit::window::WindowLevel::AlwaysOnTop);
    canvas(events, attributes.with_inner_size(game.inner_size()))
}

fn keep_over(overlay: &Window, game: &Window) {
    if let Some(place) = game.inner_position().ok().filter(|&place| overlay.inner_position().ok() != Some(place)) {
        overlay.set_outer_position(place);
    }
    if overlay.inner_size() != game.inner_size() {
        let _ = overlay.request_inner_size(game.inner_size());
    }
}

impl App<'_> {
    fn open(&mut self, events: &ActiveEventLoop) -> Result<()> {
        let size = PhysicalSize::<u32>::from(self.game.style.size);
        let attributes =
            Window::default_attributes().with_title(self.title).with_inner_size(size).with_min_inner_size(SMALLEST);
        let game = canvas(events, attributes)?;
        let overlay = self.has_overlay.then(|| open_overlay(events, game.window())).transpose()?;
        self.canvases = [game].into_iter().chain(overlay).collect();
        Ok(())
    }

    fn draw(&mut self) -> Result<()> {
        let Some(window) = self.canvases.first().map(|canvas| canvas.window().clone()) else { return Ok(()) };
        let size = window.inner_size();
        let (Some(width), Some(height)) = (NonZeroU32::new(size.width), NonZeroU32::new(size.height)) else {
            return Ok(());
        };
        self.canvases[1..].iter().for_each(|overlay| keep_over(overlay.window(), &window));
        self.game.style.size = size.into();
        let current = self.game.view(self.started.elapsed());
        if self.shown.as_ref() == Some(&current) {
            return Ok(());
        }
        if std::mem::replace(&mut self.title, title_of(&self.game)) != self.title {
            window.set_title(self.title);
        }
        let (view, style) = self.shown.insert(current);
        self.painter.restyle(*style);
        let frame = self.painter.draw(view);
        self.canvases.iter_mut().try_for_each(|canvas| -> Result<()> {
            canvas.resize(width, height)?;
            let mut buffer = canvas.buffer_mut()?;
            buffer
                .iter_mut()
                .zip(frame.image().iter())
                .for_each(|(pixel, &grey)| *pixel = u32::from(grey) * 0x01_01_01);
            Ok(buffer.present()?)
        })
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, result: Result<()>) {
        if let Err(error) = result {
            self.error = Some(error);
            events.exit();
        }
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let result = self.open(events);
        self.stop_on_error(events, result);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::RedrawRequested => self.shown = None,
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Pixel::new(position.x as f32, position.y as f32)
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state: ElementState::Pressed, .. } => {
                self.pressed = Some((self.pointer, Instant::now()));
                self.game.finger_down(self.pointer, self.started.elapsed());
            }
            WindowEvent::MouseInput { button: MouseButton::Left, .. } => {
                // The other minigames ignore a drag, as when the player pulls the mouse away in mid-tap.
                let is_torus = self.game.board().puzzle().minigame() == Minigame::Torus;
                let counts = |at: Pixel| is_torus || at.distance(self.pointer) <= SLOP || self.game.is_on_button(at);
                if let Some((at, since)) = self.pressed.take().filter(|&(at, _)| counts(at)) {
                    self.game.touch(at, self.pointer, since.elapsed(), self.started.elapsed());
                }
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if (self.is_interrupted)() {
            events.exit();
        } else if Instant::now() >= self.next_frame && !events.exiting() {
            self.next_frame = Instant::now() + FRAME_TIME;
            let result = self.draw();
            self.stop_on_error(events, result);
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
    }
}
