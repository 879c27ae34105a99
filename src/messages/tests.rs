//! Goes through every problem for every front end.

use std::fmt::Debug;
use std::path::PathBuf;
use std::{fs, io};

use crate::app::calibration::CalibrationError;
use crate::app::calibration::live::LiveError;
use crate::app::checkup::{Doubt, Unfinished};
use crate::app::download::DownloadError;
use crate::app::readiness::NightCheck;
use crate::app::{Target, TargetError, Tip};
use crate::bot::{Ending, Obstacle, WaitReason, WayBack};
use crate::device::android::ChoiceError;
use crate::device::desktop::{Miss, PassedOver, SearchError};
use crate::device::{Activity, DeviceError, OWN_NAME, Rights, Trouble, Warning, WindowName};
use crate::games::arrow::labels::{Contradiction, Slip};
use crate::games::arrow::learn::LearnError;
use crate::games::arrow::{self, Board, Difficulty};
use crate::games::numbered::{self, Variant};
use crate::games::{Minigame, Mistake, Refusal, Wanted};
use crate::imaging::DecodeError;
use crate::messages::Explain;
use crate::problem::{Directions, Fix, Problem};
use crate::store::locks::Holder;
use crate::store::settings::Change;
use crate::store::{FileKind, StoreError, TomlError};
use crate::testing::ms;
use crate::{cli, gui, web};

/// Each with what its texts may never hold.
const FRONT_ENDS: [(&str, Directions, &[&str]); 4] = [
    ("terminal", cli::words::directions, &["under Play", "under Calibrate", "\" under Settings", "click the"]),
    ("window", gui::words::directions, &["--", "`arrowbot", "in your settings"]),
    ("page", web::words::directions, &["--", "`arrowbot", "in your settings", "\" under Settings"]),
    ("library", |_| None, &["--", "`arrowbot", "in your settings", "\" under Settings"]),
];

/// Text from outside, which tries to steer the terminal.
fn text() -> String {
    "x\u{1b}[2J\n\u{9b}y".to_owned()
}

fn path() -> PathBuf {
    text().into()
}

fn window(title: &str) -> WindowName {
    WindowName { id: 7, title: title.to_owned(), program: text() }
}

fn contradiction(slip: Slip) -> Contradiction {
    Contradiction { read: Board::solved(Difficulty::Easy), label: Board::solved(Difficulty::Easy), slip }
}

/// The samples' problems. It fails unless there is a sample for each variant of the enum of that name in that file.
fn every<T: Explain + Debug>(file: &str, name: &str, samples: impl IntoIterator<Item = T>) -> Vec<Problem> {
    let samples: Vec<T> = samples.into_iter().collect();
    let items = syn::parse_file(&fs::read_to_string(format!("src/{file}.rs")).unwrap()).unwrap().items;
    let variants = items.into_iter().find_map(|item| match item {
        syn::Item::Enum(found) if found.ident == name => Some(found.variants),
        _ => None,
    });
    for variant in variants.unwrap().into_iter().filter(|variant| variant.ident != "BuiltWithoutDesktop") {
        let is_it = |sample: &T| variant.ident == format!("{sample:?}").split([' ', '(']).next().unwrap();
        assert!(samples.iter().any(is_it), "add a sample of {name}::{}", variant.ident);
    }
    samples.iter().map(Explain::problem).collect()
}

#[rustfmt::skip]
fn refusals() -> Vec<Refusal> {
    use Refusal::*;
    vec![
        Blank, NoBoard, NoBoardInRegion, OtherGame, Covered, SeveralBoards, Sideways, UnknownLook, Turning, Mirrored, MaybeMirrored,
        UnclearPhoto, Crowded, Sliding, UnclearNumbers, Misnumbered, OddOrder, Unsure { place: text() },
        UnsureOfNumber { place: text() }, Unsolvable(Board::solved(Difficulty::Hard)), OtherDifficulty(Difficulty::Hard),
        Unwanted { name: text(), code: "torus" }, LacksDifficulty { name: text(), asked: Difficulty::Expert },
    ]
}

