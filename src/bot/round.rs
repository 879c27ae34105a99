//! One board, from first sight until it is solved.
//!
//! A round is played in runs. A run makes the moves of one plan, and is closed by the next picture that is believed.
//! If that is not solved, the next run is a repair.

mod limit;
pub(super) mod retrace;

use std::time::Duration;

use limit::RunLimit;
use retrace::{MOST_LOST, Retraced, retrace};

use super::adviser::TimedBoard;
use super::events::ClaimedBoard;
use super::latency::{LONG_WAIT, Latency};
use super::pacer::RunOutcome;
use super::watcher::VisibleBoard;
use crate::games::{AnyBoard, Effort, Move};
use crate::vision::Layout;

/// Fewer moves than this can all be lost by chance.
const TOO_MANY_TO_LOSE: usize = 4;

/// Moves whose outcome has not been seen yet.
pub(super) struct Run<B> {
    /// What the picture showed before them.
    shown_before: B,
    aimed_at: Layout,
    pub(super) sent: usize,
    pub(super) first_move_at: Duration,
    pub(super) last_move_at: Duration,
    /// Whether any picture since has differed from the one before.
    pub(super) had_effect: bool,
    /// A dialog, the player or the window got in the way, so the run says nothing about the pace or the lag.
    pub(super) is_disturbed: bool,
}

impl<B> Run<B> {
    /// Whether more moves have gone unanswered than chance could lose.
    fn is_unanswered(&self) -> bool {
        !self.had_effect && self.sent >= TOO_MANY_TO_LOSE
    }
}

pub(super) struct Round {
    /// The position that the latest plan starts from.
    board: AnyBoard,
    plan: Vec<Move>,
    /// Whether the bot has been paused since the latest plan was made.
    player_was_here: bool,
    run: Option<Run<AnyBoard>>,
    /// The fewest moves that have been left so far, and the runs since that last fell that lag could explain.
    least_left: usize,
    setbacks: u32,
    pub(super) limit: RunLimit,
    figures: Figures,
}

/// What is reported when the board is claimed.
struct Figures {
    began: Duration,
    planned: u64,
    moves: u64,
    runs: u64,
    /// The time from the first move to the last of each run.
    moving: Duration,
    /// Whether every run has been undisturbed, and at a pace that was settled on.
    is_typical: bool,
}

pub(super) enum Identity<B> {
    /// The round's board, in this position.
    SameBoard(B),
    OtherBoard,
    /// It cannot be the round's board, but tiles in mid-change can look so for a moment.
    Unsure,
}

/// What a picture that is believed says about the round.
pub(super) struct Review<B> {
    /// Whether the board is nearer to solved than it has ever been.
    pub(super) came_nearer: bool,
    /// The run that the picture closed, if one was open.
    pub(super) closed: Option<(Run<B>, RunOutcome)>,
}

impl Round {
    pub(super) fn new(visible: &VisibleBoard) -> Self {
        Self {
            board: visible.board,
            plan: Vec::new(),
            player_was_here: false,
            run: None,
            least_left: usize::MAX,
            setbacks: 0,
            limit: RunLimit::NONE,
            figures: Figures {
                began: visible.since,
                planned: 0,
                moves: 0,
                runs: 0,
                moving: Duration::ZERO,
                is_typical: true,
            },
        }
    }

    /// Whether a settled picture, which is not merely late, still shows this round's board.
    pub(super) fn identify(&self, visible: &VisibleBoard) -> Identity<AnyBoard> {
        // The player may have finished the board and claimed it, and only the plan can tell the next one from it.
        let fits_plan =
            |board: &AnyBoard| self.plan_passes_through(|passed| passed == board) || self.is_near_plan(board);
        match visible.reading.following(&self.board) {
            Some(board) if !self.player_was_here || fits_plan(&board) => Identity::SameBoard(board),
            None if !self.player_was_here && visible.still_for() < LONG_WAIT => Identity::Unsure,
            _ => Identity::OtherBoard,
        }
    }

