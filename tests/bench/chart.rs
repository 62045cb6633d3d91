//! The race's ratios as a bar chart.

use crate::race::Row;

const ROW: usize = 17;
const TOP: usize = 40;
const LEFT: f64 = 200.0;
const LONGEST_BAR: f64 = 420.0;

pub fn draw(rows: &[Row]) -> String {
    let unit = LONGEST_BAR
        / rows
            .iter()
            .map(|row| row.times_baseline)
            .fold(1.0, f64::max);
    let (bottom, baseline) = (TOP + ROW * rows.len(), LEFT + unit);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="680" height="{}" font-family="Helvetica, Arial, sans-serif" font-size="12">
<rect width="100%" height="100%" fill="white"/>
<text x="{LEFT}" y="24" font-size="14" font-weight="bold">travel's speed over the baseline's, as whole processes</text>
"##,
        bottom + 30
    );
    for (
        index,
        Row {
            label,
            times_baseline,
            ..
        },
    ) in rows.iter().enumerate()
    {
        let colour = match label.split(' ').next() {
            Some("p5557") => "#c2410c",
            Some("plain") => "#1d6fa5",
            _ => "#667085",
        };
        let (top, width) = (TOP + ROW * index, times_baseline * unit);
        let text = top + 11;
        svg += &format!(
            r#"<text x="{}" y="{text}" text-anchor="end">{label}</text>"#,
            LEFT - 8.0
        );
        svg += &format!(
            r#"<rect x="{LEFT}" y="{top}" width="{width:.0}" height="13" fill="{colour}"/>"#
        );
        svg += &format!(
            "<text x=\"{:.0}\" y=\"{text}\">{times_baseline:.1}x</text>\n",
            LEFT + width + 5.0
        );
    }
    svg + &format!(
        r#"<path d="M{baseline:.0} {TOP}V{}" stroke="black" stroke-dasharray="3"/>
<text x="{baseline:.0}" y="{}" text-anchor="middle">baseline</text>
</svg>
"#,
        bottom + 4,
        bottom + 18
    )
}
