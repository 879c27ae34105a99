//! Looks at windows without taking the mouse, and finds room beside them for arrowbot's own.

use super::geometry::{Mapping, ScreenPoint, ScreenRect};
use super::system::WindowSystem;
use super::view::View;
use super::{Desktop, Listed};
use crate::device::{DeviceError, WindowName};
use crate::imaging::{Area, Frame, Pixel};

/// Between two windows that stand side by side. It also clears their frames, which some systems leave out of their places.
const GAP: i32 = 16;

impl Desktop {
    /// In the order of their numbers, so that a change of focus makes no difference.
    pub(crate) fn window_names(&self) -> Vec<WindowName> {
        let mut names: Vec<WindowName> =
            self.platform.windows().into_iter().flatten().map(|window| window.name).collect();
        names.sort_by_key(|name| name.id);
        names
    }

    pub(crate) fn capture(&self, window: &Listed) -> Result<Frame, DeviceError> {
        View { system: &self.platform, window }.capture().map(|(frame, _)| frame)
    }

    pub(crate) fn place_of(&self, window: &Listed) -> Option<ScreenRect> {
        self.platform.locate(&window.handle).ok()
    }

    pub(crate) fn work_areas(&self) -> Vec<ScreenRect> {
        self.platform.monitors().into_iter().map(|monitor| self.platform.work_area(monitor)).collect()
    }
}

impl ScreenRect {
    /// Where an area of a frame lies, if the frame shows this rectangle.
    pub(crate) fn part(self, area: Area, frame_size: (u32, u32)) -> Self {
        let mapping = Mapping { rect: self, frame_size };
        let (first, last) =
            (mapping.point(Pixel::new(area.left, area.top)), mapping.point(Pixel::new(area.right, area.bottom)));
        Self { x: first.x, y: first.y, width: last.x.abs_diff(first.x), height: last.y.abs_diff(first.y) }
    }

    /// Shrunk and moved as little as will put it in the area that it mostly lies in.
    pub(crate) fn fitted_into(self, areas: &[Self]) -> Option<Self> {
        let shared = |area: &&Self| self.overlap(**area).map(|part| u64::from(part.width) * u64::from(part.height));
        let area = *areas.iter().max_by_key(shared)?;
        let short = Self { width: self.width.min(area.width), height: self.height.min(area.height), ..self };
        short.room_beside(&[], &[area]).map(|ScreenPoint { x, y }| Self { x, y, ..short })
    }

    pub(crate) fn is_clear_of(self, others: &[Self]) -> bool {
        others.iter().all(|&other| self.overlap(other).is_none())
    }

    /// The nearest place where a window of this size is clear of the others, and on one monitor as far as it fits.
    pub(crate) fn room_beside(self, others: &[Self], monitors: &[Self]) -> Option<ScreenPoint> {
        let (width, height) = (self.width.cast_signed(), self.height.cast_signed());
        let places_on = |monitor: &Self| {
            let across = others.iter().flat_map(|other| [other.right() + GAP, other.x - GAP - width]);
            let down = others.iter().flat_map(|other| [other.bottom() + GAP, other.y - GAP - height]);
            let across = across.chain([self.x]).map(|x| x.min(monitor.right() - width).max(monitor.x));
            let down: Vec<i32> =
                down.chain([self.y]).map(|y| y.min(monitor.bottom() - height).max(monitor.y)).collect();
            across.flat_map(|x| down.iter().map(move |&y| Self { x, y, ..self })).collect::<Vec<Self>>()
        };
        let free = monitors.iter().flat_map(places_on).filter(|place| place.is_clear_of(others));
        let nearest = free.min_by_key(|place| place.x.abs_diff(self.x) + place.y.abs_diff(self.y))?;
        Some(ScreenPoint { x: nearest.x, y: nearest.y })
    }
}

#[test]
fn room_is_found_on_the_nearer_side_or_on_another_monitor_or_not_at_all() {
    let rect = |x, y, width, height| ScreenRect { x, y, width, height };
    let (monitors, own) = ([rect(0, 0, 1920, 1080), rect(-1280, 0, 1280, 600)], rect(760, 200, 400, 700));
    let room = |others: &[ScreenRect], monitors| own.room_beside(others, monitors).map(|place| (place.x, place.y));
    assert_eq!(room(&[rect(500, 0, 500, 1000)], &monitors), Some((1016, 200)));
    assert_eq!(room(&[rect(500, 0, 500, 1000), rect(1100, 0, 500, 1000)], &monitors), Some((84, 200)));
    assert_eq!(room(&[monitors[0]], &monitors), Some((-400, 0)));
    assert_eq!(room(&[monitors[0]], &monitors[..1]), None);
}

#[test]
fn a_window_is_kept_off_the_taskbar_of_its_own_monitor() {
    let rect = |x, y, width, height| ScreenRect { x, y, width, height };
    let areas = [rect(0, 0, 1920, 1008), rect(1920, 0, 1920, 2000)];
    assert_eq!(rect(50, 50, 615, 1035).fitted_into(&areas), Some(rect(50, 0, 615, 1008)));
    assert_eq!(rect(2000, 50, 615, 1035).fitted_into(&areas), Some(rect(2000, 50, 615, 1035)));
    assert_eq!(rect(9000, 50, 3000, 600).fitted_into(&areas[..1]), Some(rect(0, 50, 1920, 600)));
}