    /// Whether a picture could be of one of the positions that the plan passes through. Where moves commute, any will do.
    pub(super) fn is_on_plan(&self, is_shown: impl Fn(&AnyBoard) -> bool) -> bool {
        self.board.moves_commute() || self.plan_passes_through(is_shown)
    }

    fn plan_passes_through(&self, is_shown: impl Fn(&AnyBoard) -> bool) -> bool {
        let mut expected = self.board;
        is_shown(&expected)
            || self.plan.iter().any(|next| {
                expected.apply(*next);
                is_shown(&expected)
            })
    }

    /// Where moves do not commute: how the open run came to a position, if a few lost ones explain it.
    pub(super) fn retrace(&self, shown: &AnyBoard) -> Option<Retraced<Move>> {
        let sent = self.run.as_ref().map_or(0, |run| run.sent);
        let has_ordered_plan = !shown.moves_commute() && !self.plan.is_empty();
        has_ordered_plan.then(|| retrace(&self.board, &self.plan, sent, shown)).flatten()
    }

    /// Whether lost moves explain a position: after those not yet sent, at most half of the first plan would be left.
    /// A new board would still need about a whole one. It tells nothing where one lost move spoils the rest.
    fn is_near_plan(&self, shown: &AnyBoard) -> bool {
        let Some(run) = self.run.as_ref().filter(|_| shown.moves_commute()) else { return false };
        let mut board = *shown;
        self.plan[run.sent..].iter().for_each(|next| board.apply(*next));
        2 * board.solve(Effort::Least).unwrap_or_default().len() as u64 <= self.figures.planned
    }

    /// Takes stock at a picture from which `left` moves solve the board, and closes the open run.
    pub(super) fn review(&mut self, left: usize, retraced: Option<&Retraced<Move>>, now: Duration) -> Review<AnyBoard> {
        let came_nearer = left < self.least_left;
        let lag_may_explain = retraced.is_none_or(|retraced| retraced.lost > 0 && !retraced.has_left_plan);
        if came_nearer {
            self.least_left = left;
            self.setbacks = 0;
        } else if self.run.is_some() && lag_may_explain {
            self.setbacks += 1;
        }
        let closed = self.run.take().map(|run| {
            self.figures.moving += run.last_move_at - run.first_move_at;
            self.figures.is_typical &= !run.is_disturbed;
            let lost = self.lost_in(&run, left, retraced);
            if !self.board.moves_commute() {
                self.limit.note_run(run.sent, lost, came_nearer);
            }
            // The wait after a disturbed run was for whatever disturbed it.
            let time = if run.is_disturbed { run.last_move_at } else { now } - run.first_move_at;
            let outcome = RunOutcome { sent: run.sent, lost: (!run.is_disturbed).then_some(lost), came_nearer, time };
            (run, outcome)
        });
        Review { came_nearer, closed }
    }

    fn lost_in(&self, run: &Run<AnyBoard>, left: usize, retraced: Option<&Retraced<Move>>) -> usize {
        match retraced {
            _ if left == 0 || self.board.moves_commute() => left.saturating_sub(self.plan.len() - run.sent),
            Some(retraced) => retraced.lost,
            // A higher guess would make chance look like a pace that is too fast.
            None if run.had_effect => MOST_LOST + 1,
            None => run.sent,
        }
    }

    /// Takes the plan for the next run.
    pub(super) fn adopt(&mut self, board: AnyBoard, plan: Vec<Move>) {
        if self.is_untouched() {
            self.figures.planned = plan.len() as u64;
        }
        self.board = board;
        self.plan = plan;
        self.player_was_here = false;
    }

    /// Notes moves that were sent from `began` until `now`, as part of the open run or else of a new one.
    pub(super) fn note_move(&mut self, planned_on: &VisibleBoard, began: Duration, now: Duration) {
        self.figures.runs += u64::from(self.run.is_none());
        self.figures.moves += 1;
        let run = self.run.get_or_insert_with(|| Run {
            shown_before: planned_on.board,
            aimed_at: planned_on.layout,
            sent: 0,
            first_move_at: began,
            last_move_at: now,
            had_effect: false,
            is_disturbed: false,
        });
        run.sent += 1;
        run.last_move_at = now;
    }