#[rustfmt::skip]
fn of_boards() -> Vec<Problem> {
    use Mistake::*;
    use arrow::typed::TypedError as A;
    use numbered::typed::TypedError as N;
    let hard = Difficulty::Hard;
    [
        every("games/refusal", "Refusal", refusals()),
        every("games/refusal", "Mistake", [
            Unfilled(2), Repeated, UnsolvableNumbers, UnsolvableArrows { has_suspects: true },
            UnsolvableArrows { has_suspects: false }, OtherMinigame(Minigame::Torus), NoSuchLevel(Difficulty::Expert),
        ]),
        every("games/arrow/typed", "TypedError", [
            A::Character('\u{1b}'), A::Mixed('U'), A::Count(4), A::Count(36), A::Lengths(vec![9, 9]), A::Padded(49),
            A::Slip { name: "row", number: 1, typed: 2, wanted: 3 }, A::Transposed, A::Negative, A::TwoBoards, A::OtherUp(1),
            A::OtherDifficulty(9, hard), A::OtherHeading(9, hard), A::Range { least: 0, most: 7, difficulty: hard },
            A::Direction(hard), A::WhichUp,
        ]),
        every("games/numbered/typed", "TypedError", [
            N::Word(text()), N::Count(8, Wanted::Any), N::Row { row: 1, typed: 2, wanted: 3 }, N::Rows(vec![9; 4]), N::NoGap(3), N::Gap(3),
            N::Numbers(text()), N::OtherDifficulty(Variant::ALL[0]),
        ]),
    ].concat()
}

#[rustfmt::skip]
fn of_devices() -> Vec<Problem> {
    use Trouble::*;
    use Warning::*;
    let rights = |is_game_elevated| FewerRights(Rights { is_bot_elevated: false, is_game_elevated });
    [
        every("device/error", "Activity", [Activity::MovingMouse, Activity::HoldingButton, Activity::Typing, Activity::Scrolling]),
        every("device/error", "Trouble", [
            NoDisplay { cause: text() }, WaylandHidesWindows, WaylandMisleadsClicks, CannotListWindows { cause: text() },
            NoMouse { cause: text() }, MouseForbidden, ScreenForbidden, WindowClosed, WindowMinimised, WindowMoving,
            WindowCovered { by: None }, WindowCovered { by: Some(window("")) }, WindowCovered { by: Some(window(OWN_NAME)) },
            WindowOffScreen, WindowPartlyOffScreen, NotCaptured, CaptureFailed { cause: text() }, PointerStuck,
            ButtonStillDown, ClickFailed { cause: text() }, BadAdbPort { value: text() },
            NoAdbServer { port: 1, program: path(), cause: text() }, NotAdb, CannotConnect { answer: text() }, Unauthorized,
            Offline, NotReady { state: text() }, AdbSwitchedOff, NoAnswer, DeviceMissing { cause: text() },
            ConnectionDropped { cause: text() }, OtherDevice, TapsRefused, CannotSlideOff,
            WindowUnclear, CaptureHangs, DeepColour, DeviceUnclear, DeviceTaken,
            NoScreenshot { said: text() }, ScreenshotCutShort,
            ImpossibleScreen { width: 0, height: 0 }, UnknownPixelFormat(22), ScrcpyEnded, ScreenTurned, VideoStopped,
            Adb { cause: text() },
        ]),
        every("device/error", "Warning", [
            SeveralDisplays, ScrcpyDidNotStart { jar: path(), cause: text() }, ScrcpyKeepsDying { output: vec![text()] },
            NoVideo { cause: text() }, NoLock { folder: path(), cause: text() }, MaySleep { cause: text() },
            rights(None), rights(Some(true)), NoKeyboard { cause: text() },
        ]),
    ].concat()
}

