use concentration_lab::law::Law;
use concentration_lab::sample::Process;
use concentration_lab::setup::{Setup, Side};

fn read(dist: &str, stat: &str, n: u32) -> Result<String, String> {
    let setup = Law::parse(dist).and_then(|law| Setup::new(law, stat, n, Process::Independent, Side::Upper));
    setup.map(|setup| format!("{} {}", setup.law.text, setup.stat_text)).map_err(|error| error.to_string())
}

#[test]
fn spelling_does_not_matter() {
    assert_eq!(
        read(" Beta( b = 5 ) ", "Winsorized Mean(2e-1)", 9).unwrap(),
        "beta(2,5) winsorised-mean(0.2)"
    );
    assert_eq!(read("NORMAL(−1)", "u-wilcoxon(center=1/4)", 9).unwrap(), "normal(-1,1) u-wilcoxon(0.25)");
    assert_eq!(
        read("mixture(1:die,2:data(1, 2.50))", "worst-of(k=3)", 9).unwrap(),
        "mixture(1:die(6),2:data(1,2.5)) worst-of(3)"
    );
}

#[test]
fn errors_name_the_key_and_what_is_allowed() {
    let cases = [
        ("beta(-1,2)", "mean", 9, "dist=beta(-1,2): a must be a number from 0.001 to"),
        ("uniform(1,1)", "mean", 9, "b must be greater than a"),
        ("data(1 2 3)", "mean", 9, "put a comma there"),
        ("normal(0,1", "mean", 9, "brackets do not match"),
        ("normal(nan)", "mean", 9, "mu must be a number"),
        ("beta(1,a=2)", "mean", 9, "a is given twice"),
        ("uniform", "ginni", 9, "stat=ginni: \"ginni\" is unknown; did you mean u-gini?"),
        ("uniform", "u-range3", 2, "n=2: u-range3 needs at least 3"),
        ("normal", "gibbs-kl", 9, "needs a bounded dist"),
        ("beta(0.01,0.01)", "u-wilcoxon", 9, "double precision cannot tell"),
    ];
    for (dist, stat, n, expected) in cases {
        let message = read(dist, stat, n).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}
