//! Steps that take a number or a drawn guess.

use concentration_lab::figure::{Ticks, numeral};
use concentration_lab::lesson::{self, Expected, Lesson};
use concentration_lab::reader::{Reader, Verdict};
use concentration_lab::render::{self, Item, Rect, Style};
use concentration_lab::view::{self, kit::Page};
use concentration_lab::work::Work;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const COIN: &str = "dist=bernoulli(0.5)&stat=mean&n=100&delta=0.05&bounds=hoeffding";

fn file(scenario: &str, fields: &str) -> String {
    format!("version: 1\n\n# One\nscenario: {scenario}\n{fields}\n\nBecause.\n\n# Two\n")
}

fn settle(reader: &mut Reader) {
    settle_with(reader, &mut Work::default());
}

fn settle_with(reader: &mut Reader, work: &mut Work) {
    reader.refresh(work);
    while !work.is_idle() {
        work.finish(&view::runners());
        reader.refresh(work);
    }
}

fn asked(scenario: &str, fields: &str) -> Reader {
    let mut reader = Reader::default();
    assert!(reader.load_lesson("file", &file(scenario, fields)));
    settle(&mut reader);
    reader
}

fn set(reader: &mut Reader, key: &str, value: &str) -> Verdict {
    assert!(reader.choose(&[(key.into(), value.into())]));
    settle(reader);
    reader.exercise(true).unwrap().verdict
}

fn verdict(fields: &str, reply: &str) -> Verdict {
    set(&mut asked(COIN, fields), "reply", reply)
}

#[test]
fn numbers_are_read_as_students_type_them() {
    let scenario = view::default_scenario().open(COIN).unwrap();
    let cases: [(&[&str], f64); 7] = [
        (&["0.05", ".05", "0,05", "0,050", "5%", "5 %", "5,0%", "1/20", "5e-2", "5E−2", "1/20 = 5%"], 0.05),
        (&["t ≈ 0.05", "p <= 0.05", "5×10⁻²", "5 x 10^-2", "5*10^(-2)", "5·10^{-2}", "δ", "1-95%"], 0.05),
        (&["exp(-2)", "e^-2", "e^{-2}", "1/e²", "EXP(−2)", "exp(-2*n*0,1^2)"], (-2f64).exp()),
        (&["2exp(-2)", "2e^-2", "2(e^-2)", "2 e⁻²"], 2.0 * (-2f64).exp()),
        (&["√2", "√(2)", "sqrt(2)", "2/√2", "max(1,2^0.5)", "2^(1/2)"], 2f64.sqrt()),
        (&["18445", "18,445", "18 445", "18.445,0", "18,445.0", "n ≥ 18445"], 18445.0),
        (&["-1.25", "−1,25", "-5/4"], -1.25),
    ];
    for (texts, value) in cases {
        for text in texts {
            let read = lesson::readings(text, &scenario).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert!((read[0] / value - 1.0).abs() < 1e-12, "{text}: {read:?}");
        }
    }
    assert_eq!(lesson::readings("1,250", &scenario).unwrap(), [1250.0, 1.25]);
    for text in ["", "abc", "1/0", "ln(-1)", "{hoeffding}", "1,2,3", "0.1,0.2", "0.1.2", "(1"] {
        assert!(lesson::readings(text, &scenario).is_err(), "{text}");
    }
}

#[test]
fn the_tolerance_is_a_share_of_the_answer() {
    use Verdict::{Right, Unreadable, Wrong};
    let replies = ["0.98", "1.02", "0.979", "1.021", "one"];
    assert_eq!(replies.map(|reply| verdict("answer: 1", reply)), [Right, Right, Wrong, Wrong, Unreadable]);
    assert_eq!(["1.09", "1.11"].map(|reply| verdict("answer: 1\ntolerance: 10%", reply)), [Right, Wrong]);
    assert_eq!(["738", "737"].map(|reply| verdict("answer: 738\ntolerance: 0", reply)), [Right, Wrong]);
    assert_eq!(["2e-20", "0"].map(|reply| verdict("answer: 2e-20", reply)), [Right, Wrong]);
    assert_eq!(["answer: {delta%}", "answer: {delta}"].map(|fields| verdict(fields, "5")), [Right, Wrong]);
}

