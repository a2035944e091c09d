//! A lesson as a text file.

use super::{Lesson, Step, expected};
use crate::input::{Error, Result, choose, normalise, require, shorten};
use crate::scenario::root;
use crate::view;

pub const VERSION: &str = "1";
/// Room for a scenario that holds a million observations.
pub const MOST_BYTES: usize = 30_000_000;
pub const MOST_STEPS: usize = 200;
const LONGEST_NAME: usize = 200;
const LONGEST_TEXT: usize = 4000;

pub(super) const LESSON_FIELDS: &[&str] = &["title", "summary"];
pub(super) const STEP_FIELDS: &[&str] = &["scenario", "uses", "ask", "answer", "tolerance", "hint"];

impl Lesson {
    /// Reads a file, and checks every step's scenario. An error names its line.
    pub fn read(text: &str) -> Result<Self> {
        read(text, &|step| step.fit().map(drop))
    }

    /// The file that reads back as this lesson.
    pub fn write(&self) -> String {
        let line = |name: &str, value: &str| match value {
            "" => String::new(),
            _ => format!("{name}: {value}\n"),
        };
        let mut file =
            line("version", VERSION) + &line("title", &self.title) + &line("summary", &self.summary);
        for Step { heading, scenario, uses, ask, answer, tolerance, hint, text } in &self.steps {
            file += &format!("\n# {heading}\n");
            for (name, value) in STEP_FIELDS.iter().zip([scenario, uses, ask, answer, tolerance, hint]) {
                file += &line(name, value);
            }
            for paragraph in text.lines() {
                // Only in the first column do these mean more than text.
                let indent = paragraph.starts_with('#') || paragraph.starts_with("scenario:");
                file += &format!("\n{}{paragraph}\n", if indent { " " } else { "" });
            }
        }
        file
    }

    /// Sets one of `LESSON_FIELDS`.
    pub(super) fn set(&mut self, field: &str, value: &str) -> Result<()> {
        match field {
            "title" => self.title = one_line(field, value, LONGEST_NAME)?,
            _ => self.summary = one_line(field, value, LONGEST_TEXT)?,
        }
        Ok(())
    }
}

impl Step {
    /// Sets `heading`, `text`, or one of `STEP_FIELDS`.
    pub(super) fn set(&mut self, field: &str, value: &str) -> Result<()> {
        match field {
            "heading" => self.heading = one_line(field, value, LONGEST_NAME)?,
            "uses" => self.uses = normalise(&one_line(field, value, LONGEST_NAME)?),
            "ask" => self.ask = one_line(field, value, LONGEST_TEXT)?,
            "hint" => self.hint = one_line(field, value, LONGEST_TEXT)?,
            "answer" => self.answer = checked(field, value, expected::check)?,
            "tolerance" => {
                self.tolerance = checked(field, value, |text| expected::tolerance(text).map(drop))?
            }
            "text" => self.text = paragraphs(value)?,
            // A whole address may be pasted.
            _ => self.scenario = value.rsplit('#').next().unwrap_or_default().trim().into(),
        }
        Ok(())
    }

    /// Checks the scenario, and takes out of `uses` the controls that only other views have. Returns those.
    pub(super) fn fit(&mut self) -> Result<Vec<String>> {
        let scenario = view::default_scenario().open(&self.scenario)?;
        require(
            scenario.get("lesson").or(scenario.get("step")).is_none(),
            "a step's scenario cannot set lesson or step",
        )?;
        let keys: Vec<&str> = scenario.keys().map(|key| key.name).collect();
        let (mut kept, mut strays) = (Vec::new(), Vec::new());
        for used in self.uses.split(',').filter(|used| !used.is_empty()) {
            match choose(root(used), &keys) {
                Ok(_) => kept.push(used),
                Err(_) if choose(root(used), &scenario.known()).is_ok() => strays.push(used.to_owned()),
                Err(error) => return Err(error.key("uses", used)),
            }
        }
        self.uses = kept.join(",");
        Ok(strays)
    }
}

/// Whether a file that starts with `head` is meant as a lesson, of whatever version.
pub fn is_lesson(head: &str) -> bool {
    let first = head.trim_start_matches('\u{feff}').trim_start().lines().next();
    first.is_some_and(|line| field(line, &["version"]).is_ok())
}

