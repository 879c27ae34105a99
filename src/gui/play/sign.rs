//! A sign for each state, which can be told by its shape and needs no colour.

use eframe::egui::{Pos2, Rect, Shape, Stroke, Ui, vec2};

use super::status::State;
use crate::gui::theme;

pub(super) fn draw(ui: &Ui, rect: Rect, state: State) {
    let (painter, visuals) = (ui.painter(), ui.visuals());
    let colour = match state {
        State::Playing | State::Finished => theme::good(ui),
        State::Waiting | State::NeedsPlayer => visuals.warn_fg_color,
        State::Failed => visuals.error_fg_color,
        State::Ready => visuals.hyperlink_color,
        State::NotReady | State::Paused | State::Stopping | State::StoppedByPlayer => visuals.weak_text_color(),
    };
    let (radius, ink) = (rect.width() / 2.0, visuals.panel_fill);
    // Points are given in radii from the centre.
    let at = |points: &[[f32; 2]]| -> Vec<Pos2> {
        points.iter().map(|&[x, y]| rect.center() + radius * vec2(x, y)).collect()
    };
    let line = |points: &[[f32; 2]]| Shape::line(at(points), Stroke::new(0.22 * radius, ink));
    let solid = |points: &[[f32; 2]]| Shape::convex_polygon(at(points), ink, Stroke::NONE);
    painter.circle_filled(rect.center(), radius, colour);
    painter.extend(match state {
        State::Playing => vec![solid(&[[-0.3, -0.5], [0.55, 0.0], [-0.3, 0.5]])],
        State::Paused => vec![line(&[[-0.24, -0.45], [-0.24, 0.45]]), line(&[[0.24, -0.45], [0.24, 0.45]])],
        // An hourglass.
        State::Waiting => {
            vec![
                solid(&[[-0.42, -0.55], [0.42, -0.55], [0.0, 0.08]]),
                solid(&[[0.0, -0.08], [0.42, 0.55], [-0.42, 0.55]]),
            ]
        }
        State::NeedsPlayer => vec![line(&[[0.0, -0.58], [0.0, 0.18]]), line(&[[0.0, 0.36], [0.0, 0.58]])],
        State::Stopping | State::StoppedByPlayer => {
            vec![solid(&[[-0.38, -0.38], [0.38, -0.38], [0.38, 0.38], [-0.38, 0.38]])]
        }
        State::Failed => vec![line(&[[-0.38, -0.38], [0.38, 0.38]]), line(&[[0.38, -0.38], [-0.38, 0.38]])],
        State::Finished => vec![line(&[[-0.48, 0.02], [-0.14, 0.36], [0.5, -0.34]])],
        State::Ready => vec![Shape::circle_filled(rect.center(), 0.35 * radius, ink)],
        State::NotReady => vec![line(&[[-0.5, 0.0], [0.5, 0.0]])],
    });
}
