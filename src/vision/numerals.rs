//! Reads the numbers on square tiles, a digit at a time, and tells a gap and a sliding tile from one that is covered.

mod gap;
mod rimless;
mod sliding;

use std::sync::LazyLock;

use image::{GrayImage, Luma};

use super::grid::Grid;
use super::look::{Match, Matcher, Placement};
use super::numeric::median;
use super::occluded::{OccludedTile, Trial, most_inked};
use super::patch::Patch;
use super::profile::{Boards, GlyphBitmap, Look};
use super::sides::Square;
use super::tiles::{
    AMONG_ALL_TILES, AMONG_LIKE_TILES, Ink, ONE_CUE_CONFIDENCE, Tile, TileCrop, Tiles, may_be_occluded,
};
use crate::imaging::{Brush, Frame, Pitches, Pixel, Typeface};

// Lengths are in pitches.

/// The height of a digit's template. The game's digits are 0.17 to 0.21 high.
const DIGIT_HEIGHT: f32 = 0.19;
/// The distance between the centres of two digits, which is also the width of each digit's box.
const DIGIT_WIDTH: f32 = 0.143;
/// The radius of the patch cut from a tile. It holds two digits, with room for an error in the grid.
const REACH: f32 = 0.25;
/// How far a number may be from its usual position on a tile, plus one pixel, and still count as at rest.
const SHIFT_SLACK: f32 = 0.04;
/// The fraction by which a number's size may differ from the board's typical size. All are drawn alike, so a greater
/// difference means that something covers it.
const SIZE_SLACK: f32 = 0.25;
/// Likewise, the least contrast of an uncovered number, as a fraction of the typical contrast.
const LEAST_CONTRAST: f32 = 0.45;
/// The lead over the runner-up that a digit needs, as a fraction of what an arrow needs. It can be lower because one
/// misread digit fails the checksum, and only two errors that cancel out would pass.
const LEAD_NEEDED: f32 = 0.4;
/// If a single digit correlates this well, two digits are not tried: no pair matches a digit from 1 to 9 so well.
const PLAINLY_ONE_DIGIT: f32 = 0.9;
/// The least contrast of a mark in the gap, as a fraction of the numbers' contrast. Compression's noise has less.
const FAINTEST_MARK: f32 = 0.04;
/// The highest number on any board.
const HIGHEST_OF_ALL: u8 = 36;

/// A digit matcher for each typeface, the game's own first.
static MATCHERS: LazyLock<[Matcher; 2]> = LazyLock::new(|| [Typeface::Serif, Typeface::Bold].map(digits));

fn digits(typeface: Typeface) -> Matcher {
    const CELLS: u32 = 48;
    const BITMAP_REACH: f32 = 0.16;
    let bitmap = |digit: u8| {
        let (mut image, middle) = (GrayImage::new(CELLS, CELLS), CELLS as f32 / 2.0);
        let height = DIGIT_HEIGHT / BITMAP_REACH * middle;
        Brush::new(&mut image, Luma([255])).text(&digit.to_string(), typeface, Pixel::new(middle, middle), height);
        let ink: Vec<f32> = image.iter().map(|&grey| f32::from(grey) / 255.0).collect();
        GlyphBitmap::from_ink(&ink).expect("a digit has ink")
    };
    let (name, glyphs) = (format!("{typeface:?}"), (0..10).map(bitmap).collect());
    Matcher::new(Look { name, boards: Boards::Squares, reach: BITMAP_REACH, strength: 1.0, turns: false, glyphs })
}

/// Reads each cell of a grid. The gap has the value 0. A clear number may be too high for the grid, which is then only
/// a part of a board.
pub(crate) fn read(frame: &Frame, grid: &Grid) -> Tiles {
    let crops = crops(frame, grid);
    let highest = crops.len() as u8;
    let (matcher, matches) = best_matches(&crops, highest);
    let Some(typical) = Placement::typical(sure(&matches).map(|found| found.placement)) else {
        return Tiles { each: vec![Tile::UNREAD; crops.len()], inks: Vec::new() };
    };

    let judge = |found: Option<Match>| found.map_or(Tile::UNREAD, |found| judged(found, typical, grid));
    let mut each: Vec<Tile> = matches.iter().copied().map(judge).collect();
    doubt_spoilt_twins(&mut each, &matches);
    let number_near = |place: Pitches| {
        let found = number_in(&TileCrop::cut(frame, grid, grid.pixel(place), REACH).ink(), matcher, highest);
        found.filter(|_| judge(found).is_sure()).map(|found| place + found.placement.shift - typical.shift)
    };
    let clear: Vec<usize> = (0..each.len()).filter(|&cell| each[cell].is_sure()).collect();
    gap::mark(frame, grid, &crops, &mut each);
    sliding::mark(frame, grid, &number_near, &mut each);
    for (tile, crop) in each.iter_mut().zip(&crops).filter(|(tile, _)| !tile.is_sure() && !tile.is_moving) {
        let too_high = number_in(&crop.ink(), matcher, HIGHEST_OF_ALL).filter(|found| found.value > highest);
        if too_high.is_some_and(|found| !is_spoilt(found, &matches)) {
            *tile = judge(too_high);
        }
    }
    // Retry unsure tiles as occluded, for up to a row of them and one more: a pen stroke may run along a whole row.
    if let Some(&sample) = clear.first().filter(|_| may_be_occluded(&each, grid.width() as usize + 1)) {
        for (tile, crop) in each.iter_mut().zip(&crops).filter(|(tile, _)| !tile.is_sure()) {
            let occluded = OccludedTile::new(&crop.patch, crops[sample].patch.polarity(), typical, grid);
            *tile = number_under(&occluded, matcher, highest, typical, grid).unwrap_or(*tile);
        }
    }
    let ink = |cell: usize| Some(Ink { contrast: matches[cell]?.placement.contrast, fill: crops[cell].fill });
    let inks = clear.into_iter().filter_map(ink).collect();
    Tiles { each, inks }
}

