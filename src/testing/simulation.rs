//! The real bot and reader against the practice game, on a virtual clock.

use std::rc::Rc;
use std::time::Duration;

use super::readings::{Readings, SHRINK};
use crate::bot::{self, Advice, Controls, Ending, Event, Options, Summary};
use crate::device::{Clock, Description, Device, DeviceError, Player, SideCapture, VirtualClock};
use crate::games::arrow::Difficulty;
use crate::games::{AnyBoard, Minigames, SceneReader};
use crate::imaging::{Frame, Gesture, Pixel};
use crate::practice::{Faults, PracticeGame, Score, Screen, Style};
use crate::store::settings::Settings;

pub(crate) struct Simulation {
    pub(crate) clock: VirtualClock,
    pub(crate) screen: Screen<VirtualClock>,
    pub(crate) options: Options,
    /// Takes the number of boards claimed so far.
    pub(crate) after_board: Box<dyn FnMut(u64)>,
    pub(crate) before_capture: Meddling,
    /// Takes the place of the painter and the reader, if there is one.
    readings: Option<Rc<Readings>>,
}

/// Does to the game what a player might, given the time.
pub(crate) type Meddling = Box<dyn FnMut(&mut PracticeGame, Duration)>;

/// A screen whose game is meddled with before each capture.
struct Meddled<'a> {
    screen: &'a mut Screen<VirtualClock>,
    clock: &'a VirtualClock,
    meddle: &'a mut Meddling,
    readings: Option<&'a Readings>,
}

impl Meddled<'_> {
    fn on_screen(&self, place: Pixel) -> Pixel {
        let scale = if self.readings.is_some() { SHRINK } else { 1.0 };
        Pixel::new(place.x * scale, place.y * scale)
    }
}

impl Device for Meddled<'_> {
    fn describe(&self) -> Description {
        self.screen.describe()
    }

    fn capture(&mut self) -> Result<Frame, DeviceError> {
        (self.meddle)(&mut self.screen.game, self.clock.now());
        let Some(readings) = self.readings else { return self.screen.capture() };
        self.screen.look().map(|(view, style)| readings.show(view, style))
    }

    fn capture_aside(&mut self) -> SideCapture {
        (self.meddle)(&mut self.screen.game, self.clock.now());
        let Some(readings) = self.readings else { return self.screen.capture_aside() };
        let captured = self.screen.look_aside().map(|(view, style)| readings.show(view, style));
        SideCapture::Simulated { captured, takes: self.screen.capture_time() }
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        let gesture = match gesture {
            Gesture::Tap(at) => Gesture::Tap(self.on_screen(at)),
            Gesture::Drag { from, to } => Gesture::Drag { from: self.on_screen(from), to: self.on_screen(to) },
        };
        self.screen.perform(gesture, press)
    }

    fn aim(&mut self, place: Pixel) -> Result<bool, DeviceError> {
        self.screen.aim(self.on_screen(place))
    }

    fn player(&mut self) -> Player {
        self.screen.player()
    }
}

pub(crate) struct Outcome {
    pub(crate) summary: Summary<AnyBoard>,
    pub(crate) score: Score,
    /// The time that each claimed board took, in seconds.
    pub(crate) times: Vec<f64>,
    pub(crate) pauses: usize,
    pub(crate) advice: Vec<Advice>,
}

/// The smallest screen whose tiles are all 40 pixels wide, since small frames are quick.
pub(crate) fn small() -> Style {
    Style { size: (280, 560), ..Style::default() }
}

impl Simulation {
    /// Five Expert boards.
    pub(crate) fn with(faults: Faults) -> Self {
        Self::of(PracticeGame::new(&[Difficulty::Expert], small(), faults, 1), 5)
    }

    pub(crate) fn of(game: PracticeGame, boards: u64) -> Self {
        let (clock, options) =
            (VirtualClock::default(), Options { boards: Some(boards), ..Options::from(&Settings::default()) });
        Self {
            screen: Screen::new(game, clock.clone()),
            clock,
            options,
            after_board: Box::new(|_| ()),
            before_capture: Box::new(|_, _| ()),
            readings: None,
        }
    }

    pub(crate) fn boards(mut self, boards: u64) -> Self {
        self.options.boards = Some(boards);
        self
    }

    /// A hundred times as quick, for tests of the loop alone.
    pub(crate) fn without_pixels(mut self, can_read_numbers: bool) -> Self {
        self.readings = Some(Rc::new(Readings::new(can_read_numbers)));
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
            None => self.play(&Minigames::default()),
        }
    }

    fn play(&mut self, game: &dyn SceneReader) -> Outcome {
        let (mut times, mut pauses, mut advice) = (Vec::new(), 0, Vec::new());
        let mut listener = |event: Event| match event {
            Event::Claimed { claimed, totals } => {
                times.push(claimed.time.as_secs_f64());
                (self.after_board)(totals.boards);
            }
            Event::Paused(_) => pauses += 1,
            Event::Advice(given) => advice.push(given),
            _ => {}
        };
        let (controls, readings) = (Controls::default(), self.readings.as_deref());
        let mut device =
            Meddled { screen: &mut self.screen, clock: &self.clock, meddle: &mut self.before_capture, readings };
        let summary = bot::play(game, &mut device, &self.clock, &controls, self.options, &mut listener);
        Outcome { summary, score: self.screen.game.score, times, pauses, advice }
    }
}

impl Outcome {
    pub(crate) fn assert_harmless(&self) {
        let Score { gave_up, answered, stray, .. } = self.score;
        assert_eq!([gave_up, answered, stray], [0; 3], "harmful clicks in {:?}", self.score);
    }

    pub(crate) fn assert_clean(&self) {
        self.assert_harmless();
        assert_eq!(
            (&self.summary.ending, self.summary.totals.boards, self.score.under_dialog),
            (&Ending::BoardLimit, self.score.claimed, 0)
        );
    }

    /// The mean time of the later half of the boards, by when the pace has settled.
    pub(crate) fn settled_seconds(&self) -> f64 {
        let later = &self.times[self.times.len() / 2..];
        later.iter().sum::<f64>() / later.len() as f64
    }
}
