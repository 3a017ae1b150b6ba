use core::ops::{Add, AddAssign, Sub, SubAssign};

use crate::limits::MAX_SCREEN_PAGODAS;

/// How much a position has to spare under each pagoda of a screen, or how a jump changes that.
///
/// Keep one beside each position and add the change of each jump: that is a few vector
/// instructions, whatever the board's size. Subtract the change to take the jump back. Mixing
/// tallies of different screens gives nonsense.
///
/// ```
/// use peg_invariants::{Goal, Pagoda, Problem, Screen, Search};
///
/// let problem = Problem::new(".xx.".parse()?, Goal::Finish("d1".parse()?))?;
/// let pagoda = Pagoda::new(problem.board(), vec![1, 1, 2, 3])?;
/// let screen = Screen::new(&problem, Search::Forwards, [pagoda])?;
///
/// let tally = screen.tally(problem.start().pegs())?;
/// for jump in problem.start().legal_jumps() {
///     let is_dead = (tally + screen.change(jump)?).is_ruled_out();
///     assert_eq!(is_dead, jump.to_string() == "c1-a1");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub struct Tally(pub(super) [i16; MAX_SCREEN_PAGODAS]);

impl Tally {
    /// Whether the position with this tally is short under some pagoda.
    #[inline]
    pub fn is_ruled_out(&self) -> bool {
        self.0.iter().fold(0, |signs, &spare| signs | spare) < 0
    }
}

impl Add for Tally {
    type Output = Self;

    #[inline]
    fn add(self, change: Self) -> Self {
        Self(core::array::from_fn(|lane| self.0[lane].wrapping_add(change.0[lane])))
    }
}

impl Sub for Tally {
    type Output = Self;

    #[inline]
    fn sub(self, change: Self) -> Self {
        Self(core::array::from_fn(|lane| self.0[lane].wrapping_sub(change.0[lane])))
    }
}

impl AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, change: Self) {
        *self = *self + change;
    }
}

impl SubAssign for Tally {
    #[inline]
    fn sub_assign(&mut self, change: Self) {
        *self = *self - change;
    }
}
