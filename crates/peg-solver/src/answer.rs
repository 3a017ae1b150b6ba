//! A verdict together with its problem, in the form that is stored and passed on.

use peg_core::{Hole, Problem};

use crate::{Limit, Proof, Verdict};

/// A problem and what somebody claims about it: the form in which a verdict is stored.
///
/// An answer is not trusted. Reading one checks only that it is well formed, and
/// [`verify`](Self::verify) turns it back into a [`Verdict`].
///
/// ```
/// use peg_solver::{Answer, Goal, Limits, Problem};
///
/// let (problem, limits) = (Problem::new("xx.x".parse()?, Goal::OnePeg)?, Limits::default());
/// let verdict = peg_solver::solve(&problem, &limits);
/// let answer = Answer::new(&problem, &verdict);
/// assert_eq!(answer.verify(&limits)?, verdict);
///
/// // The same jumps are no answer to another problem.
/// let other = Problem::new("xx.xx".parse()?, Goal::OnePeg)?;
/// assert!(Answer::new(&other, &verdict).verify(&limits).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Stored form
///
/// With the feature `serde` it is stored as format 1, which every 1.x release reads:
///
/// ```json
/// {"format": 1,
///  "problem": {"lattice": "square", "start": ["xx."], "goal": {"finish": "c1"}},
///  "verdict": "solvable", "jumps": [["a1", "c1"]], "moves": 1}
/// ```
///
/// An `unsolvable` answer has a [`proof`](Proof) instead of `jumps` and `moves`, and an `unknown`
/// one has a `limit`. Other fields, such as the `optimal` that `pegsol` adds, are remarks: they are
/// skipped in reading, so nothing checks them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Answer {
    problem: Problem,
    claim: Claim,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Claim {
    Solvable { jumps: Vec<(Hole, Hole)>, moves: usize },
    Unsolvable(Proof),
    Unknown(Option<Limit>),
}

impl Answer {
    /// The claim that `verdict` is the outcome of `problem`.
    pub fn new(problem: &Problem, verdict: &Verdict) -> Self {
        let claim = match verdict {
            Verdict::Solvable(solution) => Claim::Solvable {
                jumps: solution.jumps().iter().map(|&jump| jump.into()).collect(),
                moves: solution.move_count(),
            },
            Verdict::Unsolvable(proof) => Claim::Unsolvable(proof.clone()),
            Verdict::Unknown(limit) => Claim::Unknown(Some(*limit)),
        };
        Self { problem: problem.clone(), claim }
    }

    /// The problem that the claim is about. Whoever receives an answer should see that this is the
    /// problem that they asked.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    pub(crate) fn claim(&self) -> &Claim {
        &self.claim
    }
}

#[cfg(feature = "serde")]
mod stored {
    use std::borrow::Cow;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Answer, Claim, Hole, Limit, Problem, Proof};

    /// The `format` field. It is written first, so that a later format is refused for its number
    /// and not for some field that has changed.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Format;

    impl Serialize for Format {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_u64(1)
        }
    }

    impl<'de> Deserialize<'de> for Format {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            match u64::deserialize(deserializer)? {
                1 => Ok(Self),
                other => Err(D::Error::custom(format_args!(
                    "format {other} is unknown to this release, which reads format 1"
                ))),
            }
        }
    }

    #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    enum Word {
        Solvable,
        Unsolvable,
        Unknown,
    }

    #[derive(Serialize, Deserialize)]
    #[serde(expecting = "an answer")]
    struct Form<'a> {
        format: Format,
        problem: Cow<'a, Problem>,
        verdict: Word,
        #[serde(skip_serializing_if = "Option::is_none")]
        jumps: Option<Cow<'a, [(Hole, Hole)]>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        moves: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        proof: Option<Cow<'a, Proof>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<Limit>,
    }

    impl Serialize for Answer {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let bare = |verdict| Form {
                format: Format,
                problem: Cow::Borrowed(&self.problem),
                verdict,
                jumps: None,
                moves: None,
                proof: None,
                limit: None,
            };
            let form = match &self.claim {
                Claim::Solvable { jumps, moves } => {
                    Form { jumps: Some(jumps.into()), moves: Some(*moves), ..bare(Word::Solvable) }
                }
                Claim::Unsolvable(proof) => {
                    Form { proof: Some(Cow::Borrowed(proof)), ..bare(Word::Unsolvable) }
                }
                Claim::Unknown(limit) => Form { limit: *limit, ..bare(Word::Unknown) },
            };
            form.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Answer {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Form { problem, verdict, jumps, moves, proof, limit, .. } =
                Form::deserialize(deserializer)?;
            // Evidence for another verdict would pass unchecked, and mislead whoever reads it.
            for (field, present, owner, name) in [
                ("jumps", jumps.is_some(), Word::Solvable, "a solvable"),
                ("moves", moves.is_some(), Word::Solvable, "a solvable"),
                ("proof", proof.is_some(), Word::Unsolvable, "an unsolvable"),
            ] {
                if present && verdict != owner {
                    return Err(D::Error::custom(format_args!("only {name} answer has `{field}`")));
                }
            }
            let missing = D::Error::missing_field;
            let claim = match verdict {
                Word::Solvable => Claim::Solvable {
                    jumps: jumps.ok_or_else(|| missing("jumps"))?.into_owned(),
                    moves: moves.ok_or_else(|| missing("moves"))?,
                },
                Word::Unsolvable => {
                    Claim::Unsolvable(proof.ok_or_else(|| missing("proof"))?.into_owned())
                }
                Word::Unknown => Claim::Unknown(limit),
            };
            Ok(Self { problem: problem.into_owned(), claim })
        }
    }
}

#[cfg(feature = "serde")]
pub(crate) use stored::Format;
