use core::fmt;

/// A colour for a peg or a hole. It prints as `#rrggbb`.
///
/// The named colours stay distinct under the common kinds of colour blindness.
///
/// ```
/// assert_eq!(peg_core::svg::Colour::rgb(255, 0, 16).to_string(), "#ff0010");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour([u8; 3]);

impl Colour {
    /// The colour of an ordinary peg.
    pub const BLUE: Self = Self::rgb(0x2b, 0x5c, 0x9e);
    /// A second colour for pegs, or a mark of failure.
    pub const RED: Self = Self::rgb(0xd5, 0x4e, 0x2b);
    /// A mark of success.
    pub const GREEN: Self = Self::rgb(0x7f, 0xd1, 0xae);
    /// A highlight.
    pub const YELLOW: Self = Self::rgb(0xf7, 0xdc, 0x6f);
    /// A mark of something unsettled or unimportant.
    pub const GREY: Self = Self::rgb(0xc4, 0xc4, 0xc4);

    /// The colour with this much red, green and blue.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue])
    }

    pub(super) fn is_dark(self) -> bool {
        let [red, green, blue] = self.0.map(u32::from);
        299 * red + 587 * green + 114 * blue < 140_000
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