fn within(field: &str, value: &str, longest: usize) -> Result<()> {
    require(value.chars().count() <= longest, &format!("the {field} is longer than {longest} characters"))
}

fn one_line(field: &str, value: &str, longest: usize) -> Result<String> {
    let line = value.split_whitespace().collect::<Vec<_>>().join(" ");
    within(field, &line, longest).map(|()| line)
}

/// A short line that is empty or passes `check`.
fn checked(field: &str, value: &str, check: fn(&str) -> Result<()>) -> Result<String> {
    let line = one_line(field, value, LONGEST_NAME)?;
    if !line.is_empty() {
        check(&line).map_err(|error| error.key(field, &line))?;
    }
    Ok(line)
}

/// Blank lines part paragraphs; each becomes one line.
fn paragraphs(text: &str) -> Result<String> {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let mut paragraphs = Vec::new();
    for run in lines.split(|line| line.is_empty()).filter(|run| !run.is_empty()) {
        paragraphs.push(one_line("text", &run.join(" "), LONGEST_TEXT)?);
    }
    let text = paragraphs.join("\n");
    within("text", &text, LONGEST_TEXT).map(|()| text)
}

pub(super) fn read(text: &str, check: &dyn Fn(&mut Step) -> Result<()>) -> Result<Lesson> {
    require(text.len() <= MOST_BYTES, &format!("a lesson file may hold {} MB", MOST_BYTES / 1_000_000))?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let parts: Vec<&str> = text.splitn(MOST_STEPS + 2, "\n#").collect();
    let mut lesson = read_head(parts[0])?;
    require(parts.len() > 1, "the lesson has no steps; start each with a line such as \"# The first step\"")?;
    require(parts.len() <= MOST_STEPS + 1, &format!("a lesson may have {MOST_STEPS} steps"))?;
    let mut line = 1;
    for pair in parts.windows(2) {
        line += pair[0].split('\n').count();
        let step = read_step(pair[1]).and_then(|mut step| check(&mut step).map(|()| step));
        let number = lesson.steps.len() + 1;
        lesson
            .steps
            .push(step.map_err(|error| Error::new(format!("step {number}, from line {line}: {error}")))?);
    }
    Ok(lesson)
}

fn read_head(head: &str) -> Result<Lesson> {
    let mut lines = head.split('\n').zip(1..).filter(|(line, _)| !line.trim().is_empty());
    let Some(Ok((_, version))) = lines.next().map(|(line, _)| field(line, &["version"])) else {
        return Err(Error::new(format!(
            "this is not a lesson: its first line must be \"version: {VERSION}\""
        )));
    };
    let unknown =
        format!("the lesson has version {}; this program reads version {VERSION}", shorten(version));
    require(version == VERSION, &unknown)?;
    let mut lesson = Lesson::default();
    for (line, number) in lines {
        let set = field(line, LESSON_FIELDS).and_then(|(name, value)| lesson.set(name, value));
        set.map_err(|error| Error::new(format!("line {number}: {error}")))?;
    }
    Ok(lesson)
}

/// A heading, fields up to a blank line, and text.
fn read_step(part: &str) -> Result<Step> {
    let (mut step, mut lines, mut seen) = (Step::default(), part.split('\n'), Vec::new());
    step.set("heading", lines.next().unwrap_or_default())?;
    for line in lines.by_ref().take_while(|line| !line.trim().is_empty()) {
        let (name, value) = field(line, STEP_FIELDS)
            .map_err(|error| Error::new(format!("{error}. Text starts after a blank line")))?;
        require(!seen.contains(&name), &format!("{name} is given twice"))?;
        seen.push(name);
        step.set(name, value)?;
    }
    let text: Vec<&str> = lines.collect();
    // Read as text, it would leave the step with the wrong picture and no word of warning.
    let stray = seen.is_empty() && text.first().is_some_and(|line| line.starts_with("scenario:"));
    require(!stray, "the scenario must follow the heading with no blank line between")?;
    step.set("text", &text.join("\n"))?;
    Ok(step)
}

fn field<'a>(line: &'a str, names: &[&'static str]) -> Result<(&'static str, &'a str)> {
    let no_colon = || Error::new(format!("\"{}\" is not of the form \"{}: …\"", shorten(line), names[0]));
    let (name, value) = line.split_once(':').ok_or_else(no_colon)?;
    Ok((names[choose(name, names)?], value.trim()))
}
