//! What each view's sentence, table and pictures must agree on.

use super::reader::Reader;
use concentration_lab::bound::{self, Bound};
use concentration_lab::figure::{Role, Shape};

pub fn of(view: &str) -> fn(&Reader) {
    match view {
        "sampling" => crate::sampling::agreement::claims,
        "tail" => tail,
        "width" => width,
        "slack" => slack,
        "mgf" => mgf,
        "interaction" => interaction,
        "variance" => variance,
        "normal" => normal,
        "coverage" => coverage,
        "certificate" => certificate,
        "union" => union,
        "uniform" => uniform,
        "paths" => paths,
        "estimators" => crate::estimators::claims,
        "gibbs" => gibbs,
        "ridge" => ridge,
        _ => panic!("write down what {view} claims"),
    }
}

/// Those that the page presents as true.
fn guarantees(r: &Reader) -> impl Iterator<Item = &'static Bound> {
    let holds =
        |bound: &&Bound| bound.is_guarantee() && !r.row(bound.name_for(&r.scenario.setup)).contains("broken");
    bound::listed(&r.scenario.setup).into_iter().filter(holds)
}

fn tail(r: &Reader) {
    let (truth, delta) = (r.get("truth"), r.scenario.number("delta"));
    r.says(truth);
    r.tabulates("Truth", truth);
    r.dots("tail", truth.map(|t| (t, delta)));
    let exact = r.line("tail", "Exact");
    for (&(t, p), truth) in exact.iter().filter_map(|point| Some((point, truth?))) {
        let agrees = if t > truth { p <= delta * 1.001 } else { p >= delta * 0.999 };
        r.claim(agrees || (t - truth).abs() <= 1e-6 * truth + 1e-12, || format!("the tail at {t} is {p}"));
    }
    let mut least = exact;
    for mark in &r.page.panels[0].marks {
        // Hundreds of 95% limits are compared, so some are too high.
        if let Shape::Band(limits) = &mark.shape {
            least.extend(limits.iter().map(|&(t, lo, _)| (t, lo / 3.0)));
        }
    }
    for bound in guarantees(r) {
        let name = bound.name_for(&r.scenario.setup);
        r.tabulates(name, r.get(bound.id));
        r.at_most(bound.id, truth.filter(|_| !r.row("Truth (exact)").is_empty()), r.get(bound.id));
        let curve =
            r.page.panels[0].marks.iter().find(|mark| mark.name.split(" = ").any(|part| part == name));
        if let Some(Shape::Formula(tail)) = curve.map(|mark| &mark.shape) {
            least.iter().for_each(|&(t, p)| r.at_most(bound.id, Some(p), tail(t * (1.0 - 1e-9))));
        }
    }
    let best = guarantees(r).filter_map(|bound| r.get(bound.id)).reduce(f64::min);
    r.says(best);
}

fn width(r: &Reader) {
    let truth = r.get("truth").filter(|&truth| truth > 1e-30);
    r.says(truth);
    r.tabulates("Truth", truth);
    r.ordered("truth.lo", "truth");
    r.ordered("truth", "truth.hi");
    guarantees(r).for_each(|bound| r.ordered("truth.lo", bound.id));
    if r.scenario.text("solve") != "n" {
        return;
    }
    let t = r.scenario.number("deviation");
    let is_exact = r.get("truth.lo") == r.get("truth.hi");
    for (n, radius) in r.line("by-n", "Truth") {
        if r.get("truth.hi").is_some_and(|from| n >= from) && n != r.scenario.number("n") {
            r.at_most(&format!("the truth at {n}"), Some(radius), Some(if is_exact { t } else { 1.1 * t }));
        } else if is_exact && r.get("truth") == Some(n + 1.0) {
            r.at_most("the last failure", Some(t), Some(radius));
        }
    }
    for bound in guarantees(r) {
        let line = r.line("by-n", bound.name_for(&r.scenario.setup));
        let past = |point: &&(f64, f64)| r.get(bound.id).is_some_and(|from| point.0 >= from);
        let at_rungs = line.iter().filter(past).filter(|point| point.0 != r.scenario.number("n"));
        at_rungs.for_each(|point| r.at_most(bound.id, Some(point.1), Some(t)));
    }
}

