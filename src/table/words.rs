//! What the words in a row say about it: that it is a header, a summary, or nobody's.

use super::rows::Row;

/// How much a row's label looks like that of a summary.
#[derive(Clone, Copy, PartialEq)]
pub enum Likeness {
    /// "Class average", "Total:", "Points Possible".
    Sure,
    /// "Average of section A", but also "Total Energies".
    Likely,
    /// "Max" and "SD" are also a student and a state.
    Slight,
}

const SUMMARY: &str = "total totals subtotal sum mean means average averages avg median stdev stddev std deviation variance \
    minimum maximum quartile percentile summe gesamt insgesamt gesamtergebnis mittelwert durchschnitt \
    gesamtdurchschnitt klassendurchschnitt standardabweichung moyenne somme médiane promedio mediana \
    média totale totaal gemiddelde gemiddeld 合計 平均 合计 总计";
/// These have other meanings when they stand alone.
const AMBIGUOUS: &str = "max min n count sd se mode range high low highest lowest all overall points possible weight weights weighting of \
    out dev error media date due pass passed failed rate students full top best worst perfect suma anzahl";
/// These only go with others.
const FILLER: &str = "class course group grand sub standard st the score scores mark marks grade grades value number \
    pts available générale général general de la classe";

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Summary,
    Ambiguous,
    Filler,
    Other,
}

/// The words of summaries. Every row of a large table is looked up, so they are grouped by length and initial.
pub struct SummaryWords(Vec<Vec<(&'static [u8], Word)>>);

impl SummaryWords {
    fn bucket(word: &[u8]) -> usize {
        word.len() % 32 * 32 + usize::from(word[0]) % 32
    }

    pub fn new() -> Self {
        let mut buckets = vec![Vec::new(); 32 * 32];
        for (words, kind) in [(SUMMARY, Word::Summary), (AMBIGUOUS, Word::Ambiguous), (FILLER, Word::Filler)]
        {
            for word in words.split(' ').map(str::as_bytes) {
                buckets[Self::bucket(word)].push((word, kind));
            }
        }
        Self(buckets)
    }

    fn classify(&self, word: &[u8]) -> Word {
        let found = self.0[Self::bucket(word)].iter().find(|(known, _)| known.eq_ignore_ascii_case(word));
        found.map_or(Word::Other, |&(_, kind)| kind)
    }

    pub fn likeness(&self, label: &str) -> Option<Likeness> {
        let (mut counts, mut first, mut last) = ([0; 4], Word::Other, Word::Other);
        for word in label.as_bytes().split(|&byte| !is_of_letter(byte)).filter(|word| !word.is_empty()) {
            last = self.classify(word);
            first = if counts == [0; 4] { last } else { first };
            counts[last as usize] += 1;
        }
        // "N12" and "Mean 3" may be codes.
        let has_digits = || label.bytes().any(|byte| byte.is_ascii_digit());
        let [summary, ambiguous, _, other] = counts;
        match (summary, ambiguous, other) {
            // "Low, Max" is how a gradebook writes a name.
            (1.., _, 0) | (_, 2.., 0) if label.contains(',') && !has_digits() => Some(Likeness::Likely),
            (1.., _, 0) | (_, 2.., 0) if !has_digits() => Some(Likeness::Sure),
            (1.., 1.., 0) => Some(Likeness::Sure),
            _ if first == Word::Summary || last == Word::Summary => Some(Likeness::Likely),
            (1.., ..) => Some(Likeness::Slight),
            (_, 1, 0) if !has_digits() => Some(Likeness::Slight),
            _ => None,
        }
    }
}

/// Whatever is beyond ASCII counts as a letter.
pub fn is_of_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

/// Whether a column so called says who or what each row is, such as "Student ID".
pub fn names_the_rows(name: &str) -> bool {
    const NOUNS: [&str; 19] = [
        "id",
        "name",
        "names",
        "surname",
        "student",
        "students",
        "pupil",
        "learner",
        "participant",
        "subject",
        "respondent",
        "candidate",
        "username",
        "email",
        "country",
        "nr",
        "nom",
        "naam",
        "nombre",
    ];
    const OTHERS: [&str; 7] = ["", "first", "last", "sis", "user", "number", "no"];
    let is_among = |known: &[&str], word: &str| known.iter().any(|each| word.eq_ignore_ascii_case(each));
    let mut words = name.split([' ', '_', '.', '-']);
    words.clone().any(|word| is_among(&NOUNS, word))
        && words.all(|word| is_among(&NOUNS, word) || is_among(&OTHERS, word))
}

/// The stand-ins with which a teacher tries out Canvas, Blackboard, Brightspace and Qualtrics.
pub fn is_trial(row: &Row) -> bool {
    const NAMES: [&str; 6] =
        ["student, test", "test student", "teststudent", "zzstudent", "survey preview", "survey test"];
    const ENDING: &[u8] = b"_previewuser";
    row.cells().take(4).any(|cell| {
        cell.as_bytes()
            .last_chunk::<{ ENDING.len() }>()
            .is_some_and(|end| end[0] == b'_' && end.eq_ignore_ascii_case(ENDING))
            || NAMES.iter().any(|name| cell.eq_ignore_ascii_case(name))
    })
}

/// Where Qualtrics exports numbers for words, only this column tells a trial from a response.
pub const CHANNEL: &str = "DistributionChannel";

pub fn is_trial_channel(cell: &str) -> bool {
    matches!(cell, "preview" | "test")
}

/// The last row of the header that Qualtrics writes.
pub fn ends_a_header(row: &Row) -> bool {
    row.cell(0).contains("\"ImportId\"") || row.cell(0).contains("'ImportId'")
}
