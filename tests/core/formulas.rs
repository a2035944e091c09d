//! The parser of typed formulas: values, TeX and the places of errors.

use crate::support::*;
use concentration_lab::formula::{Formula, Vocabulary};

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
