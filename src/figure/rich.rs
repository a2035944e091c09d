use std::fmt;

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Face {
    Plain,
    Bold,
    /// TeX on the page. A figure sets it in italics as it stands, so write δ there, not `\delta`.
    Maths,
    /// TeX in display style: a theorem, which has a line to itself in presenter mode.
    Displayed,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Run {
    pub face: Face,
    pub text: String,
}

const SIGNS: [char; 4] = ['$', '{', '*', '\\'];

/// Text with bold and mathematical runs. `From` reads the markup `**bold**` and `$maths$`,
/// so anything that a user typed goes through [`Rich::plain`] instead.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Rich(pub Vec<Run>);

impl Rich {
    pub fn of(face: Face, text: impl Into<String>) -> Self {
        Self(vec![Run { face, text: text.into() }])
    }

    pub fn plain(text: impl Into<String>) -> Self {
        Self::of(Face::Plain, text)
    }

    /// A sign that opens nothing stands for itself, so no text is ever refused.
    /// `quote` gives the text that stands for `{…}`, if that is a quotation.
    pub fn read(text: &str, quote: &dyn Fn(&str) -> Option<Run>) -> Self {
        let (mut runs, mut face, mut rest) = (Vec::<Run>::new(), Face::Plain, text);
        while let Some(first) = rest.chars().next() {
            let (this, after) = rest.split_at(if SIGNS.contains(&first) {
                1
            } else {
                rest.find(SIGNS).unwrap_or(rest.len())
            });
            let words = |text: &str| Run { face, text: text.into() };
            let markup = match first {
                '\\' if after.starts_with(SIGNS) => Some((words(&after[..1]), &after[1..])),
                '*' if after.starts_with('*') => {
                    face = if face == Face::Bold { Face::Plain } else { Face::Bold };
                    rest = &after[1..];
                    continue;
                }
                '$' => formula(after),
                '{' => after.split_once('}').and_then(|(asked, after)| Some((quote(asked)?, after))),
                _ => None,
            };
            let (run, after) = markup.unwrap_or_else(|| (words(this), after));
            match runs.last_mut() {
                Some(last) if last.face == run.face && matches!(run.face, Face::Plain | Face::Bold) => {
                    last.text += &run.text
                }
                _ => runs.push(run),
            }
            rest = after;
        }
        Self(runs)
    }

    pub fn then(mut self, more: impl Into<Rich>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|run| run.text.is_empty())
    }
}

/// The formula that follows a `$`, and the text after it. None where the sign is a dollar.
fn formula(text: &str) -> Option<(Run, &str)> {
    if let Some(displayed) = text.strip_prefix('$') {
        let (tex, after) = displayed.split_once("$$")?;
        return Some((Run { face: Face::Displayed, text: tex.into() }, after));
    }
    let (tex, after) = text.split_once('$')?;
    let digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    let opens_another =
        tex.ends_with([' ', '(']) && after.starts_with(|c: char| c.is_alphanumeric() || "\\$".contains(c));
    // "From $5 to $8", "$5 buys $x$", or "5$ buys $x$".
    let is_price =
        digit(tex) && digit(after) || opens_another && (digit(tex) || tex.starts_with([' ', ',', '.', ')']));
    (!is_price).then(|| (Run { face: Face::Maths, text: tex.into() }, after))
}

impl From<&str> for Rich {
    fn from(markup: &str) -> Self {
        Self::read(markup, &|_| None)
    }
}

impl From<String> for Rich {
    fn from(markup: String) -> Self {
        markup.as_str().into()
    }
}

impl fmt::Display for Rich {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|run| f.write_str(&run.text))
    }
}
