//! The steps that a player has taught, and how one is known again on a screen.
//!
//! A step is known by its landmark: the line of text or the icon that the player pointed at. Nothing else of the screen is
//! kept, since the rest ticks, scrolls and moves.
//!
//! 1. `landmarks` cuts the screen into lines of text and icons. That gives each one's place and size, with no search.
//! 2. `template` compares each that has about the right shape with the taught one, piece by piece.
//! 3. A caption with a number is compared before and after the number, since a reward grows.
//! 4. The landmark has to be as bright as it was, against the brightest of the screen. Under a popup it is not.

mod landmarks;
mod learn;
mod template;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use image::imageops;
pub(crate) use landmarks::GreyRange;
use landmarks::Landmarks;
pub(crate) use learn::Unteachable;
use template::{Fit, Template};

use super::number;
use crate::imaging::{Area, Frame, Pixel, PixelOffset};

/// The most that any piece of a landmark may differ from the taught one, and the most at which it still came close.
const SAME: f32 = 0.55;
const CLOSE: f32 = 0.8;
/// The least brightness of a landmark, as a share of what it was. A popup's backdrop leaves about half.
const UNDIMMED: f32 = 0.78;
/// How much smaller or larger a landmark may be than the change in the screen's size explains.
const SIZE_TOLERANCE: f32 = 1.6;
/// How much more a landmark may be stretched one way than the other.
const MOST_STRETCH: f32 = 1.4;
/// How much longer or shorter a caption may be with another number, in its own heights.
const NUMBER_GROWTH: f32 = 4.0;
/// The same for the words after the number, which may gain a plural ending.
const PLURAL_ENDING: f32 = 1.3;
/// The length of a caption's first letters, in its own heights.
const OPENING: f32 = 1.5;

/// "On a screen with this landmark, tap here."
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StepRecord {
    /// The landmark or its icon with a small margin, upright. All places and sizes here are in its pixels.
    pub(crate) picture: Frame,
    pub(crate) landmark: Area,
    /// The app's icon on which the landmark is the sign. It has to fit too, since the app's own text may repeat the sign.
    pub(crate) icon: Option<Area>,
    /// It may lie outside the picture, as on the bare part of a button.
    pub(crate) tap: Pixel,
    /// The columns of a number and the spaces round it, if the landmark has just one.
    pub(crate) number: Option<Range<f32>>,
    pub(crate) screen_size: (f32, f32),
    pub(crate) screen_greys: GreyRange,
    pub(crate) turn: Turn,
}

/// How a frame has to be turned for its text to be upright. Some emulators deliver frames on their side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Turn {
    #[default]
    None,
    Right,
    Left,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TaughtStep {
    /// What the player calls it by.
    pub(crate) number: u32,
    pub(crate) record: StepRecord,
    brightest: u8,
    whole: Template,
    /// The first letters of a caption that has a number after them.
    opening: Option<Template>,
}

/// All the steps. Its clones share them, and see any change.
#[derive(Clone, Default)]
pub(crate) struct TaughtSteps(Arc<Mutex<Arc<[TaughtStep]>>>);

impl TaughtSteps {
    pub(crate) fn all(&self) -> Arc<[TaughtStep]> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn replace(&self, steps: Vec<TaughtStep>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = steps.into();
    }
}

/// What a screen shows of the steps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Recognition {
    #[default]
    Nothing,
    Step(StepInView),
    Unsure(StepDoubt),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StepInView {
    pub(crate) number: u32,
    pub(crate) tap: Pixel,
    pub(crate) landmark: Area,
}

impl Recognition {
    /// Whether some step fits, even if that is not enough to tap it.
    pub(crate) fn has_a_fit(self) -> bool {
        matches!(self, Self::Step(_) | Self::Unsure(StepDoubt::InTwoPlaces(_) | StepDoubt::TwoSteps(..)))
    }
}

/// Why a step that came close is not taken. Each holds the steps' numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepDoubt {
    Dimmed(u32),
    Unlike(u32),
    InTwoPlaces(u32),
    TwoSteps(u32, u32),
}

/// A landmark that is a step's, or comes close.
#[derive(Clone, Copy)]
struct Sighting {
    step: StepInView,
    doubt: Option<StepDoubt>,
}

/// A frame that has been turned upright and cut into landmarks.
struct Screen<'a> {
    frame: Cow<'a, Frame>,
    landmarks: Landmarks,
    /// For each landmark, the columns of its number. Finding them is slow, so it is done at most once.
    numbers: Vec<OnceCell<Option<Range<f32>>>>,
}

