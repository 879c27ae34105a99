//! Reads the numbers on square tiles, a digit at a time, and tells a gap and a sliding tile from one that is covered.

mod gap;
mod rimless;
mod sliding;

use std::sync::LazyLock;

use image::{GrayImage, Luma};

use super::grid::Grid;
use super::look::{Match, Matcher, Placement};
use super::marked::{MarkedTile, Trial, most_inked};
use super::patch::Patch;
use super::profile::{Art, Boards, Look};
use super::tiles::{Face, Ink, ONE_WITNESS, Tile, Tiles, may_be_marked};
use crate::imaging::{Brush, Frame, Pitches, Pixel, Typeface};

// Lengths are in pitches.

/// The game's digits are 0.17 to 0.21 high. Two of them stand this far apart, each in a box of that width.
const DIGIT_HEIGHT: f32 = 0.19;
const DIGIT_WIDTH: f32 = 0.143;
/// It takes in two digits, with room for an error in the grid.
const REACH: f32 = 0.25;
/// A number that is this far from where the others stand on their tiles, and a pixel more, is not at rest.
const SHIFT_SLACK: f32 = 0.04;
/// All numbers of a board are drawn at one size and in one ink, so one that is off by this share in size, or has less
/// than this share of their contrast, has something over it.
const SIZE_SLACK: f32 = 0.25;
const LEAST_CONTRAST: f32 = 0.45;
/// One misread digit fails the checksum, and it takes two that undo each other to pass. So a digit needs only this share
/// of the lead over its rivals that an arrow does.
const LEAD_NEEDED: f32 = 0.4;
/// Two digits side by side do not correlate so well with any one from 1 to 9.
const PLAINLY_ONE_DIGIT: f32 = 0.9;

/// The game's own typeface first.
static MATCHERS: LazyLock<[Matcher; 2]> = LazyLock::new(|| [Typeface::Serif, Typeface::Bold].map(digits));

fn digits(typeface: Typeface) -> Matcher {
    const CELLS: u32 = 48;
    const ART_REACH: f32 = 0.16;
    let art = |digit: u8| {
        let (mut image, middle) = (GrayImage::new(CELLS, CELLS), CELLS as f32 / 2.0);
        let height = DIGIT_HEIGHT / ART_REACH * middle;
        Brush::new(&mut image, Luma([255])).text(&digit.to_string(), typeface, Pixel::new(middle, middle), height);
        let ink: Vec<f32> = image.iter().map(|&grey| f32::from(grey) / 255.0).collect();
        Art::from_ink(&ink).expect("a digit has ink")
    };
    let (name, glyphs) = (format!("{typeface:?}"), (0..10).map(art).collect());
    Matcher::new(Look { name, boards: Boards::Squares, reach: ART_REACH, strength: 1.0, turns: false, glyphs })
}

/// Each cell of a grid. A gap has the value 0.
pub(crate) fn read(frame: &Frame, grid: &Grid) -> Tiles {
    let faces = faces(frame, grid);
    let highest = faces.len() as u8;
    let (matcher, matches) = best_matches(&faces, highest);
    let Some(typical) = Placement::typical(sure(&matches).map(|found| found.placement)) else {
        return Tiles { each: vec![Tile::UNREAD; faces.len()], inks: Vec::new() };
    };

    let judge = |found: Option<Match>| found.map_or(Tile::UNREAD, |found| judged(found, typical, grid));
    let mut each: Vec<Tile> = matches.iter().copied().map(judge).collect();
    let number_near = |place: Pitches| {
        let found = number_in(&Face::cut(frame, grid, grid.pixel(place), REACH).ink(), matcher, highest);
        found.filter(|_| judge(found).is_sure()).map(|found| place + found.placement.shift - typical.shift)
    };
    let clear: Vec<usize> = (0..each.len()).filter(|&cell| each[cell].is_sure()).collect();
    gap::mark(frame, grid, &faces, &mut each);
    sliding::mark(frame, grid, &number_near, &mut each);
    // The stroke of a pen may run along a whole row.
    if let Some(&sample) = clear.first().filter(|_| may_be_marked(&each, grid.width() as usize + 1)) {
        let taken: Vec<u8> = clear.iter().map(|&cell| each[cell].value).collect();
        for (tile, face) in each.iter_mut().zip(&faces).filter(|(tile, _)| !tile.is_sure()) {
            let marked = MarkedTile::new(&face.patch, faces[sample].patch.polarity(), typical, grid);
            *tile = number_under(&marked, matcher, highest, typical, grid)
                .filter(|read| !taken.contains(&read.value))
                .unwrap_or(*tile);
        }
    }
    let ink = |cell: usize| Some(Ink { contrast: matches[cell]?.placement.contrast, fill: faces[cell].fill });
    let inks = clear.into_iter().filter_map(ink).collect();
    Tiles { each, inks }
}

