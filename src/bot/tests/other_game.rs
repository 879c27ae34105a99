//! The loop with a game that is nothing like the first: its moves are drags, and their order matters.

use std::time::Duration;

use super::ms;
use crate::bot::{self, Controls, Ending, Options, Pacing, Totals};
use crate::device::{Clock, Description, Device, DeviceError, SideCapture, VirtualClock};
use crate::games::Minigames;
use crate::games::arrow::{Board, Difficulty};
use crate::games::{Checksum, Effort, Game, Level, Refusal, Scene, TileState};
use crate::imaging::{Frame, Gesture, Pixel};
use crate::practice::{Painter, Style, View};
use crate::store::settings::Settings;
use crate::vision::{Caption, Layout};

const DEALT: u8 = 40;

/// A countdown. The move from n is a drag to tile n mod 9, and any other drag does nothing. A frame is one pixel.
struct Countdown {
    layout: Layout,
}

impl Game for Countdown {
    type Board = u8;
    type Move = u8;
    type Reading = u8;

    fn read(&self, frame: &Frame, _: Option<&Layout>) -> Result<Scene<u8>, Refusal> {
        let reading = frame.row(0)[0];
        let caption = Caption::stand_in(if reading == 0 { 0.45 } else { 0.2 }, None);
        Ok(Scene { layout: self.layout, caption: Some(caption), tiles: TileState::Read { reading, strength: None } })
    }

    fn board(&reading: &u8) -> u8 {
        reading
    }

    fn board_following(&reading: &u8, _: &u8) -> Option<u8> {
        Some(reading)
    }

    fn is_solved(&board: &u8) -> bool {
        board == 0
    }

    fn plan(&self, &board: &u8, _: Effort) -> Vec<u8> {
        (1..=board).rev().collect()
    }

    fn apply(board: &mut u8, &from: &u8) {
        *board -= u8::from(*board == from);
    }

    fn moves_commute(_: &u8) -> bool {
        false
    }

    fn gesture(&from: &u8, tiles: &[Pixel]) -> Gesture {
        Gesture::Drag { from: tiles[4], to: tiles[usize::from(from % 9)] }
    }

    fn level(_: &u8) -> Level {
        Level {
            minigame: Default::default(),
            plans_are_fewest: true,
            name: "Countdown",
            base_stars: 3,
            usual_moves: DEALT.into(),
            checksum: Checksum::None,
        }
    }

    fn levels() -> Vec<Level> {
        vec![Self::level(&DEALT)]
    }
}

struct CountdownScreen {
    clock: VirtualClock,
    layout: Layout,
    count: u8,
    drags: u64,
    /// This drag goes astray, and puts the count up.
    astray: Option<u64>,
}

impl Device for CountdownScreen {
    fn describe(&self) -> Description {
        Description::Practice
    }

    fn capture(&mut self) -> Result<Frame, DeviceError> {
        self.clock.sleep(ms(8));
        Ok(Frame::from_greys(1, 1, vec![self.count]).unwrap())
    }

    fn capture_aside(&mut self) -> SideCapture {
        SideCapture::Simulated { captured: Ok(Frame::from_greys(1, 1, vec![self.count]).unwrap()), takes: ms(8) }
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        self.clock.sleep(2 * press);
        match gesture {
            Gesture::Tap(at) => {
                assert_eq!((self.count, at), (0, self.layout.button_area().unwrap().centre()), "a harmful tap");
                self.count = DEALT;
            }
            drag => {
                self.drags += 1;
                if self.astray == Some(self.drags) {
                    self.count += 100;
                } else if self.count > 0 && drag == Countdown::gesture(&self.count, &self.layout.grid.tiles()) {
                    self.count -= 1;
                }
            }
        }
        Ok(())
    }
}

fn play_two_boards(astray: Option<u64>) -> Totals {
    let any_board = Painter::new(Style::default()).draw(&View::of(&Board::solved(Difficulty::Easy)));
    let (layout, clock) = (Minigames::default().locate(&any_board).unwrap(), VirtualClock::default());
    let mut screen = CountdownScreen { clock: clock.clone(), layout, count: DEALT, drags: 0, astray };
    let options =
        Options { boards: Some(2), pacing: Pacing::Fixed { gap: ms(20) }, ..Options::from(&Settings::default()) };
    let summary = bot::play(&Countdown { layout }, &mut screen, &clock, &Controls::default(), options, &mut drop);
    assert_eq!((summary.ending, summary.totals.moves), (Ending::BoardLimit, screen.drags));
    summary.totals
}

#[test]
fn another_game_is_played_and_claimed() {
    let totals = play_two_boards(None);
    assert_eq!((totals.moves, totals.repairs, totals.base_stars), (80, 0, 6));
}

#[test]
fn a_plan_whose_order_matters_is_dropped_soon_after_the_board_leaves_it() {
    // The stray drag, and 100 to undo it. At most 5 more fit in before the next picture, where 35 were planned.
    let totals = play_two_boards(Some(5));
    assert!(totals.repairs == 1 && totals.moves <= 80 + 101 + 5, "{totals:?}");
}
