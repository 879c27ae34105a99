//! The window's pages, and what passes between them.

use eframe::egui::{
    Button, CentralPanel, Context, Event, FontId, Frame, Key, Margin, Modifiers, Panel, RichText, ScrollArea, Ui,
};

use super::calibrate::Calibrate;
use super::check::Check;
use super::files::HandedIn;
use super::hints::Hints;
use super::history::HistoryPage;
use super::memory::Memory;
use super::placement::{Duty, Placement};
use super::play::Play;
use super::preferences::Preferences;
use super::room::Room;
use super::run::Run;
use super::screenshot::Screenshot;
use super::settings::SettingsPage;
use super::targets::{Targets, WaysIn};
use super::way_back::{Exit, WayBackPage};
use super::{Launch, theme};
use crate::app::Target;
use crate::app::scanner::Source;
use crate::app::teaching::Watch;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Page {
    Play,
    Hints,
    Screenshot,
    Calibrate,
    Check,
    Settings,
    History,
    /// It is reached from Play, and has no tab.
    WayBack,
}

/// Each with its name, and the key that opens it with Ctrl.
const PAGES: [(Page, &str, Key); 7] = [
    (Page::Play, "Play", Key::Num1),
    (Page::Hints, "Hints", Key::Num2),
    (Page::Screenshot, "Screenshot", Key::Num3),
    (Page::Calibrate, "Calibrate", Key::Num4),
    (Page::Check, "Check", Key::Num5),
    (Page::Settings, "Settings", Key::Num6),
    (Page::History, "History", Key::Num7),
];
/// In less width the pages' names are set smaller, to keep them apart.
const NARROW: f32 = 390.0;
const MARGIN: Margin = Margin::symmetric(12, 8);

pub(super) struct App {
    page: Page,
    sources: &'static [Source],
    preferences: Preferences,
    targets: Targets,
    ways_in: WaysIn,
    placement: Placement,
    memory: Memory,
    play: Play,
    hints: Hints,
    screenshot: Screenshot,
    calibrate: Calibrate,
    check: Check,
    settings: SettingsPage,
    history: HistoryPage,
    way_back: WayBackPage,
    _steps_watch: Watch,
}

impl App {
    pub(super) fn new(context: &Context, launch: Launch, memory: Memory) -> Self {
        theme::apply(context);
        let (mut preferences, mut ways_in) = (Preferences::load(launch.config.clone()), WaysIn::default());
        preferences.are_new = false;
        if preferences.settings.connect_when_opened || preferences.settings.adb {
            ways_in.connect(context, preferences.settings.serial.clone(), &preferences.settings);
        }
        Self {
            page: Page::Play,
            sources: launch.sources,
            targets: Targets::new(context, launch.sources, &preferences),
            ways_in,
            placement: Placement::default(),
            play: Play::new(context, &launch, memory.restore(context)),
            memory,
            hints: Hints::default(),
            screenshot: Screenshot::default(),
            calibrate: Calibrate::default(),
            check: Check::new(launch.state.clone()),
            history: HistoryPage::new(launch.state.clone()),
            settings: SettingsPage::default(),
            way_back: WayBackPage::default(),
            _steps_watch: preferences.way.watch(),
            preferences,
        }
    }

    /// All that has to go on while the window is hidden too.
    pub(super) fn catch_up(&mut self, context: &Context) {
        // Before a click or a key is acted on.
        let is_press = |event: &Event| matches!(event, Event::PointerButton { .. } | Event::Key { .. });
        if context.input(|input| input.events.iter().any(is_press)) {
            self.preferences.reload_if_edited();
        }
        if self.page != Page::Settings {
            self.settings.save_drafts(&mut self.preferences);
        }
        if std::mem::take(&mut self.preferences.are_new) {
            let earlier = std::mem::replace(&mut self.targets, Targets::new(context, self.sources, &self.preferences));
            self.targets.list.keep_pick_of(&earlier.list);
        }
        theme::choose(context, self.preferences.settings.theme);
        self.memory.follow(context, &self.play.limits.texts);
        if let Some(places) = self.targets.catch_up() {
            self.placement.places = places;
        }
        // A player who comes back to this window has probably just done something to the game.
        if context.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            self.targets.scanner.hurry();
        }
        self.ways_in.catch_up(&mut self.targets);
        self.check.catch_up();
        self.play.catch_up(context, &mut self.targets, &self.preferences);
        if std::mem::take(&mut self.play.has_started) {
            self.check.make_way_for_run();
            self.way_back.leave();
        }
        if std::mem::take(&mut self.play.wants_way_back) {
            self.preferences.way.reload();
            self.page = Page::WayBack;
        }
        if self.page == Page::WayBack {
            self.way_back.catch_up();
        } else {
            self.way_back.leave();
        }
        let are_hints_wanted = self.page == Page::Hints && self.play.run.is_none();
        self.hints.catch_up(context, are_hints_wanted, &self.targets, &self.preferences);

