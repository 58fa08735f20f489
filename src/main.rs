fn main() {
    env_logger::builder().format_timestamp(None).format_indent(None).init();
    let arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
    std::process::exit(cortado::run(arguments.collect()));
}
