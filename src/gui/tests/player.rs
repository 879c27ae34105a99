//! A window with no screen, with a home folder and a phone of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::MutexGuard;
use std::thread;

use eframe::egui::{Key, Modifiers, Rect, Role, Ui, ViewportCommand, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;

use crate::app::Controls;
use crate::app::download::Download;
use crate::app::scanner::Source;
use crate::device::android::stand_in::{Phone, StandIn};
use crate::games::Puzzle;
use crate::gui::app::App;
use crate::gui::memory::Memory;
use crate::gui::{Launch, USUAL_SIZE, theme};
use crate::practice::{Faults, PracticeGame, Style};
use crate::testing::ms;

/// They keep a test off the machine's own adb, emulators, power management and desktop.
pub(super) const SETTINGS: &str = "\
version = 1
# My own note.
adb_program = 'no-such-adb'
emulator_ports = []
keep_awake = false
remember_pace = false
report_megabytes = 0
notify_desktop = false
tap_gap = 2  # fast
";

/// Tall enough that nothing has to be scrolled to.
pub(super) const TALL: f32 = 2600.0;

pub(super) struct Player {
    pub(super) window: Harness<'static, Option<App>>,
    pub(super) stand_in: StandIn,
    pub(super) home: TempDir,
    _alone: MutexGuard<'static, ()>,
}

pub(super) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

pub(super) fn game(puzzle: impl Into<Puzzle> + Copy) -> PracticeGame {
    PracticeGame::new(&[puzzle], Style::default(), Faults::default(), 1)
}

fn launch_in(home: &Path) -> Launch {
    Launch {
        config: Some(home.join("config.toml")),
        overrides: Vec::new(),
        ledger: Some(home.join("ledger.jsonl")),
        state: home.join("state"),
        scrcpy_server: Download { url: String::new(), sha256: String::new(), path: home.join("scrcpy-server") },
        sources: &[Source::Devices],
        starts_at_once: false,
        is_on_wayland: false,
        closing: Controls::default(),
    }
}

fn window(launch: Launch) -> Harness<'static, Option<App>> {
    let mut launch = Some((Memory::read(&launch.state), launch));
    let mut has_fonts = false;
    let draw = move |ui: &mut Ui, app: &mut Option<App>| {
        if !has_fonts {
            has_fonts = true;
            return theme::apply(ui.ctx());
        }
        let app = app
            .get_or_insert_with(|| launch.take().map(|(memory, launch)| App::new(ui.ctx(), launch, memory)).unwrap());
        app.catch_up(ui.ctx());
        app.show(ui);
    };
    Harness::builder().with_size(vec2(USUAL_SIZE[0], TALL)).build_ui_state(draw, None)
}

impl Player {
    pub(super) fn with(game: PracticeGame) -> Self {
        Self::open(game, SETTINGS, |_, _| {})
    }

    pub(super) fn open(game: PracticeGame, settings: &str, prepare: impl FnOnce(&mut Phone, &mut Launch)) -> Self {
        let (stand_in, home) = (StandIn::start(game), tempfile::tempdir().unwrap());
        let _alone = stand_in.serve_this_process();
        fs::write(home.path().join("config.toml"), settings).unwrap();
        let mut launch = launch_in(home.path());
        prepare(&mut stand_in.phone(), &mut launch);
        Self { window: window(launch), stand_in, home, _alone }
    }

    pub(super) fn close_and_open(&mut self) {
        self.window.state_mut().take();
        self.window = window(launch_in(self.home.path()));
    }

    pub(super) fn texts(&self) -> Vec<String> {
        let nodes = self.window.query_all_by(|_| true).map(|node| node.accesskit_node());
        nodes.filter(|node| node.role() != Role::TextRun).filter_map(|node| node.label().or(node.value())).collect()
    }

