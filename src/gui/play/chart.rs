//! Two charts of stars: a curve for the run with its waits and pauses marked, and a bar for each day.

use std::ops::RangeInclusive;

use chrono::{DateTime, Local, NaiveDate};
use eframe::egui::{Color32, FontId, Sense, StrokeKind, Ui, Vec2, Visuals};
use egui_plot::{AxisHints, Bar, BarChart, GridMark, Line, Plot, Span};

use crate::app::run_state::{Break, BreakCause, Time};
use crate::app::{RunState, stars};
use crate::english::counted;
use crate::games::Stars;
use crate::gui::theme;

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

pub(super) fn of_run(ui: &mut Ui, run: &RunState) {
    let seconds = |time: Time| time.timestamp_millis() as f64 / 1000.0;
    let now = run.now();
    let (latest, stars) = (now.local, run.totals.stars.total());
    let across = seconds(run.started)..=seconds(latest).max(seconds(run.started) + SHORTEST_SPAN);
    let step = time_step(across.end() - across.start());
    let form = if step < 60.0 {
        "%T"
    } else if step < 21_600.0 {
        "%R"
    } else {
        "%a %R"
    };
    let label = move |at: f64| {
        DateTime::from_timestamp(at as i64, 0).map(|at| at.with_timezone(&Local).format(form).to_string())
    };
    // Marks fall on round times of the local clock.
    let marks = marks_in(&across, step, -f64::from(latest.offset().local_minus_utc()));

    // The curve is level from the last claim before each break to its end, and up to now.
    let claims = || run.curve.points.iter().map(|&(at, stars)| (at.local, stars));
    let stars_at = |time: Time| claims().rfind(|(at, _)| *at <= time).map_or(0, |(_, stars)| stars);
    let level = run.breaks.until(now).map(|Break { to, .. }| (to.local, stars_at(to.local)));
    let mut points: Vec<(Time, u64)> = claims().chain(level).chain([(run.started, 0), (latest, stars)]).collect();
    points.sort();
    points.dedup();
    let points: Vec<[f64; 2]> = points.into_iter().map(|(at, stars)| [seconds(at), stars as f64]).collect();

    let visuals = ui.visuals().clone();
    let plot = plot(ui, "run", across, stars, marks, label).show(ui, |plot| {
        for Break { cause, from, to } in run.breaks.until(now) {
            let colour = colour_of(cause, &visuals);
            let span = Span::new("", seconds(from.local)..=seconds(to.local));
            plot.span(span.fill(colour.gamma_multiply(SHADE)).border_color(colour).border_width(0.5));
        }
        plot.line(Line::new("", points).color(visuals.hyperlink_color).width(2.0).allow_band(false).allow_hover(false));
    });
    let waits = run.breaks.until(now).filter(|found| found.cause == BreakCause::Wait).count();
    plot.response.accessible_name(format!("Chart of this run, with {}", counted(waits, "wait")));
}

/// Names the shades that the run's chart has. It stands outside the plot, where the curve cannot cross it.
pub(super) fn legend(ui: &mut Ui, run: &RunState) {
    for (cause, name) in [(BreakCause::Pause, "paused"), (BreakCause::Wait, "waiting")] {
        if run.breaks.until(run.now()).any(|found| found.cause == cause) {
            ui.add_space(8.0);
            theme::small(ui, name);
            let (colour, (rect, _)) =
                (colour_of(cause, ui.visuals()), ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover()));
            ui.painter().rect(rect, 0.0, colour.gamma_multiply(SHADE), (1.0, colour), StrokeKind::Inside);
        }
    }
}

fn colour_of(cause: BreakCause, visuals: &Visuals) -> Color32 {
    match cause {
        BreakCause::Wait => visuals.warn_fg_color,
        BreakCause::Pause => visuals.weak_text_color().gamma_multiply(0.6),
    }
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
    Plot::new(name)
        .height(HEIGHT)
        .reset()
        .default_x_bounds(*across.start(), *across.end())
        .default_y_bounds(*up.start(), *up.end())
        .x_grid_spacer(move |_| marks.clone())
        .y_grid_spacer(move |_| levels.clone())
        .grid_color(ui.visuals().weak_text_color().gamma_multiply(0.3))
        .custom_x_axes(vec![styled(times).min_thickness(14.0)])
        .custom_y_axes(vec![styled(AxisHints::new_y().formatter(|mark, _| short(mark.value))).min_thickness(34.0)])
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

/// Such as "500", "1.5k" or "20M".
fn short(value: f64) -> String {
    let (unit, letter) = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|&(unit, _)| value >= unit)
        .unwrap_or((1.0, ""));
    format!("{}{letter}", value / unit)
}

#[test]
fn the_axes_have_a_few_round_marks_whatever_the_run() {
    let levels = |top: f64| {
        marks_in(&(0.0..=top), round_step(top), 0.0).iter().map(|mark| short(mark.value)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!([11.5, 1700.0, 499_100.0, 4e6].map(levels), ["0 5 10", "0 500 1k 1.5k", "0 200k 400k", "0 2M 4M"]);
    assert_eq!([30.0, 200.0, 8.0 * 3600.0, 30.0 * 86_400.0].map(time_step), [10.0, 60.0, 7200.0, 6.0 * 86_400.0]);
}
