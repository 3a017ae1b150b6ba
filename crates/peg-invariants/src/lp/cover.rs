//! Picks, among sets of a sample, a few that cover as much of it as they can within some room.

use alloc::vec;
use alloc::vec::Vec;

use crate::random::Random;

/// One bit for each position of the sample, and the room that choosing the set takes.
struct Set {
    words: Vec<u64>,
    size: usize,
}

pub(super) struct Cover {
    sets: Vec<Set>,
    room: usize,
    chosen: Vec<usize>,
    covered: Vec<u64>,
}

impl Cover {
    pub(super) fn new(positions: usize, room: usize) -> Self {
        Self {
            sets: Vec::new(),
            room,
            chosen: Vec::new(),
            covered: vec![0; positions.div_ceil(64)],
        }
    }

    /// Sets are numbered in the order that they are offered.
    pub(super) fn offer(&mut self, members: impl Iterator<Item = usize>, size: usize) {
        let mut words = vec![0; self.covered.len()];
        members.for_each(|member| words[member / 64] |= 1 << (member % 64));
        self.sets.push(Set { words, size });
    }

    pub(super) fn chosen(&self) -> &[usize] {
        &self.chosen
    }

    pub(super) fn covers(&self, position: usize) -> bool {
        self.covered[position / 64] >> (position % 64) & 1 == 1
    }

    /// Chooses afresh: greedily, and then by trying this many random exchanges.
    pub(super) fn optimize(&mut self, exchanges: usize, random: &mut Random) {
        self.try_from(Vec::new());
        self.try_from(self.chosen.clone());
        for _ in 0..exchanges.min(self.sets.len()) {
            let mut kept = self.chosen.clone();
            let newcomer = random.below(self.sets.len());
            while !kept.is_empty() && self.size(&kept) + self.sets[newcomer].size > self.room {
                kept.swap_remove(random.below(kept.len()));
            }
            if !kept.contains(&newcomer) {
                kept.push(newcomer);
            }
            self.try_from(kept);
        }
    }

    fn size(&self, sets: &[usize]) -> usize {
        sets.iter().map(|&set| self.sets[set].size).sum()
    }

    /// Fills the room that some sets leave with the best for their size, and keeps the result if it
    /// covers more.
    fn try_from(&mut self, mut chosen: Vec<usize>) {
        let Some(mut room) = self.room.checked_sub(self.size(&chosen)) else { return };
        let mut covered = vec![0; self.covered.len()];
        let add = |covered: &mut [u64], set: &Set| {
            covered.iter_mut().zip(&set.words).for_each(|(word, more)| *word |= more);
        };
        chosen.iter().for_each(|&set| add(&mut covered, &self.sets[set]));
        loop {
            let worth = |set: &Set| {
                let new = set.words.iter().zip(&covered).map(|(word, covered)| word & !covered);
                f64::from(count(new)) / set.size as f64
            };
            let fitting = self.sets.iter().enumerate().rev().filter(|(_, set)| set.size <= room);
            let best = fitting
                .map(|(number, set)| (worth(set), number))
                .max_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, best)) = best.filter(|&(worth, _)| worth > 0.0) else { break };
            add(&mut covered, &self.sets[best]);
            room -= self.sets[best].size;
            chosen.push(best);
        }
        if count(covered.iter().copied()) > count(self.covered.iter().copied()) {
            (self.chosen, self.covered) = (chosen, covered);
        }
    }
}

fn count(words: impl Iterator<Item = u64>) -> u32 {
    words.map(u64::count_ones).sum()
}