#[rustfmt::skip]
fn of_play() -> Vec<Problem> {
    use Obstacle::*;
    use NightCheck as N;
    use WaitReason as W;
    let obstacles = [Device(DeviceError::Unconfirmed(Trouble::Offline)), NoButton, ButtonCovered, DimmedByDialog, Frozen];
    let mut endings = every("bot/events", "Ending", [
        Ending::BoardLimit, Ending::StarLimit, Ending::TimeLimit, Ending::DryRun, Ending::Interrupted, Ending::Corner,
        Ending::DeviceFailed(Trouble::WindowClosed), Ending::NoEffect, Ending::ClaimIgnored, Ending::PopupClosed,
        Ending::Stalled { after: ms(120_000), waiting_for: W::Obstacle(Refused(Refusal::NoBoard)) },
    ]);
    // The first six were asked for, and are no problems.
    assert!(endings.drain(..6).all(|ending| ending == Problem::fact(&ending.what)));
    [
        every("bot/events", "Obstacle", obstacles.into_iter().chain(refusals().into_iter().map(Refused))),
        every("bot/events", "WaitReason", [
            W::Obstacle(Frozen), W::BoardUnsettled, W::MovesNotShown, W::NoEffect, W::NoSignOfClaim, W::ProvingClaim,
            W::ClaimNeedsPlayer, W::AfterRepeatedPress, W::PopupClosed, W::WayBack(WayBack::OnTheWay),
        ]),
        endings,
        every("app/readiness", "NightCheck", [
            N::ClaimProvable, N::ClaimUntested, N::ClaimUnprovable, N::WayTaught(4), N::WayUntaught, N::StaysAwake, N::AwakeIsOff,
            N::CannotStayAwake(Warning::MaySleep { cause: text() }), N::PhoneIsSet, N::NoPhone, N::FastLink, N::SlowAdb,
            N::EmulatorWindow, N::NoAdb,
        ]),
        every("app/update", "Tip", [Tip::AdbLeavesMouseFree, Tip::RestartIsFaster]),
    ].concat()
}

#[rustfmt::skip]
fn of_targets() -> Vec<Problem> {
    use TargetError::*;
    let holder = Holder { process: Some(7), held_for: Some(ms(1500)) };
    let passed = |miss| PassedOver { window: window("Game"), miss, may_be_the_game: true, obstruction: None };
    let no_such = |text: String| SearchError::NoSuchName { text, windows: vec![window("Mail")] };
    [
        every("app/target", "TargetError", [
            Unusable(Trouble::NotAdb), NoDevice(ChoiceError::NoDevice), Several(vec![(text(), Target::Adb(Some(text())))]),
            Several(vec![(text(), Target::window_with_id(7))]), InUse { serial: Some(text()), holder: holder.clone() },
            EmulatorInUse(holder.clone()), NotOverAdb,
            InUse { serial: None, holder }, NoBoard(Obstacle::Frozen), WaitedInVain(NoBoard(Obstacle::Frozen).into()), Crashed,
            NoLikelyWindow(vec![window("Mail")]),
            NoWindow { error: SearchError::NoBoard(Vec::new()), caveat: Some(Trouble::WaylandHidesWindows) },
        ]),
        every("device/android/choose", "ChoiceError", [
            ChoiceError::NoServer(Trouble::NotAdb), ChoiceError::NoDevice, ChoiceError::NotReady(Trouble::Offline),
            ChoiceError::NoSuchSerial { serial: text(), listed: Vec::new() },
        ]),
        every("device/desktop/search", "SearchError", [
            SearchError::CannotList(Trouble::ScreenForbidden), no_such(text()), no_such("id:7".to_owned()),
            SearchError::NoBoard(vec![passed(Miss::NoBoard(Refusal::NoBoard))]),
            SearchError::NoBoard(vec![passed(Miss::Traces(Refusal::Covered))]),
        ]),
        every("app/checkup/guard", "Unfinished", [Unfinished::Hung, Unfinished::Crashed, Unfinished::Cancelled]),
        every("app/checkup", "Doubt", [
            Doubt::VideoUnreadable(Obstacle::Frozen), Doubt::VideoBreaks, Doubt::ProfileDisagrees(contradiction(Slip::OtherBoard)),
        ]),
    ].concat()
}

