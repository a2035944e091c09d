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
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Run {
    pub face: Face,
    pub text: String,
}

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

    pub fn then(mut self, more: impl Into<Rich>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|run| run.text.is_empty())
    }
}

impl From<&str> for Rich {
    fn from(markup: &str) -> Self {
        let mut runs = Vec::new();
        for (i, part) in markup.split('$').enumerate() {
            if i % 2 == 1 {
                runs.push(Run { face: Face::Maths, text: part.to_owned() });
                continue;
            }
            for (j, text) in part.split("**").enumerate() {
                runs.push(Run {
                    face: if j % 2 == 1 { Face::Bold } else { Face::Plain },
                    text: text.to_owned(),
                });
            }
        }
        runs.retain(|run| !run.text.is_empty());
        Self(runs)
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
