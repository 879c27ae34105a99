//! The text on the button, as a shape that can be compared in any language.

use super::numeric::{dot, median, standardise};

/// The text is summed into so many strips side by side, each narrower than a letter or about as wide.
const STRIPS: usize = 48;
/// Each strip is sampled at several columns, so that a thin stroke is not missed.
pub(super) const SAMPLED_COLUMNS: usize = 5 * STRIPS;
/// Two pictures of one caption correlate better than this. Captions of different lengths correlate far worse.
const SAME_CAPTION: f32 = 0.8;
/// Most samples show the fill, so a few of them are enough to find it. A prime takes them from every row.
const FILL_SAMPLE_STEP: usize = 31;

#[derive(Clone, Debug)]
pub(crate) struct Caption {
    /// The ink in each strip, standardised.
    outline: [f32; STRIPS],
    /// The text's grey: the game's full ink, as this picture shows it.
    pub(super) ink: f32,
    /// The text's distance in grey from the button's fill.
    pub(crate) contrast: f32,
}

impl Caption {
    /// Takes the greys of `SAMPLED_COLUMNS` columns through the text, a column at a time from the left.
    pub(super) fn of(greys: &[f32]) -> Option<Self> {
        let fill = median(greys.iter().copied().step_by(FILL_SAMPLE_STEP))?;
        let from_fill = |grey: f32| (grey - fill).abs();
        let mut outline = [0.0; STRIPS];
        for (ink, strip) in outline.iter_mut().zip(greys.chunks(greys.len() / STRIPS)) {
            *ink = strip.iter().copied().map(from_fill).sum();
        }
        standardise(&mut outline);
        let ink = greys.iter().fold(fill, |ink, &grey| if from_fill(grey) > from_fill(ink) { grey } else { ink });
        Some(Self { outline, ink, contrast: from_fill(ink) })
    }

    /// A stand-in for text that fills a share of the button, in its middle.
    #[cfg(test)]
    pub(crate) fn of_length(share: f32) -> Self {
        let is_text = |column: usize| (column as f32 / SAMPLED_COLUMNS as f32 - 0.5).abs() < share / 2.0;
        let greys: Vec<f32> = (0..SAMPLED_COLUMNS).map(|column| if is_text(column) { 255.0 } else { 47.0 }).collect();
        Self::of(&greys).unwrap()
    }

    /// Compares shapes only, so a caption that has merely dimmed is the same.
    pub(crate) fn differs_from(&self, other: &Self) -> bool {
        dot(&self.outline, &other.outline) < SAME_CAPTION
    }
}
