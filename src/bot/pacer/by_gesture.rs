//! A pacer for taps, and one for drags.

use super::{Pace, Pacer, Pacing};
use crate::imaging::Gesture;

/// A device may take quick taps and only slow drags, or the other way round, so each has its own pace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ByGesture<T> {
    pub(crate) taps: T,
    pub(crate) drags: T,
}

pub(in crate::bot) struct Pacers {
    each: ByGesture<Pacer>,
    is_dragging: bool,
}

impl Pacers {
    pub(in crate::bot) fn new(pacing: Pacing) -> Self {
        let (taps, drags) = match pacing {
            Pacing::Fixed { gap } => (Pacer::fixed(gap), Pacer::fixed(gap)),
            Pacing::Adaptive { remembered } => (Pacer::adaptive(remembered.taps), Pacer::adaptive(remembered.drags)),
        };
        Self { each: ByGesture { taps, drags }, is_dragging: false }
    }

    /// Takes a gesture of the run that is about to be made. All those of one board are alike.
    pub(in crate::bot) fn choose_for(&mut self, gesture: Gesture) {
        self.is_dragging = matches!(gesture, Gesture::Drag { .. });
    }

    /// That of the latest run.
    pub(in crate::bot) fn in_use(&mut self) -> &mut Pacer {
        if self.is_dragging { &mut self.each.drags } else { &mut self.each.taps }
    }

    pub(in crate::bot) fn pace_for_claim(&mut self, is_repeat: bool) -> Pace {
        self.each.taps.pace_for_claim(is_repeat)
    }

    pub(in crate::bot) fn found(&self) -> ByGesture<Option<Pace>> {
        ByGesture { taps: self.each.taps.found(), drags: self.each.drags.found() }
    }
}
