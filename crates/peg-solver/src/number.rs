use std::fmt;

use num_bigint::BigUint;

/// An exact count of any size. It prints in decimal.
///
/// ```
/// let count = peg_solver::Count::from(29_760);
/// assert_eq!((count.to_string(), count.to_u128()), ("29760".into(), Some(29_760)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The count as a `u128`, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl From<u128> for Count {
    fn from(count: u128) -> Self {
        Self(count.into())
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
