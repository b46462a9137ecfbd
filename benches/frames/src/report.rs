//! Results as a table and as JSON.

use serde_json::json;

use crate::calls::Calls;

/// The most that all but one in a thousand updates may take, in ms.
const MOST_FOR_A_CALL: f64 = 6.0;
/// The most that budgeted updates may take in all, over what whole ones do.
const MOST_OVERHEAD: f64 = 1.5;

/// What playing a row has measured.
#[derive(Default)]
pub struct Outcome {
    pub calls: Calls,
    /// The milliseconds that updates with no budget took for the same work, if the calls are updates.
    pub whole_ms: Option<f64>,
    pub note: String,
}

impl Outcome {
    pub fn of(calls: Calls, note: String) -> Self {
        Self { calls, whole_ms: None, note }
    }

    fn overhead(&self) -> Option<f64> {
        Some(self.calls.sum() / self.whole_ms?)
    }

    /// Whether the calls are updates, and have taken too long.
    fn misses_budget(&self) -> bool {
        let is_late = self.calls.percentile(0.999) > MOST_FOR_A_CALL;
        self.overhead().is_some_and(|overhead| is_late || overhead > MOST_OVERHEAD)
    }
}

pub struct Row {
    pub name: &'static str,
    pub scale: u8,
    pub outcome: Outcome,
}

/// In Markdown.
pub fn table(rows: &[Row]) -> String {
    let mut text = String::from(
        "Processor times in ms. \"Over whole\" is their sum over that of updates with no budget.\n\n\
         | row                  | size |  calls |  99.9% | longest |      sum | over whole | note\n\
         |----------------------|-----:|-------:|-------:|--------:|---------:|-----------:|---\n",
    );
    for Row { name, scale, outcome } in rows {
        let Outcome { calls, note, .. } = outcome;
        let overhead = outcome.overhead().map(|times| format!("{times:.2}")).unwrap_or_default();
        let verdict = if outcome.misses_budget() { "MISSED. " } else { "" };
        text += &format!(
            "| {name:20} | {:>4} | {:6} | {:6.2} | {:7.2} | {:8.1} | {overhead:>10} | {verdict}{note}\n",
            format!("×{scale}"),
            calls.count(),
            calls.percentile(0.999),
            calls.percentile(1.0),
            calls.sum(),
        );
    }
    text
}

pub fn json(rows: &[Row]) -> String {
    let entry = |Row { name, scale, outcome }: &Row| {
        json!({
            "name": name,
            "scale": scale,
            "calls": outcome.calls.count(),
            "p999_ms": outcome.calls.percentile(0.999),
            "longest_ms": outcome.calls.percentile(1.0),
            "sum_ms": outcome.calls.sum(),
            "whole_ms": outcome.whole_ms,
            "missed": outcome.misses_budget(),
            "note": outcome.note,
        })
    };
    json!({ "rows": rows.iter().map(entry).collect::<Vec<_>>() }).to_string()
}
