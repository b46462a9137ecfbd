//! Results as a table, as JSON and as a chart.

use serde_json::json;

use super::standing::Standing;

fn duration(nanos: f64) -> String {
    let (value, unit) = match nanos {
        ..1e3 => (nanos, "ns"),
        1e3..1e6 => (nanos / 1e3, "µs"),
        _ => (nanos / 1e6, "ms"),
    };
    format!("{} {unit}", three_figures(value))
}

pub fn three_figures(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

/// A race's target, if it has one, and whether its median missed it.
fn target_of(standing: &Standing) -> String {
    let Some(target) = standing.entry().target else { return String::new() };
    let rounded = (target * 100.0).round() / 100.0;
    if standing.ratio() < target { format!("{rounded} MISSED") } else { rounded.to_string() }
}

fn spread_of(standing: &Standing) -> String {
    if standing.runs == 1 {
        return String::new();
    }
    format!("{} to {}", three_figures(standing.lowest_ratio), three_figures(standing.highest_ratio))
}

/// In Markdown, with its columns lined up.
pub fn table(standings: &[Standing], scene: &str) -> String {
    let head =
        ["race", "peer", "time of one", "voxrt", "peer", "ratio", "spread", "target", "note"];
    let mut rows = vec![head.map(String::from)];
    for standing in standings {
        let race = &standing.median;
        let remark = if standing.entry().is_synthetic { " (synthetic)" } else { "" };
        rows.push([
            format!("{}{remark}", race.name),
            race.peer.clone(),
            race.item.into(),
            duration(race.times.ours),
            duration(race.times.peer),
            three_figures(race.ratio()),
            spread_of(standing),
            target_of(standing),
            race.note.clone(),
        ]);
    }
    let widths: [usize; 9] = std::array::from_fn(|column| {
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

pub fn json(standings: &[Standing]) -> String {
    let entry = |standing: &Standing| {
        let race = &standing.median;
        json!({
            "name": race.name,
            "peer": race.peer,
            "ours_ns": race.times.ours,
            "peer_ns": race.times.peer,
            "ratio": race.ratio(),
            "lowest_ratio": standing.lowest_ratio,
            "highest_ratio": standing.highest_ratio,
            "runs": standing.runs,
            "synthetic": standing.entry().is_synthetic,
            "per": race.item,
            "note": race.note,
        })
    };
    let races: Vec<_> = standings.iter().map(entry).collect();
    json!({ "simd": voxrt::Simd::detect().name(), "races": races }).to_string()
}
