//! Measures for how long the game is seen running, by the idle game's numbers behind the popup.
//!
//! A second press of Claim rests on it, so it errs towards too little. It learns during play which places tick, and counts
//! a tick only when all of them have changed. A frame counter that runs on over a frozen picture is then not enough.

mod changes;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use changes::{COLUMNS, Changes, Sample};

use crate::bot::sight::{Sight, TaughtScreen};
use crate::bot::timers::{LONGEST_TICK, NUMBERS_STOPPED, OVERDUE, TICK, TICK_SLACK};
use crate::games::AnyBoard;
use crate::imaging::Frame;
use crate::vision::Layout;

/// The ticks in a row that it takes before their time counts.
const SHORTEST_RUN: u32 = 5;
/// The fewest changes that make a place a ticking one. Each place remembers the latest 16 lessons.
const FEWEST_CHANGES: u32 = 3;
/// The lessons at the start of a run that are taken whether or not the board changes.
const FIRST_LESSONS: usize = 6;
/// A video's sides are rounded to multiples of 8 or 16, which changes its proportions by up to this share.
const SIZE_ROUNDING: f32 = 0.03;

/// What the numbers say about the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::bot) enum Pulse {
    Ticking,
    /// Some that ticked during play no longer do.
    Stopped,
    /// None ticked during play, as on a screen that the popup fills.
    Unknown,
}

#[derive(Default)]
pub(super) struct Ticker {
    latest: Option<Sample>,
    sampled_at: Duration,
    /// What that sample's frame showed, and its width over its height.
    subject: Subject,
    proportions: f32,
    places: Places,
    /// The proportions before those, and their places. A window that was resized often goes back.
    earlier_proportions: f32,
    earlier_places: Places,
    /// Whether the first lessons of the run are over.
    has_learnt: bool,
    /// Ticks as they seem, which give the pulse, and those that noise cannot explain, which alone are proof.
    seen: Ticks,
    sure: Ticks,
    /// When any of the places last changed.
    stirred_at: Duration,
    /// The ticks in the present run, and their time that has not been counted yet.
    run: u32,
    uncounted: Duration,
    /// How long the board has been watched since time was last counted. `None` if none ever was.
    watched_in_vain: Option<Duration>,
    /// Whether the latest sure tick came soon enough after the one before to count.
    was_tick_prompt: bool,
    /// The ticks since the subject last changed.
    ticks_on_subject: u32,
    /// The taught steps on whose screens the numbers have been seen ticking.
    ticking_steps: BTreeSet<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    /// `None` if it could not be read.
    Board(Option<AnyBoard>),
    Step {
        number: u32,
        were_numbers_seen: bool,
    },
}

impl Default for Subject {
    fn default() -> Self {
        Self::Board(None)
    }
}

/// Which places tick while the picture is live.
#[derive(Default)]
struct Places {
    /// For each cell, a bit for each of the latest lessons, which is set if it changed.
    histories: Vec<u16>,
    /// The same for the faintest changes.
    stirrings: Vec<u16>,
    /// The time that each of those lessons covered, newest first.
    lessons: VecDeque<Duration>,
    /// Each ticking place, with the lessons since it last changed in any picture.
    ticking: BTreeMap<usize, u32>,
}

impl Places {
    fn has_any_changed(&self, changes: &[bool]) -> bool {
        self.ticking.keys().any(|&cell| has_changed(cell, changes))
    }

    /// Whether a place has plainly changed that never stirred in the latest lessons. Never before there have been a few.
    fn has_another_changed(&self, changes: &Changes) -> bool {
        let is_another =
            |cell: usize| changes.plain[cell] && changes.sure[cell] && self.stirrings.get(cell) == Some(&0);
        self.lessons.len() >= FEWEST_CHANGES as usize && (0..changes.plain.len()).any(is_another)
    }

    /// Takes the changes between any two pictures.
    fn on_changes(&mut self, changes: &[bool]) {
        for (&cell, still_for) in &mut self.ticking {
            if changes.get(cell) == Some(&true) {
                *still_for = 0;
            }
        }
    }

    /// Takes the changes over a `length` of play. A place ticks once it has changed in each `LONGEST_TICK` on average.
    ///
    /// It is forgotten only when it has stopped altogether. So the game's numbers stay among the places while the picture
    /// runs in slow motion and a counter does not.
    fn learn(&mut self, changes: &[bool], length: Duration) {
        add_lesson(&mut self.histories, changes);
        self.lessons.push_front(length.min(LONGEST_TICK));
        self.lessons.truncate(u16::BITS as usize);
        let watched: Duration = self.lessons.iter().sum();
        let ticks = |&cell: &usize| {
            let changes = self.histories[cell].count_ones();
            changes >= FEWEST_CHANGES && LONGEST_TICK * changes >= watched
        };
        self.ticking.values_mut().for_each(|still_for| *still_for += 1);
        self.ticking.retain(|_, still_for| *still_for <= u16::BITS);
        for cell in (0..self.histories.len()).filter(ticks) {
            self.ticking.entry(cell).or_default();
        }
    }
}

