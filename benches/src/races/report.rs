//! Results as a table, as JSON and as a chart.

use serde_json::json;

use super::Race;

/// The ratio that each race must reach.
const TARGETS: [(&str, f64); 17] = [
    ("mesh-geometry", 3.0),
    ("mesh-terrain", 1.8),
    ("mesh-lit", 1.25),
    ("mesh-lit-block-mesh", 8.0),
    ("mesh-true", 4.0),
    ("mesh-triangles", 60.0),
    ("mesh-wasm", 15.0),
    ("light-first", 2.0),
    ("light-torch", 3.0),
    ("light-roof", 4.0),
    ("light-torch-voxel-light", 25.0),
    ("move-walk", 4.0),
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

/// In Markdown, with its columns lined up.
pub fn table(races: &[Race], scene: &str) -> String {
    let row = |race: &Race| {
        let target = TARGETS.iter().find(|(name, _)| *name == race.name).map(|&(_, target)| {
            format!(
                "{}{}",
                (target * 100.0).round() / 100.0,
                if race.ratio() < target { " MISSED" } else { "" }
            )
        });
        let ([ours, theirs], ratio) = (race.times.map(duration), three_figures(race.ratio()));
        let Race { name, peer, note, .. } = race.clone();
        [name, peer, race.item.into(), ours, theirs, ratio, target.unwrap_or_default(), note]
    };
    let head = ["race", "peer", "time of one", "voxrt", "peer", "ratio", "target", "note"];
    let rows: Vec<_> = [head.map(String::from)].into_iter().chain(races.iter().map(row)).collect();
    let widths: [usize; 8] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; 8]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("| {cell:width$} "));
        cells.collect::<String>() + "|\n"
    };
    let (rule, simd) = (widths.map(|width| "-".repeat(width)), voxrt::Simd::detect().name());
    let lines: String = [&rows[0], &rule].into_iter().chain(&rows[1..]).map(line).collect();
    format!("Scene: {scene}. SIMD: {simd}. Ratio: the peer's time over ours.\n\n{lines}")
}

pub fn json(races: &[Race]) -> String {
    let entry = |race: &Race| {
        let Race { name, peer, item, times: [ours, theirs], note } = race;
        json!({ "name": name, "peer": peer, "ours_ns": ours, "peer_ns": theirs, "ratio": race.ratio(), "per": item, "note": note })
    };
    json!({ "simd": voxrt::Simd::detect().name(), "races": races.iter().map(entry).collect::<Vec<_>>() }).to_string()
}

/// A bar for each race against another library, on a scale of powers of ten.
pub fn chart(races: &[Race]) -> String {
    let races: Vec<_> =
        races.iter().filter(|r| !r.name.starts_with("cost-") && r.name != "threads").collect();
    let (x_of, bottom) =
        (|ratio: f64| 500.0 + 140.0 * ratio.clamp(0.3, 300.0).log10(), 40 + 22 * races.len());
    let rules = [1.0, 10.0, 100.0].map(|ratio| {
        let x = x_of(ratio);
        format!(r##"<path d="M{x} 30V{bottom}" stroke="#c8ccd2"/><text x="{x}" y="22" text-anchor="middle" fill="#59606b">{ratio}×</text>"##)
    });
    let bars = (0..).zip(races).map(|(row, race)| {
        let (y, end, ratio) = (52 + 22 * row, x_of(race.ratio()), three_figures(race.ratio()));
        let (left, width) = (end.min(x_of(1.0)), (end - x_of(1.0)).abs());
        let colour = if race.ratio() < 1.0 { "#c4552d" } else { "#2f7d5b" };
        format!(
            r##"<text x="12" y="{y}">{}</text><text x="185" y="{y}" fill="#59606b">{}</text><rect x="{left:.1}" y="{}" width="{width:.1}" height="15" fill="{colour}"/><text x="{:.1}" y="{y}">{ratio}×</text>"##,
            race.name, race.peer.replace('&', "&amp;").replace('<', "&lt;"), y - 12, left + width + 6.0,
        )
    });
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 {0}" font-family="sans-serif" font-size="13" fill="#1c2128"><title>How many times faster voxrt is than each peer</title>
<rect width="900" height="{0}" fill="#fff"/><text x="12" y="22" font-weight="bold">How many times faster voxrt is</text>
{1}
</svg>
"##,
        bottom + 10,
        rules.into_iter().chain(bars).collect::<Vec<_>>().join("\n"),
    )
}
