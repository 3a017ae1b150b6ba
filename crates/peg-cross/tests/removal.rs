//! The six-removal, in every direction and for both states of its catalyst.

use peg_cross::peg_core::IllegalJump;
use peg_cross::{Board, Direction, Hole, Position, RemovalError, six_removal};

#[test]
fn it_removes_the_blocks_and_nothing_else() {
    use Direction::{Down, Left, Right, Up};
    let board = Board::rectangle(23, 23).unwrap();
    let outer = Hole::new(11, 11);
    let turns = [(Right, Up), (Up, Left), (Left, Down), (Down, Right)];
    for (along, across) in turns.into_iter().flat_map(|(a, b)| [(a, b), (a, b.opposite())]) {
        let catalyst = [outer.towards(along.opposite(), 1).unwrap(), outer];
        for (peg, blocks) in catalyst.into_iter().flat_map(|peg| (0..=5).map(move |n| (peg, n))) {
            let lines = (1..=2 * blocks).map(|out| outer.towards(along, out).unwrap());
            let block =
                lines.flat_map(|edge| (0..3).map(move |n| edge.towards(across, n).unwrap()));
            let alone = Position::new(&board, block.clone().chain([peg])).unwrap();
            let mut crowded = Position::full(&board);
            crowded.set(if peg == outer { catalyst[0] } else { outer }, false).unwrap();

            for start in [alone, crowded] {
                let (mut played, mut expected) = (start.clone(), start.clone());
                for jump in six_removal(&start, catalyst, across, blocks).unwrap() {
                    played.play(jump).unwrap();
                }
                block.clone().for_each(|hole| expected.set(hole, false).unwrap());
                assert_eq!(played, expected);
            }
        }
    }
}

#[test]
fn it_says_why_it_cannot_be_played() {
    let [a1, b1, c1, d3, e1] = ["a1", "b1", "c1", "d3", "e1"].map(|name| name.parse().unwrap());
    let error = |picture: &str, catalyst, across, blocks| {
        six_removal(&picture.parse().unwrap(), catalyst, across, blocks).unwrap_err()
    };
    let (good, down) = ("x.xx\nxxxx\nxxxx", Direction::Down);
    assert_eq!(error(good, [a1, c1], down, 1), RemovalError::Misaligned);
    assert_eq!(error(good, [a1, b1], Direction::Left, 1), RemovalError::Misaligned);
    assert_eq!(error(good, [a1, b1], Direction::DownLeft, 1), RemovalError::Misaligned);
    assert_eq!(error(good, [a1, b1], Direction::Up, 1), RemovalError::OffBoard);
    assert_eq!(error("xxxx\nxxxx\nxxxx", [a1, b1], down, 1), RemovalError::NotUnlike(a1, b1));
    assert_eq!(error("x.xx\nxxxx\nxxx.", [a1, b1], down, 1), IllegalJump::NoPeg(d3).into());
    assert_eq!(error(good, [a1, b1], down, u32::MAX), IllegalJump::OffBoard(e1).into());
}
