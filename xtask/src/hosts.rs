//! The hosts in other languages, each of which must print what its twin in Rust prints.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, OS};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, cmd};

use crate::dist_c;
use crate::tools::Tools;

const PYTHON_TOOLS: [&str; 4] = ["mypy==1.18.2", "pytest==8.4.2", "ruff==0.14.5", "types-cffi"];
/// Other people's readers of the schematics that we write.
const PYTHON_READERS: [&str; 2] = ["litemapy==0.11.0b0", "nbtlib==2.0.4"];

/// For each world at hand, its arguments and what Rust prints for it.
struct Expected(Vec<(Option<PathBuf>, String)>);

impl Expected {
    fn new(tools: &Tools) -> Result<Self> {
        let forest = tools.root.join("../shared/parity/worlds/forest");
        let rust = crate::test::native_programs(tools)?.join("examples/walk");
        let run =
            |world: Option<PathBuf>| Ok((world.clone(), tools.sh.cmd(&rust).args(world).read()?));
        let worlds = [None].into_iter().chain(forest.is_dir().then_some(Some(forest)));
        Ok(Self(worlds.map(run).collect::<Result<_>>()?))
    }

    fn check<'a>(&self, name: &str, host: impl Fn() -> Cmd<'a>) -> Result<()> {
        for (world, expected) in &self.0 {
            let printed = host().args(world).read()?;
            ensure!(
                printed.lines().eq(expected.lines()),
                "{name} printed\n{printed}\nand Rust\n{expected}"
            );
            println!("{name}, as Rust: {}", printed.replace('\n', ", "));
        }
        Ok(())
    }
}

/// The C++ and Python hosts, and the tests that drive the library from Python.
pub fn test(tools: &Tools) -> Result<()> {
    let (prefix, expected) = (dist_c::build(tools)?, Expected::new(tools)?);
    python(tools, &prefix, &expected)?;
    cpp(tools, &expected)
}

/// The Java and C# hosts, and the cost of meshing through C.
pub fn chore(tools: &Tools) -> Result<()> {
    let (sh, prefix, expected) = (&tools.sh, dist_c::build(tools)?, Expected::new(tools)?);
    let folder = prefix.join(if OS == "windows" { "bin" } else { "lib" });
    let library = format!("{DLL_PREFIX}voxrt{DLL_SUFFIX}");

    let has_new_java = |java: &Path| {
        let version = cmd!(sh, "{java} --version").quiet().read().ok()?;
        Some(version.split([' ', '.']).nth(1)?.parse::<u32>().ok()? >= 22)
    };
    let java = match which::which("java") {
        Ok(java) if has_new_java(&java) == Some(true) => java,
        _ => from_conda(tools, "openjdk>=22", "bin/java")?,
    };
    expected.check("Java", || {
        cmd!(sh, "{java} --enable-native-access=ALL-UNNAMED -Djava.library.path={folder} examples/java/Walk.java")
    })?;

    let dotnet =
        which::which("dotnet").or_else(|_| from_conda(tools, "dotnet-sdk", "lib/dotnet/dotnet"))?;
    let out = tools.target.join("csharp");
    let _quiet =
        ["DOTNET_CLI_TELEMETRY_OPTOUT", "DOTNET_NOLOGO"].map(|name| sh.push_env(name, "1"));
    cmd!(sh, "{dotnet} build examples/csharp --disable-build-servers --artifacts-path {out} -o {out}/walk").run()?;
    sh.copy_file(folder.join(&library), out.join("walk"))?;
    expected.check("C#", || cmd!(sh, "{dotnet} {out}/walk/Walk.dll"))?;

    Ok(cmd!(sh, "cargo bench --package voxrt-ffi --bench overhead -- {folder}/{library}").run()?)
}

/// A program of a package from conda-forge, which is installed in the target folder.
fn from_conda(tools: &Tools, package: &str, program: &str) -> Result<PathBuf> {
    let name = Path::new(program).file_name().context("no program")?;
    let prefix = tools.target.join("conda").join(name);
    if !prefix.join(program).exists() {
        let micromamba = which::which("micromamba")
            .with_context(|| format!("install {package}, or micromamba"))?;
        cmd!(
            tools.sh,
            "{micromamba} create --yes --quiet --prefix {prefix} --channel conda-forge {package}"
        )
        .run()?;
    }
    Ok(prefix.join(program))
}

/// The Python of an environment in the target folder, with the host's packages and these others.
pub fn python_with(tools: &Tools, packages: &[&str], purpose: &str) -> Result<Option<PathBuf>> {
    let sh = &tools.sh;
    let Some(system) = tools.program("python3", &["python3", "python3-venv"], purpose)? else {
        return Ok(None);
    };
    let has_venv =
        || cmd!(sh, "{system} -c 'import ensurepip'").quiet().ignore_stderr().run().is_ok();
    if !(has_venv() || tools.install(&["python3-venv"])? && has_venv()) {
        return tools.skip(&format!("{purpose}: Python has no venv")).map(|()| None);
    }
    let environment = tools.target.join("python");
    let python = environment.join(if OS == "windows" { "Scripts/python" } else { "bin/python" });
    if !python.exists() {
        cmd!(sh, "{system} -m venv {environment}").run()?;
    }
    cmd!(sh, "{python} -m pip install --quiet --disable-pip-version-check -r examples/python/requirements.txt")
        .args(PYTHON_TOOLS)
        .args(packages)
        .run()?;
    Ok(Some(python))
}

fn python(tools: &Tools, prefix: &Path, expected: &Expected) -> Result<()> {
    let sh = &tools.sh;
    let Some(python) = python_with(tools, &PYTHON_READERS, "the Python host")? else {
        return Ok(());
    };
    let _prefix = sh.push_env("VOXRT_PREFIX", prefix);
    for check in ["ruff format --check", "ruff check", "mypy", "pytest"] {
        cmd!(sh, "{python} -m").args(check.split(' ')).run()?;
    }
    expected.check("Python", || cmd!(sh, "{python} examples/python/walk.py"))
}

/// Its CMake project pulls in the source tree.
fn cpp(tools: &Tools, expected: &Expected) -> Result<()> {
    let (sh, target) = (&tools.sh, &tools.target);
    for (program, package) in [("c++", "g++"), ("cmake", "cmake"), ("make", "make")] {
        if tools.program(program, &[package], "the C++ host")?.is_none() {
            return Ok(());
        }
    }
    let build = sh.create_temp_dir()?;
    let (build, flags) = (build.path(), "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Wpedantic -Werror");
    cmd!(sh, "cmake -S examples/cpp -B {build} -DVOXRT_TARGET_DIR={target} {flags}")
        .ignore_stdout()
        .run()?;
    cmd!(sh, "cmake --build {build}").ignore_stdout().run()?;
    expected.check("C++", || cmd!(sh, "{build}/walk"))
}
