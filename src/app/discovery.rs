//! Finds the games that are open, and chooses the one that was asked for.
//!
//! `opener` does so once, and opens that game. `search` repeats it for a run until the game is there. `scanner` repeats it
//! for the window's list, whose choice a searching run then follows.

mod opener;
#[cfg(feature = "gui")]
mod same_game;
#[cfg(feature = "gui")]
pub(crate) mod scanner;
mod search;

use std::path::PathBuf;
#[cfg(feature = "gui")]
use std::sync::Arc;

pub(crate) use opener::{Opener, Purpose};
#[cfg(feature = "gui")]
pub(crate) use same_game::same_game_over_adb;
pub(crate) use search::Patience;
pub(super) use search::Search;

#[cfg(feature = "gui")]
use super::LiveFrame;
use super::{Target, TargetError};
use crate::device::WindowName;
use crate::device::android::{Adb, ListedDevice, Setup};
#[cfg(feature = "desktop")]
use crate::device::desktop::{Desktop, FoundWindow, Miss, SearchError, WindowSearch};
#[cfg(feature = "desktop")]
use crate::games::{Refusal, SceneReader};
#[cfg(feature = "desktop")]
use crate::imaging::{Frame, Pixel};
use crate::store::files;
use crate::store::settings::Settings;
#[cfg(feature = "desktop")]
use crate::vision::taught::Recognition;

/// A window that shows a board or a taught screen, or any device that is ready.
#[derive(Clone)]
pub(crate) struct FoundGame {
    /// Leads to this game and no other.
    pub(crate) target: Target,
    /// The other targets that it fits, such as "any window", or a second serial of the same device.
    pub(super) aliases: Vec<Target>,
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window has thumbnails to name"))]
    pub(crate) name: String,
    /// `None` for a device.
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window looks ahead to a night"))]
    pub(crate) window: Option<WindowName>,
    /// A line that tells it from the others in a list.
    pub(super) description: String,
    /// Its picture, if the scanner could take one.
    #[cfg(feature = "gui")]
    pub(crate) live: Option<Arc<LiveFrame>>,
    /// Whether that picture shows a taught step, so that a run could begin there.
    #[cfg(feature = "gui")]
    pub(crate) shows_step: bool,
    /// Whether the scanner has found another arrowbot using the device, or for a window the mouse.
    #[cfg(feature = "gui")]
    pub(crate) is_in_use: bool,
}

pub(super) enum Choice<'a> {
    None,
    One(&'a FoundGame),
    Several(Vec<&'a FoundGame>),
}

/// It never guesses among several, and no other game stands in for the one that is wanted.
pub(super) fn choose<'a>(games: impl IntoIterator<Item = &'a FoundGame>, wanted: &Target) -> Choice<'a> {
    let fitting: Vec<&FoundGame> =
        games.into_iter().filter(|game| game.targets().any(|target| target == wanted)).collect();
    match fitting[..] {
        [] => Choice::None,
        [only] => Choice::One(only),
        _ => Choice::Several(fitting),
    }
}

/// The same for a run, which needs exactly one. The games were found for that target, so at least one fits.
pub(super) fn choose_one(games: &[FoundGame], wanted: &Target) -> Result<FoundGame, TargetError> {
    match choose(games, wanted) {
        Choice::One(only) => Ok(only.clone()),
        Choice::Several(all) => {
            Err(TargetError::Several(all.iter().map(|game| (game.description.clone(), game.target.clone())).collect()))
        }
        Choice::None => unreachable!("a search that finds nothing says why"),
    }
}

impl FoundGame {
    pub(super) fn new(target: Target, aliases: Vec<Target>, name: String, description: String) -> Self {
        Self {
            target,
            aliases,
            name,
            window: None,
            description,
            #[cfg(feature = "gui")]
            live: None,
            #[cfg(feature = "gui")]
            shows_step: false,
            #[cfg(feature = "gui")]
            is_in_use: false,
        }
    }

    fn targets(&self) -> impl Iterator<Item = &Target> {
        [&self.target].into_iter().chain(&self.aliases)
    }

    /// All that adb lists it under, with the usual one first.
    pub(super) fn serials(&self) -> impl Iterator<Item = &str> {
        self.targets().filter_map(|target| if let Target::Adb(serial) = target { serial.as_deref() } else { None })
    }
}

fn adb_setup(settings: &Settings) -> Result<Setup, TargetError> {
    let Settings { adb_program, scrcpy_server, adb_video, emulator_ports, .. } = settings.clone();
    // The download comes before an installed scrcpy, which may be too old.
    let downloaded = Some(files::scrcpy_server_file()).filter(|file| file.is_file());
    Setup::find(adb_program, scrcpy_server.or(downloaded), adb_video, emulator_ports).map_err(TargetError::Unusable)
}

pub(super) fn adb(settings: &Settings) -> Result<Adb, TargetError> {
    adb_setup(settings).map(Adb::new)
}

/// The file of scrcpy's server that play over adb would use.
pub(crate) fn scrcpy_server(settings: &Settings) -> Option<PathBuf> {
    adb_setup(settings).ok()?.scrcpy
}