fn slack(r: &Reader) {
    let (ratio, rows) = (r.get("ratio"), &r.page.tables[0].rows);
    r.tabulates("The truth", r.get("truth"));
    let is_sharp = r.get("ratio.lo").zip(r.get("ratio.hi")).is_some_and(|(lo, hi)| hi < 1.04 * lo);
    r.says(ratio.filter(|_| is_sharp));
    let mut product = 1.0;
    for (index, row) in rows.iter().enumerate().skip(1) {
        let (radius, factor) = (r.get(&format!("radius{index}")), r.get(&format!("factor{index}")));
        r.tabulates(&row.name, radius);
        r.tabulates(&row.name, factor.filter(|_| index > 1 || is_sharp));
        product *= factor.unwrap_or(f64::NAN);
        let ends_there = |shape: &Shape| matches!(shape, Shape::Step(step) if step.bar.as_ref().map(|bar| bar.to) == radius);
        let mark = r.page.panels[0].marks.iter().find(|mark| mark.label() == Some(&row.name));
        r.claim(mark.is_some_and(|mark| ends_there(&mark.shape)), || format!("no bar for {}", row.name));
        if !r.row(&row.name).contains("no\u{a0}bound") && r.row("The truth").contains("exact") {
            r.at_most(&row.name, r.get("truth"), radius);
        }
    }
    if let Some(ratio) = ratio {
        r.claim((product - ratio).abs() <= 1e-9 * ratio, || {
            format!("the factors make {product}, not {ratio}")
        });
    }
    let is_bound = rows.last().is_some_and(|row| !r.row(&row.name).contains("no\u{a0}bound"));
    for (_, drawn) in r.line("tightness", "Two values") {
        r.at_most("the tightest", r.get("tightest.ratio"), Some(drawn));
    }
    r.at_most("a true bound", is_bound.then_some(1.0), r.get("tightest.ratio"));
}

fn mgf(r: &Reader) {
    for pair in [
        ["variance", "proxy"],
        ["proxy", "hoeffding"],
        ["tilted-variance", "hoeffding"],
        ["truth", "best-bound"],
        ["best-bound", "bound"],
    ] {
        r.ordered(pair[0], pair[1]);
    }
    ["truth", "best-bound", "tilted-variance", "furthest", "radius"].iter().for_each(|name| {
        r.says(r.get(name).filter(|_| *name != "best-bound" || !r.has_words("No λ helps")));
    });
    r.says(r.get("independent").map(f64::sqrt));
    r.dots("chernoff", r.get("best-lambda").zip(r.get("best-bound")));
    for (_, bound) in r.line("chernoff", "Chernoff") {
        r.at_most("a bound drawn", r.get("truth"), Some(bound));
    }
    for (lambda, psi) in r.line("mgf", "ψ") {
        r.at_most(
            "ψ under its parabola",
            Some(psi),
            r.get("proxy").map(|proxy| proxy * lambda * lambda / 2.0),
        );
    }
}

fn interaction(r: &Reader) {
    for (name, row) in [("first", "First"), ("second", "Second")] {
        r.says(r.get(&format!("{name}.size")));
        r.tabulates(row, r.get(&format!("{name}.size")));
        r.tabulates(row, r.get(&format!("{name}.largest")));
    }
    r.ordered("first.size", "M");
    r.ordered("first.largest", "M");
    r.ordered("frobenius", "J");
}

fn variance(r: &Reader) {
    let limit = |name: &str, errors: f64| Some(r.get(name)? + errors * r.get(&format!("{name}.se"))?);
    for [small, large] in
        [["variance", "efron-stein"], ["loss", "houdre"], ["houdre", "houdre-j"], ["loss", "houdre-j"]]
    {
        r.at_most(&format!("{small} ≤ {large}"), limit(small, -4.0), limit(large, 4.0));
    }
    r.tabulates("Variance", r.get("variance"));
    r.tabulates("Efron–Stein", r.get("efron-stein"));
    r.claim(!r.has_words("a sum") || r.get("houdre-j").is_none_or(|j| j < 1e-20), || "no sum has a J".into());
}

fn normal(r: &Reader) {
    let (bound, n) = (r.get("bound"), r.scenario.number("n"));
    let distance = r.get(if r.get("distance.lo") == Some(0.0) { "distance.hi" } else { "distance" });
    r.says(r.get("approximated").or(distance));
    r.says(bound);
    r.ordered("approximated.lo", "bound");
    for (row, x) in [("Measured", distance), ("Approximated", r.get("approximated")), ("Bound from M", bound)]
    {
        r.tabulates(row, x);
    }
    r.dots("distance", bound.map(|bound| (n, bound)));
    r.ordered("distance.lo", "bound");
    r.ordered("bound", "corollary");
    r.at_most("the trivial bound", r.get("distance.lo"), Some(2f64.sqrt()));
    let bounds = r.line("distance", "Bound");
    for (n, measured) in r.line("distance", "Measured") {
        r.at_most("a distance drawn", Some(measured), bounds.iter().find(|at| at.0 == n).map(|at| at.1));
    }
    let is_constant = r.scenario.setup.law.range() == Some(0.0);
    r.claim(!r.has_words("constant") || is_constant, || "f is not constant".into());
}

