//! Random looks and damage, for the sweeps that try each reader on thousands of frames.

use fastrand::Rng;
use image::GrayImage;

use super::damage::{self, between};
use super::marks::{self, Occlusion};
use crate::imaging::{Frame, Shape, Typeface};
use crate::practice::{Captions, Glyphs, Places, Style, Theme};

const CAPTIONS: [Captions; 3] = [
    Captions { give_up: "I Give Up!", claim: "Great! Claim {} stars." },
    Captions { give_up: "Stop", claim: "OK +{}" },
    Captions { give_up: "Ich gebe jetzt auf!", claim: "Gut gemacht! {} Sterne einfordern." },
];

pub(crate) fn random_style(random: &mut Rng, shape: Shape, least_pitch: f32) -> Style {
    let (low, high) = (random.u8(150..200), random.u8(225..=255));
    let background = random.u8(215..=255);
    let (first_fill, last_fill) = if random.bool() { (low, high) } else { (high, low) };
    let unknown_light = Theme {
        background,
        first_fill,
        last_fill,
        plain: random.u8(215..=255),
        rim: random.u8(90..140),
        border: random.u8(150..200),
        ink: random.u8(..50),
    };
    let theme = [Theme::STANDARD, Theme::DARK, unknown_light][random.usize(..3)];
    let numbers = Glyphs::Text { characters: "123456", typeface: Typeface::Serif, height: between(random, 0.2, 0.24) };
    let width = (least_pitch * between(random, 1.0, 1.65).powi(2) * shape.size().x).max(260.0);
    let size = ((width / 0.895 * between(random, 1.0, 1.3)).ceil() as u32, (width / 0.46).ceil() as u32);
    Style {
        size,
        theme,
        monochrome: random.bool(),
        glyphs: if random.bool() { Glyphs::Arrows } else { numbers },
        captions: CAPTIONS[random.usize(..3)],
        ..Style::default()
    }
}

/// A screenshot after whatever has happened to it, with words for each step.
pub(crate) struct Damaged {
    pub(crate) frame: Frame,
    /// What is drawn on its tiles.
    pub(crate) mark: Option<Occlusion>,
    pub(crate) steps: Vec<String>,
}

pub(crate) fn damaged(mut image: GrayImage, places: &Places, shrink: f32, random: &mut Rng) -> Damaged {
    let mut steps = vec![format!("tiles of {:.0} px", places.pitch * shrink)];
    let mut mark = (random.u8(..4) == 0).then(|| marks::draw(&mut image, places, shrink, random));
    if let Some(first) = mark.as_mut().filter(|_| random.u8(..12) == 0) {
        let second = marks::draw(&mut image, places, shrink, random);
        first.name += &format!(" and {}", second.name);
        first.touches_glyph |= second.touches_glyph;
    }
    steps.extend(mark.as_ref().map(|mark| mark.name.clone()));
    let mut happens = |random: &mut Rng, one_in: u8, what: &str| {
        (random.u8(..one_in) == 0).then(|| steps.push(what.to_owned())).is_some()
    };
    // With no button, a picture is taken as upright, so one is never both cropped and turned.
    if happens(random, 6, "cropped") {
        image = Frame::new(image)
            .cut(places.board.grown(between(random, 0.0, 0.3) * places.pitch))
            .unwrap()
            .image()
            .clone();
    } else if happens(random, 4, "turned") {
        image = damage::turned(&image, random.u8(1..4));
    }
    if shrink < 1.0 {
        image = damage::resized(&image, shrink, shrink * between(random, 1.0, 1.04));
    }
    if happens(random, 5, "desktop") {
        image = damage::on_desktop(&image, random);
    }
    if happens(random, 4, "blurred") {
        image = damage::blurred(&image, between(random, 0.4, 1.1));
    }
    if happens(random, 3, "toned") {
        damage::tone(&mut image, random);
    }
    if happens(random, 3, "JPEG") {
        image = damage::jpeg(&image, random.u8(50..95));
    }
    Damaged { frame: Frame::new(image), mark, steps }
}
