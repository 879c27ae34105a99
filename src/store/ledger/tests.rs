use std::path::PathBuf;

use tempfile::TempDir;

use super::*;
use crate::testing::ms;

const RELEASED: &[u8] = include_bytes!("../../../tests/fixtures/ledger-v1.jsonl");
const ONE_BOARD: Earnings = Earnings {
    boards: 1,
    stars: Stars { read: 47, unread_boards: 0, estimated: 0, unpriced_boards: 0 },
    time: Duration::from_millis(80),
    playing: Duration::from_millis(80),
    moving: Duration::ZERO,
};

fn on_day(number: i32, game: Minigame) -> Account {
    Account { day: NaiveDate::from_num_days_from_ce_opt(740_000 + number).unwrap(), game, ..Account::default() }
}

fn file_with(bytes: &[u8]) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ledger.jsonl");
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

fn add_board(path: &Path) -> Result<(), StoreError> {
    append(path, &Sums::from([(on_day(0, Minigame::Arrow), ONE_BOARD)]))
}

#[test]
fn version_1_opens_whole_even_after_notepad() {
    let edited = format!("\u{feff}{}", str::from_utf8(RELEASED).unwrap().replace('\n', "\r\n").trim());
    let wide: Vec<u8> = edited.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [RELEASED, edited.as_bytes(), &wide] {
        let (_folder, path) = file_with(bytes);
        add_board(&path).unwrap();
        assert_eq!(Ledger::read(&path).unwrap().total().boards, 1212);
        let ledger = Ledger::parse(bytes, &path).unwrap();
        let stars = Stars { read: 1_420_575, unread_boards: 2, estimated: 2350, unpriced_boards: 0 };
        assert_eq!(
            ledger.total(),
            Earnings { boards: 1211, stars, time: ms(3_613_500), playing: ms(3_613_500), ..Earnings::default() }
        );
        assert_eq!((ledger.sums.len(), ledger.damaged_lines.len()), (2, 0));
    }
}

#[test]
fn each_minigame_keeps_its_own_sum_and_a_line_that_names_none_is_the_arrow_puzzle() {
    let (_folder, path) = file_with(RELEASED);
    for _ in 0..=SPARE_LINES {
        append(&path, &Sums::from([(on_day(0, Minigame::Torus), ONE_BOARD)])).unwrap();
    }
    let boards =
        Ledger::read(&path).unwrap().by(|account| account.game).into_iter().map(|(game, sum)| (game, sum.boards));
    assert_eq!(boards.collect::<Vec<_>>(), [(Minigame::Arrow, 1211), (Minigame::Torus, 201)]);
}

#[test]
fn levels_and_devices_keep_their_own_sums_and_times_when_the_file_is_summed_up() {
    let (_folder, path) = file_with(b"");
    let account = |difficulty, device: &str| Account {
        difficulty: Some(difficulty),
        device: Some(device.to_owned()),
        ..on_day(0, Minigame::Arrow)
    };
    let accounts = [account(Difficulty::Hard, "a"), account(Difficulty::Hard, "b"), account(Difficulty::Easy, "a")];
    let board = Earnings { playing: ms(70), moving: ms(30), ..ONE_BOARD };
    for _ in 0..100 {
        append(&path, &accounts.clone().map(|account| (account, board)).into()).unwrap();
    }
    let ledger = Ledger::read(&path).unwrap();
    assert!(ledger.entries < 300);
    assert_eq!(ledger.sums, accounts.map(|account| (account, [board; 100].into_iter().sum())).into());
}

#[test]
fn a_kill_at_any_byte_costs_only_the_line_being_written() {
    for length in (0..=RELEASED.len()).step_by(3) {
        let whole_lines = RELEASED[..length].iter().filter(|&&byte| byte == b'}').count();
        let boards = [0, 0, 1200, 1210, 1211][whole_lines];
        let (_folder, path) = file_with(&RELEASED[..length]);
        assert_eq!(Ledger::read(&path).unwrap().total().boards, boards);
        add_board(&path).unwrap();
        assert_eq!(Ledger::read(&path).unwrap().total().boards, boards + 1, "cut at {length}");
    }
}

#[test]
fn a_year_of_nights_stays_small_and_keeps_what_it_cannot_read() {
    let night = Earnings {
        boards: 300_000,
        stars: Stars { read: 3_000_000_000, ..Stars::default() },
        time: ms(28_800_000),
        playing: ms(28_800_000),
        ..ONE_BOARD
    };
    let year = Ledger {
        mergeable: (0..365).map(|number| (on_day(number, Minigame::Arrow), night)).collect(),
        ..Ledger::default()
    };
    let (_folder, path) = file_with(&[&year.summed_up()[..], b"my \xff note\n"].concat());
    for _ in 0..SPARE_LINES + 20 {
        add_board(&path).unwrap();
        assert!(fs::metadata(&path).unwrap().len() < 80_000);
    }
    let ledger = Ledger::read(&path).unwrap();
    assert_eq!((ledger.total().boards, ledger.entries), (365 * 300_000 + 220, 365 + 18));
    assert_eq!(ledger.damaged_lines, BTreeMap::from([(367, b"my \xff note\n".to_vec())]));
}

#[test]
fn summing_up_keeps_fields_that_it_does_not_know() {
    let lines = [
        "{\"arrowbot_ledger\":1,\"owner\":\"me\"}\n",
        "{\"day\":\"2026-12-25\",\"boards\":2,\"stars\":9,\"waits\":[3]}\n",
    ];
    let (_folder, path) = file_with(lines.concat().as_bytes());
    (0..SPARE_LINES + 3).for_each(|_| add_board(&path).unwrap());
    let text = fs::read_to_string(&path).unwrap();
    assert!(text.lines().count() == 3 && lines.iter().all(|line| text.contains(line)), "{text}");
    assert_eq!(Ledger::read(&path).unwrap().total().boards, 205);
}

#[test]
fn a_later_version_is_refused_and_left_alone() {
    let later = b"{\"arrowbot_ledger\":2}\nwho knows\n";
    let (_folder, path) = file_with(later);
    let refusal = StoreError::OtherVersion { kind: FileKind::Ledger, path: path.clone(), version: "2".to_owned() };
    assert_eq!([Ledger::read(&path).unwrap_err(), add_board(&path).unwrap_err()], [refusal.clone(), refusal]);
    assert_eq!(fs::read(&path).unwrap(), later);
}

#[test]
fn bots_that_share_it_lose_nothing() {
    let (_folder, path) = file_with(b"");
    let bot =
        || (0..SPARE_LINES / 2).for_each(|_| while matches!(add_board(&path), Err(StoreError::LedgerLocked(_))) {});
    std::thread::scope(|scope| [(); 3].map(|()| scope.spawn(bot)).len());
    assert_eq!(Ledger::read(&path).unwrap().total().boards, 300);
}
