//! Small statistics, written so that the sums vectorise.

/// The number of partial sums kept in parallel: two vector registers on baseline x86-64.
const LANES: usize = 8;

/// The median (the upper one, for an even count), or `None` if there are no values.
pub(crate) fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    let middle = values.len() / 2;
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(middle, f32::total_cmp).1)
}

/// `None` if there are no values.
pub(super) fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let (total, count) = values.fold((0.0, 0), |(total, count), value| (total + value, count + 1));
    (count > 0).then(|| total / count as f32)
}

pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let ((a_chunks, a_rest), (b_chunks, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

pub(super) fn sum(values: &[f32]) -> f32 {
    let (chunks, rest) = values.as_chunks::<LANES>();
    let sums = chunks.iter().fold([0.0; LANES], |sums, chunk| std::array::from_fn(|lane| sums[lane] + chunk[lane]));
    sums.iter().chain(rest).sum()
}

/// Gives values a mean of 0 and a length of 1, so that `dot` of two such is their correlation.
pub(super) fn standardise(values: &mut [f32]) {
    let mean = sum(values) / values.len() as f32;
    values.iter_mut().for_each(|value| *value -= mean);
    let scale = 1.0 / dot(values, values).sqrt().max(f32::EPSILON);
    values.iter_mut().for_each(|value| *value *= scale);
}

/// A linear ramp from 0 at `zero` to 1 at `one`, clamped beyond both.
pub(super) fn ramp(value: f32, zero: f32, one: f32) -> f32 {
    ((value - zero) / (one - zero)).clamp(0.0, 1.0)
}

/// The midpoints of `count` equal parts of the range from `from` to `to`.
pub(super) fn evenly_spaced(from: f32, to: f32, count: usize) -> impl Iterator<Item = f32> + Clone {
    (0..count).map(move |index| from + (to - from) * (index as f32 + 0.5) / count as f32)
}
