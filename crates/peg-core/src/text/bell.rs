use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use super::{check_jump_count, check_size};
use crate::{Board, Direction, Hole, Jump, Lattice, Move, ParseError, ParseErrorKind};

const LETTERS: [(char, Direction); 4] =
    [('U', Direction::Up), ('D', Direction::Down), ('L', Direction::Left), ('R', Direction::Right)];

/// George Bell's notation: `(x,y)` from a chosen origin with y growing upwards, then a letter of
/// `UDLR` for each jump of the move.
///
/// ```
/// use peg_core::{Board, text::BellNotation};
///
/// let bell = BellNotation::new("d4".parse()?);
/// let ends = bell.parse("(2,0)L (0,0)RU")?;
/// assert_eq!(ends[0], ("f4".parse()?, "d4".parse()?));
///
/// let board = Board::french();
/// let jumps: Vec<_> = ends.iter().map(|&(from, to)| board.jump(from, to).unwrap()).collect();
/// assert_eq!(bell.write(&jumps).unwrap(), "(2,0)LRU");
/// # Ok::<(), peg_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BellNotation {
    origin: Hole,
}

impl BellNotation {
    /// The notation in which `origin` is `(0,0)`.
    pub const fn new(origin: Hole) -> Self {
        Self { origin }
    }

    /// The notation about a board's centre: where the arms of a cross meet, or else the middle of
    /// the bounding box. `None` if that falls between cells, or the lattice has no square grid.
    /// A cross that is a plain rectangle is known for one only by its name. Takes linear time.
    pub fn centred(board: &Board) -> Option<Self> {
        board.lattice().filter(|&lattice| lattice != Lattice::Triangle)?;
        let is_named_cross = board.name().is_some_and(|name| name.starts_with("cross"));
        let (width, height) = (board.width(), board.height());
        let middle = (width % 2 == 1 && height % 2 == 1).then(|| Hole::new(height / 2, width / 2));
        let named = board.usual_vacancy().filter(|_| is_named_cross);
        named.or_else(|| crossing(board)).or(middle).map(Self::new)
    }

    /// The `(x, y)` of a hole.
    pub fn coordinates(self, hole: Hole) -> (i64, i64) {
        let x = i64::from(hole.column()) - i64::from(self.origin.column());
        (x, i64::from(self.origin.row()) - i64::from(hole.row()))
    }

    /// The hole at `(x, y)`, unless that is above the first row or left of the first column.
    pub fn hole(self, (x, y): (i64, i64)) -> Option<Hole> {
        let row = i64::from(self.origin.row()).checked_sub(y)?;
        let column = i64::from(self.origin.column()).checked_add(x)?;
        Some(Hole::new(row.try_into().ok()?, column.try_into().ok()?))
    }

    /// Writes jumps as moves. `None` if one of them runs along neither a row nor a column, for
    /// which the notation has no letter.
    pub fn write(self, jumps: &[Jump]) -> Option<String> {
        let mut text = String::new();
        for next in Move::group(jumps) {
            let (x, y) = self.coordinates(next.jumps()[0].from());
            write!(text, "{}({x},{y})", if text.is_empty() { "" } else { " " }).ok()?;
            for jump in next.jumps() {
                let leads_there = |direction| jump.from().towards(direction, 2) == Some(jump.to());
                text.push(LETTERS.iter().find(|&&(_, direction)| leads_there(direction))?.0);
            }
        }
        Some(text)
    }

    /// Reads moves, and gives the `(from, to)` of each jump.
    ///
    /// # Errors
    /// At the first text that is not a move, or that leads above or to the left of any board.
    pub fn parse(self, text: &str) -> Result<Vec<(Hole, Hole)>, ParseError> {
        check_size(text)?;
        let mut jumps = Vec::new();
        let mut rest = skip_separators(text);
        while !rest.is_empty() {
            rest = skip_separators(self.parse_move(text, rest, &mut jumps)?);
        }
        Ok(jumps)
    }

    /// Adds the jumps of the move that starts `rest`, a suffix of `text`, and gives what follows.
    pub(super) fn parse_move<'a>(
        self,
        text: &str,
        rest: &'a str,
        jumps: &mut Vec<(Hole, Hole)>,
    ) -> Result<&'a str, ParseError> {
        let expected =
            |what, rest| ParseError::at(text, rest, ParseErrorKind::unexpected(what, rest));
        let (place, after) =
            split_coordinates(rest).ok_or_else(|| expected("a move such as (2,0)L", rest))?;
        let mut from = self.hole(place).ok_or_else(|| expected("a place on the board", rest))?;
        let mut rest = after.trim_start_matches(' ');
        if leading_direction(rest).is_none() {
            return Err(expected("one of U, D, L and R", rest));
        }
        while let Some(direction) = leading_direction(rest) {
            let to = from.towards(direction, 2);
            let to = to.ok_or_else(|| expected("a jump that stays on the board", rest))?;
            check_jump_count(text, rest, jumps.len())?;
            jumps.push((from, to));
            (from, rest) = (to, &rest[1..]);
        }
        Ok(rest)
    }
}

/// Where the arms of a cross board meet, unless it is a plain rectangle.
fn crossing(board: &Board) -> Option<Hole> {
    let (width, height) = (board.width(), board.height());
    let rows = || board.holes().chunk_by(|a, b| a.row() == b.row());
    let top = rows().find(|row| row.len() == width as usize)?[0].row();
    let left = rows().find(|row| row.len() < width as usize)?[0].column();
    let is_in_cross = |hole: &Hole| {
        (top..top + 3).contains(&hole.row()) || (left..left + 3).contains(&hole.column())
    };
    (board.holes().len() + 9 == 3 * (width + height) as usize
        && top + 3 <= height
        && left + 3 <= width
        && board.holes().iter().all(is_in_cross))
    .then(|| Hole::new(top + 1, left + 1))
}

fn skip_separators(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';')
}

fn split_coordinates(text: &str) -> Option<((i64, i64), &str)> {
    let (inside, after) = text.strip_prefix('(')?.split_once(')')?;
    let (x, y) = inside.split_once(',')?;
    let number = |text: &str| text.trim().replacen(['−', '–'], "-", 1).parse().ok();
    Some(((number(x)?, number(y)?), after))
}

fn leading_direction(text: &str) -> Option<Direction> {
    let first = text.chars().next()?.to_ascii_uppercase();
    LETTERS.iter().find(|&&(letter, _)| letter == first).map(|&(_, direction)| direction)
}
