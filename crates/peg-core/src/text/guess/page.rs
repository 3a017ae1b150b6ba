//! Telling a picture from the text around it.

use alloc::vec::Vec;

use hashbrown::HashSet;

use super::grid::Grid;
use super::source::{Row, Source, is_separator, leading_blanks, width, words};
use super::{Assumption, labels, lists, tatham};
use crate::limits::{MAX_EXTENT, MAX_HOLES};
use crate::text::Legend;
use crate::text::legend::{Role, characters};
use crate::view::CROPPING_END;
use crate::{BoardError, ParseError, ParseErrorKind};

pub(super) struct Page<'a> {
    source: Source<'a>,
    rows: Vec<Row<'a>>,
    prose: Vec<&'a str>,
    /// Dashes between a title and the picture, which would fit as an underline and as a row.
    doubtful_dashes: Option<&'a str>,
}

impl<'a> Page<'a> {
    pub(super) fn new(source: Source<'a>) -> Result<Self, ParseError> {
        // Room for the longest customary marks; a longer text is not worth the passes below.
        if source.text.chars().filter(|&c| !is_separator(c)).nth(5 * MAX_HOLES).is_some() {
            return Err(ParseError::new(1, 1, BoardError::TooManyHoles.into()));
        }
        let is_blank = |line: &str| line.chars().all(|c| is_separator(c) && !source.claims(c));
        let lines = (0..).zip(source.text.lines()).filter(|(_, line)| !is_blank(line));
        if let Some((_, line)) = lines.clone().nth(MAX_EXTENT as usize) {
            return Err(source.error(line, BoardError::TooWide));
        }
        let rows = lines.map(Row::new).collect();
        let mut page = Self { source, rows, prose: Vec::new(), doubtful_dashes: None };
        page.enter_fence()?;
        page.find_doubtful_dashes();
        page.drop_ruled_lines();
        page.drop_prose();
        match page.prose.iter().find(|line| line.ends_with(CROPPING_END)) {
            Some(line) => Err(source.expected("a picture of the whole board", line)),
            None => Ok(page),
        }
    }

