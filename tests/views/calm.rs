//! What keeps a page calm: fitted axes, shared rows, plain cards, pins, and what stays folded.

use crate::support::{assert_close, number, page};
use concentration_lab::figure::{Role, Shape};
use concentration_lab::view::kit::{Action, Control, Entry, Page, Row};
use concentration_lab::{bound, view};

const COIN: &str = "dist=bernoulli(0.5)&stat=mean&n=100&reps=2000&method=plain";

fn row<'a>(page: &'a Page, name: &str) -> &'a Row {
    page.tables.iter().flat_map(|table| &table.rows).find(|row| row.name == name).expect(name)
}

/// Each row in sight, with the names that share it.
fn in_sight(page: &Page) -> Vec<String> {
    let names = |row: &Row| row.twins.iter().fold(row.name.clone(), |all, twin| all + " = " + &twin.name);
    page.tables.iter().flat_map(|table| &table.rows).filter(|row| !row.folded).map(names).collect()
}

fn card(keys: &str, name: &str) -> [String; 2] {
    let page = page(&format!("{COIN}&delta=0.05&{keys}"));
    [0, 1].map(|line| row(&page, name).details[line].text.to_string())
}

#[test]
fn the_probability_axis_fits_delta_and_the_curves() {
    let bottom = |keys: &str| page(&format!("{COIN}&{keys}")).panels[0].y.span.from;
    // P(Bin(100, ½) > 68) is 9.2e-5, and P(Bin(100, ½) > 55) is 0.14.
    for (keys, expected) in [
        ("", 1e-6),
        ("delta=1e-5&tmax=0.5", 1e-9),
        ("delta=1e-10&tmax=0.5", 1e-12),
        ("tmax=0.185", 1e-5),
        ("tmax=0.055", 1e-3),
        ("pmin=1e-12", 1e-12),
        ("pmin=0.002", 0.002),
        ("pmin=0.1", 0.01),
    ] {
        assert_close(bottom(keys), expected, 1e-9);
    }
}

#[test]
fn one_press_goes_down_to_the_last_decade_and_one_comes_back() {
    let offered = |keys: &str| {
        let buttons =
            page(&format!("{COIN}&{keys}")).controls.into_iter().flat_map(|control| match control {
                Control::Buttons { buttons } => buttons,
                _ => Vec::new(),
            });
        let mut changes = buttons.flat_map(|button| match button.action {
            Action::Change(changes) => changes,
            _ => Vec::new(),
        });
        changes.find(|change| change.0 == "pmin").unwrap().1
    };
    assert_eq!([offered(""), offered("pmin=1e-12")], ["1e-12", ""]);
}

#[test]
fn bounds_that_coincide_share_a_row_in_every_view() {
    for view in ["tail", "width", "coverage"] {
        let rows = in_sight(&page(&format!("{COIN}&view={view}&bounds=hoeffding,bounded-difference,kl")));
        assert!(rows.contains(&"Hoeffding = Bounded difference".into()), "{view}: {rows:?}");
        assert!(rows.contains(&"kl bound".into()) && !rows.contains(&"Bounded difference".into()), "{view}");
    }
    let both = page(&format!("{COIN}&bounds=hoeffding,bounded-difference,kl"));
    assert_eq!(row(&both, "Hoeffding").tick.as_ref().unwrap().changes[0].1, "kl");
    assert_eq!(number(&both, "bounded-difference"), number(&both, "hoeffding"));
    assert_eq!(in_sight(&page(&format!("{COIN}&bounds=hoeffding")))[1..], ["Hoeffding"]);
    assert_eq!(in_sight(&page("n=50&reps=100&method=plain")).len(), 5);
}

#[test]
fn a_bound_has_one_name_whatever_the_statistic() {
    for stat in ["u-gini", "median", "v-gini", "gibbs-kl(2,8)"] {
        let page = page(&format!("stat={stat}&n=21&reps=100&method=plain&bounds=bounded-difference"));
        assert_eq!(in_sight(&page)[1..], ["Bounded difference"], "{stat}");
        assert!(page.panels[0].marks.iter().any(|mark| mark.label() == Some("Bounded difference")), "{stat}");
    }
}

/// √(ln 20/200) = 0.122, √(ln 40/200) = 0.136, and for a die five times the first.
#[test]
fn a_card_gives_the_simplest_form_and_then_the_numbers() {
    assert_eq!(
        card("", "Hoeffding"),
        [
            r"P \le \exp(-2nt^2)",
            r"t =  \sqrt{\frac{\ln(1/\delta)}{2n}} =  \sqrt{\frac{\ln(1/0.05)}{2 \cdot 100}} = 0.122"
        ]
    );
    let [_, both] = card("side=both", "Hoeffding");
    assert!(both.contains(r"\ln(2/\delta)") && both.ends_with(r"\frac{\ln(2/0.05)}{2 \cdot 100}} = 0.136"));
    let [formula, worked] = card("dist=die", "Hoeffding");
    assert_eq!(formula, r"P \le \exp(-2nt^2/R^2)");
    assert!(worked.contains("= 5 \\sqrt") && worked.ends_with("= 0.612"), "{worked}");
    assert!(card("stat=u-gini", "Hoeffding")[0].ends_with(r"\exp(-2kt^2), \quad k = \lfloor n/2 \rfloor"));
    // The root of 100t² = (½ + 2t/3) ln 20.
    assert_eq!(
        card("", "Bernstein")[1],
        r"\frac{100 \, t^2}{2 \cdot 0.25 + 2t/3} = \ln(1/0.05) \;\Rightarrow\; t = 0.133"
    );
    assert!(card("side=both", "Empirical Bernstein")[1].contains(r"\ln(4/0.05)"));
}

