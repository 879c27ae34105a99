//! Keeps the window off the game's board, and in view beside it while the bot works.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{Context, ViewportCommand, WindowLevel, pos2, vec2};

use crate::app::LiveFrame;
use crate::app::scanner::Places;
use crate::device::desktop::ScreenRect;

/// A window that has moved since so long ago may still be in the player's hand.
const AT_REST_AFTER: Duration = Duration::from_millis(400);
/// A phone's screen is at most this share of its height wide. A wider window has it in the middle.
const PHONE_WIDTH: f32 = 0.6;

/// Why the window may have to stay on top. Every click brings the game forward, and a large one would bury this window.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Duty {
    /// It is idle, waiting or paused, and must not lie over the player's other windows.
    None,
    Playing,
    Hinting,
}

#[derive(Default)]
pub(super) struct Placement {
    pub(super) places: Places,
    /// The window steps aside once for each game. If it is put back while nothing is played, the player wants it so.
    met: HashSet<u32>,
    own: Option<(ScreenRect, Instant)>,
    /// From where it last asked to be moved, and off what. Some window managers never obey.
    last_request: Option<(ScreenRect, Vec<ScreenRect>)>,
    is_on_top: bool,
    has_been_fitted: bool,
}

/// How many of the desktop's units make one of egui's points.
fn desktop_scale(context: &Context) -> f32 {
    if cfg!(target_os = "macos") { context.zoom_factor() } else { context.pixels_per_point() }
}

fn move_to(context: &Context, x: i32, y: i32) {
    context.send_viewport_cmd(ViewportCommand::OuterPosition(pos2(x as f32, y as f32) / desktop_scale(context)));
}

/// The part of a game's window that must stay free.
fn board_in(window: ScreenRect, live: Option<Arc<LiveFrame>>) -> ScreenRect {
    let found = live.and_then(|live| Some(window.part(live.game_area()?, (live.frame.width(), live.frame.height()))));
    found.unwrap_or_else(|| {
        let width = window.width.min((PHONE_WIDTH * window.height as f32) as u32);
        ScreenRect { x: window.x.saturating_add_unsigned((window.width - width) / 2), width, ..window }
    })
}

impl Placement {
    /// `is_busy` says that a run has a window for its target. `live_in` gives the latest frame of the window with an id.
    pub(super) fn keep(
        &mut self,
        context: &Context,
        is_busy: bool,
        duty: Duty,
        live_in: impl Fn(u32) -> Option<Arc<LiveFrame>>,
    ) {
        let Some(own) = self.own_place_at_rest(context) else { return };
        if self.fit_once(context, own) {
            return;
        }
        let windows: Vec<ScreenRect> = self.places.windows.iter().map(|&(_, rect)| rect).collect();
        let boards: Vec<ScreenRect> =
            self.places.windows.iter().map(|&(id, rect)| board_in(rect, live_in(id))).collect();
        let has_news = self.places.windows.iter().filter(|&&(id, _)| self.met.insert(id)).count() > 0;

        let is_in_the_way = has_news && !own.is_clear_of(&windows) || is_busy && !own.is_clear_of(&boards);
        let request = (own, windows.clone());
        if is_in_the_way && self.last_request.replace(request.clone()) != Some(request) {
            let room = |others: &[ScreenRect]| own.room_beside(others, &self.places.work_areas);
            if let Some(place) = room(&windows).or_else(|| room(&boards)) {
                move_to(context, place.x, place.y);
            }
        }
        let needs_top = duty == Duty::Playing || duty == Duty::Hinting && !own.is_clear_of(&windows);
        // With no room, the game has to win.
        let is_on_top = needs_top && is_busy && !boards.is_empty() && own.is_clear_of(&boards);
        if std::mem::replace(&mut self.is_on_top, is_on_top) != is_on_top {
            let level = if is_on_top { WindowLevel::AlwaysOnTop } else { WindowLevel::Normal };
            context.send_viewport_cmd(ViewportCommand::WindowLevel(level));
        }
    }

    /// Start is at the bottom, where a small screen or a taskbar would hide it. Says whether the window will move.
    fn fit_once(&mut self, context: &Context, own: ScreenRect) -> bool {
        let Some(fitted) = own.fitted_into(&self.places.work_areas) else { return false };
        if std::mem::replace(&mut self.has_been_fitted, true) || fitted == own {
            return false;
        }
        let excess =
            vec2((own.width - fitted.width) as f32, (own.height - fitted.height) as f32) / desktop_scale(context);
        context.send_viewport_cmd(ViewportCommand::InnerSize(context.viewport_rect().size() - excess));
        move_to(context, fitted.x, fitted.y);
        self.own = None;
        context.request_repaint_after(AT_REST_AFTER);
        true
    }

    fn own_place_at_rest(&mut self, context: &Context) -> Option<ScreenRect> {
        let rect = context.input(|input| input.viewport().outer_rect)? * desktop_scale(context);
        let (x, y) = (rect.min.x.round() as i32, rect.min.y.round() as i32);
        let own = ScreenRect { x, y, width: rect.width().round() as u32, height: rect.height().round() as u32 };
        if self.own.take_if(|(earlier, _)| *earlier != own).is_some() {
            self.last_request = None;
        }
        let &mut (_, since) = self.own.get_or_insert((own, Instant::now()));
        let left = AT_REST_AFTER.saturating_sub(since.elapsed());
        if !left.is_zero() {
            context.request_repaint_after(left);
        }
        left.is_zero().then_some(own)
    }
}
