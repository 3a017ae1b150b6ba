//! `pegsol verify`.

use std::fmt;
use std::io::{self, Write};

use anyhow::{Context, Result, bail};
use peg_solver::cross::{CensusAnswers, Theorem, TheoremError};
use peg_solver::survey::Answers;
use peg_solver::{Answer, Verdict};
use serde::de::{DeserializeOwned, Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::answer;
use crate::input::Input;
use crate::limits::LimitArgs;
use crate::output::{Output, write_prose};
use crate::status::Status;
use crate::svg::SvgArgs;

/// Check a stored answer, trusting nothing in it but the problem
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// What `--json` printed: an answer, a survey, or the cross census or theorem; - is standard input
    ///
    /// It may take 128 MiB, or a sixteenth of --memory-limit if that is more.
    file: Input,
    #[command(flatten)]
    svg: SvgArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, output: &Output) -> Result<Status> {
    let text = args.file.read_up_to(args.limits.most_stored_bytes())?;
    let fields: Fields = args.parse(&text)?;
    // An answer may carry any other field as a remark, so its own field comes first.
    match ["problem", "survey", "census", "theorem"].into_iter().find(|name| fields.has(name)) {
        Some("survey") => verify_survey(args, output, &args.parse_last(text)?, &fields),
        Some("census") => verify_census(args, output, &args.parse_last(text)?, &fields),
        Some("theorem") => verify_theorem(args, output, &args.parse_last(text)?, &fields),
        _ => verify_answer(args, output, &args.parse_last(text)?, &fields),
    }
}

impl Args {
    fn parse<T: DeserializeOwned>(&self, text: &str) -> Result<T> {
        serde_json::from_str(text).with_context(|| self.file.to_string())
    }

    /// Frees the text, whose memory the check may need.
    fn parse_last<T: DeserializeOwned>(&self, text: String) -> Result<T> {
        self.parse(&text)
    }
}

fn verify_answer(args: &Args, output: &Output, answer: &Answer, fields: &Fields) -> Result<Status> {
    let unchecked = fields.besides(&["format", "problem", "verdict", "jumps", "moves", "proof"]);
    let verdict = args.limits.run(|limits| answer.verify(limits));
    let (status, reason) = match &verdict {
        Ok(Verdict::Solvable(solution)) => {
            (Status::Yes, format!("solvable, and the jumps replay in {}", answer::length(solution)))
        }
        Ok(verdict) => {
            let kind = verdict.proof().map_or("", |proof| proof.kind());
            (Status::Yes, format!("unsolvable, and the {kind} proof holds"))
        }
        Err(error) if error.is_refutation() => (Status::No, error.to_string()),
        Err(error) => (Status::Unknown, error.to_string()),
    };
    let finding = Finding::new(status, reason, unchecked);
    output.print(&finding, |out| {
        answer::write_problem(out, output, answer.problem())?;
        finding.write(out, output)
    })?;
    args.svg.write(|| match &verdict {
        Ok(verdict) => answer::draw(answer.problem(), verdict),
        Err(_) => Ok(answer.problem().start().to_svg()),
    })?;
    Ok(status)
}

fn verify_survey(
    args: &Args,
    output: &Output,
    answers: &Answers,
    fields: &Fields,
) -> Result<Status> {
    let survey = args.limits.run(|limits| answers.verify(limits));
    let (status, reason) = match &survey {
        Ok(survey) => {
            let classes = survey.classes().len();
            (Status::Yes, format!("every answer holds, and they cover all {classes} classes"))
        }
        Err(error) if error.is_refutation() => (Status::No, error.to_string()),
        Err(error) => (Status::Unknown, error.to_string()),
    };
    let finding = Finding::new(status, reason, fields.besides(&["format", "survey", "answers"]));
    output.print(&finding, |out| {
        if let Ok(survey) = &survey {
            super::survey::write_survey(out, output, survey)?;
            writeln!(out)?;
        }
        finding.write(out, output)
    })?;
    if let Ok(survey) = &survey {
        args.svg.write(|| Ok(survey.to_svg()))?;
    }
    Ok(status)
}

fn verify_census(
    args: &Args,
    output: &Output,
    saved: &CensusAnswers,
    fields: &Fields,
) -> Result<Status> {
    args.svg.write(|| bail!("`verify` does not draw a census"))?;
    let (status, reason) = match args.limits.run(|limits| saved.verify(limits)) {
        Ok(()) => (Status::Yes, "every answer holds, and they cover all 45 boards".into()),
        Err(error) if error.is_refutation() => (Status::No, error.to_string()),
        Err(error) => (Status::Unknown, error.to_string()),
    };
    let unchecked = fields.besides(&["format", "census"]);
    let finding = Finding::new(status, reason, unchecked);
    output.print(&finding, |out| finding.write(out, output))?;
    Ok(status)
}

fn verify_theorem(
    args: &Args,
    output: &Output,
    theorem: &Theorem,
    fields: &Fields,
) -> Result<Status> {
    args.svg.write(|| bail!("the theorem has no picture"))?;
    let (status, reason) = match args.limits.run(|limits| theorem.check_within(limits)) {
        Ok(()) => (Status::Yes, super::cross::THEOREM_HOLDS.into()),
        Err(TheoremError::Limit(limit)) => (Status::Unknown, limit.to_string()),
        Err(error) => (Status::No, error.to_string()),
    };
    let unchecked = fields.besides(&["format", "theorem", "cases", "long_arms"]);
    let finding = Finding::new(status, reason, unchecked);
    output.print(&finding, |out| {
        if status == Status::Yes {
            write_prose(out, format_args!("{theorem}\n\n"))?;
        }
        finding.write(out, output)
    })?;
    Ok(status)
}

/// What came of a check, whatever was checked.
#[derive(Serialize)]
struct Finding<'a> {
    #[serde(skip)]
    status: Status,
    /// Null if the claim was neither confirmed nor refuted.
    valid: Option<bool>,
    reason: String,
    /// The fields that a valid file may still be wrong about.
    unchecked: Vec<&'a str>,
}

impl<'a> Finding<'a> {
    fn new(status: Status, reason: String, unchecked: Vec<&'a str>) -> Self {
        let valid = (status != Status::Unknown).then_some(status == Status::Yes);
        let unchecked = if status == Status::Yes { unchecked } else { Vec::new() };
        Self { status, valid, reason, unchecked }
    }

    fn write(&self, out: &mut dyn Write, output: &Output) -> io::Result<()> {
        let word = match self.status {
            Status::Yes => "Valid",
            Status::No => "Invalid",
            Status::Unknown => "Unknown",
        };
        writeln!(out, "{}: {}.", output.headline(self.status, word), self.reason)?;
        if !self.unchecked.is_empty() {
            let names: Vec<_> = self.unchecked.iter().map(|name| format!("{name:?}")).collect();
            writeln!(out, "Not checked: {}.", names.join(", "))?;
        }
        Ok(())
    }
}

/// The names of a file's top-level fields, which tell what kind of thing it holds.
struct Fields(Vec<String>);

impl Fields {
    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|field| field == name)
    }

    fn besides(&self, checked: &[&str]) -> Vec<&str> {
        self.0.iter().map(String::as_str).filter(|field| !checked.contains(field)).collect()
    }
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object, as `pegsol solve --json` prints")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        const MOST: usize = 100;
        while let Some((name, IgnoredAny)) = map.next_entry()? {
            if self.0.len() == MOST {
                return Err(A::Error::custom(format_args!("more than {MOST} fields, the limit,")));
            }
            self.0.push(name);
        }
        Ok(self)
    }
}