/// Where a number is read twice, drops the reading that fits much worse. A faint pen can make a 3 of an 8.
fn doubt_spoilt_twins(each: &mut [Tile], matches: &[Option<Match>]) {
    for (tile, found) in each.iter_mut().zip(matches) {
        let Some(found) = found else { continue };
        let mut twins = sure(matches).filter(|other| other.value == found.value);
        if twins.any(|twin| AMONG_LIKE_TILES.is_exceeded(found.score, twin.score)) {
            *tile = Tile::UNREAD;
        }
    }
}

/// Whether a number fits much worse than the board's typical one.
fn is_spoilt(found: Match, matches: &[Option<Match>]) -> bool {
    let typical_score = median(sure(matches).map(|other| other.score));
    typical_score.is_none_or(|typical| AMONG_ALL_TILES.is_exceeded(found.score, typical))
}

/// The cells that were read although something lies on them: the occluded numbers, and a gap with ink in it.
pub(crate) fn marked(frame: &Frame, grid: &Grid, tiles: &Tiles) -> Vec<usize> {
    let contrast = median(tiles.inks.iter().map(|ink| ink.contrast)).unwrap_or_default();
    let has_ink =
        |cell: usize| TileCrop::cut(frame, grid, grid.tiles()[cell], REACH).ink().peak() > FAINTEST_MARK * contrast;
    let mut marked = tiles.occluded();
    if let Some(gap) = tiles.sure_values().iter().position(|&value| value == Some(0))
        && has_ink(gap)
    {
        marked.push(gap);
    }
    marked
}

/// Whether a cell has a tile's outline, of which one side may be clipped.
pub(crate) fn has_outline(frame: &Frame, grid: &Grid, cell: usize) -> bool {
    Square::new(frame, grid.tiles()[cell], grid.scale).sides_shown() >= 3
}

/// Whether most cells of a grid show a number.
pub(crate) fn are_on(frame: &Frame, grid: &Grid) -> bool {
    let crops = crops(frame, grid);
    2 * sure(&best_matches(&crops, crops.len() as u8).1).count() > crops.len()
}

fn crops(frame: &Frame, grid: &Grid) -> Vec<TileCrop> {
    grid.tiles().into_iter().map(|centre| TileCrop::cut(frame, grid, centre, REACH)).collect()
}

fn sure(matches: &[Option<Match>]) -> impl Iterator<Item = &Match> + Clone {
    matches.iter().flatten().filter(|&&found| Tile::from_match(found).is_sure())
}

/// Matches each tile in the game's own typeface, or in the other if the first leaves many unread and the other reads
/// more.
fn best_matches(crops: &[TileCrop], highest: u8) -> (&'static Matcher, Vec<Option<Match>>) {
    let read_with =
        |matcher| (matcher, crops.iter().map(|crop| number_in(&crop.ink(), matcher, highest)).collect::<Vec<_>>());
    let usual = read_with(&MATCHERS[0]);
    if 3 * sure(&usual.1).count() >= 2 * crops.len() {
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

/// Reads an occluded tile: of the numbers that match, the one with the most ink, if it stands clear.
fn number_under(
    occluded: &OccludedTile,
    matcher: &Matcher,
    highest: u8,
    typical: Placement,
    grid: &Grid,
) -> Option<Tile> {
    let strokes_of = |number: u8| {
        let digits = if number < 10 { vec![(number, 0.0)] } else { vec![(number / 10, -0.5), (number % 10, 0.5)] };
        digits.into_iter().flat_map(|(digit, place)| {
            matcher.strokes(digit, 10).map(move |point| point + Pitches::new(place * DIGIT_WIDTH, 0.0))
        })
    };
    let try_number =
        |number: u8| occluded.try_glyph(number, strokes_of(number), |ink| number_in(ink, matcher, highest));
    let shows = |trial: &Trial| {
        trial
            .found
            .is_some_and(|found| Tile::from_match(found).is_sure() && stands_like(found.placement, typical, grid))
    };
    let shown: Vec<Trial> = (1..=highest).map(try_number).filter(shows).collect();
    let value = most_inked(&shown)?;
    let strokes: Vec<Pitches> = strokes_of(value).collect();
    if !occluded.stands_clear(&strokes) {
        return None;
    }
    Some(Tile { value, confidence: ONE_CUE_CONFIDENCE, is_occluded: true, ..Tile::UNREAD })
}

/// Accepts a match only if its contrast, size and position are like those of the board's other numbers.
fn judged(found: Match, typical: Placement, grid: &Grid) -> Tile {
    let is_clear = found.placement.contrast >= LEAST_CONTRAST * typical.contrast;
    if is_clear && stands_like(found.placement, typical, grid) { Tile::from_match(found) } else { Tile::UNREAD }
}

fn stands_like(own: Placement, typical: Placement, grid: &Grid) -> bool {
    (own.size / typical.size - 1.0).abs() <= SIZE_SLACK
        && (own.shift - typical.shift).longer_side() <= SHIFT_SLACK + 1.0 / grid.pitch()
}
