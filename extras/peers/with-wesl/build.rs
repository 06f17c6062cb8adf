fn main() {
    wesl::Wesl::new("..").build_artifact(&"package::sprite".parse().unwrap(), "sprite");
}
