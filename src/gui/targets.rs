//! The games that have been found, and the player's choice among them.

mod ways_in;

use std::sync::Arc;
use std::sync::mpsc::Receiver;

use eframe::egui::{Button, Context, Label, RichText, Role, TextStyle, TextWrapMode, Ui, WidgetInfo, WidgetText, vec2};
use lucide_icons::Icon;
use ways_in::WaysIn;

use super::picture::{PictureView, Shown};
use super::preferences::Preferences;
use super::theme::{BODY, GAP, TIGHT};
use super::{messages, widgets, words};
use crate::app::scanner::{Places, Report, Scanner, Selection, Source};
use crate::app::{FoundGame, LiveFrame, Target, TargetError};
use crate::device::Description;
use crate::english::printable;
use crate::messages::Explain;

/// A game's button in the choice. There are two to a row.
const CHOICE_HEIGHT: f32 = 48.0;
const THUMBNAIL_WIDTH: f32 = 36.0;

pub(super) struct Targets {
    pub(super) scanner: Scanner,
    reports: Receiver<Report>,
    pub(super) list: Selection,
    pub(super) ways_in: WaysIn,
    /// Set when the player chooses another game, until it is taken from here.
    pub(super) has_other_pick: bool,
    /// Whether the player has opened the practice game, and it has yet to be found.
    awaits_practice: bool,
    thumbnails: Vec<PictureView>,
}

impl Targets {
    pub(super) fn new(context: &Context, sources: &[Source], preferences: &Preferences) -> Self {
        let (messenger, reports) = messages::channel(context);
        let settings = &preferences.settings;
        Self {
            scanner: Scanner::start(sources, &preferences.game, settings, move |report| messenger.send(report)),
            reports,
            list: Selection::new(sources, Target::usual(settings)),
            ways_in: WaysIn::default(),
            has_other_pick: false,
            awaits_practice: false,
            thumbnails: Vec::new(),
        }
    }

    /// For when the settings have changed. What the player has picked or opened stays.
    pub(super) fn search_anew(&mut self, context: &Context, sources: &[Source], preferences: &Preferences) {
        let earlier = std::mem::replace(self, Self::new(context, sources, preferences));
        self.list.keep_pick_of(&earlier.list);
        self.ways_in = earlier.ways_in;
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
        if self.ways_in.has_opened_practice() {
            self.has_other_pick = true;
            self.awaits_practice = true;
            self.scanner.hurry();
        }
        if self.awaits_practice {
            self.pick_practice();
        }
        if let Some(device) = self.ways_in.take_connected() {
            self.pick(device);
            self.scanner.hurry();
        }
        moved
    }

    pub(super) fn pick(&mut self, target: Target) {
        self.has_other_pick |= self.list.target() != target;
        self.list.pick(target);
    }

    fn pick_practice(&mut self) {
        let is_practice =
            |found: &&FoundGame| found.window.clone().is_some_and(|name| Description::Window(name).is_practice());
        let Some(target) = self.list.all().find(is_practice).map(|found| found.target.clone()) else { return };
        self.awaits_practice = false;
        // The only game needs no pick, which would keep the real one from taking its place later.
        if self.list.target() != target {
            self.pick(target);
        }
    }

    /// The current one's latest frame.
    pub(super) fn live(&self) -> Option<Arc<LiveFrame>> {
        self.list.current()?.live.clone()
    }

    /// The current one, if it is a window.
    pub(super) fn window(&self) -> Option<Description> {
        self.list.current()?.window.clone().map(Description::Window)
    }

    /// Why there is no current one.
    pub(super) fn why_none(&self) -> String {
        let other = if self.list.all().count() > 0 { ", or click another game" } else { "" };
        match (self.list.asked_for(), self.list.trouble()) {
            _ if !self.list.has_looked_everywhere() => "Looking for the game…".to_owned(),
            (Some(Target::Adb(Some(serial))), None | Some(TargetError::NoWindow { .. })) => {
                format!("{} is not connected. Check its cable or its address{other}.", printable(serial))
            }
            (Some(Target::Window(_)), None) => {
                format!("The game that you chose is not in view. Open it and its puzzle{other}.")
            }
            _ if self.list.all().any(|found| found.is_in_use) => words::IN_USE.to_owned(),
            (_, Some(trouble)) => words::sentence(&words::without_how_to_open(trouble.problem())),
            (_, None) => words::NO_GAME.to_owned(),
        }
    }

    /// The current one's name, or a button for each if there is a choice.
    pub(super) fn show(&mut self, ui: &mut Ui) {
        let is_practice_open = self.ways_in.show_practice_choice(ui);
        match (self.list.current(), self.list.all().count()) {
            (Some(_), 1) if is_practice_open => {}
            (Some(only), 1) => show_name(ui, &only.name, only.window.is_some()),
            _ => self.show_choices(ui),
        }
    }

    pub(super) fn show_choices(&mut self, ui: &mut Ui) {
        let all: Vec<FoundGame> = self.list.all().cloned().collect();
        let current = self.list.current().map(|found| found.target.clone());
        self.thumbnails.resize_with(all.len(), PictureView::default);
        if all.is_empty() {
            return;
        }
        let width = ((ui.available_width() - GAP) / 2.0).floor();
        let mut clicked = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            for (found, view) in all.iter().zip(&mut self.thumbnails) {
                if show_choice(ui, found, view, current.as_ref() == Some(&found.target), width) {
                    clicked = Some(found.target.clone());
                }
            }
        });
        if let Some(target) = clicked {
            self.pick(target);
            ui.ctx().request_repaint();
        }
    }
}

/// One that is cut short shows whole under the pointer.
pub(super) fn show_name(ui: &mut Ui, name: &str, is_window: bool) {
    widgets::beside(ui, |ui| {
        widgets::icon(
            ui,
            if is_window { Icon::AppWindow } else { Icon::Smartphone },
            BODY,
            ui.visuals().weak_text_color(),
        );
        ui.add(Label::new(RichText::new(name).small().weak()).truncate());
    });
}

/// Says whether it was clicked.
fn show_choice(ui: &mut Ui, found: &FoundGame, view: &mut PictureView, is_current: bool, width: f32) -> bool {
    let name = if found.is_in_use { format!("In use: {}", found.name) } else { found.name.clone() };
    let button = ui.add(Button::new("").selected(is_current).min_size(vec2(width, CHOICE_HEIGHT))).on_hover_text(&name);
    button.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_current, &name));
    let inside = button.rect.shrink(TIGHT);
    let (picture, caption) = inside.split_left_right_at_x(inside.left() + THUMBNAIL_WIDTH);
    if let Some(live) = &found.live {
        view.paint(ui, Shown::Live(live.clone()), picture);
    }
    let way = if found.window.is_some() { "with the mouse" } else { "over adb" };
    for (text, top) in [(RichText::new(name), 3.0), (RichText::new(way).small().weak(), 22.0)] {
        let text = WidgetText::from(text).into_galley(
            ui,
            Some(TextWrapMode::Truncate),
            caption.width() - GAP,
            TextStyle::Body,
        );
        ui.painter().galley(caption.min + vec2(GAP, top), text, ui.visuals().text_color());
    }
    button.clicked()
}
