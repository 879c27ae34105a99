//! Asks before the window is closed in mid-run.

use std::time::{Duration, Instant};

use eframe::egui::{Context, Frame, Id, Modal, ViewportCommand};

use super::{theme, widgets};
use crate::app::Controls;

/// The bot waits for the answer. A question that was walked away from must not cost the night.
const ASKS_FOR: Duration = Duration::from_secs(30);

pub(super) struct Closing {
    /// Stopping these closes the window with no question.
    controls: Controls,
    asked_at: Option<Instant>,
}

impl Closing {
    pub(super) fn new(controls: Controls) -> Self {
        Self { controls, asked_at: None }
    }

    pub(super) fn is_asking(&self) -> bool {
        self.asked_at.is_some()
    }

    /// A second request while it asks is taken for a yes.
    pub(super) fn catch_up(&mut self, context: &Context, is_playing: bool) {
        if !is_playing || self.asked_at.is_some_and(|at| at.elapsed() >= ASKS_FOR) {
            self.asked_at = None;
        }
        let is_requested = context.input(|input| input.viewport().close_requested());
        if is_requested && is_playing && !self.is_asking() && !self.controls.is_stopped() {
            self.asked_at = Some(Instant::now());
            for command in [ViewportCommand::CancelClose, ViewportCommand::Minimized(false), ViewportCommand::Focus] {
                context.send_viewport_cmd(command);
            }
        }
    }

    /// Says whether the player has chosen to play on.
    pub(super) fn show(&mut self, context: &Context) -> bool {
        if !self.is_asking() {
            return false;
        }
        let frame = Frame::popup(&context.global_style()).inner_margin(2.0 * theme::GAP);
        let modal = Modal::new(Id::unique("closing")).frame(frame).show(context, |ui| {
            ui.set_width(280.0);
            ui.heading("Stop playing?");
            ui.label("Closing this window ends the run.");
            ui.add_space(theme::TIGHT);
            ui.horizontal(|ui| {
                if ui.add(widgets::main_button("Keep playing")).clicked() {
                    ui.close();
                }
                if ui.button("Stop and close").clicked() {
                    self.controls.stop();
                    context.send_viewport_cmd(ViewportCommand::Close);
                }
            });
        });
        let plays_on = modal.should_close();
        if plays_on {
            self.asked_at = None;
        }
        plays_on
    }
}