    fn enter_fence(&mut self) -> Result<(), ParseError> {
        let is_fence = |row: &Row<'_>| {
            let text = row.text.trim();
            text.strip_prefix("```").is_some_and(|rest| !rest.trim_start_matches('`').contains('`'))
        };
        let mut fences = (0..self.rows.len()).filter(|&at| is_fence(&self.rows[at]));
        match (fences.next(), fences.next(), fences.next()) {
            (Some(open), Some(close), None) => {
                let outside = self.rows[..open].iter().chain(&self.rows[close + 1..]);
                self.prose.extend(outside.map(|row| row.text));
                self.rows.truncate(close);
                self.rows.drain(..=open);
            }
            (Some(only), None, _) => drop(self.rows.remove(only)),
            (.., Some(third)) => {
                return Err(self.source.expected("just one code fence", self.rows[third].text));
            }
            (None, ..) => {}
        }
        Ok(())
    }

    fn find_doubtful_dashes(&mut self) {
        self.doubtful_dashes = self.rows.windows(3).find_map(|lines| {
            let [title, dashes, below] = [0, 1, 2].map(|at| lines[at].text);
            let is_as_long = |line: &str| width(line.trim()) == width(dashes.trim());
            (dashes.trim().chars().all(|c| c == '-')
                && lines[0].index + 2 == lines[2].index
                && leading_blanks(title) == leading_blanks(dashes)
                && (is_as_long(below) || !is_as_long(title))
                && is_prose(self.source, title)
                && !is_prose(self.source, below))
            .then_some(dashes)
        });
    }

    /// Refuses the picture if a title's underline could as well be a row of holes.
    pub(super) fn check_underline(&self, legend: &Legend) -> Result<(), ParseError> {
        let dash_is_hole = matches!(legend.role("-"), Some(Role::Empty | Role::Peg));
        self.doubtful_dashes.filter(|_| dash_is_hole).map_or(Ok(()), |dashes| {
            let remedy = "a blank line above these dashes if they are holes, \
                          or below them if they underline the title";
            Err(self.source.expected(remedy, dashes))
        })
    }

    /// Drops the horizontal lines of frames and tables, and the line under a title.
    fn drop_ruled_lines(&mut self) {
        let source = self.source;
        let has_bars = source.text.contains('|') && !source.claims('|');
        let is_box = |c: char| c == '=' || ('─'..='╿').contains(&c) && !is_separator(c);
        let is_ruled = |text: &str| {
            let crosses_bars = text.trim_matches('|').contains('|') && text.contains("--");
            text.chars().all(|c| is_box(c) || "+-|: ".contains(c))
                && (text.contains(|c| is_box(c) && !source.claims(c))
                    || has_bars && (crosses_bars || text.contains("+-") && !text.contains('|')))
        };
        let is_underline = |at: usize| {
            let (row, Some(title)) = (self.rows[at], self.rows[..at].last()) else { return false };
            let stands_apart = self.rows.get(at + 1).is_some_and(|next| next.index > row.index + 1);
            row.text.trim().chars().all(|c| c == '-')
                && title.index + 1 == row.index
                && is_prose(source, title.text)
                && (stands_apart || width(title.text.trim()) == width(row.text.trim()))
        };
        let ruled = |at: usize| is_ruled(self.rows[at].text.trim()) || is_underline(at);
        let mut ruled = (0..self.rows.len()).map(ruled).collect::<Vec<_>>().into_iter();
        let mut dropped = 0;
        self.rows.retain_mut(|row| {
            let is_ruled = ruled.next() == Some(true);
            dropped += i32::from(is_ruled);
            row.index -= dropped;
            !is_ruled
        });
    }

    fn drop_prose(&mut self) {
        let (source, rows) = (self.source, &self.rows);
        let is_picture = |row: &Row<'_>| !is_prose(source, row.text) || lists::opens(row.text);
        let mut start = rows.iter().position(is_picture).unwrap_or(0);
        let mut end = rows.iter().rposition(is_picture).map_or(0, |last| last + 1);
        // A row with a slip or a remark in it must cause an error, not vanish as a title.
        let inside = rows[start..end].iter().flat_map(|row| row.text.chars());
        let mut marks: HashSet<char> = inside.collect();
        marks.retain(|c| !is_separator(*c) && source.is_mark(c.encode_utf8(&mut [0; 4])));
        let belongs = |outer: &Row<'_>, inner: &Row<'_>| {
            outer.index.abs_diff(inner.index) == 1
                && (resembles_row(source, outer.text, &marks)
                    || is_in_table(source, outer.text, inner.text))
        };
        if start > 0 && belongs(&rows[start - 1], &rows[start]) {
            start -= 1;
        }
        if 0 < end && end < rows.len() && belongs(&rows[end], &rows[end - 1]) {
            end += 1;
        }
        self.prose.extend(rows[..start].iter().chain(&rows[end..]).map(|row| row.text));
        self.rows.truncate(end);
        self.rows.drain(..start);
    }

    /// A game ID, if there is one and no picture besides.
    pub(super) fn tatham_id(&self) -> Option<tatham::Id<'a>> {
        let find = |line: &'a str| words(line).filter_map(tatham::Id::find);
        let mut ids: Vec<_> = match self.rows[..] {
            [] => self.prose.iter().flat_map(|line| find(line)).take(2).collect(),
            [row] => find(row.text).take(2).collect(),
            _ => return None,
        };
        ids.pop().filter(|_| ids.is_empty())
    }

    /// What the text around the picture says of its marks, as in `o = empty`.
    pub(super) fn declared_marks(&self) -> Vec<(&'a str, Role)> {
        self.prose.iter().flat_map(|line| declarations(line)).take(16).collect()
    }

    pub(super) fn grid(&self, assumptions: &mut Vec<Assumption>) -> Result<Grid<'a>, ParseError> {
        let source = self.source;
        if self.rows.is_empty() {
            return Err(match self.prose.first() {
                Some(line) => source.error(line, ParseErrorKind::NoPicture),
                None => ParseError::new(1, 1, BoardError::Empty.into()),
            });
        }
        if !self.prose.is_empty() {
            assumptions.push(Assumption::TextIgnored(self.prose.len()));
        }
        let is_bracket = |c| matches!(c, '[' | '{') && !source.claims(c);
        if self.rows[0].text.contains(is_bracket) {
            return lists::grid(source, &self.rows);
        }
        if let Some(row) = self.rows.iter().find(|row| is_prose(source, row.text)) {
            return Err(source.expected("a row of the picture, with no words", row.text.trim()));
        }
        let mut rows = self.rows.clone();
        let axes = labels::strip(source, &mut rows);
        if axes.heading.is_some() || axes.has_row_labels {
            assumptions.push(Assumption::AxisLabels);
        }
        Grid::from_rows(source, split_single_line(source, rows)?, axes)
    }
}

/// Whether a line holds words: three different letters, not all of which are marks, or a key.
fn is_prose(source: Source<'_>, line: &str) -> bool {
    let runs = line.split(|c: char| !c.is_alphabetic());
    let words = runs.filter(|run| run.chars().nth(1).is_some() && !source.is_mark(run));
    let (mut letters, mut has_foreign) = (Vec::new(), false);
    for letter in words.flat_map(characters) {
        if !letters.contains(&letter) {
            letters.push(letter);
            has_foreign |= !source.is_mark(letter);
        }
        if has_foreign && letters.len() >= 3 {
            return labels::heading(line).is_none();
        }
    }
    line.contains('=') && declarations(line).next().is_some()
}

