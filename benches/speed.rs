//! The figures in docs/figures.md. Pictures come from the practice game, through the real binary.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;

use arrowbot::{Frame, Reader};
use criterion::{Criterion, criterion_group, criterion_main};
use image::{Rgba, RgbaImage, imageops};
use imageproc::drawing::{draw_filled_circle_mut, draw_hollow_circle_mut};
use imageproc::geometric_transformations::{Border, Interpolation, rotate_about_center};

fn arrowbot(words: &[&str]) {
    let output = Command::new(env!("CARGO_BIN_EXE_arrowbot")).args(words).output().expect("the binary runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// An Expert board as a phone would save it, in RGBA.
fn screenshot(size: &str, tiles: &str) -> PathBuf {
    saved(&["--difficulty", "expert", "--size", size, "--tiles", tiles])
}

fn saved(options: &[&str]) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("board{}.png", options.concat()));
    arrowbot(&[&["practice", "--seed", "1", "--screenshot", &path.to_string_lossy()], options].concat());
    open(&path).save(&path).expect("the screenshot is saved");
    path
}

fn open(path: &Path) -> RgbaImage {
    image::open(path).expect("the screenshot opens").into_rgba8()
}

fn frame(image: &RgbaImage) -> Frame {
    Frame::from_rgba(image.width(), image.height(), image).expect("the picture has pixels")
}

fn text() -> RgbaImage {
    imageops::crop_imm(&open(&screenshot("420x860", "arrows")), 0, 70, 420, 200).to_image()
}

/// The game among circles and windows full of text.
fn desktop() -> RgbaImage {
    let (mut desktop, mut random) =
        (RgbaImage::from_pixel(3840, 2160, Rgba([40, 70, 110, 255])), fastrand::Rng::with_seed(1));
    for _ in 0..200 {
        let (centre, radius) = ((random.i32(0..3840), random.i32(0..2160)), random.i32(5..200));
        draw_filled_circle_mut(&mut desktop, centre, radius, Rgba([random.u8(..); 4]));
        draw_hollow_circle_mut(&mut desktop, centre, radius, Rgba([255; 4]));
    }
    let text = text();
    (0..40).for_each(|copy| imageops::replace(&mut desktop, &text, copy % 4 * 420, copy / 4 * 200));
    imageops::replace(&mut desktop, &open(&screenshot("900x1950", "arrows")), 2300, 100);
    desktop
}

fn steps(criterion: &mut Criterion) {
    let reader = Reader::new();
    for tiles in ["arrows", "numbers"] {
        let phone = frame(&open(&screenshot("1080x2340", tiles)));
        let reading = reader.read(&phone).expect("the board is read");
        criterion.bench_function(&format!("read known geometry, {tiles}"), |timer| {
            timer.iter(|| reader.read_again(&phone, &reading))
        });
        criterion
            .bench_function(&format!("find and read 1080x2340, {tiles}"), |timer| timer.iter(|| reader.read(&phone)));
    }
    let phone = open(&screenshot("1080x2340", "arrows"));
    let turned = frame(&rotate_about_center(&phone, 0.08, Interpolation::Bilinear, Border::Replicate));
    reader.read(&turned).expect("the turned board is read");
    criterion.bench_function("find and read 1080x2340, turned", |timer| timer.iter(|| reader.read(&turned)));
    let mut page = phone.clone();
    imageops::tile(&mut page, &text());
    let page = frame(&page);
    criterion.bench_function("refuse 1080x2340 of text", |timer| timer.iter(|| reader.read(&page)));
    let desktop = frame(&desktop());
    let board = reader.read(&desktop).expect("the board is read").board();
    criterion.bench_function("find and read 3840x2160", |timer| timer.iter(|| reader.read(&desktop)));
    criterion.bench_function("solve Expert", |timer| timer.iter(|| black_box(&board).solve()));
}

fn whole_processes(criterion: &mut Criterion) {
    let large = screenshot("1440x3120", "arrows");
    let torus = saved(&["--game", "torus", "--difficulty", "hard", "--size", "1440x3120"]);
    let reds = "R".repeat(498);
    let (start, goal) = (format!("{reds}YB"), format!("BY{reds}"));
    let commands: [(&str, &[&str]); 5] = [
        ("solve 1440x3120 PNG", &["solve", &large.to_string_lossy()]),
        ("solve 1440x3120 PNG, 6x6 Torus", &["solve", "--game", "any", &torus.to_string_lossy()]),
        ("mudcraft, farthest map", &["extra", "mudcraft", "--to", "4,12,13,17,19"]),
        ("rack, longest path", &["extra", "rack", "YYYYYYYBRRRRRRR", "--longest"]),
        ("rack, 500 balls", &["extra", "rack", &start, "--target", &goal, "--longest", "--count"]),
    ];
    let mut group = criterion.benchmark_group("process");
    for (name, words) in commands {
        group.sample_size(20).bench_function(name, |timer| timer.iter(|| arrowbot(words)));
    }
}

criterion_group!(benches, steps, whole_processes);
criterion_main!(benches);
