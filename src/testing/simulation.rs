//! The real bot and reader against the practice game, on a virtual clock.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use super::ms;
use super::readings::{Readings, SHRINK};
use super::timesheet::Timesheet;
use crate::app::driver::{self, Summary};
use crate::app::{Advice, Controls, Options, Update};
use crate::bot::{Bot, Ending, Event, Rehearsed, WaitReason};
use crate::device::{
    Abilities, Capture, Clock, Description, DeviceError, Input, Player, Presence, Screen, VirtualClock,
};
use crate::games::arrow::{Board, Difficulty};
use crate::games::{Minigames, SceneReader};
use crate::imaging::{Frame, Gesture, Pixel};
use crate::practice::{Faults, Menu, MenuView, Painter, PracticeDevice, PracticeGame, Score, Style, Theme, View};
use crate::store::settings::Settings;
use crate::vision::taught::{StepRecord, TaughtStep, TaughtSteps};

/// The virtual time after which a run ends, so that a bot that waits for ever cannot hang its test.
const TIME_LIMIT: Duration = Duration::from_secs(3600);

pub(crate) struct Simulation {
    pub(crate) clock: VirtualClock,
    pub(crate) device: PracticeDevice<VirtualClock>,
    pub(crate) options: Options,
    /// Called after each claim, with the number of boards claimed so far.
    pub(crate) after_board: Box<dyn FnMut(u64)>,
    pub(crate) before_capture: Meddling,
    /// How long a player takes to come when asked to press Claim or to open the puzzle. They look at the game itself, and not at the picture.
    pub(crate) player_comes_after: Option<Duration>,
    /// Whether they come at any wait.
    pub(crate) player_needs_no_asking: bool,
    /// The steps that the reader of pixels knows.
    steps: TaughtSteps,
    /// Takes the place of the painter and the reader, if there is one.
    readings: Option<Rc<Readings>>,
}

/// A hook that changes the game as a player might, given the time.
pub(crate) type Meddling = Box<dyn FnMut(&mut PracticeGame, Duration)>;

/// A device whose game is meddled with before each capture.
struct Meddled<'a> {
    device: &'a mut PracticeDevice<VirtualClock>,
    clock: &'a VirtualClock,
    meddle: &'a mut Meddling,
    readings: Option<&'a Readings>,
    player_comes_at: &'a Cell<Option<Duration>>,
    claimed_by_player: u64,
    timesheet: &'a RefCell<Timesheet>,
}

impl Meddled<'_> {
    fn meddle(&mut self) {
        // A tap that was made before the meddling has to land before it.
        self.device.catch_up().ok();
        (self.meddle)(&mut self.device.game, self.clock.now());
    }

    fn on_screen(&self, place: Pixel) -> Pixel {
        let scale = if self.readings.is_some() { SHRINK } else { 1.0 };
        Pixel::new(place.x * scale, place.y * scale)
    }
}

impl Screen for Meddled<'_> {
    fn describe(&self) -> Description {
        self.device.describe()
    }

    fn request(&mut self, delay: Duration) {
        self.meddle();
        self.device.request(delay);
    }

    fn can_overlap(&self) -> bool {
        self.device.can_overlap()
    }

    fn request_another(&mut self, delay: Duration) {
        self.meddle();
        self.device.request_another(delay);
    }

    fn latest(&mut self, patience: Duration) -> Option<Capture> {
        let Some(readings) = self.readings else { return self.device.latest(patience) };
        let (seen, took) = self.device.latest_undrawn(patience)?;
        Some(Capture { frame: seen.map(|(view, style)| readings.show(view, style)), took, late_by: Duration::ZERO })
    }
}

impl Input for Meddled<'_> {
    fn abilities(&self) -> Abilities {
        self.device.abilities()
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        let gesture = match gesture {
            Gesture::Tap(at) => Gesture::Tap(self.on_screen(at)),
            Gesture::Point(at) => Gesture::Point(self.on_screen(at)),
            Gesture::Drag { from, to } => Gesture::Drag { from: self.on_screen(from), to: self.on_screen(to) },
            Gesture::SlideOff { from, to } => Gesture::SlideOff { from: self.on_screen(from), to: self.on_screen(to) },
        };
        let outcome = self.device.perform(gesture, press);
        self.timesheet.borrow_mut().record(&self.device.game, self.clock.now());
        outcome
    }
}

