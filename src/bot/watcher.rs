//! The bot's eyes: turns each capture into an observation that can be acted on.

use std::thread::Scope;
use std::time::Duration;

use super::backdrop::{FreezeDetector, LifeMeter};
use super::events::Obstacle;
use super::frame_log::{FrameLog, RecordedFrame};
use super::freshness::{CaptureTimes, Freshness, RestOfRun};
use super::lookout::{KnownPlace, Lookout, ReadFrame};
use super::signs::Signs;
use crate::device::{Clock, Device, DeviceError};
use crate::games::{AnyBoard, AnyTiles, Part, Refusal, Scene, SceneReader, TileState};
use crate::imaging::{Frame, Pixel};
use crate::vision::Layout;

/// A dialog's backdrop leaves less than this share of the caption's contrast. Solving a board dims only the tiles.
const DIMMED_BY_DIALOG: f32 = 0.6;
/// A video's sides are rounded to multiples of 8 or 16, which changes them by up to this share.
const SIZE_ROUNDING: f32 = 0.03;

pub(super) enum Observation {
    Board(Box<VisibleBoard>),
    /// The board is in plain view, but between two positions, or has the pointer on a tile.
    Changing {
        layout: Layout,
        refusal: Refusal,
        part: Part,
    },
    Blocked(Obstacle),
}

/// A board that is readable, uncovered and has its button.
pub(super) struct VisibleBoard {
    pub(super) reading: AnyTiles,
    /// The board that the reading most likely shows, whatever is in play.
    pub(super) board: AnyBoard,
    pub(super) layout: Layout,
    pub(super) button: Pixel,
    pub(super) signs: Signs,
    /// When the capture began.
    pub(super) at: Duration,
    /// When the first of an unbroken run of captures with this board began.
    pub(super) since: Duration,
    /// Whether the board that was read before it was another.
    pub(super) has_changed: bool,
}

impl VisibleBoard {
    pub(super) fn still_for(&self) -> Duration {
        self.at - self.since
    }
}

pub(super) struct Watcher<'a> {
    game: &'a dyn SceneReader,
    lookout: Lookout<'a>,
    place: KnownPlace,
    /// The caption's contrast in a picture that was fit to play, in frames of this size or smaller copies of them.
    undimmed_contrast: f32,
    freeze_detector: FreezeDetector,
    life_meter: LifeMeter,
    shows_pointer: bool,
    last_board: Option<AnyBoard>,
    /// Since when that board has shown without a break, if it still does.
    still_since: Option<Duration>,
    /// Since when no picture has had a readable board and button.
    unreadable_since: Option<Duration>,
    pub(super) freshness: Freshness,
    pub(super) log: FrameLog<AnyBoard>,
}

