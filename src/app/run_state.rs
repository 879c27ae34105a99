//! What a run is doing, and has done. The terminal, the window, the history and the notifications only show it.

mod breaks;
mod curve;
mod waits;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use breaks::BreakCause;
use breaks::Breaks;
use chrono::{DateTime, Local};
use curve::Curve;
use waits::Waits;
pub(crate) use waits::{Need, Wait};

use super::{Advice, LiveFrame, PauseCause, Target, Tip, Update, Words};
use crate::bot::{ByGesture, ClaimedBoard, Event, Limits, Pace, Rehearsed, Totals, WaitReason};
use crate::device::{Clock, Description, Hotkeys, RealClock};
use crate::games::{Course, Puzzle};
use crate::problem::Problem;
use crate::store::history::Chart;
use crate::store::ledger::Earnings;

const MOST_WARNINGS: usize = 3;

/// What the player's clock shows.
pub(crate) type Time = DateTime<Local>;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moment {
    /// Since the run began. It leaves out any time in which the computer slept, and does not jump with the clock.
    pub(crate) elapsed: Duration,
    pub(crate) local: Time,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Status {
    /// The game is being looked for, and has not been missed yet.
    Starting,
    Searching(Problem),
    /// It makes moves, or follows the player's.
    Playing,
    Waiting(Problem),
    NeedsPlayer(Problem),
    Paused(PauseCause),
    /// Play is over. The last notification may still be on its way.
    Ended,
}

/// Something to tell the player of once.
#[derive(Clone)]
pub(crate) enum Notice {
    Warning(Problem),
    Tip(Problem),
    Advice(Advice),
    Rehearsed(Rehearsed),
}

/// A change to the state, for those who show it as it happens.
pub(crate) enum Change {
    Hotkeys(Hotkeys),
    Status {
        from: Status,
        to: Status,
    },
    Device {
        device: Description,
        is_first: bool,
    },
    Planned(Course),
    Claimed {
        claimed: ClaimedBoard,
        totals: Totals,
        /// What this board has added to the run.
        added: Earnings,
    },
    WaitEnded(Wait),
    /// The taught steps have led back to a board, so long after the last one.
    Returned(Duration),
    Notice(Notice),
    ResumesIn(Duration),
    AboutToResume(Duration),
    Picture,
    /// Any other, which nobody has to be told of in words.
    Other,
}

#[derive(Clone)]
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window shows all of it"))]
pub(crate) struct RunState {
    clock: RealClock,
    pub(crate) started: Time,
    pub(crate) target: Target,
    pub(crate) limits: Limits,
    /// Those that work in every window.
    pub(crate) hotkeys: Hotkeys,
    /// `None` until the game has been found.
    pub(crate) device: Option<Description>,
    pub(crate) status: Status,
    /// When that status began, and when the game was found.
    pub(crate) since: Moment,
    pub(super) found_at: Option<Moment>,
    /// What is left of a pause that ends by itself.
    pub(crate) resumes_in: Duration,
    waits: Waits,
    pub(crate) breaks: Breaks,
    pub(crate) totals: Totals,
    curve: Curve,
    /// What each puzzle has earned, in the order in which they came.
    pub(crate) levels: Vec<(Puzzle, Earnings)>,
    /// The waits and pauses before the game was found, which the bot's own clock does not have.
    lost_in_search: Duration,
    /// What the first board took beyond its own time. That is mostly the rehearsal, which says nothing of a level's pay.
    warm_up: Duration,
    /// The latest plan, and the latest picture for the front end.
    pub(crate) course: Option<Course>,
    pub(crate) live: Option<Arc<LiveFrame>>,
    pub(super) last_frames: Vec<Arc<LiveFrame>>,
    pub(super) paces: Option<(Description, ByGesture<Option<Pace>>)>,
    /// The latest few, newest first.
    pub(crate) warnings: Vec<Problem>,
    /// The latest tip or advice.
    pub(crate) tip: Option<Notice>,
    /// How a lost Claim can be proved, once that is known.
    pub(crate) rehearsed: Option<Rehearsed>,
    /// How long the latest return by the taught steps took.
    pub(crate) returned_after: Option<Duration>,
    /// How often the player has been notified of something that they should look at.
    pub(crate) calls: u32,
}

impl Status {
    /// Whether something is in the way just now.
    pub(crate) fn is_waiting(&self) -> bool {
        matches!(self, Self::Searching(_) | Self::Waiting(_) | Self::NeedsPlayer(_))
    }
}

impl RunState {
    pub(super) fn new(target: Target, limits: Limits, started: Time) -> Self {
        Self {
            clock: RealClock::start(),
            started,
            target,
            limits,
            hotkeys: Hotkeys::default(),
            device: None,
            status: Status::Starting,
            since: Moment { elapsed: Duration::ZERO, local: started },
            found_at: None,
            resumes_in: Duration::ZERO,
            waits: Waits::default(),
            breaks: Breaks::default(),
            totals: Totals::default(),
            curve: Curve::default(),
            levels: Vec::new(),
            lost_in_search: Duration::ZERO,
            warm_up: Duration::ZERO,
            course: None,
            live: None,
            last_frames: Vec::new(),
            paces: None,
            warnings: Vec::new(),
            tip: None,
            rehearsed: None,
            returned_after: None,
            calls: 0,
        }
    }

    /// Now, or else when play ended.
    pub(crate) fn now(&self) -> Moment {
        if self.status == Status::Ended {
            self.since
        } else {
            Moment { elapsed: self.clock.now(), local: Local::now() }
        }
    }

    /// How long the computer has slept in this run.
    pub(super) fn slept(&self) -> Duration {
        self.clock.suspended()
    }

    /// The run's stars and breaks over time.
    pub(crate) fn chart(&self, now: Moment) -> Chart {
        let seconds = |moment: Moment| (moment.local - self.started).num_milliseconds() as f64 / 1000.0;
        let spans = |cause: BreakCause| {
            let breaks = self.breaks.until(now).filter(|found| found.cause == cause);
            breaks.map(|found| (seconds(found.from), seconds(found.to))).collect()
        };
        Chart {
            stars: self.curve.points.iter().map(|&(at, stars)| (seconds(at), stars)).collect(),
            waits: spans(BreakCause::Wait),
            pauses: spans(BreakCause::Pause),
        }
    }

    /// The time without the waits, the pauses and the rehearsal.
    pub(crate) fn played(&self, now: Moment) -> Duration {
        now.elapsed.saturating_sub(self.breaks.length(now) + self.warm_up)
    }

    /// What all its boards have come to. The run's hourly rate is made of this everywhere.
    pub(crate) fn earned(&self) -> Earnings {
        self.levels.iter().map(|&(_, earnings)| earnings).sum()
    }

    /// The wait that no claim has ended yet. The bot may be paused in it, or trying again.
    pub(crate) fn wait(&self) -> Option<&Wait> {
        self.waits.open()
    }

    /// The same, unless the bot has gone on to try again.
    pub(crate) fn trouble(&self) -> Option<&Wait> {
        self.wait().filter(|wait| wait.back_at.is_none())
    }

    /// Lets time pass.
    pub(super) fn advance(&mut self, now: Moment) {
        self.waits.advance(self.status.is_waiting(), now);
    }

    pub(super) fn apply(&mut self, update: Update, words: Words, now: Moment) -> Vec<Change> {
        self.advance(now);
        let change = match update {
            Update::Seeking(target, hotkeys) => {
                self.target = target;
                self.hotkeys = hotkeys;
                Change::Hotkeys(hotkeys)
            }
            Update::Searching(error) => {
                let problem = words.of(&error);
                self.waits.wait_for(problem.clone(), None, now);
                return self.set_status(Status::Searching(problem), now);
            }
            Update::Device(device) => return self.on_device(device, now),
            Update::Saw(live) => {
                self.live = Some(live);
                Change::Picture
            }
            Update::LastFrames(frames) => {
                self.last_frames = frames;
                return Vec::new();
            }
            Update::Paces(device, paces) => {
                self.paces = Some((device, paces));
                return Vec::new();
            }
            Update::Paused(cause) => return self.set_status(Status::Paused(cause), now),
            Update::ResumesIn(left) => {
                self.resumes_in = left;
                Change::ResumesIn(left)
            }
            Update::AboutToResume(left) => Change::AboutToResume(left),
            Update::Resumed => return self.on_resumed(now),
            Update::Tip(tip) => self.add_notice(Notice::Tip(words.of(&tip))),
            Update::Advice(advice) => self.add_notice(Notice::Advice(advice)),
            Update::Warning(warning) => self.add_notice(Notice::Warning(words.of(&warning))),
            Update::Play(event) => return self.on_event(event, words, now),
        };
        vec![change]
    }

    fn on_event(&mut self, event: Event, words: Words, now: Moment) -> Vec<Change> {
        match event {
            Event::Planned { board, moves } => {
                vec![Change::Planned(self.course.insert(Course { board, moves }).clone())]
            }
            Event::Claimed { claimed, totals } => self.on_claim(claimed, totals, now),
            Event::Waiting(reason) => self.on_wait(&reason, words.of(&reason), now),
            Event::Playing => self.play_on(now),
            Event::Rehearsed(rehearsed) => vec![self.add_notice(Notice::Rehearsed(rehearsed))],
            Event::Returned { after } => {
                self.returned_after = Some(after);
                self.waits.on_returned();
                vec![Change::Returned(after)]
            }
            Event::RestartIsOff => vec![self.add_notice(Notice::Tip(words.of(&Tip::RestartIsFaster)))],
            Event::LongWait => {
                self.waits.on_long_wait();
                Vec::new()
            }
            Event::MovesIgnored => Vec::new(),
        }
    }

    fn on_device(&mut self, device: Description, now: Moment) -> Vec<Change> {
        let is_first = self.device.replace(device.clone()).is_none();
        let mut changes = vec![Change::Device { device, is_first }];
        if is_first {
            self.found_at = Some(now);
            self.lost_in_search = self.breaks.length(now);
            changes.extend(self.play_on(now));
        }
        changes
    }

    /// The end of a pause is no try. The bot says anew whether it has to wait or can play, and a search just goes on.
    fn on_resumed(&mut self, now: Moment) -> Vec<Change> {
        self.waits.on_resumed();
        match (&self.device, self.wait()) {
            (None, Some(wait)) => self.set_status(Status::Searching(wait.problem.clone()), now),
            _ => self.set_status(Status::Playing, now),
        }
    }

    fn play_on(&mut self, now: Moment) -> Vec<Change> {
        self.waits.on_try(now);
        self.set_status(Status::Playing, now)
    }

    fn on_wait(&mut self, reason: &WaitReason, problem: Problem, now: Moment) -> Vec<Change> {
        let status = match self.waits.wait_for(problem.clone(), Some(reason), now) {
            Need::Patience => Status::Waiting(problem),
            Need::Player | Need::PlayerUnlessItReopens => Status::NeedsPlayer(problem),
        };
        self.set_status(status, now)
    }

    fn on_claim(&mut self, claimed: ClaimedBoard, totals: Totals, now: Moment) -> Vec<Change> {
        self.totals = totals;
        self.curve.add(now, totals.stars.total());
        if self.levels.is_empty() {
            self.warm_up = self.added_by(&totals, now).playing.saturating_sub(claimed.time);
        }
        let added = self.added_by(&totals, now);
        let puzzle = claimed.board.puzzle();
        match self.levels.iter_mut().find(|(earlier, _)| *earlier == puzzle) {
            Some((_, sum)) => *sum = *sum + added,
            None => self.levels.push((puzzle, added)),
        }
        let ended = self.waits.on_claim(self.status.is_waiting(), now);
        [Change::Claimed { claimed, totals, added }].into_iter().chain(ended.map(Change::WaitEnded)).collect()
    }

    /// What the totals have gained since the last claim. The ledger holds whole milliseconds, so the rest waits for the next.
    fn added_by(&self, totals: &Totals, now: Moment) -> Earnings {
        let earlier = self.earned();
        let lost = self.breaks.length(now) - self.lost_in_search + self.warm_up;
        let gain =
            |sum: Duration, earlier: Duration| Duration::from_millis(sum.saturating_sub(earlier).as_millis() as u64);
        Earnings {
            boards: totals.boards - earlier.boards,
            stars: totals.stars.since(earlier.stars),
            time: gain(totals.time, earlier.time),
            playing: gain(totals.time.saturating_sub(lost), earlier.playing),
            moving: gain(totals.moving, earlier.moving),
        }
    }

    pub(super) fn add_notice(&mut self, notice: Notice) -> Change {
        match &notice {
            Notice::Warning(warning) => {
                self.warnings.retain(|earlier| earlier != warning);
                self.warnings.insert(0, warning.clone());
                self.warnings.truncate(MOST_WARNINGS);
            }
            Notice::Tip(_) | Notice::Advice(_) => self.tip = Some(notice.clone()),
            Notice::Rehearsed(rehearsed) => self.rehearsed = Some(*rehearsed),
        }
        Change::Notice(notice)
    }

    /// A run that has failed gives no totals.
    pub(super) fn end(&mut self, totals: Option<Totals>, now: Moment) -> Vec<Change> {
        self.advance(now);
        self.totals = totals.unwrap_or(self.totals);
        self.set_status(Status::Ended, now)
    }

    fn set_status(&mut self, to: Status, now: Moment) -> Vec<Change> {
        if to == self.status {
            return Vec::new();
        }
        let cause = match &to {
            Status::Paused(_) => Some(BreakCause::Pause),
            waiting if waiting.is_waiting() => Some(BreakCause::Wait),
            _ => None,
        };
        self.breaks.set_cause(cause, now);
        self.since = now;
        let from = std::mem::replace(&mut self.status, to.clone());
        vec![Change::Status { from, to }]
    }
}
