//! How the terminal tells of a problem, and its way to each fix.

use crate::messages::Explain;
use crate::problem::Fix;

pub(crate) fn directions(fix: &Fix) -> Option<String> {
    Some(match fix {
        Fix::Set("window", "") => "use `--window` with nothing after it".to_owned(),
        Fix::Set(key, value) => {
            let has_own_flag = matches!(*key, "game" | "difficulty" | "profile" | "tap_gap");
            let flag =
                if has_own_flag { format!("{} {value}", key.replace('_', "-")) } else { format!("set {key}={value}") };
            format!("use `--{flag}`, or change `{key}` in your settings")
        }
        Fix::NameFile(key) => format!("name its file as `{key}` in your settings"),
        Fix::NameSettingsFile => "name a file with `--config`".to_owned(),
        Fix::Calibrate => "teach it your tiles with `arrowbot calibrate`".to_owned(),
        Fix::Insist => "add `--insist`".to_owned(),
        Fix::Check => "run `arrowbot doctor`".to_owned(),
        Fix::Teach => "stop, and run `arrowbot teach --tap X,Y`".to_owned(),
        Fix::TeachWay => "run `arrowbot teach --tap X,Y` on each screen of the way".to_owned(),
        Fix::TestClaim => "test it with `arrowbot play --boards 1`".to_owned(),
        Fix::SetUpPhone => "give the address of an ntfy topic as `notify_url` in your settings".to_owned(),
        Fix::SendTest => "try it with `arrowbot settings --send-test`".to_owned(),
        Fix::ListSteps => "run `arrowbot teach --list`".to_owned(),
        Fix::Forget(number) => format!("run `arrowbot teach --forget {number}`"),
        Fix::Report => "send the file that `arrowbot report` writes".to_owned(),
        Fix::Practise => "run `arrowbot practice`".to_owned(),
        Fix::UseAdb => "use `arrowbot play --adb`".to_owned(),
        Fix::GetScrcpy => "run `arrowbot settings --get-scrcpy`, and start again".to_owned(),
        Fix::SwitchToAdb => {
            "run `arrowbot settings --get-scrcpy` once, and then `arrowbot play --adb` instead".to_owned()
        }
        Fix::GiveAddress => "give it, as in `--adb 127.0.0.1:5565`".to_owned(),
        Fix::ChooseDevice => "choose a device with `--adb SERIAL`".to_owned(),
        Fix::ChooseWindow(name) => format!("choose one by its title or its id, as in `--window {name}`"),
        Fix::NameUp => "add `--up 1` if they are the numbers that the game shows, or `--up 0` if 0 is up".to_owned(),
        Fix::CheckSuspects => "check these first, as any one would explain it".to_owned(),
    })
}

/// A problem on one line.
pub(super) fn told(cause: &impl Explain) -> String {
    cause.problem().told(directions)
}

/// The same with its details on the lines below.
pub(super) fn in_full(cause: &impl Explain) -> String {
    let problem = cause.problem();
    [told(&problem)].into_iter().chain(problem.details).collect::<Vec<String>>().join("\n")
}
