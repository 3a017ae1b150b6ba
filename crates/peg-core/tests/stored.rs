//! The serialized forms.

#![cfg(feature = "serde")]

mod common;

use common::{AnySolution, as_triples, check};
use peg_core::{Board, Goal, Lattice, Position, Problem, Solution};
use serde_json::{from_value, json, to_value};

#[test]
fn values_round_trip() {
    fn property(AnySolution(solution): AnySolution) {
        let board = solution.problem().board().clone();
        let ungeometric =
            Position::from_fn(&as_triples(&board), |at| solution.end().has_peg_at(at));
        let values = (board, Problem::complement(ungeometric), solution.end().clone(), solution);
        let stored = to_value(&values).unwrap();
        assert_eq!(from_value::<(Board, Problem, Position, Solution)>(stored).unwrap(), values);
    }
    check(200, property as fn(_));
}

#[test]
fn the_forms_are_stable() {
    let problem =
        Problem::new("xx.".parse().unwrap(), Goal::Finish("c1".parse().unwrap())).unwrap();
    assert_eq!(
        to_value(Solution::parse(&problem, "a1-c1").unwrap()).unwrap(),
        json!({"problem": {"lattice": "square", "start": ["xx."], "goal": {"finish": "c1"}},
               "jumps": [["a1", "c1"]]})
    );
    let vast = Board::cross([2000; 4]).unwrap().full_except("bxz1").unwrap();
    let far_apart = Board::new(Lattice::Triangle, [(0, 0), (1_999_999, 0)]).unwrap();
    let triples = Board::from_triples(3, &[[0, 1, 2]]).unwrap();
    for (position, stored) in [
        (
            vast,
            json!({"lattice": "square", "board": {"name": "cross:2000,2000,2000,2000"},
                      "position": {"vacant": ["bxz1"]}}),
        ),
        (
            Position::empty(&far_apart),
            json!({"lattice": "triangle",
                      "board": {"holes": ["a1", "a2000000"]}, "position": {"pegs": []}}),
        ),
        (
            Position::full(&triples),
            json!({"board": {"triples": {"holes": 3, "lines": [[0, 1, 2]]}},
                      "position": {"vacant": []}}),
        ),
    ] {
        assert_eq!(to_value(&position).unwrap(), stored);
        assert_eq!(from_value::<Position>(stored).unwrap(), position);
    }
}

#[test]
fn no_stored_value_breaks_a_rule() {
    for (field, value, cause) in [
        ("start", json!(["xx?"]), "row 1, column 3"),
        ("start", json!(["xx\n."]), "line end"),
        ("start", json!([]), "no holes"),
        ("start", json!(["x.x"]), "jump 1"),
        ("start", json!({"pegs": ["a1"]}), "board"),
        ("goal", json!({"finish": "d1"}), "d1"),
        ("goal", json!({"finish": "a1"}), "miss the goal"),
        ("goal", json!({"exact": ["..x."]}), "another board"),
        ("board", json!({"name": "rect:99999x99999"}), "limit"),
        ("board", json!({"holes": ["b1", "c1", "d1"]}), "column a"),
        ("board", json!({"triples": {"holes": 3, "lines": []}}), "no lattice"),
        ("lattice", json!("cubic"), "square"),
        ("extra", json!(1), "unknown field"),
    ] {
        let mut problem = json!({"lattice": "square", "start": ["xx."], "goal": "any"});
        problem[field] = value;
        let error = from_value::<Solution>(json!({"problem": problem, "jumps": [["a1", "c1"]]}));
        let error = error.unwrap_err().to_string();
        assert!(error.contains(cause), "{problem}: {error}");
    }
}
