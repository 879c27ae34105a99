//! Carries out a bot's actions on a device, and tells it what came of them. Here is all of play's I/O.
//!
//! Between two actions it obeys the controls and the limits, and pauses for the player.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::time::Duration;

use super::adviser::Adviser;
use super::frame_log::{FrameLog, Preview};
use super::pause::{Pause, Situation};
use super::{Controls, LiveFrame, Options, REST_SLICE, Tip, Update};
use crate::bot::{Action, Bot, ByGesture, Ending, Event, Observation, Obstacle, Pace, Picture, Totals};
use crate::device::{Activity, Capture, Clock, Connection, Description, Detail, DeviceError, Feedback, suspension};
use crate::games::{Scene, SceneReader, TileState};
use crate::imaging::{Frame, Pixel};
use crate::vision::Layout;

/// An ending waits at most this long for a press of Claim to show, so that the summary and the ledger count its board.
const CLAIM_WAIT_AT_STOP: Duration = Duration::from_millis(250);
const CLAIM_WAIT_AT_LIMIT: Duration = Duration::from_millis(2500);
const INTERRUPTIONS_BEFORE_TIP: u32 = 3;

/// What a run leaves when it stops.
pub(crate) struct Summary {
    pub(crate) ending: Ending,
    pub(crate) totals: Totals,
    /// The paces that are worth starting from next time.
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
    description: Description,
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
    tell(Update::Started(description.clone()));
    let mut driver = Driver {
        bot: Bot::new(options.for_bot(), device.abilities().has_pointer, clock.now()),
        description,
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
    let Driver { bot, log, tell, .. } = driver;
    tell(Update::LastFrames(log.frames()));
    Summary { ending, totals: bot.totals(clock.now()), paces_found: bot.paces_found() }
}

impl Driver<'_> {
    fn run(&mut self, watch: &mut dyn FnMut(&Bot)) -> Result<Infallible, Ending> {
        self.watch_player()?;
        loop {
            self.check_limits()?;
            if self.controls.is_paused() || self.activity.is_some() {
                self.pause()?;
            }
            // From here until the gesture has ended, a suspension cannot make its picture old.
            let not_suspended = suspension::hold_off();
            self.check_for_suspension();
            let action = self.bot.next_action(self.device.can_overlap(), self.clock.now());
            let not_suspended = matches!(action, Action::Perform(..)).then_some(not_suspended);
            match action {
                Action::Perform(gesture, press) => {
                    let outcome = self.device.perform(gesture, press);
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
                Action::AwaitPicture => self.rest(REST_SLICE)?,
                Action::RestUntil(moment) => self.rest(moment.saturating_sub(self.clock.now()).min(REST_SLICE))?,
                Action::Stop(ending) => return Err(ending),
            }
            self.pass_on_events();
            watch(&self.bot);
        }
    }

    /// Ends early if a picture arrives.
    fn rest(&mut self, length: Duration) -> Result<(), Ending> {
        if self.requested_for.is_empty() {
            self.clock.sleep(length);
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
        let now = self.clock.now();
        let picture = Picture { frame: frame.as_ref().ok(), scene, began, took: took + (now - reading_began) };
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

    fn record(&mut self, frame: Frame, at: Duration) {
        let Some(outcome) = self.bot.latest() else { return };
        let layout = self.last_found.map(|(layout, _)| layout);
        self.log.keep(LiveFrame { frame, at, outcome, layout });
        if let Some(shown) = self.options.show_every.and_then(|interval| self.preview.pick(&self.log, interval)) {
            (self.tell)(Update::Saw(shown.clone()));
        }
    }

    fn pass_on_events(&mut self) {
        for event in self.bot.take_events() {
            let mut advice = None;
            match &event {
                Event::Waiting(_) => (self.tell)(Update::LastFrames(self.log.frames())),
                Event::MovesIgnored => self.device.on_feedback(Feedback::NoEffect),
                Event::Claimed { claimed, .. } => {
                    self.device.on_feedback(Feedback::BoardClaimed);
                    advice = self.adviser.on_claim(claimed);
                }
                Event::Planned { .. } | Event::Playing if self.device.describe() != self.description => {
                    self.description = self.device.describe();
                    (self.tell)(Update::DeviceChanged(self.description.clone()));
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
            self.clock.sleep(REST_SLICE);
            self.check_limits()?;
            self.watch_player()?;
        }
        self.has_player_pressed = false;
        // Touches on a phone cannot be seen, and a pause is when the player would make them.
        let player_clicked = std::mem::take(&mut self.has_player_clicked) || !self.device.abilities().has_pointer;
        self.bot.observe(Observation::Resumed { player_clicked }, self.clock.now());
        (self.tell)(Update::Resumed);
        Ok(())
    }
}

fn places_to_tap(layout: &Layout) -> Vec<Pixel> {
    layout.grid.tiles().into_iter().chain(layout.button_area().map(|button| button.centre())).collect()
}
