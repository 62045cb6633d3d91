//! Files as people save and type them give the same answers as clean ones.

use crate::run::{FORMATS, sample, travel};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(bytes)
        .collect()
}

fn forms(text: &str) -> Vec<Vec<u8>> {
    let line_ends = [
        "\r\n", "\r", "\r\r\n", "\n\n", "  \n ", " ", ",\n", "\u{2028}",
    ]
    .map(|end| text.replace('\n', end));
    let spaces = [
        "\t", "\n", ",", ", ", ";", "，", "\u{a0}", "\u{3000}", " +", " 00",
    ]
    .map(|space| text.replace(' ', space));
    let (header, rest) = text.split_once('\n').unwrap();
    let (list, rest) = rest.split_once('\n').unwrap();
    let others = [
        text.trim_end().to_string(),
        format!("{text}\x1a"),
        format!("{}\x1a\r\n", text.trim_end()),
        format!("\u{feff}{text}"),
        format!("{header}\n[{}]\n{rest}", list.replace(' ', ", ")),
        format!("{header}\n{}\n{rest}", list.replacen(' ', "\n", 3)),
        format!("\nSample Input 1\n{text}"),
        format!("### 输入 #1\r\n\r\nCopy\n  text\n{text}"),
    ];
    let texts = line_ends
        .into_iter()
        .chain(spaces)
        .chain(others)
        .map(String::into_bytes);
    texts
        .chain([
            utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
        ])
        .collect()
}

#[test]
fn small_and_large_files_read_alike_in_every_form() {
    for format in FORMATS {
        for text in [
            sample(format).0,
            travel(&format!("gen {format} -n 9000 --seed 1"), "").output(),
        ] {
            let expected = travel(format, &text).output();
            for (index, form) in forms(&text).iter().enumerate() {
                assert!(
                    travel(format, form).output() == expected,
                    "{format}, form {index}"
                );
            }
        }
    }
}

#[test]
fn one_city_is_not_mistaken_for_another_format() {
    assert_eq!(travel("plain", "1\n1\n1\n1\n5\n").output(), "1\n");
    assert_eq!(travel("plain", "1\n0\n1\n").output(), "");
    assert_eq!(travel("p5557", "1 1 1 1 1 1\n").output(), "1\n");
    assert_eq!(travel("fixpoint", "1 1").output(), "1\n");
}
