//! What the reader made stays: through refusals, Undo, Back and a reload.

use concentration_lab::lesson::{self, Lesson};
use concentration_lab::reader::{Edit, Reader, Refused, Stage};
use concentration_lab::render::{Rect, Style};
use concentration_lab::scenario::Scenario;
use concentration_lab::view;
use concentration_lab::work::Work;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const FILE: &str = "version: 1\ntitle: Coins\n\n# One\nscenario: stat=mean&n=10\nask: Well?\n\nFirst.\n\n\
                    # Two\nscenario: n=20\n\nSecond.\n";

fn pairs(changes: &[(&str, &str)]) -> Vec<(String, String)> {
    changes.iter().map(|&(key, value)| (key.into(), value.into())).collect()
}

fn at(link: &str) -> Reader {
    let mut reader = Reader::default();
    reader.begin();
    reader.follow(link);
    reader.forget();
    reader
}

/// A page with these attributes and this lesson.
fn handout(attributes: &[(&str, &str)], lesson: Option<&str>) -> Reader {
    let mut reader = Reader::default();
    assert!(lesson.is_none_or(|file| reader.load_lesson("lesson-text", file)));
    assert!(reader.give(&pairs(attributes)).is_empty());
    reader.begin();
    reader
}

fn choose(reader: &mut Reader, key: &str, value: &str) {
    assert!(reader.choose(&pairs(&[(key, value)])), "{key}={value}");
}

fn reloaded(reader: &Reader, mut page: Reader) -> Reader {
    page.resume(&reader.memory()).unwrap();
    page
}

fn text(reader: &Reader, key: &str) -> String {
    reader.course().scenario.text(key)
}

fn stage(reader: &mut Reader) -> Stage {
    reader.refresh(&mut Work::default());
    reader.stage(true)
}

fn refusals(reader: &mut Reader) -> Vec<Refused> {
    stage(reader).refusals
}

fn step_text(reader: &Reader) -> &str {
    &reader.course().step().unwrap().text
}

/// 500 unrounded totals.
fn gradebook() -> String {
    let totals: Vec<String> = (1..=500).map(|i| (100.0 * f64::from(i).sin().abs()).to_string()).collect();
    format!("data({})", totals.join(","))
}

/// All that decides the curves of a scenario and of its pins.
fn picture(scenario: &Scenario) -> Vec<String> {
    let keys = |scenario: &Scenario| scenario.keys().map(|key| scenario.text(key.name)).collect::<Vec<_>>();
    [scenario].into_iter().chain(&*scenario.pins).flat_map(keys).collect()
}

#[test]
fn data_too_long_for_a_link_survive_a_reload_and_so_does_undo() {
    let mut reader = at("stat=mean");
    choose(&mut reader, "dist", &gradebook());
    choose(&mut reader, "delta", "0.2");
    assert_eq!(reader.link(), None);
    let mut reader = reloaded(&reader, at(""));
    assert_eq!([text(&reader, "dist"), text(&reader, "delta")], [gradebook(), "0.2".into()]);
    reader.undo();
    assert_eq!([text(&reader, "dist"), text(&reader, "delta")], [gradebook(), "0.01".into()]);
    reader.reset();
    assert_eq!(reader.link().unwrap(), "stat=mean");
}

#[test]
fn a_change_in_a_saved_file_survives_a_reload() {
    let page = || handout(&[("dist", &gradebook()), ("stat", "mean")], None);
    let mut reader = page();
    choose(&mut reader, "delta", "0.2");
    assert_eq!(text(&reloaded(&reader, page()), "delta"), "0.2");
}

#[test]
fn a_memory_stays_small_however_long_the_history() {
    let mut reader = at(&format!("stat=mean&dist={}", gradebook()));
    (1..=150).for_each(|n| choose(&mut reader, "n", &n.to_string()));
    assert!(reader.memory().len() < 300_000);
    (0..150).for_each(|_| reader.undo());
    assert_eq!(text(&reader, "n"), "50");
}

#[test]
fn foreign_bytes_change_nothing() {
    let mut reader = at("n=7");
    for bytes in [&[][..], &[0; 40], &[255; 40], &at("n=8").memory()[..9]] {
        assert!(reader.resume(bytes).is_err() && reader.revisit(bytes).is_err());
    }
    assert_eq!(reader.link().unwrap(), "n=7");
}

