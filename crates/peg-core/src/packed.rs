use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::Hash;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use crate::{Board, Jump, OtherBoard, Position, Symmetry};

/// A machine word that holds a position: `u64` or `u128`. The trait is sealed.
pub trait Bits:
    Copy
    + Debug
    + Default
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Into<u128>
    + sealed::Word
{
}

mod sealed {
    pub trait Word: Sized {
        const BITS: usize;
        const NONE: Self;
        fn bit(index: usize) -> Self;
        fn rotated_right(self, by: u32) -> Self;
        fn take_lowest(&mut self) -> usize;
        fn byte(self, index: usize) -> u8;
    }
}

macro_rules! implement_bits {
    ($($word:ty),*) => {$(
        impl Bits for $word {}

        impl sealed::Word for $word {
            const BITS: usize = <$word>::BITS as usize;
            const NONE: Self = 0;
            #[inline]
            fn bit(index: usize) -> Self {
                1 << index
            }
            #[inline]
            fn rotated_right(self, by: u32) -> Self {
                self.rotate_right(by)
            }
            #[inline]
            fn take_lowest(&mut self) -> usize {
                let lowest = self.trailing_zeros() as usize;
                *self &= self.wrapping_sub(1);
                lowest
            }
            #[inline]
            fn byte(self, index: usize) -> u8 {
                (self >> (8 * index)) as u8
            }
        }
    )*};
}

implement_bits!(u64, u128);

/// A board whose positions are plain words, for the inner loop of a solver.
///
/// Bit `i` is the hole with [index](Board::index) `i`. Nothing allocates after [`new`](Self::new).
///
/// ```
/// use peg_core::{Board, PackedBoard};
///
/// let board = Board::english();
/// let packed = PackedBoard::<u64>::new(&board)?;
/// let start = packed.pack(&board.full_except("d4")?)?;
///
/// let children: Vec<u64> = packed.legal_jumps(start).map(|jump| jump.apply(start)).collect();
/// assert_eq!(children.len(), 4);
/// assert!(children.iter().all(|&child| packed.canonical(child) == packed.canonical(children[0])));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PackedBoard<B: Bits> {
    board: Board,
    full: B,
    strides: Vec<Stride<B>>,
    /// For each stride and each bit, the jump that leaves that hole.
    jumps: Vec<PackedJump<B>>,
    /// For each symmetry but the identity, and each byte of a position, that byte's image.
    images: Vec<[B; 256]>,
}

/// The jumps whose holes lie the same numbers of bits apart; they are all tested at once.
#[derive(Clone, Debug)]
struct Stride<B> {
    starts: B,
    over: u32,
    to: u32,
}

/// A jump on a [`PackedBoard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PackedJump<B: Bits> {
    holes: B,
    index: u32,
}

impl<B: Bits> PackedJump<B> {
    /// The position after making the jump, or taking it back: its three holes flipped.
    #[inline]
    pub fn apply(self, position: B) -> B {
        position ^ self.holes
    }

    /// The jump's place in [`Board::jumps`].
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// The board has more holes than the word has bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board's {holes} holes do not fit in {bits} bits")]
pub struct TooManyHoles {
    holes: usize,
    bits: usize,
}

impl<B: Bits> PackedBoard<B> {
    /// Builds the tables, some tens of KiB.
    ///
    /// # Errors
    /// If the board has more holes than `B` has bits.
    pub fn new(board: &Board) -> Result<Self, TooManyHoles> {
        let holes = board.holes().len();
        if holes > B::BITS {
            return Err(TooManyHoles { holes, bits: B::BITS });
        }
        let mut strides: Vec<Stride<B>> = Vec::new();
        let mut jumps = Vec::new();
        for (index, triple) in (0..).zip(board.triples()) {
            let from = triple[0];
            let [_, over, to] = triple.map(|hole| ((hole + B::BITS - from) % B::BITS) as u32);
            let known = strides.iter().position(|stride| (stride.over, stride.to) == (over, to));
            let stride = known.unwrap_or_else(|| {
                strides.push(Stride { starts: B::NONE, over, to });
                jumps.resize(strides.len() * B::BITS, PackedJump { holes: B::NONE, index: 0 });
                strides.len() - 1
            });
            strides[stride].starts = strides[stride].starts | B::bit(from);
            jumps[stride * B::BITS + from] = PackedJump { holes: word(triple), index };
        }
        let packed =
            Self { board: board.clone(), full: word(0..holes), strides, jumps, images: Vec::new() };
        Ok(packed.with_images(&board.symmetries()))
    }

