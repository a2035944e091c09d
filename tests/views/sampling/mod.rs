pub mod agreement;
mod first_steps;

use crate::support::{STATISTICS, assert_close, assert_copes, curve, number, page, publishes};
use concentration_lab::figure::{Dot, Mark, Point, Role, Scale, Shape};
use concentration_lab::render::{self, Camera, Item, Rect, Style};
use concentration_lab::view::{self, kit::Page};
use concentration_lab::work::Work;

fn sampling(keys: &str) -> Page {
    page(&format!("view=sampling&{keys}"))
}

fn mark<'a>(page: &'a Page, panel: usize, name: &str) -> &'a Mark {
    page.panels[panel].marks.iter().find(|mark| mark.name == name).unwrap_or_else(|| panic!("no {name}"))
}

fn dots(page: &Page, panel: usize) -> Vec<Dot> {
    let Shape::Pile(pile) = &mark(page, panel, ["This sample", "Samples"][panel]).shape else {
        panic!("no dots")
    };
    pile.dots.clone()
}

fn values(page: &Page, panel: usize) -> Vec<f64> {
    dots(page, panel).iter().map(|dot| dot.x).collect()
}

fn mean(xs: &[f64]) -> f64 {
    xs.iter().sum::<f64>() / xs.len() as f64
}

/// The chance that 40 throws of the opening's coin show more ones than this.
fn more_ones_than(ones: i32) -> f64 {
    let ways = |k: i32| (0..k).map(|i| f64::from(40 - i) / f64::from(i + 1)).product::<f64>();
    (ones + 1..=40).map(|k| ways(k) * 0.3f64.powi(k) * 0.7f64.powi(40 - k)).sum()
}

#[test]
fn it_opens_on_no_sample_and_on_nothing_that_was_not_asked_for() {
    let page = sampling("");
    assert_eq!([number(&page, "runs"), number(&page, "beyond")], [0.0; 2]);
    assert!(dots(&page, 1).is_empty() && page.tables.is_empty() && !publishes(&page, "hoeffding"));
    assert!(page.panels[2].marks.iter().all(|mark| !mark.labelled));
    assert_eq!((page.views[0].id, view::default_scenario().outline().id), ("sampling", "tail"));
}

#[test]
fn more_runs_extend_the_sequence_however_they_are_reached() {
    // The second has many chunks.
    for keys in ["dist=die&stat=mean&n=10", "stat=u-gini&n=4000&reps=100"] {
        let all = values(&sampling(&format!("{keys}&runs=1000")), 1);
        let mut work = Work::default();
        for runs in [1, 300, 2, 0, 1000] {
            let scenario =
                view::default_scenario().open(&format!("view=sampling&{keys}&runs={runs}")).unwrap();
            let page = loop {
                let page = work.round(|work| view::page(&scenario, work));
                if work.is_idle() {
                    break page;
                }
                work.finish(&view::runners());
            };
            assert_eq!(values(&page, 1), all[..runs], "{keys}");
        }
        assert_ne!(values(&sampling(&format!("{keys}&runs=20&seed=2")), 1), all[..20]);
    }
}

#[test]
fn the_count_is_of_the_red_dots_and_a_tie_counts_only_if_asked() {
    let ones: Vec<i32> = values(&sampling("runs=500"), 1).iter().map(|f| (40.0 * f).round() as i32).collect();
    // Ef is 12 ones, and t is 4.
    for (side, signs) in [("upper", [1, 1]), ("lower", [-1, -1]), ("both", [1, -1])] {
        for (inclusive, least) in [("off", 5), ("on", 4)] {
            let page = sampling(&format!("runs=500&threshold=0.1&side={side}&inclusive={inclusive}"));
            let beyond: Vec<bool> =
                ones.iter().map(|&k| signs.iter().any(|sign| sign * (k - 12) >= least)).collect();
            assert_eq!(number(&page, "beyond"), beyond.iter().filter(|&&is| is).count() as f64);
            let red: Vec<bool> = dots(&page, 1).iter().map(|dot| dot.role == Role::Alarm).collect();
            assert_eq!(red[..499], beyond[..499]);
        }
    }
}

