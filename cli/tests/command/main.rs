//! Runs the command as a user does.

mod culling;
mod game_figures;
mod made_up;
mod real_files;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// A file or folder of data from the real game.
fn fixture(name: &str) -> String {
    root().join("../shared/parity").join(name).display().to_string()
}

/// A folder in which the command runs.
struct Desk(tempfile::TempDir);

struct Run {
    is_success: bool,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn run(&self, arguments: &[&str]) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_voxrt"));
        let output = command.args(arguments).current_dir(&self.0).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        assert!(!err.contains("panicked"), "{err}");
        Run { is_success: output.status.success(), out, err }
    }

    #[track_caller]
    fn json(&self, arguments: &[&str]) -> Value {
        let run = self.run(&[arguments, &["--json"]].concat());
        assert!(run.is_success, "{}", run.err);
        serde_json::from_str(&run.out).unwrap()
    }

    #[track_caller]
    fn assert_fails(&self, arguments: &[&str], words: &str) {
        let run = self.run(arguments);
        assert!(!run.is_success && run.err.contains(words), "`{}` lacks `{words}`", run.err);
    }

    /// Has the Khronos validator look at a file.
    #[track_caller]
    fn assert_valid_glb(&self, name: &str) {
        if !root().join("node_modules/gltf-validator").is_dir() {
            return eprintln!("SKIPPED: the glTF validator is absent; `npm ci` installs it");
        }
        let script = root().join("cli/tests/validate-glb.js");
        let output =
            Command::new("node").arg(script).arg(self.0.path().join(name)).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    /// The share of a picture's pixels that pass a test.
    fn share(&self, name: &str, test: impl Fn([i32; 3]) -> bool) -> f64 {
        let file = std::io::Cursor::new(std::fs::read(self.0.path().join(name)).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes.as_chunks::<3>().0;
        pixels.iter().filter(|pixel| test(pixel.map(i32::from))).count() as f64
            / pixels.len() as f64
    }
}
