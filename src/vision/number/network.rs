//! The network that slides along a line of text. scripts/digits/train.py has the same layers, and writes their weights.
//!
//! It is six convolutions. They are written out here because a crate that runs networks would be larger than the
//! program.

use std::sync::LazyLock;

use super::SYMBOLS;

/// The height of the input, in rows.
pub(super) const ROWS: usize = 21;
/// How many input columns on each side of its own an output depends on.
pub(super) const REACH: usize = 18;
const WEIGHTS: &[u8] = include_bytes!("../../../assets/digits.bin");
const FIXED_POINT: f32 = 2048.0;

/// The probability of each symbol.
pub(super) type Probabilities = [f32; SYMBOLS.len()];

struct Network(Layer<20>, Layer<32>, Layer<56>, Layer<48>, Layer<48>, Layer<{ SYMBOLS.len() }>);

/// Takes a line's ink, `ROWS` values for each column, and returns probabilities for every second column.
pub(super) fn run(ink: &[f32]) -> Vec<Probabilities> {
    static NETWORK: LazyLock<Network> = LazyLock::new(Network::load);
    let Network(first, second, third, fourth, fifth, last) = &*NETWORK;
    let features = first.apply(ink);
    let features = second.apply(features.as_flattened());
    let features = third.apply(features.as_flattened());
    let features = fourth.apply(features.as_flattened());
    let features = fifth.apply(features.as_flattened());
    last.apply(features.as_flattened()).into_iter().map(softmax).collect()
}

fn softmax(scores: Probabilities) -> Probabilities {
    let best = scores.into_iter().fold(f32::MIN, f32::max);
    let odds = scores.map(|score| (score - best).exp());
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}

impl Network {
    fn load() -> Self {
        let mut values = WEIGHTS.as_chunks().0.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)) / FIXED_POINT);
        let size = |rows, columns| Size { rows, columns };
        let mut input = Input { rows: ROWS, channels: 1 };
        let network = Self(
            Layer::load(&mut values, &mut input, size(5, 5), size(2, 2)),
            Layer::load(&mut values, &mut input, size(3, 3), size(2, 1)),
            Layer::load(&mut values, &mut input, size(4, 3), size(1, 1)),
            Layer::load(&mut values, &mut input, size(1, 7), size(1, 1)),
            Layer::load(&mut values, &mut input, size(1, 7), size(1, 1)),
            Layer::load(&mut values, &mut input, size(1, 1), size(1, 1)),
        );
        assert!(values.next().is_none(), "the bundled weights fit the layers");
        network
    }
}

#[derive(Clone, Copy)]
struct Size {
    rows: usize,
    columns: usize,
}

/// The shape of one column of a layer's input.
#[derive(Clone, Copy)]
struct Input {
    rows: usize,
    channels: usize,
}

/// A convolution with `OUT` output channels, which applies ReLU to its input.
struct Layer<const OUT: usize> {
    input: Input,
    kernel: Size,
    stride: Size,
    bias: [f32; OUT],
    /// Ordered by the kernel's column, then its row, then the input channel.
    weights: Vec<[f32; OUT]>,
}

impl<const OUT: usize> Layer<OUT> {
    /// Reads the layer's weights from `values`, and updates `input` to the shape of the next layer's input.
    fn load(values: &mut impl Iterator<Item = f32>, input: &mut Input, kernel: Size, stride: Size) -> Self {
        let mut next = || std::array::from_fn(|_| values.next().expect("the bundled weights fit the layers"));
        let bias = next();
        let weights = (0..kernel.columns * kernel.rows * input.channels).map(|_| next()).collect();
        let output = Input { rows: (input.rows - kernel.rows) / stride.rows + 1, channels: OUT };
        Self { input: std::mem::replace(input, output), kernel, stride, bias, weights }
    }

    fn apply(&self, values: &[f32]) -> Vec<[f32; OUT]> {
        let Self { input, kernel, stride, .. } = self;
        let (column_length, slice_length) = (input.rows * input.channels, kernel.rows * input.channels);
        let mut output = Vec::new();
        for window in values.windows(kernel.columns * column_length).step_by(stride.columns * column_length) {
            for row in (0..=input.rows - kernel.rows).step_by(stride.rows) {
                let mut sums = self.bias;
                for (column, weights) in window.chunks_exact(column_length).zip(self.weights.chunks_exact(slice_length))
                {
                    for (&value, weights) in column[row * input.channels..].iter().zip(weights) {
                        if value > 0.0 {
                            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += value * weight);
                        }
                    }
                }
                output.push(sums);
            }
        }
        output
    }
}
