//! Distributions. Each is a [`StandardLaw`], shifted and scaled into a [`Law`].

mod atoms;
mod cells;
mod cumulants;
mod edit;
mod envelope;
mod gaps;
mod maximum;
mod nodes;
mod standard;
mod table;
mod usual;

pub use atoms::Atoms;
pub use cells::{Cell, Point, level_as_atoms};
pub use cumulants::Tilted;
pub use data::{BUILT_IN, BuiltIn, Data, MAX_VALUES, checksum, spell};
pub use edit::with_name;
pub use envelope::Envelope;
pub use gaps::{Gap, HALVINGS};
pub use maximum::MOST_DRAWS;
pub use nodes::thinned;
pub use standard::{Node, StandardLaw};
pub use table::{CELL_BITS, Cubic, QuantileTable};

use crate::input::{Arguments, Call, Result, Signature, choose, require};
use crate::numeric::Level;
use std::any::Any;
use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

register!(Family: uniform, bernoulli, rademacher, die, binomial, beta, triangular, truncated_normal, discrete,
    mixture, data, normal, poisson, exponential, gamma, laplace, lognormal, student_t, pareto, cauchy);

pub struct Family {
    pub signature: Signature,
    build: Build,
}

enum Build {
    /// From the numbers of the signature.
    Numbers(fn(&[f64]) -> Result<Placed>),
    /// From a list of any length; also gives the canonical text of the list.
    List(fn(&[&str]) -> Result<(Placed, String)>),
}

/// X = origin + scale · standard.
struct Placed {
    origin: f64,
    scale: f64,
    standard: Box<dyn StandardLaw>,
    data: Option<Data>,
    parts: Vec<(f64, Rc<Law>)>,
}

fn place(origin: f64, scale: f64, standard: impl StandardLaw + 'static) -> Result<Placed> {
    Ok(Placed { origin, scale, standard: Box::new(standard), data: None, parts: Vec::new() })
}

/// The law of one observation. **Every method works in x − `origin`**, so that normal(10⁶, 10⁻³)
/// keeps as many digits as normal(0, 1).
pub struct Law {
    pub text: String,
    pub id: u64,
    pub family: &'static Family,
    pub args: Arguments,
    /// What the user calls the data, in their own letters; may be empty.
    pub name: String,
    /// Set for `data(…)`.
    pub data: Option<Data>,
    /// A mixture's parts, with their weights as they were given.
    pub parts: Vec<(f64, Rc<Law>)>,
    pub origin: f64,
    scale: f64,
    standard: Box<dyn StandardLaw>,
    derived: RefCell<Vec<Rc<dyn Any>>>,
}

impl Law {
    /// Errors name the key `dist`.
    pub fn parse(text: &str) -> Result<Rc<Self>> {
        Self::read(text).map(Rc::new).map_err(|error| error.key("dist", text))
    }

    /// One shared copy, so that its tables are built once.
    pub fn standard_normal() -> Rc<Self> {
        thread_local!(static NORMAL: Rc<Law> = Law::parse("normal").expect("the defaults are valid"));
        NORMAL.with(Rc::clone)
    }

    fn read(text: &str) -> Result<Self> {
        let (bare, name) = edit::split_name(text)?;
        let call = Call::parse(&bare)?;
        let names: Vec<&str> = ALL.iter().map(|family| family.signature.name).collect();
        let family = ALL[choose(&call.name, &names)?];
        let (Placed { origin, scale, standard, data, parts }, args, text) = match family.build {
            Build::Numbers(build) => {
                let args = family.signature.bind(&call.arguments())?;
                let text = family.signature.text(&args);
                (build(&args.iter().filter_map(|(_, arg)| arg.number()).collect::<Vec<_>>())?, args, text)
            }
            Build::List(build) => {
                let (placed, list) = build(&call.arguments())?;
                (placed, Arguments::default(), [family.signature.name, "(", &list, ")"].concat())
            }
        };
        require(name.is_empty() || text.contains("data("), "only data can be given a name")?;
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        Ok(Self {
            text: with_name(text, name),
            name: name.into(),
            data,
            parts,
            id: hasher.finish(),
            family,
            args,
            origin,
            scale,
            standard,
            derived: RefCell::default(),
        })
    }