#[test]
fn an_answer_follows_the_scenario() {
    for answer in
        ["{hoeffding}", "sqrt(ln(1/delta)/(2*n))", "√(ln(1/{delta})/(2{n}))", "2*{hoeffding}*{dist.p}"]
    {
        let mut reader = asked(COIN, &format!("ask: How far?\nanswer: {answer}"));
        set(&mut reader, "n", "400");
        assert_eq!(set(&mut reader, "reply", "sqrt(ln(20)/200)"), Verdict::Wrong, "{answer}");
        assert_eq!(set(&mut reader, "reply", "sqrt(ln(20)/800)"), Verdict::Right, "{answer}");
    }
    assert_eq!(verdict("answer: {no-such-number}", "1"), Verdict::Unjudged);
    let mut reader = asked(COIN, "answer: 1");
    set(&mut reader, "view", "mgf");
    assert_eq!(set(&mut reader, "reply", "1"), Verdict::Unjudged);
}

#[test]
fn a_simulated_answer_waits_and_is_allowed_its_error() {
    // The mean of 25 Laplace variables is a difference of two gamma variables; SciPy's quadrature gives this quantile.
    let (truth, mut misses) = (0.46464, 0);
    for seed in 1..=20 {
        let link = format!("dist=laplace(0,1)&stat=mean&n=25&delta=0.05&reps=1000&method=plain&seed={seed}");
        let mut reader = asked(&link, "answer: {truth}\ntolerance: 0");
        let (screen, course) = (&reader.screen, reader.course());
        let expected = Expected::of(course.step().unwrap(), &screen.page, &course.scenario).unwrap();
        misses += usize::from((expected.value / truth - 1.0).abs() > 0.02);
        assert!(expected.accepts(truth) && !expected.accepts(1.5 * truth), "{seed}: {expected:?}");

        reader.choose(&[("reply".into(), truth.to_string())]);
        let mut work = Work::default();
        reader.refresh(&mut work);
        assert_eq!(reader.exercise(work.is_idle()).unwrap().verdict, Verdict::Waiting);
        assert!(reader.course().is_asking());
    }
    assert!(misses > 3, "the simulation is too precise to test the allowance");
}

#[test]
fn a_right_reply_reveals_and_one_undo_asks_again() {
    let mut reader =
        asked(COIN, "ask: How far?\nanswer: {hoeffding}\nhint: With {n} throws it is {hoeffding}.");
    assert_eq!(reader.exercise(true).unwrap().hint.to_string(), "With 100 throws it is ?.");
    set(&mut reader, "reply", "0.3");
    assert!(reader.course().is_asking());
    set(&mut reader, "reply", "0,122");
    assert!(!reader.course().is_asking() && !reader.screen.page.tables.is_empty());
    assert_eq!(reader.link().unwrap(), "lesson=own&step=1&reveal=");

    let mut reloaded = Reader::default();
    reloaded.restore(&reader.memory()).unwrap();
    settle(&mut reloaded);
    let exercise = reloaded.exercise(true).unwrap();
    assert_eq!((exercise.verdict, exercise.solved), (Verdict::Right, vec![true, false]));

    reloaded.undo();
    settle(&mut reloaded);
    assert!(reloaded.course().is_asking() && reloaded.exercise(true).unwrap().reply == "0.3");
    reader.next_curve();
    settle(&mut reader);
    assert!(reader.course().is_asking());
}

/// Every word that the page shows, but for its ticks and the controls' own values.
fn words(page: &Page) -> String {
    let mut words = vec![page.sentence.to_string(), format!("{:?}", page.notes)];
    for figure in page.figures() {
        let bounds = Rect::sized((0.0, 0.0), 900.0, 500.0);
        let mut bare = figure.clone();
        (bare.x.ticks, bare.y.ticks) = (Ticks::None, Ticks::None);
        let layout = render::lay_out(&bare, [bare.x.span, bare.y.span], bounds, Style::default());
        words.push(figure.title.to_string());
        words.extend(layout.scene.items.into_iter().filter_map(|(item, _)| match item {
            Item::Text { text, .. } => Some(text.to_string()),
            _ => None,
        }));
    }
    words.join(" ")
}

