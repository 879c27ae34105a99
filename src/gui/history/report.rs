//! One run's card: its stars, its times, its chart, and its events with a picture of each long wait.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::{CursorIcon, Label, RichText, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use image::RgbImage;

use crate::app::history::{self, Line, length};
use crate::app::stars;
use crate::english::capitalised;
use crate::gui::messages::Job;
use crate::gui::picture::{PictureView, Shown};
use crate::gui::theme::{DISPLAY, TIGHT, Tone, bold};
use crate::gui::{chart, widgets};
use crate::store::history::Run;
use crate::store::{frames, pictures};

/// A run with more shows its latest events and those with a picture, and has the others folded away.
const EVENTS_IN_VIEW: usize = 6;
const THUMBNAIL: Vec2 = vec2(200.0, 150.0);
const TIME_WIDTH: f32 = 40.0;

/// The pictures of the waits that have come into view, by the names of their folders.
#[derive(Default)]
pub(super) struct Pictures {
    /// Where those folders are.
    pub(super) reports: PathBuf,
    opened: HashMap<String, WaitPicture>,
}

#[derive(Default)]
struct WaitPicture {
    reading: Job<Option<Arc<RgbImage>>>,
    image: Option<Arc<RgbImage>>,
    view: PictureView,
    is_enlarged: bool,
}

pub(super) fn show(ui: &mut Ui, run: &Run, pictures: &mut Pictures) {
    widgets::card(ui, |ui| {
        widgets::stack(ui, |ui| {
            ui.add(Label::new(RichText::new(history::heading(run)).small().weak()).truncate());
            ui.add(Label::new(bold(format!("{:#} stars", stars::total(run.stars())), DISPLAY)).truncate());
            let levels = history::levels(run);
            if levels.is_empty() {
                ui.label(history::boards(run.boards));
            }
            for level in levels {
                ui.label(level);
            }
        });
        let rate = format!("{:#}", stars::rate(run.stars(), run.played()));
        widgets::figures(
            ui,
            &[("Time played", length(run.played())), ("Time lost", length(run.lost())), ("Stars an hour", rate)],
        );
        if !run.chart.stars.is_empty() {
            chart::of_run(ui, &run.chart, run.started, run.length(), run.stars().total());
        }
        ui.separator();
        ui.spacing_mut().item_spacing.y = TIGHT;
        let mut lines = history::lines(run);
        let latest = lines.split_off(lines.len().saturating_sub(EVENTS_IN_VIEW));
        let is_minor = |line: &Line| line.frames.is_none() && line.at.is_some();
        if lines.iter().any(is_minor) && !widgets::fold(ui, "All events", false) {
            lines.retain(|line| !is_minor(line));
        }
        show_lines(ui, &lines, pictures);
        show_lines(ui, &latest, pictures);
        if let Some(short_waits) = history::short_waits(run) {
            widgets::small(ui, format!("And {short_waits}."));
        }
    });
}

fn show_lines(ui: &mut Ui, lines: &[Line], pictures: &mut Pictures) {
    for line in lines {
        let Some(at) = line.at else {
            widgets::small(ui, &line.text);
            continue;
        };
        widgets::beside(ui, |ui| {
            widgets::stack(ui, |ui| {
                ui.set_width(TIME_WIDTH);
                ui.add(Label::new(RichText::new(at.format("%R").to_string()).weak()).extend());
            });
            ui.vertical(|ui| {
                let colour = if line.is_trouble { Tone::Warning.colour(ui) } else { ui.visuals().text_color() };
                ui.add(Label::new(RichText::new(capitalised(&line.text)).color(colour)).wrap());
                if let Some(name) = &line.frames {
                    pictures.show(ui, name);
                }
            });
        });
    }
}

impl Pictures {
    /// It is read once it comes into view. A click makes it larger.
    fn show(&mut self, ui: &mut Ui, name: &str) {
        if !self.opened.contains_key(name)
            && !ui.is_rect_visible(ui.cursor().with_max_y(ui.cursor().top() + THUMBNAIL.y))
        {
            ui.add_space(THUMBNAIL.y);
            return;
        }
        let picture = self.opened.entry(name.to_owned()).or_insert_with(|| {
            let (reports, name) = (self.reports.clone(), name.to_owned());
            let mut picture = WaitPicture::default();
            picture.reading.start(ui.ctx(), move || {
                Some(pictures::open(&frames::latest_of(&reports, &name)?).ok()?.into_rgb().into())
            });
            picture
        });
        if let Some(image) = picture.reading.take() {
            picture.image = image;
        }
        let Some(image) = &picture.image else {
            if picture.reading.is_under_way() {
                ui.add_space(THUMBNAIL.y);
            } else {
                widgets::small(ui, "Its picture is no longer kept.");
            }
            return;
        };
        let shown = Shown::Colours(image.clone());
        let room = if picture.is_enlarged { ui.available_width() * vec2(1.0, 1.5) } else { THUMBNAIL };
        let (rect, response) = ui.allocate_exact_size(shown.size_within(room), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "What it saw"));
        widgets::mark_focus(ui, &response);
        picture.view.paint(ui, shown, rect);
        if response
            .on_hover_cursor(if picture.is_enlarged { CursorIcon::ZoomOut } else { CursorIcon::ZoomIn })
            .clicked()
        {
            picture.is_enlarged = !picture.is_enlarged;
            ui.ctx().request_repaint();
        }
    }
}
