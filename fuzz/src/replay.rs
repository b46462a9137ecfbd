//! Runs each target on its seeds, and on the inputs in `kept/` that once found a fault.

use std::fs;
use std::path::Path;

macro_rules! replay {
    ($($target:ident)*) => {
        const TARGETS: &[&str] = &[$(stringify!($target)),*];
        $(#[test]
        fn $target() {
            inputs(stringify!($target)).iter().for_each(|input| crate::$target(input));
        })*
    };
}

replay!(
    block_names body_bytes c_calls down_messages edits job_bytes packs records regions
    resources result_bytes save_file schem section_bytes up_messages updates vox
    clip_bytes litematic mcedit structure_nbt old_chunks patches zips from_guest from_host
);

fn folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn inputs(target: &str) -> Vec<Vec<u8>> {
    let kept = fs::read_dir(folder().join("kept").join(target)).into_iter().flatten();
    let kept = kept.map(|file| fs::read(file.unwrap().path()).unwrap());
    crate::seeds::of(target).into_iter().chain(kept).collect()
}

#[test]
fn every_target_is_replayed() {
    assert_eq!(fs::read_dir(folder().join("fuzz_targets")).unwrap().count(), TARGETS.len());
}

#[test]
#[ignore = "it writes the corpus that a fuzzer starts from"]
fn write_corpus() {
    for target in TARGETS {
        let corpus = folder().join("corpus").join(target);
        fs::create_dir_all(&corpus).unwrap();
        for (at, input) in inputs(target).iter().enumerate() {
            fs::write(corpus.join(format!("seed-{at}")), input).unwrap();
        }
    }
}
