//! The bot's eyes: turns captures into sights that can be acted on, and keeps the last few frames.

use std::collections::VecDeque;
use std::time::Duration;

use super::pulse::Pulse;
use crate::device::{Clock, Device, DeviceError};
use crate::games::Refusal;
use crate::games::arrow::{Board, Reader, Reading};
use crate::imaging::{Frame, Pixel};
use crate::vision::{Caption, Layout};

const KEPT_FRAMES: usize = 6;
/// A dialog's backdrop leaves less than this share of the label's contrast.
const VEILED: f32 = 0.6;

pub(super) enum Sight {
    Board(Box<Seen>),
    /// The board is in plain view, but between two positions.
    Moving(Layout, Refusal),
    Hidden(Obstacle),
}

/// A board that is readable, uncovered and has its button.
pub(super) struct Seen {
    pub(super) reading: Reading,
    pub(super) label: Caption,
    pub(super) button: Pixel,
    /// When the capture began.
    pub(super) at: Duration,
    /// When the first of an unbroken run of captures with this board began.
    pub(super) since: Duration,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Obstacle {
    #[error("{0}")]
    Device(DeviceError),
    #[error("{0}")]
    Refused(Refusal),
    #[error("the button under the board does not show; make the whole puzzle visible")]
    NoButton,
    #[error("the game has dimmed as it does behind a dialog; close the dialog")]
    Veiled,
    #[error("the picture is frozen; check the emulator or the mirror")]
    Frozen,
}

impl Seen {
    pub(super) fn still_for(&self) -> Duration {
        self.at - self.since
    }
}

/// A frame, and what was made of it.
#[derive(Clone)]
pub(crate) struct Glimpse {
    pub(crate) frame: Frame,
    pub(crate) at: Duration,
    pub(crate) outcome: Result<Board, String>,
    /// Where the board was last found in a frame of this size.
    layout: Option<Layout>,
}

impl Glimpse {
    /// The frame without whatever else is around the game's popup.
    pub(crate) fn cut_to_game(&self) -> Frame {
        let game = self.layout.and_then(|layout| {
            let (board, button) = (layout.grid.bounds(), layout.button_area()?);
            self.frame.cut(board.joined(button).grown(0.05 * layout.grid.width() * layout.grid.pitch()))
        });
        game.unwrap_or_else(|| self.frame.clone())
    }
}

pub(super) struct Watcher<'a> {
    reader: &'a Reader,
    layout: Option<Layout>,
    frame_size: (u32, u32),
    pulse: Pulse,
    /// The label's contrast in a picture that was fit to play.
    clear_contrast: f32,
    /// The last board read, and since when it has shown without a break, if it still does.
    last_board: Option<Board>,
    since: Option<Duration>,
    pub(super) glimpses: VecDeque<Glimpse>,
    pub(super) look_began: Duration,
    pub(super) look_ended: Duration,
}

impl<'a> Watcher<'a> {
    pub(super) fn new(reader: &'a Reader) -> Self {
        Self {
            reader,
            layout: None,
            frame_size: (0, 0),
            pulse: Pulse::default(),
            clear_contrast: 0.0,
            last_board: None,
            since: None,
            glimpses: VecDeque::new(),
            look_began: Duration::ZERO,
            look_ended: Duration::ZERO,
        }
    }

    pub(super) fn look(&mut self, device: &mut dyn Device, clock: &dyn Clock) -> Sight {
        self.look_began = clock.now();
        let sight = match device.capture() {
            Ok(frame) => {
                let sight = self.judge(&frame).unwrap_or_else(|obstacle| {
                    // Another window over the game must not be taken for a dialog or a closed popup.
                    let middle = self.layout.map_or(frame.area().centre(), |layout| layout.grid.centre);
                    Sight::Hidden(device.check_reach(middle).map_or_else(Obstacle::Device, |()| obstacle))
                });
                self.keep(frame, &sight);
                sight
            }
            Err(error) => Sight::Hidden(Obstacle::Device(error)),
        };
        if !matches!(sight, Sight::Board(_)) {
            self.break_stillness();
        }
        self.look_ended = clock.now();
        sight
    }

    /// When the board in view began to show.
    pub(super) fn changed_at(&self) -> Duration {
        self.since.unwrap_or(self.look_began)
    }

    /// Forgets how long the board has been still, because it may have been touched.
    pub(super) fn break_stillness(&mut self) {
        self.since = None;
    }

    /// Takes this picture's brightness as that of a game with no dialog.
    pub(super) fn take_as_clear(&mut self, seen: &Seen) {
        self.clear_contrast = seen.label.contrast;
    }

    fn judge(&mut self, frame: &Frame) -> Result<Sight, Obstacle> {
        let (size, at) = ((frame.width(), frame.height()), self.look_began);
        if size != self.frame_size {
            (self.frame_size, self.layout, self.clear_contrast) = (size, None, 0.0);
        }
        let inspection = self.reader.inspect(frame, self.layout.as_ref()).map_err(Obstacle::Refused)?;
        let (layout, is_changing) = (inspection.layout, inspection.is_changing());
        let (label, button) = inspection.caption.zip(layout.button_area()).ok_or(Obstacle::NoButton)?;
        if label.contrast < VEILED * self.clear_contrast {
            return Err(Obstacle::Veiled);
        }
        self.layout = Some(layout);
        let board = inspection.reading.as_ref().ok().map(Reading::board);
        let board_changed = board.is_some() && board != self.last_board;
        self.last_board = board.or(self.last_board);
        if self.pulse.is_frozen(frame, &layout, board_changed, at) {
            return Err(Obstacle::Frozen);
        }
        match inspection.reading {
            Ok(reading) => {
                let since = *self.since.insert(self.since.filter(|_| !board_changed).unwrap_or(at));
                Ok(Sight::Board(Box::new(Seen { reading, label, button: button.centre(), at, since })))
            }
            Err(refusal) if is_changing => Ok(Sight::Moving(layout, refusal)),
            Err(refusal) => Err(Obstacle::Refused(refusal)),
        }
    }

    /// A frame replaces the one before if it says the same, so that a long wait does not push out what led to it.
    fn keep(&mut self, frame: Frame, sight: &Sight) {
        let outcome = match sight {
            Sight::Board(seen) => Ok(seen.reading.board()),
            Sight::Moving(_, refusal) => Err(refusal.to_string()),
            Sight::Hidden(obstacle) => Err(obstacle.to_string()),
        };
        self.glimpses.pop_back_if(|last| last.outcome == outcome);
        if self.glimpses.len() == KEPT_FRAMES {
            self.glimpses.pop_front();
        }
        self.glimpses.push_back(Glimpse { frame, at: self.look_began, outcome, layout: self.layout });
    }
}