    pub(super) fn sees(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown.contains(text))
    }

    #[track_caller]
    pub(super) fn place_of(&self, text: &str) -> Rect {
        self.window.get_by_label_contains(text).rect()
    }

    #[track_caller]
    pub(super) fn value_of(&self, field: &str) -> String {
        self.window.get_by_role_and_label(Role::TextInput, field).value().unwrap_or_default()
    }

    /// The text that follows a figure's name.
    #[track_caller]
    pub(super) fn figure(&self, name: &str) -> String {
        self.texts().into_iter().skip_while(|text| text != name).nth(1).unwrap()
    }

    #[track_caller]
    pub(super) fn wait_until(&mut self, what: &str, is_so: impl Fn(&Self) -> bool) {
        for _ in 0..3000 {
            self.window.step();
            if is_so(self) {
                return;
            }
            thread::sleep(ms(20));
        }
        panic!("never: {what}. The window has {:#?}", self.texts());
    }

    #[track_caller]
    pub(super) fn wait_for(&mut self, text: &str) {
        self.wait_until(text, |player| player.sees(text));
    }

    #[track_caller]
    pub(super) fn wait_for_command(&mut self, wanted: &ViewportCommand) {
        self.wait_until(&format!("{wanted:?}"), |player| {
            player.window.output().viewport_output.values().any(|viewport| viewport.commands.contains(wanted))
        });
    }

    /// Lets the other threads do whatever they would.
    pub(super) fn wait_a_while(&mut self) {
        for _ in 0..25 {
            self.window.step();
            thread::sleep(ms(20));
        }
    }

    #[track_caller]
    pub(super) fn click(&mut self, label: &str) {
        self.window.get_by(|node| node.label().as_deref() == Some(label) && node.role() != Role::Label).click();
        self.window.run_steps(3);
    }

    /// Opens one of the pages that Settings leads to.
    #[track_caller]
    pub(super) fn open_tool(&mut self, name: &str) {
        self.click("Settings");
        self.click(name);
    }

    #[track_caller]
    pub(super) fn choose(&mut self, list: &str, choice: &str) {
        self.window.get_by_role_and_label(Role::ComboBox, list).click_accesskit();
        self.window.run_steps(3);
        self.window.get_by_role_and_label(Role::Button, choice).click_accesskit();
        self.window.run_steps(3);
    }

    /// `rule` is such as "at a time".
    #[track_caller]
    pub(super) fn stop(&mut self, rule: &str, limit: &str) {
        self.choose("When to stop", &format!("Stop: {rule}"));
        self.enter("Limit", limit);
    }

    #[track_caller]
    pub(super) fn enter(&mut self, field: &str, text: &str) {
        self.type_in(field, text);
        self.press(Key::Enter);
    }

    #[track_caller]
    pub(super) fn type_in(&mut self, field: &str, text: &str) {
        self.window.get_by_role_and_label(Role::TextInput, field).focus();
        self.window.run_steps(2);
        self.window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.window.key_press(Key::Backspace);
        self.window.get_by_role_and_label(Role::TextInput, field).type_text(text);
        self.window.run_steps(2);
    }

    pub(super) fn press(&mut self, key: Key) {
        self.window.key_press(key);
        self.window.run_steps(3);
    }

    /// Through the field that stands in for a missing dialog.
    #[track_caller]
    pub(super) fn choose_file(&mut self, button: &str, path: &Path) {
        self.click(button);
        self.wait_for("no file dialog");
        self.enter("File name", path.to_str().unwrap());
    }

    pub(super) fn settings(&self) -> String {
        fs::read_to_string(self.home.path().join("config.toml")).unwrap()
    }

    pub(super) fn close(&mut self) {
        self.window.state_mut().as_mut().unwrap().close();
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.close();
        let score = self.stand_in.phone().game.score;
        assert!(
            thread::panicking() || score.gave_up + score.answered + score.stray + score.wrong_menu_taps == 0,
            "{score:?}"
        );
    }
}
