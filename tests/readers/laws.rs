//! Data sets, their ranges and names, and mixtures put together piece by piece.

use concentration_lab::law::Law;
use concentration_lab::scenario::Scenario;
use concentration_lab::view;

fn open(link: &str) -> Result<Scenario, String> {
    view::default_scenario().open(link).map_err(|error| error.to_string())
}

fn dist(link: &str) -> String {
    open(link).unwrap().text("dist")
}

#[test]
fn a_declared_range_reaches_the_constants_and_leaves_the_law_alone() {
    let setup = open("dist=data(2,4:3,hi=10,lo=0)&stat=mean&n=5").unwrap().setup;
    assert_eq!(setup.law.text, "data(2,4:3,lo=0,hi=10)");
    assert_eq!((setup.law.mean(), setup.law.variance()), (Some(3.5), Some(0.75)));
    assert_eq!(setup.stat.sensitivity().unwrap().m, 2.0);
    let proxy = |text| Law::parse(text).unwrap().optimal_proxy();
    assert_eq!(proxy("data(0:99,1,hi=1e15)"), proxy("data(0:99,1)"));
}

#[test]
fn built_in_sets_have_their_published_sizes_and_means() {
    for (id, size, mean) in
        [("nile", 100, 919.35), ("penguins", 342, 4201.754), ("doctor-visits", 20_190, 2.860_426)]
    {
        let law = Law::parse(&format!("data({id})")).unwrap();
        assert_eq!(law.data.unwrap().size, size);
        assert!((law.mean().unwrap() / mean - 1.0).abs() < 1e-6, "{id}");
    }
}

#[test]
fn a_name_keeps_every_letter_through_edits_links_and_pins() {
    let name = r#"<Img "a" & 50% | b;c),x"#;
    let named = view::default_scenario().with(&[("dist", format!("DATA(1, 2, Name = \"{name}\")"))]).unwrap();
    let edited = named.with(&[("dist.hi", "9"), ("pin", &named.pinned())]).unwrap();
    let back = open(&edited.link()).unwrap();
    assert_eq!(back.text("dist"), format!("data(1,2,hi=9,name=\"{name}\")"));
    assert_eq!((back.setup.law.name.as_str(), back.pins[0].setup.law.range()), (name, Some(1.0)));
}

#[test]
fn a_mixture_is_built_and_taken_apart_by_pieces() {
    let start = "dist=data(nile)&dist.part2=normal";
    assert_eq!(dist(start), "mixture(19:data(nile),1:normal(0,1))");
    assert_eq!(
        dist(&format!("{start}&dist.part2.sigma=5&dist.weight1=3&dist.part1.lo=0")),
        "mixture(3:data(nile,lo=0),1:normal(0,5))"
    );
    assert_eq!(dist(&format!("{start}&dist.part1=")), "normal(0,1)");
    assert_eq!(open("stat=u-kernel(x)&stat.h=X*y&stat.hi=4").unwrap().text("stat"), "u-kernel(x*y,0,4)");
}

#[test]
fn each_limit_is_refused_by_name() {
    let nested = format!("dist={}die{}", "mixture(1:".repeat(10), ")".repeat(10));
    let cases = [
        ("dist=data(1,5,hi=4)", "must hold every value; they run from 1 to 5"),
        ("dist=data(1:2000000,2)", "from 1 to 2,000,000 values"),
        ("dist=data(pengiuns)", "did you mean penguins?"),
        ("dist=die&dist.part3=die", "numbered from 1 to 1"),
        (&nested, "at most 8 other mixtures"),
        ("stat=gibbs-mean(models=1e6)", "models must be a whole number from"),
        ("stat=u-kernel(abs(x-y))&n=1e6", "past the limit of 0.5 s"),
    ];
    for (link, expected) in cases {
        let error = open(link).err().expect(link);
        assert!(error.contains(expected), "{link}: {error}");
    }
}
