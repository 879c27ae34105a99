//! The table "What pays": a row for each minigame, and a column for each difficulty.

use eframe::egui::{Align, Frame, Label, Layout, RichText, Ui, vec2};
use lucide_icons::Icon;

use crate::app::history::length;
use crate::app::pay::{Pay, PayTable};
use crate::games::Minigame;
use crate::games::arrow::Difficulty;
use crate::gui::theme::{BODY, CORNER, SMALL, TIGHT, Tone, bold};
use crate::gui::widgets;

/// `chosen` is the device that the player has asked for.
pub(super) fn show(ui: &mut Ui, tables: &[PayTable], chosen: &mut Option<String>) {
    let typical = PayTable::typical();
    let table =
        tables.iter().find(|table| Some(&table.device) == chosen.as_ref()).or(tables.first()).unwrap_or(&typical);
    let Some(best) = table.rows.iter().max_by_key(|row| row.stars_per_hour) else { return };
    widgets::card(ui, |ui| {
        widgets::title(ui, Icon::Coins, "What pays", |ui| {
            ui.label(bold(format!("Best: {}", best.puzzle), BODY).color(Tone::Good.colour(ui)));
        });
        show_cells(ui, table, best);
        match tables {
            [] => widgets::small(
                ui,
                "Stars an hour on a typical emulator, before your multiplier. Play to measure your own.",
            ),
            [only] => widgets::small(
                ui,
                format!("Stars an hour on {}, each with the play that it is measured over.", only.device),
            ),
            _ => show_devices(ui, tables, &table.device, chosen),
        }
    });
}

fn show_devices(ui: &mut Ui, tables: &[PayTable], current: &str, chosen: &mut Option<String>) {
    ui.horizontal(|ui| {
        ui.label(RichText::new("Stars an hour on").small().weak());
        let devices: Vec<String> = tables.iter().map(|table| table.device.clone()).collect();
        if let Some(index) = widgets::list(ui, "Device", current, ui.available_width(), &devices) {
            *chosen = Some(devices[index].clone());
        }
    });
}

fn show_cells(ui: &mut Ui, table: &PayTable, best: &Pay) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, TIGHT / 2.0);
        ui.columns(1 + Difficulty::ALL.len(), |columns| {
            for (ui, difficulty) in columns[1..].iter_mut().zip(Difficulty::ALL) {
                ui.vertical_centered(|ui| ui.label(RichText::new(difficulty.to_string()).small().weak()));
            }
        });
        for minigame in Minigame::ALL {
            ui.columns(1 + Difficulty::ALL.len(), |columns| {
                columns[0].vertical(|ui| {
                    ui.add_space(TIGHT);
                    ui.add(Label::new(bold(minigame.to_string(), SMALL)).wrap());
                });
                let rows = table.rows.iter().filter(|row| row.puzzle.minigame() == minigame);
                for (ui, row) in columns[1..].iter_mut().zip(rows) {
                    show_cell(ui, row, row.puzzle == best.puzzle);
                }
            });
        }
    });
}

fn show_cell(ui: &mut Ui, row: &Pay, is_best: bool) {
    let fill = if is_best { Tone::Good.tint(ui) } else { ui.visuals().faint_bg_color };
    let rate = row.rate().short();
    let (rate, basis) = match row.played {
        Some(played) => (bold(rate, BODY), length(played)),
        None => (RichText::new(rate), "estimate".to_owned()),
    };
    Frame::new().fill(fill).corner_radius(CORNER).inner_margin(vec2(0.0, TIGHT / 2.0)).show(ui, |ui| {
        ui.with_layout(Layout::top_down(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let name = format!("{}: {}", row.puzzle, row.rate());
            ui.add(Label::new(rate).truncate()).accessible_name(name);
            ui.add(Label::new(RichText::new(basis).small().weak()).truncate());
        });
    });
}
