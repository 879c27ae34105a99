//! The window's flows, worked by label as a player would, against a stand-in phone.

#[cfg(feature = "notify")]
mod fast_link;
mod night;
mod pages;
mod player;
mod playing;
#[cfg(feature = "notify")]
mod telling;
mod way_back;
