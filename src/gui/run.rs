//! A run that plays or gives hints, with its state as of this frame.

use std::sync::Arc;
use std::time::Duration;

use eframe::egui::Context;

use super::messages::AT_ONCE;
use crate::app::{Change, Controls, FrontEnd, LiveFrame, Outcome, RunState, Runner, Status};
use crate::device::Description;
use crate::messages::WORDS;

/// While the bot plays, the window is drawn no more often than this, so as to leave it the processor.
pub(super) const BETWEEN_PICTURES: Duration = Duration::from_millis(400);

/// Dropping it stops the run, and waits the moment that this takes.
pub(super) struct Run {
    pub(super) runner: Runner,
    pub(super) controls: Controls,
    pub(super) state: RunState,
}

impl Run {
    /// Pictures, plans and claims are drawn within `delay`, and all else at once.
    pub(super) fn start(context: &Context, delay: Duration, start: impl FnOnce(FrontEnd) -> Runner) -> Self {
        let (context, controls) = (context.clone(), Controls::default());
        let on_change = Box::new(move |change: Change| {
            let can_wait = matches!(change, Change::Picture | Change::Planned(_) | Change::Claimed { .. });
            context.request_repaint_after(if can_wait { delay } else { AT_ONCE });
        });
        let runner = start(FrontEnd { controls: controls.clone(), words: WORDS, on_change });
        Self { state: runner.state(), runner, controls }
    }

    /// Takes the latest state, and returns the outcome once the run has ended.
    pub(super) fn catch_up(&mut self) -> Option<Outcome> {
        let outcome = self.runner.take_outcome();
        self.state = self.runner.state();
        outcome
    }

    /// Whether it is making moves, or following the player's.
    pub(super) fn is_working(&self) -> bool {
        self.state.status == Status::Playing
    }

    /// The screen that it waits at, if the player could teach it a step there.
    pub(super) fn unknown_screen(&self) -> Option<&Arc<LiveFrame>> {
        let is_stuck = self.state.trouble().is_some_and(|wait| !wait.is_at_taught_screen && !wait.is_game_gone);
        self.state.live.as_ref().filter(|live| is_stuck && live.is_other_screen())
    }

    pub(super) fn window_id(&self) -> Option<u32> {
        if let Some(Description::Window(window)) = &self.state.device { Some(window.id) } else { None }
    }
}
