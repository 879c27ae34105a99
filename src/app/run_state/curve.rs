//! A run's stars over time, for its chart.

use super::Moment;

/// About one for each two points of the chart's width.
const MOST_POINTS: usize = 200;

/// A long run is thinned out evenly.
#[derive(Clone, Default)]
pub(crate) struct Curve {
    pub(crate) points: Vec<(Moment, u64)>,
}

impl Curve {
    pub(super) fn add(&mut self, at: Moment, stars: u64) {
        if self.points.len() >= MOST_POINTS {
            // Each slice is made of whole earlier ones, or the gaps between old points would keep widening.
            let slice = (2 * at.elapsed.as_millis() / MOST_POINTS as u128 + 1).next_power_of_two();
            self.points.dedup_by_key(|(moment, _)| moment.elapsed.as_millis() / slice);
        }
        self.points.push((at, stars));
    }
}

#[test]
fn a_night_keeps_few_points_from_all_over_it() {
    let mut curve = Curve::default();
    for second in 1..=30_000 {
        curve.add(Moment { elapsed: std::time::Duration::from_secs(second), ..Moment::default() }, 0);
    }
    let is_close = |pair: &[(Moment, u64)]| (pair[1].0.elapsed - pair[0].0.elapsed).as_secs() < 30_000 / 25;
    assert!(curve.points.len() <= MOST_POINTS && curve.points.windows(2).all(is_close));
}
