//! The pace that has been settled on, and the experiments that move it: one at a time, so that a loss has one cause.

use super::ladder::{Pace, RUNGS, SAFE_RUNG, TOP_RUNG};
use super::losses::{BoardCost, Losses, Tally};
use super::survey::{Candidate, Probes, Survey};

/// Boards between two trials of a slower rung, so that loss which no pace mends costs few slow boards.
const TRIAL_REST: u32 = 48;
/// Fewer taps than this, less than a long board's, are no evidence that a rung is sound.
const ENOUGH_TAPS: f64 = 40.0;
/// A trial lasts until the pace in use would have lost so many taps, which is enough to tell the two apart.
const TELLING_LOSS: f64 = 6.0;
/// So few taps, as in a repair, can all be lost by chance, which would send a trial to the top of the ladder.
const FEWEST_FOR_TRIAL: f64 = 10.0;
/// Loss up to this may be chance that has not been met with yet.
const SLIGHT_LOSS: f64 = 0.06;
/// A rung that loses more than this share of its taps is not worth remembering.
const USELESS_LOSS: f64 = 0.5;
/// Starting over goes up at least so many rungs, to about half as long again from tap to tap.
const START_OVER_STRIDE: usize = 9;

pub(super) struct Search {
    pace: Pace,
    /// The candidate that it came of, which gets the blame if it fails after all.
    latest_step: Option<Candidate>,
    experiment: Experiment,
    survey: Survey,
    boards_until_next_trial: u32,
    losses: Losses,
}

#[derive(Default)]
enum Experiment {
    #[default]
    None,
    /// A few taps of the open run are faster.
    Probes(Probes),
    /// Whole runs are faster, until one fails or they have had enough taps.
    Check(Candidate, Tally),
    /// A faster pace has failed, but too little is known of this one to say that it does better.
    Control,
    /// Whole runs are on this slower rung, to see whether it loses fewer taps.
    Trial(usize),
}

impl Search {
    pub(super) fn starting_at(pace: Pace) -> Self {
        Self {
            pace: pace.slowed_to(pace.rung()),
            latest_step: None,
            experiment: Experiment::None,
            survey: Survey::new(),
            boards_until_next_trial: 0,
            losses: Losses::none(),
        }
    }

    /// The pace that has been settled on.
    pub(super) fn settled(&self) -> Pace {
        self.pace
    }

    /// The pace of every tap that is no probe.
    pub(super) fn pace_in_use(&self) -> Pace {
        match self.experiment {
            Experiment::Check(candidate, _) => candidate.pace,
            Experiment::Trial(slower) => self.pace.slowed_to(slower),
            Experiment::None | Experiment::Probes(_) | Experiment::Control => self.pace,
        }
    }

    pub(super) fn is_trying_faster(&self) -> bool {
        matches!(self.experiment, Experiment::Probes(_) | Experiment::Check(..))
    }

    pub(super) fn is_steady(&self) -> bool {
        matches!(self.experiment, Experiment::None)
    }

    /// Whether the pace is worth starting from next time.
    pub(super) fn is_useful(&self) -> bool {
        self.own().loss() < USELESS_LOSS
    }

    /// The pace of each tap of a run.
    pub(super) fn begin_run(&mut self, taps: usize, may_probe: bool) -> Vec<Pace> {
        if matches!(self.experiment, Experiment::None | Experiment::Probes(_)) {
            let probes = may_probe.then(|| self.survey.probes(self.pace, taps, self.lost_by_chance(taps as f64)));
            self.experiment = probes.flatten().map_or(Experiment::None, Experiment::Probes);
        }
        let probe = |index: usize| match &self.experiment {
            Experiment::Probes(probes) => probes.pace_of(index),
            _ => None,
        };
        (0..taps).map(|index| probe(index).unwrap_or(self.pace_in_use())).collect()
    }

    fn own(&self) -> Tally {
        self.losses.at(self.pace.rung())
    }

    fn own_and_slower(&self) -> Tally {
        self.losses.at_and_above(self.pace.rung())
    }

    fn lost_by_chance(&self, taps: f64) -> usize {
        self.own_and_slower().most_lost_of(taps)
    }

    /// Takes the outcome of the open run.
    pub(super) fn record(&mut self, sent: usize, lost: usize, cost: BoardCost) {
        let run = Tally::of(sent, lost);
        if !self.is_trying_faster() {
            self.losses.add(self.pace_in_use().rung(), run);
        }
        self.experiment = match std::mem::take(&mut self.experiment) {
            Experiment::None => self.after_plain_run(run, cost),
            Experiment::Probes(probes) => self.after_probes(probes.among_first(sent), run),
            Experiment::Check(candidate, so_far) => self.after_check(candidate, so_far.plus(run), cost),
            Experiment::Control if lost > 0 => {
                self.survey.forget_limits();
                self.after_plain_run(run, cost)
            }
            Experiment::Control => self.control_if_needed(),
            Experiment::Trial(slower) => self.after_trial(slower, cost),
        };
    }

    fn after_probes(&mut self, probes: Probes, run: Tally) -> Experiment {
        let beyond_chance = (run.lost as usize).saturating_sub(self.lost_by_chance(run.sent));
        let candidate = self.survey.learn(&probes, beyond_chance);
        if beyond_chance == 0 {
            self.losses.add(self.pace.rung(), run);
        } else if beyond_chance > probes.count() {
            return self.control_if_needed();
        }
        candidate.map_or(Experiment::None, |candidate| Experiment::Check(candidate, Tally::default()))
    }

