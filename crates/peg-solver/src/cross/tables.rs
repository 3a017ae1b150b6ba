//! The census as text and as a drawing.

use std::fmt;

use peg_cross::Point;

use super::{Census, CensusEntry};

const ATLAS_HEADER: &str = "\
# The single-vacancy complement problem on the 45 cross boards with arms up to 3.
# Written by `pegsol cross census --atlas FILE`; do not edit.
#
# A board is its arms: right, up, left, down. Under it stands one hole x,y of each symmetry class,
# with `unsolvable` or a solution in Bell's notation. A solution is arm-clearing wherever one is.
";

impl Census {
    /// The text of the atlas that [`peg_cross`] ships.
    pub fn to_atlas(&self) -> String {
        let mut atlas = String::from(ATLAS_HEADER);
        for entry in self.entries() {
            atlas += &format!("\nboard {}\n", entry.board());
            for ((x, y), verdict) in entry.classes() {
                let notation = entry.board().notation();
                let moves = verdict.solution().and_then(|found| notation.write(found.jumps()));
                atlas += &format!("{x},{y}: {}\n", moves.as_deref().unwrap_or("unsolvable"));
            }
        }
        atlas
    }

    /// The map of every board, as an SVG document (feature `svg`).
    #[cfg(feature = "svg")]
    pub fn to_svg(&self) -> String {
        let mut canvas = peg_core::svg::Canvas::new("The cross boards with arms up to 3");
        canvas.note("The complement problem at each hole: green + is solvable, red - is not.");
        for entry in self.entries() {
            let map = entry.survey().map().with_axes(peg_core::Axes::Hidden);
            let caption = format!("{} ({})", entry.board(), entry.board().category());
            canvas.add(map.to_panel().with_caption(&caption));
        }
        canvas.to_string()
    }
}

/// The shorter of the lists of solvable and unsolvable classes, as in Bell's tables.
fn comment(entry: &CensusEntry) -> String {
    let classes = |solvable: bool| {
        let alike = entry.classes().filter(|(_, verdict)| verdict.solution().is_some() == solvable);
        alike.map(|(at, _)| at).collect::<Vec<_>>()
    };
    let mut comment = match (classes(true), classes(false)) {
        (_, unsolvable) if unsolvable.is_empty() => "solvable everywhere".into(),
        (solvable, _) if solvable.is_empty() => "solvable nowhere".into(),
        (solvable, unsolvable) if solvable.len() < unsolvable.len() => {
            format!("solvable only at {}", list(&solvable))
        }
        (_, unsolvable) => format!("unsolvable at {}", list(&unsolvable)),
    };
    let exceptions = entry.not_arm_clearing();
    if !exceptions.is_empty() {
        comment += &format!("; no arm-clearing solution at {}", list(&exceptions));
    }
    comment
}

fn list(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("({x},{y})")).collect::<Vec<_>>().join(" ")
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.entries();
        for table in entries.chunk_by(|a, b| a.board().category() == b.board().category()) {
            writeln!(f, "Category {}", table[0].board().category())?;
            writeln!(f, "board    symmetry   holes  solvable  up to symmetry")?;
            for entry in table {
                let board = entry.board();
                let (symmetry, holes) = (board.symmetry_type(), board.hole_count());
                let solvable = entry.survey().map().count(Some(true));
                writeln!(f, "{board}  {symmetry:9}  {holes:5}  {solvable:8}  {}", comment(entry))?;
            }
            writeln!(f)?;
        }
        let total = |count: fn(&CensusEntry) -> usize| entries.iter().map(count).sum::<usize>();
        writeln!(
            f,
            "{} of {} boards are solvable everywhere, and {} of all {} holes are solvable.",
            total(|entry| entry.is_solvable_everywhere().into()),
            entries.len(),
            total(|entry| entry.survey().map().count(Some(true))),
            total(|entry| entry.board().hole_count()),
        )?;
        write!(
            f,
            "Of {} classes, {} were solved by extension, {} by search, and {} have a proof.",
            total(|entry| entry.classes().count()),
            total(CensusEntry::extended),
            total(|entry| entry
                .classes()
                .filter(|(_, verdict)| verdict.solution().is_some())
                .count()
                - entry.extended()),
            total(|entry| entry.classes().filter_map(|(_, verdict)| verdict.proof()).count()),
        )
    }
}
