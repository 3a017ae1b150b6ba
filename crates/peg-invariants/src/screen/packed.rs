//! A screen as look-up tables over the bytes of a caller's word.

use alloc::vec;
use alloc::vec::Vec;
use core::array;
use core::fmt;
use core::marker::PhantomData;

use peg_core::{Bits, Hole};

use super::{Screen, Tally};
use crate::limits::MAX_SCREEN_PAGODAS;

/// A [`Screen`] for positions held in a `u64` or a `u128`, in the caller's own layout.
///
/// A test costs one table look-up for each byte in use, for all the pagodas together. Bits that
/// belong to no hole are ignored. Nothing allocates, and it is `Send + Sync`.
///
/// ```
/// use peg_invariants::{Goal, Pagoda, Problem, Screen, Search};
///
/// let problem = Problem::new(".xx.".parse()?, Goal::Finish("d1".parse()?))?;
/// let pagoda = Pagoda::new(problem.board(), vec![1, 1, 2, 3])?;
/// let screen = Screen::new(&problem, Search::Forwards, [pagoda])?;
/// let screen = screen.with_layout(|hole| hole.column())?;
///
/// assert!(screen.rules_out(0b0001_u64));
///
/// let jump_left = screen.change(0b0110, 0b0001);
/// assert!((screen.tally(0b0110) + jump_left).is_ruled_out());
///
/// let mut layer = vec![0b0001, 0b1000, 0b0011, 0b0110];
/// let kept = screen.sift(&mut layer);
/// assert_eq!(layer[..kept], [0b1000, 0b0110]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct PackedScreen<B: Bits> {
    empty_board: Tally,
    /// What a peg adds to a tally, by bit.
    pegs: Vec<Tally>,
    tables: Tables,
    word: PhantomData<B>,
}

/// For each byte of the word, the sum for each value of that byte.
#[derive(Clone)]
enum Tables {
    /// Where every pagoda's totals span less than 256, they are kept as bytes, counted up from the
    /// least. That halves both the tables and the work.
    Narrow {
        sums: Vec<[Bytes; 256]>,
        empty_board: Bytes,
        needed: Bytes,
    },
    Wide(Vec<[Tally; 256]>),
}

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Bytes([u8; MAX_SCREEN_PAGODAS]);

/// Why a layout does not fit a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LayoutError {
    /// This hole was given this bit, which the word lacks.
    #[error("{0} was given bit {1}, which is past the end of the word")]
    PastTheEnd(Hole, u32),
    /// These two holes were given the same bit.
    #[error("{0} and {1} were given the same bit")]
    SharedBit(Hole, Hole),
}

impl<B: Bits> PackedScreen<B> {
    pub(super) fn new(
        screen: &Screen,
        mut bit: impl FnMut(Hole) -> u32,
    ) -> Result<Self, LayoutError> {
        let mut holes = vec![None; 8 * size_of::<B>()];
        for &hole in screen.problem.board().holes() {
            let bit = bit(hole);
            let slot = holes.get_mut(bit as usize).ok_or(LayoutError::PastTheEnd(hole, bit))?;
            if let Some(other) = slot.replace(hole) {
                return Err(LayoutError::SharedBit(other, hole));
            }
        }
        let bits_used = holes.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let peg =
            |hole: &Option<Hole>| hole.and_then(|hole| screen.peg(hole).ok()).unwrap_or_default();
        let pegs: Vec<_> = holes[..bits_used].iter().map(peg).collect();
        let tables = Tables::new(screen.empty_board, &pegs);
        Ok(Self { empty_board: screen.empty_board, pegs, tables, word: PhantomData })
    }

    /// Whether the position is ruled out.
    #[inline]
    pub fn rules_out(&self, position: B) -> bool {
        match &self.tables {
            Tables::Narrow { sums, empty_board, needed } => {
                is_short(sums, empty_board, needed, position)
            }
            Tables::Wide(sums) => rows(sums, position)
                .fold(self.empty_board, |tally, &row| tally + row)
                .is_ruled_out(),
        }
    }

    /// Moves the positions that are not ruled out to the front, in their order, and returns how
    /// many they are. What is left behind them is unspecified.
    pub fn sift(&self, positions: &mut [B]) -> usize {
        match &self.tables {
            Tables::Narrow { sums, empty_board, needed } => {
                sift(positions, |position| is_short(sums, empty_board, needed, position))
            }
            Tables::Wide(_) => sift(positions, |position| self.rules_out(position)),
        }
    }

    /// The position's tally, from which to go on by [changes](Self::change). Takes one step a bit.
    pub fn tally(&self, position: B) -> Tally {
        self.empty_board + sum(&self.pegs, position.into())
    }

    /// What it adds to a tally to take away the pegs `removed` and put down the pegs `added`. Work
    /// it out once for each jump, before the search.
    pub fn change(&self, removed: B, added: B) -> Tally {
        self.tally(added) - self.tally(removed)
    }
}

impl Tables {
    fn new(empty_board: Tally, pegs: &[Tally]) -> Self {
        let table = |byte: &[Tally]| array::from_fn(|value| sum(byte, value as u128));
        let wide: Vec<[Tally; 256]> = pegs.chunks(8).map(table).collect();
        let weights = |lane: usize| pegs.iter().map(move |peg| peg.0[lane]);
        if (0..MAX_SCREEN_PAGODAS).any(|lane| weights(lane).map(i16::abs).sum::<i16>() > 255) {
            return Self::Wide(wide);
        }
        let narrow = |tally: Tally| Bytes(tally.0.map(|lane| lane as u8));
        let above_least = Tally(array::from_fn(|lane| weights(lane).map(|w| -w.min(0)).sum()));
        Self::Narrow {
            sums: wide.iter().map(|table| table.map(narrow)).collect(),
            empty_board: narrow(above_least),
            needed: narrow(above_least - empty_board),
        }
    }
}

fn sum(pegs: &[Tally], bits: u128) -> Tally {
    let present = pegs.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
    present.fold(Tally::default(), |sum, (_, &peg)| sum + peg)
}

#[inline(always)]
fn rows<T, B: Bits>(sums: &[[T; 256]], position: B) -> impl Iterator<Item = &T> {
    let bits: u128 = position.into();
    let tables = sums.iter().take(size_of::<B>()).enumerate();
    tables.map(move |(byte, table)| &table[usize::from((bits >> (8 * byte)) as u8)])
}

#[inline(always)]
fn is_short<B: Bits>(
    sums: &[[Bytes; 256]],
    empty_board: &Bytes,
    needed: &Bytes,
    position: B,
) -> bool {
    let totals = rows(sums, position).fold(empty_board.0, |totals, row| {
        array::from_fn(|lane| totals[lane].wrapping_add(row.0[lane]))
    });
    totals
        .iter()
        .zip(&needed.0)
        .fold(false, |is_short, (total, needed)| is_short | (total < needed))
}

/// Has no branch on the verdict, which a processor could not predict.
#[inline(always)]
fn sift<B: Bits>(positions: &mut [B], rules_out: impl Fn(B) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..positions.len() {
        let position = positions[index];
        positions[kept] = position;
        kept += usize::from(!rules_out(position));
    }
    kept
}

impl<B: Bits> fmt::Debug for PackedScreen<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PackedScreen").field("bits", &self.pegs.len()).finish_non_exhaustive()
    }
}
