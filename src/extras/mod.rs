//! Two other fewest-moves puzzles. They share nothing with the bot but the hexagon.

pub(crate) mod mudcraft;
pub(crate) mod rack;
