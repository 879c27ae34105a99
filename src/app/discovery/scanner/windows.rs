//! Searches all the windows now and then, and between searches watches those that show a board or may be the game.

use std::sync::Arc;
use std::time::Duration;

use super::throttle::Throttle;
use super::{Findings, Places, SourceScanner, is_in_use, shows_step};
use crate::app::live_frame::{self, LiveFrame};
use crate::app::{FoundGame, TargetError, discovery};
use crate::device::WindowName;
use crate::device::desktop::{self, Desktop, Listed, ScreenRect, SearchError, WindowSearch};
use crate::games::Minigames;
use crate::store::settings::Settings;

const LONGEST_REST: Duration = Duration::from_secs(60);

pub(super) struct WindowScanner {
    desktop: Desktop,
    /// Part of the window's name, if the settings have one.
    name: Option<String>,
    /// Listing the windows costs far less than searching them, and a new one may be the game.
    listing: Throttle,
    open: Vec<WindowName>,
    searching: Throttle,
    watching: Throttle,
    watched: Vec<Watched>,
    trouble: Option<TargetError>,
    played: Option<Listed>,
    /// `None` until they have been told once.
    places: Option<Vec<(u32, ScreenRect)>>,
}

struct Watched {
    window: Listed,
    /// `None` unless the last search found a board in it that takes clicks.
    found: Option<FoundGame>,
    live: Option<Arc<LiveFrame>>,
    shows_step: bool,
}

impl Watched {
    /// Says whether a board or a taught screen has come or gone.
    fn look(&mut self, desktop: &Desktop, game: &Minigames) -> bool {
        let has_board = |live: &Option<Arc<LiveFrame>>| live.as_ref().is_some_and(|live| live.layout.is_some());
        let read = |frame| Arc::new(live_frame::read(game, frame, self.live.as_deref(), None));
        let live = desktop.capture(&self.window).ok().map(read);
        let before = (has_board(&self.live), self.shows_step);
        self.shows_step = shows_step(live.as_deref(), game);
        self.live = live;
        before != (has_board(&self.live), self.shows_step)
    }
}

impl WindowScanner {
    pub(super) fn new(settings: Settings) -> Result<Self, TargetError> {
        Ok(Self {
            desktop: Desktop::connect().map_err(TargetError::Unusable)?,
            name: settings.window,
            listing: Throttle::new(LONGEST_REST),
            open: Vec::new(),
            searching: Throttle::new(LONGEST_REST),
            watching: Throttle::new(LONGEST_REST),
            watched: Vec::new(),
            trouble: None,
            played: None,
            places: None,
        })
    }

    fn search(&mut self, game: &Minigames) {
        let mut search = WindowSearch::default();
        search.insist_on_a_board();
        search.leave_windows_alone();
        let found = discovery::windows(&self.desktop, &mut search, self.name.as_deref(), game);
        let to_watch: Vec<(Option<u32>, Option<FoundGame>)> = match &found {
            Ok(games) => games.iter().map(|found| (found.target.window_id(), Some(found.clone()))).collect(),
            Err(TargetError::NoWindow { error: SearchError::NoBoard(misses), .. }) => {
                misses.iter().filter(|miss| miss.may_be_the_game).map(|miss| (Some(miss.window.id), None)).collect()
            }
            Err(_) => Vec::new(),
        };
        let watch = |(id, found): (Option<u32>, _)| {
            Some(Watched { window: self.desktop.window_with_id(id?)?, found, live: None, shows_step: false })
        };
        self.watched = to_watch.into_iter().filter_map(watch).collect();
        for watched in &mut self.watched {
            watched.look(&self.desktop, game);
        }
        self.trouble = found.err();
        self.open = self.desktop.window_names();
    }

    fn findings(&self) -> Findings {
        let is_in_use = is_in_use(&[desktop::mouse_name()]);
        let game = |watched: &Watched| {
            Some(FoundGame {
                live: watched.live.clone(),
                shows_step: watched.shows_step,
                is_in_use,
                ..watched.found.clone()?
            })
        };
        let games = self.watched.iter().filter_map(game).collect();
        Findings { games, trouble: self.trouble.clone(), open_windows: self.open.clone() }
    }
}

impl SourceScanner for WindowScanner {
    fn hurry(&mut self) {
        self.searching.hurry();
    }

    fn look(&mut self, game: &Minigames) -> Option<Findings> {
        if let Some(began) = self.listing.begin() {
            let open = self.desktop.window_names();
            if std::mem::replace(&mut self.open, open) != self.open {
                self.searching.hurry();
            }
            self.listing.end(began);
        }
        if let Some(began) = self.searching.begin() {
            self.search(game);
            self.searching.end(began);
        } else {
            let began = self.watching.begin()?;
            for watched in &mut self.watched {
                if watched.look(&self.desktop, game) {
                    self.searching.hurry();
                }
            }
            self.watching.end(began);
        }
        Some(self.findings())
    }

    fn locate(&mut self, played_window: Option<u32>) -> Option<Places> {
        if self.played.as_ref().map(|window| window.name.id) != played_window {
            self.played = played_window.and_then(|id| self.desktop.window_with_id(id));
        }
        let others = self.watched.iter().map(|watched| &watched.window).filter(|_| self.played.is_none());
        let place = |window: &Listed| Some((window.name.id, self.desktop.place_of(window)?));
        let places: Vec<(u32, ScreenRect)> = self.played.iter().chain(others).filter_map(place).collect();
        (self.places.as_ref() != Some(&places)).then(|| {
            // One that has closed, or been moved, is worth a new search.
            self.searching.hurry();
            self.places = Some(places.clone());
            Places { windows: places, work_areas: self.desktop.work_areas() }
        })
    }
}
