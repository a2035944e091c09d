use concentration_lab::figure::numeral::SUPERSCRIPTS;
use concentration_lab::figure::{Axis, Figure, Mark, Rich, Role, Shape};
use concentration_lab::lesson;
use concentration_lab::render::{self, Item, Layout, Rect, Style};
use concentration_lab::view::{self, kit::Control};

use super::page;

/// Width, height and scale of the plots in windows 360, 600, 1024 and 1920 px wide; then the same presented.
const PLOTS: [(f64, f64, f64); 14] = [
    (344.0, 380.0, 1.0),
    (344.0, 195.0, 1.0),
    (330.0, 190.0, 1.0),
    (700.0, 448.0, 1.0),
    (342.0, 280.0, 1.0),
    (1596.0, 760.0, 1.0),
    (790.0, 510.0, 1.0),
    (326.0, 290.0, 1.55),
    (566.0, 170.0, 1.55),
    (990.0, 400.0, 1.55),
    (480.0, 300.0, 1.55),
    (480.0, 150.0, 1.55),
    (1886.0, 600.0, 2.325),
    (920.0, 230.0, 2.325),
];

fn laid_out(figure: &Figure, (width, height, scale): (f64, f64, f64)) -> Layout {
    let (bounds, style) = (Rect::sized((0.0, 0.0), width, height), Style { scale, ..Style::default() });
    render::lay_out(figure, [figure.x.span, figure.y.span], bounds, style)
}

/// Without what breaking lines and raising exponents change.
fn letters(text: &str) -> String {
    let lowered =
        |c| SUPERSCRIPTS.iter().position(|&s| s == c).map_or(c, |i| "0123456789−".chars().nth(i).unwrap());
    text.chars().filter(|c| !c.is_whitespace()).map(lowered).collect()
}

fn written(layout: &Layout, rect: &Rect) -> String {
    let inside = |(item, _): &(Item, _)| match item {
        Item::Text { text, at, .. } if rect.grown(0.5).contains(*at) => Some(letters(&text.to_string())),
        _ => None,
    };
    layout.scene.items.iter().filter_map(inside).collect()
}

/// Whether there is anything to name: a shaded area counts only if some of it is in the frame.
fn exists(mark: &Mark, figure: &Figure) -> bool {
    let meets = |axis: &Axis, (a, b): (f64, f64)| {
        let [a, b] = [a, b].map(|end| axis.span.fraction(end).clamp(0.0, 1.0));
        a != b
    };
    match &mark.shape {
        Shape::Region { x, y } => meets(&figure.x, *x) && meets(&figure.y, *y),
        Shape::Line(_) | Shape::Formula(_) => mark.vertices(&figure.x.span).iter().any(|p| !p.1.is_nan()),
        Shape::Points(points) => !points.is_empty(),
        _ => true,
    }
}

#[track_caller]
fn assert_labelled(figure: &Figure, link: &str) {
    for plot in PLOTS {
        let (layout, place) = (laid_out(figure, plot), format!("{link}: {} in {plot:?}", figure.id));
        let mut texts: Vec<String> = layout.labels.iter().map(|rect| written(&layout, rect)).collect();
        for name in figure.marks.iter().filter(|mark| exists(mark, figure)).filter_map(Mark::label) {
            let found =
                texts.iter().position(|text| text.trim_end_matches(['←', '→', '↑', '↓']) == letters(name));
            texts.remove(found.unwrap_or_else(|| panic!("{place} lacks {name}: {texts:?}")));
        }
        let bounds = Rect::sized((0.0, 0.0), plot.0, plot.1).grown(0.01);
        for (i, label) in layout.labels.iter().enumerate() {
            assert!(
                bounds.contains((label.left, label.top)) && bounds.contains((label.right, label.bottom)),
                "{place}"
            );
            assert!(layout.labels[..i].iter().all(|other| !other.overlaps(&label.grown(-0.01))), "{place}");
        }
    }
}

fn assert_all_labelled(link: &str) {
    page(link).panels.iter().for_each(|figure| assert_labelled(figure, link));
}

#[test]
fn every_label_of_every_view_is_drawn_whole_and_clear_of_the_others() {
    for view in view::ALL {
        assert_all_labelled(&format!("view={}", view.outline.id));
    }
    for link in [
        "stat=mean&n=50&bounds=all&pin=n:200",
        "stat=trimmed-mean&n=200",
        "view=sampling&runs=2000&bounds=hoeffding&truth=on&radii=on&logarithmic=on",
        "view=sampling&runs=30&stat=smooth-trimmed-mean&n=40&side=lower",
        "dist=cauchy&stat=mean&n=20",
        "stat=mean&bounds=all&tmax=0.001",
        "view=mgf&dist=exponential(1)&topic=chernoff",
        "view=normal&stat=u-gini&dist=uniform(0,1)",
        "view=interaction&stat=mean&points=0,0,0,0&swaps=0,0",
    ] {
        assert_all_labelled(link);
    }
}

