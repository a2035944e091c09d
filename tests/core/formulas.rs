//! The parser of typed formulas: values, TeX and the places of errors.

use crate::support::*;
use concentration_lab::formula::{Formula, Program, Vocabulary, spelling};
use concentration_lab::stat::{Choice, evaluate};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const BOUND: Vocabulary =
    Vocabulary { noun: "bound", variables: &["t", "n", "delta", "R", "mu", "s", "sigma", "M", "J", "ES"] };
const VALUES: [f64; 10] = [0.1, 50.0, 0.05, 2.0, 0.3, 0.7, 0.11, 0.04, 0.5, 0.013];

fn read(text: &str) -> Formula {
    Formula::parse(text, BOUND).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn what_students_type_has_its_value() {
    let cases = [
        ("exp(-2*n*t^2/R^2)", (-0.25f64).exp()),
        (" e^{−2 × n · t²} ", (-1f64).exp()),
        ("√(LN(1/δ) / (2*n))", (20f64.ln() / 100.0).sqrt()),
        ("Exp[-t**2/(2*σ²)]", (-0.01 / 0.0242f64).exp()),
        ("min(1, s^2/(n*t²), 3) + max(μ, µ)", 0.98 + 0.3),
        ("EΣ² + ES + M*J", 0.046),
        ("|t - |-R|| * 1e−1", 0.19),
        ("-2^2 + 2^-1 + 2^3^2 + √4*n", 608.5),
        ("2^R² + log(e) + π - pi", 17.0),
    ];
    for (text, expected) in cases {
        assert_close(read(text).value(&VALUES), expected, 1e-13, text);
    }
    let uses = |text| (0..10).filter(|&place| read(text).uses(place)).collect::<Vec<_>>();
    assert_eq!(uses("sqrt(sigma*ES)*0*t"), [0, 6, 9]);
}

#[test]
fn an_error_has_its_place() {
    // The place is marked in the text.
    let cases = [
        ("exp(-‹2nt›^2)", "write 2*n*t for 2nt"),
        ("δ + ‹nσ›²", "write n*σ for nσ"),
        ("‹nt›", "write n*t for nt"),
        ("2 ‹n›", "needs * or another operator before \"n\""),
        ("n‹(›t+1)", "needs * or another operator"),
        ("σ²/‹r›", "did you mean R? Capitals matter"),
        ("‹sigam›", "did you mean sigma?"),
        ("t + ‹›", "at its end"),
        ("t + ‹*› 2", "needs a number, t, n,"),
        ("exp‹(›-(t)", "the brackets do not match"),
        ("(t‹]›", "the brackets do not match"),
        ("ln ‹2›", "a bracket after ln"),
        ("1+‹exp(t,n)›", "exp takes 1 argument, not 2"),
        ("‹(0,5)›*t", "a decimal is written as 0.5"),
        ("t ‹=› 2", "needs an operator"),
        ("‹1e999›", "too large"),
        ("|t‹›", "a second |"),
    ];
    for (marked, expected) in cases {
        let error = Formula::parse(&marked.replace(['‹', '›'], ""), BOUND).expect_err(marked);
        let [start, end] = ['‹', '›'].map(|mark| marked.chars().position(|c| c == mark).unwrap());
        assert_eq!(error.place(), Some(start..end - 1), "{marked}");
        assert!(error.reason().contains(expected), "{marked}: {error}");
    }
}

#[test]
fn tex_shows_how_it_was_read() {
    let cases = [
        ("exp(-2*n*t^2/R^2)", r"\mathrm{exp}\left(-\frac{2\,n\,t^{2}}{R^{2}}\right)"),
        ("1/2*n", r"\frac{1}{2}\,n"),
        ("2*(1/2)*3", r"2 \cdot \frac{1}{2} \cdot 3"),
        ("t-(n-δ)*-R", r"t - \left(n - \delta\right)\,\left(-R\right)"),
        ("t-(n+1)", r"t - \left(n + 1\right)"),
        ("(-t)^2+(t^2)^3", r"\left(-t\right)^{2} + \left(t^{2}\right)^{3}"),
        ("√(π*ES^2)", r"\sqrt{\pi\,\left(\mathrm{E}\Sigma^2\right)^{2}}"),
        ("e^-t*2e-9", r"e^{-t} \cdot 2 \cdot 10^{-9}"),
    ];
    for (text, expected) in cases {
        assert_eq!(read(text).tex(BOUND), expected);
    }
    let filled = read("t*mu^2").substituted(&|place| Formula::Number([3.0, -0.5][place / 4]));
    assert_eq!(filled.tex(BOUND), r"3\,\left(-0.5\right)^{2}");
}

#[test]
fn the_limits_are_as_stated() {
    let nested = |depth: usize| format!("{}t{}", "(".repeat(depth), ")".repeat(depth));
    type Shape<'a> = &'a dyn Fn(usize) -> String;
    let shapes: [(Shape, usize, &str); 6] = [
        (&nested, 24, "nested at most 24 deep"),
        (&|length| format!("t{}", " ".repeat(length - 1)), 500, "at most 500 characters"),
        (&|count| format!("{}t", "−".repeat(count)), 48, "at most 48 signs and powers"),
        (&|count| format!("{}t", "t ** ".repeat(count)), 48, "at most 48 signs and powers"),
        (&|count| format!("{}t", "√".repeat(count)), 48, "at most 48 signs and powers"),
        (&|depth| format!("{0}t{0}", "|".repeat(depth)), 24, "at most 48 signs and powers"),
    ];
    for (text, most, refusal) in shapes {
        read(&text(most)).tex(BOUND);
        assert!(Formula::parse(&text(most + 1), BOUND).unwrap_err().reason().contains(refusal), "{refusal}");
    }
}

/// A text, how tightly it binds, and its value at `VALUES`, each built without the parser.
fn written() -> impl Strategy<Value = (String, u8, f64)> {
    let leaves =
        [("t", 0.1), ("δ", 0.05), ("R", 2.0), ("sigma", 0.11), ("EΣ²", 0.013), ("3", 3.0), (".5e1", 5.0)];
    let leaf = prop::sample::select(leaves.to_vec()).prop_map(|(text, value)| (text.to_owned(), 9, value));
    leaf.prop_recursive(4, 24, 2, |inner| {
        (inner.clone(), inner, 0..11u8)
            .prop_map(|(a, b, kind): ((String, u8, f64), _, u8)| {
                let b: (String, u8, f64) = b;
                let held = |part: &(String, u8, f64), needed: u8| {
                    if part.1 >= needed { part.0.clone() } else { format!("({})", part.0) }
                };
                match kind {
                    0 => (format!("{} + {}", a.0, held(&b, 2)), 1, a.2 + b.2),
                    1 => (format!("{}−{}", a.0, held(&b, 2)), 1, a.2 - b.2),
                    2 => (format!("{}×{}", held(&a, 2), held(&b, 3)), 2, a.2 * b.2),
                    3 => (format!("{} / {}", held(&a, 2), held(&b, 3)), 2, a.2 / b.2),
                    4 => (format!("-{}", held(&a, 3)), 3, -a.2),
                    5 => (format!("|{}|^{}", a.0, held(&b, 4)), 4, a.2.abs().powf(b.2)),
                    6 => (format!("{}²", held(&a, 5)), 5, a.2 * a.2),
                    7 => (format!("{}**3", held(&a, 5)), 4, a.2.powi(3)),
                    8 => (format!("Tanh[ {} ]", a.0), 9, a.2.tanh()),
                    9 => (format!("√|{}|", a.0), 3, a.2.abs().sqrt()),
                    _ => (format!("min({}, {})", a.0, b.0), 9, a.2.min(b.2)),
                }
            })
            .prop_filter("it is of a modest size", |written| (1e-6..1e6).contains(&written.2.abs()))
    })
}

fn jumble() -> impl Strategy<Value = String> {
    let pieces = "x x n t R 2 0 .5 1e 1e9 ( ( ) ) ) [ } | , + - − * ** / ^ ² √ < <= == = δ EΣ² Σ 𝑡 İ é \\ $ \u{a0} sum( mean( mean(x) max( max(x) min( quantile( ln( exp( sqrt M= J=";
    prop::collection::vec(prop::sample::select(pieces.split(' ').collect::<Vec<_>>()), 0..9)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_is_written_is_what_is_read((text, _, value) in written()) {
        let formula = read(&text);
        let columns = VALUES.map(|value| [value; 5]);
        let in_blocks = Program::new(&formula).run(&columns.each_ref().map(|column| &column[..])).to_vec();
        for found in [formula.value(&VALUES), in_blocks[0], in_blocks[4]] {
            prop_assert!((found - value).abs() < 1e-7 * value.abs(), "{text}: {found} for {value}");
        }
        prop_assert_eq!(&read(&spelling(&text)), &formula);
        let tex = formula.tex(BOUND);
        prop_assert_eq!([tex.matches('{').count(), tex.matches(r"\left").count()], [tex.matches('}').count(), tex.matches(r"\right").count()]);
    }

    #[test]
    fn any_text_is_read_or_refused_at_a_place(text in prop_oneof![4 => jumble(), 1 => ".{0,12}"]) {
        match Formula::parse(&text, BOUND) {
            Ok(formula) => prop_assert!(formula.tex(BOUND).is_ascii()),
            Err(error) => prop_assert!(error.place().is_some_and(|at| at.start <= at.end && at.end <= text.chars().count()), "{text}"),
        }
    }

    #[test]
    fn a_statistic_that_is_read_reads_back_and_is_finite(start in jumble(), end in jumble(), kind in 0..3) {
        let text = [format!("custom({start}mean(x){end})"), format!("custom(sum({start}))"), format!("custom(max(x),M={start})")];
        if let Ok(choice) = Choice::parse(&text[kind as usize]) {
            prop_assert_eq!(&Choice::parse(&choice.text).unwrap().text, &choice.text);
            prop_assert!(evaluate(&choice.text, &[vec![0.0], vec![0.7]]).ok().is_none_or(f64::is_finite));
        }
    }
}
