//! Ready for tonight? The five things that decide whether a run lasts a night, and earns what it could.

use super::LinkKind;
use crate::bot::{HoldVerdict, Rehearsed};
use crate::device::{Awake, Warning};
use crate::store::rehearsals::Rehearsal;
use crate::store::settings::Settings;

/// How one of them stands.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum NightCheck {
    ClaimProvable,
    ClaimUntested,
    ClaimUnprovable,
    /// It holds the number of steps.
    WayTaught(usize),
    WayUntaught,
    StaysAwake,
    AwakeIsOff,
    CannotStayAwake(Warning),
    PhoneIsSet,
    NoPhone,
    FastLink,
    SlowAdb,
    EmulatorWindow,
    /// Any other window is played, or no game has been found.
    NoAdb,
}

/// What the settings do not tell.
pub(crate) struct Facts {
    /// `None` until that has been tested.
    pub(crate) can_prove_claim: Option<bool>,
    pub(crate) steps: usize,
    /// Why the computer cannot be kept awake, if it cannot.
    pub(crate) sleep: Option<Warning>,
    pub(crate) link: Option<LinkKind>,
}

impl From<Rehearsed> for Rehearsal {
    fn from(Rehearsed { hold, numbers_tick }: Rehearsed) -> Self {
        Self { hold_works: Some(hold == HoldVerdict::Works), numbers_tick }
    }
}

impl NightCheck {
    pub(crate) fn is_met(&self) -> bool {
        matches!(self, Self::ClaimProvable | Self::WayTaught(_) | Self::StaysAwake | Self::PhoneIsSet | Self::FastLink)
    }

    /// Whether the night may end early for it. Without a notification or the fast link it only goes worse.
    pub(crate) fn is_risk(&self) -> bool {
        matches!(
            self,
            Self::ClaimUntested
                | Self::ClaimUnprovable
                | Self::WayUntaught
                | Self::AwakeIsOff
                | Self::CannotStayAwake(_)
        )
    }
}

pub(crate) fn checks(facts: Facts, settings: &Settings) -> [NightCheck; 5] {
    let claim = match facts.can_prove_claim {
        Some(true) => NightCheck::ClaimProvable,
        Some(false) => NightCheck::ClaimUnprovable,
        None => NightCheck::ClaimUntested,
    };
    let way = if facts.steps > 0 { NightCheck::WayTaught(facts.steps) } else { NightCheck::WayUntaught };
    let awake = match facts.sleep {
        _ if !settings.keep_awake => NightCheck::AwakeIsOff,
        Some(warning) => NightCheck::CannotStayAwake(warning),
        None => NightCheck::StaysAwake,
    };
    let phone = if settings.notify_url.is_some() { NightCheck::PhoneIsSet } else { NightCheck::NoPhone };
    let link = match facts.link {
        Some(LinkKind::FastAdb) => NightCheck::FastLink,
        Some(LinkKind::SlowAdb) => NightCheck::SlowAdb,
        Some(LinkKind::EmulatorWindow) => NightCheck::EmulatorWindow,
        Some(LinkKind::Window | LinkKind::Practice) | None => NightCheck::NoAdb,
    };
    [claim, way, awake, phone, link]
}

pub(crate) fn is_ready(checks: &[NightCheck]) -> bool {
    !checks.iter().any(NightCheck::is_risk)
}

/// Keeps the computer awake for a moment, if the settings want that, and returns why it cannot.
pub(crate) fn try_staying_awake(settings: &Settings, link: LinkKind) -> Option<Warning> {
    if !settings.keep_awake {
        return None;
    }
    let needs_screen = !matches!(link, LinkKind::SlowAdb | LinkKind::FastAdb);
    Awake::keep(needs_screen).err()
}

#[test]
fn a_night_needs_a_proof_a_way_back_and_no_sleep_but_neither_a_phone_nor_adb() {
    let facts = || Facts { can_prove_claim: Some(true), steps: 4, sleep: None, link: Some(LinkKind::Window) };
    let settings = Settings::default();
    let met = checks(facts(), &settings);
    assert!(is_ready(&met) && met.each_ref().map(NightCheck::is_met) == [true, true, true, false, false]);
    let sleep = Some(Warning::MaySleep { cause: String::new() });
    for lacking in [
        Facts { can_prove_claim: None, ..facts() },
        Facts { can_prove_claim: Some(false), ..facts() },
        Facts { steps: 0, ..facts() },
        Facts { sleep, ..facts() },
    ] {
        assert!(!is_ready(&checks(lacking, &settings)));
    }
    assert!(!is_ready(&checks(facts(), &Settings { keep_awake: false, ..settings })));
}
