//! Carries out a bot's actions on a device, and tells it what came of them. Here is all of play's I/O.
//!
//! Between two actions it obeys the controls and the limits, and pauses for the player.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::time::{Duration, Instant, SystemTime};

use super::adviser::Adviser;
use super::controls::LONGEST_WAIT;
use super::frame_log::{FrameLog, Preview};
use super::pause::{Pause, Situation};
use super::{Controls, LiveFrame, Options, Tip, Update};
use crate::bot::{Action, Bot, ByGesture, Ending, Event, Observation, Obstacle, Pace, Picture, Totals};
use crate::device::{Activity, Capture, Clock, Connection, Description, Detail, DeviceError, Feedback, suspension};
use crate::games::{Scene, SceneReader, TileState};
use crate::imaging::{Frame, Gesture, Pixel};
use crate::vision::Layout;
use crate::vision::taught::Recognition;

/// An ending waits at most this long for a press of Claim to show, so that the summary and the ledger count its board.
const CLAIM_WAIT_AT_STOP: Duration = Duration::from_millis(250);
const CLAIM_WAIT_AT_LIMIT: Duration = Duration::from_millis(2500);
const INTERRUPTIONS_BEFORE_TIP: u32 = 3;
/// How often a shared mouse is looked at, since not every system tells of its moves. Short enough to feel instant.
const WATCH_MOUSE_EVERY: Duration = Duration::from_millis(50);
/// How much longer than its press Stop waits for a gesture. A mouse button that was left down would hinder the player,
/// while on a phone their next touch cancels the finger.
const TIME_TO_LIFT: Duration = Duration::from_secs(1);
const TIME_TO_SLIDE: Duration = Duration::from_millis(300);
/// How often the last frames are passed on during a wait.
const FRAMES_EVERY: Duration = Duration::from_secs(2);

/// What a run leaves when it stops.
pub(crate) struct Summary {
    pub(crate) ending: Ending,
    pub(crate) totals: Totals,
    /// The paces that are worth starting from next time.
    #[cfg(test)]
    pub(crate) paces_found: ByGesture<Option<Pace>>,
}

struct Driver<'a> {
    bot: Bot,
    reader: &'a dyn SceneReader,
    device: &'a mut dyn Connection,
    clock: &'a dyn Clock,
    controls: &'a Controls,
    options: Options,
    tell: &'a mut dyn FnMut(Update),
    /// When each picture that is under way was to be taken, oldest first.
    requested_for: VecDeque<Duration>,
    /// Where the board was last found, and the size of that frame.
    last_found: Option<(Layout, (u32, u32))>,
    /// What the player has been seen doing since the last pause.
    activity: Option<Activity>,
    has_player_clicked: bool,
    has_player_pressed: bool,
    /// How many pauses the player's mouse or keyboard has caused.
    interruptions: u32,
    /// The clock's total of suspended time, as far as the bot has been told.
    suspended: Duration,
    slowest_capture: Duration,
    has_pointer: bool,
    /// What was last passed on of the device, its paces and its frames.
    description: Description,
    paces: ByGesture<Option<Pace>>,
    frames_sent_at: Duration,
    adviser: Adviser,
    log: FrameLog,
    preview: Preview,
}

/// Plays board after board, until a limit or the player ends it.
pub(crate) fn play(
    reader: &dyn SceneReader,
    device: &mut dyn Connection,
    clock: &dyn Clock,
    controls: &Controls,
    options: Options,
    tell: &mut dyn FnMut(Update),
) -> Summary {
    play_watched(reader, device, clock, controls, options, tell, &mut |_| ())
}

