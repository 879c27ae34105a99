//! Opens the window as it was left: its place, size and zoom, and the limits that were typed.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::{Duration, Instant};

use eframe::egui::{Context, Vec2, ViewportBuilder, ViewportCommand};

use super::{SMALLEST_SIZE, USUAL_SIZE};
use crate::messages::Explain;
use crate::store::window::{TypedLimits, WindowFile, WindowState};

const ZOOMS: RangeInclusive<f32> = 0.5..=2.0;
/// A change is written once it has stood for so long. A computer that shuts down gives no time to do so at the end.
const WRITE_AFTER: Duration = Duration::from_secs(1);
/// A window's frame and a taskbar need the rest of the monitor.
const MOST_OF_MONITOR: f32 = 0.85;

pub(super) struct Memory {
    file: WindowFile,
    state: WindowState,
    write_at: Option<Instant>,
    /// The zoom that the smallest size was last set for.
    fitted_zoom: f32,
}

impl Memory {
    /// `state` is the state folder.
    pub(super) fn read(state: &Path) -> Self {
        let file = WindowFile::take(state);
        Self { state: file.read(), file, write_at: None, fitted_zoom: 1.0 }
    }

    /// `Placement` brings back a window whose monitor has gone or shrunk.
    pub(super) fn place(&self, viewport: ViewportBuilder) -> ViewportBuilder {
        let size = Vec2::from(self.state.size.map_or(USUAL_SIZE, |size| size.map(f32::from))).max(SMALLEST_SIZE.into());
        let position = self.state.place.map(|place| place.map(f32::from).into());
        ViewportBuilder { position, ..viewport.with_inner_size(size).with_min_inner_size(SMALLEST_SIZE) }
    }

    /// Sets the zoom, and returns the limits.
    pub(super) fn restore(&self, context: &Context) -> TypedLimits {
        context.set_zoom_factor(allowed(self.state.zoom_percent.map_or(1.0, |percent| f32::from(percent) / 100.0)));
        self.state.limits.clone()
    }

    pub(super) fn follow(&mut self, context: &Context, limits: &TypedLimits) {
        let (zoom, viewport) = (context.zoom_factor(), context.input(|input| input.viewport().clone()));
        self.fit_to_zoom(context, zoom, viewport.monitor_size);
        let zoom_percent = Some((100.0 * zoom).round() as u16);
        let mut state = WindowState { zoom_percent, limits: limits.clone(), ..self.state };
        let is_ordinary = ![viewport.minimized, viewport.maximized, viewport.fullscreen].contains(&Some(true));
        if let Some(outer) = viewport.outer_rect.filter(|_| is_ordinary) {
            state.place = Some(<[f32; 2]>::from(outer.min * zoom).map(|at| at.round() as i16));
            state.size = Some(<[f32; 2]>::from(context.viewport_rect().size() * zoom).map(|side| side.round() as u16));
        }
        if state != self.state {
            (self.state, self.write_at) = (state, Some(Instant::now() + WRITE_AFTER));
        }
        match self.write_at.map(|at| at.saturating_duration_since(Instant::now())) {
            Some(Duration::ZERO) => self.write(),
            Some(left) => context.request_repaint_after(left),
            None => {}
        }
    }

    /// Larger text needs a larger window, or the pages would be clipped.
    fn fit_to_zoom(&mut self, context: &Context, zoom: f32, monitor: Option<Vec2>) {
        if allowed(zoom) != zoom {
            context.set_zoom_factor(allowed(zoom));
        } else if std::mem::replace(&mut self.fitted_zoom, zoom) != zoom {
            let smallest = Vec2::from(SMALLEST_SIZE).min(monitor.map_or(Vec2::INFINITY, |size| MOST_OF_MONITOR * size));
            context.send_viewport_cmd(ViewportCommand::MinInnerSize(smallest));
            let size = context.viewport_rect().size();
            if size.max(smallest) != size {
                context.send_viewport_cmd(ViewportCommand::InnerSize(size.max(smallest)));
            }
        }
    }

    /// Writes what has not been written yet. If it cannot, the window only opens as it did before.
    pub(super) fn write(&mut self) {
        if let Some(Err(error)) = self.write_at.take().map(|_| self.file.write(&self.state)) {
            log::warn!("{}", error.problem().public().what);
        }
    }
}

fn allowed(zoom: f32) -> f32 {
    zoom.clamp(*ZOOMS.start(), *ZOOMS.end())
}