fn add_lesson(histories: &mut Vec<u16>, changes: &[bool]) {
    histories.resize(histories.len().max(changes.len()), 0);
    for (cell, history) in histories.iter_mut().enumerate() {
        *history = *history << 1 | u16::from(changes.get(cell) == Some(&true));
    }
}

/// A tick is complete when every place has changed since the one before.
#[derive(Default)]
struct Ticks {
    awaited: Vec<usize>,
    latest_at: Duration,
}

impl Ticks {
    /// If these changes complete a tick, returns how long ago the one before was.
    fn on_changes(&mut self, places: &Places, changes: &[bool], now: Duration) -> Option<Duration> {
        if self.awaited.is_empty() {
            self.awaited.extend(places.ticking.keys());
        }
        self.awaited.retain(|&cell| places.ticking.contains_key(&cell) && !has_changed(cell, changes));
        if !self.awaited.is_empty() || !places.has_any_changed(changes) {
            return None;
        }
        Some(now - std::mem::replace(&mut self.latest_at, now))
    }
}

/// The cells to the left and the right count too, since a number's leading digits change more slowly than its last.
fn has_changed(cell: usize, changes: &[bool]) -> bool {
    let (row_start, column) = (cell - cell % COLUMNS, cell % COLUMNS);
    let mut near = column.saturating_sub(1)..=(column + 1).min(COLUMNS - 1);
    near.any(|column| changes.get(row_start + column) == Some(&true))
}

/// Finds out whether the numbers tick above a board that is left alone, for the check.
#[derive(Default)]
pub(crate) struct NumberWatch(Ticker);

impl NumberWatch {
    /// Says whether they have now been seen ticking as proof needs them to.
    pub(crate) fn on_picture(&mut self, frame: &Frame, layout: &Layout, now: Duration) -> bool {
        self.0.follow(frame, || Sample::of(frame, layout), Subject::Board(None), true, now);
        self.0.could_prove()
    }
}

impl Ticker {
    /// Returns how much longer the game has now been seen running behind a solved board.
    pub(super) fn on_picture(&mut self, frame: &Frame, sight: &Sight, now: Duration) -> Duration {
        let Some(layout) = sight.layout() else { return Duration::ZERO };
        let subject = Subject::Board(sight.board().ok());
        let is_solved = sight.board().is_ok_and(|board| board.is_solved());
        self.follow(frame, || Sample::of(frame, layout), subject, is_solved, now)
    }

    /// Learns what ticks at the top of the screen during play, to compare the taught screens with.
    pub(super) fn learn_top_of_screen(&mut self, frame: &Frame, sight: &Sight, now: Duration) {
        let subject = Subject::Board(sight.board().ok());
        self.follow(frame, || Sample::of_top(frame, None), subject, false, now);
    }

    /// Returns how much longer the game has now been seen running behind a taught screen.
    ///
    /// If all that ticked during play still does, that counts only where the game's own numbers were seen among it. A place
    /// that did not tick during play always counts, since a frame counter would have.
    pub(super) fn on_taught_screen(
        &mut self,
        frame: &Frame,
        screen: &TaughtScreen,
        were_numbers_seen: bool,
    ) -> Duration {
        let subject = Subject::Step { number: screen.step.number, were_numbers_seen };
        self.follow(frame, || Sample::of_top(frame, Some(screen.step.landmark)), subject, true, screen.at)
    }