/// The same, and shows the bot to `watch` after each action. The simulation accounts for its time that way.
pub(crate) fn play_watched(
    reader: &dyn SceneReader,
    device: &mut dyn Connection,
    clock: &dyn Clock,
    controls: &Controls,
    options: Options,
    tell: &mut dyn FnMut(Update),
    watch: &mut dyn FnMut(&Bot),
) -> Summary {
    let description = device.describe();
    tell(Update::Device(description.clone()));
    controls.wake_on_change();
    let has_pointer = device.abilities().has_pointer;
    let mut driver = Driver {
        bot: Bot::new(options.for_bot(), has_pointer, clock.now()),
        has_pointer,
        description,
        paces: ByGesture::default(),
        frames_sent_at: Duration::ZERO,
        suspended: clock.suspended(),
        reader,
        device,
        clock,
        controls,
        options,
        tell,
        requested_for: VecDeque::new(),
        last_found: None,
        activity: None,
        has_player_clicked: false,
        has_player_pressed: false,
        interruptions: 0,
        slowest_capture: Duration::ZERO,
        adviser: Adviser::default(),
        log: FrameLog::default(),
        preview: Preview::default(),
    };
    let Err(ending) = driver.run(watch);
    driver.bot.on_end(clock.now());
    driver.pass_on_events();
    driver.pass_on_paces();
    driver.pass_on_frames();
    Summary {
        ending,
        totals: driver.bot.totals(clock.now()),
        #[cfg(test)]
        paces_found: driver.paces,
    }
}

