//! A line of text in LaTeX. Every character is translated, so nothing that was typed can become a command.

use crate::figure::{Face, Rich};

/// Each word is a character and its TeX. All are LaTeX's own, in any of its font encodings.
const IN_TEXT: &str = r#"#\# $\$ %\% &\& _\_ {\{ }\} ^\^{} ~\~{} "{\ttfamily\char34} `{`} '{'} -{-} ,{,} ‐{-} ‑{-} –{--} —{---} ‘{`} ’{'} “{``} ”{''} …\dots{} §\S{} £\pounds{} €\texteuro{} ¡{!`} ¿{?`}"#;
const IN_MATHS: &str = r"\\backslash << >> || −- ×\times ·\cdot ⋅\cdot ÷\div ±\pm ∓\mp ≈\approx ≤\le ≥\ge ≠\ne ≡\equiv ∼\sim ≃\simeq ≪\ll ≫\gg ∝\propto ∞\infty √\surd ✓\surd ✗\times ∑\sum ∏\prod ∫\int ∂\partial ∇\nabla ∈\in ∉\notin ⊂\subset ⊆\subseteq ∪\cup ∩\cap ∧\wedge ∨\vee ∀\forall ∃\exists ∅\emptyset ‖\| ∣\mid ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil ⟨\langle ⟩\rangle ‹\langle ›\rangle ←\leftarrow →\rightarrow ↑\uparrow ↓\downarrow ↔\leftrightarrow ⇒\Rightarrow ↦\mapsto •\bullet ∘\circ ∗* ⋯\cdots ℓ\ell ½\frac12 ⅓\frac13 ⅔\frac23 ¼\frac14 ¾\frac34 ⅛\frac18 ŵ\hat{w} α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu µ\mu ν\nu ξ\xi οo π\pi ρ\rho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega";
const RAISED: &str =
    r"⁰0 ¹1 ²2 ³3 ⁴4 ⁵5 ⁶6 ⁷7 ⁸8 ⁹9 ⁻- ⁺+ ⁽( ⁾) ⁱi ʲj ᵏk ᵐm ⁿn ᵖp ᵗt ˣx ′\prime ″\prime\prime °\circ";
const LOWERED: &str = "₀0 ₁1 ₂2 ₃3 ₄4 ₅5 ₆6 ₇7 ₈8 ₉9 ₋- ₊+ ₐa ₑe ₕh ᵢi ⱼj ₖk ₗl ₘm ₙn ₚp ₛs ₜt ₓx";
/// These go over the character before them.
const ACCENTS: &str = "\u{302}\\hat \u{303}\\tilde \u{304}\\bar \u{305}\\bar";
/// The Latin letters that LaTeX's default encoding cannot set.
const RARE_LETTERS: &str = "ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ";
const FUNCTIONS: [&str; 7] = ["ln", "log", "exp", "max", "min", "sup", "Var"];

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Text,
    Maths,
    Raised,
    Lowered,
}

pub fn set(line: &Rich) -> String {
    let mut tex = String::new();
    for runs in line.0.chunk_by(|a, b| a.face == b.face) {
        let text: String = runs.iter().map(|run| run.text.as_str()).collect();
        tex += &match runs[0].face {
            Face::Plain => joined(&tokens(&text, Mode::Text)),
            Face::Bold => format!("{{\\bfseries\\boldmath{{}}{}}}", joined(&tokens(&text, Mode::Text))),
            Face::Maths | Face::Displayed => joined(&tokens(&text, Mode::Maths)),
        };
    }
    tex.trim_end().into()
}

fn look_up(table: &'static str, c: char) -> Option<&'static str> {
    table.split(' ').find_map(|word| word.strip_prefix(c))
}

/// Each character's TeX and the mode that it needs. Letters, digits and plain signs take the `usual` one.
fn tokens(text: &str, usual: Mode) -> Vec<(Mode, String)> {
    let (mut tokens, mut rest) = (Vec::<(Mode, String)>::new(), text);
    while let Some(c) = rest.chars().next() {
        if let Some(name) = FUNCTIONS.iter().find(|name| usual == Mode::Maths && rest.starts_with(**name)) {
            tokens.push((usual, format!("\\mathop{{\\mathrm{{{name}}}}}\\nolimits")));
            rest = &rest[name.len()..];
            continue;
        }
        rest = &rest[c.len_utf8()..];
        if let Some((accent, (mode, under))) = look_up(ACCENTS, c).zip(tokens.last_mut()) {
            (*under, *mode) = match *mode {
                Mode::Text => (format!("{accent}{{\\mbox{{{under}}}}}"), Mode::Maths),
                mode => (format!("{accent}{{{under}}}"), mode),
            };
        } else if usual == Mode::Maths && c == ' ' && !rest.is_empty() && !tokens.is_empty() {
            // TeX spaces the signs of a formula itself.
            let follows_word = tokens
                .last()
                .is_some_and(|last| last.1.ends_with(char::is_alphanumeric) && last.1.len() == 1);
            tokens.extend(
                (follows_word && rest.starts_with(char::is_alphanumeric)).then(|| (usual, "\\,".into())),
            );
        } else {
            tokens.push(token(c, rest, usual));
        }
    }
    tokens
}

fn token(c: char, rest: &str, usual: Mode) -> (Mode, String) {
    // Only before their like do these make a ligature.
    let is_plain = "-,'".contains(c) && !rest.starts_with(c);
    let tables =
        [(Mode::Text, IN_TEXT), (Mode::Maths, IN_MATHS), (Mode::Raised, RAISED), (Mode::Lowered, LOWERED)];
    match tables.into_iter().find_map(|(mode, table)| Some((mode, look_up(table, c)?))) {
        Some((mode, tex)) if !is_plain => (mode, tex.into()),
        _ if c == '\u{2003}' => (Mode::Text, "\\quad{}".into()),
        _ if c.is_whitespace() || c.is_control() => (Mode::Text, " ".into()),
        // In a formula, a comma between digits takes no space, and a prime is a script.
        _ if c == '\'' || (c == ',' && rest.starts_with(|c: char| c.is_ascii_digit())) => {
            (Mode::Text, c.into())
        }
        _ if c.is_ascii() => (usual, c.into()),
        _ if ('À'..='ſ').contains(&c) && !RARE_LETTERS.contains(c) => (Mode::Text, c.into()),
        _ => (Mode::Text, format!("\\labletter{{{c}}}")),
    }
}

fn joined(tokens: &[(Mode, String)]) -> String {
    let mut tex = String::new();
    for stretch in tokens.chunk_by(|a, b| (a.0 == Mode::Text) == (b.0 == Mode::Text)) {
        let fence = if stretch[0].0 == Mode::Text { "" } else { "$" };
        let mut previous = Mode::Text;
        tex += fence;
        for group in stretch.chunk_by(|a, b| a.0 == b.0) {
            // A space ends the name of a command.
            let spaced =
                |token: &(Mode, String)| match token.1.ends_with(char::is_alphabetic) && token.1.len() > 2 {
                    true => format!("{} ", token.1),
                    false => token.1.clone(),
                };
            let (mode, inner): (_, String) = (group[0].0, group.iter().map(spaced).collect());
            // A letter takes only one script of each kind.
            let base = if previous == Mode::Maths { "" } else { "{}" };
            tex += &match mode {
                Mode::Text | Mode::Maths => inner,
                Mode::Raised => format!("{base}^{{{inner}}}"),
                Mode::Lowered => format!("{base}_{{{inner}}}"),
            };
            previous = mode;
        }
        tex += fence;
    }
    tex
}