    /// Something costly that depends on the law alone, made once. Its type is its key.
    pub fn derived<T: 'static>(&self, make: impl FnOnce() -> T) -> Rc<T> {
        let known = self.derived.borrow().iter().find_map(|any| any.clone().downcast().ok());
        known.unwrap_or_else(|| {
            let made = Rc::new(make());
            self.derived.borrow_mut().push(made.clone());
            made
        })
    }

    pub fn support(&self) -> (f64, f64) {
        let (lo, hi) = self.standard.support();
        (self.scale * lo, self.scale * hi)
    }

    /// R, the width of the support, where it is finite.
    pub fn range(&self) -> Option<f64> {
        let (lo, hi) = self.support();
        Some(hi - lo).filter(|range| range.is_finite())
    }

    /// P(X ≤ x) and P(X > x).
    pub fn cdf(&self, x: f64) -> Level {
        let (lo, hi) = self.support();
        if x < lo || x >= hi { Level::tail(0.0, x >= hi) } else { self.standard.cdf(x / self.scale) }
    }

    pub fn quantile(&self, level: Level) -> f64 {
        let (lo, hi) = self.standard.support();
        self.scale * self.standard.quantile(level).clamp(lo, hi)
    }

    /// The quantile of a discrete law, through a table that repays many calls.
    #[inline]
    pub fn draw(&self, level: Level) -> f64 {
        self.standard.draw(level)
    }

    pub fn median(&self) -> f64 {
        if self.is_symmetric() { self.scale * self.standard.mean() } else { self.quantile(Level::HALF) }
    }

    /// A length typical of the law, also where it has no variance. It is never zero.
    pub fn spread(&self) -> f64 {
        let between = |tail: f64| self.quantile(Level::above(tail)) - self.quantile(Level::below(tail));
        [0.25, 0.01, 1e-6, 1e-30].into_iter().map(between).find(|&width| width > 0.0).unwrap_or(1.0)
    }

    /// The mean or, where there is none, the median.
    pub fn centre(&self) -> f64 {
        self.mean().unwrap_or_else(|| self.median())
    }

    /// How large the bulk of the values is.
    pub fn usual_size(&self) -> f64 {
        struct Size(f64);
        self.derived(|| Size(self.median().abs() + self.spread())).0
    }

    /// Moments of the lower and of the upper tail exist below these orders.
    pub fn tail_indices(&self) -> (f64, f64) {
        self.standard.tail_indices()
    }

    /// Moments exist below this order.
    pub fn tail_index(&self) -> f64 {
        let (lower, upper) = self.tail_indices();
        lower.min(upper)
    }

    pub fn mean(&self) -> Option<f64> {
        (self.tail_index() > 1.0).then(|| self.scale * self.standard.mean())
    }

    pub fn variance(&self) -> Option<f64> {
        (self.tail_index() > 2.0).then(|| self.scale.powi(2) * self.standard.variance())
    }

    /// The third and fourth central moments.
    pub fn higher_moments(&self) -> Option<[f64; 2]> {
        let mean = self.mean().filter(|_| self.tail_index() > 4.0)?;
        Some(match self.standard.higher_moments() {
            Some([third, fourth]) => [third * self.scale.powi(3), fourth * self.scale.powi(4)],
            None => [3, 4].map(|order| self.expect(|x| (x - mean).powi(order))),
        })
    }

    /// Whether the law is known to be symmetric about its median.
    pub fn is_symmetric(&self) -> bool {
        self.standard.is_symmetric()
    }

    pub fn is_uniform(&self) -> bool {
        self.standard.is_uniform()
    }

    pub fn is_normal(&self) -> bool {
        self.standard.is_normal()
    }

    /// The point masses, ascending. Shapes that have any are never scaled.
    pub fn atoms(&self) -> &[Node] {
        self.standard.atoms()
    }

    /// Whether the atoms are the whole law.
    pub fn is_discrete(&self) -> bool {
        self.standard.is_discrete()
    }

    /// Whether its sums and quadratures fit well within a frame.
    pub fn is_quick(&self) -> bool {
        self.atoms().len() <= 20_000 && self.kinks().len() <= 3
    }

    /// Where the density is not smooth, or changes its scale.
    pub fn kinks(&self) -> Vec<f64> {
        self.standard.kinks().iter().map(|z| z * self.scale).collect()
    }

    /// The cdf at `x` of the mean of `n` draws, where a formula gives it.
    pub fn cdf_of_mean(&self, n: u32, x: f64) -> Option<Level> {
        self.standard.cdf_of_mean(f64::from(n), x / self.scale)
    }
}
