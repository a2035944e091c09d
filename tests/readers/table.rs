//! Tables as people save them.

use concentration_lab::table::{Decimal, Table, Values};

fn read_with(text: &str, column: Option<&str>, decimal: Option<Decimal>) -> Result<Values, String> {
    let table = Table::open(text.as_bytes(), column, decimal).map_err(|error| error.to_string())?;
    table.find(column).and_then(|index| table.read(index)).map_err(|error| error.to_string())
}

fn read(text: &str, column: &str) -> Result<Values, String> {
    read_with(text, Some(column).filter(|name| !name.is_empty()), None)
}

#[test]
fn every_spelling_gives_the_same_numbers() {
    let cases = [
        ("name,exam\nAnn,1234.5\nBo,-2\nCy,0.25\n", "exam"),
        ("name;exam\nAnn;1234,5\nBo;-2\nCy;0,25", "exam"),
        ("name;exam\nDoe, Ann;1.234,5\nBo;−2\nCy;0,25", ""),
        ("name\texam\nAnn\t1 234,5\nBo\t-2\nCy\t0,25\n", "exam"),
        ("name,exam\nAnn,\"1,234.5\"\nBo,-2\nCy,.25\n", "exam"),
        ("name,exam\nAnn,\"1234,5\"\nBo,-2\nCy,\"0,25\"\n", "exam"),
        ("\u{feff}exam,name\r\n1'234.5,Ann\r\n-2,Bo\r\n2.5E-1,Cy\r\n", "exam"),
        ("name, Exam \rAnn, 1234.5\rBo, -2\rCy, +0.25\r", " eXAM"),
        ("Marks, spring term\n\nname,exam\nAnn,1234.5\n\n,\nBo,-2\nCy,0.25\n\n", ""),
        ("Marks 2024;\nname;exam\nAnn;1234,5\nBo;-2\nCy;0,25\n", ""),
        ("Exported,2024\nname,exam\nAnn,1234.5\nBo,-2\nCy,0.25\n", "exam"),
        ("sep=;\nname;exam\nAnn;1234,5\nBo;-2\nCy;0,25\n", "exam"),
        ("Ann,1234.5\nBo,-2\nCy,0.25\n", "2"),
        ("Ann,1234.5\nBo,-2\nCy,0.25\n", ""),
        ("1234.5\n-2\n0.25", ""),
        ("1234,5\n-2\n0,25", ""),
        ("Spring term\nexam\n1234,5\n-2,0\n0,25", ""),
        ("exam\n1,234.5\n-2\n0.25", "exam"),
        ("name,2024\nAnn,1234.5\nBo,-2\nCy,0.25\n", ""),
        ("note,exam\n\"two\nlines\",1234.5\na;b,-2\n\"say \"\"so\"\"\",0.25\n", "exam"),
    ];
    for (text, column) in cases {
        assert_eq!(read(text, column).map(|read| read.values), Ok(vec![-2.0, 0.25, 1234.5]), "{text:?}");
    }
}

#[test]
fn empty_and_na_cells_are_counted() {
    let marks = read("name,exam\nAnn,NA\nBo,3\nCy,\nDi,n/a\nEd,3\nFay\nGus,1\n", "exam").unwrap();
    assert_eq!((marks.skipped, marks.dist().as_str()), (4, "data(1,3:2,name=\"exam\")"));
    assert_eq!(read("exam\n3\n\n4\nNA\n5\n\n", "").unwrap().skipped, 2);
}

#[test]
fn what_cannot_be_read_is_refused_with_its_row_and_cause() {
    let cases = [
        (
            "name,exam\nAnn,3\n\nBo,absent\n",
            "exam",
            "row 4 has \"absent\" in \"exam\", which is not a number",
        ),
        ("name,exam\nAnn,absent\nBo,3\nCy,4\n", "", "row 2 has \"absent\""),
        ("exam\n12%\n15%\n", "", "row 2 has \"12%\""),
        ("exam\n#DIV/0!\n1\n", "", "row 2 has \"#DIV/0!\""),
        ("exam\ninf\n1\n", "", "row 2 has \"inf\""),
        ("exam\nabsent\n1\n", "exam", "row 2 has \"absent\""),
        ("exam\n1\ninf\n", "", "row 3 has \"inf\""),
        ("exam\n1.2\n01.02.2024\n", "", "row 3 has \"01.02.2024\""),
        ("name;exam\nAnn;1,234\nBo;987\n", "", "row 2 has \"1,234\", where the mark may"),
        ("name;exam\nAnn;1.234\nBo;987\n", "", "row 2 has \"1.234\", where the mark may"),
        ("name;exam\nAnn;1,5\nBo;2.5\n", "", "row 2 (\"1,5\") has a decimal comma, but row 3 (\"2.5\")"),
        ("1,5\n2,7\n", "", "row 1 has \"1,5\", which may be one number or two"),
        ("name,exam\nAnn,1\nBo,2,5\n", "exam", "row 3 has 3 cells where the table has 2"),
        ("exam,note\n1,a\n2,\"b\n3,c\n", "exam", "row 3 opens a quotation mark"),
        ("name,exam\nAnn,1\nBo,2\nTotal,3\n", "exam", "row 4 is a summary"),
        ("a,b\n1,2\n3,4\n", "", "choose a column; the columns of numbers are: a, b"),
        ("a,b\n1,2\n3,4\n", "c", "no column is named \"c\""),
        ("a,a\n1,2\n3,4\n", "a", "several columns are named"),
        ("exam\nNA\n", "", "holds no numbers"),
        ("3,1,4,1,5", "", "along one row"),
        (" \n", "", "empty"),
        ("PK\u{3}\u{4}\0\0", "", "save it as CSV"),
    ];
    for (text, column, expected) in cases {
        let error = read(text, column).map(|read| read.values).expect_err(text);
        assert!(error.contains(expected), "{text:?}: {error}");
    }
}

#[test]
fn a_doubtful_mark_is_settled_by_the_reader_or_by_another_column() {
    let text = "name;exam\nAnn;1,234\nBo;987\n";
    assert_eq!(read_with(text, None, Some(Decimal::Comma)).unwrap().values, [1.234, 987.0]);
    assert_eq!(read_with(text, None, Some(Decimal::Point)).unwrap().values, [987.0, 1234.0]);
    assert_eq!(read("age;pay\n20,5;1.234\n31;987\n", "pay").unwrap().values, [987.0, 1234.0]);
    let customary = read("name,pay\nAnn,\"1,234\"\nBo,987\n", "pay").unwrap();
    assert_eq!(customary.remark.unwrap(), "\"1,234\" in row 2 is read as 1234.");
}

#[test]
fn a_header_that_may_be_a_value_is_pointed_out() {
    assert!(
        read("exam\nabsent\n1\n", "")
            .unwrap()
            .summary()
            .contains("Row 2 (\"absent\") is taken as the header")
    );
}
