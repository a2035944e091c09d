//! What reads the user's text: tables, data sets, mixtures, and all of them on text that makes no sense.

mod arbitrary;
mod laws;
mod table;
