use concentration_lab::figure::Face;
use concentration_lab::lesson::{self, Course, Lesson, MOST_BYTES, MOST_STEPS};
use concentration_lab::scenario::link;
use concentration_lab::view;
use concentration_lab::work::Work;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FILE: &str = "version: 1\ntitle: Coins\n\n# One\nscenario: stat=mean&n=10&tmax=1\n\nFirst\nline.\n\nSecond.\n\n\
                    # Two\nscenario: index.html#n=20\nask: Well?\n";

fn refusal(text: &str) -> String {
    Lesson::read(text).expect_err("the file is refused").to_string()
}

fn loaded() -> Course {
    Course::default().load(FILE, |_| true).unwrap()
}

fn opened(course: &Course, link: &str) -> concentration_lab::input::Result<Course> {
    course.blank().with(&concentration_lab::scenario::link::read(link)?)
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let lesson = Lesson::read(FILE).unwrap();
    assert_eq!((&*lesson.title, &*lesson.steps[0].text), ("Coins", "First line.\nSecond."));
    assert_eq!((&*lesson.steps[1].scenario, &*lesson.steps[1].ask), ("n=20", "Well?"));
    for line_end in ["\r\n", "\r"] {
        assert_eq!(Lesson::read(&format!("\u{feff}{}", FILE.replace('\n', line_end))).unwrap(), lesson);
    }
}

#[test]
fn refusals_name_the_place_and_the_cause() {
    let changed = |from, to| refusal(&FILE.replace(from, to));
    assert!(refusal("<html>").starts_with("this is not a lesson"));
    assert_eq!(changed("version: 1", "version: 2"), "the lesson has version 2; this program reads version 1");
    assert!(changed("title", "titel").starts_with("line 2: \"titel\" is unknown; did you mean title?"));
    assert!(changed("n=20", "n=0").starts_with("step 2, from line 12: n=0: must be"));
    assert!(changed("n=20", "lesson=own").ends_with("cannot set lesson or step"));
    assert!(changed("tmax=1\n", "tmax=1").ends_with("Text starts after a blank line"));
    assert!(changed("# One\n", "# One\n\n").ends_with("no blank line between"));
    assert!(changed("ask: Well?", "uses: detla").contains("uses=detla"));
    assert!(refusal("version: 1").starts_with("the lesson has no steps"));
}

#[test]
fn limits_hold_to_the_letter() {
    let with_steps = |count| format!("version: 1{}", "\n# Step".repeat(count));
    assert_eq!(Lesson::read(&with_steps(MOST_STEPS)).unwrap().steps.len(), MOST_STEPS);
    assert_eq!(refusal(&with_steps(MOST_STEPS + 1)), "a lesson may have 200 steps");
    assert_eq!(refusal(&" ".repeat(MOST_BYTES + 1)), "a lesson file may hold 30 MB");
    assert!(refusal(&format!("{FILE}\n{}", "x".repeat(4001))).ends_with("longer than 4000 characters"));
}

#[test]
fn the_built_in_lessons_and_the_gallery_pass_the_reader() {
    let gallery = Lesson { steps: lesson::gallery(), ..Lesson::default() };
    for lesson in lesson::built_in().into_iter().map(|pair| pair.1).chain([gallery]) {
        assert_eq!(Lesson::read(&lesson.write()).unwrap(), lesson);
    }
}

#[test]
fn the_map_follows_a_step_that_moves_and_leaves_out_one_that_is_gone() {
    let links = |file: &str| {
        let topics =
            lesson::map::read("# Topic\nown | Two\nn=5 | Five", &[("own", Lesson::read(file).unwrap())]);
        topics[0]
            .groups
            .iter()
            .map(|group| format!("{}: {}", group.title, group.places[0].0))
            .collect::<Vec<_>>()
    };
    assert_eq!(links(FILE), ["Coins: lesson=own&step=2", "Pictures: n=5"]);
    assert_eq!(links(&FILE.replace("# Two", "# Between\n# Two"))[0], "Coins: lesson=own&step=3");
    assert_eq!(links(&FILE.replace("# Two", "# Second")), ["Pictures: n=5"]);
}

