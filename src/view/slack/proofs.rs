//! The steps of each bound's proof. A bound that is not named here gets a single step.

use crate::bound::{self, Bound, Curve, Dependence, Facts, Ingredient, Standing, Stop};
use crate::setup::Setup;

#[derive(Clone, Copy)]
pub struct Step {
    /// What it does, in under 40 letters.
    pub title: &'static str,
    /// Completes "is lost …".
    pub place: &'static str,
    /// What it gives away.
    pub loss: &'static str,
    /// Its radius is the deviation after this step.
    pub gives: &'static Bound,
    /// Whether that is taken with the largest differences that a search finds, in place of the proved M and J.
    pub as_found: bool,
    pub picture: Picture,
}

#[derive(Clone, Copy)]
pub enum Picture {
    /// The tails of the bounds before and after the step.
    Tails,
    /// A view, with these keys.
    View(&'static str, &'static [(&'static str, &'static str)]),
}

impl Step {
    const fn to(gives: &'static Bound, [title, place, loss]: [&'static str; 3]) -> Self {
        Self { title, place, loss, gives, as_found: false, picture: Picture::Tails }
    }

    const fn seen_in(self, view: &'static str, keys: &'static [(&'static str, &'static str)]) -> Self {
        Self { picture: Picture::View(view, keys), ..self }
    }

    const fn found(self) -> Self {
        Self { as_found: true, ..self.seen_in("interaction", &[]) }
    }

    const fn giving(self, gives: &'static Bound) -> Self {
        Self { gives, ..self }
    }
}

/// A stage of a proof that is no bound.
const fn stage(one_side: &'static dyn Fn(&Facts, f64, f64) -> Result<Curve, Stop>) -> Bound {
    Bound { standing: Standing::Approximation, dependence: Dependence::Any, ..Bound::new(one_side) }
}

/// √(2vL).
fn as_if_normal(variance: Ingredient, delta: f64) -> Result<Curve, Stop> {
    match variance {
        Ingredient::Known(v) => {
            Ok(Curve::gaussian(v.value, delta, r"\sqrt{2 \cdot # \cdot #}", &[v.value, -delta.ln()]).using(v))
        }
        Ingredient::Pending => Err(Stop::Pending),
        Ingredient::Missing | Ingredient::Unresolved => Err(Stop::Unmet(String::new())),
    }
}

const WITH_VARIANCE: Bound = stage(&|facts, _, delta| as_if_normal(facts.actual_variance, delta));
const WITH_EFRON_STEIN: Bound = stage(&|facts, _, delta| as_if_normal(facts.efron_stein, delta));

const EXPONENTIAL_MARKOV: Step = Step::to(
    &bound::chernoff::ENTRY,
    [
        "Markov’s inequality on exp(λS)",
        "in Markov’s inequality on exp(λS)",
        "the event is replaced by an exponential that lies above it",
    ],
)
.seen_in("mgf", &[("topic", "chernoff")]);
const PARABOLA: Step = Step::to(
    &bound::subgaussian::ENTRY,
    ["A parabola in place of ψ", "where a parabola replaces $ψ$", "one parabola must cover $ψ$ at every $λ$"],
);
const WORST_OF_RANGE: Step = Step::to(
    &bound::hoeffding::ENTRY,
    [
        "The worst law of this range",
        "in allowing for the worst law of this range",
        "every term is treated as a fair coin on the ends of its range",
    ],
);
const WORST_OF_VARIANCE: Step = Step::to(
    &bound::bennett::ENTRY,
    [
        "The worst law of this variance",
        "in allowing for the worst law of this variance",
        "all the variance may come from rare jumps to the end of the range",
    ],
);
const SIMPLER_THAN_BENNETT: Step = Step::to(
    &bound::bernstein::ENTRY,
    [
        "A simpler formula, and R for the room",
        "to a simpler formula, with $R$ for the room",
        "a fraction replaces the logarithm, and the whole range the room on this side",
    ],
);

