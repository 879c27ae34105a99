//! Checks the imports of each part of `src` against docs/architecture.md. Tests within the source are exempt.

use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::Visit;
use syn::{Attribute, ItemFn, ItemMod, ItemUse, UseTree};

/// Each part of `src`, and the others that it may use besides `english` and `problem`.
const MAY_USE: [(&str, &[&str]); 13] = [
    ("imaging", &[]),
    ("vision", &["imaging"]),
    ("games", &["imaging", "vision"]),
    ("device", &["imaging"]),
    ("bot", &["imaging", "vision", "games", "device"]),
    ("store", &["imaging", "vision", "games", "device"]),
    ("practice", &["imaging", "games", "device"]),
    ("extras", &["imaging"]),
    ("app", &["imaging", "vision", "games", "device", "bot", "store", "practice"]),
    ("messages", &["imaging", "games", "device", "bot", "store", "app"]),
    ("gui", &["imaging", "vision", "games", "device", "bot", "store", "app", "messages"]),
    ("web", &["imaging", "games", "messages"]),
    ("cli", &["imaging", "vision", "games", "device", "bot", "store", "practice", "extras", "app", "messages", "gui"]),
];

/// The paths that a file imports or spells out, such as `std::fs::File`.
#[derive(Default)]
struct Imports(Vec<String>);

impl Imports {
    fn of(source: &str) -> Vec<String> {
        let mut imports = Self::default();
        imports.visit_file(&syn::parse_file(source).unwrap());
        imports.0
    }

    fn add(&mut self, prefix: &str, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => self.add(&format!("{prefix}{}::", path.ident), &path.tree),
            UseTree::Group(group) => group.items.iter().for_each(|item| self.add(prefix, item)),
            UseTree::Name(name) => self.0.push(format!("{prefix}{}", name.ident)),
            UseTree::Rename(rename) => self.0.push(format!("{prefix}{}", rename.ident)),
            UseTree::Glob(_) => self.0.push(format!("{prefix}*")),
        }
    }
}

impl Visit<'_> for Imports {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add("", &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect::<Vec<_>>().join("::"));
        syn::visit::visit_path(self, path);
    }

    /// `Explain` would have to be imported for it, but a prelude or a glob could hide that.
    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        if call.method == "problem" {
            self.0.push("crate::messages::Explain".to_owned());
        }
        syn::visit::visit_expr_method_call(self, call);
    }

    fn visit_item_mod(&mut self, module: &ItemMod) {
        if module.ident != "tests" {
            syn::visit::visit_item_mod(self, module);
        }
    }

    fn visit_item_fn(&mut self, function: &ItemFn) {
        if !function.attrs.iter().any(|attribute: &Attribute| attribute.path().is_ident("test")) {
            syn::visit::visit_item_fn(self, function);
        }
    }
}

fn source_files(folder: &Path) -> Vec<PathBuf> {
    let is_test = |path: &PathBuf| path.file_stem().is_some_and(|name| name == "tests" || name == "stand_in");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| !is_test(path));
    paths.flat_map(|path| if path.is_dir() { source_files(&path) } else { vec![path] }).collect()
}

#[track_caller]
fn assert_imports(part: &str, is_allowed: impl Fn(&str) -> bool) {
    for file in source_files(&Path::new("src").join(part)) {
        for import in Imports::of(&fs::read_to_string(&file).unwrap()) {
            assert!(is_allowed(&import), "{} uses {import}", file.display());
        }
    }
}

#[track_caller]
fn assert_never_imports(part: &str, banned: &[&str]) {
    assert_imports(part, |import| !banned.iter().any(|banned| import.starts_with(banned)));
}

#[test]
fn imports_are_found_in_groups_and_in_code_but_not_in_comments() {
    let source = "// crate::gui\nuse std::{fs, io::Read as R};\nfn f() { crate::cli::run() }\nmod tests { use a::b; }";
    assert_eq!(Imports::of(source), ["std::fs", "std::io::Read", "crate::cli::run"]);
    assert_eq!(Imports::of("fn f() { 1.problem() }"), ["crate::messages::Explain"]);
}

#[test]
fn each_part_uses_only_those_below_it() {
    for (part, allowed) in MAY_USE {
        assert_imports(part, |import| {
            let used = import.strip_prefix("crate::").and_then(|rest| rest.split("::").next());
            used.is_none_or(|used| [part, "english", "problem"].contains(&used) || allowed.contains(&used))
        });
    }
}

#[test]
fn every_part_has_its_rule() {
    let is_known = |name: &str| {
        ["lib.rs", "main.rs", "english.rs", "problem.rs", "testing"].contains(&name)
            || MAY_USE.iter().any(|rule| rule.0 == name)
    };
    for entry in fs::read_dir("src").unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(is_known(&name), "give src/{name} a home, or a row here and in docs/architecture.md");
    }
}

#[test]
fn what_builds_for_the_web_uses_no_files_threads_or_time() {
    for part in ["imaging", "vision", "games", "web"] {
        assert_never_imports(part, &["std::fs", "std::path", "std::io::stdin", "std::thread", "std::time"]);
    }
}

#[test]
fn the_practice_game_does_not_use_the_reader_that_it_judges() {
    assert_never_imports(
        "practice",
        &["crate::games::Minigames", "crate::games::SceneReader", "crate::games::arrow::Reader"],
    );
}

#[test]
fn the_loop_has_no_input_or_output() {
    let outside =
        ["std::fs", "std::io", "std::net", "std::sync", "std::thread", "std::time::Instant", "std::time::SystemTime"];
    let devices = ["Screen", "Input", "Connection", "Clock", "RealClock"].map(|name| format!("crate::device::{name}"));
    assert_never_imports("bot", &outside);
    assert_never_imports("bot", &devices.each_ref().map(String::as_str));
}
