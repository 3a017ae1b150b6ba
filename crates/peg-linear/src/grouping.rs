//! Sets the first crosses aside, and charges every other forward jump to a backward move.
//!
//! - A forward re-crossing goes to the previous crossing of the same two pegs.
//! - A forward jump over a peg P of its own colour goes to the previous move that P noticed if P is
//!   *done* (all the other colour is now on its final side of P), and otherwise to the next one.
//!
//! P's events alternate, and the pegs on the far side of P from the empty hole cannot stir. So the
//! move charged is P going backwards or the same jumper going back. Two charges through P to one
//! move would need that move to make P done, which only a forward jump does. A backward step is
//! noticed by one peg. A backward jump is charged through its mover, and either through the peg
//! beneath (same colour) or by the re-crossing (other colour). That leaves the gains
//! {+1}, {-1}, {-2}, {-1, +2}, {-2, +2} and {-2, +2, +2}: none sums to more than its size.

use alloc::vec::Vec;

use hashbrown::HashMap;

use crate::tracker::{Event, Kind, Peg};
use crate::{Group, Swap};

#[derive(Clone, Copy)]
struct PegRecord {
    /// Pegs of the other colour that are not on their final side of this one.
    uncrossed: u32,
    /// The group of the last move that it noticed, if that move was backward.
    last_backward: Option<u32>,
    /// A jump over it that is to be charged to the next move that it notices.
    waiting: Option<u32>,
}

pub(crate) struct Grouping {
    pegs: Vec<PegRecord>,
    /// For each pair that has crossed back, the group of that move.
    crossed_back: HashMap<(Peg, Peg), u32>,
    first_crosses: Vec<u32>,
    groups: Vec<Group>,
}

impl Grouping {
    pub(crate) fn new(swap: Swap) -> Self {
        let pegs = (0..swap.hole_count()).map(|peg| PegRecord {
            uncrossed: if peg < swap.blue() { swap.red() } else { swap.blue() } as u32,
            last_backward: None,
            waiting: None,
        });
        Self {
            pegs: pegs.collect(),
            crossed_back: HashMap::new(),
            first_crosses: Vec::new(),
            groups: Vec::new(),
        }
    }

    /// Places one move. `None` would mean that the argument above is wrong.
    pub(crate) fn add(&mut self, number: u32, event: Event) -> Option<()> {
        let Event { gain, mover, kind, .. } = event;
        let backward = (gain < 0).then_some(self.groups.len() as u32);
        if gain < 2 {
            self.groups.push(Group::lone(number, gain));
        }
        self.notice(mover, backward)?;
        match kind {
            Kind::Step => Some(()),
            Kind::FirstCross { over } => {
                self.first_crosses.push(number);
                self.cross(mover, over, backward)
            }
            Kind::LaterCross { over } => {
                let pair = (mover.min(over), mover.max(over));
                if let Some(group) = backward {
                    self.crossed_back.insert(pair, group);
                } else {
                    let group = self.crossed_back.remove(&pair)?;
                    self.charge(number, group)?;
                }
                self.cross(mover, over, backward)
            }
            Kind::SameColour { over } => {
                let beneath = self.pegs[over as usize];
                self.notice(over, backward)?;
                if backward.is_none() && beneath.uncrossed == 0 {
                    self.charge(number, beneath.last_backward?)?;
                } else if backward.is_none() {
                    self.pegs[over as usize].waiting = Some(number);
                }
                Some(())
            }
        }
    }

    /// The first crosses, and the groups.
    pub(crate) fn finish(self) -> Option<(Vec<u32>, Vec<Group>)> {
        let all_placed = self.pegs.iter().all(|peg| peg.waiting.is_none());
        all_placed.then_some((self.first_crosses, self.groups))
    }

    fn cross(&mut self, mover: Peg, over: Peg, backward: Option<u32>) -> Option<()> {
        for peg in [mover, over] {
            let uncrossed = &mut self.pegs[peg as usize].uncrossed;
            *uncrossed = uncrossed.checked_add_signed(if backward.is_some() { 1 } else { -1 })?;
        }
        self.notice(over, backward)
    }

    fn notice(&mut self, peg: Peg, backward: Option<u32>) -> Option<()> {
        let record = &mut self.pegs[peg as usize];
        record.last_backward = backward;
        match record.waiting.take() {
            Some(jump) => self.charge(jump, backward?),
            None => Some(()),
        }
    }

    fn charge(&mut self, jump: u32, group: u32) -> Option<()> {
        let group = &mut self.groups[group as usize];
        *group = group.with(jump, 2).filter(|larger| larger.gain() <= larger.size())?;
        Some(())
    }
}
