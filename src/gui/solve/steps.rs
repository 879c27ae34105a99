//! The next few moves on the 15-Puzzle or the Torus, in words.

use eframe::egui::{RichText, Sense, Ui, Vec2};

use crate::english::capitalised;
use crate::games::{Move, numbered};
use crate::gui::marks::{self, IN_TURN};
use crate::gui::theme::{BODY, bold};

const LINE_HEIGHT: f32 = 20.0;

/// A line for each move that `Marker::next_moves` draws, after the same badge. It always takes the same room.
pub(super) fn show_next(ui: &mut Ui, board: numbered::Board, moves: &[Move]) {
    let steps = numbered::steps(board, &moves[..moves.len().min(IN_TURN.len())]);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = LINE_HEIGHT;
        for (turn, colour) in IN_TURN.into_iter().enumerate() {
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(LINE_HEIGHT), Sense::hover());
                if let Some(step) = steps.get(turn) {
                    marks::badge(ui.painter(), rect.center(), 9.0, colour, &(turn + 1).to_string());
                    let words = capitalised(&step.to_string());
                    ui.label(if turn == 0 { bold(words, BODY) } else { RichText::new(words) });
                }
            });
        }
    });
}
