//! From the topics of a course to steps and pictures. A step is named by its heading, so it may move in its lesson.

use super::Lesson;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Topic {
    pub name: String,
    pub groups: Vec<Places>,
}

/// The steps of one lesson, or the pictures, as (link, name).
#[derive(Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Places {
    pub title: String,
    pub places: Vec<(String, String)>,
}

/// Under each `# Topic`, a line is `lesson | heading` or `link | name`. One that names no step is left out.
pub fn read(text: &str, lessons: &[(&str, Lesson)]) -> Vec<Topic> {
    let mut topics: Vec<Topic> = Vec::new();
    for line in text.lines() {
        topics.extend(line.strip_prefix("# ").map(|name| Topic { name: name.into(), groups: Vec::new() }));
        let Some((Topic { groups, .. }, (title, place))) = topics.last_mut().zip(place(line, lessons)) else {
            continue;
        };
        match groups.last_mut() {
            Some(group) if group.title == title => group.places.push(place),
            _ => groups.push(Places { title: title.into(), places: vec![place] }),
        }
    }
    topics
}

/// With the title of its group.
fn place<'a>(line: &str, lessons: &'a [(&str, Lesson)]) -> Option<(&'a str, (String, String))> {
    let (within, name) = line.split_once(" | ")?;
    if within.contains('=') {
        return Some(("Pictures", (within.into(), name.into())));
    }
    let (id, lesson) = lessons.iter().find(|lesson| lesson.0 == within)?;
    let step = 1 + lesson.steps.iter().position(|step| step.heading == name)?;
    Some((&lesson.title, (format!("lesson={id}&step={step}"), name.into())))
}
