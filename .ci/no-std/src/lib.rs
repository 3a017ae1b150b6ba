//! Proves that the four core crates need no `std`. If one of them, or anything that they depend on,
//! linked it, this crate's panic handler would be a second one, and it would not compile.
#![no_std]

pub use {peg_core, peg_cross, peg_invariants, peg_linear};

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
