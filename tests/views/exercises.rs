//! The lesson `exercises`. Each answer is worked out here in another way than the lesson's, and then typed.

use crate::claim::binomial_past;
use crate::support::{assert_close, number};
use concentration_lab::lesson::{self, Expected};
use concentration_lab::reader::{Reader, Verdict};
use concentration_lab::view::{self, kit::Page};
use concentration_lab::work::Work;

fn settle(reader: &mut Reader, work: &mut Work) {
    reader.refresh(work);
    while !work.is_idle() {
        work.finish(&view::runners());
        reader.refresh(work);
    }
}

fn opened(heading: &str, work: &mut Work) -> Reader {
    let step = steps().iter().position(|step| step.heading == heading).expect(heading) + 1;
    let mut reader = Reader::default();
    assert!(reader.follow(&format!("lesson=exercises&step={step}&reps=2000&method=plain")));
    settle(&mut reader, work);
    reader
}

fn steps() -> Vec<lesson::Step> {
    lesson::built_in().into_iter().find(|pair| pair.0 == "exercises").unwrap().1.steps
}

fn reply(reader: &mut Reader, text: &str, work: &mut Work) -> (Verdict, String) {
    assert!(reader.choose(&[("reply".into(), text.into())]));
    settle(reader, work);
    let exercise = reader.exercise(true).unwrap();
    (exercise.verdict, exercise.feedback.to_string())
}

/// Of `f` on a fine grid from 0 to `end`.
fn least(end: f64, f: impl Fn(f64) -> f64) -> f64 {
    (1..100_000).map(|k| f(end * f64::from(k) / 1e5)).fold(f64::INFINITY, f64::min)
}

/// The first multiple of `step` that is `enough`.
fn first(step: f64, enough: impl Fn(f64) -> bool) -> f64 {
    (1..).map(|k| step * f64::from(k)).find(|&x| enough(x)).unwrap()
}

/// A heading, the answer, and the number of the picture that must show it.
fn numbers(gibbs: &Page) -> Vec<(&'static str, f64, &'static str)> {
    let throws = |n: i32, heads: f64| least(30.0, |l| ((1.0 + l.exp()) / 2.0 / (l * heads).exp()).powi(n));
    let third_moment = 0.1 * 0.9f64.powi(3) + 0.9 * 0.1f64.powi(3);
    let hoeffding = |n: f64, t: f64| (-2.0 * n * t * t).exp();
    let (risk, kl) = (number(gibbs, "gibbs-risk"), number(gibbs, "gibbs-kl"));
    let budget = (kl + (2.0 * 200f64.sqrt() / 0.05).ln()) / 200.0;
    // Robbins's martingale, for a sum of 1,000 terms with τ = ½.
    let mixture = |sum: f64| (100.0f64 / 1100.0).sqrt() * ((sum / 0.5).powi(2) / 2200.0).exp();
    let square = |sum: u32| (f64::from(sum) / 10.0).powi(2);
    vec![
        ("Markov: 75 heads", 0.5 / 0.75, "markov.tail"),
        ("Chebyshev: 75 heads", 0.0025 / 0.0625, "chebyshev.tail"),
        ("Chernoff: 75 heads", throws(100, 0.75), "chernoff.tail"),
        ("When Markov is sharp", 0.002 / 0.05, "markov.tail"),
        ("When Chebyshev is sharp", 2.0 / 18.0, "truth.tail"),
        ("When Chernoff is sharp", throws(10, 1.0), "chernoff.tail"),
        ("Markov against Chebyshev", first(1e-5, |t| 1.0 / (t * t) < 1.0 / (1.0 + t)), ""),
        ("A tempting mistake", binomial_past(10, 0.01, 0.5), "truth.tail"),
        ("Multiplicative: twice the mean", 0.035674, "multiplicative.tail"),
        ("Multiplicative: half the mean", 0.0067379, "multiplicative.tail"),
        ("A poll, by Chebyshev", first(1.0, |n| 0.25 / n / 0.0009 <= 0.05), "chebyshev"),
        ("A poll, by Hoeffding", first(1.0, |n| 2.0 * hoeffding(n, 0.03) <= 0.05), "hoeffding"),
        (
            "A poll of a small party",
            first(1.0, |n| 2.0 * (-n * 1e-4 / (0.095 + 0.02 / 3.0)).exp() <= 0.05),
            "bernstein",
        ),
        // SciPy's norm.sf(2).
        ("Berry–Esseen: 60 heads", 0.022750132 + 0.4748 / 10.0, "berry-esseen.tail"),
        ("Berry–Esseen: how many?", first(1.0, |n| 0.4748 * third_moment / 0.027 / n.sqrt() <= 0.01), ""),
        ("χ²: Chernoff", least(0.5, |l| (1.0 - 2.0 * l).powi(-5) * (-30.0 * l).exp()), "chernoff.tail"),
        ("Sub-exponential tails", 0.00127263, "subexponential.tail"),
        ("The maximum: its mean", least(10.0, |l| (100.0 * (l * l / 2.0).exp()).ln() / l), ""),
        ("The maximum of uniforms", first(1e-6, |t| (20.0 / 21.0 - t).powi(20) <= 0.01), ""),
        ("Your own statistic: M", (0..10).map(|sum| square(sum + 1) - square(sum)).fold(0.0, f64::max), ""),
        ("The union bound: many models", first(1e-6, |t| 1000.0 * hoeffding(500.0, t) <= 0.05), "union"),
        ("The union bound: its price", first(1.0, |n| 1e6 * 0.05f64.powf(n / 100.0) <= 0.05), ""),
        ("Peeking at a test", first(1e-6, |t| mixture(1000.0 * t) >= 20.0), "mixture.radius"),
        ("DKW: a quantile for free", 0.5 + first(1e-6, |t| 2.0 * hoeffding(200.0, t) <= 0.05), ""),
        ("Growth: counting labellings", 0.117548 + first(1e-6, |t| hoeffding(1000.0, t) <= 0.05), "growth"),
        ("PAC-Bayes, by Pinsker", risk + first(1e-6, |gap| 2.0 * gap * gap >= budget), ""),
        ("Median of means", binomial_past(5, 0.1, 2.5), ""),
    ]
}

