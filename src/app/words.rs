//! The words that `app` needs for the log, the history and notifications. It has none of its own: they lie above it, in
//! `messages`, and a front end hands them in.

use super::checkup::{Doubt, Unfinished};
use super::notify::DeliveryError;
use super::readiness::NightCheck;
use super::{TargetError, Tip};
use crate::bot::{Ending, Obstacle, Rehearsed, WaitReason};
use crate::device::{Activity, Description, DeviceError, Rights, Trouble, Warning};
use crate::problem::Problem;
use crate::store::StoreError;

pub(crate) type Words = &'static dyn Vocabulary;

/// Puts one kind of cause into words.
pub(crate) trait Phrase<T> {
    fn of(&self, cause: &T) -> Problem;
}

pub(crate) trait Vocabulary:
    Sync
    + Phrase<Activity>
    + Phrase<DeliveryError>
    + Phrase<Description>
    + Phrase<DeviceError>
    + Phrase<Doubt>
    + Phrase<Ending>
    + Phrase<NightCheck>
    + Phrase<Obstacle>
    + Phrase<Rehearsed>
    + Phrase<Rights>
    + Phrase<StoreError>
    + Phrase<TargetError>
    + Phrase<Tip>
    + Phrase<Trouble>
    + Phrase<Unfinished>
    + Phrase<WaitReason>
    + Phrase<Warning>
{
}
