//! `travel check`.

use crate::run::{FORMATS, sample, travel, travel_in};

#[test]
fn samples_are_valid() {
    for format in FORMATS {
        assert_eq!(
            travel(&format!("check {format}"), sample(format).0).output(),
            ""
        );
        assert_eq!(
            travel(&format!("check {format} --kattis"), sample(format).0).code,
            Some(42)
        );
    }
    assert_eq!(travel("check p5557", "1\n1\n1\n1 0 0\n").output(), "");
    assert_eq!(
        travel("check fixpoint --zero-based", "2\n0 1\n").output(),
        ""
    );
}

#[test]
fn each_violation_is_named_with_its_position() {
    let cases = [
        ("plain", "2 1\r\n2 1\r\n1 5\r\n", ":1:4:", "carriage return"),
        ("plain", "2 1\n2 1\n1 5", ":3:4:", "the end of the file"),
        (
            "plain",
            "2 1\n2 1\n1 5\n\n",
            ":4:1:",
            "expected the end of the file",
        ),
        ("plain", "2 1\n2  1\n1 5\n", ":2:3:", "found a space"),
        ("plain", "2 1\n2 1 \n1 5\n", ":2:4:", "found a space"),
        ("plain", "2 1\n2\t1\n1 5\n", ":2:2:", "tab"),
        ("plain", "2 1\n2\n1\n1 5\n", ":2:2:", "expected a space"),
        ("plain", "2 1\n2 1\n1 05\n", ":3:3:", "leading zero"),
        ("plain", "2 1\n2 1\n1 00\n", ":3:3:", "leading zero"),
        ("plain", "2 1\n2 1\n1 +5\n", ":3:3:", "`+5`"),
        ("plain", "2 1\n2 1\n1 1e3\n", ":3:3:", "expected `1000`"),
        ("plain", "2 1\n2 1\n1 5.0\n", ":3:3:", "`5.0`"),
        ("plain", "2 1\n2 1\n1 5^1\n", ":3:3:", "`5^1`"),
        (
            "plain",
            "\u{feff}2 1\n2 1\n1 5\n",
            ":1:1:",
            "byte order mark",
        ),
        ("plain", "Sample\n2 1\n2 1\n1 5\n", ":1:1:", "`Sample`"),
        (
            "plain",
            "2 1\n2 1\n1 1000000001\n",
            ":3:3:",
            "to 1000000000",
        ),
        ("plain", "2 1\n2 1\n1 10^100\n", ":3:3:", "to 1000000000"),
        ("plain", "2 0\n2 1\n", ":1:3:", "from 1 to 200000"),
        ("plain", "200001 1\n", ":1:1:", "to 200000"),
        ("p5557", "400001\n", ":1:1:", "to 400000"),
        ("p5557", "1\n1\n300001\n", ":3:1:", "to 300000"),
        ("p5557", "1\n1\n1\n1 1 1000000001\n", ":4:5:", "t2"),
        ("fixpoint", "500001\n", ":1:1:", "to 500000"),
        ("fixpoint", "3\n2 3 2\n", ":2:5:", "at least 3"),
        ("plain --max-t 4", "2 1\n2 1\n1 5\n", ":3:3:", "to 4"),
        ("plain --max-n 1", "2 1\n2 1\n1 5\n", ":1:1:", "to 1"),
    ];
    for (arguments, input, position, cause) in cases {
        travel(&format!("check {arguments}"), input).refuses(1, &[position, cause]);
        travel(&format!("check {arguments} --kattis"), input).refuses(43, &[position]);
    }
    assert_eq!(
        travel("check plain --max-t 1e18", "2 1\n2 1\n1 1000000001\n").output(),
        ""
    );
}

#[test]
fn a_limit_holds_deep_inside_a_large_file() {
    let rows = "1 7\n".repeat(5000);
    travel(
        "check plain --max-t 7",
        format!("1 10001\n1\n{rows}1 8\n{rows}"),
    )
    .refuses(1, &[":5003:3:"]);
}

#[test]
fn every_file_is_checked_and_a_missing_one_is_not_called_invalid() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("a", "1\n2\n"), ("b", "1\n1\n"), ("c", "1\n1")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let ran = travel_in(folder.path(), "check fixpoint a b c");
    ran.refuses(1, &["a:2:1", "c:2:2"]);
    assert_eq!(ran.stderr.lines().count(), 2);
    travel_in(folder.path(), "check fixpoint --kattis b d").refuses(1, &["cannot open d"]);
}
