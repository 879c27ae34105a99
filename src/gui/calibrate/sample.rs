//! One picture of the Arrow Puzzle, with the value that the player gives each tile.

use std::f32::consts::TAU;
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{Color32, Role, Sense, Stroke, Ui, WidgetInfo};

use crate::app::LiveFrame;
use crate::app::calibration::{self, CalibrationError, Lesson};
use crate::bot::Obstacle;
use crate::games::Mistake;
use crate::games::arrow::learn::Example;
use crate::games::arrow::{Board, Difficulty, Reader};
use crate::gui::marks::{self, Marker};
use crate::gui::picture::{PictureView, Shown};
use crate::gui::words;
use crate::imaging::{Frame, Pitches};
use crate::vision::{Layout, Profile, TileInk};

/// In pitches. A value's badge lies where an arrow of that value points, and leaves the tile's own sign free.
const BADGE_REACH: f32 = 0.32;
const BADGE_RADIUS: f32 = 0.17;

#[derive(Clone)]
pub(super) struct Sample {
    picture: Arc<LiveFrame>,
    layout: Layout,
    pub(super) difficulty: Difficulty,
    /// `None` where it was not read for sure, and the player has not said.
    values: Vec<Option<u8>>,
    /// For each tile, the first one that shows the same sign.
    kinds: Vec<usize>,
    pub(super) links_alike: bool,
}

impl Sample {
    pub(super) fn of(frame: Frame, reader: &Reader) -> Result<Self, String> {
        let inspection = calibration::inspect(&frame, reader).map_err(|cause| words::sentence(&cause))?;
        let (layout, shape) = (inspection.layout, inspection.layout.grid.shape);
        let hardest = Difficulty::on(shape).last().expect("only the game's shapes are found");
        let (difficulty, values) = match (&inspection.reading, &inspection.tiles) {
            (Ok(reading), _) => {
                (reading.board().difficulty(), reading.board().values().iter().copied().map(Some).collect())
            }
            (_, Some(tiles)) => (hardest, tiles.sure_values()),
            (_, None) => (hardest, vec![None; shape.tile_count()]),
        };
        let inks: Vec<TileInk> = (0..shape.tile_count()).map(|tile| TileInk::of(&frame, &layout, tile)).collect();
        let kind = |(tile, ink): (usize, &TileInk)| inks.iter().position(|other| other.is_same(ink)).unwrap_or(tile);
        let outcome = inspection.reading.map(|reading| reading.board().into()).map_err(Obstacle::Refused);
        Ok(Self {
            picture: Arc::new(LiveFrame {
                date: std::time::SystemTime::now(),
                frame,
                at: Duration::ZERO,
                outcome,
                layout: Some(layout),
            }),
            layout,
            difficulty,
            values,
            kinds: inks.iter().enumerate().map(kind).collect(),
            links_alike: inspection.tiles.is_none(),
        })
    }

    pub(super) fn levels(&self) -> impl Iterator<Item = Difficulty> + use<> {
        Difficulty::on(self.layout.grid.shape)
    }

    pub(super) fn set_difficulty(&mut self, difficulty: Difficulty) {
        self.difficulty = difficulty;
        self.values.iter_mut().flatten().for_each(|value| *value = (*value).min(difficulty.states() - 1));
    }

    fn step(&mut self, tile: usize) {
        let next = self.values[tile].map_or(0, |value| (value + 1) % self.difficulty.states());
        for other in 0..self.values.len() {
            if other == tile || self.links_alike && self.kinds[other] == self.kinds[tile] {
                self.values[other] = Some(next);
            }
        }
    }

    /// Says whether a tile was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, view: &mut PictureView, height: f32) -> bool {
        let (canvas, layout) = (view.show(ui, Shown::Live(self.picture.clone()), height), self.layout);
        let (marker, mut clicked) = (Marker::new(&canvas, &layout), None);
        for (tile, place) in layout.grid.shape.centres().into_iter().enumerate() {
            let rect = marker.square(tile, 0.86);
            let response = ui.interact(rect, ui.scope_id().with(("tile", tile)), Sense::click());
            let shown = self.values[tile].map_or("?".to_owned(), |value| (value + 1).to_string());
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Button, true, format!("{}: {shown}", layout.grid.shape.describe(tile)))
            });
            clicked = clicked.or(response.clicked().then_some(tile));

            let colour = if self.values[tile].is_some() { marks::SURE } else { marks::UNSURE };
            let is_aimed_at = response.hovered() || response.has_focus();
            marker.outline(tile, if is_aimed_at { Stroke::new(3.0, marks::NEXT) } else { Stroke::new(1.0, colour) });
            let (sine, cosine) =
                (TAU * f32::from(self.values[tile].unwrap_or(0)) / f32::from(self.difficulty.states())).sin_cos();
            let badge = layout.grid.pixel(place + Pitches::new(BADGE_REACH * sine, -BADGE_REACH * cosine));
            marker.badge(canvas.place(badge), BADGE_RADIUS, colour.lerp_to_gamma(Color32::WHITE, 0.3), &shown);
        }
        clicked.inspect(|&tile| self.step(tile)).is_some()
    }

    pub(super) fn learn(&self, base: Profile, insists: bool) -> Result<Lesson, CalibrationError> {
        let values: Vec<u8> = self.values.iter().flatten().copied().collect();
        let board = Board::new(self.difficulty, &values)
            .map_err(|_| CalibrationError::Mislabelled(Mistake::Unfilled(self.values.len() - values.len())))?;
        let example = Example { frame: self.picture.frame.clone(), layout: self.layout, board };
        calibration::learn(base, &[example], insists).map_err(|rejection| rejection.cause)
    }
}
