//! One board, from first sight until it is solved.
//!
//! A round is played in runs. A run makes the moves of one plan, and is closed by the next picture that is believed.
//! If that is not solved, the next run is a repair.

use std::time::Duration;

use super::events::{ClaimedBoard, Timing};
use super::latency::Latency;
use super::pacer::Tally;
use super::probe::PROBE_MOVES;
use super::retrace::{MOST_LOST, Retraced, retrace};
use super::sight::VisibleBoard;
use super::timers::{LONG_LAG, LONG_WAIT, retry_delay};
use crate::device::DeviceError;
use crate::games::{AnyBoard, Effort, Move};
use crate::vision::Layout;

/// Fewer moves than this can all be lost by chance.
const TOO_MANY_TO_LOSE: usize = 4;

/// The runs without progress after which the pace is slowed. Chance alone seldom fails this many.
const RUNS_UNTIL_STUCK: u32 = 4;

/// The factor by which each failed probe lengthens the wait. Doubling would be too much for taps lost by chance.
const PROBE_BACKOFF: f64 = 1.5;

/// Moves whose outcome has not been seen yet.
pub(super) struct Run {
    pub(super) sent: usize,
    pub(super) first_move_at: Duration,
    pub(super) last_move_at: Duration,
    /// Whether any picture since has differed from the one that it was planned on.
    pub(super) had_effect: bool,
    /// A dialog, the player or the window got in the way, so the run says nothing about the pace or the lag.
    pub(super) is_disturbed: bool,
}

impl Run {
    pub(super) fn length(&self) -> Duration {
        self.last_move_at - self.first_move_at
    }
}

pub(super) struct Round {
    /// The position that the latest plan starts from, what the picture showed of it, and where.
    pub(super) board: AnyBoard,
    shown: AnyBoard,
    layout: Layout,
    plan: Vec<Move>,
    /// Whether the run of that plan is a probe, and how many probes in a row have led to another picture than they should.
    is_probe: bool,
    failed_probes: i32,
    /// Whether the bot has been paused since that plan was made.
    was_paused: bool,
    pub(super) run: Option<Run>,
    /// Why the device did not take the latest move, if it did not.
    pub(super) device_error: Option<DeviceError>,
    /// When the first of the moves was made that have still not changed the picture.
    unanswered_since: Option<Duration>,
    /// The fewest moves that have been left so far, and the runs since then whose failure lag could explain.
    least_left: usize,
    setbacks: u32,
    /// All the runs since then.
    fruitless_runs: u32,
    /// The most moves in a run, and how many runs in a row a lost move has spoilt.
    pub(super) longest_run: usize,
    spoilt_runs: u32,
    figures: Figures,
}

/// What is reported when the board is claimed.
#[derive(Default)]
struct Figures {
    began: Duration,
    planned: u64,
    moves: u64,
    runs: u64,
    /// How many of those were probes.
    probes: u64,
    /// The time from the first move to the last of each run.
    moving: Duration,
    /// Whether a run was disturbed, or tried another pace.
    is_untypical: bool,
    is_counted: bool,
}

pub(super) enum Identity {
    /// The round's board, in this position.
    SameBoard(AnyBoard),
    OtherBoard,
    /// It cannot be the round's board, but tiles in mid-change can look so for a moment.
    Unsure,
}

impl Round {
    pub(super) fn new(visible: &VisibleBoard) -> Self {
        Self {
            board: visible.board,
            shown: visible.board,
            layout: visible.layout,
            plan: Vec::new(),
            is_probe: false,
            failed_probes: 0,
            device_error: None,
            was_paused: false,
            run: None,
            unanswered_since: None,
            least_left: usize::MAX,
            setbacks: 0,
            fruitless_runs: 0,
            longest_run: usize::MAX,
            spoilt_runs: 0,
            figures: Figures { began: visible.since, ..Figures::default() },
        }
    }

    /// Whether a settled picture, which is not merely late, still shows this round's board.
    pub(super) fn identify(&self, visible: &VisibleBoard) -> Identity {
        // In a pause the player may have claimed the board, and only the plan can tell the next one from it.
        let fits_plan = |board: AnyBoard| self.positions().any(|passed| passed == board) || self.is_near_plan(board);
        match visible.tiles.following(&self.board) {
            Some(board) if !self.was_paused || fits_plan(board) => Identity::SameBoard(board),
            None if !self.was_paused && visible.still_for() < LONG_LAG => Identity::Unsure,
            _ => Identity::OtherBoard,
        }
    }

    /// The positions that the plan passes through, from its start on.
    fn positions(&self) -> impl Iterator<Item = AnyBoard> {
        let later = self.plan.iter().scan(self.board, |board, &next| {
            board.apply(next);
            Some(*board)
        });
        [self.board].into_iter().chain(later)
    }