#[test]
fn every_label_of_every_lesson_step_is_drawn() {
    let lessons = lesson::built_in().into_iter().flat_map(|(_, lesson)| lesson.steps);
    for step in lessons.chain(lesson::gallery()) {
        assert_all_labelled(&format!("{}&reveal=", step.scenario));
    }
}

#[test]
fn the_worst_case_keeps_its_labels_beside_their_own_points() {
    let link = "view=interaction&stat=u-gini&n=100";
    let buttons = page(link).controls.into_iter().flat_map(|control| match control {
        Control::Buttons { buttons } => buttons,
        _ => Vec::new(),
    });
    let worst = buttons.into_iter().find(|button| button.label == "Find the worst case").unwrap();
    let changes: Vec<(String, String)> =
        serde_json::from_value(serde_json::to_value(worst.action).unwrap()["change"].take()).unwrap();
    let link = changes.iter().fold(link.to_owned(), |link, (key, value)| format!("{link}&{key}={value}"));
    assert_all_labelled(&link);
    for height in [400.0, 420.0, 440.0, 460.0] {
        let layout = laid_out(&page(&link).panels[0], (620.0, height, 1.55));
        let top = |name| layout.labels.iter().find(|rect| written(&layout, rect) == name).unwrap().top;
        assert!(top("x₁") < top("x₂"), "{height}");
    }
}

fn levels(heights: &[f64], name: &str) -> Figure {
    let mut figure = Figure::new("f", Axis::linear("x", 0.0, 1.0), Axis::linear("y", 0.0, 1.0));
    for (index, &y) in heights.iter().enumerate() {
        figure.add(Mark::line(Role::Series(index), vec![(0.0, y), (1.0, y)]).labelled(name));
    }
    figure
}

#[test]
fn a_label_points_at_its_curve_only_if_another_is_nearer() {
    let leaders = |heights: &[f64]| {
        render::Sheet::new(&Rich::default(), &[levels(heights, "name")], &[])
            .svg()
            .unwrap()
            .matches("<circle")
            .count()
    };
    assert_eq!([leaders(&[0.2, 0.5, 0.8]), leaders(&[0.48, 0.5, 0.52])], [0, 1]);
}

#[test]
fn a_name_too_wide_for_the_frame_goes_to_a_legend_above_it() {
    let figure = levels(&[0.5], &"unbroken".repeat(8));
    assert_labelled(&figure, "a long name");
    let layout = laid_out(&figure, PLOTS[0]);
    assert!(layout.labels[0].bottom <= layout.frame.rect.top);
}

#[test]
fn a_curve_outside_the_frame_is_named_with_an_arrow() {
    let layout = laid_out(&levels(&[2.0, -1.0], "far"), PLOTS[0]);
    assert_eq!(layout.labels.iter().map(|rect| written(&layout, rect)).collect::<Vec<_>>(), ["far↑", "far↓"]);
}

#[test]
fn the_figures_of_a_page_have_ids_of_their_own() {
    for view in view::ALL {
        let page = page(&format!("view={}&dist=discrete(0:1,1:2,3:1)&n=20", view.outline.id));
        let ids: std::collections::BTreeSet<_> = page.figures().map(|figure| figure.id).collect();
        assert_eq!(ids.len(), page.figures().count(), "{}", view.outline.id);
    }
}

#[test]
fn on_a_phone_no_label_lies_across_a_curve() {
    for link in [
        "dist=data(1,2,3,4,900)&stat=trimmed-mean(0.2)&n=33&side=lower",
        "dist=pareto(3)&stat=mean&bounds=truncation",
        "dist=bernoulli(0.5)&stat=mean&n=100",
        "stat=u-gini",
    ] {
        let figure = &page(link).panels[0];
        let layout = laid_out(figure, (374.0, 380.0, 1.0));
        for mark in
            figure.marks.iter().filter(|mark| mark.labelled && matches!(mark.shape, Shape::Formula(_)))
        {
            let pixels = mark.vertices(&figure.x.span).into_iter().map(|point| layout.frame.pixel(point));
            for pixel in pixels.filter(|pixel| layout.frame.rect.contains(*pixel)) {
                let over = layout.labels.iter().find(|label| label.grown(-3.0).contains(pixel));
                assert_eq!(over.map(|label| written(&layout, label)), None, "{link}: {}", mark.name);
            }
        }
    }
}

#[test]
fn a_short_label_keeps_to_one_line_where_it_has_room() {
    let page = page("view=slack");
    let layout = laid_out(&page.panels[1], (374.0, 250.0, 1.0));
    let label = layout.labels.iter().find(|rect| written(&layout, rect).starts_with("tightest")).unwrap();
    assert!(label.height() < 20.0, "{label:?}");
}
