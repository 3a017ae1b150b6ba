//! Drawing, on `peg-core`'s canvas.

use alloc::format;
use alloc::string::{String, ToString};

use peg_core::svg::{self, Canvas, Panel};
use peg_core::{Axes, Board};

use crate::{Colour, Hole, Move, Position, Proof, Role, Solution, Swap};

impl Proof {
    /// The solution as an SVG document (feature `svg`): a row for each move, with an arrow, its
    /// role and the weight that it leads to. A ring marks each peg whose move is in a wasteful
    /// group. It is cut short at the [`limits`](crate::limits) on drawing, and then says so.
    ///
    /// ```
    /// let svg = peg_linear::Swap::new(1, 1)?.check([0, 1, 0, 2, 1])?.to_svg();
    /// assert!(svg.contains("2. s to weight 0: move 2 (-1) wastes 2"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_svg(&self) -> String {
        let moves = self.moves().iter().copied().zip(self.roles().map(Some));
        draw(self.swap(), self.moves().len(), moves)
    }
}

impl Solution {
    /// The whole solution as an SVG document (feature `svg`): a row for each move, with an arrow
    /// and the weight that it leads to. It is cut short at the [`limits`](crate::limits) on
    /// drawing, and then says so.
    ///
    /// ```
    /// assert!(peg_linear::Swap::new(2, 2)?.solve().to_svg().contains("8. S to weight 12"));
    /// # Ok::<(), peg_linear::SizeError>(())
    /// ```
    pub fn to_svg(&self) -> String {
        let whole = self.swap().solve();
        draw(self.swap(), whole.len(), whole.map(|letter| (letter, None)))
    }
}

fn draw(swap: Swap, length: usize, moves: impl Iterator<Item = (Move, Option<Role>)>) -> String {
    let mut canvas = Canvas::new(&format!("{swap} swapped in {length} moves")).stacked();
    let fewest = swap.fewest_moves();
    let key = if length as u64 > fewest { " Rings mark the groups that waste moves." } else { "" };
    canvas.note(&format!("The fewest possible is {fewest}.{key}"));
    let board = Board::line(swap.hole_count() as u32).expect("MAX_PEGS keeps a row within limits");
    let mut position = swap.start();
    for (number, (letter, role)) in (1..).zip(moves) {
        let mut panel = row(&board, &position, number == 1);
        let Ok(played) = position.play(letter) else { break };
        let mut caption = format!("{number}. {letter} to weight {}", position.weight());
        if let Some(role) = role {
            caption += &format!(": {role}");
        }
        let from = hole(played.from());
        if matches!(role, Some(Role::Grouped(group)) if group.wasted() > 0) {
            panel = panel.with_fills(|other| (other == from).then_some(svg::Colour::YELLOW));
        }
        if !canvas.add(panel.with_arrow(from, hole(played.to())).with_caption(&caption)) {
            return canvas.to_string();
        }
    }
    canvas.add(row(&board, &position, false).with_caption("End"));
    canvas.to_string()
}

fn hole(number: usize) -> Hole {
    Hole::new(0, number as u32)
}

fn row(board: &Board, position: &Position, first: bool) -> Panel {
    // A cropped row moves with the empty hole, so it needs its own numbers.
    let cropped = position.swap().hole_count() > crate::limits::MAX_DRAWN_EXTENT as usize;
    let paint = |colour| match colour {
        Colour::Blue => svg::Colour::BLUE,
        Colour::Red => svg::Colour::RED,
    };
    Panel::around(board, hole(position.empty_hole()))
        .with_axes(if first || cropped { Axes::FromZero } else { Axes::Hidden })
        .with_pegs(|hole| position.colour_at(hole.column() as usize).map(paint))
}
