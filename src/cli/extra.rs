#[derive(clap::Subcommand)]
pub(super) enum Puzzle {}
pub(super) fn run(p: Puzzle) -> super::failure::Outcome {
    match p {}
}
