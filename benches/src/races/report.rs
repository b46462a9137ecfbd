//! Results as a table, as JSON and as a chart.

use serde_json::json;

use super::race::Race;

/// The ratio that each race must reach.
const TARGETS: &[(&str, f64)] = &[
    ("mesh-geometry", 4.0),
    ("mesh-terrain", 3.0),
    ("mesh-lit", 1.75),
    ("mesh-true", 5.0),
    ("mesh-true-bgm", 1.5),
    ("mesh-triangles", 70.0),
    ("mesh-triangles-host", 60.0),
    ("mesh-checkerboard-bgm", 1.0),
    ("mesh-wasm", 20.0),
    ("light-first", 2.5),
    ("light-torch", 3.0),
    ("light-busy", 2.5),
    ("light-crater", 2.5),
    ("light-roof", 4.0),
    ("move-walk", 4.0),
    ("move-real", 5.0),
    ("ray", 3.0),
    ("open-world", 1.2),
    ("store-get", 1.3),
    ("store-set", 1.3),
    ("threads", 1.7),
    ("cost-torch", 1.0 / 1.5),
    ("cost-scale", 1.0 / 1.3),
];

fn duration(nanos: f64) -> String {
    let (value, unit) = match nanos {
        ..1e3 => (nanos, "ns"),
        1e3..1e6 => (nanos / 1e3, "µs"),
        _ => (nanos / 1e6, "ms"),
    };
    format!("{} {unit}", three_figures(value))
}

fn three_figures(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

/// A race's target, if it has one, and whether it was missed.
fn target_of(race: &Race) -> String {
    let Some(&(_, target)) = TARGETS.iter().find(|(name, _)| *name == race.name) else {
        return String::new();
    };
    let rounded = (target * 100.0).round() / 100.0;
    if race.ratio() < target { format!("{rounded} MISSED") } else { rounded.to_string() }
}

/// In Markdown, with its columns lined up.
pub fn table(races: &[Race], scene: &str) -> String {
    let head = ["race", "peer", "time of one", "voxrt", "peer", "ratio", "target", "note"];
    let mut rows = vec![head.map(String::from)];
    for race in races {
        rows.push([
            race.name.clone(),
            race.peer.clone(),
            race.item.into(),
            duration(race.times.ours),
            duration(race.times.peer),
            three_figures(race.ratio()),
            target_of(race),
            race.note.clone(),
        ]);
    }
    let widths: [usize; 8] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    rows.insert(1, widths.map(|width| "-".repeat(width)));

    let simd = voxrt::Simd::detect().name();
    let mut text = format!("Scene: {scene}. SIMD: {simd}. Ratio: the peer's time over ours.\n\n");
    for row in rows {
        for (cell, width) in row.iter().zip(widths) {
            text += &format!("| {cell:width$} ");
        }
        text += "|\n";
    }
    text
}

pub fn json(races: &[Race]) -> String {
    let entry = |race: &Race| {
        json!({
            "name": race.name,
            "peer": race.peer,
            "ours_ns": race.times.ours,
            "peer_ns": race.times.peer,
            "ratio": race.ratio(),
            "per": race.item,
            "note": race.note,
        })
    };
    let races: Vec<_> = races.iter().map(entry).collect();
    json!({ "simd": voxrt::Simd::detect().name(), "races": races }).to_string()
}

/// The height of a race's row in the chart.
const ROW_HEIGHT: usize = 22;

/// Where a ratio lies across the chart.
fn x_of(ratio: f64) -> f64 {
    500.0 + 140.0 * ratio.clamp(0.3, 300.0).log10()
}

/// A bar for each race against another library, on a scale of powers of ten.
pub fn chart(races: &[Race]) -> String {
    let is_against_itself = |race: &Race| race.name.starts_with("cost-") || race.name == "threads";
    let races: Vec<_> = races.iter().filter(|race| !is_against_itself(race)).collect();
    let bottom = 40 + ROW_HEIGHT * races.len();
    let mut marks = Vec::from([1.0, 10.0, 100.0].map(|ratio| grid_line(ratio, bottom)));
    for (row, race) in races.into_iter().enumerate() {
        marks.push(bar(race, 52 + ROW_HEIGHT * row));
    }
    let marks = marks.join("\n");
    let height = bottom + 10;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 {height}" font-family="sans-serif" font-size="13" fill="#1c2128"><title>How many times faster voxrt is than each peer</title>
<rect width="900" height="{height}" fill="#fff"/><text x="12" y="22" font-weight="bold">How many times faster voxrt is</text>
{marks}
</svg>
"##
    )
}

fn grid_line(ratio: f64, bottom: usize) -> String {
    let x = x_of(ratio);
    let line = format!(r##"<path d="M{x} 30V{bottom}" stroke="#c8ccd2"/>"##);
    format!(r##"{line}<text x="{x}" y="22" text-anchor="middle" fill="#59606b">{ratio}×</text>"##)
}

/// A race's names, its bar and its ratio, on the baseline `y`.
fn bar(race: &Race, y: usize) -> String {
    let peer = race.peer.replace('&', "&amp;").replace('<', "&lt;");
    let left = x_of(race.ratio()).min(x_of(1.0));
    let width = (x_of(race.ratio()) - x_of(1.0)).abs();
    let top = y - 12;
    let colour = if race.ratio() < 1.0 { "#c4552d" } else { "#2f7d5b" };
    let label_x = left + width + 6.0;
    [
        format!(r#"<text x="12" y="{y}">{}</text>"#, race.name),
        format!(r##"<text x="185" y="{y}" fill="#59606b">{peer}</text>"##),
        format!(
            r#"<rect x="{left:.1}" y="{top}" width="{width:.1}" height="15" fill="{colour}"/>"#
        ),
        format!(r#"<text x="{label_x:.1}" y="{y}">{}×</text>"#, three_figures(race.ratio())),
    ]
    .concat()
}
