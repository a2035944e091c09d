use crate::support::*;
use concentration_lab::figure::Shape;

const QUANTITIES: [&str; 4] = ["gibbs-free-energy", "gibbs-mean", "gibbs-risk", "gibbs-kl"];

#[test]
fn the_curves_follow_from_the_data_shown() {
    let page = page("view=gibbs&dist=uniform(2,6)&stat=gibbs-risk(7,10,absolute)&n=25&draw=3");
    let (data, losses) = (curve(&page, 0, "Data"), curve(&page, 0, "Empirical loss"));
    for &(omega, loss) in &losses {
        assert_close(loss, data.iter().map(|point| (point.0 - omega).abs()).sum::<f64>() / 25.0, 1e-12);
    }
    let partition: f64 = losses.iter().map(|point| (-7.0 * point.1).exp()).sum();
    assert_close(number(&page, "gibbs-free-energy"), (partition / 10.0).ln(), 1e-12);
    let posterior = page.panels[1].marks.iter().find(|mark| mark.name == "This sample").unwrap();
    let Shape::Bars(bars) = &posterior.shape else { panic!("the posterior is bars") };
    bars.iter()
        .zip(losses)
        .for_each(|(bar, loss)| assert_close(bar.2, (-7.0 * loss.1).exp() / partition, 1e-12));
}

#[test]
fn true_losses_on_uniform_data() {
    type Formula = fn(f64) -> f64;
    let formulas: [(&str, Formula); 3] = [
        ("absolute", |omega| omega * omega - omega + 0.5),
        ("squared", |omega| (omega - 0.5).powi(2) + 1.0 / 12.0),
        ("threshold", |omega| 0.1 + 0.8 * (omega - 0.5).abs()),
    ];
    for (loss, formula) in formulas {
        for (omega, value) in
            curve(&page(&format!("view=gibbs&stat=gibbs-kl(1,7,{loss})&n=5")), 0, "True loss")
        {
            assert_close(value, formula(omega), 1e-3);
        }
    }
}

#[test]
fn from_the_prior_to_the_minimiser_within_the_proved_constants() {
    for (beta, loss) in [(1e-3, "absolute"), (2.0, "threshold"), (1000.0, "squared"), (1e6, "threshold")] {
        let page = page(&format!("view=gibbs&stat=gibbs-risk({beta},16,{loss})&n=30"));
        assert_sound(&page, loss);
        let losses = curve(&page, 0, "Empirical loss");
        let least = losses.iter().fold(1.0, |least, point| point.1.min(least));
        let prior = losses.iter().map(|point| point.1).sum::<f64>() / 16.0;
        // The posterior's loss is within ln(models)/β of the least, and within β/4 of the prior's.
        let risk = number(&page, "gibbs-risk");
        assert!(risk >= least.max(prior - beta / 4.0) && risk <= prior.min(least + 16f64.ln() / beta));
        for name in QUANTITIES.iter().flat_map(|id| [format!("{id}.a"), format!("{id}.b")]) {
            let found = number(&page, &format!("{name}-found"));
            assert!(found > 0.0 && found <= number(&page, &name) * (1.0 + 1e-9), "{name} at β = {beta}");
        }
    }
}

/// Flipping the label of a point below every model changes each loss by 1/n, and so ln Z by β/n.
#[test]
fn the_free_energy_attains_its_first_constant() {
    assert_close(
        number(
            &page("view=gibbs&stat=gibbs-free-energy(10,32,threshold,0.1)&n=30"),
            "gibbs-free-energy.a-found",
        ),
        10.0,
        1e-9,
    );
}

#[test]
fn the_pac_bayes_bound_solves_maurers_equation_at_every_beta() {
    let page = page("view=gibbs&stat=gibbs-risk(37,20,threshold,0.15)&n=150&delta=0.05&reps=2000");
    let losses = curve(&page, 0, "Empirical loss");
    let [empirical, truth, bound] =
        ["Empirical risk", "True risk", "PAC-Bayes"].map(|name| curve(&page, 2, name));
    for (index, &(beta, p)) in bound.iter().enumerate() {
        let weights: Vec<f64> = losses.iter().map(|at| (-beta * at.1).exp()).collect();
        let total: f64 = weights.iter().sum();
        let mean = |g: &dyn Fn(usize) -> f64| {
            (0..20).filter(|&j| weights[j] > 0.0).map(|j| weights[j] / total * g(j)).sum::<f64>()
        };
        let (q, divergence) = (mean(&|j| losses[j].1), mean(&|j| (20.0 * weights[j] / total).ln()));
        assert_close(empirical[index].1, q, 1e-9);
        assert_close(truth[index].1, mean(&|j| 0.15 + 0.7 * (losses[j].0 - 0.5).abs()), 1e-7);
        let kl = q * (q / p).ln() + (1.0 - q) * ((1.0 - q) / (1.0 - p)).ln();
        assert_close(150.0 * kl, divergence + (40.0 * 150f64.sqrt()).ln(), 1e-9);
        assert!(p > q && p >= number(&page, "pac-bayes.best") * (1.0 - 1e-9));
    }
    assert!(
        bound.contains(&(37.0, number(&page, "pac-bayes")))
            && truth.contains(&(37.0, number(&page, "true-risk")))
    );
    assert!(bound.contains(&(number(&page, "best-beta"), number(&page, "pac-bayes.best"))));
    assert!(number(&page, "pac-bayes.misses.hi") < 0.05);
}

/// A lone model's errors are binomial, and its KL is 0.
#[test]
fn the_miss_rate_of_one_model_against_a_binomial_sum() {
    let page = page("view=gibbs&stat=gibbs-risk(1,1,threshold,0.3)&n=8&delta=0.5&reps=2e4");
    // With no error, 8·kl(0 ‖ 0.3) = 2.85 passes ln(2√8/0.5) = 2.43; with one, 8·kl is 0.69.
    let exact = 0.7f64.powi(8);
    assert!((number(&page, "pac-bayes.misses") - exact).abs() < 4.0 * (exact / 2e4).sqrt());
}

#[test]
fn pac_bayes_is_drawn_only_where_it_holds() {
    for keys in ["n=7", "repeat=0.3"] {
        let page = page(&format!("view=gibbs&{keys}"));
        assert!(
            publishes(&page, "true-risk") && !publishes(&page, "pac-bayes") && !publishes(&page, "best-beta")
        );
        assert!(page.panels[2].marks.iter().all(|mark| mark.name != "PAC-Bayes"), "{keys}");
    }
}

#[test]
fn it_copes() {
    assert_copes("gibbs");
    assert_sound(&page("view=gibbs&stat=gibbs-kl(models=1)&n=1"), "one model");
    assert!(page("view=gibbs&dist=normal").sentence.to_string().contains("normal(0,1) is unbounded"));
}
