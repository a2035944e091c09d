use super::{Build, Family, StandardLaw, Tilted, place};
use crate::input::{Param, Signature};
use crate::numeric::Level;
use crate::numeric::binomial::Window;
use crate::numeric::special::{beta_cdf, beta_quantile, ln_beta, ln_gamma};

const fn exponent(name: &'static str, label: &'static str) -> Param {
    Param::real(name, label, 2.0, 1e-3, 1e7).slides_log(0.1, 100.0)
}

pub const ENTRY: Family = Family {
    signature: Signature::new(
        "beta",
        "Beta",
        &[exponent("a", "Pull towards 1"), exponent("b", "Pull towards 0")],
    ),
    build: Build::Numbers(|args| place(0.0, 1.0, Beta { a: args[0], b: args[1] })),
};

struct Beta {
    a: f64,
    b: f64,
}

impl Beta {
    /// For λ > 0 the tilted law is a mixture of Beta(a + k, b), weighted by the terms of Kummer's series.
    fn tilted_upwards(&self, lambda: f64) -> Tilted {
        let Self { a, b } = *self;
        let slack = lambda - a - b - 1.0;
        let mode =
            (0.5 * (slack + (slack * slack + 4.0 * (lambda * a - a - b)).max(0.0).sqrt())).max(0.0).ceil();
        let terms =
            Window::around(mode as u32, u32::MAX, 1e-17, |k| lambda * (a + k) / ((a + b + k) * (k + 1.0)));
        let ln_term = mode * lambda.ln() - ln_gamma(mode + 1.0) + ln_beta(a + mode, b) - ln_beta(a, b);
        let ln_mgf = ln_term - terms.masses[(mode as u32 - terms.first) as usize].ln();
        let part = |k: u32| Self { a: a + f64::from(k), b };
        let mean = terms.expect(|k| part(k).mean());
        let variance = terms.expect(|k| part(k).variance() + (part(k).mean() - mean).powi(2));
        Tilted { psi: ln_mgf - lambda * self.mean(), shift: mean - self.mean(), variance }
    }
}

impl StandardLaw for Beta {
    fn support(&self) -> (f64, f64) {
        (0.0, 1.0)
    }
    fn cdf(&self, z: f64) -> Level {
        beta_cdf(self.a, self.b, Level::below(z))
    }
    fn quantile(&self, level: Level) -> f64 {
        beta_quantile(self.a, self.b, level).below
    }
    fn mean(&self) -> f64 {
        self.a / (self.a + self.b)
    }
    fn variance(&self) -> f64 {
        let total = self.a + self.b;
        self.a * self.b / (total * total * (total + 1.0))
    }
    /// A strong tilt of a narrow beta leaves the nodes of quadrature behind.
    fn tilted(&self, lambda: f64) -> Option<Tilted> {
        let (total, size) = (self.a + self.b, lambda.abs());
        let strong = size * self.variance().sqrt() > 10.0 || size > 0.5 * total;
        (total > 50.0 && strong && size < 100.0 * total).then(|| {
            if lambda > 0.0 {
                return self.tilted_upwards(size);
            }
            let mirrored = Self { a: self.b, b: self.a }.tilted_upwards(size);
            Tilted { shift: -mirrored.shift, ..mirrored }
        })
    }
    /// With small exponents the quantile function crosses the middle almost at a jump.
    fn kinks(&self) -> Vec<f64> {
        if self.a.min(self.b) < 1.0 { vec![0.5] } else { Vec::new() }
    }
    fn is_symmetric(&self) -> bool {
        self.a == self.b
    }
    fn is_uniform(&self) -> bool {
        self.a == 1.0 && self.b == 1.0
    }
}