/// Looks for all the steps on a screen. It gives one only if nothing else fits.
pub(crate) fn recognise(frame: &Frame, steps: &[TaughtStep]) -> Recognition {
    let mut sightings: Vec<Sighting> = Vec::new();
    for turn in Turn::ALL {
        if steps.iter().all(|step| step.record.turn != turn) {
            continue;
        }
        let screen = Screen::of(frame, turn);
        for step in steps.iter().filter(|step| step.record.turn == turn) {
            for sighting in step.sightings(&screen) {
                sightings.push(Sighting { step: turn.undo_for(sighting.step, frame), ..sighting });
            }
        }
    }
    let mut in_view = sightings.iter().filter(|sighting| sighting.doubt.is_none()).map(|sighting| sighting.step);
    let Some(first) = in_view.next() else {
        // Some step's landmark lies dimmed under most popups, so that says least.
        let doubts = sightings.iter().filter_map(|sighting| sighting.doubt);
        return doubts
            .min_by_key(|doubt| matches!(doubt, StepDoubt::Dimmed(_)))
            .map_or(Recognition::Nothing, Recognition::Unsure);
    };
    let is_same_place = |other: &StepInView| first.landmark.contains(other.landmark.centre());
    match in_view.find(|other| !is_same_place(other)) {
        Some(other) if other.number == first.number => Recognition::Unsure(StepDoubt::InTwoPlaces(first.number)),
        Some(other) => Recognition::Unsure(StepDoubt::TwoSteps(first.number, other.number)),
        None => {
            // A button that was taught twice has to keep one number, or noise would pass for a change of screen.
            let alike = sightings.iter().map(|sighting| sighting.step).filter(is_same_place);
            Recognition::Step(StepInView {
                number: alike.map(|step| step.number).fold(first.number, u32::min),
                ..first
            })
        }
    }
}

impl TaughtStep {
    pub(crate) fn new(number: u32, record: StepRecord) -> Self {
        let whole = record.template(record.landmark);
        let brightest = record.picture.cut(record.landmark).and_then(|ink| ink.image().iter().copied().max());
        let opening = opening_of(record.landmark);
        let has_opening = record.number.as_ref().is_some_and(|number| number.start >= opening.right);
        let opening = has_opening.then(|| record.template(opening));
        Self { number, record, brightest: brightest.unwrap_or(u8::MAX), whole, opening }
    }

    /// Each landmark of the screen that is this step's, or comes close.
    fn sightings(&self, screen: &Screen<'_>) -> Vec<Sighting> {
        let mut sightings = Vec::new();
        for index in 0..screen.landmarks.areas.len() {
            let Some(fit) = self.compare(screen, index) else { continue };
            let step = StepInView { number: self.number, tap: self.tap_on(fit.area), landmark: fit.area };
            let is_dimmed = self.brightness(&fit, screen) < UNDIMMED;
            if fit.difference <= SAME && is_dimmed {
                sightings.push(Sighting { step, doubt: Some(StepDoubt::Dimmed(self.number)) });
            } else if fit.difference <= SAME && screen.frame.area().contains(step.tap) {
                sightings.push(Sighting { step, doubt: None });
            } else if fit.difference <= CLOSE && !is_dimmed {
                sightings.push(Sighting { step, doubt: Some(StepDoubt::Unlike(self.number)) });
            }
        }
        sightings
    }

    /// A landmark's brightest grey against its screen's, as a share of what that was.
    fn brightness(&self, fit: &Fit, screen: &Screen<'_>) -> f32 {
        let taught = f32::from(self.brightest);
        screen.landmarks.greys.share_of(fit.gain * taught + fit.offset) / self.record.screen_greys.share_of(taught)
    }

    /// `None` if the landmark is nothing like this step's.
    fn compare(&self, screen: &Screen<'_>, index: usize) -> Option<Fit> {
        let (taught, area) = (self.record.landmark, screen.landmarks.areas[index]);
        let scale = area.height() / taught.height();
        let across = screen.frame.width() as f32 / self.record.screen_size.0;
        let down = screen.frame.height() as f32 / self.record.screen_size.1;
        if scale * SIZE_TOLERANCE < across.min(down) || scale > SIZE_TOLERANCE * across.max(down) {
            return None;
        }
        let whole = self.whole.fit(&screen.frame, area);
        if let Some(icon) = self.record.icon {
            return self.compare_icon(icon, whole?, screen);
        }
        let may_have_grown = (area.width() / scale - taught.width()).abs() <= NUMBER_GROWTH * taught.height();
        if whole.is_some_and(|fit| fit.difference <= SAME) || !may_have_grown {
            return whole;
        }
        self.compare_round_number(screen, index).or(whole)
    }

    /// Compares the icon round a sign that has been found.
    fn compare_icon(&self, icon: Area, sign: Fit, screen: &Screen<'_>) -> Option<Fit> {
        let (taught, found) = (self.record.landmark, sign.area);
        let (across, down) = (found.width() / taught.width(), found.height() / taught.height());
        let place =
            |x: f32, y: f32| Pixel::new(found.left + (x - taught.left) * across, found.top + (y - taught.top) * down);
        let expected = Area::between(place(icon.left, icon.top), place(icon.right, icon.bottom));
        let round_it = self.record.template(icon).fit(&screen.frame, expected)?;
        Some(Fit { difference: sign.difference.max(round_it.difference), ..sign })
    }

