//! The minigames.

pub(crate) mod arrow;