#[test]
fn every_exponential_bound_writes_its_logarithm_out() {
    for keys in ["", "dist=die&side=lower", "dist=normal", "stat=u-gini", "repeat=0.5", "stat=worst-of(3)"] {
        let page = page(&format!("{COIN}&bounds=none&{keys}"));
        for row in page.tables[0].rows.iter().filter(|row| row.role.is_some() && row.bound.is_some()) {
            let [formula, worked] = [0, 1].map(|line| row.details[line].text.to_string());
            assert!(!(formula.clone() + &worked).contains(['@', '#', '⟨', '⟩']), "{formula} {worked}");
            assert!(
                !formula.contains(r"\exp") || worked.contains("/0.01)"),
                "{keys}: {}: {worked}",
                row.name
            );
        }
    }
}

/// Heads in 25 and in 400 throws pass 18 and 223 with chance under 1%, and 17 and 222 with more.
#[test]
fn pins_have_their_own_colours_and_rows_and_stay_in_frame() {
    let pinned = page(&format!("{COIN}&bounds=hoeffding&pin=n:25;n:400"));
    assert_close(number(&pinned, "pin1"), 18.0 / 25.0 - 0.5, 1e-6);
    assert_close(number(&pinned, "pin2"), 223.0 / 400.0 - 0.5, 1e-6);
    let (first, figure) = (row(&pinned, "pinned: n = 25"), &pinned.panels[0]);
    let words = |entry: &Entry| if let Entry::Text(text) = entry { text.to_string() } else { String::new() };
    assert_eq!(first.entries.iter().map(words).collect::<Vec<_>>(), ["0.220", "1.8×", "", "Hoeffding 0.303"]);
    assert_eq!(first.tick.as_ref().unwrap().changes[0].1, "n:400");
    assert!(figure.x.span.to > 0.303);
    for name in ["pinned: n = 25", "pinned: n = 400"] {
        assert_eq!(
            figure.marks.iter().find(|mark| mark.name == name).map(|mark| mark.role),
            row(&pinned, name).role
        );
    }
    let others = bound::ALL.iter().map(|bound| Role::Bound(bound.id)).chain([Role::Truth, Role::Accent]);
    let roles: Vec<Role> = (0..4).map(Role::Pin).chain(others).collect();
    for (index, pin) in roles[..4].iter().enumerate() {
        assert!(roles[index + 1..].iter().all(|other| other.colour() != pin.colour()));
    }
    // P(Bin(25, ½) > 16) = 0.054, so at δ = 0.1 a pin is read there.
    assert_close(number(&page(&format!("{COIN}&delta=0.1&pin=n:25")), "pin1"), 16.0 / 25.0 - 0.5, 1e-6);
}

#[test]
fn every_view_keeps_dependence_and_the_words_of_its_methods_out_of_sight() {
    for view in view::ALL.iter().map(|view| view.outline.id) {
        let page = page(&format!("view={view}&n=20&reps=500"));
        let is_repeat = |control: &Control| matches!(control, Control::Slider { key, .. } if key == "repeat");
        assert!(!page.controls.iter().any(is_repeat), "{view}");
        let labels = page.figures().flat_map(|figure| &figure.marks).filter_map(|mark| mark.label());
        let words = labels.map(String::from).chain(page.notes.iter().map(ToString::to_string));
        for text in words.map(|text| text.to_lowercase()) {
            let methods = ["importance", "noise floor", "tilted runs", "plain runs", "expansion"];
            assert!(!methods.iter().any(|word| text.contains(word)), "{view}: {text}");
        }
    }
    let heavy = page("dist=pareto(3)&stat=mean&n=20&reps=2000");
    assert!(heavy.notes.is_empty() && heavy.methods.iter().any(|note| note.to_string().contains("tilted")));
    let deep = page("dist=beta(2,5)&stat=trimmed-mean&n=20&reps=2000&bounds=none");
    assert!(deep.panels[0].marks.iter().any(|mark| mark.name == "Importance sampled"));
    let labels =
        deep.panels[0].marks.iter().filter(|mark| mark.role == Role::Truth).filter_map(|mark| mark.label());
    assert_eq!(labels.collect::<Vec<_>>(), ["Truth"]);
}

#[test]
fn the_fold_opens_by_itself_on_dependent_data() {
    for view in ["tail", "width"] {
        let is_open = |repeat: f64| {
            let controls = page(&format!("{COIN}&view={view}&repeat={repeat}")).controls;
            controls.iter().any(|control| matches!(control, Control::Fold { open: true, .. }))
        };
        assert_eq!([is_open(0.0), is_open(0.5)], [false, true], "{view}");
    }
}

