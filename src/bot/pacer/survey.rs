//! Speeds the pace up, by trying faster ones on a few taps of a board.
//!
//! These probes get ever faster, and each stands between two taps at the pace in use. The faster a probe, the likelier
//! its loss, so the count of lost taps says where the limit lies. One board thus tries many paces, for one small repair.
//! The fastest that passes is a candidate, which has yet to hold up in whole runs.

use std::time::Duration;

use super::ladder::{Pace, Part};

/// Enough to find the limit in two boards. Each that is lost has to be made again.
const MOST_PROBES: usize = 8;
/// Where few paces are left to try, each gets so many probes, since a limit is rarely sharp.
const PROBES_PER_PACE: usize = 2;
/// Boards before a limit is tried again. The wait doubles each time, up to the longest, since each try costs a repair.
const FIRST_HOLD: u32 = 24;
const LONGEST_HOLD: u32 = 768;
/// A board that needs a repair anyway can be probed for nothing, so it counts as so many more.
const HOLD_PER_REPAIR: u32 = 3;

/// The taps of one run that try a shorter press or gap, slowest first.
pub(super) struct Probes {
    part: Part,
    paces: Vec<Pace>,
}

impl Probes {
    /// The pace for the run's tap with this index, if it is a probe.
    pub(super) fn pace_of(&self, index: usize) -> Option<Pace> {
        self.paces.get(index / 2).copied().filter(|_| index % 2 == 1)
    }

    /// Those among the first so many taps.
    pub(super) fn among_first(mut self, taps: usize) -> Self {
        self.paces.truncate(taps / 2);
        self
    }

    pub(super) fn count(&self) -> usize {
        self.paces.len()
    }
}

/// A pace that is one part shorter than the one in use.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) part: Part,
    pub(super) pace: Pace,
}

/// What is known of how short a part may be.
#[derive(Clone, Copy, Default)]
enum Limit {
    #[default]
    Unknown,
    /// A probe this short was lost.
    OfProbes(Duration),
    /// Whole runs failed with it this short. Probes did not show that, so they are trusted only half the way there.
    OfRuns(Duration),
    /// There was one long ago, and the machine may have changed.
    Doubted,
}

pub(super) struct Survey {
    /// By `Part`.
    limits: [Limit; 2],
    /// Boards left before the limits are doubted, and how many it will be next time.
    hold: u32,
    next_hold: u32,
}

impl Survey {
    pub(super) fn new() -> Self {
        Self { limits: Default::default(), hold: FIRST_HOLD, next_hold: 2 * FIRST_HOLD }
    }

    /// The probes for a run of so many taps, of which chance may take `lost_by_chance`. The gap is shortened first.
    pub(super) fn probes(&self, pace: Pace, taps: usize, lost_by_chance: usize) -> Option<Probes> {
        let (part, untried) = [Part::Gap, Part::Press]
            .map(|part| (part, self.untried(pace, part)))
            .into_iter()
            .find(|(_, paces)| !paces.is_empty())?;
        let count = (PROBES_PER_PACE * untried.len()).min(MOST_PROBES) + lost_by_chance;
        let count = count.min(taps / 2);
        let paces = (1..=count).map(|nth| untried[(nth * untried.len()).div_ceil(count) - 1]).collect();
        (count > lost_by_chance).then_some(Probes { part, paces })
    }

    /// The faster paces that are still worth a try, slowest first.
    fn untried(&self, pace: Pace, part: Part) -> Vec<Pace> {
        let faster = (0..pace.rung()).rev().map_while(|rung| pace.hastened_to(rung, part));
        let longer_than = |limit: Duration| faster.clone().take_while(move |faster| faster.length_of(part) > limit);
        match self.limits[part as usize] {
            Limit::Unknown => faster.collect(),
            Limit::OfProbes(limit) => longer_than(limit).collect(),
            Limit::OfRuns(limit) => longer_than(limit).take(longer_than(limit).count().div_ceil(2)).collect(),
            Limit::Doubted => faster.take(1).collect(),
        }
    }

    /// Takes the taps lost beyond chance in a run with these probes, and returns the fastest that has passed.
    pub(super) fn learn(&mut self, Probes { part, paces }: &Probes, lost: usize) -> Option<Candidate> {
        if paces.is_empty() {
            return None;
        }
        let limit = &mut self.limits[*part as usize];
        if lost > 0 {
            // Where one slip costs several taps the count says nothing, and only the faster half is ruled out.
            let slowest_lost = paces.len().checked_sub(lost).unwrap_or(paces.len() / 2);
            *limit = Limit::OfProbes(paces[slowest_lost].length_of(*part));
        } else if matches!(limit, Limit::Doubted) {
            *limit = Limit::Unknown;
        }
        // Just beyond a limit only some taps are lost, so as many probes again may have passed by luck.
        paces[..paces.len().saturating_sub(2 * lost)].last().map(|&pace| Candidate { part: *part, pace })
    }

    /// Takes a pace that has failed in whole runs.
    pub(super) fn note_failure(&mut self, Candidate { part, pace }: Candidate) {
        self.limits[part as usize] = Limit::OfRuns(pace.length_of(part));
    }

    /// For when something else than the pace may have lost the taps that the limits rest on.
    pub(super) fn forget_limits(&mut self) {
        self.limits = Default::default();
    }

    pub(super) fn note_repair(&mut self) {
        self.hold = self.hold.saturating_sub(HOLD_PER_REPAIR);
    }

    pub(super) fn board_ends(&mut self) {
        self.hold = self.hold.saturating_sub(1);
        if self.hold == 0 {
            self.limits = self.limits.map(|limit| if matches!(limit, Limit::Unknown) { limit } else { Limit::Doubted });
            self.hold = self.next_hold;
            self.next_hold = (2 * self.next_hold).min(LONGEST_HOLD);
        }
    }
}
