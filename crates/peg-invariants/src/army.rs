//! Conway's soldiers.

use alloc::vec::Vec;
use core::fmt;

use hashbrown::HashSet;
use peg_core::{Board, Goal, Hole, Jump, Lattice, PackedBoard, Position, Problem, Solution};

use crate::golden::small_sum;
use crate::{Conway, Golden};

/// The search keeps to the holes within this many steps of the target, which fit in a `u128`. That
/// loses no smaller army: the only ones heavy enough, of 19 for row 4, stand within 8 steps and can
/// spare no jump away from the target.
const RADIUS: u32 = 9;

/// The proof that no army of Conway's soldiers reaches a row. It prints as that proof.
///
/// ```
/// use peg_invariants::{Golden, smallest_army};
///
/// assert_eq!(smallest_army(5).unwrap_err().half_plane(), Some(Golden::ONE));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfReach {
    row: u32,
}

/// A smallest army that can send a peg this many rows beyond its line, and the jumps that do so.
///
/// The soldiers stand behind a line on the square lattice. The solution's board is just large
/// enough, and its goal is to cover a hole of its top row. Armies are tried from the smallest that
/// is heavy enough under [`Conway`]'s weighting, each by a complete search, so the size is proved
/// least. Only row 4 takes any time to speak of.
///
/// ```
/// let solution = peg_invariants::smallest_army(3)?;
/// assert_eq!((solution.problem().start().peg_count(), solution.jumps().len()), (8, 7));
/// # Ok::<(), peg_invariants::OutOfReach>(())
/// ```
///
/// # Errors
/// From row 5 on, where not even the whole half plane outweighs a peg on the target.
#[expect(clippy::missing_panics_doc, reason = "the tests run every row that is within reach")]
pub fn smallest_army(row: u32) -> Result<Solution, OutOfReach> {
    if Conway::half_plane(row).is_none_or(|total| total <= Golden::ONE) {
        return Err(OutOfReach { row });
    }
    Ok(march(row).expect("rows 0 to 4 are within reach"))
}

fn march(row: u32) -> Option<Solution> {
    let radius = RADIUS as i32;
    let cells =
        (0..=radius).flat_map(|down| (down - radius..=radius - down).map(move |x| (down, x)));
    let board = Board::new(Lattice::Square, cells).ok()?;
    let target = Hole::new(0, RADIUS);
    let steps = |hole: Hole| hole.row() + hole.column().abs_diff(RADIUS);
    let weight = |hole: Hole| Golden::phi_to(-(steps(hole) as i32)).unwrap_or_default();
    let packed = PackedBoard::new(&board).ok()?;
    let bit = |hole| packed.pack(&Position::new(&board, [hole]).ok()?).ok();

    let mut posts: Vec<_> =
        board.holes().iter().copied().filter(|hole| hole.row() >= row).collect();
    posts.sort_by_key(|&hole| steps(hole));
    let posts = posts.into_iter().map(|hole| Some((bit(hole)?, weight(hole))));
    let posts = posts.collect::<Option<Vec<_>>>()?;
    let loss = |jump: Jump| {
        small_sum([(1, weight(jump.from())), (1, weight(jump.over())), (-1, weight(jump.to()))])
    };
    let mut rings = alloc::vec![Vec::new(); RADIUS as usize + 1];
    for &hole in board.holes() {
        let neighbours = board.jumps_from(hole).filter_map(|jump| bit(jump.over())).sum();
        rings[steps(hole) as usize].push((bit(hole)?, neighbours));
    }
    let mut search = March {
        packed: &packed,
        losses: board.jumps().map(loss).collect(),
        target: bit(target)?,
        rings,
        dead: HashSet::new(),
        jumps: Vec::new(),
    };
    let (_, army) = (1..=posts.len()).find_map(|size| {
        let mut armies = Vec::new();
        muster(&posts, size, (Golden::from(-1), 0), &mut armies);
        // The less an army can waste, the smaller its search.
        armies.sort_unstable();
        armies.into_iter().find(|&(spare, army)| search.reaches_target(army, spare))
    })?;
    search.jumps.reverse();
    cropped(&packed.unpack(army), &search.jumps, target)
}

/// An army's weight less the target's, and its pegs.
type Army = (Golden, u128);

/// Adds `more` soldiers from `posts`, which are heaviest first, in every way that is heavy enough.
fn muster(posts: &[(u128, Golden)], more: usize, (spare, pegs): Army, armies: &mut Vec<Army>) {
    let Some(heaviest) = posts.get(..more) else { return };
    let weights = heaviest.iter().map(|&(_, weight)| (1, weight));
    if small_sum(weights.chain([(1, spare)])) < Golden::ZERO {
        return;
    }
    let Some(&(post, weight)) = heaviest.first() else { return armies.push((spare, pegs)) };
    muster(&posts[1..], more - 1, (small_sum([(1, spare), (1, weight)]), pegs | post), armies);
    muster(&posts[1..], more, (spare, pegs), armies);
}

