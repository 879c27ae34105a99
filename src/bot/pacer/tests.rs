use super::*;
use crate::testing::ms;

#[test]
fn a_remembered_pace_is_kept_within_bounds() {
    let absurd = Pace { press: Duration::MAX, gap: Duration::MAX };
    assert_eq!(Pacer::starting_at(Some(absurd)).pace().period(), LONGEST_PERIOD);
}

#[test]
fn the_pace_from_before_an_outage_is_back_one_board_after_it() {
    let mut pacer = Pacer::starting_at(Some(Pace::of(ms(10))));
    for _ in 0..20 {
        pacer.begin_batch(20, false);
        pacer.record(Tally { sent: 20, lost: 20 });
    }
    assert_eq!(pacer.pace().press, LONGEST_PRESS);
    pacer.begin_batch(20, true);
    pacer.record(Tally { sent: 20, lost: 0 });
    assert_eq!(pacer.pace().period(), ms(10));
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
            while left > 0 {
                let (lost, tapping) = self.take(&pacer.begin_batch(left, total == wait), &mut random);
                pacer.record(Tally { sent: left, lost });
                total += tapping + if lost == left && left >= 4 { 2500.0 } else { wait };
                left = lost;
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
        // The press is always half of the period, which wastes the gap on a device that needs none.
        (Needs { press: 17.0, ..none }, [17, 0], 1.75),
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
            let by_hand = || Pacer { fixed: Some(Pace { press, gap }), ..Pacer::starting_at(None) };
            let cold = || Pacer::starting_at(None);
            let total = |pacer: &dyn Fn() -> Pacer| -> f64 {
                (0..10).flat_map(|seed| needs.play(pacer(), taps, 100, seed)).sum()
            };
            let ratio = total(&cold) / total(&by_hand);
            assert!(ratio < slack, "{ratio:.3} times as long with {taps} taps and {needs:?}");
        }
    }
}