    /// Whether lost moves explain a position: after those not yet sent, at most half of the first plan would be left.
    /// A new board would still need about a whole one. It tells nothing where one lost move spoils the rest.
    fn is_near_plan(&self, shown: AnyBoard) -> bool {
        let Some(run) = self.run.as_ref().filter(|_| shown.moves_commute()) else { return false };
        let left = shown.after(&self.plan[run.sent..]).solve(Effort::Least);
        left.is_some_and(|left| 2 * left.len() as u64 <= self.figures.planned)
    }

    /// Whether the open run may go on after a picture: the board is where it was, on its plan and answering.
    /// `fits` says whether the picture could be of a position. Moves from before `overdue` should show in it.
    pub(super) fn may_go_on(&self, layout: &Layout, fits: impl Fn(&AnyBoard) -> bool, overdue: Duration) -> bool {
        let is_on_plan = self.board.moves_commute() || self.positions().any(|position| fits(&position));
        let is_ignored = |run: &Run| !run.had_effect && run.sent >= TOO_MANY_TO_LOSE && run.first_move_at <= overdue;
        layout.matches(&self.layout) && is_on_plan && !self.run.as_ref().is_some_and(is_ignored)
    }

    /// Where moves do not commute: how the open run came to a position, if a few lost ones explain it.
    pub(super) fn retrace(&self, shown: &AnyBoard) -> Option<Retraced> {
        let sent = self.run.as_ref().map_or(0, |run| run.sent);
        let has_ordered_plan = !shown.moves_commute() && !self.plan.is_empty();
        has_ordered_plan.then(|| retrace(&self.board, &self.plan, sent, shown)).flatten()
    }

    /// The position that the open run leads to, if none of its moves is lost.
    fn expected_after(&self, run: &Run) -> AnyBoard {
        self.board.after(&self.plan[..run.sent])
    }

    /// The open run, if it is a probe and has led to just this position.
    pub(super) fn probe_shown_by(&self, board: AnyBoard) -> Option<&Run> {
        let run = self.run.as_ref().filter(|run| self.is_probe && run.sent == PROBE_MOVES)?;
        (self.expected_after(run) == board).then_some(run)
    }

    /// Notes that `left` moves solve the board now. Says whether that is fewer than ever before.
    pub(super) fn comes_nearer(&mut self, left: usize, retraced: Option<&Retraced>) -> bool {
        let is_nearer = left < self.least_left;
        let lag_may_explain = retraced.is_none_or(|retraced| retraced.lost > 0 && !retraced.has_left_plan);
        if is_nearer {
            (self.least_left, self.setbacks, self.fruitless_runs, self.spoilt_runs) = (left, 0, 0, 0);
        } else if lag_may_explain && self.run.as_ref().is_some_and(|run| run.had_effect) {
            self.setbacks += 1;
        }
        is_nearer
    }

    /// Closes the open run at a position from which `left` moves solve the board.
    pub(super) fn close_run(
        &mut self,
        shown: &AnyBoard,
        left: usize,
        retraced: Option<&Retraced>,
        came_nearer: bool,
    ) -> Option<(Run, Tally)> {
        let is_probe_missed = self.is_probe && self.probe_shown_by(*shown).is_none();
        let run = self.run.take()?;
        self.failed_probes = if is_probe_missed { self.failed_probes + i32::from(run.had_effect) } else { 0 };
        self.fruitless_runs += u32::from(!came_nearer);
        self.figures.moving += run.length();
        self.figures.is_untypical |= run.is_disturbed;
        let lost = match retraced {
            _ if left == 0 || self.board.moves_commute() => left.saturating_sub(self.plan.len() - run.sent),
            Some(retraced) => retraced.lost,
            // Unless all were lost from some move on, a higher guess would make chance look like a pace that is too fast.
            None => self
                .positions()
                .position(|passed| passed == *shown)
                .map_or(MOST_LOST + 1, |made| run.sent.saturating_sub(made)),
        };
        let tally = Tally { sent: run.sent, lost: if run.had_effect { lost.min(run.sent) } else { run.sent } };
        // Where a lost move spoils the rest, and the picture is too late to cut them short, only short runs gain ground.
        if tally.lost == 0 {
            self.longest_run = self.longest_run.saturating_mul(2);
        } else if !came_nearer && !self.board.moves_commute() {
            self.spoilt_runs += 1;
            if self.spoilt_runs > 1 {
                self.longest_run = (run.sent / 2).max(TOO_MANY_TO_LOSE);
            }
        }
        Some((run, tally))
    }

