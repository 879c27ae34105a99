//! Draws on a board: its tiles, the moves that are left, and the button.

use eframe::egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, emath::Rot2, vec2};

use super::picture::Canvas;
use super::theme;
use crate::app::LiveFrame;
use crate::games::arrow::Solution;
use crate::games::arrow::overlay::COUNTS;
use crate::games::{AnyBoard, Course, Move};
use crate::imaging::{Area, Pixel};
use crate::vision::{Layout, Outline};

pub(super) const SURE: Color32 = Color32::from_rgb(64, 220, 130);
pub(super) const UNSURE: Color32 = Color32::from_rgb(255, 110, 100);
pub(super) const NEXT: Color32 = Color32::from_rgb(253, 224, 71);
/// For the next move and the two after it.
pub(super) const IN_TURN: [Color32; 3] = [NEXT, Color32::from_rgb(125, 211, 252), Color32::from_rgb(249, 168, 212)];
/// Where on its tile each of those has its badge, in pitches. Three on one tile do not touch.
const CORNERS: [Vec2; 3] = [vec2(-0.34, -0.34), vec2(0.34, -0.34), vec2(-0.34, 0.34)];
/// How far beside the numbers a drag's arrow runs, in pitches.
const LANE: f32 = 0.31;
pub(super) const INK: Color32 = Color32::from_rgb(24, 22, 28);
const BUTTON: Color32 = Color32::from_rgb(90, 180, 255);

/// Lengths that are given to it are in pitches.
pub(super) struct Marker<'a> {
    pub(super) painter: &'a Painter,
    pub(super) shape: Outline,
    pub(super) tiles: Vec<Pos2>,
    pub(super) pitch: f32,
}

/// A course is drawn only if it begins at the board in the picture. Where its order matters, `ahead` moves of it are.
pub(super) fn draw(canvas: &Canvas, live: &LiveFrame, course: Option<&Course>, ahead: usize) {
    let Some(layout) = &live.layout else { return };
    let marker = Marker::new(canvas, layout);
    if live.outcome.is_ok() {
        (0..marker.tiles.len()).for_each(|tile| marker.outline(tile, Stroke::new(1.0, SURE)));
        layout.button_area().into_iter().for_each(|area| box_button(canvas, area));
    }
    match course.filter(|course| live.outcome.as_ref() == Ok(&course.board)) {
        Some(Course { board: AnyBoard::Arrow(board), moves }) => {
            Solution::of(board, moves).taps().iter().enumerate().for_each(|(tile, &taps)| marker.count(tile, taps));
        }
        Some(Course { board, moves }) => marker.next_moves(*board, &moves[..moves.len().min(ahead)]),
        None => {}
    }
}

fn box_button(canvas: &Canvas, area: Area) {
    let corners = [Pixel::new(area.left, area.top), Pixel::new(area.right, area.bottom)];
    let rect = Rect::from_points(&corners.map(|corner| canvas.place(corner)));
    canvas.painter.rect_stroke(rect, 2.0, Stroke::new(1.5, BUTTON), StrokeKind::Middle);
}

/// A disc with a short text on it. `radius` is in points.
pub(super) fn badge(painter: &Painter, centre: Pos2, radius: f32, colour: Color32, text: &str) {
    painter.circle(centre, radius, colour, Stroke::new(1.0, INK));
    // Whole sizes keep the font's cache small.
    painter.text(centre, Align2::CENTER_CENTER, text, theme::bold_font((1.35 * radius).round().max(1.0)), INK);
}

impl<'a> Marker<'a> {
    pub(super) fn new(canvas: &'a Canvas, Layout { grid, .. }: &Layout) -> Self {
        let tiles = grid.tiles().into_iter().map(|tile| canvas.place(tile)).collect();
        Self { painter: &canvas.painter, shape: grid.outline, tiles, pitch: canvas.points(grid.pitch()) }
    }

