//! Teaching the way back, and following it.

use crate::app::history::length;
use crate::app::teaching::{MOST_STEPS, Taught, TeachError, Unteachable};
use crate::bot::{StepDoubt, WayBack};
use crate::messages::Explain;
use crate::problem::{Fix, Problem};

pub(crate) const TEACH_NOTHING_COSTLY: &str = "Never teach a button that spends anything or plays an advert. arrowbot \
    taps a taught button on any screen that shows it, while you are away.";

impl Explain for Taught {
    fn problem(&self) -> Problem {
        let number = self.step.number;
        let what =
            if self.was_known { format!("that is step {number} already") } else { format!("saved as step {number}") };
        let Some(rival) = self.rival else { return Problem::fact(what) };
        let clash = format!("Step {rival} fits this screen too. Until you remove one of them, play will wait here.");
        Problem::new(what, clash)
            .with_fix("If this one was a slip,", Fix::Forget(number))
            .with_fix("To see both,", Fix::ListSteps)
    }
}

impl Explain for TeachError {
    fn problem(&self) -> Problem {
        match self {
            Self::Place(Unteachable::Outside(width, height)) => Problem::new(
                format!("that place lies outside the picture, which is {width}×{height} pixels"),
                "Count from its top left corner, across and then down.",
            ),
            Self::Place(Unteachable::Blank) => Problem::new(
                "that place is blank, so arrowbot could not know it again",
                "Point at the button's words, or at the middle of its icon.",
            ),
            Self::Place(Unteachable::NotUnique) => Problem::new(
                "the screen shows the same thing in two places, so arrowbot could not tell them apart",
                "Point at words or an icon that show only once.",
            ),
            Self::BoardInView => Problem::new(
                "this screen shows a board, which arrowbot plays without being taught",
                "Close the puzzle, and teach the screens that lead to it.",
            ),
            Self::TooMany => Problem::new(
                format!("there are {MOST_STEPS} steps already, which is the most"),
                "Remove one that is no longer needed.",
            ),
            Self::NoSuchStep(number) => {
                Problem::fact(format!("there is no step {number}")).with_fix("To see the steps,", Fix::ListSteps)
            }
            Self::Store(error) => error.problem(),
            Self::NotTapped(None) => Problem::new(
                "the step is saved, but not tapped, since the screen has changed",
                "Go on from the screen that shows now.",
            ),
            Self::NotTapped(Some(error)) => error.problem().after("the step is saved, but not tapped:"),
        }
    }
}

impl Explain for WayBack {
    fn problem(&self) -> Problem {
        match *self {
            Self::Staying { step, return_after } => Problem::new(
                format!("the screen of taught step {step} is in view"),
                format!("arrowbot goes back to the puzzle once it has stayed for {}.", length(return_after)),
            ),
            Self::OnTheWay => Problem::new("arrowbot is on its way back to the puzzle", "Please leave the game alone."),
            Self::TapUnproved(step) => Problem::new(
                format!("the picture shows step {step}, but it may be frozen or late, and a tap would then go astray"),
                "Look at the game itself, and open the puzzle.",
            ),
            Self::GoesRound => Problem::new(
                "the taught steps lead to no board, so arrowbot has stopped tapping them",
                "Open the puzzle yourself, and remove any step that leads elsewhere.",
            )
            .with_fix("To see the steps,", Fix::ListSteps),
            Self::Unsure(doubt) => doubt.problem(),
        }
    }
}

impl Explain for StepDoubt {
    fn problem(&self) -> Problem {
        const OPEN: &str = "Open the puzzle in the game.";
        let teach = |what: String| Problem::new(what, OPEN).with_fix("To show it this screen,", Fix::Teach);
        match *self {
            Self::Dimmed(step) => {
                teach(format!("no puzzle is in view, and taught step {step} is dimmed, as under a popup"))
            }
            Self::Unlike(step) => {
                teach(format!("no puzzle is in view, and taught step {step} comes close but looks different"))
            }
            Self::InTwoPlaces(step) => Problem::new(format!("taught step {step} fits two places on this screen"), OPEN),
            Self::TwoSteps(one, other) => Problem::new(
                format!("taught steps {one} and {other} both fit this screen"),
                "Remove the one that you do not want.",
            )
            .with_fix("To see the steps,", Fix::ListSteps),
        }
    }
}
