//! The `superpiece` command.

fn main() -> std::process::ExitCode {
    superpiece::run_command_line()
}
