use std::path::Path;

use image::{GrayImage, Luma, imageops};
use proptest::prelude::*;

use super::*;
use crate::imaging::{Brush, Pixel, Typeface, mix};
use crate::practice::draw_pointer;
use crate::testing::seeded;

fn button(text: &str, digit_height: f32) -> GrayImage {
    let mut image = GrayImage::from_pixel(30 * digit_height as u32, 3 * digit_height as u32, Luma([47]));
    let centre = Pixel::new(image.width() as f32 / 2.0, image.height() as f32 / 2.0);
    Brush::new(&mut image, Luma([255])).text(text, Typeface::Bold, centre, digit_height);
    image
}

fn number_in(image: GrayImage) -> Option<u64> {
    read(&Frame::new(image))
}

/// Each picture in a folder of scripts/digits/samples.py, as its name, its number and what is read.
fn read_folder(folder: &Path) -> Vec<(String, Option<u64>, Option<u64>)> {
    let labels = std::fs::read_to_string(folder.join("labels.tsv")).unwrap();
    let row = |row: &str| {
        let (file, number) = row.split_once('\t').unwrap();
        (file.to_owned(), parse(number), read(&Frame::open(folder.join(file)).unwrap()))
    };
    labels.lines().map(row).collect()
}

#[test]
fn a_number_is_read_anywhere_in_the_line_at_any_size_and_in_any_theme() {
    let captions = [
        ("Great! Claim 1170 stars.", 1170),
        ("8 stars won", 8),
        ("Reward: 245963", 245_963),
        ("Take 2.3e6 now", 2_300_000),
    ];
    for (text, number) in captions {
        for height in [11.0, 18.0, 40.0] {
            let mut image = button(text, height);
            assert_eq!(number_in(image.clone()), Some(number), "{text} at {height}");
            imageops::invert(&mut image);
            assert_eq!(number_in(image), Some(number), "{text} at {height}, dark on light");
        }
    }
}

#[test]
fn a_line_without_exactly_one_whole_number_has_none() {
    for text in ["I Give Up!", "SO Ill BIZ", "3 of 12", "Claim 1,170 stars", "Claim 1.170 stars", "Claim 007", ""] {
        assert_eq!(number_in(button(text, 14.0)), None, "{text}");
    }
    assert_eq!(number_in(button("Great! Claim 859 stars.", 5.0)), None);
}

#[test]
fn a_number_that_is_partly_hidden_is_not_guessed() {
    let whole = button("Great! Claim 36331 stars.", 14.0);
    for x in (0..whole.width()).step_by(3) {
        let mut marked = whole.clone();
        draw_pointer(&mut marked, Pixel::new(x as f32, 12.0), 24.0);
        let cut = imageops::crop_imm(&whole, 0, 0, x + 1, whole.height()).to_image();
        // Android's Show taps.
        let (mut dotted, dot) = (whole.clone(), Pixel::new(x as f32, 21.0));
        let under_dot =
            dotted.enumerate_pixels_mut().filter(|(x, y, _)| Pixel::new(*x as f32, *y as f32).distance(dot) < 15.0);
        under_dot.for_each(|(_, _, Luma([grey]))| *grey = mix(*grey, 255, 0.55));
        let numbers = [marked, cut, dotted].map(number_in);
        assert!(numbers.iter().all(|number| matches!(number, None | Some(36331))), "{numbers:?} at {x}");
    }
}

#[test]
fn numbers_parse_only_as_the_game_writes_them() {
    for (text, number) in
        [("859", 859), ("2.3e6", 2_300_000), ("1e7", 10_000_000), ("1.234e19", 12_340_000_000_000_000_000)]
    {
        assert_eq!(parse(text), Some(number));
    }
    for text in ["", "0", "08", "2.3", "2e", "e6", ".5e3", "2.345e1", "9e19", "2e99", "1?", "1_2", "1e2e3"] {
        assert_eq!(parse(text), None, "{text}");
    }
}

#[test]
fn the_chance_of_symbols_sums_over_their_placings() {
    let column = |chances: &[(usize, f32)]| {
        std::array::from_fn(|symbol| chances.iter().find(|chance| chance.0 == symbol).map_or(0.0, |chance| chance.1))
    };
    let columns =
        [column(&[(7, 1.0)]), column(&[(7, 0.75), (BLANK, 0.25)]), column(&[(7, 1.0)]), column(&[(WORDS, 1.0)])];
    assert_eq!([&[7][..], &[7, 7], &[8]].map(|symbols| probability_of(symbols, &columns)), [0.75, 0.25, 0.0]);
}

#[test]
fn captions_in_unseen_fonts_and_many_scripts_are_read() {
    let rows = read_folder(Path::new("tests/fixtures/captions"));
    assert!(rows.iter().all(|(_, number, read)| read.is_none() || read == number), "{rows:?}");
    assert!(rows.len() >= 20 && rows.iter().filter(|(_, number, read)| number != read).count() <= 2, "{rows:?}");
}

#[test]
#[ignore = "needs pictures from scripts/digits/samples.py: set ARROWBOT_CAPTIONS to their folder"]
fn many_captions() {
    let rows =
        read_folder(Path::new(&std::env::var_os("ARROWBOT_CAPTIONS").expect("ARROWBOT_CAPTIONS names a folder")));
    let mut groups = std::collections::BTreeMap::<&str, [usize; 4]>::new();
    for (file, number, read) in &rows {
        let outcome = match (number, read) {
            (None, None) => 0,
            (_, None) => 2,
            _ if number == read => 1,
            _ => 3,
        };
        groups.entry(file.split('-').next().unwrap()).or_default()[outcome] += 1;
        if outcome == 3 {
            println!("{file}: {read:?}, not {number:?}");
        }
    }
    println!("rightly no number, right, unread, wrong: {groups:?}");
    assert!(groups.values().all(|counts| 1000 * counts[3] <= counts.iter().sum()));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn noise_of_any_size_holds_no_number(width in 1..300_u32, height in 1..40_u32, density in 1..255_u8, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let is_inside = |x, y| (2..width.saturating_sub(2)).contains(&x) && (2..height.saturating_sub(2)).contains(&y);
        let speck = |x, y| Luma([if is_inside(x, y) && random.u8(..) < density { random.u8(..) } else { 0 }]);
        prop_assert_eq!(number_in(GrayImage::from_fn(width, height, speck)), None);
    }
}
