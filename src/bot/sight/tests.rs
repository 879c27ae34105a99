use super::*;
use crate::games::arrow::Difficulty;
use crate::games::{Minigames, SceneReader};
use crate::practice::{Painter, Style, View};
use crate::testing::{board, ms};

#[test]
fn a_board_whose_button_is_hidden_still_says_where_the_pointer_can_rest() {
    let frame = Painter::new(Style::default()).draw(&View::of(&board(Difficulty::Easy, "012301230")));
    let scene = Scene { caption: None, ..Minigames::default().read(&frame, None).unwrap() };
    let mut interpreter = Interpreter::default();
    let sight = interpreter.interpret(Picture {
        frame: Some(&frame),
        scene: Ok(scene),
        steps: None,
        began: ms(0),
        took: ms(0),
    });
    assert_eq!(sight.board().err(), Some(Obstacle::NoButton));
    assert!(interpreter.layout.is_some());
}

#[test]
fn a_sudden_dimming_is_a_dialog_at_any_size_until_it_has_lasted() {
    for size in [(400, 816), (600, 1230)] {
        let (game, mut interpreter) = (Minigames::default(), Interpreter::default());
        let mut judge = |size, is_darkened, at| {
            let view = View { is_darkened, ..View::of(&board(Difficulty::Easy, "012301230")) };
            let frame = Painter::new(Style { size, ..Style::default() }).draw(&view);
            let scene = game.read(&frame, None).map_err(Obstacle::Refused);
            let sight =
                interpreter.interpret(Picture { frame: Some(&frame), scene, steps: None, began: ms(at), took: ms(0) });
            if let (Sight::Board(visible), 0) = (&sight, at) {
                interpreter.begin_board(visible);
            }
            sight.board().err()
        };
        assert_eq!([0, 9000].map(|at| judge((400, 816), false, at)), [None, None]);
        let dialog = Some(Obstacle::DimmedByDialog);
        assert_eq!(
            [9100, 10_400, 10_500, 10_600].map(|at| judge(size, true, at)),
            [dialog.clone(), dialog, None, None]
        );
    }
}