#[rustfmt::skip]
fn of_files() -> Vec<Problem> {
    use DecodeError::*;
    use StoreError::*;
    let (kind, fault) = (FileKind::Profile, TomlError { line: Some((1, text())), message: text() });
    [
        every("store/error", "StoreError", [
            NoHome, SameKeys("F6".parse().unwrap()), Unreadable { kind, path: path(), cause: text() }, Invalid { kind, path: path(), fault },
            OtherVersion { kind, path: path(), version: text() }, UnknownEncoding(path()), UnwritableName(path()),
            Unwritable { path: path(), cause: text() }, ReportTooLarge, NotAReport(path()), HistoryNotKept(NoHome.into()), LedgerLocked(path()),
            StarsNotNoted { cause: LedgerLocked(path()).into(), is_final: true },
        ]),
        every("app/download", "DownloadError", [
            DownloadError::NotBuiltIn, DownloadError::Unreachable { cause: text() },
            DownloadError::Refused(404), DownloadError::OtherFile, DownloadError::NotSaved(NoHome),
        ]),
        every("imaging/picture", "DecodeError", [
            Io(io::Error::other(text())), Empty, Heic, ApplePng, TooLittleMemory, OtherFormat, TooLarge(9000, 9000), Damaged, SavedAsText,
        ]),
    ].concat()
}

#[rustfmt::skip]
fn of_calibration() -> Vec<Problem> {
    use CalibrationError::*;
    use LiveError::*;
    let slips = [Slip::Anticlockwise, Slip::OtherStart, Slip::OtherOrder, Slip::Mistyped(vec![text()]), Slip::OtherBoard];
    let others = [
        Photo, OtherMinigame, NoBoard(Refusal::Blank), Mislabelled(Mistake::Unfilled(1)), NotLearnt(LearnError::Indistinct(0)),
    ];
    [
        every("app/calibration", "CalibrationError", slips.map(|slip| Contradicted(contradiction(slip).into())).into_iter().chain(others)),
        every("games/arrow/learn", "LearnError", [
            LearnError::MissingValue(0, 1), LearnError::Mislabelled(0, text()), LearnError::Indistinct(0),
        ]),
        every("app/calibration/live", "LiveError", [
            Blocked(Obstacle::Frozen), NoEffect, Unsteady, NoCycle, OtherTilesDiffer(Refusal::Turning), Interrupted,
        ]),
    ].concat()
}

#[rustfmt::skip]
fn of_notifications() -> Vec<Problem> {
    use crate::app::notify::DeliveryError::*;
    every("app/notify/channel", "DeliveryError", [
        NotBuiltIn, Unreachable { cause: text() }, NotSecure, Refused(301), Refused(403), Refused(404), Refused(503), ServerSlow,
        NoDesktop, CommandDidNotStart { cause: text() }, CommandFailed { status: text() }, CommandSlow,
    ])
}

#[rustfmt::skip]
fn of_teaching() -> Vec<Problem> {
    use crate::app::teaching::TeachError::*;
    use crate::vision::taught::{StepDoubt, Unteachable};
    [
        every("app/teaching", "TeachError", [
            Place(Unteachable::Outside(9, 9)), Place(Unteachable::Blank), Place(Unteachable::NotUnique), BoardInView, TooMany,
            NoSuchStep(1), Store(StoreError::NoHome), NotTapped(None), NotTapped(Some(DeviceError::Unconfirmed(Trouble::Offline))),
        ]),
        every("bot/events", "WayBack", [
            WayBack::Staying { step: 1, return_after: ms(10_000) }, WayBack::OnTheWay, WayBack::TapUnproved(1), WayBack::GoesRound,
            WayBack::Unsure(StepDoubt::Dimmed(1)),
        ]),
        every("vision/taught", "StepDoubt", [
            StepDoubt::Dimmed(1), StepDoubt::Unlike(1), StepDoubt::InTwoPlaces(1), StepDoubt::TwoSteps(1, 2),
        ]),
    ].concat()
}