        let run = self.play.run.as_ref().or(self.hints.run.as_ref()).or(self.way_back.trial.as_ref());
        let window = run.and_then(Run::window_id);
        self.targets.scanner.rest(run.is_some_and(|run| run.state.device.is_some()), window);
        let is_teaching_a_window = matches!(self.way_back.target(), Some(Target::Window(_)));
        let is_busy =
            run.map_or(are_hints_wanted || is_teaching_a_window, |run| matches!(run.state.target, Target::Window(_)));
        let duty = match &self.play.run {
            Some(run) if run.is_working() => Duty::Playing,
            None if self.hints.run.as_ref().is_some_and(Run::is_working) => Duty::Hinting,
            _ => Duty::None,
        };
        self.placement.keep(context, is_busy, duty, |id| {
            let found =
                || self.targets.list.all().find(|found| found.target == Target::window_with_id(id))?.live.clone();
            run.filter(|_| window == Some(id)).and_then(|run| run.state.live.clone()).or_else(found)
        });
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        self.take_picture(ui.ctx());
        let frame = Frame::new().fill(ui.visuals().panel_fill).inner_margin(MARGIN);
        Panel::top("pages").frame(frame).show(ui, |ui| self.show_tabs(ui));
        if self.page == Page::Play || self.play.needs_bar() {
            Panel::bottom("bar")
                .frame(frame)
                .show(ui, |ui| self.play.show_bar(ui, &mut self.targets, &self.preferences));
        }
        CentralPanel::default().frame(frame).show(ui, |ui| {
            let height = ui.available_height();
            ScrollArea::vertical().id_salt(self.page).auto_shrink(false).show(ui, |ui| {
                Room::share(ui, height, |ui, room| self.show_page(ui, room));
                keep_focus_in_view(ui);
            });
        });
        if self.preferences.are_new || self.play.wants_way_back {
            ui.ctx().request_repaint();
        }
    }

    pub(super) fn close(&mut self) {
        self.play.run = None;
        self.hints.run = None;
        self.way_back.leave();
        self.settings.save_drafts(&mut self.preferences);
        self.memory.write();
    }

    fn take_picture(&mut self, context: &Context) {
        let Some(picture) = HandedIn::now(context) else { return };
        if self.page == Page::Calibrate {
            self.calibrate.study(context, picture, self.preferences.game.clone());
        } else {
            self.page = Page::Screenshot;
            self.screenshot.solve(context, picture, self.preferences.game.clone());
        }
    }

    fn show_tabs(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            let font = FontId::proportional(if ui.available_width() < NARROW { 13.0 } else { 14.0 });
            let colour = ui.visuals().text_color();
            let names =
                ui.painter().layout_no_wrap(PAGES.map(|(_, name, _)| name).concat(), font.clone(), colour).size().x;
            let room = (ui.available_width() - names) / (2 * PAGES.len()) as f32;
            // egui rounds the padding and each name's width, which must not push the last name into a second row.
            ui.spacing_mut().button_padding.x = (room - 0.5).floor().clamp(2.0, 8.0);
            for (page, name, key) in PAGES {
                let is_clicked =
                    ui.add(Button::selectable(self.page == page, RichText::new(name).font(font.clone()))).clicked();
                if is_clicked || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key)) {
                    self.page = page;
                    self.history.refresh();
                    self.targets.scanner.hurry();
                    ui.ctx().request_repaint();
                }
            }
        });
    }

    fn show_page(&mut self, ui: &mut Ui, room: &mut Room) {
        let is_playing = self.play.run.is_some();
        match self.page {
            Page::Play => self.play.show(ui, room, &mut self.targets, &mut self.ways_in, &self.preferences),
            Page::Hints if is_playing => {
                drop(ui.label("arrowbot is playing. Press Stop to tap for yourself, with hints."))
            }
            Page::Hints => self.hints.show(ui, room, &mut self.targets, &mut self.ways_in),
            Page::Screenshot => self.screenshot.show(ui, room, &self.preferences.game),
            Page::Calibrate => {
                let played = self.play.run.as_ref().and_then(|run| run.state.live.clone());
                let live = played.or_else(|| self.targets.live());
                self.calibrate.show(ui, room, live, &mut self.preferences);
            }
            Page::Check => self.check.show(ui, self.targets.list.target(), &self.preferences),
            Page::Settings => self.settings.show(ui, is_playing, &mut self.preferences),
            Page::History => self.history.show(ui),
            Page::WayBack => {
                let (run, targets) = (self.play.run.as_ref(), &mut self.targets);
                let Some(exit) = self.way_back.show(ui, run, targets, &mut self.preferences) else { return };
                if exit == Exit::TaughtInRun {
                    self.play.overlook_hand();
                }
                self.page = Page::Play;
                self.targets.scanner.hurry();
                ui.ctx().request_repaint();
            }
        }
    }
}

/// egui does not scroll to what Tab has moved to.
fn keep_focus_in_view(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
    if let Some(focused) = focused.filter(|focused| focused.gained_focus() && ui.min_rect().contains_rect(focused.rect))
    {
        ui.scroll_to_rect(focused.rect, None);
    }
}

impl eframe::App for App {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.catch_up(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.close();
    }
}

/// A panic skips `on_exit`, and must not leave the mouse button down either.
impl Drop for App {
    fn drop(&mut self) {
        self.close();
    }
}