struct March<'a> {
    packed: &'a PackedBoard<u128>,
    losses: Vec<Golden>,
    target: u128,
    /// The holes at each distance from the target, each with its neighbours.
    rings: Vec<Vec<(u128, u128)>>,
    dead: HashSet<u128>,
    /// The winning jumps, last first.
    jumps: Vec<Jump>,
}

impl March<'_> {
    /// With nothing to spare, every peg must be used and every jump go straight for the target. So
    /// no peg will ever land beside one of the furthest, which needs a neighbour now.
    fn has_straggler(&self, pegs: u128) -> bool {
        let has_peg = |&(hole, _): &(u128, u128)| pegs & hole != 0;
        let furthest = self.rings.iter().rev().find(|ring| ring.iter().any(has_peg));
        furthest.into_iter().flatten().any(|post| has_peg(post) && pegs & post.1 == 0)
    }

    fn reaches_target(&mut self, pegs: u128, spare: Golden) -> bool {
        if pegs & self.target != 0 {
            return true;
        }
        if spare == Golden::ZERO && self.has_straggler(pegs) || !self.dead.insert(pegs) {
            return false;
        }
        let packed = self.packed;
        let winning = packed.legal_jumps(pegs).find(|jump| {
            let spare = small_sum([(1, spare), (-1, self.losses[jump.index()])]);
            spare >= Golden::ZERO && self.reaches_target(jump.apply(pegs), spare)
        });
        self.jumps.extend(winning.and_then(|jump| packed.jump(jump)));
        winning.is_some()
    }
}

/// The same play on the smallest rectangle that holds it.
fn cropped(army: &Position, jumps: &[Jump], target: Hole) -> Option<Solution> {
    let used = army.pegs().chain(jumps.iter().map(|jump| jump.to()));
    let left = used.clone().map(Hole::column).min()?;
    let (right, bottom) = (used.clone().map(Hole::column).max()?, used.map(Hole::row).max()?);
    let board = Board::rectangle(right - left + 1, bottom + 1).ok()?;
    let moved = |hole: Hole| Hole::new(hole.row(), hole.column() - left);
    let start = Position::new(&board, army.pegs().map(moved)).ok()?;
    let problem = Problem::new(start, Goal::Cover([moved(target)].into())).ok()?;
    Solution::new(&problem, jumps.iter().map(|jump| (moved(jump.from()), moved(jump.to())))).ok()
}

impl OutOfReach {
    /// The row that was asked for.
    pub fn row(self) -> u32 {
        self.row
    }

    /// What the whole half plane weighs when the target weighs 1, if that fits in a [`Golden`].
    pub fn half_plane(self) -> Option<Golden> {
        Conway::half_plane(self.row)
    }

    /// Draws the proof as an SVG document: the part of the plane round a target in row 5, with the
    /// steps from each hole.
    #[cfg(feature = "svg")]
    pub fn to_svg(self) -> alloc::string::String {
        use alloc::format;

        use peg_core::svg::{Canvas, Colour, Panel};

        let mut canvas = Canvas::new(&format!("No army reaches row {}", self.row));
        canvas.note(&format!("{self}"));
        let steps = |hole: Hole| hole.row() + hole.column().abs_diff(5);
        if let Ok(board) = Board::rectangle(11, 10) {
            let panel = Panel::new(&board)
                .with_axes(peg_core::Axes::Hidden)
                .with_pegs(|hole| (hole.row() >= 5).then_some(Colour::BLUE))
                .with_fills(|hole| (steps(hole) == 0).then_some(Colour::YELLOW))
                .with_labels(|hole| Some(steps(hole)));
            canvas.add(panel.with_caption("The steps to a target in row 5"));
        }
        format!("{canvas}")
    }
}

impl fmt::Display for OutOfReach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = self.row;
        write!(
            f,
            "No army reaches row {row}. Weigh a peg that is d steps from the target as phi^-d, \
             where phi is the golden ratio. As phi^-2 + phi^-1 = 1, no jump raises the total \
             weight. A full row weighs phi^3 times its nearest hole, and all the rows behind the \
             line weigh phi^2 times the nearest row, so the whole half plane weighs \
             phi^(5 - {row}), which is {} 1. A finite army weighs less than that, and a peg on the \
             target weighs 1.",
            if self.half_plane() == Some(Golden::ONE) { "exactly" } else { "less than" }
        )
    }
}

impl core::error::Error for OutOfReach {}
