use super::{Build, Family, StandardLaw, Tilted, place, standard};
use crate::input::{Param, Signature, require};
use crate::numeric::Level;
use crate::numeric::special::{normal_cdf, normal_density, normal_quantile};

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "truncated-normal",
        "Truncated normal",
        &[
            Param::location("mu", "Mean before the cut", 0.0),
            Param::scale("sigma", "Standard deviation before the cut"),
            Param::end("a", "Lower end", -1.0),
            Param::end("b", "Upper end", 1.0),
        ],
    ),
    build: Build::Numbers(|args| {
        let (mu, sigma) = (args[0], args[1]);
        let (a, b) = ((args[2] - mu) / sigma, (args[3] - mu) / sigma);
        require(a < b, "the upper end must lie above the lower: b must be greater than a")?;
        let fits = |end: &f64| end.is_infinite() || end.abs() <= 1e15;
        require(args[2..].iter().all(fits), "an end must be from -1e15 to 1e15, or else -inf or inf")?;
        require(
            b - a >= 1e-6,
            "b − a must be at least a millionth of sigma; a uniform law describes a narrower piece",
        )?;
        require(a <= 30.0 && b >= -30.0, "[a, b] must come within 30 standard deviations of mu")?;
        place(mu, sigma, Truncated::new(a, b))
    }),
};

struct Truncated {
    support: (f64, f64),
    from: Level,
    to: Level,
    mean: f64,
    variance: f64,
}

impl Truncated {
    /// The closed forms of the moments cancel on a narrow or a far interval; quadrature does not.
    fn new(a: f64, b: f64) -> Self {
        let shape =
            Self { support: (a, b), from: normal_cdf(a), to: normal_cdf(b), mean: 0.0, variance: 0.0 };
        let rule = standard::by_quantile(&shape, &[]);
        let moment =
            |about: f64, order| rule.iter().map(|node| node.mass * (node.x - about).powi(order)).sum::<f64>();
        let mean = if shape.is_symmetric() { 0.0 } else { moment(0.0, 1) };
        Self { mean, variance: moment(mean, 2), ..shape }
    }
}

impl StandardLaw for Truncated {
    fn support(&self) -> (f64, f64) {
        self.support
    }
    fn cdf(&self, z: f64) -> Level {
        let (at, mass) = (normal_cdf(z), self.from.mass_to(self.to));
        Level { below: self.from.mass_to(at).max(0.0) / mass, above: at.mass_to(self.to).max(0.0) / mass }
    }
    fn quantile(&self, level: Level) -> f64 {
        normal_quantile(self.from.towards(self.to, level))
    }
    fn mean(&self) -> f64 {
        self.mean
    }
    fn variance(&self) -> f64 {
        self.variance
    }
    fn mgf_domain(&self) -> (f64, f64) {
        (f64::NEG_INFINITY, f64::INFINITY)
    }
    /// The tilted law is the normal about λ, cut at the same ends. Towards an open end it outruns the quadrature's nodes.
    fn tilted(&self, lambda: f64) -> Option<Tilted> {
        let (a, b) = (self.support.0 - lambda, self.support.1 - lambda);
        let is_open = if lambda > 0.0 { b } else { a }.is_infinite();
        (is_open && lambda.abs() > 1.0).then(|| {
            let mass = normal_cdf(a).mass_to(normal_cdf(b));
            let edge = |z: f64| if z.is_finite() { z * normal_density(z) } else { 0.0 };
            let push = (normal_density(a) - normal_density(b)) / mass;
            Tilted {
                psi: lambda * (0.5 * lambda - self.mean) + (mass / self.from.mass_to(self.to)).ln(),
                shift: lambda + push - self.mean,
                variance: 1.0 + (edge(a) - edge(b)) / mass - push * push,
            }
        })
    }
    fn far_proxy(&self) -> Option<f64> {
        Some(if (self.support.1 - self.support.0).is_finite() { 0.0 } else { 1.0 })
    }
    fn is_symmetric(&self) -> bool {
        self.support.0 == -self.support.1
    }
}