impl<'a> Watcher<'a> {
    pub(super) fn new<'scope>(game: &'a dyn SceneReader, threads: &'scope Scope<'scope, 'a>) -> Self {
        Self {
            game,
            lookout: Lookout::start(game, threads),
            place: KnownPlace::default(),
            undimmed_contrast: 0.0,
            freeze_detector: FreezeDetector::default(),
            life_meter: LifeMeter::default(),
            shows_pointer: false,
            last_board: None,
            still_since: None,
            unreadable_since: None,
            freshness: Freshness::default(),
            log: FrameLog::new(),
        }
    }

    /// Takes a picture, and waits for it. Any that are still under way are older, and are dropped.
    pub(super) fn observe(&mut self, device: &mut dyn Device, clock: &dyn Clock) -> Observation {
        self.lookout.abandon();
        if self.was_suspended_since_looking(clock) {
            device.need_full_detail();
        }
        let times = CaptureTimes::beginning(clock);
        let read = device.capture().map(|frame| self.place.read(self.game, frame));
        self.take_in(read, CaptureTimes { ended: clock.now(), ..times }, device)
    }

    /// Begins a picture beside the gestures, if they will need it.
    pub(super) fn look_ahead(&mut self, device: &mut dyn Device, clock: &dyn Clock, run: RestOfRun) {
        if self.freshness.is_capture_due(clock.now(), self.lookout.under_way(), run) {
            self.lookout.begin(device.capture_aside(), self.place, clock);
        }
    }

    /// The next picture that `look_ahead` began, if it has arrived.
    pub(super) fn arrived(&mut self, device: &dyn Device, clock: &dyn Clock) -> Option<Observation> {
        self.lookout.take(clock.now()).map(|(read, times)| self.take_in(read, times, device))
    }

    pub(super) fn was_suspended_since_looking(&self, clock: &dyn Clock) -> bool {
        clock.suspensions() != self.freshness.latest.suspensions
    }

    fn take_in(
        &mut self,
        read: Result<ReadFrame, DeviceError>,
        times: CaptureTimes,
        device: &dyn Device,
    ) -> Observation {
        let observation = match read {
            Ok(ReadFrame { frame, scene }) => {
                let observation = self.judge(&frame, scene, times.began).unwrap_or_else(|obstacle| {
                    // Another window over the game must not be taken for a dialog or a closed popup.
                    let places = self.place.layout.map_or_else(|| vec![frame.area().centre()], places_to_tap);
                    Observation::Blocked(device.check_reach(&places).map_or_else(Obstacle::Device, |()| obstacle))
                });
                self.record(frame, times.began, &observation);
                observation
            }
            Err(error) => Observation::Blocked(Obstacle::Device(error)),
        };
        if !matches!(observation, Observation::Board(_)) {
            self.break_stillness();
        }
        let is_unreadable = matches!(observation, Observation::Blocked(Obstacle::Refused(_) | Obstacle::NoButton));
        self.unreadable_since = is_unreadable.then(|| self.unreadable_since.unwrap_or(times.began));
        self.freshness.note_capture(times);
        observation
    }

    /// When the latest capture began.
    pub(super) fn looked_at(&self) -> Duration {
        self.freshness.latest.began
    }

    pub(super) fn unreadable_for(&self) -> Duration {
        self.unreadable_since.map_or(Duration::ZERO, |since| self.looked_at() - since)
    }

    /// For how long in all the game has been seen running behind a solved board.
    pub(super) fn alive_for(&self) -> Duration {
        self.life_meter.alive_for
    }

    /// Where the pointer is out of the way, if the board's place is known.
    pub(super) fn pointer_rest(&self) -> Option<Pixel> {
        self.place.layout.as_ref().map(Layout::pointer_rest)
    }

    /// From now on one or two tiles that cannot be read are put down to the pointer, and do not cut a run of moves short.
    pub(super) fn expect_pointer(&mut self) {
        self.shows_pointer = true;
    }

    /// When the board in view began to show.
    pub(super) fn changed_at(&self) -> Duration {
        self.still_since.unwrap_or(self.looked_at())
    }

    /// Forgets how long the board has been still, because it may have been touched.
    pub(super) fn break_stillness(&mut self) {
        self.still_since = None;
    }

    /// Takes this picture's brightness as that of a game with no dialog.
    pub(super) fn take_as_undimmed(&mut self, visible: &VisibleBoard) {
        if !visible.signs.is_covered() {
            self.undimmed_contrast = visible.signs.caption.contrast;
        }
    }

    fn judge(&mut self, frame: &Frame, scene: Result<Scene, Refusal>, at: Duration) -> Result<Observation, Obstacle> {
        let size = (frame.width(), frame.height());
        if size != self.place.size {
            // More detail of the same screen does not end a dialog or a freeze.
            if is_enlargement(self.place.size, size) {
                self.freeze_detector.expect_other_size();
            } else {
                self.undimmed_contrast = 0.0;
            }
            self.place = KnownPlace { size, layout: None };
        }
        let scene = scene.map_err(Obstacle::Refused)?;
        let layout = scene.layout;
        let (caption, button) = scene.caption.zip(layout.button_area()).ok_or(Obstacle::NoButton)?;
        if caption.contrast < DIMMED_BY_DIALOG * self.undimmed_contrast {
            return Err(Obstacle::DimmedByDialog);
        }
        self.place.layout = Some(layout);

        let mut board_changed = false;
        let observation = match scene.tiles {
            TileState::Read { reading, strength } => {
                let board = reading.board();
                board_changed = self.last_board.replace(board).as_ref() != Some(&board);
                if board_changed {
                    self.break_stillness();
                }
                if board.is_solved() {
                    self.life_meter.watch(frame, &layout, at);
                }
                let since = *self.still_since.get_or_insert(at);
                let (button, signs) = (button.centre(), Signs { caption, strength });
                Ok(Observation::Board(Box::new(VisibleBoard {
                    reading,
                    board,
                    layout,
                    button,
                    signs,
                    at,
                    since,
                    has_changed: board_changed,
                })))
            }
            TileState::Changing(refusal, part) => Ok(Observation::Changing { layout, refusal, part }),
            TileState::Marked(refusal, part) if self.shows_pointer => {
                Ok(Observation::Changing { layout, refusal, part })
            }
            TileState::Marked(refusal, _) | TileState::Unreadable(refusal) => Err(Obstacle::Refused(refusal)),
        };
        if self.freeze_detector.is_frozen(frame, &layout, board_changed, at) {
            Err(Obstacle::Frozen)
        } else {
            observation
        }
    }

    fn record(&mut self, frame: Frame, at: Duration, observation: &Observation) {
        let outcome = match observation {
            Observation::Board(visible) => Ok(visible.board),
            Observation::Changing { refusal, .. } => Err(Obstacle::Refused(refusal.clone())),
            Observation::Blocked(obstacle) => Err(obstacle.clone()),
        };
        self.log.keep(RecordedFrame { frame, at, outcome, layout: self.place.layout });
    }
}

fn is_enlargement(before: (u32, u32), after: (u32, u32)) -> bool {
    let (across, down) = (after.0 as f32 / before.0 as f32, after.1 as f32 / before.1 as f32);
    across.min(down) >= 1.0 - SIZE_ROUNDING && (across / down - 1.0).abs() <= SIZE_ROUNDING
}

fn places_to_tap(layout: Layout) -> Vec<Pixel> {
    layout.grid.tiles().into_iter().chain(layout.button_area().map(|button| button.centre())).collect()
}

#[cfg(test)]
mod tests;
