//! Runs the command as a user does.

mod converting;
mod culling;
mod game_figures;
mod guest;
mod made_up;
mod packs;
mod peoples_files;
mod real_files;
mod textured_glb;
mod textured_picture;
mod with_resources;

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
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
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

    /// The pixels of a picture, row by row.
    fn pixels(&self, name: &str) -> Vec<[i32; 3]> {
        let file = std::io::Cursor::new(self.read(name));
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut bytes).unwrap();
        bytes.as_chunks::<3>().0.iter().map(|pixel| pixel.map(i32::from)).collect()
    }

    /// The share of a picture's pixels that pass a test.
    fn share(&self, name: &str, test: impl Fn([i32; 3]) -> bool) -> f64 {
        let pixels = self.pixels(name);
        pixels.iter().filter(|&&pixel| test(pixel)).count() as f64 / pixels.len() as f64
    }
}
