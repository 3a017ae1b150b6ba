use core::fmt::Debug;
use core::hash::Hash;
use core::ops::{BitAnd, BitOr, BitXor, Not};

/// A machine word that holds a position: `u64` or `u128`. The trait is sealed.
#[expect(private_bounds, reason = "it seals the trait, and keeps its items to this crate")]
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
    + Word
{
}

pub(crate) trait Word: Sized {
    const BITS: usize;
    const NONE: Self;
    fn bit(index: usize) -> Self;
    fn bytes(self) -> impl AsRef<[u8]>;
}

macro_rules! implement_bits {
    ($($word:ty),*) => {$(
        impl Bits for $word {}

        impl Word for $word {
            const BITS: usize = <$word>::BITS as usize;
            const NONE: Self = 0;
            #[inline]
            fn bit(index: usize) -> Self {
                1 << index
            }
            #[inline]
            fn bytes(self) -> impl AsRef<[u8]> {
                self.to_le_bytes()
            }
        }
    )*};
}

implement_bits!(u64, u128);
