//! Axis labels and frames. Labels are letters or numbers that count along an edge.

use alloc::vec::Vec;

use super::source::{Row, Source, is_separator, leading_blanks, width, words};
use crate::hole::column_named;
use crate::text::legend::characters;

/// The labels that were found.
#[derive(Clone, Copy, Default)]
pub(super) struct Labels {
    pub(super) heading: Option<Heading>,
    pub(super) is_heading_only_below: bool,
    pub(super) has_row_labels: bool,
}

/// A line of column labels.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    pub(super) columns: i32,
    /// The characters from one label to the next, if there are two.
    pub(super) pitch: Option<i32>,
}

/// Letters count from 0, and apart from numbers.
fn ordinal(label: &str) -> Option<(bool, i64)> {
    let number = label.parse::<i32>().ok().map(|number| (false, number.into()));
    number.or_else(|| Some((true, column_named(label)?.into())))
}

fn counts<'a>(mut labels: impl Iterator<Item = &'a str>, step: i64) -> bool {
    let Some((kind, first)) = labels.next().and_then(ordinal) else { return false };
    (1..).zip(labels).all(|(at, label)| ordinal(label) == Some((kind, first + step * at)))
}

/// The heading that a line is, if it counts up from `a` or from a number up to 1.
pub(super) fn heading(line: &str) -> Option<Heading> {
    let starts = |label| ordinal(label).is_some_and(|(letter, at)| at <= i64::from(!letter));
    let first = words(line).next()?;
    if let Some(second) = words(line).nth(1) {
        let end = |word: &str| word.as_ptr().addr() + word.len();
        let pitch = Some((end(second) - end(first)) as i32);
        (starts(first) && counts(words(line), 1))
            .then(|| Heading { columns: words(line).count() as i32, pitch })
    } else {
        let pitch = (first.len() > 1).then_some(1);
        (characters(first).next().is_some_and(starts) && counts(characters(first), 1))
            .then(|| Heading { columns: width(first), pitch })
    }
}

/// Removes labels from every edge, and then the sides of a frame.
pub(super) fn strip<'a>(source: Source<'a>, rows: &mut Vec<Row<'a>>) -> Labels {
    let is_marks = |word: &str| source.is_mark(word) || characters(word).all(|c| source.is_mark(c));
    // A line such as `0 1 2` may just as well be a row.
    let as_heading = |row: &Row<'_>| heading(row.text).filter(|_| !words(row.text).all(is_marks));
    let above = rows.first().and_then(as_heading).filter(|_| rows.len() > 1);
    rows.drain(..usize::from(above.is_some()));
    let below = rows.last().and_then(as_heading).filter(|_| rows.len() > 1);
    rows.truncate(rows.len() - usize::from(below.is_some()));
    let heading = above.or(below);

    let are_labels = |rows: &[Row<'a>], split: fn(&'a str) -> (&'a str, &'a str)| {
        let labels = || rows.iter().map(|row| split(row.text).0);
        let has_digits = |row: &Row<'a>| split(row.text).1.contains(|c: char| c.is_ascii_digit());
        (counts(labels(), 1) || counts(labels(), -1))
            && (rows.len() > 1 && !labels().all(is_marks)
                || heading.is_some()
                    && !rows.iter().any(has_digits)
                    && !labels().any(|label| is_marks(label) && label.parse::<i32>().is_err()))
    };
    let on_right = are_labels(rows, last_label)
        && rows.iter().any(|row| words(last_label(row.text).1).next().is_some());
    if on_right {
        rows.iter_mut().for_each(|row| row.text = last_label(row.text).1);
    }
    let on_left = are_labels(rows, first_label);
    if on_left {
        strip_left_labels(rows);
    }
    if on_left || on_right {
        (0..).zip(rows.iter_mut()).for_each(|(index, row)| row.index = index);
    }
    strip_frame(source, rows);
    Labels {
        heading,
        is_heading_only_below: above.is_none() && below.is_some(),
        has_row_labels: on_left || on_right,
    }
}

/// The number or letters that start a line, and the rest.
fn first_label(line: &str) -> (&str, &str) {
    let line = line.trim_start_matches(is_separator);
    let digits = line.strip_prefix('-').unwrap_or(line);
    let rest = if digits.starts_with(|c: char| c.is_ascii_digit()) {
        digits.trim_start_matches(|c: char| c.is_ascii_digit())
    } else {
        line.trim_start_matches(|c: char| c.is_ascii_alphabetic())
    };
    line.split_at(line.len() - rest.len())
}

/// The last word of a line, and the rest.
fn last_label(line: &str) -> (&str, &str) {
    let line = line.trim_end_matches(is_separator);
    let rest = line.trim_end_matches(|c| !is_separator(c));
    (&line[rest.len()..], rest)
}

fn strip_left_labels(rows: &mut [Row<'_>]) {
    for row in rows.iter_mut() {
        let (label, _) = first_label(row.text);
        let end = label.as_ptr().addr() + label.len() - row.text.as_ptr().addr();
        row.advance_to(&row.text[end..]);
    }
    let is_punctuated =
        [":", ")", ". ", "\""].iter().any(|sign| rows.iter().all(|row| row.text.starts_with(sign)));
    if is_punctuated {
        rows.iter_mut().for_each(|row| row.advance_to(&row.text[1..]));
    }
    // If `9` is not padded to the width of `10`, each row starts after its own label.
    let widest = rows.iter().map(|row| row.indent).max().unwrap_or(0);
    let start = |row: &Row<'_>| row.indent + leading_blanks(row.text);
    let first_cell = |is_short: bool| {
        rows.iter()
            .filter(|row| (row.indent < widest) == is_short && !row.text.trim().is_empty())
            .map(start)
            .min()
    };
    if first_cell(true).is_some_and(|short| short <= widest) && first_cell(false) != Some(widest) {
        rows.iter_mut().for_each(|row| row.indent = 0);
    }
}

/// Removes bars down either side, or quotes round each row.
fn strip_frame<'a>(source: Source<'a>, rows: &mut [Row<'a>]) {
    let is_bar = |c| matches!(c, '|' | '│' | '║') && !source.claims(c);
    let after_bar = |row: &Row<'a>| row.text.trim_start().strip_prefix(is_bar);
    if rows.iter().all(|row| after_bar(row).is_some()) {
        for row in rows.iter_mut() {
            row.advance_to(after_bar(row).unwrap_or(row.text));
            row.indent = 0;
        }
    }
    let before_bar = |row: &Row<'a>| row.text.trim_end().strip_suffix(is_bar);
    if rows.iter().all(|row| before_bar(row).is_some()) {
        rows.iter_mut().for_each(|row| row.text = before_bar(row).unwrap_or(row.text));
    }
    let is_quote = |c| matches!(c, '"' | '\'' | '`') && !source.claims(c);
    let quoted = |row: &Row<'a>| {
        let text = row.text.trim().trim_end_matches(',');
        let inside = text.strip_prefix(is_quote)?.strip_suffix(is_quote)?.trim_matches('`');
        (!inside.contains(is_quote)).then_some(inside)
    };
    if rows.iter().all(|row| quoted(row).is_some()) {
        for row in rows {
            (row.text, row.indent) = (quoted(row).unwrap_or(row.text), 0);
        }
    }
}