const WORST_OF_MEAN: Step = Step::to(
    &bound::kl::ENTRY,
    [
        "The worst law of this range and mean",
        "in allowing for the worst law of this range and mean",
        "every term is treated as a coin on the ends of its range, with the same mean",
    ],
);
const SIMPLER_THAN_KL: Step = Step::to(
    &bound::multiplicative::ENTRY,
    [
        "A simpler formula in place of kl",
        "where a simpler formula replaces kl",
        "a count is treated as Poisson, and a fraction replaces the logarithm",
    ],
);
const ENVELOPE: Step = Step::to(
    &bound::subexponential::ENTRY,
    [
        "A parabola with a pole in place of ψ",
        "where a parabola with a pole replaces $ψ$",
        "one such curve must cover $ψ$ up to its pole, and the best $λ$ is only guessed",
    ],
);

const GAUSSIAN: Step = Step::to(
    &WITH_VARIANCE,
    [
        "Chernoff’s method on a normal",
        "in treating $f$ by Chernoff’s method, as if it were normal",
        r"$\sqrt{2σ^2 L}$ is what the method would give if $f$ were normal",
    ],
)
.seen_in("normal", &[]);
const BLOCKS: Step = Step::to(
    &bound::chernoff::ENTRY,
    [
        "Only ⌊n/m⌋ independent blocks",
        "in keeping only independent blocks",
        "terms that share an observation are counted as no help",
    ],
);
const EFRON_STEIN: Step = Step::to(
    &WITH_EFRON_STEIN,
    [
        "Efron–Stein in place of the variance",
        "where Efron–Stein replaces the variance",
        "an interaction is counted once for each observation in it",
    ],
)
.seen_in("variance", &[]);
const LARGEST_DIFFERENCE: Step = Step::to(
    &bound::bounded_difference::ENTRY,
    [
        "The largest difference, not the typical",
        "where the largest difference replaces the typical one",
        "every observation is taken to move $f$ as far as any was found to",
    ],
)
.found();
const PROVED_M: Step = Step::to(
    &bound::bounded_difference::ENTRY,
    ["The proved M", "in the proof of $M$", "$M$ may exceed every difference that a search finds"],
)
.seen_in("interaction", &[]);
const FOUND_M_AND_J: Step = Step::to(
    &bound::weak_bernstein::ENTRY,
    [
        "A term for M and J, as found",
        "to the term in $M$ and $J$",
        "the largest first and second differences found, however rare, are paid for",
    ],
)
.found();
const PROVED_M_AND_J: Step = Step::to(
    &bound::weak_bernstein::ENTRY,
    [
        "The proved M and J",
        "in the proof of $M$ and $J$",
        "they may exceed every difference that a search finds",
    ],
)
.seen_in("interaction", &[]);
const FROM_THE_SAMPLE: Step = Step::to(
    &bound::empirical_bernstein::ENTRY,
    [
        "EΣ² read from the sample",
        "in reading the variance from the sample",
        "the estimate may be too low, which costs a larger term in $M$ and $J$",
    ],
)
.seen_in("variance", &[]);

const NORMAL: Step = Step::to(
    &bound::normal::ENTRY,
    [
        "A normal law of the same variance",
        "where a normal law replaces the true one",
        "skew, heavy tails and steps are ignored",
    ],
)
.seen_in("normal", &[]);
const ANY_OF_VARIANCE: Step = Step::to(
    &bound::chebyshev::ENTRY,
    [
        "The worst law of f with this variance",
        "in allowing $f$ any law of this variance",
        "all the variance may come from one jump, of chance $δ$",
    ],
);
const REPEATS: Step = Step::to(
    &bound::leon_perron::ENTRY,
    ["The worst law of this range", WORST_OF_RANGE.place, WORST_OF_RANGE.loss],
);