#[test]
fn a_million_runs_find_the_binomial_tail() {
    let page = sampling("runs=1000000&truth=on&bounds=hoeffding");
    let is_near = |share: f64, p: f64| (share - p).abs() <= 4.5 * (p * (1.0 - p) / 1e6).sqrt() + 2e-6;
    assert_eq!(number(&page, "runs"), 1e6);
    assert!(is_near(number(&page, "beyond") / 1e6, more_ones_than(16)));
    assert_close(number(&page, "chance"), more_ones_than(16), 1e-9);
    assert_close(number(&page, "hoeffding.chance"), (-80.0 * 0.11 * 0.11f64).exp(), 1e-9);
    let steps = curve(&page, 2, "1,000,000 samples");
    assert!(steps.len() > 20);
    for &(t, share) in steps.iter().step_by(2) {
        assert!(is_near(share, more_ones_than(12 + (40.0 * t).round() as i32)), "{t}: {share}");
    }
    let total = |name| match &mark(&page, 1, name).shape {
        Shape::Bars(bars) => bars.iter().map(|bar| bar.2).sum::<f64>(),
        _ => panic!("no bars"),
    };
    assert_close(total("Share of the samples, beyond t"), number(&page, "share"), 1e-3);
    assert_close(total("Share of the samples"), 1.0 - number(&page, "share"), 1e-9);
}

#[test]
fn every_statistic_drops_the_dot_of_the_sample_shown_and_settles_on_its_true_tail() {
    let others =
        ["worst-of(20)", "median-of-means(5)", "custom(max(x)-mean(x))", "u-max(3)", "mean&repeat=0.7"];
    for stat in STATISTICS.into_iter().chain(others) {
        for dist in ["beta(2,5)", "die"] {
            let page = sampling(&format!("dist={dist}&stat={stat}&n=30&runs=1000&truth=on&reps=10000"));
            assert_eq!(values(&page, 1)[999], number(&page, "value"), "{stat}");
            let (share, chance) = (number(&page, "share"), number(&page, "chance"));
            assert!(
                (share - chance).abs() <= 4.5 * (chance / 1e3).sqrt(),
                "{dist}, {stat}: {share}, {chance}"
            );
        }
    }
}

#[test]
fn f_follows_from_what_the_first_picture_shows() {
    let shown = |keys: &str| {
        let page = sampling(&format!("runs=7&reps=100&{keys}"));
        (number(&page, "value"), page)
    };
    let (f, page) = shown("");
    assert_close(mean(&dots(&page, 0).iter().map(|coin| coin.fill).collect::<Vec<_>>()), f, 1e-12);

    for (stat, n, read) in [("trimmed-mean(0.1)", 40, 32), ("median", 100_001, 1)] {
        let (f, page) = shown(&format!("dist=normal(5,2)&stat={stat}&n={n}"));
        let kept: Vec<f64> = dots(&page, 0).iter().filter(|dot| dot.fill > 0.0).map(|dot| dot.x).collect();
        assert_eq!(kept.len(), read);
        assert_close(mean(&kept), f, 1e-12);
    }

    for (stat, cells) in [("u-gini", 380.0), ("v-gini", 400.0)] {
        let (f, page) = shown(&format!("dist=uniform(3,5)&stat={stat}&n=20"));
        let xs: Vec<f64> = curve(&page, 0, "This sample").iter().map(|point| point.0).collect();
        assert_close(
            xs.iter().flat_map(|x| xs.iter().map(move |y| (x - y).abs())).sum::<f64>() / cells,
            f,
            1e-12,
        );
        for (pair, top) in xs.windows(2).zip(curve(&page, 0, "Kernel")) {
            assert_close(top.1, (pair[0] - pair[1]).abs(), 1e-9);
        }
    }

    let (f, page) = shown("stat=u-kendall(0.3)&n=20");
    let points = curve(&page, 0, "This sample");
    let sign = |a: &Point, b: &Point| if a == b { 0.0 } else { ((a.0 - b.0) * (a.1 - b.1)).signum() };
    assert_close(
        points.iter().flat_map(|a| points.iter().map(|b| sign(a, b))).sum::<f64>() / 380.0,
        f,
        1e-12,
    );
    let Shape::Segments(rising) = &mark(&page, 0, "rises").shape else { panic!() };
    assert!(rising.iter().all(|(a, b)| sign(a, b) > 0.0));

    let (f, page) = shown("dist=pareto(2)&stat=median-of-means(5)&n=53");
    let xs: Vec<f64> = curve(&page, 0, "This sample").iter().map(|point| point.1).collect();
    let Shape::Segments(blocks) = &mark(&page, 0, "Block means").shape else { panic!() };
    xs.chunks(10).zip(blocks).for_each(|(block, (left, _))| assert_close(left.1, mean(block), 1e-12));
    assert_eq!(blocks.iter().filter(|block| block.0.1 > f + 1e-9).count(), 2);

    let (f, page) = shown("stat=gibbs-mean(20,8)&n=30");
    let Shape::Bars(posterior) = &mark(&page, 0, "posterior").shape else { panic!() };
    assert_close(posterior.iter().map(|bar| 0.5 * (bar.0 + bar.1) * bar.2).sum(), f, 1e-9);

    let (f, page) = shown("dist=uniform(3,5)&stat=worst-of(1000)&n=30&side=lower");
    assert_close(4.0 - values(&page, 0).into_iter().fold(f64::MAX, f64::min), f, 1e-9);
}

