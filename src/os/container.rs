//! The memory limit of a container or a service. Linux keeps it in a *control group* (cgroups(7)).

use std::fs;
use std::path::Path;

pub fn memory_limit() -> Option<u64> {
    if !cfg!(target_os = "linux") {
        return None;
    }
    limit_of(&fs::read_to_string("/proc/self/cgroup").ok()?, Path::new("/sys/fs/cgroup"))
}

/// Each line of `groups` is `number:controllers:path`. Version 2 has a single tree, whose line names no controllers.
fn limit_of(groups: &str, mounted: &Path) -> Option<u64> {
    let limit_in_line = |line: &str| {
        let (_number, rest) = line.split_once(':')?;
        let (controllers, group) = rest.split_once(':')?;
        if controllers.is_empty() {
            lowest_limit(mounted, group, "memory.max")
        } else if controllers.split(',').any(|name| name == "memory") {
            lowest_limit(&mounted.join(controllers), group, "memory.limit_in_bytes")
        } else {
            None
        }
    };
    groups.lines().filter_map(limit_in_line).min()
}

/// The limit of each group above this one holds too. A container may see only its own group, as the root of the tree.
fn lowest_limit(tree: &Path, group: &str, file: &str) -> Option<u64> {
    let limit = |group: &Path| fs::read_to_string(tree.join(group).join(file)).ok()?.trim().parse().ok();
    Path::new(group.trim_start_matches('/')).ancestors().filter_map(limit).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit(groups: &str, files: &[(&str, &str)]) -> Option<u64> {
        let mounted = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = mounted.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        limit_of(groups, mounted.path())
    }

    #[test]
    fn the_lowest_limit_on_the_way_to_the_root_holds() {
        assert_eq!(limit("0::/\n", &[("memory.max", "max\n")]), None);
        assert_eq!(limit("0::/\n", &[("memory.max", "4096\n")]), Some(4096));
        let nested = [("a/memory.max", "100\n"), ("a/b/memory.max", "200\n"), ("c/memory.max", "5\n")];
        assert_eq!(limit("0::/a/b\n", &nested), Some(100));
    }

    #[test]
    fn a_container_of_version_1_sees_its_group_as_the_root() {
        let groups = "5:cpu,cpuacct:/docker/1\n4:memory:/docker/1\n0::/\n";
        assert_eq!(limit(groups, &[("memory/memory.limit_in_bytes", "4096\n")]), Some(4096));
    }
}