fn coverage(r: &Reader) {
    r.says(r.get("usual"));
    r.tabulates("Usual", r.get("usual"));
    r.ordered("usual.lo", "usual");
    r.ordered("usual", "usual.hi");
    for bound in guarantees(r) {
        r.at_most(bound.id, r.get(&format!("{}.lo", bound.id)), Some(r.scenario.number("delta")));
    }
    let Some(figure) = r.panel("usual-intervals") else { return };
    let centre = figure.marks.iter().find_map(|mark| match mark.shape {
        Shape::HorizontalRule(y) if mark.role == Role::Truth => Some(figure.y.span.fraction(y)),
        _ => None,
    });
    for mark in &figure.marks {
        let (Shape::Segments(intervals), Some(centre)) = (&mark.shape, centre) else { continue };
        for (from, to) in intervals {
            let gap = (figure.y.span.fraction(from.1) - centre).max(centre - figure.y.span.fraction(to.1));
            let misses = mark.name == "Misses";
            r.claim(if misses { gap > -0.002 } else { gap < 0.002 }, || format!("{}, by {gap}", mark.name));
            r.claim(r.get("usual") != Some(f64::from(!misses)), || format!("one interval {}", mark.name));
        }
    }
}

fn certificate(r: &Reader) {
    for (name, lo) in &r.page.numbers {
        if let Some(id) = name.strip_suffix(".lo") {
            let hi = r.get(&format!("{id}.hi"));
            r.at_most(id, Some(*lo), r.get("value"));
            r.at_most(id, r.get("value"), hi);
        }
    }
}

fn union(r: &Reader) {
    let k = r.scenario.setup.target.columns();
    for name in ["truth", "union", "single"] {
        r.says(r.get(name));
    }
    r.tabulates("Truth", r.get("truth"));
    r.tabulates("Ignoring K", r.get("single-fails"));
    r.dots("gaps", r.get("truth").map(|truth| (k, truth)));
    r.dots("gaps", r.get("union").map(|bound| (k, bound)));
    for (id, name) in [("rademacher", "Rademacher"), ("growth", "Growth")] {
        r.tabulates(name, r.get(id));
        r.dots("gaps", r.get(id).map(|bound| (k, bound)));
        r.ordered("truth", id);
    }
    r.ordered("rademacher", "growth");
    r.ordered("single", "union");
    r.ordered("truth", "union");
    let bounds = r.line("gaps", "Union bound");
    for (k, gap) in r.line("gaps", "Exact") {
        r.at_most("a gap drawn", Some(gap), bounds.iter().find(|at| at.0 >= k).map(|at| at.1));
    }
}

fn uniform(r: &Reader) {
    for (id, row) in [("truth", "Truth"), ("dkw", "DKW")] {
        r.says(r.get(id));
        r.tabulates(row, r.get(id));
        r.dots("gap", r.get(id).map(|gap| (gap, r.scenario.number("delta"))));
    }
    r.tabulates("This sample", r.get("gap"));
    r.ordered("truth.lo", "dkw");
}

fn paths(r: &Reader) {
    ["pointwise", "mixture", "forecast", "interval", "M"].iter().for_each(|id| r.says(r.get(id)));
    for (id, name) in
        [("pointwise", "Pointwise"), ("maximal", "Maximal"), ("union", "Union"), ("mixture", "Mixture")]
    {
        r.tabulates(name, r.get(id));
        r.claim(r.line("crossed", name).last().map(|end| end.1) == r.get(id), || {
            format!("{id} ends elsewhere")
        });
    }
    for id in ["maximal.lo", "union.lo", "mixture.lo", "outside.lo"] {
        r.at_most(id, r.get(id), Some(r.scenario.number("delta")));
    }
    r.ordered("interval", "M");
    r.tabulates("Azuma", r.get("azuma"));
}

fn gibbs(r: &Reader) {
    for id in ["true-risk", "pac-bayes"] {
        r.says(r.get(id));
        r.tabulates("PAC-Bayes", r.get(id).filter(|_| r.get("pac-bayes").is_some()));
    }
    r.dots("risk", r.get("best-beta").zip(r.get("pac-bayes.best")));
    r.ordered("gibbs-risk", "pac-bayes");
    r.ordered("pac-bayes.best", "pac-bayes");
    r.at_most("the misses", r.get("pac-bayes.misses.lo"), Some(r.scenario.number("delta")));
    let losses: Vec<f64> = r.line("loss", "Empirical loss").iter().map(|point| point.1.max(0.0)).collect();
    let least = losses.iter().copied().reduce(f64::min);
    let prior = least.map(|_| losses.iter().sum::<f64>() / losses.len() as f64);
    [r.get("gibbs-risk"), least, prior].into_iter().for_each(|loss| r.says(loss));
    r.tabulates("Risk", r.get("gibbs-risk"));
    r.at_most("the minimiser", least, r.get("gibbs-risk"));
    r.at_most("the posterior", r.get("gibbs-risk"), prior);
    for id in ["free-energy", "mean", "risk", "kl"] {
        for constant in ["a", "b"] {
            r.ordered(&format!("gibbs-{id}.{constant}-found"), &format!("gibbs-{id}.{constant}"));
        }
    }
}

fn ridge(r: &Reader) {
    let Some(moved) = r.get("moved") else {
        r.says(r.get("true-loss").zip(r.get("training-loss")).map(|(new, own)| new - own));
        return ["true-loss", "training-loss"].iter().for_each(|name| r.says(r.get(name)));
    };
    r.says(Some(moved));
    r.ordered("moved", "moved-bound");
}
