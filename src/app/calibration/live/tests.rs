use super::{Cycle, LiveError};
use crate::app::Controls;
use crate::games::arrow::{Board, Difficulty, Reader, learn};
use crate::practice::{Faults, Glyphs, PracticeGame, Style};
use crate::testing::ms;
use crate::testing::simulation::Simulation;
use crate::vision::Profile;

fn watch(simulation: &mut Simulation) -> Result<Cycle, LiveError> {
    super::cycle(&mut simulation.device, &simulation.clock, &Reader::new(), &Controls::default())
}

#[test]
fn one_tile_teaches_a_look_and_the_board_is_left_as_it_was() {
    let faults = Faults { lag: ms(1500), animation: ms(200), lost: 0.2, ..Faults::default() };
    for difficulty in Difficulty::ALL {
        let style = Style { glyphs: Glyphs::LETTERS, monochrome: true, ..Style::default() };
        let mut simulation = Simulation::of(PracticeGame::new(&[difficulty], style, faults, 2), 1);
        let board = simulation.device.game.board();
        let cycle = watch(&mut simulation).unwrap();
        let up = usize::from((difficulty.states() - board.values()[cycle.tile]) % difficulty.states());
        let examples = cycle.into_examples(up).unwrap();
        let profile = learn::learn(Profile::default(), &examples).unwrap();
        assert_eq!(Reader::with(profile, None).read(&examples[0].frame).unwrap().board().values(), board.values());
        let score = simulation.device.game.score;
        assert_eq!((simulation.device.game.board(), score.gave_up, score.stray, score.claimed), (board, 0, 0, 0));
    }
}

#[test]
fn a_solved_board_is_refused_and_not_claimed() {
    let mut simulation = Simulation::with(Faults::default());
    simulation.device.game.set_board(Board::solved(Difficulty::Expert));
    assert!(matches!(watch(&mut simulation), Err(LiveError::NoEffect)));
    assert_eq!(simulation.device.game.score.claimed, 0);
}
