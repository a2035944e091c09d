use crate::agreement::reader::Reader;
use concentration_lab::bound;

pub fn claims(r: &Reader) {
    let Some((runs, beyond)) = r.get("runs").zip(r.get("beyond")).filter(|count| count.0 > 0.0) else {
        return;
    };
    [runs, beyond].into_iter().for_each(|count| r.says(Some(count)));
    let t = r.get("threshold").unwrap();
    let steps = r.line(
        "tail",
        &format!(
            "{} sample{}",
            if runs < 1e3 { runs.to_string() } else { format!("{},000", runs / 1e3) },
            if runs == 1.0 { "" } else { "s" }
        ),
    );
    let grain = if runs > 1e3 { steps[steps.len() - 1].0 / 200.0 } else { 1e-9 * t };
    for (at, share) in steps.into_iter().filter(|step| (step.0 - t).abs() > grain) {
        let (small, large) = if at < t { (beyond / runs, share) } else { (share, beyond / runs) };
        r.at_most("the steps fall through the count", Some(small), Some(large));
    }
    for bound in
        bound::ALL.iter().filter(|bound| bound.is_guarantee() && !r.row(bound.name).contains("broken"))
    {
        let promise = r.get(&format!("{}.chance", bound.id));
        r.at_most(bound.id, r.get("chance").filter(|_| !r.row("Truth (exact)").is_empty()), promise);
    }
}
