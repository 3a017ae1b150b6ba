use alloc::string::{String, ToString};

use peg_core::svg::{Canvas, Colour, Panel};

use crate::SolvabilityMap;

impl SolvabilityMap {
    /// The map as an SVG document (feature `svg`). A board past the
    /// [limits](crate::limits) on drawing is cropped.
    ///
    /// ```
    /// let svg = peg_cross::CrossBoard::new(3, 3, 3, 3)?.map().to_svg();
    /// assert!(svg.starts_with("<svg") && svg.contains("41 of 45 holes solvable"));
    /// # Ok::<(), peg_cross::CrossError>(())
    /// ```
    pub fn to_svg(&self) -> String {
        let mut canvas = Canvas::new(&self.summary());
        canvas.note("Green + is solvable, red - is unsolvable, grey ? is not settled.");
        canvas.add(self.to_panel().with_caption(self.board().name().unwrap_or_default()));
        canvas.to_string()
    }

    /// The map as a panel (feature `svg`), to put on a [`Canvas`] with others.
    pub fn to_panel(&self) -> Panel {
        let colour = |hole| match self.is_solvable(hole) {
            Some(true) => Colour::GREEN,
            Some(false) => Colour::RED,
            None => Colour::GREY,
        };
        Panel::around(self.board(), self.focus())
            .with_axes(self.axes)
            .with_fills(|hole| Some(colour(hole)))
            .with_labels(|hole| Some(self.mark(hole)))
    }
}
