use super::*;
use crate::games::arrow::Difficulty;
use crate::games::{Minigames, SceneReader};
use crate::practice::{Painter, Style, View};
use crate::testing::{board, ms};

/// Judges ticking frames for 3 s, and then for 2 s ones of another size whose greys are multiplied by `brightness`.
fn obstacle_after(size: (u32, u32), brightness: f32, ticks_on: bool) -> Option<Obstacle> {
    let game = Minigames::default();
    let draw = |size, tick| {
        Painter::new(Style { size, ..Style::default() })
            .draw(&View { tick, ..View::of(&board(Difficulty::Easy, "012301230")) })
    };
    let mut interpreter = Interpreter::default();
    let mut judge = |frame: Frame, tenth: u32| {
        let scene = game.read(&frame, None).map_err(Obstacle::Refused);
        let sight = interpreter.interpret(Picture { frame: Some(&frame), scene, began: ms(100) * tenth, took: ms(0) });
        if let (Sight::Board(visible), 0) = (&sight, tenth) {
            interpreter.begin_board(visible);
        }
        sight.board().err()
    };
    (0..30).for_each(|tenth| assert_eq!(judge(draw((400, 816), tenth), tenth), None));
    (30..50).fold(None, |_, tenth| {
        let mut image = draw(size, if ticks_on { tenth } else { 29 }).into_image();
        image.iter_mut().for_each(|grey| *grey = (f32::from(*grey) * brightness) as u8);
        judge(Frame::new(image), tenth)
    })
}

#[test]
fn a_dialog_and_a_freeze_outlast_a_change_to_more_detail_but_not_to_another_window() {
    assert_eq!(obstacle_after((600, 1230), 0.5, true), Some(Obstacle::DimmedByDialog));
    assert_eq!(obstacle_after((600, 1230), 1.0, false), Some(Obstacle::Frozen));
    assert_eq!(obstacle_after((600, 1230), 1.0, true), None);
    assert_eq!(obstacle_after((600, 900), 0.5, false), None);
}