#[test]
fn every_line_of_the_map_opens_what_it_names_and_no_lesson_or_view_is_missed() {
    let groups = lesson::topics().into_iter().flat_map(|topic| topic.groups);
    let (mut places, mut reached) = (groups.flat_map(|group| group.places), Vec::new());
    for line in
        include_str!("../lessons/map.txt").lines().filter(|line| !line.is_empty() && !line.starts_with("# "))
    {
        let (link, name) = places.next().expect(line);
        let course = opened(&Course::default(), &link).expect(line);
        let (id, found) = match course.step() {
            Some(step) => (
                course.scenario.text("lesson"),
                format!("{} | {}", course.scenario.text("lesson"), step.heading),
            ),
            None => (course.scenario.text("view"), format!("{link} | {name}")),
        };
        assert_eq!(found, line, "has a step of lessons/map.txt lost its heading?");
        reached.push(id);
    }
    let lessons = lesson::built_in().into_iter().map(|pair| pair.0);
    for id in lessons.chain(view::ALL.iter().map(|view| view.outline.id)) {
        assert!(reached.iter().any(|own| own == id), "lessons/map.txt has no line for {id}");
    }
}

#[test]
fn text_quotes_numbers_outside_formulas_only() {
    let numbers = [("truth".to_owned(), 0.012345), ("bound".to_owned(), 0.1)];
    let scenario = view::default_scenario();
    let quoted = |text, done| lesson::quoted(text, &numbers, &scenario, done);
    let text = r"{truth} {bound/truth} {truth%} {n} {delta} $e^{n}$ \{n} \$ <b>";
    assert_eq!(quoted(text, true).to_string(), "0.0123 8.1 1.2% 1,000 0.01 e^{n} {n} $ <b>");
    assert_eq!([false, true].map(|done| quoted("{other}", done).to_string()), ["…", lesson::NO_VALUE]);
    let faces: Vec<Face> = quoted("a **b $c$ d** e", true).0.iter().map(|run| run.face).collect();
    assert_eq!(faces, [Face::Plain, Face::Bold, Face::Maths, Face::Bold, Face::Plain]);
}

fn runs(text: &str) -> Vec<(Face, String)> {
    let numbers = [("zero".to_owned(), 0.0), ("endless".to_owned(), f64::INFINITY)];
    let quoted = lesson::quoted(text, &numbers, &view::default_scenario(), true);
    quoted.0.into_iter().map(|run| (run.face, run.text)).collect()
}

#[test]
fn signs_that_open_nothing_stand_for_themselves() {
    let texts = [
        "It costs $5.",
        "From $5 to $8.",
        "$",
        "$$",
        "{",
        "on {0,1}, {a, b}, {x}, {} and {x | x > 0}",
        "{1/2}",
    ];
    for text in texts {
        assert_eq!(runs(text), [(Face::Plain, text.into())]);
    }
    for words in ["$5 buys ", "5$ buys ", "In $, it is ", "$5 ("] {
        assert_eq!(runs(&format!("{words}$x$")), [(Face::Plain, words.into()), (Face::Maths, "x".into())]);
        assert_eq!(runs(&format!("{words}$$x$$"))[0], (Face::Plain, words.into()));
    }
    assert_eq!(runs("$ x $ is")[0], (Face::Maths, " x ".into()));
    assert_eq!(runs("$2^n$$a$"), [(Face::Maths, "2^n".into()), (Face::Maths, "a".into())]);
    assert_eq!(runs(r"$$e^{-2nt^2}$$"), [(Face::Displayed, "e^{-2nt^2}".into())]);
}

#[test]
fn a_number_that_does_not_exist_is_said_in_words() {
    for text in ["{hoeffding}", "{hoeffding/n}", "{truth%}", "{zero/zero}", "{M}"] {
        assert_eq!(runs(text), [(Face::Plain, "(no value here)".into())]);
    }
    let read = ["{truth|unknown}", "{endless|no end}", "{endless}", "{n|unknown}"]
        .map(|text| runs(text).remove(0).1);
    assert_eq!(read, ["unknown", "no end", "∞", "1,000"]);
}

#[test]
fn a_step_that_names_controls_of_another_view_opens_without_them() {
    let lesson = Lesson::read("version: 1\n# One\nscenario: stat=mean\nuses: lambda,n,threshold").unwrap();
    assert_eq!(lesson.steps[0].uses, "n");
}

