//! The text on the button, as a shape that can be compared in any language, and the number in it.

use std::sync::{Arc, OnceLock};

use super::number;
use super::numeric::{dot, median, standardise};
use crate::imaging::{Frame, Pixel};

/// The number of vertical strips that the text's ink is summed into. Each is at most about as wide as a letter.
const STRIPS: usize = 48;
/// Each strip is sampled at several columns, so that a thin stroke is not missed.
pub(super) const SAMPLED_COLUMNS: usize = 5 * STRIPS;
pub(super) const SAMPLED_ROWS: usize = 8;
/// The least correlation between two pictures of the same caption. Captions of different lengths score far lower.
const SAME_CAPTION: f32 = 0.8;
/// The fill is estimated from every 31st sample, which is enough since most samples show it. The step is prime so that
/// it visits every row.
const FILL_SAMPLE_STEP: usize = 31;
/// The fewest changes between ink and ground that some row of a caption must have. Even a short word has this many, and
/// a box or a ruled line has two.
const FEWEST_EDGES: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Caption {
    /// The ink in each strip, standardised.
    outline: [f32; STRIPS],
    /// The text's grey level, which is the game's full-strength ink as this picture shows it.
    pub(super) ink: f32,
    /// The button's own grey, which changes while it is lit.
    pub(crate) fill: f32,
    /// The text's distance in grey from the button's fill.
    pub(crate) contrast: f32,
    pub(crate) cover: Option<Cover>,
    text: Text,
}

/// Something such as a toast lies over the middle of the button, so the text there may not be the game's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cover {
    /// A point on the button that is not covered, if there is one.
    pub(crate) clear_place: Option<Pixel>,
}

#[derive(Clone, Debug)]
enum Text {
    Picture(Arc<TextPicture>),
    #[cfg(test)]
    Known(Option<u64>),
}

/// The caption's picture. It is kept in an `Arc`, since a caption is cloned several times for each frame.
#[derive(Debug)]
struct TextPicture {
    upright: Frame,
    /// The number, read on first use, because that takes longer than reading a board.
    number: OnceLock<Option<u64>>,
}

/// How often a row changes between ink and ground.
pub(super) fn count_edges(is_inked: impl Iterator<Item = bool> + Clone) -> usize {
    is_inked.clone().zip(is_inked.skip(1)).filter(|(left, right)| left != right).count()
}

impl Caption {
    /// Makes a caption from the greys of `SAMPLED_COLUMNS` columns through the text, a column at a time from the left.
    /// `None` if they do not look like text.
    pub(super) fn of(greys: &[f32], picture: Frame, cover: Option<Cover>) -> Option<Self> {
        let fill = median(greys.iter().copied().step_by(FILL_SAMPLE_STEP))?;
        let from_fill = |grey: f32| (grey - fill).abs();
        let mut outline = [0.0; STRIPS];
        for (ink, strip) in outline.iter_mut().zip(greys.chunks(greys.len() / STRIPS)) {
            *ink = strip.iter().copied().map(from_fill).sum();
        }
        standardise(&mut outline);
        let ink = greys.iter().fold(fill, |ink, &grey| if from_fill(grey) > from_fill(ink) { grey } else { ink });
        let contrast = from_fill(ink);
        let crosses_text = |row: usize| {
            let greys = greys[row..].iter().step_by(SAMPLED_ROWS);
            count_edges(greys.map(|&grey| from_fill(grey) > contrast / 2.0)) >= FEWEST_EDGES
        };
        let text = Text::Picture(Arc::new(TextPicture { upright: picture, number: OnceLock::new() }));
        (0..SAMPLED_ROWS).any(crosses_text).then_some(Self { outline, ink, fill, contrast, cover, text })
    }

    /// A fake caption for tests, whose centred text fills `share` of the button's width.
    #[cfg(test)]
    pub(crate) fn stand_in(share: f32, number: Option<u64>) -> Self {
        let is_text = |strip: usize| ((strip as f32 + 0.5) / STRIPS as f32 - 0.5).abs() < share / 2.0;
        let mut outline = std::array::from_fn(|strip| f32::from(is_text(strip)));
        standardise(&mut outline);
        Self { outline, ink: 255.0, fill: 47.0, contrast: 208.0, cover: None, text: Text::Known(number) }
    }

    /// Compares shapes only, so a caption that has merely dimmed is the same.
    pub(crate) fn differs_from(&self, other: &Self) -> bool {
        dot(&self.outline, &other.outline) < SAME_CAPTION
    }

    /// The text's length in strips, from the first to the last that has more ink than the mean.
    pub(crate) fn length(&self) -> usize {
        let is_inked = |&ink: &f32| ink > 0.0;
        let ends = self.outline.iter().position(is_inked).zip(self.outline.iter().rposition(is_inked));
        ends.map_or(0, |(first, last)| last - first + 1)
    }

    /// The caption's one number, if it is read for sure. Claim holds one in every language, and Give Up none.
    pub(crate) fn number(&self) -> Option<u64> {
        match &self.text {
            _ if self.cover.is_some() => None,
            Text::Picture(picture) => *picture.number.get_or_init(|| number::read(&picture.upright)),
            #[cfg(test)]
            Text::Known(number) => *number,
        }
    }
}
