//! Concentration inequalities against the truth. A module uses only those listed before it.

/// Declares the modules, each of which has an `ENTRY`, and lists their entries in `ALL`.
macro_rules! register {
    ($kind:ty: $($module:ident),+ $(,)?) => {
        $(pub mod $module;)+
        pub const ALL: &[&$kind] = &[$(&$module::ENTRY),+];
    };
}

pub mod numeric;

pub mod input;

pub mod formula;

pub mod law;

pub mod sample;

pub mod exact;

pub mod stat;

pub mod setup;

pub mod bound;

pub mod work;

pub mod sim;

pub mod analysis;

pub mod figure;

pub mod table;

pub mod render;

pub mod scenario;

pub mod view;

pub mod answer;

pub mod export;

pub mod lesson;

pub mod reader;

#[cfg(feature = "web")]
mod api;