#[test]
fn label_noise_is_offered_only_to_a_loss_that_reads_labels() {
    for view in ["tail", "interaction", "gibbs"] {
        let is_offered = |loss: &str| {
            let page = page(&format!("view={view}&stat=gibbs-risk(1,4,{loss})&n=5&reps=100&method=plain"));
            Control::label_of(&page.controls, "stat.noise").is_some()
        };
        assert_eq!(["absolute", "squared", "threshold"].map(is_offered), [false, false, true], "{view}");
    }
}

/// A fair coin has the largest variance, so Bernstein's bound never beats Hoeffding's.
#[test]
fn a_map_of_one_colour_is_a_sentence_unless_it_is_asked_for() {
    let has_map = |page: &Page| page.panels.iter().any(|figure| figure.id == "map");
    let fair = page(&format!("{COIN}&view=width"));
    assert!(
        !has_map(&fair)
            && fair.notes.iter().any(|note| note.to_string().starts_with("Hoeffding is the tightest"))
    );
    assert!(has_map(&page(&format!("{COIN}&view=width&panels=map"))));
    assert!(has_map(&page(&format!("{COIN}&view=width&dist=bernoulli(0.05)"))));
}

#[test]
fn a_statistic_that_never_moved_is_a_spike_in_its_range() {
    for (keys, value, range) in [
        ("dist=bernoulli(0.02)&stat=median&n=7", 0.0, (0.0, 1.0)),
        ("dist=die(3)&stat=median&n=1001", 2.0, (1.0, 3.0)),
        ("dist=data(3)&stat=mean&n=5", 3.0, (2.0, 4.0)),
    ] {
        let page = page(&format!("{keys}&delta=1e-6&reps=2000&method=plain"));
        let figure = page.insets.iter().find(|figure| figure.id == "histogram").unwrap();
        let Shape::Bars(bars) = &figure.marks[0].shape else { panic!("a histogram has bars") };
        let (span, [(from, to, _)]) = (figure.x.span, &bars[..]) else { panic!("{keys}: {bars:?}") };
        assert!(span.from < range.0 && span.to > range.1, "{keys}: {span:?}");
        assert!((*from..*to).contains(&value) && to - from < 0.05 * (span.to - span.from), "{keys}");
    }
}

#[test]
fn a_few_values_are_spikes_at_their_own_places() {
    for (keys, values) in [
        ("dist=bernoulli(0.3)&stat=median&n=5", &[0.0, 1.0][..]),
        ("dist=discrete(0:1,1:1,2.5:1)&stat=mean&n=1", &[0.0, 1.0, 2.5]),
        ("dist=discrete(1000:1,1001:1)&stat=mean&n=3", &[1000.0, 1000.333, 1000.667, 1001.0]),
    ] {
        let page = page(&format!("{keys}&delta=1e-6&reps=2000&method=plain"));
        let figure = page.insets.iter().find(|figure| figure.id == "histogram").unwrap();
        let Shape::Bars(bars) = &figure.marks[0].shape else { panic!("a histogram has bars") };
        assert_eq!((bars.len(), bars.iter().map(|bar| bar.2).sum()), (values.len(), 2000.0), "{keys}");
        for ((from, to, _), value) in bars.iter().zip(values) {
            assert!(
                (from..to).contains(&value) && to - from < 0.03 * (figure.x.span.to - figure.x.span.from)
            );
        }
    }
}

#[test]
fn the_side_bar_has_no_pictures_that_could_never_fill() {
    let insets = |k: &str| page(&format!("dist=beta(2,5)&stat=worst-of({k})&n=100000&reps=10")).insets.len();
    assert_eq!([insets("2"), insets("1000000")], [2, 0]);
}

#[test]
fn no_picture_opens_on_a_ticked_bound_that_does_not_apply() {
    let withheld = "dist=lognormal(0,2)&stat=v-max&reps=2000&method=plain";
    let is_ticked = |row: &Row| row.tick.as_ref().is_some_and(|tick| tick.checked);
    for view in ["tail", "width", "coverage"] {
        let page = page(&format!("{withheld}&view={view}&n=100"));
        assert!(
            page.tables.iter().flat_map(|table| &table.rows).all(|row| row.role.is_some() || !is_ticked(row))
        );
    }
    let opened = page(withheld);
    assert!(row(&opened, "Chebyshev").role.is_none() && !is_ticked(row(&opened, "Chebyshev")));
    assert_eq!(row(&opened, "Markov").tick.as_ref().unwrap().changes[0].1, "markov");
    assert!(is_ticked(row(&page(&format!("{withheld}&bounds=chebyshev")), "Chebyshev")));
}

#[test]
fn a_bound_shows_its_terms_only_when_it_is_alone() {
    let terms = |keys: &str| {
        let page = page(&format!("dist=pareto(3)&stat=mean&n=50&reps=500&{keys}"));
        page.panels[0].marks.iter().filter(|mark| mark.name.ends_with(" term")).count()
    };
    assert_eq!([terms(""), terms("bounds=truncation")], [0, 2]);
}