impl Driver<'_> {
    fn run(&mut self, watch: &mut dyn FnMut(&Bot)) -> Result<Infallible, Ending> {
        self.watch_player()?;
        loop {
            self.check_limits()?;
            if self.controls.is_paused() || self.activity.is_some() {
                self.pause()?;
            }
            if self.controls.take_taught() {
                self.bot.observe(Observation::StepTaught, self.clock.now());
            }
            // From here until the gesture has ended, a suspension cannot make its picture old.
            let not_suspended = suspension::hold_off();
            self.check_for_suspension();
            let action = self.bot.next_action(self.device.can_overlap(), self.clock.now());
            let not_suspended = matches!(action, Action::Perform(..)).then_some(not_suspended);
            match action {
                Action::Perform(gesture, press) => {
                    let outcome = self.perform(gesture, press);
                    drop(not_suspended);
                    if let Err(DeviceError::PlayerActive(activity)) = outcome {
                        self.activity = Some(activity);
                    }
                    self.bot.observe(Observation::Performed(outcome), self.clock.now());
                    self.collect_picture(Duration::ZERO);
                }
                Action::Capture(delay) => {
                    if self.requested_for.is_empty() {
                        self.device.request(delay);
                    } else {
                        self.device.request_another(delay);
                    }
                    self.requested_for.push_back(self.clock.now() + delay);
                }
                Action::AwaitPicture => self.rest(Duration::MAX)?,
                Action::RestUntil(moment) => self.rest(moment.saturating_sub(self.clock.now()))?,
                Action::Stop(ending) => return Err(ending),
            }
            self.pass_on_events();
            watch(&self.bot);
        }
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        let length = match gesture {
            _ if self.has_pointer => 2 * press + TIME_TO_LIFT,
            Gesture::SlideOff { .. } => press + TIME_TO_SLIDE,
            _ => 2 * press,
        };
        self.controls.set_gesture_end(Some(Instant::now() + length));
        let outcome = self.device.perform(gesture, press);
        self.controls.set_gesture_end(None);
        outcome
    }

    /// How long nothing has to be checked, unless a picture or the controls wake the thread.
    fn longest_rest(&self) -> Duration {
        // After Stop, only the short wait for a Claim to show is left.
        if self.has_pointer || self.controls.is_stopped() {
            return WATCH_MOUSE_EVERY;
        }
        let elapsed = self.options.waited + self.bot.totals(self.clock.now()).time;
        let time_left = self.controls.limits_or(self.options.limits).time_left(elapsed, self.clock.unix_time());
        time_left.map_or(LONGEST_WAIT, |left| left.clamp(WATCH_MOUSE_EVERY, LONGEST_WAIT))
    }

    /// Ends early if a picture arrives or the controls change.
    fn rest(&mut self, at_most: Duration) -> Result<(), Ending> {
        let length = at_most.min(self.longest_rest());
        if self.requested_for.is_empty() {
            self.clock.wait(length);
        } else {
            self.collect_picture(length);
        }
        self.pass_on_events();
        self.watch_player()
    }

    fn collect_picture(&mut self, patience: Duration) {
        let Some(&requested_for) = self.requested_for.front() else { return };
        let Some(Capture { frame, took, late_by }) = self.device.latest(patience) else { return };
        self.requested_for.pop_front();
        let reading_began = self.clock.now();
        let began = (requested_for + late_by).min(reading_began.max(requested_for));
        // Log only a capture that took twice as long as the last one logged, which shows slow ones in few lines.
        if took > 2 * self.slowest_capture {
            self.slowest_capture = took;
            log::info!("a picture took {took:.1?}");
        }
        let scene = frame.as_ref().map_err(|error| Obstacle::Device(error.clone())).and_then(|frame| self.read(frame));
        let steps = self.find_step(frame.as_ref().ok(), &scene);
        let now = self.clock.now();
        let picture = Picture { frame: frame.as_ref().ok(), scene, steps, began, took: took + (now - reading_began) };
        self.bot.observe(Observation::Picture(picture), now);
        if let Ok(frame) = frame {
            self.record(frame, began);
        }
        if self.bot.detail_needed(now).is_some_and(|detail| self.device.set_detail(detail)) {
            self.bot.observe(Observation::PictureOutdated, self.clock.now());
        }
        self.device.report_health().warnings.into_iter().for_each(|warning| (self.tell)(Update::Warning(warning)));
    }

    fn read(&mut self, frame: &Frame) -> Result<Scene, Obstacle> {
        let size = (frame.width(), frame.height());
        self.last_found.take_if(|(_, found_in)| *found_in != size);
        let known = match &self.last_found {
            Some((layout, _)) if !self.bot.needs_fresh_search(self.clock.now()) => Some(layout),
            _ => None,
        };
        let scene = self.reader.read(frame, known);
        match &scene {
            Ok(Scene { layout, caption: Some(_), tiles: TileState::Read { .. } | TileState::Changing(..) }) => {
                if self.last_found.replace((*layout, size)).is_none_or(|(last, _)| !last.matches(layout)) {
                    let ((width, height), Pixel { x, y }, pitch) = (size, layout.grid.centre, layout.grid.pitch());
                    log::info!("the board is at {x:.0},{y:.0} in {width}×{height} pixels, its tiles {pitch:.0} wide");
                }
            }
            // Another window over the game must not be taken for a dialog or a closed popup.
            _ => {
                let places =
                    self.last_found.map_or_else(|| vec![frame.area().centre()], |(layout, _)| places_to_tap(&layout));
                self.device.check_in_view(&places).map_err(Obstacle::Device)?;
            }
        }
        scene.map_err(Obstacle::Refused)
    }

    /// `None` if this run follows no steps.
    fn find_step(&self, frame: Option<&Frame>, scene: &Result<Scene, Obstacle>) -> Option<Recognition> {
        if self.options.dry_run || !self.reader.has_steps() {
            return None;
        }
        let may_show_step = match scene {
            Ok(scene) => !scene.is_playable(),
            Err(Obstacle::Refused(refusal)) => refusal.may_show_step(),
            Err(_) => false,
        };
        Some(match frame {
            Some(frame) if may_show_step => self.reader.find_step(frame),
            _ => Recognition::Nothing,
        })
    }

    fn record(&mut self, frame: Frame, at: Duration) {
        let Some(outcome) = self.bot.latest() else { return };
        let layout = self.last_found.map(|(layout, _)| layout);
        let is_blocked = outcome.is_err();
        self.log.keep(LiveFrame { frame, at, date: SystemTime::now(), outcome, layout });
        if is_blocked && at >= self.frames_sent_at + FRAMES_EVERY {
            self.pass_on_frames();
        }
        if let Some(shown) = self.options.show_every.and_then(|interval| self.preview.pick(&self.log, interval)) {
            (self.tell)(Update::Saw(shown.clone()));
        }
    }

    fn pass_on_frames(&mut self) {
        self.frames_sent_at = self.clock.now();
        (self.tell)(Update::LastFrames(self.log.frames()));
    }

    /// After each board, so that they are kept even if the run ends with this thread held up.
    fn pass_on_paces(&mut self) {
        let found = self.bot.paces_found();
        if (found.taps, found.drags) != (self.paces.taps, self.paces.drags) {
            self.paces = found;
            (self.tell)(Update::Paces(self.device.describe(), found));
        }
    }

    fn pass_on_events(&mut self) {
        for event in self.bot.take_events() {
            let mut advice = None;
            if matches!(event, Event::Planned { .. }) {
                self.controls.on_new_board();
            }
            match &event {
                Event::Waiting(_) => self.pass_on_frames(),
                Event::MovesIgnored => self.device.on_feedback(Feedback::NoEffect),
                Event::Claimed { claimed, .. } => {
                    self.device.on_feedback(Feedback::BoardClaimed);
                    self.pass_on_paces();
                    advice = self.adviser.on_claim(claimed);
                }
                Event::Planned { .. } | Event::Playing if self.device.describe() != self.description => {
                    self.description = self.device.describe();
                    (self.tell)(Update::Device(self.description.clone()));
                    // They now belong to the new way of tapping.
                    self.paces = ByGesture::default();
                }
                _ => {}
            }
            (self.tell)(Update::Play(event));
            if let Some(advice) = advice {
                (self.tell)(Update::Advice(advice));
            }
        }
    }

    /// The game has gone on meanwhile, and a video may have queued up.
    fn check_for_suspension(&mut self) {
        let length = self.clock.suspended() - self.suspended;
        if !length.is_zero() {
            self.suspended += length;
            log::info!("the process was suspended for {length:.1?}");
            self.device.set_detail(Detail::Full);
            self.bot.observe(Observation::Suspended(length), self.clock.now());
        }
    }

    /// The bot ends by itself with the claim that reaches a limit. This catches the time, and a limit that was lowered.
    fn check_limits(&mut self) -> Result<(), Ending> {
        let (now, limits) = (self.clock.now(), self.controls.limits_or(self.options.limits));
        self.bot.set_limits(limits);
        let totals = self.bot.totals(now);
        let is_time_up = limits.is_time_up(self.options.waited + totals.time, self.clock.unix_time());
        let reached = limits.reached_by(&totals).or(is_time_up.then_some(Ending::TimeLimit));
        if self.controls.is_stopped() && !self.bot.is_claim_due(CLAIM_WAIT_AT_STOP, now) {
            return Err(Ending::Interrupted);
        }
        reached.filter(|_| !self.bot.is_claim_due(CLAIM_WAIT_AT_LIMIT, now)).map_or(Ok(()), Err)
    }

    fn watch_player(&mut self) -> Result<(), Ending> {
        let player = self.device.player();
        if player.is_in_corner && self.options.stop_in_corner {
            return Err(Ending::Corner);
        }
        // A dry run leaves the mouse alone, so there the player is free to use it.
        if !self.options.dry_run {
            self.activity = player.activity.or(self.activity);
            self.has_player_clicked |= player.has_clicked;
            self.has_player_pressed |= player.has_pressed;
        }
        Ok(())
    }

    /// Lasts while the controls ask for it, and until the player has been away for long enough.
    fn pause(&mut self) -> Result<(), Ending> {
        if !self.controls.is_paused_by_player() && self.activity.is_some() {
            self.interruptions += 1;
            if self.interruptions == INTERRUPTIONS_BEFORE_TIP {
                (self.tell)(Update::Tip(Tip::AdbLeavesMouseFree));
            }
        }
        let (mut pause, mut game_has_focus) = (Pause::default(), true);
        loop {
            // After Resume the player expects play, whichever window they are in.
            self.has_player_pressed &= !self.controls.is_paused_by_player();
            game_has_focus =
                self.has_player_pressed.then(|| self.device.has_focus()).flatten().unwrap_or(game_has_focus);
            let situation = Situation {
                is_asked_for: self.controls.is_paused(),
                activity: self.activity.take(),
                is_elsewhere: self.has_player_pressed && !game_has_focus && !self.controls.has_focus(),
            };
            if !pause.follow(situation, &self.options, self.clock.now(), self.tell) {
                break;
            }
            self.clock.wait(self.longest_rest());
            self.check_limits()?;
            self.watch_player()?;
        }
        self.has_player_pressed = false;
        // Touches on a phone cannot be seen, and a pause is when the player would make them.
        let player_clicked = std::mem::take(&mut self.has_player_clicked) || !self.has_pointer;
        self.bot.observe(Observation::Resumed { player_clicked }, self.clock.now());
        (self.tell)(Update::Resumed);
        Ok(())
    }
}

fn places_to_tap(layout: &Layout) -> Vec<Pixel> {
    layout.grid.tiles().into_iter().chain(layout.button_area().map(|button| button.centre())).collect()
}
