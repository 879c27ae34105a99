//! The Play page: the state, what the bot sees, what it has earned, and whether the night is safe.

use std::sync::Arc;
use std::time::Duration;

use chrono::Local;
use eframe::egui::{Color32, Label, RichText, Sense, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::Play;
use super::tonight::{self, Buttons};
use crate::app::history::{boards, length};
use crate::app::readiness::NightCheck;
use crate::app::{Link, LinkKind, LiveFrame, Notice, RunState, Status, stars};
use crate::device::{Description, WhyNotScrcpy};
use crate::games::{AnyBoard, Course};
use crate::gui::ledger::Summary;
use crate::gui::picture::{Canvas, Shown};
use crate::gui::preferences::Preferences;
use crate::gui::room::{BOARD_SHAPE, Panes, Room};
use crate::gui::targets::{self, Targets};
use crate::gui::theme::{self, DISPLAY, HEADING, MARGIN, TIGHT, Tone};
use crate::gui::{actions, chart, marks, widgets, words};
use crate::messages::Explain;
use crate::problem::Problem;
use crate::store::ledger::today;

/// Beside the figures, the picture is as high as they are at least, and takes at most this share of the width.
const LOWEST_PICTURE: f32 = 186.0;
const PICTURE_SHARE: f32 = 0.52;
/// In play, a new picture comes sooner than this.
const PICTURE_IS_OLD_AFTER: Duration = Duration::from_secs(5);
/// After so long a pause there is no hourly rate. Pointing at the window pauses for less, and must not hide it.
const LONG_PAUSE: Duration = Duration::from_secs(30);

impl Play {
    pub(in crate::gui) fn show(
        &mut self,
        ui: &mut Ui,
        room: &Room,
        targets: &mut Targets,
        ledger: &Summary,
        preferences: &Preferences,
    ) {
        if let Some(ended) = &mut self.ended {
            ended.is_unseen = false;
        }
        let last_link = self.ended.as_ref().and_then(|ended| ended.run.device.as_ref()).map(Link::of);
        let link = self.link(targets, preferences).or(last_link);
        let run = self.run.as_ref().map(|run| &run.state);
        let checks = self.tonight.checks(ui.ctx(), link.as_ref(), run, preferences);
        let live = run.and_then(|run| run.live.clone()).or_else(|| targets.live());
        let needs_a_game = live.is_none() && targets.list.all().count() == 0;
        Panes::show(ui, |panes| {
            self.status(targets, preferences).show(panes.left());
            self.show_target(panes.left(), targets);
            self.show_picture_and_figures(panes, room, live, ledger);
            if needs_a_game {
                targets.ways_in.show_how_to_open(panes.left());
                self.show_connection(panes.left(), targets, preferences, true);
            }
            self.show_notices(panes.right(), &checks, ledger);
            let buttons = Buttons {
                can_test: !self.is_busy() && targets.live().is_some_and(|live| live.outcome.is_ok()),
                can_connect: !self.is_busy(),
                can_speed_up: !self.fast_link.is_busy() && !self.is_testing && !needs_a_game,
                about_speeding_up: self.fast_link.about(link.as_ref().map(|link| link.kind), preferences),
            };
            tonight::show(panes.right(), &checks, &buttons);
            self.fast_link.show_progress(panes.right());
            if let Some(run) = self.latest().filter(|run| run.totals.boards > 0) {
                show_chart(panes.right(), run);
                for tip in tip_of(run).into_iter().chain(stars::caveat(run.totals.stars)) {
                    widgets::notice(panes.right(), Tone::Info, &tip, |_| {});
                }
            }
            if !needs_a_game && !self.is_busy() {
                let is_download_offered =
                    link.is_some_and(|link| matches!(link.kind, LinkKind::SlowAdb | LinkKind::EmulatorWindow));
                self.show_connection(panes.right(), targets, preferences, !is_download_offered);
            }
        });
    }

    fn show_target(&self, ui: &mut Ui, targets: &mut Targets) {
        match self.run.as_ref().map(|run| &run.state.device) {
            Some(Some(device @ Description::Window(window))) if device.is_practice() => {
                targets::show_name(ui, &format!("{}, whose stars are not kept", window.for_player()), true);
            }
            Some(Some(Description::Window(window))) => targets::show_name(ui, &window.for_player(), true),
            Some(Some(Description::Android { name, .. })) => targets::show_name(ui, name, false),
            Some(Some(Description::Practice)) => {}
            // The run is still searching, and a click on a game gives it that one.
            Some(None) => targets.show_choices(ui),
            None => targets.show(ui),
        }
    }

    fn show_connection(
        &mut self,
        ui: &mut Ui,
        targets: &mut Targets,
        preferences: &Preferences,
        offers_download: bool,
    ) {
        targets.ways_in.show_connection(ui, &preferences.settings, |ui| {
            if offers_download {
                self.fast_link.show_download(ui, preferences);
            }
        });
    }

    /// They stand below the picture, which so stays where it is.
    fn show_notices(&mut self, ui: &mut Ui, checks: &[NightCheck], ledger: &Summary) {
        if let Some(folder) = self.ended.as_ref().and_then(|ended| ended.frames.as_ref()) {
            widgets::notice(ui, Tone::Info, "Its last pictures are kept.", |ui| {
                self.frames_folder.show(ui, folder, folder);
                actions::REPORT.show(ui);
            });
        }
        if let Some(failure) = &ledger.failure {
            widgets::failure(ui, failure);
        }
        let Some(run) = self.latest() else { return };
        let is_in_checks = |warning: &Problem| checks.iter().any(|check| check.problem().what == warning.what);
        for warning in run.warnings.iter().filter(|warning| !is_in_checks(warning)) {
            widgets::problem(ui, Tone::Warning, warning);
        }
        if let Some(device) = &run.device
            && device.why_not_scrcpy() == Some(&WhyNotScrcpy::HadNoEffect)
        {
            widgets::problem(ui, Tone::Warning, &device.problem());
        }
    }

    fn show_picture_and_figures(
        &mut self,
        panes: &mut Panes<'_>,
        room: &Room,
        live: Option<Arc<LiveFrame>>,
        ledger: &Summary,
    ) {
        let earned = format!("{:#}", stars::total(self.latest().map(|run| run.totals.stars).unwrap_or_default()));
        let earned_name = if self.is_practice { "Practice stars" } else { "Stars this run" };
        let figures = [
            ("Stars an hour", self.latest().and_then(rate).unwrap_or_else(|| "–".to_owned())),
            ("Today", format!("{:#}", stars::total(ledger.on(today())))),
            ("In total", format!("{:#}", stars::total(ledger.total()))),
        ];
        if let Some(live) = &live
            && !panes.is_wide()
        {
            widgets::card(panes.left(), |ui| {
                let width = (PICTURE_SHARE * ui.available_width()).floor();
                let height = (room.below(ui) - MARGIN).clamp(LOWEST_PICTURE, (BOARD_SHAPE * width).max(LOWEST_PICTURE));
                widgets::beside(ui, |ui| {
                    self.show_picture(ui, live, vec2(width, height), false);
                    ui.add_space(TIGHT);
                    ui.vertical(|ui| {
                        widgets::figure(ui, earned_name, &earned, DISPLAY);
                        for (name, value) in &figures {
                            widgets::figure(ui, name, value, HEADING);
                        }
                    });
                });
            });
            return;
        }
        if let Some(live) = &live {
            let ui = panes.left();
            let width = ui.available_width();
            self.show_picture(ui, live, vec2(width, room.below(ui).clamp(LOWEST_PICTURE, BOARD_SHAPE * width)), true);
        }
        // A newcomer has no use for noughts.
        if live.is_some() || self.latest().is_some() || ledger.has_stars() {
            widgets::card(panes.right(), |ui| {
                widgets::figure(ui, earned_name, &earned, DISPLAY);
                widgets::figures(ui, &figures);
            });
        }
    }

    /// It takes the height of `room`, and its whole width only if it `is_centred`.
    fn show_picture(&mut self, ui: &mut Ui, live: &Arc<LiveFrame>, room: Vec2, is_centred: bool) {
        let is_elsewhere = live.is_other_screen() && self.run.as_ref().is_some_and(|run| run.state.trouble().is_some());
        let shown = if is_elsewhere { Shown::Whole(live.clone()) } else { Shown::Live(live.clone()) };
        let size = shown.size_within(room).floor();
        let (rect, _) = ui
            .allocate_exact_size(if is_centred { vec2(room.x, size.y) } else { vec2(size.x, room.y) }, Sense::hover());
        let canvas = self.view.paint(ui, shown, rect);
        if self.run.as_ref().is_some_and(|run| is_old(live, &run.state)) {
            veil(ui, &canvas, &format!("Last seen at {}", words::clock_time(live.date.into(), Local::now())));
        } else {
            let course = live.outcome.as_ref().ok().and_then(|&board| self.course_at(board));
            marks::draw(&canvas, live, course.as_ref(), 1);
        }
    }

    /// The bot's own plan where the board lies on it, and otherwise what it would plan.
    fn course_at(&self, board: AnyBoard) -> Option<Course> {
        let planned = self.run.as_ref().and_then(|run| run.state.course.as_ref()?.rest_at(board));
        // A search for the other minigames would hold up the window, and take time from the bot.
        planned.or_else(|| board.moves_commute().then(|| Course::of(board)))
    }
}

/// `None` in a wait or a long pause, where it would look healthy for hours after the last star.
fn rate(run: &RunState) -> Option<String> {
    let is_long_break = run.breaks.open(run.now()).is_some_and(|open| open.length() >= LONG_PAUSE);
    let is_held_up = run.status != Status::Ended && (run.trouble().is_some() || is_long_break);
    let earned = run.earned();
    if is_held_up || earned.boards == 0 {
        return None;
    }
    Some(format!("{:#}", stars::rate(earned.stars, earned.playing)))
}

fn show_chart(ui: &mut Ui, run: &RunState) {
    let now = run.now();
    widgets::card(ui, |ui| {
        widgets::title(ui, Icon::ChartLine, "This run", |ui| {
            ui.weak(format!("{} in {}", boards(run.totals.boards), length(run.earned().playing)));
        });
        let length = (now.local - run.started).to_std().unwrap_or_default();
        chart::of_run(ui, &run.chart(now), run.started.into(), length, run.totals.stars.total());
    });
}

/// A long wait takes pictures seldom, but they are current unless its very reason is that none comes.
fn is_old(live: &LiveFrame, run: &RunState) -> bool {
    match run.status {
        _ if run.trouble().is_some_and(|wait| wait.is_game_gone) => true,
        Status::Starting | Status::Searching(_) | Status::Waiting(_) | Status::NeedsPlayer(_) => false,
        _ => run.live.is_some() && live.date.elapsed().is_ok_and(|age| age > PICTURE_IS_OLD_AFTER),
    }
}

fn tip_of(run: &RunState) -> Option<String> {
    match run.tip.as_ref()? {
        Notice::Tip(tip) => Some(format!("Tip: {}", tip.told(words::directions))),
        Notice::Advice(advice) => {
            let (minigame, better) = (advice.better.minigame, advice.better.name);
            Some(format!("Tip for the {minigame}: {advice}. To switch, choose {better} in the game."))
        }
        Notice::Warning(_) | Notice::Rehearsed(_) => None,
    }
}

/// Darkens a picture, and writes on it.
fn veil(ui: &mut Ui, canvas: &Canvas, text: &str) {
    canvas.painter.rect_filled(canvas.rect, theme::CORNER, Color32::from_black_alpha(190));
    ui.place(canvas.rect.shrink(TIGHT), Label::new(RichText::new(text).small().color(Color32::WHITE)).extend());
}
