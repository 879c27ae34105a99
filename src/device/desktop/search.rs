//! Finds the game's window: by name where that is enough, and otherwise by looking for a board.

use super::Desktop;
use super::window_list::{Listed, matching};
use crate::device::{DeviceError, WindowName};
use crate::imaging::{Frame, Pixel};

/// Why no window was chosen. `E` is the caller's reason that a frame shows no board.
#[derive(Debug)]
pub(crate) enum SearchError<E> {
    /// The windows cannot be listed. The text names the next step.
    CannotList(String),
    NoSuchName {
        text: String,
        windows: Vec<WindowName>,
    },
    NoBoard(Vec<(WindowName, Miss<E>)>),
    SeveralBoards(Vec<WindowName>),
}

/// Why one window was passed over.
#[derive(Debug)]
pub(crate) enum Miss<E> {
    Unreachable(DeviceError),
    NoBoard(E),
}

impl Desktop {
    /// The one window that has `text` in its name, or else the one in which `find_board` gives the middle of a board.
    pub(crate) fn find_window<E>(
        &self,
        text: Option<&str>,
        find_board: impl Fn(&Frame) -> Result<Pixel, E>,
    ) -> Result<Listed, SearchError<E>> {
        let names = |windows: Vec<Listed>| windows.into_iter().map(|window| window.name).collect();
        let all = self.windows().map_err(SearchError::CannotList)?;
        let candidates = text.map_or_else(|| all.clone(), |text| matching(&all, text));
        match (text, &candidates[..]) {
            (Some(text), []) => return Err(SearchError::NoSuchName { text: text.to_owned(), windows: names(all) }),
            // A named window may show its board later.
            (Some(_), [only]) => return Ok(only.clone()),
            _ => {}
        }

        let (mut with_boards, mut misses) = (Vec::new(), Vec::new());
        for window in candidates {
            match self.check_for_board(&window, &find_board) {
                Ok(()) => with_boards.push(window),
                Err(miss) => misses.push((window.name, miss)),
            }
        }
        match &with_boards[..] {
            [only] => Ok(only.clone()),
            [] => Err(SearchError::NoBoard(misses)),
            _ => Err(SearchError::SeveralBoards(names(with_boards))),
        }
    }

    fn check_for_board<E>(
        &self,
        window: &Listed,
        find_board: impl Fn(&Frame) -> Result<Pixel, E>,
    ) -> Result<(), Miss<E>> {
        let (frame, captured_at) = self.capture(window).map_err(Miss::Unreachable)?;
        let middle = find_board(&frame).map_err(Miss::NoBoard)?;
        // Where pixels come from the monitor, a window behind the game seems to show the game's board.
        self.reach(window, captured_at, middle).map(drop).map_err(Miss::Unreachable)
    }
}
