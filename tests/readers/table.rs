//! Tables as people and programs save them. Choices are written as in `column=exam&skip=2`.

use concentration_lab::table::{
    Choices, ColumnValues, Obstacle, Preview, RowStatus, Separator, Spreadsheet, TableQuestion, TableText,
};

fn choices(said: &str) -> Result<Choices, Obstacle> {
    let mut choices = Choices::default();
    for (key, value) in said.split('&').filter_map(|pair| pair.split_once('=')) {
        choices.set(key, value)?;
    }
    Ok(choices)
}

fn read(text: &str, said: &str) -> Result<ColumnValues, Obstacle> {
    Spreadsheet::open(&TableText::new(text.into())?, &choices(said)?)?.values()
}

fn values(text: &str, said: &str) -> Result<Vec<f64>, Obstacle> {
    read(text, said).map(|read| read.values)
}

/// Reports every case that fails, not only the first.
fn all_give(expected: &[f64], cases: &[(&str, &str)]) {
    let results = cases.iter().map(|(text, said)| (text, said, values(text, said)));
    let wrong: Vec<_> = results
        .filter(|(.., found)| found.as_deref() != Ok(expected))
        .map(|case| format!("{case:?}"))
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

const EXAM: &str = "column=exam";
const MARKS: [f64; 3] = [45.0, 61.0, 72.5];

#[test]
fn every_spelling_gives_the_same_numbers() {
    all_give(
        &[-2.0, 0.25, 1234.5],
        &[
            ("name,exam\nAnn,1234.5\nBo,-2\nCy,0.25\n", EXAM),
            ("name;exam\nAnn;1234,5\nBo;-2\nCy;0,25", EXAM),
            ("name;exam\nDoe, Ann;1.234,5\nBo;−2\nCy;0,25", ""),
            ("name\texam\nAnn\t1 234,5\nBo\t-2\nCy\t0,25\n", EXAM),
            ("name,exam\nAnn,\"1,234.5\"\nBo,-2\nCy,.25\n", EXAM),
            ("name,exam\nAnn,\"1234,5\"\nBo,-2\nCy,\"0,25\"\n", EXAM),
            ("\u{feff}exam,name\r\n1'234.5,Ann\r\n-2,Bo\r\n2.5E-1,Cy\r\n", EXAM),
            ("name, Exam \rAnn, 1234.5\rBo, -2\rCy, +0.25\r", "column= eXAM"),
            ("Marks, spring term\n\nname,exam\nAnn,1234.5\n\n,\nBo,-2\nCy,0.25\n\n", ""),
            ("Marks 2024;\nname;exam\nAnn;1234,5\nBo;-2\nCy;0,25\n", ""),
            ("Exported,2024\nname,exam\nAnn,1234.5\nBo,-2\nCy,0.25\n", EXAM),
            ("sep=;\nname;exam\nAnn;1234,5\nBo;-2\nCy;0,25\n", EXAM),
            ("Ann,1234.5\nBo,-2\nCy,0.25\n", "column=2"),
            ("Ann,1234.5\nBo,-2\nCy,0.25\n", ""),
            ("1234.5\n-2\n0.25", ""),
            ("1234,5\n-2\n0,25", ""),
            ("Spring term\nexam\n1234,5\n-2,0\n0,25", ""),
            ("exam\n1,234.5\n-2\n0.25", EXAM),
            ("exam mark\n1 234.5\n-2\n0.25", ""),
            ("name,2024\nAnn,1234.5\nBo,-2\nCy,0.25\n", ""),
            ("note,exam\n\"two\nlines\",1234.5\na;b,-2\n\"say \"\"so\"\"\",0.25\n", EXAM),
            ("name,pay\nAnn,\"$1,234.50\"\nBo,-$2.00\nCy,$0.25\n", ""),
            ("name,pay\r\nAnn,\"$1,234.50 \"\r\nBo,($2.00)\rCy,$0.25 \r\n\r\n", ""),
            ("name;pay\nAnn;1.234,50 €\nBo;-2,00 €\nCy;0,25 €\n", ""),
            ("pay\n€ 1.234,50\n€ -2,00\n€ 0,25\n", ""),
            ("name;pay\nAnn;kr 1234,50\nBo;kr -2,00\nCy;kr 0,25\n", ""),
        ],
    );
}

#[test]
fn excels_accounting_format_has_its_debts_and_zeros() {
    all_give(&[-5.0, 0.0, 61.0], &[("name,fee\nAnn, $61.00 \nBo, $-   \nCy, $(5.00)\n", "")]);
}

#[test]
fn gradebooks_and_surveys_need_no_editing() {
    all_give(
        &MARKS,
        &[
            // Canvas
            (
                "Student,ID,Section,exam,Score\n,,,Manual Posting,\n    Points Possible,,,100.00,(read only)\n\
                 \"Doe, Ann\",7,A,61,61\n\"Doe, Bo\",8,A,72.5,70\n\"Doe, Di\",5,A,EX,1\n\"Roe, Cy\",9,A,45,45\n\
                 \"Student, Test\",3,A,100,100\n",
                EXAM,
            ),
            // Moodle
            (
                "Last,First,exam\nA,Ann,61\nB,Bo,72.5\nC,Cy,45\nD,Di,Not yet graded\nE,Ed,-\nGroup average,,59.5\nOverall average,,59.5\n",
                EXAM,
            ),
            ("name,exam\nAnn,\"61.00 %\"\nBo,\"72.50 %\"\nCy,\"45.00 %\"\nDi,-\n", EXAM),
            // Blackboard
            (
                "\"Last Name\"\t\"User\"\t\"Exam [Total Pts: 100 Score] |17\"\n\"A\"\t\"a\"\t\"61\"\n\"B\"\t\"b\"\t\"72.5\"\n\
                 \"C\"\t\"c\"\t\"45\"\n\"D\"\t\"d\"\t\"Needs Grading\"\n\"T_PreviewUser\"\t\"t_previewuser\"\t\"99\"\n",
                "",
            ),
            // Brightspace
            ("OrgDefinedId,exam,End-of-Line Indicator\n#101,61,#\n#102,72.5,#\n#103,45,#\n", EXAM),
            // Qualtrics
            (
                "Date,Status,exam\nDate,Type,2024\n\"{\"\"ImportId\"\":\"\"d\"\"}\",x,y\n2024-03-01,Survey Preview,1\n\
                 2024-03-01,IP Address,61\n2024-03-01,IP Address,72.5\n2024-03-01,IP Address,45\n",
                EXAM,
            ),
            (
                "Status,DistributionChannel,exam\n1,preview,1\n0,email,61\n2,test,9\n0,qr,72.5\n0,qr,45\n",
                EXAM,
            ),
            // Google Forms and Classroom
            (
                "Time,exam,Likes\n3/1/2024 10:00,61 / 100,1;2;3\n3/1/2024 10:01,72.5 / 100,2;4\n3/1/2024 10:02,45 / 100,1\n",
                EXAM,
            ),
            (
                "Last,First,exam\nDate,,1-Mar-2024\nPoints,,100\nClass average,,59.5\nA,Ann,61\nB,Bo,72.5\nC,Cy,45\n",
                EXAM,
            ),
            // A lecturer's own sheet
            (
                "name,exam\n,points\nMax points,100\nAnn,61\nMax,72.5\nCy,45\n\nTotal:,178.5\nSD,13.8\nMax,72.5\n,3\n",
                "",
            ),
            ("name,exam\nAnn,61\nBo,72.5\nMax,45\nAverage,59.5\n", ""),
            ("name;note\nAnn;61\nBo;72,5\nCy;45\nMoyenne générale;59,5\n", ""),
            ("name,exam\nWeighting,0.4\nOut of,100\nAnn,61\nBo,72.5\nCy,45\nClass mean (n=3),59.5\n", ""),
            ("exam,remark\n61,Good\n72.5,Above average\n45,Poor\n", ""),
            ("name,exam\nAnn,61\nname,exam\nBo,72.5\nCy,45\n", ""),
            ("id,rating,exam\n7,Good,61\n8,Average,72.5\n9,Poor,45\n", EXAM),
            ("series,exam\n\"Marks, total\",61\n\"Marks, total\",72.5\n\"Marks, total\",45\n", ""),
            (",Term,\nname,exam,quiz\nAnn,61,1\nBo,72.5,2\nCy,45,3\n", "column=2"),
        ],
    );
}

#[test]
fn what_statistical_programs_write_needs_no_editing() {
    all_give(
        &MARKS,
        &[
            // R
            ("\"\",\"exam\"\n\"1\",61\n\"2\",72.5\n\"3\",45\n\"4\",NA\n", EXAM),
            ("\"name\" \"exam\"\n\"1\" \"Ann Doe\" 61\n\"2\" \"\" 72.5\n\"3\" \"Cy\" 45\n", EXAM),
            ("\"exam\"\n\"1\" 61\n\"2\" 72.5\n\"3\" 45\n", EXAM),
            ("\"exam\";\"quiz\"\n\"Ann\";61;5\n\"Bo\";72,5;6\n\"Cy\";45;7\n", "column=2"),
            ("exam\tquiz\nAnn\t61\t5\nBo\t72.5\t6\nCy\t45\t7\n", EXAM),
            ("  exam quiz\n1 61.0    5\n2 72.5    6\n3 45.0    7\n4 <NA>    7\n", EXAM),
            // pandas
            (",0\n0,61.0\n1,72.5\n2,45.0\n", "column=2"),
            (",0,1\n0,61.0,5\n1,72.5,6\n2,45.0,7\n", "column=0"),
            ("| name | exam |\n|:-----|-----:|\n| Ann | 61 |\n| Bo | 72.5 |\n| Cy | 45 |\n", EXAM),
            // NumPy
            (
                "# made by hand\n# quiz exam\n5.0e+00 6.1e+01\n6.0e+00 7.25e+01\n# a note, too\n7.0e+00 4.5e+01\n1 nan\n",
                EXAM,
            ),
            ("# exam\n6.1e+01\n7.25e+01\n4.5e+01\n", EXAM),
            ("# seed 5\n# n = 3\nname,exam\nAnn,61\n#Di,9\nBo,72.5\nCy,45\n", ""),
            ("6.1e+01 5\n7.25e+01 6\n4.5e+01 7\n", "column=1"),
            ("exam quiz\n61,0 5,5\n72,5 6,5\n45,0 7,5\n", EXAM),
            // SAS, SPSS, Stata
            ("id,exam\n1,61\n2,.\n3, \n4,#NULL!\n5,72.5\n6,45\n", EXAM),
            // Separators at the rows' ends, and numbers as names
            ("id,exam\n1,61,\n2,72.5,\n3,45,\n", EXAM),
            ("#,exam\n1,61\n2,72.5\n3,45\n", "column=2"),
            ("student,1,2,3\nAnn,5,61,1\nBo,6,72.5,2\nCy,7,45,3\n", "column=2"),
            ("Student ID,10,20,Total\n7,5,61,66\n8,6,72.5,78.5\n9,7,45,52\n", "column=3"),
            (",Questions,,\nstudent,1,2,3\nAnn,5,61,1\nBo,6,72.5,2\nCy,7,45,3\n", "column=2"),
            ("First,61\nSecond,72.5\nThird,45\n", ""),
            ("Place,2019,2020\nA,1,61\nB,2,72.5\nC,3,45\n", "column=3"),
        ],
    );
    all_give(
        &[0.0, 1.0, 1.0],
        &[("id,ok\n1,TRUE\n2,FALSE\n3,TRUE\n", "column=ok"), ("ok\nTrue\nFalse\nTrue", "")],
    );
}

#[test]
fn what_is_in_doubt_is_asked_and_the_answer_settles_it() {
    let skip =
        |row, word: &str| TableQuestion::Skip { row, word: Some(word.into()).filter(|_| !word.is_empty()) };
    let count = |row| TableQuestion::Count { row };
    let two = |separator, otherwise| TableQuestion::Separator { separator, otherwise };
    let cases: &[(&str, &str, TableQuestion, &str, &[f64])] = &[
        ("name,exam\nAnn,3\n\nBo,absent\n", "", skip(4, "absent"), "skip=4", &[3.0]),
        ("name,exam\nAnn,absent\nBo,3\nCy,Absent\n", "", skip(2, "absent"), "missing=absent", &[3.0]),
        ("exam\n#DIV/0!\n1\n", "", skip(2, "#DIV/0!"), "skip=2", &[1.0]),
        ("exam\n<5\n1\n", "", skip(2, "<5"), "skip=2", &[1.0]),
        ("exam\ninf\n1\n", "", skip(2, "inf"), "skip=2", &[1.0]),
        ("exam\nabsent\n1\n", EXAM, skip(2, "absent"), "skip=2", &[1.0]),
        ("exam\n1.2\n01.02.2024\n", "", skip(3, "01.02.2024"), "skip=3-", &[1.2]),
        ("name;pay\nAnn;zl 61,25\nBo;zl 72,50\nCy;5\n", "", skip(2, ""), "skip=2-3", &[5.0]),
        ("name;pay\nAnn;\u{fffd} 61\nB\u{fffd};7\n", "", skip(2, ""), "skip=2", &[7.0]),
        ("name;exam\nAnn;1,5\nBo;2.5\n", "", skip(3, ""), "skip=3", &[1.5]),
        ("Course,101\nname,exam\nAnn,3\nBo,4\n", "", skip(2, "exam"), "header=2", &[3.0, 4.0]),
        ("name,exam\nAnn,1\nBo,2,5\nCy,3\n", EXAM, count(3), "skip=3", &[1.0, 3.0]),
        ("a b c\n1 2 3\n4 6\n7 8 9\n", "column=b", count(3), "skip=3", &[2.0, 8.0]),
        ("exam\n61%\n0.7\n45%\n", "", count(3), "skip=3", &[45.0, 61.0]),
        ("exam\n6 / 10\n70 / 100\n4 / 10\n", "", count(3), "keep=3", &[4.0, 6.0, 70.0]),
        ("name,exam\nAnn,1\nTotal,1\nBo,2\nTotal,2\n", "", count(3), "skip=3", &[1.0, 2.0]),
        (
            "rating,exam\nGood,1\nAverage,2\nPoor,3\nAverage,4\n",
            "keep=3",
            count(5),
            "keep=5",
            &[1.0, 2.0, 3.0, 4.0],
        ),
        ("firm,pay\nShell,1\nBP,2\nTotal Energies,7\n", "", count(4), "keep=4", &[1.0, 2.0, 7.0]),
        ("name,exam\nAnn,1\nBo,2\nMax,2\n", "", count(4), "skip=4", &[1.0, 2.0]),
        ("name,exam\nAnn,1\nBo,2\nCy,4\n,7\n", "", count(5), "skip=5", &[1.0, 2.0, 4.0]),
        (
            "Student,ID,exam\nPuntos posibles,,9\nAna,7,1\nBo,4,2\nCy,5,4\n",
            EXAM,
            count(2),
            "skip=2",
            &[1.0, 2.0, 4.0],
        ),
        (
            "Sukunimi,Etunimi,exam\nA,a,1\nB,b,2\nC,c,4\nKeskiarvo,,2\n",
            EXAM,
            count(5),
            "skip=5",
            &[1.0, 2.0, 4.0],
        ),
        ("name,exam\nFull marks,9\nAnn,1\nBo,2\n", "", count(2), "skip=2", &[1.0, 2.0]),
        ("name,exam\nAnn,1\nBo,2\nTop score,2\n", "", count(4), "skip=4", &[1.0, 2.0]),
        ("name;exam\nDoe, Ann;1\nLow, Max;2\n", "", count(3), "keep=3", &[1.0, 2.0]),
        ("exam\n5\n6\n7\n8\n26\n", "", count(6), "skip=6", &[5.0, 6.0, 7.0, 8.0]),
        ("a,b\nA,50\nB,60\nC,70\nD,81\nSnitt,65.25\n", "", count(6), "skip=6", &[50.0, 60.0, 70.0, 81.0]),
        ("0\n61.0\n72.5\n45.0\n", "", TableQuestion::Header { row: 1 }, "header=1", &MARKS),
        ("2024\n61\n72.5\n45\n", "", TableQuestion::Header { row: 1 }, "header=1", &MARKS),
        ("name,exam,quiz\nBo,1,2\nDoe, Ann,3,\nCy,4,5\n", "column=quiz", count(3), "skip=3", &[2.0, 5.0]),
        (
            "Kid,5,10,15\nAnn,4,5,6\nBo,1,2,3\n",
            "column=2",
            TableQuestion::Header { row: 1 },
            "header=1",
            &[1.0, 4.0],
        ),
        ("name,exam\nAnn,1\nBo,2\nSpring average mark,7\n", "", count(4), "skip=4", &[1.0, 2.0]),
        ("0\n61\n", "", TableQuestion::Header { row: 1 }, "header=none", &[0.0, 61.0]),
        ("Kid,1,2\nAnn,5,6\nBo,7,8\n", "column=3", TableQuestion::Header { row: 1 }, "header=1", &[6.0, 8.0]),
        (
            "Ann,absent,12\nBo,3,4\n",
            "column=3",
            TableQuestion::Header { row: 1 },
            "header=none",
            &[4.0, 12.0],
        ),
        ("name;exam\nAnn;1,234\nBo;987\n", "", TableQuestion::Decimal, "decimal=comma", &[1.234, 987.0]),
        ("name;exam\nAnn;1.234\nBo;987\n", "", TableQuestion::Decimal, "decimal=comma", &[987.0, 1234.0]),
        ("1,5\n2,7\n", "", two(Separator::Comma, Separator::None), "decimal=comma", &[1.5, 2.7]),
        ("Mass, kg\n1,5\n2,7\n", "", two(Separator::Comma, Separator::None), "separator=none", &[1.5, 2.7]),
        (
            "a b\n61 152\n72 168\n",
            "column=1",
            two(Separator::Spaces, Separator::None),
            "separator=spaces",
            &[61.0, 72.0],
        ),
        (
            "Marks, May\nAnn;1,5\nBo;2,5\n",
            "",
            two(Separator::Semicolon, Separator::Comma),
            "separator=semicolon",
            &[1.5, 2.5],
        ),
        ("a,b\n1,3,71\n2,4,52\n", "column=b", TableQuestion::RowNames, "row-names=yes", &[52.0, 71.0]),
        ("name,exam\nAnn,61,5\nBo,72,5\n", EXAM, TableQuestion::RowNames, "row-names=no", &[61.0, 72.0]),
        ("exam\tnote\n1\t61\t\n2\t72\t\n", EXAM, TableQuestion::RowNames, "row-names=yes", &[61.0, 72.0]),
        ("id,exam\n7,61%\n9,45%\n", "", TableQuestion::Column, EXAM, &[45.0, 61.0]),
        ("id,grade\n7,A\n9,B\n", "", TableQuestion::Column, "column=id", &[7.0, 9.0]),
        ("age,mass\n7,61 kg\n9,45 kg\n", "", TableQuestion::Column, "column=age", &[7.0, 9.0]),
    ];
    let mut wrong = Vec::new();
    for (text, said, question, answer, expected) in cases {
        let (asked, answered) = (values(text, said), values(text, &format!("{said}&{answer}")));
        if !asked.as_ref().is_err_and(|stop| stop.question.as_ref() == Some(question))
            || answered.as_deref() != Ok(expected)
        {
            wrong.push(format!("{text:?}: {asked:?}, then {answered:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_refusal_names_its_row_and_cause() {
    let (wide, long) = (",".repeat(3000) + "1\n", "1".repeat(1_000_001));
    let cases = [
        ("name,exam\nAnn,3\n\nBo,absent\n", EXAM, "row 4 has \"absent\" in \"exam\", which is not a number"),
        (
            "note,exam\n\"a\nb\",3\nBo,x\nCy,y",
            EXAM,
            "row 4 has \"x\" in \"exam\", which is not a number (2 rows",
        ),
        ("name;exam\nAnn;1,5\nBo;2.5\n", "", "row 2 (\"1,5\") has a decimal comma, but row 3 (\"2.5\")"),
        ("name,exam\nAnn,1\nBo,2,5\nCy,3", EXAM, "row 3 has 3 cells where the table has 2"),
        ("exam,note\n1,a\n2,\"b\n3,c\n", EXAM, "row 3 opens a quotation mark"),
        ("a,b\n1,2\n3,4\n", "", "choose a column; the columns of numbers are: a, b"),
        ("a,b\n1,2\n3,4\n", "column=c", "no column is named \"c\""),
        ("a,a\n1,2\n3,4\n", "column=a", "several columns are named"),
        ("a,Pr\u{fffd}fung\nx,2\n", "column=Prüfung", "the header is not UTF-8"),
        ("pay\n61\u{fffd}500\n", "", "which is not UTF-8"),
        ("x\0\n\0y\0\n\0", "", "UTF-16 with a byte-order mark"),
        ("exam\nNA\n", "", "holds no numbers"),
        ("name,exam\n", EXAM, "no rows"),
        ("3,1,4,1,5", "", "along one row"),
        (" \n", "", "empty"),
        ("PK\u{3}\u{4}\0\0", "", "save it as CSV"),
        ("version: 1\ntitle: T\n\n# One\nscenario: n=10\n\n5\n", "", "this is a lesson"),
        ("x\n1\n", "header=9", "row 9 is empty"),
        ("x\n1\n", "skip=3-2", "skip=3-2: must be rows' numbers"),
        (&wide, "", "row 1 is past the limit of 2,000 columns"),
        (&long, "", "row 1 is past the limit"),
    ];
    for (text, said, expected) in cases {
        let start = &text[..text.len().min(60)];
        let message = values(text, said).expect_err(start).message;
        assert!(message.contains(expected), "{start:?}: {message}");
    }
}

#[test]
fn a_doubtful_mark_is_settled_by_another_column_or_by_custom() {
    assert_eq!(values("age;pay\n20,5;1.234\n31;987\n", "column=pay"), Ok(vec![987.0, 1234.0]));
    let customary = read("name,pay\nAnn,\"1,234\"\nBo,987\n", "").unwrap();
    assert_eq!(customary.mark_remark.unwrap(), "\"1,234\" in row 2 is read as 1234.");
}

#[test]
fn every_row_that_is_left_out_is_listed_with_its_reason() {
    let text = "Term\nname,exam\nAnn,NA\nBo,3%\nCy,\nDi,n/a\n# late\nEd,3%\nFay,9%\nGus,1%\nMean,2%\n";
    let marks = read(text, "skip=9").unwrap();
    let listed: Vec<_> =
        marks.left_out.iter().map(|group| (group.reason.as_str(), &group.rows[..])).collect();
    let expected: [(&str, &[(u32, u32)]); 5] = [
        ("above the header", &[(1, 1)]),
        ("no value", &[(3, 3), (5, 6)]),
        ("a comment", &[(7, 7)]),
        ("as you asked", &[(9, 9)]),
        ("not an observation (\"Mean\")", &[(11, 11)]),
    ];
    assert_eq!(listed, expected);
    assert_eq!(marks.dist(), "data(1,3:2,name=\"exam\")");
    assert_eq!(marks.summary(), "3 values, from 1 to 3; 7 rows left out. \"3%\" is read as 3.");
    assert_eq!(values(text, "keep=11"), Ok(vec![1.0, 2.0, 3.0, 3.0, 9.0]));
    assert_eq!(read("exam\n3\n\n4\nNA\n5\n\n", "").unwrap().left_out[0].rows, [(3, 3), (5, 5)]);
}

fn preview(text: String, index: Option<usize>, opened: &[u32]) -> Preview {
    let (text, choices) = (TableText::new(text.into()).unwrap(), Choices::default());
    let table = Spreadsheet::open(&text, &choices).unwrap();
    table.preview(index.map(|index| table.read(index).unwrap()).as_ref(), opened)
}

#[test]
fn the_preview_of_a_long_table_has_its_ends_and_what_is_not_counted() {
    let line = |row: u32| if row == 7000 { "Bo,absent\n".into() } else { format!("p{row},{}\n", row % 97) };
    let text = format!("name,exam\n{}Total,9\n", (2..20_000).map(line).collect::<String>());
    let rows = preview(text.clone(), Some(1), &[]).rows;
    let uncounted = rows.iter().filter(|row| row.standing != RowStatus::Counted);
    let uncounted: Vec<_> = uncounted.map(|row| (row.number, row.standing, row.countable)).collect();
    assert_eq!(uncounted, [(7000, RowStatus::Doubtful, false), (20_000, RowStatus::LeftOut, true)]);
    assert!(rows.len() < 20);
    assert_eq!(rows.iter().map(|row| 1 + row.hidden_after).sum::<usize>(), 19_999);
    assert!(preview(text.clone(), Some(1), &[7000]).rows.iter().any(|row| row.cells[0] == "p7050"));
    let unchosen = preview(text, None, &[]);
    assert!(unchosen.goes_on && unchosen.rows.len() < 100 && unchosen.header == Some(1));
}
