//! Files that people have, each with its right result.

use serde_json::Value;

use crate::{Desk, root};

#[test_with::path(../shared/files)]
#[test]
fn every_file_gives_its_expected_result() {
    let path = |name: &Value| {
        root().join("../shared/files").join(name.as_str().unwrap()).display().to_string()
    };
    let cases = std::fs::read(path(&"expected.json".into())).unwrap();
    let desk = Desk::new();
    for case in serde_json::from_slice::<Vec<Value>>(&cases).unwrap() {
        let input = path(&case["input"]);
        let more = Vec::from_iter(case["args"].as_array().unwrap().iter().flat_map(Value::as_str));
        let run = desk.run(&[&["mesh", &input, "--json"], &more[..]].concat());
        let found: Value = serde_json::from_str(&run.out).unwrap();
        if !run.is_success || !case["error"].is_null() {
            let words = case["error"].as_str().or(case["or_error"].as_str()).unwrap_or("\0");
            assert!(words.split('|').any(|word| run.err.contains(word)), "{input}: {found}");
            continue;
        }
        assert!(case["blocks"].is_null() || found["blocks"] == case["blocks"], "{input}: {found}");
        assert!(found["skipped_chunks"][0].is_null(), "{input}: {found}");
        assert_eq!(found["unknown_blocks"][0].is_null(), case["unknown_blocks"].is_null());
        if !case["same_mesh_as"].is_null() {
            let twin = desk.json(&["mesh", &path(&case["same_mesh_as"])]);
            assert_eq!(found["mesh_hash"], twin["mesh_hash"], "{input}");
        }
        if let Some(expected) = case["relight"].as_object() {
            let found = desk.json(&["relight", &input]);
            expected.iter().for_each(|(key, value)| assert_eq!(&found[key], value, "{input}"));
        }
    }
}

#[test_with::path(../shared/files)]
#[test]
fn relight_says_why_it_compares_no_cell() {
    let world = root().join("../shared/files/made/starlight-sky/vanilla").display().to_string();
    let run = Desk::new().run(&["relight", &world]);
    assert!(run.is_success && run.err.contains("has eight lit neighbours"), "{}", run.err);
}