    /// Takes what a picture shows, with `None` for a board on the move. Returns the run if this is its first effect.
    pub(super) fn note_picture(&mut self, shown: Option<&AnyBoard>) -> Option<&Run<AnyBoard>> {
        let run = self.run.as_mut().filter(|run| !run.had_effect && shown != Some(&run.shown_before))?;
        run.had_effect = true;
        Some(run)
    }

    /// How long after the open run's last move a picture was taken, unless something else could have changed the board.
    pub(super) fn time_since_moves(&self, picture_at: Duration) -> Option<Duration> {
        self.run.as_ref().filter(|run| !run.is_disturbed).map(|run| picture_at.saturating_sub(run.last_move_at))
    }

    /// Takes where a picture has the board. Moves are lost as a window is resized or a screen turns, at any pace.
    pub(super) fn note_place(&mut self, layout: &Layout) {
        if self.run.as_ref().is_some_and(|run| !layout.matches(&run.aimed_at)) {
            self.note_disturbance();
        }
    }

    pub(super) fn note_disturbance(&mut self) {
        if let Some(run) = &mut self.run {
            run.is_disturbed = true;
        }
    }

    pub(super) fn note_player(&mut self) {
        self.note_disturbance();
        self.player_was_here = true;
    }

    pub(super) fn is_untouched(&self) -> bool {
        self.figures.runs == 0
    }

    /// Whether the game's look may have changed since a plan was last made.
    pub(super) fn is_fresh(&self) -> bool {
        self.is_untouched() || self.player_was_here
    }

    /// Whether the open run began by `moment`, and has still shown no effect.
    pub(super) fn is_unanswered_since(&self, moment: Duration) -> bool {
        self.run.as_ref().is_some_and(|run| run.is_unanswered() && run.first_move_at <= moment)
    }

    /// Whether the open run could still show, with a long lag.
    pub(super) fn is_outcome_due(&self, now: Duration) -> bool {
        self.run.as_ref().is_some_and(|run| now < run.last_move_at + LONG_WAIT)
    }

    /// Whether an unsolved picture may just be late. Each setback doubles the wait, in case the lag has grown.
    pub(super) fn may_be_late(&self, visible: &VisibleBoard, latency: &Latency) -> bool {
        self.run.as_ref().filter(|run| !self.shows_every_move(run, &visible.board)).is_some_and(|run| {
            let doubled = latency.patience().saturating_mul(2_u32.saturating_pow(self.setbacks));
            let least = if run.is_unanswered() { LONG_WAIT } else { Duration::ZERO };
            visible.at < run.last_move_at + doubled.clamp(least, LONG_WAIT.max(2 * latency.patience()))
        })
    }

    /// Whether a run of moves in order, which may be meant to end short of the goal, has come through whole.
    fn shows_every_move(&self, run: &Run<AnyBoard>, shown: &AnyBoard) -> bool {
        if shown.moves_commute() || *shown == self.board {
            return false;
        }
        let mut expected = self.board;
        self.plan[..run.sent].iter().for_each(|next| expected.apply(*next));
        expected == *shown
    }

    pub(super) fn note_experiment(&mut self) {
        self.figures.is_typical = false;
    }

    /// Where its time went, if that says what later boards will take.
    pub(super) fn timed(&self, now: Duration) -> Option<TimedBoard> {
        let Figures { began, moves, moving, is_typical, .. } = self.figures;
        let waiting = (now - began).saturating_sub(moving);
        is_typical.then(|| TimedBoard { level: self.board.level(), moves, moving, waiting })
    }

    pub(super) fn into_claimed(self, reward: Option<u64>, now: Duration) -> ClaimedBoard<AnyBoard> {
        let Figures { began, planned, moves, runs, .. } = self.figures;
        let level = self.board.level();
        ClaimedBoard {
            board: self.board,
            moves,
            planned,
            repairs: runs.saturating_sub(1),
            level,
            reward,
            time: now - began,
        }
    }
}
