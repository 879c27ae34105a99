use super::ladder::TOP_RUNG;
use super::*;

const SECOND: Duration = Duration::from_secs(1);
const NO_PAUSES: Option<Pace> = Some(Pace { press: Duration::ZERO, gap: Duration::ZERO });

fn run(lost: Option<usize>, came_nearer: bool) -> RunOutcome {
    RunOutcome { sent: 10, lost, came_nearer, time: SECOND }
}

fn pace_after(runs: impl IntoIterator<Item = RunOutcome>) -> Pace {
    let mut pacer = Pacer::adaptive(NO_PAUSES);
    runs.into_iter().for_each(|run| pacer.record(run, SECOND));
    pacer.pace()
}

#[test]
fn five_seconds_of_failing_runs_start_it_over_whether_or_not_they_were_disturbed() {
    for lost in [None, Some(0)] {
        assert_eq!(pace_after([run(lost, false); 4]), Pace::default());
        assert_eq!(pace_after([run(lost, false); 5]), Pace::safe());
        assert_eq!(pace_after([run(lost, false); 10]).period().as_millis(), 83);
        assert_eq!(pace_after([run(lost, false); 500]).rung(), TOP_RUNG);
    }
}

#[test]
fn a_run_that_comes_nearer_forgives_those_before_it() {
    assert_eq!(pace_after((1..100).map(|number| run(None, number % 5 == 0))), Pace::default());
}

#[test]
fn a_slower_rung_is_tried_after_a_loss_and_kept_only_if_it_loses_less() {
    let lossy = RunOutcome { sent: 60, ..run(Some(20), true) };
    let pace_after_trial = |lost: usize| {
        let mut pacer = Pacer::adaptive(NO_PAUSES);
        pacer.board_begins(60, true);
        pacer.record(lossy, SECOND);
        let on_trial = pacer.pace();
        assert!(on_trial.gap > Duration::ZERO);
        pacer.record(RunOutcome { lost: Some(lost), ..lossy }, SECOND);
        (on_trial, pacer.pace())
    };
    let (on_trial, kept) = pace_after_trial(0);
    assert_eq!((kept, pace_after_trial(20).1), (on_trial, Pace::default()));
}

#[test]
fn any_remembered_pace_is_put_on_the_ladder() {
    let absurd = Pace { press: Duration::MAX, gap: Duration::MAX };
    assert_eq!(Pacer::adaptive(Some(absurd)).pace().rung(), TOP_RUNG);
}

#[test]
fn claim_is_hurried_only_after_a_thousand_taps_with_no_loss_and_never_once_one_was_lost() {
    let mut pacer = Pacer::fixed(Duration::ZERO);
    let mut is_hurried_after = |runs: &[RunOutcome], is_repeat| {
        runs.iter().for_each(|&run| pacer.record(run, SECOND));
        pacer.pace_for_claim(is_repeat).press.is_zero()
    };
    let (clean, lossy) = (run(Some(0), true), run(Some(1), true));
    assert!(!is_hurried_after(&[clean; 99], false) && is_hurried_after(&[clean], false));
    assert!(!is_hurried_after(&[lossy], false) && is_hurried_after(&[clean; 100], false));
    assert!(!is_hurried_after(&[], true) && !is_hurried_after(&[clean; 100], false));
}

/// What a device needs of taps, in milliseconds.
#[derive(Clone, Copy, Debug, Default)]
struct Needs {
    press: f64,
    /// From one tap that is taken to the next.
    period: f64,
    /// It looks at the finger this often, and has to see it up and then down.
    frame: f64,
    /// It keeps two taps waiting, and takes one this often, so it fails only in a long run.
    per_tap: f64,
    /// Each press and gap is timed up to so much too long or too short.
    jitter: f64,
    lost_anyway: f64,
}