#[test]
fn one_line_runs_through_both_pictures_and_every_dot_has_a_place_of_its_own() {
    for keys in ["", "side=lower", "side=both", "dist=normal(1e6,0.01)&stat=mean&n=9"] {
        let page = sampling(&format!("runs=200&{keys}"));
        let [above, below] = [1, 2].map(|panel| {
            let figure = &page.panels[panel];
            let bounds = Rect::sized((0.0, 0.0), 950.0, 250.0);
            render::lay_out(figure, [figure.x.span, figure.y.span], bounds, Style::default())
        });
        assert!((above.grips[0].at.0 - below.grips[0].at.0).abs() < 0.01, "{keys}");
        let grey =
            |(item, ink): &(Item, _)| match (item, *ink == Style::default().ink(Role::Muted.colour(), 0.6)) {
                (Item::Disc { centre, radius }, true) => Some((*centre, *radius)),
                _ => None,
            };
        let discs: Vec<(Point, f64)> = above.scene.items.iter().filter_map(grey).collect();
        assert_eq!(discs.len(), dots(&page, 1).iter().filter(|dot| dot.role == Role::Muted).count());
        for (index, (a, radius)) in discs.iter().enumerate() {
            assert!(above.frame.rect.contains(*a));
            assert!(
                discs[..index].iter().all(|(b, _)| (a.0 - b.0).hypot(a.1 - b.1) >= 2.0 * radius),
                "{keys}"
            );
        }
    }
}

#[test]
fn on_a_phone_a_dot_lies_at_its_value() {
    for (keys, slack) in
        [("runs=1", 0.01), ("runs=2", 0.01), ("runs=3", 0.01), ("runs=3&stat=u-gini&n=9", 3.7)]
    {
        let page = sampling(keys);
        let (figure, bounds) = (&page.panels[1], Rect::sized((0.0, 0.0), 374.0, 200.0));
        let layout = render::lay_out(figure, [figure.x.span, figure.y.span], bounds, Style::default());
        let purple = Style::default().ink(Role::Accent.colour(), 1.0);
        let Some((Item::Disc { centre, .. }, _)) = layout.scene.items.iter().find(|item| item.1 == purple)
        else {
            panic!()
        };
        assert!((centre.0 - layout.frame.pixel((number(&page, "value"), 0.0)).0).abs() < slack, "{keys}");
    }
}

#[test]
fn the_axis_unfolds_without_a_jump_unless_motion_is_reduced() {
    let [linear, log] = ["off", "on"].map(|on| sampling(&format!("logarithmic={on}")).panels.remove(2).y);
    let mut camera = Camera::new(&linear);
    camera.aim(&log, false, 0.0, true);
    let heights: Vec<f64> =
        (0..80).map(|frame| camera.span(16.0 * f64::from(frame)).fraction(0.01)).collect();
    assert!(heights.windows(2).all(|pair| (0.0..0.05).contains(&(pair[1] - pair[0]))), "{heights:?}");
    assert_close(heights[0], 0.01, 0.02);
    assert_close(heights[79], 4.0 / 6.0, 1e-12);
    camera.aim(&linear, false, 2000.0, false);
    assert_eq!(camera.span(2000.0).scale, Scale::Linear);
}

#[test]
fn large_samples_are_left_to_the_workers_and_their_count_is_limited() {
    let link = "view=sampling&dist=uniform&stat=mean&n=1e6&runs=1e6";
    let page = view::page(&view::default_scenario().open(link).unwrap(), &mut Work::default());
    assert_eq!(number(&page, "runs"), 0.0);
    assert!(page.notes.iter().any(|note| note.to_string().contains("the count stops at")));
    // A coin is drawn by its count.
    assert_eq!(number(&sampling("n=1e6&runs=5000"), "runs"), 5000.0);
}

#[test]
fn it_copes_with_any_scenario() {
    assert_copes("sampling&runs=3");
    assert_copes("sampling&runs=1001&truth=on&radii=on&logarithmic=on&bounds=all");
}

/// The median of sticky coins is 0 or 1 with even chances, so t = ½ lies on both atoms. E f is estimated.
#[test]
fn a_chance_at_an_atom_is_given_by_its_limits() {
    for seed in 1..=40 {
        let keys =
            "dist=bernoulli(0.5)&stat=median&n=11&repeat=0.5&threshold=0.5&runs=200&truth=on&reps=2000";
        let page = sampling(&format!("{keys}&side=both&seed={seed}"));
        assert!(number(&page, "chance.lo") == 0.0 && number(&page, "chance.hi") > 0.4, "seed {seed}");
        assert!(!page.sentence.to_string().contains("about"), "{}", page.sentence);
        assert!(page.notes.iter().any(|note| note.to_string().contains("from 0 to 200")), "seed {seed}");
    }
}
