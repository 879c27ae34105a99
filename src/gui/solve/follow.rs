//! Keeps the player's place in a screenshot's moves: with ticks on the Arrow Puzzle, and step by step on the others.

use std::collections::HashSet;

use eframe::egui::{
    Align, Align2, Button, Color32, Key, Layout, Modifiers, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2,
};

use super::answer::Answer;
use super::steps;
use crate::english::counted;
use crate::games::arrow::{self, Solution};
use crate::games::{AnyBoard, Course, Move, numbered};
use crate::gui::marks::{self, Marker};
use crate::gui::picture::{PictureView, Shown};
use crate::gui::room::{Panes, Room};
use crate::gui::{theme, widgets};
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
    pub(super) fn show(&mut self, panes: &mut Panes<'_>, room: &mut Room, answer: &Answer) {
        let height = room.take(panes, LOWEST_BOARD);
        let Course { board, moves } = &answer.course;
        match board {
            AnyBoard::Arrow(board) => self.show_tiles(panes.left(), height, answer, board),
            AnyBoard::Numbered(_) if self.shows_picture => {
                self.view.show(panes.left(), Shown::Colours(answer.close_up.clone()), height);
            }
            AnyBoard::Numbered(board) => {
                draw_board(panes.left(), height, self.position(*board, moves), &moves[self.made..])
            }
        }
        widgets::card(panes.right(), |ui| {
            ui.heading(format!("{}: {}", board.puzzle(), counted(moves.len(), board.puzzle().word_for_move())));
            match board {
                AnyBoard::Arrow(_) => self.show_taps_left(ui, moves),
                AnyBoard::Numbered(board) => self.show_steps(ui, self.position(*board, moves), moves),
            }
            ui.checkbox(&mut self.shows_picture, "Show the original picture");
            for assumption in &answer.assumptions {
                widgets::small(ui, assumption);
            }
        });
    }

    /// The board after the steps that have been made.
    fn position(&self, mut board: numbered::Board, moves: &[Move]) -> numbered::Board {
        for &next in &moves[..self.made] {
            board.apply(next);
        }
        board
    }

    fn show_tiles(&mut self, ui: &mut Ui, height: f32, answer: &Answer, board: &arrow::Board) {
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
    }

    fn show_taps_left(&mut self, ui: &mut Ui, moves: &[Move]) {
        let left = moves.iter().filter(|tap| !self.ticked.contains(&tap.from)).count();
        let words = if left == 0 { SOLVED.to_owned() } else { format!("{} left, in any order.", counted(left, "tap")) };
        widgets::row(ui, &words, Some("Tap a tile in the game, and then click it here to tick it off."), |ui| {
            if ui.add_enabled(!self.ticked.is_empty(), Button::new("Clear ticks")).clicked() {
                self.ticked.clear();
            }
        });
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

    fn show_steps(&mut self, ui: &mut Ui, board: numbered::Board, moves: &[Move]) {
        let left = &moves[self.made..];
        let place =
            if left.is_empty() { SOLVED.to_owned() } else { format!("Step {} of {}", self.made + 1, moves.len()) };
        ui.columns_const(|[words, buttons]| {
            steps::show_next(words, board, left);
            buttons.with_layout(Layout::top_down(Align::Max), |ui| {
                ui.weak(place);
                ui.horizontal(|ui| {
                    let can_go_back = self.made > 0;
                    if is_pressed(ui, widgets::main_button("Next"), Key::ArrowRight, !left.is_empty()) {
                        self.made += 1;
                    }
                    if is_pressed(ui, Button::new("Back"), Key::ArrowLeft, can_go_back) {
                        self.made -= 1;
                    }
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
        let font = theme::bold_font((0.36 * pitch).round());
        marker.painter.text(marker.tiles[cell], Align2::CENTER_CENTER, number, font, Color32::WHITE);
    }
    marker.next_moves(board.into(), moves);
}
