//! Finds the landmark that a player means by a place on a screen, and cuts it out.

use image::imageops::{self, FilterType};

use super::{Recognition, Screen, StepRecord, TaughtStep, Turn, recognise};
use crate::imaging::{Area, Frame, Pixel};

/// How far beside a landmark the place may be, as a share of the screen's height, unless one button holds both.
const REACH: f32 = 0.02;
/// The least room between a button's border and its caption, as the same share.
const PADDING: f32 = 0.003;
/// The margin that is kept round a landmark, as the same share.
const MARGIN: f32 = 0.005;
/// A taller screen's landmark is kept smaller, as if from a screen of so many pixels.
const TALLEST_KEPT: f32 = 1600.0;
/// A landmark that is so many times as long as it is high is a line of text.
const LINE_OF_TEXT: f32 = 2.5;
/// An app's icon is less than so many times as long one way as the other.
const MOST_OBLONG_ICON: f32 = 1.3;

/// Why a place cannot be taught.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unteachable {
    /// It holds the picture's size.
    Outside(u32, u32),
    Blank,
    /// The screen shows the same thing somewhere else.
    NotUnique,
}

impl StepRecord {
    pub(crate) fn at(frame: &Frame, tap: Pixel) -> Result<Self, Unteachable> {
        if !frame.area().contains(tap) {
            return Err(Unteachable::Outside(frame.width(), frame.height()));
        }
        let upright = Self::in_turned(frame, tap, Turn::None);
        if frame.width() <= frame.height() || upright.as_ref().is_ok_and(Self::is_text) {
            return upright;
        }
        // The text may be on its side. Only the right way up can a number be found in it.
        let turned = [Turn::Right, Turn::Left].into_iter().filter_map(|turn| Self::in_turned(frame, tap, turn).ok());
        turned.filter(Self::is_text).max_by_key(|record| record.number.is_some()).map_or(upright, Ok)
    }

    fn is_text(&self) -> bool {
        self.landmark.width() >= LINE_OF_TEXT * self.landmark.height()
    }

    fn in_turned(frame: &Frame, tap: Pixel, turn: Turn) -> Result<Self, Unteachable> {
        let (screen, tap) = (Screen::of(frame, turn), turn.apply(tap, frame));
        let mut failure = Unteachable::Blank;
        let mut boxes = screen.landmarks.with_borders(&screen.frame);
        boxes.retain(|outer| outer.contains(tap));
        for index in likely_landmarks(&screen, &boxes, tap) {
            let step = TaughtStep::new(0, Self::cut(&screen, index, icon_round(&screen, &boxes, index), tap, turn));
            if matches!(recognise(frame, std::slice::from_ref(&step)), Recognition::Step(_)) {
                return Ok(step.record);
            }
            failure = Unteachable::NotUnique;
        }
        Err(failure)
    }

    fn cut(screen: &Screen<'_>, index: usize, icon: Option<Area>, tap: Pixel, turn: Turn) -> Self {
        let (frame, area) = (&screen.frame, screen.landmarks.areas[index]);
        let height = frame.height() as f32;
        let kept = icon.unwrap_or(area).grown((MARGIN * height).ceil());
        let (left, top) = (kept.left.max(0.0).floor(), kept.top.max(0.0).floor());
        let whole = frame.cut(kept).expect("a landmark lies in its frame");
        let shrunk = |side: u32| ((side as f32 * (TALLEST_KEPT / height).min(1.0)).round() as u32).max(1);
        let picture =
            imageops::resize(whole.image(), shrunk(whole.width()), shrunk(whole.height()), FilterType::Triangle);

        let across = picture.width() as f32 / whole.width() as f32;
        let down = picture.height() as f32 / whole.height() as f32;
        let place = |x: f32, y: f32| Pixel::new((x - left) * across, (y - top) * down);
        let in_picture = |area: Area| Area::between(place(area.left, area.top), place(area.right, area.bottom));
        Self {
            picture: Frame::new(picture),
            landmark: in_picture(area),
            icon: icon.map(in_picture),
            tap: place(tap.x, tap.y),
            number: screen.number_in(index).map(|columns| place(columns.start, top).x..place(columns.end, top).x),
            screen_size: (frame.width() as f32 * across, height * down),
            screen_greys: screen.landmarks.greys,
            turn,
        }
    }
}

fn surrounds(outer: Area, inner: Area, screen: &Screen<'_>) -> bool {
    outer.holds(inner.grown(PADDING * screen.frame.height() as f32))
}

/// The nearest caption or sign, and then whatever lies round it. `boxes` are all the outlines round the tap.
fn likely_landmarks(screen: &Screen<'_>, boxes: &[Area], tap: Pixel) -> Vec<usize> {
    let areas = &screen.landmarks.areas;
    let steady: Vec<usize> = (0..areas.len()).filter(|&index| screen.landmarks.is_steady[index]).collect();
    let distance = |index: usize| areas[index].distance_to(tap);
    let is_meant = |&index: &usize| {
        let is_a_box = steady.iter().any(|&inner| surrounds(areas[index], areas[inner], screen));
        let shares_a_box = boxes.iter().any(|&outer| surrounds(outer, areas[index], screen));
        !is_a_box && (shares_a_box || distance(index) <= REACH * screen.frame.height() as f32)
    };
    let is_nearer = |&one: &usize, &other: &usize| {
        distance(one).total_cmp(&distance(other)).then(areas[other].width().total_cmp(&areas[one].width()))
    };
    let Some(nearest) = steady.iter().copied().filter(is_meant).min_by(is_nearer) else { return Vec::new() };
    let round_it = steady.iter().copied().filter(|&outer| surrounds(areas[outer], areas[nearest], screen));
    [nearest].into_iter().chain(round_it).collect()
}

/// The smallest of the `boxes` that is about square, and lies round a landmark.
fn icon_round(screen: &Screen<'_>, boxes: &[Area], index: usize) -> Option<Area> {
    let is_icon = |outer: &Area| {
        let is_square = outer.width().max(outer.height()) < MOST_OBLONG_ICON * outer.width().min(outer.height());
        is_square && surrounds(*outer, screen.landmarks.areas[index], screen)
    };
    boxes.iter().copied().filter(is_icon).min_by(|one, other| one.width().total_cmp(&other.width()))
}
