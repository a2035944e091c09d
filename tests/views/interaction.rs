use crate::support::{STATISTICS, assert_close, assert_copes, number, page};
use concentration_lab::view::kit::{Action, Control};

#[test]
fn differences_follow_the_definition() {
    // The medians of (x₁, x₂, 0.5) are 0.2 and 0.5, and with x₂ replaced 0.5 and 0.9.
    let page = page("view=interaction&stat=median&points=0.1,0.2,0.5&swaps=0.9,1");
    assert_close(number(&page, "first"), 0.2 - 0.5, 1e-12);
    assert_close(number(&page, "second"), (0.2 - 0.5) - (0.5 - 0.9), 1e-12);
    // With the third value at c, a pair's largest second difference is max(c, 1 − c).
    assert_close(number(&page, "frobenius"), (2.0 * (0.81 + 0.64 + 0.25f64)).sqrt(), 1e-12);
}

#[test]
fn smooth_trimming_is_weakly_interacting_and_hard_trimming_is_not() {
    let at = |stat: &str, n: u32| page(&format!("view=interaction&stat={stat}&n={n}"));
    for n in [100, 10_000] {
        // The ramp climbs to 1/0.6 over 0.2; the hard weights jump by 1/(0.8n).
        assert_close(number(&at("smooth-trimmed-mean", n), "nJ"), 1.0 / 0.12, 1e-6);
        assert_close(number(&at("trimmed-mean", n), "nJ"), f64::from(n) / 0.8, 1e-9);
    }
    let verdict = |stat| at(stat, 100).panels[3].title.to_string();
    assert!(verdict("smooth-trimmed-mean").ends_with(": weakly interacting"));
    assert!(verdict("trimmed-mean").ends_with(": not weakly interacting"));
}

#[test]
fn the_worst_case_button_attains_j() {
    for stat in ["smooth-trimmed-mean", "trimmed-mean", "u-gini", "u-kendall"] {
        let link = format!("view=interaction&dist=uniform(2,5)&stat={stat}");
        let buttons = page(&link).controls.into_iter().find_map(|control| match control {
            Control::Buttons { buttons } => Some(buttons),
            _ => None,
        });
        let Action::Change(changes) = &buttons.unwrap()[0].action else { panic!("it changes keys") };
        let worst = page(&changes.iter().fold(link, |link, (key, value)| format!("{link}&{key}={value}")));
        assert_close(12.0 * number(&worst, "second").abs(), number(&worst, "J"), 1e-9);
    }
}

#[test]
fn the_chain_rule_holds_and_j_dominates_the_matrix() {
    for stat in STATISTICS {
        for outer in ["none", "square", "exp", "log", "sine"] {
            let page =
                page(&format!("view=interaction&stat={stat}&outer={outer}&points=0.9,0.1,0.4,0.5,0.7,0.2"));
            let [m, j] = ["M", "J"].map(|name| number(&page, name) * (1.0 + 1e-9));
            assert!(number(&page, "first.largest") <= m, "{stat}, {outer}");
            assert!(6.0 * number(&page, "second.largest") <= j, "{stat}, {outer}");
            assert!(number(&page, "frobenius") <= j, "{stat}, {outer}");
        }
    }
}

#[test]
fn the_chain_rule_is_sharp_for_a_squared_mean() {
    let page = page("view=interaction&stat=mean&outer=square");
    assert_close(number(&page, "second.largest"), 2.0 / 144.0, 1e-9);
    assert_close(number(&page, "J"), 2.0 / 12.0, 1e-12);
}

#[test]
fn it_copes() {
    assert_copes("interaction");
}
