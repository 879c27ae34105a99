//! `arrowbot teach` on screenshots.

use std::fs;

use crate::common::{Ran, arrowbot};
use crate::zip_file::unzipped;

#[test]
fn steps_are_taught_listed_and_forgotten_and_a_mistake_loses_none() {
    let home = tempfile::tempdir().unwrap();
    let run = |words: &str| Ran::from(arrowbot(home.path()).args(words.split(' ')).output().unwrap());
    run("practice --start-at difficulty --screenshot menu.png").expect(0, "");
    run("practice --screenshot board.png").expect(0, "");
    run("teach --list").expect(0, "No step has been taught");

    run("teach menu.png --tap 210,375").expect(0, "Saved as step 1.").expect(0, "Never teach a button that spends");
    run("teach menu.png --tap 60,370").expect(0, "That is step 1 already.");
    run("teach menu.png --tap 210,430").expect(0, "Step 1 fits this screen too").expect(0, "--forget 2");
    for (words, message) in [
        ("menu.png --tap 420,10", "outside the picture, which is 420×860 pixels"),
        ("menu.png --tap -3,10", "outside the picture"),
        ("menu.png --tap 210,680", "that place is blank"),
        ("menu.png --tap 210", "such as 225,937"),
        ("board.png --tap 210,760", "this screen shows a board"),
        ("--forget 9", "there is no step 9"),
    ] {
        run(&format!("teach {words}")).expect(2, message);
    }

    let second = home.path().join(".config/arrowbot/taught-steps/step-2.toml");
    fs::write(&second, &fs::read(&second).unwrap()[..500]).unwrap();
    run("teach --list").expect(2, "Step 1\n").expect(2, "step-2.toml").expect(2, "The others still work");
    for (flag, has_steps) in [("--all-frames", false), ("--steps", true)] {
        run(&format!("report --out bug.zip {flag}")).expect(0, "");
        assert_eq!(unzipped(&home.path().join("bug.zip")).contains_key("steps/step-1.toml"), has_steps);
    }
    run("teach --forget 2").expect(0, "Removed step 2.");
    run("teach --forget all").expect(0, "Removed 1 step.");
}
