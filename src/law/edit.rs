//! Changes to one piece of a law's expression: what `dist.b` or `dist.part2.sigma` sets.

use super::Law;
use super::data::{ENDS, spell_ends};
use super::discrete::{VALUE, WEIGHT};
use crate::input::{Error, Result, choose, normalise, require, shorten, show};

/// A new part of a mixture weighs this share of the others: one observation in twenty.
const OTHERS_PER_NEW: f64 = 19.0;
const LONGEST_NAME: usize = 100;

/// Splits `data(1,2,name="Exam")` into `data(1,2)` and `Exam`. The name may hold any character.
pub(super) fn split_name(text: &str) -> Result<(String, &str)> {
    let Some((before, after)) = text.split_once('"') else { return Ok((text.into(), "")) };
    let parts = || {
        let (list, key) = before.rsplit_once(',')?;
        let name = after.trim_end().strip_suffix(')')?.trim_end().strip_suffix('"')?;
        (normalise(key) == "name=").then(|| (format!("{list})"), name))
    };
    let (bare, name) = parts().ok_or(Error::new("a name comes last, as in data(3,1,4,name=\"Marks\")"))?;
    let fits = name.chars().count() <= LONGEST_NAME && !name.contains(char::is_control);
    require(fits, "a name may have at most 100 characters, on one line")?;
    Ok((bare, name))
}

pub fn with_name(mut bare: String, name: &str) -> String {
    if !name.is_empty() && bare.ends_with(')') {
        bare.pop();
        bare += &format!(",name=\"{name}\")");
    }
    bare
}

impl Law {
    /// What a label or a message calls it: the name of its data, or else the start of its expression.
    pub fn title(&self) -> String {
        match (self.name.is_empty(), self.parts.is_empty()) {
            (true, _) => shorten(&self.text),
            (false, true) => shorten(&self.name),
            (false, false) => format!("a mixture with {}", shorten(&self.name)),
        }
    }

    /// The expression without the name of its data.
    fn bare_text(&self) -> String {
        self.text.split_once(",name=\"").map_or_else(|| self.text.clone(), |(list, _)| format!("{list})"))
    }

    /// The expression with `piece` set to `text`; an empty text restores a default or removes a part.
    pub fn edited(&self, piece: &str, text: &str) -> Result<String> {
        let bare = self.edited_bare(&normalise(piece), text.trim())?;
        Ok(if bare.contains("data(") && !bare.contains('"') { with_name(bare, &self.name) } else { bare })
    }

    fn edited_bare(&self, piece: &str, text: &str) -> Result<String> {
        if piece.starts_with("part") || piece.starts_with("weight") {
            return self.with_part(piece, text);
        }
        let Some(data) = self.data else {
            return Ok(self.family.signature.text(&self.args.edited(piece, text)?));
        };
        let (mut declared, mut bare) = (data.declared, self.bare_text());
        bare.truncate(bare.len() - spell_ends(declared).len() - 1);
        declared[choose(piece, &ENDS)?] =
            (!text.is_empty()).then(|| VALUE.read(text)).transpose()?.and_then(|end| end.number());
        Ok(bare + &spell_ends(declared) + ")")
    }

    /// Any law counts as a mixture of one part, so setting `part2` mixes something into it.
    fn with_part(&self, piece: &str, text: &str) -> Result<String> {
        let own = [(OTHERS_PER_NEW, self)];
        let laws: Vec<(f64, &Law)> = if self.parts.is_empty() {
            own.into()
        } else {
            self.parts.iter().map(|(w, law)| (*w, &**law)).collect()
        };
        let mut parts: Vec<(f64, String)> =
            laws.iter().map(|(weight, law)| (*weight, law.bare_text())).collect();
        let (head, inner) = piece.split_once('.').unwrap_or((piece, ""));
        let (weighs, number) = (head.strip_prefix("weight"), head.strip_prefix("part"));
        let adds = weighs.is_none() && inner.is_empty() && !text.is_empty();
        let index = weighs.or(number).and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
        let index = index.filter(|&index| index < parts.len() + usize::from(adds)).ok_or_else(|| {
            Error::new(format!(
                "\"{}\" is unknown; the parts are numbered from 1 to {}",
                shorten(head),
                parts.len()
            ))
        })?;
        match (weighs, inner, text) {
            (Some(_), _, "") => parts[index].0 = 1.0,
            (Some(_), ..) => parts[index].0 = WEIGHT.read(text)?.number().expect("a weight is a number"),
            (None, "", "") => drop(parts.remove(index)),
            (None, "", _) if index == parts.len() => {
                let others: f64 = parts.iter().map(|part| part.0).sum();
                let weight = format!("{:.1e}", others / OTHERS_PER_NEW).parse().expect("it is a number");
                parts.push((weight, Self::read(text)?.bare_text()));
            }
            (None, "", _) => parts[index].1 = Self::read(text)?.bare_text(),
            (None, ..) => parts[index].1 = laws[index].1.edited_bare(inner, text)?,
        }
        if parts.len() == 1 {
            return Ok(parts.remove(0).1);
        }
        let list: Vec<String> =
            parts.iter().map(|(weight, law)| format!("{}:{law}", show(*weight))).collect();
        Ok(format!("mixture({})", list.join(",")))
    }
}