#[test]
fn a_lesson_is_told_from_a_table_by_its_first_line() {
    assert!(["\u{feff}\r\nVersion: 1\r\n# A", "version: 7"].into_iter().all(lesson::is_lesson));
    assert!(!["version,mark\n1,61", "name\nversion: 1", ""].into_iter().any(lesson::is_lesson));
}

#[test]
fn a_link_into_a_lesson_holds_the_step_and_what_has_changed() {
    let course = loaded().with(&[("n", "50"), ("tmax", "")]).unwrap();
    let link = link::write(&course.keys());
    assert_eq!(link, "n=50&lesson=own&step=1&tmax=");
    assert_eq!(opened(&course, &link).unwrap().scenario.link(), "stat=mean&n=50&lesson=own&step=1");
    assert_eq!(course.reset().scenario.number("n"), 10.0);
}

#[test]
fn a_place_that_does_not_exist_is_refused() {
    let refusal = |link| opened(&Course::default(), link).err().expect("the link is refused").to_string();
    assert!(refusal("lesson=hoefding").contains("did you mean hoeffding?"));
    assert_eq!(refusal("lesson=own"), "lesson=own: no lesson file has been loaded");
    assert!(refusal("lesson=hoeffding&step=99").starts_with("step=99: the lesson has"));
}

#[test]
fn the_clicker_answers_a_question_before_it_moves_on() {
    let click = |course: &Course| course.forward(3).map(|change| course.with(&[change]).unwrap());
    let asking = click(&loaded()).unwrap();
    assert!(asking.is_asking() && asking.index() == 1);
    let answered = click(&asking).unwrap();
    assert!(!answered.is_asking() && answered.index() == 1);
    assert!(click(&answered).is_none());
}

#[test]
fn reveal_adds_one_curve_at_a_time_on_still_axes() {
    let page = |reveal| {
        let link = format!("stat=mean&bounds=hoeffding,bernstein&reveal={reveal}");
        view::page(&view::default_scenario().open(&link).unwrap(), &mut Work::default())
    };
    let labels = |reveal| page(reveal).panels[0].marks.iter().filter(|mark| mark.labelled).count();
    assert_eq!(["2", "3", ""].map(|reveal| labels(reveal) - labels("1")), [1, 2, 2]);
    assert_eq!(page("0").panels[0].x.span, page("").panels[0].x.span);
    assert_eq!(page("2").sentence.to_string(), "How likely is a deviation of t?");
    assert_eq!(page("2").tables[0].rows.len(), 2);
}

#[test]
fn panels_keeps_those_named_and_notes_a_misspelling() {
    let page = |panels| {
        let scenario = view::default_scenario().open(&format!("view=mgf&panels={panels}")).unwrap();
        view::page(&scenario, &mut Work::default())
    };
    let ids = |panels| page(panels).panels.iter().map(|figure| figure.id).collect::<Vec<_>>();
    assert_eq!([ids("Tilted"), ids("tiltd")], [vec!["tilted"], vec!["tilted-variance", "tilted", "mgf"]]);
    assert!(page("tiltd").notes.iter().any(|note| note.to_string().contains("did you mean tilted?")));
}

#[test]
fn editing_a_built_in_lesson_edits_a_copy() {
    let course = opened(&Course::default(), "lesson=hoeffding&n=7").unwrap();
    let edited = course.add_step("Seven").unwrap().move_step(-1).unwrap();
    let steps = &edited.own[0].steps;
    assert!(steps[0].heading == "Seven" && steps[0].scenario.contains("n=7"));
    assert_eq!(steps[1..], lesson::built_in()[1].1.steps);
    assert_eq!(edited.remove_step().unwrap().own[0].steps, lesson::built_in()[1].1.steps);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn whatever_the_editor_accepts_survives_the_file(text in r"(#|scenario:|ask:|\n|\r| |a|δ|\$|\\|\*){0,12}") {
        for field in ["title", "heading", "ask", "text"] {
            let course = Course::default().add_step("").unwrap();
            if let Ok(Course { lesson: Some(lesson), .. }) = course.write(field, &text) {
                prop_assert_eq!(&Lesson::read(&lesson.write()).unwrap(), &*lesson);
            }
        }
    }
}
