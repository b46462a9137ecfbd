//! Results as a chart in SVG.

use super::report::three_figures;
use super::standing::Standing;

/// The height of a job's row.
const ROW_HEIGHT: usize = 22;

/// Where a ratio lies across the chart.
fn x_of(ratio: f64) -> f64 {
    580.0 + 125.0 * ratio.clamp(0.3, 150.0).log10()
}

/// For each job, the race against the peer that comes closest to us.
fn hardest_of_each_job(standings: &[Standing]) -> Vec<(&str, &Standing)> {
    let mut hardest: Vec<(&str, &Standing)> = Vec::new();
    for standing in standings {
        let Some(job) = standing.entry().job else { continue };
        match hardest.iter_mut().find(|(listed, _)| *listed == job) {
            Some((_, held)) if standing.ratio() < held.ratio() => *held = standing,
            Some(_) => {}
            None => hardest.push((job, standing)),
        }
    }
    hardest
}

/// A bar for each job, on a scale of powers of ten.
pub fn chart(standings: &[Standing]) -> String {
    let rows = hardest_of_each_job(standings);
    let bottom = 40 + ROW_HEIGHT * rows.len();
    let mut marks = Vec::from([1.0, 10.0, 100.0].map(|ratio| grid_line(ratio, bottom)));
    for (row, (job, standing)) in rows.into_iter().enumerate() {
        marks.push(bar(job, standing, 52 + ROW_HEIGHT * row));
    }
    let marks = marks.join("\n");
    let height = bottom + 10;
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 {height}" font-family="sans-serif" font-size="13" fill="#1c2128"><title>How many times as fast voxrt is as the strongest peer for each job</title>
<rect width="900" height="{height}" fill="#fff"/><text x="12" y="22" font-weight="bold">How many times as fast voxrt is as the strongest peer</text>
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

/// A job and its peer, the bar and the spread of its runs, and its ratio, on the baseline `y`.
fn bar(job: &str, standing: &Standing, y: usize) -> String {
    let remark = if standing.entry().is_synthetic { " (synthetic)" } else { "" };
    let peer = standing.median.peer.replace('&', "&amp;").replace('<', "&lt;");
    let ratio = standing.ratio();
    let left = x_of(ratio).min(x_of(1.0));
    let width = (x_of(ratio) - x_of(1.0)).abs();
    let top = y - 12;
    let middle = y - 4;
    let colour = if ratio < 1.0 { "#c4552d" } else { "#2f7d5b" };
    let lowest = x_of(standing.lowest_ratio);
    let highest = x_of(standing.highest_ratio);
    let label_x = highest.max(x_of(1.0)) + 6.0;
    [
        format!(r#"<text x="12" y="{y}">{job}{remark}</text>"#),
        format!(r##"<text x="260" y="{y}" fill="#59606b">{peer}</text>"##),
        format!(
            r#"<rect x="{left:.1}" y="{top}" width="{width:.1}" height="15" fill="{colour}"/>"#
        ),
        format!(r##"<path d="M{lowest:.1} {middle}H{highest:.1}" stroke="#1c2128"/>"##),
        format!(r#"<text x="{label_x:.1}" y="{y}">{}×</text>"#, three_figures(ratio)),
    ]
    .concat()
}