    /// Compares the words before and after the number.
    fn compare_round_number(&self, screen: &Screen<'_>, index: usize) -> Option<Fit> {
        let (taught, area) = (self.record.landmark, screen.landmarks.areas[index]);
        let taught_number = self.record.number.as_ref()?;
        // Finding a number is slow, and most lines begin with other letters.
        if let Some(opening) = &self.opening
            && opening.fit(&screen.frame, opening_of(area))?.difference > CLOSE
        {
            return None;
        }
        let number = screen.number_in(index)?;
        let head = Area { right: taught_number.start, ..taught };
        // A few letters, or none, would be too little to know a caption by.
        if head.width() < taught.height() && taught.right - taught_number.end < 2.0 * taught.height() {
            return None;
        }
        let mut fits = Vec::new();
        let mut scale = area.height() / taught.height();
        if head.width().max((number.start - area.left) / scale) > taught.height() / 2.0 {
            let fit = self.record.template(head).fit(&screen.frame, Area { right: number.start, ..area })?;
            scale = fit.area.width() / head.width();
            fits.push(fit);
        }
        let (tail, found_tail) = (Area { left: taught_number.end, ..taught }, Area { left: number.end, ..area });
        if (tail.width() - found_tail.width() / scale).abs() > PLURAL_ENDING * taught.height() {
            return None;
        }
        let shared = tail.width().min(found_tail.width() / scale);
        if shared > taught.height() / 2.0 {
            let whole = self.record.template(tail).fit(&screen.frame, found_tail);
            let without_ending = || {
                let stem = self.record.template(Area { right: tail.left + shared, ..tail });
                stem.fit(&screen.frame, Area { right: found_tail.left + shared * scale, ..found_tail })
            };
            fits.push(whole.filter(|fit| fit.difference <= SAME).or_else(without_ending)?);
        }
        let worst = fits.into_iter().max_by(|one, other| one.difference.total_cmp(&other.difference))?;
        Some(Fit { area, ..worst })
    }

    /// A caption grows to both sides, so the tap keeps its place from the middle.
    fn tap_on(&self, found: Area) -> Pixel {
        let taught = self.record.landmark;
        let offset = self.record.tap.offset_from(taught.centre());
        let down = found.height() / taught.height();
        let across = down.min(found.width() / taught.width());
        found.centre().moved(PixelOffset { x: offset.x * across, y: offset.y * down })
    }
}

fn opening_of(line: Area) -> Area {
    Area { right: line.left + OPENING * line.height(), ..line }
}

impl StepRecord {
    fn template(&self, part: Area) -> Template {
        Template::of(&self.picture, part, self.screen_size.1)
    }
}

impl<'a> Screen<'a> {
    fn of(frame: &'a Frame, turn: Turn) -> Self {
        let frame = match turn {
            Turn::None => Cow::Borrowed(frame),
            Turn::Right => Cow::Owned(Frame::new(imageops::rotate90(frame.image()))),
            Turn::Left => Cow::Owned(Frame::new(imageops::rotate270(frame.image()))),
        };
        let landmarks = Landmarks::of(&frame);
        Self { numbers: vec![OnceCell::new(); landmarks.areas.len()], frame, landmarks }
    }

    fn number_in(&self, index: usize) -> Option<Range<f32>> {
        let locate = || {
            let area = self.landmarks.areas[index];
            let (beside, above) = (area.height(), area.height() / 3.0);
            let left = (area.left - beside).max(0.0).floor();
            let room = Area { left, top: area.top - above, right: area.right + beside, bottom: area.bottom + above };
            let columns = number::locate(&self.frame.cut(room)?)?;
            Some(landmarks::between_words(&self.frame, area, left + columns.start..left + columns.end))
        };
        self.numbers[index].get_or_init(locate).clone()
    }
}

impl Turn {
    const ALL: [Self; 3] = [Self::None, Self::Right, Self::Left];

    /// Where a place of `frame` lies once that has been turned.
    fn apply(self, place: Pixel, frame: &Frame) -> Pixel {
        match self {
            Self::None => place,
            Self::Right => Pixel::new(frame.height() as f32 - place.y, place.x),
            Self::Left => Pixel::new(place.y, frame.width() as f32 - place.x),
        }
    }

    /// Takes a step that was found in the turned frame back to `frame`.
    fn undo_for(self, found: StepInView, frame: &Frame) -> StepInView {
        let undo = |place: Pixel| match self {
            Self::None => place,
            Self::Right => Pixel::new(place.y, frame.height() as f32 - place.x),
            Self::Left => Pixel::new(frame.width() as f32 - place.y, place.x),
        };
        let Area { left, top, right, bottom } = found.landmark;
        let landmark = Area::between(undo(Pixel::new(left, top)), undo(Pixel::new(right, bottom)));
        StepInView { number: found.number, tap: undo(found.tap), landmark }
    }
}
