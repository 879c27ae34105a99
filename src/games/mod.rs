//! The minigames.

pub(crate) mod arrow;
mod refusal;

pub use refusal::Refusal;

/// The contrast of a board's glyphs, as a share of the caption's. The game dims a board when it is solved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GlyphStrength {
    pub(crate) measured: f32,
    /// What the look says that it is on an unsolved board.
    pub(crate) usual: f32,
}
