//! Two charts of stars: a curve for the run with its waits and pauses marked, and a bar for each day.

use std::ops::RangeInclusive;
use std::time::Duration;

use chrono::{NaiveDate, TimeDelta};
use eframe::egui::{Color32, FontId, Sense, StrokeKind, Ui, Vec2};
use egui_plot::{AxisHints, Bar, BarChart, GridMark, Line, Plot, Span};

use super::theme::{TIGHT, Tone};
use super::widgets;
use crate::app::stars;
use crate::english::counted;
use crate::games::Stars;
use crate::store::history::{Chart, LocalTime};

const HEIGHT: f32 = 96.0;
/// In seconds. A new run begins at the left of so wide a chart.
const SHORTEST_SPAN: f64 = 30.0;
/// The seconds between two marks of the time axis. The first that gives at most `MOST_TIMES` marks is taken.
const TIME_STEPS: [u32; 13] = [10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 14_400, 21_600, 43_200, 86_400];
const MOST_TIMES: f64 = 5.0;
/// The share of the highest value that stays free above it.
const HEADROOM: f64 = 0.15;
/// The opacity of the band that marks a wait or a pause.
const SHADE: f32 = 0.3;

/// `total` is the run's stars at its end, which is `length` after it `started`.
pub(super) fn of_run(ui: &mut Ui, chart: &Chart, started: LocalTime, length: Duration, total: u64) {
    let end = length.as_secs_f64();
    let across = 0.0..=end.max(SHORTEST_SPAN);
    let step = time_step(*across.end());
    let form = if step < 60.0 {
        "%T"
    } else if step < 21_600.0 {
        "%R"
    } else {
        "%a %R"
    };
    let label = move |at: f64| {
        let time = started.checked_add_signed(TimeDelta::try_milliseconds((1000.0 * at).round() as i64 + 1)?)?;
        Some(time.format(form).to_string())
    };
    // Marks fall on round times of the player's clock.
    let marks = marks_in(&across, step, -(started.naive_local().and_utc().timestamp_millis() as f64) / 1000.0);

    // The curve is level from the last claim before each break to its end, and up to now.
    let stars_at = |time: f64| chart.stars.iter().rfind(|(at, _)| *at <= time).map_or(0, |&(_, stars)| stars);
    let level = chart.waits.iter().chain(&chart.pauses).map(|&(_, to)| (to, stars_at(to)));
    let all = chart.stars.iter().copied().chain(level).chain([(0.0, 0), (end, total)]);
    let mut points: Vec<[f64; 2]> = all.map(|(at, stars)| [at, stars as f64]).collect();
    points.sort_by(|one, other| one[0].total_cmp(&other[0]));
    points.dedup();

    // The highest label stands out above the plot.
    ui.add_space(TIGHT);
    let accent = ui.visuals().hyperlink_color;
    let shades =
        [("waiting", &chart.waits, Tone::Warning.colour(ui)), ("paused", &chart.pauses, Tone::Quiet.colour(ui))];
    let plot = plot(ui, "run", across, total, marks, label).show(ui, |plot| {
        for (_, spans, colour) in shades {
            for &(from, to) in spans {
                plot.span(
                    Span::new("", from..=to).fill(colour.gamma_multiply(SHADE)).border_color(colour).border_width(0.5),
                );
            }
        }
        let curve = Line::new("", points).color(accent).width(2.0).fill(0.0).fill_alpha(0.12);
        plot.line(curve.allow_band(false).allow_hover(false));
    });
    plot.response.accessible_name(format!("Chart of the run, with {}", counted(chart.waits.len(), "wait")));
    if chart.waits.len() + chart.pauses.len() > 0 {
        widgets::beside(ui, |ui| {
            for (name, _, colour) in shades.into_iter().filter(|(_, spans, _)| !spans.is_empty()) {
                legend(ui, name, colour);
            }
        });
    }
}

/// Names a shade. It stands outside the plot, where the curve cannot cross it.
fn legend(ui: &mut Ui, name: &str, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
    ui.painter().rect(rect.shrink(2.0), 2.0, colour.gamma_multiply(SHADE), (1.0, colour), StrokeKind::Inside);
    widgets::small(ui, name);
}

