//! Measures for how long the game is seen running behind a solved board.
//!
//! A second press of Claim rests on it, so it errs towards too little. A video's noise, a status bar and an emulator's
//! adverts all go on while the game hangs, and none may pass for it.

use std::time::Duration;

use super::{FAINTEST_TICK, FEWEST_PIXELS, clearance_line, differences, numbers_in};
use crate::bot::timers::{LONGEST_TICK, OVERDUE, TICK};
use crate::imaging::{Frame, Pitches};
use crate::vision::Layout;

/// The samples in a row that must each show a tick before their time counts.
const SHORTEST_RUN: u32 = 5;
/// A tick's least strength, as a multiple of the worst flicker where nothing moves.
const OVER_NOISE: f32 = 1.25;
/// The popup's backdrop dims the game's numbers to a third of white. Rows with anything brighter than this are not theirs.
const BEHIND_POPUP: f32 = 0.55;

#[derive(Default)]
pub(in crate::bot) struct TickMeter {
    latest: Option<Sample>,
    /// The samples in the present run, and their time that has not been counted yet.
    run: u32,
    uncounted: Duration,
    /// When a sample last differed from the one before, however long ago that was.
    changed_at: Option<Duration>,
    counted_at: Option<Duration>,
}

struct Sample {
    at: Duration,
    numbers: Frame,
    /// The solved board and its times, where every change is noise.
    still_part: Frame,
}

impl Sample {
    fn of(frame: &Frame, layout: &Layout, at: Duration) -> Option<Self> {
        let (grid, half_width) = (&layout.grid, layout.grid.width() / 2.0);
        let still =
            grid.area(Pitches::new(-half_width, clearance_line(layout)), Pitches::new(half_width, grid.half_height()));
        Some(Self { at, numbers: numbers_in(frame, layout)?, still_part: frame.cut(still)? })
    }

    fn differs_from(&self, earlier: &Self) -> bool {
        if self.numbers.area() != earlier.numbers.area() {
            return false;
        }
        let noise = differences(earlier.still_part.image(), self.still_part.image()).max().unwrap_or(0);
        let faintest = FAINTEST_TICK.max((OVER_NOISE * f32::from(noise)) as u8);
        let brightest = |greys: &[u8]| f32::from(greys.iter().copied().max().unwrap_or(0));
        let dim = BEHIND_POPUP * brightest(self.still_part.image());
        let ticks_in_row = |y: usize| {
            let (before, after) = (earlier.numbers.row(y), self.numbers.row(y));
            let is_dim = brightest(before).max(brightest(after)) <= dim;
            is_dim.then(|| differences(before, after).filter(|&difference| difference >= faintest).count())
        };
        // The blurred edge of a bright thing is dim too, so rows beside its own do not count either.
        let rows: Vec<Option<usize>> = (0..self.numbers.height() as usize).map(ticks_in_row).collect();
        let ticks = rows.windows(5).filter(|rows| rows.iter().all(Option::is_some)).filter_map(|rows| rows[2]);
        ticks.sum::<usize>() >= FEWEST_PIXELS
    }
}

impl TickMeter {
    /// Takes a frame whose tiles are in order, and returns how much longer the game has now been seen running.
    pub(in crate::bot) fn measure(&mut self, frame: &Frame, layout: &Layout, now: Duration) -> Duration {
        if self.latest.as_ref().is_some_and(|latest| now < latest.at + TICK) {
            return Duration::ZERO;
        }
        let earlier = std::mem::replace(&mut self.latest, Sample::of(frame, layout, now));
        let changed = earlier.filter(|earlier| self.latest.as_ref().is_some_and(|sample| sample.differs_from(earlier)));
        self.changed_at = changed.as_ref().map(|_| now).or(self.changed_at);
        let Some(step) = changed.map(|earlier| now - earlier.at).filter(|&step| step <= LONGEST_TICK) else {
            (self.run, self.uncounted) = (0, Duration::ZERO);
            return Duration::ZERO;
        };
        self.run += 1;
        // A change proves only that there has been one tick, however long ago the last sample was.
        self.uncounted += step.min(TICK * 5 / 4);
        if self.run < SHORTEST_RUN {
            return Duration::ZERO;
        }
        self.counted_at = Some(now);
        std::mem::take(&mut self.uncounted)
    }

    pub(in crate::bot) fn has_changed(&self, within: Duration, now: Duration) -> bool {
        self.changed_at.is_some_and(|changed_at| now <= changed_at + within)
    }

    /// Whether time has been counted so lately that proof is on its way. Time with the board out of view does not count.
    pub(in crate::bot) fn is_ticking(&self, in_view_since: Duration, now: Duration) -> bool {
        self.counted_at.is_some_and(|counted_at| now <= counted_at.max(in_view_since) + OVERDUE)
    }
}

#[cfg(test)]
mod tests {
    use image::Luma;

    use super::*;
    use crate::games::arrow::{Board, Difficulty, Reader};
    use crate::imaging::{Brush, Pixel};
    use crate::practice::{Painter, Style, View};
    use crate::testing::damage;

    /// The life seen in 3 s, given each tenth of a second's tick, and what happens to its picture.
    fn seconds_alive(tick: fn(u32) -> u32, mut spoil: impl FnMut(Frame) -> Frame) -> f32 {
        let (mut painter, mut meter) = (Painter::new(Style::default()), TickMeter::default());
        let mut draw = |tick| painter.draw(&View { tick, ..View::of(&Board::solved(Difficulty::Hard)) });
        let layout = Reader::new().locate(&draw(0)).unwrap();
        let measure = |tenth| meter.measure(&spoil(draw(tick(tenth))), &layout, TICK * tenth);
        (0..=30).map(measure).sum::<Duration>().as_secs_f32()
    }

    #[test]
    fn only_time_in_which_the_numbers_tick_counts() {
        assert_eq!(seconds_alive(|tenth| tenth, |frame| frame), 3.0);
        assert_eq!(seconds_alive(|tenth| if tenth < 20 { tenth.min(10) } else { tenth }, |frame| frame), 2.1);
    }

    #[test]
    fn clocks_of_seconds_and_slow_motion_are_no_sign_of_life() {
        for tick in [|tenth| tenth / 10 + (tenth + 1) / 10, |tenth| tenth * 7 / 10] {
            assert_eq!(seconds_alive(tick, |frame| frame), 0.0);
        }
    }

    #[test]
    fn nor_is_a_spinner_in_the_status_bar() {
        let mut angle = 0.0_f32;
        let with_spinner = |frame: Frame| {
            angle += 0.7;
            let (mut image, hub) = (frame.into_image(), Pixel::new(60.0, 12.0));
            let tip = Pixel::new(hub.x + 7.0 * angle.cos(), hub.y + 7.0 * angle.sin());
            Brush::new(&mut image, Luma([255])).stroke(hub, tip, 2.5);
            Frame::new(damage::blurred(&image, 0.6))
        };
        assert_eq!(seconds_alive(|_| 0, with_spinner), 0.0);
    }

    #[test]
    fn nor_is_the_noise_of_a_video() {
        let mut random = fastrand::Rng::with_seed(1);
        for (grain, quality) in [(4, 15), (4, 40), (12, 40), (24, 90)] {
            let noisy = |frame: Frame| {
                let mut image = frame.into_image();
                image.iter_mut().for_each(|grey| *grey = grey.saturating_add(random.u8(..=grain)));
                Frame::new(damage::jpeg(&image, quality))
            };
            assert_eq!(seconds_alive(|_| 0, noisy), 0.0, "grain {grain} at quality {quality}");
        }
    }
}
