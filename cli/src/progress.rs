//! What goes to standard error: notes, and on a terminal, progress bars.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints a line to standard error, if anyone is still reading it.
pub fn note(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}

/// One stage of a command. It spins until it is told how much there is to do.
pub struct Stage {
    bar: ProgressBar,
    start: Instant,
}

impl Stage {
    pub fn begin(name: &'static str) -> Self {
        let bar = ProgressBar::no_length().with_prefix(name).with_finish(ProgressFinish::AndClear);
        bar.set_style(style("{prefix:>10.cyan.bold} {spinner} {elapsed}"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(80));
        }
        Self { bar, start: Instant::now() }
    }

    pub fn reach(&self, done: usize, total: usize) {
        if self.bar.length().is_none() {
            self.bar.set_style(style("{prefix:>10.cyan.bold} [{bar:40}] {pos}/{len}"));
        }
        self.bar.set_length(total as u64);
        self.bar.set_position(done as u64);
    }

    /// Ends the stage, and gives the milliseconds that it took.
    pub fn end(self) -> f64 {
        let ms = self.start.elapsed().as_micros() as f64 / 1000.0;
        self.bar.finish_and_clear();
        note(format_args!("{:>10} took {ms:.1} ms", self.bar.prefix()));
        ms
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid").progress_chars("=> ")
}
