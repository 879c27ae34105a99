//! The pages, and the tabs that lead to them: in a row on top, or down the side of a wide window.

use eframe::egui::{Atom, Button, Key, Modifiers, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::theme::{self, BODY, GAP, HEADING, TIGHT};
use super::widgets;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Page {
    Play,
    Solve,
    History,
    Settings,
    // The rest have no tab. They lie over the page that they were opened from.
    Check,
    Calibrate,
    WayBack,
    Report,
}

/// Each with the key that opens it with Ctrl.
const TABS: [(Page, Key); 4] =
    [(Page::Play, Key::Num1), (Page::Solve, Key::Num2), (Page::History, Key::Num3), (Page::Settings, Key::Num4)];
const TAB_HEIGHT: f32 = 34.0;

impl Page {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Play => "Play",
            Self::Solve => "Solve",
            Self::History => "History",
            Self::Settings => "Settings",
            Self::Check => "Check",
            Self::Calibrate => "Calibrate",
            Self::WayBack => "The way back",
            Self::Report => "Report a bug",
        }
    }

    pub(super) fn icon(self) -> Icon {
        match self {
            Self::Play => Icon::Play,
            Self::Solve => Icon::Lightbulb,
            Self::History => Icon::ChartLine,
            Self::Settings => Icon::Settings,
            Self::Check => Icon::Stethoscope,
            Self::Calibrate => Icon::ScanEye,
            Self::WayBack => Icon::Route,
            Self::Report => Icon::Bug,
        }
    }

    pub(super) fn has_tab(self) -> bool {
        TABS.iter().any(|&(page, _)| page == self)
    }
}

/// Returns the one that was chosen, by a click or by its key.
pub(super) fn show_tabs(ui: &mut Ui, current: Page, is_column: bool) -> Option<Page> {
    ui.spacing_mut().item_spacing = vec2(TIGHT, TIGHT);
    if is_column {
        ui.add_space(TIGHT);
        return tabs(ui, current, ui.available_width(), false);
    }
    let width = ((ui.available_width() + TIGHT) / TABS.len() as f32 - TIGHT).floor();
    ui.spacing_mut().button_padding.x = 0.0;
    ui.horizontal(|ui| tabs(ui, current, width, true)).inner
}

fn tabs(ui: &mut Ui, current: Page, width: f32, is_centred: bool) -> Option<Page> {
    let mut chosen = None;
    for (page, key) in TABS {
        let is_current = page == current;
        let sign = RichText::new(page.icon().unicode()).size(16.0);
        let name = if is_current { theme::bold(page.name(), BODY) } else { RichText::new(page.name()) };
        let button = if is_centred {
            Button::selectable(is_current, (Atom::grow(), sign, name, Atom::grow())).gap(TIGHT)
        } else {
            Button::selectable(is_current, (sign, name, Atom::grow())).gap(GAP)
        };
        let button = ui.add(button.stroke(eframe::egui::Stroke::NONE).min_size(vec2(width, TAB_HEIGHT)));
        widgets::mark_focus(ui, &button);
        if button.accessible_name(page.name()).clicked()
            || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key))
        {
            chosen = Some(page);
        }
    }
    chosen
}

/// The top of a page with no tab. Says whether the player wants to go back.
pub(super) fn show_heading(ui: &mut Ui, page: Page, under: Page) -> bool {
    let heading = ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = TIGHT;
        let name = format!("Back to {}", under.name());
        let back = Button::new(RichText::new(Icon::ArrowLeft.unicode()).size(HEADING)).frame_when_inactive(false);
        let is_clicked = ui.add(back).on_hover_text(&name).accessible_name(name).clicked();
        ui.heading(page.name());
        is_clicked
    });
    heading.inner
}