/// The devices that are ready. It fails if there is none, or none with the serial that is `asked` for.
pub(super) fn devices(adb: &mut Adb, asked: Option<&str>) -> Result<Vec<FoundGame>, TargetError> {
    let game = |entries: Vec<ListedDevice>| {
        let named = |entry: &ListedDevice| Target::Adb(Some(entry.serial.clone()));
        let aliases = entries[1..].iter().map(named).chain([Target::Adb(None)]).collect();
        FoundGame::new(named(&entries[0]), aliases, entries[0].name(), entries[0].to_string())
    };
    Ok(adb.ready_devices(asked).map_err(TargetError::NoDevice)?.into_iter().map(game).collect())
}

/// Starts adb if need be, and has it connect to an address, or else to the emulators' usual ports.
#[cfg(feature = "gui")]
pub(crate) fn connect_device(address: Option<&str>, settings: &Settings) -> Result<Target, TargetError> {
    let mut adb = adb(settings)?;
    adb.connect(address).map_err(TargetError::NoDevice)?;
    Ok(choose_one(&devices(&mut adb, address)?, &Target::Adb(address.map(str::to_owned)))?.target)
}

/// The windows that show a board, or else a taught screen, among those with `text` in their name. It fails if there is
/// none.
#[cfg(feature = "desktop")]
pub(super) fn windows(
    desktop: &Desktop,
    search: &mut WindowSearch,
    text: Option<&str>,
    reader: &dyn SceneReader,
) -> Result<Vec<FoundGame>, TargetError> {
    let game = |FoundWindow { name, whereabouts }: FoundWindow| window(&name, text, format!("{whereabouts}: {name}"));
    let mut found = desktop.find_windows(search, text, &|frame| find_board(reader, frame));
    if let Err(SearchError::NoBoard(misses)) = &found
        && reader.has_steps()
        && misses.iter().any(|miss| miss.may_be_the_game)
    {
        // Any program may show a button with a step's words.
        let is_likely = |id: u32| misses.iter().any(|miss| miss.may_be_the_game && miss.window.id == id);
        let mut on_the_way = desktop.find_windows(search, text, &|frame| find_step(reader, frame)).unwrap_or_default();
        on_the_way.retain(|window| is_likely(window.name.id));
        if !on_the_way.is_empty() {
            found = Ok(on_the_way);
        }
    }
    Ok(found
        .map_err(|error| TargetError::NoWindow { error, caveat: desktop.caveat() })?
        .into_iter()
        .map(game)
        .collect())
}

/// The windows that have `text` in their name, or else the name of an emulator or a mirror, whatever they show.
#[cfg(feature = "desktop")]
pub(super) fn windows_by_name(
    desktop: &Desktop,
    search: &mut WindowSearch,
    text: Option<&str>,
) -> Result<Vec<FoundGame>, TargetError> {
    let names: Vec<WindowName> = match desktop.find_windows(search, text, &|_| Err(Miss::NoBoard(Refusal::NoBoard))) {
        Ok(found) => found.into_iter().map(|found| found.name).collect(),
        Err(SearchError::NoBoard(all)) => {
            let (likely, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|passed| passed.may_be_the_game);
            if likely.is_empty() {
                return Err(TargetError::NoLikelyWindow(others.into_iter().map(|passed| passed.window).collect()));
            }
            likely.into_iter().map(|passed| passed.window).collect()
        }
        Err(error) => return Err(TargetError::NoWindow { error, caveat: desktop.caveat() }),
    };
    Ok(names.iter().map(|name| window(name, text, name.to_string())).collect())
}

#[cfg(feature = "desktop")]
fn window(name: &WindowName, text: Option<&str>, description: String) -> FoundGame {
    let aliases = vec![Target::Window(text.map(str::to_owned))];
    let found = FoundGame::new(Target::window_with_id(name.id), aliases, name.for_player(), description);
    FoundGame { window: Some(name.clone()), ..found }
}

/// Where a frame's taught step is tapped.
#[cfg(feature = "desktop")]
fn find_step(reader: &dyn SceneReader, frame: &Frame) -> Result<Pixel, Miss<Refusal>> {
    match reader.find_step(frame) {
        Recognition::Step(step) => Ok(step.tap),
        clash if clash.has_a_fit() => Ok(frame.area().centre()),
        _ => Err(Miss::NoBoard(Refusal::NoBoard)),
    }
}

/// The middle of a frame's board.
#[cfg(feature = "desktop")]
fn find_board(reader: &dyn SceneReader, frame: &Frame) -> Result<Pixel, Miss<Refusal>> {
    match reader.read(frame, None) {
        Ok(scene) => Ok(scene.layout.grid.centre),
        Err(refusal @ (Refusal::Blank | Refusal::NoBoard | Refusal::NoBoardInRegion | Refusal::Crowded)) => {
            Err(Miss::NoBoard(refusal))
        }
        Err(refusal) => Err(Miss::Traces(refusal)),
    }
}