    /// A square round a tile's centre.
    pub(super) fn square(&self, tile: usize, side: f32) -> Rect {
        Rect::from_center_size(self.tiles[tile], Vec2::splat(side * self.pitch))
    }

    pub(super) fn outline(&self, tile: usize, stroke: Stroke) {
        let rect = self.square(tile, 0.95);
        match self.shape {
            Outline::Round => self.painter.circle_stroke(rect.center(), rect.width() / 2.0 - stroke.width, stroke),
            Outline::Square => self.painter.rect_stroke(rect, 0.1 * self.pitch, stroke, StrokeKind::Inside),
        };
    }

    pub(super) fn badge(&self, centre: Pos2, radius: f32, colour: Color32, text: &str) {
        badge(self.painter, centre, radius * self.pitch, colour, text);
    }

    /// Says how often to tap a tile, unless that is never.
    pub(super) fn count(&self, tile: usize, taps: u8) {
        if let Some(index) = taps.checked_sub(1) {
            let [red, green, blue] = COUNTS[usize::from(index)].0;
            self.badge(self.tiles[tile], 0.36, Color32::from_rgb(red, green, blue), &taps.to_string());
        }
    }

    /// Outlines the next move's tile, with an arrow if it is a drag. Each of up to three gets a badge on the number that its
    /// words name, which may have moved by then. So a later drag has no arrow.
    pub(super) fn next_moves(&self, board: AnyBoard, moves: &[Move]) {
        let Some(&Move { from, to }) = moves.first() else { return };
        self.outline(from, Stroke::new((0.06 * self.pitch).max(2.5), NEXT));
        if from != to {
            let way = (self.tiles[to] - self.tiles[from]).normalized() * self.pitch;
            let beside = LANE * way.yx().abs();
            self.arrow(self.tiles[from] + beside, self.tiles[to] + beside, NEXT);
        }
        if moves.len() == 1 {
            return;
        }
        for (turn, tile) in named_tiles(board, moves).enumerate() {
            let centre = self.tiles[tile] + self.pitch * CORNERS[turn];
            self.badge(centre, (9.0 / self.pitch).clamp(0.15, 0.21), IN_TURN[turn], &(turn + 1).to_string());
        }
    }

    fn arrow(&self, tail: Pos2, tip: Pos2, colour: Color32) {
        let barb = |angle: f32| tip - Rot2::from_angle(angle) * (tip - tail).normalized() * 0.17 * self.pitch;
        for stroke in [Stroke::new(0.11 * self.pitch, INK), Stroke::new(0.06 * self.pitch, colour)] {
            self.painter.line_segment([tail, tip], stroke);
            self.painter.line(vec![barb(0.7), tip, barb(-0.7)], stroke);
        }
    }
}

/// Where the number lies now that each of the next moves will take hold of.
fn named_tiles(board: AnyBoard, moves: &[Move]) -> impl Iterator<Item = usize> {
    moves.iter().take(IN_TURN.len()).enumerate().filter_map(move |(turn, next)| {
        let number = board.after(&moves[..turn]).values()[next.from];
        board.values().iter().position(|&other| other == number)
    })
}

#[test]
fn each_badge_is_on_the_number_that_its_step_names() {
    use crate::games::{Puzzle, numbered};

    let random = &mut fastrand::Rng::with_seed(1);
    for variant in [numbered::Variant::ALL[0], numbered::Variant::ALL[3]].repeat(10) {
        let Course { board, moves } = Course::of(Puzzle::from(variant).scrambled(random));
        let AnyBoard::Numbered(numbers) = board else { panic!() };
        let marked: Vec<String> = named_tiles(board, &moves).map(|tile| board.values()[tile].to_string()).collect();
        let steps = numbered::steps(numbers, &moves).into_iter().take(3);
        let named: Vec<String> = steps.map(|step| step.to_string().split(' ').nth(1).unwrap().to_owned()).collect();
        assert_eq!(marked, named);
    }
}