impl Presence for Meddled<'_> {
    fn player(&mut self) -> Player {
        let now = self.clock.now();
        self.timesheet.borrow_mut().record(&self.device.game, now);
        if self.player_comes_at.get().is_some_and(|comes_at| now >= comes_at) {
            self.claimed_by_player += u64::from(self.device.let_player_claim());
            self.device.let_player_return();
            // They look again while they are still being asked.
            self.player_comes_at.set(Some(now + ms(10_000)));
        }
        self.device.player()
    }
}

pub(crate) struct Outcome {
    pub(crate) summary: Summary,
    pub(crate) score: Score,
    /// The time that each claimed board took, in seconds.
    pub(crate) times: Vec<f64>,
    pub(crate) pauses: usize,
    pub(crate) advice: Vec<Advice>,
    pub(crate) rehearsed: Vec<Rehearsed>,
    /// Each reason for waiting that was reported.
    pub(crate) waits: Vec<WaitReason>,
    /// How long each return by the taught steps took, apart from those after every Claim.
    pub(crate) returns: Vec<Duration>,
    pub(crate) restart_tips: u32,
    pub(crate) claimed_by_player: u64,
    pub(crate) timesheet: Timesheet,
}

/// The smallest screen whose tiles are all 40 pixels wide, since small frames are quick.
pub(crate) fn small() -> Style {
    Style { size: (280, 560), ..Style::default() }
}

/// A menu of the practice game, as a player first sees it.
pub(crate) fn menu(menu: Menu) -> MenuView {
    MenuView { menu, is_moved: false, reward_factor: 1.0 }
}

pub(crate) fn draw_menu(shown: MenuView, style: Style) -> Frame {
    let board = Board::solved(Difficulty::Hard);
    Painter::new(style).draw(&View { popup_closed: true, menu: Some(shown), ..View::of(&board) })
}

/// A step for each menu, numbered from the launcher's on.
pub(crate) fn taught_steps(style: Style) -> Vec<TaughtStep> {
    let teach = |shown: MenuView| StepRecord::at(&draw_menu(shown, style), shown.way_on(&style).centre()).unwrap();
    (1..).zip(Menu::ALL).map(|(number, each)| TaughtStep::new(number, teach(menu(each)))).collect()
}

impl Simulation {
    /// A simulation of five Expert boards with these faults.
    pub(crate) fn with(faults: Faults) -> Self {
        Self::of(PracticeGame::new(&[Difficulty::Expert], small(), faults, 1), 5)
    }

    pub(crate) fn of(game: PracticeGame, boards: u64) -> Self {
        let clock = VirtualClock::default();
        let options =
            Options::from(&Settings { boards: Some(boards), time_limit: Some(TIME_LIMIT), ..Settings::default() });
        Self {
            device: PracticeDevice::new(game, clock.clone()),
            clock,
            options,
            after_board: Box::new(|_| ()),
            before_capture: Box::new(|_, _| ()),
            player_comes_after: None,
            player_needs_no_asking: false,
            steps: TaughtSteps::default(),
            readings: None,
        }
    }

    pub(crate) fn boards(mut self, boards: u64) -> Self {
        self.options.limits.boards = Some(boards);
        self
    }

    /// Skips drawing and reading frames, which is a hundred times as quick. It is for tests of the loop alone.
    pub(crate) fn without_pixels(mut self, can_read_numbers: bool) -> Self {
        self.readings = Some(Rc::new(Readings::new(can_read_numbers, !self.steps.all().is_empty())));
        self
    }

    /// Teaches the whole way back, in each theme that will show. It has to come before `without_pixels`.
    pub(crate) fn taught(self) -> Self {
        static STEPS: LazyLock<[Vec<TaughtStep>; 3]> =
            LazyLock::new(|| Theme::ALL.map(|theme| taught_steps(Style { theme, ..Style::default() })));
        let game = &self.device.game;
        let is_used = |theme: &Theme| game.faults.theme_changes || *theme == game.style.theme;
        let sets = Theme::ALL.iter().zip(&*STEPS).filter(|(theme, _)| is_used(theme)).flat_map(|(_, steps)| steps);
        self.steps
            .replace((1..).zip(sets).map(|(number, step)| TaughtStep::new(number, step.record.clone())).collect());
        self
    }