pub(super) fn of_days(ui: &mut Ui, days: &[(NaiveDate, Stars)]) {
    let (last, highest) = (days.len() as f64 - 1.0, days.iter().map(|(_, stars)| stars.total()).max().unwrap_or(0));
    let across = -0.6..=last + 0.6;
    // The last mark is at yesterday, so that its date has room.
    let marks = marks_in(&(1.0..=last), 3.0, last - 1.0);
    let label = |index: f64| days.get(index as usize).map(|(day, _)| day.format("%-d %b").to_string());
    let bar = |(index, &(day, earned)): (usize, &(NaiveDate, Stars))| {
        Bar::new(index as f64, earned.total() as f64).width(0.7).name(format!(
            "{}: {}",
            day.format("%a %-d %b"),
            stars::named(earned)
        ))
    };
    let bars = BarChart::new("", days.iter().enumerate().map(bar).collect()).color(ui.visuals().hyperlink_color);
    let bars = bars.element_formatter(Box::new(|bar, _| bar.name.clone()));
    plot(ui, "days", across, highest, marks, label).show_x(true).show(ui, |plot| plot.bar_chart(bars));
}

/// A plot with its axes, which cannot be dragged or zoomed.
fn plot<'a>(
    ui: &Ui,
    name: &str,
    across: RangeInclusive<f64>,
    highest: u64,
    marks: Vec<GridMark>,
    label: impl Fn(f64) -> Option<String> + 'a,
) -> Plot<'a> {
    let up = 0.0..=(1.0 + HEADROOM) * highest.max(10) as f64;
    let levels = marks_in(&up, round_step(*up.end()), 0.0);
    let styled = |axis: AxisHints<'a>| {
        axis.label_spacing(0.0..=1.0)
            .tick_label_font(FontId::proportional(11.0))
            .tick_label_color(ui.visuals().weak_text_color())
    };
    // A label at the very edge would be cut off.
    let edge = 0.06 * (across.end() - across.start());
    let clear = across.start() + edge..=across.end() - edge;
    let times = AxisHints::new_x()
        .formatter(move |mark, _| label(mark.value).filter(|_| clear.contains(&mark.value)).unwrap_or_default());
    Plot::new(ui.scope_id().with(name))
        .show_background(false)
        .height(HEIGHT)
        .reset()
        .default_x_bounds(*across.start(), *across.end())
        .default_y_bounds(*up.start(), *up.end())
        .x_grid_spacer(move |_| marks.clone())
        .y_grid_spacer(move |_| levels.clone())
        .grid_color(ui.visuals().weak_text_color().gamma_multiply(0.3))
        .custom_x_axes(vec![styled(times).min_thickness(14.0)])
        .custom_y_axes(vec![
            styled(AxisHints::new_y().formatter(|mark, _| stars::short(mark.value))).min_thickness(34.0),
        ])
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .show_crosshair(false)
        .show_x(false)
        .show_y(false)
}

/// A mark at every `step` from `origin`, in either direction.
fn marks_in(range: &RangeInclusive<f64>, step: f64, origin: f64) -> Vec<GridMark> {
    let counts = ((range.start() - origin) / step).ceil() as i64..=((range.end() - origin) / step).floor() as i64;
    counts.map(|count| GridMark { value: origin + count as f64 * step, step_size: step }).collect()
}

fn time_step(span: f64) -> f64 {
    let step = TIME_STEPS.into_iter().map(f64::from).find(|step| span / step <= MOST_TIMES);
    step.unwrap_or_else(|| 86_400.0 * (span / 86_400.0 / MOST_TIMES).ceil())
}

/// 1, 2 or 5 with some zeros, so that at most three steps reach `top`.
fn round_step(top: f64) -> f64 {
    let unit = 10_f64.powf((top / 4.0).log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|factor| factor * unit).find(|step| top / step < 4.0).unwrap_or(10.0 * unit)
}

#[test]
fn the_axes_have_a_few_round_marks_whatever_the_run() {
    let levels = |top: f64| {
        marks_in(&(0.0..=top), round_step(top), 0.0)
            .iter()
            .map(|mark| stars::short(mark.value))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!([11.5, 1700.0, 499_100.0, 4e6].map(levels), ["0 5 10", "0 500 1k 1.5k", "0 200k 400k", "0 2M 4M"]);
    assert_eq!([30.0, 200.0, 8.0 * 3600.0, 30.0 * 86_400.0].map(time_step), [10.0, 60.0, 7200.0, 6.0 * 86_400.0]);
}
