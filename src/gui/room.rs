//! Gives a page's picture the height that the rest of the page leaves, however its text wraps.

use eframe::egui::Ui;

/// The picture comes first, so the rest is as it was measured in the last pass.
pub(super) struct Room {
    left: f32,
    taken: Option<f32>,
}

impl Room {
    /// Draws a page that has `height` before it must scroll.
    pub(super) fn share(ui: &mut Ui, height: f32, page: impl FnOnce(&mut Ui, &mut Self)) {
        let id = ui.scope_id().with("rest of the page");
        let expected: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let mut room = Self { left: (height - expected).floor(), taken: None };
        let used = ui.scope(|ui| page(ui, &mut room)).response.rect.height();
        if let Some(rest) = room.taken.map(|taken| used - taken).filter(|rest| (rest - expected).abs() > 0.5) {
            ui.data_mut(|data| data.insert_temp(id, rest));
            ui.ctx().request_discard("the picture has another height");
        }
    }

    /// The picture's height.
    pub(super) fn take(&mut self, at_least: f32) -> f32 {
        *self.taken.insert(self.left.max(at_least))
    }
}
