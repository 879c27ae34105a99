//! An image pyramid: a picture at half size, quarter size, and so on. At some level a blurred glyph is sharp, and the
//! grain is gone.

use crate::imaging::Frame;

/// The shortest side of any level, in pixels. No board can be read in a smaller picture.
const SHORTEST_SIDE: u32 = 120;
/// Levels with more pixels than this are too slow to search. A board that needs more is only a speck in the picture.
const MOST_PIXELS_SEARCHED: u64 = 6_000_000;

pub(super) struct Pyramid<'a> {
    whole: &'a Frame,
    halves: Vec<Frame>,
}

impl<'a> Pyramid<'a> {
    pub(super) fn of(whole: &'a Frame) -> Self {
        let half = |frame: &Frame| (frame.width().min(frame.height()) >= 2 * SHORTEST_SIDE).then(|| halved(frame));
        Self { whole, halves: std::iter::successors(half(whole), half).collect() }
    }

    /// Each level, from the largest, with the factor by which it is shrunk.
    fn copies(&self) -> impl DoubleEndedIterator<Item = (&Frame, f32)> {
        let halves = self.halves.iter().enumerate().map(|(index, half)| (half, 2_f32.powi(index as i32 + 1)));
        [(self.whole, 1.0)].into_iter().chain(halves)
    }

    /// The levels to search, the smallest first.
    pub(super) fn searched(&self) -> impl Iterator<Item = (&Frame, f32)> {
        let is_small = |copy: &Frame| u64::from(copy.width()) * u64::from(copy.height()) <= MOST_PIXELS_SEARCHED;
        self.copies().rev().filter(move |(copy, _)| is_small(copy))
    }

    /// The largest level that is shrunk by at least `factor`, or else the smallest.
    pub(super) fn shrunk_at_least(&self, factor: f32) -> (&Frame, f32) {
        self.copies().reduce(|larger, next| if larger.1 >= factor { larger } else { next }).unwrap_or((self.whole, 1.0))
    }
}

/// Halves a frame with a 1-3-3-1 filter, since plain 2×2 means would turn a screen's pixel grid into moiré. `image`'s
/// resize does the same in floats, with ten times the time and memory.
fn halved(frame: &Frame) -> Frame {
    let blend = |[a, b, c, d]: [u16; 4]| a + 3 * (b + c) + d;
    let (width, height) = (frame.width() as usize, frame.height() as usize);
    let (mut greys, mut sums) = (Vec::with_capacity(width * height / 4), vec![0; width + 2]);
    for y in (0..height - 1).step_by(2) {
        let [a, b, c, d] = [y.saturating_sub(1), y, y + 1, (y + 2).min(height - 1)].map(|y| frame.row(y));
        for (sum, (((&a, &b), &c), &d)) in sums[1..].iter_mut().zip(a.iter().zip(b).zip(c).zip(d)) {
            *sum = blend([a, b, c, d].map(u16::from));
        }
        (sums[0], sums[width + 1]) = (sums[1], sums[width]);
        greys.extend(sums.array_windows().step_by(2).map(|&four| ((blend(four) + 32) / 64) as u8));
    }
    Frame::from_greys(frame.width() / 2, frame.height() / 2, greys).expect("each row gives half as many pixels")
}
