//! Shows a frame or a picture as large as its room allows.

use std::sync::Arc;

use eframe::egui::{ColorImage, Image, Painter, Pos2, Rect, Sense, TextureHandle, TextureOptions, Ui, Vec2, vec2};
use image::{RgbImage, imageops};

use super::theme;
use crate::app::LiveFrame;
use crate::imaging::{Area, Pixel};

/// A texture that is more than so many times its size on the screen would shimmer, so it is shrunk first.
const MOST_OVERSIZE: f32 = 1.7;

#[derive(Clone)]
pub(super) enum Shown {
    /// Only the game is shown, where it has been found.
    Live(Arc<LiveFrame>),
    Whole(Arc<LiveFrame>),
    Colours(Arc<RgbImage>),
}

/// Keeps the texture of what it showed last.
#[derive(Default)]
pub(super) struct PictureView(Option<(Shown, Vec2, TextureHandle)>);

/// A picture on the screen, to draw on in the pixels of its source.
pub(super) struct Canvas {
    pub(super) painter: Painter,
    pub(super) rect: Rect,
    area: Area,
}

impl Shown {
    /// The largest size that has its shape.
    pub(super) fn size_within(&self, room: Vec2) -> Vec2 {
        let area = self.area();
        let whole = vec2(area.width(), area.height()).max(Vec2::splat(1.0));
        whole * (room / whole).min_elem()
    }

    fn area(&self) -> Area {
        match self {
            Self::Live(live) => {
                let (whole, part) =
                    (live.frame.area(), live.game_area().or(live.layout.map(|found| found.grid.bounds())));
                part.map_or(whole, |part| Area {
                    left: part.left.max(0.0).floor(),
                    top: part.top.max(0.0).floor(),
                    right: part.right.min(whole.right).floor(),
                    bottom: part.bottom.min(whole.bottom).floor(),
                })
            }
            Self::Whole(live) => live.frame.area(),
            Self::Colours(image) => {
                Area::between(Pixel::default(), Pixel::new(image.width() as f32, image.height() as f32))
            }
        }
    }

    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Live(own), Self::Live(other)) | (Self::Whole(own), Self::Whole(other)) => Arc::ptr_eq(own, other),
            (Self::Colours(own), Self::Colours(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }

    fn texture_for(&self, pixels: Vec2) -> ColorImage {
        let is_too_large = self.area().width() > MOST_OVERSIZE * pixels.x;
        let (width, height) = ((pixels.x as u32).max(1), (pixels.y as u32).max(1));
        let size = |(width, height): (u32, u32)| [width as usize, height as usize];
        match self {
            Self::Live(live) | Self::Whole(live) => {
                let whole = live.frame.cut(self.area()).unwrap_or_else(|| live.frame.clone()).into_image();
                let image = if is_too_large { imageops::thumbnail(&whole, width, height) } else { whole };
                ColorImage::from_gray(size(image.dimensions()), &image)
            }
            Self::Colours(whole) if is_too_large => {
                ColorImage::from_rgb(size((width, height)), &imageops::thumbnail(&**whole, width, height))
            }
            Self::Colours(whole) => ColorImage::from_rgb(size(whole.dimensions()), whole),
        }
    }
}

impl PictureView {
    /// Takes the whole width and `height`, and lies in the middle of that.
    pub(super) fn show(&mut self, ui: &mut Ui, source: Shown, height: f32) -> Canvas {
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        self.paint(ui, source, room)
    }

    pub(super) fn paint(&mut self, ui: &Ui, source: Shown, room: Rect) -> Canvas {
        let area = source.area();
        let rect = Rect::from_center_size(room.center(), source.size_within(room.size()));
        let largest = ui.input(|input| input.max_texture_side) as f32 / MOST_OVERSIZE;
        let pixels = (rect.size() * ui.pixels_per_point()).round().min(Vec2::splat(largest));
        self.0.take_if(|(shown, shown_pixels, _)| !shown.is(&source) || *shown_pixels != pixels);
        let (.., texture) = self.0.get_or_insert_with(|| {
            let texture = ui.ctx().load_texture("picture", source.texture_for(pixels), TextureOptions::LINEAR);
            (source, pixels, texture)
        });
        Image::new((texture.id(), rect.size())).corner_radius(theme::CORNER).paint_at(ui, rect);
        Canvas { painter: ui.painter_at(rect), rect, area }
    }
}

impl Canvas {
    pub(super) fn points(&self, pixels: f32) -> f32 {
        pixels * self.rect.width() / self.area.width()
    }

    pub(super) fn place(&self, at: Pixel) -> Pos2 {
        self.rect.min + vec2(self.points(at.x - self.area.left), self.points(at.y - self.area.top))
    }

    pub(super) fn rect_of(&self, area: Area) -> Rect {
        Rect::from_min_max(self.place(Pixel::new(area.left, area.top)), self.place(Pixel::new(area.right, area.bottom)))
    }

    /// The inverse of `place`.
    pub(super) fn pixel(&self, at: Pos2) -> Pixel {
        let offset = (at - self.rect.min) / self.points(1.0);
        Pixel::new(self.area.left + offset.x, self.area.top + offset.y)
    }
}