#[test]
fn no_view_states_a_number_while_it_is_asked_for() {
    let mut tried = 0;
    for view in view::ALL {
        let link = format!("view={}&reps=400&method=plain", view.outline.id);
        let (mut reader, mut work) = (asked(&link, ""), Work::default());
        let scenario = reader.course().scenario.clone();
        let numbers = std::mem::take(&mut reader.screen.page.numbers);
        for (name, value) in numbers.into_iter().filter(|number| number.1.fract() != 0.0) {
            assert!(reader.write("answer", &format!("{{{name}}}")) && reader.reset());
            settle_with(&mut reader, &mut work);
            let (page, written) = (&reader.screen.page, numeral::brief(value));
            assert!(page.tables.is_empty() && !words(page).contains(&written), "{}: {name}", scenario.link());
            tried += 1;
        }
    }
    assert!(tried > 50, "{tried}");
}

#[test]
fn a_file_with_a_bad_answer_is_refused_and_old_text_stays_text() {
    let refusal = |fields| Lesson::read(&file(COIN, fields)).unwrap_err().to_string();
    assert!(refusal("answer: hoeffding").starts_with("step 1, from line 3: answer=hoeffding: "));
    assert!(refusal("answer: {truth").ends_with("a { is not closed"));
    assert!(refusal("answer: 1/0").ends_with("has no finite value"));
    assert!(refusal("answer: 1\ntolerance: 2").contains("tolerance=2: must be a share"));

    for fields in ["", "scenario: n=10\n"] {
        let old = Lesson::read(&format!("version: 1\n# One\n{fields}\nanswer: 42\nhint: think\n")).unwrap();
        assert!(!old.steps[0].asks() && old.steps[0].text == "answer: 42 hint: think");
        assert_eq!(Lesson::read(&old.write()).unwrap(), old);
    }
    let new = Lesson::read(&file(COIN, "ask: Well?\nanswer: {M}/2\ntolerance: 5%\nhint: Halve it.")).unwrap();
    assert_eq!(Lesson::read(&new.write()).unwrap(), new);
}

#[test]
fn a_guess_is_drawn_before_the_reveal_and_only_kept_after_it() {
    let mut reader = asked(COIN, "ask: Where?");
    let bounds = Rect::sized((0.0, 0.0), 900.0, 500.0);
    let frame = reader.screen.lay_out("tail", bounds, Style::default(), None).unwrap().0.frame;
    assert!(reader.pen("tail", (1.0, 499.0), false).is_empty());
    reader.hold();
    for step in 0..400 {
        let pixel = (100.0 + f64::from(step) * 1.9, 250.0 + 150.0 * (f64::from(step) / 9.0).sin());
        let changes = reader.pen("tail", pixel, step > 0);
        assert!(reader.choose(&changes));
    }
    reader.release(&mut Work::default());
    reader.turn(true);
    settle(&mut reader);
    let drawn = |reader: &Reader| {
        let mut marks = reader.screen.page.panels[0].marks.iter();
        marks.find(|mark| mark.name == "Your guess").map(|mark| mark.vertices(&frame.x))
    };
    let (x, y) = frame.pixel(drawn(&reader).unwrap()[0]);
    assert!((x - 100.0).hypot(y - 250.0) < 2.0, "{x} {y}");
    assert!(reader.pen("tail", (300.0, 300.0), false).is_empty());
    assert!(!reader.picture_link().unwrap().contains("guess"));

    reader.undo();
    reader.undo();
    settle(&mut reader);
    assert!(reader.course().is_asking() && drawn(&reader).is_none());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_read_or_refused(text in r"([0-9]|[,.%e√⁻²(){}^*/=x-]|exp|n|δ|é| ){0,14}") {
        let readings = lesson::readings(&text, &view::default_scenario());
        prop_assert!(readings.is_err() || readings.is_ok_and(|all| !all.is_empty() && all.iter().all(|x| x.is_finite())));
        let _ = Lesson::read(&file(COIN, &format!("answer: {text}\ntolerance: {text}")));
    }
}