    /// Makes [`canonical`](Self::canonical) use only these symmetries, such as a
    /// [problem's](crate::Problem::symmetries). They must form a group, or equivalent positions
    /// may get different forms.
    ///
    /// # Errors
    /// If one of them belongs to another board.
    pub fn with_symmetries(self, symmetries: &[Symmetry]) -> Result<Self, OtherBoard> {
        if symmetries.iter().any(|symmetry| *symmetry.inner() != self.board) {
            return Err(OtherBoard);
        }
        Ok(self.with_images(symmetries))
    }

    fn with_images(mut self, symmetries: &[Symmetry]) -> Self {
        self.images.clear();
        for symmetry in symmetries.iter().filter(|s| s.kind() != crate::SymmetryKind::Identity) {
            for targets in symmetry.indices().collect::<Vec<_>>().chunks(8) {
                let mut table = [B::NONE; 256];
                for byte in 1..256usize {
                    let lowest = targets.get(byte.trailing_zeros() as usize).copied();
                    table[byte] = table[byte & (byte - 1)] | word(lowest);
                }
                self.images.push(table);
            }
        }
        self
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// A position as a word.
    ///
    /// # Errors
    /// If the position is on another board.
    pub fn pack(&self, position: &Position) -> Result<B, OtherBoard> {
        position.ensure_on(&self.board)?;
        Ok(word(position.peg_indices()))
    }

    /// A word as a position. Bits past the last hole are ignored.
    pub fn unpack(&self, position: B) -> Position {
        Position::from_fn(&self.board, |index| position & B::bit(index) != B::NONE)
    }

    /// A packed jump as a [`Jump`]; `None` if this board has no jump with its index.
    pub fn jump(&self, jump: PackedJump<B>) -> Option<Jump> {
        let known = jump.index() < self.board.triples().len();
        known.then(|| self.board.jump_along(self.board.triple(jump.index())))
    }

    /// The position with pegs and empty holes exchanged.
    #[inline]
    pub fn complement(&self, position: B) -> B {
        !position & self.full
    }

    /// The jumps that can be made, in no particular order.
    #[inline]
    pub fn legal_jumps(&self, position: B) -> impl Iterator<Item = PackedJump<B>> + '_ {
        self.strides.iter().zip(self.jumps.chunks_exact(B::BITS)).flat_map(
            move |(stride, jumps)| {
                let over = position.rotated_right(stride.over);
                let mut movers =
                    stride.starts & position & over & !position.rotated_right(stride.to);
                core::iter::from_fn(move || {
                    (movers != B::NONE).then(|| jumps[movers.take_lowest()])
                })
            },
        )
    }

    /// The jumps that can be taken back, in no particular order.
    #[inline]
    pub fn legal_undos(&self, position: B) -> impl Iterator<Item = PackedJump<B>> + '_ {
        self.legal_jumps(!position)
    }

    /// The least of the position's images under the symmetries: one look-up a byte for each.
    #[inline]
    pub fn canonical(&self, position: B) -> B {
        let image = |tables: &[[B; 256]]| {
            let bytes = tables.iter().enumerate();
            bytes.fold(B::NONE, |image, (at, table)| image | table[usize::from(position.byte(at))])
        };
        let bytes = self.board.holes().len().div_ceil(8);
        self.images.chunks_exact(bytes).map(image).fold(position & self.full, Ord::min)
    }
}

fn word<B: Bits>(indices: impl IntoIterator<Item = usize>) -> B {
    indices.into_iter().fold(B::NONE, |word, index| word | B::bit(index))
}
