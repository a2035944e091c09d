//! The jumps of a monotone function, found by bisection.

type Point = (f64, f64);

/// A half with this share of the change holds a jump worth following, whatever the other half holds.
const DOMINANT: f64 = 0.9;

/// Which points may be tried.
#[derive(Clone, Copy)]
pub enum Grain {
    /// Decimals of so many significant digits. A jump at 0.08 is then found at 0.08, not beside it.
    Digits(i32),
    Whole,
}

/// How closely to look.
#[derive(Clone, Copy)]
pub struct Staircase {
    pub grain: Grain,
    /// How often a stretch may be halved with both halves searched. It then yields up to 2 ^ `forks` jumps.
    pub forks: u32,
}

impl Staircase {
    /// Points of `f` at all the ascending `grid`, and just before and after the jumps between.
    /// Each is a true value, so neighbours that differ still enclose any jumps too dense to be found.
    pub fn points(self, grid: &[f64], f: impl Fn(f64) -> f64) -> Vec<Point> {
        let mut points: Vec<Point> = Vec::new();
        for &x in grid {
            let end = (x, f(x));
            if let Some(&start) = points.last() {
                self.search(start, end, &f, &mut points);
            }
            points.push(end);
        }
        points.dedup();
        points
    }

    fn search(self, mut from: Point, mut to: Point, f: &dyn Fn(f64) -> f64, found: &mut Vec<Point>) {
        let per_unit = match self.grain {
            Grain::Digits(digits) => 10f64.powi(digits - to.0.abs().log10().ceil().max(-290.0) as i32),
            Grain::Whole => 1.0,
        };
        while (to.1 - from.1).abs() > 0.0 {
            let x = (0.5 * (from.0 + to.0) * per_unit).round() / per_unit;
            if x <= from.0 || x >= to.0 {
                return found.extend([from, to]);
            }
            let middle = (x, f(x));
            let share = (middle.1 - from.1) / (to.1 - from.1);
            if share != 0.0 && share != 1.0 && self.forks > 0 {
                let finer = Self { forks: self.forks - 1, ..self };
                found.push(from);
                finer.search(from, middle, f, found);
                found.push(middle);
                finer.search(middle, to, f, found);
                return found.push(to);
            } else if share >= DOMINANT {
                to = middle;
            } else if share <= 1.0 - DOMINANT {
                from = middle;
            } else {
                return found.extend([from, to]);
            }
        }
    }
}
