//! Notices the player's hand on this window, so that the bot does not pull the mouse away while they read or aim.

use std::time::{Duration, Instant};

use eframe::egui::{Context, Event};

/// A mouse that has lain still for so long was left there, and must not cost a night's stars.
const LEFT_THERE_AFTER: Duration = Duration::from_secs(15);

#[derive(Default)]
pub(super) struct Hand {
    /// The pointer is on the window when Start or Resume is clicked, and counts only once it has been away.
    has_been_away: bool,
    moved_at: Option<Instant>,
}

impl Hand {
    /// `is_bot_idle` says that the bot is not working the mouse anyway.
    pub(super) fn is_on_window(&mut self, context: &Context, is_bot_idle: bool) -> bool {
        let is_use =
            |event: &Event| matches!(event, Event::PointerMoved(_) | Event::MouseWheel { .. } | Event::Text(_));
        // The next tap would take the keyboard from a field that is half filled in, wherever the pointer is.
        let is_typing = context.text_edit_focused() && context.input(|input| input.focused);
        let (is_inside, is_used) = context.input(|input| {
            // X11 tells a window that gets the keyboard where the pointer is, even if that is elsewhere.
            let is_over = input.pointer.latest_pos().is_some_and(|at| input.viewport_rect().contains(at));
            // A hidden window's input stays as it last was.
            ((is_over || is_typing) && input.viewport().visible() != Some(false), input.events.iter().any(is_use))
        });
        if is_bot_idle || !is_inside {
            *self = Self { has_been_away: !is_bot_idle, moved_at: None };
        } else if is_used && self.has_been_away {
            self.moved_at = Some(Instant::now());
        }
        // The time is counted down in the window.
        self.time_left().inspect(|&left| context.request_repaint_after(left.min(Duration::from_secs(1)))).is_some()
    }

    /// How much longer it holds the bot, if it stays still.
    pub(super) fn time_left(&self) -> Option<Duration> {
        LEFT_THERE_AFTER.checked_sub(self.moved_at?.elapsed())
    }
}

#[test]
fn only_a_pointer_that_comes_onto_the_window_during_play_holds_the_bot() {
    use eframe::egui::{RawInput, Rect, pos2};

    let (context, mut hand) = (Context::default(), Hand::default());
    let mut holds = |x: f32, is_bot_idle: bool| {
        let screen_rect = Some(Rect::from_min_max(pos2(0.0, 0.0), pos2(400.0, 600.0)));
        let input = RawInput { screen_rect, events: vec![Event::PointerMoved(pos2(x, 10.0))], ..RawInput::default() };
        let mut is_held = false;
        context.run_ui(input, |ui| is_held = hand.is_on_window(ui.ctx(), is_bot_idle)).drop_without_applying_deltas();
        is_held
    };
    // The window opens under it, the bot takes it, and the player brings it back, pauses and resumes.
    let steps = [(-200.0, true), (50.0, true), (51.0, false), (-200.0, false), (-201.0, false), (50.0, false)];
    assert_eq!(steps.map(|(x, is_idle)| holds(x, is_idle)), [false, false, false, false, false, true]);
    assert_eq!([holds(51.0, true), holds(52.0, false)], [false; 2]);
}
