//! The window's pages, and what passes between them.

use eframe::egui::{CentralPanel, Context, Event, Frame, Margin, Panel, ScrollArea, Ui};

use super::Launch;
use super::actions::{self, Action};
use super::calibrate::Calibrate;
use super::check::Check;
use super::closing::Closing;
use super::files::HandedIn;
use super::history::HistoryPage;
use super::ledger::LedgerView;
use super::memory::Memory;
use super::pages::{self, Page};
use super::placement::{Duty, Placement};
use super::play::Play;
use super::preferences::Preferences;
use super::room::{self, Room};
use super::run::Run;
use super::settings::SettingsPage;
use super::solve::Solve;
use super::targets::Targets;
use super::theme::{self, GAP, MARGIN};
use super::way_back::WayBackPage;
use crate::app::Target;
use crate::app::scanner::Source;
use crate::app::teaching::Watch;

/// The column of tabs in a wide window.
const SIDE_WIDTH: f32 = 150.0;
/// A page is never wider, since its lines would be too long to read.
const WIDEST_PAGE: f32 = 1080.0;

pub(super) struct App {
    page: Page,
    /// The same, or the page that it was opened from.
    tab: Page,
    sources: &'static [Source],
    preferences: Preferences,
    targets: Targets,
    ledger: LedgerView,
    placement: Placement,
    memory: Memory,
    closing: Closing,
    play: Play,
    solve: Solve,
    history: HistoryPage,
    settings: SettingsPage,
    calibrate: Calibrate,
    check: Check,
    way_back: WayBackPage,
    _steps_watch: Watch,
}

impl App {
    /// The theme has to be applied a pass earlier.
    pub(super) fn new(context: &Context, launch: Launch, memory: Memory) -> Self {
        let mut preferences = Preferences::load(launch.config.clone(), launch.overrides.clone());
        preferences.are_new = false;
        let mut targets = Targets::new(context, launch.sources, &preferences);
        let settings = &preferences.settings;
        if settings.connect_when_opened || settings.adb {
            targets.ways_in.connect(context, settings.serial.clone(), settings);
        }
        Self {
            page: Page::Play,
            tab: Page::Play,
            sources: launch.sources,
            targets,
            ledger: LedgerView::new(context, launch.ledger.clone()),
            placement: Placement::default(),
            play: Play::new(&launch, memory.restore(context)),
            memory,
            closing: Closing::new(launch.closing),
            solve: Solve::default(),
            history: HistoryPage::new(launch.state.clone()),
            settings: SettingsPage::new(launch.is_on_wayland),
            calibrate: Calibrate::default(),
            check: Check::new(launch.state),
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
        if let Some(action) = actions::take(context) {
            self.act(context, action);
        }
        if std::mem::take(&mut self.preferences.are_new) {
            self.targets.search_anew(context, self.sources, &self.preferences);
            self.play.look_again();
        }
        theme::choose(context, self.preferences.settings.theme);
        self.memory.follow(context, self.play.real_limits());
        self.follow_targets(context);
        self.follow_play(context);
        self.check.catch_up();
        self.ledger.catch_up();
        self.way_back.catch_up();
        let are_hints_wanted = self.page == Page::Solve && self.play.run.is_none() && !self.solve.has_picture();
        self.solve.hints.catch_up(context, are_hints_wanted, &self.targets, &self.preferences);
        self.keep_place(context, are_hints_wanted);
    }

    fn follow_targets(&mut self, context: &Context) {
        if let Some(places) = self.targets.catch_up() {
            self.placement.places = places;
        }
        // A player who comes back to this window has probably just done something to the game.
        if context.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            self.targets.scanner.hurry();
        }
        if std::mem::take(&mut self.targets.has_other_pick) {
            self.play.forget_last_game();
            self.check.clear();
        }
    }

    fn follow_play(&mut self, context: &Context) {
        let was_playing = self.play.run.is_some();
        self.closing.catch_up(context, self.play.is_busy());
        self.play.catch_up(context, &mut self.targets, &self.preferences, self.closing.is_asking());
        if was_playing && self.play.run.is_none() {
            self.ledger.read_again();
        }
        if std::mem::take(&mut self.play.has_started) {
            self.check.clear();
            self.way_back.leave();
        }
    }

    fn keep_place(&mut self, context: &Context, are_hints_wanted: bool) {
        let hints = self.solve.hints.run.as_ref();
        let run = self.play.run.as_ref().or(hints).or(self.way_back.trial.as_ref());
        let window = run.and_then(Run::window_id);
        self.targets.scanner.rest(run.is_some_and(|run| run.state.device.is_some()), window);
        let is_teaching_a_window = matches!(self.way_back.target(), Some(Target::Window(_)));
        let is_busy =
            run.map_or(are_hints_wanted || is_teaching_a_window, |run| matches!(run.state.target, Target::Window(_)));
        let duty = match &self.play.run {
            Some(run) if run.is_working() => Duty::Playing,
            None if hints.is_some_and(Run::is_working) => Duty::Hinting,
            _ => Duty::None,
        };
        self.placement.keep(context, is_busy, duty, |id| {
            let found =
                || self.targets.list.all().find(|found| found.target == Target::window_with_id(id))?.live.clone();
            run.filter(|_| window == Some(id)).and_then(|run| run.state.live.clone()).or_else(found)
        });
    }