/// Whether most cells of a grid show a number.
pub(crate) fn are_on(frame: &Frame, grid: &Grid) -> bool {
    let faces = faces(frame, grid);
    2 * sure(&best_matches(&faces, faces.len() as u8).1).count() > faces.len()
}

fn faces(frame: &Frame, grid: &Grid) -> Vec<Face> {
    grid.tiles().into_iter().map(|centre| Face::cut(frame, grid, centre, REACH)).collect()
}

fn sure(matches: &[Option<Match>]) -> impl Iterator<Item = &Match> + Clone {
    matches.iter().flatten().filter(|&&found| Tile::from_match(found).is_sure())
}

/// In the game's own typeface, unless that leaves many tiles unread and the other reads more.
fn best_matches(faces: &[Face], highest: u8) -> (&'static Matcher, Vec<Option<Match>>) {
    let read_with =
        |matcher| (matcher, faces.iter().map(|face| number_in(&face.ink(), matcher, highest)).collect::<Vec<_>>());
    let usual = read_with(&MATCHERS[0]);
    if 3 * sure(&usual.1).count() >= 2 * faces.len() {
        return usual;
    }
    std::cmp::max_by_key(read_with(&MATCHERS[1]), usual, |(_, matches)| sure(matches).count())
}

/// The number from 1 to `highest` that fits best, with one digit or with two.
fn number_in(ink: &Patch, matcher: &Matcher, highest: u8) -> Option<Match> {
    let one_digit = matcher.best(ink, 10).filter(|found| found.value > 0);
    let two_digits = || {
        let [left, right] = ink.halves(DIGIT_WIDTH)?;
        let (tens, units) = (matcher.best(&left, highest / 10 + 1)?, matcher.best(&right, 10)?);
        let (one, other) = (tens.placement, units.placement);
        let placement = Placement {
            shift: (one.shift + other.shift) * 0.5,
            size: (one.size + other.size) / 2.0,
            contrast: (one.contrast + other.contrast) / 2.0,
        };
        let (value, score, lead) =
            (10 * tens.value + units.value, tens.score.min(units.score), tens.lead.min(units.lead));
        (tens.value > 0).then_some(Match { value, score, lead, degrees_off: 0.0, placement })
    };
    let may_have_two = highest >= 10 && one_digit.is_none_or(|found| found.score < PLAINLY_ONE_DIGIT);
    let best =
        one_digit.into_iter().chain(may_have_two.then(two_digits).flatten()).max_by(|a, b| a.score.total_cmp(&b.score));
    best.filter(|found| found.value <= highest)
        .map(|found| Match { lead: (found.lead / LEAD_NEEDED).min(1.0), ..found })
}

/// Of the numbers that show under a mark, the likeliest. A wrong one is nearly always on another tile too.
fn number_under(marked: &MarkedTile, matcher: &Matcher, highest: u8, typical: Placement, grid: &Grid) -> Option<Tile> {
    let try_number = |number: u8| {
        let digits = if number < 10 { vec![(number, 0.0)] } else { vec![(number / 10, -0.5), (number % 10, 0.5)] };
        let strokes = digits.into_iter().flat_map(|(digit, place)| {
            matcher.strokes(digit, 10).map(move |point| point + Pitches::new(place * DIGIT_WIDTH, 0.0))
        });
        marked.try_sign(number, strokes, |ink| number_in(ink, matcher, highest))
    };
    let shows = |trial: &Trial| {
        trial
            .found
            .is_some_and(|found| Tile::from_match(found).is_sure() && stands_like(found.placement, typical, grid))
    };
    let shown: Vec<Trial> = (1..=highest).map(try_number).filter(shows).collect();
    Some(Tile { value: most_inked(&shown)?, confidence: ONE_WITNESS, is_marked: true, ..Tile::UNREAD })
}

/// Holds a number against the board's others.
fn judged(found: Match, typical: Placement, grid: &Grid) -> Tile {
    let is_clear = found.placement.contrast >= LEAST_CONTRAST * typical.contrast;
    if is_clear && stands_like(found.placement, typical, grid) { Tile::from_match(found) } else { Tile::UNREAD }
}

fn stands_like(own: Placement, typical: Placement, grid: &Grid) -> bool {
    (own.size / typical.size - 1.0).abs() <= SIZE_SLACK
        && (own.shift - typical.shift).longer_side() <= SHIFT_SLACK + 1.0 / grid.pitch()
}
