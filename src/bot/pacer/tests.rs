use super::*;

const SECOND: Duration = Duration::from_secs(1);

fn run(lost: Option<usize>, came_nearer: bool) -> RunOutcome {
    RunOutcome { sent: 10, lost, came_nearer, time: SECOND }
}

fn pace_after(runs: impl IntoIterator<Item = RunOutcome>) -> Pace {
    let mut pacer = Pacer::new(Pacing::Adaptive { remembered: Some(Duration::ZERO) });
    runs.into_iter().for_each(|run| pacer.record(run, SECOND));
    pacer.pace()
}

#[test]
fn five_seconds_of_failing_runs_start_it_over_whether_or_not_they_were_disturbed() {
    for lost in [None, Some(0)] {
        assert_eq!(pace_after([run(lost, false); 4]), Pace::at(0));
        assert_eq!(pace_after([run(lost, false); 5]), Pace::safe());
        assert_eq!(pace_after([run(lost, false); 10]), Pace::at(SAFE_RUNG + START_OVER_STRIDE));
        assert_eq!(pace_after([run(lost, false); 500]), Pace::at(TOP_RUNG));
    }
}

#[test]
fn a_run_that_comes_nearer_forgives_those_before_it() {
    assert_eq!(pace_after((1..100).map(|number| run(None, number % 5 == 0))), Pace::at(0));
}

#[test]
fn a_slower_rung_is_tried_after_a_loss_and_kept_only_if_it_loses_less() {
    let lossy = RunOutcome { sent: 60, ..run(Some(20), true) };
    let pace_after_trial = |lost: usize| {
        let mut pacer = Pacer::new(Pacing::Adaptive { remembered: Some(Duration::ZERO) });
        pacer.board_begins(60);
        pacer.record(lossy, SECOND);
        let on_trial = pacer.pace();
        assert!(on_trial.gap > Duration::ZERO);
        pacer.record(RunOutcome { lost: Some(lost), ..lossy }, SECOND);
        (on_trial, pacer.pace())
    };
    let (on_trial, kept) = pace_after_trial(0);
    assert_eq!((kept, pace_after_trial(20).1), (on_trial, Pace::at(0)));
}

#[test]
fn claim_is_hurried_only_after_a_thousand_taps_with_no_loss_and_never_once_one_was_lost() {
    let mut pacer = Pacer::new(Pacing::Fixed { gap: Duration::ZERO });
    let mut is_hurried_after = |runs: &[RunOutcome], is_repeat| {
        runs.iter().for_each(|&run| pacer.record(run, SECOND));
        pacer.pace_for_claim(is_repeat).press.is_zero()
    };
    let (clean, lossy) = (run(Some(0), true), run(Some(1), true));
    assert!(!is_hurried_after(&[clean; 99], false) && is_hurried_after(&[clean], false));
    assert!(!is_hurried_after(&[lossy], false) && is_hurried_after(&[clean; 100], false));
    assert!(!is_hurried_after(&[], true) && !is_hurried_after(&[clean; 100], false));
}
