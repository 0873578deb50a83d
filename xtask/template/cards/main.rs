fn main() -> std::process::ExitCode {
    judge_io::main!(LIBRARY_NAME::solve)
}
