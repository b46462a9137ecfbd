//! Tests of the C prefix, as a user meets it: moved elsewhere, and from outside the checkout.

use std::env::consts::OS;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use xshell::{TempDir, cmd};

use crate::dist_c;
use crate::tools::Tools;

pub const WARNINGS: [&str; 6] =
    ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror"];
/// What the first program prints, apart from its meshes.
const FIRST_OUTPUT: [&str; 3] = [
    "torch: 1, block light: 12, sky light: 15",
    "player at 0.500 0.000 4.5",
    "ground at y = -1, 1.62 below the eye",
];

/// A temporary folder with a copy of the prefix and of the C examples.
struct Desk<'a> {
    tools: &'a Tools,
    folder: TempDir,
}

pub fn test(tools: &Tools) -> Result<()> {
    if OS != "linux" {
        return tools.skip("the C tests, whose tools are those of Linux");
    }
    for (program, package) in [
        ("cc", "gcc"),
        ("c++", "g++"),
        ("pkg-config", "pkg-config"),
        ("cmake", "cmake"),
        ("make", "make"),
    ] {
        if tools.program(program, &[package], "the C tests")?.is_none() {
            return Ok(());
        }
    }
    let (sh, built) = (&tools.sh, dist_c::build(tools)?);
    let desk = Desk { tools, folder: sh.create_temp_dir()? };
    let (prefix, examples) = (desk.path("prefix"), tools.root.join("examples/c"));
    cmd!(sh, "cp -a {built} {prefix}").run()?;
    cmd!(sh, "cp -a {examples}/.").arg(desk.folder.path()).run()?;
    desk.exports()?;
    desk.manual()?;
    let _folder = sh.push_dir(desk.folder.path());
    let _packages = sh.push_env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig"));
    let _libraries = sh.push_env("LD_LIBRARY_PATH", prefix.join("lib"));
    desk.header()?;
    desk.first_program()?;
    desk.saving_program()?;
    desk.beside_another_rust_library()?;
    desk.suite()?;
    desk.cmake()
}

