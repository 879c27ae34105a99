//! The only code that taps while playing: runs of tile taps, and the press of Claim.

use std::time::Duration;

use super::{Bot, NO_EFFECT, POLLS, Step};
use crate::bot::claim::{Claim, Signs};
use crate::bot::events::{Ending, Event};
use crate::bot::round::Run;
use crate::bot::watcher::{Seen, Sight};
use crate::device::DeviceError;
use crate::games::arrow::Board;
use crate::imaging::Gesture;

/// No tap is sent on a picture older than this, which leaves a margin under the promised 0.25 s.
const FRESH_FOR: Duration = Duration::from_millis(220);
/// Where a capture takes most of that itself, taps may follow it for this long.
const LEAST_TAPPING: Duration = Duration::from_millis(100);

impl Bot<'_> {
    /// Solves a settled board, and taps the solution.
    pub(super) fn play(&mut self, seen: &Seen, board: Board) -> Step {
        let solution = board.solve().expect("the reader refuses unsolvable boards");
        if self.options.dry_run {
            (self.listener)(Event::Planned(&board, &solution));
            return Err(Ending::DryRun);
        }
        self.finish_run(solution.total(), seen);
        if self.check_effect()? {
            return Ok(());
        }
        let Some(round) = &mut self.round else { return Ok(()) };
        let is_new = round.unsolved.is_none();
        round.unsolved.get_or_insert_with(|| Signs::of(seen));
        if round.plan(&board, solution.total()) {
            self.progress_at = self.clock.now();
            if round.is_untouched() {
                self.pacer.board_begins(solution.total());
                (self.listener)(Event::Planned(&board, &solution));
            }
        }
        if is_new {
            self.watcher.take_as_clear(seen);
        }
        let tiles = seen.reading.tiles();
        let places: Vec<Gesture> = solution.sequence().into_iter().map(|tile| Gesture::Tap(tiles[tile])).collect();
        self.tap_run(seen, &places)
    }

    /// Stops, or changes the way of tapping, when taps have long done nothing. Says whether it changed.
    fn check_effect(&mut self) -> Step<bool> {
        if self.no_effect_for >= NO_EFFECT[0]
            && let Some(spare) = self.device.spare_input()
        {
            self.device.switch_to(spare);
            (self.listener)(Event::Notice("Taps through scrcpy's server had no effect, so `input tap` takes over."));
            self.no_effect_for = Duration::ZERO;
            return Ok(true);
        }
        if self.no_effect_for >= NO_EFFECT[1] { Err(Ending::NoEffect) } else { Ok(false) }
    }

    fn tap_run(&mut self, seen: &Seen, places: &[Gesture]) -> Step {
        let pace = self.pacer.pace();
        let mut left = places;
        while !left.is_empty() {
            self.wait_out_gap(pace.gap)?;
            if self.is_stale(pace.press) && !self.is_still_playable(seen) {
                return Ok(());
            }
            let (batch, later) =
                left.split_at(self.device.batching().map_or(1, |batching| pace.batch_size(batching)).min(left.len()));
            let began = self.clock.now();
            let outcome = self.device.perform(batch, pace.press);
            if matches!(outcome, Ok(()) | Err(DeviceError::Unconfirmed(_))) {
                self.last_tap = self.clock.now();
                if let Some(round) = &mut self.round {
                    let run = || Run::new(seen.reading.board(), places.len(), began);
                    round.tapped(batch.len(), self.last_tap, run);
                }
            }
            if let Err(error) = outcome {
                return self.tap_failed(error);
            }
            self.unblock();
            left = later;
        }
        self.watcher.break_stillness();
        self.rest(self.latency.first_look())
    }

    fn wait_out_gap(&self, gap: Duration) -> Step {
        loop {
            self.check_limits()?;
            match (self.last_tap + gap).saturating_sub(self.clock.now()) {
                Duration::ZERO => return Ok(()),
                left => self.clock.sleep(left.min(*POLLS.end())),
            }
        }
    }

    /// Whether the last look would be too old by the time that a tap landed.
    fn is_stale(&self, press: Duration) -> bool {
        self.clock.now() + press > (self.watcher.look_began + FRESH_FOR).max(self.watcher.look_ended + LEAST_TAPPING)
    }

    /// The check in the middle of a run: the board is where it was, uncovered, unsolved and answering.
    fn is_still_playable(&mut self, planned_on: &Seen) -> bool {
        let (layout, board) = match self.watcher.look(self.device, self.clock) {
            Sight::Board(seen) => (Some(seen.reading.layout), Some(seen.reading.board())),
            Sight::Moving(layout, _) => (Some(layout), None),
            Sight::Hidden(_) => (None, None),
        };
        if !layout.is_some_and(|layout| layout.matches(&planned_on.reading.layout)) {
            self.disturb_run();
            return false;
        }
        self.note_change(board);
        let overdue = self.watcher.look_began.saturating_sub(self.latency.patience() + FRESH_FOR);
        let run = self.round.as_ref().and_then(|round| round.run.as_ref());
        !board.is_some_and(|board| board.is_solved()) && !run.is_some_and(|run| run.is_unanswered_since(overdue))
    }

    pub(super) fn press_claim(&mut self, seen: &Seen) -> Step {
        let pace = self.pacer.pace_for_claim(self.claim.is_some());
        let press = pace.press;
        self.wait_out_gap(pace.gap)?;
        if self.is_stale(press) {
            return Ok(());
        }
        let outcome = self.device.perform(&[Gesture::Tap(seen.button)], press);
        if matches!(outcome, Ok(()) | Err(DeviceError::Unconfirmed(_))) {
            self.last_tap = self.clock.now();
            if self.claim.is_none() {
                self.progress_at = self.last_tap;
            }
            self.claim = Some(Claim::pressed(seen, self.last_tap, self.claim.as_ref()));
        }
        match outcome {
            Ok(()) => {
                self.unblock();
                self.rest(self.latency.first_look())
            }
            Err(error) => self.tap_failed(error),
        }
    }

    fn tap_failed(&mut self, error: DeviceError) -> Step {
        self.disturb_run();
        match error {
            DeviceError::Failed(reason) => Err(Ending::DeviceFailed(reason.to_string())),
            DeviceError::Unavailable(reason) | DeviceError::Unconfirmed(reason) => self.blocked_by(&reason.to_string()),
            DeviceError::PlayerActive => self.pause(),
        }
    }
}
