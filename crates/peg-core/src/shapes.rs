//! The named boards.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;
use core::str::FromStr;

use crate::board::check_hole_count;
use crate::limits::MAX_ARM;
use crate::{Board, BoardError, Hole, Lattice, ParseError, ParseErrorKind};

impl Board {
    /// The English board: a cross of 33 holes.
    pub fn english() -> Self {
        centred("english", &[3, 3, 7, 7, 7, 3, 3])
    }

    /// The French, or European, board: 37 holes.
    pub fn french() -> Self {
        centred("french", &[3, 5, 7, 7, 7, 5, 3])
    }

    /// Wiegleb's board: a cross of 45 holes.
    pub fn wiegleb() -> Self {
        centred("wiegleb", &[3, 3, 3, 9, 9, 9, 3, 3, 3])
    }

    /// The diamond of 41 holes.
    pub fn diamond() -> Self {
        centred("diamond", &[1, 3, 5, 7, 9, 7, 5, 3, 1])
    }

    /// A triangle on the triangular lattice, with its apex at `a1` and `a2 b2` below it.
    ///
    /// # Errors
    /// If the side is 0, or there would be too many holes.
    pub fn triangle(side: u32) -> Result<Self, BoardError> {
        check_hole_count(u64::from(side) * (u64::from(side) + 1) / 2)?;
        let board = from_rows(Lattice::Triangle, side, |row| 0..row + 1);
        Ok(board.named(format!("triangle:{side}"), Some(Hole::new(0, 0))))
    }

    /// A rectangle on the square lattice.
    ///
    /// # Errors
    /// If a side is 0, or there would be too many holes.
    pub fn rectangle(width: u32, height: u32) -> Result<Self, BoardError> {
        rectangle(format!("rect:{width}x{height}"), width, height)
    }

    /// One row of holes.
    ///
    /// # Errors
    /// If the length is 0, or there would be too many holes.
    pub fn line(length: u32) -> Result<Self, BoardError> {
        rectangle(format!("line:{length}"), length, 1)
    }

    /// A 3×3 square with four arms, three holes wide, of these lengths: right, up, left, down.
    ///
    /// # Errors
    /// If an arm is longer than [`MAX_ARM`].
    pub fn cross(arms: [u32; 4]) -> Result<Self, BoardError> {
        if arms.iter().any(|&arm| arm > MAX_ARM) {
            return Err(BoardError::ArmTooLong);
        }
        let [right, up, left, down] = arms;
        let board = from_rows(Lattice::Square, up + 3 + down, |row| {
            if (up..up + 3).contains(&row) { 0..left + 3 + right } else { left..left + 3 }
        });
        let name = format!("cross:{right},{up},{left},{down}");
        Ok(board.named(name, Some(Hole::new(up + 1, left + 1))))
    }
}

fn from_rows(lattice: Lattice, height: u32, columns: impl Fn(u32) -> Range<u32>) -> Board {
    let holes = (0..height).flat_map(|row| columns(row).map(move |column| Hole::new(row, column)));
    Board::on_lattice(lattice, holes.collect())
}

fn centred(name: &str, widths: &[u32]) -> Board {
    let side = widths.len() as u32;
    let columns = |row| (side - widths[row as usize]) / 2..(side + widths[row as usize]) / 2;
    from_rows(Lattice::Square, side, columns)
        .named(name.into(), Some(Hole::new(side / 2, side / 2)))
}

fn rectangle(name: String, width: u32, height: u32) -> Result<Board, BoardError> {
    check_hole_count(u64::from(width) * u64::from(height))?;
    let centre = (width % 2 == 1 && height % 2 == 1).then(|| Hole::new(height / 2, width / 2));
    Ok(from_rows(Lattice::Square, height, |_| 0..width).named(name, centre))
}

/// Sizes too large for a `u32` saturate, so that they are refused for their size.
fn sizes<const N: usize>(text: &str, separator: char) -> Option<[u32; N]> {
    let size = |digits: &str| {
        (!digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()))
            .then(|| digits.parse().unwrap_or(u32::MAX))
    };
    let parts = text.splitn(N + 1, separator).map(str::trim);
    parts.map(size).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// Parses `english`, `french` (or `european`), `wiegleb`, `diamond`, `triangle:5`, `rect:6x5`
/// (width × height), `line:12` or `cross:3,2,3,2`.
impl FromStr for Board {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        const NAMES: &str = "english, french, european, wiegleb, diamond, triangle:SIDE, \
                             rect:WIDTHxHEIGHT, line:LENGTH or cross:RIGHT,UP,LEFT,DOWN";
        let name = name.trim().to_ascii_lowercase();
        let (shape, size) = name.split_once(':').unwrap_or((&name, ""));
        let (board, example) = match (shape, size) {
            ("english", "") => return Ok(Self::english()),
            ("french" | "european", "") => return Ok(Self::french()),
            ("wiegleb", "") => return Ok(Self::wiegleb()),
            ("diamond", "") => return Ok(Self::diamond()),
            ("triangle", _) => {
                (sizes(size, ',').map(|[side]| Self::triangle(side)), "a side, as in triangle:5")
            }
            ("rect", _) => (
                sizes(size, 'x').map(|[width, height]| Self::rectangle(width, height)),
                "a width and a height, as in rect:6x5",
            ),
            ("line", _) => {
                (sizes(size, ',').map(|[length]| Self::line(length)), "a length, as in line:12")
            }
            ("cross", _) => (sizes(size, ',').map(Self::cross), "four arms, as in cross:3,2,3,2"),
            _ => return Err(ParseError::new(1, 1, ParseErrorKind::unexpected(NAMES, &name))),
        };
        let at_size = |kind| ParseError::new(1, shape.len() + 2, kind);
        board
            .ok_or_else(|| at_size(ParseErrorKind::unexpected(example, size)))?
            .map_err(|error| at_size(error.into()))
    }
}
