//! One picture of the Arrow Puzzle, with the value that the player gives each tile.

use std::f32::consts::TAU;
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{Color32, Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo};

use crate::app::LiveFrame;
use crate::bot::Obstacle;
use crate::english::counted;
use crate::games::Refusal;
use crate::games::arrow::learn::{self, Example, LearnError};
use crate::games::arrow::{Board, Difficulty, Reader, labels};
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

pub(super) struct Lesson {
    pub(super) profile: Profile,
    pub(super) result: String,
}

pub(super) struct Rejection {
    pub(super) cause: String,
    pub(super) may_insist: bool,
}

fn rejection(cause: String) -> Rejection {
    Rejection { cause, may_insist: false }
}

impl Sample {
    pub(super) fn of(frame: Frame, reader: &Reader) -> Result<Self, String> {
        let inspection = reader.inspect(&frame, None).map_err(|refusal| match refusal {
            Refusal::OtherGame => "Only the Arrow Puzzle's tiles can be taught. Open that one.".to_owned(),
            _ if reader.finds_photo_in(&frame) => "This is a photo. Calibrate from a screenshot.".to_owned(),
            other => words::sentence(other),
        })?;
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
        let outcome = Err(Obstacle::Refused(Refusal::UnknownLook));
        Ok(Self {
            picture: Arc::new(LiveFrame { frame, at: Duration::ZERO, outcome, layout: Some(layout) }),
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
            let rect = Rect::from_center_size(marker.tiles[tile], Vec2::splat(0.86 * marker.pitch));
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

    /// The same steps as `arrowbot calibrate` takes.
    pub(super) fn learn(&self, base: Profile, insists: bool) -> Result<Lesson, Rejection> {
        let values: Vec<u8> = self.values.iter().flatten().copied().collect();
        let board = Board::new(self.difficulty, &values).map_err(|_| {
            rejection(format!(
                "{} to go: click those with a question mark.",
                counted(self.values.len() - values.len(), "tile")
            ))
        })?;
        let frame = &self.picture.frame;
        if let Some(contradiction) = labels::contradiction(frame, &self.layout, board).filter(|_| !insists) {
            let cause = format!("arrowbot is sure that the tiles show something else. {}", contradiction.slip);
            return Err(Rejection { cause, may_insist: true });
        }
        if !board.is_solvable() {
            let cause = "No taps could solve this board, so a number or the difficulty is still wrong.";
            return Err(rejection(cause.to_owned()));
        }
        let example = Example { frame: frame.clone(), layout: self.layout, board };
        let profile = learn::learn(base, &[example]).map_err(|error| match error {
            LearnError::MissingValue(_, value) => rejection(format!(
                "No tile is marked {}. Check your numbers, or take a board that has every kind of tile.",
                value + 1
            )),
            other => rejection(words::sentence(other)),
        })?;
        let reading = Reader::with(profile.clone(), Some(self.difficulty)).read_capture(frame);
        let least = reading
            .map_err(|refusal| rejection(words::sentence(refusal)))?
            .confidences()
            .iter()
            .copied()
            .fold(1.0, f32::min);
        Ok(Lesson {
            profile,
            result: format!("It now reads every tile as marked, with a confidence of {:.0}%.", 100.0 * least),
        })
    }
}
