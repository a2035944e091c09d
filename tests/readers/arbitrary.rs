//! No text makes a reader panic, and whatever one accepts reads back the same from its own spelling.

use concentration_lab::law::Law;
use concentration_lab::lesson::Lesson;
use concentration_lab::stat::evaluate;
use concentration_lab::table::{Choices, RowStatus, Spreadsheet, TableText};
use concentration_lab::view;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const LINKS: &[&str] = &[
    "dist=beta(2,5)&stat=trimmed-mean(alpha=0.2)&n=200&delta=1e-3&side=both&bounds=hoeffding,normal",
    "dist=data(3,1:4,-2.5,lo=-10,hi=10,name=%22A%26b%22)&stat=u-kernel(abs(x-y)^0.5,0,4)&n=20",
    "dist=mixture(9:normal(0,1),1:discrete(5:1,7:2))&dist.part1.sigma=2&stat=median&repeat=0.5",
    "view=certificate&dist=data(nile)&dist.lo=0&dist.hi=2000&controls=n,delta",
    "stat=gibbs-kl(beta=2,loss=threshold)&pin=n:100|stat:mean;dist:die(6)&tmax=2&scale=log&seed=7",
];
const FORMULAS: &[&str] = &["abs(x-y)^0.5", "exp(-(x-y)**2/2)", "(x+y>=1)*min(x,ln(y))", "-x^2/sign(1e-3*y)"];
const TABLES: &[&str] = &[
    "Title\n\nname,exam\nAnn,\"1,234.5\"\nBo,NA\nCy,-2\n",
    "\u{feff}a;b\r\n1,5;2.000\r\n3;4\r\n",
    "1\t2\n3\t4\n",
    "x\n1,5\n2\n",
    "# a b\n\"é\" 61%\n\"x y\" 7%\nTotal 68%\n",
    "\"a\",\"b\"\n\"1\",€ 5,1 / 2\n\"2\",€ 6,2 / 2\n",
];
const LESSONS: &[&str] = &[
    "version: 1\ntitle: T\n\n# One\nscenario: stat=mean&n=10\nask: Well?\n\nIt is $x$ and **{truth}**.\n\n# Two\nscenario: n=20\n",
];

/// Any text at all, or a good one after a few slips.
fn text(good: &'static [&'static str]) -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        r#"[-+*/^<>=(),.:;|&%#"$ \t\r\n0-9exy]"#,
        r"\PC",
        "1e308|1e-320|0|-1|999999|nan|inf|",
        "[0-9]"
    ];
    let slips = prop::collection::vec((any::<Index>(), 0..3usize, piece), 0..4);
    let mutated = (select(good), slips).prop_map(|(good, slips)| {
        let mut letters: Vec<char> = good.chars().collect();
        for (place, dropped, piece) in slips {
            let start = place.index(letters.len() + 1);
            letters.splice(start..letters.len().min(start + dropped), piece.chars());
        }
        letters.into_iter().collect()
    });
    prop_oneof![1 => any::<String>(), 9 => mutated]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_scenario_survives_its_link(link in text(LINKS)) {
        if let Ok(scenario) = view::default_scenario().open(&link) {
            let back = view::default_scenario().open(&scenario.link()).unwrap();
            for key in scenario.keys() {
                prop_assert_eq!(back.text(key.name), scenario.text(key.name));
            }
        }
    }

    #[test]
    fn a_kernel_stays_within_its_clamp(formula in text(FORMULAS)) {
        let sample = [-1.5, 0.0, 0.0, 0.3, 800.0].map(|x| vec![x]);
        if let Ok(value) = evaluate(&format!("u-kernel({formula},-2,3)"), &sample) {
            prop_assert!((-2.0..=3.0).contains(&value));
        }
    }

    #[test]
    fn a_column_becomes_a_distribution_of_its_values(text in text(TABLES)) {
        let choices = Choices::default();
        if let Ok(text) = TableText::new(text.into())
            && let Ok(table) = Spreadsheet::open(&text, &choices)
        {
            let _ = table.values();
            for reading in (0..table.preview(None, &[]).columns.len()).filter_map(|index| table.read(index).ok()) {
                let rows = table.preview(Some(&reading), &[]).rows;
                let Ok(values) = reading.values else { continue };
                let counted = rows.iter().filter(|row| row.standing == RowStatus::Counted).count();
                let law = Law::parse(&values.dist()).unwrap();
                prop_assert_eq!((law.data.unwrap().size as usize, counted), (values.values.len(), values.values.len()));
                prop_assert_eq!((&law.name, law.support().0), (&values.name, values.values[0]));
            }
        }
    }

    #[test]
    fn a_lesson_survives_its_file(text in text(LESSONS)) {
        if let Ok(lesson) = Lesson::read(&text) {
            prop_assert_eq!(Lesson::read(&lesson.write()).unwrap(), lesson);
        }
    }
}
