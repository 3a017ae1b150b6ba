//! The atlas: the complement problem at every hole of the 45 boards with arms up to 3.
//!
//! `pegsol cross census --atlas crates/peg-cross/data/atlas.txt` writes the file, and its header
//! gives the format.

use alloc::format;

use crate::play::Play;
use crate::turn::Turn;
use crate::{CrossBoard, Point};

const ATLAS: &str = include_str!("../data/atlas.txt");

pub(crate) enum Entry {
    Solvable(Play),
    Unsolvable,
}

/// The entry for a hole of a base board that lies any way round; `None` on any other board.
pub(crate) fn look_up(board: CrossBoard, vacancy: Point) -> Option<Entry> {
    let canonical = board.canonical();
    let heading = format!("board {canonical}");
    let section = ATLAS.lines().skip_while(|line| *line != heading).skip(1);
    let section = section.take_while(|line| !line.is_empty());
    let mut turns = Turn::all().filter(|&turn| board.turned(turn) == canonical);
    let (turn, text) = turns.find_map(|turn| {
        let (x, y) = turn.point(vacancy);
        let key = format!("{x},{y}: ");
        Some((turn, section.clone().find_map(|line| line.strip_prefix(&key))?))
    })?;
    if text == "unsolvable" {
        return Some(Entry::Unsolvable);
    }
    let notation = canonical.notation();
    let point = |hole| turn.undo(notation.coordinates(hole));
    let jumps = notation.parse(text).ok()?.into_iter().map(|(from, to)| [point(from), point(to)]);
    Some(Entry::Solvable(Play { board, vacancy, jumps: jumps.collect() }))
}
