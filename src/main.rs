fn main() {
    env_logger::init();
    let arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
    std::process::exit(cortado::run(arguments.collect()));
}