fn all() -> Vec<Problem> {
    [
        of_notifications(),
        of_boards(),
        of_devices(),
        of_play(),
        of_targets(),
        of_files(),
        of_calibration(),
        of_teaching(),
    ]
    .concat()
}

#[test]
fn every_problem_is_plain_text_and_sends_nobody_to_another_front_end() {
    for problem in all() {
        assert!(!problem.what.is_empty() && !problem.what.ends_with('.'), "{problem:?}");
        assert!(problem.advice.is_empty() || problem.advice.ends_with('.'), "{problem:?}");
        assert!(!problem.details.concat().contains(char::is_control), "{problem:?}");
        for (name, directions, foreign) in FRONT_ENDS {
            let told = problem.told(directions);
            assert!(!told.contains(char::is_control) && !told.contains(".."), "{name}: {told}");
            assert!(!foreign.iter().any(|words| told.contains(words)), "{name}: {told}");
        }
    }
}

#[test]
fn every_problem_has_a_next_step_wherever_it_can_come_up() {
    for (name, directions, _) in FRONT_ENDS {
        let problems = if matches!(name, "page" | "library") { of_boards() } else { all() };
        for problem in problems {
            assert!(!problem.next_step(directions).is_empty(), "{name}: {problem:?}");
        }
    }
}

#[test]
fn every_setting_that_a_fix_names_takes_its_value() {
    for (_, fix) in all().into_iter().flat_map(|problem| problem.fixes) {
        match fix {
            Fix::Set(key, value) => drop(Change::new(key, value).unwrap()),
            Fix::NameFile(key) => drop(Change::new(key, "a file").unwrap()),
            _ => {}
        }
    }
}

#[test]
fn each_front_end_has_its_own_way_to_a_fix() {
    let steps =
        FRONT_ENDS.map(|(_, directions, _)| Refusal::OtherDifficulty(Difficulty::Hard).problem().next_step(directions));
    let window = "Open Hard in the game. Or set \"Difficulty that it accepts\" to Any under Settings.";
    assert_eq!(
        steps[..3],
        [
            "Open Hard in the game. Or use `--difficulty auto`, or change `difficulty` in your settings.",
            window,
            "Open Hard in the game."
        ]
    );
}

#[test]
fn a_public_problem_names_no_window_and_quotes_no_file() {
    let secret = || "a \"secret\"\u{1b}".to_owned();
    let untitled = WindowName { id: 7, title: String::new(), program: secret() };
    let covered = |by| Obstacle::Device(DeviceError::Unavailable(Trouble::WindowCovered { by: Some(by) }));
    let miss =
        Miss::<Refusal>::Unreachable(DeviceError::Unavailable(Trouble::WindowCovered { by: Some(window(&secret())) }));
    let passed = PassedOver { window: window(&secret()), miss, may_be_the_game: true, obstruction: None };
    let no_window = |error| TargetError::NoWindow { error, caveat: None };
    let invalid = |line| StoreError::Invalid {
        kind: FileKind::Settings,
        path: path(),
        fault: TomlError { line, message: secret() },
    };
    for problem in [
        covered(untitled).problem(),
        Ending::Stalled { after: ms(1000), waiting_for: WaitReason::Obstacle(covered(window(&secret()))) }.problem(),
        TargetError::WaitedInVain(no_window(SearchError::NoBoard(vec![passed])).into()).problem(),
        no_window(SearchError::NoSuchName { text: text(), windows: vec![window(&secret())] }).problem(),
        TargetError::Several(vec![(secret(), Target::window_with_id(7))]).problem(),
        crate::device::Description::Window(window(&secret())).problem(),
        invalid(Some((3, secret()))).problem(),
        invalid(None).problem(),
    ] {
        assert!(format!("{} {:?}", problem.what, problem.details).contains("secret"), "{problem:?}");
        let public = problem.public();
        assert!(!format!("{public:?}").contains("secret") && public.what.len() > 8, "{public:?}");
    }
}
