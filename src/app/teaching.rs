//! The way back into the puzzle, as the player teaches it: what may be taught, and keeping it.

pub(crate) mod live;

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use crate::device::DeviceError;
use crate::games::{Minigames, Scene, SceneReader};
use crate::imaging::{Frame, Pixel};
use crate::store::StoreError;
use crate::store::taught::{SavedSteps, StepFolder};
pub(crate) use crate::vision::taught::Unteachable;
use crate::vision::taught::{Recognition, StepRecord, TaughtStep, TaughtSteps, recognise};

/// Each step costs time at every look, and no way is this long.
pub(crate) const MOST_STEPS: usize = 50;
const WATCH_EVERY: Duration = Duration::from_secs(2);

/// The steps that belong to one settings file.
#[derive(Clone)]
pub(crate) struct Way {
    folder: Result<StepFolder, StoreError>,
    /// Readers share them, so a run knows a step as soon as it is taught.
    pub(crate) steps: TaughtSteps,
    /// The files that cannot be used, each with its number. It is `None` for the folder itself.
    pub(crate) damaged: Vec<(Option<u32>, StoreError)>,
}

/// While it is kept, the steps follow their folder.
pub(crate) struct Watch(#[expect(dead_code, reason = "it is only ever dropped")] Sender<()>);

/// What came of showing a step.
pub(crate) struct Taught {
    pub(crate) step: TaughtStep,
    pub(crate) was_known: bool,
    /// Another step that fits the same screen. Neither is tapped there while both are kept.
    pub(crate) rival: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TeachError {
    Place(Unteachable),
    BoardInView,
    TooMany,
    NoSuchStep(u32),
    Store(StoreError),
    /// The step is saved, and its tap was not made, since the screen had changed or for the device's reason.
    NotTapped(Option<DeviceError>),
}

impl Way {
    /// `config` is the settings file, if it is not the usual one.
    pub(crate) fn open(config: Option<&Path>) -> Self {
        let mut way = Self { folder: StepFolder::beside(config), steps: TaughtSteps::default(), damaged: Vec::new() };
        way.reload();
        way
    }

    pub(crate) fn reload(&mut self) {
        // With no home folder nothing can have been taught.
        let Ok(folder) = &self.folder else { return };
        match folder.load() {
            Ok(SavedSteps { steps, damaged }) => {
                self.steps.replace(steps);
                self.damaged = damaged.into_iter().map(|(number, error)| (Some(number), error)).collect();
            }
            Err(error) => self.damaged = vec![(None, error)],
        }
    }

    /// For a run, which must not go on tapping a step that the player has removed in a terminal.
    pub(crate) fn watch(&self) -> Watch {
        let (mut way, (sender, dropped)) = (self.clone(), mpsc::channel());
        thread::spawn(move || {
            let mut read_at = None;
            while dropped.recv_timeout(WATCH_EVERY) == Err(RecvTimeoutError::Timeout) {
                let changed_at = way.folder.as_ref().ok().and_then(StepFolder::changed_at);
                if changed_at != read_at {
                    read_at = changed_at;
                    way.reload();
                }
            }
        });
        Watch(sender)
    }

    /// Saves the step "on this screen, tap here", unless it is known already.
    pub(crate) fn teach(&mut self, frame: &Frame, tap: Pixel, game: &Minigames) -> Result<Taught, TeachError> {
        if shows_board(frame, tap, game) {
            return Err(TeachError::BoardInView);
        }
        let record = StepRecord::at(frame, tap).map_err(TeachError::Place)?;
        self.reload();
        let steps = self.steps.all();
        let place_of = |step: &TaughtStep| match recognise(frame, std::slice::from_ref(step)) {
            Recognition::Step(found) => Some(found.landmark),
            _ => None,
        };
        let own_place = place_of(&TaughtStep::new(0, record.clone()));
        let (mut same, mut rival) = (None, None);
        for step in steps.iter() {
            match place_of(step) {
                Some(place) if own_place.is_some_and(|own| own.contains(place.centre())) => same = Some(step.clone()),
                Some(_) => rival = Some(step.number),
                None => {}
            }
        }
        if let Some(step) = same {
            return Ok(Taught { step, was_known: true, rival });
        }
        if steps.len() >= MOST_STEPS {
            return Err(TeachError::TooMany);
        }
        let number = self.folder.clone().and_then(|folder| folder.add(&record)).map_err(TeachError::Store)?;
        self.reload();
        Ok(Taught { step: TaughtStep::new(number, record), was_known: false, rival })
    }

    /// Those of the damaged files too.
    pub(crate) fn numbers(&self) -> Vec<u32> {
        let damaged = self.damaged.iter().filter_map(|(number, _)| *number);
        self.steps.all().iter().map(|step| step.number).chain(damaged).collect()
    }

    pub(crate) fn forget(&mut self, number: u32) -> Result<(), TeachError> {
        if !self.numbers().contains(&number) {
            return Err(TeachError::NoSuchStep(number));
        }
        let outcome = self.folder.clone().and_then(|folder| folder.forget(number));
        self.reload();
        outcome.map_err(TeachError::Store)
    }
}

/// The button under a board is never a step, even where the tiles cannot be read: it may be Give Up.
fn shows_board(frame: &Frame, tap: Pixel, game: &Minigames) -> bool {
    let is_in_the_way =
        |scene: Scene| scene.is_playable() || scene.layout.button_area().is_some_and(|button| button.contains(tap));
    game.read(frame, None).map_or_else(|refusal| refusal.is_other_minigame(), is_in_the_way)
}
