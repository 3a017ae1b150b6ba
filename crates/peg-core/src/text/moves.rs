//! Moves as people type them.

use alloc::vec::Vec;

use super::holes::parse_hole;
use super::{BellNotation, check_jump_count, check_size};
use crate::{Board, Hole, ParseError, ParseErrorKind};

/// Reads moves such as `d2-d4-f4 c3-e3`, and gives the `(from, to)` of each jump.
///
/// - A hole is a name in either case, or its number from 1 in reading order.
/// - The holes of a move are joined by any dash or arrow, or by `to`. A single jump may also be
///   `d2d4`, or `d2 d4` on a line of its own.
/// - A move may be in [Bell's notation](BellNotation), about the [centre](BellNotation::centred).
/// - Moves are parted by spaces, commas, semicolons or lines, and may be numbered or bulleted.
/// - `#` starts a comment.
///
/// Whether the jumps are legal is for [`Solution::new`](crate::Solution::new) to say.
///
/// ```
/// use peg_core::{Board, text::parse_moves};
///
/// let board = Board::english();
/// let plain = parse_moves(&board, "d2-d4 f3-d3")?;
/// for typed in ["1. D2 -> D4\n2. F3 → D3", "5-17, 12-10", "(0,2)D (2,1)L"] {
///     assert_eq!(parse_moves(&board, typed)?, plain);
/// }
/// # Ok::<(), peg_core::ParseError>(())
/// ```
///
/// # Errors
/// At the first text that is not a move, or past the [`limits`](crate::limits).
pub fn parse_moves(board: &Board, text: &str) -> Result<Vec<(Hole, Hole)>, ParseError> {
    check_size(text)?;
    let mut parser = Parser { board, text, rest: text, bell: None, jumps: Vec::new() };
    loop {
        parser.skip_between_moves();
        if parser.rest.is_empty() {
            return Ok(parser.jumps);
        }
        if let Some(rest) = after_list_number(parser.rest) {
            parser.rest = rest;
        } else if parser.rest.starts_with('(') {
            parser.read_bell_move()?;
        } else {
            parser.read_move()?;
        }
    }
}

const A_MOVE: &str = "a move such as d2-d4";

struct Parser<'a> {
    board: &'a Board,
    text: &'a str,
    rest: &'a str,
    bell: Option<BellNotation>,
    jumps: Vec<(Hole, Hole)>,
}

impl<'a> Parser<'a> {
    fn expected(&self, what: &'static str, part: &str) -> ParseError {
        ParseError::at(self.text, part, ParseErrorKind::unexpected(what, part))
    }

    fn skip_between_moves(&mut self) {
        loop {
            let rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() || is_padding(c));
            let before = self.text[..self.text.len() - rest.len()].trim_end_matches(is_blank);
            let starts_line = before.is_empty() || before.ends_with(is_line_end);
            self.rest = match rest.strip_prefix(['-', '*', '•']) {
                Some(item) if starts_line && item.starts_with(is_blank) => item,
                _ if rest.starts_with('#') => rest.trim_start_matches(|c| !is_line_end(c)),
                _ => {
                    self.rest = rest;
                    return;
                }
            };
        }
    }

    fn read_bell_move(&mut self) -> Result<(), ParseError> {
        const NO_CENTRE: &str = "the name of a hole, as this board has no centre to count from";
        self.bell = self.bell.or_else(|| BellNotation::centred(self.board));
        let bell = self.bell.ok_or_else(|| self.expected(NO_CENTRE, self.rest))?;
        self.rest = bell.parse_move(self.text, self.rest, &mut self.jumps)?;
        Ok(())
    }

    fn read_move(&mut self) -> Result<(), ParseError> {
        let start = self.rest;
        let mut from = self.read_hole()?;
        let mut next = after_joint(self.rest).or_else(|| after_bare_joint(self.rest));
        if next.is_none() {
            return Err(self.expected(A_MOVE, start));
        }
        while let Some(rest) = next {
            // In `1 - d2-d4` the number is no hole.
            if starts_with_digit(rest) != starts_with_digit(start) && !rest.is_empty() {
                return Err(self.expected("a hole written like the one before", rest));
            }
            self.rest = rest;
            let to = self.read_hole()?;
            check_jump_count(self.text, rest, self.jumps.len())?;
            self.jumps.push((from, to));
            (from, next) = (to, after_joint(self.rest));
        }
        Ok(())
    }

    fn read_hole(&mut self) -> Result<Hole, ParseError> {
        let (word, rest) = split_hole(self.rest);
        if word.is_empty() {
            return Err(self.expected("a hole such as d4", self.rest));
        }
        self.rest = rest;
        if !starts_with_digit(word) {
            return parse_hole(self.text, word);
        }
        let index = word.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let hole = index.and_then(|index| self.board.holes().get(index).copied());
        hole.ok_or_else(|| self.expected("the number of a hole, from 1 in reading order", word))
    }
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() && !is_line_end(character)
}