    /// `is_at_rest` says whether the subject stays as it is by itself, so that time can be counted while it does.
    fn follow(
        &mut self,
        frame: &Frame,
        sample: impl FnOnce() -> Option<Sample>,
        subject: Subject,
        is_at_rest: bool,
        now: Duration,
    ) -> Duration {
        if self.latest.is_some() && now < self.sampled_at + TICK {
            return Duration::ZERO;
        }
        self.on_proportions(frame.width() as f32 / frame.height() as f32);
        let earlier_subject = std::mem::replace(&mut self.subject, subject);
        let earlier = std::mem::replace(&mut self.latest, sample());
        let earlier_at = std::mem::replace(&mut self.sampled_at, now);

        let is_still = is_at_rest && subject == earlier_subject;
        if is_still && let Some(in_vain) = &mut self.watched_in_vain {
            *in_vain += (now - earlier_at).min(NUMBERS_STOPPED);
        }
        let both = self.latest.as_ref().zip(earlier.as_ref());
        let changes = both.and_then(|(latest, earlier)| latest.changes_since(earlier, is_still)).unwrap_or_default();
        self.places.on_changes(&changes.plain);
        let is_in_play = matches!((subject, earlier_subject), (Subject::Board(_), Subject::Board(_)));
        // A run's first board may be solved too soon to learn from, or at the start, so its first pictures count too.
        if is_in_play && !changes.plain.is_empty() && (subject != earlier_subject || !self.has_learnt) {
            self.places.learn(&changes.plain, now - earlier_at);
            add_lesson(&mut self.places.stirrings, &changes.seen);
            self.has_learnt |= self.places.lessons.len() >= FIRST_LESSONS;
        }
        if self.places.has_any_changed(&changes.seen) {
            self.stirred_at = now;
        }
        let has_ticked = self.seen.on_changes(&self.places, &changes.seen, now).is_some();
        self.ticks_on_subject = if is_still { self.ticks_on_subject + u32::from(has_ticked) } else { 0 };
        if let Subject::Step { number, .. } = subject
            && self.ticks_on_subject >= FEWEST_CHANGES
        {
            self.ticking_steps.insert(number);
        }
        let (mut has_changed, mut step) = (self.places.has_any_changed(&changes.sure), None);
        match subject {
            Subject::Step { .. } if is_still && self.places.has_another_changed(&changes) => {
                has_changed = true;
                self.seen.latest_at = now;
                step = Some(now - std::mem::replace(&mut self.sure.latest_at, now));
            }
            Subject::Step { were_numbers_seen: false, .. } => {}
            _ => step = self.sure.on_changes(&self.places, &changes.sure, now),
        }
        if let Some(step) = step {
            self.was_tick_prompt = step <= LONGEST_TICK;
        }
        if !is_still || !has_changed || step.is_some_and(|step| step > LONGEST_TICK) {
            self.run = 0;
            self.uncounted = Duration::ZERO;
            return Duration::ZERO;
        }
        // A taught screen may be watched for minutes, over which any slack would add up in slow motion.
        step.map_or(Duration::ZERO, |step| self.count(step, is_in_play && step == now - earlier_at))
    }

    /// The numbers lie elsewhere in a picture of another shape.
    fn on_proportions(&mut self, proportions: f32) {
        let is_same = |other: f32| (other / proportions - 1.0).abs() <= SIZE_ROUNDING;
        if !is_same(self.proportions) {
            std::mem::swap(&mut self.places, &mut self.earlier_places);
            if !is_same(self.earlier_proportions) {
                self.places = Places::default();
            }
            self.earlier_proportions = self.proportions;
        }
        self.proportions = proportions;
    }

    /// Takes a tick that came `step` after the one before, and returns the time that counts now.
    fn count(&mut self, step: Duration, gets_slack: bool) -> Duration {
        self.run += 1;
        // A change proves only that there has been one tick, however long ago the last was.
        self.uncounted += if gets_slack { step.min(TICK + TICK_SLACK) } else { TICK };
        if self.run < SHORTEST_RUN {
            return Duration::ZERO;
        }
        self.watched_in_vain = Some(Duration::ZERO);
        std::mem::take(&mut self.uncounted)
    }

    pub(super) fn pulse(&self) -> Pulse {
        if self.places.ticking.is_empty() {
            Pulse::Unknown
        } else if self.sampled_at < self.seen.latest_at + NUMBERS_STOPPED {
            Pulse::Ticking
        } else {
            Pulse::Stopped
        }
    }

    /// Whether the numbers tick as proof needs them to. Noise or slow pictures can leave a pulse and no proof.
    pub(super) fn could_prove(&self) -> bool {
        self.was_tick_prompt && self.sampled_at <= self.sure.latest_at + LONGEST_TICK
    }

    /// A step that is taught may get the number of one that was removed.
    pub(super) fn forget_steps(&mut self) {
        self.ticking_steps.clear();
    }

    /// Whether there are numbers, and none changes. Unlike the pulse, it is not misled by a place that was learnt wrongly.
    pub(super) fn have_all_stopped(&self) -> bool {
        !self.places.ticking.is_empty() && self.sampled_at >= self.stirred_at + NUMBERS_STOPPED
    }

    /// Whether they have stopped on a taught screen on which they usually tick. A launcher never had any.
    pub(super) fn have_stopped_on(&self, step: u32) -> bool {
        self.ticking_steps.contains(&step) && self.have_all_stopped()
    }

    /// When the numbers will surely have changed again, if they have just ticked.
    pub(super) fn next_tick_at(&self, now: Duration) -> Option<Duration> {
        let has_just_ticked = !self.seen.latest_at.is_zero() && now <= self.seen.latest_at + LONGEST_TICK;
        has_just_ticked.then_some(self.sampled_at + TICK + TICK_SLACK / 2)
    }

    /// Whether time has been counted so lately that proof is on its way. Time with the board out of view does not count.
    pub(super) fn is_counting(&self) -> bool {
        self.watched_in_vain.is_some_and(|in_vain| in_vain <= OVERDUE)
    }
}
