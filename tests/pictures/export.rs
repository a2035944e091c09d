//! Figures for notes. `npm run latex` compiles them.

use concentration_lab::export::Export;
use concentration_lab::figure::{Face, Rich};
use concentration_lab::input::Result;
use concentration_lab::render::Sheet;
use concentration_lab::scenario::link;
use concentration_lab::view;
use std::path::Path;

use crate::page;

fn export(link: &str, options: &str) -> Result<String> {
    Export::read(&link::read(options)?)?.write(&page(link), &view::default_scenario().open(link)?)
}

/// The TeX of one line of text.
fn tex(line: Rich) -> String {
    let tikz = Sheet { width: 4000.0, ..Sheet::new(&line, &[], &[]) }.tikz().unwrap();
    let node = tikz.lines().find(|line| line.starts_with("\\node")).unwrap();
    node.splitn(3, "}{").nth(2).unwrap().strip_suffix("}};").unwrap().into()
}

#[test]
fn the_caption_names_what_the_figure_is_of() {
    let tikz = export("dist=beta(2,5)&stat=u-gini&n=2000&delta=1e-6", "format=tikz&width=900").unwrap();
    let caption = r"Observations: beta(2,5). Statistic: Gini mean difference [u-gini]. $n$ = 2,000, $\delta $ = 10${}^{-6}$.";
    assert!(tikz.contains(caption), "{tikz}");
    let svg = export("dist=data(1,2,4,name=\"Marks\")&stat=mean&repeat=0.5", "").unwrap();
    assert!(svg.contains(
        "Observations: Marks, 3 values, each repeating the last with chance 0.5. Statistic: mean."
    ));
}

#[test]
fn the_caption_gives_the_size_of_a_certified_sample_and_a_bound_that_was_typed() {
    let tikz = |link| export(link, "format=tikz&width=2000").unwrap();
    assert!(tikz("view=certificate&stat=mean&dist=data(1,2,4)&n=500").contains("$n$ = 3, "));
    assert!(tikz("stat=mean&claim=exp(-n*t*t)").contains("Your bound: exp(-n*t*t)."));
    assert!(!tikz("view=mgf&claim=exp(-n*t*t)").contains("Your bound"));
}

#[test]
fn the_sentence_the_caption_and_other_panels_can_be_left_out() {
    let has = |options| {
        let svg = export("view=mgf", options).unwrap();
        ["Tilted by", "Observations:", "Optimal proxy", "Original"].map(|words| svg.contains(words))
    };
    assert_eq!(has(""), [true; 4]);
    assert_eq!(has("sentence=off&panel=tilted"), [false, true, false, true]);
    assert_eq!(has("caption=off&panel=mgf"), [true, false, true, false]);
}

#[test]
fn every_view_keeps_within_the_size_asked_for() {
    for view in view::ALL {
        let scenario = view::default_scenario().open(&format!("view={}", view.outline.id)).unwrap();
        let page = page(&scenario.link());
        for (width, height) in [(400, 300), (454, 700), (1920, 1080)] {
            let write = |format: &str| {
                let options =
                    [("format", format), ("width", &width.to_string()), ("height", &height.to_string())];
                Export::read(&options).unwrap().write(&page, &scenario).unwrap()
            };
            assert!(write("svg").starts_with(&format!("<svg width=\"{width}\" height=\"{height}\"")));
            for node in write("tikz").lines().filter(|line| line.starts_with("\\node")) {
                let (place, rest) = node.split_once("at (").unwrap().1.split_once(')').unwrap();
                let [x, y, points] =
                    [place.split(',').next(), place.split(',').nth(1), rest.split("}{").nth(1)]
                        .map(|number| number.unwrap().parse::<f64>().unwrap());
                let right = if node.contains("rotate") { x } else { x + points / 0.75 };
                let is_inside =
                    x >= 0.0 && right <= f64::from(width) && (0.0..=f64::from(height)).contains(&y);
                assert!(is_inside, "{} at {width}: {node}", view.outline.id);
            }
        }
    }
}

#[test]
fn lengths_may_have_units_and_bad_options_are_named() {
    assert!(export("", "width=5in&height=7,62cm").unwrap().starts_with("<svg width=\"480\" height=\"288\""));
    let refusal = |options| export("view=interaction", options).unwrap_err().to_string();
    assert_eq!(refusal("format=pdf"), "format=pdf: must be svg or tikz");
    for width in ["width=0", "width=-500", "width=1e9", "width=wide", "width=NaN"] {
        assert!(refusal(width).starts_with(&format!("{width}: must be from 150 to 4000 pixels")));
    }
    assert!(refusal("panel=matrx").contains("did you mean matrix?"));
    assert!(refusal("width=150&height=150").starts_with("height=150: this figure needs"));
}

#[test]
fn symbols_become_mathematics_and_typed_text_stays_text() {
    assert_eq!(tex("$P(f − Ef > t) ≤ σ²$".into()), r"$P(f-Ef>t)\le \sigma ^{2}$");
    assert_eq!(tex(Rich::plain("2×10⁻⁷, x₁′")), r"2$\times $10${}^{-7}$, x${}_{1}{}^{\prime }$");
    assert_eq!(tex(Rich::plain(r"\input{a} $5_#1% & é")), r"$\backslash $input\{a\} \$5\_\#1\% \& é");
    assert_eq!(tex(Rich::of(Face::Maths, r"\x}")), r"$\backslash x$\}");
}

#[test]
fn every_symbol_that_the_views_can_write_has_its_tex() {
    fn symbols(path: &Path) -> String {
        let Ok(entries) = path.read_dir() else {
            let source = std::fs::read_to_string(path).unwrap();
            let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
            return code.flat_map(str::chars).filter(|c| !c.is_ascii()).collect();
        };
        entries.map(|entry| symbols(&entry.unwrap().path())).collect()
    }
    let folders = ["analysis", "bound", "figure", "law", "stat", "view"];
    let all: String = folders.iter().map(|folder| symbols(&Path::new("src").join(folder))).collect();
    let lacking: String =
        all.chars().filter(|c| tex(Rich::plain(format!("x{c}"))).contains("labletter")).collect();
    assert!(all.len() > 100 && lacking.is_empty(), "{lacking}");
}