    /// Meddles with the game once, at the first capture from a moment on.
    pub(crate) fn once_at(mut self, moment: Duration, meddle: fn(&mut PracticeGame, Duration)) -> Self {
        let mut meddle = Some(meddle);
        self.before_capture = Box::new(move |game, now| {
            meddle.take_if(|_| now >= moment).into_iter().for_each(|meddle| meddle(game, now))
        });
        self
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.clock.now().as_secs_f64()
    }

    /// Starts a bot on the game as it stands.
    pub(crate) fn run(&mut self) -> Outcome {
        match self.readings.clone() {
            Some(readings) => self.play(&*readings),
            None => self.play(&Minigames::default().with_steps(self.steps.clone())),
        }
    }

    fn play(&mut self, reader: &dyn SceneReader) -> Outcome {
        let (mut times, mut pauses, mut advice, mut waits) = (Vec::new(), 0, Vec::new(), Vec::new());
        let (player_comes_at, mut rehearsed) = (Cell::new(None), Vec::new());
        let (mut returns, mut restart_tips) = (Vec::new(), 0);
        let timesheet = RefCell::new(Timesheet::starting_at(self.clock.now()));
        let mut listener = |update: Update| match update {
            Update::Play(Event::Claimed { claimed, totals }) => {
                times.push(claimed.time.as_secs_f64());
                (self.after_board)(totals.boards);
            }
            Update::Play(Event::Waiting(reason)) => {
                let asks_player = reason.needs_player() && reason != WaitReason::PopupClosed;
                let delay = self.player_comes_after.filter(|_| asks_player || self.player_needs_no_asking);
                player_comes_at.set(player_comes_at.get().or(delay.map(|delay| self.clock.now() + delay)));
                waits.push(reason);
            }
            Update::Play(Event::Playing | Event::Planned { .. }) => player_comes_at.set(None),
            Update::Play(Event::Returned { after }) => returns.push(after),
            Update::Play(Event::RestartIsOff) => restart_tips += 1,
            Update::Advice(given) => advice.push(given),
            Update::Play(Event::Rehearsed(verdict)) => rehearsed.push(verdict),
            Update::Paused(_) => {
                pauses += 1;
                timesheet.borrow_mut().on_pause();
            }
            _ => {}
        };
        let mut device = Meddled {
            device: &mut self.device,
            clock: &self.clock,
            meddle: &mut self.before_capture,
            readings: self.readings.as_deref(),
            player_comes_at: &player_comes_at,
            claimed_by_player: 0,
            timesheet: &timesheet,
        };
        let (controls, watch) = (Controls::default(), &mut |bot: &Bot| timesheet.borrow_mut().on_action(bot));
        let summary =
            driver::play_watched(reader, &mut device, &self.clock, &controls, self.options, &mut listener, watch);
        let (claimed_by_player, timesheet) = (device.claimed_by_player, timesheet.into_inner());
        let score = self.device.game.score;
        Outcome {
            summary,
            score,
            times,
            pauses,
            advice,
            rehearsed,
            waits,
            returns,
            restart_tips,
            claimed_by_player,
            timesheet,
        }
    }
}

impl Outcome {
    pub(crate) fn assert_harmless(&self) {
        let Score { gave_up, answered, stray, wrong_menu_taps, .. } = self.score;
        assert_eq!([gave_up, answered, stray, wrong_menu_taps], [0; 4], "harmful clicks in {:?}", self.score);
    }

    pub(crate) fn assert_clean(&self) {
        self.assert_harmless();
        assert_eq!(
            (&self.summary.ending, self.summary.totals.boards, self.score.under_dialog),
            (&Ending::BoardLimit, self.score.claimed - self.claimed_by_player, 0)
        );
    }

    /// The mean time of the later half of the boards, by when the pace has settled.
    pub(crate) fn settled_seconds(&self) -> f64 {
        let later = &self.times[self.times.len() / 2..];
        later.iter().sum::<f64>() / later.len() as f64
    }
}