#[test]
fn undo_first_drops_a_refusal_and_redo_brings_a_step_back() {
    let mut reader = at("");
    assert!(reader.enter("n", "50") && !reader.enter("delta", "7"));
    reader.undo();
    assert!(refusals(&mut reader).is_empty() && text(&reader, "n") == "50");
    reader.undo();
    assert!(text(&reader, "n") == "1000" && !stage(&mut reader).can_undo);
    reader.redo();
    assert!(text(&reader, "n") == "50" && !stage(&mut reader).can_redo);
    reader.undo();
    choose(&mut reader, "side", "both");
    assert!(!stage(&mut reader).can_redo);
}

#[test]
fn a_drag_is_one_step_and_holds_the_axes_until_it_ends() {
    let (mut reader, mut work) = (at("stat=mean&n=100"), Work::default());
    let mut frame = |reader: &mut Reader| {
        reader.refresh(&mut work);
        let bounds = Rect::sized((0.0, 0.0), 800.0, 400.0);
        let (layout, _) = reader.screen.lay_out("tail", bounds, Style::default(), None).unwrap();
        layout.frame.x
    };
    let before = frame(&mut reader);
    reader.hold();
    for n in ["400", "10000"] {
        choose(&mut reader, "n", n);
        assert_eq!(frame(&mut reader), before);
    }
    reader.release(&mut Work::default());
    assert!(frame(&mut reader).to < before.to / 5.0);
    reader.undo();
    assert_eq!(reader.link().unwrap(), "stat=mean&n=100");
}

#[test]
fn back_returns_to_the_view_before_and_can_be_undone() {
    let mut reader = at("n=50");
    let (place, entry) = (reader.place(), reader.memory());
    choose(&mut reader, "delta", "0.1");
    assert_eq!(reader.place(), place);
    choose(&mut reader, "view", "width");
    assert_ne!(reader.place(), place);
    reader.revisit(&entry).unwrap();
    assert_eq!(reader.link().unwrap(), "n=50");
    reader.undo();
    assert_eq!([text(&reader, "view"), text(&reader, "delta")], ["width", "0.1"]);
}

#[test]
fn refused_text_waits_in_the_place_that_was_left() {
    let mut reader = at("");
    let first = reader.memory();
    choose(&mut reader, "view", "width");
    reader.enter("n", "1.000");
    let second = reader.memory();
    reader.revisit(&first).unwrap();
    assert!(refusals(&mut reader).is_empty());
    reader.revisit(&second).unwrap();
    assert_eq!(refusals(&mut reader)[0].value, "1.000");
}

#[test]
fn back_never_unwrites_a_lesson() {
    let mut reader = handout(&[("step", "2")], Some(FILE));
    let entry = reader.memory();
    assert!(reader.edit(Edit::Remove) && reader.write("text", "Newer."));
    reader.revisit(&entry).unwrap();
    assert_eq!((step_text(&reader), &*text(&reader, "n")), ("Newer.", "10"));
}

#[test]
fn a_link_keeps_its_good_keys_and_names_its_bad_ones() {
    let mut reader = at("n=1&detla=0.1&stat=mean&oops&side=both&repeat=3");
    assert_eq!(reader.link().unwrap(), "stat=mean&n=1&side=both");
    let message = refusals(&mut reader).remove(0).message;
    assert!(["did you mean delta?", "\"oops\"", "repeat=3"].iter().all(|part| message.contains(part)));
    assert_eq!(message.lines().count(), 3);
    assert_eq!(at("lesson=hoeffding&step=3&n=0").link().unwrap(), "lesson=hoeffding&step=3");
    assert!(!reader.follow("nothing=good") && text(&reader, "side") == "both");
}

#[test]
fn attributes_keep_their_good_keys_too() {
    let mut reader = at("");
    assert_eq!(reader.give(&pairs(&[("detla", "0.1"), ("n", "7")])), ["detla"]);
    assert_eq!(text(&reader, "n"), "7");
}