    /// Whether yet another few runs have brought the board no nearer.
    pub(super) fn is_stuck(&self) -> bool {
        self.fruitless_runs > 0 && self.fruitless_runs.is_multiple_of(RUNS_UNTIL_STUCK)
    }

    /// Takes the moves for the next run, which start from `board`.
    pub(super) fn adopt(&mut self, visible: &VisibleBoard, board: AnyBoard, plan: Vec<Move>, is_probe: bool) {
        (self.board, self.shown, self.layout) = (board, visible.board, visible.layout);
        (self.plan, self.is_probe, self.was_paused) = (plan, is_probe, false);
    }

    pub(super) fn note_first_plan(&mut self, length: usize) {
        self.figures.planned = length as u64;
    }

    /// Notes a move as part of the open run, or else of a new one.
    pub(super) fn note_move(&mut self, began: Duration, ended: Duration) {
        self.figures.runs += u64::from(self.run.is_none());
        self.figures.probes += u64::from(self.run.is_none() && self.is_probe);
        self.figures.moves += 1;
        self.unanswered_since.get_or_insert(began);
        let run = self.run.get_or_insert(Run {
            sent: 0,
            first_move_at: began,
            last_move_at: ended,
            had_effect: false,
            is_disturbed: false,
        });
        run.sent += 1;
        run.last_move_at = ended;
    }

    /// Takes a picture's board, or `None` for one on the move. Says whether this is the open run's first effect.
    pub(super) fn note_picture(&mut self, shown: Option<AnyBoard>, layout: &Layout) -> bool {
        // Moves are lost as a window is resized or a screen turns, at any pace.
        if !layout.matches(&self.layout) {
            self.note_disturbance();
        }
        if shown == Some(self.shown) {
            return false;
        }
        self.unanswered_since = None;
        self.run.as_mut().is_some_and(|run| !std::mem::replace(&mut run.had_effect, true))
    }

    pub(super) fn note_disturbance(&mut self) {
        self.run.iter_mut().for_each(|run| run.is_disturbed = true);
    }

    pub(super) fn note_pause(&mut self) {
        self.note_disturbance();
        self.was_paused = true;
        self.unanswered_since = None;
    }

    pub(super) fn runs(&self) -> u64 {
        self.figures.runs
    }

    /// Whether the runs so far, if any, were all probes.
    pub(super) fn has_only_probed(&self) -> bool {
        self.figures.runs == self.figures.probes
    }

    /// Whether the game's look may have changed since a plan was last made.
    pub(super) fn is_fresh(&self) -> bool {
        self.figures.runs == 0 || self.was_paused
    }

    /// How long moves have been made without any change in the picture.
    pub(super) fn unanswered_for(&self, now: Duration) -> Duration {
        self.unanswered_since.map_or(Duration::ZERO, |since| now.saturating_sub(since))
    }

    /// Whether an unsolved picture may just be late. Each setback doubles the wait, in case the lag has grown.
    pub(super) fn may_be_late(&self, visible: &VisibleBoard, latency: &Latency) -> bool {
        let Some(run) = &self.run else { return false };
        if visible.board != self.board && visible.board == self.expected_after(run) {
            return false;
        }
        let patience = latency.patience();
        let mut wait = patience.saturating_mul(2_u32.saturating_pow(self.setbacks)).min(LONG_LAG.max(2 * patience));
        // Repairs come right at any lag, since a solved board takes no more moves. A probe has to outwait it.
        let outwaiting = patience.as_secs_f64() * PROBE_BACKOFF.powi(self.failed_probes);
        wait = wait.max(Duration::from_secs_f64(outwaiting.min(LONG_WAIT.as_secs_f64())));
        let unanswered_for = self.unanswered_for(run.first_move_at);
        if !run.had_effect && (run.sent >= TOO_MANY_TO_LOSE || unanswered_for >= patience * TOO_MANY_TO_LOSE as u32) {
            wait = wait.max(retry_delay(unanswered_for));
        }
        visible.at < run.last_move_at + wait
    }

    pub(super) fn note_trial(&mut self) {
        self.figures.is_untypical = true;
    }

    /// Its figures, the first time that they are asked for, so that no board is counted twice.
    pub(super) fn count(&mut self, reward: Option<u64>, now: Duration) -> Option<ClaimedBoard> {
        let Figures { began, planned, moves, runs, probes, moving, is_untypical, .. } = self.figures;
        let (board, repairs) = (self.board, (runs - probes).saturating_sub(1));
        let time = now - began;
        let timing = (!is_untypical).then(|| Timing { moving, waiting: time.saturating_sub(moving) });
        let claimed = ClaimedBoard { board, moves, planned, repairs, level: board.level(), reward, time, timing };
        (!std::mem::replace(&mut self.figures.is_counted, true)).then_some(claimed)
    }
}
