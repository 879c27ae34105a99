use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, imageops};
use proptest::prelude::*;

use super::*;
use crate::games::arrow::{Board, Difficulty, Reader};
use crate::messages::Explain;
use crate::practice::{Painter, Style, View};
use crate::testing::seeded;

fn sample() -> (Board, DynamicImage) {
    let board = Board::scrambled(Difficulty::Expert, &mut fastrand::Rng::with_seed(1));
    (board, Painter::new(Style::default()).draw(&View::of(&board)).image().clone().into())
}

fn encoded(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn frame(bytes: &[u8]) -> Result<Frame, DecodeError> {
    Picture::decode(Cursor::new(bytes)).map(|picture| picture.frame())
}

#[test]
fn every_format_and_pixel_form_gives_the_board() {
    let (board, image) = sample();
    let mut clear = image.to_rgba8();
    clear.pixels_mut().for_each(|pixel| pixel.0[3] = 0);
    let png_forms = [
        image.clone(),
        clear.into(),
        image.to_luma_alpha8().into(),
        image.to_luma16().into(),
        image.to_rgba16().into(),
    ];
    let files = png_forms.iter().map(|form| encoded(form, ImageFormat::Png));
    // A grey BMP is stored with a palette.
    let others =
        FORMATS.into_iter().flat_map(|format| [encoded(&image, format), encoded(&image.to_rgb8().into(), format)]);
    for bytes in files.chain(others) {
        assert_eq!(Reader::new().read(&frame(&bytes).unwrap()).unwrap().board(), board);
    }
}

#[test]
fn exif_orientation_is_honoured() {
    let (_, image) = sample();
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    let turn_clockwise = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    encoder.set_exif_metadata(turn_clockwise.to_vec()).unwrap();
    imageops::rotate270(&image.to_luma8()).write_with_encoder(encoder).unwrap();
    let reading = Reader::new().read(&frame(&bytes).unwrap()).unwrap();
    assert!(reading.button().unwrap().distance(Style::default().places(Difficulty::Expert).button.centre()) < 5.0);
}

#[test]
fn a_cut_file_is_refused_in_every_format() {
    for format in FORMATS {
        let bytes = encoded(&sample().1.to_rgb8().into(), format);
        for kept in [20, bytes.len() / 2, bytes.len() * 19 / 20] {
            assert!(matches!(frame(&bytes[..kept]), Err(DecodeError::Damaged)), "{format:?} cut to {kept}");
        }
    }
}

#[test]
fn a_picture_that_lacks_only_its_end_marker_is_read() {
    for (format, marker_length) in [(ImageFormat::Png, 12), (ImageFormat::Jpeg, 2)] {
        let bytes = encoded(&sample().1.to_rgb8().into(), format);
        for missing in 1..=marker_length {
            assert_eq!(frame(&bytes[..bytes.len() - missing]).ok(), frame(&bytes).ok(), "{format:?} less {missing}");
        }
    }
}

#[test]
fn what_adb_does_to_a_png_is_undone() {
    let bytes = encoded(&sample().1, ImageFormat::Png);
    let warned = [b"[Warning] Multiple displays were found, but no display id was specified!\n", &bytes[..]].concat();
    for line_end in [&b"\n"[..], b"\r\n", b"\r\r\n"] {
        for sent in [&bytes, &warned] {
            let received = sent.split(|&byte| byte == b'\n').collect::<Vec<&[u8]>>().join(line_end);
            assert_eq!(frame(&received).ok(), Some(frame(&bytes).unwrap()));
            assert!(matches!(frame(&received[..received.len() / 2]), Err(DecodeError::Damaged)));
        }
    }
}

#[test]
fn a_jpeg_gets_its_line_ends_back_too() {
    let bytes = encoded(&sample().1, ImageFormat::Jpeg);
    for line_end in [&b"\r\n"[..], b"\r\r\n"] {
        let received = bytes.split(|&byte| byte == b'\n').collect::<Vec<&[u8]>>().join(line_end);
        assert_eq!(frame(&received).ok(), Some(frame(&bytes).unwrap()));
    }
}

#[test]
fn a_picture_that_was_saved_as_text_is_named() {
    let bytes = encoded(&sample().1, ImageFormat::Png);
    let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\n', "\r\n");
    let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let unix: Vec<u8> = bytes.iter().copied().filter(|&byte| byte != b'\r').collect();
    for spoilt in [text.as_bytes(), &wide, &unix] {
        assert!(matches!(frame(spoilt), Err(DecodeError::SavedAsText)));
    }
}

#[test]
fn other_files_are_named_for_what_they_are() {
    assert!(matches!(frame(b""), Err(DecodeError::Empty)));
    assert!(matches!(frame(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"), Err(DecodeError::Heic)));
    assert!(matches!(frame(b"A PNG begins with IHDR."), Err(DecodeError::OtherFormat)));
    assert!(matches!(frame(b"\x89PNG\r\n\x1a\n\0\0\0\x04CgBIP\0 \x06,\xb8wf\0\0\0\rIHDR"), Err(DecodeError::ApplePng)));
    assert!(matches!(frame(b"GIF89a......"), Err(DecodeError::OtherFormat)));
}

#[test]
fn a_huge_picture_is_refused_from_its_header() {
    let mut bmp = encoded(&RgbImage::new(4, 4).into(), ImageFormat::Bmp);
    bmp[18..26].copy_from_slice([9000_u32, 8000].map(u32::to_le_bytes).as_flattened());
    assert!(matches!(frame(&bmp), Err(DecodeError::TooLarge(9000, 8000))));
    assert!(matches!(frame(b"\xff\xd8\xff\xc0\0\x11\x08\x1f\x40\x23\x28"), Err(DecodeError::TooLarge(9000, 8000))));
}

#[test]
fn a_64_megapixel_camera_is_within_the_limit_and_a_lack_of_memory_is_named() {
    assert!(check_size(9248, 6936).is_ok() && check_size(9280, 6944).is_ok());
    assert!(matches!(check_memory(1 << 62), Err(DecodeError::TooLittleMemory)));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_damage_gives_a_frame_or_a_reason(format in 0..4_usize, changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..6)) {
        let small = RgbImage::from_fn(24, 16, |x, y| image::Rgb([(x * y) as u8, x as u8, y as u8]));
        let mut bytes = encoded(&small.into(), FORMATS[format]);
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        match frame(&bytes) {
            Ok(frame) => prop_assert!(u64::from(frame.width()) * u64::from(frame.height()) <= MOST_PIXELS),
            Err(cause) => prop_assert!(cause.problem().advice.ends_with('.')),
        }
    }
}
