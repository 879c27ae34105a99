//! Play over a stream that the stand-in encodes as it goes.

use super::*;
use crate::bot::{Event, Totals};
use crate::device::android::stand_in::video::VideoFaults;
use crate::practice::Style;

/// Large enough for the video to be a shrunk copy.
const SCREEN: (u32, u32) = (720, 1280);

struct Trial {
    stand_in: StandIn,
    android: Android,
    _jar: NamedTempFile,
}

fn trial_with(game: PracticeGame, prepare: impl FnOnce(&mut stand_in::Phone)) -> Trial {
    let (stand_in, jar) = (StandIn::start(game), jar());
    prepare(&mut stand_in.phone());
    let setup = Setup { may_use_video: true, timeout: Duration::from_secs(3), ..setup(stand_in.port, Some(&jar)) };
    Trial { android: open(None, setup).unwrap(), stand_in, _jar: jar }
}

fn game(faults: Faults) -> PracticeGame {
    PracticeGame::new(&[Difficulty::Expert], Style { size: SCREEN, ..Style::default() }, faults, 1)
}

fn trial(faults: VideoFaults) -> Trial {
    trial_with(game(Faults::default()), |phone| phone.encoding.faults = faults)
}

impl Trial {
    /// Claims so many boards with no harmful click, and returns their seconds, the totals and the warnings.
    fn play(&mut self, boards: u64, pacing: Pacing) -> (Vec<f64>, Totals, Vec<Warning>) {
        let (mut times, mut warnings) = (Vec::new(), Vec::new());
        let mut listener = |update| match update {
            Update::Warning(warning) => warnings.push(warning),
            Update::Play(Event::Claimed { claimed, .. }) => times.push(claimed.time.as_secs_f64()),
            _ => {}
        };
        let options = Options { pacing, ..Options::from(&Settings { boards: Some(boards), ..Settings::default() }) };
        let (clock, controls) = (RealClock::start(), Controls::default());
        let summary = driver::play(&Minigames::default(), &mut self.android, &clock, &controls, options, &mut listener);
        let score = self.stand_in.phone().game.score;
        assert_eq!((summary.ending, score.claimed, score.gave_up, score.stray), (Ending::BoardLimit, boards, 0, 0));
        (times, summary.totals, warnings)
    }

    fn warnings_from(&mut self, boards: u64) -> Vec<Warning> {
        self.play(boards, Pacing::Fixed { gap: Duration::from_millis(1) }).2
    }

    fn start_video(&mut self) -> Frame {
        self.android.capture().unwrap();
        assert!(self.android.set_detail(Detail::Scaled(0.5)));
        self.android.capture().unwrap()
    }

    fn streams(&self) -> usize {
        self.stand_in.phone().encoding.asked_for.len()
    }
}

#[test]
fn both_versions_and_profiles_are_played_from_a_small_video_and_their_rewards_read() {
    for (version, is_high_profile) in [("3.2", false), ("3.2", true), ("4.1", false), ("4.1", true)] {
        let mut trial = trial_with(game(Faults::default()), |phone| {
            phone.scrcpy_version = version;
            phone.encoding.faults.is_high_profile = is_high_profile;
        });
        assert!(trial.android.describe().to_string().contains("with video and taps by scrcpy"));
        let (_, totals, warnings) = trial.play(3, Pacing::Fixed { gap: Duration::from_millis(1) });
        assert_eq!((totals.stars.read, warnings), (75, Vec::new()), "{version}, high: {is_high_profile}");
        let phone = trial.stand_in.phone();
        assert!(matches!(phone.encoding.asked_for[..], [700..=900]), "{:?}", phone.encoding.asked_for);
        assert!(phone.screencaps <= 6 && phone.files.is_empty(), "{} screenshots", phone.screencaps);
        drop(phone);
        drop(trial.android);
        assert!(comes_true(|| trial.stand_in.phone().servers.is_empty()));
    }
}

#[test]
fn a_screen_that_turns_in_mid_board_draws_no_stray_tap() {
    for version in ["3.2", "4.1"] {
        let mut trial = trial_with(game(Faults::default()), |phone| {
            phone.scrcpy_version = version;
            phone.turns_at_click = Some(20);
        });
        assert_eq!((trial.warnings_from(2), trial.streams()), (Vec::new(), 1));
    }
}

#[test]
fn with_no_encoder_screenshots_take_over_and_taps_stay_fast() {
    let mut trial = trial(VideoFaults { has_no_encoder: true, ..VideoFaults::default() });
    let warnings = trial.warnings_from(3);
    assert!(matches!(&warnings[..], [Warning::NoVideo { cause }] if cause.contains("AssertionError")), "{warnings:?}");
    assert!(trial.android.describe().to_string().contains("screenshots and taps by scrcpy"));
    assert_eq!(trial.streams(), 2);
}

#[test]
fn a_video_in_which_nothing_can_be_read_is_given_up() {
    let mut trial = trial(VideoFaults { is_black: true, ..VideoFaults::default() });
    assert_eq!(trial.warnings_from(1), [Warning::NoVideo { cause: "no board could be read in it".to_owned() }]);
}

#[test]
fn a_dropped_stream_or_cable_is_picked_up_again() {
    let mut dropping = trial(VideoFaults { lasts: Some(12), ..VideoFaults::default() });
    let mut unplugged = trial_with(game(Faults::default()), |phone| phone.drops_at_click = Some(20));
    for trial in [&mut dropping, &mut unplugged] {
        trial.warnings_from(4);
        assert!(trial.streams() >= 2 && trial.android.describe().lasting_name().ends_with("scrcpy"));
    }
}