/// Whether a line starts with a picture's marks, has a few standing alone, or is mostly made of them.
fn resembles_row(source: Source<'_>, line: &str, marks: &HashSet<char>) -> bool {
    let is_marks = |word: &&str| {
        word.chars().all(|c| marks.contains(&c)) || word.len() > 1 && source.is_mark(word)
    };
    // A `#` and a space start a heading or a comment.
    let unheaded = line.trim_start_matches('#');
    let line =
        if unheaded.starts_with(' ') && line.len() - unheaded.len() < 3 { unheaded } else { line };
    let characters = words(line).flat_map(str::chars);
    let shared = characters.clone().filter(|c| marks.contains(c)).count();
    declarations(line).next().is_none()
        && (words(line).next().filter(is_marks).is_some()
            || words(line).filter(is_marks).nth(1).is_some()
            || words(line).filter(is_marks).map(width).sum::<i32>() >= 3
            || 2 * shared > characters.count())
}

/// Whether a line has the fields of the row beside it, and is neither a title nor column names.
fn is_in_table(source: Source<'_>, line: &str, row: &str) -> bool {
    let matches = |&sign: &char| {
        row.contains(sign) && line.matches(sign).count() == row.matches(sign).count()
    };
    let Some(sign) = ['\t', ';', ','].into_iter().find(matches) else { return false };
    let filled = || {
        line.split(sign)
            .map(|field| field.trim_matches(is_separator))
            .filter(|field| !field.is_empty())
    };
    filled().any(|field| source.is_mark(field)) || line.starts_with(sign) && filled().count() == 1
}

fn declarations(line: &str) -> impl Iterator<Item = (&str, Role)> {
    const LINKS: [&str; 7] = ["is", "are", "means", "marks", "for", "a", "an"];
    let parts = line.split(|c| is_separator(c) || "=:()'`".contains(c));
    let mut parts = parts.filter(|part| !part.is_empty() && !LINKS.contains(part)).peekable();
    let role = |word: &str| {
        let is = |name: &str| word.trim_end_matches(['s', '.']).eq_ignore_ascii_case(name);
        let is_peg = is("peg") || is("marble");
        (is_peg || is("empty") || is("hole")).then_some(if is_peg {
            Role::Peg
        } else {
            Role::Empty
        })
    };
    // Without a link, "1 peg left" would declare a mark.
    let has_link = line.contains(['=', ':']) || words(line).any(|word| LINKS[..5].contains(&word));
    core::iter::from_fn(move || {
        while let Some(first) = parts.next().filter(|_| has_link) {
            let second = *parts.peek()?;
            let pair = |mark, name| Some((mark, role(name)?)).filter(|_| width(mark) == 1);
            if let Some(declared) = pair(first, second).or(pair(second, first)) {
                parts.next();
                return Some(declared);
            }
        }
        None
    })
}

/// Splits a picture that is written on one line into its rows.
fn split_single_line<'a>(
    source: Source<'a>,
    rows: Vec<Row<'a>>,
) -> Result<Vec<Row<'a>>, ParseError> {
    let [Row { text, .. }] = rows[..] else { return Ok(rows) };
    let joins_rows = |joint: &&str| {
        let sign = joint.trim();
        let has_long_part = text.split(joint).any(|part| width(part.trim()) > 2);
        text.contains(joint)
            && text.matches(joint).count() == text.matches(sign).count()
            && !source.is_mark(sign)
            && (sign == "/" || has_long_part && !text.contains('"'))
    };
    let Some(joint) = [" / ", "/", "; ", ";", " | ", "|", "\\n"].into_iter().find(joins_rows)
    else {
        return Ok(rows);
    };
    match text.split(joint).nth(MAX_EXTENT as usize) {
        Some(part) => Err(source.error(part, BoardError::TooWide)),
        None => unindent_first(source, (0..).zip(text.split(joint)).map(Row::new).collect()),
    }
}

/// Blanks that start a one-line picture may indent the line, or be places with no hole in its first
/// row. The other rows must tell which.
fn unindent_first<'a>(
    source: Source<'a>,
    mut rows: Vec<Row<'a>>,
) -> Result<Vec<Row<'a>>, ParseError> {
    let [first, others @ ..] = &mut rows[..] else { return Ok(rows) };
    let (indent, cells) = (leading_blanks(first.text), width(first.text.trim()));
    let others = || others.iter().filter(|row| !row.text.trim().is_empty());
    let widest = others().map(|row| width(row.text.trim_end())).max().unwrap_or(0);
    let has_fields = first.text.trim().contains([',', '\t']);
    if indent == 0 || has_fields {
        return Ok(rows);
    }
    if cells >= widest && others().all(|row| leading_blanks(row.text) == 0) {
        first.text = first.text.trim_start();
    } else if 2 * indent + cells != widest
        && !others().any(|row| leading_blanks(row.text) == indent)
        && !others().all(|row| width(row.text) == width(first.text))
    {
        return Err(source.expected("a mark for no hole, or no indentation", first.text));
    }
    Ok(rows)
}
