//! What each mark means to somebody.

/// How readily a mark can mean "no hole".
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outside {
    /// Anywhere, even inside the board.
    Wall,
    /// Where it pads the board out to a rectangle.
    Padding,
    /// Only where nothing else could explain it.
    Unusual,
}

pub(super) fn can_be_peg(mark: &str) -> bool {
    is_one_of(mark, "xX*@Pp#12+oO●•◉⬤×■█○◯⚫🔴🔵🟢🟤🟠🟡🟣", &["true", "peg"])
}

pub(super) fn can_be_empty(mark: &str) -> bool {
    is_one_of(mark, ".-_–·0oOHhEe12+○◯◦□⚪⬜", &["-1", "false", "empty", "hole"])
}

pub(super) fn outside(mark: &str) -> Outside {
    if is_one_of(mark, "#█⬛", &["-1", "null", "none", "nan", "na", "n/a"]) {
        Outside::Wall
    } else if is_one_of(mark, ".-_–·~02■⬜", &[]) {
        Outside::Padding
    } else {
        Outside::Unusual
    }
}

pub(super) fn is_known(mark: &str) -> bool {
    can_be_peg(mark) || can_be_empty(mark) || outside(mark) != Outside::Unusual
}

/// Whether the two are used together. Apart from 1 for a peg and 0 for an empty hole, numbers have
/// a meaning only among other numbers.
pub(super) fn can_pair(peg: &str, empty: &str) -> bool {
    let is_number = |mark: &str| mark.parse::<i8>().is_ok();
    let stands_alone = |mark, usual| mark == usual || !is_number(mark);
    can_be_peg(peg)
        && can_be_empty(empty)
        && (is_number(peg) && is_number(empty)
            || stands_alone(peg, "1") && stands_alone(empty, "0"))
}

pub(super) fn are_rings_and_dots(ring: &str, dot: &str) -> bool {
    is_one_of(ring, "oO○◯", &[]) && is_one_of(dot, ".·", &[])
}

pub(super) fn are_rings_and_crosses(ring: &str, cross: &str) -> bool {
    is_one_of(ring, "oO", &[]) && is_one_of(cross, "xX", &[])
}

/// Whether the mark fills two columns on a screen, as emoji do.
pub(super) fn is_wide(mark: &str) -> bool {
    mark.starts_with(|first| matches!(first, '⚪' | '⚫' | '⬛' | '⬜' | '\u{1f300}'..))
}

fn is_one_of(mark: &str, characters: &str, words: &[&str]) -> bool {
    mark.parse::<char>().is_ok_and(|character| characters.contains(character))
        || words.iter().any(|word| word.eq_ignore_ascii_case(mark))
}