const LIPSCHITZ: Step = Step::to(
    &bound::gaussian::ENTRY,
    [
        "The steepest slope in place of σ",
        "where the steepest slope of $f$ replaces $σ$",
        "$f$ is treated as a fixed weighted sum, though sorting steadies it",
    ],
);
const NORMAL_ERROR: Step = Step::to(
    &bound::berry_esseen::ENTRY,
    [
        "An allowance for the normal’s error",
        "to the allowance for the normal’s error",
        "its largest possible error, which lies in the bulk, is charged to the tail",
    ],
);
const PLAIN_MARKOV: Step = Step::to(
    &bound::markov::ENTRY,
    [
        "Markov’s inequality on f itself",
        "in Markov’s inequality, which knows only the mean",
        "$f$ may sit at the far end of its range but for one jump, of chance $δ$",
    ],
);
const BAND: Step = Step::to(
    &bound::dkw::ENTRY,
    [
        "One band for all ranks at once",
        "in holding all ranks within one band",
        "every order statistic is taken at the edge of the band together",
    ],
);
const ONE_JUMP: Step = Step::to(
    &bound::truncation::ENTRY,
    [
        "One big jump, or else Chernoff",
        "in counting every big jump as a failure, and Chernoff’s method on the rest",
        "any observation past the cut counts as a failure",
    ],
);
const CLAIMED: Step = Step::to(
    &bound::claim::ENTRY,
    ["Your own derivation", "in your derivation", "its steps are not known here, so they count as one"],
);

/// A bound's chain ends at the step that gives it.
type Chain = &'static [Step];

const FOR_MEANS: &[Chain] = &[
    &[
        EXPONENTIAL_MARKOV,
        PARABOLA.seen_in("mgf", &[("topic", "tilt"), ("panels", "mgf")]),
        WORST_OF_RANGE.seen_in("mgf", &[("topic", "tilt")]),
    ],
    &[EXPONENTIAL_MARKOV, WORST_OF_VARIANCE, SIMPLER_THAN_BENNETT],
    &[EXPONENTIAL_MARKOV, WORST_OF_MEAN, SIMPLER_THAN_KL],
    &[EXPONENTIAL_MARKOV, ENVELOPE],
];

const FOR_ANY: &[Chain] = &[
    &[GAUSSIAN, BLOCKS, WORST_OF_RANGE],
    &[GAUSSIAN, BLOCKS, WORST_OF_VARIANCE.giving(&bound::bernstein::ENTRY)],
    &[GAUSSIAN, BLOCKS, PARABOLA],
    &[GAUSSIAN, BLOCKS, WORST_OF_MEAN],
    &[GAUSSIAN, EFRON_STEIN, LARGEST_DIFFERENCE, PROVED_M],
    &[GAUSSIAN, EFRON_STEIN, FOUND_M_AND_J, PROVED_M_AND_J, FROM_THE_SAMPLE],
    &[
        GAUSSIAN,
        FOUND_M_AND_J.giving(&bound::weak_bernstein_variance::ENTRY),
        PROVED_M_AND_J.giving(&bound::weak_bernstein_variance::ENTRY),
    ],
    &[GAUSSIAN, REPEATS],
    &[GAUSSIAN, LIPSCHITZ],
    &[NORMAL, ANY_OF_VARIANCE],
    &[NORMAL, ANY_OF_VARIANCE.giving(&bound::cantelli::ENTRY)],
    &[NORMAL, NORMAL_ERROR],
    &[PLAIN_MARKOV],
    &[BAND],
    &[ONE_JUMP],
    &[CLAIMED],
];

pub fn steps(bound: &'static Bound, setup: &Setup) -> Vec<Step> {
    let up_to_it = |chain: &Chain| {
        let end = chain.iter().position(|step| step.gives.id == bound.id && !step.as_found)?;
        Some(chain[..=end].to_vec())
    };
    let mut chains = FOR_MEANS.iter().filter(|_| setup.is_mean()).chain(FOR_ANY);
    let whole = Step::to(bound, ["The whole proof", "in its proof", bound.assumptions]);
    chains.find_map(up_to_it).unwrap_or_else(|| vec![whole])
}

/// In place of a proof that does not apply.
pub fn ignoring_dependence(bound: &'static Bound) -> Step {
    Step::to(
        bound,
        ["The formula for independent data", "to dependence", "repeats are counted as new observations"],
    )
}

pub fn by_chain_rule(bound: &'static Bound) -> Step {
    let words = [
        "The chain rule’s constants",
        "to the chain rule’s constants",
        "the parts of $f$ are bounded one by one, and nothing cancels",
    ];
    Step::to(bound, words).seen_in("gibbs", &[])
}