    fn after_check(&mut self, candidate: Candidate, tally: Tally, cost: BoardCost) -> Experiment {
        let taps = tally.sent.max(ENOUGH_TAPS);
        let (loss, is_beyond_chance) = (tally.lost / taps, tally.lost as usize > self.lost_by_chance(taps));
        let pays_anyway =
            loss <= SLIGHT_LOSS && cost.seconds(candidate.pace.rung(), loss) < self.seconds_per_board(cost);
        // Where a loss spoils the rest of a run, a little of it never pays, so bad luck must not pass for a limit.
        let known = self.own_and_slower();
        let may_be_bad_luck =
            !cost.moves_commute && known.lost > 0.0 && !Tally { sent: taps, ..tally }.is_worse_than(known);
        if is_beyond_chance && !pays_anyway && !may_be_bad_luck {
            self.survey.note_failure(candidate);
            return self.control_if_needed();
        }
        if tally.sent < ENOUGH_TAPS {
            return Experiment::Check(candidate, tally);
        }
        if is_beyond_chance {
            self.survey.forget_limits();
        }
        self.pace = candidate.pace;
        self.latest_step = Some(candidate);
        self.losses.clear(self.pace.rung());
        self.losses.add(self.pace.rung(), tally);
        Experiment::None
    }

    fn control_if_needed(&self) -> Experiment {
        if self.own_and_slower().sent < ENOUGH_TAPS { Experiment::Control } else { Experiment::None }
    }

    fn after_plain_run(&mut self, run: Tally, cost: BoardCost) -> Experiment {
        if run.lost == 0.0 {
            return Experiment::None;
        }
        self.survey.note_repair();
        match self.slower_rung_that_wins(cost) {
            // The evidence may be from far up the ladder, and half the way there is likely to be enough.
            Some(better) => self.back_off_to((self.pace.rung() + better).div_ceil(2)),
            None if self.boards_until_next_trial == 0 && self.own().sent >= FEWEST_FOR_TRIAL => self.begin_trial(cost),
            None => Experiment::None,
        }
    }

    fn after_trial(&mut self, slower: usize, cost: BoardCost) -> Experiment {
        let tried = self.losses.at(slower);
        let has_not_helped = tried.lost > 1.0 && tried.loss() >= self.own().loss() / 2.0;
        if self.slower_rung_that_wins(cost).is_some() {
            self.back_off_to(slower)
        } else if has_not_helped || self.is_telling(tried) {
            Experiment::None
        } else {
            Experiment::Trial(slower)
        }
    }

    /// Whether slower rungs have had enough taps to be compared with the pace.
    fn is_telling(&self, slower: Tally) -> bool {
        slower.sent >= ENOUGH_TAPS && slower.sent * self.own().loss() >= TELLING_LOSS
    }

    fn seconds_per_board(&self, cost: BoardCost) -> f64 {
        cost.seconds(self.pace.rung(), self.own().loss())
    }

    /// The nearest rung that has been tried, if those above the pace lose significantly less and could finish sooner.
    fn slower_rung_that_wins(&self, cost: BoardCost) -> Option<usize> {
        let (rung, own) = (self.pace.rung(), self.own());
        let mut tried = (rung + 1..RUNGS).filter(|&slower| self.losses.was_tried(slower));
        tried.find(|&slower| {
            let theirs = self.losses.at_and_above(slower);
            theirs.sent >= 1.0
                && own.is_worse_than(theirs)
                && cost.seconds((rung + slower).div_ceil(2), theirs.loss()) < self.seconds_per_board(cost)
        })
    }

    /// Tries the slowest rung that could still win, as the one most likely to lose nothing, unless it is known already.
    fn begin_trial(&mut self, cost: BoardCost) -> Experiment {
        let own_seconds = self.seconds_per_board(cost);
        let could_win = (self.pace.rung() + 1..RUNGS).take_while(|&slower| cost.seconds(slower, 0.0) < own_seconds);
        let Some(slower) = could_win.last().filter(|&slower| !self.is_telling(self.losses.at(slower))) else {
            return Experiment::None;
        };
        self.boards_until_next_trial = TRIAL_REST;
        Experiment::Trial(slower)
    }

    fn back_off_to(&mut self, rung: usize) -> Experiment {
        self.latest_step.take().into_iter().for_each(|step| self.survey.note_failure(step));
        self.pace = self.pace.slowed_to(rung);
        // The loss was the pace's fault, so any more is worth a trial too.
        self.boards_until_next_trial = 0;
        Experiment::None
    }

    /// Drops the evidence, which failing runs have spoilt. A faster pace is taken up only once it has been checked.
    pub(super) fn start_over(&mut self) {
        let slower = (self.pace.rung() + START_OVER_STRIDE).clamp(SAFE_RUNG, TOP_RUNG);
        *self = Self::starting_at(Pace::default().slowed_to(slower));
    }

    pub(super) fn board_ends(&mut self) {
        self.losses.fade();
        self.survey.board_ends();
        self.boards_until_next_trial = self.boards_until_next_trial.saturating_sub(1);
    }
}
