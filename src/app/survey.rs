//! Keeps looking for the game, in windows and through an adb server that is running already, at little cost.
//!
//! Nobody waits for its threads, so a capture that hangs holds up only its own kind of target.

mod devices;
mod rota;
mod shortlist;
mod windows;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

pub(crate) use shortlist::Shortlist;

use super::live_frame::{self, LiveFrame};
use super::target::adb_setup;
use super::{Target, TargetError};
use crate::device::android;
use crate::device::desktop::ScreenRect;
use crate::games::Minigames;
use crate::store::settings::Settings;

/// How often a thread sees whether anything is due.
const TICK: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Windows,
    Devices,
}

/// A window that shows a board, or any device that is ready.
#[derive(Clone)]
pub(crate) struct Candidate {
    pub(crate) target: Target,
    /// adb may list one device under several serials.
    aliases: Vec<Target>,
    pub(crate) name: String,
    /// `None` if it cannot be captured.
    pub(crate) live: Option<Arc<LiveFrame>>,
}

#[derive(Clone, Default)]
pub(crate) struct Findings {
    pub(crate) candidates: Vec<Candidate>,
    /// Why there are none, if anything is known of that.
    pub(crate) trouble: Option<TargetError>,
}

/// Where the windows are that show a board, or may be the game.
#[derive(Clone, Default)]
pub(crate) struct Places {
    pub(crate) windows: Vec<(u32, ScreenRect)>,
    /// The monitors, less their taskbars where the system tells of those.
    pub(crate) work_areas: Vec<ScreenRect>,
}

/// Each is sent at first, and then only when it has changed.
pub(crate) enum Report {
    Found(Source, Findings),
    Moved(Places),
}

#[derive(Clone, Copy, Default)]
struct Wishes {
    /// How often an early look has been asked for.
    hurried: u64,
    is_resting: bool,
    played_window: Option<u32>,
}

/// It looks until it is dropped.
pub(crate) struct Survey(Arc<Mutex<Wishes>>);

/// Looks at one source.
trait Scout {
    /// Has the next look come soon.
    fn hurry(&mut self);

    /// `None` if no look was due.
    fn look(&mut self, game: &Minigames) -> Option<Findings>;

    /// `None` if nothing has moved.
    fn locate(&mut self, _played_window: Option<u32>) -> Option<Places> {
        None
    }
}

impl Survey {
    pub(crate) fn start(
        sources: &[Source],
        game: &Arc<Minigames>,
        settings: &Settings,
        tell: impl Fn(Report) + Clone + Send + 'static,
    ) -> Self {
        let survey = Self(Arc::default());
        for &source in sources {
            let (wishes, game, settings, tell) =
                (Arc::downgrade(&survey.0), game.clone(), settings.clone(), tell.clone());
            thread::spawn(move || {
                let wishes = std::iter::from_fn(|| Some(*Self(wishes.upgrade()?).wishes()));
                let scout: Result<Box<dyn Scout>, TargetError> = match source {
                    Source::Windows => windows::WindowScout::new(settings).map(|scout| Box::new(scout) as _),
                    Source::Devices => devices::DeviceScout::new(&settings).map(|scout| Box::new(scout) as _),
                };
                match scout {
                    Ok(mut scout) => keep_looking(source, scout.as_mut(), &game, wishes, tell),
                    Err(error) => tell(Report::Found(source, Findings { trouble: Some(error), ..Findings::default() })),
                }
            });
        }
        survey
    }

    fn wishes(&self) -> MutexGuard<'_, Wishes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Looks again soon, since something has probably changed.
    pub(crate) fn hurry(&self) {
        self.wishes().hurried += 1;
    }

    /// While it rests it captures nothing, and only follows where the windows are, with the played one among them.
    pub(crate) fn rest(&self, is_resting: bool, played_window: Option<u32>) {
        let mut wishes = self.wishes();
        *wishes = Wishes { is_resting, played_window, ..*wishes };
    }
}

fn keep_looking(
    source: Source,
    scout: &mut dyn Scout,
    game: &Minigames,
    wishes: impl Iterator<Item = Wishes>,
    tell: impl Fn(Report),
) {
    let (mut hurried, mut told): (u64, Option<Findings>) = (0, None);
    for wishes in wishes {
        if std::mem::replace(&mut hurried, wishes.hurried) != wishes.hurried {
            scout.hurry();
        }
        let may_look = !wishes.is_resting || told.is_none();
        if let Some(findings) = may_look.then(|| scout.look(game)).flatten()
            && told.as_ref().is_none_or(|told| !told.is_like(&findings))
        {
            tell(Report::Found(source, told.insert(findings).clone()));
        }
        scout.locate(wishes.played_window).into_iter().for_each(|places| tell(Report::Moved(places)));
        thread::sleep(TICK);
    }
}

/// Starts adb if need be, and has it connect to an address, or else to the emulators' usual ports. The survey then finds
/// what answers.
pub(crate) fn connect(address: Option<&str>, settings: &Settings) -> Result<Target, TargetError> {
    let found = android::find(address, adb_setup(settings)?).map_err(TargetError::NoDevice)?;
    Ok(Target::Adb(Some(found.serial().to_owned())))
}

impl Candidate {
    pub(crate) fn has_board(&self) -> bool {
        self.live.as_ref().is_some_and(|live| live.layout.is_some())
    }

    fn answers_to(&self, target: &Target) -> bool {
        self.target == *target || self.aliases.contains(target)
    }

    fn is_like(&self, other: &Self) -> bool {
        let is_same_picture = match (&self.live, &other.live) {
            // All boards of unknown tiles are refused alike, and calibration needs the one that is there now.
            (Some(own), Some(other)) => {
                live_frame::are_alike(own, other) && (own.outcome.is_ok() || own.cut_to_game() == other.cut_to_game())
            }
            (own, other) => own.is_none() && other.is_none(),
        };
        (&self.target, &self.aliases, &self.name) == (&other.target, &other.aliases, &other.name) && is_same_picture
    }
}

impl Findings {
    fn is_like(&self, other: &Self) -> bool {
        self.trouble == other.trouble
            && self.candidates.len() == other.candidates.len()
            && self.candidates.iter().zip(&other.candidates).all(|(own, other)| own.is_like(other))
    }
}
