//! A stand-in for the game: its rules, its look and its faults, as a device and as a window.
//!
//! It shares the rules of a board with the bot, but uses no part of vision or of the loop, so that it can judge them.

mod covers;
mod device;
mod faults;
mod game;
mod menus;
mod painter;
mod style;
#[cfg(feature = "desktop")]
pub(crate) mod window;

#[cfg(test)]
pub(crate) use covers::pointer as draw_pointer;
pub(crate) use device::PracticeDevice;
pub(crate) use faults::Faults;
#[cfg(test)]
pub(crate) use faults::{Crashes, Recurring, Stall, StallKind};
pub(crate) use game::{PracticeGame, Score};
pub(crate) use menus::Menu;
pub(crate) use painter::Painter;
#[cfg(test)]
pub(crate) use style::{Captions, Places};
pub(crate) use style::{Glyphs, Style, Theme};
#[cfg(test)]
pub(crate) use {covers::Dialog, covers::FrameCounter, menus::MenuView, painter::View};

use crate::games::Minigame;

/// The minigame's name, as shown above the board and as the window's title.
fn title(minigame: Minigame) -> &'static str {
    match minigame {
        Minigame::Arrow => "Arrow Practice",
        Minigame::Fifteen => "15-Puzzle Practice",
        Minigame::Torus => "Torus Practice",
    }
}
