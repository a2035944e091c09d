//! A scene as a TikZ picture, for `\input`. It needs no package but tikz, and takes the document's fonts.

use super::geometry::thinned;
use super::scene::{Ink, Item, Scene};
use super::{tex, text};
use crate::figure::Point;

/// A CSS pixel in TeX's big points.
const PIXEL: f64 = 0.75;
/// LaTeX's own fonts come in these sizes, and it warns of any other.
const TYPE_SIZES: [f64; 12] = [5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 10.95, 12.0, 14.4, 17.28, 20.74, 24.88];

/// The layout knows the widths of one font only, so a line that comes out wider in the document's is narrowed.
const OPENING: &str = r"% From Concentration Lab. Put \usepackage{tikz} in the preamble, and \input this file.
\begin{tikzpicture}[x=0.75bp,y=-0.75bp,line join=round,every node/.style={anchor=base west,inner sep=0,outer sep=0}]
\def\labtext#1#2#3{\fontsize{#1}{#1}\selectfont\sbox0{#3}\ifdim\wd0>#2bp\resizebox{#2bp}{\height}{\usebox0}\else\usebox0\fi}
\def\labletter#1{\ifdefined\Umathchar#1\else?\fi}
";

pub fn as_tikz(scene: &Scene, width: f64, height: f64) -> String {
    let (mut colours, mut body) =
        (Vec::new(), format!("\\useasboundingbox (0,0) rectangle ({width},{height});\n"));
    for (item, Ink { rgb, opacity }) in &scene.items {
        let number = colours.iter().position(|known| known == rgb).unwrap_or(colours.len());
        colours.extend((number == colours.len()).then_some(*rgb));
        let faded = if *opacity < 1.0 { format!(",opacity={}", short(*opacity, 3)) } else { String::new() };
        body += &command(item, &format!("lab{number}{faded}"));
    }
    let define = |(number, rgb)| format!("\\definecolor{{lab{number}}}{{HTML}}{{{rgb:06X}}}\n");
    let colours: String = colours.iter().enumerate().map(define).collect();
    format!("{OPENING}{colours}{body}\\end{{tikzpicture}}%\n")
}

fn command(item: &Item, ink: &str) -> String {
    match item {
        Item::Path { points, .. } | Item::Polygon(points) if points.len() < 2 => String::new(),
        Item::Path { points, width } => {
            format!("\\draw[{ink},line width={}bp] {};\n", short(width * PIXEL, 2), polyline(points))
        }
        Item::Polygon(points) => format!("\\fill[{ink}] {}--cycle;\n", polyline(points)),
        Item::Box(r) => {
            format!("\\fill[{ink}] {} rectangle {};\n", place((r.left, r.top)), place((r.right, r.bottom)))
        }
        Item::Disc { centre, radius } => {
            format!("\\fill[{ink}] {} circle[radius={}];\n", place(*centre), short(*radius, 2))
        }
        Item::Text { text, .. } if text.to_string().trim().is_empty() => String::new(),
        Item::Text { text, at: (x, y), size, upright } => {
            // From the middle of the line to its base.
            let drop = 0.33 * size;
            let (at, turn) = if *upright { ((x + drop, *y), ",rotate=90") } else { ((*x, y + drop), "") };
            let points = TYPE_SIZES.into_iter().rfind(|points| *points <= 1.02 * size * PIXEL);
            let (points, room) =
                (points.unwrap_or(TYPE_SIZES[0]), text::widest(std::slice::from_ref(text), *size));
            let (room, words) = (short((room + 0.2 * size) * PIXEL, 1), tex::set(text));
            format!("\\node[{ink}{turn}] at {} {{\\labtext{{{points}}}{{{room}}}{{{words}}}}};\n", place(at))
        }
    }
}

fn short(x: f64, decimals: i32) -> f64 {
    (x * 10f64.powi(decimals)).round() / 10f64.powi(decimals) + 0.0
}

fn place((x, y): Point) -> String {
    format!("({},{})", short(x, 2), short(y, 2))
}

fn polyline(points: &[Point]) -> String {
    let mut text = place(points[0]);
    for point in &thinned(points)[1..] {
        // TeX reads lines of limited length.
        text += if text.len() - text.rfind('\n').unwrap_or(0) > 100 { "\n--" } else { "--" };
        text += &place(*point);
    }
    text
}
