//! Drawing.

#![cfg(feature = "svg")]

use peg_core::svg::{Canvas, Colour, Panel};
use peg_core::{Board, Goal, Hole, Position, Problem, Solution};

fn centres(svg: &str) -> Vec<(f64, f64)> {
    let centre = |circle: &str| {
        let mut values = circle.split('"').skip(1).step_by(2).map(|value| value.parse().unwrap());
        (values.next().unwrap(), values.next().unwrap())
    };
    svg.split("<circle").skip(1).map(centre).collect()
}

#[test]
fn a_position_has_a_disc_for_each_hole_and_a_blue_one_for_each_peg() {
    let svg = Board::french().full_except("d4,c1").unwrap().to_svg();
    assert_eq!((centres(&svg).len(), svg.matches(&Colour::BLUE.to_string()).count()), (37, 35));
}

#[test]
fn triangles_are_equilateral() {
    let corners = centres(&Position::full(&Board::triangle(2).unwrap()).to_svg());
    let side =
        |a: usize, b: usize| (corners[a].0 - corners[b].0).hypot(corners[a].1 - corners[b].1);
    assert!((side(0, 1) - side(1, 2)).abs() < 0.1 && (side(0, 2) - side(1, 2)).abs() < 0.1);
}

#[test]
fn text_stays_text() {
    let text = "<b>&\u{1}";
    let mut canvas = Canvas::new(text);
    canvas.note(text);
    canvas.add(Panel::new(&Board::line(1).unwrap()).with_caption(text).with_labels(|_| Some(text)));
    let svg = canvas.to_string();
    assert_eq!(svg.matches("&lt;b&gt;&amp;\u{fffd}").count(), 5);
    assert!(!svg.contains("<b>"));
}

#[test]
fn a_long_solution_on_a_huge_board_is_cut_short_and_says_so() {
    let board = Board::rectangle(3, 50_000).unwrap();
    let start = Position::from_fn(&board, |index| index % 3 < 2);
    let problem = Problem::new(start.clone(), Goal::Exact(start.complement())).unwrap();
    let jumps = (0..50_000).map(|row| (Hole::new(row, 0), Hole::new(row, 2)));
    let svg = Solution::new(&problem, jumps).unwrap().to_svg();
    assert!(
        svg.len() < 4 << 20 && svg.contains("Only the first 100 boards") && svg.contains("shown")
    );
}
