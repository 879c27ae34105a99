//! Draws on a live picture: the tiles, the moves that are left, and the button.

use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Stroke, StrokeKind, Vec2, emath::Rot2, vec2};

use super::picture::Canvas;
use crate::app::LiveFrame;
use crate::games::arrow::Solution;
use crate::games::arrow::overlay::COUNTS;
use crate::games::{AnyBoard, Course, Move};
use crate::imaging::Pixel;
use crate::vision::{Layout, Outline};

pub(super) const SURE: Color32 = Color32::from_rgb(64, 220, 130);
pub(super) const UNSURE: Color32 = Color32::from_rgb(255, 110, 100);
pub(super) const NEXT: Color32 = Color32::from_rgb(253, 224, 71);
const BUTTON: Color32 = Color32::from_rgb(90, 180, 255);
const INK: Color32 = Color32::from_rgb(24, 22, 28);

/// Lengths that are given to it are in pitches.
pub(super) struct Marker<'a> {
    canvas: &'a Canvas,
    layout: &'a Layout,
    pub(super) tiles: Vec<Pos2>,
    pub(super) pitch: f32,
}

/// A course is drawn only if it begins at the board in the picture.
pub(super) fn draw(canvas: &Canvas, live: &LiveFrame, course: Option<&Course>) {
    let Some(layout) = &live.layout else { return };
    let marker = Marker::new(canvas, layout);
    if live.outcome.is_ok() {
        (0..marker.tiles.len()).for_each(|tile| marker.outline(tile, Stroke::new(1.0, SURE)));
        marker.button();
    }
    match course.filter(|course| live.outcome.as_ref() == Ok(&course.board)) {
        Some(Course { board: AnyBoard::Arrow(board), moves }) => {
            let solution = Solution::of(board, moves);
            for (&centre, &count) in marker.tiles.iter().zip(solution.taps()).filter(|(_, count)| **count > 0) {
                let [red, green, blue] = COUNTS[usize::from(count - 1)].0;
                marker.badge(centre, 0.36, Color32::from_rgb(red, green, blue), &count.to_string());
            }
        }
        Some(Course { moves, .. }) => moves.first().into_iter().for_each(|&next| marker.next_move(next)),
        None => {}
    }
}

impl<'a> Marker<'a> {
    pub(super) fn new(canvas: &'a Canvas, layout: &'a Layout) -> Self {
        let tiles = layout.grid.tiles().into_iter().map(|tile| canvas.place(tile)).collect();
        Self { canvas, layout, tiles, pitch: canvas.points(layout.grid.pitch()) }
    }

    pub(super) fn outline(&self, tile: usize, stroke: Stroke) {
        let rect = Rect::from_center_size(self.tiles[tile], Vec2::splat(0.95 * self.pitch));
        match self.layout.grid.outline {
            Outline::Round => {
                self.canvas.painter.circle_stroke(rect.center(), rect.width() / 2.0 - stroke.width, stroke)
            }
            Outline::Square => self.canvas.painter.rect_stroke(rect, 0.1 * self.pitch, stroke, StrokeKind::Inside),
        };
    }

    pub(super) fn badge(&self, centre: Pos2, radius: f32, colour: Color32, text: &str) {
        let (painter, radius) = (&self.canvas.painter, radius * self.pitch);
        painter.circle(centre, radius, colour, Stroke::new(1.0, INK));
        // Twice, side by side, since the window's font has no bold. Whole sizes keep its cache small.
        for shift in [-0.3, 0.3] {
            let font = FontId::proportional((1.5 * radius).round().max(1.0));
            painter.text(centre + vec2(shift, 0.0), Align2::CENTER_CENTER, text, font, INK);
        }
    }

    fn button(&self) {
        if let Some(area) = self.layout.button_area() {
            let corners = [Pixel::new(area.left, area.top), Pixel::new(area.right, area.bottom)];
            let rect = Rect::from_points(&corners.map(|corner| self.canvas.place(corner)));
            self.canvas.painter.rect_stroke(rect, 2.0, Stroke::new(1.5, BUTTON), StrokeKind::Middle);
        }
    }

    /// The tiles change places with every move, so only the next one can be marked.
    fn next_move(&self, Move { from, to }: Move) {
        self.outline(from, Stroke::new((0.08 * self.pitch).max(3.0), NEXT));
        if from == to {
            return;
        }
        let way = (self.tiles[to] - self.tiles[from]).normalized() * self.pitch;
        // Beside the numbers, which it would hide.
        let (tail, tip) = (self.tiles[from] + 0.3 * way.rot90(), self.tiles[to] + 0.3 * way.rot90());
        let barb = |angle: f32| tip - Rot2::from_angle(angle) * way * 0.22;
        for stroke in [Stroke::new(0.14 * self.pitch, INK), Stroke::new(0.08 * self.pitch, NEXT)] {
            self.canvas.painter.line_segment([tail, tip], stroke);
            self.canvas.painter.line(vec![barb(0.7), tip, barb(-0.7)], stroke);
        }
    }
}
