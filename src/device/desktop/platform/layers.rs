//! Who takes a click on macOS, which does not say. It is apart from the system calls so that it is tested everywhere.

use crate::device::desktop::geometry::{ScreenPoint, ScreenRect};

#[derive(Clone, Copy)]
pub(crate) struct Layered {
    pub(crate) id: u32,
    pub(crate) process: i32,
    /// Ordinary windows are on layer 0.
    pub(crate) layer: i32,
    pub(crate) rect: ScreenRect,
}

/// `stack` is topmost first.
///
/// The Dock and other see-through overlays lie on higher layers and claim to be opaque, so no window there counts as a
/// cover. One that does cover the board hides it in the capture, which stops the bot as well.
pub(crate) fn click_takers(stack: impl Iterator<Item = Layered>, point: ScreenPoint) -> Vec<u32> {
    let at_point = stack.filter(|window| window.layer >= 0 && window.rect.contains(point));
    let (floating, ordinary): (Vec<Layered>, Vec<Layered>) = at_point.partition(|window| window.layer > 0);
    // A program's own overlay can be on the ordinary layer, and counts as that program.
    let front_program = ordinary.iter().take_while(|window| window.process == ordinary[0].process);
    floating.iter().chain(front_program).map(|window| window.id).collect()
}
