//! Two small charts of stars: a curve for the run, and a bar for each day.

use std::time::Duration;

use chrono::NaiveDate;
use eframe::egui::{Align2, Rect, Sense, TextStyle, Ui, pos2, vec2};

use crate::app::stars;
use crate::games::Stars;
use crate::gui::theme;

const HEIGHT: f32 = 52.0;
/// About one for each two points of the chart's width.
const MOST_POINTS: usize = 200;

/// The stars so far, from time to time. A long run is thinned out evenly.
#[derive(Default)]
pub(super) struct Curve(Vec<(Duration, u64)>);

/// Returns the part to draw in.
fn ground(ui: &mut Ui, caption: &str) -> Rect {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let (font, colour) = (TextStyle::Small.resolve(ui.style()), ui.visuals().weak_text_color());
    ui.painter().rect_filled(rect, theme::CORNER, ui.visuals().faint_bg_color);
    ui.painter().text(rect.min + vec2(6.0, 3.0), Align2::LEFT_TOP, caption, font, colour);
    rect.shrink(6.0)
}

impl Curve {
    pub(super) fn add(&mut self, time: Duration, stars: u64) {
        if self.0.len() >= MOST_POINTS {
            // Each slice is made of whole earlier ones, or the gaps between old points would keep widening.
            let slice = (2 * time.as_millis() / MOST_POINTS as u128 + 1).next_power_of_two();
            self.0.dedup_by_key(|(at, _)| at.as_millis() / slice);
        }
        self.0.push((time, stars));
    }

    pub(super) fn show(&self, ui: &mut Ui) {
        let Some(&(time, stars)) = self.0.last() else {
            ground(ui, "No stars in this run yet");
            return;
        };
        let rect =
            ground(ui, &format!("Stars over {}", humantime::format_duration(Duration::from_secs(time.as_secs()))));
        let place = |&(at, so_far): &(Duration, u64)| {
            let (across, up) = (at.as_secs_f32() / time.as_secs_f32().max(0.001), so_far as f32 / stars.max(1) as f32);
            rect.left_bottom() + vec2(across * rect.width(), -up * rect.height())
        };
        let points = [rect.left_bottom()].into_iter().chain(self.0.iter().map(place)).collect();
        ui.painter().line(points, (2.0, ui.visuals().hyperlink_color));
    }
}

pub(super) fn bars(ui: &mut Ui, days: &[(NaiveDate, Stars)]) {
    let best = days.iter().map(|&(_, stars)| stars).max_by_key(|stars| stars.total()).filter(|best| best.total() > 0);
    let caption =
        best.map_or_else(|| "No stars on these days".to_owned(), |best| format!("Best day: {}", stars::total(best)));
    let mut rect = ground(ui, &caption);
    rect.min.y += 14.0;
    let width = rect.width() / days.len() as f32;
    for (index, &(day, earned)) in days.iter().enumerate() {
        let column =
            Rect::from_min_size(pos2(rect.left() + index as f32 * width, rect.top()), vec2(width, rect.height()));
        let height = best.map_or(0.0, |best| rect.height() * earned.total() as f32 / best.total() as f32).max(1.0);
        let bar = column.shrink2(vec2(2.0, 0.0)).with_min_y(rect.bottom() - height);
        ui.painter().rect_filled(bar, 1.0, ui.visuals().hyperlink_color);
        ui.interact(column, ui.scope_id().with(index), Sense::hover())
            .on_hover_text(format!("{day}: {}", stars::named(earned)));
    }
}

#[test]
fn a_night_keeps_few_points_from_all_over_it() {
    let mut curve = Curve::default();
    (1..=30_000).for_each(|second| curve.add(Duration::from_secs(second), second));
    assert!(curve.0.len() <= MOST_POINTS && curve.0.windows(2).all(|pair| pair[1].1 - pair[0].1 < 30_000 / 25));
}