impl Needs {
    /// The taps lost of a run, and its milliseconds.
    fn take(self, paces: &[Pace], random: &mut fastrand::Rng) -> (usize, f64) {
        let (mut lost, mut now, mut last_taken, mut busy_until) = (0, 0.0, f64::MIN, 0.0_f64);
        for pace in paces {
            let [gap, press] = [pace.gap, pace.press]
                .map(|length| 1000.0 * length.as_secs_f64() + self.jitter * (2.0 * random.f64() - 1.0))
                .map(|length| length.max(0.1));
            now += gap + press;
            let is_seen = [gap, press].iter().all(|&length| length >= self.frame * random.f64());
            let has_room = busy_until <= now + 2.0 * self.per_tap;
            let is_slow_enough = press >= self.press && now - last_taken >= self.period;
            if is_seen && has_room && is_slow_enough && random.f64() >= self.lost_anyway {
                last_taken = now;
                busy_until = busy_until.max(now) + self.per_tap;
            } else {
                lost += 1;
            }
        }
        (lost, now)
    }

    /// The milliseconds that each board takes, with 300 of waiting after each run and each Claim.
    fn play(self, mut pacer: Pacer, taps: usize, boards: usize, seed: u64) -> Vec<f64> {
        let (mut random, wait) = (fastrand::Rng::with_seed(seed), 300.0);
        let mut play_board = |_| {
            let (mut left, mut total) = (taps, wait);
            pacer.board_begins(taps, true);
            while left > 0 {
                let (lost, tapping) = self.take(&pacer.begin_run(left), &mut random);
                let is_unanswered = lost == left && left >= 4;
                let time = tapping + if is_unanswered { 2500.0 } else { wait };
                let outcome = RunOutcome {
                    sent: left,
                    lost: Some(lost),
                    came_nearer: lost < left,
                    time: Duration::from_secs_f64(time / 1000.0),
                };
                pacer.record(outcome, Duration::from_secs_f64(wait / 1000.0));
                (left, total) = (lost, total + time);
            }
            pacer.board_ends();
            total
        };
        (0..boards).map(&mut play_board).collect()
    }
}

#[test]
fn from_a_cold_start_it_does_nearly_as_well_as_the_best_pace_set_by_hand() {
    let none = Needs::default();
    // The needs, the best press and gap, and how many times as long the first 100 boards may take on average.
    for (needs, best, slack) in [
        (none, [0, 0], 1.15),
        (Needs { period: 8.0, ..none }, [4, 4], 1.12),
        (Needs { press: 17.0, ..none }, [17, 0], 1.12),
        (Needs { press: 17.0, period: 34.0, ..none }, [17, 17], 1.12),
        (Needs { press: 17.0, period: 34.0, jitter: 1.0, ..none }, [18, 18], 1.15),
        (Needs { press: 10.0, period: 21.0, jitter: 2.0, ..none }, [13, 12], 1.15),
        (Needs { frame: 16.7, ..none }, [17, 17], 1.2),
        (Needs { frame: 33.3, ..none }, [34, 34], 1.2),
        (Needs { per_tap: 10.0, ..none }, [5, 5], 1.2),
        (Needs { period: 120.0, ..none }, [60, 60], 1.2),
        (Needs { lost_anyway: 0.03, ..none }, [0, 0], 1.3),
        (Needs { period: 20.0, lost_anyway: 0.02, ..none }, [10, 10], 1.2),
    ] {
        for taps in [13, 58] {
            let [press, gap] = best.map(|length| Duration::from_micros(1000 * length + 1));
            let by_hand = || Pacer { fixed: Some(Pace { press, gap }), ..Pacer::adaptive(NO_PAUSES) };
            let cold = || Pacer::adaptive(None);
            let total = |pacer: &dyn Fn() -> Pacer| -> f64 {
                (0..10).flat_map(|seed| needs.play(pacer(), taps, 100, seed)).sum()
            };
            let ratio = total(&cold) / total(&by_hand);
            assert!(ratio < slack, "{ratio:.3} times as long with {taps} taps and {needs:?}");
        }
    }
}
