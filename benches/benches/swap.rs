//! The swap puzzle. Throughput is in moves, so the sizes of one group compare move for move.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use criterion::{criterion_group, criterion_main};
use peg_benches::report_peak_memory;
use peg_linear::{ShortestPaths, Swap};

fn by_size(criterion: &mut Criterion, name: &str, sides: &[usize], run: impl Fn(Swap)) {
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.warm_up_time(std::time::Duration::from_secs(1));
    for &side in sides {
        let swap = Swap::new(side, side).unwrap();
        group.throughput(Throughput::Elements(swap.fewest_moves()));
        group.bench_function(BenchmarkId::from_parameter(side), |bencher| {
            bencher.iter(|| run(black_box(swap)));
        });
    }
    group.finish();
}

/// Generates and checks up to 100,020,000 moves. It runs first, so the peak memory is its own.
fn stream(criterion: &mut Criterion) {
    by_size(criterion, "swap/stream", &[1000, 10_000], |swap| {
        let (totals, side) = (swap.check_totals(swap.solve()).unwrap(), swap.blue() as u64);
        assert_eq!(
            (totals.move_count(), totals.first_cross_count()),
            (side * (side + 2), side * side)
        );
    });
    report_peak_memory("swap/stream");
}

fn proof(criterion: &mut Criterion) {
    by_size(criterion, "swap/proof", &[100, 1000], |swap| {
        let proof = swap.check(swap.solve()).unwrap();
        assert_eq!((proof.verify(), proof.groups().len()), (Ok(()), 2 * swap.blue()));
    });
}

fn search(criterion: &mut Criterion) {
    let swap = Swap::new(8, 8).unwrap();
    criterion.benchmark_group("swap/search").sample_size(10).bench_function("8", |bencher| {
        bencher.iter(|| {
            let found = ShortestPaths::between(&swap.start(), &swap.goal()).unwrap();
            assert_eq!((found.distance(), found.count()), (80, Some(2)));
        });
    });
}

criterion_group!(benches, stream, proof, search);
criterion_main!(benches);