#[test]
fn a_pin_stays_what_it_was() {
    let mut reader = at(&format!("stat=mean&dist={}", gradebook()));
    let pin = reader.course().scenario.pinned();
    choose(&mut reader, "pin", &pin);
    choose(&mut reader, "dist", "normal");
    assert_eq!(reloaded(&reader, at("")).course().scenario.pins[0].setup.law.text, gradebook());

    let mut reader = at("stat=mean&n=400&pin=n:100");
    choose(&mut reader, "stat", "median");
    for shown in [&reader, &at(&reader.link().unwrap())] {
        assert_eq!(shown.course().scenario.pins[0].setup.stat_text, "mean");
    }
}

#[test]
fn once_anything_has_changed_what_is_on_screen_carries_over() {
    let subject = |reader: &Reader| ["dist", "stat", "n", "delta", "side"].map(|key| text(reader, key));
    for from in view::ALL {
        for to in view::ALL.iter().filter(|to| to.outline.about.is_none()) {
            let mut reader = at(&format!("view={}", from.outline.id));
            choose(&mut reader, "seed", "2");
            let before = subject(&reader);
            choose(&mut reader, "view", to.outline.id);
            assert_eq!(subject(&reader), before, "{} to {}", from.outline.id, to.outline.id);
        }
    }
}

#[test]
fn until_then_each_view_has_its_own_opening() {
    let mut reader = at("view=width");
    choose(&mut reader, "view", "normal");
    assert_eq!(reader.link().unwrap(), "view=normal");
}

#[test]
fn a_chosen_statistic_waits_behind_a_view_that_cannot_show_it() {
    let mut reader = at("stat=median");
    choose(&mut reader, "view", "mgf");
    choose(&mut reader, "view", "tail");
    assert_eq!(text(&reader, "stat"), "median");
}

#[test]
fn refused_text_stays_until_its_own_field_is_settled() {
    let mut reader = at("stat=u-kernel(abs(x-y),0,1)&n=20");
    assert!(!reader.enter("stat.h", "abs(x-y") && reader.enter("n", "30"));
    let mut reader = reloaded(&reader, at(""));
    let [refused] = &refusals(&mut reader)[..] else { panic!("one refusal is left") };
    assert_eq!((&*refused.key, &*refused.value, refused.is_news), ("stat.h", "abs(x-y", false));
    assert_eq!(refused.message, "Kernel h(x, y): the brackets do not match");
    choose(&mut reader, "stat", "mean");
    assert!(refusals(&mut reader).is_empty());
}

#[test]
fn a_refusal_speaks_in_its_controls_words() {
    let message = |link, key, text| {
        let mut reader = at(link);
        assert!(!reader.enter(key, text));
        refusals(&mut reader).remove(0).message
    };
    let weight = message("dist=mixture(9:normal,1:normal(5))", "dist.weight1", "-1");
    assert!(weight.starts_with("Weight: must be a number"), "{weight}");
    assert!(message("", "dist.a", "5").starts_with("Lower end: the upper end must lie above the lower"));
    assert_eq!(message("", "n", "0"), "Sample size n: must be a whole number from 1 to 1000000");
    assert!(message("dist=normal", "dist.sigma", "x").starts_with("Standard deviation: must be a number"));
    assert!(message("stat=gibbs-kl", "dist", "normal").starts_with("Statistic: needs a bounded"));
}

#[test]
fn any_step_takes_a_picture_of_any_view_and_its_file_loads() {
    for view in view::ALL {
        let mut reader = at("lesson=hoeffding&step=4");
        choose(&mut reader, "view", view.outline.id);
        assert!(reader.edit(Edit::Retake));
        let written = reloaded(&reader, at("")).course().lesson.clone().unwrap();
        assert_eq!(Lesson::read(&reader.save_lesson().unwrap()).unwrap(), *written);
    }
}

#[test]
fn nothing_done_in_another_lesson_replaces_ones_own() {
    let mut reader = at("n=7");
    assert!(reader.edit(Edit::Collect) && reader.write("text", "Mine."));
    assert!(reader.follow("lesson=hoeffding&step=2") && reader.edit(Edit::Collect));
    assert!(reader.follow("lesson=hoeffding") && reader.edit(Edit::Add));
    assert!(reader.load_lesson("coins.txt", FILE));
    let steps: Vec<usize> = reader.course().own.iter().map(|lesson| lesson.steps.len()).collect();
    assert_eq!(steps, [2, lesson::built_in()[1].1.steps.len() + 1, 2]);
    assert!(reader.follow("lesson=own") && step_text(&reader) == "Mine.");
}

