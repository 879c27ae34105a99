//! The keyboard, the wheel and clicks on X11. Raw events tell of even the shortest press, and the key map of a key that is held.

use std::error::Error;
use std::ops::RangeInclusive;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::ConnectionExt as _;

use super::Platform;
use crate::device::desktop::system::Poll;
use crate::device::{Activity, Key};

/// X11 counts the wheel's turns as buttons. After them come the side buttons, which it cannot be asked about.
const WHEEL: RangeInclusive<u32> = 4..=7;

pub(crate) struct SystemInput {
    platform: Platform,
    /// The code of each key that means a hotkey.
    hotkeys: Vec<(u8, Key)>,
}

/// Asks for every key's events, and returns the codes of the wanted ones.
fn subscribe(Platform { connection, root, .. }: &Platform, wanted: &[Key]) -> Result<Vec<(u8, Key)>, Box<dyn Error>> {
    // From 2.1 on, raw events come even while another program has grabbed the keyboard.
    connection.xinput_xi_query_version(2, 1)?.reply()?;
    let mask = vec![XIEventMask::RAW_KEY_PRESS | XIEventMask::RAW_KEY_RELEASE | XIEventMask::RAW_BUTTON_PRESS];
    let events = xinput::EventMask { deviceid: xinput::Device::ALL_MASTER.into(), mask };
    connection.xinput_xi_select_events(*root, &[events])?.check()?;

    let (first, last) = (connection.setup().min_keycode, connection.setup().max_keycode);
    let mapping = connection.get_keyboard_mapping(first, last - first + 1)?.reply()?;
    let plain_symbols = mapping.keysyms.iter().step_by(mapping.keysyms_per_keycode.max(1).into());
    let hotkey = |(code, &symbol): (u8, &u32)| Some((code, *wanted.iter().find(|key| key.x11_symbol == symbol)?));
    Ok((first..=last).zip(plain_symbols).filter_map(hotkey).collect())
}

impl SystemInput {
    pub(crate) fn connect(wanted: &[Key]) -> Result<Self, String> {
        let platform = Platform::connect().map_err(|trouble| trouble.to_string())?;
        let hotkeys = subscribe(&platform, wanted).map_err(|error| error.to_string())?;
        Ok(Self { platform, hotkeys })
    }

    pub(crate) fn has(&self, key: Key) -> bool {
        self.hotkeys.iter().any(|&(_, hotkey)| hotkey == key)
    }

    pub(crate) fn poll(&mut self) -> Poll {
        let connection = &self.platform.connection;
        let hotkey = |code: u32| self.hotkeys.iter().find(|hotkey| u32::from(hotkey.0) == code).map(|hotkey| hotkey.1);
        let mut poll = Poll::default();
        if let Some(map) = connection.query_keymap().ok().and_then(|asked| asked.reply().ok()) {
            let is_down = |code: u32| map.keys[code as usize / 8] >> (code % 8) & 1 == 1;
            poll.keys_held = (0..256).filter(|&code| is_down(code) && hotkey(code).is_none()).count();
        }
        while let Ok(Some(event)) = connection.poll_for_event() {
            match event {
                Event::XinputRawKeyPress(key) => match hotkey(key.detail) {
                    Some(hotkey) => poll.hotkeys.push((hotkey, true)),
                    None => poll.passing = Some(Activity::Typing),
                },
                Event::XinputRawKeyRelease(key) => {
                    poll.hotkeys.extend(hotkey(key.detail).map(|hotkey| (hotkey, false)))
                }
                Event::XinputRawButtonPress(button) if WHEEL.contains(&button.detail) => {
                    poll.passing = Some(Activity::Scrolling)
                }
                Event::XinputRawButtonPress(button) if button.detail > *WHEEL.end() => {
                    poll.passing = Some(Activity::HoldingButton)
                }
                Event::XinputRawButtonPress(_) => poll.clicks += 1,
                _ => {}
            }
        }
        poll
    }
}
