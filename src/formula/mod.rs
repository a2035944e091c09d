//! A typed expression in named variables: read into a tree, then typeset, or run on many values at once.

mod interval;
mod parse;
mod program;
mod symmetry;
mod tex;
mod tree;
mod words;

pub use program::{BLOCK, Program};
pub use tree::{Formula, Op, Summary};
pub use words::{Vocabulary, spelling};
