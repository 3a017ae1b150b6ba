use std::collections::HashSet;

use peg_solver::play::{OriginSearch, Origins};
use peg_solver::{Board, Limit, Limits, Position, Problem};
use quickcheck::Gen;

use crate::plain::{before, below, check, is_solvable, random_play, small_boards};

fn run(search: OriginSearch) -> Origins {
    let origins = search.run(&Limits::default());
    assert_eq!(origins.cut_short(), None);
    origins
}

fn vacancies(origins: &Origins) -> Vec<String> {
    let holes = origins.found().iter().map(|origin| Vec::from_iter(origin.start().vacancies()));
    holes.map(|holes| format!("{holes:?}")).collect()
}

fn with_vacancies(g: &mut Gen, board: &Board, most: usize) -> Position {
    let vacant: Vec<_> = (0..most).map(|_| below(g, board.holes().len())).collect();
    Position::from_fn(board, |hole| !vacant.contains(&hole))
}

#[test]
fn the_origins_are_those_of_plain_backward_play() {
    fn property(seed: u64, symmetric: bool, to_complement: bool) {
        let (g, boards) = (&mut Gen::from_size_and_seed(40, seed), small_boards());
        let (board, most, jumps) = (&boards[below(g, boards.len())], 1 + below(g, 3), below(g, 14));
        let start = with_vacancies(g, board, most);
        let position = random_play(g, &start, jumps);
        let wanted = if below(g, 3) == 0 { below(g, 5) } else { start.vacancies().count() };

        let mut search = OriginSearch::new(&position).with_vacancies(wanted);
        let jumps = position.vacancies().count().checked_sub(wanted);
        let mut plain = jumps.map(|jumps| before([position.clone()], jumps)).unwrap_or_default();
        if symmetric {
            search = search.symmetric();
            plain.retain(|start| start.symmetries().len() > 1);
        }
        if to_complement {
            search = search.playing_to_complement();
            plain.retain(|start| is_solvable(&Problem::complement(start.clone())));
        }
        let origins = run(search);
        let starts: HashSet<_> =
            origins.found().iter().map(|found| found.start().clone()).collect();
        assert_eq!((origins.found().len(), starts), (plain.len(), plain));
        for origin in origins.found() {
            assert_eq!(*origin.play().end(), position);
            let end = origin.to_complement().map(|solution| solution.end().complement());
            assert_eq!(end.as_ref(), to_complement.then_some(origin.start()));
        }
    }
    check(300, property as fn(_, _, _));
}

#[test]
fn random_play_has_its_real_start_among_its_origins() {
    let g = &mut Gen::from_size_and_seed(40, 3);
    for (board, most, jumps) in [
        ("english", 1, 9),
        ("english", 1, 18),
        ("english", 1, 31),
        ("english", 2, 12),
        ("french", 1, 12),
        ("triangle:6", 3, 14),
        ("rect:20x20", 2, 6),
    ] {
        let start = with_vacancies(g, &board.parse().unwrap(), most);
        let search = OriginSearch::new(&random_play(g, &start, jumps));
        let origins = run(search.with_vacancies(start.vacancies().count()));
        assert!(origins.found().iter().any(|origin| *origin.start() == start), "{start}");
    }
}

/// The five holes are those of the rule of three, and each is known to play to the centre.
#[test]
fn the_central_finish_has_five_origins() {
    let search = OriginSearch::new(&Board::english().full_except("d4").unwrap().complement());
    assert_eq!(vacancies(&run(search.clone())), ["[d1]", "[a4]", "[d4]", "[g4]", "[d7]"]);
    assert_eq!(vacancies(&run(search.clone().with_max_origins(2))), ["[d1]", "[a4]"]);

    let stopped = search.run(&Limits::default().with_positions(10));
    assert_eq!((stopped.found(), stopped.cut_short()), (&[][..], Some(Limit::Positions)));
    assert_eq!(search.run(&Limits::default().with_memory(10)).cut_short(), Some(Limit::Memory));
}

/// A position with the signature OOE:EEE comes from no normal start. Just four symmetric layouts
/// with four vacancies have that signature, and each plays to its complement.
#[test]
fn a_half_played_game_of_another_class_has_symmetric_origins() {
    let position = Board::english().full_except("d4,g4,e5,d7").unwrap().complement();
    assert_eq!(run(OriginSearch::new(&position)).found(), []);
    let search = OriginSearch::new(&position).with_vacancies(4).symmetric().playing_to_complement();
    let layouts = ["[d1, a4, d4, e5]", "[e2, d4, b5, e5]", "[f3, d4, e5, c6]", "[d4, g4, e5, d7]"];
    assert_eq!(vacancies(&run(search)), layouts);
}
