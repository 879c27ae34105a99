//! Fits a message to the terminal, which would otherwise break it in the middle of a word.

use terminal_size::Width;
use textwrap::{Options, WordSplitter};

/// In anything narrower, wrapping makes a message no easier to read.
const NARROWEST: usize = 30;

/// Takes the size of the terminal that a message goes to. For a file or a program there is none, and lines stay whole.
pub(super) fn fitted<H>(message: &str, size: Option<(Width, H)>) -> String {
    // The last column is left free, since some terminals start a new line once it is filled.
    let columns = size.map(|(Width(columns), _)| usize::from(columns).saturating_sub(1));
    let Some(columns) = columns.filter(|&columns| columns >= NARROWEST) else { return message.to_owned() };
    // Paths and flags stay in one piece, so that they can be copied.
    let options = Options::new(columns).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    let wrapped = |line: &str| {
        let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
        textwrap::fill(line, options.clone().subsequent_indent(indent))
    };
    message.split('\n').map(wrapped).collect::<Vec<String>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_only_on_a_terminal() {
        let message = "cannot read C:\\a-very-long-folder-name\\and-another\\shot.png; add --no-wait\n\n    1   2\n  an indented line that is too long to fit";
        let expected = "cannot read\nC:\\a-very-long-folder-name\\and-another\\shot.png;\nadd --no-wait\n\n    1   2\n  an indented line that is too\n  long to fit";
        assert_eq!(fitted(message, Some((Width(32), ()))), expected);
        assert_eq!(fitted::<()>(message, None), message);
    }
}
