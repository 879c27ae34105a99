//! Mends what commonly happens to a picture on its way from a phone, where that loses nothing.

/// A warning in front of a picture is no longer.
pub(super) const LONGEST_START: usize = 4096;
const PNG_NAME: &[u8] = b"\x89PNG";
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const PNG_END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";
/// A chunk's length, name and checksum.
const PNG_CHUNK_FRAME: usize = 12;
const JPEG_START: &[u8] = b"\xff\xd8\xff";
const JPEG_END: &[u8] = b"\xff\xd9";
/// More than the last block of a JPEG can lack without showing.
const JPEG_FILLER_BYTES: usize = 4;

fn position(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    bytes[..bytes.len().min(LONGEST_START)].windows(wanted.len()).position(|window| window == wanted)
}

/// Whether a file's start is that of a PNG or a JPEG that has been turned into text, which cannot be undone.
pub(super) fn was_saved_as_text(start: &[u8]) -> bool {
    // Without its zeros, UTF-16 has the same letters as any other text.
    let letters: Vec<u8> = start.iter().copied().filter(|&byte| byte != 0).collect();
    let has = |word: &[u8]| position(&letters, word).is_some();
    let is_wide = start.starts_with(b"\xff\xfe");
    // Other formats can hold a picture, but have zeros of their own before it.
    let follows_text = |word: &[u8]| is_wide || position(start, word).is_some_and(|at| !start[..at].contains(&0));
    has(b"IHDR") && has(b"PNG") && follows_text(b"PNG") || is_wide && has(b"JFIF")
}

/// Where a PNG begins, and the line end that stands for each of its line feeds.
fn png_start(bytes: &[u8]) -> Option<(usize, &'static [u8])> {
    let start = position(bytes, PNG_NAME).filter(|&start| !bytes[..start].contains(&0))?;
    // `adb shell` adds a carriage return to each line feed, and on Windows another.
    let line_ends: [&[u8]; 3] = [b"\n", b"\r\n", b"\r\r\n"];
    let fits = |end: &&[u8]| bytes[start..].starts_with(&[PNG_NAME, b"\r", end, b"\x1a", end].concat());
    Some((start, line_ends.into_iter().find(fits)?))
}

pub(super) fn may_help(start: &[u8]) -> bool {
    start.starts_with(JPEG_START) || png_start(start).is_some()
}

/// A PNG with no warning in front, its own line ends, and an end marker.
pub(super) fn png(bytes: &[u8]) -> Option<Vec<u8>> {
    let (start, line_end) = png_start(bytes)?;
    let lines = bytes[start..].split_inclusive(|&byte| byte == b'\n');
    let mut png = Vec::with_capacity(bytes.len());
    for line in lines {
        match line.strip_suffix(line_end) {
            Some(rest) => png.extend(rest.iter().chain(b"\n")),
            None => png.extend(line),
        }
    }
    let after = |&chunk: &usize| {
        let length = u32::from_be_bytes(*png.get(chunk..)?.first_chunk()?) as usize;
        (chunk + PNG_CHUNK_FRAME).checked_add(length).filter(|&end| end <= png.len())
    };
    png.truncate(std::iter::successors(Some(PNG_SIGNATURE.len()), after).last()?);
    // If pixels are missing too, the decoder still notices.
    png.extend(PNG_END);
    Some(png)
}

/// A JPEG with an end marker, after two different fillers. Only if none of it was missing do both give one picture.
pub(super) fn ended_jpegs(bytes: &[u8]) -> Option<[Vec<u8>; 2]> {
    let kept = bytes.starts_with(JPEG_START).then(|| bytes.strip_suffix(&JPEG_END[..1]).unwrap_or(bytes))?;
    Some([0x12, 0xb5].map(|filler| [kept, &[filler; JPEG_FILLER_BYTES], JPEG_END].concat()))
}