impl Desk<'_> {
    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn flags(&self, package: &str) -> Result<Vec<String>> {
        let flags = cmd!(self.tools.sh, "pkg-config --cflags --libs {package}").read()?;
        Ok(flags.split_whitespace().map(String::from).collect())
    }

    fn exports(&self) -> Result<()> {
        let (sh, lib) = (&self.tools.sh, self.path("prefix/lib"));
        for (library, kind) in [("libvoxrt.so", "--dynamic"), ("libvoxrt.a", "--extern-only")] {
            let listing = cmd!(sh, "nm --defined-only {kind} {lib}/{library}").read()?;
            let mut names =
                Vec::from_iter(listing.lines().filter_map(|line| line.split(' ').nth(2)));
            names.sort_unstable();
            ensure!(names == dist_c::functions(self.tools)?, "{library} exports {names:?}");
        }
        let dynamic = cmd!(sh, "readelf --dynamic {lib}/libvoxrt.so").read()?;
        let soname = format!("[libvoxrt.so.{}]", crate::dist_c::ABI);
        ensure!(dynamic.contains(&soname), "the SONAME is not {soname}");
        Ok(())
    }

    /// Each piece of C or C++ in the manual is cut from a program that the tests run.
    fn manual(&self) -> Result<()> {
        let sh = &self.tools.sh;
        let squeezed = |text: &str| String::from_iter(text.split_whitespace());
        let mut sources = String::new();
        for folder in ["examples/c", "examples/c/client", "examples/cpp", "ffi/tests/c"] {
            for path in sh.read_dir(folder)?.into_iter().filter(|path| path.is_file()) {
                sources += &squeezed(&sh.read_file(path)?);
            }
        }
        let mut pages = sh.read_dir("docs")?;
        pages.extend(sh.read_dir(".")?);
        for page in pages.iter().filter(|path| path.extension().is_some_and(|kind| kind == "md")) {
            let text = sh.read_file(page)?;
            for code in ["c", "cpp", "cmake"].iter().flat_map(|kind| fenced(&text, kind)) {
                ensure!(
                    sources.contains(&squeezed(code)),
                    "no example has this, of {page:?}:\n{code}"
                );
            }
        }
        Ok(())
    }

    fn header(&self) -> Result<()> {
        let header = "prefix/include/voxrt.h";
        for [compiler, language, standard] in [["cc", "c", "c99"], ["c++", "c++", "c++17"]] {
            cmd!(self.tools.sh, "{compiler} -x {language} -std={standard} -fsyntax-only {header}")
                .args(WARNINGS)
                .arg("-Wpadded")
                .run()?;
        }
        Ok(())
    }

    fn run_first(&self, program: &str) -> Result<()> {
        let printed = cmd!(self.tools.sh, "{program}").read()?;
        let has_all = FIRST_OUTPUT.iter().all(|line| printed.contains(line));
        ensure!(
            has_all && printed.matches("section").count() == 17,
            "{program} printed:\n{printed}"
        );
        Ok(())
    }

    /// Builds it by each of the tutorial's own commands.
    fn first_program(&self) -> Result<()> {
        let sh = &self.tools.sh;
        let tutorial = sh.read_file(self.tools.root.join("docs/c.md"))?;
        let lines =
            fenced(&tutorial, "sh").flat_map(str::lines).filter(|line| line.starts_with("cc "));
        let mut is_shared = Vec::new();
        for line in lines {
            cmd!(sh, "sh -c {line}").run()?;
            self.run_first("./first")?;
            is_shared.push(cmd!(sh, "readelf --dynamic first").read()?.contains("libvoxrt"));
        }
        ensure!(is_shared == [true, false], "the tutorial must link once shared and once static");
        let flags = cmd!(sh, "pkg-config --static --cflags --libs voxrt").read()?;
        cmd!(sh, "cc -static first.c -o first")
            .args(flags.split_whitespace())
            .ignore_stderr()
            .run()?;
        self.run_first("./first")
    }

    /// Its second run finds what the first has built.
    fn saving_program(&self) -> Result<()> {
        let (sh, flags) = (&self.tools.sh, self.flags("voxrt")?);
        cmd!(sh, "cc -std=c99 saving.c {flags...} -o saving").args(WARNINGS).run()?;
        for y in [100, 101] {
            let printed = cmd!(sh, "./saving").read()?;
            let expected = format!("a lamp at y = {y}\na new collider for section 0 6 0");
            ensure!(printed == expected, "saving printed:\n{printed}");
        }
        Ok(())
    }

    /// Neither Rust's own symbols nor SQLite's clash with those of a host.
    fn beside_another_rust_library(&self) -> Result<()> {
        let sh = &self.tools.sh;
        sh.write_file(
            "other.rs",
            "#[no_mangle] pub extern \"C\" fn sqlite3_open_v2() { println!(\"{:?}\", vec![1]) }",
        )?;
        {
            // The toolchain may depend on the folder.
            let (_root, desk) = (sh.push_dir(&self.tools.root), self.folder.path());
            cmd!(sh, "rustc --crate-type staticlib {desk}/other.rs --out-dir {desk}").run()?;
        }
        let flags = self.flags("voxrt-static")?;
        cmd!(sh, "cc first.c -u sqlite3_open_v2 libother.a {flags...} -o both").run()?;
        self.run_first("./both")
    }

    fn suite(&self) -> Result<()> {
        let sh = &self.tools.sh;
        let mut sources = sh.read_dir(self.tools.root.join("ffi/tests/c"))?;
        sources.retain(|path| path.extension().is_some_and(|kind| kind == "c"));
        // The tests of the guest play against the host's library.
        let compile = |output: &str, packages: [&str; 2], more: &[&str]| -> Result<()> {
            let sources = &sources;
            let flags = [self.flags(packages[0])?, self.flags(packages[1])?].concat();
            let compile =
                cmd!(sh, "cc -std=c99 -g -Wall -Wextra -Werror {more...} {sources...} {flags...}");
            Ok(compile.args(["-o", output]).quiet().run()?)
        };
        compile(
            "sanitised",
            ["voxrt-static", "voxrt-host-static"],
            &["-fsanitize=address,undefined", "-fno-sanitize-recover=all"],
        )?;
        cmd!(sh, "./sanitised").run()?;
        if let Some(valgrind) =
            self.tools.program("valgrind", &["valgrind"], "the C tests under Valgrind")?
        {
            compile("plain", ["voxrt", "voxrt-host"], &[])?;
            cmd!(sh, "{valgrind} --quiet --error-exitcode=1 --leak-check=full ./plain").run()?;
        }
        Ok(())
    }

    fn cmake(&self) -> Result<()> {
        let (sh, prefix) = (&self.tools.sh, self.path("prefix"));
        let warnings = format!("-DCMAKE_C_FLAGS=-O2 {}", WARNINGS.join(" "));
        cmd!(sh, "cmake -S . -B build -DCMAKE_PREFIX_PATH={prefix} -DBUILD_CLIENT=OFF {warnings}")
            .ignore_stdout()
            .run()?;
        cmd!(sh, "cmake --build build").ignore_stdout().run()?;
        self.run_first("build/first")
    }
}

/// The contents of a page's code blocks in one language.
fn fenced<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}
