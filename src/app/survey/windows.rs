//! Searches all the windows now and then, and between searches watches those that show a board or may be the game.

use std::sync::Arc;
use std::time::Duration;

use super::rota::Rota;
use super::{Candidate, Findings, Places, Scout};
use crate::app::live_frame::{self, LiveFrame};
use crate::app::target::find_board;
use crate::app::{Target, TargetError};
use crate::device::desktop::{Desktop, Listed, ScreenRect, SearchError, WindowSearch};
use crate::games::Minigames;
use crate::store::settings::Settings;

const LONGEST_REST: Duration = Duration::from_secs(60);

pub(super) struct WindowScout {
    desktop: Desktop,
    /// Part of the window's name, if the settings have one.
    name: Option<String>,
    /// Listing the windows costs far less than searching them, and a new one may be the game.
    listing: Rota,
    ids: Vec<u32>,
    searching: Rota,
    watching: Rota,
    watched: Vec<Watched>,
    trouble: Option<TargetError>,
    played: Option<Listed>,
    /// `None` until they have been told once.
    places: Option<Vec<(u32, ScreenRect)>>,
}

struct Watched {
    window: Listed,
    /// Whether the last search found a board in it that takes clicks.
    is_candidate: bool,
    live: Option<Arc<LiveFrame>>,
}

impl Watched {
    /// Says whether a board has come or gone.
    fn look(&mut self, desktop: &Desktop, game: &Minigames) -> bool {
        let has_board = |live: &Option<Arc<LiveFrame>>| live.as_ref().is_some_and(|live| live.layout.is_some());
        let read = |frame| Arc::new(live_frame::read(game, frame, self.live.as_deref(), None));
        let live = desktop.capture(&self.window).ok().map(read);
        has_board(&live) != has_board(&std::mem::replace(&mut self.live, live.clone()))
    }
}

impl WindowScout {
    pub(super) fn new(settings: Settings) -> Result<Self, TargetError> {
        Ok(Self {
            desktop: Desktop::connect().map_err(TargetError::Unreachable)?,
            name: settings.window,
            listing: Rota::new(LONGEST_REST),
            ids: Vec::new(),
            searching: Rota::new(LONGEST_REST),
            watching: Rota::new(LONGEST_REST),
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
        let found = self.desktop.find_window(&mut search, self.name.as_deref(), &|frame| find_board(game, frame));
        let (ids, is_candidate): (Vec<u32>, bool) = match &found {
            Ok(only) => (vec![only.name.id], true),
            Err(SearchError::SeveralBoards(windows)) => (windows.iter().map(|(window, _)| window.id).collect(), true),
            Err(SearchError::NoBoard(misses)) => {
                (misses.iter().filter(|miss| miss.may_be_the_game).map(|miss| miss.window.id).collect(), false)
            }
            Err(_) => (Vec::new(), false),
        };
        let windows = ids.into_iter().filter_map(|id| self.desktop.window_with_id(id));
        self.watched = windows.map(|window| Watched { window, is_candidate, live: None }).collect();
        for watched in &mut self.watched {
            watched.look(&self.desktop, game);
        }
        let error = found.err().filter(|_| !is_candidate);
        self.trouble = error.map(|error| TargetError::NoWindow { error, caveat: self.desktop.caveat() });
    }

    fn findings(&self) -> Findings {
        let candidate = |Watched { window, live, .. }: &Watched| Candidate {
            target: Target::window_with_id(window.name.id),
            aliases: Vec::new(),
            name: window.name.for_player(),
            live: live.clone(),
        };
        let candidates = self.watched.iter().filter(|watched| watched.is_candidate).map(candidate).collect();
        Findings { candidates, trouble: self.trouble.clone() }
    }
}

impl Scout for WindowScout {
    fn hurry(&mut self) {
        self.searching.hurry();
    }

    fn look(&mut self, game: &Minigames) -> Option<Findings> {
        if let Some(began) = self.listing.begin() {
            let ids = self.desktop.window_ids();
            if std::mem::replace(&mut self.ids, ids) != self.ids {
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
