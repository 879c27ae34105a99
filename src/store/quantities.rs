//! Counts and times as people type them. Each error says what to type instead.

use std::time::Duration;

use chrono::NaiveTime;

/// Any limit would do that keeps sums of times from overflowing.
const LONGEST_TIME: Duration = Duration::from_secs(366 * 24 * 3600);
/// These only ever stand between thousands. A point or a comma may also be a decimal mark.
const GROUPING_MARKS: [char; 7] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '_', '\'', '’'];

/// A whole number such as `1,000`, `50 k`, `2,5k` or `2.5e6`.
pub(super) fn count(text: &str) -> Result<u64, String> {
    let wrong = || "give a whole number, such as 500 or 50k, of up to 19 digits".to_owned();
    let text = text.trim().to_lowercase().replace('k', "e3").replace('m', "e6");
    if let Some((number, exponent)) = text.split_once('e') {
        let value = decimal(number).and_then(|number| format!("{number}e{exponent}").parse::<f64>().ok());
        let is_in_range = |value: &f64| *value == 0.0 || (1.0..u64::MAX as f64).contains(value);
        return value.filter(is_in_range).map(|value| value as u64).ok_or_else(wrong);
    }
    let number = decimal(&text).ok_or_else(wrong)?;
    let (whole, fraction) = number.split_once('.').unwrap_or((&number, ""));
    if fraction.len() == 3 && whole.len() <= 3 && whole != "0" && !text.contains(',') {
        return Err(format!(
            "{text} is ambiguous, since the point may be a decimal one; for thousands, write {whole}{fraction}"
        ));
    }
    whole.parse().ok().filter(|_| fraction.trim_matches('0').is_empty()).ok_or_else(wrong)
}

/// A length of time such as `8h`, `1h 30m`, `1h30`, `1,5h` or `1:30:00`.
pub(super) fn duration(text: &str) -> Result<Duration, String> {
    let text = text.trim().to_lowercase();
    let is_number = |part: &str| part.parse::<u32>().is_ok();
    let with_units = match text.split(':').collect::<Vec<&str>>()[..] {
        [hours, minutes, seconds] => format!("{hours}h{minutes}m{seconds}s"),
        [first, second] if is_number(first) && is_number(second) => {
            return Err(format!(
                "{text} is ambiguous; write \"{first}h{second}\" for hours, or \"{first}m{second}\" for minutes. A time of day has a limit of its own"
            ));
        }
        _ => text,
    };
    let time = spelled_out(&with_units).and_then(|text| humantime::parse_duration(&text).ok());
    time.filter(|time| !time.is_zero() && *time <= LONGEST_TIME).ok_or_else(|| {
        "give a time above 0 and up to a year, with its unit, such as \"30s\", \"90m\" or \"8h\"".to_owned()
    })
}

/// A number of milliseconds such as `20`, `2,5` or `20 ms`.
pub(crate) fn milliseconds(text: &str, most: u32) -> Result<Duration, String> {
    let text = text.trim().to_lowercase().replace("ms", "");
    let number = decimal(&text).unwrap_or(text).trim().parse().ok();
    number
        .filter(|number: &f64| (0.0..=most.into()).contains(number))
        .map(|number| Duration::from_secs_f64(number.abs() / 1000.0))
        .ok_or_else(|| format!("give milliseconds from 0 to {most}, such as 20"))
}

/// A time of day such as `07:00`, `7.30`, `7am` or `11:30 pm`.
pub(super) fn time_of_day(text: &str) -> Result<NaiveTime, String> {
    let mut text = text.to_lowercase().replace(char::is_whitespace, "").replace('.', ":");
    if !text.contains(':') {
        text = text.replace("am", ":00am").replace("pm", ":00pm");
    }
    let time = ["%H:%M", "%H:%M:%S", "%I:%M%P"].iter().find_map(|form| NaiveTime::parse_from_str(&text, form).ok());
    // With one digit, 7.5 may be meant as half past.
    let has_two_digits = |part: &str| part.trim_end_matches(char::is_alphabetic).len() == 2;
    time.filter(|_| text.split(':').skip(1).all(has_two_digits))
        .ok_or_else(|| "give a time of day from \"00:00\" to \"23:59\", or one such as \"7am\"".to_owned())
}

/// A time as humantime takes it: with plain numbers, and with the next smaller unit after a last number that has none.
fn spelled_out(text: &str) -> Option<String> {
    let letters: Vec<char> = text.chars().collect();
    let pieces = letters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic()).map(String::from_iter);
    let (mut spelled, mut last_unit) = (String::new(), "");
    for pair in pieces.collect::<Vec<String>>().chunks(2) {
        let unit = match (pair.get(1), last_unit) {
            (Some(unit), _) => unit.as_str(),
            (None, "d" | "day" | "days") => "h",
            (None, "h" | "hr" | "hrs" | "hour" | "hours") => "m",
            (None, "m" | "min" | "mins" | "minute" | "minutes") => "s",
            (None, _) => return None,
        };
        // A point or a comma after a unit only sets the parts apart.
        let number = if spelled.is_empty() { &pair[0] } else { pair[0].trim_start_matches([',', '.']) };
        spelled += &format!("{}{unit} ", decimal(number)?);
        last_unit = unit;
    }
    Some(spelled)
}

