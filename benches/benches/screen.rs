//! A screen for the English central game: how long it takes to build, how much it prunes, and what
//! a test costs against the same pagodas in look-up tables written by hand.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use peg_core::{Board, PackedBoard, Position, Problem};
use peg_invariants::{PackedScreen, Screen, ScreenBuilder, Tally};

/// Up to symmetry: the sums of levels from the OEIS (A112737, A112738).
const REACHABLE: usize = 23_475_688;
const WINNING: usize = 1_679_072;

const SAMPLED: usize = 20_000;

/// The baseline: for each pagoda, a table for each byte of the position.
struct HandWritten(Vec<([[i16; 256]; 7], i16)>);

impl HandWritten {
    fn new(screen: &Screen, bits: &[u32]) -> Self {
        let tables =
            screen.pagodas().iter().zip(screen.thresholds()).map(|(pagoda, &threshold)| {
                let mut tables = [[0; 256]; 7];
                for (&bit, &weight) in bits.iter().zip(pagoda.weights()) {
                    let values = tables[bit as usize / 8].iter_mut().enumerate();
                    let holding = values.filter(|(value, _)| value >> (bit % 8) & 1 == 1);
                    holding.for_each(|(_, sum)| *sum += weight as i16);
                }
                (tables, threshold as i16)
            });
        Self(tables.collect())
    }

    fn rules_out(&self, position: u64) -> bool {
        self.0.iter().any(|(tables, threshold)| {
            let sums = tables.iter().zip(position.to_le_bytes());
            sums.map(|(table, byte)| table[usize::from(byte)]).sum::<i16>() < *threshold
        })
    }
}

/// The layers of a breadth-first search up to symmetry, pruned by the screen.
fn layers(board: &PackedBoard<u64>, start: u64, screen: &PackedScreen<u64>) -> Vec<Vec<u64>> {
    let next = |layer: &Vec<u64>| {
        let mut next = Vec::new();
        for &parent in layer {
            let children = board.legal_jumps(parent).map(|jump| jump.apply(parent));
            next.extend(children.filter(|&it| !screen.rules_out(it)).map(|it| board.canonical(it)));
        }
        next.sort_unstable();
        next.dedup();
        next.shrink_to_fit();
        (!next.is_empty()).then_some(next)
    };
    std::iter::successors(Some(vec![start]), next).collect()
}

fn count_winning(board: &PackedBoard<u64>, layers: &[Vec<u64>], goal: u64) -> usize {
    let (mut winning, mut total) = (vec![goal], 1);
    for layer in layers.iter().rev().skip(1) {
        let parents = |&child: &u64| board.legal_undos(child).map(move |jump| jump.apply(child));
        winning = winning.iter().flat_map(parents).map(|it| board.canonical(it)).collect();
        winning.sort_unstable();
        winning.dedup();
        winning.retain(|position| layer.binary_search(position).is_ok());
        total += winning.len();
    }
    total
}

fn screen(criterion: &mut Criterion) {
    let problem = Problem::complement(Board::english().full_except("d4").unwrap());
    let mut building = criterion.benchmark_group("screen/build");
    building.sample_size(10).warm_up_time(Duration::from_millis(500));
    building.bench_function("default", |b| b.iter(|| Screen::for_problem(&problem)));
    building.bench_function("effort 64", |b| {
        b.iter(|| ScreenBuilder::new(&problem).with_effort(64).build())
    });
    building.finish();

    let screen = Screen::for_problem(&problem);
    let (holes, board) =
        (problem.board().holes(), PackedBoard::<u64>::new(problem.board()).unwrap());
    let pack = |position: &Position| board.pack(position).unwrap();
    let board_bit = |hole| pack(&Position::new(problem.board(), [hole]).unwrap()).trailing_zeros();
    let began = Instant::now();
    let layers = layers(&board, pack(problem.start()), &screen.with_layout(board_bit).unwrap());
    let visited: usize = layers.iter().map(Vec::len).sum();
    println!(
        "{} pagodas leave {visited} of {REACHABLE} positions ({:.1}%), searched in {:.1?}",
        screen.pagodas().len(),
        100.0 * visited as f64 / REACHABLE as f64,
        began.elapsed()
    );
    assert!(screen.pagodas().len() <= 32 && 100 * visited <= 45 * REACHABLE);
    assert_eq!(count_winning(&board, &layers, pack(&problem.start().complement())), WINNING);

    // What a solver with an 8-wide layout would ask about: each child of the positions it visits.
    let bit = |hole: peg_core::Hole| 8 * hole.row() + hole.column();
    let bits: Vec<_> = holes.iter().copied().map(bit).collect();
    let (packed, by_hand) =
        (screen.with_layout::<u64>(bit).unwrap(), HandWritten::new(&screen, &bits));
    let jumps: Vec<_> =
        problem.board().triples().map(|jump| jump.map(|hole| 1_u64 << bits[hole])).collect();
    let changes: Vec<_> =
        jumps.iter().map(|[from, over, to]| packed.change(from | over, *to)).collect();
    let (mut children, mut families) = (Vec::new(), Vec::<(Tally, Vec<u8>)>::new());
    for &parent in layers.iter().flatten().step_by(visited / SAMPLED) {
        let parent: u64 = board.unpack(parent).pegs().map(|hole| 1 << bit(hole)).sum();
        let legal = (0..).zip(&jumps).filter(|(_, [a, b, c])| parent & (a | b | c) == a | b);
        children.extend(legal.clone().map(|(_, [a, b, c])| parent ^ a ^ b ^ c));
        families.push((packed.tally(parent), legal.map(|(jump, _)| jump).collect()));
    }
    drop(layers);
    let passing = children.iter().filter(|&&child| !by_hand.rules_out(child)).count();

    let mut testing = criterion.benchmark_group("screen/test");
    testing.warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(2));
    testing.sample_size(30).throughput(Throughput::Elements(children.len() as u64));
    let mut singly = |name: &str, count: &dyn Fn(&[u64]) -> usize| {
        testing
            .bench_function(name, |b| b.iter(|| assert_eq!(count(black_box(&children)), passing)));
    };
    singly("hand-written tables", &|all| all.iter().filter(|&&it| !by_hand.rules_out(it)).count());
    singly("singly", &|all| all.iter().filter(|&&it| !packed.rules_out(it)).count());
    testing.bench_function("in a batch", |b| {
        let sift = |batch: &mut Vec<u64>| assert_eq!(packed.sift(batch), passing);
        b.iter_batched_ref(|| children.clone(), sift, BatchSize::LargeInput);
    });
    testing.bench_function("incrementally", |b| {
        let passes = |(tally, jumps): &(Tally, Vec<u8>)| {
            jumps
                .iter()
                .filter(|&&jump| !(*tally + changes[usize::from(jump)]).is_ruled_out())
                .count()
        };
        b.iter(|| assert_eq!(black_box(&families).iter().map(passes).sum::<usize>(), passing));
    });
    testing.finish();
}

criterion_group!(benches, screen);
criterion_main!(benches);
