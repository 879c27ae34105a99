//! The real bot and reader against the practice game, on a virtual clock.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::bot::{Bot, Ending, Event, Glimpse, Options, Pacing, Totals};
use crate::device::{Clock, VirtualClock};
use crate::games::arrow::{Difficulty, Reader};
use crate::practice::{Faults, Game, Score, Screen, Style};
use crate::store::settings::Settings;

pub(crate) struct Simulation {
    pub(crate) clock: VirtualClock,
    pub(crate) screen: Screen<VirtualClock>,
    pub(crate) options: Options,
    pub(crate) tap_gap: Option<Duration>,
    pub(crate) remembered_pace: Option<Duration>,
    /// Takes the number of boards claimed so far.
    pub(crate) after_board: Box<dyn FnMut(u64)>,
}

pub(crate) struct Outcome {
    pub(crate) ending: Ending,
    pub(crate) totals: Totals,
    pub(crate) score: Score,
    /// The time that each claimed board took, in seconds.
    pub(crate) times: Vec<f64>,
    pub(crate) pauses: usize,
    pub(crate) pace_found: Option<Duration>,
    pub(crate) glimpses: Vec<Glimpse>,
}

/// The smallest screen whose tiles are all 40 pixels wide, since small frames are quick.
pub(crate) fn small() -> Style {
    Style { size: (280, 560), ..Style::default() }
}

impl Simulation {
    /// Five Expert boards.
    pub(crate) fn with(faults: Faults) -> Self {
        Self::of(Game::new(&[Difficulty::Expert], small(), faults, 1), 5)
    }

    pub(crate) fn of(game: Game, boards: u64) -> Self {
        let (clock, options) =
            (VirtualClock::default(), Options { boards: Some(boards), ..Options::from(&Settings::default()) });
        Self {
            screen: Screen::new(game, clock.clone()),
            clock,
            options,
            tap_gap: None,
            remembered_pace: None,
            after_board: Box::new(|_| ()),
        }
    }

    pub(crate) fn boards(mut self, boards: u64) -> Self {
        self.options.boards = Some(boards);
        self
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.clock.now().as_secs_f64()
    }

    /// Starts a bot on the game as it stands.
    pub(crate) fn run(&mut self) -> Outcome {
        let (mut times, mut pauses) = (Vec::new(), 0);
        let mut listener = |event: Event<'_>| match event {
            Event::Claimed(board, totals) => {
                times.push(board.time.as_secs_f64());
                (self.after_board)(totals.boards);
            }
            Event::Paused => pauses += 1,
            _ => {}
        };
        let (reader, interrupted) = (Reader::new(), AtomicBool::new(false));
        let pacer =
            self.tap_gap.map_or(Pacing::Adaptive { remembered: self.remembered_pace }, |gap| Pacing::Fixed { gap });
        let mut bot =
            Bot::new(&mut self.screen, &self.clock, &reader, self.options, pacer, &interrupted, &mut listener);
        let ending = bot.run();
        let (totals, pace_found, glimpses) = (bot.totals, bot.pace_found(), bot.glimpses().cloned().collect());
        Outcome { ending, totals, score: self.screen.game.score, times, pauses, pace_found, glimpses }
    }
}

impl Outcome {
    pub(crate) fn assert_harmless(&self) {
        assert_eq!((self.score.gave_up, self.score.stray), (0, 0), "give-ups and stray clicks in {:?}", self.score);
    }

    pub(crate) fn assert_clean(&self) {
        self.assert_harmless();
        assert_eq!(
            (&self.ending, self.totals.boards, self.score.under_dialog),
            (&Ending::BoardLimit, self.score.claimed, 0)
        );
    }

    /// The mean time of the later half of the boards, by when the pace has settled.
    pub(crate) fn settled_seconds(&self) -> f64 {
        let later = &self.times[self.times.len() / 2..];
        later.iter().sum::<f64>() / later.len() as f64
    }
}
