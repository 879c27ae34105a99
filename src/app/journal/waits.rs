//! A wait as a player would count it: from the first trouble until a board is claimed again.
//!
//! The bot ends a wait whenever it tries a move. A trouble that lets it try now and then, but never finish a board, would
//! so be many short waits, and nobody would be told.

use std::time::Duration;

use crate::app::Update;
use crate::bot::Event;
use crate::problem::{Explain, Problem};
use crate::store::history::LocalTime;

#[derive(Clone, Copy)]
pub(super) struct Moment {
    /// It leaves out any time in which the computer slept, and does not jump with the clock.
    pub(super) elapsed: Duration,
    pub(super) local: LocalTime,
}

#[derive(Clone)]
pub(super) struct Wait {
    pub(super) since: LocalTime,
    /// Without pauses, and without the tries in between.
    pub(super) length: Duration,
    /// Whether the bot is waiting just now.
    pub(super) is_active: bool,
    /// When the latest try began, unless it has failed.
    pub(super) back_at: Option<LocalTime>,
    /// The latest reason, made public, and since when it has held.
    pub(super) problem: Problem,
    pub(super) problem_since: Moment,
    pub(super) needs_player: bool,
}

#[derive(Default)]
pub(super) struct Waits {
    open: Option<Wait>,
    /// The open wait as it was at its latest try, and when that try ran into trouble.
    before_try: Option<(Wait, LocalTime)>,
    counted_until: Duration,
}

impl Waits {
    pub(super) fn open(&self) -> Option<&Wait> {
        self.open.as_ref()
    }

    pub(super) fn advance(&mut self, now: Moment) {
        let passed = now.elapsed - std::mem::replace(&mut self.counted_until, now.elapsed);
        self.open.iter_mut().filter(|wait| wait.is_active).for_each(|wait| wait.length += passed);
    }

    /// Returns the wait that this update ends.
    pub(super) fn note(&mut self, update: &Update, now: Moment) -> Option<Wait> {
        match (update, &mut self.open) {
            (Update::Searching(error), _) => self.wait_for(error.problem(), false, now),
            (Update::Play(Event::Waiting(reason)), _) => self.wait_for(reason.problem(), reason.needs_player(), now),
            (Update::SearchingAgain, Some(wait)) => wait.is_active = true,
            (Update::Paused(_), Some(wait)) => wait.is_active = false,
            (Update::Started(_) | Update::Resumed | Update::Play(Event::Playing), Some(wait)) => {
                wait.is_active = false;
                wait.back_at.get_or_insert(now.local);
            }
            // A board whose popup closes is counted in mid-wait. So the try was good, and the trouble since is a new one.
            (Update::Play(Event::Claimed { .. }), Some(wait)) if wait.is_active => {
                let (ended, since) = self.before_try.take()?;
                (wait.since, wait.length) = (since, wait.length - ended.length);
                return Some(ended);
            }
            (Update::Play(Event::Claimed { .. }), open) => {
                self.before_try = None;
                return open.take();
            }
            _ => {}
        }
        None
    }

    fn wait_for(&mut self, problem: Problem, needs_player: bool, now: Moment) {
        let (problem, earlier) = (problem.public(), self.open.take());
        let (since, length) = earlier.as_ref().map_or((now.local, Duration::ZERO), |wait| (wait.since, wait.length));
        let same_reason = earlier.as_ref().filter(|wait| wait.problem == problem);
        let problem_since = same_reason.map_or(now, |wait| wait.problem_since);
        if let Some(tried) = earlier.filter(|wait| wait.back_at.is_some()) {
            self.before_try = Some((tried, now.local));
        }
        self.open = Some(Wait { since, length, is_active: true, back_at: None, problem, problem_since, needs_player });
    }
}
