//! Repairs the damage that a picture file commonly suffers on its way from a phone, where that can be done losslessly.

/// How many bytes at the start of a file are searched for a signature. That allows for a warning printed before it.
pub(super) const SIGNATURE_SEARCH_BYTES: usize = 4096;
const PNG_NAME: &[u8] = b"\x89PNG";
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// The only control character of the PNG signature that survives conversion to text.
const END_OF_TEXT: u8 = 0x1a;
/// How many bytes from "PNG" onwards are searched for that character.
const PNG_HEADER: usize = 10;
const PNG_END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";
/// The bytes that a chunk takes besides its data: length, name and checksum.
const PNG_CHUNK_OVERHEAD: usize = 12;
/// What a line feed may have become. `adb shell` adds a carriage return to each, and on Windows a second one.
const LINE_ENDS: [&[u8]; 3] = [b"\r\r\n", b"\r\n", b"\n"];
const JPEG_START: &[u8] = b"\xff\xd8\xff";
const JPEG_END: &[u8] = b"\xff\xd9";
/// How many filler bytes to append to a JPEG that has no end marker: enough that missing data in its last block changes
/// the decoded picture.
const JPEG_FILLER_BYTES: usize = 4;

fn position(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    bytes[..bytes.len().min(SIGNATURE_SEARCH_BYTES)].windows(wanted.len()).position(|window| window == wanted)
}

/// Whether a file's start is that of a PNG or a JPEG that has been turned into text, which cannot be undone.
pub(super) fn was_saved_as_text(start: &[u8]) -> bool {
    // Dropping the zero bytes turns UTF-16 into plain ASCII.
    let letters: Vec<u8> = start.iter().copied().filter(|&byte| byte != 0).collect();
    let has = |word: &[u8]| position(&letters, word).is_some();
    let is_wide = start.starts_with(b"\xff\xfe");
    // Only text may come before the signature. Other binary formats can embed a picture, but have zero bytes before it.
    let follows_text = |word: &[u8]| is_wide || position(start, word).is_some_and(|at| !start[..at].contains(&0));
    let png_header = position(&letters, b"PNG")
        .and_then(|at| letters[at..].iter().take(PNG_HEADER).position(|&byte| byte == END_OF_TEXT));
    png_header.is_some() && has(b"IHDR") && follows_text(b"PNG") || is_wide && has(b"JFIF")
}

/// The offset of a PNG's signature, and the line ending that each of its line feeds has become.
fn png_start(bytes: &[u8]) -> Option<(usize, &'static [u8])> {
    let start = position(bytes, PNG_NAME).filter(|&start| !bytes[..start].contains(&0))?;
    let fits = |end: &&[u8]| bytes[start..].starts_with(&[PNG_NAME, b"\r", end, b"\x1a", end].concat());
    Some((start, LINE_ENDS.into_iter().find(fits)?))
}

pub(super) fn may_help(start: &[u8]) -> bool {
    start.starts_with(JPEG_START) || png_start(start).is_some()
}

fn with_line_feeds(bytes: &[u8], line_end: &[u8]) -> Vec<u8> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines
        .flat_map(|line| line.strip_suffix(line_end).map_or([line, b""], |rest| [rest, b"\n"]))
        .flatten()
        .copied()
        .collect()
}

/// The line ending that every line feed of a JPEG has been converted to, or `None` if they are unchanged. In an intact
/// JPEG, many line feeds follow bytes other than a carriage return.
pub(super) fn converted_jpeg_line_end(bytes: &[u8]) -> Option<&'static [u8]> {
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"));
    let ends_all = |end: &&[u8]| lines().all(|line| line.ends_with(end));
    (bytes.starts_with(JPEG_START) && lines().next().is_some())
        .then(|| LINE_ENDS.into_iter().find(ends_all))?
        .filter(|end| end.len() > 1)
}

pub(super) fn jpeg_with_line_feeds(bytes: Vec<u8>) -> Vec<u8> {
    converted_jpeg_line_end(&bytes).map(|end| with_line_feeds(&bytes, end)).unwrap_or(bytes)
}

/// Repairs a PNG: drops any warning before it, restores its line feeds, and adds an end marker.
pub(super) fn png(bytes: &[u8]) -> Option<Vec<u8>> {
    let (start, line_end) = png_start(bytes)?;
    let mut png = with_line_feeds(&bytes[start..], line_end);
    let after = |&chunk: &usize| {
        let length = u32::from_be_bytes(*png.get(chunk..)?.first_chunk()?) as usize;
        (chunk + PNG_CHUNK_OVERHEAD).checked_add(length).filter(|&end| end <= png.len())
    };
    png.truncate(std::iter::successors(Some(PNG_SIGNATURE.len()), after).last()?);
    // If pixels are missing too, the decoder still notices.
    png.extend(PNG_END);
    Some(png)
}

/// Two copies of a JPEG, each with a different filler and an end marker appended. They decode to the same picture only
/// if no image data was missing.
pub(super) fn jpegs_with_end_marker(bytes: &[u8]) -> Option<[Vec<u8>; 2]> {
    let kept = bytes.starts_with(JPEG_START).then(|| bytes.strip_suffix(&JPEG_END[..1]).unwrap_or(bytes))?;
    Some([0x12, 0xb5].map(|filler| [kept, &[filler; JPEG_FILLER_BYTES], JPEG_END].concat()))
}
