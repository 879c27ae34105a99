//! Linear algebra modulo a small number.

type Matrix = Vec<Vec<u8>>;

/// Everything needed to list the solutions of A x = b for any b.
pub(super) struct Inverse {
    /// G with A G b = b whenever there is a solution.
    pub(super) particular: Matrix,
    /// Every x with A x = 0, the zero vector first.
    pub(super) kernel: Matrix,
}

/// Finds a generalised inverse and the kernel of a square matrix, which may be singular.
///
/// The modulus is split into prime powers, because the rank can differ between them: the hexagon's is
/// 33 mod 2 but 32 mod 3. Modulo a power higher than the first, the matrix has to be invertible.
pub(super) fn invert(matrix: &Matrix, modulus: u8) -> Inverse {
    let size = matrix.len();
    let mut whole = Inverse { particular: vec![vec![0; size]; size], kernel: vec![vec![0; size]] };
    for factor in prime_powers(modulus) {
        // The Chinese remainder weight: 1 modulo this factor and 0 modulo the others.
        let weight = (0..modulus).step_by(usize::from(modulus / factor)).find(|weight| weight % factor == 1);
        let weight = weight.expect("prime powers are coprime");
        let (particular, basis) = eliminate(matrix, factor);
        for (sum, row) in whole.particular.iter_mut().zip(&particular) {
            *sum = add_multiple(sum, row, weight, modulus);
        }
        for vector in &basis {
            whole.kernel = (0..factor)
                .flat_map(|times| whole.kernel.iter().map(move |known| (known, times * weight % modulus)))
                .map(|(known, times)| add_multiple(known, vector, times, modulus))
                .collect();
        }
    }
    whole
}

fn prime_powers(number: u8) -> Vec<u8> {
    let (mut rest, mut powers) = (number, Vec::new());
    for prime in 2..=number {
        let mut power = 1;
        while rest.is_multiple_of(prime) {
            (rest, power) = (rest / prime, power * prime);
        }
        powers.extend((power > 1).then_some(power));
    }
    powers
}

fn add_multiple(to: &[u8], vector: &[u8], times: u8, modulus: u8) -> Vec<u8> {
    to.iter().zip(vector).map(|(a, b)| (a + b * times) % modulus).collect()
}

/// Gauss-Jordan elimination of [A | I]. Returns G and a basis of the kernel.
fn eliminate(matrix: &Matrix, modulus: u8) -> (Matrix, Matrix) {
    let size = matrix.len();
    let unit = |index: usize| (0..size).map(move |other| u8::from(other == index));
    let reciprocal = |value: u8| (1..modulus).find(|other| value * other % modulus == 1);
    let mut rows: Matrix = (0..size).map(|row| matrix[row].iter().copied().chain(unit(row)).collect()).collect();
    let mut pivots: Vec<usize> = Vec::new();
    for column in 0..size {
        let rank = pivots.len();
        let Some((found, scale)) = (rank..size).find_map(|row| Some((row, reciprocal(rows[row][column])?))) else {
            continue;
        };
        rows.swap(rank, found);
        let pivot_row: Vec<u8> = rows[rank].iter().map(|value| value * scale % modulus).collect();
        for row in &mut rows {
            *row = add_multiple(row, &pivot_row, modulus - row[column], modulus);
        }
        rows[rank] = pivot_row;
        pivots.push(column);
    }

    let mut particular = vec![vec![0; size]; size];
    for (row, &pivot) in rows.iter().zip(&pivots) {
        particular[pivot].copy_from_slice(&row[size..]);
    }
    let basis = (0..size).filter(|column| !pivots.contains(column)).map(|free| {
        let mut vector: Vec<u8> = unit(free).collect();
        for (row, &pivot) in rows.iter().zip(&pivots) {
            vector[pivot] = (modulus - row[free]) % modulus;
        }
        vector
    });
    (particular, basis.collect())
}
