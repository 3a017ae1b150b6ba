//! Text on its way into a drawing.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};

/// A generous width for a character of 13-pixel text, since fonts cannot be measured here.
pub(super) const CHARACTER: i64 = 8;
pub(super) const LINE: i64 = 17;

/// Text that prints as XML character data, whatever it holds.
pub(super) struct Escaped<'a>(pub(super) &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            // XML has no way to write these, not even escaped.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => f.write_char('\u{fffd}'),
            _ => f.write_char(character),
        })
    }
}

pub(super) fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => alloc::format!("{}…", &text[..end]),
        None => text.into(),
    }
}

pub(super) fn text_width(text: &str) -> i64 {
    text.chars().count() as i64 * CHARACTER
}

/// Breaks text into lines of about this many pixels, after spaces and hyphens.
pub(super) fn wrapped(text: &str, width: i64) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for word in paragraph.split_inclusive([' ', '-']) {
            // A minus sign stays with its number.
            let may_break = !line.is_empty() && !line.ends_with(" -");
            if may_break && text_width(&line) + text_width(word.trim_end()) > width {
                lines.push(core::mem::take(&mut line));
            }
            line.push_str(word);
        }
        lines.push(line);
    }
    lines
}
