//! Proofs in words.

use core::fmt::{self, Display, Formatter};

use crate::{Group, Proof, Role, Swap, Totals};

/// Longer lists of move numbers are cut short. The groups that waste moves are all shown.
const LISTED: usize = 40;

impl Display for Proof {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_bound(f, self.swap(), self.moves().len() as u64)?;
        f.write_str("\n\nFirst crosses: ")?;
        write_numbers(f, self.first_crosses().iter().copied())?;
        let thrifty = self.groups().iter().filter(|group| group.wasted() == 0);
        f.write_str("\nMoves that waste nothing: ")?;
        write_numbers(f, thrifty.flat_map(Group::moves).copied())?;
        if self.wasted() > 0 {
            write!(f, "\nGroups that waste moves (size less gain), {} in all:", self.wasted())?;
        }
        let mut wasteful = self.groups().iter().filter(|group| group.wasted() > 0);
        wasteful.try_for_each(|group| write!(f, "\n  {group}"))
    }
}

impl Display for Totals {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_bound(f, self.swap(), self.move_count())?;
        write!(
            f,
            "\n\nSteps: {}. Jumps: {}. First crosses: {}. Backward moves: {}.",
            self.step_count(),
            self.jump_count(),
            self.first_cross_count(),
            self.backward_count()
        )
    }
}

impl Display for Group {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let lone = self.moves().len() == 1;
        f.write_str(if lone { "move " } else { "moves " })?;
        write_numbers(f, self.moves().iter().copied())?;
        for (written, gain) in self.gains().iter().enumerate() {
            write!(f, "{}{gain:+}", if written == 0 { " (" } else { " " })?;
        }
        write!(f, ") {} {}", if lone { "wastes" } else { "waste" }, self.wasted())
    }
}

impl Display for Role {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::FirstCross => f.write_str("first cross"),
            Self::Grouped(group) if group.gains() == [1] => f.write_str("forward step"),
            Self::Grouped(group) => group.fmt(f),
        }
    }
}

fn write_bound(f: &mut Formatter<'_>, swap: Swap, moves: u64) -> fmt::Result {
    let (pairs, fewest, weight) = (swap.pairs(), swap.fewest_moves(), swap.goal_weight());
    let (crossing, pegs) = (2 * pairs, fewest - pairs);
    write!(f, "{swap} are swapped in {moves} moves, ")?;
    match moves - fewest {
        0 => writeln!(f, "the fewest possible.")?,
        wasted => writeln!(f, "{wasted} more than needed.")?,
    }
    write!(
        f,
        "\nNo solution has fewer than {fewest} moves:\n\
         - The weight, or how far all the pegs have gone forward, must rise to {weight}.\n\
         - Each blue peg must cross each red one, and a pair's first cross gains 2.\n  \
         That takes {pairs} of the moves, and gains {crossing}.\n\
         - The other moves must gain the remaining {pegs}. They fall into groups that gain\n  \
         at most 1 a move, so there are at least {pegs} of them: {pairs} + {pegs} = {fewest}."
    )
}

fn write_numbers(f: &mut Formatter<'_>, mut numbers: impl Iterator<Item = u32>) -> fmt::Result {
    let mut separator = "";
    for number in numbers.by_ref().take(LISTED) {
        write!(f, "{separator}{number}")?;
        separator = ", ";
    }
    match numbers.count() {
        0 if separator.is_empty() => f.write_str("none"),
        0 => Ok(()),
        more => write!(f, " and {more} more"),
    }
}