/// A number's digits without the marks between its thousands, and with a point for its decimal mark.
///
/// A comma before three last digits groups them, and any other point or comma that is there only once is decimal.
fn decimal(text: &str) -> Option<String> {
    let text = text.trim().trim_start_matches('+');
    let is_decimal = |&at: &usize| {
        let (whole, mark, fraction) = (&text[..at], &text[at..=at], &text[at + 1..]);
        let groups_thousands = mark == "," && fraction.len() == 3 && !whole.contains('.') && !matches!(whole, "" | "0");
        !whole.contains(mark) && !groups_thousands
    };
    let (whole, fraction) = match text.rfind(['.', ',']).filter(is_decimal) {
        Some(at) => (if at == 0 { "0" } else { &text[..at] }, Some(&text[at + 1..])),
        None => (text, None),
    };
    let groups: Vec<&str> = whole.split(|mark| GROUPING_MARKS.contains(&mark) || mark == '.' || mark == ',').collect();
    let are_digits = |part: &&str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_number = groups.iter().chain(&fraction).all(are_digits) && groups[1..].iter().all(|group| group.len() == 3);
    is_number.then(|| groups.concat() + &fraction.map(|digits| format!(".{digits}")).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn counts_are_read_as_people_and_the_game_write_them() {
        for text in
            ["2500000", "2,500,000", "2.500.000", "2 500 000", "2\u{202f}500\u{202f}000", "2'500'000", "2_500_000"]
        {
            assert_eq!(count(text), Ok(2_500_000), "{text}");
        }
        for text in
            ["2.5e6", "2,5e+6", "25E5", "2.5M", "2,5 m", "2500k", "2,500k", "2 500 k", "2500000.000", "2.500.000,00"]
        {
            assert_eq!(count(text), Ok(2_500_000), "{text}");
        }
        let others = ["2,5k", "1,5M", "1,000k", "50 k", "1,000", "1k", "2.3k", ".5k", "0,500k", "0"];
        assert_eq!(
            others.map(|text| count(text).unwrap()),
            [2500, 1_500_000, 1_000_000, 50_000, 1000, 1000, 2300, 500, 500, 0]
        );
        for text in ["", "k", "-5", "2,5", "1,00,0", "5 5", "1e30", "1e-3", "5kk", "5k5", "nan", "99999999999999999999"]
        {
            assert!(count(text).unwrap_err().starts_with("give a whole number"), "{text}");
        }
    }

    #[test]
    fn lengths_of_time_are_read_as_people_write_them() {
        for text in [
            "90m",
            "1h30",
            "1H 30",
            "1h30m",
            "1h, 30min",
            "1h,30m",
            "1h.30",
            "1,5h",
            "1.5 hours",
            "1:30:00",
            "5,400s",
            "89m60",
        ] {
            assert_eq!(duration(text), Ok(Duration::from_secs(5400)), "{text}");
        }
        for text in ["", "90", "h", "0s", "-1h", "30s5", "2y", "1:xx", "1h30x"] {
            assert!(duration(text).unwrap_err().contains("with its unit"), "{text}");
        }
        for text in ["2,5", "2.5", "2.500", "25e-1", " 2,5 MS"] {
            assert_eq!(milliseconds(text, 10), Ok(Duration::from_micros(2500)), "{text}");
        }
        assert!(["-1", "11", "nan", "fast"].iter().all(|text| milliseconds(text, 10).is_err()));
    }

    #[test]
    fn what_could_mean_two_things_is_refused_with_both() {
        for text in ["50.000", "+50.000"] {
            assert!(
                count(text)
                    .unwrap_err()
                    .ends_with("ambiguous, since the point may be a decimal one; for thousands, write 50000")
            );
        }
        assert!(duration("1:30").unwrap_err().contains("ambiguous; write \"1h30\" for hours, or \"1m30\""));
    }

    #[test]
    fn a_time_of_day_is_read_on_either_clock() {
        let times =
            ["07:00", "7:00", "7.00", "7 AM", "7:30pm", "12am", "23:59:30"].map(|text| time_of_day(text).unwrap());
        assert_eq!(
            times.map(|time| time.to_string()),
            ["07:00:00", "07:00:00", "07:00:00", "07:00:00", "19:30:00", "00:00:00", "23:59:30"]
        );
        assert!(["7", "7.5", "25:00", "7:60", "13pm", "8h"].iter().all(|text| time_of_day(text).is_err()));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn either_decimal_mark_gives_the_same_count(whole in 0..1000u64, hundredths in 0..100u64, mark in "[.,]") {
            prop_assert_eq!(count(&format!("{whole}{mark}{hundredths:02}k")), Ok(whole * 1000 + hundredths * 10));
        }

        #[test]
        fn any_text_gives_a_time_in_range_or_a_reason(text in "[0-9 .,:’hmsé+-]{0,12}") {
            prop_assert!(duration(&text).map_or_else(|reason| !reason.is_empty(), |time| time <= LONGEST_TIME));
        }
    }
}
