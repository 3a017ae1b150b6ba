//! Pictures as bracketed lists, as JSON and programming languages write them: a list of rows, each
//! a list of cells or a string.

use alloc::vec::Vec;

use super::grid::Grid;
use super::labels::Labels;
use super::source::{Row, Source, width};
use crate::limits::MAX_EXTENT;
use crate::{BoardError, ParseError};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// Whether a line that holds words starts a list all the same, as `board = [[` does.
pub(super) fn opens(line: &str) -> bool {
    let line = line.trim_end();
    ["[[", "{{", "[\"", "['", "{\"", "= [", "=["].iter().any(|start| line.contains(start))
        || line.ends_with(['[', '{'])
}

pub(super) fn grid<'a>(source: Source<'a>, lines: &[Row<'a>]) -> Result<Grid<'a>, ParseError> {
    let offset = |part: &str| part.as_ptr().addr() - source.text.as_ptr().addr();
    let last = lines[lines.len() - 1].text;
    let text = &source.text[offset(lines[0].text)..offset(last) + last.len()];
    // A stored position or problem says more than its rows do.
    if let Some(at) = text.find("\"lattice\"") {
        return Err(source.expected("a picture, not a stored value", &text[at..]));
    }
    let lists = innermost_lists(source, text)?;
    if let [only] = lists[..]
        && let Some(quote) = only.trim_start().chars().next().filter(|c| matches!(c, '"' | '\''))
    {
        let strings = only.split(quote).skip(1).step_by(2);
        if strings.clone().any(|row| width(row) > 1 && !source.is_mark(row)) {
            let rows = (0..).zip(strings.take(MAX_EXTENT as usize + 1)).map(Row::new).collect();
            return Grid::from_rows(source, rows, Labels::default());
        }
    }
    // One list with a row on each line, or with rows between semicolons.
    let rows: Vec<&str> = match lists[..] {
        [only]
            if only.contains(';') || only.trim().lines().any(|line| line.trim().contains(' ')) =>
        {
            let rows = only.split([';', '\n']).filter(|row| !row.trim().is_empty());
            rows.take(MAX_EXTENT as usize + 1).collect()
        }
        _ => lists,
    };
    let fields = |row: &'a str| {
        let has_commas = row.contains(',');
        let row = row.trim().trim_end_matches(',');
        let fields =
            row.split(move |c: char| if has_commas { c == ',' } else { c.is_whitespace() });
        fields.filter(move |field| has_commas || !field.is_empty())
    };
    let rows: Vec<_> = (0..).zip(rows).map(Row::new).collect();
    Grid::from_fields(source, &rows, Labels::default(), fields)
}

/// The insides of the lists that hold no others, which must follow one another with nothing between.
fn innermost_lists<'a>(source: Source<'a>, text: &'a str) -> Result<Vec<&'a str>, ParseError> {
    let mut lists = Vec::new();
    let (mut depth, mut opened, mut last_end, mut end) = (0usize, None, None, 0);
    for (at, bracket) in text.match_indices(|c| OPENERS.contains(&c) || CLOSERS.contains(&c)) {
        if bracket.starts_with(OPENERS) {
            (depth, opened) = (depth + 1, Some(at));
            continue;
        }
        depth = depth.checked_sub(1).ok_or_else(|| source.expected("a row", &text[at..]))?;
        end = at + 1;
        let Some(start) = opened.take() else { continue };
        if let Some(between) = last_end.replace(end).map(|last| &text[last..start]) {
            let is_next_row = between.trim().trim_matches(',').is_empty()
                && (depth > 0 || between.contains(['\n', ',']));
            if !is_next_row {
                return Err(source.expected("just one list of rows", &text[start..]));
            }
        }
        if lists.len() == MAX_EXTENT as usize {
            return Err(source.error(bracket, BoardError::TooWide));
        }
        lists.push(&text[start + 1..at]);
    }
    if depth > 0 {
        return Err(source.expected("a closing bracket", &text[text.len()..]));
    }
    match text[end..].trim_start_matches([',', ';']).trim() {
        "" => Ok(lists),
        rest => Err(source.expected("nothing after the list", rest)),
    }
}
