//! A desktop in memory that behaves like Windows or macOS: a capture shows whatever the monitor has in a window's place.

use std::cell::RefCell;

use image::{GrayImage, Luma};

use super::geometry::{ScreenPoint, ScreenRect};
use super::platform::layers::{self, Layered};
use super::system::{Kind, Listed, WindowSystem};
use crate::device::{DeviceError, Trouble, WindowName};
use crate::imaging::Frame;

/// The grey of the mark that stands for a board. It lies in the middle of a window that shows the game.
pub(super) const BOARD: u8 = 255;
/// Retina's: pixels of a capture to each point of the desktop.
const SCALE: u32 = 2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shows {
    Game,
    SomethingElse,
    WhatIsBehind,
}

#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) id: u32,
    pub(super) title: &'static str,
    pub(super) rect: ScreenRect,
    pub(super) shows: Shows,
    pub(super) kind: Kind,
    /// On Windows. macOS does not say.
    pub(super) takes_clicks: bool,
    pub(super) process: i32,
    pub(super) is_minimised: bool,
    pub(super) stays_on_top: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Like {
    Windows,
    MacOs,
}

pub(super) struct StandIn {
    pub(super) like: Like,
    /// Topmost first.
    pub(super) stack: RefCell<Vec<Window>>,
    pub(super) raised: RefCell<Vec<u32>>,
}

pub(super) const MONITORS: [ScreenRect; 2] =
    [ScreenRect { x: 0, y: 0, width: 640, height: 400 }, ScreenRect { x: -640, y: 0, width: 640, height: 400 }];

impl Window {
    fn grey_at(&self, point: ScreenPoint) -> u8 {
        let is_mark = self.shows == Shows::Game && self.rect.spread((1, 1)).any(|middle| middle == point);
        if is_mark { BOARD } else { 50 }
    }
}

impl StandIn {
    fn shown_windows(&self) -> Vec<Window> {
        self.stack.borrow().iter().copied().filter(|window| !window.is_minimised).collect()
    }
}

impl WindowSystem for StandIn {
    type Handle = u32;

    const CAPTURES_OWN_PIXELS: bool = false;

    fn windows(&self) -> Result<Vec<Listed<u32>>, Trouble> {
        let describe = |&Window { id, title, kind, .. }: &Window| Listed {
            handle: id,
            name: WindowName { id, title: title.to_owned(), program: String::new() },
            kind,
        };
        let is_listed = |window: &&Window| !window.is_minimised || matches!(self.like, Like::Windows);
        Ok(self.stack.borrow().iter().filter(is_listed).map(describe).collect())
    }

    fn screens(&self) -> Vec<ScreenRect> {
        MONITORS.to_vec()
    }

    fn locate(&self, &id: &u32) -> Result<ScreenRect, DeviceError> {
        match self.stack.borrow().iter().find(|window| window.id == id) {
            None => Err(DeviceError::Unavailable(Trouble::WindowClosed)),
            Some(window) if window.is_minimised => Err(DeviceError::Unavailable(Trouble::WindowMinimised)),
            Some(window) => Ok(window.rect),
        }
    }

    fn capture(&self, _: &u32, _: ScreenRect, screen: usize, shown: ScreenRect) -> Result<Frame, DeviceError> {
        assert!(MONITORS[screen].holds(shown), "xcap refuses a region that leaves its monitor");
        let windows = self.shown_windows();
        Ok(Frame::new(GrayImage::from_fn(SCALE * shown.width, SCALE * shown.height, |x, y| {
            let point = ScreenPoint { x: shown.x + (x / SCALE) as i32, y: shown.y + (y / SCALE) as i32 };
            let top = windows.iter().find(|window| window.shows != Shows::WhatIsBehind && window.rect.contains(point));
            Luma([top.map_or(0, |window| window.grey_at(point))])
        })))
    }

    fn click_takers(&self, point: ScreenPoint) -> Vec<u32> {
        let mut windows = self.shown_windows().into_iter();
        match self.like {
            Like::Windows => match windows.find(|window| window.takes_clicks && window.rect.contains(point)) {
                Some(Window { id, kind: Kind::OwnedBy(owner), .. }) => vec![id, owner],
                found => found.iter().map(|window| window.id).collect(),
            },
            Like::MacOs => {
                let layer = |kind: Kind| if kind == Kind::Floating { 20 } else { 0 };
                let layered =
                    |Window { id, process, kind, rect, .. }| Layered { id, process, layer: layer(kind), rect };
                layers::click_takers(windows.map(layered), point)
            }
        }
    }

    fn key_takers(&self) -> Vec<u32> {
        self.shown_windows().first().map(|window| window.id).into_iter().collect()
    }

    fn raise(&self, &id: &u32) {
        self.raised.borrow_mut().push(id);
        let mut stack = self.stack.borrow_mut();
        stack.iter_mut().for_each(|window| window.is_minimised &= window.id != id);
        stack.sort_by_key(|window| (!window.stays_on_top, window.kind != Kind::OwnedBy(id), window.id != id));
    }
}