    fn act(&mut self, context: &Context, action: Action) {
        match action {
            Action::Open(page) => self.open(context, page),
            Action::ShowSetting(key) => {
                self.open(context, Page::Settings);
                self.settings.reveal(key);
            }
            Action::KeepAwake if self.preferences.settings.keep_awake => self.play.look_again(),
            Action::KeepAwake => {
                if !self.settings.set(&mut self.preferences, "keep_awake", "true") {
                    self.act(context, Action::ShowSetting("keep_awake"));
                }
            }
            Action::SendTest => {
                self.act(context, Action::ShowSetting("notify_url"));
                self.settings.send_test(context, &mut self.preferences);
            }
            Action::Connect => {
                self.open(context, Page::Play);
                self.targets.ways_in.is_connection_wanted = true;
            }
            Action::TestClaim => {
                self.open(context, Page::Play);
                self.play.test_claim(context, &mut self.targets, &self.preferences);
            }
            Action::SpeedUp => {
                self.open(context, Page::Play);
                self.play.speed_up(context, &self.targets, &self.preferences);
            }
        }
    }

    fn open(&mut self, context: &Context, page: Page) {
        if page == self.page {
            return;
        }
        self.settings.save_drafts(&mut self.preferences);
        self.way_back.leave();
        self.history.leave();
        self.play.look_again();
        if page == Page::WayBack {
            self.preferences.way.reload();
        }
        if page.has_tab() {
            self.tab = page;
        }
        self.page = page;
        self.targets.scanner.hurry();
        context.request_repaint();
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        self.take_picture(ui.ctx());
        let raised =
            Frame::new().fill(ui.visuals().faint_bg_color).inner_margin(Margin::symmetric(MARGIN as i8, GAP as i8));
        let is_wide = ui.available_width() >= room::WIDE + SIDE_WIDTH + 2.0 * MARGIN;
        let tabs =
            if is_wide { Panel::left("side").exact_size(SIDE_WIDTH).resizable(false) } else { Panel::top("tabs") };
        if let Some(page) = tabs.frame(raised).show(ui, |ui| pages::show_tabs(ui, self.tab, is_wide)).inner {
            self.open(ui.ctx(), page);
        }
        let is_on_play = self.page == Page::Play;
        if is_on_play || self.play.needs_bar() {
            Panel::bottom("bar").frame(raised).show(ui, |ui| {
                centred(ui, 0.0, |ui| self.play.show_bar(ui, is_on_play, &mut self.targets, &self.preferences));
            });
        }
        CentralPanel::default().frame(Frame::new().fill(ui.visuals().panel_fill)).show(ui, |ui| {
            let height = ui.available_height() - 2.0 * MARGIN;
            ScrollArea::vertical().id_salt(self.page).auto_shrink(false).show(ui, |ui| {
                ui.push_id(self.page, |ui| {
                    centred(ui, MARGIN, |ui| Room::share(ui, height, |ui, room| self.show_page(ui, room)));
                });
                keep_focus_in_view(ui);
            });
        });
        if self.closing.show(ui.ctx()) {
            self.play.overlook_hand();
        }
        if self.preferences.are_new {
            ui.ctx().request_repaint();
        }
    }

    pub(super) fn close(&mut self) {
        self.play.run = None;
        self.solve.hints.run = None;
        self.way_back.leave();
        self.settings.save_drafts(&mut self.preferences);
        self.memory.write();
    }

    fn take_picture(&mut self, context: &Context) {
        let Some(picture) = HandedIn::now(context) else { return };
        if self.page == Page::Calibrate {
            self.calibrate.study(context, picture, self.preferences.game.clone());
        } else {
            self.open(context, Page::Solve);
            self.solve.take(context, picture, self.preferences.game.clone());
        }
    }

    fn show_page(&mut self, ui: &mut Ui, room: &mut Room) {
        if !self.page.has_tab() && pages::show_heading(ui, self.page, self.tab) {
            actions::ask(ui.ctx(), Action::Open(self.tab));
        }
        let is_playing = self.play.run.is_some();
        let preferences = &mut self.preferences;
        match self.page {
            Page::Play => self.play.show(ui, room, &mut self.targets, &self.ledger.summary, preferences),
            Page::Solve => self.solve.show(ui, room, is_playing, &mut self.targets, &preferences.game),
            Page::History => self.history.show(ui, &self.ledger.summary, &preferences.settings),
            Page::Settings => self.settings.show(ui, is_playing, preferences),
            Page::Check => self.check.show(ui, self.targets.list.target(), preferences),
            Page::Report => self.check.show_report(ui, self.targets.list.target(), preferences),
            Page::Calibrate => {
                let played = self.play.run.as_ref().and_then(|run| run.state.live.clone());
                self.calibrate.show(ui, room, played.or_else(|| self.targets.live()), preferences);
            }
            Page::WayBack => {
                if self.way_back.show(ui, room, self.play.run.as_ref(), &mut self.targets, preferences) {
                    self.play.overlook_hand();
                    actions::ask(ui.ctx(), Action::Open(Page::Play));
                }
            }
        }
    }
}

/// Keeps the contents in the middle of a very wide window.
fn centred(ui: &mut Ui, margin: f32, contents: impl FnOnce(&mut Ui)) {
    let side = ((ui.available_width() - WIDEST_PAGE) / 2.0).floor().max(margin);
    let inside = ui.available_rect_before_wrap().shrink2([side, 0.0].into());
    ui.scope_builder(eframe::egui::UiBuilder::new().max_rect(inside), |ui| {
        ui.add_space(margin);
        contents(ui);
        ui.add_space((margin - GAP).max(0.0));
    });
}

/// egui does not scroll to what Tab has moved to.
fn keep_focus_in_view(ui: &Ui) {
    let Some(focused) = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id)) else { return };
    // The page runs on behind the tabs and the bar, but only their own controls can be reached there.
    let is_beside_page = focused.interact_rect.is_positive() && !ui.clip_rect().intersects(focused.interact_rect);
    if focused.gained_focus() && !is_beside_page && ui.min_rect().contains_rect(focused.rect) {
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
