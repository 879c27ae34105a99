//! Screen coordinates, and the one conversion from frame pixels to them. Pure, so it is tested for every platform here.

use crate::imaging::Pixel;

/// How near to a corner counts as in it. A flung mouse can bounce back a little.
const CORNER_REACH: i32 = 4;

/// A place on the desktop, in the units that the mouse uses: pixels on Windows and X11, points on macOS.
/// It is negative on a monitor left of or above the primary one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScreenPoint {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScreenRect {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) width: u32,
    pub(crate) height: u32,
}

/// The part of the desktop that a frame shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mapping {
    pub(crate) rect: ScreenRect,
    pub(crate) frame_size: (u32, u32),
}

impl ScreenPoint {
    pub(super) fn is_within(self, reach: i32, other: Self) -> bool {
        (self.x - other.x).abs() <= reach && (self.y - other.y).abs() <= reach
    }

    /// Whether the point is where the mouse comes to rest when flung. Where two monitors meet, it passes through.
    pub(super) fn is_in_corner(self, screens: &[ScreenRect]) -> bool {
        let is_on_screen = |x: i32, y: i32| screens.iter().any(|screen| screen.contains(Self { x, y }));
        // macOS reports the bottom edge as the row just below the screen, where every side would count as a wall.
        let above = Self { y: self.y - 1, ..self };
        if !is_on_screen(self.x, self.y) {
            return is_on_screen(above.x, above.y) && above.is_in_corner(screens);
        }
        let reach = CORNER_REACH + 1;
        let is_stopped = |right: i32, down: i32| {
            !is_on_screen(self.x + right, self.y + down) || !is_on_screen(self.x - right, self.y - down)
        };
        is_stopped(reach, 0) && is_stopped(0, reach)
    }
}

impl ScreenRect {
    pub(super) fn right(self) -> i32 {
        self.x.saturating_add_unsigned(self.width)
    }

    pub(super) fn bottom(self) -> i32 {
        self.y.saturating_add_unsigned(self.height)
    }

    pub(super) fn contains(self, point: ScreenPoint) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    pub(super) fn holds(self, other: Self) -> bool {
        self.overlap(other) == Some(other)
    }

    /// The middles of so many equal columns and rows.
    pub(super) fn spread(self, (columns, rows): (u32, u32)) -> impl Iterator<Item = ScreenPoint> {
        let middle = |start: i32, length: u32, index: u32, count: u32| {
            start.saturating_add_unsigned(length / (2 * count) * (2 * index + 1))
        };
        (0..columns * rows).map(move |index| ScreenPoint {
            x: middle(self.x, self.width, index % columns, columns),
            y: middle(self.y, self.height, index / columns, rows),
        })
    }

    pub(super) fn overlap(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (right > x && bottom > y).then(|| Self { x, y, width: right.abs_diff(x), height: bottom.abs_diff(y) })
    }

    /// The screen that shows most of a window, and the part that it shows.
    pub(super) fn largest_part(self, screens: &[Self]) -> Option<(usize, Self)> {
        let parts = screens.iter().enumerate().filter_map(|(index, screen)| Some((index, self.overlap(*screen)?)));
        parts.max_by_key(|(_, part)| u64::from(part.width) * u64::from(part.height))
    }

    /// The distance from the top left corner of a rectangle that holds this one.
    pub(super) fn offset_in(self, outer: Self) -> (u32, u32) {
        (self.x.abs_diff(outer.x), self.y.abs_diff(outer.y))
    }
}

impl Mapping {
    /// The scale comes from the two sizes, never from a DPI setting, so it is right for Retina and scaled displays alike.
    pub(crate) fn point(self, at: Pixel) -> ScreenPoint {
        let along = |at: f32, pixels: u32, start: i32, length: u32| {
            let offset = (f64::from(at) * f64::from(length) / f64::from(pixels)) as u32;
            start.saturating_add_unsigned(offset.min(length.saturating_sub(1)))
        };
        ScreenPoint {
            x: along(at.x, self.frame_size.0, self.rect.x, self.rect.width),
            y: along(at.y, self.frame_size.1, self.rect.y, self.rect.height),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn rect(x: i32, y: i32, width: u32, height: u32) -> ScreenRect {
        ScreenRect { x, y, width, height }
    }

    /// A primary monitor, one to its left and one above it.
    const SCREENS: [ScreenRect; 3] = [rect(0, 0, 1920, 1080), rect(-2560, 0, 2560, 1440), rect(0, -1200, 1920, 1200)];

    #[test]
    fn a_pixel_maps_to_the_same_point_at_every_scale_and_on_every_monitor() {
        for percent in [100, 125, 150, 200] {
            for (x, y) in [(300, 40), (-1700, 200), (500, -1100)] {
                let mapping = Mapping { rect: rect(x, y, 400, 800), frame_size: (4 * percent, 8 * percent) };
                let scale = percent as f32 / 100.0;
                assert_eq!(
                    mapping.point(Pixel::new(100.5 * scale, 600.5 * scale)),
                    ScreenPoint { x: x + 100, y: y + 600 }
                );
                assert_eq!(
                    mapping.point(Pixel::new(0.0, 1e6)),
                    ScreenPoint { x, y: y + 799 },
                    "a tap never leaves the window"
                );
            }
        }
    }

    #[test]
    fn a_window_is_captured_from_the_monitor_that_shows_most_of_it() {
        let part = |window: ScreenRect| {
            window.largest_part(&SCREENS).map(|(index, part)| (index, part, part.offset_in(SCREENS[index])))
        };
        assert_eq!(part(rect(-300, 100, 400, 800)), Some((1, rect(-300, 100, 300, 800), (2260, 100))));
        assert_eq!(part(rect(50, -900, 400, 800)), Some((2, rect(50, -900, 400, 800), (50, 300))));
        assert_eq!(part(rect(1700, 500, 400, 800)), Some((0, rect(1700, 500, 220, 580), (1700, 500))));
        assert_eq!(part(rect(-32000, -32000, 160, 28)), None, "where Windows parks a minimised window");
    }

    #[test]
    fn only_corners_that_stop_the_mouse_count() {
        let is_corner = |x, y| ScreenPoint { x, y }.is_in_corner(&SCREENS);
        assert!(is_corner(1919, 1079) && is_corner(-2560, 0) && is_corner(2, -1199));
        assert!(!is_corner(0, 0) && !is_corner(1919, 0) && !is_corner(960, 1079) && !is_corner(400, 400));
        assert!(is_corner(1919, 1080) && !is_corner(960, 1080), "the bottom edge, as macOS reports it");
    }
}
