//! The games that have been found, and the player's choice among them.

mod ways_in;

use std::sync::Arc;
use std::sync::mpsc::Receiver;

use eframe::egui::{
    Button, Context, Label, Rect, RichText, Role, ScrollArea, TextStyle, TextWrapMode, Ui, WidgetInfo, WidgetText, vec2,
};
pub(super) use ways_in::WaysIn;

use super::picture::{PictureView, Shown};
use super::preferences::Preferences;
use super::{messages, words};
use crate::app::scanner::{Places, Report, Scanner, Selection, Source};
use crate::app::{FoundGame, LiveFrame, Target, TargetError};
use crate::english::printable;

const THUMBNAIL: [f32; 2] = [104.0, 88.0];
const CAPTION_HEIGHT: f32 = 18.0;

pub(super) struct Targets {
    pub(super) scanner: Scanner,
    reports: Receiver<Report>,
    pub(super) list: Selection,
    thumbnails: Vec<PictureView>,
}

impl Targets {
    pub(super) fn new(context: &Context, sources: &[Source], preferences: &Preferences) -> Self {
        let (messenger, reports) = messages::channel(context);
        let settings = &preferences.settings;
        let scanner = Scanner::start(sources, &preferences.game, settings, move |report| messenger.send(report));
        Self { scanner, reports, list: Selection::new(sources, Target::usual(settings)), thumbnails: Vec::new() }
    }

    /// Returns where the windows are, if they have moved.
    pub(super) fn catch_up(&mut self) -> Option<Places> {
        let mut moved = None;
        for report in self.reports.try_iter() {
            match report {
                Report::Moved(places) => moved = Some(places),
                Report::Found(source, findings) => self.list.note(source, findings),
            }
        }
        moved
    }

    /// The current one's latest frame.
    pub(super) fn live(&self) -> Option<Arc<LiveFrame>> {
        self.list.current()?.live.clone()
    }

    /// Why there is no current one.
    pub(super) fn why_none(&self) -> String {
        let other = if self.list.all().count() > 0 { ", or click another game above" } else { "" };
        match (self.list.asked_for(), self.list.trouble()) {
            _ if !self.list.has_looked_everywhere() => "Looking for the game…".to_owned(),
            (Some(Target::Adb(Some(serial))), None | Some(TargetError::NoWindow { .. })) => {
                format!("{} is not connected. Check its cable or its address{other}.", printable(serial))
            }
            (Some(Target::Window(_)), None) => {
                format!("The game that you chose is not in view. Open it and its puzzle{other}.")
            }
            _ if self.list.all().any(|found| found.is_in_use) => words::IN_USE.to_owned(),
            (_, trouble) => trouble.map_or_else(words::no_game, words::sentence),
        }
    }

    /// The current one's name, or a thumbnail of each if there is a choice.
    pub(super) fn show(&mut self, ui: &mut Ui) {
        match self.list.current().filter(|_| self.list.all().count() == 1) {
            Some(only) => show_name(ui, &only.name),
            None => self.show_choices(ui),
        }
    }

    pub(super) fn show_choices(&mut self, ui: &mut Ui) {
        let all: Vec<FoundGame> = self.list.all().cloned().collect();
        let current = self.list.current().map(|found| found.target.clone());
        self.thumbnails.resize_with(all.len(), PictureView::default);
        if all.is_empty() {
            return;
        }
        ScrollArea::horizontal().show(ui, |ui| {
            ui.horizontal(|ui| {
                for (found, view) in all.iter().zip(&mut self.thumbnails) {
                    if thumbnail(ui, found, view, current.as_ref() == Some(&found.target)) {
                        self.list.pick(found.target.clone());
                        ui.ctx().request_repaint();
                    }
                }
            });
        });
    }
}

/// One that is cut short shows whole under the pointer.
pub(super) fn show_name(ui: &mut Ui, name: &str) {
    ui.add(Label::new(RichText::new(name).weak()).truncate());
}

/// Says whether it was clicked.
fn thumbnail(ui: &mut Ui, found: &FoundGame, view: &mut PictureView, is_current: bool) -> bool {
    let name = if found.is_in_use { format!("In use: {}", found.name) } else { found.name.clone() };
    let button = ui.add_sized(THUMBNAIL, Button::new("").selected(is_current)).on_hover_text(&name);
    button.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_current, &name));
    let inside = button.rect.shrink(4.0);
    let (picture, caption) = inside.split_top_bottom_at_y(inside.bottom() - CAPTION_HEIGHT);
    if let Some(live) = &found.live {
        view.paint(ui, Shown::Live(live.clone()), picture);
    }
    let name = WidgetText::from(RichText::new(name).small());
    let text = name.into_galley(ui, Some(TextWrapMode::Truncate), caption.width(), TextStyle::Small);
    let place = Rect::from_center_size(caption.center() + vec2(0.0, 1.0), text.size());
    ui.painter().galley(place.min, text, ui.visuals().text_color());
    button.clicked()
}
