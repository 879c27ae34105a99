//! Shares out a page: into two panes where it is wide, and its height to its picture, however its text wraps.

use eframe::egui::{Align, Layout, Ui};

use super::theme;

/// From this width on, a page has two panes.
pub(super) const WIDE: f32 = 680.0;
/// A board with its button is about so many times as high as it is wide.
pub(super) const BOARD_SHAPE: f32 = 1.25;

/// The picture comes first, so the rest is as it was measured in the last pass.
pub(super) struct Room {
    /// Where the page would have to scroll, if it is at its top.
    bottom: f32,
    left: f32,
    taken: Option<f32>,
}

/// In a narrow window both are the one column, which gets what is added to either in that order.
pub(super) struct Panes<'a> {
    left: &'a mut Ui,
    right: Option<&'a mut Ui>,
}

impl Room {
    /// Draws a page that has `height` before it must scroll.
    pub(super) fn share(ui: &mut Ui, height: f32, page: impl FnOnce(&mut Ui, &mut Self)) {
        let id = ui.scope_id().with("rest of the page");
        let expected: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let mut room = Self { bottom: ui.cursor().top() + height, left: (height - expected).floor(), taken: None };
        let used = ui.scope(|ui| page(ui, &mut room)).response.rect.height();
        if let Some(rest) = room.taken.map(|taken| used - taken).filter(|rest| (rest - expected).abs() > 0.5) {
            ui.data_mut(|data| data.insert_temp(id, rest));
            ui.ctx().request_discard("the picture has another height");
        }
    }

    /// What is left of the page from here down.
    pub(super) fn below(&self, ui: &Ui) -> f32 {
        (self.bottom - ui.cursor().top()).floor()
    }

    /// The height for a board's picture, which comes last in the left pane.
    pub(super) fn take(&mut self, panes: &Panes<'_>, at_least: f32) -> f32 {
        let most = (BOARD_SHAPE * panes.left.available_width()).floor();
        if panes.is_wide() {
            return self.below(panes.left).min(most).max(at_least);
        }
        *self.taken.insert(self.left.min(most).max(at_least))
    }
}

impl Panes<'_> {
    pub(super) fn show<T>(ui: &mut Ui, contents: impl FnOnce(&mut Panes<'_>) -> T) -> T {
        if ui.available_width() < WIDE {
            return contents(&mut Panes { left: ui, right: None });
        }
        let panes = ui.scope(|ui| {
            ui.spacing_mut().item_spacing.x = theme::MARGIN;
            ui.columns_const(|[left, right]| {
                // A column would stretch each button and each line of text to its whole width.
                let plain = Layout::top_down(Align::Min);
                let both = left.with_layout(plain, |left| {
                    right.with_layout(plain, |right| contents(&mut Panes { left, right: Some(right) })).inner
                });
                both.inner
            })
        });
        panes.inner
    }

    pub(super) fn is_wide(&self) -> bool {
        self.right.is_some()
    }

    pub(super) fn left(&mut self) -> &mut Ui {
        self.left
    }

    pub(super) fn right(&mut self) -> &mut Ui {
        self.right.as_deref_mut().unwrap_or(self.left)
    }
}
