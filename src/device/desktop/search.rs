//! Finds the windows that show a board, or else the only one of the name that was asked for.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::time::Duration;

use super::geometry::ScreenPoint;
use super::system::{Kind, Listed, WindowSystem};
use super::view::View;
use super::whereabouts::{self, Whereabouts};
use super::window_list::{self, Evidence};
use crate::device::{Clock, DeviceError, Trouble, WindowName};
use crate::imaging::{Frame, Pixel};

/// One board, found in two captures, is no further from itself than this. Two boards are a board's width apart.
const SAME_PLACE: i32 = 12;
/// Longer than a desktop takes to animate a window's return, and a program to draw it again.
const TIME_TO_RISE: Duration = Duration::from_millis(600);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FoundWindow {
    pub(crate) name: WindowName,
    /// Where its board is among the others.
    pub(crate) whereabouts: Whereabouts,
}

/// Why no window was found. `E` is the caller's reason that a frame shows no board.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SearchError<E> {
    CannotList(Trouble),
    NoSuchName { text: String, windows: Vec<WindowName> },
    NoBoard(Vec<PassedOver<E>>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PassedOver<E> {
    pub(crate) window: WindowName,
    pub(crate) miss: Miss<E>,
    /// By its name, or by what it shows. Most windows have nothing to do with the game.
    pub(crate) may_be_the_game: bool,
    /// What keeps part of it out of view, if it may be the game.
    pub(crate) obstruction: Option<DeviceError>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Miss<E> {
    NoBoard(E),
    /// It shows something of a minigame, such as part of a board.
    Traces(E),
    NotCaptured(DeviceError),
    /// It shows a board that a click would not reach.
    Unreachable(DeviceError),
}

/// A search that can be tried again and again, while the player opens the game.
#[derive(Default)]
pub(crate) struct WindowSearch {
    /// Otherwise the only window of the name asked for is taken before it shows a board.
    needs_board: bool,
    leaves_windows_alone: bool,
    /// A window is raised only when it is first met. If it is covered later, the player wants it so.
    met: HashSet<u32>,
}

/// Gives the middle of a frame's board.
pub(crate) type FindBoard<'a, E> = &'a dyn Fn(&Frame) -> Result<Pixel, Miss<E>>;

struct Candidate<H, E> {
    window: Listed<H>,
    is_named: bool,
    is_new: bool,
    board: Result<ScreenPoint, Miss<E>>,
}

impl WindowSearch {
    pub(crate) fn insist_on_a_board(&mut self) {
        self.needs_board = true;
    }

    pub(crate) fn leave_windows_alone(&mut self) {
        self.leaves_windows_alone = true;
    }

    /// `text` is part of the window's name, if the player gave one.
    pub(super) fn find<S: WindowSystem, E>(
        &mut self,
        system: &S,
        clock: &dyn Clock,
        text: Option<&str>,
        find_board: FindBoard<'_, E>,
    ) -> Result<Vec<FoundWindow>, SearchError<E>> {
        let examine = |window: Listed<S::Handle>| {
            let board = board_in(&View { system, window: &window }, find_board);
            Candidate { is_named: text.is_some(), is_new: self.met.insert(window.name.id), window, board }
        };
        let windows = named_windows(system, text)?;
        let mut candidates: Vec<Candidate<S::Handle, E>> = windows.into_iter().map(examine).collect();

        if let Some(index) = one_to_raise(system, &candidates).filter(|_| !self.leaves_windows_alone) {
            let candidate = &mut candidates[index];
            system.raise(&candidate.window.handle);
            clock.sleep(TIME_TO_RISE);
            candidate.board = board_in(&View { system, window: &candidate.window }, find_board);
        }

        let boards = distinct_boards(&candidates);
        match (&boards[..], &candidates[..]) {
            ([], [only]) if only.is_named && !self.needs_board => {
                Ok(vec![FoundWindow { name: only.window.name.clone(), whereabouts: Whereabouts::default() }])
            }
            ([], _) => Err(SearchError::NoBoard(
                candidates.into_iter().filter_map(|candidate| candidate.pass_over(system)).collect(),
            )),
            _ => {
                let (points, monitors) =
                    (boards.iter().map(|&(_, point)| point).collect::<Vec<_>>(), system.monitors());
                let describe = |&(index, point): &(usize, ScreenPoint)| FoundWindow {
                    name: candidates[index].window.name.clone(),
                    whereabouts: whereabouts::among(point, &points, &monitors),
                };
                Ok(boards.iter().map(describe).collect())
            }
        }
    }
}

impl<H, E> Candidate<H, E> {
    fn evidence<S: WindowSystem>(&self) -> Evidence {
        // Where pixels come from the monitor, any window behind the game seems to show it.
        if S::CAPTURES_OWN_PIXELS && matches!(self.board, Err(Miss::Traces(_) | Miss::Unreachable(_))) {
            return Evidence::Picture;
        }
        self.window.evidence_of_name().max(if self.is_named { Evidence::Title } else { Evidence::None })
    }

    fn pass_over<S: WindowSystem<Handle = H>>(self, system: &S) -> Option<PassedOver<E>> {
        let may_be_the_game = self.evidence::<S>() > Evidence::None;
        let view = View { system, window: &self.window };
        let obstruction = may_be_the_game.then(|| view.check_in_full_view().err()).flatten();
        Some(PassedOver { miss: self.board.err()?, window: self.window.name, may_be_the_game, obstruction })
    }

    fn is_hidden<S: WindowSystem<Handle = H>>(&self, system: &S) -> bool {
        matches!(
            View { system, window: &self.window }.check_in_full_view(),
            Err(DeviceError::Unavailable(Trouble::WindowCovered { .. } | Trouble::WindowMinimised))
        )
    }
}

/// The index of the window to raise, if any. Raising a wrong one would bury the game, so one that shows nothing of it
/// is raised only if no window that is as likely is in view.
fn one_to_raise<S: WindowSystem, E>(system: &S, candidates: &[Candidate<S::Handle, E>]) -> Option<usize> {
    let is_hidden = |&index: &usize| candidates[index].is_hidden(system);
    let with_evidence = |wanted: Evidence| -> Vec<usize> {
        (0..candidates.len()).filter(|&index| candidates[index].evidence::<S>() == wanted).collect()
    };
    let by_name = || {
        let best = candidates.iter().map(Candidate::evidence::<S>).max().filter(|&best| best > Evidence::None)?;
        let likeliest = with_evidence(best);
        likeliest.iter().all(is_hidden).then(|| likeliest[0])
    };
    let chosen = match distinct_boards(candidates)[..] {
        // Its middle is free, but its button need not be.
        [(only, _)] => Some(only).filter(is_hidden),
        [] => with_evidence(Evidence::Picture).into_iter().find(is_hidden).or_else(by_name),
        _ => None,
    };
    chosen.filter(|&index| candidates[index].is_new)
}

/// The windows with `text` in their name, or else all that could hold the game.
fn named_windows<S: WindowSystem, E>(system: &S, text: Option<&str>) -> Result<Vec<Listed<S::Handle>>, SearchError<E>> {
    let all = window_list::list(system).map_err(SearchError::CannotList)?;
    let named = text.map_or_else(|| all.clone(), |text| window_list::matching(&all, text));
    match text {
        Some(text) if named.is_empty() => Err(SearchError::NoSuchName {
            text: text.to_owned(),
            windows: all.into_iter().map(|window| window.name).collect(),
        }),
        _ => Ok(window_list::without_overlays(system, &named)),
    }
}

/// Where a window's board is on the screen, if it has one that takes clicks.
fn board_in<S: WindowSystem, E>(view: &View<'_, S>, find_board: FindBoard<'_, E>) -> Result<ScreenPoint, Miss<E>> {
    let (frame, captured_at) = view.capture().map_err(Miss::NotCaptured)?;
    let middle = find_board(&frame)?;
    view.reach(captured_at, &[middle]).map_err(Miss::Unreachable)?;
    Ok(captured_at.mapping.point(middle))
}

/// For each place that has a board, the index of the candidate to play it through. Boards at one place are one board.
fn distinct_boards<H, E>(candidates: &[Candidate<H, E>]) -> Vec<(usize, ScreenPoint)> {
    let with_board = |(index, candidate): (usize, &Candidate<H, E>)| Some((index, *candidate.board.as_ref().ok()?));
    let mut found: Vec<(usize, ScreenPoint)> = candidates.iter().enumerate().filter_map(with_board).collect();
    // Any of them would take the click. An overlay can come and go, so the window under it is the better hold.
    found.sort_by_key(|&(index, _)| {
        let window = &candidates[index].window;
        (Reverse(window.evidence_of_name()), window.kind != Kind::Ordinary)
    });
    let mut distinct: Vec<(usize, ScreenPoint)> = Vec::new();
    for (index, point) in found {
        if !distinct.iter().any(|&(_, other)| other.is_within(SAME_PLACE, point)) {
            distinct.push((index, point));
        }
    }
    distinct.sort_by_key(|&(_, point)| (point.x, point.y));
    distinct
}