#[test]
fn a_lesson_is_unsaved_until_it_is_saved_reload_or_not() {
    let mut reader = at("");
    assert!(reader.load_lesson("coins.txt", FILE) && !reader.has_unsaved_lesson());
    reader.write("title", "Dice");
    let mut reader = reloaded(&reader, at(""));
    assert!(reader.has_unsaved_lesson());
    reader.save_lesson();
    assert!(!reloaded(&reader, at("")).has_unsaved_lesson());
}

#[test]
fn no_button_drops_what_was_typed_into_a_lesson() {
    let mut reader = handout(&[("step", "2")], Some(FILE));
    assert!(reader.write("text", "It costs $5") && reader.save_lesson().unwrap().ends_with("It costs $5\n"));
    let long = "x".repeat(4001);
    assert!(!reader.write("text", &long) && reader.write("heading", "Next"));
    assert!(!reader.edit(Edit::Add) && !reader.turn(false) && !reader.follow("lesson=hoeffding"));
    assert_eq!((reader.save_lesson(), refusals(&mut reader).remove(0).value), (None, long));
    assert!(reader.write("text", "Short.") && reader.edit(Edit::Add));
}

#[test]
fn a_handout_starts_at_the_first_question() {
    let mut author = handout(&[("step", "2"), ("n", "99")], Some(FILE));
    let keys = author.course().handout();
    let attributes: Vec<(&str, &str)> = keys.iter().map(|(key, value)| (*key, &**value)).collect();
    let student = handout(&attributes, author.save_lesson().as_deref());
    assert!(student.course().is_asking() && text(&student, "n") == "10");
}

#[test]
fn a_corrected_handout_shows_its_corrections() {
    let mut student = handout(&[], Some(FILE));
    choose(&mut student, "step", "2");
    let corrected = || handout(&[], Some(&FILE.replace("Second.", "Right.")));
    assert_eq!(step_text(&reloaded(&student, corrected())), "Right.");

    student.write("text", "My notes.");
    let mut student = reloaded(&student, corrected());
    assert_eq!(step_text(&student), "Right.");
    assert!(student.follow("lesson=own-2&step=2") && step_text(&student) == "My notes.");

    let scenario = |n| handout(&[("n", n)], None);
    assert_eq!(text(&reloaded(&scenario("5"), scenario("6")), "n"), "6");
}

const MOVES: &[(&str, &str)] = &[
    ("view", "tail"),
    ("view", "width"),
    ("view", "mgf"),
    ("view", "gibbs"),
    ("view", "ridge"),
    ("view", "certificate"),
    ("dist", "normal"),
    ("dist", "data(1,2,90)"),
    ("dist.part2", "die"),
    ("dist.b", "3"),
    ("stat", "median"),
    ("stat", "gibbs-kl"),
    ("n", "1"),
    ("n", "40"),
    ("delta", "7"),
    ("side", ""),
    ("pin", "+n:9"),
    ("lesson", "hoeffding"),
    ("lesson", ""),
    ("step", "8"),
    ("reveal", ""),
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn link_reload_back_undo_and_redo_all_show_what_was_on_screen(moves in prop::collection::vec(select(MOVES), 1..12)) {
        let shown = |reader: &Reader| picture(&reader.course().scenario);
        let mut reader = at("");
        let mut trail = vec![(reader.link(), shown(&reader), reader.memory())];
        for change in moves {
            reader.choose(&pairs(&[change]));
            prop_assert_eq!(shown(&at(&reader.link().unwrap())), shown(&reader));
            prop_assert_eq!(shown(&reloaded(&reader, at(""))), shown(&reader));
            if reader.memory() != trail[trail.len() - 1].2 {
                trail.push((reader.link(), shown(&reader), reader.memory()));
            }
        }
        let mut reader = reloaded(&reader, at(""));
        for (link, picture, _) in trail.iter().rev().skip(1) {
            reader.undo();
            prop_assert_eq!((&reader.link(), &shown(&reader)), (link, picture));
        }
        for (_, picture, _) in &trail[1..] {
            reader.redo();
            prop_assert_eq!(&shown(&reader), picture);
        }
        for (_, picture, memory) in &trail {
            reader.revisit(memory).unwrap();
            prop_assert_eq!(&shown(&reader), picture);
        }
    }
}
