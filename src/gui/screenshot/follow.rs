//! Keeps the player's place in a screenshot's moves: with ticks on the Arrow Puzzle, and step by step on the others.

use std::collections::HashSet;

use eframe::egui::{
    Align, Align2, Button, Color32, FontId, Key, Layout, Modifiers, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo,
    vec2,
};

use super::Answer;
use crate::english::counted;
use crate::games::arrow::{self, Solution};
use crate::games::{AnyBoard, Course, Move, numbered};
use crate::gui::marks::{self, Marker};
use crate::gui::picture::{PictureView, Shown};
use crate::gui::room::Room;
use crate::gui::{steps, theme};
use crate::vision::Outline;

const LOWEST_BOARD: f32 = 160.0;
const SOLVED: &str = "Solved. Claim your stars.";

#[derive(Default)]
pub(super) struct Follow {
    /// How many steps have been made.
    made: usize,
    ticked: HashSet<usize>,
    /// Whether the picture is shown bare, to hold the reading against it.
    shows_picture: bool,
    view: PictureView,
}

impl Follow {
    pub(super) fn show(&mut self, ui: &mut Ui, room: &mut Room, answer: &Answer) {
        let Course { board, moves } = &answer.course;
        ui.horizontal(|ui| {
            ui.heading(format!("{}: {}", board.puzzle(), counted(moves.len(), board.puzzle().word_for_move())));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.checkbox(&mut self.shows_picture, "Original"))
        });
        answer.assumptions.iter().for_each(|&assumption| theme::small(ui, assumption));
        let height = room.take(LOWEST_BOARD);
        match board {
            AnyBoard::Arrow(board) => self.show_ticks(ui, height, answer, board),
            AnyBoard::Numbered(board) => self.show_steps(ui, height, answer, *board),
        }
    }

    fn show_ticks(&mut self, ui: &mut Ui, height: f32, answer: &Answer, board: &arrow::Board) {
        let solution = Solution::of(board, &answer.course.moves);
        let canvas = self.view.show(ui, Shown::Colours(answer.close_up.clone()), height);
        let tiles: Vec<_> = answer.tiles.iter().map(|&tile| canvas.place(tile)).collect();
        let marker =
            Marker { painter: &canvas.painter, shape: Outline::Round, pitch: tiles[0].distance(tiles[1]), tiles };
        let marked = if self.shows_picture { &[] } else { solution.taps() };
        for (tile, &taps) in marked.iter().enumerate() {
            if taps == 0 {
                // The tile's own digit would look like a count.
                marker.painter.circle_filled(marker.tiles[tile], 0.46 * marker.pitch, marks::INK.gamma_multiply(0.75));
            } else {
                let name = format!("{}: {}", board.difficulty().shape().describe(tile), counted(taps, "tap"));
                self.show_tile_to_tap(ui, &marker, tile, taps, &name);
            }
        }
        let left: usize = answer.course.moves.iter().filter(|tap| !self.ticked.contains(&tap.from)).count();
        ui.horizontal(|ui| {
            ui.label(if left == 0 {
                SOLVED.to_owned()
            } else {
                format!("{} left, in any order.", counted(left, "tap"))
            });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add_enabled(!self.ticked.is_empty(), Button::new("Clear ticks")).clicked() {
                    self.ticked.clear();
                }
            });
        });
        theme::small(ui, "Tap a tile in the game, and then click it here to tick it off.");
    }

    fn show_tile_to_tap(&mut self, ui: &Ui, marker: &Marker<'_>, tile: usize, taps: u8, name: &str) {
        let response = ui.interact(marker.square(tile, 0.86), ui.scope_id().with(("tile", tile)), Sense::click());
        if response.clicked() && !self.ticked.remove(&tile) {
            self.ticked.insert(tile);
        }
        let is_ticked = self.ticked.contains(&tile);
        response.widget_info(|| WidgetInfo::selected(Role::CheckBox, true, is_ticked, name));
        if is_ticked {
            let centre = marker.tiles[tile];
            let tick =
                [vec2(-0.17, 0.0), vec2(-0.05, 0.13), vec2(0.18, -0.13)].map(|point| centre + point * marker.pitch);
            marker.badge(centre, 0.36, Color32::from_gray(70), "");
            marker.painter.line(tick.into(), Stroke::new(0.07 * marker.pitch, Color32::WHITE));
        } else {
            marker.count(tile, taps);
        }
        if response.hovered() || response.has_focus() {
            marker.outline(tile, Stroke::new(2.0, marks::NEXT));
        }
    }

    fn show_steps(&mut self, ui: &mut Ui, height: f32, answer: &Answer, mut board: numbered::Board) {
        let (made, left) = answer.course.moves.split_at(self.made);
        made.iter().for_each(|&next| board.apply(next));
        if self.shows_picture {
            self.view.show(ui, Shown::Colours(answer.close_up.clone()), height);
        } else {
            draw_board(ui, height, board, left);
        }
        ui.columns_const(|[words, buttons]| {
            steps::show_next(words, board, left);
            buttons.with_layout(Layout::top_down(Align::Max), |ui| {
                ui.label(if left.is_empty() {
                    SOLVED.to_owned()
                } else {
                    format!("Step {} of {}", made.len() + 1, answer.course.moves.len())
                });
                ui.horizontal(|ui| {
                    self.made +=
                        usize::from(is_pressed(ui, theme::main_button("Next"), Key::ArrowRight, !left.is_empty()));
                    self.made -= usize::from(is_pressed(ui, Button::new("Back"), Key::ArrowLeft, !made.is_empty()));
                });
            });
        });
    }
}

/// A button that a key presses too.
fn is_pressed(ui: &mut Ui, button: Button<'_>, key: Key, is_enabled: bool) -> bool {
    let is_key = !ui.ctx().text_edit_focused() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    let is_pressed = (ui.add_enabled(is_enabled, button.min_size(vec2(76.0, 36.0))).clicked() || is_key) && is_enabled;
    if is_pressed {
        ui.ctx().request_repaint();
    }
    is_pressed
}

/// The board as it was read, or as the steps so far have left it, with the next moves on it.
fn draw_board(ui: &mut Ui, height: f32, board: numbered::Board, moves: &[Move]) {
    let (room, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("The board: {board}")));
    let (rect, side) =
        (Rect::from_center_size(room.center(), Vec2::splat(room.size().min_elem())), board.numbers().len().isqrt());
    let pitch = (rect.width() - 12.0) / side as f32;
    let centre = |cell: usize| {
        rect.min + Vec2::splat(6.0) + pitch * vec2((cell % side) as f32 + 0.5, (cell / side) as f32 + 0.5)
    };
    let marker =
        Marker { painter: ui.painter(), shape: Outline::Square, tiles: (0..side * side).map(centre).collect(), pitch };
    marker.painter.rect_filled(rect, theme::CORNER, marks::INK);
    for (cell, number) in board.numbers().iter().enumerate().filter(|(_, number)| **number > 0) {
        marker.painter.rect_filled(marker.square(cell, 0.95), 0.1 * pitch, Color32::from_gray(66));
        let font = FontId::proportional((0.38 * pitch).round());
        marker.painter.text(marker.tiles[cell], Align2::CENTER_CENTER, number, font, Color32::WHITE);
    }
    marker.next_moves(moves);
}