fn is_padding(character: char) -> bool {
    matches!(character, ',' | ';' | '.' | '[' | ']' | '"' | '\'' | '`' | '\u{feff}')
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// The letters and then the digits that start a text, and the rest.
fn split_hole(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    text.split_at(text.len() - rest.len())
}

/// Skips `3.`, `3)`, `3:` or `(3)`, or a bare `3` before a whole move.
fn after_list_number(text: &str) -> Option<&str> {
    let digits =
        Some(text.strip_prefix('(').unwrap_or(text)).filter(|text| starts_with_digit(text))?;
    let rest = split_hole(digits).1;
    if let Some(item) = rest.strip_prefix(['.', ')', ':']) {
        return Some(item);
    }
    let item = rest.trim_start_matches(|c| is_blank(c) || c == ',');
    let is_move = match split_hole(item) {
        ("", rest) => rest.starts_with('('),
        (hole, rest) if starts_with_digit(hole) => after_joint(rest).is_some(),
        (hole, _) => hole.ends_with(|c: char| c.is_ascii_digit()),
    };
    (is_move && !text.starts_with('(')).then_some(item)
}

/// Skips a dash, an arrow or `to`, with the spaces round it.
fn after_joint(text: &str) -> Option<&str> {
    let is_joint = |c| {
        matches!(
            c,
            '-' | '>' | '=' | '‐'
                ..='―' | '−' | '→' | '⇒' | '⟶' | '➔' | '➜' | '➝' | '➡' | '\u{fe0f}'
        )
    };
    let text = text.trim_start_matches(is_blank);
    let rest = match text.split_at_checked(2) {
        Some((to, rest)) if to.eq_ignore_ascii_case("to") && rest.starts_with(is_blank) => rest,
        _ => text.strip_prefix(is_joint)?.trim_start_matches(is_joint),
    };
    Some(rest.trim_start())
}

/// Skips to the second hole of a pair with no joint. What follows the pair must part it from the
/// next more strongly than its own holes are parted, or it could be the start of a longer move.
fn after_bare_joint(text: &str) -> Option<&str> {
    let (joint, second) = split_gap(text);
    let (hole, rest) = split_hole(second);
    let (end, after) = split_gap(rest);
    let strength = |gap: &str| {
        let is_strong = gap.contains(|c| is_line_end(c) || matches!(c, ';' | ']' | '.'));
        [is_strong, gap.contains(','), !gap.is_empty()]
            .iter()
            .position(|&has| has)
            .map_or(0, |at| 3 - at)
    };
    let is_last = after.is_empty() || after.starts_with('#');
    (!hole.is_empty() && strength(joint) < if is_last { 3 } else { strength(end) })
        .then_some(second)
}

fn split_gap(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_whitespace() || is_padding(c));
    text.split_at(text.len() - rest.len())
}
