//! Stars that were earned: those read off the Claim button, and an estimate where its number was not read.

use std::ops::Add;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stars {
    /// The sum of the rewards that were read.
    pub(crate) read: u64,
    /// The number of boards whose reward was not read.
    pub(crate) unread_boards: u64,
    /// The estimated sum of those boards' rewards.
    pub(crate) estimated: u64,
    /// How many unread boards are estimated at their base stars, which may be far too few, because no reward had been
    /// read yet. The first board whose reward is read corrects them, so its own `Stars` has a negative count here.
    pub(crate) unpriced_boards: i64,
}

impl Stars {
    pub(crate) fn total(self) -> u64 {
        self.read.saturating_add(self.estimated)
    }

    /// What has been added since `earlier`.
    pub(crate) fn since(self, earlier: Self) -> Self {
        Self {
            read: self.read - earlier.read,
            unread_boards: self.unread_boards - earlier.unread_boards,
            estimated: self.estimated - earlier.estimated,
            unpriced_boards: self.unpriced_boards - earlier.unpriced_boards,
        }
    }
}

impl Add for Stars {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            read: self.read.saturating_add(other.read),
            unread_boards: self.unread_boards.saturating_add(other.unread_boards),
            estimated: self.estimated.saturating_add(other.estimated),
            unpriced_boards: self.unpriced_boards.saturating_add(other.unpriced_boards),
        }
    }
}

/// Estimates the reward of a board whose number was not read. The game multiplies every base reward by one factor,
/// which drifts only slowly.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Estimator {
    /// The ratio of reward to base stars, from the latest reward that was read.
    factor: Option<f64>,
    /// The boards claimed before any reward was read.
    unpriced: Stars,
}

impl Estimator {
    /// The stars to add to the total for one board, including any correction of earlier estimates.
    pub(crate) fn price(&mut self, base_stars: u32, reward: Option<u64>) -> Stars {
        let base_stars = f64::from(base_stars);
        if let Some(read) = reward {
            let (factor, unpriced) = (read as f64 / base_stars, std::mem::take(&mut self.unpriced));
            self.factor = Some(factor);
            let shortfall = (unpriced.estimated as f64 * (factor - 1.0)).round() as u64;
            return Stars { read, unread_boards: 0, estimated: shortfall, unpriced_boards: -unpriced.unpriced_boards };
        }
        let estimated = (base_stars * self.factor.unwrap_or(1.0)).round() as u64;
        let stars = Stars { read: 0, unread_boards: 1, estimated, unpriced_boards: self.factor.is_none().into() };
        if self.factor.is_none() {
            self.unpriced = self.unpriced + stars;
        }
        stars
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(boards: &[(u32, Option<u64>)]) -> Stars {
        let mut estimator = Estimator::default();
        boards.iter().fold(Stars::default(), |sum, &(base_stars, reward)| sum + estimator.price(base_stars, reward))
    }

    #[test]
    fn an_unread_board_is_priced_by_the_latest_reward_that_was_read_or_else_the_next() {
        assert_eq!(after(&[(25, None)]), Stars { read: 0, unread_boards: 1, estimated: 25, unpriced_boards: 1 });
        let boards = [(25, None), (8, Some(800)), (14, None), (8, Some(880)), (1, None)];
        assert_eq!(
            after(&boards),
            Stars { read: 1680, unread_boards: 3, estimated: 2500 + 1400 + 110, unpriced_boards: 0 }
        );
    }

    #[test]
    fn huge_rewards_do_not_overflow() {
        assert_eq!(after(&[(1, Some(u64::MAX)), (25, None), (1, Some(u64::MAX))]).total(), u64::MAX);
    }
}