#[test]
fn a_video_that_an_outage_kept_from_starting_is_asked_for_again() {
    let mut trial = trial(VideoFaults::default());
    trial.android.capture().unwrap();
    assert!(trial.android.set_detail(Detail::Scaled(0.5)));
    trial.android.is_check_due = true;
    let serials = std::mem::take(&mut trial.stand_in.phone().serials);
    assert!(trial.android.capture().is_err());
    trial.stand_in.phone().serials = serials;
    assert_eq!(trial.start_video().height(), SCREEN.1 / 2);
}

#[test]
fn damage_is_mended_by_a_reset_on_the_same_stream() {
    let mut trial = trial(VideoFaults { damages_once: Some(7), ..VideoFaults::default() });
    assert_eq!((trial.warnings_from(3), trial.streams()), (Vec::new(), 1));
    assert!(trial.stand_in.phone().encoding.resets > 0);
}

#[test]
fn a_video_that_keeps_breaking_is_given_up_with_a_warning() {
    let mut trial = trial(VideoFaults { damages_every: Some(4), ..VideoFaults::default() });
    assert_eq!(trial.warnings_from(8), [Warning::NoVideo { cause: "its pictures keep breaking".to_owned() }]);
    assert!(trial.streams() == 2 && trial.stand_in.phone().encoding.resets <= 4);
}

#[test]
fn the_check_watches_the_video_for_long_enough_to_see_it_break() {
    use crate::app::Target;
    use crate::app::checkup::{self, Subject};

    for (damages_every, verdict) in [
        (None, "All is well for now, but it is not ready for a night."),
        (Some(4), "It can play, but mind the warning."),
    ] {
        let (stand_in, jar) = (StandIn::start(game(Faults::default())), jar());
        let _alone = stand_in.serve_this_process();
        stand_in.phone().encoding.faults.damages_every = damages_every;
        let settings = crate::testing::settings(&format!("scrcpy_server = '{}'", jar.path().display()));
        let home = tempfile::tempdir().unwrap();
        let subject =
            Subject { settings, game: Minigames::default(), target: Target::Adb(None), state: home.path().into() };
        let config = home.path().join("config.toml");
        assert_eq!(
            checkup::run(Some(&config), Ok(subject), crate::messages::WORDS, &|_| None, &mut drop).ok(),
            Some(verdict)
        );
    }
}

#[test]
fn a_still_screen_whose_repeats_have_run_out_is_asked_for_again() {
    let mut trial = trial_with(game(Faults { no_ticker: true, ..Faults::default() }), |_| ());
    let size = trial.start_video().area();
    let is_reset_by_a_capture = |_| {
        assert_eq!(trial.android.capture().unwrap().area(), size);
        trial.stand_in.phone().encoding.resets > 0
    };
    assert!((0..1000).any(is_reset_by_a_capture));
}

#[test]
fn a_stuck_or_late_stream_never_passes_for_the_present_and_is_hung_up_on() {
    let sound = VideoFaults::default();
    for faults in [VideoFaults { is_stuck: true, ..sound }, VideoFaults { backlog: Duration::from_secs(60), ..sound }] {
        let mut trial = trial(sound);
        assert_eq!(trial.start_video().height(), SCREEN.1 / 2);
        trial.stand_in.phone().encoding.faults = faults;
        let mut captures = std::iter::repeat_with(|| trial.android.capture()).take(1000);
        assert_eq!(captures.find_map(Result::err), Some(DeviceError::Unavailable(Trouble::VideoStopped)));
        trial.stand_in.phone().encoding.faults = sound;
        assert_eq!(trial.android.capture().unwrap().height(), SCREEN.1);
    }
}

#[test]
#[ignore = "scripts/wine/play runs it, and sets ARROWBOT_EXE"]
fn the_windows_executable_plays_over_video_under_wine() {
    let (stand_in, jar) = (StandIn::start(game(Faults::default())), jar());
    stand_in.phone().encoding.faults.is_high_profile = true;
    let played = Command::new("wine")
        .arg(std::env::var_os("ARROWBOT_EXE").unwrap())
        .args(["play", "--adb", "--boards", "8", "--stall-after", "1m"])
        .env("ANDROID_ADB_SERVER_PORT", stand_in.port.to_string())
        .env("SCRCPY_SERVER_PATH", format!("Z:{}", jar.path().display()))
        .stdin(Stdio::null())
        .status();
    assert!(played.unwrap().success());
    let phone = stand_in.phone();
    let score = phone.game.score;
    assert_eq!((score.claimed, score.gave_up, score.stray), (8, 0, 0));
    assert!(phone.inputs.is_empty(), "the taps went through scrcpy");
    assert!(phone.screencaps < 8, "the pictures came from the video, but for {}", phone.screencaps);
}

/// A phone's delays: 40 ms of lag, 0.3 s for a screenshot, and 50 ms until Claim.
#[test]
#[ignore = "prints figures; run it alone"]
fn times_on_a_phone() {
    use crate::testing::ms;

    for (least_gap_ms, has_no_encoder) in [(0, false), (8, false), (0, true), (8, true)] {
        let faults = Faults { lag: ms(40), settle: ms(50), least_gap: ms(least_gap_ms), ..Faults::default() };
        let mut trial = trial_with(game(faults), |phone| {
            phone.screencap_time = ms(300);
            phone.encoding.faults.has_no_encoder = has_no_encoder;
        });
        let (mut times, ..) = trial.play(60, Pacing::Adaptive { remembered: Default::default() });
        times.sort_by(f64::total_cmp);
        let (median, mean) = (times[30], times.iter().sum::<f64>() / 60.0);
        let pictures = if has_no_encoder { "screenshots" } else { "video" };
        println!("{pictures}, {least_gap_ms} ms between taps: median {median:.2} s, mean {mean:.2} s");
    }
}