/// A heading; the bound as a tail and as a radius; a false one, and a loose one.
const BOUNDS: [(&str, [&str; 4]); 6] = [
    (
        "Derive: Chebyshev for a mean",
        ["4/(n*t^2)", "s/sqrt(n*delta)", "2/(n*sqrt(delta))", "4/sqrt(n*delta)"],
    ),
    (
        "Derive: Hoeffding for a die",
        ["exp(-2*n*t^2/25)", "R*sqrt(-ln(delta)/n/2)", "exp(-2*n*t^2)", "exp(-2*n*t^2/36)"],
    ),
    (
        "Derive: Chernoff for normal data",
        ["2*exp(-n*t^2/18)", "sigma*sqrt(2*ln(2/delta))", "2*exp(-n*t^2/6)", "9/(n*t^2)"],
    ),
    (
        "Derive: a χ² radius",
        [
            "exp(-n*(1+t-sqrt(1+2*t))/2)",
            "2*(sqrt(-n*ln(delta))-ln(delta))/n",
            "2*sqrt(ln(1/delta)/n)",
            "sqrt(2/(n*delta))",
        ],
    ),
    (
        "Derive: the maximum’s tail",
        ["1000*exp(-t^2/2)", "sqrt(2*ln(1000)-2*ln(delta))", "exp(-t^2/2)", "1000/t^2"],
    ),
    (
        "Derive: your statistic’s tail",
        ["exp(-n*t^2/2)", "M*sqrt(n*ln(1/delta)/2)", "exp(-n^2*t^2)", "exp(-n*t^2/4)"],
    ),
];

#[test]
fn every_number_is_the_one_worked_out_here_and_is_not_shown_beforehand() {
    let mut work = Work::default();
    let numbers = numbers(&opened("PAC-Bayes, by Pinsker", &mut work).screen.page);
    assert_eq!(numbers.len() + BOUNDS.len(), steps().len());
    for (heading, value, name) in numbers {
        let mut reader = opened(heading, &mut work);
        let (course, page) = (reader.course(), &reader.screen.page);
        let expected = Expected::of(course.step().unwrap(), page, &course.scenario).expect(heading);
        assert!((expected.value / value - 1.0).abs() < 5e-4, "{heading}: {} for {value}", expected.value);
        if !name.is_empty() {
            assert!((number(page, name) / value - 1.0).abs() < 1e-4, "{heading}: {}", number(page, name));
        }

        let mut words = reader.stage(true).lesson.unwrap().paragraphs;
        words.extend([reader.exercise(true).unwrap().hint, page.sentence.clone()]);
        words.extend(page.figures().flat_map(|figure| &figure.marks).map(|mark| (&*mark.name).into()));
        for word in words.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ").split_whitespace() {
            let read = word.trim_matches(|c: char| !c.is_ascii_digit()).replace(',', "").parse();
            assert!(!read.is_ok_and(|x| expected.accepts(x)), "{heading} shows {word}");
        }

        assert_eq!(reply(&mut reader, &(1.1 * value).to_string(), &mut work).0, Verdict::Wrong, "{heading}");
        assert_eq!(reply(&mut reader, &format!("{value:.2e}"), &mut work).0, Verdict::Right, "{heading}");
        assert!(!reader.course().is_asking());
    }
}

#[test]
fn a_derived_bound_is_right_in_either_form_and_wrong_if_false_or_loose() {
    let mut work = Work::default();
    for (heading, [tail, radius, untrue, loose]) in BOUNDS {
        let mut reader = opened(heading, &mut work);
        let (verdict, words) = reply(&mut reader, untrue, &mut work);
        assert!(verdict == Verdict::Wrong && words.contains("Your bound is false: at"), "{heading}: {words}");
        let page = &reader.screen.page;
        assert!(page.sentence.to_string().starts_with("Your bound is false"), "{heading}");
        let mut labels = page.panels[0].marks.iter().filter_map(|mark| mark.label());
        assert!(labels.all(|label| {
            ["Truth", "Your bound", "false at", "out of"].iter().any(|start| label.starts_with(start))
        }));

        let (verdict, words) = reply(&mut reader, loose, &mut work);
        assert!(verdict == Verdict::Wrong && words.contains("looser"), "{heading}: {words}");
        assert_eq!(reply(&mut reader, "exp(-2nt", &mut work).0, Verdict::Unreadable);
        assert_eq!(reader.exercise(true).unwrap().reply, "exp(-2nt");
        assert!(reader.course().is_asking());
        for right in [tail, radius] {
            assert_eq!(reply(&mut reader, right, &mut work).0, Verdict::Right, "{heading}: {right}");
            assert!(!reader.course().is_asking() && reader.exercise(true).unwrap().reply == right);
        }
    }
}

/// What the solutions state in figures, and do not quote.
#[test]
fn the_friend_allows_what_the_question_says() {
    let reader = opened("A tempting mistake", &mut Work::default());
    assert_close(number(&reader.screen.page, "claim.tail"), 0.017, 0.02);
}
