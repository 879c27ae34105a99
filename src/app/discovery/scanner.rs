//! Repeats the discovery for the window at little cost. It raises no window, and starts no adb server.
//!
//! Nobody waits for its threads, so a capture that hangs holds up only its own kind of target.

mod devices;
mod selection;
mod throttle;
mod windows;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

pub(crate) use selection::Selection;

use crate::app::LiveFrame;
use crate::app::{FoundGame, TargetError, live_frame};
use crate::device::desktop::ScreenRect;
use crate::device::{Clock, RealClock, WindowName};
use crate::games::Minigames;
use crate::store::locks;
use crate::store::settings::Settings;

/// How often the windows' places are looked at, since not every system tells of a move.
const LOCATE_EVERY: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Windows,
    Devices,
}

#[derive(Clone, Default)]
pub(crate) struct Findings {
    pub(crate) games: Vec<FoundGame>,
    /// Why there are none, if anything is known of that.
    pub(crate) trouble: Option<TargetError>,
    /// All windows, which tell a game that was closed from one that is only out of view.
    open_windows: Vec<WindowName>,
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

#[derive(Clone, Copy, Default, PartialEq)]
struct Commands {
    /// How often an early look has been asked for.
    hurried: u64,
    is_resting: bool,
    played_window: Option<u32>,
}

/// Scans until it is dropped.
pub(crate) struct Scanner {
    commands: Arc<Mutex<Commands>>,
    /// Each command wakes them.
    threads: Vec<Thread>,
}

/// Looks at one source.
trait SourceScanner {
    /// Brings the next scan forward.
    fn hurry(&mut self);

    /// How long it has nothing to do, unless it is hurried.
    fn idle_for(&self, _is_resting: bool) -> Duration {
        LOCATE_EVERY
    }

    /// `None` if no look was due.
    fn look(&mut self, game: &Minigames) -> Option<Findings>;

    /// `None` if nothing has moved.
    fn locate(&mut self, _played_window: Option<u32>) -> Option<Places> {
        None
    }
}

impl Scanner {
    pub(crate) fn start(
        sources: &[Source],
        game: &Arc<Minigames>,
        settings: &Settings,
        tell: impl Fn(Report) + Clone + Send + 'static,
    ) -> Self {
        let mut scanner = Self { commands: Arc::default(), threads: Vec::new() };
        for &source in sources {
            let (commands, game, settings, tell) =
                (Arc::downgrade(&scanner.commands), game.clone(), settings.clone(), tell.clone());
            let scanning = thread::spawn(move || {
                let commands = std::iter::from_fn(|| Some(*lock(&*commands.upgrade()?)));
                let scanner: Result<Box<dyn SourceScanner>, TargetError> = match source {
                    Source::Windows => windows::WindowScanner::new(settings).map(|scanner| Box::new(scanner) as _),
                    Source::Devices => devices::DeviceScanner::new(&settings).map(|scanner| Box::new(scanner) as _),
                };
                match scanner {
                    Ok(mut scanner) => keep_looking(source, scanner.as_mut(), &game, commands, tell),
                    Err(error) => tell(Report::Found(source, Findings { trouble: Some(error), ..Findings::default() })),
                }
            });
            scanner.threads.push(scanning.thread().clone());
        }
        scanner
    }

    fn command(&self, change: impl FnOnce(Commands) -> Commands) {
        let mut commands = lock(&self.commands);
        let changed = change(*commands);
        if changed != *commands {
            *commands = changed;
            self.threads.iter().for_each(Thread::unpark);
        }
    }

    /// Looks again soon, since something has probably changed.
    pub(crate) fn hurry(&self) {
        self.command(|commands| Commands { hurried: commands.hurried + 1, ..commands });
    }

    /// While it rests it captures nothing, and only follows where the windows are, with the played one among them.
    pub(crate) fn rest(&self, is_resting: bool, played_window: Option<u32>) {
        self.command(|commands| Commands { is_resting, played_window, ..commands });
    }
}

fn lock(commands: &Mutex<Commands>) -> MutexGuard<'_, Commands> {
    commands.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keep_looking(
    source: Source,
    scanner: &mut dyn SourceScanner,
    game: &Minigames,
    commands: impl Iterator<Item = Commands>,
    tell: impl Fn(Report),
) {
    let (mut hurried, mut told): (u64, Option<Findings>) = (0, None);
    for commands in commands {
        if std::mem::replace(&mut hurried, commands.hurried) != commands.hurried {
            scanner.hurry();
        }
        let may_look = !commands.is_resting || told.is_none();
        if let Some(findings) = may_look.then(|| scanner.look(game)).flatten()
            && told.as_ref().is_none_or(|told| !told.is_like(&findings))
        {
            tell(Report::Found(source, told.insert(findings).clone()));
        }
        scanner.locate(commands.played_window).into_iter().for_each(|places| tell(Report::Moved(places)));
        RealClock::start().wait(scanner.idle_for(commands.is_resting));
    }
}

fn shows_step(live: Option<&LiveFrame>, game: &Minigames) -> bool {
    live.is_some_and(|live| live.steps(game).has_a_fit())
}

/// Whether another arrowbot has one of the locks with these names.
fn is_in_use(lock_names: &[String]) -> bool {
    locks::holder(&locks::folder(), lock_names).is_some_and(|holder| !holder.is_this_process())
}

impl FoundGame {
    pub(crate) fn has_board(&self) -> bool {
        self.live.as_ref().is_some_and(|live| live.layout.is_some())
    }

    fn is_like(&self, other: &Self) -> bool {
        let is_same_picture = match (&self.live, &other.live) {
            // All boards of unknown tiles are refused alike, and calibration needs the one that is there now.
            (Some(own), Some(other)) => {
                live_frame::are_alike(own, other) && (own.outcome.is_ok() || own.cut_to_game() == other.cut_to_game())
            }
            (own, other) => own.is_none() && other.is_none(),
        };
        (&self.target, &self.aliases, &self.name, self.shows_step, self.is_in_use)
            == (&other.target, &other.aliases, &other.name, other.shows_step, other.is_in_use)
            && is_same_picture
    }
}

impl Findings {
    fn is_like(&self, other: &Self) -> bool {
        self.trouble == other.trouble
            && self.open_windows == other.open_windows
            && self.games.len() == other.games.len()
            && self.games.iter().zip(&other.games).all(|(own, other)| own.is_like(other))
    }
}
